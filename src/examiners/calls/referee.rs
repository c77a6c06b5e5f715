//! Makes the recorded calls of a program, and gives the verdict.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, anyhow};

use super::binding::Binding;
use super::blame::{self, Failure, Mark, Trial};
use super::credit::{self, Ledger};
use super::lab::CallsLab;
use super::present::{Example, Presenter};
use super::recording::{self, Call, Case, Recording};
use super::reference::Reference;
use super::script::{self, Step};
use super::{code, compare, shrink};
use crate::judge::trials::stops;
use crate::judge::{Plan, Replay, Selection};
use crate::model::check::{self, Check};
use crate::model::finding::{Cause, Finding};
use crate::model::input::Input;
use crate::model::library::{Library, Observation};
use crate::model::objects::Value;
use crate::model::subject::Stop;
use crate::model::verdict::{Credit, Outcome, ScenarioResult, Verdict};
use crate::model::witness::{self, Testimony, Witness};

/// A member that had to be stopped this often is called no more, so that grading ends soon.
const MOST_OVERRUNS: usize = 2;
/// How many sequences may be tried to shrink one failure.
const SHRINK_TRIES: usize = 300;
/// What an endless loop takes from the budget for shrinking.
const TRIES_PER_OVERRUN: usize = 150;

struct Referee<'a> {
    lab: &'a CallsLab,
    plan: &'a Plan<'a>,
    recording: &'a Recording,
    library: &'a mut dyn Library,
    binding: Binding,
    /// The members for which the reference ever returns anything but `None`.
    informative: BTreeSet<usize>,
    /// Started when it is first needed, which for a correct program is never.
    reference: Option<Reference<'a>>,
}

pub fn judge(lab: &CallsLab, plan: &Plan<'_>, recording: &Recording, library: &mut dyn Library) -> Result<Verdict> {
    let binding = match library.contents()? {
        Ok(contents) => Binding::new(&lab.members, &lab.home, contents),
        Err(stop) => {
            let exits = || Finding::fault(code::CRASH, "The program ends as soon as it is loaded.");
            return Ok(Verdict::only(stops::explain(&stop).unwrap_or_else(exits)));
        }
    };
    let informs =
        |call: &&Call| matches!(&call.expected.outcome, recording::Outcome::Returns(value) if *value != Value::Null);
    let calls = recording.cases.iter().flat_map(|case| &case.calls);
    let informative = calls.filter(informs).map(|call| call.step.member).collect();
    let mut referee = Referee { lab, plan, recording, library, binding, informative, reference: None };
    let replayed = match plan.selection {
        Selection::Replay(replay) => Some(referee.replayed(replay)?),
        _ => None,
    };
    let is_selected = |case: &&Case| case.scenario.as_ref().map_or(plan.is_whole(), |name| plan.selects(name));
    let mut cases: Vec<&Case> = recording.cases.iter().filter(is_selected).chain(&replayed).collect();
    cases.sort_by_key(|case| lab.is_hidden(case));
    let (trials, mut examples) = referee.try_all(&cases)?;
    let mut failures = blame::failures(&trials, &lab.members);
    let is_stand_in = |member: usize| {
        let link = &referee.binding.links[member];
        link.misfit.is_some() && !link.is_only_concealed
    };
    failures.retain(|failure| !is_stand_in(failure.culprit));
    let mut verdict = referee.award(&trials, &failures);
    for failure in referee.plainest(&trials, &failures) {
        let case = trials[failure.trial].case;
        let seen = examples.remove(&(failure.trial, failure.at)).context("a difference was not kept")?;
        let example = Example { calls: case.calls[..=failure.at].to_vec(), seen, difference: failure.difference };
        let example = referee.shrunk(example, failure.culprit)?;
        let presenter = Presenter { members: &lab.members, binding: &referee.binding, seed: plan.seed };
        let finding = presenter.finding(&example, failure.culprit).with_site(credit::cause(&failure).site);
        let witness = referee.witness(&example.calls, Some(failure.culprit));
        verdict.findings.push(Finding { hidden: lab.is_hidden(case), ..finding.seen_in(witness) });
    }
    verdict.testimonies = referee.testimonies(&trials, &failures);
    Ok(verdict)
}

/// What was seen of each call that differs, by its trial and its place in that.
type Examples = BTreeMap<(usize, usize), Observation>;

fn overran(seen: &Observation) -> bool {
    matches!(seen.outcome, Err(Stop::Over(_)))
}

impl Referee<'_> {
    /// `None` where the reference has no answer, or where a student copy has none on record.
    fn answers(&mut self, steps: &[Step]) -> Result<Option<Vec<Call>>> {
        if self.lab.is_student_copy() {
            return Ok(self.recording.recall(steps, &self.lab.members));
        }
        let reference = self.reference.take().map_or_else(|| Reference::open(self.lab, self.plan), Ok)?;
        self.reference.insert(reference).answers(steps)
    }

    fn replayed(&mut self, replay: &Replay) -> Result<Case> {
        let steps = script::parse(replay.lines.iter().map(Input::spelling), &self.lab.members)
            .map_err(|(_, problem)| anyhow!("this is not a replay of lab {}: {problem}", self.plan.lab))?;
        let calls = self.answers(&steps)?.context(if self.lab.is_student_copy() {
            "this copy of the lab has no answers to these calls. Paste the lines of the report into your program instead"
        } else {
            "the reference has no answers to these calls"
        })?;
        Ok(Case { scenario: None, is_watched: true, calls })
    }

    fn observe(&mut self, calls: &[Call]) -> Result<Vec<(Mark, Option<Observation>)>> {
        let members = &self.lab.members;
        let seen = self.binding.perform(self.library, members, &recording::steps(calls), self.plan.seed)?;
        let mark = |(call, mut seen): (&Call, Option<Observation>)| {
            let is_procedure =
                members[call.step.member].result.is_empty() && !self.informative.contains(&call.step.member);
            if let Some(Observation { outcome: Ok(value), .. }) = &mut seen
                && is_procedure
                && call.expected.outcome == recording::Outcome::Returns(Value::Null)
            {
                *value = Value::Null;
            }
            let difference = seen.as_ref().map(|seen| compare::difference(&members[call.step.member], call, seen));
            (difference.map_or(Mark::Skipped, |difference| difference.map_or(Mark::Right, Mark::Differs)), seen)
        };
        Ok(calls.iter().zip(seen).map(mark).collect())
    }

    fn try_all<'c>(&mut self, cases: &[&'c Case]) -> Result<(Vec<Trial<'c>>, Examples)> {
        let (mut trials, mut examples, mut retired) = (Vec::new(), Examples::new(), Vec::new());
        let mut overruns = vec![0; self.lab.members.len()];
        for (index, case) in cases.iter().enumerate() {
            let mut marks = Vec::new();
            for (at, (mark, seen)) in self.observe(&case.calls)?.into_iter().enumerate() {
                let member = case.calls[at].step.member;
                overruns[member] += usize::from(seen.as_ref().is_some_and(overran));
                if overruns[member] >= MOST_OVERRUNS {
                    retired.extend(self.binding.links[member].callee.take().map(|callee| (member, callee)));
                }
                if let Some(seen) = seen.filter(|_| mark != Mark::Right) {
                    tracing::trace!(case = index, at, ?mark, outcome = ?seen.outcome);
                    examples.insert((index, at), seen);
                }
                marks.push(mark);
            }
            trials.push(Trial { case, marks });
        }
        retired.into_iter().for_each(|(member, callee)| self.binding.links[member].callee = Some(callee));
        Ok((trials, examples))
    }

    fn witness(&self, calls: &[Call], culprit: Option<usize>) -> Witness {
        let (places, requests) = self.binding.requests(&self.lab.members, &recording::steps(calls));
        let blamed = places.iter().rposition(|at| Some(calls[*at].step.member) == culprit).unwrap_or(0);
        let expected = calls.last().and_then(|last| match &last.expected.outcome {
            recording::Outcome::Returns(value) => Some(value.clone()),
            recording::Outcome::Throws { .. } => None,
        });
        Witness::Calls {
            seed: self.plan.seed,
            calls: requests.iter().map(witness::Call::of).collect(),
            blamed,
            expected,
        }
    }

    /// Of the cases that students may see: each failure, and each case that passes and calls a member at fault.
    fn testimonies(&self, trials: &[Trial<'_>], failures: &[Failure]) -> Vec<Testimony> {
        let is_open = |trial: &Trial<'_>| !self.lab.is_hidden(trial.case);
        let failing = failures.iter().filter(|failure| is_open(&trials[failure.trial])).map(|failure| Testimony {
            witness: self.witness(&trials[failure.trial].case.calls[..=failure.at], Some(failure.culprit)),
            fault: Some(credit::cause(failure)),
        });
        let culprits: BTreeSet<usize> = failures.iter().map(|failure| failure.culprit).collect();
        let is_telling = |trial: &&Trial<'_>| {
            trial.calls().any(|(member, _)| culprits.contains(&member))
                && trial.marks.iter().all(|mark| *mark == Mark::Right)
        };
        let passing = trials.iter().filter(is_telling).filter(|trial| is_open(trial));
        failing
            .chain(passing.map(|trial| Testimony { witness: self.witness(&trial.case.calls, None), fault: None }))
            .collect()
    }

    /// For each cause, the failure that is easiest to follow.
    fn plainest(&self, trials: &[Trial<'_>], failures: &[Failure]) -> Vec<Failure> {
        let effort = |failure: &&Failure| {
            let case = trials[failure.trial].case;
            let changes = case.calls[..=failure.at].iter().filter(|call| !self.lab.members[call.step.member].is_getter);
            (self.lab.is_hidden(case), !case.is_watched, changes.count(), case.scenario.is_some())
        };
        let mut by_cause = BTreeMap::<Cause, Vec<&Failure>>::new();
        failures.iter().for_each(|failure| by_cause.entry(credit::cause(failure)).or_default().push(failure));
        by_cause.into_values().filter_map(|failures| failures.into_iter().min_by_key(effort).copied()).collect()
    }

    fn shrunk(&mut self, mut example: Example, culprit: usize) -> Result<Example> {
        let (members, difference) = (&self.lab.members, example.difference);
        let mut budget = if matches!(self.plan.selection, Selection::Replay(_)) { 0 } else { SHRINK_TRIES };
        let steps = recording::steps(&example.calls).into_iter().cloned().collect();
        shrink::shrink(steps, members, |steps| {
            if budget == 0 {
                return Ok(None);
            }
            let has_culprit = steps.iter().any(|step| step.member == culprit);
            let Some(calls) = (if has_culprit { self.answers(steps)? } else { None }) else { return Ok(Some(false)) };
            let mut marks = self.observe(&calls)?;
            let took_long = marks.iter().any(|(_, seen)| seen.as_ref().is_some_and(overran));
            budget = budget.saturating_sub(if took_long { TRIES_PER_OVERRUN } else { 1 });
            let last = marks.pop().filter(|(mark, _)| *mark == Mark::Differs(difference));
            // An earlier call that goes wrong would make it an example of something else.
            let is_sound = |(call, (mark, _)): (&Call, &(Mark, _))| {
                members[call.step.member].is_getter || mark.is_right_in_substance()
            };
            let Some((_, Some(seen))) = last.filter(|_| calls.iter().zip(&marks).all(is_sound)) else {
                return Ok(Some(false));
            };
            example = Example { calls, seen, difference };
            Ok(Some(true))
        })?;
        Ok(example)
    }

    /// The verdict, without the findings that need an example.
    fn award(&self, trials: &[Trial<'_>], failures: &[Failure]) -> Verdict {
        let members = &self.lab.members;
        let ledger = Ledger::new(members, &self.binding, trials, failures);
        let mut verdict = Verdict { runs: trials.len(), ..Verdict::default() };
        let mut parts: Vec<(Check, Option<Credit>)> = Vec::new();
        // That a member is missing is no secret, even if only a scenario that is left out calls it.
        let tells_all = self.plan.is_whole() && !self.plan.left_out.is_empty();
        for member in (0..members.len()).filter(|member| tells_all || ledger.is_tried(*member)) {
            let misfit = self.binding.links[member].misfit.clone();
            verdict.findings.extend(misfit.filter(|new| verdict.findings.iter().all(|old| old.cause() != new.cause())));
            parts.push((members[member].check, ledger.of_member(member)));
            parts.extend(members[member].is_worded().then(|| (check::FORMAT, ledger.of_wording(member))));
        }
        for (index, rule) in self.lab.rules.iter().enumerate().filter(|_| self.plan.is_whole()) {
            let is_there = rule.within.iter().any(|member| self.binding.links[*member].callee.is_some());
            let breaches = if is_there { rule.breaches(members, &self.binding) } else { Vec::new() };
            let sited = breaches.into_iter().enumerate().map(|(part, it)| it.with_site(format!("{index} {part}")));
            let breaches: Vec<Finding> = sited.collect();
            parts.push((rule.check, ledger.of_rule(&rule.within, &breaches)));
            verdict.findings.extend(breaches);
        }
        // A check with a part that was never observed gets no credit here, and so goes to a person.
        let unobserved: Vec<Check> = parts.iter().filter(|(_, credit)| credit.is_none()).map(|it| it.0).collect();
        let observed = parts.into_iter().filter(|(check, _)| !unobserved.contains(check));
        verdict.credits = credit::combine(observed.filter_map(|(check, credit)| Some((check, credit?))).collect());
        verdict.scenarios = trials.iter().filter_map(|trial| self.outcome(trial)).collect();
        verdict
    }

    fn outcome(&self, trial: &Trial<'_>) -> Option<ScenarioResult> {
        let scenario = self.lab.scenarios.iter().find(|it| Some(&it.name) == trial.case.scenario.as_ref())?;
        let mut codes = BTreeSet::new();
        let mut outcome = Outcome::Passed;
        let is_written = |member: usize| scenario.script.iter().any(|step| step.member == member);
        for (member, mark) in trial.calls().filter(|(member, _)| is_written(*member)) {
            codes.extend(self.binding.links[member].misfit.as_ref().map(|misfit| misfit.code));
            outcome = if mark == Mark::Skipped { Outcome::NotReached } else { outcome };
        }
        for (member, mark) in trial.calls() {
            if let Mark::Differs(difference) = mark {
                codes.insert(difference.code);
            }
            if !self.lab.members[member].is_getter && !mark.is_right_in_substance() {
                break;
            }
        }
        let outcome = if codes.is_empty() { outcome } else { Outcome::Failed };
        Some(ScenarioResult { name: scenario.name.clone(), outcome, codes: codes.into_iter().collect() })
    }
}
