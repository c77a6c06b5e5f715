//! The names by which a rubric gives weight to what the referees observe.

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

/// Checks that look at Java classes or Java source.
pub const NEED_JAVA: &[Check] = &[METHODS, RETURN_VALUE];
