//! The checks of both Nim labs.

use super::code;
use crate::model::check::Check;

pub const TURNS: Check = Check::of_runs("turns").paying_for(&[code::TURN_ORDER, code::WRONG_BOARD]);
pub const GAME_END: Check = Check::of_runs("game-end").paying_for(&[code::GAME_END]);
pub const WINNER: Check = Check::of_runs("winner").paying_for(&[code::WRONG_WINNER]);
pub const RETRY: Check = Check::of_runs("retry").paying_for(&[code::BAD_RETRY, code::LEGAL_MOVE_REJECTED]);
