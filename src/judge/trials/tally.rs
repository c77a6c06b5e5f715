//! Sums up many runs: each root cause once, and the credit that each check has earned.

use std::collections::{BTreeMap, BTreeSet};

use super::budget::Budget;
use super::run::{Fault, Run};
use super::scenario::Scenario;
use crate::judge::credit::{self, FIXED_PART_OF_A_RULE, Try, TryEnd};
use crate::model::check::Check;
use crate::model::code::{self, Code};
use crate::model::finding::{Cause, Severity};
use crate::model::verdict::{Credit, ScenarioOutcome, ScenarioResult, Verdict};
use crate::model::witness::Testimony;

const MOST_CRASH_SITES: usize = 3;

/// A judged run, and `S`: whatever the referee needs to run it again.
pub struct JudgedRun<S> {
    pub scenario: Option<String>,
    pub script: S,
    pub run: Run,
    pub hidden: bool,
}

impl<S> JudgedRun<S> {
    pub fn new<T>(scenario: Option<&Scenario<T>>, script: S, run: Run) -> Self {
        let hidden = scenario.is_some_and(|scenario| scenario.hidden);
        Self { scenario: scenario.map(|scenario| scenario.name.clone()), script, run, hidden }
    }

    pub fn charge_to(&mut self, cause: impl Into<Cause>) {
        self.run.faults.clear();
        self.run.charged_to = Some(cause.into());
    }

    /// `None` if the run did not try the check.
    fn end_for(&self, check: Check) -> Option<TryEnd> {
        let run = &self.run;
        if let Some(fault) = run.faults.iter().find(|fault| fault.finding.is_fault() && fault.check == Some(check)) {
            return Some(TryEnd::Failed(fault.finding.cause()));
        }
        if run.passed.contains(&check) {
            return Some(TryEnd::Passed);
        }
        run.blocked.contains(&check).then(|| run.cut_short_by().map_or(TryEnd::Passed, TryEnd::Blocked))
    }
}

pub struct Tally<S> {
    pub entries: Vec<JudgedRun<S>>,
    pub budget: Budget,
}

/// Faults with the same key are reported once.
pub type FaultKey = (Severity, Cause);

pub fn key(fault: &Fault) -> FaultKey {
    (fault.finding.severity, fault.finding.cause())
}

fn count_each(causes: impl Iterator<Item = Cause>) -> BTreeMap<Cause, f64> {
    let mut counts = BTreeMap::new();
    causes.for_each(|cause| *counts.entry(cause).or_default() += 1.0);
    counts
}

/// Smaller is easier to follow.
pub fn length(run: &Run, fault: &Fault) -> (usize, u64) {
    let typed = run.typed_until(fault.at);
    (
        typed.len() + run.given.size,
        typed.iter().map(|line| line.number().map_or(0, i64::unsigned_abs)).fold(0, u64::saturating_add),
    )
}

impl<S> Tally<S> {
    pub fn new() -> Self {
        Self { entries: Vec::new(), budget: Budget::default() }
    }

    pub fn push(&mut self, entry: JudgedRun<S>) {
        self.budget.spend(&entry.run);
        self.entries.push(entry);
    }

    /// Files each fault that is only the consequence of another under that other's code and check.
    pub fn merge_consequences(&mut self) {
        let shown: BTreeSet<Code> = self.faults().map(|(_, fault)| fault.finding.code).collect();
        let is_original = |fault: &&Fault| fault.consequence_of.is_none_or(|cause| !shown.contains(&cause));
        let originals: Vec<Fault> = self.faults().map(|(_, fault)| fault).filter(is_original).cloned().collect();
        for fault in self.entries.iter_mut().flat_map(|entry| &mut entry.run.faults) {
            match originals.iter().find(|original| Some(original.finding.code) == fault.consequence_of) {
                Some(original) => {
                    (fault.finding.code, fault.check) = (original.finding.code, original.check);
                    fault.finding.site.clone_from(&original.finding.site);
                }
                None => fault.consequence_of = None,
            }
        }
    }

    fn faults(&self) -> impl Iterator<Item = (&JudgedRun<S>, &Fault)> {
        self.entries.iter().flat_map(|entry| entry.run.faults.iter().map(move |fault| (entry, fault)))
    }

    /// For each root cause, the run that shows it with the least input.
    pub fn shortest_runs(&self) -> Vec<(&JudgedRun<S>, &Fault)> {
        let keys: BTreeSet<FaultKey> = self.faults().map(|(_, fault)| key(fault)).collect();
        let mut crashes = 0;
        let shown = keys.iter().filter(|(severity, cause)| {
            let repeats_fault = *severity == Severity::Note && keys.contains(&(Severity::Fault, cause.clone()));
            crashes += usize::from(cause.code == code::CRASH);
            !repeats_fault && (cause.code != code::CRASH || crashes <= MOST_CRASH_SITES)
        });
        let best = |wanted: &FaultKey| {
            let showing = self.faults().filter(|(_, fault)| key(fault) == *wanted);
            showing.min_by_key(|(entry, fault)| {
                (entry.hidden, fault.consequence_of.is_some(), fault.finding.line.is_none(), length(&entry.run, fault))
            })
        };
        shown.filter_map(best).collect()
    }

    /// `None` if no run tried the check.
    fn credit(&self, check: Check) -> Option<Credit> {
        let tried: Vec<_> = self.entries.iter().filter_map(|entry| Some((entry, entry.end_for(check)?))).collect();
        // Scenarios are the same under every seed, so they set the share wherever they can.
        let is_scripted = tried.iter().any(|(entry, _)| entry.scenario.is_some());
        let weigh =
            |(entry, end): (&JudgedRun<S>, TryEnd)| Try::new(end, f64::from(entry.scenario.is_some() == is_scripted));
        credit::of(&Vec::from_iter(tried.into_iter().map(weigh)), FIXED_PART_OF_A_RULE)
    }

    /// The fault that cut short most of the runs that were meant to show a check, or all runs.
    fn blocker(&self, check: Check) -> Option<Cause> {
        let is_aimed_at = self.entries.iter().any(|entry| entry.run.aims.contains(&check));
        let aiming = || self.entries.iter().filter(|entry| !is_aimed_at || entry.run.aims.contains(&check));
        let causes = count_each(aiming().filter_map(|entry| entry.run.cut_short_by()));
        let is_most = 2.0 * causes.values().sum::<f64>() > aiming().count() as f64;
        causes.into_iter().rev().max_by(|a, b| a.1.total_cmp(&b.1)).filter(|_| is_most).map(|(cause, _)| cause)
    }

    pub fn award(&self, checks: &[Check], verdict: &mut Verdict) {
        for check in checks {
            match self.credit(*check) {
                Some(credit) => _ = verdict.credits.insert(*check, credit),
                None => verdict.blocked.extend(self.blocker(*check).map(|cause| (*check, cause))),
            }
        }
        verdict.runs += self.entries.len();
    }

    /// The runs that students may see, unless none has a fault.
    pub fn testimonies(&self) -> Vec<Testimony> {
        let testimony = |JudgedRun { run, .. }: &JudgedRun<S>| {
            let fault = run.faults.iter().find(|fault| fault.finding.is_fault());
            let witness = run.witness(fault.map_or(run.exchanges.len(), |fault| fault.at));
            Testimony { witness, fault: fault.map(|fault| fault.finding.cause()) }
        };
        let is_faulty = self.faults().any(|(_, fault)| fault.finding.is_fault());
        let is_plain = |run: &Run| run.charged_to.is_none() && run.faults.iter().all(|fault| fault.finding.is_fault());
        self.entries.iter().filter(|entry| is_faulty && !entry.hidden && is_plain(&entry.run)).map(testimony).collect()
    }

    pub fn scenario(&self, name: &str, slipped: impl Fn(&JudgedRun<S>) -> bool) -> ScenarioResult {
        let Some(entry) = self.entries.iter().find(|entry| entry.scenario.as_deref() == Some(name)) else {
            return ScenarioResult::not_reached(name);
        };
        let faults = entry.run.faults.iter().filter(|fault| fault.finding.is_fault());
        let codes: BTreeSet<Code> =
            faults.map(|fault| fault.finding.code).chain(slipped(entry).then_some(code::FORMAT)).collect();
        let outcome = if !codes.is_empty() {
            ScenarioOutcome::Failed
        } else if entry.run.charged_to.is_some() {
            ScenarioOutcome::NotReached
        } else {
            ScenarioOutcome::Passed
        };
        ScenarioResult { name: name.to_owned(), outcome, codes: codes.into_iter().collect() }
    }
}
