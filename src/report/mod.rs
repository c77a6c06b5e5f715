//! Renders results: one file for each output format.

mod cases;
pub mod class;
mod csv;
mod feedback;
pub mod github;
pub mod gradescope;
pub mod human;
mod index;
pub mod junit;
mod summary;

use crate::finding::{Finding, Mark, Span};
use crate::grade::result::CategoryScore;
use crate::text;

/// `Nim.java:12`.
fn place(finding: &Finding) -> Option<String> {
    let file = finding.file.as_ref()?;
    Some(finding.line.map_or_else(|| file.clone(), |line| format!("{file}:{line}")))
}

/// A span's text with nothing invisible in it: where it differs, spaces and line breaks show too.
fn visible(span: &Span) -> String {
    let text = text::printable(&span.text);
    match span.mark {
        Mark::Changed => text.replace(' ', "·").replace('\t', "→").replace('\n', "↵").replace('\u{a0}', "⍽"),
        Mark::Plain | Mark::Typed => text.replace('\t', "    "),
    }
}

/// Why a category earned less than its findings explain.
fn remark(category: &CategoryScore) -> Option<String> {
    if !category.checked {
        return Some("not checked".to_owned());
    }
    let first = category.not_reached.first()?;
    let partly = if category.score > Default::default() { "partly " } else { "" };
    Some(format!("{partly}not reached because of {}", first.because))
}
