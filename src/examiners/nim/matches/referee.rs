//! Referees the `Nim` class: its members, each method against the reference board, and its `main`.

use std::collections::HashMap;

use anyhow::Result;

use super::games::{self, GameScript};
use super::methods::{self, MethodFailure, MethodTester, WrongPart};
use super::picture::Drawing;
use super::settings::{Method, MethodCase, Script};
use super::structure::Structure;
use super::{MatchesLab, check, code};
use crate::judge::credit::{self, FIXED_PART_OF_A_RULE, Try};
use crate::judge::trials::run::Run;
use crate::judge::trials::scenario::Scenario;
use crate::judge::trials::tally::Tally;
use crate::judge::{Plan, Selection};
use crate::model::finding::Finding;
use crate::model::library::Library;
use crate::model::subject::{Runner, Subject};
use crate::model::verdict::{Loss, ScenarioOutcome, ScenarioResult, Verdict};
use crate::model::witness::Witness;

pub fn judge(lab: &MatchesLab, plan: &Plan<'_>, subject: &mut dyn Subject) -> Result<Verdict> {
    let mut referee = Referee::begin(lab, plan, subject)?;
    let games = referee.play(plan, subject)?;
    referee.finish(plan, games, subject.library())
}

struct Referee<'a> {
    lab: &'a MatchesLab,
    structure: Option<Structure>,
    drawing: Drawing,
    /// toString gets the rows wrong.
    misdrawn: bool,
    verdict: Verdict,
}

impl<'a> Referee<'a> {
    /// Judges the members and the methods. Without classes, as with `--run`, there are none to judge.
    fn begin(lab: &'a MatchesLab, plan: &Plan<'_>, subject: &mut dyn Subject) -> Result<Self> {
        let mut referee =
            Self { lab, structure: None, drawing: Drawing::default(), misdrawn: false, verdict: Verdict::default() };
        let Some((classes, subject)) = subject.classes().zip(subject.library()) else { return Ok(referee) };
        let structure = Structure::of(plan.class, &classes, wants_procedure(plan));
        if let Some(target) = &structure.target {
            let seed =
                if let Selection::Replay(replay) = plan.selection { replay.seed } else { plan.seed_for("calls") };
            let mut tester = MethodTester::new(subject, target.clone(), &structure.callable, seed)?;
            for method in &structure.callable {
                referee.examine(*method, plan, &mut tester)?;
            }
            (referee.drawing, referee.verdict.runs) = (tester.drawing, tester.requests);
        }
        referee.structure = Some(structure);
        Ok(referee)
    }

    fn examine(&mut self, method: Method, plan: &Plan<'_>, tester: &mut MethodTester<'_>) -> Result<()> {
        let mut calls: Vec<(Option<&Scenario<Script>>, MethodCase)> = Vec::new();
        for scenario in self.lab.scenarios.iter().filter(|scenario| plan.selects(&scenario.name)) {
            if let Script::Calls(own) = &scenario.script {
                calls.extend(own.iter().map(|call| (Some(scenario), call.clone())));
            }
        }
        if let Selection::Replay(replay) = plan.selection {
            calls.extend(MethodCase::from_lines(&replay.lines).map(|call| (None, call)));
        }
        calls.extend(
            methods::generate(method, plan.explore_calls(), plan.seed_for(method.name()))
                .into_iter()
                .map(|call| (None, call)),
        );
        calls.retain(|(_, call)| call.method == method);
        let hidden = |scenario: Option<&Scenario<Script>>| scenario.is_some_and(|scenario| scenario.hidden);
        calls.sort_by_key(|(scenario, _)| hidden(*scenario));
        let failures = tester.examine(&calls.iter().map(|(_, call)| call.clone()).collect::<Vec<_>>())?;
        self.misdrawn |= failures.iter().flatten().any(|failure| failure.part == WrongPart::Rows);
        let results: Vec<_> = calls
            .iter()
            .zip(&failures)
            .map(|((scenario, call), failure)| (*scenario, call, failure.as_ref().map(|failure| &failure.finding)))
            .collect();

        let (check, code) = methods::check_of(method);
        for (scenario, _, finding) in results.iter().filter(|(scenario, ..)| scenario.is_some()) {
            let name = scenario.map_or("", |scenario| &scenario.name);
            if !self.verdict.scenarios.iter().any(|result| result.name == name) {
                self.verdict.scenarios.push(ScenarioResult {
                    name: name.to_owned(),
                    outcome: ScenarioOutcome::Passed,
                    codes: Vec::new(),
                });
            }
            for result in self
                .verdict
                .scenarios
                .iter_mut()
                .filter(|result| result.name == name && finding.is_some() && !result.codes.contains(&code))
            {
                result.outcome = ScenarioOutcome::Failed;
                result.codes.push(code);
            }
        }
        let size = |call: &MethodCase| {
            (
                call.truth().is_none() && call.args.get(1) < Some(&1),
                call.piles.len(),
                call.piles.iter().chain(&call.args).map(|number| number.abs()).sum::<i64>(),
            )
        };
        let failures =
            results.iter().filter_map(|(scenario, call, finding)| Some((hidden(*scenario), size(call), (*finding)?)));
        let simplest = failures.min_by_key(|(hidden, size, _)| (*hidden, *size));
        let shown = simplest.map(|(hidden, _, finding)| Finding { hidden, ..finding.clone() });
        self.verdict.findings.extend(shown.map(|finding| finding.seen_in(Witness::Method(method.name().to_owned()))));
        let is_scripted = results.iter().any(|(scenario, ..)| scenario.is_some());
        let tries = results.iter().map(|(scenario, call, finding)| Try {
            answer: call.truth().map(u64::from),
            ..Try::of(finding.map(|_| code.into()), (scenario.is_some() == is_scripted).into())
        });
        let credit = credit::of(&Vec::from_iter(tries), FIXED_PART_OF_A_RULE);
        self.verdict.credits.extend(credit.map(|credit| (check, credit)));
        Ok(())
    }

    fn play(&mut self, plan: &Plan<'_>, program: &mut dyn Subject) -> Result<Tally<GameScript>> {
        let structure = self.structure.as_ref();
        if !wants_procedure(plan) || structure.is_some_and(|structure| !structure.has_main) {
            return Ok(Tally::new());
        }
        let (mut tally, other_runs) = games::play_all(self.lab, plan, self.drawing.clone(), program)?;
        self.verdict.runs += other_runs;
        // A random board may start empty, and the game is then rightly over before it is drawn.
        let unplayed = |run: &Run| {
            run.passed.is_empty()
                && run.exchanges.iter().all(|exchange| !exchange.output.contains('|'))
                && run.faults.iter().any(|fault| fault.check == Some(check::GAME_END))
        };
        let rare = 4 * tally.entries.iter().filter(|entry| unplayed(&entry.run)).count() < tally.entries.len();
        let is_read_from_screen =
            plan.runner == Runner::Process || structure.is_none_or(|structure| !structure.can_be_watched);
        let undrawn = structure
            .is_some_and(|structure| structure.target.is_some() && !structure.callable.contains(&Method::ToString));
        // With neither the object's state nor the right rows, what seems to be a fault of `main` may be a board misread.
        let misread = |run: &Run| {
            (self.misdrawn || undrawn)
                && is_read_from_screen
                && run.faults.iter().any(|fault| fault.finding.code != code::CRASH)
        };
        tally
            .entries
            .iter_mut()
            .filter(|entry| (rare && unplayed(&entry.run)) || misread(&entry.run))
            .for_each(|entry| entry.charge_to(if undrawn { code::STRUCTURE } else { code::WRONG_TO_STRING }));
        Ok(tally)
    }

    fn finish(
        mut self,
        plan: &Plan<'_>,
        mut tally: Tally<GameScript>,
        subject: Option<&mut dyn Library>,
    ) -> Result<Verdict> {
        self.charge_elsewhere(&mut tally, plan, subject)?;
        let verdict = &mut self.verdict;
        verdict.findings.extend(
            tally
                .shortest_runs()
                .into_iter()
                .map(|(entry, fault)| Finding { hidden: entry.hidden, ..entry.run.present(fault) }),
        );
        tally.award(check::PROCEDURE, verdict);
        verdict.testimonies = tally.testimonies();
        let called = std::mem::take(&mut verdict.scenarios);
        for scenario in self.lab.scenarios.iter().filter(|scenario| plan.selects(&scenario.name)) {
            let result = called.iter().find(|result| result.name == scenario.name).cloned();
            let applies = if matches!(scenario.script, Script::Game(_)) {
                wants_procedure(plan)
            } else {
                self.structure.is_some()
            };
            verdict
                .scenarios
                .extend(applies.then(|| result.unwrap_or_else(|| tally.scenario(&scenario.name, |_| false))));
        }
        if self.drawing.base == 1 {
            // Counting from 1 is a fair choice only if the Procedure takes the numbers that it shows.
            let message = "toString numbers the piles from 1, and the handout from 0.";
            let consistent = verdict.share(check::GAME_END) > Some(0.5);
            verdict.findings.push(if consistent {
                Finding::note(code::WRONG_TO_STRING, message)
            } else {
                Finding::fault(code::WRONG_TO_STRING, message)
            });
            if let Some(credit) = verdict.credits.get_mut(&check::TO_STRING).filter(|_| !consistent) {
                credit.lose(Loss::failed(code::WRONG_TO_STRING, credit.share() * FIXED_PART_OF_A_RULE, 1.0));
            }
        }
        if let Some(structure) = self.structure.filter(|_| *plan.selection == Selection::All) {
            // The starter has every member already, so members count once something works.
            if verdict.credits.values().any(|credit| credit.share() > 0.0) {
                verdict.earn(check::MEMBERS, structure.share, code::STRUCTURE);
            } else if let Some(blocker) = verdict.blocker() {
                verdict.block(&[check::MEMBERS], blocker);
            }
            verdict.block(&structure.blocked, code::STRUCTURE);
            verdict.findings.extend(structure.findings);
        }
        Ok(self.verdict)
    }

    /// A fault in `main` that only shows one of the student's methods answering wrongly is that
    /// method's, and is charged there.
    fn charge_elsewhere(
        &self,
        tally: &mut Tally<GameScript>,
        plan: &Plan<'_>,
        subject: Option<&mut dyn Library>,
    ) -> Result<()> {
        let Some((subject, structure)) = subject.zip(self.structure.as_ref()) else { return Ok(()) };
        let is_broken =
            |method: Method| self.verdict.findings.iter().any(|finding| finding.code == methods::check_of(method).1);
        let Some(target) = structure.target.clone().filter(|_| Method::ALL.into_iter().any(is_broken)) else {
            return Ok(());
        };
        let mut tester = MethodTester::new(subject, target, &structure.callable, plan.seed_for("calls"))?;
        // Hundreds of games may ask about one call, and that of `populateEmptyBoard` is made hundreds of times.
        let mut examined = HashMap::new();
        for entry in
            tally.entries.iter_mut().filter(|entry| entry.run.faults.iter().any(|fault| fault.finding.is_fault()))
        {
            let unreadable = entry.run.faults.iter().any(|fault| fault.finding.code == code::UNREADABLE);
            let explains = |failure: &MethodFailure| failure.part != WrongPart::Player || unreadable;
            for call in
                entry.script.explaining_calls.iter().filter(|call| is_broken(call.method) && call.problem().is_none())
            {
                if !examined.contains_key(call) {
                    examined.insert(call.clone(), tester.examine(std::slice::from_ref(call))?);
                }
                if examined[call].first().is_none_or(|failure| failure.as_ref().is_some_and(explains)) {
                    entry.charge_to(methods::check_of(call.method).1);
                    break;
                }
            }
        }
        Ok(())
    }
}

fn wants_procedure(plan: &Plan<'_>) -> bool {
    check::PROCEDURE.iter().any(|check| plan.rubric.grades(*check))
}
