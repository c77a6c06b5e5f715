//! The student copy of a lab of calls, which has the reference's answers in place of the reference.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::CallsLab;
use super::recording::{Case, Recording};
use super::script::Step;
use crate::base::encoding;
use crate::base::toml_file::VERSION;
use crate::examiners::FrozenFiles;
use crate::model::check;
use crate::model::folder::{FROZEN_FILE, Folder};

const AGAIN: &str = "run `nimgrade lab freeze` again, and hand out the new copy";

/// frozen.json
#[derive(Serialize, Deserialize)]
pub struct Frozen {
    version: u32,
    /// Of the files that were handed out.
    fingerprint: String,
    /// Of the answers, so that the instructor's folder can tell when the reference has changed them.
    answers: String,
    /// Steps name their members by place, so this list must stay the same.
    signatures: Vec<String>,
    /// The checks that only hidden scenarios try.
    pub hidden_checks: Vec<String>,
    /// Only a student copy has it.
    pub recording: Option<Recording>,
}

fn signatures(lab: &CallsLab) -> Vec<String> {
    lab.members.iter().map(|member| member.signature.clone()).collect()
}

fn shown(lab: &CallsLab, recording: &Recording) -> Recording {
    let cases = recording.cases.iter().filter(|case| !lab.is_hidden(case)).cloned().collect();
    Recording { cases, has_pure_functions: recording.has_pure_functions }
}

fn digest(recording: &Recording) -> Result<String> {
    Ok(blake3::hash(&serde_json::to_vec(recording)?).to_hex()[..16].to_owned())
}

pub fn read(folder: &Folder, lab: &CallsLab) -> Result<Option<Frozen>> {
    let Some(bytes) = folder.files.get(FROZEN_FILE) else { return Ok(None) };
    let path = format!("{}/{FROZEN_FILE}", folder.label);
    let frozen: Frozen =
        serde_json::from_str(&encoding::decode(bytes)).with_context(|| format!("{path} is damaged"))?;
    ensure!(frozen.version <= VERSION, "{path} is from a newer nimgrade. Upgrade nimgrade");
    if let Some(Recording { cases, .. }) = &frozen.recording {
        let is_current = lab.scenarios.iter().all(|scenario| {
            let case = cases.iter().find(|case| case.scenario.as_ref() == Some(&scenario.name));
            case.is_some_and(|case| case.first_missing(&scenario.script).is_none())
        });
        ensure!(
            is_current && frozen.signatures == signatures(lab),
            "{path} is stale: the lab changed after it was frozen. The instructor needs to {AGAIN}"
        );
        let fits =
            |step: &Step| lab.members.get(step.member).is_some_and(|member| member.parameters.len() == step.args.len());
        ensure!(cases.iter().flat_map(|case| &case.calls).all(|call| fits(&call.step)), "{path} is damaged");
    }
    Ok(Some(frozen))
}

pub fn write(lab: &CallsLab, recording: &Recording, fingerprint: &str) -> Result<FrozenFiles> {
    let recording = shown(lab, recording);
    let calls = |member: usize, case: &Case| case.calls.iter().any(|call| call.step.member == member);
    let is_shown = |member: &usize| recording.cases.iter().any(|case| calls(*member, case));
    let shown_members: Vec<usize> = (0..lab.members.len()).filter(is_shown).collect();
    let is_tried = |name: &str| {
        let rules = lab.rules.iter().filter(|rule| rule.within.iter().any(is_shown)).map(|rule| rule.check);
        let members = shown_members.iter().map(|member| &lab.members[*member]);
        let wording = members.clone().filter(|member| member.is_worded()).map(|_| check::FORMAT);
        members.map(|member| member.check).chain(rules).chain(wording).any(|check| check.name == name)
    };
    let hidden_checks = lab.all_checks().iter().map(|check| check.name.to_owned()).filter(|it| !is_tried(it)).collect();
    let frozen = Frozen {
        version: VERSION,
        fingerprint: fingerprint.to_owned(),
        answers: digest(&recording)?,
        signatures: signatures(lab),
        hidden_checks,
        recording: None,
    };
    Ok(FrozenFiles {
        for_instructor: serde_json::to_vec_pretty(&frozen)?,
        for_students: serde_json::to_vec(&Frozen { recording: Some(recording), ..frozen })?,
    })
}

impl Frozen {
    /// What to tell the instructor if the copy that was handed out no longer fits the lab.
    pub fn staleness(&self, lab: &CallsLab, recording: &Recording, fingerprint: &str) -> Result<Option<String>> {
        let is_current = self.fingerprint == fingerprint && self.answers == digest(&shown(lab, recording))?;
        Ok((!is_current).then(|| format!("{FROZEN_FILE} is stale: {AGAIN}")))
    }
}
