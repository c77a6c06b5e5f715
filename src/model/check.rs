//! A check is one thing that a referee observes, and that a rubric can give points for.

use std::cmp::Ordering;
use std::fmt;

use super::code::{self, Code};

#[derive(Clone, Copy, Debug)]
pub struct Check {
    /// As a rubric spells it.
    pub name: &'static str,
    pub observes: Observes,
    /// Faults that are only notes under a rubric with no check that asks for them.
    pub asks_for: &'static [Code],
    /// Further faults that it pays for, and which count under any rubric.
    pub pays_for: &'static [Code],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Observes {
    /// What the program reads and prints, in any language.
    Runs,
    /// Its compiled classes.
    Classes,
    /// The style of its source.
    Source,
    /// What it does with its memory, in a second build.
    Memory,
}

/// The exact form of the output, in any lab that compares it.
pub const FORMAT: Check = Check::of_runs("format").asking_for(&[code::FORMAT]);

pub const MEMORY_ERROR: Check = Check::new("memory-error", Observes::Memory).paying_for(&[code::MEMORY_ERROR]);
pub const MEMORY_LEAK: Check = Check::new("memory-leak", Observes::Memory).asking_for(&[code::MEMORY_LEAK]);

impl Check {
    pub const fn new(name: &'static str, observes: Observes) -> Self {
        Self { name, observes, asks_for: &[], pays_for: &[] }
    }

    pub const fn of_runs(name: &'static str) -> Self {
        Self::new(name, Observes::Runs)
    }

    pub const fn of_classes(name: &'static str) -> Self {
        Self::new(name, Observes::Classes)
    }

    /// A check that a lab's own files name. The name is kept for good, since a lab is loaded once.
    pub fn defined_by_lab(name: &str) -> Self {
        Self::of_runs(name.to_owned().leak())
    }

    pub const fn asking_for(self, asks_for: &'static [Code]) -> Self {
        Self { asks_for, ..self }
    }

    pub const fn paying_for(self, pays_for: &'static [Code]) -> Self {
        Self { pays_for, ..self }
    }

    pub fn concerns(self, code: Code) -> bool {
        self.asks_for.contains(&code) || self.pays_for.contains(&code)
    }
}

impl Ord for Check {
    fn cmp(&self, other: &Self) -> Ordering {
        self.name.cmp(other.name)
    }
}

impl PartialOrd for Check {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Check {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Check {}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
