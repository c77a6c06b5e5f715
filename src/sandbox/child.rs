//! Starts a process with a clean environment, inside the sandbox. Dropping it kills its whole tree.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, io};

use anyhow::{Context, Result, anyhow};

pub use super::platform::ProcessTree as Child;
use super::platform::{Inflow, Received};
use super::watchdog::{TOOL_LIMITS, Watchdog};
use super::{Scratch, Workspace};
use crate::model::limits::Limits;
use crate::model::subject::Limit;

#[derive(Clone)]
pub struct Launch {
    pub program: PathBuf,
    pub args: Vec<OsString>,
    pub env: Vec<(&'static str, OsString)>,
    /// Folders for PATH, before the system's.
    pub path: Vec<PathBuf>,
    /// What it may read beside the system's programs and libraries.
    pub readable: Vec<PathBuf>,
    pub limits: Limits,
    /// It outlives the thread that starts it, and ends by itself when its input closes.
    pub shared: bool,
    /// It has AddressSanitizer, which reserves terabytes of addresses and reads the map of its own memory.
    pub is_sanitised: bool,
}

impl Launch {
    pub fn new(program: PathBuf, readable: Vec<PathBuf>) -> Self {
        Self {
            program,
            args: Vec::new(),
            env: Vec::new(),
            path: Vec::new(),
            readable,
            limits: TOOL_LIMITS,
            shared: false,
            is_sanitised: false,
        }
    }

    pub fn args<S: AsRef<OsStr>>(&mut self, args: impl IntoIterator<Item = S>) {
        self.args.extend(args.into_iter().map(|arg| arg.as_ref().to_owned()));
    }

    pub fn limited(self, limits: &Limits) -> Self {
        Self { limits: *limits, ..self }
    }

    pub fn shared(self) -> Self {
        Self { shared: true, ..self }
    }
}

impl Child {
    /// `terminal` is the device behind `stdio`, if it is one.
    pub fn spawn(
        workspace: &Workspace,
        launch: &Launch,
        scratch: &Scratch,
        stdio: [Stdio; 3],
        terminal: Option<&Path>,
    ) -> Result<Self> {
        let mut command = Command::new(&launch.program);
        let [stdin, stdout, stderr] = stdio;
        command.args(&launch.args).current_dir(scratch.path()).stdin(stdin).stdout(stdout).stderr(stderr).env_clear();
        let system: Vec<PathBuf> = if cfg!(windows) {
            command.envs(
                ["SystemRoot", "PATHEXT", "ComSpec"].into_iter().filter_map(|name| Some((name, env::var_os(name)?))),
            );
            env::var_os("SystemRoot").map(|root| Path::new(&root).join("System32")).into_iter().collect()
        } else {
            ["/usr/local/bin", "/usr/bin", "/bin"].map(PathBuf::from).into()
        };
        command.env("PATH", env::join_paths(launch.path.iter().chain(&system))?).envs([
            ("LANG", "C.UTF-8"),
            ("TERM", "dumb"),
            ("TZ", "UTC0"),
        ]);
        command
            .envs(["HOME", "TMPDIR", "TEMP", "TMP"].map(|name| (name, scratch.path())))
            .envs(launch.env.iter().cloned());
        let confinement = workspace.sandbox.confinement(launch, scratch, terminal)?;
        Self::start(command, confinement, terminal.is_some(), !launch.shared)
            .with_context(|| format!("cannot start {}", launch.program.display()))
    }
}

/// Runs a tool such as a compiler. Gives whether it succeeded, and all that it printed.
pub fn run_to_end(workspace: &Workspace, launch: &Launch, scratch: &Scratch) -> Result<(bool, String)> {
    let ended = run_within(workspace, launch, scratch, Watchdog::for_tools())?;
    ended.map_err(|limit| anyhow!("{} went over its limit ({limit:?})", launch.program.display()))
}

/// The same, or the limit that has stopped it.
pub fn run_within(
    workspace: &Workspace,
    launch: &Launch,
    scratch: &Scratch,
    mut watchdog: Watchdog,
) -> Result<Result<(bool, String), Limit>> {
    const PATIENCE: Duration = Duration::from_millis(5);
    let (reader, writer) = io::pipe()?;
    let mut child =
        Child::spawn(workspace, launch, scratch, [Stdio::null(), writer.try_clone()?.into(), writer.into()], None)?;
    let (mut inflow, mut output) = (Inflow::new(reader), Vec::new());
    let mut step = watchdog.step(scratch);
    loop {
        let ending = child.ending()?;
        let received = inflow.read(&mut output, PATIENCE)?;
        output.truncate(TOOL_LIMITS.output_kb * 1024);
        match (ending, received) {
            (Some(ending), Received::Closed | Received::Nothing) => {
                return Ok(Ok((ending.succeeded(), String::from_utf8_lossy(&output).into())));
            }
            (None, Received::Closed) => std::thread::sleep(PATIENCE / 5),
            _ => {}
        }
        if let Some(limit) = step.look(&mut child, received != Received::Bytes)? {
            return Ok(Err(limit));
        }
    }
}
