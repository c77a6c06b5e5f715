//! From passed and failed runs to a share of a check. Doing nothing earns nothing, and a further failure never earns more.
//!
//! A lazy program gives one answer to everything, or hands back its input. Each is worked out from the reference's answers.
//! Only the tries that a lazy program fails say anything against it, so a check earns the share of those that pass, for the
//! lazy program where that is least. Once any try has failed it also loses a fixed part, so that a rare fault is not free.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::model::finding::Cause;
use crate::model::verdict::{Credit, Loss};

/// The fixed part of a check whose tries are generated.
pub const FIXED_PART: f64 = 0.15;
/// That of a check which is one rule, and so kept or broken.
pub const FIXED_PART_OF_A_RULE: f64 = 0.5;

/// One run, reply or call, as one check sees it.
#[derive(Clone)]
pub struct Try {
    pub end: TryEnd,
    /// At 0 it only shows whether there is a fault.
    pub weight: f64,
    /// Stands for the right answer. `None` for one that no lazy program gives.
    pub answer: Option<u64>,
    /// The right answer is what was given.
    pub is_echo: bool,
}

#[derive(Clone)]
pub enum TryEnd {
    Passed,
    Failed(Cause),
    /// Another fault ended the run before it could show the check.
    Blocked(Cause),
}

pub fn key(answer: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    answer.hash(&mut hasher);
    hasher.finish()
}

impl Try {
    pub fn new(end: TryEnd, weight: f64) -> Self {
        Self { end, weight, answer: None, is_echo: false }
    }

    pub fn of(fault: Option<Cause>, weight: f64) -> Self {
        Self::new(fault.map_or(TryEnd::Passed, TryEnd::Failed), weight)
    }

    pub fn has_passed(&self) -> bool {
        matches!(self.end, TryEnd::Passed)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Lazy {
    /// It fails every try.
    Idle,
    Echo,
    Constant(u64),
}

impl Lazy {
    fn passes(self, one: &Try) -> bool {
        match self {
            Self::Idle => false,
            Self::Echo => one.is_echo,
            Self::Constant(answer) => one.answer == Some(answer),
        }
    }
}

/// The weight of some tries, and of those among them that the program passes.
#[derive(Clone, Copy, Default)]
struct Weights {
    count: usize,
    all: f64,
    passed: f64,
}

/// The lazy program beside which the tries look worst.
fn hardest_rival(tries: &[Try]) -> Lazy {
    let (mut total, mut easy) = (Weights::default(), BTreeMap::<Lazy, Weights>::new());
    for one in tries.iter().filter(|one| one.weight > 0.0) {
        let add = |weights: &mut Weights| {
            weights.count += 1;
            weights.all += one.weight;
            weights.passed += if one.has_passed() { one.weight } else { 0.0 };
        };
        add(&mut total);
        for lazy in one.answer.map(Lazy::Constant).into_iter().chain(one.is_echo.then_some(Lazy::Echo)) {
            add(easy.entry(lazy).or_default());
        }
    }

    let (mut hardest, mut least) = (Lazy::Idle, total.passed / total.all);
    // An answer that comes once is no common one, and a program that passes every try is not lazy.
    for (lazy, easy) in easy.into_iter().filter(|(_, easy)| (2..total.count).contains(&easy.count)) {
        let share = (total.passed - easy.passed) / (total.all - easy.all);
        if share < least {
            (hardest, least) = (lazy, share);
        }
    }
    hardest
}

/// `None` if no try has any weight.
pub fn of(tries: &[Try], fixed_part: f64) -> Option<Credit> {
    if tries.iter().all(|one| one.weight == 0.0) {
        return None;
    }
    let rival = hardest_rival(tries);
    let telling_weight = |one: &Try| if rival.passes(one) { 0.0 } else { one.weight };
    let all: f64 = tries.iter().map(telling_weight).sum();

    // By cause: the weight of the tries that it has failed and their number, and the weight of those that it has blocked.
    let (mut failed, mut blocked) = (BTreeMap::<&Cause, (f64, f64)>::new(), BTreeMap::<&Cause, f64>::new());
    for one in tries {
        match &one.end {
            TryEnd::Passed => {}
            TryEnd::Failed(cause) => {
                let (total, count) = failed.entry(cause).or_default();
                *total += telling_weight(one);
                *count += 1.0;
            }
            TryEnd::Blocked(cause) => *blocked.entry(cause).or_default() += telling_weight(one),
        }
    }
    let seen = tries.iter().filter(|one| !matches!(one.end, TryEnd::Blocked(_))).count() as f64;
    let failures: f64 = failed.values().map(|(_, count)| count).sum();
    tracing::debug!(tries = tries.len(), failures, ?rival, fixed_part, "counted the tries of a check");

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

    fn share(tries: &[Try], fixed_part: f64) -> Option<f64> {
        of(tries, fixed_part).map(|credit| credit.share())
    }

    fn answering(answer: u64, passes: bool) -> Try {
        Try { answer: Some(answer), ..Try::of((!passes).then(|| code::CRASH.into()), 1.0) }
    }

    #[test]
    fn a_check_earns_its_passed_share_less_the_fixed_part() {
        let (passed, failed) = (Try::of(None, 3.0), Try::of(Some(code::CRASH.into()), 1.0));
        assert_eq!(share(&[passed.clone(), failed.clone()], 0.0), Some(0.75));
        assert_eq!(share(&[passed.clone(), failed.clone()], 0.5), Some(0.375));

        let (unweighed, blocked) = (Try { weight: 0.0, ..failed }, Try::new(TryEnd::Blocked(code::CRASH.into()), 1.0));
        assert_eq!(share(&[passed.clone(), unweighed.clone()], 0.5), Some(0.5));
        assert_eq!(share(&[passed, blocked], 0.5), Some(0.75));
        assert_eq!(share(&[unweighed], 0.5), None);
    }

    /// docs/findings.md works the same one through.
    #[test]
    fn the_leap_years_of_the_manual_earn_68_in_100() {
        let years = [(0, true, 150), (1, true, 40), (1, false, 10)];
        let tries = years.map(|(answer, passes, count)| vec![answering(answer, passes); count]).concat();
        assert!((share(&tries, FIXED_PART).unwrap() - 0.68).abs() < 1e-9);
    }

    #[test]
    fn a_common_answer_earns_nothing_and_a_further_failure_never_earns_more() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let answers: Vec<u64> = [0, 0, 1].into_iter().chain((0..rng.usize(..30)).map(|_| rng.u64(..4))).collect();
            assert_eq!(share(&Vec::from_iter(answers.iter().map(|it| answering(*it, *it == 0))), 0.0), Some(0.0));

            let mut tries = Vec::from_iter(answers.iter().map(|answer| answering(*answer, true)));
            let mut before = 1.0;
            for _ in &answers {
                tries[rng.usize(..answers.len())].end = TryEnd::Failed(code::CRASH.into());
                let now = share(&tries, FIXED_PART).unwrap();
                assert!(now <= before + 1e-9 && now < 1.0);
                before = now;
            }
        }
    }
}
