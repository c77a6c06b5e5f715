//! Types one line at a question, and sees what becomes of it.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use anyhow::Result;
use fastrand::Rng;

use super::question::{Answerer, Question, Questions};
use super::reading;
use super::walk::{Asking, Branch, Turn, Walk, Walker};
use crate::draft::clues::{ANY, Clues};
use crate::judge::text::token;
use crate::model::input::Input;

/// So many lines come before the end of the input, where only that ends the solution.
const LINES_BEFORE_END: usize = 3;
/// A question that has no known answer yet gets a guess so often.
const MOST_GUESSES: usize = 4;
/// A result of so many digits from small input is near what an `int` holds, where right programs differ.
const OVERFLOWING_DIGITS: usize = 10;
const ERROR_WORDS: [&str; 13] = [
    "error",
    "invalid",
    "illegal",
    "usage",
    "unknown",
    "unrecognized",
    "not valid",
    "not a valid",
    "must be",
    "cannot",
    "out of range",
    "no such",
    "not allowed",
];

pub fn sounds_like_error(line: &str) -> bool {
    let words = format!(" {} ", Vec::from_iter(token::words(line)).join(" "));
    ERROR_WORDS.iter().any(|word| words.contains(&format!(" {word} ")))
}

pub struct Outcome {
    pub walk: Walk,
    /// The turn that the line leads to.
    pub at: usize,
    /// The lines of that turn, without those that only ask again.
    pub message: Vec<String>,
    /// It comes back to an earlier question, and goes on as if nothing had been typed since.
    pub is_without_effect: bool,
}

impl Outcome {
    pub fn fails(&self) -> bool {
        self.walk.failure.is_some()
    }

    pub fn fails_at_once(&self) -> bool {
        self.fails() && self.walk.turns.len() <= self.at + 1
    }

    fn next_question(&self) -> Option<&Asking> {
        self.walk.turns.get(self.at)?.asks.as_ref()
    }

    pub fn way(&self) -> BTreeSet<Branch> {
        self.walk.turns.get(self.at).map(|turn| turn.branches.clone()).unwrap_or_default()
    }

    pub fn later_way(&self) -> BTreeSet<Branch> {
        self.walk.branches_from(self.at)
    }

    pub fn output(&self) -> String {
        self.walk.output_from(self.at)
    }

    pub fn sounds_like_error(&self) -> bool {
        self.message.iter().any(|line| sounds_like_error(line))
    }

    pub fn may_overflow(&self) -> bool {
        let output = self.output();
        let numbers = output.split(|c: char| !c.is_ascii_digit() && c != '.');
        numbers.filter_map(|number| number.split('.').next()).any(|whole| whole.len() >= OVERFLOWING_DIGITS)
    }
}

/// The lines that are tried at one question.
pub struct Trials<'a, 'w> {
    pub walker: &'a mut Walker<'w>,
    pub questions: &'a Questions,
    pub asking: &'a Asking,
    pub question: &'a Question,
    pub needs_end: bool,
    pub outcomes: BTreeMap<String, Rc<Outcome>>,
}

impl<'w> Trials<'_, 'w> {
    pub fn clues(&self) -> &'w Clues {
        self.walker.clues
    }

    pub fn of(&mut self, line: &str) -> Result<Rc<Outcome>> {
        if let Some(known) = self.outcomes.get(line) {
            return Ok(known.clone());
        }
        let Question { start, before, .. } = self.question;
        let most_lines = self.walker.most_lines;
        let (first, at) = ([&before[..], &[Input::Line(line.to_owned())]].concat(), before.len() + 1);
        let (sketch, needs_end) = (self.walker.sketch, self.needs_end);
        let mut answerer = Answerer {
            questions: self.questions,
            constants: &[],
            rng: Rng::with_seed(0),
            types_refused: false,
            uses_operands: true,
            // The line on trial would then change the answers after it.
            makes_ties: false,
            favoured: None,
        };
        let walk = self.walker.walk(start, &first, |walk, asking| {
            if needs_end && walk.typed.len() >= at + LINES_BEFORE_END {
                return Some(Input::End);
            }
            let shape = || reading::shape_at(sketch?, asking.site?);
            let guess = if asking == self.asking { line } else { "3" };
            let any_line = || Input::Line(shape().map_or(guess.to_owned(), |shape| shape.line("3")));
            let has_been_guessed = walk.answers().skip(at).filter(|(own, _)| *own == asking).count() >= MOST_GUESSES;
            let line = answerer.answer(walk, asking).or_else(|| (!has_been_guessed).then(any_line));
            line.filter(|_| walk.typed.len() < most_lines)
        })?;

        let told_at = refused_later(&walk, at, self.questions).unwrap_or(at);
        let earlier = walk.turns.get(told_at).and_then(|turn| turn.asks.as_ref()).and_then(|asking| {
            walk.turns[..at].iter().rposition(|turn| turn.asks.as_ref().is_some_and(|it| it.line == asking.line))
        });
        let is_without_effect = match earlier {
            // A silent loop that has not come to its end shows no effect either way.
            Some(_) if !walk.ends() && walk.output_from(told_at).trim().is_empty() => false,
            Some(_) if sketch.is_some_and(|sketch| reading::stores(sketch, &walk.turns[told_at].branches)) => false,
            Some(earlier) => {
                let without = self.walker.replay(start, &[&walk.typed[..earlier], &walk.typed[told_at..]].concat())?;
                without.output_from(earlier + 1) == walk.output_from(told_at + 1)
            }
            None => false,
        };
        let outcome = Rc::new(Outcome { message: message(&walk, told_at, earlier), walk, at, is_without_effect });
        tracing::trace!(line, output = outcome.output(), failure = outcome.walk.failure, is_without_effect);
        self.outcomes.insert(line.to_owned(), outcome.clone());
        Ok(outcome)
    }

    /// A later crash is the line's own only if some other line goes on to the same question, and gets by without one.
    pub fn is_outside(&self, outcome: &Outcome) -> bool {
        let gets_by = |other: &Rc<Outcome>| !other.fails() && other.next_question() == outcome.next_question();
        outcome.fails_at_once() || (outcome.fails() && self.outcomes.values().any(gets_by))
    }

    pub fn is_rejected(&self, outcome: &Outcome) -> bool {
        self.is_outside(outcome) || outcome.is_without_effect || outcome.sounds_like_error()
    }

    pub fn wordings(&self, outcome: &Outcome) -> Vec<String> {
        outcome.message.iter().map(|line| self.clues().wording(line)).collect()
    }

    /// Those that can be left to the student's wording. A message that ends the run may be its very result.
    pub fn error_messages(&self, outcome: &Outcome) -> Vec<String> {
        self.wordings(outcome).into_iter().filter(|wording| wording != ANY && outcome.is_without_effect).collect()
    }
}

/// The turn that refuses the line together with the next one, as a row may be with its column.
fn refused_later(walk: &Walk, at: usize, questions: &Questions) -> Option<usize> {
    let [asked, between, after] = walk.turns.get(at - 1..=at + 1)? else { return None };
    let has_answer =
        between.asks.as_ref().and_then(|it| questions.get(it)).is_some_and(|it| !it.answers.taken.is_empty());
    let line_of = |turn: &Turn| turn.asks.as_ref().map(|asking| asking.line.clone());
    let asks_again = line_of(after) == line_of(asked) && line_of(between) != line_of(asked);
    let only_asks = between.output.lines().filter(|line| !line.trim().is_empty()).count() <= 1;
    // A menu's choice is not to blame for what is refused after it.
    let is_always_next = walk
        .answers()
        .zip(&walk.turns[1..])
        .all(|((own, _), next)| Some(&own.line) != line_of(asked).as_ref() || line_of(next) == line_of(between));
    let is_refused = after.output.lines().any(sounds_like_error);
    (has_answer && asks_again && only_asks && is_always_next && is_refused && walk.typed.len() > at + 2)
        .then_some(at + 1)
}

fn message(walk: &Walk, at: usize, earlier: Option<usize>) -> Vec<String> {
    let lines = |turn: usize| {
        let lines = walk.turns.get(turn).into_iter().flat_map(|turn| turn.output.lines());
        Vec::from_iter(lines.filter(|line| !line.trim().is_empty()))
    };
    let (mut own, asked) = (lines(at), earlier.map(lines).unwrap_or_default());
    if walk.turns.get(at).is_some_and(|turn| turn.asks.is_some()) {
        own.pop();
    }
    own.into_iter().filter(|line| !asked.contains(line) || sounds_like_error(line)).map(str::to_owned).collect()
}
