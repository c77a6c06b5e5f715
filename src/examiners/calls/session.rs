//! Makes the recorded calls of a program, and simpler ones where those fail.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};

use super::binding::{Binding, Callee};
use super::blame::{self, CallResult, Failure, Trial};
use super::compare::{self, Difference};
use super::follow::{Allowance, Luck, Search};
use super::growth::Measurement;
use super::lab::CallsLab;
use super::present::Example;
use super::recording::{self, AnsweredCall, CallEnd, Recording, Sequence};
use super::reference::Answerer;
use super::script::Step;
use super::simpler::FailingCalls;
use super::texts::{self, CallTexts, JudgedTexts, Texts};
use super::{code, dissent, rules};
use crate::judge::Plan;
use crate::judge::trials::budget::Budget;
use crate::judge::trials::shrink::Retrial;
use crate::judge::values::compare::Leeway;
use crate::model::dissent as dissents;
use crate::model::finding::Cause;
use crate::model::library::{Library, Observation};
use crate::model::subject::Stop;
use crate::model::value::Value;

/// What a call did, and how its values differ from the reference's.
type Compared = (Observation, Option<Difference>);

/// A member that had to be stopped this often is called no more, so that grading ends soon.
const MOST_OVERRUNS: usize = 2;
/// What an endless loop takes from the budget for shrinking.
const TRIES_PER_OVERRUN: usize = 150;

pub struct Session<'a> {
    pub lab: &'a CallsLab,
    pub plan: &'a Plan<'a>,
    pub recording: &'a Recording,
    pub generated: Vec<&'a Sequence>,
    pub library: &'a mut dyn Library,
    pub binding: Binding,
    /// For each member.
    leeways: Vec<Leeway>,
    /// The members for which the reference ever returns anything but `None`.
    informative: BTreeSet<usize>,
    /// Started when it is first needed, which for a correct program is never.
    reference: Option<Answerer<'a>>,
    /// It is never spent: a member that hangs is retired, and the others go on.
    pub budget: Budget,
    overruns: Vec<usize>,
    retired: BTreeMap<usize, Callee>,
    pub trials: Vec<Trial<'a>>,
    /// What was seen of each call that differs, by its trial and its place in that.
    differing: BTreeMap<(usize, usize), Observation>,
    texts: Texts<'a>,
    pub luck: Luck,
    /// The calls that differ only in their texts: each one's trial, its place in that, and those texts.
    unjudged: Vec<(usize, usize, CallTexts)>,
    /// For each of the lab's bounds on growth, once all other calls are made.
    pub measurements: Vec<Option<Measurement>>,
    /// For each cause that students may see, the simplest calls that show it.
    pub simplest: BTreeMap<Cause, Example>,
}

fn overran(seen: &Observation) -> bool {
    matches!(seen.outcome, Err(Stop::Over(_)))
}

impl<'a> Session<'a> {
    pub fn new(
        lab: &'a CallsLab,
        plan: &'a Plan<'a>,
        recording: &'a Recording,
        fillings: &'a [Sequence],
        library: &'a mut dyn Library,
        binding: Binding,
    ) -> Self {
        let informing = recording
            .calls()
            .filter(|call| matches!(&call.expected.outcome, CallEnd::Returns(value) if *value != Value::Null));
        let fitted = |member: usize| {
            let own = recording.calls().filter(|call| call.step.member == member);
            compare::fitted_leeway(&lab.members[member], own.map(|call| &call.expected))
        };
        Self {
            lab,
            plan,
            recording,
            generated: recording.cases.iter().filter(|case| case.scenario.is_none()).chain(fillings).collect(),
            leeways: (0..lab.members.len()).map(fitted).collect(),
            library,
            binding,
            informative: informing.map(|call| call.step.member).collect(),
            reference: None,
            budget: Budget::default(),
            overruns: vec![0; lab.members.len()],
            retired: BTreeMap::new(),
            trials: Vec::new(),
            differing: BTreeMap::new(),
            texts: Texts::new(lab, plan.rewordings),
            luck: Luck::default(),
            unjudged: Vec::new(),
            measurements: Vec::new(),
            simplest: BTreeMap::new(),
        }
    }

    /// `None` where the reference has no answer, or where a student copy has none on record.
    pub fn answers(&mut self, steps: &[Step]) -> Result<Option<Vec<AnsweredCall>>> {
        if self.lab.is_student_copy() && !self.lab.has_chance {
            return Ok(self.recording.recall(steps, &self.lab.members));
        }
        let reference = self.take_reference()?;
        self.reference.insert(reference).answers(steps)
    }

    fn take_reference(&mut self) -> Result<Answerer<'a>> {
        self.reference.take().map_or_else(|| Answerer::open(self.lab, self.plan), Ok)
    }

    /// Each call that could be made, with any difference in its values. With chance, the case gets the answers that fit.
    fn observe(&mut self, case: &mut Cow<'_, Sequence>) -> Result<Vec<Option<Compared>>> {
        let seed = match (case.seed, &case.scenario) {
            _ if !self.lab.has_chance => self.plan.seed,
            (Some(seed), _) => seed,
            (None, Some(name)) => self.plan.seed_for(name),
            (None, None) => self.plan.seed_for(&format!("draws {}", self.trials.len())),
        };
        let seen = self.binding.perform(self.library, &self.lab.members, &recording::steps(&case.calls), seed)?;
        if self.lab.has_chance {
            *case = Cow::Owned(self.followed(case, &seen, seed)?);
        }
        Ok(case.calls.iter().zip(seen).map(|(call, seen)| Some(self.compare(call, seen?))).collect())
    }

    /// Of the last of `calls`.
    fn fits(&self, calls: &[AnsweredCall], seen: &Option<Observation>, allowance: Allowance) -> bool {
        let Some((call, seen)) = calls.last().zip(seen.clone()) else { return true };
        let (seen, difference) = self.compare(call, seen);
        let texts = texts::of_call(self.lab, calls, &seen);
        match allowance {
            _ if difference.is_some() => false,
            Allowance::None => !texts::any_differs(&texts),
            _ => self.texts.likely_difference(&texts).is_none_or(|difference| {
                difference.is_slip() || (allowance == Allowance::Rewordings && difference.code == code::UNREADABLE)
            }),
        }
    }

    /// The case with the answers that fit what the program has done under this seed.
    fn followed(&mut self, case: &Sequence, seen: &[Option<Observation>], seed: u64) -> Result<Sequence> {
        let (mut reference, mut luck) = (self.take_reference()?, std::mem::take(&mut self.luck));
        let steps = Vec::from_iter(recording::steps(&case.calls).into_iter().cloned());
        let fits = |calls: &[AnsweredCall], allowance| self.fits(calls, &seen[calls.len() - 1], allowance);
        let search = Search { members: &self.lab.members, steps: &steps, seen, seed, fits: &fits };
        let calls = search.follow(&mut reference, &mut luck)?;
        (self.reference, self.luck) = (Some(reference), luck);
        Ok(Sequence { scenario: case.scenario.clone(), is_watched: case.is_watched, calls, seed: Some(seed) })
    }

    pub fn compare(&self, call: &AnsweredCall, mut seen: Observation) -> Compared {
        let member = &self.lab.members[call.step.member];
        // What a procedure returns is of no account.
        let is_procedure = member.result.is_empty() && !self.informative.contains(&call.step.member);
        if is_procedure && seen.outcome.is_ok() && call.expected.outcome == CallEnd::Returns(Value::Null) {
            seen.outcome = Ok(Value::Null);
        }
        let difference = compare::in_values(member, call, &seen, self.leeways[call.step.member]);
        (seen, difference)
    }

    pub fn play(&mut self, mut case: Cow<'a, Sequence>) -> Result<()> {
        self.retire_endless();
        let (trial, mut marks) = (self.trials.len(), Vec::new());
        // Once a value has gone wrong, the texts after it say nothing of the wording.
        let mut is_sound = true;
        for (at, observed) in self.observe(&mut case)?.into_iter().enumerate() {
            let Some((seen, difference)) = observed else {
                marks.push(CallResult::Skipped);
                continue;
            };
            marks.push(CallResult::of(difference));
            let member = case.calls[at].step.member;
            is_sound &= difference.is_none() || self.lab.members[member].is_getter;
            self.overruns[member] += usize::from(overran(&seen));

            let texts = if is_sound { texts::of_call(self.lab, &case.calls[..=at], &seen) } else { Vec::new() };
            self.texts.add(&texts);
            if difference.is_some() || texts::any_differs(&texts) {
                tracing::trace!(trial, at, ?difference, outcome = ?seen.outcome);
                self.differing.insert((trial, at), seen);
                self.unjudged.extend(difference.is_none().then_some((trial, at, texts)));
            }
        }
        self.trials.push(Trial { case, marks });
        Ok(())
    }

    /// Marks the calls whose texts differ, by all the texts so far.
    pub fn judge_texts(&mut self) -> JudgedTexts {
        let judged = self.texts.judge();
        for (trial, at, texts) in &self.unjudged {
            self.trials[*trial].marks[*at] = CallResult::of(self.texts.difference(texts, &judged));
        }
        judged
    }

    /// Marks what people have pardoned, and gives the other wrong calls as dissents. Once an object has gone wrong, or
    /// has been excused, its later calls say nothing.
    pub fn settle_dissents(&mut self) -> Vec<dissents::Example> {
        let (members, mut found) = (&self.lab.members, Vec::new());
        for (index, Trial { case, marks }) in self.trials.iter_mut().enumerate() {
            for at in 0..marks.len() {
                let is_certain = matches!(marks[at], CallResult::Differs(it) if it.code != code::UNREADABLE);
                let Some(seen) = self.differing.get(&(index, at)).filter(|_| is_certain && marks[at].is_wrong()) else {
                    continue;
                };
                let stands_alone = self.recording.has_pure_functions && case.calls[at].step.stands_alone();
                match dissent::of(&case.calls[..=at], seen, stands_alone, members) {
                    Some(it) if !dissents::is_pardoned(it.dissent, self.plan.pardons) => found.push(it),
                    _ if stands_alone => marks[at] = CallResult::Right,
                    _ => marks.truncate(at),
                }
                if !stands_alone {
                    break;
                }
            }
        }
        found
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
        let mut failures = blame::failures(&self.trials, &self.lab.members, self.recording.has_pure_functions);
        failures.retain(|failure| {
            let link = &self.binding.links[failure.culprit];
            link.misfit.is_none() || link.is_only_concealed
        });
        let uses = |user: usize, used: usize| rules::calls_on(&self.binding, user, used);
        blame::forgive_users(&mut failures, &self.trials, &self.lab.members, uses);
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
        let case = &self.trials[failure.trial].case;
        let (calls, seed) = (case.calls[..=failure.at].to_vec(), case.seed.unwrap_or(self.plan.seed));
        Ok(Example { calls, seen, difference: failure.difference, seed })
    }

    pub fn retry(&mut self, steps: Vec<Step>, failure: &Failure) -> Result<Retrial<FailingCalls<'a>>> {
        if steps.iter().all(|step| step.member != failure.culprit) {
            return Ok(Retrial::IMPOSSIBLE);
        }
        let Some(calls) = self.answers(&steps)? else { return Ok(Retrial::IMPOSSIBLE) };
        let seed = self.trials[failure.trial].case.seed.unwrap_or(self.plan.seed);
        let mut case = Cow::Owned(Sequence { seed: Some(seed), ..Sequence::generated(true, calls) });
        let mut observed = self.observe(&mut case)?;
        let calls = case.into_owned().calls;
        if calls.len() < steps.len() {
            return Ok(Retrial { failing: None, cost: 1 });
        }
        let cost = if observed.iter().flatten().any(|(seen, _)| overran(seen)) { TRIES_PER_OVERRUN } else { 1 };

        let members = &self.lab.members[..];
        let mark = |at: usize| match &observed[at] {
            Some((seen, in_values)) => CallResult::of(
                in_values.or_else(|| self.texts.likely_difference(&texts::of_call(self.lab, &calls[..=at], seen))),
            ),
            None => CallResult::Skipped,
        };
        // An earlier call that goes wrong would make it an example of something else.
        let last = calls.len() - 1;
        let fails_alike = mark(last) == CallResult::Differs(failure.difference)
            && (0..last).all(|at| members[steps[at].member].is_getter || mark(at).is_right_in_substance());
        let failing = match observed.pop().flatten() {
            Some((seen, _)) if fails_alike => Some(FailingCalls {
                members,
                steps,
                example: Example { calls, seen, difference: failure.difference, seed },
            }),
            _ => None,
        };
        Ok(Retrial { failing, cost })
    }
}
