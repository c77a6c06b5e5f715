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
mod simpler;
mod structure;
mod study;
#[cfg(test)]
mod tests;
mod turn;
mod user;

use anyhow::{Result, ensure};

use self::script::Script;
use self::settings::Settings;
use crate::examiners::examiner::{
    Authoring, Builds, Examiner, LabFiles, LabTerms, NewScenario, Plugin, ReferenceForm, ScenarioFormat, Seat,
};
use crate::examiners::nim;
use crate::judge::trials::scenario::{self, Heading, Scenario};
use crate::judge::{Flavour, Plan};
use crate::model::check::Check;
use crate::model::verdict::Verdict;
use crate::reference::rules::LastStone;
use crate::reference::wording::Line;

pub const PLUGIN: Plugin = Plugin {
    table: "stones",
    about: "Makes this a game of Nim against the computer.",
    seat: Seat::Alone,
    load,
    settings_schema: |generator| generator.subschema_for::<Option<Settings>>(),
    scenarios: Some(ScenarioFormat { key: None, schema: || schemars::schema_for!(script::ScenarioFile) }),
};

struct StonesLab {
    settings: Settings,
    scenarios: Vec<Scenario<Script>>,
}

fn load(files: &LabFiles<'_>, terms: &mut LabTerms) -> Result<Box<dyn Examiner>> {
    let settings: Settings = files.settings.parse_table(PLUGIN.table)?;
    settings.validate(files.settings)?;
    let rules = settings.rules;
    let mut scenarios = scenario::load_all(files.scenarios, |name, file| script::load(name, file, &rules))?;

    terms.warnings.extend(script::adapt(&mut scenarios, &rules));
    terms.wanted.main = true;
    terms.wanted.watched = Some(settings.method.clone());
    terms.blanks.extend([
        ("method", settings.method.clone()),
        ("piles", rules.piles.to_string()),
        ("max_take", rules.max_take.to_string()),
        ("last_stone", if rules.last_stone == LastStone::Wins { "wins" } else { "loses" }.to_owned()),
        ("sample", sample::sample(settings.reference(), rules.piles as i64)),
    ]);
    let game = settings.clone();
    terms.reference = ReferenceForm::BuiltIn(Box::new(move |_| Box::new(game.reference())));
    Ok(Box::new(StonesLab { settings, scenarios }))
}

impl StonesLab {
    fn is_error_message(&self, line: &str) -> bool {
        let words = |text: &str| text.chars().filter(|c| c.is_alphabetic()).collect::<String>();
        let example = |error: &Line| self.settings.wording.get(*error).fill(error.slots(), &[0; 2]);
        Line::ALL.iter().filter(|line| line.is_error()).any(|error| words(&example(error)) == words(line))
    }
}

impl Examiner for StonesLab {
    fn checks(&self) -> Vec<Check> {
        check::ALL.into()
    }

    fn scenarios(&self) -> Vec<Heading<'_>> {
        scenario::headings(&self.scenarios)
    }

    fn examine(&self, builds: &mut Builds<'_>, plan: &Plan<'_>) -> Result<Verdict> {
        let Some(subject) = builds.subject(Flavour::Program) else { return Ok(Verdict::default()) };
        let (classes, method) = (subject.classes(), &self.settings.method);
        let watched = classes.as_deref().is_some_and(|classes| structure::can_watch(method, classes));
        let runnable = subject.is_runnable();
        let mut verdict = if runnable { session::judge(self, plan, subject, watched)? } else { Verdict::default() };
        if let Some(classes) = classes
            && (plan.is_whole() || !runnable)
        {
            structure::judge(method, &classes, &mut verdict);
        }
        nim::sharpen_hints(&mut verdict);
        verdict.mark_free_lines(|line| self.is_error_message(line));
        Ok(verdict)
    }

    fn authoring(&self) -> Option<&dyn Authoring> {
        Some(self)
    }
}

impl Authoring for StonesLab {
    fn may_record(&self, scenario: &NewScenario<'_>) -> Result<()> {
        ensure!(
            matches!(scenario, NewScenario { group: None, points: None, ends_input: false }),
            "--group, --points and --eof are for console labs"
        );
        Ok(())
    }
}
