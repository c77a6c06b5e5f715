//! What a referee did to a program, in a form that can be done again without the referee.

use super::finding::Cause;
use super::input::Input;
use super::library::{Passing, Request, Target};
use super::subject::Invocation;
use super::value::{Slot, Value};

/// If it shows a fault, it ends with the step that does.
#[derive(Clone, Debug, PartialEq)]
pub enum Witness {
    /// `expected` is the reference's reply to the last line, where there is one.
    Run { start: Invocation, typed: Vec<Input>, expected: Option<String> },
    /// The calls before `blamed` only prepare the ground. `expected` is the right result of the last.
    Calls { seed: u64, calls: Vec<Call>, blamed: usize, expected: Option<Value> },
    /// A method that answers wrongly in the finding's replay.
    Method(String),
    /// A test of a suite, with what was printed during it.
    Test { id: String, printed: String },
    /// Many runs together, whose random numbers are wrong.
    Chance,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    target: Target,
    class: String,
    name: String,
    parameters: Vec<String>,
    args: Vec<Value>,
    keep: Option<Slot>,
    passing: Option<Passing>,
}

impl Call {
    pub fn of(&Request { target, class, name, parameters, args, keep, passing }: &Request<'_>) -> Self {
        Self {
            target,
            class: class.into(),
            name: name.into(),
            parameters: parameters.into(),
            args: args.into(),
            keep,
            passing: passing.cloned(),
        }
    }

    pub fn request(&self) -> Request<'_> {
        let Self { target, class, name, parameters, args, keep, passing } = self;
        Request { target: *target, class, name, parameters, args, keep: *keep, passing: passing.as_ref() }
    }
}

/// A witness of a run that students may see, with the fault that it shows.
pub struct Testimony {
    pub witness: Witness,
    pub fault: Option<Cause>,
}
