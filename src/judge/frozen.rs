//! frozen.json: what a students' copy holds in place of the reference.
//! The instructor's folder keeps one too, without the answers, as the record of what was handed out.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::base::{encoding, text};
use crate::model::check::Check;
use crate::model::folder::{FROZEN_FILE, Folder};

const VERSION: u64 = 2;
const AGAIN: &str = "run `nimgrade lab freeze` again, and hand out the new copy";

#[derive(Serialize, Deserialize)]
pub struct Frozen {
    version: u64,
    pub student_copy: bool,
    /// Of the files that were handed out.
    fingerprint: Option<String>,
    /// The checks that only hidden scenarios try.
    pub hidden_checks: Vec<String>,
    /// By the examiner's table.
    examiners: BTreeMap<String, FrozenPart>,
    #[serde(skip)]
    path: String,
}

#[derive(Serialize, Deserialize)]
struct FrozenPart {
    digests: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "Value::is_null")]
    answers: Value,
}

/// What one examiner puts in a students' copy.
pub struct Answers {
    pub answers: Value,
    /// Of the answers by scenario, so that the instructor's folder can tell when the reference has changed them.
    /// Those of no one scenario are under the empty name.
    pub digests: BTreeMap<String, String>,
    /// Its checks that the copy can try, and those that it cannot.
    pub shown: Vec<Check>,
    pub hidden: Vec<Check>,
}

pub fn digest(answers: &impl Serialize) -> Result<String> {
    Ok(blake3::hash(&serde_json::to_vec(answers)?).to_hex()[..16].to_owned())
}

impl Frozen {
    /// The students' file. `None` if no examiner has answers for it.
    pub fn of(parts: Vec<(&str, Answers)>, fingerprint: &str) -> Option<Self> {
        let shown: Vec<Check> = parts.iter().flat_map(|(_, part)| part.shown.clone()).collect();
        let hidden: BTreeSet<&Check> = parts.iter().flat_map(|(_, part)| &part.hidden).collect();
        let hidden_checks = hidden.into_iter().filter(|check| !shown.contains(check)).map(Check::to_string).collect();

        let mut examiners = BTreeMap::new();
        for (table, Answers { answers, digests, .. }) in parts {
            examiners.insert(table.to_owned(), FrozenPart { digests, answers });
        }
        let fingerprint = Some(fingerprint.to_owned());
        let frozen =
            Self { version: VERSION, student_copy: true, fingerprint, hidden_checks, examiners, path: String::new() };
        (!frozen.examiners.is_empty()).then_some(frozen)
    }

    pub fn for_instructor(mut self) -> Self {
        for part in self.examiners.values_mut() {
            part.answers = Value::Null;
        }
        Self { student_copy: false, ..self }
    }

    pub fn read(folder: &Folder) -> Result<Option<Self>> {
        let Some(bytes) = folder.files.get(FROZEN_FILE) else { return Ok(None) };
        let path = format!("{}/{FROZEN_FILE}", folder.label);
        let damaged = || format!("{path} is damaged");

        let mut stored: Value = serde_json::from_str(&encoding::decode(bytes)).with_context(damaged)?;
        let version = stored["version"].as_u64().with_context(damaged)?;
        ensure!(version <= VERSION, "{path} is from a newer nimgrade. Upgrade nimgrade");
        if version < VERSION {
            stored = from_version_1(stored)?;
        }
        let frozen = serde_json::from_value(stored).with_context(damaged)?;
        Ok(Some(Self { path, ..frozen }))
    }

    /// `None` in the instructor's folder.
    pub fn answers<'a, T: Deserialize<'a>>(&'a self, table: &str) -> Result<Option<T>> {
        if !self.student_copy {
            return Ok(None);
        }
        let part = self.examiners.get(table).ok_or_else(|| self.outdated(&format!("[{table}]")))?;
        T::deserialize(&part.answers).map(Some).with_context(|| self.damaged())
    }

    pub fn damaged(&self) -> String {
        format!("{} is damaged", self.path)
    }

    /// The error of a students' copy in which `what` no longer fits the answers.
    pub fn outdated(&self, what: &str) -> anyhow::Error {
        anyhow::anyhow!(
            "{} is stale: {what} changed after the lab was frozen. The instructor needs to {AGAIN}",
            self.path
        )
    }

    /// What to tell the instructor if the copy that was handed out is not the one that the lab gives `now`.
    pub fn staleness(&self, now: &Self) -> Option<String> {
        let (before, after) = (self.digests(), now.digests());
        let mut changed: BTreeSet<&str> = before.symmetric_difference(&after).map(|(name, _)| *name).collect();
        let is_edited = self.fingerprint.is_some() && self.fingerprint != now.fingerprint;
        if changed.is_empty() && !is_edited {
            return None;
        }

        let has_other_answers = changed.remove("");
        let what = match changed.is_empty() {
            false => text::list(changed),
            true if has_other_answers => "the reference's answers".to_owned(),
            true => "lab.toml, a scenario or the starter".to_owned(),
        };
        Some(format!("{FROZEN_FILE} is stale for {what}: {AGAIN}"))
    }

    fn digests(&self) -> BTreeSet<(&str, &str)> {
        let all = self.examiners.values().flat_map(|part| &part.digests);
        all.map(|(name, digest)| (name.as_str(), digest.as_str())).collect()
    }
}

/// Version 1 held the answers of one examiner at its top, in one form for `[calls]` and another for `[console]`.
fn from_version_1(mut old: Value) -> Result<Value> {
    let mut new = json!({ "version": VERSION, "fingerprint": old["fingerprint"] });
    if old.get("signatures").is_some() {
        new["student_copy"] = old["recording"].is_object().into();
        new["hidden_checks"] = old["hidden_checks"].take();
        new["examiners"]["calls"]["digests"][""] = old["answers"].take();
        new["examiners"]["calls"]["answers"] = old;
        return Ok(new);
    }

    let mut digests = BTreeMap::new();
    for transcript in old["transcripts"].as_array().into_iter().flatten() {
        digests.insert(transcript["scenario"].as_str().unwrap_or(""), digest(transcript)?);
    }
    new["examiners"]["console"]["digests"] = json!(digests);
    new["student_copy"] = old["student_copy"].take();
    new["hidden_checks"] = old["hidden_groups"].take();
    new["examiners"]["console"]["answers"] = old;
    Ok(new)
}
