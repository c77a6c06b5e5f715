//! A reference that is run again and again inside its own process, with the grader in place of its random generator.

use anyhow::Result;

use super::input::Input;

pub trait Oracle {
    /// Runs the reference from its start for each query. `suggest` is an expression to work out where it then waits.
    fn ask(&mut self, typed: &[Input], queries: &[Query<'_>], suggest: &str) -> Result<Vec<OracleReply>>;

    /// Whether a query is quick enough to try many lines before one is chosen.
    fn is_quick(&self) -> bool {
        true
    }
}

#[derive(Clone, Copy)]
pub struct Query<'a> {
    /// Which option each of its draws gives, counted from 0.
    pub draws: &'a [usize],
    /// One more line to type, whose way through the reference is then reported.
    pub next: Option<&'a Input>,
}

#[derive(Clone, Debug)]
pub struct OracleReply {
    /// What it printed after the last line.
    pub output: String,
    pub outcome: OracleStop,
    /// Stands for the source lines that the `next` line made it run, where the language can tell.
    pub path: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum OracleStop {
    /// With the value of `suggest`, or each of them if it is a list.
    Waits(Vec<String>),
    Ends,
    /// It wants one more draw than it was given.
    Draws(Draw),
    Crashes(String),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Draw {
    /// The line of the reference.
    pub site: String,
    pub options: usize,
    /// The first number of a range. `None` for a choice among things.
    pub least: Option<i64>,
}
