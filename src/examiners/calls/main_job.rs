//! Whether what is put into a class can be got out again. If not, its counters and its constructor are worth little.

use std::collections::BTreeMap;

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

/// The answers of one member, once something has been put in.
#[derive(Default)]
struct Answers {
    all: usize,
    /// Those that hold what was put in, and the right ones among those.
    holding: usize,
    right: usize,
}

/// Whether later calls give back its arguments as the reference's do. `None` if those do not.
fn comes_out(taker: usize, trials: &[Trial<'_>]) -> Option<bool> {
    let mut by_member = BTreeMap::<usize, Answers>::new();
    for trial in trials {
        let mut given: Vec<&Value> = Vec::new();
        for (call, mark) in trial.case.calls.iter().zip(&trial.marks) {
            let answer = call.expected.value().filter(|value| is_distinctive(value) && !call.step.args.contains(value));
            if let Some(answer) = answer
                && *mark != CallResult::Skipped
                && !given.is_empty()
            {
                let (answers, is_holding) =
                    (by_member.entry(call.step.member).or_default(), given.iter().any(|it| holds(answer, it)));
                answers.all += 1;
                answers.holding += usize::from(is_holding);
                answers.right += usize::from(is_holding && mark.is_right_in_substance());
            }
            if call.step.member == taker {
                given.extend(call.step.args.iter().filter(|value| is_distinctive(value)));
            }
        }
    }

    // A count is equal to an argument only now and then.
    by_member.retain(|_, answers| answers.holding >= FEWEST_ANSWERS && 2 * answers.holding > answers.all);
    let works = |answers: &Answers| answers.right as f64 >= LEAST_SHARE * answers.holding as f64;
    (!by_member.is_empty()).then(|| by_member.values().any(works))
}

/// Of the methods that put something into a class, the share whose work never comes out.
pub fn share_lost(class: &str, members: &[Member], trials: &[Trial<'_>]) -> f64 {
    let takers = (0..members.len()).filter(|at| members[*at].class == class && members[*at].takes_in());
    let outcomes: Vec<bool> = takers.filter_map(|taker| comes_out(taker, trials)).collect();
    outcomes.iter().filter(|comes_out| !**comes_out).count() as f64 / outcomes.len().max(1) as f64
}
