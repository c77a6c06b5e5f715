//! Measures a lab by the wrong programs that it lets through.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use anyhow::{Context, Result};

use super::Grader;
use super::evidence::Pass;
use crate::judge::Selection;
use crate::lang::{self, mutation};
use crate::model::check::{self, Check, Observes};
use crate::model::code;
use crate::model::finding::Finding;
use crate::model::source::{DataFile, SourceFile, Submission};

/// Enough for a mutant that does not loop for ever, if the solution itself gets by with it.
pub const CPU_SECONDS: f64 = 0.5;

/// A program that is meant to be wrong.
pub struct Variant {
    /// The first line names it, and any others show it.
    pub about: Vec<String>,
    pub submission: Submission,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fate {
    DoesNotCompile,
    /// With the share of the logic checks that it still earns.
    Caught(f64),
    Review,
    Missed,
}

/// Every mutant of a solution, in the order of its source.
pub fn mutants(files: &[SourceFile], data: &[DataFile]) -> Vec<Variant> {
    let mut variants = Vec::new();
    for (at, file) in files.iter().enumerate() {
        for mutation in
            lang::of_file(&file.path).into_iter().flat_map(|language| mutation::all(language.syntax(), file))
        {
            let before = file.line(mutation.line).unwrap_or("").trim();
            let mut about = vec![format!("{}:{}", file.path, mutation.line), format!("- {before}")];
            about.extend((!mutation.changed.is_empty()).then(|| format!("+ {}", mutation.changed)));
            let mut submission = Submission { files: files.to_vec(), data: data.to_vec(), ..Submission::default() };
            submission.files[at] = mutation.file;
            variants.push(Variant { about, submission });
        }
    }
    variants
}

/// At most so many, evenly over the source.
pub fn spread(mut mutants: Vec<Variant>, most: usize) -> Vec<Variant> {
    let (all, mut index) = (mutants.len(), 0..);
    mutants.retain(|_| index.next().is_some_and(|at| at * most.min(all) % all < most));
    mutants
}

impl Grader<'_> {
    pub fn impostors(&self) -> Result<Vec<Variant>> {
        let impostors =
            self.lab.panel.impostors(&self.whole_plan(self.lab.seed_of_runs(self.options.seed)))?.into_iter();
        let variant = |about: String, files| Variant {
            about: vec![about],
            submission: Submission { files, ..Submission::default() },
        };
        Ok(impostors.map(|impostor| variant(impostor.about, impostor.files)).collect())
    }

    /// Judges a program in any language, whether or not the lab accepts it. Also gives its first logic fault.
    pub fn fate(&self, submission: &Submission) -> Result<(Fate, Option<Finding>)> {
        let examination = if self.lab.lang.wanted.only_files {
            self.examine_files(submission, &Selection::All, Pass::Private)
        } else {
            let programs = self.toolchains.programs(lang::ALL, &self.lab.lang, &submission.files, &[])?.into_iter();
            let program =
                programs.min_by_key(|program| (!program.starts, !program.reads, Reverse(program.sources.len())));
            self.examine_program(submission, &program.context("there is no program")?, &Selection::All, Pass::Private)
        };
        let verdict = examination.verdict?;
        let faults = || verdict.findings.iter().filter(|finding| finding.is_fault() && finding.code != code::FORMAT);
        let fault = faults().min_by_key(|finding| finding.code == code::UNREADABLE).cloned();
        let is_logic = |check: &Check| check.observes == Observes::Runs && *check != check::FORMAT;
        let worth = |check: Check| self.lab.rubric.categories.iter().map(|category| category.worth(check)).sum::<f64>();
        let checks: BTreeSet<Check> = self.lab.rubric.checks().filter(is_logic).collect();
        let earned: f64 = checks.iter().map(|check| worth(*check) * verdict.share(*check).unwrap_or(0.0)).sum();
        let fate = match fault.as_ref().map(|fault| fault.code) {
            Some(found) if found == code::COMPILE_ERROR => Fate::DoesNotCompile,
            Some(found) if found == code::UNREADABLE => Fate::Review,
            Some(_) => Fate::Caught(earned / checks.into_iter().map(worth).sum::<f64>().max(f64::MIN_POSITIVE)),
            None => Fate::Missed,
        };
        Ok((fate, fault))
    }
}
