//! What each member, each rule and the wording have earned.

use std::collections::BTreeMap;

use super::binding::Binding;
use super::blame::{CallResult, Failure, Trial};
use super::member::Member;
use super::recording::Expected;
use super::{main_job, tries};
use crate::judge::credit::{self, FIXED_PART, FIXED_PART_OF_A_RULE, Try};
use crate::model::finding::{Cause, Finding};
use crate::model::verdict::{Credit, Loss};

const MOST_LOST_TO_MAIN_JOB: f64 = 0.5;

pub struct Charges<'a> {
    members: &'a [Member],
    binding: &'a Binding,
    trials: &'a [Trial<'a>],
    failures: &'a [Failure],
    has_pure_functions: bool,
    /// For each member, whether it was seen at work. A stub that always gives one answer is not.
    works: Vec<bool>,
    /// A class lacks a parent, so its objects could not be passed as one.
    pub estrangement: Option<Cause>,
}

impl<'a> Charges<'a> {
    pub fn new(
        members: &'a [Member],
        binding: &'a Binding,
        trials: &'a [Trial<'a>],
        failures: &'a [Failure],
        has_pure_functions: bool,
    ) -> Self {
        // Up to two different answers of each member: those that were asked for, and those that were given.
        let mut answers: Vec<[Vec<&Expected>; 2]> = vec![Default::default(); members.len()];
        for (call, mark) in trials.iter().flat_map(|trial| trial.case.calls.iter().zip(&trial.marks)) {
            let is_object = call.step.keep.is_some();
            for known in answers[call.step.member].iter_mut().take(1 + usize::from(mark.is_right_in_substance())) {
                if known.is_empty() || (known.len() == 1 && !is_object && *known[0] != call.expected) {
                    known.push(&call.expected);
                }
            }
        }
        let varies = |member: &usize| answers[*member][0].len() > 1;
        let keeps_up = |member: usize| answers[member][1].len() >= answers[member][0].len().max(1);
        // A constructor or a method with no result shows its work only through the others of its class.
        let is_borne_out = |member: usize| {
            let others = (0..members.len()).filter(|other| members[*other].class == members[member].class);
            let others: Vec<usize> = others.filter(varies).collect();
            others.is_empty() || others.into_iter().any(keeps_up)
        };
        let works = (0..members.len()).map(|member| keeps_up(member) && is_borne_out(member)).collect();
        Self { members, binding, trials, failures, has_pure_functions, works, estrangement: None }
    }

    fn trials_of(&self, member: usize) -> impl Iterator<Item = (usize, &Trial<'a>)> {
        self.trials.iter().enumerate().filter(move |(_, trial)| trial.calls().any(|(called, _)| called == member))
    }

    pub fn is_tried(&self, member: usize) -> bool {
        self.trials_of(member).next().is_some()
    }

    fn misfit(&self, member: usize) -> Option<Cause> {
        self.binding.links[member].misfit.as_ref().map(Finding::cause)
    }

    fn faults(&self) -> impl Iterator<Item = &Failure> {
        self.failures.iter().filter(|failure| !failure.difference.is_slip())
    }

    /// The fault that most often got in a member's way: its own, if it has one.
    fn obstacle(&self, member: usize) -> Option<Cause> {
        let own =
            self.misfit(member).or_else(|| self.faults().find(|failure| failure.culprit == member).map(Failure::cause));
        let mut counts = BTreeMap::<Cause, usize>::new();
        for (index, trial) in self.trials_of(member).filter(|_| own.is_none()) {
            let unfit = trial.calls().filter(|(_, mark)| !mark.is_right_in_substance());
            let first = unfit.filter(|(called, _)| !self.members[*called].is_getter).find_map(|it| self.misfit(it.0));
            let failed = || self.faults().filter(|failure| failure.trial == index).last().map(Failure::cause);
            let missing =
                || trial.calls().filter(|(_, mark)| *mark == CallResult::Skipped).find_map(|it| self.misfit(it.0));
            first.or_else(failed).or_else(missing).into_iter().for_each(|it| *counts.entry(it).or_default() += 1);
        }
        own.or_else(|| counts.into_iter().max_by_key(|(_, count)| *count).map(|(cause, _)| cause))
            .or_else(|| self.estrangement.clone())
    }

    /// `None` if nothing explains why none of these members was seen at work.
    pub fn blocked(&self, members: &[usize]) -> Option<Credit> {
        members.iter().find_map(|member| self.obstacle(*member)).map(|cause| Credit::without(Loss::blocked(cause, 1.0)))
    }

    pub fn of_member(&self, member: usize) -> Option<Credit> {
        let lost_to_misfit = if self.binding.links[member].is_only_concealed { FIXED_PART_OF_A_RULE } else { 1.0 };
        let fit = self
            .misfit(member)
            .map(|cause| Credit::without(Loss::failed(cause, lost_to_misfit, 1.0)))
            .unwrap_or_default();
        let faults: Vec<&Failure> = self.faults().collect();
        let is_at_fault = faults.iter().any(|failure| failure.culprit == member);
        if !is_at_fault && !self.works[member] && fit.share() > 0.0 {
            return self.blocked(&[member]);
        }

        let mut own = Credit::default();
        if is_at_fault {
            let tries = tries::of_member(member, self.members, self.trials, &faults, self.has_pure_functions);
            own = credit::of(&tries, if self.works[member] { FIXED_PART } else { 1.0 }).unwrap_or_default();
        }
        Some(fit.times(own).times(self.of_main_job(member)))
    }

    /// Every member of a class loses up to half if what is put in does not come out.
    fn of_main_job(&self, member: usize) -> Credit {
        let class = &self.members[member].class;
        let mut counts = BTreeMap::<Cause, usize>::new();
        for fault in self.faults().filter(|fault| self.members[fault.culprit].class == *class) {
            *counts.entry(fault.cause()).or_default() += 1;
        }
        let Some((cause, _)) = counts.into_iter().max_by_key(|(_, count)| *count) else { return Credit::default() };
        let lost = MOST_LOST_TO_MAIN_JOB * main_job::share_lost(class, self.members, self.trials);
        Credit::without(Loss::failed(cause, lost, 1.0))
    }

    /// Before the price of its slips.
    pub fn of_wording(&self, member: usize) -> Option<Credit> {
        let has_slip = self.failures.iter().any(|failure| failure.culprit == member && failure.difference.is_slip());
        if has_slip { Some(Credit::default()) } else { self.of_rule(&[member], &[]) }
    }

    /// Code that does nothing keeps most rules, so they count only once a member that they hold for works.
    pub fn of_rule(&self, within: &[usize], breaches: &[Finding]) -> Option<Credit> {
        if breaches.is_empty() && !within.iter().any(|member| self.works[*member]) {
            return self.blocked(within);
        }
        let tries: Vec<Try> = breaches.iter().map(|breach| Try::of(Some(breach.cause()), 1.0)).collect();
        Some(credit::of(&tries, FIXED_PART_OF_A_RULE).unwrap_or_default())
    }
}
