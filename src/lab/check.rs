//! The names by which a rubric gives weight to what the referees observe.

use crate::code::Code;

pub type Check = &'static str;

pub const METHODS: Check = "methods";
pub const RETURN_VALUE: Check = "return-value";
pub const BOARD: Check = "board";
pub const LEGAL_MOVES: Check = "legal-moves";
pub const COMPUTER_MOVE: Check = "computer-move";
pub const TURNS: Check = "turns";
pub const GAME_END: Check = "game-end";
pub const WINNER: Check = "winner";
pub const BAD_PILE: Check = "bad-pile";
pub const BAD_COUNT: Check = "bad-count";
pub const OVERDRAW: Check = "overdraw";
pub const ERROR_MESSAGE: Check = "error-message";
pub const RETRY: Check = "retry";
pub const RECORD: Check = "record";
pub const RUNNING_RECORD: Check = "running-record";
pub const PLAY_AGAIN: Check = "play-again";
pub const FORMAT: Check = "format";

pub const STONES: &[Check] = &[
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

pub const MEMBERS: Check = "members";
pub const POPULATE: Check = "populate";
pub const IS_VALID_MOVE: Check = "is-valid-move";
pub const MAKE_MOVE: Check = "make-move";
pub const IS_GAME_OVER: Check = "is-game-over";
pub const TO_STRING: Check = "to-string";
pub const INVALID_MOVES: Check = "invalid-moves";

pub const CLASS: &[Check] = &[MEMBERS, POPULATE, IS_VALID_MOVE, MAKE_MOVE, IS_GAME_OVER, TO_STRING];
pub const PROCEDURE: &[Check] = &[INVALID_MOVES, RETRY, TURNS, GAME_END, WINNER];

/// Any lab may use these. Each is named after its finding code.
pub fn style() -> Vec<Check> {
    crate::style::RULES.iter().map(|rule| rule.code.name()).collect()
}

/// Whether a check looks at Java classes or Java source.
pub fn needs_java(check: &str) -> bool {
    [METHODS, RETURN_VALUE].contains(&check) || CLASS.contains(&check) || style().contains(&check)
}

/// The checks that can pay for a fault. A rubric that has none of them does not ask for that behaviour.
pub fn paying_for(code: Code) -> &'static [Check] {
    match code {
        Code::Format => &[FORMAT],
        Code::Structure => &[METHODS, RETURN_VALUE, MEMBERS],
        Code::AcceptsBadPile => &[BAD_PILE],
        Code::AcceptsBadCount => &[BAD_COUNT],
        Code::AcceptsOverdraw => &[OVERDRAW],
        Code::NoErrorMessage => &[ERROR_MESSAGE],
        Code::WrongRecord => &[RECORD, RUNNING_RECORD],
        Code::Replay => &[PLAY_AGAIN],
        Code::WrongPopulate => &[POPULATE],
        Code::WrongIsValidMove => &[IS_VALID_MOVE],
        Code::WrongMakeMove => &[MAKE_MOVE],
        Code::WrongIsGameOver => &[IS_GAME_OVER],
        Code::WrongToString => &[TO_STRING],
        _ => &[],
    }
}

/// The checks beside which a report shows a fault. Empty for those, like a crash, that can cost anywhere.
pub fn shown_with(code: Code) -> Vec<Check> {
    match code {
        Code::WrongBoard => vec![BOARD, TURNS],
        Code::LegalMoveRejected => vec![LEGAL_MOVES, INVALID_MOVES, RETRY],
        Code::ComputerIllegalMove => vec![COMPUTER_MOVE],
        Code::TurnOrder => vec![TURNS],
        Code::GameEnd => vec![GAME_END],
        Code::WrongWinner => vec![WINNER],
        Code::AcceptsIllegalMove => vec![INVALID_MOVES],
        Code::BadRetry => vec![RETRY],
        _ if style().contains(&code.name()) => vec![code.name()],
        _ => paying_for(code).to_vec(),
    }
}
