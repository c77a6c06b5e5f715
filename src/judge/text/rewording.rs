//! Whether a line in the student's own words stands for one of the reference's.

use std::collections::{HashMap, HashSet};

use super::line::{Line, LineRole, Replies};
use super::results;
use super::survey::Survey;
use super::token::{self, Token};
use crate::model::rewording::{Meaning, Rewording};

/// So many kinds of line in one reply are counted.
const MOST_KINDS: usize = 32;
/// So many words of a line are compared.
const MOST_WORDS: usize = 40;
/// In a shorter word, one other letter makes another word.
const SHORTEST_MISSPELT: usize = 4;
/// The share of its replies in which a message must come with the one that it stands for.
const NEARLY_ALWAYS: f64 = 0.75;

const NO_NUMBERS: [&str; 4] = ["inf", "nan", "NaN", "Infinity"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stands {
    Yes,
    Perhaps,
    No,
}

/// Which of the student's lines come in the same replies as which of the reference's.
pub struct Rewordings<'a> {
    survey: &'a Survey<'a>,
    answers: &'a [Rewording],
    /// By the student's line: the replies that have it, and those among them that have each of the reference's forms.
    counts: HashMap<String, (usize, HashMap<&'a str, usize>)>,
    /// The reference's messages that the student prints in the same words, or nearly, where they belong.
    kept: HashSet<&'a str>,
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

pub fn shares_most_words(expected: &Line<'_>, actual: &Line<'_>) -> bool {
    overlap(expected, actual) >= 0.5
}

/// Whether a line only adds words, only leaves some out, or misspells them.
fn is_near(expected: &Line<'_>, actual: &Line<'_>) -> bool {
    if denies(expected) != denies(actual) {
        return false;
    }
    let wanted = words(expected);
    let adds_none = words(actual).iter().all(|word| has(&wanted, word));
    overlap(expected, actual) == 1.0 || (shares_most_words(expected, actual) && adds_none)
}

/// The words of one line that another lacks.
fn words_apart<'a>(line: &'a Line<'_>, other: &Line<'_>) -> Vec<&'a String> {
    line.words.iter().take(MOST_WORDS).filter(|word| !other.words.contains(word)).collect()
}

fn count_said(wanted: &[&String], actual: &Line<'_>) -> usize {
    let given = words(actual);
    wanted.iter().filter(|word| given.contains(word) || (**word == "not" && denies(actual))).count()
}

/// Whether a line says what `rival` says, such as "too high" where "too low" is expected.
fn is_contrary(expected: &Line<'_>, rival: &Line<'_>, actual: &Line<'_>) -> bool {
    let only_expected = words_apart(expected, rival);
    if count_said(&only_expected, actual) > 0 {
        return false;
    }

    // "is prime" has no word that "is not prime" lacks.
    let only_rival = words_apart(rival, expected);
    if only_rival.is_empty() {
        return !only_expected.is_empty() && overlap(rival, actual) == 1.0;
    }

    let said = count_said(&only_rival, actual);
    let says_most = 2 * said >= only_rival.len();
    said == only_rival.len() || (says_most && rival.slots.len() == expected.slots.len())
}

/// Whether a line is the rival's in all but a slip, or has the rival's whole message beside the expected one.
fn says_rival(expected: &Line<'_>, rival: &Line<'_>, actual: &Line<'_>) -> bool {
    let each_has_own_words = !words_apart(rival, expected).is_empty() && !words_apart(expected, rival).is_empty();
    let denies_a_result = expected.has_results() && denies(actual);
    let has_both = each_has_own_words
        && rival.role == LineRole::Result
        && !denies_a_result
        && [expected, rival]
            .iter()
            .all(|line| line.works_nothing_out() && line.words.iter().all(|word| words(actual).contains(word)));
    // "Not valid" has the word of "Valid", and means "Invalid".
    let turns_it_round = denies(actual) && !denies(rival) && !denies(expected);
    has_both || (is_contrary(expected, rival, actual) && !turns_it_round)
}

/// Whether a line has what a language prints for a division by zero, where the reference has a message.
fn has_no_number(expected: &Line<'_>, actual: &Line<'_>) -> bool {
    let is_no_number = |token: &&Token| matches!(token, Token::Word(word) if NO_NUMBERS.contains(&word.as_str()));
    actual.tokens.iter().filter(is_no_number).any(|token| !expected.tokens.contains(token))
}

fn is_garbled(line: &Line<'_>) -> bool {
    line.text.contains(|c: char| (c.is_control() && !c.is_whitespace()) || c == char::REPLACEMENT_CHARACTER)
}

/// Whether a line looks like one of the reference's results, with as many numbers in it.
fn resembles_result(known: &Line<'_>, actual: &Line<'_>) -> bool {
    let is_fixed_result = known.role == LineRole::Result && !known.is_free() && !known.is_optional();
    if !is_fixed_result || known.count_numbers() != actual.count_numbers() {
        return false;
    }
    is_near(known, actual) || (shares_most_words(known, actual) && words(actual).len() == known.words.len())
}

impl<'a> Rewordings<'a> {
    /// `runs` are the student's, in the order of the survey's.
    pub fn of(survey: &'a Survey<'a>, runs: &[Replies<'_>], answers: &'a [Rewording]) -> Self {
        let mut counts = HashMap::<String, (usize, HashMap<&str, usize>)>::new();
        let mut kept = HashSet::new();
        let replies = survey.runs.iter().zip(runs).flat_map(|(expected, actual)| expected.iter().zip(actual));
        for (expected, actual) in replies {
            let mut forms = HashSet::new();
            for line in expected {
                if forms.len() < MOST_KINDS {
                    forms.insert(line.form.as_str());
                }
            }
            for line in expected.iter().take(MOST_KINDS).filter(|line| !line.has_results()) {
                if !kept.contains(line.form.as_str()) && actual.iter().take(MOST_KINDS).any(|own| is_near(line, own)) {
                    kept.insert(line.form.as_str());
                }
            }
            for name in actual.iter().map(name).collect::<HashSet<_>>() {
                let (count, beside) = counts.entry(name).or_default();
                *count += 1;
                forms.iter().for_each(|form| *beside.entry(form).or_default() += 1);
            }
        }
        Self { survey, answers, counts, kept }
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
        if let Some(answer) = self.answers.iter().find(|answer| answer.is_about(expected.text, actual.text)) {
            return if answer.means == Meaning::Same { Stands::Yes } else { Stands::No };
        }
        let rivals = self.survey.rivals(expected);
        let is_another_line = self.original(actual).is_some_and(|original| !original.form.is_empty())
            || rivals.iter().any(|rival| says_rival(expected, rival, actual));
        let is_spoilt = is_garbled(actual) || has_no_number(expected, actual);
        if is_spoilt || (is_another_line && !self.has_new_letter(expected, actual)) {
            return Stands::No;
        }
        if is_near(expected, actual) {
            return Stands::Yes;
        }
        if expected.has_results() {
            self.stands_as_label(expected, actual, &rivals)
        } else {
            self.stands_as_message(expected, actual, &rivals)
        }
    }

    /// A letter that the reference never gives, such as a grade F for its "failed", is a message of its own.
    fn has_new_letter(&self, expected: &Line<'_>, actual: &Line<'_>) -> bool {
        let is_known = self.survey.forms.values().take(MOST_KINDS).any(|form| form.signs.contains(&actual.signs));
        !actual.signs.is_empty() && !expected.has_results() && !is_known
    }

    /// Any words may go with the right values, unless the same words go with a rival's as often.
    fn stands_as_label(&self, expected: &Line<'_>, actual: &Line<'_>, rivals: &[&Line<'_>]) -> Stands {
        let (with_expected, _) = self.together(actual, &expected.form);
        let confused = rivals.iter().find(|rival| {
            rival.slots.len() == expected.slots.len() && self.together(actual, &rival.form).0 >= with_expected.max(1)
        });
        match confused {
            Some(rival) if overlap(rival, expected) > 0.0 => Stands::No,
            Some(_) => Stands::Perhaps,
            None => Stands::Yes,
        }
    }

    /// A message with no values stands for the one that it nearly always comes with.
    fn stands_as_message(&self, expected: &Line<'_>, actual: &Line<'_>, rivals: &[&Line<'_>]) -> Stands {
        let (together, all) = self.together(actual, &expected.form);
        if words(actual).is_empty() || (together as f64) < NEARLY_ALWAYS * all as f64 {
            return Stands::No;
        }

        let prints_it_elsewhere = self.counts.contains_key(&name(expected));
        let may_deny_it = denies(expected) != denies(actual) && shares_most_words(expected, actual);
        let may_be_swapped = rivals.iter().any(|rival| self.may_be_swapped(expected, rival, actual));
        if together > 1 && !prints_it_elsewhere && !may_deny_it && !may_be_swapped {
            Stands::Yes
        } else {
            Stands::Perhaps
        }
    }

    /// Two messages that are both in other words fit the runs just as well the wrong way round.
    fn may_be_swapped(&self, expected: &Line<'_>, rival: &Line<'_>, actual: &Line<'_>) -> bool {
        let is_message = !rival.has_results() && !rival.is_free() && rival.role == LineRole::Result;
        let has_own_word = denies(expected) == denies(actual)
            && count_said(&words_apart(expected, rival), actual) > 0
            && count_said(&words_apart(rival, expected), actual) == 0;
        let is_answered = |answer: &Rewording| {
            let stands_in = self.counts.get(&token::words(&answer.student).collect::<String>());
            answer.is_of(rival.text)
                && answer.means == Meaning::Same
                && stands_in.is_some_and(|it| it.1.contains_key(&*rival.form))
        };
        let rival_is_settled = self.kept.contains(rival.form.as_str()) || self.answers.iter().any(is_answered);
        is_message && !has_own_word && !rival_is_settled
    }

    /// Whether a line that nothing is expected for gives a result: in the reference's words, or as the student's stand-in for one.
    pub fn is_result(&self, actual: &Line<'_>, beside: &[Line<'_>]) -> bool {
        if let Some(original) = self.original(actual) {
            return original.role == LineRole::Result && (original.has_results() || !original.is_optional());
        }
        let Some((_, forms)) = self.counts.get(&name(actual)) else { return false };
        if actual.is_prompt || actual.is_drawing() {
            return false;
        }

        let mut absent = forms.keys().filter(|form| beside.iter().all(|line| line.form != **form));
        let mut known = self.survey.forms.values().take(2 * MOST_KINDS);
        absent.any(|form| self.replaces_result(actual, &self.survey.forms[*form].example))
            || known.any(|form| resembles_result(&form.example, actual))
    }

    /// Whether the student prints this line wherever the reference prints the result `original`.
    fn replaces_result(&self, actual: &Line<'_>, original: &Line<'_>) -> bool {
        if original.role != LineRole::Result || original.is_optional() || words(actual).is_empty() {
            return false;
        }
        if original.is_free() {
            return true;
        }

        let (together, all) = self.together(actual, &original.form);
        let prints_original = self.counts.contains_key(&name(original));
        !prints_original && original.count_numbers() == actual.count_numbers() && together > 1 && 2 * together >= all
    }
}
