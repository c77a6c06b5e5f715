//! Compares one reply with the reference's: first its results, then what its format should be.

use super::align::align;
use super::line::{Line, LineRole};
use super::results;
use super::rewording::{self, Rewordings, Stands};
use super::token::Token;
use crate::base::text;
use crate::model;

// How well two lines pair. One with the reference's words beats any that only stands for it.
const SAME_TEXT: u32 = 40;
const SAME_WORDS: u32 = 30;
const STAND_IN: u32 = 10;
/// What a stand-in gains if it has all of the reference's words.
const FULL_OVERLAP: f64 = 10.0;
/// A drawing is a poor stand-in for a message.
const DRAWN_STAND_IN: u32 = 5;
/// One result that finds its partner outweighs several lines of wording.
const WEIGHT_OF_A_RESULT: u32 = 4;
const LONGEST_QUOTE: usize = 100;
/// So many of a line's results are looked at for their letter case.
const MOST_CASED_SLOTS: usize = 8;

pub struct Comparer<'a> {
    pub(super) rewordings: Rewordings<'a>,
    pub(super) minds_case: bool,
    /// Every extra line is a fault.
    pub(super) is_exact: bool,
}

pub struct Comparison {
    /// For each expected line, the student's.
    partners: Vec<Option<usize>>,
    /// The student's further lines of a message that is theirs to word.
    absorbed: Vec<usize>,
    /// `None` if the two differ in format at most.
    pub mismatch: Option<Mismatch>,
}

pub struct Mismatch {
    pub how: Discrepancy,
    /// The wording of the line that it is about.
    pub form: String,
    /// That line is a message which students may word as they like.
    pub is_free: bool,
}

#[derive(PartialEq)]
pub enum Discrepancy {
    WrongValue,
    MissingLine,
    ExtraLine,
    /// The runs cannot tell, so this is a question for a person.
    Unsure(String),
}

impl Mismatch {
    fn of(how: Discrepancy, line: &Line<'_>) -> Self {
        Self { how, form: line.form.clone(), is_free: line.is_free() }
    }
}

/// Both sides of a reply, once their lines are paired.
struct Pairing<'a> {
    expected: &'a [Line<'a>],
    actual: &'a [Line<'a>],
    partners: &'a [Option<usize>],
    /// The student's lines that stand for nothing.
    spare: &'a [usize],
}

/// The reference's lines that have no partner and may not be left out.
fn unpaired<'a>(expected: &'a [Line<'a>], partners: &'a [Option<usize>]) -> impl Iterator<Item = &'a Line<'a>> {
    expected.iter().zip(partners).filter(|(line, partner)| partner.is_none() && !line.is_optional()).map(|pair| pair.0)
}

fn quote(line: &Line<'_>) -> String {
    format!("`{}`", text::shorten(line.text.trim(), LONGEST_QUOTE))
}

impl Comparer<'_> {
    pub fn compare(&self, expected: &[Line<'_>], actual: &[Line<'_>]) -> Comparison {
        self.compare_after(&[], expected, actual)
    }

    /// `earlier` are lines of the reference's that the student may say again here.
    pub fn compare_after(&self, earlier: &[Line<'_>], expected: &[Line<'_>], actual: &[Line<'_>]) -> Comparison {
        let partners = self.pair(expected, actual);
        let mut is_paired = vec![false; actual.len()];
        for have in partners.iter().flatten() {
            is_paired[*have] = true;
        }

        let missing = unpaired(expected, &partners).find(|line| line.role == LineRole::Result && !line.is_bare_label());
        let has_free_message = expected.iter().any(Line::is_free) && missing.is_none();
        let (absorbed, spare): (Vec<usize>, Vec<usize>) = (0..actual.len())
            .filter(|have| !is_paired[*have])
            .partition(|have| has_free_message && self.may_be_own(&actual[*have]));

        let pairing = Pairing { expected, actual, partners: &partners, spare: &spare };
        let mismatch = self.mismatch(&pairing, missing, self.extra_result(&pairing, earlier));
        Comparison { partners, absorbed, mismatch }
    }

    /// Whether a line is one of the reference's, but for its results and for slips.
    pub fn knows(&self, actual: &Line<'_>) -> bool {
        self.rewordings.original(actual).is_some()
    }

    fn may_be_own(&self, actual: &Line<'_>) -> bool {
        // A line of figures with no wording of its own is not what a sentence without any stands for.
        let is_unlike = |it: &Line<'_>| it.form.is_empty() && it.count_numbers() > 0 && actual.count_numbers() == 0;
        self.rewordings.original(actual).is_none_or(|original| original.is_free() || is_unlike(original))
    }

    fn pair(&self, expected: &[Line<'_>], actual: &[Line<'_>]) -> Vec<Option<usize>> {
        let same = expected.iter().zip(actual).take_while(|(want, have)| want.text == have.text).count();
        let (wanted, present) = (&expected[same..], &actual[same..]);
        let weight = |want: usize, have: usize| {
            let importance = if wanted[want].role == LineRole::Wording { 1 } else { WEIGHT_OF_A_RESULT };
            importance * self.fit(&wanted[want], &present[have])
        };

        let mut partners: Vec<Option<usize>> = (0..same).map(Some).collect();
        partners.resize(expected.len(), None);
        for (want, have) in align(wanted.len(), present.len(), weight) {
            partners[same + want] = Some(same + have);
        }
        partners
    }

    /// How well two lines pair: 0 for not at all.
    fn fit(&self, expected: &Line<'_>, actual: &Line<'_>) -> u32 {
        if expected.text.trim_end() == actual.text.trim_end() {
            return SAME_TEXT;
        }
        if expected.is_free() {
            let weight = if actual.is_drawing() { DRAWN_STAND_IN } else { STAND_IN };
            return if self.may_be_own(actual) { weight } else { 0 };
        }
        if expected.is_exact {
            let is_allowed = differs_only_in_choices(expected, actual) && results::agree(expected, actual, true);
            return if is_allowed { SAME_TEXT } else { 0 };
        }
        if expected.role == LineRole::Wording {
            return self.fit_of_wording(expected, actual);
        }

        if !results::agree(expected, actual, self.minds_case) {
            0
        } else if has_wording(expected, actual) || differs_only_in_choices(expected, actual) {
            SAME_WORDS
        } else if self.rewordings.stands(expected, actual) == Stands::No {
            0
        } else {
            STAND_IN + (FULL_OVERLAP * rewording::overlap(expected, actual)) as u32
        }
    }

    fn fit_of_wording(&self, expected: &Line<'_>, actual: &Line<'_>) -> u32 {
        if has_wording(expected, actual) && actual.slots.is_empty() == expected.slots.is_empty() {
            return SAME_WORDS;
        }
        let are_prompts = expected.is_prompt && actual.is_prompt;
        let stands_in = self.may_be_own(actual) && (are_prompts || rewording::shares_most_words(expected, actual));
        if stands_in { STAND_IN } else { 0 }
    }

    /// The first of the student's spare lines that is more than a slip.
    fn extra_result<'a>(&self, pairing: &Pairing<'a>, earlier: &[Line<'_>]) -> Option<&'a Line<'a>> {
        let Pairing { expected, actual, spare, .. } = *pairing;
        let is_picture = expected.iter().any(|line| line.is_exact && line.is_drawing());
        let draws_rules = expected.iter().any(|line| line.is_exact && line.is_rule());
        spare.iter().map(|have| &actual[*have]).find(|line| {
            if self.is_exact || (is_picture && line.is_drawing() && (draws_rules || !line.is_rule())) {
                return true;
            }
            let is_said_here = expected.iter().any(|own| own.form == line.form);
            self.rewordings.is_result(line, expected)
                && !self.rewordings.restates(line, if is_said_here { expected } else { earlier })
        })
    }

    /// To wait at another of the reference's prompts is to be at another point of the dialogue.
    fn missed_prompt<'a>(&self, pairing: &Pairing<'a>) -> Option<&'a Line<'a>> {
        let Pairing { expected, actual, partners, spare } = *pairing;
        let last = *spare.last()?;
        if last + 1 < actual.len() || !actual[last].is_prompt {
            return None;
        }
        let waits_at = self.rewordings.original(&actual[last]).filter(|original| original.is_prompt)?;
        unpaired(expected, partners).find(|line| line.is_prompt && line.form != waits_at.form)
    }

    fn mismatch(
        &self,
        pairing: &Pairing<'_>,
        missing: Option<&Line<'_>>,
        extra: Option<&Line<'_>>,
    ) -> Option<Mismatch> {
        let Pairing { expected, actual, partners, spare } = *pairing;
        if (missing.is_some() || extra.is_some()) && self.is_rebroken(expected, actual) {
            return None;
        }

        if let Some(line) = missing.or_else(|| self.missed_prompt(pairing)) {
            let is_replaced = spare.iter().any(|have| !actual[*have].is_prompt || line.is_prompt);
            return Some(Mismatch::of(
                if is_replaced { Discrepancy::WrongValue } else { Discrepancy::MissingLine },
                line,
            ));
        }
        if let Some(line) = extra {
            let replaces =
                expected.iter().zip(partners).any(|(own, partner)| partner.is_none() && own.form == line.form);
            return Some(Mismatch::of(if replaces { Discrepancy::WrongValue } else { Discrepancy::ExtraLine }, line));
        }

        expected.iter().zip(partners).find_map(|(line, partner)| {
            let question = self.question(line, partner.map(|have| &actual[have]))?;
            Some(Mismatch::of(Discrepancy::Unsure(question), line))
        })
    }

    /// What a person must say of a line, if the runs cannot.
    fn question(&self, line: &Line<'_>, partner: Option<&Line<'_>>) -> Option<String> {
        if line.is_optional() || line.role == LineRole::Wording {
            return None;
        }
        let Some(theirs) = partner else {
            return (line.role == LineRole::Unknown)
                .then(|| format!("Are the results complete without {}?", quote(line)));
        };

        let is_reworded = !line.is_free() && self.fit(line, theirs) < SAME_WORDS;
        let is_unclear = is_reworded && self.rewordings.stands(line, theirs) == Stands::Perhaps;
        is_unclear.then(|| model::rewording::question(line.text, theirs.text))
    }

    /// Whether all is there but for line breaks, which are format unless the lines make a picture or a table.
    pub fn is_rebroken(&self, expected: &[Line<'_>], actual: &[Line<'_>]) -> bool {
        let is_table = expected.iter().filter(|line| line.words.is_empty() && line.slots.len() > 1).count() > 1;
        let breaks_count = self.is_exact || is_table || expected.iter().any(|line| line.is_exact);
        if breaks_count || expected.len() == actual.len() {
            return false;
        }

        let mut given = actual.iter().flat_map(|line| &line.tokens);
        for line in expected {
            for token in &line.tokens {
                let is_exact = self.must_be_exact(token, line);
                if token.is_sign() && !is_exact {
                    continue;
                }
                let Some(next) = given.find(|other| !other.is_sign() || *other == token) else { return false };
                let agrees = if is_exact { next == token } else { next.plain() == token.plain() };
                if !agrees {
                    return false;
                }
            }
        }
        given.all(Token::is_sign)
    }

    fn must_be_exact(&self, token: &Token, line: &Line<'_>) -> bool {
        let is_worked_out =
            token.is_word() && line.slots.iter().take(MOST_CASED_SLOTS).any(|slot| slot.token == *token);
        line.signs.contains(token) || (self.minds_case && is_worked_out) || token.padding().is_some()
    }
}

fn differs_only_in_choices(expected: &Line<'_>, actual: &Line<'_>) -> bool {
    expected.mark.is_some_and(|mark| mark.with_choices(expected.text, actual.text).trim_end() == actual.text.trim_end())
}

fn has_wording(expected: &Line<'_>, actual: &Line<'_>) -> bool {
    if expected.slots.iter().any(|slot| slot.token.is_word()) {
        return expected.form == actual.form;
    }
    expected.form == actual.tokens.iter().filter(|token| token.is_word()).map(Token::plain).collect::<String>()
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
        if chose && is_same && self.mismatch.is_none() { output.to_owned() } else { text + rest }
    }
}
