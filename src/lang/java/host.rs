//! Runs a submission in its warm JVM.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Result, bail};

use super::build::Build;
use super::rewrite::{self, Rewriting};
use super::support::{JvmJob, Support};
use crate::lang::forks;
use crate::lang::wire::{self, Heard, Link};
use crate::model::input::Input;
use crate::model::limits::Limits;
use crate::model::source::DataFile;
use crate::model::subject::{Crash, Frame, Invocation, Limit, NeedsProcess, Overrun, Reply, Stop};
use crate::model::value::Value;
use crate::sandbox::watchdog::Watchdog;
use crate::sandbox::{Scratch, Workspace};

/// A loop that hangs on one input may be merely long on the next, so it is waited for this often. In other languages,
/// nothing more is run after as many hangs.
const HANGS_UNTIL_ENDLESS: usize = 10;
/// After those it is stopped at this many reports that it is busy.
const SLICES_IN_AN_ENDLESS_LOOP: usize = 4;
const MOST_VALUES: usize = 1 << 20;
/// Sleeping is free in the host, but at a terminal this much of it between two reads is a hang.
const LONGEST_SLEEP_SECONDS: f64 = 100.0;

/// A JVM that is started early, while the compiler still works.
pub struct HostJvm {
    // Before the scratch folder, which is removed once the JVM is dead.
    pub jvm: Option<Link>,
    scratch: Scratch,
    /// Each JVM is used once, and makes its pauses.
    is_plain: bool,
}

impl HostJvm {
    pub fn start(workspace: &Workspace, support: &Support, limits: &Limits) -> Result<Self> {
        let mut hosted = Self { jvm: None, scratch: workspace.scratch()?, is_plain: false };
        hosted.jvm = Some(hosted.spawn(workspace, support, limits)?);
        Ok(hosted)
    }

    /// Gives every run these files.
    pub fn furnish(&mut self, data: &[DataFile]) -> Result<()> {
        self.scratch.furnish(data)?;
        self.scratch.keep_contents()
    }

    fn spawn(&self, workspace: &Workspace, support: &Support, limits: &Limits) -> Result<Link> {
        let mut launch =
            support.launch(JvmJob::Student, &self.scratch, limits.memory_mb / 2, &[], "nimgrade.Host").limited(limits);
        launch.env.extend(self.is_plain.then(|| forks::real_pauses(limits)));
        Link::spawn(workspace, &launch, &self.scratch)
    }
}

#[derive(PartialEq)]
enum HostState {
    /// The JVM has not been given the classes.
    Fresh,
    Waiting,
    /// The run is over, or has been told to end.
    Unwinding,
}

pub struct Host<'a> {
    pub workspace: &'a Workspace,
    pub support: &'a Support,
    pub build: Arc<Build>,
    pub limits: Limits,
    /// Each one's name and bytes, or why they cannot be rewritten.
    classes: Result<Vec<(String, Vec<u8>)>, String>,
    rewriting: Rewriting,
    pub hosted: HostJvm,
    state: HostState,
    /// The program goes around System.in and System.out.
    direct: bool,
    watchdog: Watchdog,
    hangs: Hangs,
    /// The answers that came with the latest reply.
    pub values: Vec<Vec<u8>>,
    /// Its session is that of an oracle, for good.
    pub is_oracle: bool,
    pub status: Option<i32>,
}

impl<'a> Host<'a> {
    pub fn new(
        workspace: &'a Workspace,
        support: &'a Support,
        build: Arc<Build>,
        limits: Limits,
        hosted: HostJvm,
    ) -> Self {
        let classes = build.rewritten(Rewriting::Host).map_err(|error| error.to_string());
        let direct = build.classes.iter().any(|class| class.source.is_some() && rewrite::needs_process(&class.file));
        let watchdog = Watchdog::new(limits);
        Self {
            workspace,
            support,
            build,
            limits,
            classes,
            rewriting: Rewriting::Host,
            hosted,
            state: HostState::Fresh,
            watchdog,
            direct,
            hangs: Hangs::default(),
            values: Vec::new(),
            is_oracle: false,
            status: None,
        }
    }

    pub fn switch_to_plain(&mut self) {
        self.watchdog = Watchdog::new(self.limits);
        self.hosted.is_plain = true;
        self.set_counting(false);
    }

    /// A JVM keeps the classes that it was given, so other ones need a new JVM.
    pub fn set_counting(&mut self, is_counting: bool) {
        let usual = if self.hosted.is_plain { Rewriting::PlainHost } else { Rewriting::Host };
        let wanted = if is_counting { Rewriting::Counting } else { usual };
        if std::mem::replace(&mut self.rewriting, wanted) != wanted {
            self.classes = self.build.rewritten(wanted).map_err(|error| error.to_string());
            self.hosted.jvm = None;
            self.hangs = Hangs::default();
        }
    }

    /// Gets a JVM ready for a run: the old one if it has unwound, and else a new one.
    pub fn ready(&mut self, files: &[DataFile]) -> Result<&mut Link> {
        let classes = self.classes.as_ref().map_err(|why| NeedsProcess(why.clone()))?;
        let mut last_words = String::new();
        if self.hosted.is_plain {
            self.hosted.jvm = None;
        }
        for _ in 0..3 {
            let mut jvm = match self.hosted.jvm.take() {
                Some(jvm) => jvm,
                None => {
                    self.state = HostState::Fresh;
                    self.hosted.spawn(self.workspace, self.support, &self.limits)?
                }
            };
            if self.state == HostState::Waiting {
                jvm.queue(wire::ABANDON, &[]);
            }
            let mut watchdog =
                if self.state == HostState::Fresh { Watchdog::for_tools() } else { Watchdog::for_unwinding() };
            let mut step = watchdog.step(&self.hosted.scratch);
            let mut heard = jvm.receive(&mut step)?;
            while matches!(heard, Heard::Packet(tag, _) if tag != wire::READY)
                && step.look(&mut jvm.child, false)?.is_none()
            {
                heard = jvm.receive(&mut step)?;
            }
            if matches!(heard, Heard::Packet(wire::READY, _)) {
                if self.state == HostState::Fresh {
                    classes.iter().for_each(|(name, bytes)| jvm.queue(wire::CLASS, &[name.as_bytes(), bytes]));
                }
                self.hosted.scratch.reset(files)?;
                return Ok(self.hosted.jvm.insert(jvm));
            }
            if self.state == HostState::Fresh {
                last_words = jvm.last_words();
            }
        }
        bail!("the JVM does not start. {last_words}")
    }

    pub fn start(&mut self, run: &Invocation) -> Result<Reply> {
        if self.direct {
            bail!(NeedsProcess("it goes around System.in and System.out".to_owned()));
        }
        self.set_counting(false);
        let (seed, main) = (run.seed.to_string(), self.build.main.clone().unwrap_or_default());
        let request: Vec<&[u8]> = [&seed, &main].into_iter().chain(&run.args).map(String::as_bytes).collect();
        self.ready(&run.files)?.queue(wire::START, &request);
        self.hosted.scratch.take_away(&run.absent);
        self.listen()
    }

    pub fn send(&mut self, input: &Input) -> Result<Reply> {
        match input {
            Input::Line(line) => self.answer(format!("{line}\n").as_bytes()),
            Input::End => self.answer(&[]),
            Input::Last(_) => self.answer(input.text().unwrap_or("").as_bytes())?.and_then(|| self.answer(&[])),
        }
    }

    pub fn file(&self, path: &str) -> Option<Vec<u8>> {
        self.hosted.scratch.read(path, self.limits.largest_file())
    }

    /// Answers a JVM that waits.
    pub fn answer(&mut self, bytes: &[u8]) -> Result<Reply> {
        if let Some(jvm) = &mut self.hosted.jvm {
            jvm.queue(wire::LINE, &[bytes]);
        }
        self.listen()
    }

    pub fn listen(&mut self) -> Result<Reply> {
        self.values.clear();
        let Some(jvm) = &mut self.hosted.jvm else { bail!("no program is running") };
        let mut step = self.watchdog.step(&self.hosted.scratch);
        let (mut output, mut pending, mut returned) = (Vec::new(), Vec::new(), Vec::new());
        let (mut frames, mut slices) = (Vec::<Frame>::new(), 0);
        let (mut kill, mut waits_at_exit, mut fields) = (false, false, BTreeMap::new());
        let over = |limit: Limit, frames: Vec<Frame>, costly: bool| Stop::Over(Overrun { limit, frames, costly });
        let mut stop = loop {
            let (tag, bytes) = match jvm.receive(&mut step)? {
                Heard::Packet(tag, bytes) => (tag, bytes),
                Heard::Over(limit) => {
                    kill = true;
                    output.append(&mut pending);
                    // Further hangs in one loop soon cost nothing, so they need not end the grading.
                    let is_known = limit == Limit::Cpu && self.hangs.at(&frames) > 0;
                    break over(limit, frames, !is_known);
                }
                Heard::Gone => bail!(NeedsProcess(format!("its JVM ended. {}", jvm.last_words()))),
            };
            match tag {
                wire::OUTPUT if output.len() > 2 * self.limits.output_kb * 1024 + (1 << 16) => {
                    bail!(NeedsProcess("it writes to the pipe".to_owned()))
                }
                wire::OUTPUT => {
                    pending.clear();
                    output.extend(bytes);
                }
                wire::PENDING => pending = bytes,
                wire::RETURNED => returned = vec![bytes == b"1"],
                wire::VALUE if self.values.len() < MOST_VALUES => self.values.push(bytes),
                wire::FIELDS => fields = read_fields(&bytes),
                wire::WAITING => break Stop::Waiting,
                wire::EXITED => {
                    let text = String::from_utf8_lossy(&bytes);
                    waits_at_exit = text.ends_with(" waits");
                    self.status = Some(text.trim_end_matches(" waits").parse().unwrap_or(0));
                    break Stop::Exited;
                }
                wire::CRASHED => {
                    let crash = self.build.crash(&String::from_utf8_lossy(&bytes));
                    if is_our_doing(&crash) {
                        bail!(NeedsProcess(format!("{}: {}", crash.kind, crash.message)));
                    }
                    kill = crash.kind == "java.lang.OutOfMemoryError";
                    break super::trace::stop(crash);
                }
                wire::BUSY => {
                    slices += 1;
                    if !bytes.is_empty() {
                        frames = self.build.frames(&String::from_utf8_lossy(&bytes));
                    }
                    let is_endless =
                        slices >= SLICES_IN_AN_ENDLESS_LOOP && self.hangs.at(&frames) >= HANGS_UNTIL_ENDLESS;
                    let flood = output.len() > self.limits.output_kb * 1024;
                    if flood || is_endless {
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
                _ => bail!(NeedsProcess("it writes to the pipe".to_owned())),
            }
        };
        if let Stop::Over(Overrun { limit: Limit::Cpu, frames, .. }) = &stop {
            self.hangs.count(frames);
        }
        self.state = if stop == Stop::Waiting || waits_at_exit { HostState::Waiting } else { HostState::Unwinding };
        if self.build.writes_files && !matches!(stop, Stop::Over(_)) && step.disk_is_full() {
            (kill, stop) = (true, over(Limit::Disk, Vec::new(), true));
        }
        if self.build.writes_files && !matches!(stop, Stop::Over(Overrun { limit: Limit::Disk, .. })) {
            self.hosted.scratch.ensure_room()?;
        }
        if kill {
            self.hosted.jvm = None;
        }
        Ok(Reply { output: String::from_utf8_lossy(&output).into(), stop, returned, fields })
    }
}

/// What `host/Watched.java` reports.
fn read_fields(packet: &[u8]) -> BTreeMap<String, Value> {
    let Ok(Value::Map(fields)) = wire::values::decode(packet) else { return BTreeMap::new() };
    fields.into_iter().map(|(name, value)| (name.to_string(), value)).collect()
}

/// How often the program has hung on each of its lines.
#[derive(Default)]
struct Hangs(BTreeMap<String, usize>);

impl Hangs {
    fn count(&mut self, frames: &[Frame]) {
        if let Some(place) = own_place(frames) {
            *self.0.entry(place).or_default() += 1;
        }
    }

    fn at(&self, frames: &[Frame]) -> usize {
        own_place(frames).and_then(|place| self.0.get(&place).copied()).unwrap_or(0)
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
