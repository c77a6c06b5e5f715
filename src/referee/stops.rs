//! Explains a crash or an overrun to a beginner.

use std::cmp::Reverse;

use crate::code::Code;
use crate::finding::Finding;
use crate::program::{Crash, Frame, Limit, Overrun, Place, Stop};
use crate::text;

const MOST_FRAMES: usize = 5;

/// `None` if the program is waiting or has ended by itself.
pub fn explain(stop: &Stop) -> Option<Finding> {
    match stop {
        Stop::Waiting | Stop::Exited => None,
        Stop::Crashed(crash) => Some(crashed(crash)),
        Stop::Over(overrun) => Some(overran(overrun)),
    }
}

fn crashed(crash: &Crash) -> Finding {
    let kind = crash.kind.rsplit('.').next().unwrap_or(&crash.kind);
    let message = match crash.message.trim().lines().next() {
        Some(message) => {
            format!("The program crashed with {kind}: {}.", text::shorten(message.trim_end_matches('.'), 160))
        }
        None => format!("The program crashed with {kind}."),
    };
    let mut finding = Finding::fault(Code::Crash, message);
    finding.hint = usual_cause(kind, crash).map(str::to_owned);
    if matches!(kind, "StackOverflowError" | "RecursionError") {
        // Where the stack ran out is chance; the call that filled it is not.
        let places = || crash.frames.iter().filter_map(|frame| frame.place.as_ref());
        let repeats = |place: &Place| places().filter(|other| *other == place).count();
        return finding.at(places().filter(|place| repeats(place) > 8).min_by_key(|place| Reverse(*place)).cloned());
    }
    finding.details = fold(&crash.frames);
    finding.at(innermost(&crash.frames))
}

fn usual_cause(kind: &str, crash: &Crash) -> Option<&'static str> {
    let within = |name: &str| crash.frames.iter().any(|frame| frame.method.contains(name));
    let says = |text: &str| crash.message.contains(text);
    Some(match kind {
        _ if kind == "HeadlessException" || within("javax.swing.") || within("java.awt.") => {
            "The program opens a dialog window. This lab uses the console: print with System.out and read with a Scanner."
        }
        _ if says("Scanner closed")
            || says("Stream closed")
            || (kind == "NoSuchElementException" && within("Scanner")) =>
        {
            "A Scanner was closed earlier. Closing one closes System.in for good, even for a new Scanner. Remove the close() call."
        }
        _ if says("For input string: \"\"") || (kind == "StringIndexOutOfBoundsException" && within("charAt")) => {
            "nextInt() leaves the end of its line unread, so a nextLine() after it returns an empty string. Read every answer the same way."
        }
        "ArrayIndexOutOfBoundsException" | "IndexOutOfBoundsException" | "IndexError" => {
            "A number was used as an index before it was checked. Test that it is in range first."
        }
        "StackOverflowError" | "RecursionError" => "A method keeps calling itself and never returns.",
        "NullPointerException" => "A variable was used before anything was assigned to it.",
        "IllegalArgumentException" if says("bound must be") => "nextInt(n) needs n above 0. Is the pile empty?",
        _ if says("Permission denied") || says("Operation not permitted") => {
            "While it is graded, a program can use only the console and files in its own folder."
        }
        _ => return None,
    })
}

fn overran(overrun: &Overrun) -> Finding {
    let (code, message) = match overrun.limit {
        Limit::Cpu => (Code::Timeout, "The program kept running without asking for input or ending."),
        Limit::Idle => {
            (Code::Timeout, "The program stood still: it neither ran, nor read from the console, nor ended.")
        }
        Limit::Output => (Code::OutputLimit, "The program kept printing without asking for input."),
        Limit::Memory => (Code::MemoryLimit, "The program took more memory than the lab allows."),
        Limit::Processes => (Code::ProcessLimit, "The program started more processes or threads than the lab allows."),
        Limit::Disk => (Code::DiskLimit, "The program wrote more to files than the lab allows."),
    };
    Finding::fault(code, message).with_hint(code.advice()).at(innermost(&overrun.frames))
}

fn innermost(frames: &[Frame]) -> Option<Place> {
    frames.iter().find_map(|frame| frame.place.clone())
}

/// The student's own calls, and of the library only the method that they called.
fn fold(frames: &[Frame]) -> Vec<String> {
    let Some(first_own) = frames.iter().position(|frame| frame.place.is_some()) else {
        return Vec::new();
    };
    let mut lines: Vec<String> =
        frames[..first_own].last().map(|frame| format!("in {}", frame.method)).into_iter().collect();
    let own = |frame: &Frame| {
        frame.place.as_ref().map(|place| format!("at {} ({}:{})", frame.method, place.file, place.line))
    };
    lines.extend(frames.iter().filter_map(own));
    lines.dedup();
    if lines.len() > MOST_FRAMES {
        lines.splice(MOST_FRAMES - 2..lines.len() - 1, ["…".to_owned()]);
    }
    lines
}
