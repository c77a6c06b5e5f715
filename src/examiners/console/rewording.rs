//! Whether a line in the student's own words stands for one of the reference's.

use std::collections::{HashMap, HashSet};

use super::line::{Line, Replies, Role};
use super::results;
use super::survey::Survey;
use super::token::Token;

/// So many kinds of line in one reply are counted.
const MOST_KINDS: usize = 32;
/// So many words of a line are compared.
const MOST_WORDS: usize = 40;
/// In a shorter word, one other letter makes another word.
const SHORTEST_MISSPELT: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stands {
    Yes,
    Perhaps,
    No,
}

/// Which of the student's lines come in the same replies as which of the reference's.
pub struct Rewordings<'a> {
    survey: &'a Survey<'a>,
    /// By the student's line: the replies that have it, and those among them that have each of the reference's forms.
    counts: HashMap<String, (usize, HashMap<&'a str, usize>)>,
}

/// All that a line says apart from its numbers.
fn name(line: &Line<'_>) -> String {
    words(line).concat() + &line.signs.iter().map(Token::plain).collect::<String>()
}

pub fn words(line: &Line<'_>) -> Vec<String> {
    line.tokens.iter().filter(|token| token.is_word()).take(MOST_WORDS).map(Token::plain).collect()
}

fn has(words: &[String], word: &str) -> bool {
    let is_misspelt = |other: &str| {
        word.len().max(other.len()) >= SHORTEST_MISSPELT
            && word.len().max(other.len()) <= MOST_WORDS
            && strsim::osa_distance(word, other) == 1
    };
    words.iter().any(|other| other == word || is_misspelt(other))
}

fn denies(line: &Line<'_>) -> bool {
    let denies =
        |word: &str| ["no", "not", "never", "cannot"].contains(&word) || word.ends_with("n't") || word.ends_with("n’t");
    line.tokens.iter().any(|token| matches!(token, Token::Word(word) if denies(&word.to_lowercase())))
}

/// The share of the expected words that a line has.
pub fn overlap(expected: &Line<'_>, actual: &Line<'_>) -> f64 {
    let (wanted, given) = (&expected.words[..expected.words.len().min(MOST_WORDS)], words(actual));
    wanted.iter().filter(|word| has(&given, word)).count() as f64 / wanted.len().max(1) as f64
}

/// Whether a line only adds words, only leaves some out, or misspells them.
fn is_near(expected: &Line<'_>, actual: &Line<'_>) -> bool {
    let (overlap, wanted) = (overlap(expected, actual), words(expected));
    let adds_none = words(actual).iter().all(|word| has(&wanted, word));
    denies(expected) == denies(actual) && (overlap == 1.0 || (overlap >= 0.5 && adds_none))
}

/// Whether a line has the words that set `rival` apart from the expected line, and none of those for the other way round.
fn is_contrary(expected: &Line<'_>, rival: &Line<'_>, actual: &Line<'_>) -> bool {
    let given = words(actual);
    let telling = |own: &Line<'_>, other: &Line<'_>| {
        let apart: Vec<&String> =
            own.words.iter().take(MOST_WORDS).filter(|word| !other.words.contains(word)).collect();
        (apart.iter().filter(|word| given.contains(word) || (**word == "not" && denies(actual))).count(), apart.len())
    };
    let ((theirs, all), (own, own_all)) = (telling(rival, expected), telling(expected, rival));
    let lacks_denial = all == 0 && own_all > 0 && overlap(rival, actual) == 1.0;
    own == 0
        && (lacks_denial
            || (theirs > 0 && (theirs == all || (2 * theirs >= all && rival.slots.len() == expected.slots.len()))))
}

impl<'a> Rewordings<'a> {
    /// `runs` are the student's, in the order of the survey's.
    pub fn of(survey: &'a Survey<'a>, runs: &[Replies<'_>]) -> Self {
        let mut counts = HashMap::<String, (usize, HashMap<&str, usize>)>::new();
        for (expected, actual) in
            survey.runs.iter().zip(runs).flat_map(|(expected, actual)| expected.iter().zip(actual))
        {
            let mut forms = HashSet::new();
            expected.iter().for_each(|line| _ = forms.len() < MOST_KINDS && forms.insert(line.form.as_str()));
            for name in actual.iter().map(name).collect::<HashSet<_>>() {
                let (count, beside) = counts.entry(name).or_default();
                *count += 1;
                forms.iter().for_each(|form| *beside.entry(form).or_default() += 1);
            }
        }
        Self { survey, counts }
    }

    /// In how many replies a line comes with a form of the reference's, and in how many at all.
    fn together(&self, actual: &Line<'_>, form: &str) -> (usize, usize) {
        self.counts
            .get(&name(actual))
            .map_or((0, 0), |(count, beside)| (beside.get(form).copied().unwrap_or(0), *count))
    }

    /// The reference's line that this one is, but for its results and for slips in case or punctuation.
    pub fn original(&self, actual: &Line<'_>) -> Option<&'a Line<'a>> {
        let form = self.survey.forms.get(&words(actual).concat()).or_else(|| {
            self.survey
                .forms
                .get(&actual.form)
                .filter(|form| form.example.slots.iter().any(|slot| slot.token.is_word()))
        })?;
        Some(&form.example).filter(|example| !example.form.is_empty() || !actual.slots.is_empty())
    }

    /// Whether a line only says again a figure that is right already, such as a running total.
    pub fn restates(&self, actual: &Line<'_>, said: &[Line<'_>]) -> bool {
        let Some(original) = self.original(actual).filter(|original| !original.form.is_empty()) else { return false };
        let latest = said.iter().rfind(|line| line.form == original.form);
        let is_figure = original.count_numbers() > 0 && !self.survey.forms[&original.form].repeats;
        is_figure && latest.is_some_and(|latest| results::agree(latest, actual, false))
    }

    /// For two lines whose results agree, and whose wording does not.
    pub fn stands(&self, expected: &Line<'_>, actual: &Line<'_>) -> Stands {
        let rivals = self.survey.rivals(expected);
        let (together, all) = self.together(actual, &expected.form);
        // A letter that the reference never gives, such as a grade F for its "failed", is a message of its own.
        let is_new_letter = !actual.signs.is_empty()
            && !expected.has_results()
            && self.survey.forms.values().take(MOST_KINDS).all(|form| !form.signs.contains(&actual.signs));
        let is_another = self.original(actual).is_some_and(|original| !original.form.is_empty())
            || rivals.iter().any(|rival| is_contrary(expected, rival, actual));
        let is_garbled =
            actual.text.contains(|c: char| (c.is_control() && !c.is_whitespace()) || c == char::REPLACEMENT_CHARACTER);
        if (is_another && !is_new_letter) || is_garbled {
            return Stands::No;
        }
        if is_near(expected, actual) {
            return Stands::Yes;
        }
        if expected.has_results() {
            let is_alike = |rival: &&&Line<'_>| {
                rival.slots.len() == expected.slots.len() && self.together(actual, &rival.form).0 >= together.max(1)
            };
            return match rivals.iter().find(is_alike) {
                Some(rival) if overlap(rival, expected) > 0.0 => Stands::No,
                Some(_) => Stands::Perhaps,
                None => Stands::Yes,
            };
        }
        let has_it_elsewhere = self.counts.contains_key(&name(expected));
        match together {
            _ if words(actual).is_empty() || 4 * together < 3 * all => Stands::No,
            2.. if !has_it_elsewhere && (denies(expected) == denies(actual) || overlap(expected, actual) < 0.5) => {
                Stands::Yes
            }
            _ => Stands::Perhaps,
        }
    }

    /// Whether a line that nothing is expected for gives a result: in the reference's words, or as the student's stand-in for one.
    pub fn is_result(&self, actual: &Line<'_>, beside: &[Line<'_>]) -> bool {
        if let Some(original) = self.original(actual) {
            return original.role == Role::Result && (original.has_results() || !original.is_optional());
        }
        let Some((count, forms)) = self.counts.get(&name(actual)) else { return false };
        let stands_in = |(form, together): (&&str, &usize)| {
            let original = &self.survey.forms[*form].example;
            let is_replaced = !self.counts.contains_key(&name(original)) || original.is_free();
            let is_like =
                (original.is_free() || original.count_numbers() == actual.count_numbers()) && !words(actual).is_empty();
            let is_here = beside.iter().any(|line| line.form == original.form);
            original.role == Role::Result
                && !original.is_optional()
                && is_like
                && is_replaced
                && !is_here
                && (original.is_free() || *together > 1 && 2 * together >= *count)
        };
        let resembles = |line: &Line<'_>| {
            let is_like =
                is_near(line, actual) || (overlap(line, actual) >= 0.5 && words(actual).len() == line.words.len());
            line.role == Role::Result
                && line.count_numbers() == actual.count_numbers()
                && !line.is_free()
                && !line.is_optional()
                && is_like
        };
        let known = self.survey.forms.values().take(2 * MOST_KINDS).map(|form| &form.example);
        let is_prompt_or_rule = actual.is_prompt || actual.is_drawing();
        !is_prompt_or_rule && (forms.iter().any(stands_in) || known.into_iter().any(resembles))
    }
}
