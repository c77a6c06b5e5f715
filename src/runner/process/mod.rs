//! Runs any program as a new process for each run, at a terminal.

pub mod c;
pub mod command;
pub mod python;

use std::time::Duration;

use anyhow::{Result, bail};

use super::child::{Child, Launch};
use super::java::build::Build;
use super::java::trace;
use super::platform::{Ending, Received, Terminal};
use super::watchdog::Watchdog;
use super::{Scratch, Workshop};
use crate::lab::settings::Limits;
use crate::program::{Crash, END_OF_INPUT, Limit, Overrun, Program, Reply, Stop};

/// The wait between two checks grows from the first of these to the second.
const PATIENCE: [Duration; 2] = [Duration::from_micros(200), Duration::from_millis(5)];
/// Where the system cannot tell that a program reads, this much quiet is taken to mean it:
/// after a prompt, after a full line, and after no output at all.
const QUIET_SECONDS: [f64; 3] = [0.05, 0.6, 2.0];
/// How `Hooks.mark` reports false and true.
const MARKS: [&str; 2] = ["\x1b_nimgrade0\x1b\\", "\x1b_nimgrade1\x1b\\"];

pub struct Process<'a> {
    // Before the scratch folder, which is removed once the process is dead.
    running: Option<(Child, Terminal)>,
    workshop: &'a Workshop,
    launch: Launch,
    scratch: Scratch,
    watchdog: Watchdog,
    build: Option<&'a Build>,
}

impl<'a> Process<'a> {
    pub(super) fn new(
        workshop: &'a Workshop,
        launch: Launch,
        mut scratch: Scratch,
        limits: Limits,
        build: Option<&'a Build>,
    ) -> Result<Self> {
        scratch.keep_contents()?;
        Ok(Self {
            running: None,
            workshop,
            launch: launch.limited(&limits),
            scratch,
            watchdog: Watchdog::new(limits),
            build,
        })
    }

    fn listen(&mut self) -> Result<Reply> {
        let Some((child, terminal)) = &mut self.running else { bail!("no program is running") };
        let mut step = self.watchdog.step(&self.scratch);
        let (mut bytes, mut patience) = (Vec::new(), PATIENCE[0]);
        // Set once the program has stopped, which holds as soon as its output is drained.
        let mut stopped: Option<Option<Ending>> = None;
        let outcome = loop {
            let received =
                terminal.screen.read(&mut bytes, if stopped.is_some() { Duration::ZERO } else { patience })?;
            if bytes.len() > self.launch.limits.output_kb * 1024 {
                break Err(Limit::Output);
            }
            match (received, stopped) {
                (Received::Bytes, _) => stopped = None,
                (_, Some(ending)) => break Ok(ending),
                (_, None) => {
                    let quiet = QUIET_SECONDS[bytes.last().map_or(2, |last| usize::from(*last == b'\n'))];
                    let quiet = if cfg!(target_os = "linux") { QUIET_SECONDS[2] } else { quiet };
                    stopped = match child.ending()? {
                        // Without a pseudo-terminal, the last output may still be on its way.
                        Some(_)
                            if terminal.device().is_none() && received != Received::Closed && step.quiet < quiet =>
                        {
                            None
                        }
                        Some(ending) => Some(Some(ending)),
                        None => terminal.is_awaited(child)?.unwrap_or(step.quiet >= quiet).then_some(None),
                    };
                    patience = (patience * 2).min(PATIENCE[1]);
                }
            }
            if let Some(limit) = step.look(child, received != Received::Bytes)? {
                break Err(limit);
            }
        };
        let outcome = if outcome.is_ok() && step.disk_is_full() { Err(Limit::Disk) } else { outcome };
        drop(step);
        let mut output = String::from_utf8_lossy(&bytes).into_owned();
        let returned =
            [false, true].into_iter().zip(MARKS).filter_map(|(value, mark)| Some((output.rfind(mark)?, value))).max();
        MARKS.iter().for_each(|mark| output = output.replace(mark, ""));
        let stop = match outcome {
            Ok(None) => Stop::Waiting,
            Ok(Some(ending)) => self.explain(ending, &mut output)?,
            Err(limit) => Stop::Over(Overrun { limit, frames: Vec::new(), costly: limit != Limit::Output }),
        };
        if stop != Stop::Waiting {
            self.running = None;
        }
        Ok(Reply { output, stop, returned: returned.map(|(_, value)| value).into_iter().collect() })
    }

    /// A status other than 0 is a crash only with a trace: the handout says nothing about statuses.
    fn explain(&self, ending: Ending, output: &mut String) -> Result<Stop> {
        const NOT_STARTED: [&str; 3] = [
            "Error occurred during initialization of VM",
            "Could not create the Java Virtual Machine",
            "error while loading shared libraries",
        ];
        Ok(match ending {
            Ending::Status(0) => Stop::Exited,
            Ending::Signal("SIGKILL", _) => {
                bail!("the program was killed from outside, perhaps because the machine ran out of memory")
            }
            Ending::Signal(name, meaning) => {
                Stop::Crashed(Crash { kind: name.to_owned(), message: meaning.to_owned(), frames: Vec::new() })
            }
            Ending::Status(status)
                if matches!(status, 126 | 127) && self.launch.program.ends_with("sh")
                    || NOT_STARTED.iter().any(|text| output.contains(text)) =>
            {
                bail!("the program could not be started: {}", crate::text::shorten(output.trim(), 400))
            }
            Ending::Status(_) => match trace::take_printed(output, self.build) {
                Some(crash) => trace::stop(crash),
                None => python::take_traceback(output, self.scratch.path()).unwrap_or(Stop::Exited),
            },
        })
    }
}

impl Program for Process<'_> {
    fn start(&mut self, seed: u64) -> Result<Reply> {
        self.running = None;
        self.scratch.clear();
        let mut launch = self.launch.clone();
        launch.env.push(("NIMGRADE_SEED", seed.to_string().into()));
        let (terminal, stdio) = Terminal::open()?;
        self.running = Some((Child::spawn(self.workshop, &launch, &self.scratch, stdio, terminal.device())?, terminal));
        self.listen()
    }

    fn send(&mut self, line: &str) -> Result<Reply> {
        if let Some((_, terminal)) = &mut self.running {
            if line == END_OF_INPUT { terminal.end_input() } else { terminal.type_line(line) }?;
        }
        self.listen()
    }
}
