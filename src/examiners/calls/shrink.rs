//! Makes a failing sequence as short, and its arguments as plain, as they can be while it still fails.

use anyhow::Result;

use super::member::Member;
use super::script::{self, Step};
use crate::model::objects::Value;

/// How many of a collection's parts are made plainer. A longer one needs its length to fail.
const MOST_PARTS: usize = 12;

/// The last step, which shows the fault, stays. `fails` answers `None` once its budget is spent.
pub fn shrink(
    mut steps: Vec<Step>,
    members: &[Member],
    mut fails: impl FnMut(&[Step]) -> Result<Option<bool>>,
) -> Result<()> {
    'smaller: loop {
        let current = steps.clone();
        for candidate in shorter(&current, members).chain(plainer(&current, members)) {
            match fails(&candidate)? {
                None => return Ok(()),
                Some(false) => {}
                Some(true) => {
                    steps = candidate;
                    continue 'smaller;
                }
            }
        }
        return Ok(());
    }
}

/// Without one stretch: the whole first, then each half, and so on.
fn cuts<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    let lengths = std::iter::successors(Some(items.len()), |length| Some(length / 2)).take_while(|length| *length > 0);
    lengths.flat_map(move |length| {
        let starts = (0..items.len()).step_by(length);
        starts.map(move |start| [&items[..start], &items[items.len().min(start + length)..]].concat())
    })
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
        let domain = members[steps[at].member].parameters[index].domain.as_ref();
        let values = simpler(&steps[at].args[index]).into_iter();
        values.filter(move |value| domain.is_some_and(|domain| domain.admits(value))).map(move |value| {
            let mut changed = steps.to_vec();
            changed.iter_mut().filter(|step| **step == steps[at]).for_each(|step| step.args[index] = value.clone());
            changed
        })
    })
}

fn simpler(value: &Value) -> Vec<Value> {
    match value {
        Value::Integer(number) => towards_zero(*number).into_iter().map(Value::Integer).collect(),
        Value::Float(number) if number.fract() == 0.0 && number.abs() < 1e15 => {
            towards_zero(*number as i64).into_iter().map(|whole| Value::Float(whole as f64)).collect()
        }
        Value::Float(number) => {
            let rounder = [0.0, number.trunc(), (number * 10.0).trunc() / 10.0];
            rounder.into_iter().filter(|rounder| rounder.abs() < number.abs()).map(Value::Float).collect()
        }
        Value::Text(text) => cuts(&Vec::from_iter(text.chars())).map(String::from_iter).map(Value::Text).collect(),
        Value::List(items) => simpler_items(items, simpler).into_iter().map(Value::List).collect(),
        Value::Set(items) => simpler_items(items, simpler).into_iter().map(Value::Set).collect(),
        Value::Tuple(items) => simpler_items(items, simpler).into_iter().map(Value::Tuple).collect(),
        Value::Map(entries) => {
            let entry = |(key, item): &(Value, Value)| {
                let keys = simpler(key).into_iter().map(|key| (key, item.clone()));
                keys.chain(simpler(item).into_iter().map(|item| (key.clone(), item))).collect()
            };
            simpler_items(entries, entry).into_iter().map(Value::Map).collect()
        }
        _ => Vec::new(),
    }
}

fn simpler_items<T: Clone>(items: &[T], simpler: impl Fn(&T) -> Vec<T>) -> Vec<Vec<T>> {
    let mut all: Vec<Vec<T>> = cuts(items).collect();
    for (at, item) in items.iter().enumerate().filter(|_| items.len() <= MOST_PARTS) {
        all.extend(simpler(item).into_iter().map(|item| [&items[..at], &[item], &items[at + 1..]].concat()));
    }
    all
}

/// Round numbers come first, and only a small number is counted down, since a reader gains little from that.
fn towards_zero(number: i64) -> Vec<i64> {
    let powers = std::iter::successors(Some(1_i64), |power| power.checked_mul(10));
    let powers = powers.take_while(|power| power.unsigned_abs() <= number.unsigned_abs());
    let round = powers.flat_map(|power| [power * number.signum(), number / power * power]);
    let small = [number / 2, number - number.signum()].into_iter().filter(|_| number.unsigned_abs() < 20);
    let mut all: Vec<i64> = [0].into_iter().chain(round).chain(small).filter(|other| *other != number).collect();
    all.sort_by_key(|other| other.unsigned_abs());
    all.dedup();
    all
}
