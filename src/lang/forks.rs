//! The marks with which a host that forks for each run speaks at the program's own terminal.
//! `python/forks.py` and `c/forks.c` are the other ends.

use std::ffi::OsString;

use crate::model::limits::Limits;
use crate::model::subject::Invocation;
use crate::sandbox::child::Launch;

/// The environment variable that makes a C or C++ program a host.
pub const SWITCH: &str = "NIMGRADE_FORKS";
pub const SEED: &str = "NIMGRADE_SEED";
/// The variable that says for how many milliseconds, from a run's first pause, its pauses are really made.
const REAL_PAUSES: &str = "NIMGRADE_REAL_PAUSES";
/// Of the limit on standing still, so that no pause is taken for a hang.
const SHARE_FOR_PAUSES: f64 = 0.75;
/// The variable that starts a program's clock at the real time, and not at a time of today that the seed picks.
pub const REAL_TIME: &str = "NIMGRADE_REAL_TIME";
/// Of any seed, so that a fork can write its own over the host's.
const SEED_DIGITS: usize = 20;

const OPENING: &[u8] = b"\x1b_nimgrade";
const CLOSING: &str = "\x1b\\";
pub const READS: &str = "\x1b_nimgradeR\x1b\\";
/// A terminal holds no longer line.
const LONGEST_REQUEST: usize = 4000;

#[derive(Debug, PartialEq)]
pub enum ForkEvent {
    Reads,
    /// With its status, or `None` if a signal ended it.
    Ended(Option<i32>),
}

pub enum Forker {
    /// The interpreter, with these arguments. Its forks say when they read.
    Interpreter(Vec<OsString>),
    /// The program itself. Its forks cannot be given arguments, and are watched as any process is.
    Linked,
}

impl Forker {
    /// `plain` is what would make one run.
    pub fn launch(&self, plain: &Launch) -> Launch {
        let mut launch = plain.clone();
        match self {
            Self::Interpreter(args) => launch.args.clone_from(args),
            Self::Linked => launch.env.extend([(SWITCH, "1".into()), (SEED, "0".repeat(SEED_DIGITS).into())]),
        }
        launch
    }

    pub fn marks_reads(&self) -> bool {
        matches!(self, Self::Interpreter(_))
    }

    /// The line that starts a run. `None` if the run needs a process of its own.
    pub fn request(&self, run: &Invocation) -> Option<String> {
        let line =
            [format!("{:0SEED_DIGITS$}", run.seed)].iter().chain(&run.args).cloned().collect::<Vec<_>>().join("\x1f");
        let takes_arguments = matches!(self, Self::Interpreter(_));
        (line.len() < LONGEST_REQUEST && (takes_arguments || run.args.is_empty())).then_some(line)
    }
}

pub fn real_pauses(limits: &Limits) -> (&'static str, OsString) {
    (REAL_PAUSES, format!("{:.0}", 1000.0 * limits.idle_seconds * SHARE_FOR_PAUSES).into())
}

/// Takes the last mark out of the output. Only the bytes from `seen` on are new.
pub fn take_event(output: &mut Vec<u8>, seen: usize) -> Option<ForkEvent> {
    let from = seen.saturating_sub(2 * READS.len());
    let at = from + output[from..].windows(OPENING.len()).rposition(|bytes| bytes == OPENING)?;
    let rest = String::from_utf8_lossy(&output[at + OPENING.len()..]).into_owned();
    let event = match rest.split_once(CLOSING)? {
        ("R", _) => {
            output.drain(at..at + READS.len());
            return Some(ForkEvent::Reads);
        }
        (mark, _) => ForkEvent::Ended(Some(mark.strip_prefix('X')?.parse().ok()?).filter(|status| *status >= 0)),
    };
    output.truncate(at);
    Some(event)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mark_counts_once_it_is_whole() {
        let mut output = b"Age? \x1b_nimgradeR".to_vec();
        assert_eq!(take_event(&mut output, 0), None);
        output.extend(b"\x1b\\tick");
        assert_eq!(take_event(&mut output, 16), Some(ForkEvent::Reads));
        output.extend(b"\x1b_nimgradeX3\x1b\\late");
        assert_eq!(take_event(&mut output, 9), Some(ForkEvent::Ended(Some(3))));
        assert_eq!(output, b"Age? tick");
    }
}
