//! Tries the code of classmates who pass on the faults that have no fix yet. No points depend on it.

use std::collections::HashSet;
use std::sync::{Arc, LazyLock};

use anyhow::Result;
use rayon::prelude::*;

use super::batch::{Batch, Outcome};
use super::intake::class::Student;

/// More would add few new designs, and each is compared with every faulty program.
const MOST_DONORS: usize = 60;

pub fn repair_all(batch: &Batch<'_>, students: &[Student], outcomes: &[Arc<Outcome>]) -> Result<()> {
    let mut seen = HashSet::new();
    let all = || students.iter().zip(outcomes).filter(|(_, outcome)| outcome.has_run && !outcome.is_edited);
    let passing = all().filter(|(_, outcome)| outcome.digest.is_right && seen.insert(outcome.digest.bare_code));
    let passing = Vec::from_iter(passing.take(MOST_DONORS));
    if passing.is_empty() {
        return Ok(());
    }

    let donors =
        LazyLock::new(|| Vec::from_iter(passing.iter().filter_map(|(student, it)| batch.donor(student, &it.choice))));
    let mut seen = HashSet::new();
    // Two students who hand in the same files under one key have one stored result.
    let faulty = Vec::from_iter(all().filter(|(_, it)| it.digest.lacks_fix && seen.insert(it.key())));
    batch
        .pool()?
        .install(|| faulty.into_iter().par_bridge().try_for_each(|(student, it)| batch.repair(student, it, || &donors)))
}
