//! Reads the bases that decisions and adjustments.seen.json were stored with before a basis had a version.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde::Deserialize;

use super::hash;
use crate::class::decisions::{Change, Topic};
use crate::class::settle::Work;
use crate::class::store::ADJUSTMENTS_SEEN;
use crate::lab::Lab;
use crate::model::code::Code;
use crate::model::points::Points;
use crate::model::result::Status;

/// Whether the decision was made on this work. One with no basis at all is taken to be.
pub fn holds(change: &Change, work: &Work<'_>, lab: &Lab) -> bool {
    let digest = work.digest;
    let now = match change.topic {
        Topic::Attempt => work.attempts.last().map(ToString::to_string).unwrap_or_default(),
        Topic::Review => hash(format!("{} {}", digest.hand_in, digest.reason.as_deref().unwrap_or(""))),
        Topic::Score => hash(format!("{} {}", digest.hand_in, describe_now(work, lab))),
        _ => digest.hand_in.clone(),
    };
    change.basis.is_empty() || change.basis == now
}

fn describe_now(work: &Work<'_>, lab: &Lab) -> String {
    let digest = work.digest;
    describe(digest.status, digest.earned, lab.max_score(), digest.faults.iter().map(|fault| fault.code).collect())
}

/// Such as `80 / 100 with crash`.
fn describe(status: Status, score: Option<Points>, max_score: Points, faults: BTreeSet<Code>) -> String {
    let points = match (status, score) {
        (Status::Graded, Some(score)) => format!("{score} / {max_score}"),
        _ => "review".to_owned(),
    };
    let faults: Vec<&str> = faults.iter().map(|code| code.name()).collect();
    if faults.is_empty() { points } else { format!("{points} with {}", faults.join(", ")) }
}

/// What the output folder held before this run. Those bases took in the grader's result, which a new grader may
/// change, so they are checked against the result that was stored with them.
#[derive(Default)]
pub struct ReleasedResults {
    rows: BTreeMap<String, SeenRow>,
    results: BTreeMap<String, StoredResult>,
}

#[derive(Deserialize)]
struct SeenFile {
    students: BTreeMap<String, SeenRow>,
}

#[derive(Deserialize)]
struct SeenRow {
    adjustment: String,
    result: String,
    sources: String,
}

#[derive(Deserialize)]
struct ResultsFile {
    submissions: Vec<StoredResult>,
}

#[derive(Deserialize)]
struct StoredResult {
    id: String,
    status: Status,
    score: Option<Points>,
    max_score: Points,
    findings: Vec<StoredFinding>,
    decided: Option<Original>,
    adjustment: Option<Original>,
}

#[derive(Deserialize)]
struct StoredFinding {
    code: Code,
    cost: Option<Points>,
}

#[derive(Deserialize)]
struct Original {
    original_status: Status,
    original_score: Option<Points>,
    #[serde(default)]
    by_hand: Vec<StoredItem>,
}

#[derive(Deserialize)]
struct StoredItem {
    max_score: Points,
}

impl StoredResult {
    /// The grader's own result, before anybody decided anything.
    fn describe(&self) -> String {
        let faults = self.findings.iter().filter(|finding| finding.cost.is_some()).map(|fault| fault.code).collect();
        let Some(original) = self.decided.as_ref().or(self.adjustment.as_ref()) else {
            return describe(self.status, self.score, self.max_score, faults);
        };
        let by_hand = original.by_hand.iter().map(|item| item.max_score).sum();
        describe(original.original_status, original.original_score, self.max_score - by_hand, faults)
    }
}

impl ReleasedResults {
    pub fn read(out: &Path) -> Result<Self> {
        let mut stored = Self::default();
        let seen = out.join(ADJUSTMENTS_SEEN);
        if seen.exists() {
            let file: SeenFile = serde_json::from_slice(&fs::read(&seen)?).with_context(|| {
                format!("{} is damaged. Restore it, or delete it to confirm every row", seen.display())
            })?;
            stored.rows = file.students;
        }

        // Reports may be deleted at will. A decision that only this one could vouch for is then asked again.
        let results = fs::read(out.join("results.json")).unwrap_or_default();
        if let Ok(file) = serde_json::from_slice::<ResultsFile>(&results) {
            stored.results = file.submissions.into_iter().map(|result| (result.id.clone(), result)).collect();
        }
        Ok(stored)
    }

    pub fn holds(&self, change: &Change, work: &Work<'_>, lab: &Lab) -> bool {
        let by_stored_result = |result: &StoredResult| hash(format!("{} {}", work.digest.hand_in, result.describe()));
        let was_set_on_these_files = self.results.get(work.id).map(by_stored_result).as_ref() == Some(&change.basis);
        holds(change, work, lab) || was_set_on_these_files
    }

    /// The lab's maximum when the reports were last written.
    pub fn max_score(&self, id: &str) -> Option<Points> {
        self.results.get(id).map(|result| result.max_score)
    }

    /// Whether the row was written for this work, or confirmed on it. `None` if the row was not there then.
    pub fn row_holds(&self, row: &str, confirmation: Option<&Change>, work: &Work<'_>, lab: &Lab) -> Option<bool> {
        let seen = self.rows.get(work.id).filter(|seen| seen.adjustment == row)?;
        let sources = &work.digest.sources;

        let stored_result = self.results.get(work.id).map(StoredResult::describe);
        let mut results = [seen.result.clone(), describe_now(work, lab)].into_iter().chain(stored_result);
        let is_confirmed = confirmation
            .is_some_and(|change| results.any(|result| change.basis == hash(format!("{row}\0{result}\0{sources}"))));
        Some(seen.sources == *sources || is_confirmed)
    }
}

/// As adjustments.seen.json spells a row.
pub fn spell_row(score: Option<Points>, add: Option<Points>, comment: &str) -> String {
    let spell = |points: Option<Points>| match points {
        Some(points) => format!("Some(Points({}))", points.hundredths()),
        None => "None".to_owned(),
    };
    format!("{} {} {comment}", spell(score), spell(add))
}
