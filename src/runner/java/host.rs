//! Runs a submission in its warm JVM.

use std::collections::BTreeSet;
use std::fmt;

use anyhow::{Result, bail};

use super::build::Build;
use super::rewrite::{self, Target};
use super::support::{Role, Support};
use super::wire::{self, Heard, Jvm};
use crate::lab::settings::Limits;
use crate::program::{Crash, END_OF_INPUT, Frame, Limit, Overrun, Program, Reply, Stop};
use crate::runner::watchdog::Watchdog;
use crate::runner::{Scratch, Workshop};

/// A loop already known to be endless is stopped after this many reports that it is busy.
const SLICES_IN_A_KNOWN_LOOP: usize = 4;
const MOST_VALUES: usize = 1 << 20;
/// Sleeping is free in the host, but at a terminal this much of it between two reads is a hang.
const LONGEST_SLEEP_SECONDS: f64 = 100.0;

/// The host cannot run this program faithfully. The process runner can.
#[derive(Debug)]
pub struct Unfit(String);

impl fmt::Display for Unfit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the Java host cannot run this program: {}", self.0)
    }
}

impl std::error::Error for Unfit {}

/// A JVM that is started early, while the compiler still works.
pub struct Standby {
    // Before the scratch folder, which is removed once the JVM is dead.
    pub(super) jvm: Option<Jvm>,
    scratch: Scratch,
}

impl Standby {
    pub fn start(workshop: &Workshop, support: &Support, limits: &Limits) -> Result<Self> {
        let mut standby = Self { jvm: None, scratch: workshop.scratch()? };
        standby.jvm = Some(standby.spawn(workshop, support, limits)?);
        Ok(standby)
    }

    fn spawn(&self, workshop: &Workshop, support: &Support, limits: &Limits) -> Result<Jvm> {
        let launch =
            support.launch(Role::Student, &self.scratch, limits.memory_mb / 2, None, "nimgrade.Host").limited(limits);
        Jvm::spawn(workshop, &launch, &self.scratch)
    }
}

#[derive(PartialEq)]
enum State {
    /// The JVM has not been given the classes.
    Fresh,
    Waiting,
    /// The run is over, or has been told to end.
    Unwinding,
}

pub struct Host<'a> {
    workshop: &'a Workshop,
    support: &'a Support,
    pub(super) build: &'a Build,
    limits: Limits,
    classes: Vec<(String, Vec<u8>)>,
    pub(super) standby: Standby,
    state: State,
    /// The program goes around System.in and System.out.
    direct: bool,
    watchdog: Watchdog,
    endless_loops: BTreeSet<String>,
    /// The results of the method calls in progress.
    values: Vec<Vec<u8>>,
}

impl<'a> Host<'a> {
    pub fn new(
        workshop: &'a Workshop,
        support: &'a Support,
        build: &'a Build,
        limits: Limits,
        standby: Standby,
    ) -> Result<Self> {
        let classes = build.rewritten(Target::Host).map_err(|error| Unfit(error.to_string()))?;
        let direct = build.classes.iter().any(|class| class.source.is_some() && rewrite::needs_process(&class.file));
        let watchdog = Watchdog::new(limits);
        Ok(Self {
            workshop,
            support,
            build,
            limits,
            classes,
            standby,
            state: State::Fresh,
            watchdog,
            direct,
            endless_loops: BTreeSet::new(),
            values: Vec::new(),
        })
    }

    /// Gets a JVM ready for a run: the old one if it has unwound, and else a new one.
    fn ready(&mut self) -> Result<&mut Jvm> {
        let mut last_words = String::new();
        for _ in 0..3 {
            let mut jvm = match self.standby.jvm.take() {
                Some(jvm) => jvm,
                None => {
                    self.state = State::Fresh;
                    self.standby.spawn(self.workshop, self.support, &self.limits)?
                }
            };
            if self.state == State::Waiting {
                jvm.queue(wire::ABANDON, &[]);
            }
            let mut watchdog =
                if self.state == State::Fresh { Watchdog::for_tools() } else { Watchdog::for_unwinding() };
            let mut step = watchdog.step(&self.standby.scratch);
            let mut heard = jvm.receive(&mut step)?;
            while matches!(heard, Heard::Packet(tag, _) if tag != wire::READY)
                && step.look(&mut jvm.child, false)?.is_none()
            {
                heard = jvm.receive(&mut step)?;
            }
            if matches!(heard, Heard::Packet(wire::READY, _)) {
                if self.state == State::Fresh {
                    self.classes.iter().for_each(|(name, bytes)| jvm.queue(wire::CLASS, &[name.as_bytes(), bytes]));
                }
                self.standby.scratch.clear();
                return Ok(self.standby.jvm.insert(jvm));
            }
            if self.state == State::Fresh {
                last_words = jvm.last_words();
            }
        }
        bail!("the JVM does not start. {last_words}")
    }

    /// Starts a run. Gives its first reply, and the results of any calls that it makes.
    pub(super) fn request(&mut self, request: &str) -> Result<(Reply, Vec<Vec<u8>>)> {
        self.values.clear();
        self.ready()?.queue(wire::START, &[request.as_bytes()]);
        Ok((self.listen()?, std::mem::take(&mut self.values)))
    }

    fn listen(&mut self) -> Result<Reply> {
        let Some(jvm) = &mut self.standby.jvm else { bail!("no program is running") };
        let mut step = self.watchdog.step(&self.standby.scratch);
        let (mut output, mut pending, mut returned) = (Vec::new(), Vec::new(), Vec::new());
        let (mut frames, mut slices) = (Vec::<Frame>::new(), 0);
        let mut kill = false;
        let over = |limit: Limit, frames: Vec<Frame>, costly: bool| Stop::Over(Overrun { limit, frames, costly });
        let mut stop = loop {
            let (tag, bytes) = match jvm.receive(&mut step)? {
                Heard::Packet(tag, bytes) => (tag, bytes),
                Heard::Over(limit) => {
                    kill = true;
                    output.append(&mut pending);
                    break over(limit, frames, true);
                }
                Heard::Gone => bail!(Unfit(format!("its JVM ended. {}", jvm.last_words()))),
            };
            match tag {
                wire::OUTPUT if output.len() > 2 * self.limits.output_kb * 1024 + (1 << 16) => {
                    bail!(Unfit("it writes to the pipe".to_owned()))
                }
                wire::OUTPUT => {
                    pending.clear();
                    output.extend(bytes);
                }
                wire::PENDING => pending = bytes,
                wire::RETURNED => returned = vec![bytes == b"1"],
                wire::VALUE if self.values.len() < MOST_VALUES => self.values.push(bytes),
                wire::WAITING => break Stop::Waiting,
                wire::EXITED => break Stop::Exited,
                wire::CRASHED => {
                    let crash = self.build.crash(&String::from_utf8_lossy(&bytes));
                    if is_our_doing(&crash) {
                        bail!(Unfit(format!("{}: {}", crash.kind, crash.message)));
                    }
                    kill = crash.kind == "java.lang.OutOfMemoryError";
                    break super::trace::stop(crash);
                }
                wire::BUSY => {
                    slices += 1;
                    if !bytes.is_empty() {
                        frames = self.build.frames(&String::from_utf8_lossy(&bytes));
                    }
                    let known = slices >= SLICES_IN_A_KNOWN_LOOP
                        && own_place(&frames).is_some_and(|place| self.endless_loops.contains(&place));
                    let flood = output.len() > self.limits.output_kb * 1024;
                    if flood || known {
                        jvm.queue(wire::ABANDON, &[]);
                        break over(if flood { Limit::Output } else { Limit::Cpu }, frames, false);
                    }
                    jvm.queue(wire::GO_ON, &[]);
                }
                wire::TIME => {
                    let text = String::from_utf8_lossy(&bytes);
                    let mut seconds = text.lines().map(|millis| millis.parse::<f64>().unwrap_or(0.0) / 1000.0);
                    let spinning = seconds.next() > Some(self.limits.cpu_seconds + self.limits.idle_seconds);
                    if spinning || seconds.next() > Some(LONGEST_SLEEP_SECONDS) {
                        jvm.queue(wire::ABANDON, &[]);
                        break over(if spinning { Limit::Cpu } else { Limit::Idle }, self.build.frames(&text), false);
                    }
                    jvm.queue(wire::GO_ON, &[]);
                }
                _ => bail!(Unfit("it writes to the pipe".to_owned())),
            }
        };
        if let Stop::Over(Overrun { limit: Limit::Cpu, frames, .. }) = &stop {
            self.endless_loops.extend(own_place(frames));
        }
        self.state = if stop == Stop::Waiting { State::Waiting } else { State::Unwinding };
        if self.build.writes_files && !matches!(stop, Stop::Over(_)) && step.disk_is_full() {
            (kill, stop) = (true, over(Limit::Disk, Vec::new(), true));
        }
        if kill {
            self.standby.jvm = None;
        }
        Ok(Reply { output: String::from_utf8_lossy(&output).into(), stop, returned })
    }
}

/// The innermost line of the student's own that a busy program is on.
fn own_place(frames: &[Frame]) -> Option<String> {
    frames.iter().find_map(|frame| frame.place.as_ref()).map(|place| format!("{}:{}", place.file, place.line))
}

/// An error that the rewriter or a stand-in class may have caused.
fn is_our_doing(crash: &Crash) -> bool {
    let kind = crash.kind.strip_prefix("java.lang.").unwrap_or("");
    matches!(kind, "VerifyError" | "ClassFormatError" | "IncompatibleClassChangeError" | "NoSuchMethodError")
        || crash.message.contains("nimgrade.")
}

impl Program for Host<'_> {
    fn start(&mut self, seed: u64) -> Result<Reply> {
        if self.direct {
            bail!(Unfit("it goes around System.in and System.out".to_owned()));
        }
        Ok(self.request(&format!("{seed}\n{}", self.build.main.as_deref().unwrap_or("")))?.0)
    }

    fn send(&mut self, line: &str) -> Result<Reply> {
        if let Some(jvm) = &mut self.standby.jvm {
            let bytes = if line == END_OF_INPUT { String::new() } else { format!("{line}\n") };
            jvm.queue(wire::LINE, &[bytes.as_bytes()]);
        }
        self.listen()
    }
}
