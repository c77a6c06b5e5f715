//! Finds input outside the lab on which programs differ that pass all of it.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use anyhow::Result;
use rayon::prelude::*;

use super::batch::{Batch, Outcome};
use super::intake::class::Student;
use crate::model::dissent::{Example, Key};

/// Each costs as much as grading it again, so only a sample of the class is tried.
const MOST_SCOUTED: usize = 8;
const MOST_GAPS: usize = 3;

pub struct Gap {
    pub example: Example,
    /// The places in the class of those who differ from the reference there.
    pub differing: Vec<usize>,
    /// How many programs were tried.
    pub tried: usize,
}

pub fn find(batch: &Batch<'_>, students: &[Student], outcomes: &[Arc<Outcome>]) -> Result<Vec<Gap>> {
    let mut seen = HashSet::new();
    let passes = |at: &usize| outcomes[*at].has_run && outcomes[*at].dissents.all.is_empty();
    let passing = (0..outcomes.len()).filter(passes).filter(|at| seen.insert(outcomes[*at].digest.bare_code));
    let passing = Vec::from_iter(passing);
    if passing.len() < 2 {
        return Ok(Vec::new());
    }
    let sample = Vec::from_iter(passing.iter().copied().step_by(passing.len().div_ceil(MOST_SCOUTED)));
    let scout = |at: &usize| Ok(batch.scout(&students[*at], &outcomes[*at].choice)?.map(|examples| (*at, examples)));
    let scouted = Vec::from_iter(sample.par_iter().map(scout).collect::<Result<Vec<_>>>()?.into_iter().flatten());

    let mut by_input = BTreeMap::<Key, Vec<(usize, &Example)>>::new();
    for (at, examples) in &scouted {
        examples.iter().for_each(|example| by_input.entry(example.dissent.input).or_default().push((*at, example)));
    }
    let mut gaps = Vec::new();
    for answers in by_input.into_values() {
        let (example, mut differing) = (answers[0].1, Vec::from_iter(answers.iter().map(|(at, _)| *at)));
        differing.dedup();
        let all_agree = differing.len() == scouted.len() && answers.iter().all(|(_, it)| it.dissent == example.dissent);
        if !all_agree && !example.scenario_key.is_empty() {
            gaps.push(Gap { example: example.clone(), differing, tried: scouted.len() });
        }
    }
    // Inputs that part the same programs most likely show the same gap.
    let mut told = HashSet::new();
    gaps.sort_by_key(|gap| gap.example.size());
    gaps.retain(|gap| told.insert(gap.differing.clone()));
    gaps.truncate(MOST_GAPS);
    Ok(gaps)
}
