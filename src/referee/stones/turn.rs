//! What the program may be waiting for during the user's turn.
//!
//! After a refusal a prompt may ask for anything in any words, so every reading is kept until
//! the program's next move or board tells them apart.

use crate::lab::stones::Line;
use crate::reference::rules::{self, Illegal, Move, Rules};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wants {
    /// A pile. With `keeps`, the count typed earlier still stands.
    Pile {
        keeps: Option<i64>,
    },
    Count {
        pile: i64,
    },
}

const FRESH: Wants = Wants::Pile { keeps: None };

/// All that a program may ask for once it has refused a move.
pub fn after_refusing(play: Move) -> [Wants; 3] {
    [FRESH, Wants::Count { pile: play.pile }, Wants::Pile { keeps: Some(play.take) }]
}

#[derive(Clone, Debug)]
pub struct Turn {
    /// The likeliest first.
    pub readings: Vec<Wants>,
    pub typed: Vec<i64>,
    /// How much had been typed at the first refusal.
    pub refused_at: Option<usize>,
    /// What the latest line made the program refuse, on the likeliest reading.
    pub refusal: Option<Illegal>,
    /// The illegal moves that it may have been given, and has asked on after.
    refused: Vec<Move>,
    refusals: usize,
}

impl Turn {
    pub fn new() -> Self {
        Self {
            readings: vec![FRESH],
            typed: Vec::new(),
            refused_at: None,
            refusal: None,
            refused: Vec::new(),
            refusals: 0,
        }
    }

    /// The moves that typing `number` completes, one for each reading in which it does.
    pub fn completions(&self, number: i64) -> Vec<Move> {
        let complete = |wants: &Wants| match *wants {
            Wants::Pile { keeps } => keeps.map(|take| Move { pile: number, take }),
            Wants::Count { pile } => Some(Move { pile, take: number }),
        };
        self.readings.iter().filter_map(complete).collect()
    }

    /// What would be wrong with `number`, on the likeliest reading.
    pub fn objection(&self, rules: &Rules, piles: &[i64], number: i64) -> Option<Illegal> {
        let play = match self.readings.first()? {
            Wants::Pile { .. } => Move { pile: number, take: 1 },
            Wants::Count { pile } => Move { pile: *pile, take: number },
        };
        rules.check(piles, play).err()
    }

    /// Whether `number` completes a legal move on every reading.
    pub fn must_play(&self, rules: &Rules, piles: &[i64], number: i64) -> bool {
        let moves = self.completions(number);
        moves.len() == self.readings.len() && moves.iter().all(|play| rules.check(piles, *play).is_ok())
    }

    /// Follows a reply that only asks something. False if no reading allows that.
    pub fn follow(&mut self, rules: &Rules, piles: &[i64], number: i64, asks: Option<Line>) -> bool {
        let mut next = Vec::new();
        for wants in &self.readings {
            let play = match *wants {
                Wants::Pile { keeps: None } => {
                    next.extend(rules::size(piles, number).is_none_or(|size| size == 0).then_some(FRESH));
                    next.push(Wants::Count { pile: number });
                    continue;
                }
                Wants::Pile { keeps: Some(take) } => Move { pile: number, take },
                Wants::Count { pile } => Move { pile, take: number },
            };
            if rules.check(piles, play).is_err() {
                next.extend(after_refusing(play));
                self.refused.push(play);
            }
        }
        let was_count = matches!(self.readings.first(), Some(Wants::Count { .. }));
        let objection = self.objection(rules, piles, number);
        self.readings.clear();
        for wants in next {
            let allowed = !matches!(
                (wants, asks),
                (Wants::Pile { .. }, Some(Line::AskCount)) | (Wants::Count { .. }, Some(Line::AskPile))
            );
            if allowed && !self.readings.contains(&wants) {
                self.readings.push(wants);
            }
        }
        self.typed.push(number);
        self.refusal = objection.filter(|_| was_count || asks != Some(Line::AskCount));
        if self.refusal.is_some() {
            self.refused_at.get_or_insert(self.typed.len());
            self.refusals += 1;
        }
        !self.readings.is_empty()
    }

    /// What a program may play in place of `legal` if it forgets that it refused a move, or a pile.
    pub fn stale_moves(&self, piles: &[i64], legal: Move) -> impl Iterator<Item = Move> {
        let first_pile = self.typed.first().map(|pile| Move { pile: *pile, ..legal });
        // A bad pile may land on any, which explains too much once another refusal could be the cause.
        let telling = |play: &Move| self.refusals == 1 || rules::size(piles, play.pile).is_some();
        self.refused.iter().copied().chain(first_pile).filter(telling)
    }

    /// Lines that complete a legal move in every correct program, whatever it waits for now. A
    /// count of 1 suits any pile with stones; the repeats get round each way of asking again.
    pub fn escape(piles: &[i64]) -> [i64; 8] {
        let pile = if rules::size(piles, 1) > Some(0) {
            1
        } else {
            piles.iter().position(|size| *size > 0).unwrap_or(0) as i64
        };
        [pile, 1, pile, pile, 1, 1, pile, 1]
    }

    pub fn is_trapped(&self, piles: &[i64]) -> bool {
        self.refused_at.is_some_and(|at| self.typed[at..].ends_with(&Self::escape(piles)))
    }
}
