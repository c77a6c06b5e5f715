//! Runs a lab's own reference: for a console lab's transcripts, and to verify any lab.

use anyhow::{Context, Result, anyhow, bail};

use super::Grader;
use crate::intake::Submission;
use crate::lab::Kind;
use crate::lab::console::{ConsoleLab, REFERENCE, Transcript};
use crate::lab::settings::Language;
use crate::program::Program;
use crate::referee::{self, Brief, Selection, Verdict, console};
use crate::reference::Oracle;
use crate::runner::diagnostic;
use crate::runner::process::{c, command};

impl Grader<'_> {
    /// What the reference does in each scenario. It runs once, however many are graded.
    pub fn transcripts<'a>(&'a self, lab: &'a ConsoleLab) -> Result<&'a [Transcript]> {
        if let Some(frozen) = lab.student_copy() {
            return Ok(&frozen.transcripts);
        }
        let record = |reference: &mut dyn Program| {
            lab.scenarios.iter().map(|scenario| console::record(reference, scenario, 0)).collect()
        };
        let recorded = self.transcripts.get_or_init(|| {
            self.with_reference(lab, record).map_err(|error| format!("lab {}: {error:#}", self.lab.name))
        });
        recorded.as_deref().map_err(|error| anyhow!("{error}"))
    }

    pub fn with_reference<T>(
        &self,
        console: &ConsoleLab,
        play: impl FnOnce(&mut dyn Program) -> Result<T>,
    ) -> Result<T> {
        let (lab, workshop) = (self.lab, &self.workshop);
        if console.student_copy().is_some() {
            bail!("{} is a student copy, which has no reference", lab.folder.label);
        }
        if let Some(command) = &console.settings.command {
            let folder = lab.folder.path.as_ref().context("a built-in lab has no command")?.join(REFERENCE);
            return play(&mut command::prepare(workshop, command, &folder, lab.limits)?);
        }
        let sources = Submission { files: console.reference.clone(), ..Submission::default() };
        let broken = |errors: Vec<diagnostic::Diagnostic>| {
            let finding = diagnostic::finding(&errors);
            anyhow!(
                "{REFERENCE}{}:{}: {}",
                finding.file.unwrap_or_default(),
                finding.line.unwrap_or(1),
                finding.message
            )
        };
        match sources.language(lab, &Language::ALL) {
            Some(Language::Java) => {
                let build = self.java()?.build(workshop, lab, &sources)?.map_err(broken)?;
                build.main.as_ref().context("the reference has no main")?;
                play(&mut self.java()?.process(workshop, lab, &build)?)
            }
            Some(Language::Python) => play(&mut self.python()?.build(workshop, lab, &sources)?.map_err(broken)?),
            Some(Language::C) => play(&mut c::build(workshop, lab, &sources)?.map_err(broken)?),
            None => bail!(
                "{REFERENCE} holds no Java, Python or C file. For another language, give `command` under [console] in lab.toml"
            ),
        }
    }

    /// Puts the reference before the lab's own referee.
    pub fn judge_reference(&self, seed: u64) -> Result<Verdict> {
        let brief = Brief { lab: self.lab, seed, selection: &Selection::All, warm: true, watched: false };
        match &self.lab.kind {
            Kind::Stones(lab) => referee::stones::judge(lab, &brief, &mut Oracle::new(&self.lab.kind)),
            Kind::Matches(lab) => referee::matches::judge_procedure(lab, &brief, &mut Oracle::new(&self.lab.kind)),
            Kind::Console(lab) => {
                let transcripts = self.transcripts(lab)?;
                self.with_reference(lab, |reference| console::judge(lab, transcripts, &brief, reference))
            }
        }
    }
}
