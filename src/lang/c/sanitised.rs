//! A program that is built with the sanitizers. An examiner sees each of their reports as a crash.

use anyhow::{Context, Result, bail};

use super::lines::Lines;
use super::reports;
use crate::base::text;
use crate::lang::NoSanitizers;
use crate::model::finding::Finding;
use crate::model::input::Input;
use crate::model::library::{Contents, Library, Observation, Request};
use crate::model::subject::{Crash, Invocation, Reply, Runner, Stop, Subject};
use crate::model::witness::{Call, Witness};

/// Before and after the addresses of a block that `blocks.c` has found.
const LEAK: [&str; 2] = ["\x1b_leak ", "\x1b\\"];
/// What the sanitizers say where they cannot work at all.
const FAILURES: [&str; 4] =
    ["CHECK failed", "ReserveShadowMemoryRange failed", "Shadow memory range", "ASan runtime does not come first"];

pub struct Sanitised<'a> {
    inner: Box<dyn Subject + 'a>,
    lines: Lines<'a>,
    /// Of the latest run.
    start: Invocation,
    typed: Vec<Input>,
    /// Since the latest reset.
    calls: Vec<Call>,
    faults: Vec<Finding>,
}

impl<'a> Sanitised<'a> {
    pub fn new(inner: Box<dyn Subject + 'a>, lines: Lines<'a>) -> Self {
        Self { inner, lines, start: Invocation::default(), typed: Vec::new(), calls: Vec::new(), faults: Vec::new() }
    }

    /// Takes the reports out of what was printed. Gives the stop, if one of them is an error.
    fn read(&mut self, output: &mut String, witness: impl Fn(&Self) -> Witness) -> Result<Option<Stop>> {
        let mut found = Vec::new();
        while let Some(start) = output.find(LEAK[0]) {
            let end = output[start..].find(LEAK[1]).map_or(output.len(), |at| start + at + LEAK[1].len());
            let mark: String = output.drain(start..end).collect();
            found.extend(self.lines.first(&Vec::from_iter(mark.split([' ', '\x1b']))).map(reports::leak));
        }

        let report = reports::take(output);
        let error = report.as_ref().and_then(|report| reports::explain(report, |stack| self.lines.first(stack)));
        let failure = output.lines().find(|line| line.contains("==") && FAILURES.iter().any(|it| line.contains(it)));
        if let (None, Some(failure)) = (&report, failure) {
            bail!(NoSanitizers(text::shorten(failure, 200)));
        }
        let message = error.as_ref().map(|error| error.site.clone()).unwrap_or_default();
        for finding in found.into_iter().chain(error) {
            if self.faults.iter().all(|known| known.cause() != finding.cause()) {
                self.faults.push(finding.seen_in(witness(self)));
            }
        }
        Ok(report.map(|_| Stop::Crashed(Crash { kind: "a memory error".to_owned(), message, ..Crash::default() })))
    }

    fn inner_library(&mut self) -> Result<&mut dyn Library> {
        self.inner.library().context("the program has no library")
    }

    fn read_reply(&mut self, mut reply: Reply) -> Result<Reply> {
        if reply.stop != Stop::Waiting {
            let witness = |it: &Self| Witness::Run { start: it.start.clone(), typed: it.typed.clone(), expected: None };
            reply.stop = self.read(&mut reply.output, witness)?.unwrap_or(reply.stop);
        }
        Ok(reply)
    }
}

impl Subject for Sanitised<'_> {
    fn start(&mut self, run: &Invocation) -> Result<Reply> {
        (self.start, self.typed) = (run.clone(), Vec::new());
        let reply = self.inner.start(run)?;
        self.read_reply(reply)
    }

    fn send(&mut self, input: &Input) -> Result<Reply> {
        self.typed.push(input.clone());
        let reply = self.inner.send(input)?;
        self.read_reply(reply)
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

    fn library(&mut self) -> Option<&mut dyn Library> {
        self.inner.library().is_some().then_some(self)
    }

    fn take_memory_faults(&mut self) -> Vec<Finding> {
        [std::mem::take(&mut self.faults), self.inner.take_memory_faults()].concat()
    }

    fn switch_to_processes(&mut self) -> Result<bool> {
        self.inner.switch_to_processes()
    }
}

impl Library for Sanitised<'_> {
    fn contents(&mut self) -> Result<Result<Contents, Stop>> {
        // The plain build has got this far, so the sanitizers are to blame.
        self.inner_library()?.contents().map_err(|error| NoSanitizers(text::shorten(&error.to_string(), 200)).into())
    }

    fn reset(&mut self, seed: u64) -> Result<()> {
        (self.start, self.calls) = (Invocation::seeded(seed), Vec::new());
        self.inner_library()?.reset(seed)
    }

    fn observe(&mut self, requests: &[Request<'_>]) -> Result<Vec<Observation>> {
        let mut observations = self.inner_library()?.observe(requests)?;
        for (request, seen) in requests.iter().zip(&mut observations) {
            self.calls.push(Call::of(request));
            let witness =
                |it: &Self| Witness::Calls { seed: it.start.seed, calls: it.calls.clone(), blamed: 0, expected: None };
            if (seen.is_last || seen.printed.contains(LEAK[0]))
                && let Some(stop) = self.read(&mut seen.printed, witness)?
            {
                seen.outcome = Err(stop);
            }
        }
        Ok(observations)
    }
}
