//! The two Nim labs, and what they share.

mod check;
mod code;
pub mod matches;
pub mod stones;

use crate::lang::java::hints::ZERO_BOUND;
use crate::model::verdict::Verdict;

/// Names the usual cause in Nim of a crash that the language can only describe.
pub fn sharpen_hints(verdict: &mut Verdict) {
    let hints = verdict.findings.iter_mut().filter_map(|finding| finding.hint.as_mut());
    hints.filter(|hint| *hint == ZERO_BOUND).for_each(|hint| hint.push_str(" Is the pile empty?"));
}
