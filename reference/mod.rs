//! The reference programs: rules, strategy and dialogue, free of I/O.
//! `nim-reference` plays them, and the referees use the same code as their oracle.

pub(crate) mod matches;
pub(crate) mod rules;
pub(crate) mod stones;

use anyhow::{Result, bail};

use crate::lab::{Kind, Lab};
use crate::program::{Program, Reply, Stop};

/// A lab's reference program, played one typed line at a time.
///
/// ```
/// let mut nim = nimgrade::Reference::open("stones", 0).unwrap();
/// assert_eq!(nim.start(), "Stones for pile 0? ");
/// assert_eq!(nim.answer("4"), "Stones for pile 1? ");
/// assert!(!nim.is_finished());
/// ```
pub struct Reference(Box<dyn Dialogue>);

pub(crate) trait Dialogue {
    fn start(&mut self) -> String;
    fn answer(&mut self, line: &str) -> String;
    fn is_finished(&self) -> bool;
}

impl Reference {
    /// Opens a built-in lab by name, or a lab folder. `seed` decides any random set-up.
    pub fn open(lab: &str, seed: u64) -> Result<Self, Box<dyn std::error::Error + Send + Sync>> {
        Ok(Self(dialogue(&Lab::open(lab)?.kind, seed)?))
    }

    /// What the program prints before it first reads.
    pub fn start(&mut self) -> String {
        self.0.start()
    }

    /// What the program prints after `line` is typed.
    pub fn answer(&mut self, line: &str) -> String {
        self.0.answer(line)
    }

    /// Whether the program has ended.
    pub fn is_finished(&self) -> bool {
        self.0.is_finished()
    }
}

fn dialogue(kind: &Kind, seed: u64) -> Result<Box<dyn Dialogue>> {
    Ok(match kind {
        Kind::Stones(lab) => Box::new(stones::Stones::new(lab.settings.clone())),
        Kind::Matches(lab) => Box::new(matches::Procedure::new(lab.settings.clone(), seed)),
        Kind::Console(_) => bail!("this lab is not a Nim: its reference is the program in its own `reference` folder"),
    })
}

/// The reference as a program for a referee to play, with no process.
pub(crate) struct Oracle<'a> {
    kind: &'a Kind,
    running: Option<Box<dyn Dialogue>>,
}

impl<'a> Oracle<'a> {
    pub fn new(kind: &'a Kind) -> Self {
        Self { kind, running: None }
    }
}

impl Program for Oracle<'_> {
    fn start(&mut self, seed: u64) -> Result<Reply> {
        Ok(Reply::new(self.running.insert(dialogue(self.kind, seed)?).start(), Stop::Waiting))
    }

    fn send(&mut self, line: &str) -> Result<Reply> {
        let Some(dialogue) = &mut self.running else { bail!("the reference is not running") };
        Ok(Reply::new(dialogue.answer(line), if dialogue.is_finished() { Stop::Exited } else { Stop::Waiting }))
    }
}
