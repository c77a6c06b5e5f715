//! Fills an object to each size that a source names, where a capacity runs out or an array must grow.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::generate::Generator;
use super::lab::CallsLab;
use super::member::{Member, Role};
use super::script::Step;
use crate::judge::Plan;
use crate::judge::values::domain::Domain;
use crate::judge::values::draw::Dice;
use crate::model::value::Value;

const OF_THE_REFERENCE: RangeInclusive<usize> = 3..=128;
/// Above this, a program's own limit may be one that the handout allows.
pub const OF_A_SUBMISSION: RangeInclusive<usize> = 3..=64;
/// Every object is filled this far, whatever the sources name.
const USUAL_SIZE: usize = 8;
/// Of one source.
const MOST_SIZES: usize = 6;
const MOST_PAIRS: usize = 24;

/// The sizes that every submission is filled to.
pub fn of_lab(lab: &CallsLab) -> BTreeSet<usize> {
    sizes(&lab.constants, &OF_THE_REFERENCE).into_iter().chain([USUAL_SIZE.min(lab.length)]).collect()
}

/// The largest, since generated calls reach the small ones anyway.
pub fn sizes(constants: &[Value], range: &RangeInclusive<usize>) -> Vec<usize> {
    let whole = constants.iter().filter_map(Value::number).filter(|number| number.fract() == 0.0);
    whole.map(|number| number as usize).filter(|size| range.contains(size)).rev().take(MOST_SIZES).collect()
}

/// For each method that takes something in: so many calls of it, and then some of each method.
pub fn sequences(lab: &CallsLab, plan: &Plan<'_>, size: usize) -> Vec<Vec<Step>> {
    let mut sequences = Vec::new();
    for (filler, then) in pairs(lab) {
        let seed = plan.seed_for(&format!("filling {size} {filler} {then}"));
        let generator = || Generator::new(&lab.members, Dice::new(&lab.constants, seed, 1.0));
        sequences.extend(generator().filling(filler, size, then));

        let may_take_out = lab.members[then].parameters.is_empty() && !lab.members[then].is_getter;
        if may_take_out {
            sequences.extend(generator().refilling(filler, size, then));
        }
    }
    sequences
}

/// In these the same key comes twice, which must replace, add up or be refused.
pub fn repeats(lab: &CallsLab, plan: &Plan<'_>) -> Vec<Vec<Step>> {
    let sequence = |(filler, then): (usize, usize)| {
        let dice = Dice::new(&lab.constants, plan.seed_for(&format!("repeating {filler} {then}")), 1.0);
        Generator::new(&lab.members, dice).repeating(filler, then)
    };
    let takes_plain_key = |(filler, _): &(usize, usize)| {
        !matches!(lab.members[*filler].parameters[0].domain, Some(Domain::Object { .. }))
    };
    pairs(lab).into_iter().filter(takes_plain_key).filter_map(sequence).collect()
}

/// Each method that takes something in, with each method of its class.
fn pairs(lab: &CallsLab) -> Vec<(usize, usize)> {
    let is_called = |member: &Member| member.role == Role::Method && member.is_drawn();
    let methods: Vec<usize> = (0..lab.members.len()).filter(|at| is_called(&lab.members[*at])).collect();
    let mut pairs = Vec::new();
    for filler in methods.iter().filter(|at| lab.members[**at].takes_in()) {
        let of_class = methods.iter().filter(|then| lab.members[**then].class == lab.members[*filler].class);
        pairs.extend(of_class.map(|then| (*filler, *then)));
    }
    // What returns nothing is the likeliest to add.
    pairs.sort_by_key(|(filler, _)| !lab.members[*filler].returns_nothing());
    pairs.truncate(MOST_PAIRS);
    pairs
}
