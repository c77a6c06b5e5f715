//! Sums up many runs: each root cause once, and the credit that each check has earned.

use std::collections::BTreeSet;

use super::session::{Fault, Run};
use super::{Credit, Outcome, ScenarioResult, Verdict};
use crate::code::Code;
use crate::finding::Severity;
use crate::lab::Scenario;
use crate::lab::check::Check;

/// After this many kills nothing more is run, so that a program that always hangs ends soon.
const MOST_KILLS: usize = 10;
/// After this many runs stopped by force, only scenarios are still run.
const MOST_OVERRUNS: usize = 12;
const MOST_CRASH_SITES: usize = 3;
/// The most that a check can earn once it has failed, however rarely.
pub const FAILED_SHARE: f64 = 0.5;

/// A judged run, and `S`: whatever the referee needs to run it again.
pub struct Entry<S> {
    pub scenario: Option<String>,
    pub script: S,
    pub run: Run,
    pub hidden: bool,
    /// It ended in a fault that is charged elsewhere.
    pub excused: bool,
}

impl<S> Entry<S> {
    pub fn new<T>(scenario: Option<&Scenario<T>>, script: S, run: Run) -> Self {
        let hidden = scenario.is_some_and(|scenario| scenario.hidden);
        Self { scenario: scenario.map(|scenario| scenario.name.clone()), script, run, hidden, excused: false }
    }

    pub fn excuse(&mut self) {
        self.run.faults.clear();
        self.excused = true;
    }
}

pub struct Tally<S> {
    pub entries: Vec<Entry<S>>,
}

/// Crashes differ by their line. Every other code has one cause.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cause(Severity, Code, Option<usize>);

impl Cause {
    pub fn of(fault: &Fault) -> Self {
        let finding = &fault.finding;
        Self(finding.severity, finding.code, finding.line.filter(|_| finding.code == Code::Crash))
    }
}

/// Smaller is easier to follow.
pub fn length(run: &Run, fault: &Fault) -> (usize, u64) {
    let typed = run.typed_until(fault.at);
    (
        typed.len(),
        typed.iter().map(|line| line.parse::<i64>().map_or(0, i64::unsigned_abs)).fold(0, u64::saturating_add),
    )
}

impl<S> Tally<S> {
    pub fn new() -> Self {
        Self { entries: Vec::new() }
    }

    fn count(&self, which: impl Fn(&Run) -> bool) -> usize {
        self.entries.iter().filter(|entry| which(&entry.run)).count()
    }

    /// Whether another scenario can still tell anything new at a fair price.
    pub fn may_run(&self) -> bool {
        let never_reads =
            self.entries.len() >= 2 && self.count(|run| run.overran && run.exchanges.len() == 1) == self.entries.len();
        !never_reads && self.count(|run| run.costly) < MOST_KILLS
    }

    pub fn may_explore(&self) -> bool {
        self.may_run() && self.count(|run| run.overran) < MOST_OVERRUNS
    }

    /// Files each fault that only echoes another under that other's code and check.
    pub fn merge_echoes(&mut self) {
        let originals: Vec<Fault> =
            self.faults().filter(|(_, fault)| fault.echo_of.is_none()).map(|(_, fault)| fault.clone()).collect();
        for fault in self.entries.iter_mut().flat_map(|entry| &mut entry.run.faults) {
            match originals.iter().find(|original| Some(original.finding.code) == fault.echo_of) {
                Some(original) => (fault.finding.code, fault.check) = (original.finding.code, original.check),
                None => fault.echo_of = None,
            }
        }
    }

    fn faults(&self) -> impl Iterator<Item = (&Entry<S>, &Fault)> {
        self.entries.iter().flat_map(|entry| entry.run.faults.iter().map(move |fault| (entry, fault)))
    }

    /// For each root cause, the run that shows it with the least input.
    pub fn witnesses(&self) -> Vec<(&Entry<S>, &Fault)> {
        let causes: BTreeSet<Cause> = self.faults().map(|(_, fault)| Cause::of(fault)).collect();
        let mut crashes = 0;
        let shown = causes.iter().filter(|cause| {
            let echo = cause.0 == Severity::Note && causes.contains(&Cause(Severity::Fault, cause.1, cause.2));
            crashes += usize::from(cause.1 == Code::Crash);
            !echo && (cause.1 != Code::Crash || crashes <= MOST_CRASH_SITES)
        });
        let best = |cause: &Cause| {
            let showing = self.faults().filter(|(_, fault)| Cause::of(fault) == *cause);
            showing.min_by_key(|(entry, fault)| {
                (entry.hidden, fault.echo_of.is_some(), fault.finding.line.is_none(), length(&entry.run, fault))
            })
        };
        shown.filter_map(best).collect()
    }

    /// `None` if no run tried the check.
    pub fn credit(&self, check: Check) -> Option<Credit> {
        let fails = |run: &Run| run.faults.iter().any(|fault| fault.check == check && fault.finding.is_fault());
        let passes = |run: &Run| run.passed.contains(check) && !fails(run);
        let tries = |run: &Run| run.passed.contains(check) || run.blocked.contains(check) || fails(run);
        let tried: Vec<&Entry<S>> = self.entries.iter().filter(|entry| tries(&entry.run)).collect();
        // Scenarios are the same under every seed, so they set the share wherever they can.
        let scripted = tried.iter().any(|entry| entry.scenario.is_some());
        let counted: Vec<&Run> =
            tried.iter().filter(|entry| entry.scenario.is_some() == scripted).map(|entry| &entry.run).collect();
        if counted.is_empty() {
            return None;
        }
        let share = counted.iter().filter(|run| passes(run)).count() as f64 / counted.len() as f64;
        let blocked = counted.iter().find(|run| !passes(run) && !fails(run));
        let blocked_by = blocked.and_then(|run| run.faults.last()).map(|fault| fault.finding.code);
        let failed = tried.iter().any(|entry| fails(&entry.run));
        Some(Credit {
            share: if failed { share * FAILED_SHARE } else { share },
            blocked_by: blocked_by.filter(|_| !failed),
        })
    }

    pub fn award(&self, checks: &[Check], verdict: &mut Verdict) {
        verdict.credits.extend(checks.iter().filter_map(|check| Some(((*check).to_owned(), self.credit(check)?))));
        verdict.runs += self.entries.len();
    }

    pub fn scenario(&self, name: &str, slipped: impl Fn(&Entry<S>) -> bool) -> ScenarioResult {
        let Some(entry) = self.entries.iter().find(|entry| entry.scenario.as_deref() == Some(name)) else {
            return ScenarioResult { name: name.to_owned(), outcome: Outcome::NotReached, codes: Vec::new() };
        };
        let faults = entry.run.faults.iter().filter(|fault| fault.finding.is_fault());
        let codes: BTreeSet<Code> =
            faults.map(|fault| fault.finding.code).chain(slipped(entry).then_some(Code::Format)).collect();
        let outcome = if !codes.is_empty() {
            Outcome::Failed
        } else if entry.excused {
            Outcome::NotReached
        } else {
            Outcome::Passed
        };
        ScenarioResult { name: name.to_owned(), outcome, codes: codes.into_iter().collect() }
    }
}
