//! Each language's toolchain, prepared at its first use.

use std::sync::OnceLock;

use anyhow::{Context, Result, anyhow, bail};

use super::diagnostic::Diagnostic;
use super::suite::{self, TestJob, TestReport, TestRunner};
use super::{ALL, Built, Filler, Language, Program, Settings, Toolchain, program};
use crate::model::input::Input;
use crate::model::limits::Limits;
use crate::model::oracle::Oracle;
use crate::model::source::{Place, SourceFile};
use crate::model::subject::{Invocation, Subject};
use crate::sandbox::Workspace;

type Found = Result<Box<dyn Toolchain>, String>;

pub struct Toolchains {
    /// In the order of [`ALL`]. Before the workspace, whose folder they use.
    prepared: Vec<OnceLock<Found>>,
    pub workspace: Workspace,
    jobs: usize,
}

impl Toolchains {
    pub fn new(workspace: Workspace, jobs: usize) -> Self {
        Self { prepared: ALL.iter().map(|_| OnceLock::new()).collect(), workspace, jobs: jobs.max(1) }
    }

    /// The programs among a heap of files: each once, and without those that are only the lab's `starter`.
    pub fn programs(
        &self,
        languages: &[&'static dyn Language],
        settings: &Settings,
        files: &[SourceFile],
        starter: &[SourceFile],
    ) -> Result<Vec<Program>> {
        let mut programs = Vec::new();
        for language in languages {
            programs.extend(program::find(*language, settings, files, starter, |everything, linkages| {
                self.of(everything)?.link(&self.workspace, settings, everything, linkages)
            })?);
        }
        Ok(programs)
    }

    pub fn build(&self, settings: &Settings, program: &Program) -> Result<Built<'_>> {
        if let Some(missing) = self.of(program)?.missing(&self.workspace, settings)? {
            bail!("{missing}");
        }
        self.of(program)?.build(&self.workspace, settings, program)
    }

    pub fn sanitised(&self, settings: &Settings, program: &Program, filler: Filler) -> Result<Box<dyn Subject + '_>> {
        self.of(program)?.sanitised(&self.workspace, settings, program, filler)
    }

    pub fn errors(&self, settings: &Settings, program: &Program) -> Result<Vec<Diagnostic>> {
        self.of(program)?.errors(&self.workspace, settings, program)
    }

    pub fn crash_place(
        &self,
        settings: &Settings,
        program: &Program,
        run: (&Invocation, &[Input]),
    ) -> Result<Option<Place>> {
        self.of(program)?.crash_place(&self.workspace, settings, program, run)
    }

    pub fn oracle(&self, settings: &Settings, program: &Program) -> Result<Option<Box<dyn Oracle + '_>>> {
        self.of(program)?.oracle(&self.workspace, settings, program)
    }

    pub fn run_tests(&self, settings: &Settings, job: &TestJob<'_>) -> Result<Vec<TestReport>> {
        let framework = match job.runner {
            TestRunner::Command { line, report } => {
                return suite::command::run(&self.workspace, settings, job, line, report);
            }
            TestRunner::Framework(framework) => *framework,
        };
        let toolchain = self.of_language(framework.language())?;
        if let Some(missing) = toolchain.missing(&self.workspace, settings)? {
            bail!("{missing}");
        }
        toolchain.run_tests(&self.workspace, settings, job, framework)
    }

    fn of(&self, program: &Program) -> Result<&dyn Toolchain> {
        self.of_language(program.language)
    }

    fn of_language(&self, language: &'static dyn Language) -> Result<&dyn Toolchain> {
        let index = ALL.iter().position(|known| *known == language).context("the language is not listed")?;
        let prepare = || language.prepare(&self.workspace, self.jobs).map_err(|error| format!("{error:#}"));
        let toolchain = self.prepared[index].get_or_init(prepare).as_ref().map_err(|error| anyhow!("{error}"))?;
        Ok(&**toolchain)
    }

    /// Readies those that have been used for another submission.
    pub fn get_ready(&self, limits: &Limits) {
        for toolchain in self.prepared.iter().filter_map(OnceLock::get).flatten() {
            toolchain.get_ready(&self.workspace, limits);
        }
    }
}
