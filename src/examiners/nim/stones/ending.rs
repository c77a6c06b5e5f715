//! Judges the end of a game: the winner, the record, the replay question and the method's result.

use super::dialect::{Closing, Sentence};
use super::game::{Going, Halt, Referee};
use super::{check, code};
use crate::base::text;
use crate::judge::trials::run::Fault;
use crate::model::finding::{Finding, Symptom};
use crate::model::subject::Stop;
use crate::reference::rules::Player;
use crate::reference::stones::Printout;
use crate::reference::wording::Line;

fn name(player: Player) -> &'static str {
    if player == Player::User { "the user" } else { "the computer" }
}

fn quote(parts: &[&Sentence]) -> String {
    format!("`{}`", text::shorten(&parts.iter().map(|part| part.text.as_str()).collect::<Vec<_>>().join(" "), 120))
}

impl Referee<'_> {
    pub fn end_game(&mut self, winner: Player) -> Going {
        self.pass(check::GAME_END);
        self.games_ended += 1;
        let announced = self.judge_winner(winner);
        self.finished = Some((winner, announced));
        self.announced_record[announced.unwrap_or(winner) as usize] += 1;
        self.judge_record(announced.is_none());
        self.survive(check::PLAY_AGAIN)?;
        let printed_question = self.seen.novel.iter().any(|part| part.line == Some(Line::AskAgain));
        let finding = match (self.stop == Stop::Exited || self.seen.asks == Some(Line::AskStones), printed_question) {
            (false, _) => return Ok(()),
            (true, false) => Finding::fault(code::REPLAY, "The program did not ask whether to play again."),
            (true, true) => Finding::fault(
                code::REPLAY,
                "The program asked whether to play again, but did not wait for the answer.",
            )
            .showing(Symptom::SkipsRead),
        };
        self.end(check::PLAY_AGAIN, finding)
    }

    /// Gives the one player that the program names.
    fn judge_winner(&mut self, winner: Player) -> Option<Player> {
        let (dialect, mut named) = (self.dialect, self.dialect.winners(&self.seen));
        let is_unclear = |part: &&Sentence| dialect.closing(part).is_none_or(|closing| closing == Closing::Unclear);
        let is_question =
            |part: &Sentence| dialect.questions.iter().any(|(question, _)| part.words.skeleton.ends_with(question));
        let is_record = |part: &Sentence| dialect.totals.iter().any(|(_, spot)| spot.read(part).is_some());
        let unclear: Vec<&Sentence> = self
            .seen
            .novel
            .iter()
            .filter(is_unclear)
            .filter(|part| dialect.closing(part).is_some() || !is_question(part) && !is_record(part))
            .collect();
        let seems_right =
            |part: &&Sentence| dialect.closing(part).is_none() && dialect.seeming_winner(part) == Some(winner);
        if named.is_empty() && unclear.iter().any(seems_right) {
            named.push(winner);
        }
        named.dedup();
        let problem = match named[..] {
            [only] if only == winner => {
                self.pass(check::WINNER);
                return Some(winner);
            }
            [only] => format!("names {} as the winner", name(only)),
            [_, ..] => "names both as the winner".to_owned(),
            [] if unclear.is_empty() => "names no winner".to_owned(),
            [] => {
                let question = format!("Does {} say that {} won?", quote(&unclear), name(winner));
                self.fail(check::WINNER, Finding::fault(code::UNREADABLE, question));
                return None;
            }
        };
        let message = format!("The game was won by {}, but the program {problem}.", name(winner));
        self.fail(check::WINNER, Finding::fault(code::WRONG_WINNER, message));
        named.first().copied().filter(|_| named.len() == 1)
    }

    fn judge_record(&mut self, winner_unclear: bool) {
        let check = if self.games_ended == 1 { check::RECORD } else { check::RUNNING_RECORD };
        let (shown, record) = (self.seen.record, self.reference.record);
        let agrees =
            |record: [i64; 2]| shown.iter().zip(record).all(|(shown, wins)| shown.is_none_or(|shown| shown == wins));
        let is_question = |part: &Sentence| {
            self.dialect
                .answers
                .iter()
                .all(|answer| answer.number().is_some_and(|number| part.words.numbers.contains(&number)))
                && self.seen.novel.last().is_some_and(|last| last.text == part.text)
        };
        let unread: Vec<&Sentence> = self
            .seen
            .novel
            .iter()
            .filter(|part| part.line.is_none() && part.words.numbers.len() > 1 && !is_question(part))
            .collect();
        let [computer, user] = record;
        let finding = if shown == [None; 2] && !unread.is_empty() {
            Finding::fault(
                code::UNREADABLE,
                format!("Does {} say that the computer has won {computer} and the user {user}?", quote(&unread)),
            )
        } else if agrees(record) || agrees(self.announced_record) {
            // The record may follow a wrong announcement, and the diff must not charge that again.
            self.reference.record = if agrees(record) { record } else { self.announced_record };
            self.announced_record = self.reference.record;
            // No record at all is a line too few, which the format check prices.
            return self.pass(check);
        } else {
            let totals = shown.iter().zip([Player::Computer, Player::User]);
            let totals =
                text::list(totals.filter_map(|(shown, player)| Some(format!("{} for {}", (*shown)?, name(player)))));
            Finding::fault(
                code::WRONG_RECORD,
                format!("The record shows {totals}, but the computer has won {computer} and the user {user}."),
            )
        };
        let consequence_of = (winner_unclear || self.announced_record != record).then_some(code::WRONG_WINNER);
        self.record(Fault { consequence_of, ..self.run.fault(check, finding) });
    }

    /// Answers the replay question, and gives what is to be printed as the next game begins.
    pub fn replay(&mut self) -> Going<Printout> {
        let answers = &self.dialect.answers;
        let line = self.user.line(answers[usize::from(self.user.plays(self.games_ended))].clone()).ok_or(Halt::Over)?;
        // A script spells its answers as the handout does.
        let again = answers.iter().position(|answer| *answer == line).or_else(|| usize::try_from(line.number()?).ok());
        let answer = again.and_then(|again| answers.get(again));
        self.board_was_wrong = false;
        self.send(answer.unwrap_or(&line))?;
        let Some(answer) = answer else { return self.uncovered() };
        let again = again == Some(1);
        let printout = self.reference.replay(again);
        self.survive(check::PLAY_AGAIN)?;
        self.run.expect(printout.text.clone());
        let problem = match (again, &self.stop, self.seen.asks) {
            (true, Stop::Exited, _) => "ended",
            (true, _, Some(Line::AskPile | Line::AskCount | Line::AskAgain)) => "did not ask for new piles",
            (true, ..) => {
                self.pass(check::PLAY_AGAIN);
                self.judge_return(true);
                return Ok(printout);
            }
            (false, Stop::Waiting, Some(_)) => "went on",
            (false, ..) => {
                self.expect(printout);
                // One more line is for a closing pause.
                if self.stop == Stop::Waiting {
                    self.enter(0)?;
                    self.survive(check::PLAY_AGAIN)?;
                }
                if self.stop == Stop::Exited {
                    self.run.passed.extend((self.games_ended > 1).then_some(check::PLAY_AGAIN));
                    return Err(Halt::Over);
                }
                "did not end"
            }
        };
        self.end(
            check::PLAY_AGAIN,
            Finding::fault(code::REPLAY, format!("The answer was {answer}, but the program {problem}.")),
        )
    }

    pub fn judge_return(&mut self, next_game_started: bool) {
        let returned = self.returned.take();
        let Some((winner, announced)) = self.finished.take().filter(|_| self.watched) else { return };
        let method = &self.dialect.settings.method;
        let (message, at) = match returned {
            Some((value, at)) => {
                let says = if value { Player::Computer } else { Player::User };
                if says == winner || Some(says) == announced {
                    return self.pass(check::RETURN_VALUE);
                }
                (format!("{method}() returned {value} after a game that {} won.", name(winner)), at)
            }
            None if next_game_started => (
                format!("A second game began before {method}() had returned from the first."),
                self.run.exchanges.len() - 1,
            ),
            None => return,
        };
        let rule =
            format!("{method}() plays one game, and returns true if the program won it and false if the user did.");
        let finding = Finding::fault(code::STRUCTURE, message).with_rule(rule).with_site(check::RETURN_VALUE);
        let finding = finding.with_hint(format!("Follow each way in which a game ends to the `return` of {method}()."));
        let consequence_of = announced.is_none().then_some(code::WRONG_WINNER);
        self.run.faults.push(Fault { finding, check: Some(check::RETURN_VALUE), at, consequence_of });
    }
}
