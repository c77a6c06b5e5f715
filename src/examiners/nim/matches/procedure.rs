//! Plays one game of the Procedure, following the object's own state where the runner can see it, and else the screen.

use std::collections::VecDeque;

use anyhow::Result;
use fastrand::Rng;

use super::conventions::{Asks, Conventions, ReadReply};
use super::settings::{Method, MethodCase, Play};
use super::winner::Named;
use super::{check, code};
use crate::base::text;
use crate::judge::trials::run::{Fault, Run};
use crate::judge::trials::stops;
use crate::model::check::Check;
use crate::model::code::Code;
use crate::model::finding::Finding;
use crate::model::input::Input;
use crate::model::subject::{Invocation, Stop, Subject};
use crate::reference::matches::Board;
use crate::reference::rules::{self, Move};

const MOST_MOVES: usize = 200;

/// Where the moves come from.
#[derive(Clone)]
pub enum Moves<'a> {
    Plays(&'a [Play]),
    Lines(VecDeque<Input>),
}

pub struct PlayedMain<'a> {
    program: &'a mut dyn Subject,
    conventions: &'a mut Conventions,
    pub run: Run,
    /// Calls whose wrong answer would explain the run's last fault.
    pub explaining_calls: Vec<MethodCase>,
    /// The question after a bad pile whose meaning was last guessed.
    pub guessed: Option<String>,
    board: Board,
    mover: Option<i64>,
    seen: ReadReply,
    refused: bool,
}

impl<'a> PlayedMain<'a> {
    pub fn play(
        program: &'a mut dyn Subject,
        conventions: &'a mut Conventions,
        mut moves: Moves<'_>,
        seed: u64,
    ) -> Result<Self> {
        let (reply, mut run) = (program.start(&Invocation::seeded(seed))?, Run::new(seed));
        let seen = conventions.read(&run.record(None, &reply), reply);
        let (board, explaining_calls) = (Board { piles: Vec::new(), player: 0 }, Vec::new());
        let mut game = Self {
            program,
            conventions,
            run,
            explaining_calls,
            guessed: None,
            board,
            mover: None,
            seen,
            refused: false,
        };
        let (mut rng, mut goes_on) = (Rng::with_seed(seed), game.set_up(&mut moves)?);
        for index in 0..MOST_MOVES {
            let play = match &mut moves {
                _ if !goes_on => break,
                Moves::Plays(plays) => game.choose(plays.get(index).copied().unwrap_or(Play::TakeAll), &mut rng),
                Moves::Lines(lines) => {
                    let Some(pile) = lines.pop_front().and_then(|line| line.number()) else { break };
                    let take = lines.front().and_then(Input::number).unwrap_or(1);
                    Move { pile: pile.saturating_sub(game.conventions.drawing.base), take }
                }
            };
            let before = game.run.exchanges.len();
            goes_on = game.make(play)?;
            if let (Moves::Lines(lines), 2) = (&mut moves, game.run.exchanges.len() - before) {
                lines.pop_front();
            }
        }
        Ok(game)
    }

    fn send(&mut self, line: &Input) -> Result<()> {
        let reply = self.program.send(line)?;
        self.seen = self.conventions.read(&self.run.record(Some(line), &reply), reply);
        Ok(())
    }

    /// Always false, since a fault ends the run. One after a refusal may only show a broken retry again.
    fn fail(&mut self, check: Check, code: Code, message: impl Into<String>) -> bool {
        let consequence_of = (self.refused && code != code::BAD_RETRY).then_some(code::BAD_RETRY);
        self.run.faults.push(Fault { consequence_of, ..self.run.fault(check, Finding::fault(code, message)) });
        false
    }

    fn dies(&mut self, check: Check) -> bool {
        stops::explain(&self.seen.stop).map(|finding| self.run.fail(check, finding)).is_some()
    }

    fn may_be_explained_by(&mut self, method: Method, piles: &[i64], args: &[i64]) {
        self.explaining_calls.push(MethodCase { piles: piles.to_vec(), player: 0, method, args: args.to_vec() });
    }

    /// Answers questions until the first move is asked for. False if it never is.
    fn set_up(&mut self, moves: &mut Moves<'_>) -> Result<bool> {
        let (mut piles, mut answers) = (None, self.conventions.setup.clone().unwrap_or_default().into_iter());
        loop {
            (piles, self.mover) =
                (self.seen.piles.clone().or(piles), self.conventions.player(&self.seen).or(self.mover));
            let Some(answer) = answers.next().filter(|_| self.seen.stop == Stop::Waiting) else { break };
            self.send(&if let Moves::Lines(lines) = moves { lines.pop_front().unwrap_or(answer) } else { answer })?;
        }
        self.board.piles = piles.clone().unwrap_or_default();
        self.may_be_explained_by(Method::PopulateEmptyBoard, &[0; 3], &[1, 5]);
        if self.dies(check::TURNS) {
            self.may_be_explained_by(Method::ToString, &[3, 1, 2], &[]);
            return Ok(false);
        }
        // A board that happens to start empty is over at once.
        if piles.is_some()
            && self.board.is_game_over()
            && self.conventions.setup.is_some()
            && !self.conventions.pile_questions.is_empty()
        {
            return Ok(false);
        }
        if self.seen.stop == Stop::Exited {
            self.may_be_explained_by(Method::IsGameOver, &piles.unwrap_or_else(|| vec![3, 1, 2]), &[]);
            return Ok(self.fail(check::GAME_END, code::GAME_END, "The program ended before anyone had moved."));
        }
        if self.board.is_game_over() || self.conventions.setup.is_none() {
            let question = text::shorten(self.seen.lines.last().map_or("", |line| line.trim()), 80);
            let message = format!(
                "The grader cannot get past `{question}` to a board with matches on it. Does the program play by the Procedure?"
            );
            let hint = "An instructor can give answers to set-up questions under `setup` in lab.toml.";
            self.run.fail(check::TURNS, Finding::fault(code::UNREADABLE, message).with_hint(hint));
            return Ok(false);
        }
        Ok(true)
    }

    fn choose(&self, play: Play, rng: &mut Rng) -> Move {
        let piles = || (0..).zip(self.board.piles.iter().copied());
        let (pile, size) = rng.choice(piles().filter(|(_, size)| *size > 0).collect::<Vec<_>>()).unwrap_or((0, 1));
        let empty = piles().find(|(_, size)| *size == 0).map(|(pile, _)| pile);
        let (pile, take) = match (play, empty) {
            (Play::TakeOne, _) => (pile, 1),
            (Play::TakeAll, _) => (pile, size),
            (Play::Random, _) => (pile, rng.i64(1..=size)),
            (Play::PileTooHigh, _) => (self.board.piles.len() as i64, 1),
            (Play::PileNegative, _) => (-1, 1),
            (Play::EmptyPile, Some(empty)) => (empty, 1),
            (Play::Overdraw | Play::EmptyPile, _) => (pile, size + 1),
            (Play::TakeZero, _) => (pile, 0),
        };
        Move { pile, take }
    }

    fn has_changed(&self) -> bool {
        self.seen.piles.as_ref().is_some_and(|piles| *piles != self.board.piles)
    }

    /// Types one move and judges the reply. False once the run is over.
    fn make(&mut self, play: Move) -> Result<bool> {
        let piles = self.board.piles.clone();
        let (valid, usable) = (self.board.is_valid_move(play), rules::size(&piles, play.pile) > Some(0));
        self.explaining_calls.clear();
        self.may_be_explained_by(Method::IsValidMove, &piles, &[play.pile, play.take]);
        self.send(&(play.pile + self.conventions.drawing.base).into())?;
        let wants_count = match self.conventions.asks(&self.seen) {
            _ if self.seen.stop != Stop::Waiting || self.has_changed() => false,
            Some(asks) => asks == Asks::Count,
            None if usable => true,
            None => {
                self.guessed = Some(self.seen.question.clone());
                *self.conventions.wants_count.entry(self.seen.question.clone()).or_insert(self.seen.lines.len() < 2)
            }
        };
        if wants_count {
            self.mover = self.mover.or_else(|| self.conventions.player(&self.seen));
            self.send(&play.take.into())?;
        } else if self.refused && (valid || self.has_changed()) {
            let message = "After an invalid move, the program did not go back to the pile question.";
            return Ok(!self.dies(check::RETRY) && self.fail(check::RETRY, code::BAD_RETRY, message));
        }
        Ok(if valid { self.after_valid(play) } else { self.after_invalid(play, usable) })
    }

    fn after_invalid(&mut self, play: Move, usable: bool) -> bool {
        let passed_on = self.mover.zip(self.conventions.player(&self.seen)).is_some_and(|(old, new)| old != new);
        let (complained, ended) = (!self.conventions.novel(&self.seen).is_empty(), self.seen.stop == Stop::Exited);
        if usable && play.take < 1 {
            if !complained && (passed_on || self.has_changed()) {
                let message =
                    "The program plays a move of no matches. The handout's wording allows that, so it costs nothing.";
                self.run.fail(None, Finding::note(code::ACCEPTS_ILLEGAL_MOVE, message));
            }
            return false;
        }
        if let Some(finding) = stops::explain(&self.seen.stop) {
            // A second invalid move that goes unchecked is played, or else crashes on a pile that is not there.
            let consequence_of = self.refused.then_some(code::ACCEPTS_ILLEGAL_MOVE);
            self.run.faults.push(Fault { consequence_of, ..self.run.fault(check::INVALID_MOVES, finding) });
            return false;
        }
        let what =
            format!("{} from pile {}", text::count(play.take, "match"), play.pile + self.conventions.drawing.base);
        let was_won = ended && usable && self.seen.piles.is_none() && self.names_winner();
        if self.has_changed() || (passed_on && !complained) || was_won {
            return self.fail(
                check::INVALID_MOVES,
                code::ACCEPTS_ILLEGAL_MOVE,
                format!("The program played an invalid move: {what}."),
            );
        }
        self.run.passed.insert(check::INVALID_MOVES);
        let problem = match self.conventions.asks(&self.seen) {
            _ if ended => "ended",
            _ if passed_on => "passed the turn to the other player",
            Some(Asks::Count) => "asked for the count again, not for the pile",
            _ => {
                self.refused = true;
                return true;
            }
        };
        self.fail(check::RETRY, code::BAD_RETRY, format!("After an invalid move ({what}), the program {problem}."))
    }

    fn names_winner(&self) -> bool {
        matches!(self.conventions.closings.recognise(self.conventions, &self.seen), Named::Player(_))
    }

    fn after_valid(&mut self, play: Move) -> bool {
        let (before, is_ignored) = (self.board.piles.clone(), self.seen.piles.is_some() && !self.has_changed());
        self.board.make_move(play);
        let (after, over) = (self.board.piles.clone(), self.board.is_game_over());
        self.may_be_explained_by(Method::MakeMove, &before, &[play.pile, play.take]);
        self.may_be_explained_by(Method::IsGameOver, &after, &[]);
        if self.dies(check::TURNS) {
            self.may_be_explained_by(Method::ToString, &after, &[]);
            return false;
        }
        let asks = self.conventions.asks(&self.seen);
        let is_usual_question =
            self.seen.stop == Stop::Waiting && self.conventions.pile_questions.contains(&self.seen.question);
        let ended =
            self.seen.stop == Stop::Exited || (asks.is_none() && (self.names_winner() || over && !is_usual_question));
        let left = text::count(after.iter().sum::<i64>(), "match");
        let (check, code, message) = match (self.has_changed(), ended, over) {
            (true, ..) if self.refused => (
                check::RETRY,
                code::BAD_RETRY,
                "After an invalid move, the next valid one was not played as it was typed.".into(),
            ),
            (true, false, _) if is_ignored => {
                (check::INVALID_MOVES, code::LEGAL_MOVE_REJECTED, "The program did not play a valid move.".into())
            }
            (true, false, _) => {
                (check::TURNS, code::WRONG_BOARD, "The board is not what the move should have left.".into())
            }
            (_, true, false) => (check::GAME_END, code::GAME_END, format!("The game ended with {left} left.")),
            (_, false, true) => (
                check::GAME_END,
                code::GAME_END,
                "The last match was taken, but the program asked for another move.".into(),
            ),
            _ => {
                self.explaining_calls.clear();
                self.run.passed.extend(self.refused.then_some(check::RETRY));
                return if over { self.judge_winner() } else { self.judge_turn() };
            }
        };
        self.fail(check, code, message)
    }

    fn judge_turn(&mut self) -> bool {
        let next = self.conventions.player(&self.seen);
        let is_pair = |a: i64, b: i64| [1, 3].contains(&(a + b)) && a.abs_diff(b) == 1;
        let message = match (self.mover, next) {
            (Some(mover), Some(next)) if mover == next => {
                "After a valid move, it was the same player's turn again.".to_owned()
            }
            (Some(mover), Some(next)) if !is_pair(mover, next) => {
                format!("The turn went to player {next}, who is not one of the two players.")
            }
            (_, None) => {
                self.may_be_explained_by(Method::ToString, &self.board.piles.clone(), &[]);
                if self.conventions.turns.is_empty() && self.conventions.drawing.names.is_some() && self.seen.is_drawn {
                    return self.fail(
                        check::TURNS,
                        code::TURN_ORDER,
                        "The players shown do not take turns, one move each.",
                    );
                }
                return self.fail(
                    check::TURNS,
                    code::UNREADABLE,
                    "Nothing that the grader can see tells whose turn it is. Do the players take turns?",
                );
            }
            (mover, _) => {
                self.run.passed.extend(mover.map(|_| check::TURNS));
                (self.mover, self.refused) = (next, false);
                return true;
            }
        };
        self.fail(check::TURNS, code::TURN_ORDER, message)
    }

    fn judge_winner(&mut self) -> bool {
        self.run.passed.insert(check::GAME_END);
        let Some(mover) = self.mover else { return false };
        let problem = match self.conventions.closings.named(self.conventions, mover, &self.seen) {
            Named::Player(player) if player == mover => {
                self.run.passed.insert(check::WINNER);
                return false;
            }
            Named::Player(_) => "names the other player as the winner",
            Named::Nobody => "does not name them as the winner",
            Named::Unclear => {
                let said = text::shorten(&self.conventions.novel(&self.seen).join(" "), 120);
                let question = format!("Does `{}` name the player who took the last match as the winner?", said.trim());
                return self.fail(check::WINNER, code::UNREADABLE, question);
            }
        };
        let who = if self.conventions.trusts_field {
            format!("With `player` at {mover}, a player")
        } else {
            "A player".to_owned()
        };
        self.fail(check::WINNER, code::WRONG_WINNER, format!("{who} took the last match, but the program {problem}."))
    }
}
