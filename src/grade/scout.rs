//! Tries a program on input that the lab does not use. Nothing here bears on its grade.

use anyhow::Result;

use super::Grader;
use crate::examiners::Builds;
use crate::judge::Plan;
use crate::lang::Program;
use crate::model::dissent::Example;
use crate::model::source::Submission;

/// Any seed but that of grading would do.
const OTHER_SEED: u64 = 7919;

impl Grader<'_> {
    /// Where it differs from the reference. `None` if it is not plain which program to run, or it cannot be run.
    pub fn scout(&self, submission: &Submission) -> Result<Option<Vec<Example>>> {
        let lab = self.lab;
        let Some(program) = self.only_program(submission)? else { return Ok(None) };
        let Some(mut subject) = self.toolchains.build(&lab.lang, &program)?.subject else { return Ok(None) };
        let seed = lab.seed_of_runs(self.options.seed.wrapping_add(OTHER_SEED));
        let plan = Plan { scouts: true, shrinks: false, ..self.whole_plan(seed) };
        Ok(lab.panel.examine(&mut Builds::of(subject.as_mut()), &plan).ok().map(|verdict| verdict.dissents))
    }

    /// With its data. `None` if the submission holds several, or none.
    pub(super) fn only_program(&self, Submission { files, data, .. }: &Submission) -> Result<Option<Program>> {
        let lab = self.lab;
        let mut programs = self.toolchains.programs(&lab.languages, &lab.lang, files, &[])?;
        Ok(programs.pop().filter(|_| programs.is_empty()).map(|program| program.furnished(&lab.lang, files, data)))
    }
}
