//! Compares one reply with the reference's: first its results, then what its format should be.

use super::align::align;
use super::line::{Line, Role};
use super::rewording::{self, Rewordings, Stands};
use super::token::Token;
use super::{code, results};
use crate::base::text;
use crate::model::finding::Finding;

pub struct Comparer<'a> {
    pub rewordings: Rewordings<'a>,
    pub minds_case: bool,
    /// Every extra line is a fault.
    pub is_exact: bool,
}

pub struct Comparison {
    /// For each expected line, the student's.
    partners: Vec<Option<usize>>,
    /// The student's further lines of a message that is theirs to word.
    absorbed: Vec<usize>,
    /// A fault in logic, or a question.
    pub problem: Option<Finding>,
}

fn quote(line: &Line<'_>) -> String {
    format!("`{}`", text::shorten(line.text.trim(), 100))
}

impl Comparer<'_> {
    /// How well two lines pair: 0 for not at all.
    fn weight(&self, expected: &Line<'_>, actual: &Line<'_>) -> u32 {
        const SAME: u32 = 40;
        let importance = if expected.role == Role::Wording { 1 } else { 4 };
        let is_chosen = || {
            expected
                .mark
                .is_some_and(|mark| mark.with_choices(expected.text, actual.text).trim_end() == actual.text.trim_end())
        };
        let is_own = || self.rewordings.original(actual).is_none_or(Line::is_free);
        importance
            * match expected.role {
                _ if expected.text.trim_end() == actual.text.trim_end() => SAME,
                _ if expected.is_free() => u32::from(is_own()) * if actual.is_drawing() { 5 } else { 10 },
                _ if expected.is_exact => u32::from(is_chosen() && results::agree(expected, actual, true)) * SAME,
                Role::Wording
                    if has_wording(expected, actual) && actual.slots.is_empty() == expected.slots.is_empty() =>
                {
                    30
                }
                Role::Wording => {
                    u32::from(
                        is_own()
                            && (expected.is_prompt && actual.is_prompt || rewording::overlap(expected, actual) >= 0.5),
                    ) * 10
                }
                _ if !results::agree(expected, actual, self.minds_case) => 0,
                _ if has_wording(expected, actual) || is_chosen() => 30,
                _ if self.rewordings.stands(expected, actual) == Stands::No => 0,
                _ => 10 + (10.0 * rewording::overlap(expected, actual)) as u32,
            }
    }

    pub fn compare(&self, expected: &[Line<'_>], actual: &[Line<'_>]) -> Comparison {
        self.compare_after(&[], expected, actual)
    }

    /// `earlier` are lines of the reference's that the student may say again here.
    pub fn compare_after(&self, earlier: &[Line<'_>], expected: &[Line<'_>], actual: &[Line<'_>]) -> Comparison {
        let is_same = |(a, b): &(&Line<'_>, &Line<'_>)| a.text == b.text;
        let same = expected.iter().zip(actual).take_while(is_same).count();
        let pairs = align(expected.len() - same, actual.len() - same, |want, have| {
            self.weight(&expected[same + want], &actual[same + have])
        });
        let (mut partners, mut is_paired) = (vec![None; expected.len()], vec![false; actual.len()]);
        for (want, have) in (0..same).map(|at| (at, at)).chain(pairs.into_iter().map(|(a, b)| (same + a, same + b))) {
            (partners[want], is_paired[have]) = (Some(have), true);
        }
        let unpaired = || {
            expected
                .iter()
                .zip(&partners)
                .filter(|(line, partner)| partner.is_none() && !line.is_optional())
                .map(|(line, _)| line)
        };
        let missing = unpaired().find(|line| line.role == Role::Result);
        let has_free = expected.iter().any(Line::is_free) && missing.is_none();
        let (absorbed, spare): (Vec<usize>, Vec<usize>) = (0..actual.len())
            .filter(|have| !is_paired[*have])
            .partition(|have| has_free && self.rewordings.original(&actual[*have]).is_none_or(Line::is_free));
        let is_picture = expected.iter().any(|line| line.is_exact && line.is_drawing());
        let is_new_here = |line: &Line<'_>| expected.iter().any(|own| own.form == line.form);
        let restates =
            |line: &Line<'_>| self.rewordings.restates(line, if is_new_here(line) { expected } else { earlier });
        let is_extra = |line: &&Line<'_>| {
            self.is_exact
                || (is_picture && line.is_drawing())
                || (self.rewordings.is_result(line, expected) && !restates(line))
        };
        let extra = spare.iter().map(|have| &actual[*have]).find(is_extra);
        // To wait at another of the reference's prompts is to be at another point of the dialogue.
        let waits_at = actual
            .last()
            .filter(|line| line.is_prompt && spare.last() == Some(&(actual.len() - 1)))
            .and_then(|line| self.rewordings.original(line));
        let misprompted = unpaired()
            .find(|line| line.is_prompt && waits_at.is_some_and(|other| other.is_prompt && other.form != line.form));
        let replaces = |line: &Line<'_>| spare.iter().any(|have| !actual[*have].is_prompt || line.is_prompt);
        let wrong_value = |line: &Line<'_>| {
            Finding::fault(code::WRONG_VALUE, "The program prints another result than the reference.")
                .with_site(&line.form)
        };
        let problem = match (missing.or(misprompted), extra) {
            _ if (missing.is_some() || extra.is_some()) && self.is_rebroken(expected, actual) => None,
            (Some(line), _) if replaces(line) => Some(wrong_value(line)),
            (Some(line), _) => Some(
                Finding::fault(code::MISSING_LINE, "The program leaves out a line that the reference prints.")
                    .with_site(&line.form),
            ),
            (None, Some(line))
                if expected.iter().zip(&partners).any(|(own, partner)| partner.is_none() && own.form == line.form) =>
            {
                Some(wrong_value(line))
            }
            (None, Some(line)) => Some(
                Finding::fault(code::EXTRA_LINE, "The program prints a result where the reference has none.")
                    .with_site(&line.form),
            ),
            (None, None) => self.question(expected, actual, &partners),
        };
        let is_free = missing.is_some_and(Line::is_free);
        let problem = problem
            .map(|problem| if is_free { problem.with_hint("Any words will do for this message.") } else { problem });
        Comparison { partners, absorbed, problem }
    }

    fn question(&self, expected: &[Line<'_>], actual: &[Line<'_>], partners: &[Option<usize>]) -> Option<Finding> {
        expected.iter().zip(partners).find_map(|(line, partner)| {
            let question = match partner.map(|have| &actual[have]) {
                None if line.role == Role::Unknown && !line.is_optional() => {
                    format!("Are the results complete without {}?", quote(line))
                }
                Some(theirs)
                    if (40..120).contains(&self.weight(line, theirs))
                        && !line.is_free()
                        && !line.is_optional()
                        && line.role != Role::Wording
                        && self.rewordings.stands(line, theirs) == Stands::Perhaps =>
                {
                    format!("Does {} say the same as {}?", quote(theirs), quote(line))
                }
                _ => return None,
            };
            Some(Finding::fault(code::UNREADABLE, question).with_site(&line.form))
        })
    }

    /// Whether all is there but for line breaks, which are format unless the lines make a picture or a table.
    pub fn is_rebroken(&self, expected: &[Line<'_>], actual: &[Line<'_>]) -> bool {
        let is_table = expected.iter().filter(|line| line.words.is_empty() && line.slots.len() > 1).count() > 1;
        if self.is_exact
            || is_table
            || expected.iter().any(|line| line.is_exact)
            || expected.len() == actual.len() && expected.len() < 2
        {
            return false;
        }
        let (mut wanted, mut given) = (Vec::new(), actual.iter().flat_map(|line| &line.tokens));
        for line in expected {
            let is_result = |token: &Token| {
                line.signs.contains(token)
                    || (self.minds_case
                        && line.slots.iter().take(8).any(|slot| slot.token == *token && token.is_word()))
                    || token.padding().is_some()
            };
            wanted.extend(
                line.tokens
                    .iter()
                    .filter(|token| !matches!(token, Token::Sign(_)) || is_result(token))
                    .map(|token| (token, is_result(token))),
            );
        }
        let is_next = |(token, is_result): &(&Token, bool)| {
            let next = given.find(|other| !matches!(other, Token::Sign(_)) || other == token);
            next.is_some_and(|next| if *is_result { next == *token } else { next.plain() == token.plain() })
        };
        expected.len() != actual.len()
            && wanted.iter().all(is_next)
            && given.all(|token| matches!(token, Token::Sign(_)))
    }
}

fn has_wording(expected: &Line<'_>, actual: &Line<'_>) -> bool {
    let has_own_words = expected.slots.iter().any(|slot| slot.token.is_word());
    let words = || actual.tokens.iter().filter(|token| token.is_word()).map(Token::plain).collect::<String>();
    expected.form == if has_own_words { actual.form.clone() } else { words() }
}

impl Comparison {
    /// The reference's reply with the student's own choices in it, for the exact diff.
    pub fn expected_text(&self, reference: &str, expected: &[Line<'_>], output: &str, actual: &[Line<'_>]) -> String {
        let (mut text, mut rest, mut chosen) = (String::new(), reference, Vec::new());
        for (line, partner) in expected.iter().zip(&self.partners) {
            let (before, after) = rest.split_once(line.text).unwrap_or((rest, ""));
            let choice = match (line.mark, partner.map(|have| actual[have].text)) {
                (Some(mark), Some(theirs)) if mark.free => Some(theirs.to_owned()),
                (Some(mark), Some(theirs)) => Some(mark.with_choices(line.text, theirs)),
                _ => (partner.is_some() || !line.is_optional() || line.is_prompt).then(|| line.text.to_owned()),
            };
            rest = if choice.is_some() { after } else { after.strip_prefix('\n').unwrap_or(after) };
            text.extend([before, choice.as_deref().unwrap_or("")]);
            chosen.extend(choice);
        }
        // Around a choice, its further lines and the blank lines are the student's too.
        let chose = expected
            .iter()
            .zip(&self.partners)
            .any(|(line, partner)| line.is_free() || (line.is_optional() && partner.is_none()));
        let theirs = actual
            .iter()
            .enumerate()
            .filter(|(have, _)| self.absorbed.binary_search(have).is_err())
            .map(|(_, line)| line.text);
        let is_same = theirs.eq(&chosen) && output.ends_with('\n') == reference.ends_with('\n');
        if chose && is_same && self.problem.is_none() { output.to_owned() } else { text + rest }
    }
}
