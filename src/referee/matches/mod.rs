//! Referees the `Nim` class: its members, each method against the reference board, and its `main`.

mod games;
mod methods;
mod picture;
mod procedure;
mod screen;
mod structure;

use anyhow::Result;

use self::games::Plan;
use self::methods::{Examiner, Failure, Part};
use self::picture::Drawing;
use self::structure::Structure;
use super::session::Run;
use super::tally::{Entry, FAILED_SHARE, Tally};
use super::{Brief, Outcome, ScenarioResult, Selection, Verdict};
use crate::code::Code;
use crate::finding::Finding;
use crate::lab::matches::{Call, Method, Script};
use crate::lab::{MatchesLab, Scenario, check};
use crate::outline::ClassOutline;
use crate::program::{Callable, Program};

/// The Procedure's runs.
pub struct Played(Tally<Plan>);

pub struct Referee<'a> {
    lab: &'a MatchesLab,
    structure: Option<Structure>,
    drawing: Drawing,
    /// toString gets the rows wrong.
    misdrawn: bool,
    verdict: Verdict,
}

impl<'a> Referee<'a> {
    /// Judges the members and the methods. Without `class`, as with `--run`, there are none to judge.
    pub fn begin(
        lab: &'a MatchesLab,
        brief: &Brief<'_>,
        class: Option<(&[ClassOutline], &mut dyn Callable)>,
    ) -> Result<Self> {
        let mut referee =
            Self { lab, structure: None, drawing: Drawing::default(), misdrawn: false, verdict: Verdict::default() };
        let Some((classes, subject)) = class else { return Ok(referee) };
        let structure = Structure::of(&brief.lab.java.class, classes, wants_procedure(brief));
        if let Some(target) = &structure.target {
            let seed =
                if let Selection::Replay(replay) = brief.selection { replay.seed } else { brief.seed_for("calls") };
            let mut examiner = Examiner::new(subject, target.clone(), &structure.callable, seed)?;
            for method in &structure.callable {
                referee.examine(*method, brief, &mut examiner)?;
            }
            (referee.drawing, referee.verdict.runs) = (examiner.drawing, examiner.requests);
        }
        referee.structure = Some(structure);
        Ok(referee)
    }

    fn examine(&mut self, method: Method, brief: &Brief<'_>, examiner: &mut Examiner<'_>) -> Result<()> {
        let mut calls: Vec<(Option<&Scenario<Script>>, Call)> = Vec::new();
        for scenario in self.lab.scenarios.iter().filter(|scenario| brief.selects(&scenario.name)) {
            if let Script::Calls(own) = &scenario.script {
                calls.extend(own.iter().map(|call| (Some(scenario), call.clone())));
            }
        }
        if let Selection::Replay(replay) = brief.selection {
            calls.extend(Call::from_lines(&replay.lines).map(|call| (None, call)));
        }
        calls.extend(
            methods::generate(method, brief.explore_runs(), brief.seed_for(method.name()))
                .into_iter()
                .map(|call| (None, call)),
        );
        calls.retain(|(_, call)| call.method == method);
        let hidden = |scenario: Option<&Scenario<Script>>| scenario.is_some_and(|scenario| scenario.hidden);
        calls.sort_by_key(|(scenario, _)| hidden(*scenario));
        let failures = examiner.examine(&calls.iter().map(|(_, call)| call.clone()).collect::<Vec<_>>())?;
        self.misdrawn |= failures.iter().flatten().any(|failure| failure.part == Part::Rows);
        let results: Vec<_> = calls
            .iter()
            .zip(&failures)
            .map(|((scenario, call), failure)| (*scenario, call, failure.as_ref().map(|failure| &failure.finding)))
            .collect();

        if calls.iter().any(|(scenario, _)| hidden(*scenario)) {
            examiner.subject.forget();
        }

        let (check, code) = methods::check_of(method);
        for (scenario, _, finding) in results.iter().filter(|(scenario, ..)| scenario.is_some()) {
            let name = scenario.map_or("", |scenario| &scenario.name);
            if !self.verdict.scenarios.iter().any(|result| result.name == name) {
                self.verdict.scenarios.push(ScenarioResult {
                    name: name.to_owned(),
                    outcome: Outcome::Passed,
                    codes: Vec::new(),
                });
            }
            for result in self
                .verdict
                .scenarios
                .iter_mut()
                .filter(|result| result.name == name && finding.is_some() && !result.codes.contains(&code))
            {
                result.outcome = Outcome::Failed;
                result.codes.push(code);
            }
        }
        let size = |call: &Call| {
            (
                call.truth().is_none() && call.args.get(1) < Some(&1),
                call.piles.len(),
                call.piles.iter().chain(&call.args).map(|number| number.abs()).sum::<i64>(),
            )
        };
        let failures =
            results.iter().filter_map(|(scenario, call, finding)| Some((hidden(*scenario), size(call), (*finding)?)));
        let simplest = failures.min_by_key(|(hidden, size, _)| (*hidden, *size));
        self.verdict.findings.extend(simplest.map(|(hidden, _, finding)| Finding { hidden, ..finding.clone() }));
        // Always answering the same is right half of the time, and shows nothing.
        let scripted = results.iter().any(|(scenario, ..)| scenario.is_some());
        let share = |truth: Option<bool>| {
            let counted =
                results.iter().filter(|(scenario, call, _)| scenario.is_some() == scripted && call.truth() == truth);
            Some(counted.clone().filter(|(.., finding)| finding.is_none()).count() as f64 / counted.count() as f64)
                .filter(|share| share.is_finite())
        };
        if let Some(share) = [None, Some(true), Some(false)].into_iter().filter_map(share).reduce(f64::min) {
            self.verdict.earn(check, if simplest.is_some() { share * FAILED_SHARE } else { 1.0 });
        }
        Ok(())
    }

    pub fn play(&self, brief: &Brief<'_>, program: &mut dyn Program) -> Result<Played> {
        let structure = self.structure.as_ref();
        if !wants_procedure(brief) || structure.is_some_and(|structure| !structure.has_main) {
            return Ok(Played(Tally::new()));
        }
        let mut tally = games::play_all(self.lab, brief, self.drawing.clone(), program)?;
        // A random board may start empty, and the game is then rightly over before it is drawn.
        let unplayed = |run: &Run| {
            run.passed.is_empty()
                && run.exchanges.iter().all(|exchange| !exchange.output.contains('|'))
                && run.faults.iter().any(|fault| fault.check == check::GAME_END)
        };
        let rare = 4 * tally.entries.iter().filter(|entry| unplayed(&entry.run)).count() < tally.entries.len();
        let undrawn = structure
            .is_some_and(|structure| structure.target.is_some() && !structure.callable.contains(&Method::ToString));
        // Without the right rows, what seems to be a fault of `main` may be a board misread.
        let misread =
            |run: &Run| (self.misdrawn || undrawn) && run.faults.iter().any(|fault| fault.finding.code != Code::Crash);
        tally
            .entries
            .iter_mut()
            .filter(|entry| (rare && unplayed(&entry.run)) || misread(&entry.run))
            .for_each(Entry::excuse);
        Ok(Played(tally))
    }

    pub fn finish(
        mut self,
        brief: &Brief<'_>,
        Played(mut tally): Played,
        subject: Option<&mut dyn Callable>,
    ) -> Result<Verdict> {
        self.excuse(&mut tally, brief, subject)?;
        let verdict = &mut self.verdict;
        verdict.findings.extend(
            tally
                .witnesses()
                .into_iter()
                .map(|(entry, fault)| Finding { hidden: entry.hidden, ..entry.run.present(fault) }),
        );
        tally.award(check::PROCEDURE, verdict);
        let called = std::mem::take(&mut verdict.scenarios);
        for scenario in self.lab.scenarios.iter().filter(|scenario| brief.selects(&scenario.name)) {
            let result = called.iter().find(|result| result.name == scenario.name).cloned();
            let applies = if matches!(scenario.script, Script::Game(_)) {
                wants_procedure(brief)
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
            let consistent = verdict.credits.get(check::GAME_END).is_some_and(|credit| credit.share > 0.5);
            verdict.findings.push(if consistent {
                Finding::note(Code::WrongToString, message)
            } else {
                Finding::fault(Code::WrongToString, message)
            });
            verdict
                .credits
                .entry(check::TO_STRING.to_owned())
                .and_modify(|credit| credit.share *= if consistent { 1.0 } else { FAILED_SHARE });
        }
        if let Some(structure) = self.structure.filter(|_| *brief.selection == Selection::All) {
            // The starter has every member already, so members count once something works.
            if verdict.credits.values().any(|credit| credit.share > 0.0) {
                verdict.earn(check::MEMBERS, structure.share);
            }
            verdict.findings.extend(structure.findings);
        }
        Ok(self.verdict)
    }

    /// A fault in `main` that only shows one of the student's methods answering wrongly is that
    /// method's, and is charged there.
    fn excuse(&self, tally: &mut Tally<Plan>, brief: &Brief<'_>, subject: Option<&mut dyn Callable>) -> Result<()> {
        let Some((subject, structure)) = subject.zip(self.structure.as_ref()) else { return Ok(()) };
        let is_broken =
            |method: Method| self.verdict.findings.iter().any(|finding| finding.code == methods::check_of(method).1);
        let Some(target) = structure.target.clone().filter(|_| Method::ALL.into_iter().any(is_broken)) else {
            return Ok(());
        };
        let mut examiner = Examiner::new(subject, target, &structure.callable, brief.seed_for("calls"))?;
        for entry in
            tally.entries.iter_mut().filter(|entry| entry.run.faults.iter().any(|fault| fault.finding.is_fault()))
        {
            let unreadable = entry.run.faults.iter().any(|fault| fault.finding.code == Code::Unreadable);
            let explains = |failure: &Failure| failure.part != Part::Player || unreadable;
            for call in entry.script.alibis.iter().filter(|call| is_broken(call.method) && call.problem().is_none()) {
                let answers = examiner.examine(std::slice::from_ref(call))?;
                if answers.first().is_none_or(|failure| failure.as_ref().is_some_and(explains)) {
                    entry.excuse();
                    break;
                }
            }
        }
        Ok(())
    }
}

/// For a program with no class to look at.
pub fn judge_procedure(lab: &MatchesLab, brief: &Brief<'_>, program: &mut dyn Program) -> Result<Verdict> {
    let referee = Referee::begin(lab, brief, None)?;
    let played = referee.play(brief, program)?;
    referee.finish(brief, played, None)
}

fn wants_procedure(brief: &Brief<'_>) -> bool {
    check::PROCEDURE.iter().any(|check| brief.lab.grades(check))
}
