//! The result for one submission, which every report renders. docs/results.md describes its JSON.

use serde::{Deserialize, Serialize};

use crate::base::text;
use crate::model::account::Account;
use crate::model::code::Code;
use crate::model::decided::Decided;
use crate::model::dissent::Dissents;
use crate::model::finding::Finding;
use crate::model::hidden;
use crate::model::mended::Mended;
use crate::model::points::Points;
use crate::model::subject::Runner;
use crate::model::verdict::{ScenarioOutcome, ScenarioResult};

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
    /// Past the student's own deadline, where that and the time are known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub minutes_late: Option<i64>,
    pub lab: String,
    pub seed: u64,
    pub status: Status,
    pub score: Option<Points>,
    pub max_score: Points,
    /// In a review, the points earned so far.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub provisional_score: Option<Points>,
    /// In a review, the points that depend on the answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub open_points: Option<Points>,
    /// Why the status is not `graded`. In a review it ends with the question for a person.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub adjustment: Option<Adjusted>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub decided: Option<Decided>,
    #[serde(skip)]
    pub account: Option<Account>,
    #[serde(skip)]
    pub dissents: Dissents,
    pub runs: usize,
    pub categories: Vec<CategoryScore>,
    pub scenarios: Vec<ScenarioResult>,
    pub findings: Vec<Finding>,
    /// For a compile error that a few mechanical edits cure.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mended: Option<Mended>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notices: Vec<String>,
    pub grader: String,
    pub jdk: Option<String>,
    pub runner: Option<Runner>,
    /// False where a program's own chance cannot be seeded, so that a regrade may differ.
    pub reproducible: bool,
    pub timing: Timing,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CategoryScore {
    pub name: String,
    pub score: Points,
    pub max_score: Points,
    /// False if none of its checks applies to this run, as `style` does not with `--run`.
    pub checked: bool,
    /// How many of its checks apply.
    #[serde(default)]
    pub checks: usize,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub not_reached: Vec<NotReached>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct NotReached {
    pub check: String,
    pub because: Code,
}

/// The instructor's change, and what it replaced.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
    /// `None` if it adds to a score that there is not.
    pub fn total(&self) -> Option<Points> {
        self.score.or_else(|| Some((self.original_score? + self.add.unwrap_or_default()).max(Points::default())))
    }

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
    pub fn blank(id: &str, lab: &str, max_score: Points, seed: u64) -> Self {
        Self {
            version: VERSION,
            id: id.to_owned(),
            name: None,
            submitted: None,
            late: None,
            minutes_late: None,
            lab: lab.to_owned(),
            seed,
            status: Status::Error,
            score: None,
            max_score,
            provisional_score: None,
            open_points: None,
            reason: None,
            adjustment: None,
            decided: None,
            account: None,
            dissents: Dissents::default(),
            runs: 0,
            categories: Vec::new(),
            scenarios: Vec::new(),
            findings: Vec::new(),
            mended: None,
            notices: Vec::new(),
            grader: env!("CARGO_PKG_VERSION").to_owned(),
            jdk: None,
            runner: None,
            reproducible: true,
            timing: Timing::default(),
        }
    }

    /// Whether the categories add up to a score, whatever the instructor then made of it.
    pub fn has_own_score(&self) -> bool {
        match &self.decided {
            Some(decided) => decided.original_status == Status::Graded,
            None => self.adjustment.as_ref().map_or(self.score, |adjusted| adjusted.original_score).is_some(),
        }
    }

    /// Without anything that would tell what a hidden scenario types or expects. `Lab::for_student` hides its name too.
    pub fn for_student(mut self) -> Self {
        if self.status == Status::Error {
            self.reason = self.reason.as_deref().map(hidden::public);
        }
        self.mended.iter_mut().filter(|mended| mended.is_repair).for_each(|mended| mended.changes.clear());
        let mended = self.mended.iter_mut().flat_map(|mended| &mut mended.findings);
        for finding in self.findings.iter_mut().chain(mended) {
            finding.fix.take_if(|fix| !fix.for_student);
            if !finding.hidden {
                continue;
            }
            if self.reason.as_ref() == Some(&finding.message) {
                self.reason =
                    Some("The grader cannot follow the program in a hidden scenario. Is it right there?".to_owned());
            }
            let plain =
                Finding::fault(finding.code, "A hidden scenario shows this. Its input and output are not shown.");
            *finding = Finding { severity: finding.severity, cost: finding.cost, hidden: true, ..plain };
        }
        self
    }

    /// The copy that a few edits make compile, if the program itself does not.
    pub fn compiling_copy(&self) -> Option<&Mended> {
        self.mended.as_ref().filter(|mended| !mended.is_repair)
    }

    /// How many scenarios were passed, in words that do not count a slip in format as a wrong result.
    pub fn scenario_count(&self) -> String {
        let count = |which: fn(&&ScenarioResult) -> bool| self.scenarios.iter().filter(which).count();
        let passed = count(|scenario| scenario.outcome == ScenarioOutcome::Passed);
        let all = text::count(self.scenarios.len(), "scenario");
        let shown = self.faults().filter(|it| it.replay.is_some() || it.input.is_some() || it.member.is_some());
        let (of_memory, of_results): (Vec<_>, Vec<_>) = shown.partition(|fault| fault.is_of_memory());
        let right = match count(|scenario| scenario.has_only_slips()) {
            _ if self.scenarios.is_empty() => "All input was generated".to_owned(),
            0 if passed == self.scenarios.len() && !of_results.is_empty() => {
                format!("{passed} of {all} passed, but other input showed a fault")
            }
            0 if passed == self.scenarios.len() && !of_memory.is_empty() => {
                format!("{passed} of {all} passed, but the program misused its memory")
            }
            0 => format!("{passed} of {all} passed"),
            slipped => format!("{} of {all} had the right results ({slipped} with slips in format)", passed + slipped),
        };
        match count(|scenario| scenario.is_open()) {
            0 => right,
            open => format!("{right}, with {open} more for a person to judge"),
        }
    }

    /// Where a review stands.
    pub fn standing(&self) -> Option<String> {
        let (earned, open) = self.provisional_score.zip(self.open_points)?;
        Some(format!("{earned} of {} so far, with {} open", self.max_score, text::count(open, "point")))
    }

    pub fn faults(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.is_fault())
    }
}
