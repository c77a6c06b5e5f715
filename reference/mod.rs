//! The reference programs: rules, strategy and dialogue, free of I/O.
//! `nim-reference` plays them, and the referees use the same code as their oracle.

pub mod matches;
pub mod rules;
pub mod stones;
pub mod template;
pub mod wording;

use anyhow::{Result, bail};

use crate::model::input::Input;
use crate::model::subject::{Invocation, Reply, Runner, Stop, Subject};

pub trait Dialogue {
    fn start(&mut self) -> String;
    fn answer(&mut self, line: &str) -> String;
    fn is_finished(&self) -> bool;
}

/// A reference as a program for a referee to play, with no process.
pub struct BuiltInSubject<F> {
    /// Makes the dialogue for a seed.
    make: F,
    running: Option<Box<dyn Dialogue>>,
}

impl<F: Fn(u64) -> Box<dyn Dialogue>> BuiltInSubject<F> {
    pub fn new(make: F) -> Self {
        Self { make, running: None }
    }
}

impl<F: Fn(u64) -> Box<dyn Dialogue>> Subject for BuiltInSubject<F> {
    fn start(&mut self, run: &Invocation) -> Result<Reply> {
        let dialogue = (self.make)(run.seed);
        Ok(Reply::new(self.running.insert(dialogue).start(), Stop::Waiting))
    }

    fn send(&mut self, input: &Input) -> Result<Reply> {
        let Some(dialogue) = &mut self.running else { bail!("the reference is not running") };
        let Input::Line(line) = input else { return Ok(Reply::new("\n", Stop::Exited)) };
        Ok(Reply::new(dialogue.answer(line), if dialogue.is_finished() { Stop::Exited } else { Stop::Waiting }))
    }

    fn runner(&self) -> Runner {
        Runner::Host
    }
}
