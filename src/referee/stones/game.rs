//! Follows one run from line to line. `setup.rs`, `moves.rs` and `ending.rs` judge its phases.

use std::collections::BTreeSet;

use super::ending::Finished;
use super::reader::Reader;
use super::turn::Turn;
use crate::code::Code;
use crate::finding::Finding;
use crate::lab::check::{self, Check};
use crate::lab::stones::{Line, Settings};
use crate::program::{Reply, Stop};
use crate::referee::session::{Fault, Run};
use crate::referee::stops;
use crate::reference::stones::{Speech, Stones};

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
    /// What stands in the suspect's place if a move is accepted after all.
    pub rejection: Option<Fault>,
    /// The board has been wrong in this game, so the sizes may not be what the referee thinks.
    pub astray: bool,
    /// The program has said something since it last asked for a whole move.
    pub complained: bool,
    /// It died in legal play, which keeps the rest of the run from being shown.
    pub died: bool,
    /// The runner reports what the lab's method returns.
    pub watched: bool,
    pub finished: Option<Finished>,
    /// Each set-up question named the pile that it was taken for.
    pub setup_understood: bool,
    /// The record by the winners that the program announced, right or wrong.
    pub announced_record: [i64; 2],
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
            rejection: None,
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

    pub fn uncovered(&mut self, stop: &Stop) {
        self.finished = None;
        self.run.note_stop(stop);
        self.phase = if *stop == Stop::Waiting { Phase::Uncovered } else { Phase::Done };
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
}
