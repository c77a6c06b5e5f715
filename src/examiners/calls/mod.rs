//! Classes and functions, held against those of a reference that the instructor wrote.

mod binding;
mod blame;
mod boundary;
mod code;
mod compare;
mod dissent;
mod filling;
mod follow;
mod generate;
mod growth;
mod hierarchy;
mod lab;
mod ladder;
mod ledger;
mod main_job;
mod member;
mod member_settings;
mod mistake;
mod native;
pub mod native_draft;
mod present;
mod recording;
mod referee;
mod reference;
mod rounds;
mod rules;
mod script;
mod session;
mod settings;
mod signature;
mod simpler;
#[cfg(test)]
mod tests;
mod texts;
mod tries;

pub use self::reference::cannot_be_compared;
use anyhow::{Context, Result, bail};

use self::lab::CallsLab;
use self::settings::{Settings, TABLE};
use super::examiner::{Authoring, Builds, Examiner, NewScenario, Plugin, ScenarioFormat, Seat};
use crate::judge::frozen::Answers;
use crate::judge::trials::scenario::{Heading, headings};
use crate::judge::values::constants;
use crate::judge::{Flavour, Plan, Replay};
use crate::model::check::Check;
use crate::model::input::Input;
use crate::model::subject::Invocation;
use crate::model::verdict::Verdict;

pub const PLUGIN: Plugin = Plugin {
    table: TABLE,
    about: "Calls classes or functions, beside those of a reference of your own.",
    seat: Seat::Shared,
    load: |files, terms| Ok(Box::new(CallsLab::load(files, terms)?)),
    settings_schema: |generator| generator.subschema_for::<Option<Settings>>(),
    scenarios: Some(ScenarioFormat { key: Some("calls"), schema: || schemars::schema_for!(script::ScenarioFile) }),
};

impl Examiner for CallsLab {
    fn checks(&self) -> Vec<Check> {
        self.all_checks().into_iter().collect()
    }

    fn scenarios(&self) -> Vec<Heading<'_>> {
        headings(&self.scenarios)
    }

    fn examine(&self, builds: &mut Builds<'_>, plan: &Plan<'_>) -> Result<Verdict> {
        let numbers = constants::of_code(&Vec::from_iter(builds.sources.iter().copied().cloned()));
        let Some(subject) = builds.subject(Flavour::Library) else { return Ok(Verdict::default()) };
        let library = subject.library().context("only source files can be called")?;
        let recording = reference::recording(self, plan)?;
        referee::judge(self, plan, &recording, &reference::fillings(self, plan, &numbers)?, library)
    }

    fn can_scout(&self) -> bool {
        !self.has_chance
    }

    fn students_can_replay(&self, _: &Replay) -> bool {
        false
    }

    fn start_of(&self, replay: &Replay) -> Option<Invocation> {
        let steps = script::parse(replay.lines.iter().map(Input::spelling), &self.members).ok()?;
        (!steps.is_empty()).then(|| Invocation::seeded(replay.seed))
    }

    fn authoring(&self) -> Option<&dyn Authoring> {
        Some(self)
    }
}

impl Authoring for CallsLab {
    fn may_record(&self, _: &NewScenario<'_>) -> Result<()> {
        bail!("nothing is typed in this lab. Write a scenario as a list of `calls`, as docs/calls.md shows")
    }

    fn freeze(&self, plan: &Plan<'_>) -> Result<Option<Answers>> {
        self.answers(&*reference::recording(self, plan)?).map(Some)
    }
}
