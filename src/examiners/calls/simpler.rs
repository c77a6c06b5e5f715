//! Shorter sequences of calls, and plainer arguments, that may show the same fault.

use super::member::Member;
use super::present::Example;
use super::script::{self, Step};
use crate::judge::trials::shrink::Failing;
use crate::judge::values::simpler::{cuts, simpler};

/// Calls that show a fault in their last one, which stays.
pub struct FailingCalls<'a> {
    pub members: &'a [Member],
    pub steps: Vec<Step>,
    pub example: Example,
}

impl Failing for FailingCalls<'_> {
    type Proposal = Vec<Step>;

    fn simpler(&self) -> impl Iterator<Item = Vec<Step>> {
        shorter(&self.steps, self.members).chain(plainer(&self.steps, self.members))
    }
}

fn shorter<'a>(steps: &'a [Step], members: &'a [Member]) -> impl Iterator<Item = Vec<Step>> {
    let (before, last) = steps.split_at(steps.len() - 1);
    let without_getters = before.iter().filter(|step| !members[step.member].is_getter).cloned().collect();
    let candidates = std::iter::once(without_getters).chain(cuts(before));
    let whole = candidates.map(|kept: Vec<Step>| script::without_orphans(kept.into_iter().chain(last.to_vec())));
    whole.filter(|candidate| candidate.len() < steps.len() && candidate.last() == last.first())
}

/// Only with arguments that the lab allows, or the example would be one that the handout does not cover.
fn plainer<'a>(steps: &'a [Step], members: &'a [Member]) -> impl Iterator<Item = Vec<Step>> {
    let places = (0..steps.len()).rev().flat_map(|at| (0..steps[at].args.len()).map(move |index| (at, index)));
    // A call that is repeated changes everywhere at once, so that it still reads as a loop.
    places.filter(|(at, _)| !steps[..*at].contains(&steps[*at])).flat_map(move |(at, index)| {
        let parameter = &members[steps[at].member].parameters[index];
        let domain = parameter.domain.as_ref().filter(|_| parameter.length_of.is_none());
        let values = simpler(&steps[at].args[index]).into_iter();
        values.filter(move |value| domain.is_some_and(|domain| domain.admits(value))).map(move |value| {
            let mut changed = steps.to_vec();
            for step in changed.iter_mut().filter(|step| **step == steps[at]) {
                step.args[index] = value.clone();
                members[step.member].measure(&mut step.args);
            }
            changed
        })
    })
}
