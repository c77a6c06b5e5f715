//! Where a program answers otherwise than the reference, in a form that a whole class can be compared by.

use serde::{Deserialize, Serialize};

use crate::base::text;

const LONGEST_ANSWER: usize = 160;
/// A program keeps so many of its dissents in words, the shortest first.
const MOST_EXAMPLES: usize = 3;

/// Stands for an input or an answer. Decisions store it, so it must not change from one version to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Key(u64);

impl Key {
    pub fn of(text: &str) -> Self {
        Self(blake3::hash(text.as_bytes()).as_bytes()[..6].iter().fold(0, |key, byte| key << 8 | u64::from(*byte)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Dissent {
    pub input: Key,
    /// The same for answers that differ only in wording.
    pub answer: Key,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Example {
    pub dissent: Dissent,
    /// The key of a scenario that takes the `lines`. Empty if no scenario can.
    pub scenario_key: String,
    /// What is typed or called.
    pub lines: Vec<String>,
    pub reference: String,
    pub program: String,
}

impl Example {
    pub fn input(&self) -> String {
        text::shorten(&self.lines.join("; "), LONGEST_ANSWER)
    }

    /// The text of a scenario's file.
    pub fn scenario(&self) -> String {
        format!("{} = {}", self.scenario_key, toml::Value::from(self.lines.clone()))
    }

    pub fn size(&self) -> (usize, usize) {
        (self.lines.len(), self.lines.iter().map(String::len).sum())
    }
}

/// An answer on one line, for a person to read.
pub fn brief(answer: &str) -> String {
    let lines = Vec::from_iter(answer.lines().map(str::trim).filter(|line| !line.is_empty()));
    if lines.is_empty() { "nothing".to_owned() } else { text::shorten(&lines.join(" / "), LONGEST_ANSWER) }
}

/// All of one program's.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Dissents {
    /// In order, and each once.
    pub all: Vec<Dissent>,
    pub examples: Vec<Example>,
}

impl Dissents {
    pub fn of(mut examples: Vec<Example>) -> Self {
        let mut all = Vec::from_iter(examples.iter().map(|example| example.dissent));
        all.sort_unstable();
        all.dedup();
        examples.sort_by_key(|example| (example.size(), example.dissent));
        examples.dedup_by_key(|example| example.dissent);
        examples.truncate(MOST_EXAMPLES);
        Self { all, examples }
    }

    pub fn answer_to(&self, input: Key) -> Option<Key> {
        self.all.binary_search_by_key(&input, |dissent| dissent.input).ok().map(|at| self.all[at].answer)
    }
}

/// A person's decision that a dissent costs nothing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Pardon {
    pub input: Key,
    /// `None` if the input is left out, whatever the answer.
    pub answer: Option<Key>,
}

impl Pardon {
    pub fn covers(&self, dissent: Dissent) -> bool {
        self.input == dissent.input && self.answer.is_none_or(|answer| answer == dissent.answer)
    }

    /// As a decision stores it.
    pub fn spelling(&self) -> String {
        let answer = self.answer.map(|Key(answer)| format!("={answer:x}"));
        format!("{:x}{}", self.input.0, answer.unwrap_or_default())
    }

    pub fn parse(text: &str) -> Option<Self> {
        let key = |text: &str| u64::from_str_radix(text, 16).ok().map(Key);
        match text.split_once('=') {
            Some((input, answer)) => Some(Self { input: key(input)?, answer: Some(key(answer)?) }),
            None => Some(Self { input: key(text)?, answer: None }),
        }
    }
}

pub fn is_pardoned(dissent: Dissent, pardons: &[Pardon]) -> bool {
    pardons.iter().any(|pardon| pardon.covers(dissent))
}
