//! A near miss, graded again after the few small edits that make it compile, or make it right.

use serde::{Deserialize, Serialize};

use super::edit::Hunk;
use super::finding::Finding;
use super::points::Points;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mended {
    pub edits: Vec<MadeEdit>,
    /// The lines that the edits change.
    pub changes: Vec<Hunk>,
    /// What the mended copy earns, before any price. `None` if it would go to review.
    pub score: Option<Points>,
    /// If it would go to review, what it earns so far.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub provisional_score: Option<Points>,
    /// Their lines are numbered as in the files that were handed in.
    pub findings: Vec<Finding>,
    /// What the edits cost, if the lab sets a price and the result is therefore that of the mended copy.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub price: Option<Points>,
    /// The program compiles as it is, and the edits remove its logic faults.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_repair: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MadeEdit {
    pub file: String,
    pub line: usize,
    /// What to do there, as a sentence.
    pub message: String,
}
