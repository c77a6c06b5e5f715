//! The lines in which a program's wording differs from the reference's, as a person accepts them for a class.

use super::decisions::Wording;
use crate::base::text;
use crate::model::finding::{DiffLine, Finding, Mark, Side};

pub fn without_numbers(line: &str) -> String {
    let mut letters: Vec<char> = text::one_line(line).chars().collect();
    letters.dedup_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    letters.into_iter().map(|c| if c.is_ascii_digit() { '#' } else { c }).collect()
}

/// Pairs the lines of each stretch that differs, the most alike first.
pub fn differing_lines(finding: &Finding) -> Vec<Wording> {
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
    use crate::model::code;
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
