//! How one program runs the Procedure, and the reading of its replies. `study` fills it in by experiment.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::picture::{self, Drawing};
use super::winner::Closings;
use crate::judge::text::words::{self, WordOrNumber, Words};
use crate::model::input::Input;
use crate::model::subject::{Reply, Stop};
use crate::model::value::Value;

/// The handout's names for the state.
pub const PILES: &str = "piles";
pub const PLAYER: &str = "player";

/// A word or a number, with the words on either side of it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mention {
    pub name: String,
    context: [String; 2],
}

pub fn mentions(text: &str) -> Vec<Mention> {
    let tokens = picture::tokens(text);
    let word = |at: Option<usize>| match at.and_then(|at| tokens.get(at)) {
        Some(WordOrNumber::Word(word)) => word.clone(),
        _ => String::new(),
    };
    let mention = |(at, token): (usize, &WordOrNumber)| Mention {
        name: token.number().map_or_else(|| word(Some(at)), |number| number.to_string()),
        context: [word(at.checked_sub(1)), word(Some(at + 1))],
    };
    tokens.iter().enumerate().map(mention).collect()
}

impl Mention {
    pub fn is_in_place_of(&self, other: &Self) -> bool {
        self.context == other.context
    }

    pub fn follows(&self, words: &[String]) -> bool {
        WordOrNumber::Word(self.context[0].clone()).is_in(words)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Asks {
    Pile,
    Count,
}

/// One reply.
#[derive(Clone)]
pub struct ReadReply {
    /// The object's own, or else as last drawn.
    pub piles: Option<Vec<i64>>,
    pub field: Option<i64>,
    /// All but the rows of the board.
    pub lines: Vec<String>,
    pub is_drawn: bool,
    pub question: String,
    pub stop: Stop,
}

#[derive(Default)]
pub struct Conventions {
    pub drawing: Drawing,
    /// The skeleton of a row of the board.
    pub row: Option<String>,
    /// The answers to the questions before the first move. `None` if it never gets that far.
    pub setup: Option<Vec<Input>>,
    pub pile_questions: HashSet<String>,
    pub count_questions: HashSet<String>,
    /// Whether an unknown question after a bad pile wants the count.
    pub wants_count: HashMap<String, bool>,
    /// Skeletons of the lines that valid moves bring, short of the end.
    pub usual: HashSet<String>,
    /// The `player` field tells whose turn it is. Otherwise the screen does.
    pub trusts_field: bool,
    /// What is printed in one player's turns only.
    pub turns: BTreeMap<Mention, i64>,
    pub closings: Closings,
}

impl Conventions {
    /// `output` is the reply's text as the run has recorded it.
    pub fn read(&mut self, output: &str, reply: Reply) -> ReadReply {
        let unjoined = picture::unjoin(output);
        let (drawn, lines) = self.drawing.read(&unjoined, &mut self.row);
        ReadReply {
            is_drawn: drawn.is_some(),
            piles: reply.fields.get(PILES).and_then(Value::as_integers).or(drawn),
            field: reply.fields.get(PLAYER).and_then(Value::integer),
            lines: lines.into_iter().map(str::to_owned).collect(),
            question: words::question(output),
            stop: reply.stop,
        }
    }

    /// One prompt for both numbers tells nothing.
    pub fn asks(&self, seen: &ReadReply) -> Option<Asks> {
        match [&self.pile_questions, &self.count_questions].map(|known| known.contains(&seen.question)) {
            _ if seen.stop != Stop::Waiting => None,
            [true, false] => Some(Asks::Pile),
            [false, true] => Some(Asks::Count),
            _ => None,
        }
    }

    pub fn player(&self, seen: &ReadReply) -> Option<i64> {
        if self.trusts_field { seen.field } else { self.shown_player(seen) }
    }

    pub fn shown_player(&self, seen: &ReadReply) -> Option<i64> {
        seen.lines
            .iter()
            .flat_map(|line| mentions(line))
            .filter_map(|mention| self.turns.get(&mention))
            .next_back()
            .copied()
    }

    /// The lines that valid moves have not brought.
    pub fn novel<'a>(&self, seen: &'a ReadReply) -> Vec<&'a str> {
        seen.lines.iter().map(String::as_str).filter(|line| !self.usual.contains(&Words::of(line).skeleton)).collect()
    }
}
