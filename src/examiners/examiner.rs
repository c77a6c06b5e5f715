//! What an examiner is, and what it is given.

use anyhow::Result;
use schemars::{Schema, SchemaGenerator};

use crate::base::toml_file::TomlFile;
use crate::judge::frozen::{Answers, Frozen};
use crate::judge::trials::scenario::Heading;
use crate::judge::{Flavour, Plan, Replay};
use crate::lang::{Language, Wanted};
use crate::model::check::Check;
use crate::model::code::{self, Code};
use crate::model::folder::Folder;
use crate::model::rubric::Rubric;
use crate::model::source::{DataFile, SourceFile};
use crate::model::subject::{Invocation, Subject};
use crate::model::verdict::Verdict;
use crate::reference::Dialogue;

/// One way to examine a program, with a lab's settings and scenarios for it.
pub trait Examiner: Send + Sync {
    /// Those that a rubric may name.
    fn checks(&self) -> Vec<Check>;

    fn examine(&self, builds: &mut Builds<'_>, plan: &Plan<'_>) -> Result<Verdict>;

    /// In any other language its checks are left out of the score.
    fn covers(&self, _language: &'static dyn Language) -> bool {
        true
    }

    fn scenarios(&self) -> Vec<Heading<'_>> {
        Vec::new()
    }

    /// Whether it has input beyond the lab's to try programs on.
    fn can_scout(&self) -> bool {
        false
    }

    /// What the run of a replay began with, even if its scenario is hidden. `None` if the replay is not its own.
    fn start_of(&self, replay: &Replay) -> Option<Invocation> {
        Some(Invocation::seeded(replay.seed))
    }

    /// Whether every student has what it takes to repeat this run.
    fn students_can_replay(&self, _: &Replay) -> bool {
        true
    }

    fn authoring(&self) -> Option<&dyn Authoring> {
        None
    }
}

/// What an examiner does for the author of a lab.
pub trait Authoring {
    /// Refuses what `lab record` and `lab import` cannot do.
    fn may_record(&self, scenario: &NewScenario<'_>) -> Result<()>;

    /// Where the scenarios' own points do not fit the rubric.
    fn verify_points(&self, _rubric: &Rubric) -> Vec<String> {
        Vec::new()
    }

    /// Where the scenarios do not fit the reference.
    fn verify_scenarios(&self, _plan: &Plan<'_>) -> Result<Vec<String>> {
        Ok(Vec::new())
    }

    /// What `lab new` tells of the tests that it has found.
    fn survey(&self, _plan: &Plan<'_>) -> Result<Option<Survey>> {
        Ok(None)
    }

    /// Programs that do none of the work, for `lab mutate` to try.
    fn impostors(&self, _plan: &Plan<'_>) -> Result<Vec<Impostor>> {
        Ok(Vec::new())
    }

    /// `None` if a students' copy needs nothing in place of the reference.
    fn freeze(&self, _plan: &Plan<'_>) -> Result<Option<Answers>> {
        Ok(None)
    }
}

/// One submission's program, which its examiners share.
#[derive(Default)]
pub struct Builds<'a> {
    /// The student's own files in it.
    pub sources: Vec<&'a SourceFile>,
    /// The lab's starter, whose lines are not the student's work.
    pub starter: &'a [SourceFile],
    pub hand_in: HandIn<'a>,
    pub subject: Option<&'a mut dyn Subject>,
    /// What is known to keep the program, or a part of it, from working.
    pub blocker: Option<Code>,
}

/// The files of a submission, for an examiner that builds them in its own way.
#[derive(Clone, Copy, Default)]
pub struct HandIn<'a> {
    /// Those of the program, and then what lay beside it.
    pub work: &'a [DataFile],
    /// Every source file, be it part of the program or not.
    pub sources: &'a [SourceFile],
    pub is_reference: bool,
}

impl<'a> Builds<'a> {
    pub fn of(subject: &'a mut dyn Subject) -> Self {
        Self { subject: Some(subject), ..Self::default() }
    }

    /// `None` if it does not compile. A library may, where the file with `main` does not.
    pub fn subject(&mut self, flavour: Flavour) -> Option<&mut (dyn Subject + 'a)> {
        if flavour == Flavour::Program && self.blocker == Some(code::COMPILE_ERROR) {
            return None;
        }
        self.subject.as_deref_mut()
    }
}

/// How an examiner is read from a lab's files.
pub struct Plugin {
    /// Its table in lab.toml.
    pub table: &'static str,
    pub about: &'static str,
    pub seat: Seat,
    pub load: fn(&LabFiles<'_>, &mut LabTerms) -> Result<Box<dyn Examiner>>,
    pub settings_schema: fn(&mut SchemaGenerator) -> Schema,
    pub scenarios: Option<ScenarioFormat>,
}

/// When an examiner takes part in a lab.
#[derive(Clone, Copy, PartialEq)]
pub enum Seat {
    /// In every lab, with or without its table.
    Always,
    /// Where its table is, beside any others.
    Shared,
    /// Where its table is. It brings its own reference, so no other table may stand beside it.
    Alone,
}

pub struct ScenarioFormat {
    /// The key that tells its scenarios from others. The lab's last examiner gets those that nobody claims.
    pub key: Option<&'static str>,
    pub schema: fn() -> Schema,
}

pub struct LabFiles<'a> {
    pub folder: &'a Folder,
    /// lab.toml
    pub settings: &'a TomlFile,
    /// This examiner's, each with its name.
    pub scenarios: &'a [(String, TomlFile)],
    /// The checks of the rubric that no earlier examiner has.
    pub listed: &'a [&'a str],
    /// The checks of the earlier examiners.
    pub taken: &'a [Check],
    pub frozen: Option<&'a Frozen>,
}

/// What the examiners ask of the rest of their lab. Each adds to it as it is loaded.
#[derive(Default)]
pub struct LabTerms {
    pub wanted: Wanted,
    pub reference: ReferenceForm,
    /// No recording can stand in for the reference.
    pub copy_needs_reference: bool,
    pub checks_memory: bool,
    /// Further files for a students' copy.
    pub handout: Vec<DataFile>,
    /// The Python packages that they need.
    pub packages: Vec<&'static str>,
    /// Values for the starter's `{{blanks}}`.
    pub blanks: Vec<(&'static str, String)>,
    /// What the instructor should know about the lab's files.
    pub warnings: Vec<String>,
}

#[derive(Default)]
pub enum ReferenceForm {
    /// The scenarios say all that is expected.
    #[default]
    Absent,
    /// The program in the lab's `reference` folder.
    Sources,
    /// A command that runs what is in that folder.
    Command(String),
    /// Starts a game with a seed.
    BuiltIn(Box<dyn Fn(u64) -> Box<dyn Dialogue> + Send + Sync>),
}

pub struct Impostor {
    pub about: String,
    pub files: Vec<SourceFile>,
}

/// The options of `lab record`.
pub struct NewScenario<'a> {
    pub group: Option<&'a str>,
    pub points: Option<f64>,
    pub ends_input: bool,
}

pub struct Survey {
    /// If the tests give their own.
    pub points: Option<f64>,
    pub summary: String,
}
