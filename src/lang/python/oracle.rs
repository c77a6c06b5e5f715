//! A Python reference as an oracle.

use std::io::Write;
use std::process::{ChildStdin, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail};

use crate::base::text;
use crate::lang::{Program, oracle};
use crate::model::input::Input;
use crate::model::oracle::{Answer, Oracle, Query};
use crate::sandbox::child::{Child, Launch};
use crate::sandbox::platform::{Inflow, Received};
use crate::sandbox::watchdog::Watchdog;
use crate::sandbox::{Scratch, Workspace};

const FILE: &str = "nimgrade_oracle.py";
const PATIENCE: Duration = Duration::from_millis(10);

pub struct PythonOracle {
    // First, so that it is killed before its pipes and its folder go.
    child: Child,
    stdin: ChildStdin,
    stdout: Inflow,
    stderr: Inflow,
    scratch: Scratch,
}

impl PythonOracle {
    pub fn start(workspace: &Workspace, mut launch: Launch, scratch: Scratch, program: &Program) -> Result<Self> {
        scratch.write(FILE, include_bytes!("oracle.py"))?;
        launch.args([FILE, &format!("./{}", program.driver.as_ref().unwrap_or(&program.entry))]);
        let mut child =
            Child::spawn(workspace, &launch, &scratch, [Stdio::piped(), Stdio::piped(), Stdio::piped()], None)?;
        let (stdin, stdout, stderr) = child.take_pipes().context("Python has no pipes")?;
        Ok(Self { child, stdin, stdout, stderr, scratch })
    }
}

impl Oracle for PythonOracle {
    fn ask(&mut self, typed: &[Input], queries: &[Query<'_>], suggest: &str) -> Result<Vec<Answer>> {
        // One that has gone is noticed when it fails to answer.
        let _ = self.stdin.write_all((oracle::request(typed, queries, suggest) + "\0").as_bytes());
        let (mut watchdog, mut bytes) = (Watchdog::for_tools(), Vec::new());
        let mut step = watchdog.step(&self.scratch);
        while bytes.pop_if(|last| *last == 0).is_none() {
            let received = self.stdout.read(&mut bytes, PATIENCE)?;
            if received == Received::Closed {
                let mut words = Vec::new();
                self.stderr.read(&mut words, PATIENCE * 10)?;
                bail!("the reference cannot be run: {}", text::shorten(String::from_utf8_lossy(&words).trim(), 600));
            }
            if let Some(limit) = step.look(&mut self.child, received == Received::Nothing)? {
                bail!("the reference went over a limit ({limit:?})");
            }
        }
        oracle::answers(&String::from_utf8_lossy(&bytes), queries.len())
    }
}
