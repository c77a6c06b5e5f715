//! When further runs of a program would cost more than they can tell.

use super::run::Run;
use crate::model::code;
use crate::model::finding::Cause;

/// After this many kills nothing more is run, so that a program that always hangs ends soon.
const MOST_KILLS: usize = 10;
/// After this many runs stopped by force, only scenarios are still run.
const MOST_OVERRUNS: usize = 12;
/// Each run has another seed, so this many rule out a crash that is only likely.
const MOST_EARLY_DEATHS: usize = 12;
/// So many runs that hang before they read show a program that never does.
const MOST_EARLY_HANGS: usize = 2;

#[derive(Default)]
pub struct Budget {
    runs: usize,
    overruns: usize,
    kills: usize,
    early_hangs: usize,
    /// The crash that has ended every run before its first read.
    early_death: Option<Cause>,
}

impl Budget {
    pub fn spend(&mut self, run: &Run) {
        let has_not_read = run.exchanges.len() == 1;
        let death = run.cut_short_by().filter(|cause| cause.code == code::CRASH && has_not_read);
        if self.runs == 0 {
            self.early_death = death;
        } else if self.early_death != death {
            self.early_death = None;
        }
        self.runs += 1;
        self.overruns += usize::from(run.overran);
        self.kills += usize::from(run.costly);
        self.early_hangs += usize::from(run.overran && has_not_read);
    }

    /// Whether another scenario can still tell anything new at a fair price.
    pub fn may_run(&self) -> bool {
        let never_reads = self.runs >= MOST_EARLY_HANGS && self.early_hangs == self.runs;
        let always_dies = self.runs >= MOST_EARLY_DEATHS && self.early_death.is_some();
        !never_reads && !always_dies && self.kills < MOST_KILLS
    }

    pub fn may_explore(&self) -> bool {
        self.may_run() && self.overruns < MOST_OVERRUNS
    }
}
