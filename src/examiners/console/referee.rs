//! Referees any console lab against its reference. All runs are made before any is judged, since one run
//! cannot tell a program's wording from its results.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::chance::Decision;
use super::lab::ConsoleLab;
use super::play::Finish;
use super::scenario::Sides;
use super::script::Script;
use super::session::{Case, Purpose, Session};
use super::settings::{CHANCE, GENERATED};
use super::transcript::Transcript;
use super::{code, effects, explain, record};
use crate::judge::text::format::{self, Slips};
use crate::judge::text::line::{Line, Role};
use crate::judge::text::literals::Literals;
use crate::judge::text::reading::Reading;
use crate::judge::text::{mark, survey};
use crate::judge::trials::run::Fault;
use crate::judge::trials::scenario::Scenario;
use crate::judge::trials::tally::{self, Entry, Tally};
use crate::judge::{Plan, Selection};
use crate::model::check::{self, Check};
use crate::model::finding::{Cause, Finding, Symptom};
use crate::model::subject::Subject;
use crate::model::verdict::{Credit, Loss, Verdict};
use crate::model::witness::Witness;

/// Rounds in which the input of a generated fault is made simpler.
const SHRINKING_ROUNDS: usize = 2;
const MOST_FINDINGS_OF_A_CODE: usize = 3;
/// The share of `format` that it costs to print the last lines only after one more is typed.
const LATE_SHARE: f64 = 0.2;

struct Judged {
    purpose: Purpose,
    slips: Slips,
    finish: Finish,
    /// How many replies with results it got right, before any fault.
    right_replies: usize,
}

pub fn judge<'a>(lab: &'a ConsoleLab, plan: &'a Plan<'a>, program: &'a mut dyn Subject) -> Result<Verdict> {
    let mut session = Session::new(lab, plan, program)?;
    session.play_scenarios(false)?;
    if let Selection::Replay(replay) = plan.selection {
        session.replay(replay)?;
    }
    session.play_generated()?;
    let decision = look_further(lab, plan, &mut session)?;
    // Last of all, so that the other runs go as they do without them.
    session.play_scenarios(true)?;

    let mut tally = compare(lab, plan, &session)?;
    tally.entries.retain(|entry| entry.script.purpose != Purpose::Learning);
    let mut verdict = Verdict { runs: session.cases.len(), findings: findings(&tally), ..Verdict::default() };
    tally.entries.retain(|entry| entry.script.purpose != Purpose::Example || !plan.is_whole());
    let selected: Vec<&Scenario<Script>> =
        lab.scenarios.iter().filter(|scenario| plan.selects(&scenario.name)).collect();
    let slipped = |entry: &Entry<Judged>| !entry.script.slips.is_empty() || is_late(entry);
    verdict.scenarios = selected.iter().map(|scenario| tally.scenario(&scenario.name, slipped)).collect();
    lab.groups.iter().for_each(|group| credit_group(*group, &selected, &tally, &mut verdict));
    credit_generated(&tally, &mut verdict);
    verdict.testimonies = tally.testimonies();
    match decision {
        Some(Decision::Random) => verdict.pass(CHANCE),
        Some(Decision::Fault(finding)) => {
            verdict.earn(CHANCE, 0.0, finding.cause());
            verdict.findings.push(finding.seen_in(Witness::Chance));
        }
        _ => {}
    }
    // A program that goes wrong in every run shows neither of these.
    let cause = verdict.findings.iter().min_by_key(|finding| finding.code).map(Finding::cause);
    cause.into_iter().for_each(|cause| verdict.block(&[GENERATED, CHANCE], cause));
    judge_format(&tally, &mut verdict);
    // What only a made-up example shows has cost nothing.
    let charged: Vec<_> =
        verdict.credits.values().flat_map(|credit| &credit.losses).map(|loss| loss.cause.code).collect();
    verdict
        .findings
        .retain(|finding| !plan.is_whole() || finding.code == code::FORMAT || charged.contains(&finding.code));
    Ok(verdict)
}

/// Samples the program's random numbers, and looks for simpler input for the faults of generated runs.
fn look_further(lab: &ConsoleLab, plan: &Plan<'_>, session: &mut Session<'_>) -> Result<Option<Decision>> {
    if !lab.settings.generates() || !plan.is_whole() {
        return Ok(None);
    }
    let mut tally = compare(lab, plan, session)?;
    let is_sound = |at: usize| tally.entries[at].run.faults.is_empty();
    let mostly_sound = 2 * (0..tally.entries.len()).filter(|at| is_sound(*at)).count() > tally.entries.len();
    let decision = session.sample(is_sound, mostly_sound)?;
    for round in 0..SHRINKING_ROUNDS {
        // Generated files begin long, but can end up shorter than a scenario's.
        let may_stand = |entry: &&Entry<Judged>| entry.scenario.is_none() || !lab.has_setups();
        let shortest: Vec<_> = shortest(tally.entries.iter().filter(may_stand))
            .into_iter()
            .filter(|(entry, _)| entry.scenario.is_none())
            .take(MOST_FINDINGS_OF_A_CODE)
            .collect();
        for (entry, fault) in &shortest {
            session.play_simpler(&entry.run, fault, plan.shrink_runs())?;
        }
        if !shortest.is_empty() && round + 1 < SHRINKING_ROUNDS {
            tally = compare(lab, plan, session)?;
        }
    }
    Ok(decision)
}

/// An entry for each of the session's cases.
fn compare(lab: &ConsoleLab, plan: &Plan<'_>, session: &Session<'_>) -> Result<Tally<Judged>> {
    let cases = &session.cases;
    let recorded = (!lab.settings.has_free_choices()).then(|| record::recorded(lab, plan)).transpose()?;
    // Scenarios that were not run still tell the reference's wording from its results.
    let is_run = |name: &str| cases.iter().any(|case| case.scenario.is_some_and(|scenario| scenario.name == name));
    let unrun =
        recorded.iter().flat_map(|recorded| &recorded.transcripts).filter(|transcript| !is_run(&transcript.scenario));
    let unrun = unrun.filter_map(|transcript| {
        let scenario = lab.scenarios.iter().find(|scenario| scenario.name == transcript.scenario)?;
        Some((transcript, &scenario.script.setup, lab.settings.marks.iter().collect()))
    });
    let all = cases.iter().map(|case| (&case.reference, &case.setup, case.marks.clone())).chain(unrun);
    let dialogues: Vec<_> = all.map(|(run, setup, marks)| (run.printout(setup, &run.effects), marks)).collect();
    let references: Vec<_> = dialogues.iter().map(|(dialogue, marks)| (dialogue, marks.clone())).collect();
    let mut literals = Literals::of(&lab.sources, references.iter().flat_map(|run| run.0.lines()))
        .or_else(|| recorded?.literals.clone());
    literals
        .iter_mut()
        .for_each(|literals| literals.words.extend(session.names().iter().flat_map(|name| survey::words(name))));
    let outputs: Vec<_> =
        cases.iter().map(|case| split_off_prompts(case).printout(&case.setup, &case.reference.effects)).collect();
    let reading = Reading::of(&references, &outputs, literals.as_ref(), lab.settings.compare);
    let (comparer, wording) = (reading.comparer(), reading.line_namer());

    let mut tally = Tally::new();
    for ((case, expected), actual) in cases.iter().zip(reading.expected()).zip(&reading.actual) {
        let (reference, played, skipped) = (&case.reference, &case.played, usize::from(!case.setup.is_empty()));
        let (expected, expected_files) = expected[skipped..].split_at(reference.replies.len());
        let (actual, actual_files) = actual[skipped..].split_at(played.transcript.replies.len());
        let mut run = Sides { reference, expected, played, actual }.judge(&comparer);
        if run.faults.is_empty() {
            let both = [&reference.effects, &played.transcript.effects];
            effects::judge(&mut run, both, [expected_files, actual_files], lab.settings.status, &comparer);
        }
        if case.is_cut_short && run.faults.is_empty() {
            let message = format!(
                "After this input the reference has more than {} ways to go on, so the search was given up. Are the program's choices legal?",
                explain::MOST_RUNS
            );
            run.fail(None, Finding::fault(code::UNREADABLE, message));
        }
        let has_results =
            |lines: &&Vec<Line<'_>>| lines.iter().any(|line| line.role == Role::Result && !line.is_free());
        let sound = run.faults.first().map_or(expected.len(), |fault| fault.at.min(expected.len().saturating_sub(1)));
        let right_replies =
            expected[..sound].iter().skip(1).filter(has_results).count().max(run.faults.is_empty().into());
        let judged = Judged {
            right_replies,
            purpose: case.purpose,
            slips: Slips::named(&run, &wording),
            finish: case.played.finish,
        };
        tally.entries.push(Entry::new(case.scenario, judged, run));
    }
    Ok(tally)
}

/// A message in the student's own words may share its line with the next prompt.
fn split_off_prompts(case: &Case<'_>) -> Transcript {
    let mut transcript = case.played.transcript.clone();
    for (output, reference) in transcript.replies.iter_mut().zip(&case.reference.replies) {
        let has_free = reference.lines().any(|line| mark::find(line, &case.marks).is_some_and(|mark| mark.free));
        let prompt = reference.rsplit('\n').next().filter(|prompt| has_free && !prompt.is_empty());
        if let Some(before) =
            prompt.and_then(|prompt| output.strip_suffix(prompt)).filter(|before| !before.ends_with('\n'))
        {
            output.insert(before.len(), '\n');
        }
    }
    transcript
}

/// Each cause once, by the run with the least input.
fn shortest<'a, S>(entries: impl Iterator<Item = &'a Entry<S>>) -> Vec<(&'a Entry<S>, &'a Fault)> {
    let mut faults: Vec<_> = entries.filter_map(|entry| Some((entry, entry.run.faults.first()?))).collect();
    faults.sort_by_key(|(entry, fault)| (entry.hidden, tally::length(&entry.run, fault)));
    let mut causes = BTreeSet::new();
    faults.retain(|(_, fault)| causes.insert(fault.finding.cause()));
    faults
}

fn findings<S>(tally: &Tally<S>) -> Vec<Finding> {
    let mut findings = Vec::<Finding>::new();
    for (entry, fault) in shortest(tally.entries.iter()) {
        let told =
            findings.iter().filter(|finding| finding.code == fault.finding.code && (!entry.hidden || finding.hidden));
        if told.count() < if entry.hidden { 1 } else { MOST_FINDINGS_OF_A_CODE } {
            findings.push(Finding { hidden: entry.hidden, ..entry.run.present(fault) });
        }
    }
    findings
}

/// A long run is likely to meet any fault, so a program that fails earns by its right replies and not by its runs.
fn credit_generated(tally: &Tally<Judged>, verdict: &mut Verdict) {
    let runs: Vec<_> = tally.entries.iter().filter(|entry| entry.script.purpose == Purpose::Generated).collect();
    let mut failures = BTreeMap::<Cause, f64>::new();
    for fault in runs.iter().filter_map(|entry| entry.run.faults.first()) {
        *failures.entry(fault.finding.cause()).or_default() += 1.0;
    }
    let wrong: f64 = failures.values().sum();
    let right = runs.iter().map(|entry| entry.script.right_replies).sum::<usize>() as f64;
    let (lost, mut credit) = (1.0 - tally::FAILED_SHARE * right / (right + wrong), Credit::default());
    for (cause, count) in failures {
        credit.lose(Loss::failed(cause, lost * count / wrong, count / runs.len() as f64));
    }
    verdict.credits.extend(runs.first().map(|_| (GENERATED, credit)));
}

fn credit_group<S>(group: Check, scenarios: &[&Scenario<Script>], tally: &Tally<S>, verdict: &mut Verdict) {
    let own = || scenarios.iter().filter(|scenario| scenario.script.group == group.name);
    let all: f64 = own().map(|scenario| scenario.script.points.unwrap_or(1.0)).sum();
    let entry = |name: &str| tally.entries.iter().find(|entry| entry.scenario.as_deref() == Some(name));
    let fault = |entry: &Entry<S>| entry.run.faults.first().map(|fault| fault.finding.cause());
    // Scenarios are left out only after the program has had to be stopped again and again.
    let overrun = tally.entries.iter().rfind(|entry| entry.run.overran).and_then(fault);
    let mut credit = Credit::default();
    for scenario in own() {
        let share = scenario.script.points.unwrap_or(1.0) / all;
        match entry(&scenario.name).map(fault) {
            Some(Some(cause)) => {
                let showing = tally.entries.iter().filter(|entry| fault(entry).as_ref() == Some(&cause)).count();
                credit.lose(Loss::failed(cause, share, showing as f64 / tally.entries.len() as f64));
            }
            Some(None) => {}
            None => credit.lose(Loss::blocked(overrun.clone().unwrap_or_else(|| code::UNREADABLE.into()), share)),
        }
    }
    verdict.credits.extend(own().next().map(|_| (group, credit)));
}

fn is_late(entry: &Entry<Judged>) -> bool {
    entry.script.finish == Finish::Late && entry.run.faults.is_empty()
}

fn judge_format(tally: &Tally<Judged>, verdict: &mut Verdict) {
    let mut credit = Credit::default();
    let first_fault = verdict.findings.iter().min_by_key(|finding| finding.code).map(Finding::cause);
    if let Some(entry) = tally.entries.iter().find(|entry| is_late(entry)) {
        let message = "The results are right, but the program shows them only once something more is typed.";
        let finding = Finding::fault(code::FORMAT, message).with_site("late").showing(Symptom::WaitsForMore);
        credit.lose(Loss::failed(finding.cause(), LATE_SHARE, 1.0));
        verdict
            .findings
            .push(Finding { hidden: entry.hidden, ..entry.run.with_input(finding, entry.run.exchanges.len()) });
    }
    let runs: Vec<_> = tally.entries.iter().map(|entry| (&entry.run, &entry.script.slips, entry.hidden)).collect();
    verdict.findings.extend(format::judge(&runs, 0.0, &mut credit));
    // Format points are for right output in the right form, so some output must be right.
    match first_fault.filter(|_| tally.entries.iter().all(|entry| !entry.run.faults.is_empty())) {
        Some(fault) => verdict.block(&[check::FORMAT], fault),
        None => _ = verdict.credits.insert(check::FORMAT, credit),
    }
}
