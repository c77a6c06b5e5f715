//! What the runs of a console program earn.

use std::collections::BTreeMap;

use super::case::Purpose;
use super::code;
use super::expected::ExpectedResult;
use super::judging::Judged;
use super::script::Script;
use crate::judge::credit::{self, FIXED_PART, Try, TryEnd};
use crate::judge::trials::scenario::Scenario;
use crate::judge::trials::tally::{JudgedRun, Tally};
use crate::model::check::Check;
use crate::model::finding::Cause;
use crate::model::verdict::Credit;

pub fn fault_of(entry: &JudgedRun<Judged>) -> Option<Cause> {
    entry.run.faults.first().map(|fault| fault.finding.cause())
}

fn whole_answer(entry: &JudgedRun<Judged>) -> u64 {
    credit::key(Vec::from_iter(entry.script.results.iter().map(|result| result.answer)))
}

/// A long run is likely to meet any fault, so each result is a try. One that follows the same input counts once.
/// `None` if no run reaches a result.
pub fn of_generated(tally: &Tally<Judged>) -> Option<Credit> {
    let generated = || tally.entries.iter().filter(|entry| entry.script.purpose == Purpose::Generated);
    let mut tries = BTreeMap::<u64, Try>::new();
    for (index, entry) in generated().enumerate() {
        let (results, fault) = (&entry.script.results, entry.run.faults.first());
        let try_of = |result: &ExpectedResult, fault| Try {
            answer: Some(result.answer),
            is_echo: result.is_echo,
            ..Try::of(fault, 1.0)
        };
        let right = results.iter().take_while(|result| fault.is_none_or(|fault| result.at < fault.at)).count();
        for result in &results[..right] {
            tries.entry(result.input).or_insert_with(|| try_of(result, None));
        }
        // A fault costs the result that it spoils, or keeps the program from reaching.
        match results.get(right).or(results.last()) {
            _ if fault.is_none() => {}
            Some(spoilt) => _ = tries.insert(spoilt.input, try_of(spoilt, fault_of(entry))),
            None => _ = tries.insert(index as u64, Try::of(fault_of(entry), 1.0)),
        }
    }
    if generated().all(|entry| entry.script.results.is_empty()) {
        return None;
    }
    credit::of(&Vec::from_iter(tries.into_values()), FIXED_PART)
}

/// Scenarios are few and chosen, so there is no fixed part. One that has `points` earns just those.
pub fn of_group(group: Check, scenarios: &[&Scenario<Script>], tally: &Tally<Judged>) -> Option<Credit> {
    // Scenarios are left out only after the program has had to be stopped again and again.
    let overrun = tally.entries.iter().rfind(|entry| entry.run.overran).and_then(fault_of);
    let mut tries = Vec::new();
    for scenario in scenarios.iter().filter(|scenario| scenario.script.group == group.name) {
        let weight = scenario.script.points.unwrap_or(1.0);
        tries.push(match tally.entries.iter().find(|entry| entry.scenario.as_ref() == Some(&scenario.name)) {
            Some(entry) if scenario.script.points.is_none() => {
                let results = &entry.script.results;
                let is_echo = !results.is_empty() && results.iter().all(|result| result.is_echo);
                Try { answer: Some(whole_answer(entry)), is_echo, ..Try::of(fault_of(entry), weight) }
            }
            Some(entry) => Try::of(fault_of(entry), weight),
            None => Try::new(TryEnd::Blocked(overrun.clone().unwrap_or_else(|| code::UNREADABLE.into())), weight),
        });
    }
    credit::of(&tries, 0.0)
}

/// Whether the program prints the same in every run, where the reference does not. What it passes is then luck.
pub fn ignores_its_input(tally: &Tally<Judged>) -> bool {
    let is_fixed = |side: usize| {
        let outputs = || tally.entries.iter().map(|entry| &entry.script.outputs[side]);
        outputs()
            .max_by_key(|output| output.len())
            .is_some_and(|longest| outputs().all(|it| longest.starts_with(it.as_str())))
    };
    is_fixed(1) && !is_fixed(0)
}
