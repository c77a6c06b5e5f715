//! The `[stones]` part of lab.toml.

use std::sync::Arc;

use anyhow::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::base::text;
use crate::base::toml_file::TomlFile;
use crate::reference::rules::Rules;
use crate::reference::stones::Stones;
use crate::reference::wording::{Line, Wording};

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Stones")]
pub struct Settings {
    /// The static boolean method that plays one game.
    pub method: String,
    pub rules: Rules,
    pub wording: Arc<Wording>,
    pub reading: ReadingWords,
}

/// Words that let the referee follow a program that rewords a line. All are lower case, and
/// those ending in `*` match any ending.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReadingWords {
    pub computer: Vec<String>,
    pub user: Vec<String>,
    pub pile: Vec<String>,
    pub take: Vec<String>,
    pub win: Vec<String>,
    pub lose: Vec<String>,
}

impl Settings {
    pub fn reference(&self) -> Stones {
        Stones::new(self.rules, self.wording.clone())
    }

    pub fn validate(&self, file: &TomlFile) -> Result<()> {
        if !(1..=8).contains(&self.rules.piles) {
            return Err(file.error_at(&["stones", "rules", "piles"], "`piles` must be between 1 and 8"));
        }
        if !(1..=100).contains(&self.rules.max_take) {
            return Err(file.error_at(&["stones", "rules", "max_take"], "`max_take` must be between 1 and 100"));
        }
        let letters = |line: Line| {
            let text = text::fold(&self.wording.get(line).fill(line.slots(), &[0, 0]));
            text.chars().filter(|c| c.is_alphanumeric()).collect::<String>()
        };
        for &line in Line::ALL {
            let (key, template) = (line.key(), self.wording.get(line));
            let fail = |problem: String| Err(file.error_at(&["stones", "wording", key], &format!("`{key}` {problem}")));
            let used = template.slots();
            if let Some(slot) = used.iter().find(|slot| !line.slots().contains(slot)) {
                return fail(format!(
                    "has no slot {{{slot}}}.{}",
                    text::suggestion(slot, line.slots().iter().copied())
                ));
            }
            if line.is_error() {
                continue;
            }
            let is_needed = |slot: &&&str| **slot != "pile" || self.rules.piles > 1;
            if let Some(slot) = line.slots().iter().filter(is_needed).find(|slot| !used.contains(slot)) {
                return fail(format!("must show {{{slot}}}"));
            }
            if template.text().contains('\n') || letters(line).is_empty() {
                return fail("must be one line, with some words in it".to_owned());
            }
            if let Some(twin) = Line::fixed().find(|other| *other < line && letters(*other) == letters(line)) {
                return fail(format!("has the same words as `{}`, so the two cannot be told apart", twin.key()));
            }
        }
        Ok(())
    }
}
