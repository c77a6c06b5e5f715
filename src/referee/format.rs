//! The exact comparison: names each slip in format, and prices it once however often it shows.

use std::collections::{BTreeMap, BTreeSet};

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::diff::{self, Row};
use super::session::{Exchange, Run};
use super::words::Words;
use crate::code::Code;
use crate::finding::Finding;
use crate::text;

/// Costs are in these parts of the whole `format` check.
pub const PARTS: f64 = 15.0;
const MOST_FINDINGS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Wording,
    MissingLine,
    ExtraLine,
    Case,
    Accents,
    Punctuation,
    Spacing,
    BreakAfterPrompt,
    MissingBlank,
    ExtraBlank,
}

impl Kind {
    fn name(self) -> &'static str {
        match self {
            Self::Wording => "wording",
            Self::MissingLine => "a missing line",
            Self::ExtraLine => "an extra line",
            Self::Case => "letter case",
            Self::Accents => "accents",
            Self::Punctuation => "punctuation",
            Self::Spacing => "spacing",
            Self::BreakAfterPrompt => "a line break after a prompt",
            Self::MissingBlank => "a missing blank line",
            Self::ExtraBlank => "an extra blank line",
        }
    }

    /// One habit, such as `println` for every prompt, costs little more than one slip.
    fn cost(self, lines: usize) -> f64 {
        match self {
            Self::Wording | Self::MissingLine => (lines as f64).min(9.0),
            _ => (0.5 + 0.5 * lines as f64).min(3.0),
        }
    }
}

/// A kind of difference, and the skeleton of the line that has it.
type Slip = (Kind, String);

/// The slips of one run, each with the first exchange that shows it.
#[derive(Default)]
pub struct Slips(BTreeMap<Slip, usize>);

impl Slips {
    pub fn of(run: &Run) -> Self {
        let mut slips = BTreeMap::new();
        for (at, exchange) in run.exchanges.iter().enumerate() {
            // A fault in logic changes the text too, and is charged already.
            if !run.faults.iter().any(|fault| fault.at == at) {
                for slip in compare(exchange) {
                    slips.entry(slip).or_insert(at);
                }
            }
        }
        Self(slips)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// The cost of all slips in [`PARTS`], and findings that between them show each slip once.
/// Each run comes with its slips and whether it is hidden.
pub fn judge(runs: &[(&Run, &Slips, bool)]) -> (f64, Vec<Finding>) {
    let mut unshown: BTreeSet<&Slip> = runs.iter().flat_map(|(_, slips, _)| slips.0.keys()).collect();
    let kinds: BTreeSet<Kind> = unshown.iter().map(|slip| slip.0).collect();
    let cost = kinds.iter().map(|kind| kind.cost(unshown.iter().filter(|slip| slip.0 == *kind).count())).sum();
    let mut findings = Vec::new();
    while findings.len() < MOST_FINDINGS {
        let news = runs.iter().map(|(run, slips, hidden)| {
            (run, slips.0.iter().filter(|(slip, _)| unshown.contains(slip)).collect::<Vec<_>>(), *hidden)
        });
        let news = news.filter(|(_, new, _)| !new.is_empty());
        let best = news.min_by_key(|(_, new, hidden)| {
            (*hidden, std::cmp::Reverse(new.len()), new.iter().map(|(_, at)| **at).max())
        });
        let Some((run, new, hidden)) = best else { break };
        let kinds: BTreeSet<Kind> = new.iter().map(|(slip, _)| slip.0).collect();
        let exchanges: BTreeSet<usize> = new.iter().map(|(_, at)| **at).collect();
        let message =
            format!("The output differs from the reference's in {}.", text::list(kinds.iter().map(|kind| kind.name())));
        let mut finding = Finding::fault(Code::Format, message);
        if kinds.contains(&Kind::BreakAfterPrompt) {
            finding = finding
                .with_hint("Print a prompt with print, not println, so that the answer is typed on the same line.");
        }
        (finding.diff, finding.hidden) = (diff::only(&run.exchanges, &exchanges), hidden);
        findings.push(run.witness(finding, exchanges.last().copied().unwrap_or(0)));
        new.iter().for_each(|(slip, _)| _ = unshown.remove(slip));
    }
    (cost, findings)
}

struct Line {
    blanks_before: usize,
    row: Row,
    skeleton: String,
}

fn lines(rows: Vec<Row>) -> Vec<Line> {
    let (mut lines, mut blanks) = (Vec::new(), 0);
    for row in rows {
        if row.text.trim().is_empty() {
            blanks += 1;
        } else {
            lines.push(Line {
                blanks_before: std::mem::take(&mut blanks),
                skeleton: Words::of(&row.text).skeleton,
                row,
            });
        }
    }
    lines
}

fn compare(exchange: &Exchange) -> Vec<Slip> {
    if exchange.expected.as_ref().is_none_or(|expected| *expected == exchange.output) {
        return Vec::new();
    }
    let Some((expected, actual)) = diff::both_rows(exchange).filter(|(expected, actual)| expected != actual) else {
        return Vec::new();
    };
    let (expected, actual) = (lines(expected), lines(actual));
    let skeletons = |lines: &[Line]| lines.iter().map(|line| line.skeleton.clone()).collect::<Vec<_>>();
    let mut slips = Vec::new();
    let mut aligned = true;
    for op in capture_diff_slices(Algorithm::Myers, &skeletons(&expected), &skeletons(&actual)) {
        let (tag, old, new) = op.as_tag_tuple();
        let (mut old, mut new): (Vec<&Line>, Vec<&Line>) =
            (expected[old].iter().collect(), actual[new].iter().collect());
        aligned &= tag == DiffTag::Equal || old.len() == new.len();
        slips.extend(drop_unpaired(&mut old, &new).map(|line| (Kind::MissingLine, line.skeleton.clone())));
        slips.extend(drop_unpaired(&mut new, &old).map(|line| (Kind::ExtraLine, line.skeleton.clone())));
        for (old, new) in old.iter().zip(new) {
            let mut kinds = differences(&old.row, &new.row);
            // Blank lines come and go with the line that they stand beside.
            if aligned && old.blanks_before != new.blanks_before {
                kinds.push(if new.blanks_before < old.blanks_before { Kind::MissingBlank } else { Kind::ExtraBlank });
            }
            slips.extend(kinds.into_iter().map(|kind| (kind, old.skeleton.clone())));
            aligned = true;
        }
    }
    if slips.is_empty() {
        // Only blank rows differ, after the last line with text.
        slips.push((Kind::ExtraBlank, String::new()));
    }
    slips
}

/// Shortens `longer` to the length of `other`, giving up the lines least like any in it.
fn drop_unpaired<'a>(longer: &mut Vec<&'a Line>, other: &[&Line]) -> impl Iterator<Item = &'a Line> + use<'a> {
    let fit =
        |line: &Line| other.iter().map(|other| diff::likeness(&line.row.text, &other.row.text)).fold(0.0, f64::max);
    let mut ranked: Vec<(f64, usize)> = longer.iter().enumerate().map(|(index, line)| (fit(line), index)).collect();
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    let unpaired: BTreeSet<usize> =
        ranked.iter().take(longer.len().saturating_sub(other.len())).map(|rank| rank.1).collect();
    let dropped: Vec<&Line> = unpaired.iter().rev().map(|index| longer.remove(*index)).collect();
    dropped.into_iter()
}

fn differences(expected: &Row, actual: &Row) -> Vec<Kind> {
    let mut kinds = Vec::new();
    let mut wanted = expected.text.as_str();
    if expected.prompt != actual.prompt {
        kinds.push(if expected.prompt { Kind::BreakAfterPrompt } else { Kind::Spacing });
        wanted = wanted.trim_end();
    }
    let same = |keep: fn(&char) -> bool| wanted.chars().filter(keep).eq(actual.text.chars().filter(keep));
    let letters = |text: &str| text.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect::<String>();
    let (own, theirs) = (letters(wanted), letters(&actual.text));
    if own != theirs {
        kinds.push(if text::fold(&own) == text::fold(&theirs) { Kind::Accents } else { Kind::Wording });
    } else if !same(|c| c.is_alphanumeric()) {
        kinds.push(Kind::Case);
    } else if !same(|c| !c.is_whitespace()) {
        kinds.push(Kind::Punctuation);
    } else if wanted != actual.text {
        kinds.push(Kind::Spacing);
    }
    kinds
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kinds(expected: &str, output: &str) -> Vec<Kind> {
        let waiting = !expected.ends_with('\n');
        let exchange =
            Exchange { typed: Some("1".into()), output: output.into(), waiting, expected: Some(expected.into()) };
        compare(&exchange).into_iter().map(|slip| slip.0).collect()
    }

    #[test]
    fn each_slip_gets_its_own_name() {
        let expected = "\nYou win.\nAgain? ";
        for (output, kind) in [
            ("\nYou Win.\nAgain? ", Kind::Case),
            ("\nYou wín.\nAgain? ", Kind::Accents),
            ("\nYou win!\nAgain? ", Kind::Punctuation),
            ("\nYou win.\nAgain?", Kind::Spacing),
            ("\nYou win.\nAgain? \n", Kind::BreakAfterPrompt),
            ("You win.\nAgain? ", Kind::MissingBlank),
            ("\nYou win.\n\nAgain? ", Kind::ExtraBlank),
            ("\nYou won.\nAgain? ", Kind::Wording),
            ("\nAgain? ", Kind::MissingLine),
            ("\nHooray\n\nYou win.\nAgain? ", Kind::ExtraLine),
        ] {
            assert_eq!(kinds(expected, output), [kind], "{output:?}");
        }
    }

    #[test]
    fn invisible_differences_are_no_slip() {
        assert_eq!(kinds("\nYou win.\nAgain? ", " \nYou win.  \nAgain? "), []);
        assert_eq!(kinds("\nBye\n", "\nBye"), []);
        assert_eq!(kinds("\nBye\n", "\nBye\n\n\n"), []);
    }
}
