//! What the reference's source spells out, as against what it works out from its input.

use std::collections::{BTreeSet, HashSet};

use serde::{Deserialize, Serialize};

use super::token::words;
use crate::model::source::SourceFile;

/// Longer lines are not looked for in the source.
const LONGEST_LINE: usize = 300;

/// Only what some runs print anyway, so that a student copy can hold it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Literals {
    pub words: BTreeSet<String>,
    pub lines: BTreeSet<String>,
}

impl Literals {
    /// `None` if the source holds no text to go by.
    pub fn of<'a>(sources: &[SourceFile], printed: impl IntoIterator<Item = &'a str>) -> Option<Self> {
        let source: Vec<&str> =
            sources.iter().map(|file| file.text.as_str()).filter(|text| !text.contains('\0')).collect();
        let source = Some(source.join("\n").replace("\\n", " ").replace("\\t", " ")).filter(|text| !text.is_empty())?;
        let spelt: HashSet<String> = words(&source).collect();
        let printed: BTreeSet<&str> = printed.into_iter().map(str::trim).collect();
        let is_spelt = |line: &&str| {
            line.len() <= LONGEST_LINE && words(line).next().is_some() && words(line).all(|word| spelt.contains(&word))
        };
        Some(Self {
            words: printed.iter().flat_map(|line| words(line)).filter(|word| spelt.contains(word)).collect(),
            lines: printed
                .iter()
                .copied()
                .filter(is_spelt)
                .filter(|line| source.contains(line))
                .map(str::to_owned)
                .collect(),
        })
    }
}
