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
use crate::examiners::examiner::{
    Authoring, Builds, Examiner, LabFiles, LabTerms, NewScenario, Plugin, ReferenceForm, ScenarioFormat, Seat,
};
use crate::examiners::nim;
use crate::judge::trials::scenario::{self, Heading, Scenario};
use crate::judge::{Flavour, Plan};
use crate::model::check::Check;
use crate::model::verdict::Verdict;
use crate::reference::matches::Procedure;

pub const PLUGIN: Plugin = Plugin {
    table: "matches",
    about: "Makes this a Nim class for two players.",
    seat: Seat::Alone,
    load,
    settings_schema: |generator| generator.subschema_for::<Option<Settings>>(),
    scenarios: Some(ScenarioFormat { key: None, schema: || schemars::schema_for!(settings::ScenarioFile) }),
};

struct MatchesLab {
    settings: Settings,
    scenarios: Vec<Scenario<Script>>,
}

fn load(files: &LabFiles<'_>, terms: &mut LabTerms) -> Result<Box<dyn Examiner>> {
    let settings: Settings = files.settings.parse_table(PLUGIN.table)?;
    settings.validate(files.settings)?;

    terms.wanted.main = true;
    terms.wanted.watched = Some(conventions::PILES.to_owned());
    let (piles, sizes, wording) =
        (settings.piles, settings.min_matches..=settings.max_matches, settings.wording.clone());
    terms.reference = ReferenceForm::BuiltIn(Box::new(move |seed| {
        Box::new(Procedure::new(piles, sizes.clone(), wording.clone(), seed))
    }));
    Ok(Box::new(MatchesLab { settings, scenarios: scenario::load_all(files.scenarios, settings::load)? }))
}

impl Examiner for MatchesLab {
    fn checks(&self) -> Vec<Check> {
        [check::CLASS, check::PROCEDURE].concat()
    }

    fn scenarios(&self) -> Vec<Heading<'_>> {
        scenario::headings(&self.scenarios)
    }

    fn examine(&self, builds: &mut Builds<'_>, plan: &Plan<'_>) -> Result<Verdict> {
        let Some(subject) = builds.subject(Flavour::Library) else { return Ok(Verdict::default()) };
        let mut verdict = referee::judge(self, plan, subject)?;
        nim::sharpen_hints(&mut verdict);
        Ok(verdict)
    }

    fn authoring(&self) -> Option<&dyn Authoring> {
        Some(self)
    }
}

impl Authoring for MatchesLab {
    fn may_record(&self, _: &NewScenario<'_>) -> Result<()> {
        bail!("a matches lab's boards are random, so its scenarios cannot be recorded")
    }
}
