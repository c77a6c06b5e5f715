//! Makes calls through the harness. `harness.c` is the other end.

use anyhow::{Context, Result, bail, ensure};

use super::notation::Native;
use super::routines;
use crate::lang::Program;
use crate::lang::wire::{self, Heard, Link, values};
use crate::model::finding::Finding;
use crate::model::input::Input;
use crate::model::interface::{Interface, Prototype};
use crate::model::library::{Contents, Fit, Library, Observation, Request, Target};
use crate::model::limits::Limits;
use crate::model::notation::Notation;
use crate::model::subject::{Crash, Invocation, Limit, Overrun, Reply, Runner, Stop, Subject};
use crate::model::value::Value;
use crate::sandbox::child::Launch;
use crate::sandbox::platform::{self, Ending};
use crate::sandbox::watchdog::Watchdog;
use crate::sandbox::{Scratch, Workspace};

/// The harness's own timer ends only the one sequence, so the watchdog waits this many times as long.
const WATCHDOG_FACTOR: f64 = 3.0;
const UNREADABLE: &str = "the answer to a call cannot be read";

pub struct Harness<'a> {
    // Before the scratch folder, which is removed once the process is dead.
    link: Option<Link>,
    workspace: &'a Workspace,
    launch: Launch,
    scratch: Scratch,
    watchdog: Watchdog,
    sources: Program,
    interface: Interface,
    fits: Vec<Fit>,
    /// A fork is waiting for requests.
    is_open: bool,
    /// The same files as a program, in a lab that runs it too.
    pub program: Option<Box<dyn Subject + 'a>>,
}

impl<'a> Harness<'a> {
    pub fn new(
        workspace: &'a Workspace,
        mut launch: Launch,
        mut scratch: Scratch,
        sources: &Program,
        interface: &Interface,
        fits: Vec<Fit>,
    ) -> Result<Self> {
        scratch.keep_contents()?;
        let limits = launch.limits;
        launch.args([format!("{:.0}", limits.cpu_seconds * 1e6)]);
        let watchdog = Watchdog::new(Limits { cpu_seconds: limits.cpu_seconds * WATCHDOG_FACTOR, ..limits });
        let (sources, interface) = (sources.clone(), interface.clone());
        Ok(Self {
            link: None,
            workspace,
            launch,
            scratch,
            watchdog,
            sources,
            interface,
            fits,
            is_open: false,
            program: None,
        })
    }

    /// The error is what has ended the program before any call, in a constructor of a global.
    fn connect(&mut self) -> Result<Result<&mut Link, Stop>> {
        let link = match self.link.take() {
            Some(link) => link,
            None => {
                let mut link = Link::spawn(self.workspace, &self.launch, &self.scratch)?;
                self.is_open = false;
                match link.receive(&mut self.watchdog.step(&self.scratch))? {
                    Heard::Packet(wire::VALUE, _) => link,
                    Heard::Over(limit) => return Ok(Err(over(limit))),
                    _ => bail!("the program does not get as far as its first call. {}", link.last_words()),
                }
            }
        };
        Ok(Ok(self.link.insert(link)))
    }

    fn encode(&self, request: &Request<'_>) -> Value {
        let is_meant = |it: &Prototype| {
            it.class == request.class
                && it.name == request.name
                && it.parameters.iter().map(|it| &it.type_name).eq(request.parameters)
        };
        // Any other request is the choice of a probed copy.
        let member = self.interface.prototypes.iter().position(is_meant).map_or(-1, |at| at as i64);
        let on = if let Target::Method(slot) | Target::Field(slot) = request.target { slot.into() } else { -1 };
        let [member, on, keep] = [member, on, request.keep.map_or(-1, i64::from)].map(Value::Integer);
        Value::List(vec![member, on, keep, Value::List(request.args.to_vec())])
    }

    fn receive(&mut self) -> Result<Observation> {
        let link = self.link.as_mut().context("no program is running")?;
        let stop = match link.receive(&mut self.watchdog.step(&self.scratch))? {
            Heard::Packet(_, packet) => {
                return observation(&values::decode(&packet).context(UNREADABLE)?).context(UNREADABLE);
            }
            Heard::Over(limit) => over(limit),
            Heard::Gone => Stop::Exited,
        };
        self.link = None;
        Ok(Observation::last(stop))
    }
}

fn over(limit: Limit) -> Stop {
    Stop::Over(Overrun { limit, frames: Vec::new(), costly: true })
}

fn observation(answer: &Value) -> Option<Observation> {
    let [told, Value::Text(printed)] = answer.items() else { return None };
    let seen = match told {
        // Its object was never made.
        Value::Null => Observation::of(Ok(Value::Null)),
        Value::Integer(0) => Observation::last(Stop::Exited),
        Value::Integer(signal) => Observation::last(match platform::ending_by(*signal as i32) {
            Ending::Signal("SIGVTALRM", _) => over(Limit::Cpu),
            Ending::Signal("SIGXFSZ", _) => over(Limit::Output),
            Ending::Signal(name, meaning) => {
                Stop::Crashed(Crash { kind: name.into(), message: meaning.into(), ..Crash::default() })
            }
            Ending::Status(_) => Stop::Exited,
        }),
        Value::Tuple(parts) => {
            let [classes, message] = &parts[..] else { return None };
            let thrown = Vec::from_iter(
                classes.items().iter().filter_map(|name| Some(name.to_string().rsplit(':').next()?.to_owned())),
            );
            let crash =
                Crash { kind: classes.items().first()?.to_string(), message: message.to_string(), ..Crash::default() };
            Observation { thrown, ..Observation::of(Err(Stop::Crashed(crash))) }
        }
        _ => {
            let [result, Value::List(arguments)] = told.items() else { return None };
            Observation { arguments: arguments.clone(), ..Observation::of(Ok(result.clone())) }
        }
    };
    Some(Observation { printed: printed.clone(), ..seen })
}

impl Library for Harness<'_> {
    fn contents(&mut self) -> Result<Result<Contents, Stop>> {
        if let Err(stop) = self.connect()? {
            return Ok(Err(stop));
        }
        let (language, fits) = (self.sources.language, self.fits.clone());
        let routines = routines::find(language.syntax(), &self.sources.sources);
        let notation: &dyn Notation = if language.key() == "cpp" { &Native::<true> } else { &Native::<false> };
        Ok(Ok(Contents { classes: Vec::new(), routines, notation, fits }))
    }

    fn reset(&mut self, _: u64) -> Result<()> {
        self.scratch.reset(&[])?;
        ensure!(self.connect()?.is_ok(), "the program does not get as far as its first call");
        let link = self.link.as_mut().context("no program is running")?;
        if std::mem::replace(&mut self.is_open, true) {
            link.queue(wire::ABANDON, &[]);
        }
        link.queue(wire::OPEN, &[]);
        Ok(())
    }

    fn observe(&mut self, requests: &[Request<'_>]) -> Result<Vec<Observation>> {
        let packet = values::encode(&Value::List(requests.iter().map(|request| self.encode(request)).collect()));
        let Some(link) = self.link.as_mut().filter(|_| self.is_open) else { return Ok(Vec::new()) };
        link.queue(wire::LINE, &[&packet]);
        let mut observations = Vec::new();
        while observations.len() < requests.len() && self.is_open {
            let seen = self.receive()?;
            self.is_open = !seen.is_last;
            observations.push(seen);
        }
        Ok(observations)
    }
}

impl Subject for Harness<'_> {
    fn start(&mut self, run: &Invocation) -> Result<Reply> {
        self.program.as_mut().context("a library is called, not run")?.start(run)
    }

    fn send(&mut self, input: &Input) -> Result<Reply> {
        self.program.as_mut().context("a library is called, not run")?.send(input)
    }

    fn runner(&self) -> Runner {
        self.program.as_ref().map_or(Runner::Host, |program| program.runner())
    }

    fn status(&self) -> Option<i32> {
        self.program.as_ref()?.status()
    }

    fn file(&self, path: &str) -> Option<Vec<u8>> {
        self.program.as_ref()?.file(path)
    }

    fn library(&mut self) -> Option<&mut dyn Library> {
        Some(self)
    }

    fn take_memory_faults(&mut self) -> Vec<Finding> {
        self.program.as_mut().map(|program| program.take_memory_faults()).unwrap_or_default()
    }

    fn switch_to_processes(&mut self) -> Result<bool> {
        self.program.as_mut().map_or(Ok(false), |program| program.switch_to_processes())
    }

    fn switch_to_plain(&mut self) -> Result<()> {
        self.program.as_mut().map_or(Ok(()), |program| program.switch_to_plain())
    }
}
