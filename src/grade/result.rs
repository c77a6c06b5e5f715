//! The result for one submission, which every report renders. docs/results.md describes its JSON.

use serde::{Deserialize, Serialize};

use super::Points;
use crate::code::Code;
use crate::finding::Finding;
use crate::lab::Lab;
use crate::referee::ScenarioResult;

pub const VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    /// The grader could not do its job.
    Error,
    /// A person has to look.
    Review,
    Graded,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Graded {
    pub version: u32,
    pub id: String,
    pub lab: String,
    pub seed: u64,
    pub status: Status,
    pub score: Option<Points>,
    pub max_score: Points,
    /// Why the status is not `graded`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    pub runs: usize,
    pub categories: Vec<CategoryScore>,
    pub scenarios: Vec<ScenarioResult>,
    pub findings: Vec<Finding>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notices: Vec<String>,
    pub grader: String,
    pub jdk: Option<String>,
    pub runner: Option<Runner>,
    /// False where a program's own chance cannot be seeded, so that a regrade may differ.
    pub reproducible: bool,
    pub timing: Timing,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Runner {
    Host,
    Process,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CategoryScore {
    pub name: String,
    pub score: Points,
    pub max_score: Points,
    /// False if none of its checks applies to this run, as `style` does not with `--run`.
    pub checked: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub not_reached: Vec<NotReached>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct NotReached {
    pub check: String,
    pub because: Code,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Timing {
    pub build_ms: u64,
    pub total_ms: u64,
}

impl Graded {
    /// A result with nothing judged yet.
    pub fn blank(id: &str, lab: &Lab, seed: u64) -> Self {
        Self {
            version: VERSION,
            id: id.to_owned(),
            lab: lab.name.clone(),
            seed,
            status: Status::Error,
            score: None,
            max_score: lab.rubric.iter().map(|category| Points::from(category.points)).sum(),
            reason: None,
            runs: 0,
            categories: Vec::new(),
            scenarios: Vec::new(),
            findings: Vec::new(),
            notices: Vec::new(),
            grader: env!("CARGO_PKG_VERSION").to_owned(),
            jdk: None,
            runner: None,
            reproducible: true,
            timing: Timing::default(),
        }
    }

    /// The grader's own trouble: no score, and nothing held against the student.
    pub fn error(id: &str, lab: &Lab, seed: u64, error: &anyhow::Error) -> Self {
        Self { reason: Some(format!("{error:#}")), ..Self::blank(id, lab, seed) }
    }

    pub fn faults(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.is_fault())
    }
}
