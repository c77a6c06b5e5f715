//! The result for one submission, which every report renders. docs/results.md describes its JSON.

use serde::{Deserialize, Serialize};

use crate::code::Code;
use crate::finding::Finding;
use crate::lab::Lab;
use crate::points::Points;
use crate::referee::{Outcome, ScenarioResult};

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

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Review => "review",
            Self::Graded => "graded",
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Graded {
    pub version: u32,
    pub id: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub submitted: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub late: Option<bool>,
    pub lab: String,
    pub seed: u64,
    pub status: Status,
    pub score: Option<Points>,
    pub max_score: Points,
    /// Why the status is not `graded`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub adjustment: Option<Adjusted>,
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

/// The instructor's change, and what it replaced.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Adjusted {
    pub score: Option<Points>,
    pub add: Option<Points>,
    pub comment: String,
    pub original_status: Status,
    pub original_score: Option<Points>,
    /// The result under it has changed since it was made.
    pub stale: bool,
}

impl Adjusted {
    pub fn describe(&self) -> String {
        let change = match (self.score, self.add, self.original_score) {
            (Some(score), _, Some(original)) => format!("Score changed from {original} to {score}."),
            (Some(score), _, None) => format!("Score set to {score}."),
            (None, Some(add), Some(original)) => format!("Score of {original} changed by {:+}.", add.value()),
            (None, ..) => String::new(),
        };
        format!("{change} {}", self.comment).trim().to_owned()
    }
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
            name: None,
            submitted: None,
            late: None,
            lab: lab.name.clone(),
            seed,
            status: Status::Error,
            score: None,
            max_score: lab.max_score(),
            reason: None,
            adjustment: None,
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

    /// Whether the categories add up to a score, whatever the instructor then made of it.
    pub fn has_own_score(&self) -> bool {
        self.adjustment.as_ref().map_or(self.score, |adjusted| adjusted.original_score).is_some()
    }

    /// Without anything that would tell what a hidden scenario types or expects.
    pub fn for_student(mut self) -> Self {
        for finding in self.findings.iter_mut().filter(|finding| finding.hidden) {
            if self.reason.as_ref() == Some(&finding.message) {
                self.reason = Some("The grader cannot follow the program in a hidden scenario.".to_owned());
            }
            let plain =
                Finding::fault(finding.code, "A hidden scenario shows this. Its input and output are not shown.");
            *finding = Finding { severity: finding.severity, hidden: true, ..plain };
        }
        self
    }

    pub fn scenarios_passed(&self) -> usize {
        self.scenarios.iter().filter(|scenario| scenario.outcome == Outcome::Passed).count()
    }

    pub fn faults(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.is_fault())
    }
}
