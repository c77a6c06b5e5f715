//! Runs a traced copy of the solution, and notes what it asks and which ways it takes.

use std::collections::BTreeSet;

use anyhow::Result;

use crate::base::{interrupt, text};
use crate::draft::clues::{ANY, Clues};
use crate::judge::trials::stops;
use crate::lang::probe::{Event, Sketch};
use crate::model::input::Input;
use crate::model::subject::{Invocation, Reply, Stop, Subject};

/// Something that one run may do and another not.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Branch {
    Runs(usize),
    Tests(usize, bool),
    Prints(String),
    /// An entry at this question gets an error message, perhaps as the one before it did.
    Refuses {
        question: String,
        again: bool,
    },
}

/// A place where the solution waits for a line.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Asking {
    /// The wording of its last line.
    pub line: String,
    /// The statement that reads.
    pub site: Option<usize>,
}

/// A number that a test has compared the typed one with.
#[derive(Clone)]
pub struct Operand {
    pub expression: String,
    pub value: i64,
}

#[derive(Clone)]
pub struct Turn {
    pub output: String,
    pub branches: BTreeSet<Branch>,
    pub operands: Vec<Operand>,
    pub draws: bool,
    /// `None` if the run ends here.
    pub asks: Option<Asking>,
}

#[derive(Clone)]
pub struct Walk {
    pub start: Invocation,
    pub typed: Vec<Input>,
    /// One at the start, and one for each typed line.
    pub turns: Vec<Turn>,
    /// How it crashed, hung or lost its way, if it did.
    pub failure: Option<String>,
    pub status: Option<i32>,
}

impl Walk {
    pub fn last(&self) -> &Turn {
        &self.turns[self.turns.len() - 1]
    }

    pub fn ends(&self) -> bool {
        self.failure.is_none() && self.last().asks.is_none()
    }

    pub fn branches(&self) -> BTreeSet<Branch> {
        self.branches_from(0)
    }

    pub fn branches_from(&self, turn: usize) -> BTreeSet<Branch> {
        self.turns.iter().skip(turn).flat_map(|turn| turn.branches.iter().cloned()).collect()
    }

    pub fn output_from(&self, turn: usize) -> String {
        self.turns.iter().skip(turn).map(|turn| turn.output.as_str()).collect()
    }

    /// Each typed line, with where it was typed.
    pub fn answers(&self) -> impl Iterator<Item = (&Asking, &Input)> {
        self.turns.iter().filter_map(|turn| turn.asks.as_ref()).zip(&self.typed)
    }
}

pub struct Walker<'a> {
    pub subject: Box<dyn Subject + 'a>,
    /// `None` if the subject is the plain solution, of which only the output is known.
    pub sketch: Option<&'a Sketch<'a>>,
    pub clues: &'a Clues,
    /// In one walk.
    pub most_lines: usize,
}

impl Walker<'_> {
    /// Types `first`, and then what `next` gives.
    pub fn walk(
        &mut self,
        start: &Invocation,
        first: &[Input],
        mut next: impl FnMut(&Walk, &Asking) -> Option<Input>,
    ) -> Result<Walk> {
        interrupt::check()?;
        let mut walk = Walk { start: start.clone(), typed: Vec::new(), turns: Vec::new(), failure: None, status: None };
        let reply = self.subject.start(start)?;
        self.note(&mut walk, reply);
        while let Some(asking) = &walk.last().asks {
            let Some(line) = first.get(walk.typed.len()).cloned().or_else(|| next(&walk, asking)) else { break };
            let reply = self.subject.send(&line)?;
            walk.typed.push(line);
            self.note(&mut walk, reply);
        }
        walk.status = self.subject.status().filter(|_| walk.ends());
        Ok(walk)
    }

    pub fn replay(&mut self, start: &Invocation, lines: &[Input]) -> Result<Walk> {
        self.walk(start, lines, |_, _| None)
    }

    fn note(&self, walk: &mut Walk, Reply { mut output, stop, .. }: Reply) {
        let events = self.sketch.map(|sketch| sketch.events_in(&mut output)).unwrap_or_default();
        let output = text::on_screen(&output).into_owned();
        let is_endless = events.contains(&Event::OutOfFuel);
        let is_past_the_end = stop == Stop::Waiting && walk.typed.last() == Some(&Input::End);
        walk.failure = stops::explain(&stop).map(|finding| finding.message);
        if is_endless || is_past_the_end {
            walk.failure = Some("It does not come to an end.".to_owned());
        }
        // A mean of nothing is no more in the handout than a crash is.
        if let Some(word) = output.split(|c: char| !c.is_alphanumeric()).find(|word| NO_NUMBERS.contains(word)) {
            walk.failure.get_or_insert(format!("It prints {word} for a number."));
        }

        let mut branches = BTreeSet::new();
        let mut site = walk.turns.last().and_then(|turn| turn.asks.as_ref()?.site);
        let (read_at, mut draws) = (site, false);
        for event in &events {
            match *event {
                Event::At(at) => {
                    site = Some(at);
                    draws |= self.sketch.is_some_and(|sketch| sketch.sites[at].draws);
                    branches.insert(Branch::Runs(at));
                }
                Event::Tested(at, outcome) => _ = branches.insert(Branch::Tests(at, outcome)),
                _ => {}
            }
        }
        let lines = || output.lines().filter(|line| !line.trim().is_empty());
        let wordings = lines().take(MOST_WORDED_LINES).map(|line| self.clues.wording(line));
        branches.extend(wordings.filter(|wording| wording != ANY && self.sketch.is_none()).map(Branch::Prints));

        let line = self.clues.wording(lines().next_back().unwrap_or(""));
        let asks = (stop == Stop::Waiting && walk.failure.is_none()).then_some(Asking { line, site });
        let operands = self.operands(&events, read_at, walk.typed.last().and_then(Input::number));
        walk.turns.push(Turn { output, branches, operands, draws, asks });
    }

    /// What stands beside the typed number in a test, or is in the very test that reads it.
    fn operands(&self, events: &[Event], read_at: Option<usize>, typed: Option<i64>) -> Vec<Operand> {
        let (Some(sketch), Some(typed)) = (self.sketch, typed) else { return Vec::new() };
        let seen = events.iter().filter_map(|event| match event {
            Event::Saw(label, value) => Some((&sketch.labels[*label], value.parse::<i64>().ok()?)),
            _ => None,
        });
        let seen = Vec::from_iter(seen.filter(|(label, _)| label.is_compared()).take(MOST_OPERANDS));
        let meets_typed = |site: usize| {
            read_at == Some(site) || seen.iter().any(|(label, value)| label.site == site && *value == typed)
        };
        let others = seen.iter().filter(|(label, value)| *value != typed && meets_typed(label.site));
        others.map(|(label, value)| Operand { expression: label.text.clone(), value: *value }).collect()
    }
}

const NO_NUMBERS: [&str; 2] = ["NaN", "nan"];
const MOST_WORDED_LINES: usize = 20;
/// Later tests are about the results, and not about what was typed.
const MOST_OPERANDS: usize = 6;
