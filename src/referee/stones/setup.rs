//! Judges the start of a game: the questions for the piles, and the first board.

use std::collections::BTreeSet;

use super::game::{Phase, Referee};
use super::reader::{Seen, shows};
use super::round;
use super::turn::Turn;
use crate::code::Code;
use crate::finding::Finding;
use crate::lab::check::{self, Check};
use crate::lab::stones::Line;
use crate::program::Stop;
use crate::referee::words::Words;
use crate::reference::rules;
use crate::reference::stones::Speech;

/// Piles this large and all different show how a program words its board.
pub const TELLING_SIZE: i64 = 11;

impl Referee<'_, '_> {
    pub fn asked_for_stones(&mut self, pile: usize, speech: Speech, output: &str, stop: &Stop) {
        if self.dies(stop, check::BOARD) {
            return;
        }
        let seen = self.reader.read(output, *stop == Stop::Waiting, true);
        self.run.expect(speech.text.clone());
        if *stop == Stop::Exited {
            self.died = true;
            let message =
                format!("The program ended without asking for the size of pile {pile}, so no game was played.");
            return self.fail(check::GAME_END, Finding::fault(Code::GameEnd, message), None);
        }
        if matches!(seen.asks, Some(Line::AskPile | Line::AskCount | Line::AskAgain)) {
            let message = "The grader cannot follow the set-up: the size of a pile was not asked for.";
            return self.fail(check::BOARD, Finding::fault(Code::Unreadable, message), None);
        }
        self.spoken.extend(speech.lines);
        self.setup_understood &= seen.asks_pile.is_none_or(|asked| asked == pile as i64) || pile == 0 || self.games > 1;
        self.reader.learn(output, seen.asks.is_none().then_some(Line::AskStones), false);
        // An earlier question, such as the player's name, got the first answer: start again here.
        let restart =
            pile == 1 && seen.asks_pile == Some(0) && self.run.exchanges.len() == 2 && !self.first_question_known();
        if restart {
            self.setup_understood = true;
            self.run.expect(self.reference.open().text);
        }
        self.phase = Phase::Setup { pile: if restart { 0 } else { pile } };
    }

    fn first_question_known(&self) -> bool {
        let question = Words::of(self.run.exchanges[0].output.trim_end().lines().last().unwrap_or(""));
        question.find(&self.settings.reading.pile).is_some()
    }

    pub fn set_pile(&mut self, pile: usize, stones: i64, output: &str, stop: &Stop) {
        let speech = self.reference.set_pile(pile, stones);
        let piles = self.reference.piles.clone();
        if pile + 1 < piles.len() {
            return self.asked_for_stones(pile + 1, speech, output, stop);
        }
        if rules::is_empty(&piles) {
            return self.uncovered(stop);
        }
        if self.dies(stop, check::BOARD) {
            return;
        }
        let distinct = piles.iter().collect::<BTreeSet<_>>().len() == piles.len();
        if distinct && !self.reader.shows_boards && piles.iter().all(|size| *size >= TELLING_SIZE) {
            self.reader.learn_board(output, &piles);
        }
        let seen = self.reader.read(output, *stop == Stop::Waiting, true);
        self.run.expect(speech.text.clone());
        // A greeting may explain the rules in any words, so a reworded move needs the board's word too.
        let board_changed = seen.last_board().is_some_and(|board| !shows(board, &piles));
        let moved = !seen.moves.is_empty() && (!seen.reworded_moves || board_changed);
        let unreadable = |message: &str| (check::BOARD, Finding::fault(Code::Unreadable, message));
        let (check, finding) = match seen.asks {
            _ if moved => (check::TURNS, Finding::fault(Code::TurnOrder, "The computer moved first.")),
            _ if round::has_ended(&seen, *stop == Stop::Waiting, false) && seen.asks != Some(Line::AskStones) => (
                check::GAME_END,
                Finding::fault(Code::GameEnd, "The game ended before anyone had moved, with stones left."),
            ),
            Some(Line::AskStones) if piles.contains(&0) => self.refused_setup(),
            Some(Line::AskStones) => {
                unreadable("The grader cannot follow the set-up: it asks for more than the piles.")
            }
            Some(Line::AskCount) => {
                unreadable("The grader cannot follow a program that asks for the count before the pile.")
            }
            _ => return self.begin_game(&seen, speech, output),
        };
        self.fail(check, finding, None);
    }

    fn refused_setup(&self) -> (Check, Finding) {
        let message = "The program would not start a game with an empty pile, although the handout's sample run does.";
        (check::LEGAL_MOVES, Finding::fault(Code::LegalMoveRejected, message))
    }

    fn begin_game(&mut self, seen: &Seen, speech: Speech, output: &str) {
        let wrong = seen.boards.iter().find_map(|(_, board)| round::wrong_board(board, &self.reference.piles));
        if wrong.is_some() && !self.setup_understood {
            let message = "The grader cannot tell which set-up question is about which pile.";
            return self.fail(check::BOARD, Finding::fault(Code::Unreadable, message), None);
        }
        self.expect(speech);
        self.reader.shows_boards |= !seen.boards.is_empty();
        self.reader.learn(output, Some(Line::AskPile), true);
        self.judge_board(wrong);
        self.phase = Phase::Turn(Turn::new());
    }
}
