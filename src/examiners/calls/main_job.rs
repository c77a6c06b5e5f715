//! Whether what is put into a class can be got out again. If not, its counters and its constructor are worth little.

use super::blame::{CallResult, Trial};
use super::member::Member;
use crate::model::value::Value;

/// Fewer answers than this may hold an earlier argument by chance.
const FEWEST_ANSWERS: usize = 5;
/// A program with less of them right only gets those that need no memory.
const LEAST_SHARE: f64 = 0.25;

fn holds(whole: &Value, wanted: &Value) -> bool {
    whole == wanted || whole.parts().into_iter().any(|part| holds(part, wanted))
}

/// Small numbers and truth values come out of any object.
fn is_distinctive(value: &Value) -> bool {
    value.number().map_or(value.size().is_some_and(|size| size > 0), |number| number.abs() > 3.0)
}

/// Whether later calls give back its arguments as the reference's do. `None` if those do not.
fn comes_out(taker: usize, trials: &[Trial<'_>]) -> Option<bool> {
    let (mut asked, mut right) = (0, 0);
    for trial in trials {
        let mut given: Vec<&Value> = Vec::new();
        for (call, mark) in trial.case.calls.iter().zip(&trial.marks) {
            let answer = call.expected.value().filter(|value| !call.step.args.contains(value));
            if *mark != CallResult::Skipped && answer.is_some_and(|answer| given.iter().any(|it| holds(answer, it))) {
                asked += 1;
                right += usize::from(mark.is_right_in_substance());
            }
            if call.step.member == taker {
                given.extend(call.step.args.iter().filter(|value| is_distinctive(value)));
            }
        }
    }
    (asked >= FEWEST_ANSWERS).then_some(right as f64 >= LEAST_SHARE * asked as f64)
}

/// Of the methods that put something into a class, the share whose work never comes out.
pub fn share_lost(class: &str, members: &[Member], trials: &[Trial<'_>]) -> f64 {
    let takers = (0..members.len()).filter(|at| members[*at].class == class && members[*at].takes_in());
    let outcomes: Vec<bool> = takers.filter_map(|taker| comes_out(taker, trials)).collect();
    outcomes.iter().filter(|comes_out| !**comes_out).count() as f64 / outcomes.len().max(1) as f64
}
