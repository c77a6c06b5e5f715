//! The examiners of one lab, who give one verdict between them.

use anyhow::{Result, anyhow};

use super::examiner::{Authoring, Builds, Examiner, Impostor, LabFiles, LabTerms, NewScenario, Plugin, Seat, Survey};
use crate::base::text;
use crate::base::toml_file::TomlFile;
use crate::judge::frozen::{Answers, Frozen};
use crate::judge::trials::scenario::Heading;
use crate::judge::{Plan, Replay, Selection};
use crate::lang::Language;
use crate::model::check::{self, Check, Observes};
use crate::model::folder::Folder;
use crate::model::rubric::Rubric;
use crate::model::subject::Invocation;
use crate::model::verdict::{ScenarioResult, Verdict};

pub struct Panel {
    /// Each with its table's name.
    examiners: Vec<(&'static str, Box<dyn Examiner>)>,
    pub terms: LabTerms,
    pub frozen: Option<Frozen>,
}

/// The examiners that a lab.toml asks for.
fn seated<'a>(plugins: &'a [Plugin], settings: &TomlFile) -> Result<Vec<&'a Plugin>> {
    let tables = |seat: Seat| plugins.iter().filter(move |it| it.seat == seat).map(|it| format!("[{}]", it.table));
    let named: Vec<&Plugin> = plugins.iter().filter(|it| it.seat != Seat::Always && settings.has(it.table)).collect();
    let is_crowded = named.len() > 1 && named.iter().any(|plugin| plugin.seat == Seat::Alone);
    if named.is_empty() || is_crowded {
        let (alone, shared) = (text::alternatives(tables(Seat::Alone)), text::list(tables(Seat::Shared)));
        let problem = format!("a lab needs either {alone} alone, or any of the tables {shared}");
        return Err(settings.error_at(&["name"], &problem));
    }
    Ok(plugins.iter().filter(|plugin| plugin.seat == Seat::Always).chain(named).collect())
}

/// The scenario files of each examiner.
fn share_out(plugins: &[&Plugin], folder: &Folder) -> Vec<Vec<(String, TomlFile)>> {
    let mut shares: Vec<_> = plugins.iter().map(|_| Vec::new()).collect();
    for (name, file) in folder.scenarios() {
        let claims =
            |plugin: &&Plugin| plugin.scenarios.as_ref().and_then(|it| it.key).is_some_and(|key| file.has(key));
        let owner = plugins.iter().position(claims).unwrap_or(plugins.len() - 1);
        shares[owner].push((name, file));
    }
    shares
}

fn makes_no_runs(examiner: &dyn Examiner) -> bool {
    examiner.checks().iter().all(|check| matches!(check.observes, Observes::Source | Observes::Memory))
}

impl Panel {
    /// `listed` are the checks that the rubric names.
    pub fn load(plugins: &[Plugin], folder: &Folder, settings: &TomlFile, listed: &[&str]) -> Result<Self> {
        let plugins = seated(plugins, settings)?;
        let mut panel = Self { examiners: Vec::new(), terms: LabTerms::default(), frozen: Frozen::read(folder)? };
        for (plugin, scenarios) in plugins.iter().zip(share_out(&plugins, folder)) {
            let taken = panel.checks();
            let mut listed = listed.to_vec();
            listed.retain(|name| *name == check::FORMAT.name || taken.iter().all(|check| check.name != *name));

            let frozen = panel.frozen.as_ref();
            let files = LabFiles { folder, settings, scenarios: &scenarios, listed: &listed, taken: &taken, frozen };
            panel.examiners.push((plugin.table, (plugin.load)(&files, &mut panel.terms)?));
        }
        Ok(panel)
    }

    fn each(&self) -> impl Iterator<Item = &dyn Examiner> {
        self.examiners.iter().map(|(_, examiner)| &**examiner)
    }

    pub fn checks(&self) -> Vec<Check> {
        let mut checks = Vec::new();
        for check in self.each().flat_map(Examiner::checks) {
            if !checks.contains(&check) {
                checks.push(check);
            }
        }
        checks
    }

    pub fn covers(&self, check: Check, language: &'static dyn Language) -> bool {
        self.each().any(|examiner| examiner.covers(language) && examiner.checks().contains(&check))
    }

    pub fn scenarios(&self) -> Vec<Heading<'_>> {
        self.each().flat_map(Examiner::scenarios).collect()
    }

    /// For a students' copy, the checks that it has no scenarios for.
    pub fn student_copy(&self) -> Option<&[String]> {
        self.frozen.as_ref().filter(|frozen| frozen.student_copy).map(|frozen| &frozen.hidden_checks[..])
    }

    pub fn start_of(&self, replay: &Replay) -> Invocation {
        let own = self.running().find_map(|(_, examiner)| examiner.start_of(replay));
        own.unwrap_or_else(|| Invocation::seeded(replay.seed))
    }

    pub fn students_can_replay(&self, replay: &Replay) -> bool {
        let owner = self.running().find(|(_, examiner)| examiner.start_of(replay).is_some());
        owner.is_some_and(|(_, examiner)| examiner.students_can_replay(replay))
    }

    pub fn can_scout(&self) -> bool {
        self.student_copy().is_none() && self.each().any(Examiner::can_scout)
    }

    /// Those that run the program.
    fn running(&self) -> impl Iterator<Item = (&'static str, &dyn Examiner)> {
        self.examiners.iter().map(|(table, examiner)| (*table, &**examiner)).filter(|it| !makes_no_runs(it.1))
    }

    fn selected(&self, selection: &Selection) -> Vec<(&'static str, &dyn Examiner)> {
        let mut running: Vec<_> = self.running().collect();
        let is_its_own = |examiner: &dyn Examiner| match selection {
            Selection::All => true,
            Selection::Scenario(name) => examiner.scenarios().iter().any(|scenario| scenario.name == name),
            Selection::Replay(replay) => examiner.start_of(replay).is_some(),
        };
        if *selection == Selection::All {
            return running;
        }
        // If it is nobody's, the last one says what is wrong with it.
        let owner = running.iter().position(|(_, examiner)| is_its_own(*examiner)).unwrap_or(running.len() - 1);
        vec![running.swap_remove(owner)]
    }

    /// The verdict of those that run the program.
    pub fn examine(&self, builds: &mut Builds<'_>, plan: &Plan<'_>) -> Result<Verdict> {
        let mut verdicts = Vec::new();
        for (table, examiner) in
            self.selected(plan.selection).into_iter().filter(|(_, it)| !plan.scouts || it.can_scout())
        {
            let _span = tracing::info_span!("examiner", table).entered();
            let mut verdict = examiner.examine(builds, plan)?;
            if verdict.runs == 0 {
                record_absence(examiner, builds, plan, &mut verdict);
            }
            verdict.log();
            verdicts.push(verdict);
        }
        Ok(Verdict::joint(verdicts))
    }

    /// Adds the verdict of those that only read the source. They come last, and once, since they depend on no run.
    pub fn read(&self, builds: &mut Builds<'_>, plan: &Plan<'_>, verdict: &mut Verdict) -> Result<()> {
        for (table, examiner) in self.examiners.iter().filter(|(_, examiner)| makes_no_runs(&**examiner)) {
            let _span = tracing::info_span!("examiner", table).entered();
            let own = examiner.examine(builds, plan)?;
            own.log();
            *verdict = Verdict::joint(vec![std::mem::take(verdict), own]);
        }
        Ok(())
    }

    fn authors(&self) -> impl Iterator<Item = (&'static str, &dyn Authoring)> {
        self.examiners.iter().filter_map(|(table, examiner)| Some((*table, examiner.authoring()?)))
    }

    /// A scenario that is typed belongs to the last examiner.
    pub fn may_record(&self, scenario: &NewScenario<'_>) -> Result<()> {
        let (_, last) = self.authors().last().ok_or_else(|| anyhow!("this lab's scenarios cannot be recorded"))?;
        last.may_record(scenario)
    }

    pub fn verify_points(&self, rubric: &Rubric) -> Vec<String> {
        self.authors().flat_map(|(_, author)| author.verify_points(rubric)).collect()
    }

    /// `fingerprint` is that of the files which students get.
    pub fn verify_scenarios(&self, plan: &Plan<'_>, fingerprint: &str) -> Result<Vec<String>> {
        let mut problems = Vec::new();
        for (_, author) in self.authors() {
            problems.extend(author.verify_scenarios(plan)?);
        }
        if let Some(handed_out) = &self.frozen
            && let Some(now) = self.freeze(plan, fingerprint)?
        {
            problems.extend(handed_out.staleness(&now));
        }
        Ok(problems)
    }

    pub fn survey(&self, plan: &Plan<'_>) -> Result<Option<Survey>> {
        self.authors().find_map(|(_, author)| author.survey(plan).transpose()).transpose()
    }

    pub fn impostors(&self, plan: &Plan<'_>) -> Result<Vec<Impostor>> {
        let mut impostors = Vec::new();
        for (_, author) in self.authors() {
            impostors.extend(author.impostors(plan)?);
        }
        Ok(impostors)
    }

    /// `None` if a students' copy needs nothing in place of the reference.
    pub fn freeze(&self, plan: &Plan<'_>, fingerprint: &str) -> Result<Option<Frozen>> {
        let mut answers: Vec<(&str, Answers)> = Vec::new();
        for (table, author) in self.authors() {
            answers.extend(author.freeze(plan)?.map(|own| (table, own)));
        }
        let mut frozen = Frozen::of(answers, fingerprint);
        if let Some((frozen, earlier)) = frozen.as_mut().zip(self.student_copy()) {
            frozen.hidden_checks = earlier.to_vec();
        }
        Ok(frozen)
    }
}

/// Charges the checks of an examiner that made no run to the fault that stopped it, whatever the others could do.
fn record_absence(examiner: &dyn Examiner, builds: &Builds<'_>, plan: &Plan<'_>, verdict: &mut Verdict) {
    if let Some(blocker) = verdict.blocker().into_iter().chain(builds.blocker).min() {
        for check in examiner.checks() {
            verdict.blocked.entry(check).or_insert_with(|| blocker.into());
        }
    }
    if verdict.scenarios.is_empty() && plan.is_whole() {
        verdict.scenarios =
            examiner.scenarios().iter().map(|scenario| ScenarioResult::not_reached(scenario.name)).collect();
    }
}
