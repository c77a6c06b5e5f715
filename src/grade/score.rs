//! From what the referees saw to points, by the rubric.

use super::result::{CategoryScore, NotReached};
use crate::code::Code;
use crate::lab::settings::Category;
use crate::points::Points;
use crate::referee::Verdict;

/// A check that was never tried earns nothing. `applies` says whether it should have been, in which
/// case some fault kept it from being reached.
pub fn category(category: &Category, verdict: &Verdict, applies: impl Fn(&str) -> bool) -> CategoryScore {
    let max_score = Points::from(category.points);
    let (mut earned, mut not_reached) = (0.0, Vec::new());
    for (check, weight) in &category.checks {
        let credit = verdict.credits.get(check);
        earned += weight * credit.map_or(0.0, |credit| credit.share);
        let because: Option<Code> =
            credit.map_or_else(|| verdict.blocker().filter(|_| applies(check)), |credit| credit.blocked_by);
        not_reached.extend(because.map(|because| NotReached { check: check.clone(), because }));
    }
    CategoryScore {
        name: category.name.clone(),
        score: max_score.times(earned / category.checks.values().sum::<f64>()),
        max_score,
        checked: category.checks.keys().any(|check| verdict.credits.contains_key(check) || applies(check)),
        not_reached,
    }
}
