//! The faults that only a `matches` lab can show.

pub use crate::examiners::nim::code::*;

codes! {
    WRONG_POPULATE "wrong-populate", rank 110, blocks Runs:
        "populateEmptyBoard gives every pile a random size from minMatches to maxMatches, both included.",
        "There are max - min + 1 possible sizes. Draw anew for each pile, starting at index 0.";
    WRONG_IS_VALID_MOVE "wrong-is-valid-move", rank 120, blocks Runs:
        "isValidMove is true exactly when the pile exists and has at least that many matches, and it changes nothing.",
        "Test the index against 0 and piles.length before you use it.";
    WRONG_MAKE_MOVE "wrong-make-move", rank 130, blocks Runs:
        "makeMove takes that many matches from that pile, without checking the move.",
        "Only subtract. Checking is isValidMove's job.";
    WRONG_IS_GAME_OVER "wrong-is-game-over", rank 140, blocks Runs:
        "isGameOver is true exactly when every pile is empty, and it changes nothing.",
        "Work the piles shown through by hand. Which of them does your answer depend on?";
    WRONG_TO_STRING "wrong-to-string", rank 150, blocks Runs:
        "toString names the current player, and has a row for each pile with its index and one bar for each match.",
        "Hold the text that it returns against the piles shown, row by row, and count the bars.";
    ACCEPTS_ILLEGAL_MOVE "accepts-illegal-move", rank 250, blocks Runs:
        "An invalid move is never played, at any try.",
        "Ask in a loop, and call makeMove only after isValidMove has said yes.";
}
