//! The kinds of lab. Each has a folder here, and a line in [`ALL`].

mod calls;
mod console;
mod nim;
#[cfg(test)]
mod tests;

use anyhow::Result;
use schemars::{Schema, SchemaGenerator};

pub use self::calls::draft::settings as draft_of_calls;
use crate::base::toml_file::TomlFile;
use crate::judge::trials::scenario::Heading;
use crate::judge::{Plan, Replay};
use crate::model::check::Check;
use crate::model::folder::Folder;
use crate::model::rubric::Rubric;
use crate::model::source::SourceFile;
use crate::model::subject::{Invocation, Subject};
use crate::model::verdict::Verdict;
use crate::reference::Dialogue;

pub const ALL: &[Plugin] = &[nim::stones::PLUGIN, nim::matches::PLUGIN, console::PLUGIN, calls::PLUGIN];

pub struct Plugin {
    /// The table of lab.toml that makes a lab one of this kind.
    pub table: &'static str,
    pub about: &'static str,
    pub load: fn(&LabFiles<'_>) -> Result<Box<dyn Kind>>,
    pub settings_schema: fn(&mut SchemaGenerator) -> Schema,
    pub scenario_schema: fn() -> Schema,
}

pub struct LabFiles<'a> {
    pub folder: &'a Folder,
    /// lab.toml
    pub settings: &'a TomlFile,
    /// The checks that its rubric names, apart from style.
    pub listed: &'a [&'a str],
}

/// One lab's settings and scenarios, with the referee for them.
pub trait Kind: Send + Sync {
    /// Those that a rubric may name, beside style.
    fn checks(&self) -> Vec<Check>;

    fn scenarios(&self) -> Vec<Heading<'_>>;

    fn judge(&self, subject: &mut dyn Subject, plan: &Plan<'_>) -> Result<Verdict>;

    /// Refuses what `lab record` cannot do for this lab.
    fn may_record(&self, recording: &Recording<'_>) -> Result<()>;

    /// The method whose results, or the field whose object, is to be reported with each reply.
    fn watched_member(&self) -> Option<&str> {
        None
    }

    /// The module or classes that it calls, the main one first. Empty if it runs the program.
    fn called(&self) -> Vec<String> {
        Vec::new()
    }

    /// Whether a line of the reference's is a message that students may word as they like.
    fn takes_any_words(&self, _line: &str) -> bool {
        false
    }

    /// False if there is something to grade in a submission whose `main` does not compile.
    fn needs_main(&self) -> bool {
        true
    }

    /// What the run of a replay began with, even if its scenario is hidden.
    fn invocation(&self, replay: &Replay) -> Invocation {
        Invocation::seeded(replay.seed)
    }

    /// What the instructor should know about the lab's files.
    fn warnings(&self) -> &[String] {
        &[]
    }

    /// Values for the starter's `{{blanks}}`.
    fn blanks(&self) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    /// The built-in reference. Without one, the reference is the program in the lab's `reference` folder.
    fn dialogue(&self, _seed: u64) -> Option<Box<dyn Dialogue>> {
        None
    }

    /// Runs the program in the `reference` folder, in place of building it.
    fn reference_command(&self) -> Option<&str> {
        None
    }

    /// For a student copy, the checks that it has no scenarios for.
    fn student_copy(&self) -> Option<&[String]> {
        None
    }

    /// Where the scenarios' own points do not fit the rubric.
    fn verify_points(&self, _rubric: &Rubric) -> Vec<String> {
        Vec::new()
    }

    /// Where the scenarios do not fit the reference. `None` if they always do.
    fn verify_scenarios(&self, _plan: &Plan<'_>, _fingerprint: &str) -> Option<Result<Vec<String>>> {
        None
    }

    /// False if the scenarios say all that is expected.
    fn has_reference(&self) -> bool {
        true
    }

    /// Programs that do none of the work, for `lab mutate` to try.
    fn impostors(&self, _plan: &Plan<'_>) -> Result<Vec<Impostor>> {
        Ok(Vec::new())
    }

    /// Whether no recording can stand in for the reference.
    fn copy_needs_reference(&self) -> bool {
        false
    }

    /// `None` if a student copy needs nothing in place of the reference.
    fn freeze(&self, _plan: &Plan<'_>, _fingerprint: &str) -> Result<Option<FrozenFiles>> {
        Ok(None)
    }
}

pub struct Impostor {
    pub about: String,
    pub files: Vec<SourceFile>,
}

/// The options of `lab record`.
pub struct Recording<'a> {
    pub group: Option<&'a str>,
    pub points: Option<f64>,
    pub ends_input: bool,
}

/// frozen.json for the student copy, and for the instructor's folder as the record of what was handed out.
pub struct FrozenFiles {
    pub for_students: Vec<u8>,
    pub for_instructor: Vec<u8>,
}
