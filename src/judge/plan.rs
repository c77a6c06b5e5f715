//! What an examiner is asked to do.

use anyhow::Result;

use super::Replay;
use super::trials::oracle::SubjectOracle;
use crate::lang::suite::{TestJob, TestReport};
use crate::model::dissent::Pardon;
use crate::model::limits::Explore;
use crate::model::oracle::Oracle;
use crate::model::rewording::Rewording;
use crate::model::rubric::Rubric;
use crate::model::subject::{Runner, Subject};

/// A run's seed lies below this, since students retype it.
pub const SHORT_SEEDS: u64 = 1_000_000;
const WARM_SHRINK_RUNS: usize = 60;
const COLD_SHRINK_RUNS: usize = 6;

pub struct Plan<'a> {
    /// The lab's name.
    pub lab: &'a str,
    /// The class that the handout asks for.
    pub class: &'a str,
    pub rubric: &'a Rubric,
    pub explore: Explore,
    pub seed: u64,
    pub selection: &'a Selection,
    /// Scenarios that are not run, whatever the selection.
    pub left_out: Vec<&'a str>,
    /// Only a host's runs are cheap enough for the full exploration.
    pub runner: Runner,
    pub reference: &'a dyn ReferenceSource,
    /// What people have answered.
    pub rewordings: &'a [Rewording],
    pub pardons: &'a [Pardon],
    /// The runs only look for gaps in the lab, so they are to be other ones than it grades with.
    pub scouts: bool,
    /// False if nobody will read the findings, so that their input need not be short.
    pub shrinks: bool,
}

/// What a build is wanted for.
#[derive(Clone, Copy, PartialEq)]
pub enum Flavour {
    /// To be run from its start.
    Program,
    /// To have its functions and classes called.
    Library,
}

/// Builds the lab's reference when an examiner needs to run it.
pub trait ReferenceSource {
    fn open(&self, flavour: Flavour) -> Result<Box<dyn Subject + '_>>;

    /// Runs a suite, on the reference or on any other files.
    fn run_tests(&self, _job: &TestJob<'_>) -> Result<Vec<TestReport>> {
        anyhow::bail!("this lab runs no suite")
    }

    fn oracle(&self) -> Result<Box<dyn Oracle + '_>> {
        Ok(Box::new(SubjectOracle::new(self.open(Flavour::Program)?)))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Selection {
    #[default]
    All,
    Scenario(String),
    Replay(Replay),
}

impl Plan<'_> {
    pub fn explore_runs(&self) -> usize {
        match (self.selection, self.runner) {
            (Selection::All, Runner::Host) => self.explore.runs,
            (Selection::All, Runner::Process) => self.explore.process_runs,
            _ => 0,
        }
    }

    /// Calls are cheap, whichever runner makes the runs.
    pub fn explore_calls(&self) -> usize {
        if self.is_whole() { self.explore.runs } else { 0 }
    }

    pub fn is_whole(&self) -> bool {
        *self.selection == Selection::All
    }

    /// How many runs may be spent on shortening the input of one fault.
    pub fn shrink_runs(&self) -> usize {
        match (self.selection, self.runner) {
            // A shorter input might be one of the kind that is pardoned.
            _ if !self.shrinks || !self.pardons.is_empty() => 0,
            (Selection::All, Runner::Host) => WARM_SHRINK_RUNS,
            (Selection::All, Runner::Process) => COLD_SHRINK_RUNS,
            _ => 0,
        }
    }

    pub fn selects(&self, scenario: &str) -> bool {
        match self.selection {
            _ if self.left_out.contains(&scenario) => false,
            Selection::All => true,
            Selection::Scenario(name) => name == scenario,
            Selection::Replay(_) => false,
        }
    }

    /// A run's seed depends on its name alone, so `--scenario` repeats it.
    pub fn seed_for(&self, run: &str) -> u64 {
        let hash = blake3::Hasher::new().update(&self.seed.to_le_bytes()).update(run.as_bytes()).finalize();
        hash.as_bytes()[..8].iter().fold(0, |seed, byte| seed << 8 | u64::from(*byte)) % SHORT_SEEDS
    }
}
