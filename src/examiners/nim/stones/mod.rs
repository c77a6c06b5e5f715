//! Nim against the computer.

mod check;
mod code;
mod dialect;
mod ending;
mod explore;
mod game;
mod keywords;
mod retry;
mod round;
mod sample;
mod script;
mod session;
mod settings;
mod shrink;
mod structure;
mod study;
#[cfg(test)]
mod tests;
mod turn;
mod user;

use anyhow::{Result, ensure};

use self::script::Script;
use self::settings::Settings;
use crate::examiners::{Kind, LabFiles, Plugin, Recording, nim};
use crate::judge::Plan;
use crate::judge::trials::scenario::{self, Heading, Scenario};
use crate::model::check::Check;
use crate::model::subject::Subject;
use crate::model::verdict::Verdict;
use crate::reference::Dialogue;
use crate::reference::rules::LastStone;
use crate::reference::wording::Line;

pub const PLUGIN: Plugin = Plugin {
    table: "stones",
    about: "Makes this a game of Nim against the computer.",
    load,
    settings_schema: |generator| generator.subschema_for::<Option<Settings>>(),
    scenario_schema: || schemars::schema_for!(script::ScenarioFile),
};

struct StonesLab {
    settings: Settings,
    scenarios: Vec<Scenario<Script>>,
    warnings: Vec<String>,
}

fn load(files: &LabFiles<'_>) -> Result<Box<dyn Kind>> {
    let settings: Settings = files.settings.parse_table(PLUGIN.table)?;
    settings.validate(files.settings)?;
    let mut scenarios = scenario::load_all(files.folder, |name, file| script::load(name, file, &settings.rules))?;
    let warnings = script::adapt(&mut scenarios, &settings.rules);
    Ok(Box::new(StonesLab { settings, scenarios, warnings }))
}

impl Kind for StonesLab {
    fn checks(&self) -> Vec<Check> {
        check::ALL.into()
    }

    fn scenarios(&self) -> Vec<Heading<'_>> {
        scenario::headings(&self.scenarios)
    }

    fn judge(&self, subject: &mut dyn Subject, plan: &Plan<'_>) -> Result<Verdict> {
        let (classes, method) = (subject.classes(), &self.settings.method);
        let watched = classes.as_deref().is_some_and(|classes| structure::can_watch(method, classes));
        let runnable = subject.is_runnable();
        let mut verdict = if runnable { session::judge(self, plan, subject, watched)? } else { Verdict::default() };
        if let Some(classes) = classes.filter(|_| plan.is_whole() || !runnable) {
            structure::judge(method, &classes, &mut verdict);
        }
        nim::sharpen_hints(&mut verdict);
        Ok(verdict)
    }

    fn may_record(&self, recording: &Recording<'_>) -> Result<()> {
        ensure!(
            matches!(recording, Recording { group: None, points: None, ends_input: false }),
            "--group, --points and --eof are for console labs"
        );
        Ok(())
    }

    fn watched_member(&self) -> Option<&str> {
        Some(&self.settings.method)
    }

    fn takes_any_words(&self, line: &str) -> bool {
        let words = |text: &str| text.chars().filter(|c| c.is_alphabetic()).collect::<String>();
        let example = |error: &Line| self.settings.wording.get(*error).fill(error.slots(), &[0; 2]);
        Line::ALL.iter().filter(|line| line.is_error()).any(|error| words(&example(error)) == words(line))
    }

    fn warnings(&self) -> &[String] {
        &self.warnings
    }

    fn blanks(&self) -> Vec<(&'static str, String)> {
        let rules = self.settings.rules;
        vec![
            ("method", self.settings.method.clone()),
            ("piles", rules.piles.to_string()),
            ("max_take", rules.max_take.to_string()),
            ("last_stone", if rules.last_stone == LastStone::Wins { "wins" } else { "loses" }.to_owned()),
            ("sample", sample::sample(self.settings.reference(), rules.piles as i64)),
        ]
    }

    fn dialogue(&self, _: u64) -> Option<Box<dyn Dialogue>> {
        Some(Box::new(self.settings.reference()))
    }
}
