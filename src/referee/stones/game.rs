//! Follows one run from line to line: the set-up, the end of each game, and the replay question.

use std::collections::BTreeSet;

use super::reader::{Reader, Seen, shows};
use super::round;
use super::turn::Turn;
use crate::code::Code;
use crate::finding::Finding;
use crate::lab::check::{self, Check};
use crate::lab::stones::{Line, Settings};
use crate::program::{Reply, Stop};
use crate::referee::session::{Fault, Run};
use crate::referee::stops;
use crate::referee::words::Words;
use crate::reference::rules::{self, Player};
use crate::reference::stones::{Speech, Stones};

/// Piles this large and all different show how a program words its board.
pub const TELLING_SIZE: i64 = 11;

#[derive(Clone, Debug)]
pub enum Phase {
    Setup {
        pile: usize,
    },
    Turn(Turn),
    Again,
    /// The program asked something after its farewell, such as "press Enter".
    Leaving,
    /// The handout says nothing about what was typed.
    Uncovered,
    Done,
}

/// The game that has ended, until the lab's method returns from it.
struct Finished {
    winner: Player,
    announced: Option<Player>,
    returned: Option<(bool, usize)>,
}

pub struct Referee<'a, 'lab> {
    pub settings: &'lab Settings,
    pub reader: &'a mut Reader<'lab>,
    pub reference: Stones,
    pub phase: Phase,
    pub run: Run,
    /// The lab's lines that the run got as far as.
    pub spoken: BTreeSet<Line>,
    /// Games begun.
    pub games: usize,
    /// A fault that an error message could imitate, held until the next move settles it.
    pub suspect: Option<Fault>,
    /// The board has been wrong in this game, so the sizes may not be what the referee thinks.
    pub astray: bool,
    /// The program has said something since it last asked for a whole move.
    pub complained: bool,
    /// It died in legal play, which keeps the rest of the run from being shown.
    pub died: bool,
    watched: bool,
    finished: Option<Finished>,
    setup_understood: bool,
    /// The record by the winners that the program announced, right or wrong.
    announced_record: [i64; 2],
}

impl<'a, 'lab> Referee<'a, 'lab> {
    pub fn new(
        settings: &'lab std::sync::Arc<Settings>,
        reader: &'a mut Reader<'lab>,
        seed: u64,
        watched: bool,
    ) -> Self {
        Self {
            settings,
            reader,
            reference: Stones::new(settings.clone()),
            phase: Phase::Setup { pile: 0 },
            run: Run::new(seed),
            spoken: BTreeSet::new(),
            games: 1,
            suspect: None,
            astray: false,
            complained: false,
            died: false,
            watched,
            finished: None,
            setup_understood: true,
            announced_record: [0; 2],
        }
    }

    pub fn observe(&mut self, typed: Option<&str>, reply: &Reply) {
        let output = self.run.record(typed, reply);
        let number = typed.map(|line| line.trim().parse::<i32>().map(i64::from));
        let stop = &reply.stop;
        let starts_game = match (std::mem::replace(&mut self.phase, Phase::Done), number) {
            (Phase::Setup { .. }, None) => {
                let speech = self.reference.open();
                self.asked_for_stones(0, speech, &output, stop);
                false
            }
            (Phase::Setup { pile }, Some(Ok(stones @ 0..))) => {
                self.set_pile(pile, stones, &output, stop);
                false
            }
            (Phase::Turn(turn), Some(Ok(number))) => {
                self.take_turn(turn, number, &output, stop);
                false
            }
            (Phase::Again, Some(Ok(answer @ 0..=1))) => self.replay(answer == 1, &output, stop),
            (Phase::Leaving, _) => {
                self.leave(stop);
                false
            }
            _ => {
                self.uncovered(stop);
                false
            }
        };
        if let (Some(finished), Some(value)) = (&mut self.finished, reply.returned.last()) {
            finished.returned = Some((*value, self.run.exchanges.len() - 1));
        }
        if starts_game || matches!(self.phase, Phase::Done) {
            self.judge_return(starts_game);
        }
    }

    /// Call once nothing more will be typed.
    pub fn close(&mut self) {
        self.run.faults.extend(self.suspect.take());
        self.judge_return(false);
    }

    pub fn pass(&mut self, check: Check) {
        self.run.passed.insert(check);
    }

    /// Records a fault, unless it may follow from an earlier one.
    pub fn fail(&mut self, check: Check, finding: Finding, echo_of: Option<Code>) {
        use Code::{AcceptsBadCount, AcceptsBadPile, Crash, NoErrorMessage, Replay, Structure, WrongRecord};
        let whatever_the_sizes =
            [AcceptsBadCount, AcceptsBadPile, Crash, NoErrorMessage, Replay, Structure, WrongRecord];
        let fault = Fault { echo_of, ..self.run.fault(check, finding) };
        // A program that always miscounts plays by piles that the referee cannot know.
        let miscounted = self.reader.miscounts == Some(true) && !self.run.passed.is_empty() && check != check::BOARD;
        if let Some(suspect) = self.suspect.take() {
            self.run.faults.push(suspect);
        } else if !(self.astray || miscounted)
            || whatever_the_sizes.contains(&fault.finding.code)
            || fault.check == check::WINNER
        {
            self.run.faults.push(fault);
            return;
        }
        self.expect_nothing();
    }

    pub fn expect(&mut self, speech: Speech) {
        self.spoken.extend(speech.lines);
        self.run.expect(speech.text);
    }

    /// Keeps the latest reply out of the format diff.
    pub fn expect_nothing(&mut self) {
        if let Some(exchange) = self.run.exchanges.last_mut() {
            exchange.expected = None;
        }
    }

    /// True if the program crashed or was stopped, which `check` then pays for.
    pub fn dies(&mut self, stop: &Stop, check: Check) -> bool {
        let Some(finding) = stops::explain(stop) else { return false };
        self.died =
            ![check::BAD_PILE, check::BAD_COUNT, check::OVERDRAW, check::RETRY, check::PLAY_AGAIN].contains(&check);
        self.fail(check, finding, None);
        self.expect_nothing();
        self.phase = Phase::Done;
        true
    }

    fn uncovered(&mut self, stop: &Stop) {
        self.finished = None;
        self.run.note_stop(stop);
        self.phase = if *stop == Stop::Waiting { Phase::Uncovered } else { Phase::Done };
    }

    fn asked_for_stones(&mut self, pile: usize, speech: Speech, output: &str, stop: &Stop) {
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

    fn set_pile(&mut self, pile: usize, stones: i64, output: &str, stop: &Stop) {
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

    pub fn judge_board(&mut self, wrong: Option<Finding>) {
        match wrong {
            Some(finding) => {
                self.fail(check::BOARD, finding, None);
                self.astray = true;
            }
            None => self.pass(check::BOARD),
        }
    }

    /// Judges what is said once the reference has ended the game. A `clean` reply holds no error message.
    pub fn end_game(&mut self, winner: Player, seen: &Seen, output: &str, stop: &Stop, clean: bool) {
        self.pass(check::GAME_END);
        let announced = seen.winners.first().copied().filter(|first| seen.winners.iter().all(|other| other == first));
        self.finished = Some(Finished { winner, announced, returned: None });
        let name = |player: Player| if player == Player::User { "the user" } else { "the computer" };
        let wrong = match (announced, seen.winners.is_empty()) {
            (Some(announced), _) if announced == winner => None,
            (Some(announced), _) => Some(format!("names {} as the winner", name(announced))),
            (None, false) => Some("names both as the winner".to_owned()),
            (None, true)
                if seen
                    .unread
                    .iter()
                    .any(|words| words.skeleton.contains(char::is_alphabetic) && words.numbers.is_empty()) =>
            {
                let finding =
                    Finding::fault(Code::Unreadable, "The grader cannot tell whom the program names as the winner.");
                return self.fail(check::WINNER, finding, None);
            }
            (None, true) => Some("names no winner".to_owned()),
        };
        match &wrong {
            Some(what) => {
                let message = format!("The game was won by {}, but the program {what}.", name(winner));
                self.fail(check::WINNER, Finding::fault(Code::WrongWinner, message), None);
            }
            None => self.pass(check::WINNER),
        }
        self.announced_record[announced.unwrap_or(winner) as usize] += 1;
        self.judge_record(seen, announced.is_none());
        if self.dies(stop, check::PLAY_AGAIN) {
            return;
        }
        if *stop == Stop::Exited || seen.asks == Some(Line::AskStones) {
            let mut finding = Finding::fault(Code::Replay, "The program did not ask whether to play again.");
            if self.reader.read(output, false, true).asked_again {
                finding.message =
                    "The program asked whether to play again, but did not wait for the answer.".to_owned();
                finding.hint = Some(
                    "nextInt() leaves the end of its line unread, so a nextLine() after it returns at once.".to_owned(),
                );
            }
            return self.fail(check::PLAY_AGAIN, finding, None);
        }
        if clean {
            self.reader.learn(output, Some(Line::AskAgain), false);
        }
        self.phase = Phase::Again;
    }

    fn judge_record(&mut self, seen: &Seen, winner_unclear: bool) {
        let check = if self.games == 1 { check::RECORD } else { check::RUNNING_RECORD };
        let [computer, user] = self.reference.record;
        match seen.record {
            None if seen.has_unread_numbers() => {
                self.fail(
                    check,
                    Finding::fault(Code::Unreadable, "The grader cannot tell whose total is whose in the record."),
                    None,
                );
            }
            Some(shown) if shown != [computer, user] && shown != self.announced_record => {
                let message = format!(
                    "The record shows {} for the computer and {} for the user, but they have won {computer} and {user}.",
                    shown[0], shown[1]
                );
                let doubtful = winner_unclear || self.announced_record != [computer, user];
                self.fail(check, Finding::fault(Code::WrongRecord, message), doubtful.then_some(Code::WrongWinner));
            }
            Some(shown) => {
                self.reader.shows_records = true;
                self.pass(check);
                // The record may follow a wrong announcement, and the diff must not charge that again.
                self.reference.record = shown;
                self.announced_record = shown;
            }
            // A line too few, which the format check prices.
            None => self.pass(check),
        }
    }

    /// True if another game starts.
    fn replay(&mut self, again: bool, output: &str, stop: &Stop) -> bool {
        self.astray = false;
        let speech = self.reference.replay(again);
        if self.dies(stop, check::PLAY_AGAIN) {
            return false;
        }
        let seen = self.reader.read(output, *stop == Stop::Waiting, true);
        let problem = match (again, stop, seen.asks) {
            (true, Stop::Exited, _) => "The answer was 1, but the program ended.",
            (true, _, Some(Line::AskPile | Line::AskCount | Line::AskAgain)) => {
                "The answer was 1, but the program did not ask for new piles."
            }
            (true, ..) => {
                self.games += 1;
                self.pass(check::PLAY_AGAIN);
                self.asked_for_stones(0, speech, output, stop);
                return true;
            }
            (false, Stop::Waiting, Some(_)) => "The answer was 0, but the program went on.",
            (false, ..) => {
                self.expect(speech);
                if *stop == Stop::Waiting {
                    self.phase = Phase::Leaving;
                } else if self.games > 1 {
                    self.pass(check::PLAY_AGAIN);
                }
                return false;
            }
        };
        self.run.expect(speech.text);
        self.fail(check::PLAY_AGAIN, Finding::fault(Code::Replay, problem), None);
        false
    }

    fn leave(&mut self, stop: &Stop) {
        if !self.dies(stop, check::PLAY_AGAIN) && *stop == Stop::Waiting {
            self.fail(
                check::PLAY_AGAIN,
                Finding::fault(Code::Replay, "The answer was 0, but the program did not end."),
                None,
            );
        }
    }

    fn judge_return(&mut self, next_game_started: bool) {
        let Some(finished) = self.finished.take().filter(|_| self.watched) else { return };
        let method = &self.settings.method;
        let rule =
            format!("{method}() plays one game, and returns true if the program won it and false if the user did.");
        let (message, at) = match finished.returned {
            Some((value, at)) => {
                let says = if value { Player::Computer } else { Player::User };
                if says == finished.winner || Some(says) == finished.announced {
                    return self.pass(check::RETURN_VALUE);
                }
                let winner = if value { "user" } else { "computer" };
                (format!("{method}() returned {value} after a game that the {winner} won."), at)
            }
            None if next_game_started => (
                format!("A second game began before {method}() had returned from the first."),
                self.run.exchanges.len() - 1,
            ),
            None => return,
        };
        let echo_of = finished.announced.is_none().then_some(Code::WrongWinner);
        let finding = Finding::fault(Code::Structure, message).with_rule(rule);
        self.run.faults.push(Fault { finding, check: check::RETURN_VALUE, at, echo_of });
    }
}
