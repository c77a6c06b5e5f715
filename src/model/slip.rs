//! A slip in format: what kind it is, which line has it, and what several cost together.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::wording::Wording;

/// Costs are in these parts of the whole `format` check.
const PARTS: f64 = 15.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SlipKind {
    Wording,
    MissingLine,
    ExtraLine,
    Case,
    Accents,
    Punctuation,
    Spacing,
    BreakAfterPrompt,
    MissingBlank,
    ExtraBlank,
}

impl SlipKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Wording => "wording",
            Self::MissingLine => "a missing line",
            Self::ExtraLine => "an extra line",
            Self::Case => "letter case",
            Self::Accents => "accents",
            Self::Punctuation => "punctuation",
            Self::Spacing => "spacing",
            Self::BreakAfterPrompt => "a line break after a prompt",
            Self::MissingBlank => "a missing blank line",
            Self::ExtraBlank => "an extra blank line",
        }
    }

    /// One habit, such as `println` for every prompt, costs little more than one slip.
    pub fn cost(self, lines: usize) -> f64 {
        match self {
            Self::Wording | Self::MissingLine => (lines as f64).min(9.0),
            _ => (0.5 + 0.5 * lines as f64).min(3.0),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Slip {
    pub kind: SlipKind,
    #[serde(flatten)]
    pub wording: Wording,
    /// The member that prints it, in a lab of calls. Each member's slips are priced apart.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub member: String,
    /// The parts that it costs beside those of its kind.
    #[serde(default, skip_serializing_if = "is_nothing")]
    pub surcharge: f64,
}

fn is_nothing(parts: &f64) -> bool {
    *parts == 0.0
}

/// The share of the `format` check that these slips cost together.
pub fn share<'a>(slips: impl IntoIterator<Item = &'a Slip>) -> f64 {
    let (mut lines, mut surcharge) = (BTreeMap::<SlipKind, usize>::new(), 0.0);
    for slip in slips {
        *lines.entry(slip.kind).or_default() += 1;
        surcharge += slip.surcharge;
    }
    let parts: f64 = lines.into_iter().map(|(kind, lines)| kind.cost(lines)).sum();
    ((parts + surcharge) / PARTS).min(1.0)
}
