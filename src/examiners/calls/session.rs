//! Makes the recorded calls of a program, and simpler ones where those fail.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, anyhow};

use super::binding::{Binding, Callee};
use super::blame::{self, Failure, Mark, Trial};
use super::compare;
use super::lab::CallsLab;
use super::present::Example;
use super::recording::{self, Call, Case, Outcome, Recording};
use super::reference::Reference;
use super::script::{self, Step};
use super::simpler::FailingCalls;
use crate::judge::trials::budget::Budget;
use crate::judge::trials::order::Trials;
use crate::judge::trials::scenario::Scenario;
use crate::judge::trials::shrink::{Retrial, shrink};
use crate::judge::{Plan, Replay, Selection};
use crate::model::finding::Cause;
use crate::model::input::Input;
use crate::model::library::{Library, Observation};
use crate::model::subject::Stop;
use crate::model::value::Value;

/// A member that had to be stopped this often is called no more, so that grading ends soon.
const MOST_OVERRUNS: usize = 2;
/// How many sequences may be tried to shrink one failure.
const SHRINK_TRIES: usize = 300;
/// What an endless loop takes from the budget for shrinking.
const TRIES_PER_OVERRUN: usize = 150;

pub struct Session<'a> {
    lab: &'a CallsLab,
    plan: &'a Plan<'a>,
    recording: &'a Recording,
    generated: Vec<&'a Case>,
    library: &'a mut dyn Library,
    pub binding: Binding,
    /// The members for which the reference ever returns anything but `None`.
    informative: BTreeSet<usize>,
    /// Started when it is first needed, which for a correct program is never.
    reference: Option<Reference<'a>>,
    /// It is never spent: a member that hangs is retired, and the others go on.
    budget: Budget,
    overruns: Vec<usize>,
    retired: BTreeMap<usize, Callee>,
    pub trials: Vec<Trial<'a>>,
    /// What was seen of each call that differs, by its trial and its place in that.
    differing: BTreeMap<(usize, usize), Observation>,
    /// For each cause that students may see, the simplest calls that show it.
    simplest: BTreeMap<Cause, Example>,
}

fn overran(seen: &Observation) -> bool {
    matches!(seen.outcome, Err(Stop::Over(_)))
}

impl<'a> Trials<'a> for Session<'a> {
    type Script = Vec<Step>;

    fn budget(&self) -> &Budget {
        &self.budget
    }

    fn play_scenario(&mut self, scenario: &Scenario<Vec<Step>>) -> Result<()> {
        let case = self.recording.case_of(&scenario.name).context("a scenario has no answers")?;
        self.play(Cow::Borrowed(case))
    }

    fn play_replay(&mut self, replay: &Replay) -> Result<()> {
        let steps = script::parse(replay.lines.iter().map(Input::spelling), &self.lab.members)
            .map_err(|(_, problem)| anyhow!("this is not a replay of lab {}: {problem}", self.plan.lab))?;
        let calls = self.answers(&steps)?.context(if self.lab.is_student_copy() {
            "this copy of the lab has no answers to these calls. Paste the lines of the report into your program instead"
        } else {
            "the reference has no answers to these calls"
        })?;
        self.play(Cow::Owned(Case { scenario: None, is_watched: true, calls }))
    }

    fn generated_runs(&self) -> usize {
        if self.plan.is_whole() { self.generated.len() } else { 0 }
    }

    fn play_generated(&mut self, index: usize) -> Result<()> {
        self.play(Cow::Borrowed(self.generated[index]))
    }

    fn look_closer(&mut self) -> Result<()> {
        self.recall_retired();
        let budget = if matches!(self.plan.selection, Selection::Replay(_)) { 0 } else { SHRINK_TRIES };
        for failure in self.plainest(&self.failures()) {
            let example = self.example(&failure)?;
            let steps = recording::steps(&example.calls).into_iter().cloned().collect();
            let failing = FailingCalls { members: &self.lab.members, steps, example };
            let best = shrink(failing, budget, |steps, _| self.retry(steps, &failure))?;
            self.simplest.insert(failure.cause(), best.example);
        }
        Ok(())
    }
}

impl<'a> Session<'a> {
    pub fn new(
        lab: &'a CallsLab,
        plan: &'a Plan<'a>,
        recording: &'a Recording,
        library: &'a mut dyn Library,
        binding: Binding,
    ) -> Self {
        let informing = recording
            .calls()
            .filter(|call| matches!(&call.expected.outcome, Outcome::Returns(value) if *value != Value::Null));
        Self {
            lab,
            plan,
            recording,
            generated: recording.cases.iter().filter(|case| case.scenario.is_none()).collect(),
            library,
            binding,
            informative: informing.map(|call| call.step.member).collect(),
            reference: None,
            budget: Budget::default(),
            overruns: vec![0; lab.members.len()],
            retired: BTreeMap::new(),
            trials: Vec::new(),
            differing: BTreeMap::new(),
            simplest: BTreeMap::new(),
        }
    }

    /// `None` where the reference has no answer, or where a student copy has none on record.
    fn answers(&mut self, steps: &[Step]) -> Result<Option<Vec<Call>>> {
        if self.lab.is_student_copy() {
            return Ok(self.recording.recall(steps, &self.lab.members));
        }
        let reference = self.reference.take().map_or_else(|| Reference::open(self.lab, self.plan), Ok)?;
        self.reference.insert(reference).answers(steps)
    }

    fn observe(&mut self, calls: &[Call]) -> Result<Vec<(Mark, Option<Observation>)>> {
        let observations =
            self.binding.perform(self.library, &self.lab.members, &recording::steps(calls), self.plan.seed)?;
        let marked = calls.iter().zip(observations).map(|(call, seen)| match seen {
            Some(mut seen) => (self.mark(call, &mut seen), Some(seen)),
            None => (Mark::Skipped, None),
        });
        Ok(marked.collect())
    }

    fn mark(&self, call: &Call, seen: &mut Observation) -> Mark {
        let member = &self.lab.members[call.step.member];
        // What a procedure returns is of no account.
        let is_procedure = member.result.is_empty() && !self.informative.contains(&call.step.member);
        if is_procedure && seen.outcome.is_ok() && call.expected.outcome == Outcome::Returns(Value::Null) {
            seen.outcome = Ok(Value::Null);
        }
        compare::difference(member, call, seen).map_or(Mark::Right, Mark::Differs)
    }

    fn play(&mut self, case: Cow<'a, Case>) -> Result<()> {
        self.retire_endless();
        let (trial, mut marks) = (self.trials.len(), Vec::new());
        for (at, (mark, seen)) in self.observe(&case.calls)?.into_iter().enumerate() {
            marks.push(mark);
            if let Some(seen) = seen
                && mark != Mark::Right
            {
                tracing::trace!(trial, at, ?mark, outcome = ?seen.outcome);
                self.overruns[case.calls[at].step.member] += usize::from(overran(&seen));
                self.differing.insert((trial, at), seen);
            }
        }
        self.trials.push(Trial { case, marks });
        Ok(())
    }

    fn retire_endless(&mut self) {
        for (member, link) in self.binding.links.iter_mut().enumerate() {
            if let Some(callee) = link.callee.take_if(|_| self.overruns[member] >= MOST_OVERRUNS) {
                tracing::debug!("`{}` has had to be stopped too often, and is called no more", callee.name);
                self.retired.insert(member, callee);
            }
        }
    }

    pub fn recall_retired(&mut self) {
        for (member, callee) in std::mem::take(&mut self.retired) {
            self.binding.links[member].callee = Some(callee);
        }
    }

    /// Without those of a member that only stands in for a missing one.
    pub fn failures(&self) -> Vec<Failure> {
        let mut failures = blame::failures(&self.trials, &self.lab.members);
        failures.retain(|failure| {
            let link = &self.binding.links[failure.culprit];
            link.misfit.is_none() || link.is_only_concealed
        });
        failures
    }

    /// For each cause, the failure that is easiest to follow.
    pub fn plainest(&self, failures: &[Failure]) -> Vec<Failure> {
        let effort = |failure: &&Failure| {
            let case = &self.trials[failure.trial].case;
            let changes = case.calls[..=failure.at].iter().filter(|call| !self.lab.members[call.step.member].is_getter);
            (self.lab.is_hidden(case), !case.is_watched, changes.count(), case.scenario.is_some())
        };
        let mut by_cause = BTreeMap::<Cause, Vec<&Failure>>::new();
        for failure in failures {
            by_cause.entry(failure.cause()).or_default().push(failure);
        }
        by_cause.into_values().filter_map(|failures| failures.into_iter().min_by_key(effort).copied()).collect()
    }

    /// The simplest calls that are known to show the failure's cause.
    pub fn example(&mut self, failure: &Failure) -> Result<Example> {
        if let Some(example) = self.simplest.remove(&failure.cause()) {
            return Ok(example);
        }
        let seen = self.differing.get(&(failure.trial, failure.at)).context("a difference was not kept")?.clone();
        let calls = self.trials[failure.trial].case.calls[..=failure.at].to_vec();
        Ok(Example { calls, seen, difference: failure.difference })
    }

    fn retry(&mut self, steps: Vec<Step>, failure: &Failure) -> Result<Retrial<FailingCalls<'a>>> {
        if steps.iter().all(|step| step.member != failure.culprit) {
            return Ok(Retrial::IMPOSSIBLE);
        }
        let Some(calls) = self.answers(&steps)? else { return Ok(Retrial::IMPOSSIBLE) };
        let mut marks = self.observe(&calls)?;
        let cost = if marks.iter().flat_map(|(_, seen)| seen).any(overran) { TRIES_PER_OVERRUN } else { 1 };

        let (members, difference, last) = (&self.lab.members[..], failure.difference, marks.pop());
        // An earlier call that goes wrong would make it an example of something else.
        let is_sound = steps
            .iter()
            .zip(&marks)
            .all(|(step, (mark, _))| members[step.member].is_getter || mark.is_right_in_substance());
        let failing = match last {
            Some((mark, Some(seen))) if is_sound && mark == Mark::Differs(difference) => {
                Some(FailingCalls { members, steps, example: Example { calls, seen, difference } })
            }
            _ => None,
        };
        Ok(Retrial { failing, cost })
    }
}
