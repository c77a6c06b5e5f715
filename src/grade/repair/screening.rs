//! Sorts versions of a program by a few runs that need no referee.

use anyhow::Result;

use crate::grade::locate::{Episode, spread};
use crate::lang::probe::{Probed, TracedReply};
use crate::model::finding::Finding;
use crate::model::witness::{Testimony, Witness};

const MOST_FAILING: usize = 4;
const MOST_PASSING: usize = 6;
/// The gain of a run that has changed, where nothing tells whether for the better.
const UNKNOWN_GAIN: f64 = 0.5;

/// A witness, and what the program did in it before.
struct Precedent {
    witness: Witness,
    steps: Vec<TracedReply>,
}

impl Precedent {
    fn of(witness: &Witness, choice: usize, copy: &mut Probed<'_>) -> Result<Self> {
        Ok(Self { witness: witness.clone(), steps: copy.repeat(witness, choice)? })
    }

    fn gain(&self, steps: &[TracedReply]) -> f64 {
        let before = Episode { witness: &self.witness, steps: self.steps.clone() };
        let is_blind = before.is_as_expected() && !steps.iter().any(TracedReply::has_failed);
        match before.gain(steps) {
            _ if before.looks_like(steps) => 0.0,
            0.0 if is_blind => UNKNOWN_GAIN,
            gain => gain,
        }
    }

    /// What a version does to its arguments is left to the referee.
    fn is_kept(&self, steps: &[TracedReply]) -> bool {
        let is_same = |(own, new): (&TracedReply, &TracedReply)| match own.result {
            Some(_) => own.result == new.result,
            None => own.looks_like(new),
        };
        // A run that passes may still have a slip in format, which a version can put right.
        let is_tidier = || Episode { witness: &self.witness, steps: self.steps.clone() }.gain(steps) > 0.0;
        self.steps.len() == steps.len() && (self.steps.iter().zip(steps).all(is_same) || is_tidier())
    }
}

pub struct Screening {
    /// The first is the one that a version must do better in.
    failing: Vec<Precedent>,
    passing: Vec<Precedent>,
    /// Runs that were failed by a version which had passed the others.
    traps: Vec<Precedent>,
}

pub fn can_be_repeated(witness: &Witness) -> bool {
    matches!(witness, Witness::Run { .. } | Witness::Calls { .. })
}

impl Screening {
    pub fn new(fault: &Finding, testimonies: &[Testimony], copy: &mut Probed<'_>) -> Result<Self> {
        let mut sample = |cause, first: Option<&Witness>, most| -> Result<Vec<Precedent>> {
            let alike = testimonies.iter().filter(|it| it.fault == cause && can_be_repeated(&it.witness));
            let witnesses = first.into_iter().chain(spread(alike.map(|it| &it.witness).collect(), most));
            witnesses.map(|witness| Precedent::of(witness, 0, copy)).collect()
        };
        let failing = sample(Some(fault.cause()), fault.witness.as_deref(), MOST_FAILING)?;
        Ok(Self { failing, passing: sample(None, None, MOST_PASSING)?, traps: Vec::new() })
    }

    pub fn add_trap(&mut self, witness: &Witness, choice: usize, copy: &mut Probed<'_>) -> Result<()> {
        self.traps.push(Precedent::of(witness, choice, copy)?);
        Ok(())
    }

    /// Up to 1, for a version that puts every failing run right. `None` if it is below `least`, or spoils a passing run.
    pub fn merit(&mut self, choice: usize, least: f64, copy: &mut Probed<'_>) -> Result<Option<f64>> {
        let mut merit = 1.0;
        for (at, run) in self.failing.iter().enumerate() {
            let gain = run.gain(&copy.repeat(&run.witness, choice)?);
            merit -= (1.0 - gain.max(0.0)) / self.failing.len() as f64;
            if merit < least || (at == 0 && gain <= 0.0) {
                return Ok(None);
            }
        }
        for trap in &self.traps {
            if trap.gain(&copy.repeat(&trap.witness, choice)?) <= 0.0 {
                return Ok(None);
            }
        }
        for at in 0..self.passing.len() {
            if !self.passing[at].is_kept(&copy.repeat(&self.passing[at].witness, choice)?) {
                // The run that has caught one version is likely to catch the next.
                self.passing.swap(0, at);
                return Ok(None);
            }
        }
        Ok(Some(merit))
    }
}
