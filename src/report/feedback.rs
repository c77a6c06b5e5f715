//! One student's page: self-contained, and with nothing in it about anyone else.

use anyhow::Result;
use askama::Template;

use super::{remark, visible};
use crate::finding::{DiffLine, Finding, Mark, Side};
use crate::grade::class::Record;
use crate::grade::result::{Graded, Status};
use crate::text::{self, one_line};

const MOST_SOURCE_LINES: usize = 3000;

#[derive(Template)]
#[template(path = "feedback.html")]
struct Page<'a> {
    result: &'a Graded,
    /// Findings of one code that have no dialogue share a card.
    cards: Vec<&'a [Finding]>,
    files: Vec<Listing<'a>>,
    passed: usize,
}

struct Listing<'a> {
    path: &'a str,
    /// Number, text and findings of each line.
    lines: Vec<(usize, String, Vec<&'a Finding>)>,
}

/// A cell of the side-by-side diff: its CSS class, and those of its parts.
type Cell = (&'static str, Vec<(&'static str, String)>);

pub fn page(record: &Record) -> Result<String> {
    let result = &record.result;
    let at = |path: &str, line: usize| {
        result
            .findings
            .iter()
            .filter(|finding| finding.line == Some(line) && finding.file.as_deref() == Some(path))
            .collect()
    };
    let files = record.files.iter().map(|file| Listing {
        path: &file.path,
        lines: (1..)
            .zip(file.text.lines())
            .take(MOST_SOURCE_LINES)
            .map(|(number, line)| (number, one_line(&text::shorten(line, 400)), at(&file.path, number)))
            .collect(),
    });
    let cards = result
        .findings
        .chunk_by(|a, b| (a.code, a.severity, &a.rule) == (b.code, b.severity, &b.rule) && b.diff.is_empty())
        .collect();
    Ok(Page { result, cards, files: files.collect(), passed: result.scenarios_passed() }.render()?)
}

impl Page<'_> {
    /// The id of the source line that a finding is about.
    fn anchor(&self, finding: &Finding) -> Option<String> {
        let file = self.files.iter().position(|file| Some(file.path) == finding.file.as_deref())?;
        Some(format!("f{file}-{}", finding.line?))
    }
}

fn side_by_side(diff: &[DiffLine]) -> Vec<[Cell; 2]> {
    let cell = |line: Option<&DiffLine>| {
        let Some(line) = line else { return ("none", Vec::new()) };
        let class = |mark: Mark| match mark {
            Mark::Plain => "",
            Mark::Changed => "changed",
            Mark::Typed => "typed",
        };
        let side = match line.side {
            Side::Both => "",
            Side::Expected => "expected",
            Side::Actual => "actual",
            Side::Gap => "gap",
        };
        (side, line.spans.iter().map(|span| (class(span.mark), visible(span))).collect())
    };
    let differs = |line: &DiffLine| matches!(line.side, Side::Expected | Side::Actual);
    let mut rows = Vec::new();
    for hunk in diff.chunk_by(|a, b| differs(a) && differs(b)) {
        let side = |other: Side| hunk.iter().filter(|line| line.side != other).collect::<Vec<_>>();
        let (left, right) = (side(Side::Actual), side(Side::Expected));
        rows.extend(
            (0..left.len().max(right.len())).map(|row| [cell(left.get(row).copied()), cell(right.get(row).copied())]),
        );
    }
    rows
}
