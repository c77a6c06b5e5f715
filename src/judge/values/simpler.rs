//! Plainer values that may show the same fault, the boldest first.

use crate::model::value::Value;

/// How many of a collection's parts are made plainer. A longer one needs its length to fail.
const MOST_PARTS: usize = 12;

/// Only a number below this is counted down, since a reader gains little from that.
const SMALL: u64 = 20;
/// Below this, a float holds every whole number exactly.
const EXACT: f64 = 1e15;

/// Without one stretch: the whole first, then each half, and so on.
pub fn cuts<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    let lengths = std::iter::successors(Some(items.len()), |length| Some(length / 2)).take_while(|length| *length > 0);
    lengths.flat_map(move |length| {
        let starts = (0..items.len()).step_by(length);
        starts.map(move |start| [&items[..start], &items[items.len().min(start + length)..]].concat())
    })
}

pub fn simpler(value: &Value) -> Vec<Value> {
    match value {
        Value::Integer(number) => towards_zero(*number).into_iter().map(Value::Integer).collect(),
        Value::Float(number) if number.fract() == 0.0 && number.abs() < EXACT => {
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
    if items.len() > MOST_PARTS {
        return all;
    }
    for (at, item) in items.iter().enumerate() {
        all.extend(simpler(item).into_iter().map(|item| [&items[..at], &[item], &items[at + 1..]].concat()));
    }
    all
}

/// Round numbers come first.
fn towards_zero(number: i64) -> Vec<i64> {
    let powers = std::iter::successors(Some(1_i64), |power| power.checked_mul(10));
    let powers = powers.take_while(|power| power.unsigned_abs() <= number.unsigned_abs());
    let round = powers.flat_map(|power| [power * number.signum(), number / power * power]);

    let mut all: Vec<i64> = [0].into_iter().chain(round).collect();
    if number.unsigned_abs() < SMALL {
        all.extend([number / 2, number - number.signum()]);
    }
    all.retain(|other| *other != number);
    all.sort_by_key(|other| other.unsigned_abs());
    all.dedup();
    all
}
