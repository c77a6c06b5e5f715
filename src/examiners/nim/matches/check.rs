//! What the rubric of a `matches` lab can give points for.

use super::code;
pub use crate::examiners::nim::check::*;
use crate::model::check::Check;

pub const MEMBERS: Check = Check::of_classes("members").asking_for(&[code::STRUCTURE]);
pub const POPULATE: Check = Check::of_classes("populate").asking_for(&[code::WRONG_POPULATE]);
pub const IS_VALID_MOVE: Check = Check::of_classes("is-valid-move").asking_for(&[code::WRONG_IS_VALID_MOVE]);
pub const MAKE_MOVE: Check = Check::of_classes("make-move").asking_for(&[code::WRONG_MAKE_MOVE]);
pub const IS_GAME_OVER: Check = Check::of_classes("is-game-over").asking_for(&[code::WRONG_IS_GAME_OVER]);
pub const TO_STRING: Check = Check::of_classes("to-string").asking_for(&[code::WRONG_TO_STRING]);
pub const INVALID_MOVES: Check =
    Check::of_runs("invalid-moves").paying_for(&[code::ACCEPTS_ILLEGAL_MOVE, code::LEGAL_MOVE_REJECTED]);

pub const CLASS: &[Check] = &[MEMBERS, POPULATE, IS_VALID_MOVE, MAKE_MOVE, IS_GAME_OVER, TO_STRING];
pub const PROCEDURE: &[Check] = &[INVALID_MOVES, RETRY, TURNS, GAME_END, WINNER];
