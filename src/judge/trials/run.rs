//! The record of one run: what was typed and printed, and what the referee made of it.

use std::collections::BTreeSet;

use super::stops;
use crate::base::text;
use crate::judge::replay::Replay;
use crate::judge::text::diff;
use crate::judge::text::exchange::Exchange;
use crate::model::check::Check;
use crate::model::code::{self, Code};
use crate::model::finding::{Cause, Finding, Severity};
use crate::model::input::Input;
use crate::model::subject::{Invocation, Reply, Stop};
use crate::model::witness::Witness;

/// Ends the note on a crash that counts for nothing.
pub const NOT_COVERED: &str = " The handout does not cover this input, so it costs nothing.";

#[derive(Clone, Debug)]
pub struct Fault {
    pub finding: Finding,
    /// The check that pays for it, where the referee counts by checks.
    pub check: Option<Check>,
    /// The exchange that shows it.
    pub at: usize,
    /// If any run shows this other fault, the present one is only its consequence.
    pub consequence_of: Option<Code>,
}

/// The arguments and files that a run began with.
#[derive(Clone, Debug, Default)]
pub struct Given {
    /// For a replay.
    pub name: String,
    pub size: usize,
    pub details: Vec<String>,
    /// Apart from its seed.
    pub start: Invocation,
}

#[derive(Clone, Debug, Default)]
pub struct Run {
    pub seed: u64,
    pub given: Given,
    pub exchanges: Vec<Exchange>,
    pub faults: Vec<Fault>,
    /// Checks whose right behaviour was seen.
    pub passed: BTreeSet<Check>,
    /// Checks that the run was meant to show.
    pub aims: BTreeSet<Check>,
    /// Those among them that it counts against, since the program died first.
    pub blocked: BTreeSet<Check>,
    /// The fault that it only shows again, and that is reported from elsewhere.
    pub charged_to: Option<Cause>,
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
    pub fn record(&mut self, typed: Option<&Input>, reply: &Reply) -> String {
        // Colour leaves the text on the screen the same, so it is no difference in format.
        let output = text::on_screen(&reply.output).into_owned();
        tracing::trace!(typed = typed.map(Input::spelling), output, stop = ?reply.stop);
        if let Stop::Over(overrun) = &reply.stop {
            (self.overran, self.costly) = (true, overrun.costly);
        }
        let waiting = reply.stop == Stop::Waiting;
        self.exchanges.push(Exchange { typed: typed.cloned(), output: output.clone(), waiting, expected: None });
        output
    }

    pub fn expect(&mut self, text: String) {
        if let Some(exchange) = self.exchanges.last_mut() {
            exchange.expected = Some(text);
        }
    }

    /// A fault in the latest exchange, not yet recorded.
    pub fn fault(&self, check: impl Into<Option<Check>>, finding: Finding) -> Fault {
        let check = check.into();
        // What cannot be read of one check says nothing about another.
        let site = check.filter(|_| finding.code == code::UNREADABLE).map(|check| check.to_string());
        let finding = Finding { site: site.unwrap_or(finding.site), ..finding };
        Fault { finding, check, at: self.exchanges.len().saturating_sub(1), consequence_of: None }
    }

    pub fn fail(&mut self, check: impl Into<Option<Check>>, finding: Finding) {
        let fault = self.fault(check, finding);
        tracing::debug!(code = %fault.finding.code, reply = fault.at, "{}", fault.finding.message);
        self.faults.push(fault);
    }

    /// Input that the handout does not cover: a crash is worth a note, and nothing counts.
    pub fn note_stop(&mut self, stop: &Stop) {
        if let Some(mut finding) = stops::explain(stop) {
            finding.severity = Severity::Note;
            finding.message += NOT_COVERED;
            self.fail(None, finding);
        }
    }

    /// The fault that ended it, if one did.
    pub fn cut_short_by(&self) -> Option<Cause> {
        let last = self.faults.iter().rfind(|fault| fault.finding.is_fault());
        last.map(|fault| fault.finding.cause()).or_else(|| self.charged_to.clone())
    }

    pub fn typed_until(&self, at: usize) -> Vec<Input> {
        self.exchanges.iter().take(at + 1).filter_map(|exchange| exchange.typed.clone()).collect()
    }

    /// Gives a finding the input that leads to exchange `at`.
    pub fn with_input(&self, mut finding: Finding, at: usize) -> Finding {
        let lines = self.typed_until(at);
        finding.replay =
            Some(Replay { seed: self.seed, lines: lines.clone(), setup: self.given.name.clone() }.to_string());
        finding.details.extend_from_slice(&self.given.details);
        finding.input = Some(lines);
        finding.seen_in(self.witness(at))
    }

    /// The run as far as exchange `at`.
    pub fn witness(&self, at: usize) -> Witness {
        let expected = self.exchanges.get(at).or(self.exchanges.last()).and_then(|exchange| exchange.expected.clone());
        let start = Invocation { seed: self.seed, ..self.given.start.clone() };
        Witness::Run { start, typed: self.typed_until(at), expected }
    }

    /// The fault as a student sees it: with its input, and the dialogue that leads up to it.
    pub fn present(&self, fault: &Fault) -> Finding {
        let is_reordered = self.exchanges.get(fault.at).is_some_and(Exchange::is_reordered);
        let order = is_reordered.then(|| "The lines are the right ones, in another order.".to_owned());
        Finding {
            diff: diff::leading_to(&self.exchanges, fault.at),
            hint: fault.finding.hint.clone().or(order),
            ..self.with_input(fault.finding.clone(), fault.at)
        }
    }
}
