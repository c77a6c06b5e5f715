//! What the rubric of a `stones` lab can give points for.

use super::code;
pub use crate::examiners::nim::check::*;
use crate::model::check::Check;
pub use crate::model::check::FORMAT;

pub const METHODS: Check = Check::of_classes("methods").asking_for(&[code::STRUCTURE]);
pub const RETURN_VALUE: Check = Check::of_classes("return-value").asking_for(&[code::STRUCTURE]);
pub const BOARD: Check = Check::of_runs("board").paying_for(&[code::WRONG_BOARD]);
pub const LEGAL_MOVES: Check = Check::of_runs("legal-moves").paying_for(&[code::LEGAL_MOVE_REJECTED]);
pub const COMPUTER_MOVE: Check = Check::of_runs("computer-move").paying_for(&[code::COMPUTER_ILLEGAL_MOVE]);
pub const BAD_PILE: Check = Check::of_runs("bad-pile").asking_for(&[code::ACCEPTS_BAD_PILE]);
pub const BAD_COUNT: Check = Check::of_runs("bad-count").asking_for(&[code::ACCEPTS_BAD_COUNT]);
pub const OVERDRAW: Check = Check::of_runs("overdraw").asking_for(&[code::ACCEPTS_OVERDRAW]);
pub const ERROR_MESSAGE: Check = Check::of_runs("error-message").asking_for(&[code::NO_ERROR_MESSAGE]);
pub const RECORD: Check = Check::of_runs("record").asking_for(&[code::WRONG_RECORD]);
pub const RUNNING_RECORD: Check = Check::of_runs("running-record").asking_for(&[code::WRONG_RECORD]);
pub const PLAY_AGAIN: Check = Check::of_runs("play-again").asking_for(&[code::REPLAY]);

pub const ALL: &[Check] = &[
    METHODS,
    RETURN_VALUE,
    BOARD,
    LEGAL_MOVES,
    COMPUTER_MOVE,
    TURNS,
    GAME_END,
    WINNER,
    BAD_PILE,
    BAD_COUNT,
    OVERDRAW,
    ERROR_MESSAGE,
    RETRY,
    RECORD,
    RUNNING_RECORD,
    PLAY_AGAIN,
    FORMAT,
];
