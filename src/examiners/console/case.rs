//! One run of a program beside the reference's, and the simpler runs that may show the same fault.

use super::play::Played;
use super::script::Script;
use super::setup::Setup;
use super::template::Filled;
use super::transcript::Transcript;
use crate::judge::chance::Sample;
use crate::judge::text::mark::{self, Mark};
use crate::judge::trials::scenario::Scenario;
use crate::judge::trials::shrink::Failing;
use crate::judge::values::simpler::cuts;
use crate::model::code::Code;
use crate::model::input::Input;
use crate::model::oracle::Draw;
use crate::model::subject::Invocation;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Scenario,
    Generated,
    /// Its faults are shown, but earn or cost nothing of their own.
    Example,
    /// It is run only for what it tells about the program's wording.
    Learning,
}

pub struct Case<'a> {
    pub purpose: Purpose,
    pub scenario: Option<&'a Scenario<Script>>,
    pub marks: Vec<&'a Mark>,
    pub setup: Setup,
    pub reference: Transcript,
    pub played: Played,
    pub draws: Vec<(Draw, usize)>,
    pub is_cut_short: bool,
}

impl Case<'_> {
    pub fn sample(&self) -> Sample<'_> {
        Sample { draws: &self.draws, is_fair: self.played.run.seed < Invocation::LEANING_SEEDS[0] }
    }

    pub fn has_free_message(&self, reply: &str) -> bool {
        reply.lines().any(|line| mark::is_free(line, &self.marks))
    }

    /// For each typed line, whether the reference refuses it.
    pub fn refusals(&self) -> Vec<bool> {
        self.reference.replies.iter().skip(1).map(|reply| self.has_free_message(reply)).collect()
    }
}

pub struct FailingRun {
    /// Up to the fault.
    pub lines: Vec<Input>,
    pub refused: Vec<bool>,
    /// The lines that it keeps of its generated files, and those files.
    pub files: Option<(Vec<usize>, Filled)>,
    pub seed: u64,
    pub code: Code,
    pub length: (usize, u64),
    /// So many of its last stretches are tried alone.
    pub most_tails: usize,
}

impl Failing for FailingRun {
    type Proposal = (Setup, Vec<Input>);

    fn simpler(&self) -> impl Iterator<Item = Self::Proposal> {
        let shorter_files =
            self.files.iter().flat_map(|(kept, filled)| cuts(kept).filter_map(|fewer| filled.keeping(&fewer)));
        let setup = self.files.as_ref().and_then(|(kept, filled)| filled.keeping(kept)).unwrap_or_default();
        let simpler_lines = self.simpler_lines().into_iter().map(move |lines| (setup.clone(), lines));
        shorter_files.map(|setup| (setup, self.lines.clone())).chain(simpler_lines)
    }
}

impl FailingRun {
    fn simpler_lines(&self) -> Vec<Vec<Input>> {
        let lines = &self.lines;
        let with = |at: usize, line: Option<Input>| [&lines[..at], line.as_slice(), &lines[at + 1..]].concat();
        let taken = (0..lines.len()).filter(|at| at + 1 == lines.len() || self.refused.get(*at) != Some(&true));

        let mut all = vec![taken.map(|at| lines[at].clone()).collect()];
        all.extend((1..lines.len()).rev().take(self.most_tails).map(|from| lines[from..].to_vec()));
        all.extend((0..lines.len()).map(|at| with(at, None)));
        for (at, line) in lines.iter().enumerate() {
            let large = line.number().filter(|number| number.unsigned_abs() > 1);
            all.extend(large.map(|number| with(at, Some((number / 2).into()))));
        }
        all.retain(|proposal| proposal != lines);
        all
    }
}
