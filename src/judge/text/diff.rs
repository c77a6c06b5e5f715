//! Lays a run out as a terminal shows it, and diffs it against the reference's.

use std::collections::BTreeSet;

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::exchange::Exchange;
use crate::base::text;
use crate::model::finding::{DiffLine, Emphasis, Side, Span};
use crate::model::input::Input;

const LINES_BEFORE_A_FAULT: usize = 12;
const MOST_LINES_PER_REPLY: usize = 12;
const MOST_DIFFED_LINES: usize = 60;
const MOST_CHARACTERS: usize = 200;

/// One line of the screen.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Row {
    pub text: String,
    /// The program reads here, so spaces at the end count.
    pub prompt: bool,
}

/// The rows of one reply, less what never counts: spaces at the end of a full line, and blank
/// lines before the run's first line or after its last.
pub fn rows(output: &str, first: bool, waiting: bool) -> Vec<Row> {
    let mut rows: Vec<Row> = output.split('\n').map(|text| Row { text: text.to_owned(), prompt: false }).collect();
    let prompt = if waiting { rows.pop() } else { None };
    rows.iter_mut().for_each(|row| row.text.truncate(row.text.trim_end().len()));
    if first {
        rows.drain(..rows.iter().take_while(|row| row.text.is_empty()).count());
    }
    while !waiting && rows.pop_if(|row| row.text.is_empty()).is_some() {}
    rows.extend(prompt.map(|row| Row { prompt: true, ..row }));
    rows
}

/// The reference's rows and the program's.
pub fn both_rows(exchange: &Exchange) -> Option<(Vec<Row>, Vec<Row>)> {
    let (expected, first) = (exchange.expected.as_ref()?, exchange.typed.is_none());
    let actual = rows(&exchange.output, first, exchange.waiting);
    if *expected == exchange.output {
        return Some((actual.clone(), actual));
    }
    Some((rows(expected, first, exchange.waiting), actual))
}

/// The end of the dialogue up to exchange `at`, which alone is diffed.
pub fn leading_to(exchanges: &[Exchange], at: usize) -> Vec<DiffLine> {
    let mut lines: Vec<DiffLine> = (0..at).flat_map(|index| lay_out(exchanges, index, false)).collect();
    if lines.len() > LINES_BEFORE_A_FAULT + 1 {
        lines.splice(..lines.len() - LINES_BEFORE_A_FAULT, [gap()]);
    }
    lines.extend(lay_out(&exchanges[..=at], at, true));
    lines
}

/// Only the chosen exchanges, each diffed.
pub fn only(exchanges: &[Exchange], chosen: &BTreeSet<usize>) -> Vec<DiffLine> {
    let mut lines = Vec::new();
    for &index in chosen {
        if index > 0 && !chosen.contains(&(index - 1)) {
            lines.push(gap());
        }
        lines.extend(lay_out(exchanges, index, true));
    }
    lines
}

fn gap() -> DiffLine {
    DiffLine { side: Side::Gap, spans: Vec::new(), any_words: false }
}

fn lay_out(exchanges: &[Exchange], index: usize, compare: bool) -> Vec<DiffLine> {
    let exchange = &exchanges[index];
    let typed = exchanges.get(index + 1).and_then(|next| next.typed.as_ref()).map(Input::spelling);
    let (mut expected, mut actual) = both_rows(exchange).filter(|_| compare).unwrap_or_else(|| {
        let actual = rows(&exchange.output, index == 0, exchange.waiting);
        (actual.clone(), actual)
    });
    // Only the stretch around the first difference is diffed, however long the reply.
    let same = expected.iter().zip(&actual).take_while(|(a, b)| a == b).count();
    let skipped = if expected == actual { 0 } else { same.saturating_sub(MOST_LINES_PER_REPLY) };
    let kept = match expected.len() - skipped {
        lines if expected == actual && lines > 2 * MOST_LINES_PER_REPLY => 4,
        lines => lines.min(MOST_DIFFED_LINES) + MOST_LINES_PER_REPLY,
    };
    let cut = expected.len().max(actual.len()) > skipped + kept;
    for rows in [&mut expected, &mut actual] {
        rows.drain(..skipped);
        rows.truncate(kept);
    }
    for at in 0..expected.len().max(actual.len()) {
        let alike = expected.get(at).zip(actual.get(at)).filter(|(a, b)| a != b);
        let alike = alike.map_or(0, |(a, b)| a.text.chars().zip(b.text.chars()).take_while(|(a, b)| a == b).count());
        let from = if alike > MOST_CHARACTERS * 3 / 4 { alike - MOST_CHARACTERS / 8 } else { 0 };
        for row in expected.get_mut(at).into_iter().chain(actual.get_mut(at)) {
            let shown: String = row.text.chars().skip(from).collect();
            row.text = if from > 0 {
                format!("…{}", text::shorten(&shown, MOST_CHARACTERS / 3))
            } else {
                text::shorten(&shown, MOST_CHARACTERS)
            };
        }
    }
    let mut lines = Vec::from_iter((skipped > 0).then(gap));
    let mut push = |side: Side, row: &Row, twin: Option<&Row>| {
        let mut spans = match side {
            Side::Both => vec![Span { mark: Emphasis::Plain, text: row.text.clone() }],
            _ => mark_changes(row, twin),
        };
        spans.extend(typed.filter(|_| row.prompt).map(|typed| Span { mark: Emphasis::Typed, text: typed.to_owned() }));
        spans.retain(|span| !span.text.is_empty() || span.mark == Emphasis::Typed);
        if !(row.prompt && spans.is_empty()) {
            lines.push(DiffLine { side, spans, any_words: false });
        }
    };
    for op in capture_diff_slices(Algorithm::Myers, &expected, &actual) {
        let (tag, old, new) = op.as_tag_tuple();
        let (old, new) = (&expected[old], &actual[new]);
        if tag == DiffTag::Equal {
            old.iter().for_each(|row| push(Side::Both, row, None));
        } else {
            (0..old.len()).for_each(|at| push(Side::Expected, &old[at], twin(old, at, new)));
            (0..new.len()).for_each(|at| push(Side::Actual, &new[at], twin(new, at, old)));
        }
    }
    lines.extend(cut.then(gap));
    lines
}

pub fn likeness(a: &str, b: &str) -> f64 {
    strsim::normalized_levenshtein(
        &text::shorten(a, MOST_CHARACTERS).to_lowercase(),
        &text::shorten(b, MOST_CHARACTERS).to_lowercase(),
    )
}

/// The row on the other side that one is a variant of. The row in its own place comes first, so that a swap marks what has moved.
fn twin<'a>(rows: &[Row], at: usize, others: &'a [Row]) -> Option<&'a Row> {
    const VARIANT: f64 = 0.5;
    let score = |other: &Row| likeness(&rows[at].text, &other.text);
    let opposite = others.get(at).filter(|other| rows.len() == others.len() && score(other) >= VARIANT);
    let variants = others.iter().map(|other| (score(other), other)).filter(|(score, _)| *score >= VARIANT);
    opposite.or_else(|| variants.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, other)| other))
}

/// Marks the characters that `twin` lacks. A line break counts as one where `twin` is a prompt.
fn mark_changes(row: &Row, twin: Option<&Row>) -> Vec<Span> {
    let Some(twin) = twin else {
        let blank = row.text.is_empty() && !row.prompt;
        let (mark, text) = if blank { (Emphasis::Changed, "\n") } else { (Emphasis::Plain, row.text.as_str()) };
        return vec![Span { mark, text: text.to_owned() }];
    };
    let (own, other): (Vec<char>, Vec<char>) = (row.text.chars().collect(), twin.text.chars().collect());
    let ops = capture_diff_slices(Algorithm::Myers, &own, &other);
    let span = |tag: DiffTag, text: String| Span {
        mark: if tag == DiffTag::Equal { Emphasis::Plain } else { Emphasis::Changed },
        text,
    };
    let mut spans: Vec<Span> = ops.iter().map(|op| span(op.tag(), own[op.old_range()].iter().collect())).collect();
    if twin.prompt && !row.prompt {
        spans.push(Span { mark: Emphasis::Changed, text: "\n".to_owned() });
    }
    spans
}
