//! Grades one submission: builds it, has it examined, and scores the verdict.

mod choose;
mod conclude;
mod confirm;
mod doubt;
mod evidence;
mod examine;
mod locate;
mod memory;
mod mend;
mod near_miss;
pub mod play;
mod reach;
mod recorder;
mod reference;
mod repair;
mod reprice;
mod score;
mod scout;
mod steady;
pub mod strength;
mod unread;
mod verify;

use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Instant;

use anyhow::Result;

use self::evidence::Pass;
use self::examine::Examination;
use self::locate::Standing;
use self::repair::FirstVerdict;
pub use self::reprice::reprice;
use crate::judge::Selection;
use crate::lab::Lab;
use crate::lang::Toolchains;
use crate::lang::probe::Donor;
use crate::model::finding::Finding;
use crate::model::points::Points;
use crate::model::result::{Graded, Status, Timing};
use crate::model::source::Submission;
use crate::model::subject::Runner;
use crate::sandbox::guards::Sandbox;
use crate::sandbox::{TooSlow, Workspace};

#[derive(Clone, Default)]
pub struct Options {
    pub seed: u64,
    pub selection: Selection,
    /// A command to play instead of the sources, and the folder that it runs in.
    pub command: Option<(String, PathBuf)>,
    /// How many submissions may be graded at once.
    pub jobs: usize,
}

pub struct Grader<'lab> {
    pub lab: &'lab Lab,
    pub options: Options,
    toolchains: Toolchains,
    reference_donor: OnceLock<Option<Donor>>,
}

impl<'lab> Grader<'lab> {
    pub fn new(lab: &'lab Lab, options: Options, sandbox: Sandbox) -> Result<Self> {
        let toolchains = Toolchains::new(Workspace::open(sandbox)?, options.jobs);
        Ok(Self { lab, toolchains, options, reference_donor: OnceLock::new() })
    }

    pub fn is_sandboxed(&self) -> bool {
        self.toolchains.workspace.sandbox.is_on()
    }

    /// Does now what the next submission would wait for. Call it on the thread that grades.
    pub fn get_ready(&self) {
        self.toolchains.get_ready(&self.lab.lang.limits);
    }

    pub fn grade(&self, submission: &Submission) -> Graded {
        let _span = tracing::info_span!("grade", id = submission.id).entered();
        let began = Instant::now();
        let shown = self.first_pass(submission);
        let build_ms = shown.facts.build_ms;
        // The mended copy is the student's code too, so its first pass comes before any hidden scenario.
        let mended = self.mended_copy(submission, &shown);
        let mended = mended.map(|copy| copy.or_else(|| self.repaired_copy(submission, &shown)));

        let result = self.result_of(submission, shown);
        let result = if result.status == Status::Error { result } else { self.with_mended(result, mended) };
        Graded { timing: Timing { build_ms, total_ms: began.elapsed().as_millis() as u64 }, ..result }
    }

    /// Makes all the runs that a student may read of.
    fn first_pass(&self, submission: &Submission) -> Examination {
        let mut examination = self.examine(submission, Pass::Shown);
        if let Ok(verdict) = &mut examination.verdict {
            verdict.findings.sort_by_key(|finding| (finding.severity, finding.code));
            let (standing, testimonies) = (Standing::of(verdict), std::mem::take(&mut verdict.testimonies));
            self.locate(&mut verdict.findings, &examination.facts, &testimonies, &standing);
            if let Some(program) = &examination.facts.program {
                let runner = examination.facts.runner;
                self.repair(&mut verdict.findings, FirstVerdict { program, runner, testimonies, standing });
            }
        }
        examination
    }

    /// The examination that decides the points, which is the first one unless hidden scenarios are left to run.
    fn second_pass(&self, submission: &Submission, mut shown: Examination) -> Examination {
        let hidden = self.lab.hidden_scenarios();
        let is_needed = match &self.options.selection {
            Selection::All => !hidden.is_empty(),
            Selection::Scenario(name) => hidden.contains(&name.as_str()),
            Selection::Replay(_) => false,
        };
        if !is_needed || shown.verdict.is_err() {
            return shown;
        }

        let mut evidence = std::mem::take(&mut shown.facts.evidence);
        shown.testify(&mut evidence);
        if evidence.is_empty() { shown } else { self.examine(submission, Pass::Whole(&evidence)) }
    }

    fn result_of(&self, submission: &Submission, shown: Examination) -> Graded {
        let Examination { verdict, facts } = self.second_pass(submission, shown);
        let blank = Graded {
            jdk: facts.jdk.clone(),
            runner: facts.runner,
            reproducible: facts.runner.is_none_or(|runner| runner == Runner::Host && facts.is_seeded),
            ..Graded::blank(&submission.id, &self.lab.name, self.lab.max_score(), self.options.seed)
        };
        match verdict.and_then(|verdict| self.read_source(submission, &facts, verdict)) {
            Ok(verdict) => {
                let reproducible = blank.reproducible && !verdict.findings.iter().any(Finding::shows_an_address);
                self.conclude(verdict, submission, &facts, Graded { reproducible, ..blank })
            }
            Err(error) if error.is::<TooSlow>() => {
                let (provisional_score, open_points) = (Some(Points::default()), Some(blank.max_score));
                let reason = Some(format!("{} Is the program right, and only slow?", error.root_cause()));
                Graded { status: Status::Review, provisional_score, open_points, reason, ..blank }
            }
            Err(error) => self.lab.error_result(&submission.id, self.options.seed, &error),
        }
    }
}
