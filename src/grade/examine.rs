//! Builds a submission, and puts it before the lab's examiners.

use std::time::Instant;

use anyhow::Result;

use super::confirm::Brief;
use super::evidence::{FirstPass, Pass};
use super::{Grader, doubt};
use crate::base::text;
use crate::examiners::{Builds, HandIn};
use crate::judge::{Plan, Selection};
use crate::lang::diagnostic::Diagnostic;
use crate::lang::{self, Built, Language, Program, command};
use crate::model::finding::Finding;
use crate::model::source::{SourceFile, Submission};
use crate::model::subject::Runner;
use crate::model::verdict::{Credit, Verdict};
use crate::model::{code, hidden};

pub struct Examination {
    pub verdict: Result<Verdict>,
    pub facts: Facts,
}

/// How a submission was built and run.
#[derive(Default)]
pub struct Facts {
    /// `None` for a command, or where there is no source.
    pub language: Option<&'static dyn Language>,
    pub jdk: Option<String>,
    pub runner: Option<Runner>,
    pub is_seeded: bool,
    /// What a person must settle before there is a score, such as whether the right file was graded.
    pub question: Option<String>,
    /// The submission's source files that are no part of the program.
    pub ignored_files: Vec<String>,
    pub build_ms: u64,
    /// What was built, with its data.
    pub program: Option<Program>,
    pub errors: Vec<Diagnostic>,
    /// Of each program that was run.
    pub evidence: FirstPass,
}

impl Examination {
    fn fails_in_a_run(&self) -> bool {
        let is_of_a_run =
            |finding: &Finding| finding.is_fault() && finding.code != code::COMPILE_ERROR && !finding.is_of_memory();
        self.verdict.as_ref().is_ok_and(|verdict| verdict.findings.iter().any(is_of_a_run))
    }

    /// The shares of all checks together.
    fn merit(&self) -> f64 {
        self.verdict.iter().flat_map(|verdict| verdict.credits.values()).map(Credit::share).sum()
    }

    /// Adds its findings to `evidence`, if the program was run.
    pub fn testify(&self, evidence: &mut FirstPass) {
        if let (Ok(verdict), Some(_)) = (&self.verdict, self.facts.runner) {
            evidence.keep(self.facts.program.as_ref().map_or("", |program| &program.entry), &verdict.findings);
        }
    }
}

impl Grader<'_> {
    pub(super) fn examine(&self, submission: &Submission, pass: Pass<'_>) -> Examination {
        if let Some((command, folder)) = &self.options.command {
            let build =
                || command::prepare(&self.toolchains.workspace, command, folder, &submission.lab_files, &self.lab.lang);
            return self.examine_build(submission, None, || build().map(Built::running), &self.options.selection, pass);
        }
        if self.lab.lang.wanted.only_files {
            return self.examine_files(submission, &self.options.selection, pass);
        }
        let candidates = match self.candidates(submission) {
            Ok(candidates) => candidates,
            Err(error) => return Examination { verdict: Err(error), facts: Facts::default() },
        };
        let chosen = self.choose(submission, &candidates, pass);
        let question = self.question_on_unread(submission, chosen.as_ref());
        let nothing =
            || Examination { verdict: Ok(Verdict::only(self.nothing_to_grade(submission))), facts: Facts::default() };
        let mut examination = chosen.map_or_else(nothing, |trial| trial.examination);
        examination.facts.question = examination.facts.question.or(question);
        examination
    }

    pub(super) fn examine_files(&self, submission: &Submission, selection: &Selection, pass: Pass<'_>) -> Examination {
        let work = [Vec::from_iter(submission.files.iter().map(SourceFile::as_data)), submission.data.clone()].concat();
        if work.is_empty() {
            return Examination {
                verdict: Ok(Verdict::only(self.nothing_to_grade(submission))),
                facts: Facts::default(),
            };
        }
        let hand_in = HandIn { work: &work, sources: &submission.files, is_reference: false };
        let mut builds = Builds { hand_in, ..Builds::default() };
        let plan = Plan { pardons: &submission.pardons, ..self.plan(selection, Runner::Process, pass) };
        let mut verdict = hidden::guard(matches!(pass, Pass::Whole(_)), || self.lab.panel.examine(&mut builds, &plan));
        if let (Ok(verdict), Pass::Whole(evidence)) = (&mut verdict, pass) {
            evidence.stand_in("", &mut verdict.findings);
        }
        Examination { verdict, facts: Facts { runner: Some(Runner::Process), ..Facts::default() } }
    }

    pub(super) fn examine_program(
        &self,
        submission: &Submission,
        program: &Program,
        selection: &Selection,
        pass: Pass<'_>,
    ) -> Examination {
        let settings = &self.lab.lang;
        let examine = |program: &Program| {
            self.examine_build(submission, Some(program), || self.toolchains.build(settings, program), selection, pass)
        };
        let mut furnished = program.clone().furnished(settings, &submission.files, &submission.data);
        let mut best = examine(&furnished);
        if best.fails_in_a_run() {
            for other in furnished.other_readings(settings, &submission.files, &submission.data) {
                let again = examine(&other);
                if again.verdict.is_ok() && again.facts.errors.is_empty() && again.merit() > best.merit() {
                    tracing::debug!("the program does better in another reading");
                    (best, furnished) = (again, other);
                }
            }
        }

        let Examination { verdict, mut facts } = best;
        if let Ok(verdict) = &verdict
            && facts.runner.is_some()
            && facts.question.is_none()
            && *selection == Selection::All
        {
            facts.question = self.doubt(verdict, &furnished, submission).as_deref().map(doubt::question);
        }
        let ignored_files =
            submission.files.iter().map(|file| file.path.clone()).filter(|path| !program.has(path)).collect();
        Examination {
            verdict,
            facts: Facts { language: Some(program.language), ignored_files, program: Some(furnished), ..facts },
        }
    }

    fn examine_build<'a>(
        &self,
        submission: &Submission,
        program: Option<&Program>,
        build: impl FnOnce() -> Result<Built<'a>>,
        selection: &Selection,
        pass: Pass<'_>,
    ) -> Examination {
        let (entry, sources) = program.map_or(("", &[][..]), |program| (&program.entry, &program.sources));
        let rewordings = &[&submission.rewordings[..], &self.lab.rewordings].concat();
        let is_tested = self.lab.lang.wanted.is_tested;
        let work = program.filter(|_| is_tested).map(Program::files).unwrap_or_default();
        // A mutant has no tests of its own to grade.
        let handed_in = if matches!(pass, Pass::Private) { &[][..] } else { &submission.files };
        let hand_in = HandIn { work: &work, sources: handed_in, is_reference: false };
        let began = Instant::now();
        let Built { mut subject, findings, errors, is_seeded, doubt, jdk, .. } = match build() {
            Ok(built) => built,
            Err(error) => return Examination { verdict: Err(error), facts: Facts::default() },
        };
        let build_ms = began.elapsed().as_millis() as u64;
        let blocker = findings.iter().find(|finding| finding.is_fault()).map(|finding| finding.code);
        let mut runner = subject.as_ref().map(|subject| subject.runner());
        let verdict = hidden::guard(matches!(pass, Pass::Whole(_)), || {
            let Some(subject) = subject.as_deref_mut() else { return Ok(Verdict::default()) };
            let brief = Brief { sources, hand_in, rewordings, pardons: &submission.pardons, blocker, selection, pass };
            let (mut verdict, judged_with) = self.confirmed_verdict(subject, brief)?;
            runner = Some(judged_with);
            let is_checked = |program: &&Program| program.language.is_native() && self.lab.panel.terms.checks_memory;
            if let Some(program) = program.filter(is_checked).filter(|_| verdict.runs > 0) {
                self.check_memory(&mut verdict, program, &findings, brief)?;
            }
            Ok(verdict)
        });
        let verdict = verdict.map(|mut verdict| {
            if let Pass::Whole(evidence) = pass {
                evidence.stand_in(entry, &mut verdict.findings);
            }
            verdict.findings.extend(findings);
            verdict
        });
        let question = doubt.as_deref().map(doubt::question).or_else(|| verdict.as_ref().ok()?.doubt.clone());
        let is_seeded = is_seeded && !is_tested;
        Examination { verdict, facts: Facts { jdk, runner, is_seeded, question, build_ms, errors, ..Facts::default() } }
    }

    pub(super) fn plan<'a>(&'a self, selection: &'a Selection, runner: Runner, pass: Pass<'_>) -> Plan<'a> {
        let left_out = match pass {
            Pass::Shown => self.lab.hidden_scenarios(),
            Pass::Whole(_) | Pass::Private => Vec::new(),
        };
        Plan { left_out, ..self.lab.plan(self.lab.seed_of_runs(self.options.seed), selection, runner, self) }
    }

    fn nothing_to_grade(&self, Submission { files, others, refused, .. }: &Submission) -> Finding {
        if self.lab.languages.iter().any(|language| !self.lab.lang.own_sources(files, *language).is_empty()) {
            return Finding::fault(code::NO_SUBMISSION, "This is still the starter: no code has been added to it.")
                .with_hint("Save your work, and check that this is the file that you edited.");
        }
        let names: Vec<&str> =
            files.iter().map(|file| file.path.as_str()).chain(others.iter().map(String::as_str)).take(6).collect();
        let wanted = text::alternatives(self.lab.languages.iter().map(|language| format!(".{}", language.extension())));
        let found = if names.is_empty() { String::new() } else { format!(", only {}", text::list(&names)) };
        let finding = Finding::fault(code::NO_SUBMISSION, format!("There is no {wanted} file{found}."));
        match lang::ALL.iter().find(|language| files.iter().any(|file| language.compiles(file))) {
            Some(language) if !self.lab.languages.contains(language) => {
                finding.with_hint(format!("This lab does not accept {}.", language.name()))
            }
            _ if !refused.is_empty() => finding,
            _ => finding.with_hint(code::NO_SUBMISSION.advice()),
        }
    }
}
