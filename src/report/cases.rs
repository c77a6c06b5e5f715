//! A result as a list of test cases, which is how CI systems and Gradescope show one.

use super::human::Layout;
use crate::finding::Finding;
use crate::grade::result::{CategoryScore, Graded};
use crate::lab::settings::Category;
use crate::lab::{Lab, check};
use crate::text;

/// The findings that a category pays for. A crash goes with each category that lost points to it.
fn of_category<'a>(result: &'a Graded, category: &Category, score: &CategoryScore) -> Vec<&'a Finding> {
    let pays = |finding: &&Finding| {
        let checks = check::shown_with(finding.code);
        let is_style = category.checks.keys().all(|name| check::style().contains(&name.as_str()));
        checks.iter().any(|name| category.checks.contains_key(*name)) || (checks.is_empty() && !is_style)
    };
    result.faults().filter(pays).filter(|_| score.score < score.max_score).collect()
}

pub fn categories<'a>(lab: &'a Lab, result: &'a Graded) -> impl Iterator<Item = (&'a CategoryScore, Vec<&'a Finding>)> {
    lab.rubric.iter().zip(&result.categories).map(|(category, score)| (score, of_category(result, category, score)))
}

/// The findings as plain text.
pub fn explain<'a>(findings: impl IntoIterator<Item = &'a Finding>) -> String {
    const MOST: usize = 20;
    let texts: Vec<String> = findings.into_iter().take(MOST).map(|finding| Layout::plain().finding(finding)).collect();
    text::defuse(&texts.join("\n"))
}
