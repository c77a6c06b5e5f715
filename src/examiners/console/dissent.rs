//! A run's fault as a dissent from the reference, and input beside the scenarios on which programs may yet differ.

use std::collections::BTreeSet;

use super::case::Case;
use super::code;
use super::lab::ConsoleLab;
use crate::judge::text::token::{self, Token};
use crate::judge::trials::run::Run;
use crate::model::dissent::{self, Dissent, Example, Key};
use crate::model::input::Input;

const MOST_VARIATIONS: usize = 60;

/// `None` if the run has no fault that is certain.
pub fn of(case: &Case<'_>, run: &Run) -> Option<Example> {
    let fault = run.faults.first().filter(|fault| fault.finding.code != code::UNREADABLE)?;
    let typed = Vec::from_iter(run.typed_until(fault.at).iter().map(|line| line.spelling().to_owned()));
    let answer_of = |transcript: &super::transcript::Transcript| {
        let files = transcript.effects.files.values().flatten().filter(|_| fault.at + 1 >= transcript.replies.len());
        String::from_iter(transcript.replies.get(fault.at).into_iter().chain(files).map(|text| format!("{text}\n")))
    };
    let (expected, actual) = (answer_of(&case.reference), answer_of(&case.played.transcript));
    let has_died = fault.finding.crash.is_some() || fault.finding.is_overrun();
    let (answer, program) = match has_died {
        true => (fault.finding.code.to_string(), fault.finding.code.to_string()),
        false => (gist(&actual, &expected), dissent::brief(&actual)),
    };

    let input = Key::of(&format!("{}\n{}", case.setup.text(), typed.join("\n")));
    let given = if case.setup.is_empty() { Vec::new() } else { case.setup.given().details };
    Some(Example {
        dissent: Dissent { input, answer: Key::of(&answer) },
        scenario_key: if given.is_empty() { "input" } else { "" }.to_owned(),
        lines: [given, typed].concat(),
        reference: dissent::brief(&expected),
        program,
    })
}

/// The numbers of an answer, if those are what differs, and else its words.
fn gist(actual: &str, expected: &str) -> String {
    let numbers = |text: &str| {
        let tokens = token::tokens(text).into_iter();
        Vec::from_iter(tokens.filter(|token| matches!(token, Token::Number(_))).map(|token| token.plain()))
    };
    if numbers(actual) == numbers(expected) { token::words(actual).collect() } else { numbers(actual).join(" ") }
}

/// The scenarios' input, with one number at a time moved to where programs often part.
pub fn variations(lab: &ConsoleLab) -> Vec<Vec<Input>> {
    let (mut all, mut seen) = (Vec::new(), BTreeSet::new());
    let changes: [fn(i64) -> i64; 6] = [|_| 0, |n| -n, |n| n + 1, |n| n - 1, |n| 10 * n, |n| 100 * n];
    for change in changes {
        for input in lab.scenarios.iter().map(|scenario| &scenario.script.input) {
            for (at, line) in input.iter().enumerate() {
                let Some(number) = line.number().filter(|number| number.unsigned_abs() < 1_000_000) else { continue };
                let varied = [&input[..at], &[change(number).into()], &input[at + 1..]].concat();
                if varied != *input && seen.insert(format!("{varied:?}")) {
                    all.push(varied);
                }
            }
        }
    }
    all.truncate(MOST_VARIATIONS);
    all
}
