//! A result as a list of test cases, which is how CI systems and Gradescope show one.

use super::human::TextOptions;
use crate::base::text;
use crate::lab::Lab;
use crate::model::check::{Check, Observes};
use crate::model::finding::Finding;
use crate::model::result::{CategoryScore, Graded};
use crate::model::rubric::Category;

/// The findings that a category pays for. A crash goes with each category that lost points to it.
fn of_category<'a>(
    result: &'a Graded,
    checks: &[Check],
    category: &Category,
    score: &CategoryScore,
) -> Vec<&'a Finding> {
    let pays = |finding: &&Finding| {
        let has_own_check = checks.iter().any(|check| check.concerns(finding.code));
        let is_style = category.checks.keys().all(|check| check.observes == Observes::Source);
        category.checks.keys().any(|check| check.concerns(finding.code)) || !(has_own_check || is_style)
    };
    result.faults().filter(pays).filter(|_| score.score < score.max_score).collect()
}

pub fn categories<'a>(lab: &'a Lab, result: &'a Graded) -> impl Iterator<Item = (&'a CategoryScore, Vec<&'a Finding>)> {
    let checks = lab.panel.checks();
    lab.rubric
        .categories
        .iter()
        .zip(&result.categories)
        .map(move |(category, score)| (score, of_category(result, &checks, category, score)))
}

/// The findings as plain text.
pub fn explain<'a>(findings: impl IntoIterator<Item = &'a Finding>) -> String {
    const MOST: usize = 20;
    let texts: Vec<String> =
        findings.into_iter().take(MOST).map(|finding| TextOptions::plain().finding(finding)).collect();
    text::defuse(&texts.join("\n"))
}
