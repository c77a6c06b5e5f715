//! A Python program as a library, in one process for all of its calls. `host/serve.py` is the other end.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::notation::PythonNotation;
use super::{routines, traceback};
use crate::lang::process::Process;
use crate::lang::wire::{self, Heard, Link, values};
use crate::lang::{Program, Settings, forks};
use crate::model::input::Input;
use crate::model::library::{Contents, Library, Observation, Purpose, Request};
use crate::model::limits::Limits;
use crate::model::outline::{ClassOutline, MemberOutline, Visibility};
use crate::model::source::{Place, SourceFile};
use crate::model::subject::{Crash, Frame, Invocation, Limit, Overrun, Reply, Runner, Stop, Subject};
use crate::model::value::Value;
use crate::sandbox::child::Launch;
use crate::sandbox::platform::Ending;
use crate::sandbox::watchdog::Watchdog;
use crate::sandbox::{Scratch, Workspace};

/// In a folder of their own, so that no module of the student's can hide one that they import.
const HOST: [(&str, &str); 7] = [
    ("nimgrade_host/serve.py", include_str!("host/serve.py")),
    ("nimgrade_host/loading.py", include_str!("host/loading.py")),
    ("nimgrade_host/counting.py", include_str!("host/counting.py")),
    ("nimgrade_host/drawing.py", include_str!("host/drawing.py")),
    ("nimgrade_host/handlers.py", include_str!("handlers.py")),
    ("nimgrade_host/wire.py", include_str!("wire.py")),
    ("nimgrade_host/start.py", include_str!("start.py")),
];
const PATIENCE: Duration = Duration::from_millis(10);
const UNREADABLE: &str = "Python's answer to a call cannot be read";
/// The host's own timer can name the line of an endless loop, so the watchdog waits this many times as long.
const WATCHDOG_FACTOR: f64 = 3.0;

pub struct Module<'a> {
    // Before the scratch folder, which is removed once the process is dead.
    link: Option<Link>,
    workspace: &'a Workspace,
    launch: Launch,
    scratch: Scratch,
    watchdog: Watchdog,
    /// The one that the lab calls first, and without the file of a `main`.
    sources: Vec<SourceFile>,
    /// What kept the latest reset from loading the module.
    unloaded: Option<Stop>,
    /// Each reset gets a new process.
    is_plain: bool,
    /// The same files as a program, in a lab that runs it too.
    pub program: Option<Process<'a>>,
}

impl<'a> Module<'a> {
    pub fn new(
        workspace: &'a Workspace,
        mut launch: Launch,
        mut scratch: Scratch,
        settings: &Settings,
        program: &Program,
    ) -> Result<Self> {
        let limits = settings.limits;
        for (path, text) in HOST {
            scratch.write(path, text.as_bytes())?;
        }
        scratch.keep_contents()?;
        launch.args([HOST[0].0, &limits.cpu_seconds.to_string(), &(limits.output_kb * 1024).to_string()]);
        let mut sources = program.sources.clone();
        sources.retain(|file| file.path == program.home || file.path != program.entry);
        sources.sort_by_key(|file| file.path != program.home);
        launch.args(sources.iter().map(|file| &file.path));
        launch.args(["--"]);
        launch.args(settings.provided_as(".py").map(|file| file.name()));
        Ok(Self {
            link: None,
            workspace,
            launch: launch.limited(&limits),
            scratch,
            watchdog: Watchdog::new(Limits { cpu_seconds: limits.cpu_seconds * WATCHDOG_FACTOR, ..limits }),
            sources,
            unloaded: None,
            is_plain: false,
            program: None,
        })
    }

    fn queue(&mut self, tag: u8, packet: &[u8]) -> Result<()> {
        let link = match &mut self.link {
            Some(link) => link,
            None => {
                let mut link = Link::spawn(self.workspace, &self.launch, &self.scratch)?;
                // None of the student's code has run yet, so any failure is ours.
                let greeting = link.receive(&mut Watchdog::for_tools().step(&self.scratch))?;
                ensure!(matches!(greeting, Heard::Packet(..)), "Python could not be started: {}", link.last_words());
                self.link.insert(link)
            }
        };
        link.queue(tag, &[packet]);
        Ok(())
    }

    fn open(&mut self, request: &str) -> Result<()> {
        if self.is_plain {
            self.link = None;
        }
        self.scratch.reset(&[])?;
        self.queue(wire::OPEN, request.as_bytes())?;
        self.unloaded = self.receive()?.err();
        Ok(())
    }

    /// The next answer, or what has ended the process.
    fn receive(&mut self) -> Result<Result<Value, Stop>> {
        let mut link = self.link.take().context("no program is running")?;
        let mut step = self.watchdog.step(&self.scratch);
        let limit = loop {
            match link.receive(&mut step)? {
                Heard::Packet(_, packet) => {
                    self.link = Some(link);
                    return values::decode(&packet).map(Ok).context(UNREADABLE);
                }
                Heard::Over(limit) => break limit,
                Heard::Gone => {}
            }
            match link.child.ending()? {
                Some(Ending::Signal("SIGKILL", _)) => bail!("the program was killed from outside"),
                Some(_) => return Ok(Err(Stop::Exited)),
                None => std::thread::sleep(PATIENCE),
            }
            if let Some(limit) = step.look(&mut link.child, true)? {
                break limit;
            }
        };
        Ok(Err(Stop::Over(Overrun { limit, frames: Vec::new(), costly: true })))
    }

    /// The module itself has no name.
    fn outline(&self, owner: &Value) -> Option<ClassOutline> {
        let [Value::Text(name), methods, constructors, ancestors, is_abstract] = owner.items() else { return None };
        let method = |method: &Value| {
            let [Value::Text(name), count, Value::Boolean(is_inherited)] = method.items() else { return None };
            Some(MemberOutline { is_inherited: *is_inherited, ..member(name, count)? })
        };
        Some(ClassOutline {
            name: name.clone(),
            constructors: constructors.items().iter().filter_map(|count| member(name, count)).collect(),
            methods: methods.items().iter().filter_map(method).collect(),
            parent: "object".to_owned(),
            ancestors: ancestors.items().iter().map(Value::to_string).collect(),
            is_abstract: *is_abstract == Value::Boolean(true),
            file: self.sources[0].path.clone(),
            fields: Vec::new(),
            mentions: Vec::new(),
            is_main: false,
        })
    }
}

fn member(name: &str, arguments: &Value) -> Option<MemberOutline> {
    Some(MemberOutline {
        name: name.to_owned(),
        type_name: String::new(),
        parameters: vec![String::new(); arguments.integer()?.try_into().ok()?],
        is_static: false,
        is_final: false,
        is_inherited: false,
        visibility: Visibility::Public,
    })
}

impl Library for Module<'_> {
    fn contents(&mut self) -> Result<Result<Contents, Stop>> {
        self.queue(wire::CONTENTS, b"0")?;
        Ok(self.receive()?.map(|owners| Contents {
            classes: owners.items().iter().filter_map(|owner| self.outline(owner)).collect(),
            routines: routines::find(&self.sources),
            notation: &PythonNotation,
            fits: Vec::new(),
        }))
    }

    fn reset(&mut self, seed: u64) -> Result<()> {
        self.open(&seed.to_string())
    }

    fn reset_for(&mut self, purpose: Purpose, seed: u64) -> Result<bool> {
        let purpose = if purpose == Purpose::Counting { "counting" } else { "drawing" };
        self.open(&format!("{seed} {purpose}")).map(|()| true)
    }

    fn observe(&mut self, requests: &[Request<'_>]) -> Result<Vec<Observation>> {
        if let Some(stop) = self.unloaded.clone() {
            return Ok(vec![Observation::last(stop)]);
        }
        self.queue(wire::LINE, &values::requests(requests))?;
        let mut observations: Vec<Observation> = Vec::new();
        while observations.len() < requests.len() && !observations.last().is_some_and(|last| last.is_last) {
            observations.push(match self.receive()? {
                Ok(answer) => observation(&answer).context(UNREADABLE)?,
                Err(stop) => Observation::last(stop),
            });
        }
        if observations.iter().any(|observation| observation.outcome.is_err()) {
            self.scratch.ensure_room()?;
        }
        Ok(observations)
    }
}

fn observation(answer: &Value) -> Option<Observation> {
    let (printed, parts) = answer.items().split_first()?;
    let seen = match parts {
        [told, Value::Integer(work)] => {
            let [result, Value::List(arguments), Value::Text(holder)] = told.items() else { return None };
            let (arguments, shared) = (arguments.clone(), values::shared(holder));
            Observation { arguments, shared, work: *work as u64, ..Observation::of(Ok(result.clone())) }
        }
        [Value::Boolean(is_cut_short), Value::List(ancestry), Value::Text(message), Value::List(frames)] => {
            let thrown: Vec<String> = ancestry.iter().map(Value::to_string).collect();
            let stop = stop(thrown.first()?, message, *is_cut_short, frames.iter().filter_map(frame).collect());
            Observation { thrown, is_last: *is_cut_short, ..Observation::of(Err(stop)) }
        }
        _ => return None,
    };
    Some(Observation { printed: printed.to_string(), ..seen })
}

fn frame(frame: &Value) -> Option<Frame> {
    let [method, file, line] = frame.items() else { return None };
    let line = line.integer().unwrap_or(1) as usize;
    let place = if let Value::Text(file) = file { Some(Place { file: file.clone(), line }) } else { None };
    Some(Frame { method: method.to_string(), place })
}

/// The host cuts a call short with an exception of its own, whose message names the cause.
fn stop(kind: &str, message: &str, is_cut_short: bool, frames: Vec<Frame>) -> Stop {
    match (kind, is_cut_short.then_some(message)) {
        (_, Some("Keyboard")) => Stop::Waiting,
        (_, Some("Output")) => Stop::Over(Overrun { limit: Limit::Output, frames, costly: false }),
        (_, Some(_)) => Stop::Over(Overrun { limit: Limit::Cpu, frames, costly: true }),
        ("MemoryError", _) => Stop::Over(Overrun { limit: Limit::Memory, frames, costly: true }),
        ("SystemExit", _) => Stop::Exited,
        _ => {
            let (hint, is_overflow) = (traceback::usual_cause(kind, message), kind == "RecursionError");
            Stop::Crashed(Crash { kind: kind.to_owned(), message: message.to_owned(), frames, hint, is_overflow })
        }
    }
}

impl Subject for Module<'_> {
    fn start(&mut self, run: &Invocation) -> Result<Reply> {
        self.program.as_mut().context("a module is called, not run")?.start(run)
    }

    fn send(&mut self, input: &Input) -> Result<Reply> {
        self.program.as_mut().context("a module is called, not run")?.send(input)
    }

    fn runner(&self) -> Runner {
        self.program.as_ref().map_or(Runner::Host, Process::runner)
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

    fn switch_to_processes(&mut self) -> Result<bool> {
        self.program.as_mut().map_or(Ok(false), Process::switch_to_processes)
    }

    fn switch_to_plain(&mut self) -> Result<()> {
        self.is_plain = true;
        self.launch.env.push(forks::real_pauses(&self.launch.limits));
        self.program.as_mut().map_or(Ok(()), Process::switch_to_plain)
    }
}
