//! Listens to a framework's runner, and starts it again past each test that has ended it.
//!
//! The runner sends packets of fields with zero bytes between them: `begin`, `end` or `done`, and then those of [`report`].
//! One that forks for each run also says when that fork is `gone`, and then waits to be asked for another.

use std::cell::Cell;

use anyhow::{Result, bail};

use super::{TestEnd, TestJob, TestReport};
use crate::lang::Settings;
use crate::lang::wire::{self, Heard, Link};
use crate::model::limits::Limits;
use crate::model::source::{DataFile, Place};
use crate::model::subject::{Crash, Frame};
use crate::sandbox::child::Launch;
use crate::sandbox::watchdog::Watchdog;
use crate::sandbox::{Scratch, Workspace};

/// Holds all that is ours in the folder of a run.
pub const OWN_FOLDER: &str = ".nimgrade";
const MOST_STARTS: usize = 200;
/// Loading a file of tests, or setting up a class of them, may take so many times as long as one test.
const TIME_TO_SET_UP: f64 = 3.0;

/// Tells a runner to fork for each run.
pub const FORKS: &str = "NIMGRADE_FORKS";

/// Where a runner waits between runs of one student's tests, on versions that have the same files.
#[derive(Default)]
pub struct WarmRunner(Cell<Option<(Link, Scratch, Vec<String>)>>);

pub struct Driver<'a> {
    pub workspace: &'a Workspace,
    pub settings: &'a Settings,
    pub job: &'a TestJob<'a>,
    /// The runner and what it needs, with paths in [`OWN_FOLDER`].
    pub own_files: Vec<DataFile>,
    pub launch: &'a dyn Fn(&Scratch) -> Launch,
    /// The file of a frame, from what the runner calls it.
    pub file_of: &'a dyn Fn(&str) -> Option<String>,
}

struct Stop {
    /// What had begun and not ended, and whether each is a test or holds tests.
    open: Vec<(String, bool)>,
    end: TestEnd,
}

/// The lab's files come first, since what is there already wins.
pub fn lay_out(workspace: &Workspace, settings: &Settings, job: &TestJob<'_>) -> Result<Scratch> {
    let scratch = workspace.scratch()?;
    for files in [job.tests, &settings.provided, job.work] {
        scratch.furnish(files)?;
    }
    Ok(scratch)
}

impl Driver<'_> {
    pub fn run(&self) -> Result<Vec<TestReport>> {
        let (mut reports, mut skip) = (Vec::new(), self.job.skip.clone());
        for _ in 0..MOST_STARTS {
            let Some(Stop { mut open, end }) = self.attempt(&skip, &mut reports)? else { break };
            // A framework may have no way to leave out one test, and then its parent has to go.
            open.retain(|(id, _)| !skip.contains(id));
            let Some((id, is_test)) = open.pop() else { break };
            reports.push(TestReport::new(&id, is_test, end));
            if id.is_empty() {
                break;
            }
            skip.extend(reports.iter().filter(|report| report.is_test).map(|report| report.id.clone()));
            skip.push(id);
            skip.sort();
            skip.dedup();
        }
        Ok(reports)
    }

    fn paths(&self) -> Vec<String> {
        self.job.work.iter().chain(self.job.tests).map(|file| file.path.clone()).collect()
    }

    fn start(&self, skip: &[String]) -> Result<(Link, Scratch)> {
        let skip = DataFile { path: format!("{OWN_FOLDER}/skip"), bytes: skip.join("\n").into() };
        let warm = self.job.warm.and_then(|warm| warm.0.take());
        if let Some((mut link, scratch, _)) = warm.filter(|(.., paths)| *paths == self.paths()) {
            let labs = || self.job.tests.iter().chain(&self.settings.provided);
            let work = self.job.work.iter().filter(|file| labs().all(|it| it.path != file.path));
            scratch.reset(&Vec::from_iter(work.cloned().chain([skip])))?;
            link.queue(wire::START, &[]);
            return Ok((link, scratch));
        }

        let mut scratch = lay_out(self.workspace, self.settings, self.job)?;
        for file in &self.own_files {
            scratch.write(&format!("{OWN_FOLDER}/{}", file.path), &file.bytes)?;
        }
        scratch.write(&skip.path, &skip.bytes)?;
        scratch.keep_contents()?;
        let launch = (self.launch)(&scratch).limited(&self.settings.limits);
        Ok((Link::spawn(self.workspace, &launch, &scratch)?, scratch))
    }

    /// Only if nothing of the run is left.
    fn keep_warm(&self, scratch: Scratch, mut link: Link) -> Result<()> {
        let Some(warm) = self.job.warm else { return Ok(()) };
        let heard = link.receive(&mut Watchdog::for_unwinding().step(&scratch))?;
        if matches!(heard, Heard::Packet(_, word) if word == b"gone") && link.child.usage().tasks == 1 {
            warm.0.set(Some((link, scratch, self.paths())));
        }
        Ok(())
    }

    /// Nothing, if the runner gets to its end.
    fn attempt(&self, skip: &[String], reports: &mut Vec<TestReport>) -> Result<Option<Stop>> {
        // In this order, so that the runner is killed before its folder goes.
        let (scratch, mut link);
        (link, scratch) = self.start(skip)?;
        let limits = self.settings.limits;

        let mut open: Vec<(String, bool)> = Vec::new();
        loop {
            let mut watchdog = match open.last() {
                None => Watchdog::for_tools(),
                Some((_, true)) => Watchdog::new(limits),
                Some((_, false)) => Watchdog::new(Limits {
                    cpu_seconds: TIME_TO_SET_UP * limits.cpu_seconds,
                    idle_seconds: TIME_TO_SET_UP * limits.idle_seconds,
                    ..limits
                }),
            };
            let packet = match link.receive(&mut watchdog.step(&scratch))? {
                Heard::Packet(_, bytes) => String::from_utf8_lossy(&bytes).into_owned(),
                _ if open.is_empty() => bail!("the tests' runner could not be started. {}", link.last_words()),
                Heard::Over(limit) => return Ok(Some(Stop { open, end: TestEnd::Over(limit) })),
                Heard::Gone => return Ok(Some(Stop { open, end: TestEnd::Exited })),
            };
            match packet.split('\0').collect::<Vec<_>>()[..] {
                ["begin", id, role] => open.push((id.to_owned(), role == "test")),
                ["end", id, role, ref fields @ ..] => {
                    open.retain(|(begun, _)| begun != id);
                    let report = self.report(id, role == "test", fields).filter(|it| !skip.contains(&it.id));
                    reports.extend(report.filter(|it| it.is_test || it.end != TestEnd::Passed));
                }
                ["gone"] if open.is_empty() => bail!("the tests' runner has ended. {}", link.last_words()),
                ["gone"] => return Ok(Some(Stop { open, end: TestEnd::Exited })),
                _ => return self.keep_warm(scratch, link).map(|()| None),
            }
        }
    }

    fn report(&self, id: &str, is_test: bool, fields: &[&str]) -> Option<TestReport> {
        let &[status, kind, message, frames, weight, score, printed] = fields else { return None };
        let frame = |line: &str| {
            let [source, line, method] = line.split('\t').collect::<Vec<_>>()[..] else { return None };
            let place = (self.file_of)(source).zip(line.parse().ok()).map(|(file, line)| Place { file, line });
            Some(Frame { method: method.to_owned(), place })
        };
        let crash = || Crash {
            kind: kind.to_owned(),
            message: message.to_owned(),
            frames: frames.lines().filter_map(frame).collect(),
            ..Crash::default()
        };
        let end = match status {
            "passed" => TestEnd::Passed,
            "skipped" => TestEnd::Skipped,
            "failed" => TestEnd::Failed(crash()),
            "misfit" => TestEnd::Misfit(message.to_owned()),
            _ => TestEnd::Crashed(crash()),
        };
        let number = |text: &str| text.parse().ok().filter(|number: &f64| number.is_finite());
        let (weight, score) = (number(weight), number(score));
        Some(TestReport { weight, score, printed: printed.to_owned(), ..TestReport::new(id, is_test, end) })
    }
}
