//! Where runners and referees meet: type a line, learn what was printed and why it stopped.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::finding::Finding;
use super::input::Input;
use super::library::Library;
use super::oracle::Oracle;
use super::outline::ClassOutline;
use super::source::{DataFile, Place};
use super::value::Value;

/// A built program, which can be run again and again. An `Err` is always the grader's own trouble.
pub trait Subject {
    /// Starts afresh, abandoning any run in progress.
    fn start(&mut self, run: &Invocation) -> Result<Reply>;

    /// Only valid after a reply that is [`Stop::Waiting`].
    fn send(&mut self, input: &Input) -> Result<Reply>;

    /// The replies of a whole run: the first, and one for each line that it was still waiting for.
    fn replies(&mut self, run: &Invocation, typed: &[Input]) -> Result<Vec<Reply>> {
        let mut replies = vec![self.start(run)?];
        for input in typed {
            if replies[replies.len() - 1].stop == Stop::Waiting {
                replies.push(self.send(input)?);
            }
        }
        Ok(replies)
    }

    fn runner(&self) -> Runner;

    /// False where each run is a process, be it a fork.
    fn runs_share_a_process(&self) -> bool {
        false
    }

    /// The exit status of the latest run, once that has ended.
    fn status(&self) -> Option<i32> {
        None
    }

    /// A file that the latest run has left in its folder.
    fn file(&self, _path: &str) -> Option<Vec<u8>> {
        None
    }

    /// `None` in a language whose classes the grader cannot see.
    fn classes(&self) -> Option<Arc<[ClassOutline]>> {
        None
    }

    /// False for classes with no `main` among them.
    fn is_runnable(&self) -> bool {
        self.classes().is_none_or(|classes| classes.iter().any(|class| class.is_main))
    }

    /// `None` in a language whose functions the grader cannot call.
    fn library(&mut self) -> Option<&mut dyn Library> {
        None
    }

    /// The same program as an oracle, if its runner can be one.
    fn oracle(&mut self) -> Option<&mut dyn Oracle> {
        None
    }

    /// What a sanitised build has reported since this was last asked. A crash that is one of these has its site as message.
    fn take_memory_faults(&mut self) -> Vec<Finding> {
        Vec::new()
    }

    /// Gives each later run a process of its own. False if each has one already.
    fn switch_to_processes(&mut self) -> Result<bool> {
        Ok(false)
    }

    /// Leaves later runs and calls to the real runtime, in new processes and with real pauses. Only chance and the clock
    /// still follow the seed.
    fn switch_to_plain(&mut self) -> Result<()> {
        self.switch_to_processes().map(drop)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Runner {
    /// One warm process makes all runs, which are cheap and seeded.
    Host,
    Process,
}

/// The error of a host that cannot run a program faithfully, where a plain process can.
#[derive(Debug)]
pub struct NeedsProcess(pub String);

impl fmt::Display for NeedsProcess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the host cannot run this program: {}", self.0)
    }
}

impl std::error::Error for NeedsProcess {}

/// All that one run starts from.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Invocation {
    /// Decides the program's own random numbers.
    pub seed: u64,
    pub args: Vec<String>,
    /// Laid in the program's folder for this run.
    pub files: Vec<DataFile>,
    /// Taken out of it, should the student have handed them in.
    pub absent: Vec<String>,
}

impl Invocation {
    /// In runs with seeds in the ten million from one of these, most of the program's draws give their lowest or highest value.
    /// `start.py`, `Chance.java` and `clock.c` know them too.
    pub const LEANING_SEEDS: [u64; 2] = [10_000_000, 20_000_000];

    pub fn seeded(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Reply {
    /// Standard output and standard error, in the order that a terminal would show them.
    pub output: String,
    pub stop: Stop,
    /// What the lab's watched method returned since the last reply.
    pub returned: Vec<bool>,
    /// The fields of the object that has the lab's watched field, where the runner can see them.
    pub fields: BTreeMap<String, Value>,
}

impl Reply {
    pub fn new(output: impl Into<String>, stop: Stop) -> Self {
        Self { output: output.into(), stop, returned: Vec::new(), fields: BTreeMap::new() }
    }

    /// This reply and, if the program waits after it, the one to what `more` sends.
    pub fn and_then(self, more: impl FnOnce() -> Result<Self>) -> Result<Self> {
        if self.stop != Stop::Waiting {
            return Ok(self);
        }
        let next = more()?;
        Ok(Self { output: self.output + &next.output, ..next })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Stop {
    Waiting,
    Exited,
    Crashed(Crash),
    Over(Overrun),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Crash {
    /// The exception's class, or the signal's name.
    pub kind: String,
    pub message: String,
    /// Innermost first.
    pub frames: Vec<Frame>,
    /// The usual cause of such a crash in the program's language.
    pub hint: Option<&'static str>,
    /// The stack ran out.
    pub is_overflow: bool,
}

impl Crash {
    /// The exception's class without its package.
    pub fn short_kind(&self) -> &str {
        self.kind.rsplit('.').next().unwrap_or(&self.kind)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Overrun {
    pub limit: Limit,
    /// Where the program was, if the runner can tell. Innermost first.
    pub frames: Vec<Frame>,
    /// Stopping it took a kill, so many more such runs would make grading slow.
    pub costly: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limit {
    Cpu,
    /// Neither running nor reading.
    Idle,
    Output,
    Memory,
    Processes,
    Disk,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    pub method: String,
    /// Only the student's own code has a place.
    pub place: Option<Place>,
}
