//! The rules of `stones`, and perfect play under them.

use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    /// How many piles there are, numbered from 0.
    pub piles: usize,
    /// The most stones that one move may take.
    pub max_take: i64,
    /// What taking the last stone does for the player who takes it.
    pub last_stone: LastStone,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum LastStone {
    Wins,
    Loses,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Move {
    pub pile: i64,
    pub take: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Illegal {
    Pile,
    Count,
    Overdraw,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Player {
    Computer,
    User,
}

impl Player {
    pub fn other(self) -> Self {
        match self {
            Self::Computer => Self::User,
            Self::User => Self::Computer,
        }
    }
}

/// The size of a pile, if there is such a pile.
pub fn size(piles: &[i64], pile: i64) -> Option<i64> {
    piles.get(usize::try_from(pile).ok()?).copied()
}

pub fn is_empty(piles: &[i64]) -> bool {
    piles.iter().all(|size| *size == 0)
}

impl Move {
    /// The piles after this move, legal or not. A move on no pile changes nothing.
    pub fn apply(self, piles: &[i64]) -> Vec<i64> {
        let after = |(pile, size): (i64, &i64)| size.saturating_sub(if pile == self.pile { self.take } else { 0 });
        (0..).zip(piles).map(after).collect()
    }
}

impl Rules {
    pub fn check(&self, piles: &[i64], play: Move) -> Result<(), Illegal> {
        let size = size(piles, play.pile).ok_or(Illegal::Pile)?;
        if !(1..=self.max_take).contains(&play.take) {
            Err(Illegal::Count)
        } else if play.take > size {
            Err(Illegal::Overdraw)
        } else {
            Ok(())
        }
    }

    pub fn legal_moves(&self, piles: &[i64]) -> Vec<Move> {
        let on_pile = |(pile, size): (i64, &i64)| (1..=self.max_take.min(*size)).map(move |take| Move { pile, take });
        (0..).zip(piles).flat_map(on_pile).collect()
    }

    pub fn winner(&self, last_mover: Player) -> Player {
        match self.last_stone {
            LastStone::Wins => last_mover,
            LastStone::Loses => last_mover.other(),
        }
    }

    /// Whether the player to move loses against perfect play. A pile acts like a plain Nim heap of
    /// its size modulo `max_take + 1`, since a move and its answer can always add up to that.
    pub fn is_lost(&self, piles: &[i64]) -> bool {
        let heaps = || piles.iter().map(|size| size % (self.max_take + 1));
        let sum = heaps().fold(0, |sum, heap| sum ^ heap);
        let endgame = self.last_stone == LastStone::Loses && heaps().all(|heap| heap <= 1);
        sum == i64::from(endgame)
    }

    /// A winning move if there is one, else the first legal move.
    pub fn best_move(&self, piles: &[i64]) -> Option<Move> {
        let moves = self.legal_moves(piles);
        moves.iter().find(|play| self.is_lost(&play.apply(piles))).or(moves.first()).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_is_lost_exactly_when_no_move_leaves_a_lost_one() {
        for last_stone in [LastStone::Wins, LastStone::Loses] {
            for max_take in 1..=5 {
                let rules = Rules { piles: 3, max_take, last_stone };
                assert_eq!(rules.is_lost(&[0, 0, 0]), last_stone == LastStone::Wins);
                for n in 1..13 * 13 * 13 {
                    let piles = [n % 13, n / 13 % 13, n / 169];
                    let can_win = rules.legal_moves(&piles).iter().any(|play| rules.is_lost(&play.apply(&piles)));
                    assert_eq!(rules.is_lost(&piles), !can_win, "{rules:?} {piles:?}");
                }
            }
        }
    }
}
