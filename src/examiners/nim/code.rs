//! The faults that both Nim labs can show.

pub use crate::model::code::*;

codes! {
    WRONG_BOARD "wrong-board", rank 160, blocks Runs:
        "The piles shown are what the moves so far have left.",
        "Check that each move subtracts the number that was typed or announced, from that very pile.";
    LEGAL_MOVE_REJECTED "legal-move-rejected", rank 170, blocks Runs:
        "A legal move must be played.",
        "Check the edges of each test: < against <=, and that each pile is compared with its own size.";
    TURN_ORDER "turn-order", rank 190, blocks Runs:
        "The players take turns, one move each. Against the computer, the user moves first in every game.",
        "Look for a missing else, a turn that is changed twice, or one that is not reset between games.";
    GAME_END "game-end", rank 200, blocks Runs:
        "A game ends exactly when all piles are empty.",
        "Test for the end after every move, by either player, and test all of the piles.";
    WRONG_WINNER "wrong-winner", rank 210, blocks Runs:
        "The program names the winner, whom the last move decides.",
        "Check whether the turn has already passed on when you look at who moved last.";
    BAD_RETRY "bad-retry", rank 270, blocks Runs:
        "After an illegal move nothing changes, and the same player is asked until the move is legal.",
        "Change the piles and the turn only after the move has passed every test, and let the player choose another pile.";
}
