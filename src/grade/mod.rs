//! Grades one submission: builds it, has it refereed, and scores the verdict.

pub mod adjustments;
pub mod class;
mod reference;
pub mod result;
mod score;
mod trial;
mod verify;

use std::path::PathBuf;
use std::sync::{Mutex, OnceLock};
use std::time::Instant;

use anyhow::{Result, anyhow};

use self::result::{Graded, Status};
use self::trial::Trial;
use crate::code::Code;
use crate::finding::{Finding, Severity};
use crate::intake::{SourceFile, Submission};
use crate::lab::console::Transcript;
use crate::lab::settings::Language;
use crate::lab::{Heading, Lab, check};
use crate::referee::{Outcome, ScenarioResult, Selection, Verdict};
use crate::runner::java::Toolchain;
use crate::runner::java::host::Standby;
use crate::runner::process::python::Python;
use crate::runner::sandbox::Sandbox;
use crate::runner::{TooSlow, Workshop};
use crate::{style, text};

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
    // Before the workshop, whose folder they use.
    /// A JVM started ahead of need. It has run nobody's code.
    spare: Mutex<Option<Standby>>,
    java: OnceLock<Result<Toolchain, String>>,
    python: OnceLock<Result<Python, String>>,
    transcripts: OnceLock<Result<Vec<Transcript>, String>>,
    workshop: Workshop,
}

impl<'lab> Grader<'lab> {
    pub fn new(lab: &'lab Lab, options: Options, sandbox: Sandbox) -> Result<Self> {
        Ok(Self {
            lab,
            options,
            spare: Mutex::new(None),
            java: OnceLock::new(),
            python: OnceLock::new(),
            transcripts: OnceLock::new(),
            workshop: Workshop::open(sandbox)?,
        })
    }

    pub fn java(&self) -> Result<&Toolchain> {
        let prepare =
            || Toolchain::prepare(&self.workshop, self.options.jobs.max(1)).map_err(|error| format!("{error:#}"));
        self.java.get_or_init(prepare).as_ref().map_err(|error| anyhow!("{error}"))
    }

    fn python(&self) -> Result<&Python> {
        self.python
            .get_or_init(|| Python::find().map_err(|error| format!("{error:#}")))
            .as_ref()
            .map_err(|error| anyhow!("{error}"))
    }

    /// Starts the next submission's JVM now, if Java has been used. Call it on the thread that grades.
    pub fn get_ready(&self) {
        if let (Some(Ok(java)), Ok(mut spare)) = (self.java.get(), self.spare.lock()) {
            *spare = Standby::start(&self.workshop, &java.support, &self.lab.limits).ok();
        }
    }

    pub fn grade(&self, submission: &Submission) -> Graded {
        let began = Instant::now();
        let mut result = Graded::blank(&submission.id, self.lab, self.options.seed);
        let language = submission.language(self.lab, &self.lab.languages).filter(|_| self.options.command.is_none());
        match (Trial { grader: self, submission, result: &mut result, began }).hold(language) {
            Ok(verdict) => self.conclude(verdict, submission, language, &mut result),
            Err(error) if error.is::<TooSlow>() => {
                (result.status, result.reason) = (Status::Review, Some(error.to_string()))
            }
            Err(error) => result = Graded::error(&submission.id, self.lab, self.options.seed, &error),
        }
        result.timing.total_ms = began.elapsed().as_millis() as u64;
        result
    }

    fn conclude(&self, mut verdict: Verdict, submission: &Submission, language: Option<Language>, result: &mut Graded) {
        let whole = self.options.selection == Selection::All;
        let java = language.map_or(self.options.command.is_none(), |language| language == Language::Java);
        let untouched = verdict.findings.iter().any(|finding| finding.code == Code::NoSubmission);
        if whole && language == Some(Language::Java) && !untouched {
            let ignored = |file: &&SourceFile| verdict.ignored_files.contains(&file.path);
            let files: Vec<&SourceFile> =
                submission.own_sources(self.lab, Language::Java).filter(|file| !ignored(file)).collect();
            style::judge(self.lab, &files, &mut verdict);
        }
        // A program that cannot run is at fault under any rubric.
        let ran = verdict.runs > 0;
        let asked_for = |code: Code| {
            !ran || check::paying_for(code).is_empty()
                || check::paying_for(code).iter().any(|check| self.lab.grades(check))
        };
        verdict
            .findings
            .iter_mut()
            .filter(|finding| !asked_for(finding.code))
            .for_each(|finding| finding.severity = Severity::Note);
        for scenario in verdict.scenarios.iter_mut().filter(|scenario| scenario.outcome == Outcome::Failed) {
            scenario.codes.retain(|code| asked_for(*code));
            scenario.outcome = if scenario.codes.is_empty() { Outcome::Passed } else { Outcome::Failed };
        }
        let applies = |name: &str| {
            whole && (java || !check::needs_java(name)) && self.lab.hidden_groups().all(|group| group != name)
        };
        result.categories =
            self.lab.rubric.iter().map(|category| score::category(category, &verdict, applies)).collect();

        if self.lab.student_copy().is_some() {
            result.notices.push(
                "This is the students' copy of the lab. Your grade may also depend on hidden scenarios.".to_owned(),
            );
        }
        let unreadable = verdict
            .findings
            .iter()
            .find(|finding| finding.code == Code::Unreadable)
            .map(|finding| finding.message.clone());
        // Whatever is missing may be in the file that was refused.
        let incomplete =
            verdict.findings.iter().any(|finding| matches!(finding.code, Code::NoSubmission | Code::CompileError));
        let refused = submission.refused.first().filter(|_| incomplete).map(|refusal| format!("{refusal}."));
        result.reason = result.reason.take().or(unreadable).or(refused);
        result.status = if result.reason.is_some() { Status::Review } else { Status::Graded };
        result.score = result.reason.is_none().then(|| result.categories.iter().map(|category| category.score).sum());
        result.notices.extend(submission.refused.iter().map(|refusal| format!("{refusal}.")));

        for finding in &mut verdict.findings {
            let file = submission.files.iter().find(|file| Some(&file.path) == finding.file.as_ref());
            finding.source = file
                .zip(finding.line)
                .and_then(|(file, line)| file.line(line))
                .map(|line| text::shorten(line.trim_end(), 200));
        }
        verdict.findings.sort_by_key(|finding: &Finding| (finding.severity, finding.code));
        if verdict.scenarios.is_empty() && whole {
            let not_reached = |Heading { name, .. }: Heading<'_>| ScenarioResult {
                name: name.to_owned(),
                outcome: Outcome::NotReached,
                codes: Vec::new(),
            };
            verdict.scenarios = self.lab.scenarios().into_iter().map(not_reached).collect();
        }
        (result.findings, result.scenarios, result.runs) = (verdict.findings, verdict.scenarios, verdict.runs);
    }
}
