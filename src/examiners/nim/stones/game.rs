//! Plays one run from start to end. `turn.rs` and `ending.rs` have the user's turn and the end of a game.

use std::collections::BTreeSet;

use anyhow::Result;

use super::dialect::{Dialect, Seen};
use super::keywords::GUEST;
use super::retry::{Guesses, Retries};
use super::user::User;
use super::{check, code, round};
use crate::judge::trials::run::{Fault, Run};
use crate::judge::trials::stops;
use crate::model::check::Check;
use crate::model::finding::Finding;
use crate::model::input::Input;
use crate::model::subject::{Invocation, Reply, Stop, Subject};
use crate::reference::rules::{self, Player};
use crate::reference::stones::{Printout, Stones};
use crate::reference::wording::Line;

/// A game on piles so large that it needs more lines than this is left unfinished.
const MOST_LINES: usize = 600;

/// Why a run goes no further.
pub enum Halt {
    /// The script is at its end, or a fault has made the rest meaningless.
    Over,
    Trouble(anyhow::Error),
}

pub type Going<T = ()> = Result<T, Halt>;

/// A fault that came after guesses about a retry prompt.
pub struct Doubt {
    pub guesses: Guesses,
    /// It only refused a legal move, and then played the next as the guesses say.
    pub is_borne_out: bool,
    /// The program moved on at just the line at which the guesses say that it had a whole move.
    pub on_cue: bool,
}

pub struct Referee<'a> {
    program: &'a mut dyn Subject,
    pub dialect: &'a Dialect<'a>,
    pub retries: &'a mut Retries,
    pub user: User<'a>,
    pub reference: Stones,
    pub run: Run,
    /// The latest reply, and how the program stopped after it.
    pub seen: Seen,
    pub stop: Stop,
    /// The lab's lines that the run got as far as.
    pub lines_reached: BTreeSet<Line>,
    pub games_ended: usize,
    /// The board has been wrong in this game, so the sizes may not be what the referee thinks.
    pub board_was_wrong: bool,
    /// It died in legal play, which keeps the rest of the run from being shown.
    pub died: bool,
    /// The last game's winner and whom the program named, until the lab's method has returned from it.
    pub finished: Option<(Player, Option<Player>)>,
    /// What that method returned, and in which exchange. Always `None` where it is not watched.
    pub returned: Option<(bool, usize)>,
    pub watched: bool,
    /// The record by the winners that the program announced, right or wrong.
    pub announced_record: [i64; 2],
    pub doubt: Option<Doubt>,
}

impl<'a> Referee<'a> {
    pub fn play(
        program: &'a mut dyn Subject,
        dialect: &'a Dialect<'a>,
        retries: &'a mut Retries,
        user: User<'a>,
        watched: bool,
    ) -> Result<Self> {
        let reply = program.start(&Invocation::seeded(user.seed))?;
        let mut referee = Self {
            program,
            dialect,
            retries,
            reference: dialect.settings.reference(),
            run: Run::new(user.seed),
            user,
            seen: Seen::default(),
            stop: Stop::Waiting,
            lines_reached: BTreeSet::new(),
            games_ended: 0,
            board_was_wrong: false,
            died: false,
            finished: None,
            returned: None,
            watched,
            announced_record: [0; 2],
            doubt: None,
        };
        referee.observe(None, reply);
        if let Err(Halt::Trouble(error)) = referee.play_games() {
            return Err(error);
        }
        referee.judge_return(false);
        Ok(referee)
    }

    fn play_games(&mut self) -> Going {
        let mut printout = self.reference.open();
        loop {
            self.set_up(printout)?;
            let winner = loop {
                match self.reference.winner {
                    Some(winner) => break winner,
                    None => self.turn()?,
                }
            };
            self.end_game(winner)?;
            printout = self.replay()?;
        }
    }

    fn set_up(&mut self, mut printout: Printout) -> Going {
        if self.dialect.is_aside(&self.run) {
            self.run.expect(printout.text.clone());
            let name = self.user.aside(Input::Line(GUEST.into()));
            self.send(&name)?;
        }
        for pile in 0..self.reference.piles.len() {
            self.survive(check::BOARD)?;
            self.run.expect(printout.text.clone());
            if self.stop == Stop::Exited {
                self.died = true;
                let message =
                    format!("The program ended without asking for the size of pile {pile}, so no game was played.");
                return self.end(check::GAME_END, Finding::fault(code::GAME_END, message));
            }
            if matches!(self.seen.asks, Some(Line::AskPile | Line::AskCount | Line::AskAgain)) {
                let message = "The program does not ask for the size of each pile, so the grader cannot play it. Does it play by the rules?";
                return self.end(check::BOARD, Finding::fault(code::UNREADABLE, message));
            }
            self.expect(printout);
            let size = self.user.size(self.games_ended, pile).ok_or(Halt::Over)?;
            let stones = self.enter(size)?;
            if stones < 0 {
                return self.uncovered();
            }
            printout = self.reference.set_pile(pile, stones);
        }
        let piles = self.reference.piles.clone();
        if rules::is_empty(&piles) {
            return self.uncovered();
        }
        self.survive(check::BOARD)?;
        self.run.expect(printout.text.clone());
        let (check, code, message) = match self.seen.asks {
            _ if !self.seen.moves.is_empty() => (check::TURNS, code::TURN_ORDER, "The computer moved first."),
            Some(Line::AskStones) if piles.contains(&0) && self.dialect.winners(&self.seen).is_empty() => (
                check::LEGAL_MOVES,
                code::LEGAL_MOVE_REJECTED,
                "The program would not start a game with an empty pile, although the handout's sample run does.",
            ),
            _ if self.has_ended(false) => {
                (check::GAME_END, code::GAME_END, "The game ended before anyone had moved, with stones left.")
            }
            Some(Line::AskStones) => (
                check::BOARD,
                code::UNREADABLE,
                "The program asks for a size again. Is it right to refuse these piles?",
            ),
            _ => {
                self.expect(printout);
                self.judge_board(self.seen.boards.iter().find_map(|(_, board)| round::wrong_board(board, &piles)));
                return Ok(());
            }
        };
        self.end(check, Finding::fault(code, message))
    }

    fn observe(&mut self, typed: Option<&Input>, reply: Reply) {
        let output = self.run.record(typed, &reply);
        self.seen = self.dialect.read(&output, reply.stop == Stop::Waiting);
        if self.board_was_wrong {
            self.seen.boards.clear();
        }
        if let Some(value) = reply.returned.last().filter(|_| self.watched) {
            self.returned = Some((*value, self.run.exchanges.len() - 1));
        }
        self.stop = reply.stop;
    }

    pub fn send(&mut self, line: &Input) -> Going {
        if self.run.exchanges.len() > MOST_LINES {
            return Err(Halt::Over);
        }
        let reply = self.program.send(line).map_err(Halt::Trouble)?;
        self.observe(Some(line), reply);
        Ok(())
    }

    /// Types a number, unless the script dictates every line, and gives the one that was typed.
    pub fn enter(&mut self, number: i64) -> Going<i64> {
        let line = self.user.line(number.into()).ok_or(Halt::Over)?;
        self.send(&line)?;
        line.number().filter(|number| i32::try_from(*number).is_ok()).map_or_else(|| self.uncovered(), Ok)
    }

    /// The handout says nothing about what was typed, so the rest of the run can earn only a note.
    pub fn uncovered<T>(&mut self) -> Going<T> {
        self.finished = None;
        while let Some(line) = self.user.dictated().filter(|_| self.stop == Stop::Waiting) {
            self.send(&line)?;
        }
        self.run.note_stop(&self.stop);
        Err(Halt::Over)
    }

    /// Whether the program acts as if the game were over. After a `legal` move no error message can imitate that.
    pub fn has_ended(&self, legal: bool) -> bool {
        let names_winner = || !self.dialect.winners(&self.seen).is_empty();
        match self.seen.asks {
            Some(Line::AskAgain) => true,
            Some(Line::AskStones) => legal || names_winner() && self.seen.record != [None; 2],
            Some(_) => false,
            None => self.stop != Stop::Waiting || (legal && names_winner()),
        }
    }

    pub fn pass(&mut self, check: Check) {
        self.run.passed.insert(check);
    }

    /// Records a fault, unless it may only follow from piles that were already wrong.
    pub fn record(&mut self, fault: Fault) {
        let whatever_the_sizes = [
            code::ACCEPTS_BAD_COUNT,
            code::ACCEPTS_BAD_PILE,
            code::CRASH,
            code::NO_ERROR_MESSAGE,
            code::REPLAY,
            code::WRONG_RECORD,
            code::WRONG_WINNER,
        ];
        let is_first_board = self.run.passed.is_empty() || (fault.check == Some(check::BOARD) && !self.board_was_wrong);
        let is_own = fault.finding.code == code::COMPUTER_ILLEGAL_MOVE && !self.board_was_wrong;
        let sizes_unknown = self.board_was_wrong || (self.dialect.miscounts && !is_first_board && !is_own);
        tracing::debug!(code = %fault.finding.code, reply = fault.at, sizes_unknown, "{}", fault.finding.message);
        if sizes_unknown && !whatever_the_sizes.contains(&fault.finding.code) {
            self.run.exchanges[fault.at..].iter_mut().for_each(|exchange| exchange.expected = None);
            self.run.charged_to = Some(code::WRONG_BOARD.into());
        } else {
            self.run.faults.push(fault);
        }
    }

    pub fn fail(&mut self, check: Check, finding: Finding) {
        self.record(self.run.fault(check, finding));
    }

    /// Records a fault after which the game cannot be followed.
    pub fn end<T>(&mut self, check: Check, finding: Finding) -> Going<T> {
        self.fail(check, finding);
        Err(Halt::Over)
    }

    /// Ends the run if the program has crashed or was stopped, which `check` then pays for.
    pub fn survive(&mut self, check: Check) -> Going {
        let Some(finding) = stops::explain(&self.stop) else { return Ok(()) };
        self.died = [check::BOARD, check::COMPUTER_MOVE].contains(&check);
        self.expect_nothing();
        self.end(check, finding)
    }

    pub fn expect(&mut self, printout: Printout) {
        self.lines_reached.extend(printout.lines);
        self.run.expect(printout.text);
    }

    /// Keeps the latest reply out of the format diff.
    pub fn expect_nothing(&mut self) {
        self.run.exchanges.last_mut().into_iter().for_each(|exchange| exchange.expected = None);
    }

    pub fn judge_board(&mut self, wrong: Option<Finding>) {
        match wrong {
            _ if self.board_was_wrong => self.expect_nothing(),
            Some(finding) => {
                self.fail(check::BOARD, finding);
                self.board_was_wrong = true;
            }
            None => self.pass(check::BOARD),
        }
    }
}
