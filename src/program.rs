//! Where runners and referees meet: type a line, learn what was printed and why it stopped.

use anyhow::Result;

use crate::lab::matches::Call;

/// Sent in place of a line, this is Ctrl-D.
pub const END_OF_INPUT: &str = "{end of input}";

/// A program that can be run again and again. An `Err` is always the grader's own trouble.
pub trait Program {
    /// Starts afresh, abandoning any run in progress.
    fn start(&mut self, seed: u64) -> Result<Reply>;
    /// Types one line. Only valid after a reply that is [`Stop::Waiting`].
    fn send(&mut self, line: &str) -> Result<Reply>;
}

/// A class whose methods can be called, each time on a new object.
pub trait Callable {
    /// One answer for each call, up to the first that does not come back.
    fn call(&mut self, seed: u64, target: &Target, calls: &[Call]) -> Result<Vec<Answer>>;
    /// Leaves the class no way to remember the calls so far.
    fn forget(&mut self);
}

/// The class to call, and the fields that hold its state.
#[derive(Clone)]
pub struct Target {
    pub class: String,
    pub piles: String,
    pub player: Option<String>,
    /// False to make objects without running any constructor.
    pub construct: bool,
}

pub struct Answer {
    /// The state after the call.
    pub piles: Vec<i64>,
    pub player: i64,
    /// What it returned, as text.
    pub outcome: Result<String, Stop>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Reply {
    /// Standard output and standard error, in the order that a terminal would show them.
    pub output: String,
    pub stop: Stop,
    /// What the watched method (`playGame`) returned since the last reply.
    pub returned: Vec<bool>,
}

impl Reply {
    pub fn new(output: impl Into<String>, stop: Stop) -> Self {
        Self { output: output.into(), stop, returned: Vec::new() }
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

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub file: String,
    pub line: usize,
}
