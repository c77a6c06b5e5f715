//! Plays a program and judges what it does. Nothing here knows a process, a file or a JVM.

pub mod console;
mod diff;
mod format;
pub mod matches;
mod replay;
mod session;
pub mod stones;
mod stops;
mod tally;
mod words;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use self::replay::Replay;
use crate::code::Code;
use crate::finding::Finding;
use crate::lab::Lab;

const WARM_SHRINK_RUNS: usize = 60;
const COLD_SHRINK_RUNS: usize = 6;

/// What a referee is asked to do.
pub struct Brief<'a> {
    pub lab: &'a Lab,
    pub seed: u64,
    pub selection: &'a Selection,
    /// Whether a run is cheap enough for the full exploration.
    pub warm: bool,
    /// Whether the runner reports what the lab's method returns.
    pub watched: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Selection {
    #[default]
    All,
    Scenario(String),
    Replay(Replay),
}

impl Brief<'_> {
    fn explore_runs(&self) -> usize {
        match (self.selection, self.warm) {
            (Selection::All, true) => self.lab.explore.runs,
            (Selection::All, false) => self.lab.explore.process_runs,
            _ => 0,
        }
    }

    /// How many runs may be spent on shortening the input of one fault.
    fn shrink_runs(&self) -> usize {
        match (self.selection, self.warm) {
            (Selection::All, true) => WARM_SHRINK_RUNS,
            (Selection::All, false) => COLD_SHRINK_RUNS,
            _ => 0,
        }
    }

    fn selects(&self, scenario: &str) -> bool {
        match self.selection {
            Selection::All => true,
            Selection::Scenario(name) => name == scenario,
            Selection::Replay(_) => false,
        }
    }

    /// A run's seed depends on its name alone, so `--scenario` repeats it. It is short, since
    /// students retype it.
    fn seed_for(&self, run: &str) -> u64 {
        let hash = blake3::Hasher::new().update(&self.seed.to_le_bytes()).update(run.as_bytes()).finalize();
        hash.as_bytes()[..8].iter().fold(0, |seed, byte| seed << 8 | u64::from(*byte)) % 1_000_000
    }
}

#[derive(Default)]
pub struct Verdict {
    pub findings: Vec<Finding>,
    /// By check. A check that is absent was never tried.
    pub credits: BTreeMap<String, Credit>,
    pub scenarios: Vec<ScenarioResult>,
    pub runs: usize,
    /// Files that are no part of the program, and whose style does not count.
    pub ignored_files: Vec<String>,
}

impl Verdict {
    pub fn earn(&mut self, check: &str, share: f64) {
        self.credits.insert(check.to_owned(), Credit { share, blocked_by: None });
    }

    /// The fault that kept a check from being tried at all.
    pub fn blocker(&self) -> Option<Code> {
        let blocks = |code: &Code| *code < Code::Format && !matches!(code, Code::NoErrorMessage | Code::WrongRecord);
        let codes = || self.findings.iter().filter(|finding| finding.is_fault()).map(|finding| finding.code);
        codes().filter(blocks).min_by_key(|code| (*code == Code::Structure, *code))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Credit {
    /// From 0 to 1.
    pub share: f64,
    /// The fault that kept some of the check from being reached.
    pub blocked_by: Option<Code>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScenarioResult {
    pub name: String,
    pub outcome: Outcome,
    /// The faults that it showed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub codes: Vec<Code>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Passed,
    Failed,
    NotReached,
}

impl Outcome {
    pub fn name(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::NotReached => "not-reached",
        }
    }
}
