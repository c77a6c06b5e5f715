//! Any console program, held against a reference that the instructor wrote.

mod case;
mod code;
mod dialogue;
mod dissent;
mod effects;
mod expected;
mod explain;
mod follow;
mod generate;
mod impostor;
mod judging;
mod lab;
mod names;
mod play;
mod points;
mod record;
mod recut;
mod referee;
mod remembering;
mod rounding;
mod script;
mod session;
mod settings;
mod setup;
mod sides;
mod template;
#[cfg(test)]
mod tests;
mod transcript;
mod typist;
mod verify;

use anyhow::{Result, bail, ensure};

use self::lab::ConsoleLab;
use self::script::USUAL_GROUP;
use self::settings::{Settings, TABLE};
pub use self::template::Template;
use self::transcript::Recorded;
use super::examiner::{Authoring, Builds, Examiner, Impostor, NewScenario, Plugin, ScenarioFormat, Seat};
use crate::base::text;
use crate::judge::frozen::Answers;
use crate::judge::text::mark;
use crate::judge::trials::scenario::{Heading, headings};
use crate::judge::{Flavour, Plan, Replay};
use crate::model::check::{self, Check};
use crate::model::finding::Finding;
use crate::model::rubric::Rubric;
use crate::model::subject::Invocation;
use crate::model::verdict::Verdict;

pub const PLUGIN: Plugin = Plugin {
    table: TABLE,
    about: "Runs a console program, beside a reference of your own.",
    seat: Seat::Shared,
    load: |files, terms| Ok(Box::new(ConsoleLab::load(files, terms)?)),
    settings_schema: |generator| generator.subschema_for::<Option<Settings>>(),
    scenarios: Some(ScenarioFormat { key: None, schema: || schemars::schema_for!(script::ScenarioFile) }),
};

impl Examiner for ConsoleLab {
    fn checks(&self) -> Vec<Check> {
        [&self.groups[..], &self.settings.own_checks(), &[check::FORMAT]].concat()
    }

    fn scenarios(&self) -> Vec<Heading<'_>> {
        headings(&self.scenarios)
    }

    fn examine(&self, builds: &mut Builds<'_>, plan: &Plan<'_>) -> Result<Verdict> {
        let Some(program) = builds.subject(Flavour::Program) else { return Ok(Verdict::default()) };
        if let Some(check) = self.empty_group() {
            bail!("lab {}: the rubric's check `{check}` has no scenario, so nobody could earn its points", plan.lab);
        }
        if !program.is_runnable() {
            let message = "There is no `static void main(String[] args)` to run.";
            return Ok(Verdict::only(Finding::fault(code::STRUCTURE, message)));
        }

        let mut verdict = referee::judge(self, plan, program)?;
        let marks = self.all_marks();
        verdict.mark_free_lines(|line| mark::is_free(line, &marks));
        Ok(verdict)
    }

    fn can_scout(&self) -> bool {
        self.needs_reference() && !self.settings.has_free_choices() && !self.has_setups()
    }

    fn students_can_replay(&self, replay: &Replay) -> bool {
        !self.settings.has_free_choices() && self.scenario_of(replay).is_some()
    }

    fn start_of(&self, replay: &Replay) -> Option<Invocation> {
        let setup = match self.scenarios.iter().find(|scenario| scenario.name == replay.setup) {
            Some(scenario) => Some(scenario.script.setup.clone()),
            None => generate::filled(self, replay.seed).and_then(|filled| filled.named(&replay.setup)),
        };
        Some(self.completed(setup.unwrap_or_default()).invocation(replay.seed))
    }

    fn authoring(&self) -> Option<&dyn Authoring> {
        Some(self)
    }
}

impl Authoring for ConsoleLab {
    fn may_record(&self, scenario: &NewScenario<'_>) -> Result<()> {
        let group = scenario.group.unwrap_or(USUAL_GROUP).to_lowercase();
        ensure!(
            self.groups.iter().any(|check| check.name == group),
            "the rubric has no check `{group}`. Name one with --group: it has {}",
            text::list(&self.groups)
        );
        ensure!(scenario.points.is_none_or(|points| points.is_finite() && points > 0.0), "--points must be above 0");
        Ok(())
    }

    fn verify_points(&self, rubric: &Rubric) -> Vec<String> {
        self.groups.iter().filter_map(|group| verify::points(self, *group, rubric)).collect()
    }

    fn verify_scenarios(&self, plan: &Plan<'_>) -> Result<Vec<String>> {
        if self.settings.has_free_choices() {
            return Ok(Vec::new());
        }
        Ok(verify::scenarios(self, &record::recorded(self, plan)?.transcripts))
    }

    fn impostors(&self, plan: &Plan<'_>) -> Result<Vec<Impostor>> {
        impostor::all(self, plan)
    }

    fn freeze(&self, plan: &Plan<'_>) -> Result<Option<Answers>> {
        let recorded =
            if self.settings.has_free_choices() { &Recorded::default() } else { record::recorded(self, plan)? };
        self.answers(recorded).map(Some)
    }
}
