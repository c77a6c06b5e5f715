//! Reads the marks that the probes leave in a program's output.

use crate::model::subject::Stop;
use crate::model::value::Value;

const OPENING: &str = "\x1b_p";
const CLOSING: &str = "\x1b\\";

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// A site begins to run.
    At(usize),
    Tested(usize, bool),
    /// The value of one of the sketch's labels.
    Saw(usize, String),
    Printed(String),
    OutOfFuel,
    /// A signal has ended a copy in C or C++.
    Crashed,
}

/// One reply of a run, or one call.
#[derive(Clone, Debug)]
pub struct TracedReply {
    pub events: Vec<Event>,
    /// Without the marks.
    pub output: String,
    pub stop: Stop,
    pub result: Option<Value>,
    /// All else that a referee could see of it: arguments that it changed, an exit status, files.
    pub effects: String,
}

impl TracedReply {
    pub fn new(events: Vec<Event>, output: String, stop: Stop) -> Self {
        Self { events, output, stop, result: None, effects: String::new() }
    }

    pub fn has_failed(&self) -> bool {
        matches!(self.stop, Stop::Crashed(_) | Stop::Over(_))
    }

    pub fn looks_like(&self, other: &Self) -> bool {
        let is_same_stop = std::mem::discriminant(&self.stop) == std::mem::discriminant(&other.stop);
        // How much an endless loop prints before it is stopped tells nothing.
        let is_same_output = matches!(self.stop, Stop::Over(_)) || self.output == other.output;
        is_same_stop && is_same_output && self.result == other.result && self.effects == other.effects
    }
}

fn event(mark: &str) -> Option<Event> {
    let (kind, rest) = mark.split_at_checked(1)?;
    let (number, value) = rest.split_once('=').unwrap_or((rest, ""));
    let number = number.parse().ok()?;
    Some(match kind {
        "a" => Event::At(number),
        "t" | "f" => Event::Tested(number, kind == "t"),
        "v" => Event::Saw(number, value.to_owned()),
        "x" => Event::OutOfFuel,
        "s" => Event::Crashed,
        _ => return None,
    })
}

/// Takes the marks out of `output`. A program could print marks of its own, so `is_known` checks their numbers.
pub fn take(output: &mut String, is_known: impl Fn(&Event) -> bool) -> Vec<Event> {
    let (marked, mut events) = (std::mem::take(output), Vec::new());
    for (index, piece) in marked.split(OPENING).enumerate() {
        let (mark, text) = if index == 0 { ("", piece) } else { piece.split_once(CLOSING).unwrap_or(("", "")) };
        events.extend(event(mark).filter(&is_known));
        events.extend((!text.is_empty()).then(|| Event::Printed(text.replace('\r', ""))));
        *output += text;
    }
    events
}
