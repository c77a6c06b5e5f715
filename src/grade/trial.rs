//! Picks the runner for a submission, and puts it before the lab's referee.

use std::time::Instant;

use anyhow::{Result, bail};

use super::Grader;
use super::result::{Graded, Runner};
use crate::code::Code;
use crate::finding::Finding;
use crate::intake::{SourceFile, Submission};
use crate::lab::Kind;
use crate::lab::settings::Language;
use crate::outline::ClassOutline;
use crate::program::Program;
use crate::referee::{Brief, Selection, Verdict, console, matches, stones};
use crate::runner::diagnostic::{self, Diagnostic};
use crate::runner::java::build::INSTANCE_MAIN_RELEASE;
use crate::runner::java::host::{Host, Standby, Unfit};
use crate::runner::java::{self, Toolchain};
use crate::runner::process::{c, command};
use crate::text;

pub struct Trial<'a> {
    pub grader: &'a Grader<'a>,
    pub submission: &'a Submission,
    pub result: &'a mut Graded,
    pub began: Instant,
}

fn only(finding: Finding) -> Verdict {
    Verdict { findings: vec![finding], ..Verdict::default() }
}

fn too_old(what: &str, feature: u32, release: u32) -> String {
    format!(
        "It {what} with this JDK {feature}, but the lab allows Java {release}. Check it with JDK {release} or newer."
    )
}

impl<'a> Trial<'a> {
    pub fn hold(&mut self, language: Option<Language>) -> Result<Verdict> {
        let Grader { lab, workshop, options, .. } = self.grader;
        let built = match (language, &options.command) {
            (_, Some((command, folder))) => Ok(command::prepare(workshop, command, folder, lab.limits)?),
            (Some(language), _) if self.is_untouched_starter(language) => {
                let finding =
                    Finding::fault(Code::NoSubmission, "This is still the starter: no code has been added to it.");
                return Ok(only(finding.with_hint("Save your work, and check that this is the file that you edited.")));
            }
            (Some(Language::Java), _) => return self.java(self.grader.java()?),
            (Some(Language::C), _) => c::build(workshop, lab, self.submission)?,
            (Some(Language::Python), _) => self.grader.python()?.build(workshop, lab, self.submission)?,
            (None, None) => return Ok(only(self.nothing_to_grade())),
        };
        self.result.timing.build_ms = self.began.elapsed().as_millis() as u64;
        match built {
            Ok(mut process) => self.referee(&mut process, false, None),
            Err(errors) => Ok(only(diagnostic::finding(&errors))),
        }
    }

    fn is_untouched_starter(&self, language: Language) -> bool {
        let starter = self.grader.lab.starter_sources();
        let is_given = |file: &SourceFile| {
            starter.iter().any(|given| given.text.split_whitespace().eq(file.text.split_whitespace()))
        };
        self.submission.own_sources(self.grader.lab, language).all(is_given)
    }

    fn nothing_to_grade(&self) -> Finding {
        let Submission { files, others, .. } = self.submission;
        let names: Vec<&str> =
            files.iter().map(|file| file.path.as_str()).chain(others.iter().map(String::as_str)).take(6).collect();
        let wanted: Vec<String> =
            self.grader.lab.languages.iter().map(|language| format!(".{}", language.extension())).collect();
        let found = if names.is_empty() { String::new() } else { format!(", only {}", text::list(&names)) };
        let finding = Finding::fault(
            Code::NoSubmission,
            format!("There is no {} file{found}.", text::list(wanted).replace(" and ", " or ")),
        );
        match Language::ALL
            .into_iter()
            .find(|language| files.iter().any(|file| file.has_extension(language.extension())))
        {
            Some(language) if !self.grader.lab.languages.contains(&language) => {
                finding.with_hint(format!("This lab does not accept {language}."))
            }
            _ if !self.submission.refused.is_empty() => finding,
            _ => finding.with_hint(Code::NoSubmission.advice()),
        }
    }

    fn java(&mut self, toolchain: &Toolchain) -> Result<Verdict> {
        let Grader { lab, workshop, .. } = self.grader;
        let support = &toolchain.support;
        self.result.jdk = Some(support.jdk.version.clone());
        let spare = self.grader.spare.lock().ok().and_then(|mut spare| spare.take());
        let standby = spare.map_or_else(|| Standby::start(workshop, support, &lab.limits), Ok)?;
        let built = toolchain.build(workshop, lab, self.submission)?;
        self.result.timing.build_ms = self.began.elapsed().as_millis() as u64;
        let build = match built {
            Ok(build) => build,
            Err(errors) => return Ok(self.compile_error(&errors, support.jdk.feature)),
        };
        if build.main.is_none() && support.jdk.feature < lab.java.release && lab.java.release >= INSTANCE_MAIN_RELEASE {
            self.result.reason = Some(too_old("has no main that can run", support.jdk.feature, lab.java.release));
        }
        let outline = build.outline();
        self.result.runner = Some(Runner::Host);
        let fallback = || toolchain.process(workshop, lab, &build);
        let mut verdict = match (Host::new(workshop, support, &build, lab.limits, standby), &lab.kind) {
            (Ok(mut host), Kind::Matches(matches)) => {
                let mut brief = self.brief(true, None);
                let referee = matches::Referee::begin(matches, &brief, Some((&outline, &mut host)))?;
                let played = match referee.play(&brief, &mut host) {
                    Err(error) if error.is::<Unfit>() => {
                        brief = self.brief(false, None);
                        referee.play(&brief, &mut fallback()?)?
                    }
                    played => played?,
                };
                referee.finish(&brief, played, Some(&mut host))?
            }
            (Err(error), Kind::Matches(_)) => return Err(error),
            (host, _) => match host.and_then(|mut host| self.referee(&mut host, true, Some(&outline))) {
                Err(error) if error.is::<Unfit>() => self.referee(&mut fallback()?, false, Some(&outline))?,
                hosted => hosted?,
            },
        };
        // The file with `main` in it is what does not compile, so it is not missing as well.
        if build.findings.iter().any(Finding::is_fault) && !matches!(lab.kind, Kind::Matches(_)) {
            return Ok(Verdict { findings: build.findings.clone(), ..Verdict::default() });
        }
        verdict.findings.extend(build.findings.iter().cloned());
        verdict.ignored_files.clone_from(&build.ignored_files);
        Ok(verdict)
    }

    fn compile_error(&mut self, errors: &[Diagnostic], feature: u32) -> Verdict {
        let release = self.grader.lab.java.release;
        if feature < release && !errors.iter().any(java::fails_on_any_release) {
            self.result.reason = Some(too_old("does not compile", feature, release));
        }
        only(diagnostic::finding(errors))
    }

    fn brief(&mut self, warm: bool, classes: Option<&[ClassOutline]>) -> Brief<'a> {
        let Grader { lab, options, .. } = self.grader;
        if !warm {
            (self.result.runner, self.result.reproducible) = (Some(Runner::Process), false);
        }
        let watched = lab
            .watched_method()
            .zip(classes)
            .is_some_and(|(method, classes)| stones::structure::can_watch(method, classes));
        Brief { lab, seed: options.seed, selection: &options.selection, warm, watched }
    }

    fn referee(&mut self, program: &mut dyn Program, warm: bool, classes: Option<&[ClassOutline]>) -> Result<Verdict> {
        let brief = self.brief(warm, classes);
        let runnable = classes.is_none_or(|classes| classes.iter().any(|class| class.is_main));
        match &brief.lab.kind {
            Kind::Stones(stones) => {
                let mut verdict = if runnable { stones::judge(stones, &brief, program)? } else { Verdict::default() };
                if let Some(classes) = classes.filter(|_| *brief.selection == Selection::All || !runnable) {
                    stones::structure::judge(&stones.settings.method, classes, &mut verdict);
                }
                Ok(verdict)
            }
            Kind::Matches(lab) => matches::judge_procedure(lab, &brief, program),
            Kind::Console(lab) => {
                let tried = |name: &&str| brief.lab.hidden_groups().chain(lab.groups()).any(|group| group == *name);
                if let Some(name) = brief.lab.groups().find(|name| !tried(name)) {
                    bail!(
                        "lab {}: the rubric's check `{name}` has no scenario, so nobody could earn its points",
                        brief.lab.name
                    );
                }
                if !runnable {
                    return Ok(only(Finding::fault(
                        Code::Structure,
                        "There is no `static void main(String[] args)` to run.",
                    )));
                }
                console::judge(lab, self.grader.transcripts(lab)?, &brief, program)
            }
        }
    }
}
