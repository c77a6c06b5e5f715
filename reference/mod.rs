//! The reference programs: rules, strategy and dialogue, free of I/O.
//! `nim-reference` plays them, and the referees use the same code as their oracle.

pub(crate) mod matches;
pub(crate) mod rules;
pub(crate) mod stones;

use crate::lab::{Kind, Lab};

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
        Ok(match Lab::open(lab)?.kind {
            Kind::Matches(lab) => Self(Box::new(matches::Procedure::new(lab.settings, seed))),
            Kind::Stones(lab) => Self(Box::new(stones::Stones::new(lab.settings))),
        })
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
