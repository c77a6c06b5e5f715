//! The faults that only a `stones` lab can show.

pub use crate::examiners::nim::code::*;

codes! {
    COMPUTER_ILLEGAL_MOVE "computer-illegal-move", rank 180, blocks Runs:
        "The computer follows the same rules as the user. It need not play well.",
        "Choose a pile that still has stones first, then a count that this pile can give.";
    ACCEPTS_BAD_PILE "accepts-bad-pile", rank 220, blocks Runs:
        "A move must name a pile that exists, at every try.",
        "Test the whole move in one loop, and leave that loop only when all of it is legal.";
    ACCEPTS_BAD_COUNT "accepts-bad-count", rank 230, blocks Runs:
        "A move takes at least 1 stone and no more than the lab allows, at every try.",
        "Check both limits of the count, and that every new answer goes through all of the tests again.";
    ACCEPTS_OVERDRAW "accepts-overdraw", rank 240, blocks Runs:
        "A move cannot take more stones than its pile holds, at any try.",
        "Compare the count with the size of the chosen pile, in the same loop as the other tests.";
    NO_ERROR_MESSAGE "no-error-message", rank 260, blocks Nothing:
        "An illegal move gets an error message, in words of your choice.",
        "Print what was wrong before you ask again.";
    WRONG_RECORD "wrong-record", rank 280, blocks Nothing:
        "After each game the program shows how many games each side has won so far.",
        "Follow each total: it starts at 0 once, grows only when its side wins, and is printed in its own place.";
    REPLAY "replay", rank 290, blocks Runs:
        "After each game the program asks whether to play again, and does as answered.",
        "Follow the input shown from the end of a game: is the question asked, and what does each answer lead to?";
}
