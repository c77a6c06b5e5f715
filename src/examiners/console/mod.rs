//! Any console program, held against a reference that the instructor wrote.

mod chance;
mod code;
mod effects;
mod explain;
mod follow;
mod frozen;
mod generate;
mod impostor;
mod names;
mod play;
mod referee;
mod scenario;
mod session;
mod settings;
mod setup;
mod template;
#[cfg(test)]
mod tests;
mod transcript;
mod typist;
mod verify;

use std::collections::BTreeSet;
use std::sync::OnceLock;

use anyhow::{Result, anyhow, bail, ensure};

use self::effects::Status;
use self::frozen::Frozen;
use self::settings::{Script, Settings};
use self::setup::Setup;
use self::transcript::Recorded;
use super::{FrozenFiles, Impostor, Kind, LabFiles, Plugin, Recording};
use crate::base::text;
use crate::judge::text::mark;
use crate::judge::trials::scenario::{Heading, Scenario, headings, load_all};
use crate::judge::{Plan, Replay};
use crate::model::check::{self, Check};
use crate::model::finding::Finding;
use crate::model::folder::REFERENCE;
use crate::model::hidden;
use crate::model::rubric::Rubric;
use crate::model::source::SourceFile;
use crate::model::subject::{Invocation, Subject};
use crate::model::verdict::Verdict;

pub const PLUGIN: Plugin = Plugin {
    table: "console",
    about: "Makes this any other console program, with a reference of your own.",
    load,
    settings_schema: |generator| generator.subschema_for::<Option<Settings>>(),
    scenario_schema: || schemars::schema_for!(settings::ScenarioFile),
};

struct ConsoleLab {
    settings: Settings,
    scenarios: Vec<Scenario<Script>>,
    /// One for each group that the rubric names. It may name a group before its scenarios are recorded.
    checks: Vec<Check>,
    frozen: Option<Frozen>,
    /// The reference's.
    sources: Vec<SourceFile>,
    /// The names of the files in the lab's folder.
    own_files: BTreeSet<String>,
    recorded: OnceLock<Result<Recorded, String>>,
}

fn load(&LabFiles { folder, settings: file, listed }: &LabFiles<'_>) -> Result<Box<dyn Kind>> {
    let settings: Settings = file.parse_table(PLUGIN.table)?;
    settings.validate(file, PLUGIN.table, listed)?;
    let scenarios = load_all(folder, |name, file| settings::load(name, file, folder, &settings))?;
    let frozen = frozen::read(folder, if settings.has_free_choices() { &[] } else { &scenarios })?;
    let own = settings.own_checks();
    let groups = listed.iter().filter(|name| own.iter().chain([&check::FORMAT]).all(|check| check.name != **name));
    let checks = groups.map(|name| Check::defined_by_lab(name)).collect();
    let lab = ConsoleLab {
        settings,
        scenarios,
        checks,
        frozen,
        sources: folder.reference(),
        own_files: folder.files.keys().cloned().collect(),
        recorded: OnceLock::new(),
    };
    ensure!(
        lab.student_copy().is_some() || lab.has_reference() || !lab.needs_reference(),
        "{} has no reference: put the program in its `{REFERENCE}` folder",
        folder.label
    );
    if let Some(scenario) =
        lab.scenarios.iter().find(|scenario| lab.checks.iter().all(|check| check.name != scenario.script.group))
    {
        let (name, group) = (&scenario.name, &scenario.script.group);
        let hint = text::suggestion(group, listed.iter().copied());
        let problem = format!("scenario {name} is in group `{group}`, which no category's `checks` names.{hint}");
        return hidden::guard(scenario.hidden, || Err(file.error_at(&["rubric", "0", "checks"], &problem)));
    }
    Ok(Box::new(lab))
}

impl ConsoleLab {
    /// Those that have scenarios.
    fn groups(&self) -> BTreeSet<&str> {
        self.scenarios.iter().map(|scenario| scenario.script.group.as_str()).collect()
    }

    /// Whether its runs differ in more than what is typed.
    fn has_setups(&self) -> bool {
        self.settings.generate.is_some() || self.scenarios.iter().any(|scenario| !scenario.script.setup.is_empty())
    }

    fn needs_reference(&self) -> bool {
        let lacks_output = |scenario: &Scenario<Script>| scenario.script.output.is_none();
        self.scenarios.is_empty() || self.scenarios.iter().any(lacks_output) || self.settings.generates()
    }

    /// An oracle takes no arguments or files, and tells no status.
    fn needs_whole_runs(&self) -> bool {
        self.settings.generate.is_some() || !self.settings.writes.is_empty() || self.settings.status != Status::Ignored
    }

    fn completed(&self, setup: Setup) -> Setup {
        setup.completed(&self.settings.writes, |name| self.own_files.contains(name))
    }

    /// The reference runs once, however many are graded.
    fn recorded(&self, plan: &Plan<'_>) -> Result<&Recorded> {
        let record = || match self.frozen.as_ref().filter(|frozen| frozen.student_copy) {
            Some(Frozen { transcripts, generated, literals, .. }) => Ok(Recorded {
                transcripts: transcripts.clone(),
                generated: generated.clone(),
                literals: literals.clone(),
            }),
            None => transcript::record_all(self, plan),
        };
        let recorded = self.recorded.get_or_init(|| record().map_err(|error| format!("lab {}: {error:#}", plan.lab)));
        recorded.as_ref().map_err(|error| anyhow!("{error}"))
    }
}

impl Kind for ConsoleLab {
    fn checks(&self) -> Vec<Check> {
        [&self.checks[..], &self.settings.own_checks(), &[check::FORMAT]].concat()
    }

    fn scenarios(&self) -> Vec<Heading<'_>> {
        headings(&self.scenarios)
    }

    fn judge(&self, subject: &mut dyn Subject, plan: &Plan<'_>) -> Result<Verdict> {
        let (groups, hidden) = (self.groups(), self.student_copy().unwrap_or_default());
        let is_tried = |check: &&Check| groups.contains(check.name) || hidden.iter().any(|group| group == check.name);
        if let Some(check) = self.checks.iter().find(|check| !is_tried(check)) {
            bail!("lab {}: the rubric's check `{check}` has no scenario, so nobody could earn its points", plan.lab);
        }
        if !subject.is_runnable() {
            return Ok(Verdict::only(Finding::fault(
                code::STRUCTURE,
                "There is no `static void main(String[] args)` to run.",
            )));
        }
        referee::judge(self, plan, subject)
    }

    fn may_record(&self, recording: &Recording<'_>) -> Result<()> {
        let group = recording.group.unwrap_or("output").to_lowercase();
        ensure!(
            self.checks.iter().any(|check| check.name == group),
            "the rubric has no check `{group}`. Name one with --group: it has {}",
            text::list(&self.checks)
        );
        ensure!(recording.points.is_none_or(|points| points.is_finite() && points > 0.0), "--points must be above 0");
        Ok(())
    }

    fn invocation(&self, replay: &Replay) -> Invocation {
        let scenario = self.scenarios.iter().find(|scenario| scenario.name == replay.setup);
        let generated =
            || generate::filled(self, replay.seed).and_then(|filled| filled.keeping(&filled.kept_by(&replay.setup)?));
        let setup = scenario.map(|scenario| scenario.script.setup.clone()).or_else(generated);
        self.completed(setup.unwrap_or_default()).invocation(replay.seed)
    }

    fn takes_any_words(&self, line: &str) -> bool {
        let marks = self.scenarios.iter().flat_map(|scenario| &scenario.script.marks).chain(&self.settings.marks);
        mark::find(line, &Vec::from_iter(marks)).is_some_and(|mark| mark.free)
    }

    fn reference_command(&self) -> Option<&str> {
        self.settings.command.as_deref()
    }

    fn student_copy(&self) -> Option<&[String]> {
        self.frozen.as_ref().filter(|frozen| frozen.student_copy).map(|frozen| &frozen.hidden_groups[..])
    }

    fn verify_points(&self, rubric: &Rubric) -> Vec<String> {
        verify::points(self, rubric)
    }

    fn verify_scenarios(&self, plan: &Plan<'_>, fingerprint: &str) -> Option<Result<Vec<String>>> {
        if self.settings.has_free_choices() {
            return None;
        }
        Some(self.recorded(plan).map(|recorded| verify::scenarios(self, &recorded.transcripts, fingerprint)))
    }

    fn freeze(&self, plan: &Plan<'_>, fingerprint: &str) -> Result<Option<FrozenFiles>> {
        let recorded = if self.copy_needs_reference() { &Recorded::default() } else { self.recorded(plan)? };
        frozen::write(self, recorded, fingerprint).map(Some)
    }

    fn has_reference(&self) -> bool {
        self.settings.command.is_some() || !self.sources.is_empty()
    }

    fn impostors(&self, plan: &Plan<'_>) -> Result<Vec<Impostor>> {
        impostor::all(self, plan)
    }

    fn copy_needs_reference(&self) -> bool {
        self.settings.has_free_choices()
    }
}
