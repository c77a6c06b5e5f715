//! Runs any program at a terminal, in a new process for each run: one that is started afresh, or the fork of a host.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail};

use super::forks::{self, ForkEvent, Forker};
use crate::model::input::Input;
use crate::model::limits::Limits;
use crate::model::subject::{Crash, Invocation, Limit, NeedsProcess, Overrun, Reply, Runner, Stop, Subject};
use crate::sandbox::child::{Child, Launch};
use crate::sandbox::platform::{self, Ending, Received, Terminal};
use crate::sandbox::watchdog::Watchdog;
use crate::sandbox::{Scratch, Workspace};

/// The wait between two checks grows from the first of these to the second.
const PATIENCE: [Duration; 2] = [Duration::from_micros(200), Duration::from_millis(5)];
/// Where the system cannot tell that a program reads, this much quiet is taken to mean it:
/// after a prompt, after a full line, and after no output at all.
const QUIET_SECONDS: [f64; 3] = [0.05, 0.6, 2.0];
/// After this long, a new host is quicker than waiting for a run to end.
const ABANDONING: Duration = Duration::from_millis(50);
/// How `Hooks.mark` reports false and true.
const MARKS: [&str; 2] = ["\x1b_nimgrade0\x1b\\", "\x1b_nimgrade1\x1b\\"];

/// Cuts the report of an uncaught error off the end of what a program printed in a folder.
pub type TakeCrash = Box<dyn Fn(&mut String, &Path) -> Result<Option<Stop>>>;

pub struct Process<'a> {
    // Before the scratch folder, which is removed once the process is dead.
    running: Option<(Child, Terminal)>,
    workspace: &'a Workspace,
    launch: Launch,
    host: Option<Forker>,
    /// Variables for a run that is no fork.
    alone: Vec<(&'static str, OsString)>,
    /// What is running is the host.
    is_forking: bool,
    /// A new process costs as little as a host's run does.
    starts_quickly: bool,
    /// The latest run still waits for input.
    is_waiting: bool,
    scratch: Scratch,
    watchdog: Watchdog,
    take_crash: TakeCrash,
    status: Option<i32>,
}

impl<'a> Process<'a> {
    pub(super) fn new(
        workspace: &'a Workspace,
        mut launch: Launch,
        mut scratch: Scratch,
        limits: Limits,
        take_crash: TakeCrash,
    ) -> Result<Self> {
        scratch.keep_contents()?;
        launch.path.insert(0, workspace.console_commands.clone());
        launch.readable.push(workspace.console_commands.clone());
        Ok(Self {
            running: None,
            workspace,
            host: None,
            alone: Vec::new(),
            is_forking: false,
            starts_quickly: false,
            is_waiting: false,
            launch: launch.limited(&limits),
            scratch,
            watchdog: Watchdog::new(limits),
            take_crash,
            status: None,
        })
    }

    /// Only on Linux can the grader make sure that a fork has left nothing behind.
    pub(super) fn forking(self, host: Forker) -> Self {
        Self { host: cfg!(target_os = "linux").then_some(host), ..self }
    }

    /// Elsewhere than on Linux, each read is waited for.
    pub(super) fn starting_quickly(self) -> Self {
        Self { starts_quickly: platform::shows_reads(), ..self }
    }

    pub(super) fn alone_with(self, alone: Vec<(&'static str, OsString)>) -> Self {
        Self { alone, ..self }
    }

    /// Ends any run in progress. False if the host cannot be trusted with another.
    fn is_ready_to_fork(&mut self) -> Result<bool> {
        let Some((child, terminal)) = self.running.as_mut().filter(|_| self.is_forking) else { return Ok(false) };
        if self.is_waiting {
            child.kill_children();
        }
        let mut bytes = Vec::new();
        while self.is_waiting {
            if terminal.screen.read(&mut bytes, ABANDONING)? != Received::Bytes || bytes.len() > 1 << 16 {
                return Ok(false);
            }
            self.is_waiting = !matches!(forks::take_event(&mut bytes, 0), Some(ForkEvent::Ended(_)));
        }
        Ok(child.is_childless() && child.ending()?.is_none())
    }

    fn listen(&mut self) -> Result<Reply> {
        let Some((child, terminal)) = &mut self.running else { bail!("no program is running") };
        let mut step = self.watchdog.step(&self.scratch);
        let marks_reads = self.is_forking && self.host.as_ref().is_some_and(Forker::marks_reads);
        let (mut bytes, mut patience) = (Vec::new(), PATIENCE[usize::from(marks_reads)]);
        // A program most often reads right after it has printed.
        let mut has_just_printed = false;
        // Set once the program has stopped, which holds as soon as its output is drained.
        let mut stopped: Option<Option<Ending>> = None;
        let outcome = loop {
            let seen = bytes.len();
            let looks_at_once = stopped.is_some() || has_just_printed && !marks_reads;
            let received = terminal.screen.read(&mut bytes, if looks_at_once { Duration::ZERO } else { patience })?;
            has_just_printed = received == Received::Bytes;
            if bytes.len() > self.launch.limits.output_kb * 1024 {
                break Err(Limit::Output);
            }
            if self.is_forking {
                match (forks::take_event(&mut bytes, seen), received, stopped) {
                    (Some(ForkEvent::Reads), ..) => break Ok(None),
                    (Some(ForkEvent::Ended(Some(status))), ..) => break Ok(Some(Ending::Status(status))),
                    (Some(ForkEvent::Ended(None)), ..) => bail!(NeedsProcess("a signal ended it".to_owned())),
                    (None, Received::Nothing | Received::Closed, Some(ending)) if marks_reads || ending.is_some() => {
                        bail!(NeedsProcess("it goes around sys.stdin, or has ended its host".to_owned()))
                    }
                    _ => {}
                }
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
                    if !looks_at_once {
                        patience = (patience * 2).min(PATIENCE[1]);
                    }
                }
            }
            if let Some(limit) = step.look(child, received != Received::Bytes)? {
                break Err(limit);
            }
        };
        // The watchdog looks at the disk during a slow reply. For quick ones, once in a run is enough.
        let has_ended = outcome != Ok(None);
        let outcome = if has_ended && outcome.is_ok() && step.disk_is_full() { Err(Limit::Disk) } else { outcome };
        drop(step);
        if has_ended && outcome != Err(Limit::Disk) {
            self.scratch.ensure_room()?;
        }
        let mut output = String::from_utf8_lossy(&bytes).into_owned();
        let returned =
            [false, true].into_iter().zip(MARKS).filter_map(|(value, mark)| Some((output.rfind(mark)?, value))).max();
        MARKS.iter().chain([&forks::READS]).for_each(|mark| output = output.replace(mark, ""));
        self.status = if let Ok(Some(Ending::Status(status))) = outcome { Some(status) } else { None };
        let stop = match outcome {
            Ok(None) => Stop::Waiting,
            Ok(Some(ending)) => self.explain(ending, &mut output)?,
            Err(limit) => Stop::Over(Overrun { limit, frames: Vec::new(), costly: limit != Limit::Output }),
        };
        self.is_waiting = stop == Stop::Waiting;
        if !self.is_waiting && (!self.is_forking || outcome.is_err()) {
            self.running = None;
        }
        Ok(Reply { returned: returned.map(|(_, value)| value).into_iter().collect(), ..Reply::new(output, stop) })
    }

    /// A status other than 0 is a crash only with a trace: it is for the lab to judge statuses.
    fn explain(&self, ending: Ending, output: &mut String) -> Result<Stop> {
        Ok(match ending {
            Ending::Status(0) => Stop::Exited,
            Ending::Signal("SIGKILL", _) => {
                bail!("the program was killed from outside, perhaps because the machine ran out of memory")
            }
            Ending::Signal(name, meaning) => {
                let signalled = Crash { kind: name.to_owned(), message: meaning.to_owned(), ..Crash::default() };
                (self.take_crash)(output, self.scratch.path())?.unwrap_or(Stop::Crashed(signalled))
            }
            Ending::Status(status)
                if matches!(status, 126 | 127) && self.launch.program.ends_with("sh")
                    || output.contains("error while loading shared libraries") =>
            {
                bail!("the program could not be started: {}", crate::base::text::shorten(output.trim(), 400))
            }
            Ending::Status(_) => (self.take_crash)(output, self.scratch.path())?.unwrap_or(Stop::Exited),
        })
    }
}

impl Subject for Process<'_> {
    fn start(&mut self, run: &Invocation) -> Result<Reply> {
        if self.is_waiting {
            self.scratch.ensure_room()?;
        }
        let request = self.host.as_ref().and_then(|host| host.request(run));
        if request.is_none() || !self.is_ready_to_fork()? {
            self.running = None;
        }
        self.is_forking = request.is_some();
        self.scratch.reset(&run.files)?;
        self.scratch.take_away(&run.absent);
        if self.running.is_none() {
            let host = self.host.as_ref().filter(|_| self.is_forking).map(|host| host.launch(&self.launch));
            let launch = host.unwrap_or_else(|| {
                let mut launch = self.launch.clone();
                launch.env.push((forks::SEED, run.seed.to_string().into()));
                launch.env.extend_from_slice(&self.alone);
                launch.args(&run.args);
                launch
            });
            let (terminal, stdio) = Terminal::open()?;
            let child = Child::spawn(self.workspace, &launch, &self.scratch, stdio, terminal.device())?;
            self.running = Some((child, terminal));
        }
        if let Some(((_, terminal), request)) = self.running.as_mut().zip(request) {
            terminal.type_line(&request)?;
        }
        self.listen()
    }

    fn send(&mut self, input: &Input) -> Result<Reply> {
        if let Some((_, terminal)) = &mut self.running {
            match input {
                Input::Line(line) => terminal.type_line(line)?,
                Input::End => terminal.end_input()?,
                Input::Last(_) => {
                    terminal.type_unfinished(input.text().unwrap_or(""))?;
                    // One end completes the line, and the next tells a loop over lines that there are no more.
                    let reply = self.listen()?.and_then(|| self.send(&Input::End))?;
                    return reply.and_then(|| self.send(&Input::End));
                }
            }
        }
        self.listen()
    }

    fn status(&self) -> Option<i32> {
        self.status
    }

    fn file(&self, path: &str) -> Option<Vec<u8>> {
        self.scratch.read(path, self.launch.limits.largest_file())
    }

    fn runner(&self) -> Runner {
        if self.starts_quickly || self.host.as_ref().is_some_and(Forker::marks_reads) {
            Runner::Host
        } else {
            Runner::Process
        }
    }

    fn switch_to_processes(&mut self) -> Result<bool> {
        self.running = None;
        Ok(self.host.take().is_some())
    }

    fn switch_to_plain(&mut self) -> Result<()> {
        self.launch.env.push(forks::real_pauses(&self.launch.limits));
        self.watchdog = Watchdog::new(self.launch.limits);
        self.switch_to_processes().map(drop)
    }
}
