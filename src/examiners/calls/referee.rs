//! From the calls of a program to its verdict.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::binding::Binding;
use super::blame::{self, CallResult, Failure, Trial};
use super::growth::{GROWTH, Measurement};
use super::lab::CallsLab;
use super::ledger::Charges;
use super::present::Presenter;
use super::recording::{self, AnsweredCall, Recording, Sequence};
use super::rules::Rule;
use super::session::Session;
use super::{code, hierarchy};
use crate::judge::chance::{CHANCE, Decision};
use crate::judge::trials::{order, stops};
use crate::judge::{Plan, credit};
use crate::model::check::{self, Check};
use crate::model::finding::Finding;
use crate::model::library::Library;
use crate::model::slip;
use crate::model::verdict::{Credit, Loss, ScenarioOutcome, ScenarioResult, Verdict};
use crate::model::witness::{self, Testimony, Witness};

struct Referee<'a> {
    lab: &'a CallsLab,
    plan: &'a Plan<'a>,
    recording: &'a Recording,
    binding: &'a Binding,
    chance: Option<&'a Decision>,
    measurements: &'a [Option<Measurement>],
}

pub fn judge(
    lab: &CallsLab,
    plan: &Plan<'_>,
    recording: &Recording,
    fillings: &[Sequence],
    library: &mut dyn Library,
) -> Result<Verdict> {
    let binding = match library.contents()? {
        Ok(contents) => Binding::new(&lab.members, &lab.home, lab.interface.as_ref(), contents),
        Err(stop) => {
            let exits = || Finding::fault(code::CRASH, "The program ends as soon as it is loaded.");
            return Ok(Verdict::only(stops::explain(&stop).unwrap_or_else(exits)));
        }
    };
    let mut session = Session::new(lab, plan, recording, fillings, library, binding);
    order::play(&mut session, &lab.scenarios, plan)?;
    session.recall_retired();
    let texts = session.judge_texts();
    let dissents = session.settle_dissents();

    let (failures, mut examples) = (session.failures(), Vec::new());
    for failure in session.plainest(&failures) {
        examples.push((session.example(&failure)?, failure));
    }
    let (referee, trials) = (
        Referee {
            lab,
            plan,
            recording,
            binding: &session.binding,
            chance: session.luck.decision.as_ref(),
            measurements: &session.measurements,
        },
        &session.trials,
    );
    let presenter = Presenter { members: &lab.members, binding: &session.binding };
    let (mut verdict, mut slips) = (referee.award(trials, &failures), Credit::default());
    for (example, Failure { trial, culprit, .. }) in examples {
        let (called, blamed) = (example.calls[example.calls.len() - 1].step.member, &lab.members[culprit].name);
        tracing::debug!("a difference in `{}` is charged to `{blamed}`", lab.members[called].name);
        let mut finding = presenter.finding(&example, culprit).with_site(blame::site(culprit));
        if example.difference.is_slip() {
            finding.slips = texts.slips_of(culprit).of_member(blamed);
            slips.lose(Loss::failed(finding.cause(), slip::share(&finding.slips), 1.0));
        }
        // The bare question is the same for all who print that text.
        if finding.code == code::UNREADABLE
            && let Some(question) = texts.question_on(called)
        {
            question.clone_into(&mut finding.message);
        }
        let finding = finding.seen_in(referee.witness(&example.calls, example.seed, Some(culprit)));
        verdict.findings.push(Finding { hidden: lab.is_hidden(&trials[trial].case), ..finding });
    }
    if let Some(reached) = verdict.credits.remove(&check::FORMAT) {
        verdict.credits.insert(check::FORMAT, reached.times(slips));
    }
    verdict.testimonies = referee.testimonies(trials, &failures);
    Ok(Verdict { dissents, ..verdict })
}

impl Referee<'_> {
    fn witness(&self, calls: &[AnsweredCall], seed: u64, culprit: Option<usize>) -> Witness {
        let (places, requests) = self.binding.requests(&self.lab.members, &recording::steps(calls));
        let blamed = places.iter().rposition(|at| Some(calls[*at].step.member) == culprit).unwrap_or(0);
        let expected =
            calls.last().filter(|last| !last.expected.is_by_chance).and_then(|last| match &last.expected.outcome {
                recording::CallEnd::Returns(value) => Some(value.clone()),
                recording::CallEnd::Throws { .. } => None,
            });
        Witness::Calls { seed, calls: requests.iter().map(witness::Call::of).collect(), blamed, expected }
    }

    /// Of the cases that students may see: each failure, and each case that passes and calls a member at fault.
    fn testimonies(&self, trials: &[Trial<'_>], failures: &[Failure]) -> Vec<Testimony> {
        let is_open = |trial: &Trial<'_>| !self.lab.is_hidden(&trial.case);
        let seed = |trial: &Trial<'_>| trial.case.seed.unwrap_or(self.plan.seed);
        let failing = failures.iter().filter(|failure| is_open(&trials[failure.trial])).map(|failure| Testimony {
            witness: self.witness(
                &trials[failure.trial].case.calls[..=failure.at],
                seed(&trials[failure.trial]),
                Some(failure.culprit),
            ),
            fault: Some(failure.cause()),
        });
        let culprits: BTreeSet<usize> = failures.iter().map(|failure| failure.culprit).collect();
        let is_telling = |trial: &&Trial<'_>| {
            trial.calls().any(|(member, _)| culprits.contains(&member))
                && trial.marks.iter().all(|mark| *mark == CallResult::Right)
        };
        let passing = trials.iter().filter(is_telling).filter(|trial| is_open(trial));
        failing
            .chain(
                passing.map(|trial| Testimony {
                    witness: self.witness(&trial.case.calls, seed(trial), None),
                    fault: None,
                }),
            )
            .collect()
    }

    /// Each rule with its breaches.
    fn rules(&self) -> Vec<(&Rule, Vec<Finding>)> {
        let mut all = Vec::new();
        for (index, rule) in self.lab.rules.iter().enumerate().filter(|_| self.plan.is_whole()) {
            let is_there = rule.within.iter().any(|member| self.binding.links[*member].callee.is_some());
            let breaches = if is_there { rule.breaches(&self.lab.members, self.binding) } else { Vec::new() };
            let sited = |(part, breach): (usize, Finding)| {
                let site = format!("{}{index} {part}", breach.cause().site);
                breach.with_site(site)
            };
            all.push((rule, breaches.into_iter().enumerate().map(sited).collect()));
        }
        all
    }

    /// The verdict, without the findings that need an example.
    fn award(&self, trials: &[Trial<'_>], failures: &[Failure]) -> Verdict {
        let members = &self.lab.members;
        let mut ledger = Charges::new(members, self.binding, trials, failures, self.recording.has_pure_functions);
        let rules = self.rules();
        let mut breaches = rules.iter().flat_map(|(_, breaches)| breaches).map(Finding::cause);
        ledger.estrangement = breaches.find(|cause| cause.site.starts_with(hierarchy::ESTRANGED));
        let mut verdict = Verdict { runs: trials.len(), ..Verdict::default() };
        let mut parts = BTreeMap::<Check, Vec<Option<Credit>>>::new();
        // That a member is missing is no secret, even if only a scenario that is left out calls it.
        let tells_all = self.plan.is_whole() && !self.plan.left_out.is_empty();
        for member in (0..members.len()).filter(|member| tells_all || ledger.is_tried(*member)) {
            let misfit = self.binding.links[member].misfit.clone();
            verdict.findings.extend(misfit.filter(|new| verdict.findings.iter().all(|old| old.cause() != new.cause())));
            parts.entry(members[member].check).or_default().push(ledger.of_member(member));
            if members[member].is_worded() {
                parts.entry(check::FORMAT).or_default().push(ledger.of_wording(member));
            }
        }
        for (rule, breaches) in rules {
            parts.entry(rule.check).or_default().push(ledger.of_rule(&rule.within, &breaches));
            verdict.findings.extend(breaches);
        }
        for (bound, measurement) in self.lab.bounds.iter().zip(self.measurements) {
            let credit = measurement.as_ref().and_then(|measurement| match measurement {
                Measurement::Within => ledger.of_rule(&[bound.member], &[]),
                Measurement::Hindered => {
                    ledger.blocked(&[vec![bound.member, bound.input.maker()], (0..members.len()).collect()].concat())
                }
                Measurement::TooSlow(finding) => {
                    verdict.findings.push(*finding.clone());
                    Some(Credit::without(Loss::failed(finding.cause(), 1.0, 1.0)))
                }
            });
            parts.entry(GROWTH).or_default().push(credit);
        }
        if let Some(Decision::Fault(finding)) = self.chance {
            verdict.earn(CHANCE, 0.0, finding.cause());
            verdict.findings.push(finding.clone().seen_in(Witness::Chance));
        } else if self.chance.is_some() {
            parts.insert(CHANCE, vec![ledger.of_rule(&Vec::from_iter(0..members.len()), &[])]);
        }
        // A check with a part that was never observed gets no credit here, and so goes to a person.
        for (check, parts) in parts {
            let observed: Option<Vec<Credit>> = parts.into_iter().collect();
            verdict.credits.extend(observed.map(|parts| (check, credit::mean(&parts))));
        }
        verdict.scenarios = trials.iter().filter_map(|trial| self.outcome(trial)).collect();
        verdict
    }

    fn outcome(&self, trial: &Trial<'_>) -> Option<ScenarioResult> {
        let scenario = self.lab.scenarios.iter().find(|it| Some(&it.name) == trial.case.scenario.as_ref())?;
        let mut codes = BTreeSet::new();
        let mut outcome = ScenarioOutcome::Passed;
        let is_written = |member: usize| scenario.script.iter().any(|step| step.member == member);
        for (member, mark) in trial.calls().filter(|(member, _)| is_written(*member)) {
            codes.extend(self.binding.links[member].misfit.as_ref().map(|misfit| misfit.code));
            outcome = if mark == CallResult::Skipped { ScenarioOutcome::NotReached } else { outcome };
        }
        for (member, mark) in trial.calls() {
            if let CallResult::Differs(difference) = mark {
                codes.insert(difference.code);
            }
            if !self.lab.members[member].is_getter && !mark.is_right_in_substance() {
                break;
            }
        }
        let outcome = if codes.is_empty() { outcome } else { ScenarioOutcome::Failed };
        Some(ScenarioResult { name: scenario.name.clone(), outcome, codes: codes.into_iter().collect() })
    }
}
