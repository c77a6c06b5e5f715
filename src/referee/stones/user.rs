//! The user at the keyboard: turns a script's intents into lines, whatever the computer does.

use std::collections::{HashSet, VecDeque};

use fastrand::Rng;

use super::game::{Phase, Referee};
use super::turn::{Turn, Wants};
use crate::lab::script::{Game, Intent, Script, Step};
use crate::referee::words::Words;
use crate::reference::rules::{self, Illegal, Move, Rules};

/// A game on piles so large that it needs more lines than this is left unfinished.
const MOST_LINES: usize = 600;

/// What the program's own retry prompts turned out to want. This steers what is typed and never
/// a verdict, so a wrong guess costs only a detour.
#[derive(Default)]
pub struct Guesses {
    wants_pile: HashSet<(String, Option<Illegal>)>,
    wants_count: HashSet<String>,
}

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
    guesses: &'a mut Guesses,
    rng: Rng,
    /// How many of the script's lines, or of the present game's steps, are used up.
    used: usize,
    strategy: Step,
    /// The count that goes with the pile just typed.
    count: Option<i64>,
    /// A legal move has been typed in this turn, and the turn is still on.
    tried_legal: bool,
    /// The prompt that was answered with a legal count on a guess.
    guessed: Option<(String, Option<Illegal>)>,
    escape: VecDeque<i64>,
    pub turns: Vec<PlayedTurn>,
}

impl<'a> User<'a> {
    pub fn new(script: &'a Script, guesses: &'a mut Guesses, seed: u64) -> Self {
        let (rng, strategy) = (Rng::with_seed(seed), Intent::PlayToWin.into());
        Self {
            script,
            guesses,
            rng,
            used: 0,
            strategy,
            count: None,
            tried_legal: false,
            guessed: None,
            escape: VecDeque::new(),
            turns: Vec::new(),
        }
    }

    /// `None` ends the run.
    pub fn next_line(&mut self, referee: &Referee<'_, '_>) -> Option<String> {
        if matches!(referee.phase, Phase::Done) || referee.run.exchanges.len() > MOST_LINES {
            return None;
        }
        let games = match self.script {
            Script::Games(games) => games,
            Script::Lines(lines) => {
                let line = lines.get(self.used).cloned();
                self.used += 1;
                let settle = || referee.suspect.as_ref().map(|_| self.escape(&referee.reference.piles).to_string());
                return line.or_else(settle);
            }
        };
        let game = games.get(referee.games - 1)?;
        let number = match &referee.phase {
            Phase::Setup { pile } => {
                (self.used, self.strategy) = (0, Intent::PlayToWin.into());
                *game.piles.get(*pile)?
            }
            Phase::Turn(turn) => self.in_turn(turn, game, referee)?,
            Phase::Again => i64::from(referee.games < games.len()),
            Phase::Leaving => 0,
            Phase::Uncovered | Phase::Done => return None,
        };
        Some(number.to_string())
    }

    fn escape(&mut self, piles: &[i64]) -> i64 {
        if self.escape.is_empty() {
            self.escape.extend(Turn::escape(piles));
        }
        self.escape.pop_front().unwrap_or(1)
    }

    fn in_turn(&mut self, turn: &Turn, game: &Game, referee: &Referee<'_, '_>) -> Option<i64> {
        let (rules, piles) = (&referee.settings.rules, referee.reference.piles.as_slice());
        if turn.typed.is_empty() {
            (self.count, self.tried_legal, self.guessed) = (None, false, None);
            self.escape.clear();
            let start = Game { piles: piles.to_vec(), moves: Vec::new() };
            self.turns.push(PlayedTurn { game: referee.games, at: referee.run.exchanges.len() - 1, start });
        }
        self.guesses.wants_pile.extend(self.guessed.take());
        if self.tried_legal || referee.suspect.is_some() || !self.escape.is_empty() {
            return Some(self.escape(piles));
        }
        let reply = &referee.run.exchanges.last()?.output;
        let held = if turn.typed.is_empty() { None } else { self.held_pile(turn, piles, reply) };
        let play = match (held, self.count.take()) {
            (Some(pile), Some(take)) => Move { pile, take },
            (Some(pile), None) if rules::size(piles, pile) > Some(0) => self.choose(game, rules, piles, Some(pile))?,
            (Some(_), None) => return Some(self.escape(piles)),
            (None, _) => {
                let play = self.choose(game, rules, piles, None)?;
                self.count = Some(play.take);
                return Some(play.pile);
            }
        };
        self.tried_legal = rules.check(piles, play).is_ok();
        if self.tried_legal && turn.refusal.is_some() && turn.readings.len() > 1 {
            self.guessed = Some((Words::of(reply).skeleton, turn.refusal));
        }
        Some(play.take)
    }

    /// The pile for which the program most likely wants a count; `None` if it wants a pile.
    fn held_pile(&mut self, turn: &Turn, piles: &[i64], reply: &str) -> Option<i64> {
        let held = |wants: &Wants| if let Wants::Count { pile } = wants { Some(*pile) } else { None };
        let pile = turn.readings.iter().find_map(held)?;
        if turn.refused_at.is_none() {
            return Some(pile);
        }
        let skeleton = Words::of(reply).skeleton;
        let likely = if turn.readings.iter().all(|wants| held(wants).is_some()) {
            if turn.refusal.is_none() {
                self.guesses.wants_count.insert(skeleton);
            }
            true
        } else if self.count.is_some() {
            rules::size(piles, pile) > Some(0) || self.guesses.wants_count.contains(&skeleton)
        } else {
            rules::size(piles, pile) > Some(0) && !self.guesses.wants_pile.contains(&(skeleton, turn.refusal))
        };
        likely.then_some(pile)
    }

    /// The next move of the script, on the `held` pile if the program has kept one.
    fn choose(&mut self, game: &Game, rules: &Rules, piles: &[i64], held: Option<i64>) -> Option<Move> {
        let step = game.moves.get(self.used).copied().unwrap_or(self.strategy);
        let wanted = match step {
            Step::Literal(play) => Some(Move {
                pile: held.filter(|_| rules::size(piles, play.pile).is_some()).unwrap_or(play.pile),
                ..play
            }),
            Step::Intent(Intent::Stop, _)
                if held.is_none() && self.turns.last().is_some_and(|turn| turn.start.moves.is_empty()) =>
            {
                return None;
            }
            Step::Intent(Intent::Stop, _) => None,
            Step::Intent(intent, pile) => {
                if !intent.is_illegal() {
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
            None => drain(rules, piles, held.or(if let Step::Intent(_, pile) = step { pile } else { None }))?,
        };
        self.turns.last_mut()?.start.moves.push(Step::Literal(play));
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
