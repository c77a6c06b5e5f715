//! The record of one run: what was typed and printed, and what the referee made of it.

use std::collections::BTreeSet;

use super::replay::Replay;
use super::{diff, stops};
use crate::code::Code;
use crate::finding::{Finding, Severity};
use crate::lab::check::Check;
use crate::program::{Reply, Stop};

/// One typed line (none at the start) and the program's answer to it.
#[derive(Clone, Debug)]
pub struct Exchange {
    pub typed: Option<String>,
    pub output: String,
    pub waiting: bool,
    /// The reference's answer. `None` where the student is free to choose.
    pub expected: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub finding: Finding,
    /// The check that pays for it.
    pub check: Check,
    /// The exchange that shows it.
    pub at: usize,
    /// If any run shows this other fault, the present one is only its consequence.
    pub echo_of: Option<Code>,
}

#[derive(Clone, Debug, Default)]
pub struct Run {
    pub seed: u64,
    pub exchanges: Vec<Exchange>,
    pub faults: Vec<Fault>,
    /// Checks whose right behaviour was seen.
    pub passed: BTreeSet<Check>,
    /// Checks that the run was meant to show, had the program not died first.
    pub blocked: BTreeSet<Check>,
    /// The program had to be stopped by force.
    pub overran: bool,
    /// And that took a kill.
    pub costly: bool,
}

impl Run {
    pub fn new(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    /// Records a reply, and gives its text as the referees read it.
    pub fn record(&mut self, typed: Option<&str>, reply: &Reply) -> String {
        let output = if reply.output.contains(['\x1b', '\r']) {
            without_colour(&reply.output).replace("\r\n", "\n")
        } else {
            reply.output.clone()
        };
        if let Stop::Over(overrun) = &reply.stop {
            (self.overran, self.costly) = (true, overrun.costly);
        }
        let waiting = reply.stop == Stop::Waiting;
        self.exchanges.push(Exchange {
            typed: typed.map(str::to_owned),
            output: output.clone(),
            waiting,
            expected: None,
        });
        output
    }

    pub fn expect(&mut self, text: String) {
        if let Some(exchange) = self.exchanges.last_mut() {
            exchange.expected = Some(text);
        }
    }

    /// A fault in the latest exchange, not yet recorded.
    pub fn fault(&self, check: Check, finding: Finding) -> Fault {
        Fault { finding, check, at: self.exchanges.len().saturating_sub(1), echo_of: None }
    }

    pub fn fail(&mut self, check: Check, finding: Finding) {
        self.faults.push(self.fault(check, finding));
    }

    /// Input that the handout does not cover: a crash is worth a note, and nothing counts.
    pub fn note_stop(&mut self, stop: &Stop) {
        if let Some(mut finding) = stops::explain(stop) {
            finding.severity = Severity::Note;
            finding.message += " The handout does not cover this input, so it costs nothing.";
            self.fail("", finding);
        }
    }

    pub fn typed_until(&self, at: usize) -> Vec<String> {
        self.exchanges.iter().take(at + 1).filter_map(|exchange| exchange.typed.clone()).collect()
    }

    /// Gives a finding the input that leads to exchange `at`.
    pub fn witness(&self, mut finding: Finding, at: usize) -> Finding {
        let lines = self.typed_until(at);
        finding.replay = Some(Replay { seed: self.seed, lines: lines.clone() }.to_string());
        finding.input = Some(lines);
        finding
    }

    /// The fault as a student sees it: with its input, and the dialogue that leads up to it.
    pub fn present(&self, fault: &Fault) -> Finding {
        Finding { diff: diff::leading_to(&self.exchanges, fault.at), ..self.witness(fault.finding.clone(), fault.at) }
    }
}

/// Colour leaves the text on the screen the same, so it is no difference in format.
fn without_colour(output: &str) -> String {
    let mut parts = output.split("\x1b[");
    let mut text = parts.next().unwrap_or("").to_owned();
    for part in parts {
        match part.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';').strip_prefix('m') {
            Some(rest) => text += rest,
            None => text.extend(["\x1b[", part]),
        }
    }
    text
}
