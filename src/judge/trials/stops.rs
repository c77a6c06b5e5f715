//! Explains a crash or an overrun to a beginner.

use std::cmp::Reverse;

use crate::base::text;
use crate::model::code;
use crate::model::finding::Finding;
use crate::model::source::Place;
use crate::model::subject::{Crash, Frame, Limit, Overrun, Stop};

const MOST_FRAMES: usize = 5;

/// `None` if the program is waiting or has ended by itself.
pub fn explain(stop: &Stop) -> Option<Finding> {
    match stop {
        Stop::Waiting | Stop::Exited => None,
        Stop::Crashed(crash) => {
            // Crashes on different lines are different faults.
            let finding = crashed(crash);
            Some(Finding { site: finding.line.map(|line| format!("{line:06}")).unwrap_or_default(), ..finding })
        }
        Stop::Over(overrun) => Some(overran(overrun)),
    }
}

fn crashed(crash: &Crash) -> Finding {
    let kind = crash.short_kind();
    let message = match crash.message.trim().lines().next() {
        Some(message) => {
            format!("The program crashed with {kind}: {}.", text::shorten(message.trim_end_matches('.'), 160))
        }
        None => format!("The program crashed with {kind}."),
    };
    let mut finding = Finding::fault(code::CRASH, message);
    finding.crash = Some(Box::new(crash.clone()));
    finding.hint = crash.hint.map(str::to_owned);
    if crash.is_overflow {
        // Where the stack ran out is chance; the call that filled it is not.
        let places = || crash.frames.iter().filter_map(|frame| frame.place.as_ref());
        let repeats = |place: &Place| places().filter(|other| *other == place).count();
        return finding.at(places().filter(|place| repeats(place) > 8).min_by_key(|place| Reverse(*place)).cloned());
    }
    finding.details = fold(&crash.frames);
    finding.at(innermost(&crash.frames))
}

fn overran(overrun: &Overrun) -> Finding {
    let (code, message) = match overrun.limit {
        Limit::Cpu => (code::TIMEOUT, "The program kept running without asking for input or ending."),
        Limit::Idle => {
            (code::TIMEOUT, "The program stood still: it neither ran, nor read from the console, nor ended.")
        }
        Limit::Output => (code::OUTPUT_LIMIT, "The program kept printing without asking for input."),
        Limit::Memory => (code::MEMORY_LIMIT, "The program took more memory than the lab allows."),
        Limit::Processes => (code::PROCESS_LIMIT, "The program started more processes or threads than the lab allows."),
        Limit::Disk => (code::DISK_LIMIT, "The program wrote more to files than the lab allows."),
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
