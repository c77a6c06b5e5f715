//! Judges the reply that ends the user's turn: the computer's move, the board, the end of the game.

use super::reader::{Board, Seen, shows};
use crate::code::Code;
use crate::finding::Finding;
use crate::lab::check::{self, Check};
use crate::lab::stones::Line;
use crate::reference::rules::{self, Illegal, Move, Rules};
use crate::text::{self, count};

pub struct Round<'a> {
    pub rules: &'a Rules,
    /// Before the user's move.
    pub piles: &'a [i64],
    pub seen: &'a Seen,
    /// The program acts as if the game were over.
    pub ended: bool,
}

/// A round that can be followed, with the one fault that leaves the game clear.
pub struct Played {
    pub answer: Option<Move>,
    pub wrong_board: Option<Finding>,
}

pub type Broken = (Check, Box<Finding>);

fn broken<T>(check: Check, code: Code, message: impl Into<String>) -> Result<T, Broken> {
    Err((check, Box::new(Finding::fault(code, message))))
}

pub fn describe(play: Move) -> String {
    format!("{} from pile {}", count(play.take, "stone"), play.pile)
}

pub fn check_of(illegal: Illegal) -> Check {
    match illegal {
        Illegal::Pile => check::BAD_PILE,
        Illegal::Count => check::BAD_COUNT,
        Illegal::Overdraw => check::OVERDRAW,
    }
}

pub fn wrong_board(board: &Board, piles: &[i64]) -> Option<Finding> {
    let mut sizes = board.iter().zip(piles).enumerate();
    let (pile, shown, size) =
        sizes.find_map(|(pile, (shown, size))| Some((pile, shown.filter(|shown| shown != size)?, size)))?;
    Some(Finding::fault(
        Code::WrongBoard,
        format!("The program shows {shown} in pile {pile}, which should hold {size}."),
    ))
}

pub fn rejected(play: Move, piles: &[i64]) -> Finding {
    let size = rules::size(piles, play.pile).unwrap_or(0);
    Finding::fault(
        Code::LegalMoveRejected,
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

    /// The computer's moves, with a reworded one turned round if only that makes sense.
    fn moves(&self, after_user: &[i64]) -> Vec<Move> {
        let fits = |play: Move| {
            self.rules.check(after_user, play).is_ok()
                && self.seen.last_board().is_none_or(|board| shows(board, &play.apply(after_user)))
        };
        if self.seen.reworded_moves && !self.seen.moves.iter().all(|play| fits(*play)) {
            let turned = self.seen.moves.iter().flat_map(|play| [*play, Move { pile: play.take, take: play.pile }]);
            let fitting = turned.into_iter().find(|play| fits(*play) && self.seen.last_board().is_some());
            return fitting.map_or_else(|| self.seen.moves.clone(), |play| vec![play]);
        }
        self.seen.moves.clone()
    }

    /// Judges the reply to a legal move.
    pub fn after_legal(&self, play: Move) -> Result<Played, Broken> {
        let after_user = play.apply(self.piles);
        let moves = self.moves(&after_user);
        let answer = match moves[..] {
            [] if rules::is_empty(&after_user) => {
                let unchanged = self.seen.last_board().map_or(self.seen.remarks, |board| shows(board, self.piles));
                if !self.ended && self.seen.winners.is_empty() && self.seen.asks.is_some() && unchanged {
                    return Err((check::LEGAL_MOVES, Box::new(rejected(play, self.piles))));
                }
                None
            }
            [] => Some(self.unannounced(play, &after_user)?),
            [_, ..] if rules::is_empty(&after_user) => {
                return broken(
                    check::GAME_END,
                    Code::GameEnd,
                    "The user took the last stone, but the computer still moved.",
                );
            }
            [answer] => Some(answer),
            [..] => {
                let message = format!("The computer moved {} in one turn.", count(moves.len(), "time"));
                return broken(check::TURNS, Code::TurnOrder, message);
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
                return Err((check::BOARD, Box::new(finding)));
            }
            let message = format!(
                "The computer took {}, but {}.",
                describe(answer),
                self.why_illegal(&after_user, answer, illegal)
            );
            return broken(check::COMPUTER_MOVE, Code::ComputerIllegalMove, message);
        }
        let after = answer.map_or_else(|| after_user.clone(), |answer| answer.apply(&after_user));
        let wrong = |(moves, board): &(usize, Board)| {
            let early = *moves == 0 && shows(board, &after_user);
            wrong_board(board, &after).filter(|_| !early)
        };
        let wrong_board = self.seen.boards.iter().find_map(wrong);
        if self.ended == rules::is_empty(&after) {
            return Ok(Played { answer, wrong_board });
        }
        if let Some(finding) = wrong_board {
            return Err((check::BOARD, Box::new(finding)));
        }
        let message = if self.ended {
            format!(
                "The game ended with {} left.",
                count(after.iter().fold(0, |sum: i64, size| sum.saturating_add(*size)), "stone")
            )
        } else if self.seen.asks.is_none() && self.seen.winners.is_empty() && self.seen.boards.is_empty() {
            return broken(
                check::GAME_END,
                Code::Unreadable,
                "The grader cannot tell what the program says at the end of the game.",
            );
        } else {
            format!(
                "The {} took the last stone, but the game went on.",
                if answer.is_some() { "computer" } else { "user" }
            )
        };
        broken(check::GAME_END, Code::GameEnd, message)
    }

    /// The computer's move where no line announces one: a slip in format if the board shows it.
    fn unannounced(&self, play: Move, after_user: &[i64]) -> Result<Move, Broken> {
        let legal = self.rules.legal_moves(after_user);
        let refusal = || Err((check::LEGAL_MOVES, Box::new(rejected(play, self.piles))));
        let unreadable =
            || broken(check::TURNS, Code::Unreadable, "The grader cannot tell which move the computer made.");
        if self.ended {
            let last = legal.into_iter().find(|answer| rules::is_empty(&answer.apply(after_user)));
            let credits_user = self.seen.winners.contains(&self.rules.winner(rules::Player::User));
            return match last.filter(|_| !credits_user || self.seen.has_unread_numbers()) {
                Some(answer) => Ok(answer),
                None => {
                    let left = count(after_user.iter().fold(0, |sum: i64, size| sum.saturating_add(*size)), "stone");
                    broken(check::GAME_END, Code::GameEnd, format!("The game ended with {left} left."))
                }
            };
        }
        let Some(board) = self.seen.last_board() else {
            return if self.seen.asks.is_none() && !self.seen.remarks { unreadable() } else { refusal() };
        };
        let mut fitting = legal.into_iter().filter(|answer| shows(board, &answer.apply(after_user)));
        if shows(board, after_user) {
            broken(check::TURNS, Code::TurnOrder, "The computer skipped its turn: the user was asked to move again.")
        } else if let Some(answer) = fitting.next() {
            Ok(answer)
        } else if shows(board, self.piles) {
            refusal()
        } else if self.seen.has_unread_numbers() {
            unreadable()
        } else {
            broken(
                check::BOARD,
                Code::WrongBoard,
                "The piles shown are not what the user's move and one legal answer can leave.",
            )
        }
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

    /// Whether the computer's one move is legal, if the user's was `play`.
    pub fn answers_legally(&self, play: Move) -> bool {
        let after = play.apply(self.piles);
        let exists = rules::size(self.piles, play.pile).is_some();
        matches!(self.seen.moves[..], [answer] if exists && self.rules.check(&after, answer).is_ok())
    }

    fn accepted(&self, play: Move, illegal: Illegal, what: &str) -> Broken {
        let code = match illegal {
            Illegal::Pile => Code::AcceptsBadPile,
            Illegal::Count => Code::AcceptsBadCount,
            Illegal::Overdraw => Code::AcceptsOverdraw,
        };
        let message =
            format!("The program {what} {}, but {}.", describe(play), self.why_illegal(self.piles, play, illegal));
        (check_of(illegal), Box::new(Finding::fault(code, message)))
    }

    /// Names the fault of a program that has played one of the `stale` moves, or none, in place of `legal`.
    pub fn played_instead(&self, legal: Move, mut stale: impl Iterator<Item = Move>) -> Option<Broken> {
        if self.played(legal) {
            return None;
        }
        if self.played(Move { take: 0, ..legal }) {
            let message = format!("After an illegal move, the next one ({}) was not played.", describe(legal));
            return Some((check::RETRY, Box::new(Finding::fault(Code::BadRetry, message))));
        }
        stale.find_map(|play| {
            let illegal = self.rules.check(self.piles, play).err().filter(|_| self.played(play))?;
            Some(self.accepted(play, illegal, "asked again and then used the refused answer: it took"))
        })
    }

    /// Names the fault of a program that goes on after an illegal move.
    pub fn after_illegal(&self, play: Option<Move>, illegal: Illegal, complained: bool) -> Broken {
        let moved_on = self.ended || !self.seen.moves.is_empty();
        if let Some(play) = play
            .filter(|play| !complained || (moved_on && self.played(*play) && !self.played(Move { take: 0, ..*play })))
        {
            return self.accepted(play, illegal, "let the user take");
        }
        let consequence = if self.ended {
            "the game ended".to_owned()
        } else if moved_on {
            "the user lost the turn".to_owned()
        } else {
            let shown = self.seen.last_board().into_iter().flatten().flatten();
            format!("the piles changed from {} to {}", text::list(self.piles), text::list(shown))
        };
        (
            check::RETRY,
            Box::new(Finding::fault(
                Code::BadRetry,
                format!("The program refused an illegal move, but {consequence}."),
            )),
        )
    }
}

/// Whether the program acts as if the game were over.
pub fn has_ended(seen: &Seen, waiting: bool, trusting: bool) -> bool {
    match seen.asks {
        Some(Line::AskAgain | Line::AskStones) => true,
        Some(_) => false,
        None => !waiting || (trusting && (!seen.winners.is_empty() || seen.record.is_some())),
    }
}
