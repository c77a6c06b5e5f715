//! A Python program as a library, in one process for all of its calls. `host/serve.py` is the other end.

use std::io::Write;
use std::process::{ChildStdin, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::notation::PythonNotation;
use super::traceback;
use crate::lang::process::Process;
use crate::lang::{Program, Settings};
use crate::model::input::Input;
use crate::model::library::{Contents, Library, Observation, Request, Routine, Shared, Use};
use crate::model::limits::Limits;
use crate::model::objects::Value;
use crate::model::outline::{ClassOutline, Member, Visibility};
use crate::model::source::Place;
use crate::model::subject::{Crash, Frame, Invocation, Limit, Overrun, Reply, Runner, Stop, Subject};
use crate::sandbox::child::{Child, Launch};
use crate::sandbox::platform::{Ending, Inflow, Received};
use crate::sandbox::watchdog::Watchdog;
use crate::sandbox::{Scratch, Workspace};

/// In a folder of their own, so that no module of the student's can hide one that they import.
const HOST: [(&str, &str); 5] = [
    ("nimgrade_host/serve.py", include_str!("host/serve.py")),
    ("nimgrade_host/loading.py", include_str!("host/loading.py")),
    ("nimgrade_host/routines.py", include_str!("host/routines.py")),
    ("nimgrade_host/values.py", include_str!("host/values.py")),
    ("nimgrade_host/start.py", include_str!("start.py")),
];
const PATIENCE: Duration = Duration::from_millis(10);
const LONGEST_ANSWER: usize = 16 << 20;
/// The host's own timer can name the line of an endless loop, so the watchdog waits this many times as long.
const WATCHDOG_FACTOR: f64 = 3.0;

pub struct Module<'a> {
    // Before the scratch folder, which is removed once the process is dead.
    running: Option<Running>,
    workspace: &'a Workspace,
    launch: Launch,
    scratch: Scratch,
    watchdog: Watchdog,
    entry: String,
    /// What kept the latest reset from loading the module.
    unloaded: Option<Stop>,
    /// The same files as a program, in a lab that runs it too.
    pub program: Option<Process<'a>>,
}

struct Running {
    child: Child,
    requests: ChildStdin,
    answers: Inflow,
    errors: Inflow,
    inbox: Vec<u8>,
}

#[derive(Deserialize)]
struct Declared {
    classes: Vec<DeclaredClass>,
    routines: Vec<DeclaredRoutine>,
}

/// With numbers of arguments. The module itself has no name.
#[derive(Deserialize)]
struct DeclaredClass {
    name: String,
    methods: Vec<(String, usize)>,
    constructors: Vec<usize>,
}

#[derive(Deserialize)]
struct DeclaredRoutine {
    owner: String,
    name: String,
    file: String,
    line: usize,
    uses: Vec<Use>,
}

#[derive(Deserialize)]
struct Answer {
    result: Option<Value>,
    #[serde(default)]
    arguments: Vec<Value>,
    shared: Option<Shared>,
    failure: Option<Failure>,
    printed: String,
}

#[derive(Deserialize)]
struct Failure {
    ancestry: Vec<String>,
    is_interruption: bool,
    message: String,
    frames: Vec<(String, Option<String>, usize)>,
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
        let helpers = program.sources.iter().map(|source| &source.path);
        launch.args([&program.home]);
        launch.args(helpers.filter(|path| ![&program.home, &program.entry].contains(path)));
        launch.args(["--"]);
        launch.args(settings.provided_as(".py").map(|file| file.name()));
        Ok(Self {
            running: None,
            workspace,
            launch: launch.limited(&limits),
            scratch,
            watchdog: Watchdog::new(Limits { cpu_seconds: limits.cpu_seconds * WATCHDOG_FACTOR, ..limits }),
            entry: program.home.clone(),
            unloaded: None,
            program: None,
        })
    }

    fn send(&mut self, command: &serde_json::Value) -> Result<()> {
        if self.running.is_none() {
            let stdio = [Stdio::piped(), Stdio::piped(), Stdio::piped()];
            let mut child = Child::spawn(self.workspace, &self.launch, &self.scratch, stdio, None)?;
            let (requests, answers, errors) = child.take_pipes().context("Python has no pipes")?;
            let mut running = Running { child, requests, answers, errors, inbox: Vec::new() };
            // None of the student's code has run yet, so any failure is ours.
            if running.receive::<()>(&mut Watchdog::for_tools(), &self.scratch)?.is_err() {
                running.errors.read(&mut running.inbox, PATIENCE)?;
                bail!("Python could not be started: {}", String::from_utf8_lossy(&running.inbox));
            }
            self.running = Some(running);
        }
        if let Some(running) = &mut self.running {
            // A process that has gone is noticed when it fails to answer.
            let _ = running.requests.write_all(format!("{command}\n").as_bytes());
        }
        Ok(())
    }

    fn receive<T: DeserializeOwned>(&mut self) -> Result<Result<T, Stop>> {
        let running = self.running.as_mut().context("no program is running")?;
        let answer = running.receive(&mut self.watchdog, &self.scratch)?;
        self.running.take_if(|_| answer.is_err());
        Ok(answer)
    }
}

impl Running {
    fn receive<T: DeserializeOwned>(&mut self, watchdog: &mut Watchdog, scratch: &Scratch) -> Result<Result<T, Stop>> {
        let (mut step, mut searched) = (watchdog.step(scratch), 0);
        let over = |limit| Ok(Err(Stop::Over(Overrun { limit, frames: Vec::new(), costly: true })));
        loop {
            if let Some(end) = self.inbox[searched..].iter().position(|byte| *byte == b'\n') {
                let line: Vec<u8> = self.inbox.drain(..=searched + end).collect();
                return serde_json::from_slice(&line).map(Ok).context("Python's answer to a call cannot be read");
            }
            searched = self.inbox.len();
            if searched > LONGEST_ANSWER {
                return over(Limit::Memory);
            }
            let received = self.answers.read(&mut self.inbox, PATIENCE)?;
            if received == Received::Closed {
                match self.child.ending()? {
                    Some(Ending::Signal("SIGKILL", _)) => bail!("the program was killed from outside"),
                    Some(_) => return Ok(Err(Stop::Exited)),
                    None => std::thread::sleep(PATIENCE),
                }
            }
            if let Some(limit) = step.look(&mut self.child, received != Received::Bytes)? {
                return over(limit);
            }
        }
    }
}

impl Library for Module<'_> {
    fn contents(&mut self) -> Result<Result<Contents, Stop>> {
        self.send(&json!({ "contents": 0 }))?;
        let member = |(name, count): (String, usize)| Member {
            name,
            type_name: String::new(),
            parameters: vec![String::new(); count],
            is_static: false,
            is_final: false,
            visibility: Visibility::Public,
        };
        let file = self.entry.clone();
        let class = |DeclaredClass { name, methods, constructors }| ClassOutline {
            constructors: constructors.into_iter().map(|count| member((name.clone(), count))).collect(),
            methods: methods.into_iter().map(member).collect(),
            name,
            parent: "object".to_owned(),
            file: file.clone(),
            fields: Vec::new(),
            mentions: Vec::new(),
            is_main: false,
        };
        let routine = |DeclaredRoutine { owner, name, file, line, uses }| Routine {
            owner,
            name,
            place: Place { file, line },
            uses,
        };
        Ok(self.receive()?.map(|Declared { classes, routines }| Contents {
            classes: classes.into_iter().map(class).collect(),
            routines: routines.into_iter().map(routine).collect(),
            notation: &PythonNotation,
        }))
    }

    fn reset(&mut self, seed: u64) -> Result<()> {
        self.scratch.reset(&[])?;
        self.send(&json!({ "reset": seed }))?;
        self.unloaded = self.receive::<()>()?.err();
        Ok(())
    }

    fn observe(&mut self, requests: &[Request<'_>]) -> Result<Vec<Observation>> {
        if let Some(stop) = self.unloaded.clone() {
            return Ok(vec![Observation::last(stop)]);
        }
        self.send(&json!({ "observe": requests }))?;
        let mut observations: Vec<Observation> = Vec::new();
        while observations.len() < requests.len() && !observations.last().is_some_and(|last| last.is_last) {
            observations.push(self.receive()?.map_or_else(Observation::last, Answer::observation));
        }
        if observations.iter().any(|observation| observation.outcome.is_err()) {
            self.scratch.ensure_room()?;
        }
        Ok(observations)
    }
}

impl Answer {
    fn observation(self) -> Observation {
        let Self { result, arguments, shared, failure, printed } = self;
        let Some(Failure { ancestry, is_interruption, message, frames }) = failure else {
            return Observation { arguments, shared, printed, ..Observation::of(Ok(result.unwrap_or(Value::Null))) };
        };
        let frame = |(method, file, line): (String, Option<String>, usize)| Frame {
            method,
            place: file.map(|file| Place { file, line }),
        };
        let frames = frames.into_iter().map(frame).collect();
        let kind = ancestry.first().cloned().unwrap_or_default();
        let stop = match (kind.as_str(), is_interruption.then_some(message.as_str())) {
            (_, Some("Keyboard")) => Stop::Waiting,
            (_, Some("Output")) => Stop::Over(Overrun { limit: Limit::Output, frames, costly: false }),
            (_, Some(_)) => Stop::Over(Overrun { limit: Limit::Cpu, frames, costly: true }),
            ("MemoryError", _) => Stop::Over(Overrun { limit: Limit::Memory, frames, costly: true }),
            ("SystemExit", _) => Stop::Exited,
            _ => {
                let (hint, is_overflow) = (traceback::usual_cause(&kind, &message), kind == "RecursionError");
                Stop::Crashed(Crash { kind, message, frames, hint, is_overflow })
            }
        };
        Observation { thrown: ancestry, printed, is_last: is_interruption, ..Observation::of(Err(stop)) }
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
}
