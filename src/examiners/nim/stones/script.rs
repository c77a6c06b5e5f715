//! Scenario files of a `stones` lab: what the user does in one run.

use std::fmt;

use anyhow::Result;
use schemars::JsonSchema;
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, IntoDeserializer};
use serde::{Deserialize, Deserializer};

use crate::base::text;
use crate::base::toml_file::TomlFile;
use crate::judge::trials::scenario::{Scenario, scenario_file};
use crate::model::input::Input;
use crate::reference::rules::{self, Move, Rules};

scenario_file! {
    /// One run of a `stones` program: either games or lines to type.
    #[schemars(rename = "StonesScenario")]
    {
        /// Games, played one after the other.
        #[serde(default)]
        game: Vec<Game>,
        /// Lines to type, whatever the program does.
        input: Option<Vec<Input>>,
    }
}

#[derive(Clone, Debug)]
pub enum Script {
    Games(Vec<Game>),
    Lines(Vec<Input>),
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Game {
    /// The starting size of each pile.
    pub piles: Vec<i64>,
    /// When these run out, the last strategy among them (or play-to-win) finishes the game.
    #[serde(default)]
    #[schemars(with = "Vec<StepForm>")]
    pub moves: Vec<ScriptedMove>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ScriptedMove {
    Literal(Move),
    Intent(Intent, Option<i64>),
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Intent {
    PlayToWin,
    PlayToLose,
    PlayRandom,
    /// Take the most stones allowed.
    TakeMost,
    TakeOne,
    /// End the run here, with the game unfinished.
    Stop,
    /// The first pile number past the last pile.
    PileTooHigh,
    PileNegative,
    TakeZero,
    TakeNegative,
    /// One stone more than a move may take.
    TakeTooMany,
    /// One stone more than the pile holds, once a pile is that small.
    Overdraw,
    /// One stone from an empty pile, once there is one.
    EmptyPile,
}

impl Intent {
    pub const ILLEGAL: [Self; 7] = [
        Self::PileTooHigh,
        Self::PileNegative,
        Self::TakeZero,
        Self::TakeNegative,
        Self::TakeTooMany,
        Self::Overdraw,
        Self::EmptyPile,
    ];

    pub fn is_illegal(self) -> bool {
        Self::ILLEGAL.contains(&self)
    }
}

impl From<Intent> for ScriptedMove {
    fn from(intent: Intent) -> Self {
        Self::Intent(intent, None)
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct StepTable {
    intent: Option<Intent>,
    pile: Option<i64>,
    take: Option<i64>,
}

/// An intent, `{ intent, pile }`, or `{ pile, take }`.
#[derive(JsonSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "describes Step's two spellings to the schema")]
enum StepForm {
    Intent(Intent),
    Table(StepTable),
}

// Not `untagged`, whose errors lose the misspelt word.
impl<'de> Deserialize<'de> for ScriptedMove {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        const FORMS: &str =
            "a move such as { pile = 0, take = 3 }, \"overdraw\" or { intent = \"overdraw\", pile = 1 }";
        struct Visitor;
        impl<'de> de::Visitor<'de> for Visitor {
            type Value = ScriptedMove;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(FORMS)
            }

            fn visit_str<E: de::Error>(self, name: &str) -> Result<ScriptedMove, E> {
                Intent::deserialize(name.to_lowercase().replace([' ', '_'], "-").into_deserializer())
                    .map(ScriptedMove::from)
            }

            fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<ScriptedMove, A::Error> {
                match StepTable::deserialize(MapAccessDeserializer::new(map))? {
                    StepTable { intent: Some(intent), pile, take: None } => Ok(ScriptedMove::Intent(intent, pile)),
                    StepTable { intent: None, pile: Some(pile), take: Some(take) } => {
                        Ok(ScriptedMove::Literal(Move { pile, take }))
                    }
                    _ => Err(de::Error::custom(format!("expected {FORMS}"))),
                }
            }
        }
        deserializer.deserialize_any(Visitor)
    }
}

pub fn load(name: String, file: &TomlFile, rules: &Rules) -> Result<Scenario<Script>> {
    let ScenarioFile { about, hidden, game: games, input, .. } = file.parse()?;
    let script = match (input, games.is_empty()) {
        (Some(lines), true) => Script::Lines(lines),
        (None, false) => {
            for (index, game) in games.iter().enumerate() {
                fit(game, rules).map_err(|problem| file.error_at(&["game", &index.to_string(), "piles"], &problem))?;
            }
            Script::Games(games)
        }
        _ => {
            return Err(
                file.error_at(&["input"], "a scenario needs either [[game]] tables or an `input` list, and not both")
            );
        }
    };
    Ok(Scenario { name, about, hidden, script })
}

fn fit(game: &Game, rules: &Rules) -> Result<(), String> {
    if game.piles.is_empty() || game.piles.len() > rules.piles {
        return Err(format!(
            "this scenario has {} piles, but the lab has {}. Change it, or delete the file",
            game.piles.len(),
            rules.piles
        ));
    }
    if let Some(size) = game.piles.iter().find(|size| size.abs_diff(0) > 1_000_000_000) {
        return Err(format!("a pile of {size} is too large: the most is 1000000000"));
    }
    for step in &game.moves {
        if let ScriptedMove::Intent(_, Some(pile)) = step
            && rules::size(&game.piles, *pile).is_none()
        {
            return Err(format!("an intent names pile {pile}, which this game does not have"));
        }
    }
    Ok(())
}

/// Makes scenarios that were written for other rules playable, and names them.
pub fn adapt(scenarios: &mut [Scenario<Script>], rules: &Rules) -> Vec<String> {
    let (mut padded, mut refused) = (Vec::new(), Vec::new());
    for scenario in scenarios {
        let Script::Games(games) = &mut scenario.script else { continue };
        padded.extend(games.iter().any(|game| game.piles.len() < rules.piles).then(|| scenario.name.clone()));
        games.iter_mut().for_each(|game| game.piles.resize(rules.piles, 0));
        let outgrown = |game: &Game| {
            let is_outgrown =
                |play: &Move| play.take > rules.max_take && Some(play.take) <= rules::size(&game.piles, play.pile);
            game.moves.iter().any(|step| matches!(step, ScriptedMove::Literal(play) if is_outgrown(play)))
        };
        refused.extend(games.iter().any(outgrown).then(|| scenario.name.clone()));
    }
    let lists = [
        (format!("These scenarios give fewer than {} piles, so the others start empty", rules.piles), padded),
        (
            format!(
                "These scenarios take more than {} stones in a move, which is tested as an illegal move",
                rules.max_take
            ),
            refused,
        ),
    ];
    lists
        .into_iter()
        .filter(|(_, names)| !names.is_empty())
        .map(|(what, names)| format!("{what}: {}.", text::list(names)))
        .collect()
}
