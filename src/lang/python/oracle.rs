//! A Python reference as an oracle.

use anyhow::{Result, bail};

use crate::lang::Program;
use crate::lang::wire::{self, Heard, Link, oracle};
use crate::model::input::Input;
use crate::model::oracle::{Oracle, OracleReply, Query};
use crate::sandbox::child::Launch;
use crate::sandbox::watchdog::Watchdog;
use crate::sandbox::{Scratch, Workspace};

const FILE: &str = "nimgrade_oracle.py";

pub struct PythonOracle {
    // First, so that it is killed before its folder goes.
    link: Link,
    scratch: Scratch,
}

impl PythonOracle {
    pub fn start(workspace: &Workspace, mut launch: Launch, scratch: Scratch, program: &Program) -> Result<Self> {
        scratch.write(FILE, include_bytes!("oracle.py"))?;
        scratch.write("nimgrade_wire.py", include_bytes!("wire.py"))?;
        launch.args([FILE, &format!("./{}", program.driver.as_ref().unwrap_or(&program.entry))]);
        Ok(Self { link: Link::spawn(workspace, &launch, &scratch)?, scratch })
    }
}

impl Oracle for PythonOracle {
    fn ask(&mut self, typed: &[Input], queries: &[Query<'_>], suggest: &str) -> Result<Vec<OracleReply>> {
        self.link.queue(wire::LINE, &[&oracle::request(typed, queries, suggest)]);
        match self.link.receive(&mut Watchdog::for_tools().step(&self.scratch))? {
            Heard::Packet(_, packet) => oracle::answers(&packet),
            Heard::Over(limit) => bail!("the reference went over a limit ({limit:?})"),
            Heard::Gone => bail!("the reference cannot be run: {}", self.link.last_words()),
        }
    }
}
