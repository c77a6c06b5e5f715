//! Follows the user's turn: did the program refuse the line, ask on, or play the move?

use super::game::{Phase, Referee};
use super::reader::{Seen, shows};
use super::round::{self, Broken, Played, Round};
use super::turn::{self, Turn, Wants};
use crate::code::Code;
use crate::finding::Finding;
use crate::lab::check;
use crate::lab::stones::Line;
use crate::program::Stop;
use crate::referee::session::Fault;
use crate::reference::rules::{self, Illegal, Move};

/// The line just typed, and the program's reply.
struct Attempt<'a> {
    number: i64,
    /// The legal and the illegal moves that the line may have completed.
    legal: Vec<Move>,
    illegal: Vec<(Move, Illegal)>,
    /// It completed a legal move on every reading.
    certain: bool,
    retry: bool,
    seen: Seen,
    output: &'a str,
    stop: &'a Stop,
}

fn bad_retry(cause: &Finding) -> Finding {
    Finding::fault(Code::BadRetry, format!("After an illegal move, the next one went wrong. {}", cause.message))
}

impl Referee<'_, '_> {
    pub fn take_turn(&mut self, turn: Turn, number: i64, output: &str, stop: &Stop) {
        let (rules, piles) = (self.settings.rules, self.reference.piles.clone());
        let (mut legal, mut illegal) = (Vec::new(), Vec::new());
        for play in turn.completions(number) {
            match rules.check(&piles, play) {
                Ok(()) => legal.push(play),
                Err(why) => illegal.push((play, why)),
            }
        }
        let certain = turn.must_play(&rules, &piles, number);
        let mut seen = self.reader.read(output, *stop == Stop::Waiting, certain);
        // A retry prompt may borrow another question's words. A game that is over says more.
        let borrowed = seen.asks == Some(Line::AskStones) || (seen.asks == Some(Line::AskAgain) && seen.novel);
        if borrowed && !certain && seen.record.is_none() && (self.reader.shows_records || seen.winners.is_empty()) {
            seen.asks = None;
        }
        // An error message may quote a move. A real one comes with the board, or ends the game.
        if (!certain || seen.reworded_moves)
            && self.reader.shows_boards_after_moves
            && seen.boards.is_empty()
            && !round::has_ended(&seen, *stop == Stop::Waiting, false)
        {
            seen.moves.clear();
        }
        let unmoved = seen.last_board().is_none_or(|board| shows(board, &piles));
        if (seen.unowned_moves || (seen.reworded_moves && self.reader.miscounts == Some(false)))
            && unmoved
            && self.reader.shows_boards
            && !round::has_ended(&seen, *stop == Stop::Waiting, certain)
        {
            seen.moves.clear();
        }
        if self.astray && !seen.moves.is_empty() {
            seen.boards.clear();
        }
        let attempt = Attempt { number, legal, illegal, certain, retry: turn.refused_at.is_some(), seen, output, stop };
        let ended = round::has_ended(&attempt.seen, *stop == Stop::Waiting, certain);
        let round = Round { rules: &rules, piles: &piles, seen: &attempt.seen, ended };
        let objection = turn.objection(&rules, &piles, number);

        let mut verdicts: Vec<(Move, Result<Played, Broken>)> =
            attempt.legal.iter().map(|play| (*play, round.after_legal(*play))).collect();
        let fatal = matches!(stop, Stop::Crashed(_) | Stop::Over(_));
        let fits = |verdict: &Result<Played, Broken>| {
            verdict.as_ref().is_ok_and(|played| played.wrong_board.is_none())
                && !(fatal && attempt.seen.winners.is_empty())
        };
        if let Some((play, Ok(played))) =
            verdicts.iter().position(|(_, verdict)| fits(verdict)).map(|at| verdicts.swap_remove(at))
        {
            self.suspect = None;
            if let Some(rejection) = self.rejection.take() {
                return self.run.faults.push(rejection);
            }
            return self.accept(play, played, &attempt);
        }
        if fatal {
            let check = objection.filter(|_| attempt.legal.is_empty()).map_or(check::COMPUTER_MOVE, round::check_of);
            self.dies(stop, check);
            return;
        }
        let changed = attempt.seen.last_board().is_some_and(|board| !self.astray && !shows(board, &piles));
        let moved_on = ended || !attempt.seen.moves.is_empty();
        let honest = attempt.legal.iter().any(|play| round.played(*play));
        let cheated = attempt
            .illegal
            .iter()
            .copied()
            .find(|(play, _)| round.played(*play) && (!honest || round.answers_legally(*play)));
        let goes_on = certain
            || (moved_on && !attempt.legal.is_empty() && cheated.is_none() && (!attempt.seen.novel || ended || honest));
        if let Some((play, verdict)) = verdicts.into_iter().next().filter(|_| goes_on) {
            return self.judge_legal(turn, play, verdict, &round, &attempt);
        }
        if moved_on || changed {
            let (play, why) = cheated.or(attempt.illegal.first().copied()).unzip();
            let Some(why) = why.or(objection) else {
                // A legal pile, and no count yet.
                if ended || !attempt.retry {
                    return self.skipped_count(&attempt, ended);
                }
                return self.asked_on(turn, &attempt);
            };
            let complained = self.complained || attempt.seen.novel;
            let (check, finding) = round.after_illegal(play, why, complained);
            if check == check::RETRY && complained {
                self.run.passed.extend([round::check_of(why), check::ERROR_MESSAGE]);
            }
            let refusal = self.reference.clone().play(play.unwrap_or(Move { pile: number, take: 1 }), None).text;
            if ended || !attempt.seen.novel && moved_on {
                self.run.expect(refusal);
                return self.fail(check, *finding, None);
            }
            if self.suspect.is_none() && !self.astray {
                self.suspect = Some(self.run.fault(check, *finding));
            }
        }
        self.asked_on(turn, &attempt);
    }

    fn skipped_count(&mut self, attempt: &Attempt<'_>, ended: bool) {
        self.run.expect(self.reference.clone().choose_pile(attempt.number).text);
        let finding = match (ended, attempt.retry) {
            (true, true) => {
                Finding::fault(Code::BadRetry, "The program refused an illegal move, and then the game ended.")
            }
            (true, false) => Finding::fault(Code::GameEnd, "The game ended in the middle of the user's move."),
            (false, _) => {
                Finding::fault(Code::Unreadable, "The grader cannot follow a move for which no count was asked.")
            }
        };
        self.fail(if attempt.retry { check::RETRY } else { check::GAME_END }, finding, None);
    }

    /// A legal move whose reply has something wrong with it.
    fn judge_legal(
        &mut self,
        mut turn: Turn,
        play: Move,
        verdict: Result<Played, Broken>,
        round: &Round<'_>,
        attempt: &Attempt<'_>,
    ) {
        let (check, finding) = match verdict {
            Ok(played) if !attempt.retry && self.suspect.is_none() => return self.accept(play, played, attempt),
            Ok(played) => {
                (check::BOARD, played.wrong_board.unwrap_or_else(|| round::rejected(play, &self.reference.piles)))
            }
            Err((check, finding)) => (check, *finding),
        };
        if finding.code == Code::WrongBoard && !attempt.retry {
            self.reader.miscounts.get_or_insert(true);
        }
        // A retry may ask for the count first and then for the pile.
        let count_first =
            turn.refusal.is_some() && attempt.seen.asks != Some(Line::AskCount) && attempt.seen.boards.is_empty();
        if finding.code == Code::LegalMoveRejected
            && count_first
            && (!attempt.seen.remarks || attempt.seen.asks.is_none())
        {
            turn.readings = vec![Wants::Pile { keeps: Some(attempt.number) }];
            turn.refusal = None;
            turn.typed.push(attempt.number);
            self.phase = Phase::Turn(turn);
            return;
        }
        self.run.expect(self.reference.clone().play(play, attempt.seen.moves.first().copied()).text);
        if !attempt.retry {
            return self.fail(check, finding, None);
        }
        // What goes wrong only after a refusal is the retry's fault, and else an echo.
        let echo_of = Some(finding.code);
        let instead = round.played_instead(play, turn.stale_moves(round.piles, play));
        match instead {
            _ if finding.code == Code::LegalMoveRejected => self.rejected_on_retry(turn, play, finding),
            Some((check, stale)) => self.fail(check, *stale, echo_of),
            None if finding.code == Code::WrongBoard => self.fail(check::RETRY, bad_retry(&finding), echo_of),
            None => self.fail(check, finding, None),
        }
    }

    /// Goes on with the turn, to see whether the user is trapped or has lost only this move.
    fn rejected_on_retry(&mut self, mut turn: Turn, play: Move, finding: Finding) {
        let echo_of = Some(Code::LegalMoveRejected);
        if self.suspect.is_some() || self.astray || self.reader.miscounts == Some(true) {
            return self.fail(check::RETRY, bad_retry(&finding), echo_of);
        }
        self.suspect = Some(Fault { echo_of, ..self.run.fault(check::RETRY, bad_retry(&finding)) });
        self.rejection = Some(Fault { echo_of, ..self.run.fault(check::RETRY, finding) });
        turn.readings = turn::after_refusing(play).into();
        self.phase = Phase::Turn(turn);
    }

    fn accept(&mut self, play: Move, played: Played, attempt: &Attempt<'_>) {
        let speech = self.reference.play(play, played.answer);
        self.expect(speech);
        self.complained = false;
        self.pass(check::LEGAL_MOVES);
        if attempt.retry {
            self.pass(check::RETRY);
        }
        if played.answer.is_some() {
            self.run.passed.extend([check::COMPUTER_MOVE, check::TURNS]);
            self.reader.announces_moves |= !attempt.seen.moves.is_empty() || attempt.seen.has_unread_numbers();
        }
        if self.astray || (attempt.retry && attempt.seen.novel) {
            self.expect_nothing();
        }
        if !self.astray {
            if !attempt.seen.boards.is_empty() && self.reader.miscounts != Some(false) {
                self.reader.miscounts = Some(played.wrong_board.is_some());
            }
            self.judge_board(played.wrong_board);
        }
        match self.reference.winner {
            // Nothing was refused here, so the rest of the reply can be trusted after all.
            Some(winner) if !attempt.certain => {
                let seen = self.reader.read(attempt.output, *attempt.stop == Stop::Waiting, true);
                self.end_game(winner, &seen, attempt.output, attempt.stop, false);
            }
            Some(winner) => self.end_game(winner, &attempt.seen, attempt.output, attempt.stop, !attempt.retry),
            None => {
                self.reader.shows_boards_after_moves |= !attempt.seen.boards.is_empty();
                if !attempt.retry {
                    self.reader.learn(attempt.output, Some(Line::AskPile), false);
                }
                self.phase = Phase::Turn(Turn::new());
            }
        }
    }

    /// The program asks for another number, and the game stands where it stood.
    fn asked_on(&mut self, mut turn: Turn, attempt: &Attempt<'_>) {
        let (rules, piles) = (self.settings.rules, self.reference.piles.clone());
        let seen = &attempt.seen;
        let opening = turn.typed.is_empty() && rules::size(&piles, attempt.number) > Some(0);
        // Until the count question is known, a repeat of the pile question may be just that.
        let asks = seen.asks.filter(|_| !opening || seen.novel || self.reader.asks_count_apart);
        if opening {
            let speech = self.reference.clone().choose_pile(attempt.number);
            self.expect(speech);
        }
        let sure = asks == Some(Line::AskPile) || attempt.illegal.len() == turn.readings.len();
        if !turn.follow(&rules, &piles, attempt.number, asks) {
            let finding = match attempt.legal.first() {
                Some(play) => round::rejected(*play, &piles),
                None => Finding::fault(
                    Code::LegalMoveRejected,
                    format!("The program refused pile {}, which has stones.", attempt.number),
                ),
            };
            if !attempt.retry {
                return self.fail(check::LEGAL_MOVES, finding, None);
            }
            let play = attempt.legal.first().copied().unwrap_or(Move { pile: attempt.number, take: 1 });
            return self.rejected_on_retry(turn, play, finding);
        }
        if opening {
            self.reader.asks_count_apart |= asks != Some(Line::AskPile) && seen.asks != Some(Line::AskPile);
            self.reader.learn(attempt.output, Some(Line::AskCount), true);
        }
        let complained = self.complained || (seen.remarks && !opening);
        // A message about the pile may come at once, and the refusal only after the count.
        self.complained =
            complained && turn.refusal.is_none() && rules::size(&piles, attempt.number).is_none_or(|size| size == 0);
        if let Some(why) = turn.refusal {
            self.pass(round::check_of(why));
            if complained {
                self.pass(check::ERROR_MESSAGE);
            } else if sure && attempt.legal.is_empty() && self.suspect.is_none() {
                let play = attempt.illegal.first().map_or(Move { pile: attempt.number, take: 1 }, |(play, _)| *play);
                self.run.expect(self.reference.clone().play(play, None).text);
                let finding = Finding::fault(
                    Code::NoErrorMessage,
                    "The program asked again without saying that the move was illegal.",
                );
                self.fail(check::ERROR_MESSAGE, finding, None);
            }
        }
        if turn.is_trapped(&piles) {
            let message = "After an illegal move, the program accepted no legal move any more: the user is stuck.";
            return self.fail(check::RETRY, Finding::fault(Code::BadRetry, message), None);
        }
        self.phase = Phase::Turn(turn);
    }
}
