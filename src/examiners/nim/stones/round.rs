//! Judges the reply that ends the user's turn: the computer's move, the board, the end of the game.

use super::dialect::{Board, Dialect, Seen, shows};
use super::{check, code};
use crate::base::text::{self, count};
use crate::model::check::Check;
use crate::model::code::Code;
use crate::model::finding::Finding;
use crate::reference::rules::{self, Illegal, Move, Rules};
use crate::reference::wording::Line;

pub struct Round<'a> {
    pub rules: &'a Rules,
    /// Before the user's move.
    pub piles: &'a [i64],
    pub dialect: &'a Dialect<'a>,
    pub seen: &'a Seen,
    /// The program acts as if the game were over.
    pub ended: bool,
}

/// A round that can be followed, with the one fault that leaves the game clear.
pub struct PlayedRound {
    pub answer: Option<Move>,
    pub wrong_board: Option<Finding>,
}

pub struct Broken {
    pub check: Check,
    pub finding: Box<Finding>,
}

impl Broken {
    fn new(check: Check, code: Code, message: impl Into<String>) -> Self {
        Self { check, finding: Box::new(Finding::fault(code, message)) }
    }
}

fn broken<T>(check: Check, code: Code, message: impl Into<String>) -> Result<T, Broken> {
    Err(Broken::new(check, code, message))
}

fn ended_early<T>(piles: &[i64]) -> Result<T, Broken> {
    let left = count(piles.iter().fold(0, |sum: i64, size| sum.saturating_add(*size)), "stone");
    broken(check::GAME_END, code::GAME_END, format!("The game ended with {left} left."))
}

fn describe(play: Move) -> String {
    format!("{} from pile {}", count(play.take, "stone"), play.pile)
}

pub fn check_of(illegal: Illegal) -> Check {
    match illegal {
        Illegal::Pile => check::BAD_PILE,
        Illegal::Count => check::BAD_COUNT,
        Illegal::Overdraw => check::OVERDRAW,
    }
}

pub fn code_of(illegal: Illegal) -> Code {
    match illegal {
        Illegal::Pile => code::ACCEPTS_BAD_PILE,
        Illegal::Count => code::ACCEPTS_BAD_COUNT,
        Illegal::Overdraw => code::ACCEPTS_OVERDRAW,
    }
}

pub fn wrong_board(board: &Board, piles: &[i64]) -> Option<Finding> {
    let mut sizes = board.iter().zip(piles).enumerate();
    let (pile, shown, size) =
        sizes.find_map(|(pile, (shown, size))| Some((pile, shown.filter(|shown| shown != size)?, size)))?;
    Some(Finding::fault(
        code::WRONG_BOARD,
        format!("The program shows {shown} in pile {pile}, which should hold {size}."),
    ))
}

pub fn rejected(play: Move, piles: &[i64]) -> Finding {
    let size = rules::size(piles, play.pile).unwrap_or(0);
    Finding::fault(
        code::LEGAL_MOVE_REJECTED,
        format!("The program refused {}, although that pile holds {size}.", describe(play)),
    )
}

impl Round<'_> {
    fn why_illegal(&self, piles: &[i64], play: Move, illegal: Illegal) -> String {
        match (illegal, rules::size(piles, play.pile)) {
            (Illegal::Count, _) => format!("a move takes 1 to {}", self.rules.max_take),
            (_, None) => "there is no such pile".to_owned(),
            (_, Some(0)) => "that pile is empty".to_owned(),
            (_, Some(size)) => format!("that pile holds only {size}"),
        }
    }

    pub fn has_moved_on(&self) -> bool {
        self.ended || !self.seen.moves.is_empty()
    }

    pub fn has_changed(&self) -> bool {
        self.seen.last_board().is_some_and(|board| !shows(board, self.piles))
    }

    fn refused<T>(&self, play: Move) -> Result<T, Broken> {
        Err(Broken { check: check::LEGAL_MOVES, finding: Box::new(rejected(play, self.piles)) })
    }

    /// Judges the reply to a legal move.
    pub fn after_legal(&self, play: Move) -> Result<PlayedRound, Broken> {
        let (after_user, moves) = (play.apply(self.piles), &self.seen.moves);
        let asks_move = matches!(self.seen.asks, Some(Line::AskPile | Line::AskCount));
        let answer = match moves[..] {
            [] if rules::is_empty(&after_user) => {
                let unchanged = self.seen.last_board().map_or(self.seen.remarks, |board| shows(board, self.piles));
                if !self.ended && self.dialect.winners(self.seen).is_empty() && unchanged {
                    return self.refused(play);
                }
                None
            }
            [] => Some(self.unannounced(play, &after_user)?),
            [_, ..] if rules::is_empty(&after_user) => {
                return broken(
                    check::GAME_END,
                    code::GAME_END,
                    "The user took the last stone, but the computer still moved.",
                );
            }
            [answer] => Some(answer),
            [..] => {
                let message = format!("The computer moved {} in one turn.", count(moves.len(), "time"));
                return broken(check::TURNS, code::TURN_ORDER, message);
            }
        };
        if let Some((answer, Err(illegal))) = answer.map(|answer| (answer, self.rules.check(&after_user, answer))) {
            // A pile shown fuller than the user left it is the cause, and the overdraw its consequence.
            let fuller = |board: &&Board| {
                let shown = usize::try_from(answer.pile).ok().and_then(|pile| *board.get(pile)?);
                illegal == Illegal::Overdraw && shown > rules::size(&after_user, answer.pile)
            };
            if let Some(finding) =
                self.seen.last_board().filter(fuller).and_then(|board| wrong_board(board, &after_user))
            {
                return Err(Broken { check: check::BOARD, finding: Box::new(finding) });
            }
            let message = format!(
                "The computer took {}, but {}.",
                describe(answer),
                self.why_illegal(&after_user, answer, illegal)
            );
            return broken(check::COMPUTER_MOVE, code::COMPUTER_ILLEGAL_MOVE, message);
        }
        let after = answer.map_or_else(|| after_user.clone(), |answer| answer.apply(&after_user));
        let wrong = |(moves, board): &(usize, Board)| {
            let early = *moves == 0 && shows(board, &after_user);
            wrong_board(board, &after).filter(|_| !early)
        };
        let wrong_board = self.seen.boards.iter().find_map(wrong);
        // Any question but one for a move is a fair end to a game that is over.
        if rules::is_empty(&after) == (self.ended || rules::is_empty(&after) && !asks_move) {
            return Ok(PlayedRound { answer, wrong_board });
        }
        if let Some(finding) = wrong_board {
            return Err(Broken { check: check::BOARD, finding: Box::new(finding) });
        }
        if self.ended {
            return ended_early(&after);
        }
        let last = if answer.is_some() { "computer" } else { "user" };
        broken(check::GAME_END, code::GAME_END, format!("The {last} took the last stone, but the game went on."))
    }

    /// The computer's move where no line announces one: a slip in format if the board shows it.
    fn unannounced(&self, play: Move, after_user: &[i64]) -> Result<Move, Broken> {
        let legal = self.rules.legal_moves(after_user);
        let is_announced = !self.dialect.omits.contains(&Line::ComputerMove);
        let unreadable = || {
            let message =
                "The grader cannot tell which move the computer made here. Are its moves legal, and the piles right?";
            broken(check::TURNS, code::UNREADABLE, message)
        };
        if self.ended {
            let last = legal.into_iter().find(|answer| rules::is_empty(&answer.apply(after_user)));
            let is_emptied = self.seen.last_board().is_some_and(|board| shows(board, &vec![0; board.len()]));
            let credits_user = self.dialect.winners(self.seen).contains(&self.rules.winner(rules::Player::User));
            return last.filter(|_| is_emptied || !credits_user).map_or_else(|| ended_early(after_user), Ok);
        }
        let Some(board) = self.seen.last_board() else {
            let is_usual = self.seen.novel.is_empty() && self.seen.remarks;
            return if is_usual { unreadable() } else { self.refused(play) };
        };
        let mut fitting = legal.into_iter().filter(|answer| shows(board, &answer.apply(after_user)));
        if shows(board, after_user) {
            broken(check::TURNS, code::TURN_ORDER, "The computer skipped its turn: the user was asked to move again.")
        } else if let Some(answer) = fitting.next() {
            Ok(answer)
        } else if shows(board, self.piles) {
            self.refused(play)
        } else if board.iter().any(Option::is_none) && is_announced {
            unreadable()
        } else {
            broken(
                check::BOARD,
                code::WRONG_BOARD,
                "The piles shown are not what the user's move and one legal answer can leave.",
            )
        }
    }

    /// Whether the board is what some legal answer to `play` leaves, whatever the computer has announced.
    pub fn shows_legal_answer(&self, play: Move) -> bool {
        let after_user = play.apply(self.piles);
        let is_shown = |answer: &Move| self.seen.last_board().is_some_and(|it| shows(it, &answer.apply(&after_user)));
        self.rules.legal_moves(&after_user).iter().any(is_shown)
    }

    /// Whether the board is what playing `play` as typed would leave. A bad pile may land on any.
    pub fn played(&self, play: Move) -> bool {
        let fits = |piles: Vec<i64>| match self.seen.last_board() {
            Some(board) => shows(board, &piles),
            None => self.ended && piles.iter().all(|size| *size <= 0),
        };
        let exists = rules::size(self.piles, play.pile).is_some();
        let mut landings = (0..self.piles.len() as i64).filter(|pile| !exists || *pile == play.pile);
        let answered = |pile: i64| {
            self.seen.moves.iter().fold(Move { pile, ..play }.apply(self.piles), |piles, answer| answer.apply(&piles))
        };
        landings.any(|pile| fits(answered(pile)))
    }

    fn accepted(&self, play: Move, illegal: Illegal, what: &str) -> Broken {
        let message =
            format!("The program {what} {}, but {}.", describe(play), self.why_illegal(self.piles, play, illegal));
        Broken::new(check_of(illegal), code_of(illegal), message)
    }

    /// Names the fault of a program that has played a `refused` move, or none, in place of `legal`.
    pub fn played_instead(&self, legal: Move, refused: &[Move]) -> Option<Broken> {
        if self.played(legal) {
            return None;
        }
        if self.played(Move { take: 0, ..legal }) {
            let message = format!("After an illegal move, the next one ({}) was not played.", describe(legal));
            return Some(Broken::new(check::RETRY, code::BAD_RETRY, message));
        }
        let first_pile = refused.first().map(|first| Move { pile: first.pile, ..legal });
        // A bad pile may land on any, which explains too much once another refusal could be the cause.
        let telling = |play: &Move| refused.len() == 1 || rules::size(self.piles, play.pile).is_some();
        refused.iter().copied().chain(first_pile).filter(telling).find_map(|play| {
            let illegal = self.rules.check(self.piles, play).err().filter(|_| self.played(play))?;
            Some(self.accepted(play, illegal, "asked again and then used the refused answer: it took"))
        })
    }

    /// Names the fault of a program that goes on after an illegal move.
    pub fn after_illegal(&self, play: Option<Move>, illegal: Illegal, complained: bool) -> Broken {
        // With no board to go by, the computer's answer may be what emptied the piles, whatever it announced.
        let is_shown = |play: &Move| {
            let is_legal = |answer: &Move| self.rules.check(&play.apply(self.piles), *answer).is_ok();
            !self.dialect.miscounts && (self.seen.last_board().is_some() || self.seen.moves.iter().all(is_legal))
        };
        let is_played = |play: &Move| {
            is_shown(play) && self.has_moved_on() && self.played(*play) && !self.played(Move { take: 0, ..*play })
        };
        if let Some(play) = play.filter(|play| !complained || is_played(play)) {
            return self.accepted(play, illegal, "let the user take");
        }
        let consequence = if self.ended {
            "the game ended".to_owned()
        } else if self.has_moved_on() {
            "the user lost the turn".to_owned()
        } else {
            let shown = self.seen.last_board().into_iter().flatten().flatten();
            format!("the piles changed from {} to {}", text::list(self.piles), text::list(shown))
        };
        Broken::new(check::RETRY, code::BAD_RETRY, format!("The program refused an illegal move, but {consequence}."))
    }
}
