//! One line of a decisions file. docs/decisions.md describes the format.

use serde::{Deserialize, Serialize};

use crate::class::intake::due::Due;
use crate::lang;
use crate::model::edit::Hunk;
use crate::model::late::LatePolicy;
use crate::model::points::Points;
use crate::model::wording::Wording;

/// Stands for the student of a change that is for the whole class.
pub const EVERYONE: &str = "";
/// A longer delay is a slip of the hand.
const MOST_DAYS_LATE: f64 = 1000.0;

/// All that one action decided. It counts whole or not at all.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub id: String,
    pub at: String,
    pub by: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub undoes: Option<String>,
    pub changes: Vec<Change>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Change {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub student: String,
    pub topic: Topic,
    /// `None` withdraws what was decided.
    pub ruling: Option<Ruling>,
    /// A fingerprint of what the grader was looking at.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub basis: String,
    /// The entries on this topic that its author knew of. Two that do not know of each other may conflict.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub replaces: Vec<String>,
}

/// A question that has one answer at a time, for a student or for the class.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Topic {
    /// Whether a review's open points are `granted`.
    Review,
    /// The `points` of the program, in place of the grader's.
    Score,
    /// A `text` for the student, and perhaps `points` to add.
    Comment,
    /// The `points` that faults of a code cost together; with a `message`, only those that say so.
    Fault {
        code: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        message: Option<String>,
    },
    Wording(Wording),
    /// Whether a student's line says the same as the reference's, which is `granted`, or the opposite.
    Rewording {
        reference: String,
        student: String,
    },
    /// Whether programs may differ from the reference on some `inputs`, which is `granted`. `input` shows one of them.
    Dispute {
        id: String,
        input: String,
    },
    /// The `remarks` that apply to an item that is graded by hand, or its `points`.
    Item(String),
    /// The `text` and `points` of a reusable comment, which is named by its first text.
    Remark {
        item: String,
        name: String,
    },
    Line {
        file: String,
        line: usize,
        /// Tells the comments on one line apart. Version 1 of the format had one to a line, and no id.
        #[serde(default, skip_serializing_if = "String::is_empty")]
        id: String,
    },
    /// An `edit` that is graded in place of the hand-in, and the `points` that it costs.
    Edit,
    /// A program that a few edits would make compile keeps the score that it has.
    NearMiss,
    /// The time of the attempt to grade, as `text`.
    Attempt,
    /// The deadline as `text`. For one student it is an extension.
    Due,
    /// As `points`, in place of what the download says.
    DaysLate,
    LatePolicy,
    /// Who the student is in the gradebook, as `text`. With `granted` false, nobody is.
    GradebookId,
    /// The row in adjustments.csv is still meant, although the result has changed.
    Adjustment,
}

/// The answer. Each [`Topic`] says which parts it uses.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Ruling {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points: Option<Points>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub granted: Option<bool>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub text: String,
    /// The source line that a comment is on.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub source: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub remarks: Vec<String>,
    /// The key of each, with that of the one answer that passes beside the reference's, if only one does.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub inputs: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub edit: Vec<Hunk>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub policy: Option<LatePolicy>,
}

impl Change {
    pub fn new(student: &str, topic: Topic, ruling: Option<Ruling>) -> Self {
        Self { student: student.to_owned(), topic, ruling, basis: String::new(), replaces: Vec::new() }
    }

    /// Why it cannot be applied, as a sentence.
    pub fn flaw(&self) -> Option<String> {
        let is_for_class = matches!(
            self.topic,
            Topic::Remark { .. } | Topic::LatePolicy | Topic::Rewording { .. } | Topic::Dispute { .. }
        );
        let is_for_either = matches!(self.topic, Topic::Fault { .. } | Topic::Wording(_) | Topic::Due);
        if !is_for_either && is_for_class != (self.student == EVERYONE) {
            let whom = if is_for_class { "the whole class" } else { "one student" };
            return Some(format!("This decision can only be made for {whom}."));
        }
        let Ruling { points, granted, text, edit, policy, .. } = self.ruling.as_ref()?;
        let is_negative = points.is_some_and(|points| points < Points::default());
        let flaw = match &self.topic {
            Topic::Review if granted.is_none() => "Say whether the open points are granted.",
            Topic::Dispute { .. } if granted.is_none() => "Say what becomes of that input.",
            Topic::Rewording { .. } if granted.is_none() => "Say whether it is the same or the opposite.",
            Topic::Score | Topic::Fault { .. } | Topic::Edit | Topic::DaysLate if points.is_none() => "Give a number.",
            Topic::Score | Topic::Fault { .. } | Topic::Edit | Topic::DaysLate | Topic::Item(_) if is_negative => {
                "The number cannot be below 0."
            }
            Topic::DaysLate if *points > Some(MOST_DAYS_LATE.into()) => "That is more than 1000 days.",
            Topic::Edit if edit.is_empty() => "The copy is the same as the student's files.",
            Topic::Edit
                if !edit.iter().all(|hunk| lang::is_inside(&hunk.file) && lang::of_file(&hunk.file).is_some()) =>
            {
                "Give the file a plain name with the ending of its language, such as Main.java."
            }
            Topic::Comment if text.is_empty() => "Write a comment, so that the student knows why.",
            Topic::Remark { .. } | Topic::Line { .. } if text.is_empty() => "Write the comment first.",
            Topic::GradebookId if *granted == Some(false) => return None,
            Topic::Attempt | Topic::GradebookId if text.is_empty() => "Choose one first.",
            Topic::Due => return text.parse::<Due>().err().map(|problem| format!("`{text}` is no time: {problem}.")),
            Topic::LatePolicy if policy.is_none_or(|policy| policy.flaw().is_some()) => {
                "A percentage lies between 0 and 100."
            }
            _ => return None,
        };
        Some(flaw.to_owned())
    }
}
