//! The stable finding codes, with what `explain` and the docs say about each.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::style::{comments, indentation, method_comment, names, whitespace};

macro_rules! codes {
    ($($variant:ident $name:literal: $rule:expr, $advice:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum Code {
            $(#[serde(rename = $name)] $variant,)*
        }

        impl Code {
            pub const ALL: &[Code] = &[$(Code::$variant),*];

            pub fn name(self) -> &'static str {
                match self { $(Code::$variant => $name,)* }
            }

            /// What the lab asks for.
            pub fn rule(self) -> &'static str {
                match self { $(Code::$variant => $rule,)* }
            }

            /// Where a student should look first.
            pub fn advice(self) -> &'static str {
                match self { $(Code::$variant => $advice,)* }
            }
        }
    };
}

// Reports list findings in this order: what blocks the most comes first.
codes! {
    NoSubmission "no-submission":
        "A submission holds the program's source code.",
        "Hand in the source file itself (such as Nim.java), not a compiled file, a document or a picture of it.";
    CompileError "compile-error":
        "The program must compile.",
        "Fix the first error and compile again: the later ones often follow from it.";
    Unreadable "unreadable":
        "Output that the grader cannot follow goes to a person for review, and no fault is guessed.",
        "Print the lines as the handout's sample run shows them, and the grader can follow your program.";
    Crash "crash":
        "The program must not crash on input that the handout covers.",
        "Go to the line that is named, and work out what each variable holds there for the input shown.";
    Timeout "timeout":
        "The program must keep asking for input, or end.",
        "Look for a loop whose condition can never become false for the input shown.";
    OutputLimit "output-limit":
        "The program must not print without end.",
        "A loop that prints an error must also read a new answer, or its condition never changes.";
    MemoryLimit "memory-limit":
        "The program must stay within the lab's memory limit.",
        "Look for a loop that keeps adding to a list or a string, or for a huge array.";
    ProcessLimit "process-limit":
        "The program must stay within the lab's limit on processes and threads.",
        "A console lab needs no threads or other programs.";
    DiskLimit "disk-limit":
        "The program must stay within the lab's limit on files written.",
        "Look for a loop that keeps writing to a file.";
    Structure "structure":
        "The program has the methods and fields that the handout names, and they work as it describes.",
        "Compare each name, parameter type and return type with the handout, letter by letter.";
    WrongPopulate "wrong-populate":
        "populateEmptyBoard gives every pile a random size from minMatches to maxMatches, both included.",
        "There are max - min + 1 possible sizes. Draw anew for each pile, starting at index 0.";
    WrongIsValidMove "wrong-is-valid-move":
        "isValidMove is true exactly when the pile exists and has at least that many matches, and it changes nothing.",
        "Test the index against 0 and piles.length before you use it.";
    WrongMakeMove "wrong-make-move":
        "makeMove takes that many matches from that pile, without checking the move.",
        "Only subtract. Checking is isValidMove's job.";
    WrongIsGameOver "wrong-is-game-over":
        "isGameOver is true exactly when every pile is empty, and it changes nothing.",
        "Return false at the first pile that has a match, and true only after the loop.";
    WrongToString "wrong-to-string":
        "toString names the current player, and has a row for each pile with its index and one bar for each match.",
        "Return the text rather than printing it, and count the bars for an empty pile.";
    WrongBoard "wrong-board":
        "The piles shown are what the moves so far have left.",
        "Check that each move subtracts the number that was typed or announced, from that very pile.";
    LegalMoveRejected "legal-move-rejected":
        "A legal move must be played.",
        "Check the edges of each test: < against <=, and that each pile is compared with its own size.";
    ComputerIllegalMove "computer-illegal-move":
        "The computer follows the same rules as the user. It need not play well.",
        "Choose a pile that still has stones first, then a count that this pile can give.";
    TurnOrder "turn-order":
        "The players take turns, one move each. Against the computer, the user moves first in every game.",
        "Look for a missing else, a turn that is changed twice, or one that is not reset between games.";
    GameEnd "game-end":
        "A game ends exactly when all piles are empty.",
        "Test for the end after every move, by either player, and test all of the piles.";
    WrongWinner "wrong-winner":
        "The program names the winner, whom the last move decides.",
        "Check whether the turn has already passed on when you look at who moved last.";
    AcceptsBadPile "accepts-bad-pile":
        "A move must name a pile that exists, at every try.",
        "Test the whole move in one loop, and leave that loop only when all of it is legal.";
    AcceptsBadCount "accepts-bad-count":
        "A move takes at least 1 stone and no more than the lab allows, at every try.",
        "Test the whole move in one loop: with one loop per rule, a later answer escapes the earlier test.";
    AcceptsOverdraw "accepts-overdraw":
        "A move cannot take more stones than its pile holds, at any try.",
        "Compare the count with the size of the chosen pile, in the same loop as the other tests.";
    AcceptsIllegalMove "accepts-illegal-move":
        "An invalid move is never played, at any try.",
        "Ask in a loop, and call makeMove only after isValidMove has said yes.";
    NoErrorMessage "no-error-message":
        "An illegal move gets an error message, in words of your choice.",
        "Print what was wrong before you ask again.";
    BadRetry "bad-retry":
        "After an illegal move nothing changes, and the same player is asked until the move is legal.",
        "Change the piles and the turn only after the move has passed every test, and let the player choose another pile.";
    WrongRecord "wrong-record":
        "After each game the program shows how many games each side has won so far.",
        "Declare the totals before the loop that repeats the game, and add to the winner's only.";
    Replay "replay":
        "After each game the program asks whether to play again, and does as answered.",
        "Use a loop, not an if, and set up new piles for each game.";
    WrongValue "wrong-value":
        "For the same input, the program prints the same values and words as the reference.",
        "Work the input shown through by hand, and compare with the marked characters.";
    MissingLine "missing-line":
        "The program prints every line that the reference does.",
        "Look for a case that your conditions skip, such as an error that gets no message.";
    ExtraLine "extra-line":
        "The program prints no result beside the right one.",
        "Look for a missing else or break, or a debugging line that is still there.";
    ReadsTooMuch "reads-too-much":
        "The program reads input only where the reference does.",
        "Look for a second read of the same answer, or a loop that does not end when it should.";
    ReadsTooLittle "reads-too-little":
        "The program waits for input wherever the reference does.",
        "Look for a loop that ends too soon. After nextInt(), a nextLine() returns at once with the rest of that line.";
    Format "format":
        "The output matches the handout's sample run exactly, spaces and blank lines included.",
        "Prompts use print, not println, and end with a space. Copy the wording from the handout.";
    StyleNames "style-names": names::REASON, names::ADVICE;
    StyleIndentation "style-indentation": indentation::REASON, indentation::ADVICE;
    StyleWhitespace "style-whitespace": whitespace::REASON, whitespace::ADVICE;
    StyleComments "style-comments": comments::REASON, comments::ADVICE;
    StyleMethodComment "style-method-comment": method_comment::REASON, method_comment::ADVICE;
    IgnoredFile "ignored-file":
        "A file that the program does not use is left out if it does not compile. This is a note and costs nothing.",
        "Hand in only the files that belong to this lab.";
}

impl Code {
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|code| code.name() == name)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
