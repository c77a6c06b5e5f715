//! Runs a lab's own reference.

use std::cmp::Reverse;

use anyhow::{Context, Result, bail, ensure};

use super::Grader;
use super::steady::Steady;
use crate::base::text;
use crate::judge::trials::oracle::SubjectOracle;
use crate::judge::{Flavour, Plan, ReferenceSource, Selection};
use crate::lang::suite::{TestJob, TestReport};
use crate::lang::{self, Built, Program, command};
use crate::model::folder::REFERENCE;
use crate::model::oracle::Oracle;
use crate::model::subject::{Runner, Subject};
use crate::reference::BuiltInSubject;

impl ReferenceSource for Grader<'_> {
    fn open(&self, flavour: Flavour) -> Result<Box<dyn Subject + '_>> {
        let lab = self.lab;
        if let Some(start) = lab.built_in_reference() {
            return Ok(Box::new(BuiltInSubject::new(start)));
        }
        if let Some(command) = lab.reference_command()
            && flavour == Flavour::Program
            && !lab.is_student_copy()
        {
            let folder = lab.folder.path.as_ref().context("a built-in lab has no command")?.join(REFERENCE);
            return Ok(Box::new(command::prepare(&self.toolchains.workspace, command, &folder, &[], &lab.lang)?));
        }
        let (mut subject, has_threads) = self.build_reference(&self.reference_program()?)?;
        if has_threads {
            subject.switch_to_plain()?;
        }
        // Only the host can make calls.
        if flavour == Flavour::Library {
            return Ok(subject);
        }
        if subject.runs_share_a_process() {
            // What everyone is held against should owe nothing to the undoing of an earlier run.
            subject.switch_to_processes()?;
            return Ok(subject);
        }
        Ok(Box::new(Steady::new(subject)))
    }

    fn run_tests(&self, job: &TestJob<'_>) -> Result<Vec<TestReport>> {
        self.toolchains.run_tests(&self.lab.lang, job)
    }

    fn oracle(&self) -> Result<Box<dyn Oracle + '_>> {
        if self.lab.reference_command().is_some() {
            return Ok(Box::new(SubjectOracle::new(self.open(Flavour::Program)?)));
        }
        let mut program = self.reference_program()?;
        // Without choices, a compiled reference is quick enough as it is.
        let has_choices = self.lab.panel.terms.copy_needs_reference;
        if has_choices {
            program = program.language.with_whole_draws(&program);
        }
        let is_wanted = has_choices || !program.language.is_native();
        match if is_wanted { self.toolchains.oracle(&self.lab.lang, &program)? } else { None } {
            Some(oracle) => Ok(oracle),
            None => {
                let (subject, _) = self.build_reference(&program)?;
                // A crash on generated input ends a fork with a signal.
                let subject = if program.language.is_native() { Box::new(Steady::new(subject)) } else { subject };
                Ok(Box::new(SubjectOracle::new(subject)))
            }
        }
    }
}

impl Grader<'_> {
    pub fn reference_program(&self) -> Result<Program> {
        let (lab, sources) = (self.lab, self.lab.folder.reference());
        ensure!(
            !lab.is_student_copy() || !sources.is_empty(),
            "{} is a student copy, which has no reference",
            lab.folder.label
        );
        // Calls in C and C++ are compiled with the reference, which may be a header of either.
        let languages = if lab.lang.wanted.interface.is_some() { &lab.languages[..] } else { lang::ALL };
        let programs = self.toolchains.programs(languages, &lab.lang, &sources, &[])?.into_iter();
        let is_helper = |program: &Program| !program.starts || !program.reads;
        let Some(program) = programs.min_by_key(|program| {
            (is_helper(program), !lab.lang.names(&program.entry), Reverse(program.sources.len()))
        }) else {
            let languages = text::alternatives(lang::ALL.iter().map(|language| language.name()));
            bail!(
                "{REFERENCE} holds no {languages} file. For another language, give `command` under [console] in lab.toml"
            )
        };
        let mut data = lab.folder.reference_data();
        data.retain(|file| lang::of_file(&file.path).is_none());
        Ok(program.furnished(&lab.lang, &sources, &data))
    }

    /// As a student's copy of it would be run, which in Java spares a new JVM for each run.
    pub(super) fn open_quickly(&self, flavour: Flavour) -> Result<Option<Box<dyn Subject + '_>>> {
        let lab = self.lab;
        if lab.lang.wanted.only_files {
            return Ok(None);
        }
        let is_source = lab.built_in_reference().is_none() && lab.reference_command().is_none();
        if is_source && flavour == Flavour::Program {
            let (subject, has_threads) = self.build_reference(&self.reference_program()?)?;
            if subject.runs_share_a_process() && !has_threads {
                return Ok(Some(subject));
            }
        }
        self.open(flavour).map(Some)
    }

    pub fn ensure_compiles(&self, program: &Program) -> Result<()> {
        self.compile_reference(program).map(drop)
    }

    /// Also says whether it has threads.
    fn build_reference(&self, program: &Program) -> Result<(Box<dyn Subject + '_>, bool)> {
        let (subject, has_threads) = self.compile_reference(program)?;
        ensure!(subject.is_runnable() || !self.lab.lang.wanted.main, "the reference has no main");
        Ok((subject, has_threads))
    }

    fn compile_reference(&self, program: &Program) -> Result<(Box<dyn Subject + '_>, bool)> {
        let Built { subject, findings, errors, has_threads, .. } = self.toolchains.build(&self.lab.lang, program)?;
        let (Some(subject), []) = (subject, &errors[..]) else {
            let error = findings.into_iter().next().context("the reference does not compile")?;
            bail!("{REFERENCE}{}:{}: {}", error.file.unwrap_or_default(), error.line.unwrap_or(1), error.message);
        };
        Ok((subject, has_threads))
    }

    /// For work on the lab itself, with all of its runs.
    pub fn whole_plan(&self, seed: u64) -> Plan<'_> {
        self.lab.plan(seed, &Selection::All, Runner::Host, self)
    }
}
