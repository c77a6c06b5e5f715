//! A built copy as a subject. A referee sees it as the program itself, with the chosen edit made.

use std::fmt;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::sketch::Sketch;
use super::trace::{self, Event, TracedReply};
use crate::model::input::Input;
use crate::model::library::{Contents, Library, Observation, Request, Target};
use crate::model::outline::ClassOutline;
use crate::model::source::DataFile;
use crate::model::subject::{Crash, Invocation, Limit, Overrun, Reply, Runner, Stop, Subject};
use crate::model::value::Value;
use crate::model::witness::{Call, Witness};

/// As the probes name it.
const CHOICE_FILE: &str = "nimgrade-choice";
/// What it counts as, in runs, to start a process or to go round a loop until the fuel is gone.
const RUNS_PER_PROCESS: usize = 25;
const RUNS_PER_EMPTY_TANK: usize = 4;
/// A long run counts once more for each so many lines.
const LINES_PER_RUN: usize = 12;

#[derive(Debug)]
pub struct OutOfRuns;

impl fmt::Display for OutOfRuns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the search has used all of its runs")
    }
}

impl std::error::Error for OutOfRuns {}

impl Sketch<'_> {
    /// Takes the marks out of what a copy has printed.
    pub fn events_in(&self, output: &mut String) -> Vec<Event> {
        trace::take(output, |event| match event {
            Event::At(site) | Event::Tested(site, _) => *site < self.sites.len(),
            Event::Saw(label, _) => *label < self.labels.len(),
            Event::Printed(_) | Event::OutOfFuel | Event::Crashed => true,
        })
    }
}

pub struct Probed<'a> {
    inner: Box<dyn Subject + 'a>,
    sketch: &'a Sketch<'a>,
    /// The edit to turn on, or the test to turn round. 0 is neither.
    pub choice: usize,
    /// When they are used up, the error is [`OutOfRuns`].
    pub runs_left: usize,
    /// In the latest run.
    lines_typed: usize,
    /// Of each reply or call since this was last emptied.
    pub events: Vec<Vec<Event>>,
}

impl<'a> Probed<'a> {
    pub fn new(inner: Box<dyn Subject + 'a>, sketch: &'a Sketch<'a>, runs_left: usize) -> Self {
        Self { inner, sketch, choice: 0, runs_left, lines_typed: 0, events: Vec::new() }
    }

    /// Does what a witness tells of. There are fewer steps than it has if the program stops early.
    pub fn repeat(&mut self, witness: &Witness, choice: usize) -> Result<Vec<TracedReply>> {
        (self.choice, self.events) = (choice, Vec::new());
        match witness {
            Witness::Run { start, typed, .. } => self.run(start, typed),
            Witness::Calls { seed, calls, .. } => self.call(*seed, calls),
            Witness::Method(_) | Witness::Test { .. } | Witness::Chance => Ok(Vec::new()),
        }
    }

    fn run(&mut self, start: &Invocation, typed: &[Input]) -> Result<Vec<TracedReply>> {
        let replies = self.replies(start, typed)?;
        let step = |(reply, events): (Reply, _)| TracedReply {
            effects: format!("{:?}", reply.returned),
            ..TracedReply::new(events, reply.output, reply.stop)
        };
        let mut steps: Vec<TracedReply> = replies.into_iter().zip(std::mem::take(&mut self.events)).map(step).collect();
        if let Some(last) = steps.last_mut().filter(|last| last.stop == Stop::Exited) {
            let files: Vec<_> = start.absent.iter().map(|path| self.file(path)).collect();
            last.effects += &format!("{:?} {files:?}", self.status());
        }
        Ok(steps)
    }

    fn call(&mut self, seed: u64, calls: &[Call]) -> Result<Vec<TracedReply>> {
        self.reset(seed)?;
        let observations = self.observe(&calls.iter().map(Call::request).collect::<Vec<_>>())?;
        let step = |(seen, events): (Observation, _)| TracedReply {
            effects: format!("{:?} {:?} {:?}", seen.arguments, seen.shared, seen.thrown),
            result: seen.outcome.clone().ok(),
            ..TracedReply::new(events, seen.printed, seen.outcome.err().unwrap_or(Stop::Waiting))
        };
        Ok(observations.into_iter().zip(std::mem::take(&mut self.events)).map(step).collect())
    }

    fn pay_for_run(&mut self) -> Result<()> {
        let runs = if self.inner.runner() == Runner::Host { 1 } else { RUNS_PER_PROCESS };
        self.runs_left = self.runs_left.checked_sub(runs).ok_or(OutOfRuns)?;
        Ok(())
    }

    fn note(&mut self, output: &mut String, stop: Option<&mut Stop>) {
        let events = self.sketch.events_in(output);
        let runs = match stop {
            // The clock has had to stop it, which is too slow to risk again.
            Some(Stop::Over(Overrun { limit, .. })) if *limit != Limit::Output => self.runs_left,
            Some(stop) if events.contains(&Event::OutOfFuel) => {
                *stop = Stop::Over(Overrun { limit: Limit::Cpu, frames: Vec::new(), costly: false });
                RUNS_PER_EMPTY_TANK
            }
            Some(stop) if events.contains(&Event::Crashed) => {
                *stop = Stop::Crashed(Crash::default());
                0
            }
            _ => 0,
        };
        self.runs_left = self.runs_left.saturating_sub(runs);
        self.events.push(events);
    }

    fn noted(&mut self, mut reply: Reply) -> Reply {
        self.note(&mut reply.output, Some(&mut reply.stop));
        reply
    }

    fn inner_library(&mut self) -> Result<&mut dyn Library> {
        self.inner.library().context("the program has no library")
    }
}

impl Subject for Probed<'_> {
    fn start(&mut self, run: &Invocation) -> Result<Reply> {
        self.pay_for_run()?;
        self.lines_typed = 0;
        let mut run = run.clone();
        run.files.push(DataFile { path: CHOICE_FILE.to_owned(), bytes: self.choice.to_string().into() });
        let reply = self.inner.start(&run)?;
        Ok(self.noted(reply))
    }

    fn send(&mut self, input: &Input) -> Result<Reply> {
        self.lines_typed += 1;
        if self.lines_typed.is_multiple_of(LINES_PER_RUN) {
            self.pay_for_run()?;
        }
        let reply = self.inner.send(input)?;
        Ok(self.noted(reply))
    }

    fn runner(&self) -> Runner {
        self.inner.runner()
    }

    fn status(&self) -> Option<i32> {
        self.inner.status()
    }

    fn file(&self, path: &str) -> Option<Vec<u8>> {
        self.inner.file(path)
    }

    fn classes(&self) -> Option<Arc<[ClassOutline]>> {
        self.inner.classes()
    }

    fn library(&mut self) -> Option<&mut dyn Library> {
        self.inner.library().is_some().then_some(self)
    }

    fn switch_to_processes(&mut self) -> Result<bool> {
        self.inner.switch_to_processes()
    }
}

impl Library for Probed<'_> {
    fn contents(&mut self) -> Result<Result<Contents, Stop>> {
        let mut contents = self.inner_library()?.contents()?;
        if let Ok(contents) = &mut contents {
            contents.routines.retain(|routine| routine.place.file != self.sketch.probes.probe_file);
        }
        Ok(contents)
    }

    fn reset(&mut self, seed: u64) -> Result<()> {
        self.pay_for_run()?;
        self.inner_library()?.reset(seed)
    }

    fn observe(&mut self, requests: &[Request<'_>]) -> Result<Vec<Observation>> {
        // Before each list, since a session may hold more calls than one tank of fuel is good for.
        let (class, args) = (self.sketch.probes.probe_class, [Value::Integer(self.choice as i64)]);
        let parameters = &["int".to_owned()];
        let choose = Request { class, name: "choose", parameters, ..Request::of(Target::Function, &args) };
        let library = self.inner_library()?;
        ensure!(library.observe(&[choose])?.iter().any(|seen| seen.outcome.is_ok()), "the probe does not answer");

        let mut observations = library.observe(requests)?;
        for seen in &mut observations {
            self.note(&mut seen.printed, seen.outcome.as_mut().err());
        }
        Ok(observations)
    }
}
