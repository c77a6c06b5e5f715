//! The student copy of a console lab.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::ConsoleLab;
use super::settings::Script;
use super::transcript::{Recorded, Transcript};
use crate::base::toml_file::VERSION;
use crate::base::{encoding, text};
use crate::examiners::{FrozenFiles, Kind};
use crate::judge::text::literals::Literals;
use crate::judge::trials::scenario::Scenario;
use crate::model::folder::{FROZEN_FILE, Folder};

/// frozen.json: the transcripts that a student copy has in place of the reference.
#[derive(Serialize, Deserialize)]
pub struct Frozen {
    pub version: u32,
    /// The instructor's own folder keeps one too, as the record of what was handed out.
    pub student_copy: bool,
    /// Groups that have only hidden scenarios.
    pub hidden_groups: Vec<String>,
    /// Of the files that were handed out.
    #[serde(default)]
    pub fingerprint: Option<String>,
    pub transcripts: Vec<Transcript>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub generated: Vec<Transcript>,
    /// Which of their words and lines the reference spells out. Copies from 0.1.0 have none.
    #[serde(default)]
    pub literals: Option<Literals>,
}

/// `scenarios` are those that it must have a transcript for.
pub fn read(folder: &Folder, scenarios: &[Scenario<Script>]) -> Result<Option<Frozen>> {
    let Some(bytes) = folder.files.get(FROZEN_FILE) else { return Ok(None) };
    let path = format!("{}/{FROZEN_FILE}", folder.label);
    let frozen: Frozen =
        serde_json::from_str(&encoding::decode(bytes)).with_context(|| format!("{path} is damaged"))?;
    ensure!(frozen.version <= VERSION, "{path} is from a newer nimgrade. Upgrade nimgrade");
    let is_current = |scenario: &&Scenario<Script>| {
        frozen.transcripts.iter().any(|kept| {
            kept.scenario == scenario.name
                && kept.input == scenario.script.input
                && kept.replies.len() == kept.input.len() + 1
        })
    };
    let stale: Vec<&String> =
        scenarios.iter().filter(|scenario| !is_current(scenario)).map(|scenario| &scenario.name).collect();
    ensure!(
        stale.is_empty() || !frozen.student_copy,
        "{path} is stale: {} changed after the lab was frozen. The instructor needs to run `nimgrade lab freeze` again",
        text::list(stale)
    );
    Ok(Some(frozen))
}

/// The transcripts of the scenarios that students may see.
pub fn shown<'a>(lab: &ConsoleLab, transcripts: &'a [Transcript]) -> Vec<&'a Transcript> {
    let is_shown = |name: &str| lab.scenarios.iter().any(|scenario| scenario.name == name && !scenario.hidden);
    transcripts.iter().filter(|transcript| is_shown(&transcript.scenario)).collect()
}

pub fn write(lab: &ConsoleLab, recorded: &Recorded, fingerprint: &str) -> Result<FrozenFiles> {
    let Recorded { transcripts, generated, literals } = recorded;
    let all_hidden =
        |group: &&str| lab.scenarios.iter().all(|scenario| scenario.hidden || scenario.script.group != *group);
    let hidden_groups = lab.groups().into_iter().filter(all_hidden).map(str::to_owned);
    let frozen = Frozen {
        version: VERSION,
        student_copy: true,
        hidden_groups: hidden_groups.chain(lab.student_copy().unwrap_or_default().iter().cloned()).collect(),
        fingerprint: Some(fingerprint.to_owned()),
        literals: Literals::of(
            &lab.sources,
            shown(lab, transcripts).into_iter().chain(generated).flat_map(Transcript::lines),
        )
        .or_else(|| literals.clone()),
        generated: generated.clone(),
        transcripts: shown(lab, transcripts).into_iter().cloned().collect(),
    };
    Ok(FrozenFiles {
        for_students: serde_json::to_vec_pretty(&frozen)?,
        for_instructor: serde_json::to_vec_pretty(&Frozen { student_copy: false, ..frozen })?,
    })
}
