//! Picks the runner for a submission, and puts it before the lab's referee.

use std::time::Instant;

use anyhow::Result;

use super::Grader;
use super::result::{Graded, Runner};
use crate::code::Code;
use crate::finding::Finding;
use crate::intake::Submission;
use crate::lab::Kind;
use crate::lab::settings::Language;
use crate::outline::ClassOutline;
use crate::program::Program;
use crate::referee::{Brief, Selection, Verdict, stones};
use crate::runner::diagnostic::{self, Diagnostic};
use crate::runner::java::host::{Host, Standby, Unfit};
use crate::runner::java::{self, Toolchain};
use crate::runner::process::{Process, c, command};
use crate::text;

pub struct Trial<'a> {
    pub grader: &'a Grader,
    pub submission: &'a Submission,
    pub result: &'a mut Graded,
    pub began: Instant,
}

fn only(finding: Finding) -> Verdict {
    Verdict { findings: vec![finding], ..Verdict::default() }
}

impl Trial<'_> {
    pub fn hold(&mut self, language: Option<Language>) -> Result<Verdict> {
        let Grader { lab, workshop, options, .. } = self.grader;
        let built = match (language, &options.command) {
            (_, Some((command, folder))) => Ok(command::prepare(workshop, command, folder, lab.limits)?),
            (Some(Language::Java), _) => return self.java(self.grader.java()?),
            (Some(Language::C), _) => c::build(workshop, lab, self.submission)?,
            (Some(Language::Python), _) => self.grader.python()?.build(
                workshop,
                lab,
                &self.submission.own_sources(lab, Language::Python).collect::<Vec<_>>(),
            )?,
            (None, None) => return Ok(only(self.nothing_to_grade())),
        };
        self.result.timing.build_ms = self.began.elapsed().as_millis() as u64;
        match built {
            Ok(process) => self.in_process(process, None),
            Err(errors) => Ok(only(diagnostic::finding(&errors))),
        }
    }

    fn nothing_to_grade(&self) -> Finding {
        let Submission { files, others, .. } = self.submission;
        let names: Vec<&str> =
            files.iter().map(|file| file.path.as_str()).chain(others.iter().map(String::as_str)).take(6).collect();
        let wanted: Vec<String> =
            self.grader.lab.languages.iter().map(|language| format!(".{}", language.extension())).collect();
        let found = if names.is_empty() { String::new() } else { format!(", only {}", text::list(&names)) };
        let finding = Finding::fault(Code::NoSubmission, format!("There is no {} file{found}.", wanted.join(" or ")));
        match Language::ALL
            .into_iter()
            .find(|language| files.iter().any(|file| file.has_extension(language.extension())))
        {
            Some(language) if !self.grader.lab.languages.contains(&language) => {
                finding.with_hint(format!("This lab does not accept {language}."))
            }
            _ => finding.with_hint(Code::NoSubmission.advice()),
        }
    }

    fn java(&mut self, toolchain: &Toolchain) -> Result<Verdict> {
        let Grader { lab, workshop, .. } = self.grader;
        let support = &toolchain.support;
        self.result.jdk = Some(support.jdk.version.clone());
        let standby = Standby::start(workshop, support, &lab.limits)?;
        let built = toolchain.build(workshop, lab, self.submission)?;
        self.result.timing.build_ms = self.began.elapsed().as_millis() as u64;
        let build = match built {
            Ok(build) => build,
            Err(errors) => return Ok(self.compile_error(&errors, support.jdk.feature)),
        };
        let outline = build.outline();
        self.result.runner = Some(Runner::Host);
        let hosted = Host::new(workshop, support, &build, lab.limits, standby)
            .and_then(|mut host| self.referee(&mut host, true, Some(&outline)));
        let mut verdict = match hosted {
            Err(error) if error.is::<Unfit>() => {
                self.in_process(toolchain.process(workshop, lab, &build)?, Some(&outline))?
            }
            hosted => hosted?,
        };
        verdict.findings.extend(build.findings.iter().cloned());
        Ok(verdict)
    }

    fn compile_error(&mut self, errors: &[Diagnostic], feature: u32) -> Verdict {
        let release = self.grader.lab.java.release;
        if feature < release && !errors.iter().any(java::fails_on_any_release) {
            self.result.reason = Some(format!(
                "It does not compile with this JDK {feature}, but the lab allows Java {release}. Check it with JDK {release} or newer."
            ));
        }
        only(diagnostic::finding(errors))
    }

    fn in_process(&mut self, mut process: Process<'_>, classes: Option<&[ClassOutline]>) -> Result<Verdict> {
        (self.result.runner, self.result.reproducible) = (Some(Runner::Process), false);
        self.referee(&mut process, false, classes)
    }

    fn referee(&self, program: &mut dyn Program, warm: bool, classes: Option<&[ClassOutline]>) -> Result<Verdict> {
        let Grader { lab, options, .. } = self.grader;
        let runnable = classes.is_none_or(|classes| classes.iter().any(|class| class.is_main));
        let watched = lab
            .watched_method()
            .zip(classes)
            .is_some_and(|(method, classes)| stones::structure::can_watch(method, classes));
        let brief = Brief { lab, seed: options.seed, selection: &options.selection, warm, watched };
        match &lab.kind {
            Kind::Stones(stones) => {
                let mut verdict = if runnable { stones::judge(stones, &brief, program)? } else { Verdict::default() };
                if let Some(classes) = classes.filter(|_| options.selection == Selection::All || !runnable) {
                    stones::structure::judge(&stones.settings.method, classes, &mut verdict);
                }
                Ok(verdict)
            }
        }
    }
}
