//! Decides which member each difference is charged to. A getter that is wrong may only show what another call did.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use super::code;
use super::compare::Difference;
use super::member::{Member, Role};
use super::recording::Sequence;
use crate::model::finding::Cause;

/// An object may stay as it was made, so one look in so many may find it still wrong.
const RECOVERIES_FOR_ONE: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CallResult {
    /// The call could not be made.
    Skipped,
    Right,
    Differs(Difference),
}

impl CallResult {
    pub fn of(difference: Option<Difference>) -> Self {
        difference.map_or(Self::Right, Self::Differs)
    }

    pub fn is_wrong(self) -> bool {
        matches!(self, Self::Differs(difference) if !difference.is_slip())
    }

    pub fn is_right_in_substance(self) -> bool {
        self != Self::Skipped && !self.is_wrong()
    }
}

/// How a program did in one case.
pub struct Trial<'a> {
    pub case: Cow<'a, Sequence>,
    /// One for each call.
    pub marks: Vec<CallResult>,
}

#[derive(Clone, Copy, Debug)]
pub struct Failure {
    pub trial: usize,
    /// The call that shows it.
    pub at: usize,
    /// The member that pays.
    pub culprit: usize,
    pub difference: Difference,
}

/// Tells apart the faults of different members.
pub fn site(member: usize) -> String {
    format!("{member:03}")
}

impl Failure {
    pub fn cause(&self) -> Cause {
        Cause { code: self.difference.code, site: site(self.culprit) }
    }
}

impl Trial<'_> {
    /// Each call's member and mark.
    pub fn calls(&self) -> impl Iterator<Item = (usize, CallResult)> {
        self.case.calls.iter().map(|call| call.step.member).zip(self.marks.iter().copied())
    }
}

pub fn failures(trials: &[Trial<'_>], members: &[Member], has_pure_functions: bool) -> Vec<Failure> {
    let unreliable = unreliable_getters(trials, members);
    let each = trials
        .iter()
        .enumerate()
        .flat_map(|(index, trial)| failures_in(index, trial, members, &unreliable, has_pure_functions));
    let mut failures: Vec<Failure> = each.collect();
    let is_watched = |failure: &Failure| trials[failure.trial].case.is_watched;
    let does_harm = |failure: &&Failure| !failure.difference.is_slip() && !members[failure.culprit].is_getter;
    let convicted: BTreeSet<usize> =
        failures.iter().filter(|it| is_watched(it)).filter(does_harm).map(|failure| failure.culprit).collect();
    // Where no getter looked on, a member that is known to be wrong may have done the harm long before it showed.
    let may_follow = |failure: &Failure| {
        let mut before = trials[failure.trial].calls().take(failure.at);
        !convicted.contains(&failure.culprit) && before.any(|(member, _)| convicted.contains(&member))
    };
    failures.retain(|failure| is_watched(failure) || failure.difference.is_slip() || !may_follow(failure));
    failures
}

/// Drops the failures of members that ask a getter which is at fault, wherever that getter is seen to go wrong too.
pub fn forgive_users(
    failures: &mut Vec<Failure>,
    trials: &[Trial<'_>],
    members: &[Member],
    uses: impl Fn(usize, usize) -> bool,
) {
    let culprits: BTreeSet<usize> =
        failures.iter().filter(|it| !it.difference.is_slip()).map(|it| it.culprit).collect();
    for &getter in culprits.iter().filter(|culprit| members[**culprit].is_getter) {
        let users = Vec::from_iter(culprits.iter().filter(|user| uses(**user, getter) && !uses(getter, **user)));
        let goes_wrong = |trial: &Trial<'_>| trial.calls().any(|(member, mark)| member == getter && mark.is_wrong());
        failures.retain(|failure| !users.contains(&&failure.culprit) || !goes_wrong(&trials[failure.trial]));
    }
}

/// Up to the first call that may have left the program in another state than the reference.
fn failures_in(
    index: usize,
    trial: &Trial<'_>,
    members: &[Member],
    unreliable: &BTreeSet<usize>,
    has_pure_functions: bool,
) -> Vec<Failure> {
    let (mut failures, mut latest_change) = (Vec::new(), None);
    for (at, (member, mark)) in trial.calls().enumerate() {
        let is_getter = members[member].is_getter;
        let is_pure = has_pure_functions && trial.case.calls[at].step.stands_alone();
        latest_change = if is_getter { latest_change } else { Some(member) };
        match mark {
            CallResult::Skipped if !is_getter && !is_pure => break,
            CallResult::Skipped | CallResult::Right => {}
            CallResult::Differs(difference) => {
                let is_witness = is_getter && difference.code == code::WRONG_RESULT && !unreliable.contains(&member);
                // Unwatched, any earlier call may be the cause, so the first getter to show it pays for all.
                let culprit = latest_change.filter(|_| is_witness && trial.case.is_watched).unwrap_or(member);
                failures.push(Failure { trial: index, at, culprit, difference });
                if mark.is_wrong() && (is_witness || !is_getter) && !is_pure {
                    break;
                }
            }
        }
    }
    failures
}

/// Those that are never right, and those that are wrong while all the others find nothing amiss. But a getter that
/// goes wrong only after a member which the getters together convict is a witness, with a sharper eye than the rest.
fn unreliable_getters(trials: &[Trial<'_>], members: &[Member]) -> BTreeSet<usize> {
    let calls = trials.iter().flat_map(Trial::calls);
    let ever_right: BTreeSet<usize> = calls.filter(|(_, mark)| mark.is_right_in_substance()).map(|it| it.0).collect();
    let mut unreliable: BTreeSet<usize> = (0..members.len()).filter(|member| !ever_right.contains(member)).collect();
    let (mut lone, mut convicted) = (Vec::new(), BTreeSet::new());
    // By the call before it: the getters that were wrong, and how often the next look found the object right or wrong.
    let mut aftermaths = BTreeMap::<usize, (BTreeSet<usize>, [usize; 2])>::new();
    for trial in trials {
        let is_sound =
            |(member, mark): &(usize, CallResult)| members[*member].is_getter || mark.is_right_in_substance();
        let calls: Vec<(usize, CallResult)> = trial.calls().take_while(is_sound).collect();
        let turns: Vec<_> = calls.chunk_by(|_, (next, _)| members[*next].is_getter).collect();
        for (at, turn) in turns.iter().enumerate() {
            let (change, look) = (turn[0].0, &turn[1..]);
            let heard = || look.iter().filter(|(member, _)| ever_right.contains(member));
            let wrong: BTreeSet<usize> = heard().filter(|(_, mark)| mark.is_wrong()).map(|it| it.0).collect();
            if wrong.len() == 1 && heard().any(|(member, _)| !wrong.contains(member)) {
                lone.extend(wrong.first().map(|getter| (*getter, change, trial.case.is_watched)));
            } else if wrong.len() > 1 && trial.case.is_watched {
                convicted.insert(change);
            }
            if !wrong.is_empty() {
                let is_same_object = trial.case.calls.iter().filter(|call| call.step.keep.is_some()).count() == 1;
                if let Some(last) = turns[at + 1..].last().filter(|last| last.len() > 1 && is_same_object) {
                    let stays_wrong = last[1..].iter().any(|(member, mark)| wrong.contains(member) && mark.is_wrong());
                    let (getters, counts) = aftermaths.entry(change).or_default();
                    counts[usize::from(stays_wrong)] += 1;
                    getters.extend(wrong);
                }
                break;
            }
        }
    }
    // A call that spoils an object leaves it spoilt. If later calls always put it right, the getters misread one state.
    for (change, (getters, [recovers, stays_wrong])) in aftermaths {
        if members[change].role == Role::Constructor && recovers > 0 && stays_wrong * RECOVERIES_FOR_ONE <= recovers {
            convicted.remove(&change);
            unreliable.extend(getters);
        }
    }
    let is_explained = |change: usize, is_watched| convicted.contains(&change) || !(is_watched || convicted.is_empty());
    unreliable
        .extend(lone.into_iter().filter(|(_, change, is_watched)| !is_explained(*change, *is_watched)).map(|it| it.0));
    unreliable
}
