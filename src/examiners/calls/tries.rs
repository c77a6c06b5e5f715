//! A member's calls as tries of its check. A call that is made again in the same state counts once, so that an edge which
//! generated calls favour weighs no more than any other input.

use std::collections::BTreeMap;

use super::blame::{Failure, Trial};
use super::member::Member;
use super::recording::AnsweredCall;
use crate::judge::credit::{self, Try};
use crate::model::finding::Cause;

/// `faults` are those of all members, without the slips.
pub fn of_member(
    member: usize,
    members: &[Member],
    trials: &[Trial<'_>],
    faults: &[&Failure],
    has_pure_functions: bool,
) -> Vec<Try> {
    let mut by_trial = BTreeMap::<usize, Vec<&Failure>>::new();
    for fault in faults {
        by_trial.entry(fault.trial).or_default().push(fault);
    }

    let mut tries = BTreeMap::<u64, Try>::new();
    for (index, trial) in trials.iter().enumerate() {
        let (calls, faults) = (&trial.case.calls, by_trial.get(&index).map_or(&[][..], Vec::as_slice));
        let failed = failed_calls(member, calls, faults);
        // Beyond that call the object may be spoilt, and tells nothing.
        let spoils = |fault: &&&Failure| !members[fault.culprit].is_getter;
        let last_sound = faults.iter().find(spoils).map_or(calls.len(), |fault| fault.at);
        let mut state = 0;
        for (at, call) in calls.iter().enumerate() {
            let is_pure = has_pure_functions && call.step.stands_alone();
            let key = credit::key((if is_pure { 0 } else { state }, format!("{:?}", call.step)));
            if !is_pure && !members[call.step.member].is_getter {
                state = key;
            }
            let has_passed = trial.marks[at].is_right_in_substance() && (is_pure || at <= last_sound);
            let fault = failed.get(&at).cloned();
            if call.step.member == member && (fault.is_some() || (has_passed && !tries.contains_key(&key))) {
                tries.insert(key, with_answer(Try::of(fault, 1.0), calls, at, members));
            }
        }
    }
    tries.into_values().collect()
}

/// By the member's own call, which may come before the getter that shows the fault.
fn failed_calls(member: usize, calls: &[AnsweredCall], faults: &[&Failure]) -> BTreeMap<usize, Cause> {
    let own = faults.iter().filter(|fault| fault.culprit == member);
    let placed =
        own.filter_map(|fault| Some((calls[..=fault.at].iter().rposition(|call| call.step.member == member)?, fault)));
    placed.map(|(at, fault)| (at, fault.cause())).collect()
}

/// A lazy member changes no object, so it cannot pass a call after which a getter tells something new.
fn with_answer(one: Try, calls: &[AnsweredCall], at: usize, members: &[Member]) -> Try {
    let AnsweredCall { step, expected } = &calls[at];
    let is_getter = |call: &&AnsweredCall| members[call.step.member].is_getter;
    let looks: Vec<&AnsweredCall> = calls[at + 1..].iter().take_while(is_getter).collect();
    if step.keep.is_some() {
        let made = Vec::from_iter(looks.iter().filter(|look| look.step.on == step.keep).map(|look| &look.expected));
        return Try { answer: Some(credit::key(format!("{made:?}"))), ..one };
    }

    let is_news = |look: &&AnsweredCall| {
        let before = calls[..at].iter().rfind(|earlier| earlier.step == look.step);
        before.is_none_or(|before| before.expected != look.expected)
    };
    if !members[step.member].is_getter && looks.iter().any(is_news) {
        return one;
    }
    let leaves_arguments = expected.arguments.is_empty() || expected.arguments == step.args;
    let told = format!("{:?} {}", expected.outcome, expected.printed);
    Try {
        answer: leaves_arguments.then(|| credit::key(told)),
        is_echo: leaves_arguments && expected.value().is_some_and(|value| step.args.contains(value)),
        ..one
    }
}
