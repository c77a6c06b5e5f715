//! A `Nim` class for two players, and the Procedure that plays it.

mod caller;
mod check;
mod code;
mod conventions;
mod games;
mod methods;
mod picture;
mod procedure;
mod referee;
mod settings;
mod structure;
mod study;
#[cfg(test)]
mod tests;
mod winner;

use anyhow::{Result, bail};

use self::settings::{Script, Settings};
use crate::examiners::{Kind, LabFiles, Plugin, Recording, nim};
use crate::judge::Plan;
use crate::judge::trials::scenario::{self, Heading, Scenario};
use crate::model::check::Check;
use crate::model::subject::Subject;
use crate::model::verdict::Verdict;
use crate::reference::Dialogue;
use crate::reference::matches::Procedure;

pub const PLUGIN: Plugin = Plugin {
    table: "matches",
    about: "Makes this a Nim class for two players.",
    load,
    settings_schema: |generator| generator.subschema_for::<Option<Settings>>(),
    scenario_schema: || schemars::schema_for!(settings::ScenarioFile),
};

struct MatchesLab {
    settings: Settings,
    scenarios: Vec<Scenario<Script>>,
}

fn load(files: &LabFiles<'_>) -> Result<Box<dyn Kind>> {
    let settings: Settings = files.settings.parse_table(PLUGIN.table)?;
    settings.validate(files.settings)?;
    Ok(Box::new(MatchesLab { settings, scenarios: scenario::load_all(files.folder, settings::load)? }))
}

impl Kind for MatchesLab {
    fn checks(&self) -> Vec<Check> {
        [check::CLASS, check::PROCEDURE].concat()
    }

    fn scenarios(&self) -> Vec<Heading<'_>> {
        scenario::headings(&self.scenarios)
    }

    fn judge(&self, subject: &mut dyn Subject, plan: &Plan<'_>) -> Result<Verdict> {
        let mut verdict = referee::judge(self, plan, subject)?;
        nim::sharpen_hints(&mut verdict);
        Ok(verdict)
    }

    fn may_record(&self, _: &Recording<'_>) -> Result<()> {
        bail!("a matches lab's boards are random, so its scenarios cannot be recorded")
    }

    fn watched_member(&self) -> Option<&str> {
        Some(conventions::PILES)
    }

    fn needs_main(&self) -> bool {
        false
    }

    fn dialogue(&self, seed: u64) -> Option<Box<dyn Dialogue>> {
        let Settings { piles, min_matches, max_matches, wording, .. } = &self.settings;
        Some(Box::new(Procedure::new(*piles, *min_matches..=*max_matches, wording.clone(), seed)))
    }
}
