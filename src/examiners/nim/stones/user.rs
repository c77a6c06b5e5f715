//! The user at the keyboard: turns a script's intents into lines, whatever the computer does.

use fastrand::Rng;

use super::script::{Game, Intent, Script, ScriptedMove};
use crate::model::input::Input;
use crate::reference::rules::{self, Move, Rules};

/// One turn as it was played, from which shorter scripts are made.
#[derive(Clone)]
pub struct PlayedTurn {
    pub game: usize,
    /// The exchange that opened the turn.
    pub at: usize,
    pub start: Game,
}

pub struct User<'a> {
    script: &'a Script,
    pub seed: u64,
    rng: Rng,
    /// How many of the script's lines, or of the present game's steps, are used up.
    used: usize,
    strategy: ScriptedMove,
    /// The referee needs a legal move to settle a doubt, whatever the script says.
    pub insists: bool,
    pub turns: Vec<PlayedTurn>,
}

impl<'a> User<'a> {
    pub fn new(script: &'a Script, seed: u64) -> Self {
        let (rng, strategy) = (Rng::with_seed(seed), Intent::PlayToWin.into());
        Self { script, seed, rng, used: 0, strategy, insists: false, turns: Vec::new() }
    }

    /// The next line of a script that gives every line.
    pub fn dictated(&mut self) -> Option<Input> {
        let Script::Lines(lines) = self.script else { return None };
        self.used += 1;
        lines.get(self.used - 1).cloned()
    }

    /// What is typed where the referee would type `wanted`. `None` ends the run.
    pub fn line(&mut self, wanted: Input) -> Option<Input> {
        self.dictated().or((self.insists || matches!(self.script, Script::Games(_))).then_some(wanted))
    }

    /// A script need not know of a question that is not in the handout.
    pub fn aside(&mut self, answer: Input) -> Input {
        let is_scripted = matches!(self.script, Script::Lines(lines) if lines.get(self.used) == Some(&answer));
        self.used += usize::from(is_scripted);
        answer
    }

    /// Whether the script goes on to this game, counted from 0.
    pub fn plays(&self, game: usize) -> bool {
        matches!(self.script, Script::Games(games) if game < games.len())
    }

    pub fn size(&mut self, game: usize, pile: usize) -> Option<i64> {
        let Script::Games(games) = self.script else { return Some(0) };
        (self.used, self.strategy) = (0, Intent::PlayToWin.into());
        games.get(game)?.piles.get(pile).copied()
    }

    pub fn begin_turn(&mut self, game: usize, at: usize, piles: &[i64]) {
        if matches!(self.script, Script::Games(_)) {
            self.turns.push(PlayedTurn { game, at, start: Game { piles: piles.to_vec(), moves: Vec::new() } });
        }
    }

    /// The best pile for a count that the program has kept.
    pub fn choose_pile(&mut self, rules: &Rules, piles: &[i64], take: i64) -> Move {
        let play = Move { pile: (0..).zip(piles).max_by_key(|(_, size)| **size).map_or(0, |(pile, _)| pile), take };
        let is_scripted = |step: ScriptedMove| {
            matches!(step, ScriptedMove::Intent(Intent::PileTooHigh | Intent::PileNegative | Intent::EmptyPile, _))
        };
        let scripted = self
            .step()
            .filter(|step| is_scripted(*step) && !self.insists)
            .and_then(|_| self.choose(rules, piles, None));
        scripted.map_or(play, |scripted| Move { take, ..scripted })
    }

    fn step(&self) -> Option<ScriptedMove> {
        let Script::Games(games) = self.script else { return None };
        Some(games.get(self.turns.last()?.game)?.moves.get(self.used).copied().unwrap_or(self.strategy))
    }

    /// The next move of the script, on the `held` pile if the program has kept one. `None` ends the run.
    pub fn choose(&mut self, rules: &Rules, piles: &[i64], held: Option<i64>) -> Option<Move> {
        let Some(step) = self.step().filter(|_| !self.insists) else {
            return self.carry_out(Intent::TakeOne, rules, piles, held);
        };
        let wanted = match step {
            ScriptedMove::Literal(play) => Some(Move {
                pile: held.filter(|_| rules::size(piles, play.pile).is_some()).unwrap_or(play.pile),
                ..play
            }),
            ScriptedMove::Intent(Intent::Stop, _) if self.turns.last()?.start.moves.is_empty() => return None,
            ScriptedMove::Intent(intent, pile) => {
                if !intent.is_illegal() && intent != Intent::Stop {
                    self.strategy = intent.into();
                }
                self.carry_out(intent, rules, piles, held.or(pile))
            }
        };
        let play = match wanted.filter(|play| held.is_none_or(|pile| pile == play.pile)) {
            Some(play) => {
                self.used += 1;
                play
            }
            // The step cannot be made now, and waits for a later turn.
            None => drain(rules, piles, held.or(if let ScriptedMove::Intent(_, pile) = step { pile } else { None }))?,
        };
        self.turns.last_mut()?.start.moves.push(ScriptedMove::Literal(play));
        Some(play)
    }

    fn carry_out(&mut self, intent: Intent, rules: &Rules, piles: &[i64], pile: Option<i64>) -> Option<Move> {
        let sizes = || (0..).zip(piles.iter().copied()).filter(|(index, _)| pile.is_none_or(|pile| pile == *index));
        let fullest = sizes().max_by_key(|(_, size)| *size).map(|(index, _)| index)?;
        let mut legal = rules.legal_moves(piles);
        if legal.iter().any(|play| Some(play.pile) == pile) {
            legal.retain(|play| Some(play.pile) == pile);
        }
        let wins = |play: &&Move| rules.is_lost(&play.apply(piles));
        match intent {
            Intent::PlayToWin => legal.iter().find(wins).or(legal.first()).copied(),
            Intent::PlayToLose => legal.iter().rfind(|play| !wins(play)).or(legal.last()).copied(),
            Intent::PlayRandom => self.rng.choice(legal),
            Intent::TakeMost => legal.into_iter().max_by_key(|play| play.take),
            Intent::TakeOne => legal.first().copied(),
            Intent::Stop => None,
            Intent::PileTooHigh => Some(Move { pile: piles.len() as i64, take: 1 }),
            Intent::PileNegative => Some(Move { pile: -1, take: 1 }),
            Intent::TakeZero => Some(Move { pile: fullest, take: 0 }),
            Intent::TakeNegative => Some(Move { pile: fullest, take: -1 }),
            Intent::TakeTooMany => Some(Move { pile: fullest, take: rules.max_take + 1 }),
            Intent::Overdraw => {
                let small = sizes().filter(|(_, size)| *size < rules.max_take).max_by_key(|(_, size)| *size);
                small.map(|(pile, size)| Move { pile, take: size + 1 })
            }
            Intent::EmptyPile => sizes().find(|(_, size)| *size == 0).map(|(pile, _)| Move { pile, take: 1 }),
        }
    }
}

/// A legal move that makes `pile`, or else the smallest pile, smaller without ending the game.
fn drain(rules: &Rules, piles: &[i64], pile: Option<i64>) -> Option<Move> {
    let rank = |play: &Move| {
        let ends = rules::is_empty(&play.apply(piles));
        (Some(play.pile) != pile, ends, rules::size(piles, play.pile), -play.take)
    };
    rules.legal_moves(piles).into_iter().min_by_key(rank)
}
