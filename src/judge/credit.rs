//! From passed and failed runs to a share of a check.
//!
//! A check earns the share of its tries that pass. Once any has failed, it also loses a fixed part of that, so that a
//! rare fault is not free.

use std::collections::BTreeMap;

use crate::model::finding::Cause;
use crate::model::verdict::{Credit, Loss};

/// The fixed part, wherever a lab does not give each scenario its own points.
pub const FIXED_PART: f64 = 0.5;

/// One run, as one check sees it.
#[derive(Clone)]
pub struct Try {
    pub end: TryEnd,
    /// At 0 it only shows whether there is a fault.
    pub weight: f64,
    /// The weight of what it got right before it failed.
    pub head_start: f64,
}

#[derive(Clone)]
pub enum TryEnd {
    Passed,
    Failed(Cause),
    /// Another fault ended the run before it could show the check.
    Blocked(Cause),
}

impl Try {
    pub fn new(end: TryEnd, weight: f64) -> Self {
        Self { end, weight, head_start: 0.0 }
    }

    pub fn of(fault: Option<Cause>, weight: f64) -> Self {
        Self::new(fault.map_or(TryEnd::Passed, TryEnd::Failed), weight)
    }
}

/// `None` if no try has any weight.
pub fn of(tries: &[Try], fixed_part: f64) -> Option<Credit> {
    let all: f64 = tries.iter().map(|one| one.weight + one.head_start).sum();
    if all == 0.0 {
        return None;
    }

    // By cause: the weight of the tries that it has failed and their number, and the weight of those that it has blocked.
    let (mut failed, mut blocked) = (BTreeMap::<&Cause, (f64, f64)>::new(), BTreeMap::<&Cause, f64>::new());
    for Try { end, weight, .. } in tries {
        match end {
            TryEnd::Passed => {}
            TryEnd::Failed(cause) => {
                let (total, count) = failed.entry(cause).or_default();
                *total += weight;
                *count += 1.0;
            }
            TryEnd::Blocked(cause) => *blocked.entry(cause).or_default() += weight,
        }
    }
    let seen = tries.iter().filter(|one| !matches!(one.end, TryEnd::Blocked(_))).count() as f64;
    let failures: f64 = failed.values().map(|(_, count)| count).sum();
    tracing::debug!(tries = tries.len(), failures, fixed_part, "counted the tries of a check");

    let mut credit = Credit::default();
    for (cause, (weight, count)) in &failed {
        credit.lose(Loss::failed((*cause).clone(), weight / all, count / seen));
    }
    for (cause, weight) in blocked {
        credit.lose(Loss::blocked(cause.clone(), weight / all));
    }
    let forfeit = credit.share() * fixed_part;
    for (cause, (_, count)) in failed {
        credit.lose(Loss::failed(cause.clone(), forfeit * count / failures, count / seen));
    }
    Some(credit)
}

/// The credit of a check whose parts count alike.
pub fn mean(parts: &[Credit]) -> Credit {
    let mut credit = Credit::default();
    for loss in parts.iter().flat_map(|part| &part.losses) {
        credit.lose(Loss { share: loss.share / parts.len() as f64, ..loss.clone() });
    }
    credit
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::code;

    #[test]
    fn a_check_earns_its_passed_share_less_the_fixed_part() {
        let (passed, failed) = (Try::of(None, 3.0), Try::of(Some(code::CRASH.into()), 1.0));
        let share =
            |tries: &[&Try], fixed| of(&Vec::from_iter(tries.iter().copied().cloned()), fixed).map(|it| it.share());
        assert_eq!(share(&[&passed, &failed], 0.0), Some(0.75));
        assert_eq!(share(&[&passed, &failed], FIXED_PART), Some(0.375));
        assert_eq!(share(&[&Try { head_start: 3.0, ..failed.clone() }], 0.0), Some(0.75));

        let (unweighed, blocked) = (Try { weight: 0.0, ..failed }, Try::new(TryEnd::Blocked(code::CRASH.into()), 1.0));
        assert_eq!(share(&[&passed, &unweighed], FIXED_PART), Some(0.5));
        assert_eq!(share(&[&passed, &blocked], FIXED_PART), Some(0.75));
        assert_eq!(share(&[&unweighed], FIXED_PART), None);
    }
}
