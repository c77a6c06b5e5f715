//! Types a scenario's lines into a program, whatever it prints.

use std::borrow::Cow;

use anyhow::Result;

use super::transcript::Transcript;
use crate::judge::text::exchange::Exchange;
use crate::judge::text::noise;
use crate::judge::trials::run::Run;
use crate::model::input::Input;
use crate::model::subject::{Invocation, Reply, Stop, Subject};

pub struct Played {
    pub run: Run,
    /// What it printed after each of the scenario's lines.
    pub transcript: Transcript,
    /// How it stopped after the last line that it was given.
    pub stop: Stop,
    pub finish: Finish,
}

impl Played {
    /// Takes numbers that differ only as floats make them for the reference's own.
    pub fn remove_noise(&mut self, reference: &Transcript) {
        let replies = self.transcript.replies.iter_mut().zip(&reference.replies);
        let outputs = self.run.exchanges.iter_mut().map(|exchange| &mut exchange.output).zip(&reference.replies);
        let files = self.transcript.effects.files.values_mut().zip(reference.effects.files.values());
        let files = files.filter_map(|(own, wanted)| own.as_mut().zip(wanted.as_ref()));
        for (own, wanted) in replies.chain(outputs).chain(files) {
            if let Cow::Owned(quiet) = noise::removed(wanted, own) {
                *own = quiet;
            }
        }
    }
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

/// So many more times the end of the input is typed for a program that reads on in silence.
const MOST_ENDS: usize = 3;

fn is_blank(output: &str) -> bool {
    output.trim().is_empty()
}

/// A run in progress.
pub struct Player<'a> {
    program: &'a mut dyn Subject,
    invocation: Invocation,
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
        Ok(Self {
            program,
            invocation: invocation.clone(),
            replies: vec![run.record(None, &reply)],
            run,
            stop: reply.stop,
        })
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
        if lines.last().is_some_and(|last| !matches!(last, Input::Line(_))) {
            self.keep_input_ended()?;
        }
        Ok(self)
    }

    /// A terminal tells of the end of the input once, where a file does at every read.
    fn keep_input_ended(&mut self) -> Result<()> {
        for _ in 0..MOST_ENDS {
            if self.stop == Stop::Waiting && self.replies.last().is_some_and(|last| is_blank(last)) {
                self.end_input()?;
            }
        }
        Ok(())
    }

    /// What it then prints counts as part of its last reply.
    fn end_input(&mut self) -> Result<()> {
        self.send(&Input::End)?;
        let more = self.replies.pop().unwrap_or_default();
        self.run.exchanges.pop();
        if let Some((reply, exchange)) = self.replies.last_mut().zip(self.run.exchanges.last_mut()) {
            *reply += &more;
            (exchange.output, exchange.waiting) = (reply.clone(), self.stop == Stop::Waiting);
        }
        Ok(())
    }

    fn again(self, lines: &[Input]) -> Result<Self> {
        Self::start(self.program, &self.invocation)?.typing(lines)
    }

    /// Forgets all but the first replies.
    pub fn keep(&mut self, replies: usize) {
        if replies < self.replies.len() {
            self.replies.truncate(replies);
            self.run.exchanges.truncate(replies);
            self.stop = Stop::Waiting;
        }
    }

    /// Settles a program that ends before the reference does, or still waits once that has.
    pub fn finish(mut self, reference: &Transcript) -> Result<Played> {
        let mut finish = Finish::InStep;
        if reference.ends && self.stop == Stop::Exited {
            self.pass_over_unread(reference);
        } else if reference.ends && self.stop == Stop::Waiting && self.replies.len() == reference.replies.len() {
            (self, finish) = self.past_the_end(reference)?;
        }

        let Self { run, replies, stop, .. } = self;
        let (scenario, input) = (reference.scenario.clone(), reference.input[..replies.len() - 1].to_vec());
        let ends = stop != Stop::Waiting || finish != Finish::InStep;
        let transcript = Transcript { scenario, input, replies, ends, ..Transcript::default() };
        Ok(Played { run, transcript, stop, finish })
    }

    /// A program need not read lines that the reference takes in silence, nor the end of the input.
    /// Its last output is then held against the reference's last.
    fn pass_over_unread(&mut self, reference: &Transcript) {
        let read = self.replies.len() - 1;
        let unread = reference.input.get(read..).unwrap_or_default();
        let takes_them_in_silence = reference.replies.iter().skip(read).take(unread.len()).all(|reply| is_blank(reply));
        if read == 0 || unread.is_empty() || !(takes_them_in_silence || unread == [Input::End]) {
            return;
        }

        // What the reference has printed by then stays where it is.
        let printed = self.replies[read].clone();
        let said = &reference.replies[read];
        let as_many_lines = printed.split_inclusive('\n').take(said.matches('\n').count()).map(str::len).sum();
        let kept = if printed.starts_with(said) { said.len() } else { as_many_lines };
        self.replies.truncate(read);
        self.run.exchanges.truncate(read);
        let outputs = [&printed[..kept]].into_iter().chain(vec![""; unread.len() - 1]).chain([&printed[kept..]]);
        for (typed, output) in reference.input[read - 1..].iter().zip(outputs) {
            let is_last = self.replies.len() == reference.input.len();
            let reply = Reply::new(output, if is_last { Stop::Exited } else { Stop::Waiting });
            self.replies.push(self.run.record(Some(typed), &reply));
        }
    }

    /// For a program that still waits. It may be reading to the end of its input, as it would under `<`.
    fn past_the_end(mut self, reference: &Transcript) -> Result<(Self, Finish)> {
        let lines = &reference.input;
        let is_filter = !lines.is_empty() && !reference.asks();
        let is_behind = self.replies.last().is_some_and(|last| is_blank(last));
        let owes_output = reference.replies.last().is_some_and(|last| !is_blank(last));
        let (finish, needs_a_value) = self.try_more_lines()?;
        let may_await_end =
            if is_filter { !needs_a_value } else { is_behind && owes_output && finish == Finish::InStep };
        if finish == Finish::Pause || self.run.overran || !may_await_end {
            return Ok((self, finish));
        }

        let (run, replies) = (self.run.clone(), self.replies.clone());
        self = self.again(lines)?;
        if self.stop == Stop::Waiting {
            self.end_input()?;
        }
        if self.stop == Stop::Exited {
            return Ok((self, Finish::InStep));
        }
        // A program that spins at the end of its input would otherwise do so in every run.
        let run = Run { overran: self.run.overran, costly: self.run.costly, ..run };
        Ok((Self { run, replies, stop: Stop::Waiting, ..self }, finish))
    }

    /// They are typed beside the run, which stays as the scenario has it. Also says whether it took a value to end it.
    fn try_more_lines(&mut self) -> Result<(Finish, bool)> {
        let (mut aside, mut finish, mut needs_a_value) = (Run::new(self.run.seed), Finish::InStep, false);
        for (line, if_silent) in [("", Finish::Pause), ("1", Finish::Late)] {
            let more = self.program.send(&Input::Line(line.to_owned()))?;
            let output = aside.record(None, &more);
            if more.stop == Stop::Exited {
                finish = if is_blank(&output) { if_silent } else { Finish::Late };
                needs_a_value = !line.is_empty();
                self.replies.last_mut().into_iter().for_each(|last| *last += &output);
            }
            if more.stop != Stop::Waiting || !is_blank(&output) {
                break;
            }
        }
        (self.run.overran, self.run.costly) = (aside.overran, aside.costly);
        Ok((finish, needs_a_value))
    }
}
