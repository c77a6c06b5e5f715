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
    let mut manner_at = |point| run(with(point)).map(|calls| calls.iter().map(manner).collect::<Vec<_>>());
    let mut inside = rng.i64(range.low..=range.high);
    let usual = manner_at(inside)?;
    let ends = if rng.bool() { [range.low, range.high] } else { [range.high, range.low] };
    for mut outside in ends {
        if manner_at(outside)? == usual {
            continue;
        }
        while inside.abs_diff(outside) > 1 {
            let middle = inside.midpoint(outside);
            *(if manner_at(middle)? == usual { &mut inside } else { &mut outside }) = middle;
        }
        return Ok(vec![with(inside), with(outside)]);
    }
    Ok(Vec::new())
}
