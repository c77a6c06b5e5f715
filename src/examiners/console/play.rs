//! Types a scenario's lines into a program, whatever it prints.

use anyhow::Result;

use super::transcript::Transcript;
use crate::judge::text::exchange::Exchange;
use crate::judge::trials::run::Run;
use crate::model::input::Input;
use crate::model::subject::{Invocation, Stop, Subject};

pub struct Played {
    pub run: Run,
    /// What it printed after each of the scenario's lines.
    pub transcript: Transcript,
    /// How it stopped after the last line that it was given.
    pub stop: Stop,
    pub finish: Finish,
}

/// What a program does that still waits when the reference has ended.
#[derive(Clone, Copy, PartialEq)]
pub enum Finish {
    InStep,
    /// Enter ends it, with nothing more printed.
    Pause,
    /// It prints the rest and ends, once anything more is typed.
    Late,
}

/// A run in progress.
pub struct Player<'a> {
    program: &'a mut dyn Subject,
    pub run: Run,
    pub replies: Vec<String>,
    pub stop: Stop,
}

/// Types the lines of the reference's transcript.
pub fn play(program: &mut dyn Subject, reference: &Transcript, run: &Invocation) -> Result<Played> {
    Player::start(program, run)?.typing(&reference.input)?.finish(reference)
}

/// Runs a program as if the lines came from a file: it may read as many as it likes, and print whenever it likes.
pub fn play_as_file(program: &mut dyn Subject, reference: &Transcript, run: &Invocation) -> Result<Played> {
    let player = Player::start(program, run)?.typing(&reference.input)?.typing(&[Input::End])?;
    let replies = [vec![String::new(); reference.input.len()], vec![player.replies.concat()]].concat();
    let exchange = |(at, output): (usize, &String)| Exchange {
        typed: at.checked_sub(1).map(|at| reference.input[at].clone()),
        output: output.clone(),
        waiting: at < reference.input.len(),
        expected: None,
    };
    let run = Run { exchanges: replies.iter().enumerate().map(exchange).collect(), ..player.run };
    let transcript = Transcript { replies, ends: player.stop != Stop::Waiting, ..reference.clone() };
    Ok(Played { run, transcript, stop: player.stop, finish: Finish::InStep })
}

impl<'a> Player<'a> {
    pub fn start(program: &'a mut dyn Subject, invocation: &Invocation) -> Result<Self> {
        let (reply, mut run) = (program.start(invocation)?, Run::new(invocation.seed));
        Ok(Self { program, replies: vec![run.record(None, &reply)], run, stop: reply.stop })
    }

    pub fn send(&mut self, line: &Input) -> Result<()> {
        let reply = self.program.send(line)?;
        self.replies.push(self.run.record(Some(line), &reply));
        self.stop = reply.stop;
        Ok(())
    }

    /// Types the lines, for as long as the program reads.
    pub fn typing(mut self, lines: &[Input]) -> Result<Self> {
        for line in lines {
            if self.stop == Stop::Waiting {
                self.send(line)?;
            }
        }
        Ok(self)
    }

    /// Forgets all but the first replies.
    pub fn keep(&mut self, replies: usize) {
        if replies < self.replies.len() {
            self.replies.truncate(replies);
            self.run.exchanges.truncate(replies);
            self.stop = Stop::Waiting;
        }
    }

    pub fn finish(self, reference: &Transcript) -> Result<Played> {
        let (Self { program, mut run, mut replies, stop }, mut finish) = (self, Finish::InStep);
        if stop == Stop::Waiting && reference.ends && replies.len() == reference.replies.len() {
            // Typed beside the run, which stays as the scenario has it.
            let mut aside = Run::new(run.seed);
            for (line, if_silent) in [("", Finish::Pause), ("1", Finish::Late)] {
                let more = program.send(&Input::Line(line.to_owned()))?;
                let output = aside.record(None, &more);
                if more.stop == Stop::Exited {
                    finish = if output.trim().is_empty() { if_silent } else { Finish::Late };
                    replies.last_mut().into_iter().for_each(|last| *last += &output);
                }
                if more.stop != Stop::Waiting || !output.trim().is_empty() {
                    break;
                }
            }
            (run.overran, run.costly) = (aside.overran, aside.costly);
        }
        let (scenario, input) = (reference.scenario.clone(), reference.input[..replies.len() - 1].to_vec());
        let ends = stop != Stop::Waiting || finish != Finish::InStep;
        Ok(Played {
            run,
            transcript: Transcript { scenario, input, replies, ends, ..Transcript::default() },
            stop,
            finish,
        })
    }
}
