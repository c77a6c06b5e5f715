//! Python's tracebacks, and their usual causes.

use std::path::Path;

use crate::lang::sandbox_hint;
use crate::model::source::Place;
use crate::model::subject::{Crash, Frame, Limit, Overrun, Stop};

/// Our own scripts, whose frames are none of the student's.
pub const START_FILE: &str = "nimgrade_start.py";
pub const FORKS_FILE: &str = "nimgrade_forks.py";

const TRACEBACK: &str = "Traceback (most recent call last):";

/// Cuts the traceback of an uncaught exception off the end of `output`.
pub fn take(output: &mut String, folder: &Path) -> Option<Stop> {
    let whole = output.split_off(output.find(TRACEBACK)?);
    let trace = whole.rsplit(TRACEBACK).next()?;
    let frame = |line: &str| {
        let (file, rest) = line.trim().strip_prefix("File \"")?.split_once("\", line ")?;
        let (line, method) = rest.split_once(", in ")?;
        let path = Path::new(file).strip_prefix(folder).unwrap_or(Path::new(file));
        let own = path.is_relative()
            && !file.starts_with('<')
            && !file.ends_with("sitecustomize.py")
            && ![START_FILE, FORKS_FILE].iter().any(|ours| path.ends_with(ours));
        let file = path.to_string_lossy().replace('\\', "/").trim_start_matches("./").to_owned();
        Some(Frame {
            method: method.to_owned(),
            place: line.parse().ok().filter(|_| own).map(|line| Place { file, line }),
        })
    };
    let frames = trace.lines().rev().filter_map(frame).collect();
    let last =
        trace.lines().find(|line| !line.is_empty() && !line.starts_with(char::is_whitespace)).unwrap_or("an exception");
    let (kind, message) = last.split_once(": ").unwrap_or((last, ""));
    Some(match kind {
        "MemoryError" => Stop::Over(Overrun { limit: Limit::Memory, frames, costly: true }),
        _ => Stop::Crashed(Crash {
            kind: kind.to_owned(),
            message: message.to_owned(),
            frames,
            hint: usual_cause(kind, message),
            is_overflow: kind == "RecursionError",
        }),
    })
}

pub fn usual_cause(kind: &str, message: &str) -> Option<&'static str> {
    match kind {
        "IndexError" if message.contains("index") => {
            Some("A number was used as an index before it was checked. Test that it is in range first.")
        }
        "RecursionError" => Some("A method keeps calling itself and never returns."),
        _ => sandbox_hint(message),
    }
}
