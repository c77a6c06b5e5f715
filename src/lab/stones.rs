//! The `[stones]` part of lab.toml.

use anyhow::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use super::template::Template;
use super::toml_file::TomlFile;
use crate::reference::rules::{Player, Rules};
use crate::text;

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Stones")]
pub struct Settings {
    /// The static boolean method that plays one game.
    pub method: String,
    pub rules: Rules,
    pub wording: Wording,
    pub reading: Reading,
}

/// Words that let the referee follow a program that rewords a line. All are lower case, and
/// those ending in `*` match any ending.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Reading {
    pub computer: Vec<String>,
    pub user: Vec<String>,
    pub pile: Vec<String>,
    pub take: Vec<String>,
    pub win: Vec<String>,
    pub lose: Vec<String>,
}

macro_rules! wording {
    ($($variant:ident $key:ident [$($slot:literal),*] $about:literal;)*) => {
        /// Every line that the program prints.
        #[derive(Clone, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        pub struct Wording {
            $(#[doc = $about] $key: Template,)*
        }

        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Line {
            $($variant,)*
        }

        impl Wording {
            pub fn get(&self, line: Line) -> &Template {
                match line { $(Line::$variant => &self.$key,)* }
            }
        }

        impl Line {
            pub const ALL: &[Line] = &[$(Line::$variant),*];

            pub fn key(self) -> &'static str {
                match self { $(Line::$variant => stringify!($key),)* }
            }

            pub fn slots(self) -> &'static [&'static str] {
                match self { $(Line::$variant => &[$($slot),*],)* }
            }
        }
    };
}

wording! {
    AskStones ask_stones ["pile"] "Asks for the starting size of {pile}.";
    Pile pile ["pile", "stones"] "Shows that {pile} holds {stones}.";
    AskPile ask_pile [] "Asks for the pile to take from.";
    AskCount ask_count [] "Asks for the number of stones to take.";
    ComputerMove computer_move ["take", "pile"] "Announces that the computer takes {take} from {pile}.";
    ComputerWins computer_wins [] "Announces that the computer has won.";
    UserWins user_wins [] "Announces that the user has won.";
    Record record ["computer", "user"] "Shows the games won by the {computer} and by the {user}.";
    AskAgain ask_again [] "Asks whether to play again: 0 is no and 1 is yes.";
    Farewell farewell [] "The last line.";
    BadPile bad_pile ["pile"] "The reference's error for a {pile} that does not exist.";
    BadCount bad_count ["max_take"] "The reference's error for a count outside 1 to {max_take}.";
    Overdraw overdraw ["pile", "stones"] "The reference's error when {pile} has only {stones}.";
    NoStones no_stones [] "The reference's error when all piles start empty.";
    BadAnswer bad_answer [] "The reference's error for any other answer that it cannot use.";
}

impl Line {
    /// The lines that students must match. The errors after them are theirs to word.
    pub fn fixed() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|line| *line <= Self::Farewell)
    }

    pub fn is_prompt(self) -> bool {
        matches!(self, Self::AskStones | Self::AskPile | Self::AskCount | Self::AskAgain)
    }

    pub fn of_winner(winner: Player) -> Self {
        match winner {
            Player::Computer => Self::ComputerWins,
            Player::User => Self::UserWins,
        }
    }
}

impl Settings {
    pub fn validate(&self, file: &TomlFile) -> Result<()> {
        if !(1..=8).contains(&self.rules.piles) {
            return Err(file.error_near("piles", "`piles` must be between 1 and 8"));
        }
        if !(1..=100).contains(&self.rules.max_take) {
            return Err(file.error_near("max_take", "`max_take` must be between 1 and 100"));
        }
        let letters = |line: Line| {
            let text = text::fold(&self.wording.get(line).fill(line.slots(), &[0, 0]));
            text.chars().filter(|c| c.is_alphanumeric()).collect::<String>()
        };
        for &line in Line::ALL {
            let (key, template) = (line.key(), self.wording.get(line));
            let fail = |problem: String| Err(file.error_near(&format!("{key} ="), &format!("`{key}` {problem}")));
            let used = template.slots();
            if let Some(slot) = used.iter().find(|slot| !line.slots().contains(slot)) {
                return fail(format!(
                    "has no slot {{{slot}}}.{}",
                    text::suggestion(slot, line.slots().iter().copied())
                ));
            }
            if line > Line::Farewell {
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
