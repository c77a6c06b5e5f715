//! Finds the arguments at which the reference starts to behave differently, such as a balance that just pays a fare.

use anyhow::Result;
use fastrand::Rng;

use super::member::Member;
use super::recording::{AnsweredCall, CallEnd};
use super::script::Step;
use crate::model::value::Value;

/// What stays the same while the reference takes the same branches, as far as its results tell.
fn manner(AnsweredCall { step, expected }: &AnsweredCall) -> String {
    let without_numbers = |text: &str| text.replace(|c: char| c.is_ascii_digit(), "");
    let outcome = match &expected.outcome {
        CallEnd::Throws { class, .. } => class.clone(),
        CallEnd::Returns(Value::Text(text)) => without_numbers(text),
        CallEnd::Returns(value) => match (value.number(), value.size()) {
            (Some(number), _) => format!("{:?} {}", number.partial_cmp(&0.0), step.args.contains(value)),
            (_, Some(size)) => size.to_string(),
            _ => value.to_string(),
        },
    };
    outcome + &without_numbers(&expected.printed)
}

fn result(call: &AnsweredCall) -> String {
    match &call.expected.outcome {
        CallEnd::Returns(value) => format!("{value} {}", call.expected.printed),
        CallEnd::Throws { .. } => manner(call),
    }
}

/// Varies one number in `steps`, and gives the sequences on both sides of a change. `run` asks the reference.
pub fn straddle(
    steps: &[Step],
    members: &[Member],
    rng: &mut Rng,
    mut run: impl FnMut(Vec<Step>) -> Result<Vec<AnsweredCall>>,
) -> Result<Vec<Vec<Step>>> {
    let mut numbers = Vec::new();
    for (at, step) in steps.iter().enumerate() {
        for (index, parameter) in members[step.member].parameters.iter().enumerate().take(step.args.len()) {
            let widest = parameter.domain.iter().flat_map(|it| it.ranges()).max_by_key(|it| it.width());
            numbers.extend(widest.map(|range| (at, index, range)));
        }
    }
    let Some((at, index, range)) = rng.choice(numbers) else { return Ok(Vec::new()) };
    let with = |point: i64| {
        let mut steps = steps.to_vec();
        steps[at].args[index] = range.value(point);
        steps
    };
    let start = rng.i64(range.low..=range.high);
    let ends = if rng.bool() { [range.low, range.high] } else { [range.high, range.low] };
    let mut seen_at = |point, seen: fn(&AnsweredCall) -> String| Ok(run(with(point))?.iter().map(seen).collect());

    let turn = change(start, ends, |point| seen_at(point, manner))?;
    // A fee for each started hour goes up in steps, and in one manner. A result that changes at every number has none.
    let step = change(start, ends, |point| seen_at(point, result))?;
    let step = step.filter(|sides| sides[0] != start && Some(*sides) != turn);
    Ok(turn.into_iter().chain(step).flatten().map(with).collect())
}

/// The last number on the way from `inside` to one of the ends at which the same is seen, and the next.
fn change(
    mut inside: i64,
    ends: [i64; 2],
    mut seen_at: impl FnMut(i64) -> Result<Vec<String>>,
) -> Result<Option<[i64; 2]>> {
    let usual = seen_at(inside)?;
    for mut outside in ends {
        if seen_at(outside)? == usual {
            continue;
        }
        while inside.abs_diff(outside) > 1 {
            let middle = inside.midpoint(outside);
            *(if seen_at(middle)? == usual { &mut inside } else { &mut outside }) = middle;
        }
        return Ok(Some([inside, outside]));
    }
    Ok(None)
}
