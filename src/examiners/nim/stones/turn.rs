//! The user's turn: types moves until the program plays one, and judges each refusal on the way.

use super::game::{Doubt, Going, Halt, Referee};
use super::retry::{Guesses, RetryPrompt, Situation, Wants};
use super::round::{self, Broken, PlayedRound, Round};
use super::{check, code};
use crate::judge::trials::run::Fault;
use crate::model::code::Code;
use crate::model::finding::Finding;
use crate::model::subject::Stop;
use crate::reference::rules::{self, Illegal, Move};
use crate::reference::wording::Line;

/// So many prompts in a row that leave no way to a legal move are a trap.
const MOST_DEAD_ENDS: usize = 4;

#[derive(Default)]
struct Turn {
    /// The numbers that the program holds.
    pile: i64,
    take: Option<i64>,
    /// What the latest retry prompt wanted.
    wanted: Option<Wants>,
    refused: Vec<Move>,
    guesses: Guesses,
    /// What the latest prompt wants is the last of those.
    is_guessing: bool,
    /// It has said something since it last asked for a whole move.
    complained: bool,
    dead_ends: usize,
    /// A fault that an error message could imitate. It stands unless a legal move then finds the piles unchanged.
    suspected: Option<Fault>,
    /// A legal move that was refused on a retry. One stone then shows whether the user is trapped.
    rejected: Option<Fault>,
    /// The suspected fault would be one whatever the piles hold.
    needs_no_sizes: bool,
    on_cue: bool,
    is_borne_out: bool,
    /// A refusal came without a word, and so is more likely just the next question.
    was_silent: bool,
}

impl Turn {
    /// A refusal may have changed the piles without showing it, which would explain whatever depends on their sizes.
    fn unseen_change(&self) -> Option<Code> {
        self.wanted.map(|_| code::BAD_RETRY)
    }
}

fn bad_retry(message: &str) -> Finding {
    Finding::fault(code::BAD_RETRY, message)
}

impl Referee<'_> {
    pub fn turn(&mut self) -> Going {
        let (mut turn, faults) = (Turn::default(), self.run.faults.len());
        self.user.begin_turn(self.games_ended, self.run.exchanges.len() - 1, &self.reference.piles);
        let going = self.ask_until_played(&mut turn);
        self.user.insists = false;
        if let Some(suspected) = turn.suspected {
            // All that went wrong after it only bears it out.
            self.run.faults.retain(|fault| fault.at < suspected.at);
            self.run.exchanges.truncate(suspected.at + 1);
            if turn.needs_no_sizes { self.run.faults.push(suspected) } else { self.record(suspected) }
        }
        if self.run.faults.len() == faults {
            self.retries.favour(if going.is_ok() { &turn.guesses } else { &[] });
        } else if !turn.guesses.is_empty() && matches!(self.stop, Stop::Waiting | Stop::Exited) {
            // Whatever a prompt wants, no number may crash the program, so a crash leaves no doubt.
            let on_cue = turn.on_cue && self.run.faults[faults].at + 1 == self.run.exchanges.len();
            let is_rejection = self.run.faults[faults].consequence_of == Some(code::LEGAL_MOVE_REJECTED);
            let is_borne_out = is_rejection && turn.is_borne_out && !turn.was_silent;
            self.doubt.get_or_insert(Doubt { guesses: turn.guesses, is_borne_out, on_cue });
        }
        going
    }

    fn ask_until_played(&mut self, turn: &mut Turn) -> Going {
        let (rules, piles) = (self.dialect.settings.rules, self.reference.piles.clone());
        let has_stones = |pile: i64| rules::size(&piles, pile) > Some(0);
        let (mut wants, mut planned) = (Wants::Both, None);
        loop {
            self.user.insists = turn.suspected.is_some() || turn.rejected.is_some();
            let held = (wants == Wants::Count).then_some(turn.pile);
            let play = match (wants, planned.take(), turn.take) {
                (Wants::Count, Some(take), _) => Move { pile: turn.pile, take },
                (Wants::Count, ..) if !has_stones(turn.pile) => Move { pile: turn.pile, take: 1 },
                (Wants::Pile, _, Some(take)) => self.user.choose_pile(&rules, &piles, take),
                _ => self.user.choose(&rules, &piles, held).ok_or(Halt::Over)?,
            };
            let is_dead_end = turn.take.is_some()
                && rules.check(&piles, play).is_err()
                && (wants == Wants::Pile || held.is_some_and(|pile| !has_stones(pile)));
            turn.dead_ends = if is_dead_end { turn.dead_ends + 1 } else { 0 };
            if turn.dead_ends > MOST_DEAD_ENDS {
                return self.end(
                    check::RETRY,
                    bad_retry("After an illegal move, the program accepted no legal move any more: the user is stuck."),
                );
            }
            let is_guessed = turn.is_guessing && turn.guesses.last().is_some_and(|(_, guess)| *guess == wants);
            let guesses_half = is_guessed && (wants == Wants::Pile || (wants == Wants::Count && turn.take.is_none()));
            match wants {
                Wants::Both => (turn.pile, turn.take, planned) = (self.enter(play.pile)?, None, Some(play.take)),
                Wants::Pile => turn.pile = self.enter(play.pile)?,
                Wants::Count | Wants::CountFirst => turn.take = Some(self.enter(play.take)?),
            }
            // Only the pile of a whole move is answered with the plain question for a count.
            if guesses_half && self.seen.asks == Some(Line::AskCount) && !self.seen.remarks {
                self.retries.settle(turn.guesses.pop().map(|(prompt, _)| (prompt, Wants::Both)).as_slice());
                turn.pile = turn.take.take().filter(|_| wants == Wants::Count).unwrap_or(turn.pile);
                (wants, turn.is_guessing) = (Wants::Both, false);
                (turn.wanted, turn.complained) = (Some(wants), false);
            }
            wants = match (wants, turn.take) {
                (Wants::Both, _) if has_stones(turn.pile) => self.half_move(turn).map(|()| Wants::Count)?,
                (Wants::CountFirst, _) => self.half_move(turn).map(|()| Wants::Pile)?,
                (_, take) => {
                    let play = Move { pile: turn.pile, take: take.unwrap_or(1) };
                    match rules.check(&piles, play) {
                        Ok(()) if self.legal_move(turn, play)? => return Ok(()),
                        verdict => self.refusal(turn, play, verdict.err())?,
                    }
                }
            };
        }
    }

    fn round(&self, legal: bool) -> Round<'_> {
        let (rules, piles) = (&self.dialect.settings.rules, &self.reference.piles);
        Round { rules, piles, dialect: self.dialect, seen: &self.seen, ended: self.has_ended(legal) }
    }

    /// Judges the reply to the first number of a move, which is to be the question for the other.
    fn half_move(&mut self, turn: &Turn) -> Going {
        let is_retry = turn.wanted.is_some();
        self.survive(if is_retry { check::RETRY } else { check::COMPUTER_MOVE })?;
        if !is_retry {
            let printout = self.reference.clone().choose_pile(turn.pile);
            self.expect(printout);
        }
        let round = self.round(false);
        let asks_pile_again = turn.take.is_none() && self.seen.asks == Some(Line::AskPile);
        let (check, finding) = match (round.ended, round.has_moved_on() || round.has_changed()) {
            (true, _) if is_retry => {
                (check::RETRY, bad_retry("The program refused an illegal move, and then the game ended."))
            }
            (true, _) => {
                (check::GAME_END, Finding::fault(code::GAME_END, "The game ended in the middle of the user's move."))
            }
            (_, true) if is_retry => (
                check::RETRY,
                bad_retry("After an illegal move, the program went on before it had asked for a whole move."),
            ),
            (_, true) => (
                check::TURNS,
                Finding::fault(
                    code::UNREADABLE,
                    "The program goes on without asking for a count. Does it let the user choose one?",
                ),
            ),
            _ if asks_pile_again => {
                let finding = Finding::fault(
                    code::LEGAL_MOVE_REJECTED,
                    format!("The program refused pile {}, which has stones.", turn.pile),
                );
                return self.end_rejected(finding, is_retry);
            }
            _ => return Ok(()),
        };
        self.end(check, finding)
    }

    /// What goes wrong only after a refusal is the retry's fault, and else an echo of `finding`.
    fn end_rejected<T>(&mut self, finding: Finding, is_retry: bool) -> Going<T> {
        if !is_retry {
            return self.end(check::LEGAL_MOVES, finding);
        }
        let retry = bad_retry(&format!("After an illegal move, the next one went wrong. {}", finding.message));
        self.record(Fault { consequence_of: Some(finding.code), ..self.run.fault(check::RETRY, retry) });
        Err(Halt::Over)
    }

    /// False if the program has refused the move, and is to be given one more.
    fn legal_move(&mut self, turn: &mut Turn, play: Move) -> Going<bool> {
        let (is_retry, round) = (turn.wanted.is_some(), self.round(turn.guesses.is_empty()));
        let verdict = round.after_legal(play);
        turn.on_cue = round.has_moved_on() || round.has_changed();
        let is_sound = verdict.as_ref().is_ok_and(|played| played.wrong_board.is_none());
        let stale = round.played_instead(play, &turn.refused);
        let shows_legal_answer = round.shows_legal_answer(play);
        if !is_sound || self.dialect.winners(&self.seen).is_empty() {
            self.survive(check::COMPUTER_MOVE)?;
        }
        // Two numbers may give the same move when read another way: in the other order, or the first as a bad count.
        let is_same_pile = turn.refused.last().is_some_and(|last| last.pile == play.pile) && play.pile != 1;
        let is_telling = match turn.wanted {
            Some(Wants::Both) => play.pile != play.take && !is_same_pile,
            Some(Wants::CountFirst) => play.pile != play.take,
            _ => true,
        };
        turn.is_borne_out = is_sound && is_telling && turn.suspected.is_none();
        if let Some(last) = turn.guesses.last_chunk::<1>().filter(|_| is_sound && is_telling && turn.is_guessing) {
            self.retries.settle(last);
        }
        let (check, finding) = match verdict {
            Ok(played) if is_sound || !is_retry => return self.accept(turn, play, played).map(|()| true),
            Ok(PlayedRound { wrong_board, .. }) => {
                (check::BOARD, wrong_board.unwrap_or_else(|| round::rejected(play, &self.reference.piles)))
            }
            Err(Broken { check, finding }) => (check, *finding),
        };
        self.run.expect(self.reference.clone().play(play, self.seen.moves.first().copied()).text);
        if finding.code == code::LEGAL_MOVE_REJECTED
            && is_retry
            && turn.rejected.is_none()
            && turn.suspected.is_none()
            && self.stop == Stop::Waiting
        {
            turn.rejected = Some(Fault { consequence_of: Some(finding.code), ..self.run.fault(check::RETRY, finding) });
            return Ok(false);
        }
        match stale.filter(|_| is_retry && finding.code != code::LEGAL_MOVE_REJECTED) {
            // A refused 0 that is played looks just like a move that is not, so other runs must tell.
            Some(stale) if stale.check == check::RETRY && turn.refused.iter().any(|refused| refused.take == 0) => {
                self.expect_nothing();
            }
            Some(stale) => {
                self.record(Fault {
                    consequence_of: Some(finding.code),
                    ..self.run.fault(stale.check, *stale.finding)
                });
            }
            None if is_retry && [code::WRONG_BOARD, code::LEGAL_MOVE_REJECTED].contains(&finding.code) => {
                turn.rejected.iter().for_each(|rejected| self.run.exchanges[rejected.at].expected = None);
                return self.end_rejected(finding, true);
            }
            None => {
                // The user's own part went well.
                self.run.passed.extend(
                    [check::LEGAL_MOVES, check::RETRY]
                        .into_iter()
                        .filter(|own| *own != check && (is_retry || *own != check::RETRY) && turn.on_cue),
                );
                // A move that is only announced wrongly is a wrong board wherever the announced one is legal.
                let is_misnamed = finding.code == code::COMPUTER_ILLEGAL_MOVE && shows_legal_answer;
                let consequence_of = turn.unseen_change().or(is_misnamed.then_some(code::WRONG_BOARD));
                self.record(Fault { consequence_of, ..self.run.fault(check, finding) });
            }
        }
        Err(Halt::Over)
    }

    fn accept(&mut self, turn: &mut Turn, play: Move, played: PlayedRound) -> Going {
        let is_borne_out = !self.seen.boards.is_empty() || self.has_ended(true);
        if let Some(suspected) = turn.suspected.take_if(|_| is_borne_out) {
            self.run.exchanges[suspected.at].expected = None;
        }
        if let Some(rejected) = turn.rejected.take() {
            self.record(rejected);
            return Err(Halt::Over);
        }
        if turn.suspected.is_some() {
            return Err(Halt::Over);
        }
        let printout = self.reference.play(play, played.answer);
        self.expect(printout);
        self.pass(check::LEGAL_MOVES);
        self.run.passed.extend(turn.wanted.map(|_| check::RETRY));
        self.run.passed.extend(played.answer.into_iter().flat_map(|_| [check::COMPUTER_MOVE, check::TURNS]));
        if turn.wanted.is_some() && self.seen.novel.iter().any(|part| part.line.is_none()) {
            self.expect_nothing();
        }
        self.judge_board(played.wrong_board);
        Ok(())
    }

    /// Judges the reply to a move that must not be played, or to a pile that cannot be, and gives what the program wants next.
    fn refusal(&mut self, turn: &mut Turn, play: Move, illegal: Option<Illegal>) -> Going<Wants> {
        let has_count = turn.take.is_some();
        let expected = self.reference.clone().play(play, None).text;
        if let Some(illegal) = illegal {
            self.survive(round::check_of(illegal))?;
            let round = self.round(false);
            if round.has_moved_on() || round.has_changed() {
                let complained = turn.complained
                    || self.seen.novel.iter().any(|part| !round.ended || self.dialect.closing(part).is_none());
                let Broken { check, finding } = round.after_illegal(has_count.then_some(play), illegal, complained);
                // A lost turn and a move that was played may leave the same piles.
                let consequence_of = (check == check::RETRY && round.played(play)).then(|| round::code_of(illegal));
                let consequence_of = consequence_of.or(turn.unseen_change().filter(|_| check == check::OVERDRAW));
                let fault = Fault { consequence_of, ..self.run.fault(check, *finding) };
                let is_certain = round.ended || self.seen.novel.is_empty() && round.has_moved_on();
                let has_moved_on = round.has_moved_on();
                if check == check::RETRY && complained {
                    self.run.passed.extend([round::check_of(illegal), check::ERROR_MESSAGE]);
                }
                self.run.expect(expected.clone());
                turn.on_cue = has_count;
                if is_certain {
                    self.record(fault);
                    return Err(Halt::Over);
                }
                if turn.suspected.is_none() {
                    (turn.suspected, turn.needs_no_sizes) = (Some(fault), has_moved_on && illegal != Illegal::Overdraw);
                }
            }
        }
        let rules = &self.dialect.settings.rules;
        let situation = Situation {
            pile_has_stones: rules::size(&self.reference.piles, play.pile) > Some(0),
            has_count,
            count_in_range: (1..=rules.max_take).contains(&play.take),
            illegal,
        };
        let asks = self.seen.asks.filter(|line| matches!(line, Line::AskPile | Line::AskCount));
        let prompt = RetryPrompt {
            shape: self.seen.shape.clone(),
            asks,
            has_remarks: self.seen.remarks,
            situation,
            after: turn.wanted,
        };
        let (wants, is_guess) = self.retries.guess(&prompt);
        tracing::debug!(?prompt, ?wants, is_guess);
        turn.is_guessing = is_guess;
        turn.guesses.extend(is_guess.then_some((prompt, wants)));
        // A message about the pile may come at once, and the refusal only after the count.
        turn.complained |= self.seen.remarks;
        turn.was_silent |= has_count && !turn.complained;
        if has_count || wants == Wants::Both {
            let is_sure = has_count || asks.is_some();
            if let Some(illegal) = illegal.filter(|_| turn.suspected.is_none()) {
                self.pass(round::check_of(illegal));
                if turn.complained {
                    self.pass(check::ERROR_MESSAGE);
                } else if is_sure {
                    self.run.expect(expected);
                    let message = "The program asked again without saying that the move was illegal.";
                    self.fail(check::ERROR_MESSAGE, Finding::fault(code::NO_ERROR_MESSAGE, message));
                }
            }
            turn.refused.push(play);
            (turn.wanted, turn.complained) = (Some(wants), false);
        }
        Ok(wants)
    }
}
