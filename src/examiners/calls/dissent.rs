//! A wrong call as a dissent from the reference.

use super::member::Member;
use super::recording::{AnsweredCall, CallEnd};
use super::script::{self, Step};
use crate::model::dissent::{self, Dissent, Example, Key};
use crate::model::library::Observation;
use crate::model::notation;

/// Of the last of `calls`. With `stands_alone`, the calls before it make no difference.
pub fn of(calls: &[AnsweredCall], seen: &Observation, stands_alone: bool, members: &[Member]) -> Option<Example> {
    let (last, before) = calls.split_last()?;
    let leads_to_it = before.iter().filter(|call| !stands_alone && !members[call.step.member].is_getter);
    let steps: Vec<Step> = leads_to_it.chain([last]).map(|call| call.step.clone()).collect();
    let lines = script::spell(&steps, members);

    let reference = match &last.expected.outcome {
        CallEnd::Returns(value) => notation::scripted(value),
        CallEnd::Throws { class, .. } => class.clone(),
    };
    let outcome = match (&seen.outcome, seen.thrown.first()) {
        (Ok(value), _) => notation::scripted(value),
        (Err(_), thrown) => thrown.map_or("no result", String::as_str).to_owned(),
    };
    // What it prints or leaves in its arguments may be all that differs.
    let with_effects = |outcome: &str, printed: &str, arguments: &[_]| {
        let arguments = arguments.iter().filter(|_| !last.expected.arguments.is_empty()).map(notation::scripted);
        let printed = if last.expected.printed.is_empty() { "" } else { printed };
        dissent::brief(&format!("{outcome}\n{printed}\n{}", Vec::from_iter(arguments).join(", ")))
    };
    let program = with_effects(&outcome, &seen.printed, &seen.arguments);
    Some(Example {
        dissent: Dissent { input: Key::of(&lines.join("\n")), answer: Key::of(&program) },
        scenario_key: "calls".to_owned(),
        lines,
        reference: with_effects(&reference, &last.expected.printed, &last.expected.arguments),
        program,
    })
}
