//! The exact comparison: names each slip in format, and prices it once however often it shows.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::diff::{self, Row};
use super::exchange::Exchange;
use super::words::Words;
use crate::base::text;
use crate::judge::trials::run::Run;
use crate::model::code;
use crate::model::finding::Finding;
use crate::model::slip::{self, Slip, SlipKind};
use crate::model::verdict::{Credit, Loss};
use crate::model::wording::{LINE_BREAK, Wording};

/// So many lines of a reply are diffed at once.
const STRETCH: usize = 32;
const MOST_FINDINGS: usize = 3;

/// So much of a line is kept.
const MOST_CHARACTERS: usize = 200;

/// A kind of difference, and the name of the line that has it.
type SlipKey = (SlipKind, String);

/// The slips of one run, each with the first exchange that shows it.
#[derive(Default)]
pub struct Slips(BTreeMap<SlipKey, (usize, Wording)>);

impl Slips {
    pub fn of(run: &Run) -> Self {
        Self::named(run, |line| Words::of(line).skeleton)
    }

    /// A slip counts once for all lines that have the same `name`.
    pub fn named(run: &Run, name: impl Fn(&str) -> String) -> Self {
        let mut slips = BTreeMap::new();
        for (at, exchange) in run.exchanges.iter().enumerate() {
            // A fault in logic changes the text too, and is charged already.
            if run.faults.iter().any(|fault| fault.at == at) {
                continue;
            }
            for FormatSlip { kind, line, wording } in compare(exchange) {
                let (_, first) = slips.entry((kind, name(&line))).or_insert_with(|| (at, wording.clone()));
                first.widen(&wording);
            }
        }
        Self(slips)
    }

    /// Of two texts that stand alone.
    pub fn between(expected: &str, actual: &str, name: impl Fn(&str) -> String) -> Self {
        Self::named(&Run { exchanges: vec![Exchange::of_texts(expected, actual)], ..Run::default() }, name)
    }

    pub fn absorb(&mut self, other: &Self) {
        for (key, (at, wording)) in &other.0 {
            self.0.entry(key.clone()).or_insert_with(|| (*at, wording.clone())).1.widen(wording);
        }
    }

    /// As a finding lists them.
    pub fn of_member(&self, member: &str) -> Vec<Slip> {
        let slip = |((kind, _), (_, wording)): (&SlipKey, &(usize, Wording))| Slip {
            kind: *kind,
            wording: wording.clone(),
            member: member.to_owned(),
            surcharge: 0.0,
        };
        self.0.iter().map(slip).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// Each slip of all the runs, once. `surcharge` falls on the missing lines.
fn gather<'a>(runs: &[(&Run, &'a Slips, bool)], surcharge: f64) -> BTreeMap<&'a SlipKey, Slip> {
    let mut all = BTreeMap::<&SlipKey, Slip>::new();
    for (key, (_, wording)) in runs.iter().flat_map(|(_, slips, _)| &slips.0) {
        let first = || Slip { kind: key.0, wording: wording.clone(), member: String::new(), surcharge: 0.0 };
        all.entry(key).or_insert_with(first).wording.widen(wording);
    }

    let is_missing = |slip: &Slip| slip.kind == SlipKind::MissingLine;
    let is_any_missing = all.values().any(is_missing);
    let bearers: Vec<&mut Slip> = all.values_mut().filter(|slip| is_missing(slip) || !is_any_missing).collect();
    let each = surcharge / bearers.len() as f64;
    for slip in bearers {
        slip.surcharge = each;
    }
    all
}

/// Adds findings that between them show each slip once, and charges them to `credit`.
/// Each run comes with its slips and whether it is hidden. `surcharge` is in fifteenths of the check.
pub fn judge(runs: &[(&Run, &Slips, bool)], surcharge: f64, credit: &mut Credit) -> Vec<Finding> {
    let mut unshown = gather(runs, surcharge);
    let share = slip::share(unshown.values());
    let mut lines = BTreeMap::<SlipKind, usize>::new();
    for slip in unshown.values() {
        *lines.entry(slip.kind).or_default() += 1;
    }

    let mut findings = Vec::new();
    while findings.len() < MOST_FINDINGS {
        let Some(finding) = show_most(runs, &mut unshown) else { break };
        findings.push(finding.with_site(findings.len()));
    }

    let weight_of = |slip: &Slip| slip.kind.cost(lines[&slip.kind]) / lines[&slip.kind] as f64;
    let weights: Vec<f64> = findings.iter().map(|finding| finding.slips.iter().map(weight_of).sum()).collect();
    let lost = credit.share() * share / weights.iter().sum::<f64>();
    for (finding, weight) in findings.iter().zip(weights) {
        credit.lose(Loss::failed(finding.cause(), lost * weight, 1.0));
    }
    if let Some(last) = findings.last_mut() {
        last.slips.extend(unshown.into_values());
    }
    findings
}

/// A finding on the run that shows most of the `unshown` slips soonest. It takes those out.
fn show_most<'a>(runs: &[(&Run, &'a Slips, bool)], unshown: &mut BTreeMap<&'a SlipKey, Slip>) -> Option<Finding> {
    let mut candidates = Vec::new();
    for (run, slips, hidden) in runs {
        let new: Vec<(&SlipKey, usize)> =
            slips.0.iter().filter(|(key, _)| unshown.contains_key(key)).map(|(key, (at, _))| (key, *at)).collect();
        if let Some(last) = new.iter().map(|(_, at)| *at).max() {
            candidates.push((*hidden, new, last, run));
        }
    }
    let (hidden, new, last, run) =
        candidates.into_iter().min_by_key(|(hidden, new, last, _)| (*hidden, Reverse(new.len()), *last))?;

    let kinds: BTreeSet<SlipKind> = new.iter().map(|((kind, _), _)| *kind).collect();
    let names = text::list(kinds.iter().map(|kind| kind.name()));
    let mut finding = Finding::fault(code::FORMAT, format!("The output differs from the reference's in {names}."));
    if kinds.contains(&SlipKind::BreakAfterPrompt) {
        finding =
            finding.with_hint("Print a prompt with print, not println, so that the answer is typed on the same line.");
    }
    finding.diff = diff::only(&run.exchanges, &new.iter().map(|(_, at)| *at).collect());
    finding.slips = new.iter().filter_map(|(key, _)| unshown.remove(key)).collect();
    finding.hidden = hidden;
    Some(run.with_input(finding, last))
}

/// One slip in one reply.
struct FormatSlip {
    kind: SlipKind,
    /// The reference's line, unless the program's is an extra one.
    line: String,
    wording: Wording,
}

impl FormatSlip {
    fn of(kind: SlipKind, expected: Option<&Row>, actual: Option<&Row>) -> Self {
        let spell = |row: &Row, other: Option<&Row>| {
            let has_break = !row.prompt && other.is_some_and(|other| other.prompt);
            text::one_line(&text::shorten(&row.text, MOST_CHARACTERS)) + if has_break { LINE_BREAK } else { "" }
        };
        let wording = match kind {
            SlipKind::MissingBlank => Wording { expected: Some(LINE_BREAK.to_owned()), actual: None },
            SlipKind::ExtraBlank => Wording { expected: None, actual: Some(LINE_BREAK.to_owned()) },
            _ => Wording {
                expected: expected.map(|row| spell(row, actual)),
                actual: actual.map(|row| spell(row, expected)),
            },
        };
        Self { kind, line: expected.or(actual).map(|row| row.text.clone()).unwrap_or_default(), wording }
    }
}

struct SpacedRow {
    blanks_before: usize,
    row: Row,
    skeleton: String,
}

fn lines(rows: Vec<Row>) -> Vec<SpacedRow> {
    let (mut lines, mut blanks) = (Vec::new(), 0);
    for row in rows {
        if row.text.trim().is_empty() {
            blanks += 1;
        } else {
            lines.push(SpacedRow {
                blanks_before: std::mem::take(&mut blanks),
                skeleton: Words::of(&row.text).skeleton,
                row,
            });
        }
    }
    lines
}

fn compare(exchange: &Exchange) -> Vec<FormatSlip> {
    if exchange.expected.as_ref().is_none_or(|expected| *expected == exchange.output) {
        return Vec::new();
    }
    let Some((expected, actual)) = diff::both_rows(exchange).filter(|(expected, actual)| expected != actual) else {
        return Vec::new();
    };
    let (expected, actual) = (lines(expected), lines(actual));
    let skeletons = |lines: &[SpacedRow]| lines.iter().map(|line| line.skeleton.clone()).collect::<Vec<_>>();
    let mut slips = Vec::new();
    let mut aligned = true;
    for (tag, old, new) in hunks(&skeletons(&expected), &skeletons(&actual)) {
        let (mut old, mut new): (Vec<&SpacedRow>, Vec<&SpacedRow>) =
            (expected[old].iter().collect(), actual[new].iter().collect());
        aligned &= tag == DiffTag::Equal || old.len() == new.len();
        slips.extend(
            drop_unpaired(&mut old, &new).map(|line| FormatSlip::of(SlipKind::MissingLine, Some(&line.row), None)),
        );
        slips.extend(
            drop_unpaired(&mut new, &old).map(|line| FormatSlip::of(SlipKind::ExtraLine, None, Some(&line.row))),
        );
        for (old, new) in old.iter().zip(new) {
            let mut kinds = differences(&old.row, &new.row);
            // Blank lines come and go with the line that they stand beside.
            if aligned && old.blanks_before != new.blanks_before {
                kinds.push(if new.blanks_before < old.blanks_before {
                    SlipKind::MissingBlank
                } else {
                    SlipKind::ExtraBlank
                });
            }
            slips.extend(kinds.into_iter().map(|kind| FormatSlip::of(kind, Some(&old.row), Some(&new.row))));
            aligned = true;
        }
    }
    if slips.is_empty() {
        // Only blank rows differ, after the last line with text.
        slips.push(FormatSlip::of(SlipKind::ExtraBlank, None, None));
    }
    slips
}

/// A diff, made a stretch at a time so that its cost grows only with the length.
fn hunks(old: &[String], new: &[String]) -> Vec<(DiffTag, Range<usize>, Range<usize>)> {
    let (mut hunks, mut from) = (Vec::new(), (0, 0));
    while from != (old.len(), new.len()) {
        let to = (old.len().min(from.0 + STRETCH), new.len().min(from.1 + STRETCH));
        let mut ops = capture_diff_slices(Algorithm::Myers, &old[from.0..to.0], &new[from.1..to.1]);
        // What differs at the end of a stretch may agree with what follows it.
        let agreed = ops.iter().rposition(|op| op.tag() == DiffTag::Equal).filter(|_| to != (old.len(), new.len()));
        ops.truncate(agreed.map_or(ops.len(), |last| last + 1));
        for (tag, old, new) in ops.iter().map(|op| op.as_tag_tuple()) {
            let next = (from.0 + old.len(), from.1 + new.len());
            hunks.push((tag, from.0..next.0, from.1..next.1));
            from = next;
        }
    }
    hunks
}

/// Shortens `longer` to the length of `other`, giving up the lines least like any in it.
fn drop_unpaired<'a>(
    longer: &mut Vec<&'a SpacedRow>,
    other: &[&SpacedRow],
) -> impl Iterator<Item = &'a SpacedRow> + use<'a> {
    if longer.len() <= other.len() {
        return Vec::new().into_iter();
    }
    let fit = |line: &SpacedRow| {
        other.iter().map(|other| diff::likeness(&line.row.text, &other.row.text)).fold(0.0, f64::max)
    };
    let mut ranked: Vec<(f64, usize)> = longer.iter().enumerate().map(|(index, line)| (fit(line), index)).collect();
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    let unpaired: BTreeSet<usize> =
        ranked.iter().take(longer.len().saturating_sub(other.len())).map(|rank| rank.1).collect();
    let dropped: Vec<&SpacedRow> = unpaired.iter().rev().map(|index| longer.remove(*index)).collect();
    dropped.into_iter()
}

fn differences(expected: &Row, actual: &Row) -> Vec<SlipKind> {
    let mut kinds = Vec::new();
    let mut wanted = expected.text.as_str();
    if expected.prompt != actual.prompt {
        kinds.push(if expected.prompt { SlipKind::BreakAfterPrompt } else { SlipKind::Spacing });
        wanted = wanted.trim_end();
    }
    let same = |keep: fn(&char) -> bool| wanted.chars().filter(keep).eq(actual.text.chars().filter(keep));
    let letters = |text: &str| text.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect::<String>();
    let (own, theirs) = (letters(wanted), letters(&actual.text));
    if own != theirs {
        kinds.push(if text::fold(&own) == text::fold(&theirs) { SlipKind::Accents } else { SlipKind::Wording });
    } else if !same(|c| c.is_alphanumeric()) {
        kinds.push(SlipKind::Case);
    } else if !same(|c| !c.is_whitespace()) {
        kinds.push(SlipKind::Punctuation);
    } else if wanted != actual.text {
        kinds.push(SlipKind::Spacing);
    }
    kinds
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kinds(expected: &str, output: &str) -> Vec<SlipKind> {
        let waiting = !expected.ends_with('\n');
        let exchange =
            Exchange { typed: Some(1.into()), output: output.into(), waiting, expected: Some(expected.into()) };
        compare(&exchange).into_iter().map(|slip| slip.kind).collect()
    }

    #[test]
    fn each_slip_gets_its_own_name() {
        let expected = "\nYou win.\nAgain? ";
        for (output, kind) in [
            ("\nYou Win.\nAgain? ", SlipKind::Case),
            ("\nYou wín.\nAgain? ", SlipKind::Accents),
            ("\nYou win!\nAgain? ", SlipKind::Punctuation),
            ("\nYou win.\nAgain?", SlipKind::Spacing),
            ("\nYou win.\nAgain? \n", SlipKind::BreakAfterPrompt),
            ("You win.\nAgain? ", SlipKind::MissingBlank),
            ("\nYou win.\n\nAgain? ", SlipKind::ExtraBlank),
            ("\nYou won.\nAgain? ", SlipKind::Wording),
            ("\nAgain? ", SlipKind::MissingLine),
            ("\nHooray\n\nYou win.\nAgain? ", SlipKind::ExtraLine),
        ] {
            assert_eq!(kinds(expected, output), [kind], "{output:?}");
        }
    }

    #[test]
    fn lines_are_paired_by_their_place() {
        let (expected, output) = ("You take 2.\nThe computer wins.\n", "The computer takes 2.\nI win!\n");
        let exchange = Exchange { typed: None, output: output.into(), waiting: false, expected: Some(expected.into()) };
        let pairs: Vec<String> = compare(&exchange).iter().map(|slip| slip.wording.describe()).collect();
        assert_eq!(pairs, ["“The computer takes 2.” for “You take 2.”", "“I win!” for “The computer wins.”"]);
    }

    #[test]
    fn invisible_differences_are_no_slip() {
        assert_eq!(kinds("\nYou win.\nAgain? ", " \nYou win.  \nAgain? "), []);
        assert_eq!(kinds("\nBye\n", "\nBye"), []);
        assert_eq!(kinds("\nBye\n", "\nBye\n\n\n"), []);
    }
}
