//! A lab's `[console]` and its scenarios, as they are loaded and frozen.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, OnceLock};

use anyhow::{Result, ensure};

use super::effects::StatusMatch;
use super::remembering::Remembered;
use super::script::{self, Script};
use super::settings::{Settings, TABLE};
use super::setup::Setup;
use super::transcript::{Recorded, Transcript};
use crate::base::text;
use crate::examiners::examiner::{LabFiles, LabTerms, ReferenceForm};
use crate::judge::Replay;
use crate::judge::frozen::{self, Answers, Frozen};
use crate::judge::text::literals::Literals;
use crate::judge::text::mark::Mark;
use crate::judge::trials::scenario::{Scenario, load_all};
use crate::model::check::{self, Check};
use crate::model::folder::REFERENCE;
use crate::model::hidden;
use crate::model::input::Input;
use crate::model::source::SourceFile;

pub struct ConsoleLab {
    pub settings: Settings,
    pub scenarios: Vec<Scenario<Script>>,
    /// Those that the rubric names. It may name a group before its scenarios are recorded.
    pub groups: Vec<Check>,
    /// For a students' copy, the checks that it has no scenarios for.
    hidden_checks: Option<Vec<String>>,
    /// The reference's.
    pub sources: Vec<SourceFile>,
    /// The names of the files in the lab's folder.
    own_files: BTreeSet<String>,
    /// The reference runs once, however many are graded. A students' copy has this from the start.
    pub recorded: OnceLock<Result<Recorded, String>>,
    /// The same for a reference with choices, as far as it has been asked.
    pub answers: Remembered,
    /// Input from outside the lab on which the reference has failed, perhaps by hanging. It is not tried again.
    pub failing_inputs: Mutex<Vec<Vec<Input>>>,
}

impl ConsoleLab {
    pub fn load(files: &LabFiles<'_>, terms: &mut LabTerms) -> Result<Self> {
        let LabFiles { folder, settings: file, listed, .. } = *files;
        let settings: Settings = file.parse_table(TABLE)?;
        settings.validate(file, listed)?;
        let own = [settings.own_checks(), vec![check::FORMAT]].concat();
        let groups = listed.iter().filter(|name| own.iter().all(|check| check.name != **name));
        let mut lab = Self {
            scenarios: load_all(files.scenarios, |name, file| script::load(name, file, files, &settings))?,
            settings,
            groups: groups.map(|name| Check::defined_by_lab(name)).collect(),
            hidden_checks: None,
            sources: folder.reference(),
            own_files: folder.files.keys().cloned().collect(),
            recorded: OnceLock::new(),
            answers: Remembered::default(),
            failing_inputs: Mutex::default(),
        };
        if let Some(frozen) = files.frozen {
            lab.thaw(frozen)?;
        }

        terms.wanted.main = true;
        terms.copy_needs_reference |= lab.settings.has_free_choices();
        if let Some(command) = &lab.settings.command {
            terms.reference = ReferenceForm::Command(command.clone());
        } else if !lab.sources.is_empty() {
            terms.reference = ReferenceForm::Sources;
        } else {
            let (label, is_complete) = (&folder.label, lab.is_student_copy() || !lab.needs_reference());
            ensure!(is_complete, "{label} has no reference: put the program in its `{REFERENCE}` folder");
        }

        for Scenario { name, hidden, script: Script { group, .. }, .. } in &lab.scenarios {
            if lab.groups.iter().all(|check| check.name != group) {
                let hint = text::suggestion(group, listed.iter().copied());
                let problem =
                    format!("scenario {name} is in group `{group}`, which no category's `checks` names.{hint}");
                return hidden::guard(*hidden, || Err(file.error_at(&["rubric", "0", "checks"], &problem)));
            }
        }
        Ok(lab)
    }

    pub fn is_student_copy(&self) -> bool {
        self.hidden_checks.is_some()
    }

    pub fn scenarios_of(&self, group: Check) -> impl Iterator<Item = &Scenario<Script>> {
        self.scenarios.iter().filter(move |scenario| scenario.script.group == group.name)
    }

    /// A group that has no scenario, shown or hidden.
    pub fn empty_group(&self) -> Option<Check> {
        let is_hidden = |group: &Check| self.hidden_checks.iter().flatten().any(|name| name == group.name);
        self.groups.iter().copied().find(|group| self.scenarios_of(*group).next().is_none() && !is_hidden(group))
    }

    /// Those of a run, in the order in which they are tried.
    pub fn marks<'a>(&'a self, scenario: Option<&'a Scenario<Script>>) -> Vec<&'a Mark> {
        scenario.iter().flat_map(|scenario| &scenario.script.marks).chain(&self.settings.marks).collect()
    }

    pub fn all_marks(&self) -> Vec<&Mark> {
        self.scenarios.iter().flat_map(|scenario| &scenario.script.marks).chain(&self.settings.marks).collect()
    }

    /// Whether its runs differ in more than what is typed.
    pub fn has_setups(&self) -> bool {
        self.settings.generate.is_some() || self.scenarios.iter().any(|scenario| !scenario.script.setup.is_empty())
    }

    pub fn needs_reference(&self) -> bool {
        let lacks_output = |scenario: &Scenario<Script>| scenario.script.output.is_none();
        self.scenarios.is_empty() || self.scenarios.iter().any(lacks_output) || self.settings.generates()
    }

    /// An oracle takes no arguments or files, and tells no status.
    pub fn needs_whole_runs(&self) -> bool {
        self.settings.generate.is_some()
            || !self.settings.writes.is_empty()
            || self.settings.status != StatusMatch::Ignored
    }

    pub fn completed(&self, setup: Setup) -> Setup {
        setup.completed(&self.settings.writes, |name| self.own_files.contains(name))
    }

    pub fn answers(&self, whole: &Recorded) -> Result<Answers> {
        let is_shown = |name: &str| self.scenarios.iter().any(|scenario| scenario.name == name && !scenario.hidden);
        let transcripts: Vec<_> = whole.transcripts.iter().filter(|run| is_shown(&run.scenario)).cloned().collect();
        let printed = transcripts.iter().chain(&whole.generated).flat_map(Transcript::lines);
        let literals = Literals::of(&self.sources, printed).or_else(|| whole.literals.clone());

        let mut digests = BTreeMap::new();
        for transcript in &transcripts {
            digests.insert(transcript.scenario.clone(), frozen::digest(&serde_json::to_value(transcript)?)?);
        }
        let (generated, day) = (whole.generated.clone(), whole.day.clone());
        let answers = serde_json::to_value(Recorded { transcripts, generated, literals, day })?;
        let has_only_hidden = |group: &Check| {
            self.scenarios_of(*group).next().is_some() && self.scenarios_of(*group).all(|scenario| scenario.hidden)
        };
        let hidden = self.groups.iter().copied().filter(has_only_hidden).collect();
        Ok(Answers { answers, digests, shown: vec![check::FORMAT], hidden })
    }

    fn thaw(&mut self, frozen: &Frozen) -> Result<()> {
        let Some(recorded) = frozen.answers::<Recorded>(TABLE)? else { return Ok(()) };
        let is_stale = |scenario: &&Scenario<Script>| {
            let kept = recorded.transcripts.iter().find(|kept| kept.scenario == scenario.name);
            kept.is_none_or(|kept| kept.input != scenario.script.input || kept.replies.len() != kept.input.len() + 1)
        };
        let stale: Vec<&String> = self.scenarios.iter().filter(is_stale).map(|scenario| &scenario.name).collect();
        if !stale.is_empty() && !self.settings.has_free_choices() {
            return Err(frozen.outdated(&text::list(stale)));
        }
        self.hidden_checks = Some(frozen.hidden_checks.clone());
        self.recorded = Ok(recorded).into();
        Ok(())
    }

    /// Only what is shown may be replayed, or hidden input could be guessed.
    pub fn scenario_of(&self, replay: &Replay) -> Option<&Scenario<Script>> {
        let fitting = self.scenarios.iter().filter(|scenario| {
            let is_named = !self.has_setups() || scenario.name == replay.setup;
            !scenario.hidden && is_named && scenario.script.input.starts_with(&replay.lines)
        });
        fitting.min_by_key(|scenario| scenario.script.input.len())
    }
}
