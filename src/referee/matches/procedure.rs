//! Plays one game of the Procedure, following the boards that the program prints.

use std::collections::VecDeque;

use anyhow::Result;
use fastrand::Rng;

use super::screen::{Habits, Screen, Winner};
use crate::code::Code;
use crate::finding::Finding;
use crate::lab::check::{self, Check};
use crate::lab::matches::{Call, Method, Play};
use crate::program::{Program, Stop};
use crate::referee::session::Run;
use crate::referee::stops;
use crate::referee::words::{self, Token, Words};
use crate::reference::matches::Board;
use crate::reference::rules::{self, Move};

const MOST_SETUP_QUESTIONS: usize = 12;
const MOST_MOVES: usize = 200;

/// Where the moves come from.
pub enum Moves<'a> {
    Plays(&'a [Play]),
    Lines(VecDeque<String>),
}

pub struct Game<'a, 'lab> {
    program: &'a mut dyn Program,
    habits: &'a mut Habits<'lab>,
    pub run: Run,
    /// Calls whose wrong answer would explain the run's last fault.
    pub alibis: Vec<Call>,
    board: Board,
    mover: Vec<Token>,
    /// The player who moved last.
    waiting: Option<Token>,
    stop: Stop,
    output: String,
    refused: bool,
}

impl<'a, 'lab> Game<'a, 'lab> {
    pub fn play(
        program: &'a mut dyn Program,
        habits: &'a mut Habits<'lab>,
        mut moves: Moves<'_>,
        seed: u64,
    ) -> Result<Self> {
        let reply = program.start(seed)?;
        let mut run = Run::new(seed);
        let output = run.record(None, &reply);
        let board = Board { piles: Vec::new(), player: 0 };
        let mut game = Self {
            program,
            habits,
            run,
            alibis: Vec::new(),
            board,
            mover: Vec::new(),
            waiting: None,
            stop: reply.stop,
            output,
            refused: false,
        };
        let mut rng = Rng::with_seed(seed);
        if game.set_up(&mut moves)? {
            for index in 0..MOST_MOVES {
                let lines = match &mut moves {
                    Moves::Plays(plays) => {
                        Some(game.choose(plays.get(index).copied().unwrap_or(Play::TakeAll), &mut rng))
                    }
                    Moves::Lines(lines) => {
                        let mut next = || lines.pop_front().and_then(|line| line.parse::<i64>().ok());
                        next().map(|pile| Move {
                            pile: pile.saturating_sub(game.habits.drawing.base),
                            take: next().unwrap_or(1),
                        })
                    }
                };
                let Some(play) = lines else { break };
                let before = game.run.exchanges.len();
                if !game.make(play)? {
                    break;
                }
                if let (Moves::Lines(lines), 1) = (&mut moves, game.run.exchanges.len() - before) {
                    lines.push_front(play.take.to_string());
                }
            }
        }
        Ok(game)
    }

    fn send(&mut self, line: &str) -> Result<Screen> {
        let reply = self.program.send(line)?;
        (self.output, self.stop) = (self.run.record(Some(line), &reply), reply.stop);
        Ok(self.habits.read(&self.output))
    }

    /// Always false, since a fault ends the run.
    fn fail(&mut self, check: Check, code: Code, message: impl Into<String>) -> bool {
        self.run.fail(check, Finding::fault(code, message));
        false
    }

    fn dies(&mut self, check: Check) -> bool {
        stops::explain(&self.stop).map(|finding| self.run.fail(check, finding)).is_some()
    }

    fn alibi(&mut self, method: Method, piles: &[i64], args: &[i64]) {
        self.alibis.push(Call { piles: piles.to_vec(), player: 0, method, args: args.to_vec() });
    }

    /// Answers questions until the first move is asked for. False if it never is.
    fn set_up(&mut self, moves: &mut Moves<'_>) -> Result<bool> {
        let settings = self.habits.settings;
        let mut screen = self.habits.read(&self.output);
        let mut asked = vec![0; settings.setup.len()];
        for _ in 0..MOST_SETUP_QUESTIONS {
            self.board.piles = screen.board.take().unwrap_or(std::mem::take(&mut self.board.piles));
            if !screen.player.is_empty() {
                self.mover = std::mem::take(&mut screen.player);
            }
            if self.dies(check::TURNS) {
                self.alibi(Method::PopulateEmptyBoard, &[0; 3], &[1, 5]);
                self.alibi(Method::ToString, &[3, 1, 2], &[]);
                return Ok(false);
            }
            let shown = !self.board.piles.is_empty();
            if self.stop == Stop::Exited {
                self.alibi(Method::IsGameOver, &if shown { self.board.piles.clone() } else { vec![3, 1, 2] }, &[]);
                self.alibi(Method::PopulateEmptyBoard, &[0; 3], &[1, 5]);
                // A board that happens to start empty is over at once.
                return Ok((!shown || !self.board.is_game_over())
                    && self.fail(check::GAME_END, Code::GameEnd, "The program ended before anyone had moved."));
            }
            let line = self.output.lines().rfind(|line| !line.trim().is_empty()).unwrap_or("");
            let question = Words::of(if shown { words::sentences(line, &[]).pop().unwrap_or("") } else { line });
            let fits = |words: &[String]| words.chunks(1).all(|word| question.find(word).is_some());
            let about_move = shown
                && (question.find(&settings.reading.pile).is_some()
                    || !self.mover.is_empty() && !line.contains('?') && !line.to_lowercase().contains("press"));
            let Some(at) = settings.setup.iter().position(|setup| fits(&setup.words)).filter(|_| !about_move) else {
                break;
            };
            let answers = &settings.setup[at].answers;
            let mut answer = answers[asked[at] % answers.len()].0.clone();
            asked[at] += 1;
            if let Moves::Lines(lines) = moves {
                answer = lines.pop_front().unwrap_or(answer);
            }
            let names: Vec<Token> = Words::of(&answer)
                .tokens
                .into_iter()
                .filter(|token| token.number().is_none() && !self.habits.names.contains(token))
                .collect();
            self.habits.names.extend(names);
            screen = self.send(&answer)?;
        }
        if self.board.piles.is_empty() {
            let message = "The program asks a question before it has printed a board that the grader can read.";
            let hint = "Print the board before each move. An instructor can give answers to set-up questions under `setup` in lab.toml.";
            self.run.fail(check::TURNS, Finding::fault(Code::Unreadable, message).with_hint(hint));
            self.alibi(Method::PopulateEmptyBoard, &[0; 3], &[1, 5]);
            return Ok(false);
        }
        self.habits.pile_question.get_or_insert(screen.question);
        Ok(!self.board.is_game_over())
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

    fn asks_for_pile(&self, screen: &Screen) -> bool {
        self.stop == Stop::Waiting
            && self.habits.pile_question.as_ref() == Some(&screen.question)
            && self.habits.count_question != self.habits.pile_question
    }

    /// Types one move and judges the reply. False once the run is over.
    fn make(&mut self, play: Move) -> Result<bool> {
        let piles = self.board.piles.clone();
        let valid = self.board.is_valid_move(play);
        let usable = rules::size(&piles, play.pile) > Some(0);
        self.alibis.clear();
        self.alibi(Method::IsValidMove, &piles, &[play.pile, play.take]);
        let mut screen = self.send(&(play.pile + self.habits.drawing.base).to_string())?;
        if usable
            && !self.refused
            && self.stop == Stop::Waiting
            && screen.board.is_none()
            && self.habits.count_question.is_none()
        {
            self.habits.count_question = Some(screen.question.clone());
        }
        let asks_for_count = self.habits.count_question.as_ref() == Some(&screen.question) && screen.board.is_none();
        let moved = screen.board.as_ref().is_some_and(|board| *board != piles);
        if self.stop == Stop::Waiting
            && (asks_for_count
                || (usable || self.habits.count_question.is_none()) && !moved && !self.asks_for_pile(&screen))
        {
            if !screen.player.is_empty() && self.mover.is_empty() {
                self.mover = std::mem::take(&mut screen.player);
            }
            screen = self.send(&play.take.to_string())?;
        } else if valid && self.refused && !self.dies(check::RETRY) {
            return Ok(self.fail(
                check::RETRY,
                Code::BadRetry,
                "After an invalid move, the program did not go back to the pile question.",
            ));
        } else if valid && self.refused {
            return Ok(false);
        }
        Ok(if valid { self.after_valid(play, screen) } else { self.after_invalid(play, usable, &screen) })
    }

    fn changed_player(&self, screen: &Screen) -> Option<bool> {
        // Like is compared with like: the board may count players from 0 and the prompts from 1.
        let (old, new) = if self.mover.len() == screen.player.len() {
            (self.mover.last()?, screen.player.last()?)
        } else {
            (self.mover.last()?, screen.player.last().filter(|_| !screen.novel)?)
        };
        Some(old != new)
    }

    fn has_ended(&self, screen: &Screen) -> bool {
        self.stop == Stop::Exited
            || (!self.asks_for_pile(screen) && matches!(screen.winner, Winner::Named(_) | Winner::Loser(_)))
    }

    fn after_invalid(&mut self, play: Move, usable: bool, screen: &Screen) -> bool {
        let changed = screen.board.as_ref().is_some_and(|board| *board != self.board.piles);
        let passed_on = self.changed_player(screen) == Some(true)
            && (screen.board.is_some() || !screen.novel || self.asks_for_pile(screen) && self.mover.len() == 1);
        if usable && play.take < 1 {
            if !screen.novel && (passed_on || changed) {
                let message =
                    "The program plays a move of no matches. The handout's wording allows that, so it costs nothing.";
                self.run.fail("", Finding::note(Code::AcceptsIllegalMove, message));
            }
            return false;
        }
        if self.dies(check::INVALID_MOVES) {
            return false;
        }
        let what =
            format!("{} from pile {}", crate::text::count(play.take, "match"), play.pile + self.habits.drawing.base);
        let ended = self.stop == Stop::Exited;
        if changed || (passed_on && !screen.novel) || (ended && matches!(screen.winner, Winner::Named(_)) && usable) {
            return self.fail(
                check::INVALID_MOVES,
                Code::AcceptsIllegalMove,
                format!("The program played an invalid move: {what}."),
            );
        }
        self.run.passed.insert(check::INVALID_MOVES);
        let problem = if ended {
            "ended"
        } else if passed_on {
            "passed the turn to the other player"
        } else if self.habits.count_question.as_ref() == Some(&screen.question)
            && self.habits.count_question != self.habits.pile_question
        {
            "asked for the count again, not for the pile"
        } else {
            self.refused = true;
            return true;
        };
        self.fail(check::RETRY, Code::BadRetry, format!("After an invalid move ({what}), the program {problem}."))
    }

    fn after_valid(&mut self, play: Move, screen: Screen) -> bool {
        let before = self.board.piles.clone();
        self.board.make_move(play);
        let (after, over) = (self.board.piles.clone(), self.board.is_game_over());
        self.alibi(Method::MakeMove, &before, &[play.pile, play.take]);
        self.alibi(Method::IsGameOver, &after, &[]);
        self.alibi(Method::ToString, &after, &[]);
        if self.dies(check::TURNS) {
            return false;
        }
        let ended = self.has_ended(&screen);
        let ignored = screen.board.as_ref().map_or(
            !ended && screen.novel && !self.habits.usual.is_empty() && self.changed_player(&screen) != Some(true),
            |board| *board == before,
        );
        if !ended && (ignored || screen.board.as_ref().is_some_and(|board| *board != after)) {
            return match (self.refused, ignored) {
                (true, _) => self.fail(
                    check::RETRY,
                    Code::BadRetry,
                    "After an invalid move, the next valid one was not played as it was typed.",
                ),
                (_, true) => {
                    self.fail(check::INVALID_MOVES, Code::LegalMoveRejected, "The program did not play a valid move.")
                }
                (_, false) => {
                    self.fail(check::TURNS, Code::WrongBoard, "The board is not what the move should have left.")
                }
            };
        }
        if std::mem::take(&mut self.refused) {
            self.run.passed.insert(check::RETRY);
        }
        if ended && !over {
            let left = crate::text::count(after.iter().sum::<i64>(), "match");
            return self.fail(check::GAME_END, Code::GameEnd, format!("The game ended with {left} left."));
        }
        if over && !ended && (self.asks_for_pile(&screen) || self.habits.count_question == self.habits.pile_question) {
            return self.fail(
                check::GAME_END,
                Code::GameEnd,
                "The last match was taken, but the program asked for another move.",
            );
        }
        self.alibis.clear();
        if over {
            self.run.passed.insert(check::GAME_END);
            return self.judge_winner(&screen);
        }
        self.habits.learn(&self.output);
        if let Some(number) = screen.stranger {
            let message = format!("The turn went to player {number}, who is not one of the two players.");
            return self.fail(check::TURNS, Code::TurnOrder, message);
        }
        match self.mover.last().zip(screen.player.last()).map(|(old, new)| old != new) {
            Some(true) if self.waiting.as_ref().is_some_and(|waiting| Some(waiting) != screen.player.last()) => {
                return self.fail(
                    check::TURNS,
                    Code::TurnOrder,
                    "The turn went to a third player, not back to the first.",
                );
            }
            Some(true) => _ = self.run.passed.insert(check::TURNS),
            Some(false) => {
                return self.fail(
                    check::TURNS,
                    Code::TurnOrder,
                    "After a valid move, it was the same player's turn again.",
                );
            }
            None if screen.player.is_empty() => {
                self.alibi(Method::ToString, &after, &[]);
                return self.fail(
                    check::TURNS,
                    Code::Unreadable,
                    "The grader cannot tell whose turn the program says it is.",
                );
            }
            None => {}
        }
        self.waiting = std::mem::replace(&mut self.mover, screen.player).pop();
        true
    }

    fn judge_winner(&mut self, screen: &Screen) -> bool {
        let problem = match &screen.winner {
            _ if self.mover.is_empty() => return false,
            Winner::Named(player) | Winner::Perhaps(player) if self.mover.contains(player) => None,
            Winner::Loser(player) if self.mover.last() != Some(player) => None,
            Winner::Named(_) | Winner::Loser(_) => Some("names the other player as the winner"),
            Winner::Perhaps(_) => {
                return self.fail(
                    check::WINNER,
                    Code::Unreadable,
                    "The grader cannot tell whom the program names as the winner.",
                );
            }
            Winner::Nameless | Winner::None => Some("does not name the winner"),
        };
        let Some(problem) = problem else {
            self.run.passed.insert(check::WINNER);
            return false;
        };
        let mover = match self.mover.last() {
            Some(Token::Number(number)) => number.to_string(),
            Some(Token::Word(word)) => word.clone(),
            None => String::new(),
        };
        self.fail(
            check::WINNER,
            Code::WrongWinner,
            format!("Player {mover} took the last match, but the program {problem}."),
        )
    }
}
