//! What people, and the late policy, have made of the grader's own result.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::code::Code;
use super::edit::Hunk;
use super::points::Points;
use super::result::Status;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Decided {
    pub original_status: Status,
    /// In a review, the points earned so far. With an `edit`, it is that of the edited copy.
    pub original_score: Option<Points>,
    /// With the points of `by_hand`, these lead from the original score to the present one.
    pub steps: Vec<ScoreStep>,
    /// What the faults of a code cost together, where that is no longer the sum of their `cost`.
    pub charged: BTreeMap<Code, Points>,
    pub by_hand: Vec<ItemScore>,
    pub line_comments: Vec<LineComment>,
    pub edit: Vec<Hunk>,
    /// What one of the decisions was about has changed since it was made.
    pub stale: bool,
    /// A person has set the program's score, so its faults cost nothing of their own.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub score_is_set: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScoreStep {
    pub what: String,
    /// Below 0 for a deduction.
    pub points: Points,
    pub comment: String,
}

/// An item of the rubric that a person grades.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ItemScore {
    pub name: String,
    /// `None` while it is open.
    pub score: Option<Points>,
    pub max_score: Points,
    pub comments: Vec<ItemComment>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ItemComment {
    pub text: String,
    pub points: Points,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LineComment {
    pub file: String,
    pub line: usize,
    /// The text of that line, by which it is found again after an edit.
    pub source: String,
    pub text: String,
}

impl Decided {
    pub fn nothing(original_status: Status, original_score: Option<Points>) -> Self {
        let (steps, charged, by_hand, line_comments, edit) = Default::default();
        Self {
            original_status,
            original_score,
            steps,
            charged,
            by_hand,
            line_comments,
            edit,
            stale: false,
            score_is_set: false,
        }
    }

    /// A sentence for each step and each graded item.
    pub fn describe(&self) -> Vec<String> {
        let item = |item: &ItemScore| {
            let comments = item.comments.iter().map(|comment| noted(&comment.text, comment.points));
            let heading = format!("{}: {} of {}.", item.name, item.score?, item.max_score);
            Some([heading].into_iter().chain(comments).collect::<Vec<_>>().join(" "))
        };
        let step = |step: &ScoreStep| format!("{}. {}", noted(&step.what, step.points), step.comment).trim().to_owned();
        self.steps.iter().map(step).chain(self.by_hand.iter().filter_map(item)).collect()
    }
}

fn noted(text: &str, points: Points) -> String {
    if points == Points::default() { text.to_owned() } else { format!("{text} ({})", points.signed()) }
}
