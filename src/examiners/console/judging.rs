//! Judges many runs together, since one run cannot tell a program's wording from its results.

use std::collections::BTreeSet;

use super::case::{Case, Purpose};
use super::dialogue::{self, Dialogue};
use super::expected::{self, ExpectedResult};
use super::lab::ConsoleLab;
use super::play::Finish;
use super::sides::Sides;
use super::transcript::Transcript;
use super::{code, dissent, effects, explain, recut, rounding};
use crate::judge::credit;
use crate::judge::text::comparer::Comparer;
use crate::judge::text::format::Slips;
use crate::judge::text::line::Line;
use crate::judge::text::literals::Literals;
use crate::judge::text::messages::Messages;
use crate::judge::text::reading::Reading;
use crate::judge::text::survey::Compare;
use crate::judge::text::token;
use crate::judge::trials::run::{Fault, Run};
use crate::judge::trials::tally::{self, JudgedRun, Tally};
use crate::model::dissent::{Example, Pardon, is_pardoned};
use crate::model::finding::Finding;
use crate::model::rewording::Rewording;

pub struct Judged {
    pub purpose: Purpose,
    pub slips: Slips,
    pub finish: Finish,
    pub results: Vec<ExpectedResult>,
    /// Of the reference and the program: a key for what they left, and then all that they printed.
    pub outputs: [String; 2],
    pub dissent: Option<Example>,
}

/// What else tells the reference's wording from its results.
pub struct Background<'a> {
    /// The reference's side of the scenarios that were not run.
    pub unrun: &'a [&'a Transcript],
    /// In a students' copy, which has no source to find them in.
    pub frozen_literals: Option<&'a Literals>,
    /// The words that the student has chosen.
    pub names: Vec<&'a str>,
    pub rewordings: &'a [Rewording],
    pub pardons: &'a [Pardon],
}

/// An entry for each case, in their order.
pub fn judge(lab: &ConsoleLab, cases: &[&Case<'_>], background: &Background<'_>) -> Tally<Judged> {
    let (mut printouts, mut outputs) = (Vec::new(), Vec::new());
    for Case { reference, setup, marks, .. } in cases {
        printouts.push((reference.printout(setup, &reference.effects), marks.clone()));
    }
    for transcript in background.unrun {
        if let Some(scenario) = lab.scenarios.iter().find(|scenario| scenario.name == transcript.scenario) {
            printouts.push((transcript.printout(&scenario.script.setup, &transcript.effects), lab.marks(None)));
        }
    }
    let messages = Messages::of(printouts.iter().map(|(printout, _)| printout));
    for case in cases {
        let transcript = recut::recut(case, &messages, lab.settings.compare == Compare::Exact);
        outputs.push(transcript.printout(&case.setup, &case.reference.effects));
    }

    let printed = printouts.iter().flat_map(|(printout, _)| printout.lines());
    let mut literals = Literals::of(&lab.sources, printed).or_else(|| background.frozen_literals.cloned());
    if let Some(literals) = &mut literals {
        literals.words.extend(background.names.iter().flat_map(|name| token::words(name)));
    }
    let references: Vec<_> = printouts.iter().map(|(printout, marks)| (printout, marks.clone())).collect();
    let reading = Reading::of(&references, &outputs, literals.as_ref(), lab.settings.compare);
    let (comparer, name_of_line) = (reading.comparer(background.rewordings), reading.line_namer());

    let after_setup = |case: &Case<'_>| usize::from(!case.setup.is_empty());
    let (mut runs, mut dialogues) = (Vec::new(), Vec::new());
    for ((case, expected), actual) in cases.iter().zip(reading.expected()).zip(&reading.actual) {
        let [expected, actual] = [expected, actual].map(|lines| &lines[after_setup(case)..]);
        let run = judge_case(lab, case, [expected, actual], &comparer);
        dialogues.push(Dialogue {
            expected: &expected[..case.reference.replies.len()],
            actual: &actual[..case.played.transcript.replies.len()],
            ends: case.reference.ends,
            fault: run.faults.first().map(|fault| fault.at),
        });
        runs.push((run, expected::results(case, expected)));
    }

    if lab.settings.compare != Compare::Exact {
        rounding::ask_about_ties(cases, &mut Vec::from_iter(runs.iter_mut().map(|(run, _)| run)));
    }

    let (mut tally, questions) = (Tally::new(), dialogue::questions(&dialogues));
    for (at, (case, (mut run, mut results))) in cases.iter().zip(runs).enumerate() {
        // A replay stops short of its scenario's later lines, which tell whether an entry was a bad one.
        let name = |case: &Case<'_>| case.scenario.map(|scenario| scenario.name.clone());
        let is_its_whole = |other: &&Case<'_>| other.purpose == Purpose::Learning && name(other) == name(case);
        let is_replay = case.purpose == Purpose::Example && case.scenario.is_some();
        let whole = is_replay.then(|| cases.iter().position(is_its_whole)).flatten();
        if let Some((fault, question)) = run.faults.first_mut().zip(questions[whole.unwrap_or(at)].clone()) {
            fault.finding = question;
        }
        let mut dissent = dissent::of(case, &run);
        if dissent.take_if(|it| is_pardoned(it.dissent, background.pardons)).is_some() {
            // The run counts as far as it was seen to be right.
            let at = run.faults.drain(..).next().map_or(0, |fault| fault.at);
            results.retain(|result| result.at <= at);
        }
        let outputs = [digest(&case.reference), digest(&case.played.transcript)];
        let slips = Slips::named(&run, &name_of_line);
        let judged = Judged { purpose: case.purpose, slips, finish: case.played.finish, results, outputs, dissent };
        tally.push(JudgedRun::new(case.scenario, judged, run));
    }
    tally
}

fn digest(Transcript { replies, effects, .. }: &Transcript) -> String {
    format!("{} {}", credit::key((&effects.files, effects.status)), replies.concat())
}

/// The run with its fault. `lines` are those of each side's replies, and then of its files.
fn judge_case(lab: &ConsoleLab, case: &Case<'_>, lines: [&[Vec<Line<'_>>]; 2], comparer: &Comparer<'_>) -> Run {
    let Case { reference, played, .. } = case;
    let (expected, expected_files) = lines[0].split_at(reference.replies.len());
    let (actual, actual_files) = lines[1].split_at(played.transcript.replies.len());

    let mut run = Sides { reference, expected, played, actual }.judge(comparer);
    if run.faults.is_empty() {
        let both = [&reference.effects, &played.transcript.effects];
        effects::judge(&mut run, both, [expected_files, actual_files], lab.settings.status, comparer);
    }
    if case.is_cut_short && run.faults.is_empty() {
        let message = format!(
            "After this input the reference has more than {} ways to go on, so the search was given up. Are the program's choices legal?",
            explain::MOST_RUNS
        );
        run.fail(None, Finding::fault(code::UNREADABLE, message));
    }
    run
}

/// Each cause once, by the run with the least input.
pub fn shortest<'a, S>(entries: impl Iterator<Item = &'a JudgedRun<S>>) -> Vec<(&'a JudgedRun<S>, &'a Fault)> {
    let mut faults: Vec<_> = entries.filter_map(|entry| Some((entry, entry.run.faults.first()?))).collect();
    faults.sort_by_key(|(entry, fault)| (entry.hidden, tally::length(&entry.run, fault)));
    let mut causes = BTreeSet::new();
    faults.retain(|(_, fault)| causes.insert(fault.finding.cause()));
    faults
}
