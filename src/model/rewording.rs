//! A person's answer on a line that a student words differently, where no run can tell which way round it is meant.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::base::text;

const LONGEST_QUOTE: usize = 100;
const BETWEEN: &str = "` say the same as `";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rewording {
    /// A line of the reference's.
    pub reference: String,
    /// What students print in its place. Only its words count.
    pub student: String,
    pub means: Meaning,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Meaning {
    /// It costs only format.
    Same,
    /// It is a wrong result.
    Opposite,
}

fn quote(line: &str) -> String {
    text::shorten(line.trim(), LONGEST_QUOTE)
}

/// The same for lines that differ only in numbers, punctuation and letter case.
fn letters(line: &str) -> String {
    text::fold(&quote(line)).chars().filter(|c| c.is_alphabetic()).collect()
}

pub fn question(reference: &str, student: &str) -> String {
    format!("Does `{}{BETWEEN}{}`?", quote(student), quote(reference))
}

/// The reference's line and the student's, if that is what a question is about.
pub fn asked_in(question: &str) -> Option<(&str, &str)> {
    let (student, reference) = question.strip_prefix("Does `")?.strip_suffix("`?")?.rsplit_once(BETWEEN)?;
    Some((reference, student))
}

impl Rewording {
    pub fn is_about(&self, reference: &str, student: &str) -> bool {
        letters(&self.student) == letters(student) && self.is_of(reference)
    }

    pub fn is_of(&self, reference: &str) -> bool {
        letters(&self.reference) == letters(reference)
    }
}
