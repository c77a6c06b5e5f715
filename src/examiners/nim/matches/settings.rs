//! The `[matches]` part of lab.toml, and the scenario files of such a lab.

use std::sync::Arc;

use anyhow::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::base::toml_file::TomlFile;
use crate::judge::trials::scenario::{Scenario, scenario_file};
use crate::model::input::Input;
use crate::reference::matches::Wording;

const MOST_MATCHES: i64 = 1000;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Matches")]
pub struct Settings {
    /// The number of piles on the reference's board.
    pub piles: usize,
    pub min_matches: i64,
    pub max_matches: i64,
    pub wording: Arc<Wording>,
    pub reading: ReadingWords,
    /// Answers to questions that a program asks before the first move. The first that fits is used.
    #[serde(default)]
    pub setup: Vec<SetupQuestion>,
}

/// Words by which the referee follows a program. Those ending in `*` match any ending.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "MatchesReading")]
pub struct ReadingWords {
    /// Words that stand before a player's number.
    pub player: Vec<String>,
    /// What players may be called instead of by a number.
    pub labels: Vec<String>,
    pub pile: Vec<String>,
    pub win: Vec<String>,
    pub lose: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SetupQuestion {
    /// The question holds all of these words.
    pub words: Vec<String>,
    /// Used in turn, if the question comes more than once.
    pub answers: Vec<Input>,
}

impl Settings {
    pub fn validate(&self, file: &TomlFile) -> Result<()> {
        if !(1..=8).contains(&self.piles) {
            return Err(file.error_at(&["matches", "piles"], "`piles` must be between 1 and 8"));
        }
        if self.min_matches < 1 || !(self.min_matches..=MOST_MATCHES).contains(&self.max_matches) {
            return Err(file.error_at(
                &["matches", "min_matches"],
                &format!("the bounds must be in order, between 1 and {MOST_MATCHES}"),
            ));
        }
        if let Some(at) = self.setup.iter().position(|setup| setup.answers.is_empty()) {
            return Err(file.error_at(
                &["matches", "setup", &at.to_string(), "answers"],
                "a set-up question needs at least one answer",
            ));
        }
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema, Hash)]
#[serde(rename_all = "camelCase")]
pub enum Method {
    PopulateEmptyBoard,
    IsValidMove,
    MakeMove,
    IsGameOver,
    ToString,
}

impl Method {
    pub const ALL: [Self; 5] =
        [Self::PopulateEmptyBoard, Self::IsValidMove, Self::MakeMove, Self::IsGameOver, Self::ToString];

    pub fn name(self) -> &'static str {
        ["populateEmptyBoard", "isValidMove", "makeMove", "isGameOver", "toString"][self as usize]
    }

    pub fn arity(self) -> usize {
        if self <= Self::MakeMove { 2 } else { 0 }
    }
}

/// Sets a state and calls one method. The reference says what should happen.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema, Eq, Hash)]
#[serde(deny_unknown_fields)]
pub struct MethodCase {
    pub piles: Vec<i64>,
    #[serde(default)]
    pub player: i64,
    pub method: Method,
    #[serde(default)]
    pub args: Vec<i64>,
}

impl MethodCase {
    pub fn problem(&self) -> Option<String> {
        let name = self.method.name();
        Some(match (self.method, &self.args[..]) {
            _ if self.piles.is_empty()
                || self.piles.len() > 50
                || self.piles.iter().any(|size| !(0..=MOST_MATCHES).contains(size)) =>
            {
                format!("`piles` holds 1 to 50 piles, of 0 to {MOST_MATCHES} matches each")
            }
            _ if !(0..=1).contains(&self.player) => "`player` is 0 or 1".to_owned(),
            (method, args) if args.len() != method.arity() || args.iter().any(|arg| i32::try_from(*arg).is_err()) => {
                format!("{name} takes {} whole numbers in `args`", method.arity())
            }
            (Method::PopulateEmptyBoard, &[least, most]) if least < 0 || most < least || most - least > 100 => {
                format!("{name} needs bounds in order, from 0 up and at most 100 apart")
            }
            (Method::MakeMove, &[pile, take]) if take < 0 || !(0..self.piles.len() as i64).contains(&pile) => {
                format!(
                    "the handout does not say what {name} does on a pile that does not exist, or with a negative count"
                )
            }
            _ => return None,
        })
    }
}

/// A move in the Procedure, whatever board the program has made.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Play {
    TakeOne,
    TakeAll,
    #[serde(rename = "play-random")]
    Random,
    PileTooHigh,
    PileNegative,
    Overdraw,
    EmptyPile,
    /// The handout's wording lets a program play this, so it earns a note at most.
    TakeZero,
}

scenario_file! {
    /// Method calls, or one game of the Procedure.
    #[schemars(rename = "MatchesScenario")]
    {
        #[serde(default)]
        call: Vec<MethodCase>,
        /// When these run out, whole piles are taken until the game ends.
        moves: Option<Vec<Play>>,
    }
}

#[derive(Clone)]
pub enum Script {
    Calls(Vec<MethodCase>),
    Game(Vec<Play>),
}

pub fn load(name: String, file: &TomlFile) -> Result<Scenario<Script>> {
    let ScenarioFile { about, hidden, call: calls, moves, .. } = file.parse()?;
    if let Some((index, problem)) = calls.iter().enumerate().find_map(|(index, call)| Some((index, call.problem()?))) {
        return Err(file.error_at(&["call", &index.to_string(), "method"], &problem));
    }
    let script = match (moves, calls.is_empty()) {
        (Some(moves), true) => Script::Game(moves),
        (None, false) => Script::Calls(calls),
        _ => {
            return Err(
                file.error_at(&["moves"], "a scenario needs either [[call]] tables or a `moves` list, and not both")
            );
        }
    };
    Ok(Scenario { name, about, hidden, script })
}
