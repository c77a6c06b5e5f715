//! The little that decisions and class-wide reports need of a result, so that a large class fits in memory.

use std::collections::{BTreeMap, BTreeSet};

use super::decisions::Wording;
use crate::base::text;
use crate::lang;
use crate::model::code::{self, Code};
use crate::model::finding::{DiffLine, Finding, Mark, Side};
use crate::model::points::Points;
use crate::model::result::{Graded, Status};
use crate::model::source::{SourceFile, Submission};

const MOST_FEEDBACK_LINES: usize = 8;

pub struct Digest {
    pub status: Status,
    /// In a review, the points so far.
    pub earned: Option<Points>,
    pub open: Points,
    pub reason: Option<String>,
    /// The reason without anything of a hidden scenario.
    pub public_reason: Option<String>,
    pub categories: Vec<(Points, Points)>,
    /// In the order of reports.
    pub faults: Vec<Fault>,
    /// The first message of each code, as the student may see it.
    pub messages: Vec<(Code, String)>,
    /// For a near miss, the number of edits, and what the mended copy earns unless it would go to review.
    pub mended: Option<(usize, Option<Points>)>,
    /// Changes with the source files that the student handed in.
    pub sources: String,
    /// Changes with those, and with code that came in other files.
    pub hand_in: String,
    /// The same for programs that differ only in comments and spacing.
    pub bare_code: Option<blake3::Hash>,
}

/// All of a student's faults of one code.
pub struct Fault {
    pub code: Code,
    pub cost: Points,
    /// The cost by what the findings say, apart from their numbers and names.
    pub messages: BTreeMap<String, Points>,
    /// The lines that differ. Only format has any: another fault's diff is one example of many runs.
    pub wordings: BTreeSet<Wording>,
}

impl Digest {
    pub fn of(result: &Graded, handed_in: &Submission) -> Self {
        let mut faults = BTreeMap::<Code, Fault>::new();
        for finding in result.faults() {
            let (code, cost) = (finding.code, finding.cost.unwrap_or_default());
            let (messages, wordings) = Default::default();
            let fault = faults.entry(code).or_insert(Fault { code, cost: Points::default(), messages, wordings });
            fault.cost = fault.cost + cost;
            let of_message = fault.messages.entry(pattern(&finding.message)).or_default();
            *of_message = *of_message + cost;
            if code == code::FORMAT {
                fault.wordings.extend(differing_lines(finding));
            }
        }
        let public = result.clone().for_student();
        let mut seen = BTreeSet::new();
        let firsts = public.faults().filter(|finding| seen.insert(finding.code)).take(MOST_FEEDBACK_LINES);
        Self {
            status: result.status,
            earned: result.score.or(result.provisional_score),
            open: result.open_points.unwrap_or_default(),
            reason: result.reason.clone(),
            categories: result.categories.iter().map(|category| (category.score, category.max_score)).collect(),
            faults: faults.into_values().collect(),
            messages: firsts.map(|finding| (finding.code, finding.message.clone())).collect(),
            public_reason: public.reason.clone(),
            mended: result.mended.as_ref().map(|mended| (mended.edits.len(), mended.score)),
            sources: short_hash(&serde_json::to_vec(&handed_in.files).unwrap_or_default()),
            hand_in: fingerprint(handed_in),
            bare_code: bare_code(&handed_in.files),
        }
    }

    /// Such as `80 / 100 with crash`.
    pub fn describe(&self, max_score: Points) -> String {
        let score = self.earned.filter(|_| self.status == Status::Graded);
        let points = score.map_or_else(|| "review".to_owned(), |score| format!("{score} / {max_score}"));
        let faults: Vec<&str> = self.faults.iter().map(|fault| fault.code.name()).collect();
        if faults.is_empty() { points } else { format!("{points} with {}", faults.join(", ")) }
    }
}

pub fn fingerprint(Submission { files, documents, refused, .. }: &Submission) -> String {
    short_hash(&serde_json::to_vec(&(files, documents, refused)).unwrap_or_default())
}

pub fn short_hash(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_hex()[..16].to_owned()
}

fn bare_code(files: &[SourceFile]) -> Option<blake3::Hash> {
    let code = |file: &SourceFile| Some(lang::of_file(&file.path)?.bare_code(&file.text));
    let all: BTreeSet<String> = files.iter().filter_map(code).filter(|code| !code.is_empty()).collect();
    (!all.is_empty()).then(|| blake3::hash(Vec::from_iter(all).join("\n").as_bytes()))
}

/// A message without what differs from student to student.
fn pattern(message: &str) -> String {
    let unquoted = message.split('`').enumerate().map(|(index, part)| if index % 2 == 1 { "…" } else { part });
    without_numbers(&unquoted.collect::<String>())
}

fn without_numbers(line: &str) -> String {
    let mut letters: Vec<char> = text::one_line(line).chars().collect();
    letters.dedup_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    letters.into_iter().map(|c| if c.is_ascii_digit() { '#' } else { c }).collect()
}

/// Pairs the lines of each stretch that differs, the most alike first.
fn differing_lines(finding: &Finding) -> Vec<Wording> {
    let spell = |line: &DiffLine| {
        let printed = line.spans.iter().filter(|span| span.mark != Mark::Typed);
        without_numbers(&printed.map(|span| span.text.replace('\n', "↵")).collect::<String>())
    };
    let mut wordings = Vec::new();
    for hunk in finding.diff.chunk_by(|a, b| a.differs() && b.differs()) {
        let side = |side: Side| hunk.iter().filter(|line| line.side == side).map(spell).map(Some).collect::<Vec<_>>();
        let (mut expected, mut actual) = (side(Side::Expected), side(Side::Actual));
        let mut fits = Vec::new();
        for (ours, wanted) in expected.iter().flatten().enumerate() {
            // A blank line is never another wording of a line with text.
            let others = actual.iter().flatten().enumerate().filter(|(_, given)| (*given == "↵") == (wanted == "↵"));
            fits.extend(others.map(|(theirs, given)| (strsim::jaro(wanted, given), ours, theirs)));
        }
        fits.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (_, ours, theirs) in fits {
            if expected[ours].is_some() && actual[theirs].is_some() {
                wordings.push(Wording { expected: expected[ours].take(), actual: actual[theirs].take() });
            }
        }
        wordings.extend(expected.into_iter().flatten().map(|line| Wording { expected: Some(line), actual: None }));
        wordings.extend(actual.into_iter().flatten().map(|line| Wording { expected: None, actual: Some(line) }));
    }
    wordings
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::finding::Span;

    #[test]
    fn lines_are_paired_by_likeness_and_their_numbers_do_not_count() {
        let line = |side, text: &str| {
            let span = |mark, text: &str| Span { mark, text: text.to_owned() };
            DiffLine { side, any_words: false, spans: vec![span(Mark::Plain, text), span(Mark::Typed, "7")] }
        };
        let diff = vec![
            line(Side::Expected, "\n"),
            line(Side::Expected, "Total: 120"),
            line(Side::Actual, "Welcome!"),
            line(Side::Actual, "total = 120"),
            line(Side::Both, "Bye"),
        ];
        let found = differing_lines(&Finding { diff, ..Finding::fault(code::FORMAT, "") });
        assert_eq!(
            found.iter().map(Wording::describe).collect::<Vec<_>>(),
            ["“total = #” for “Total: #”", "leaving out “↵”", "the extra line “Welcome!”"]
        );
    }
}
