//! Renders results: one file for each output format.

mod cases;
pub mod class;
mod csv;
pub mod feedback;
pub mod github;
pub mod gradescope;
mod guidance;
pub mod human;
pub mod index;
pub mod junit;
pub mod pair;
pub mod prose;
pub mod summary;

use crate::base::text;
use crate::class::marking::Grades;
use crate::class::similarity::Pair;
use crate::model::code;
use crate::model::finding::{Emphasis, Finding, Span};
use crate::model::points::Points;
use crate::model::result::CategoryScore;

/// Where the links of a class's page lead.
#[derive(Clone, Copy, PartialEq)]
pub enum Links {
    Files,
    App,
}

impl Links {
    pub fn student(self, page: &str) -> String {
        if self == Self::Files { format!("instructor/{page}.html") } else { format!("student?id={page}") }
    }

    /// No student's page has a `+` in its name.
    pub fn pair(self, rank: usize, grades: &Grades, pair: &Pair) -> String {
        let [a, b] = pair.students.map(|at| &grades.assignment.page_names[at]);
        if self == Self::Files {
            format!("instructor/pair+{}.html", rank + 1)
        } else {
            format!("pair?id={a}&other={b}")
        }
    }
}

/// For a diff whose expected side has a message in the reference's own words.
fn free_wording(finding: &Finding) -> Option<String> {
    let example = finding.diff.iter().find(|line| line.any_words)?.text();
    Some(format!("The expected message “{}” is only an example: any words will do.", text::one_line(example.trim())))
}

/// `Nim.java:12`.
fn place(finding: &Finding) -> Option<String> {
    let file = finding.file.as_ref()?;
    Some(finding.line.map_or_else(|| file.clone(), |line| format!("{file}:{line}")))
}

/// A span's text with nothing invisible in it: where it differs, spaces and line breaks show too.
fn visible(span: &Span) -> String {
    let text = text::printable(&span.text);
    match span.mark {
        Emphasis::Changed => text.replace(' ', "·").replace('\t', "→").replace('\n', "↵").replace('\u{a0}', "⍽"),
        Emphasis::Plain | Emphasis::Typed => text.replace('\t', "    "),
    }
}

/// Why a category earned less than its findings explain.
fn remark(category: &CategoryScore) -> Option<String> {
    if !category.checked {
        return Some("not checked".to_owned());
    }
    let first = category.not_reached.first()?;
    let checks = category.not_reached.iter().filter(|other| other.because == first.because).map(|other| &other.check);
    let is_whole = category.score == Points::default() && category.not_reached.len() == category.checks;
    let which = if is_whole { String::new() } else { format!("{} ", text::list(checks)) };
    Some(if first.because == code::UNREADABLE {
        format!("{which}still open")
    } else {
        format!("{which}not reached because of {}", first.because)
    })
}

/// `costs 2.5 points`, for faults that are shown under one heading.
fn cost<'a>(findings: impl IntoIterator<Item = &'a Finding>) -> Option<String> {
    let mut findings = findings.into_iter().peekable();
    let is_question = findings.peek()?.code == code::UNREADABLE;
    let points: Points = findings.map(|finding| finding.cost).sum::<Option<Points>>()?;
    (!is_question).then(|| format!("costs {}", text::count(points, "point")))
}

/// For the end of a title.
fn cost_in_brackets<'a>(findings: impl IntoIterator<Item = &'a Finding>) -> String {
    cost(findings).map_or_else(String::new, |cost| format!(" ({cost})"))
}
