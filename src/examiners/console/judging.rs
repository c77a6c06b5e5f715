//! Judges many runs together, since one run cannot tell a program's wording from its results.

use std::collections::BTreeSet;

use super::case::{Case, Purpose};
use super::lab::ConsoleLab;
use super::play::Finish;
use super::sides::Sides;
use super::transcript::Transcript;
use super::{code, effects, explain};
use crate::judge::text::comparer::Comparer;
use crate::judge::text::format::Slips;
use crate::judge::text::line::{Line, LineRole};
use crate::judge::text::literals::Literals;
use crate::judge::text::reading::Reading;
use crate::judge::text::token;
use crate::judge::trials::run::{Fault, Run};
use crate::judge::trials::tally::{self, JudgedRun, Tally};
use crate::model::finding::Finding;

pub struct Judged {
    pub purpose: Purpose,
    pub slips: Slips,
    pub finish: Finish,
    /// How many replies with results it got right, before any fault.
    pub right_replies: usize,
}

/// What else tells the reference's wording from its results.
pub struct Background<'a> {
    /// The reference's side of the scenarios that were not run.
    pub unrun: &'a [&'a Transcript],
    /// In a students' copy, which has no source to find them in.
    pub frozen_literals: Option<&'a Literals>,
    /// The words that the student has chosen.
    pub names: Vec<&'a str>,
}

/// An entry for each case, in their order.
pub fn judge(lab: &ConsoleLab, cases: &[&Case<'_>], background: &Background<'_>) -> Tally<Judged> {
    let (mut printouts, mut outputs) = (Vec::new(), Vec::new());
    for Case { reference, setup, marks, .. } in cases {
        printouts.push((reference.printout(setup, &reference.effects), marks.clone()));
    }
    for case in cases {
        outputs.push(split_off_prompts(case).printout(&case.setup, &case.reference.effects));
    }
    for transcript in background.unrun {
        if let Some(scenario) = lab.scenarios.iter().find(|scenario| scenario.name == transcript.scenario) {
            printouts.push((transcript.printout(&scenario.script.setup, &transcript.effects), lab.marks(None)));
        }
    }

    let printed = printouts.iter().flat_map(|(printout, _)| printout.lines());
    let mut literals = Literals::of(&lab.sources, printed).or_else(|| background.frozen_literals.cloned());
    if let Some(literals) = &mut literals {
        literals.words.extend(background.names.iter().flat_map(|name| token::words(name)));
    }
    let references: Vec<_> = printouts.iter().map(|(printout, marks)| (printout, marks.clone())).collect();
    let reading = Reading::of(&references, &outputs, literals.as_ref(), lab.settings.compare);
    let (comparer, name_of_line) = (reading.comparer(), reading.line_namer());

    let mut tally = Tally::new();
    for ((case, expected), actual) in cases.iter().zip(reading.expected()).zip(&reading.actual) {
        let (run, right_replies) = judge_case(lab, case, [expected, actual], &comparer);
        let slips = Slips::named(&run, &name_of_line);
        tally.push(JudgedRun::new(
            case.scenario,
            Judged { right_replies, purpose: case.purpose, slips, finish: case.played.finish },
            run,
        ));
    }
    tally
}

/// The run with its fault, and the number of its right replies.
fn judge_case(
    lab: &ConsoleLab,
    case: &Case<'_>,
    lines: [&[Vec<Line<'_>>]; 2],
    comparer: &Comparer<'_>,
) -> (Run, usize) {
    let Case { reference, played, .. } = case;
    let after_setup = usize::from(!case.setup.is_empty());
    let (expected, expected_files) = lines[0][after_setup..].split_at(reference.replies.len());
    let (actual, actual_files) = lines[1][after_setup..].split_at(played.transcript.replies.len());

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

    let sound = run.faults.first().map_or(expected.len(), |fault| fault.at.min(expected.len().saturating_sub(1)));
    let is_result = |line: &Line<'_>| line.role == LineRole::Result && !line.is_free();
    let with_results = expected[..sound].iter().skip(1).filter(|lines| lines.iter().any(is_result)).count();
    let right_replies = with_results.max(run.faults.is_empty().into());
    (run, right_replies)
}

/// A message in the student's own words may share its line with the next prompt.
fn split_off_prompts(case: &Case<'_>) -> Transcript {
    let mut transcript = case.played.transcript.clone();
    for (output, reference) in transcript.replies.iter_mut().zip(&case.reference.replies) {
        let prompt = reference.rsplit('\n').next().unwrap_or("");
        if let Some(before) = output.strip_suffix(prompt)
            && !prompt.is_empty()
            && !before.ends_with('\n')
            && case.has_free_message(reference)
        {
            output.insert(before.len(), '\n');
        }
    }
    transcript
}

/// Each cause once, by the run with the least input.
pub fn shortest<'a, S>(entries: impl Iterator<Item = &'a JudgedRun<S>>) -> Vec<(&'a JudgedRun<S>, &'a Fault)> {
    let mut faults: Vec<_> = entries.filter_map(|entry| Some((entry, entry.run.faults.first()?))).collect();
    faults.sort_by_key(|(entry, fault)| (entry.hidden, tally::length(&entry.run, fault)));
    let mut causes = BTreeSet::new();
    faults.retain(|(_, fault)| causes.insert(fault.finding.cause()));
    faults
}
