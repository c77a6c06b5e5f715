//! The checks of `lab verify`. Each gives what is wrong, if anything.

use anyhow::{Context, Result, ensure};

use super::Grader;
use crate::base::text;
use crate::examiners::{Builds, HandIn};
use crate::judge::{Flavour, ReferenceSource};
use crate::lang::{self, Built, Language, Wanted};
use crate::model::check::{Check, Observes};
use crate::model::code;
use crate::model::input::Input;
use crate::model::points::Points;
use crate::model::source::Submission;
use crate::model::subject::{Invocation, NeedsProcess, Stop, Subject};
use crate::model::verdict::{ScenarioOutcome, Verdict};

impl Grader<'_> {
    /// Under the seed of grading and one more, which also shows up a reference whose output does not follow from its input.
    pub fn verify_reference(&self) -> Result<Vec<String>> {
        let flavour = if self.lab.lang.wanted.called.is_empty() { Flavour::Program } else { Flavour::Library };
        let mut problems = Vec::new();
        for seed in [self.options.seed, 2].map(|seed| self.lab.seed_of_runs(seed)) {
            let verdict = match self.examine_reference(self.open_quickly(flavour)?.as_deref_mut(), seed) {
                Err(error) if error.is::<NeedsProcess>() => {
                    self.examine_reference(Some(&mut *self.open(flavour)?), seed)?
                }
                verdict => verdict?,
            };
            let typed = |lines: &Option<Vec<Input>>| {
                lines
                    .iter()
                    .map(|lines| {
                        format!(" Typed: {}", lines.iter().map(Input::spelling).collect::<Vec<_>>().join(", "))
                    })
                    .collect::<String>()
            };
            let faults = verdict.findings.iter().filter(|finding| finding.is_fault());
            problems.extend(
                faults.map(|finding| format!("{}: {}{}", finding.code, finding.message, typed(&finding.input))),
            );
            let checks = self.lab.rubric.checks().filter(|check| check.observes == Observes::Runs);
            let unearned: Vec<Check> = checks.filter(|check| verdict.share(*check) != Some(1.0)).collect();
            if problems.is_empty() && !unearned.is_empty() {
                problems.push(format!("no run shows {}, so nobody can earn those points", text::list(unearned)));
            }
            if !problems.is_empty() {
                break;
            }
        }
        Ok(problems)
    }

    pub(super) fn examine_reference(&self, subject: Option<&mut (dyn Subject + '_)>, seed: u64) -> Result<Verdict> {
        let subject = subject.map(|subject| subject as &mut dyn Subject);
        let hand_in = HandIn { is_reference: true, ..HandIn::default() };
        self.lab.panel.examine(&mut Builds { subject, hand_in, ..Builds::default() }, &self.whole_plan(seed))
    }

    /// Builds and runs a program that does nothing, as the lab would have it.
    pub fn verify_tool(&self, language: &'static dyn Language) -> Result<()> {
        let mut settings = self.lab.lang.clone();
        settings.provided.clear();
        settings.wanted = Wanted { main: true, junit: settings.wanted.junit, ..Wanted::default() };
        let files = [language.starter(&settings.java.class)];
        let program = self.toolchains.programs(&[language], &settings, &files, &[])?.pop();
        let Built { subject, errors, .. } =
            self.toolchains.build(&settings, &program.context("there is no program")?)?;
        let why = errors.first().map_or("", |error| &error.message);
        let mut subject = subject.with_context(|| format!("a test program does not compile: {why}"))?;
        let reply = subject.start(&Invocation::default())?;
        ensure!(reply.stop == Stop::Exited, "a test program does not run: {}", reply.output);
        Ok(())
    }

    /// For what the lab names. A language that it merely accepts need not be installed to write it.
    pub fn verify_named_tools(&self) -> Vec<String> {
        let named = self.lab.needed_languages().into_iter().filter(|language| self.lab.lang.names_tools_of(*language));
        named
            .filter_map(|language| Some(format!("{}: {:#}", language.name(), self.verify_tool(language).err()?)))
            .collect()
    }

    pub fn verify_starter(&self) -> Result<Vec<String>> {
        let mut files = self.lab.starter_sources();
        if files.is_empty() {
            return Ok(Vec::new());
        }
        // An untouched starter scores 0 unseen. With a comment added it is really built and run.
        for file in &mut files {
            file.text +=
                &format!("\n{}\n", lang::of_file(&file.path).map_or("", |language| language.syntax().empty_comment()));
        }
        let result = self.grade(&Submission { files, ..Submission::default() });
        let broken = result.findings.iter().find(|finding| finding.code == code::COMPILE_ERROR);
        Ok(match (broken, result.score) {
            (Some(finding), _) => vec![format!(
                "{}:{}: {}",
                finding.file.as_deref().unwrap_or(""),
                finding.line.unwrap_or(1),
                finding.message
            )],
            (None, Some(score)) => {
                let passed = result.scenarios.iter().filter(|scenario| scenario.outcome == ScenarioOutcome::Passed);
                let names = text::list(passed.map(|scenario| &scenario.name));
                let cause = if names.is_empty() { names } else { format!(", and passes {names}") };
                (score > Points::default()).then(|| format!("it scores {score}{cause}")).into_iter().collect()
            }
            (None, None) => vec![result.reason.unwrap_or_default()],
        })
    }
}
