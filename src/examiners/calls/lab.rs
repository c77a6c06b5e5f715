//! A lab's `[calls]` and their scenarios, as they are loaded and frozen.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::growth::{Bound, GROWTH};
use super::member::Member;
use super::recording::{Recording, Sequence};
use super::rules::Rule;
use super::script::{self, Step};
use super::settings::{Settings, TABLE};
use crate::examiners::examiner::{LabFiles, LabTerms, ReferenceForm};
use crate::judge::chance::CHANCE;
use crate::judge::frozen::{self, Answers, Frozen};
use crate::judge::text::literals::Literals;
use crate::judge::trials::scenario::{Scenario, load_all};
use crate::judge::values::constants;
use crate::judge::values::domain::Domain;
use crate::model::check::{self, Check};
use crate::model::folder::REFERENCE;
use crate::model::interface::Interface;
use crate::model::source::SourceFile;
use crate::model::value::Value;

pub struct CallsLab {
    /// The module or class that the lab is about.
    pub home: String,
    pub members: Vec<Member>,
    /// The members once more, for a compiler of C or C++.
    pub interface: Option<Interface>,
    pub rules: Vec<Rule>,
    pub bounds: Vec<Bound>,
    pub scenarios: Vec<Scenario<Vec<Step>>>,
    /// Of a generated sequence, at most.
    pub length: usize,
    pub has_chance: bool,
    /// The numbers in the reference's source.
    pub constants: Vec<Value>,
    pub sources: Vec<SourceFile>,
    /// Only a students' copy has these.
    pub frozen: Option<Arc<Recording>>,
    pub frozen_literals: Option<Literals>,
    /// By seed. The reference answers once, however many are graded.
    pub recordings: Mutex<BTreeMap<u64, Result<Arc<Recording>, String>>>,
    /// By seed and size, the same for the sizes that submissions name.
    pub fillings: Mutex<BTreeMap<(u64, usize), Vec<Sequence>>>,
}

/// What a students' copy holds in place of the reference.
#[derive(Serialize, Deserialize)]
struct FrozenCalls {
    /// Steps name their members by place, so this list must stay the same.
    signatures: Vec<String>,
    recording: Recording,
    literals: Option<Literals>,
}

impl CallsLab {
    pub fn load(files: &LabFiles<'_>, terms: &mut LabTerms) -> Result<Self> {
        let LabFiles { folder, settings: file, listed, .. } = *files;
        let settings: Settings = file.parse_table(TABLE)?;
        let types = settings.types(file)?;
        let members = settings.members(file, listed, types.as_ref())?;
        let mut lab = Self {
            home: settings.home().to_owned(),
            rules: settings.rules(file, &members, listed)?,
            bounds: settings.bounds(file, &members, listed)?,
            scenarios: load_all(files.scenarios, |name, file| script::load(name, file, &members))?,
            interface: types.map(|types| types.interface(&members)),
            members,
            length: settings.length,
            has_chance: settings.chance,
            constants: constants::of_code(&folder.reference()),
            sources: folder.reference(),
            frozen: None,
            frozen_literals: None,
            recordings: Mutex::default(),
            fillings: Mutex::default(),
        };
        let classes = lab.members.iter().map(|member| &member.class).filter(|class| !class.is_empty());
        terms.wanted.called = [&lab.home].into_iter().chain(classes).cloned().collect();
        terms.wanted.called.extend(lab.interface.iter().flat_map(|it| &it.prototypes).map(|it| it.name.clone()));
        terms.wanted.interface.clone_from(&lab.interface);
        terms.wanted.lambdas = lab.lambdas();
        terms.copy_needs_reference |= lab.has_chance;
        terms.reference = ReferenceForm::Sources;

        if let Some(frozen) = files.frozen
            && let Some(answers) = frozen.answers(TABLE)?
        {
            lab.thaw(answers, frozen)?;
            return Ok(lab);
        }
        let label = &folder.label;
        ensure!(!lab.sources.is_empty(), "{label} has no reference: put a solution in its `{REFERENCE}` folder");
        if let Some(idle) = (0..lab.members.len()).find(|member| lab.is_never_called(*member)) {
            let problem = format!("no scenario calls `{}`, so nobody could earn its points", lab.members[idle].name);
            return Err(file.error_at(&[TABLE, "members", &idle.to_string(), "generate"], &problem));
        }
        Ok(lab)
    }

    fn lambdas(&self) -> Vec<String> {
        let domains = self.members.iter().flat_map(|member| &member.parameters).flat_map(|it| &it.domain);
        let written = self.scenarios.iter().flat_map(|scenario| &scenario.script).flat_map(|step| &step.args);
        let values = domains.flat_map(Domain::named_values).chain(written.flat_map(Value::with_all_parts));
        let functions = values.filter(|value| matches!(value, Value::Function(_)));
        BTreeSet::from_iter(functions.map(Value::to_string)).into_iter().collect()
    }

    fn is_never_called(&self, member: usize) -> bool {
        let mut steps = self.scenarios.iter().flat_map(|scenario| &scenario.script);
        !self.members[member].is_generated && steps.all(|step| step.member != member)
    }

    pub fn all_checks(&self) -> BTreeSet<Check> {
        self.checks_of(&(0..self.members.len()).collect())
    }

    /// Those that calls of these members try.
    fn checks_of(&self, called: &BTreeSet<usize>) -> BTreeSet<Check> {
        let mut checks = BTreeSet::new();
        for member in called.iter().map(|member| &self.members[*member]) {
            checks.insert(member.check);
            checks.extend(member.is_worded().then_some(check::FORMAT));
        }
        let rules = self.rules.iter().filter(|rule| rule.within.iter().any(|member| called.contains(member)));
        checks.extend(rules.map(|rule| rule.check));
        checks.extend(self.bounds.iter().any(|bound| called.contains(&bound.member)).then_some(GROWTH));
        checks.extend(self.has_chance.then_some(CHANCE));
        checks
    }

    pub fn is_student_copy(&self) -> bool {
        self.frozen.is_some()
    }

    pub fn is_hidden(&self, case: &Sequence) -> bool {
        self.scenarios.iter().any(|scenario| scenario.hidden && Some(&scenario.name) == case.scenario.as_ref())
    }

    fn signatures(&self) -> Vec<String> {
        self.members.iter().map(|member| member.signature.clone()).collect()
    }

    pub fn answers(&self, whole: &Recording) -> Result<Answers> {
        let cases = whole.cases.iter().filter(|case| !self.is_hidden(case)).cloned().collect();
        let recording =
            Recording { cases, has_pure_functions: whole.has_pure_functions, ladders: whole.ladders.clone() };
        let shown = self.checks_of(&recording.calls().map(|call| call.step.member).collect());
        let printed = recording.calls().flat_map(|call| call.expected.texts()).flat_map(str::lines);
        let literals = Literals::of(&self.sources, printed).or_else(|| self.frozen_literals.clone());
        Ok(Answers {
            hidden: self.all_checks().difference(&shown).copied().collect(),
            shown: shown.into_iter().collect(),
            digests: [(String::new(), frozen::digest(&recording)?)].into(),
            answers: serde_json::to_value(FrozenCalls { signatures: self.signatures(), recording, literals })?,
        })
    }

    fn thaw(&mut self, FrozenCalls { signatures, recording, literals }: FrozenCalls, frozen: &Frozen) -> Result<()> {
        if signatures != self.signatures() || recording.ladders.len() != self.bounds.len() {
            return Err(frozen.outdated("`members`"));
        }
        for scenario in &self.scenarios {
            let case = recording.case_of(&scenario.name);
            if case.is_none_or(|case| case.first_missing(&scenario.script).is_some()) {
                return Err(frozen.outdated(&scenario.name));
            }
        }
        let measured = recording.ladders.iter().flatten().flat_map(|rung| &rung.calls);
        for step in recording.calls().chain(measured).map(|call| &call.step) {
            let fits =
                self.members.get(step.member).is_some_and(|member| member.argument_counts().contains(&step.args.len()));
            ensure!(fits, frozen.damaged());
        }
        (self.frozen, self.frozen_literals) = (Some(recording.into()), literals);
        Ok(())
    }
}
