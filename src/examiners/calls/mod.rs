//! Classes and functions, held against those of a reference that the instructor wrote.

mod binding;
mod blame;
mod boundary;
mod code;
mod compare;
mod credit;
mod domain;
pub mod draft;
mod frozen;
mod generate;
mod literal;
mod member;
mod pattern;
mod present;
mod recording;
mod referee;
mod reference;
mod rules;
mod script;
mod settings;
mod shrink;
mod signature;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, anyhow, bail, ensure};

use self::frozen::Frozen;
use self::member::Member;
use self::recording::{Case, Recording};
use self::reference::Reference;
use self::rules::Rule;
use self::script::Step;
use self::settings::{Settings, TABLE};
use super::{FrozenFiles, Kind, LabFiles, Plugin};
use crate::judge::Plan;
use crate::judge::trials::scenario::{Heading, Scenario, headings, load_all};
use crate::model::check::{self, Check};
use crate::model::folder::REFERENCE;
use crate::model::objects::Value;
use crate::model::subject::Subject;
use crate::model::verdict::Verdict;

pub const PLUGIN: Plugin = Plugin {
    table: TABLE,
    about: "Makes this a lab of classes or functions, with a reference of your own.",
    load: |files| Ok(Box::new(CallsLab::load(files)?)),
    settings_schema: |generator| generator.subschema_for::<Option<Settings>>(),
    scenario_schema: || schemars::schema_for!(script::ScenarioFile),
};

struct CallsLab {
    /// The module or class that the lab is about.
    home: String,
    members: Vec<Member>,
    rules: Vec<Rule>,
    scenarios: Vec<Scenario<Vec<Step>>>,
    /// Of a generated sequence, at most.
    length: usize,
    /// The numbers in the reference's source.
    constants: Vec<Value>,
    frozen: Option<Frozen>,
    /// By seed. The reference answers once, however many are graded.
    recordings: Mutex<BTreeMap<u64, Result<Arc<Recording>, String>>>,
}

impl CallsLab {
    fn load(&LabFiles { folder, settings: file, listed }: &LabFiles<'_>) -> Result<Self> {
        let settings: Settings = file.parse_table(TABLE)?;
        let members = settings.members(file, listed)?;
        let mut lab = Self {
            home: settings.home().to_owned(),
            rules: settings.rules(file, &members, listed)?,
            scenarios: load_all(folder, |name, file| script::load(name, file, &members))?,
            members,
            length: settings.length,
            constants: generate::constants(&folder.reference()),
            frozen: None,
            recordings: Mutex::default(),
        };
        lab.frozen = frozen::read(folder, &lab)?;
        if lab.is_student_copy() {
            return Ok(lab);
        }
        let label = &folder.label;
        ensure!(!folder.reference().is_empty(), "{label} has no reference: put a solution in its `{REFERENCE}` folder");
        let steps = || lab.scenarios.iter().flat_map(|scenario| &scenario.script);
        let is_idle = |index: &usize| !lab.members[*index].is_generated && steps().all(|step| step.member != *index);
        if let Some(idle) = (0..lab.members.len()).find(is_idle) {
            let problem = format!("no scenario calls `{}`, so nobody could earn its points", lab.members[idle].name);
            return Err(file.error_at(&[TABLE, "members", &idle.to_string(), "generate"], &problem));
        }
        Ok(lab)
    }

    fn all_checks(&self) -> BTreeSet<Check> {
        let wording = self.members.iter().any(Member::is_worded).then_some(check::FORMAT);
        let rules = self.rules.iter().map(|rule| rule.check);
        self.members.iter().map(|member| member.check).chain(rules).chain(wording).collect()
    }

    fn frozen_recording(&self) -> Option<&Recording> {
        self.frozen.as_ref()?.recording.as_ref()
    }

    fn is_student_copy(&self) -> bool {
        self.frozen_recording().is_some()
    }

    fn is_hidden(&self, case: &Case) -> bool {
        self.scenarios.iter().any(|scenario| scenario.hidden && Some(&scenario.name) == case.scenario.as_ref())
    }

    fn with_recording<T>(&self, plan: &Plan<'_>, work: impl FnOnce(&Recording) -> Result<T>) -> Result<T> {
        if let Some(recording) = self.frozen_recording() {
            return work(recording);
        }
        let record = || {
            let recording = Reference::open(self, plan).and_then(|mut reference| reference.record(self, plan));
            recording.map(Arc::new).map_err(|error| format!("lab {}: {error:#}", plan.lab))
        };
        let mut recordings = self.recordings.lock().unwrap_or_else(PoisonError::into_inner);
        let recording = recordings.entry(plan.seed).or_insert_with(record).clone();
        drop(recordings);
        work(&*recording.map_err(|error| anyhow!(error))?)
    }
}

impl Kind for CallsLab {
    fn checks(&self) -> Vec<Check> {
        self.all_checks().into_iter().collect()
    }

    fn scenarios(&self) -> Vec<Heading<'_>> {
        headings(&self.scenarios)
    }

    fn judge(&self, subject: &mut dyn Subject, plan: &Plan<'_>) -> Result<Verdict> {
        let library = subject.library().context("only Java and Python source files can be called")?;
        self.with_recording(plan, |recording| referee::judge(self, plan, recording, library))
    }

    fn may_record(&self, _: &super::Recording<'_>) -> Result<()> {
        bail!("nothing is typed in this lab. Write a scenario as a list of `calls`, as docs/calls.md shows")
    }

    fn called(&self) -> Vec<String> {
        let classes = self.members.iter().map(|member| &member.class).filter(|class| !class.is_empty());
        [&self.home].into_iter().chain(classes).cloned().collect()
    }

    fn needs_main(&self) -> bool {
        false
    }

    fn student_copy(&self) -> Option<&[String]> {
        self.frozen.as_ref().filter(|_| self.is_student_copy()).map(|frozen| &frozen.hidden_checks[..])
    }

    fn verify_scenarios(&self, plan: &Plan<'_>, fingerprint: &str) -> Option<Result<Vec<String>>> {
        let frozen = self.frozen.as_ref()?;
        Some(self.with_recording(plan, |recording| frozen.staleness(self, recording, fingerprint)).map(Vec::from_iter))
    }

    fn freeze(&self, plan: &Plan<'_>, fingerprint: &str) -> Result<Option<FrozenFiles>> {
        self.with_recording(plan, |recording| frozen::write(self, recording, fingerprint)).map(Some)
    }
}
