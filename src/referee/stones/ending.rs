//! Judges the end of a game: the winner, the record, the replay question and the method's result.

use super::game::{Phase, Referee};
use super::reader::Seen;
use crate::code::Code;
use crate::finding::Finding;
use crate::lab::check;
use crate::lab::stones::Line;
use crate::program::Stop;
use crate::referee::session::Fault;
use crate::reference::rules::Player;

/// The game that has ended, until the lab's method returns from it.
pub struct Finished {
    winner: Player,
    announced: Option<Player>,
    /// The value, and the exchange that brought it.
    pub returned: Option<(bool, usize)>,
}

impl Referee<'_, '_> {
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
    pub fn replay(&mut self, again: bool, output: &str, stop: &Stop) -> bool {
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

    pub fn leave(&mut self, stop: &Stop) {
        if !self.dies(stop, check::PLAY_AGAIN) && *stop == Stop::Waiting {
            self.fail(
                check::PLAY_AGAIN,
                Finding::fault(Code::Replay, "The answer was 0, but the program did not end."),
                None,
            );
        }
    }

    pub fn judge_return(&mut self, next_game_started: bool) {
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
