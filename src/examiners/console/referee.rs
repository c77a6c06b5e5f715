//! From the judged runs of a console program to its verdict.

use anyhow::Result;

use super::case::Purpose;
use super::judging::{self, Judged};
use super::lab::ConsoleLab;
use super::play::Finish;
use super::script::Script;
use super::session::Session;
use super::settings::GENERATED;
use super::{code, points, record};
use crate::judge::Plan;
use crate::judge::chance::{CHANCE, Decision};
use crate::judge::text::format;
use crate::judge::trials::order;
use crate::judge::trials::scenario::Scenario;
use crate::judge::trials::tally::{JudgedRun, Tally};
use crate::model::check;
use crate::model::finding::{Cause, Finding, Symptom};
use crate::model::subject::Subject;
use crate::model::verdict::{Credit, Loss, Verdict};
use crate::model::witness::Witness;

const MOST_FINDINGS_OF_A_CODE: usize = 3;
/// The share of `format` that it costs to print the last lines only after one more is typed.
const LATE_SHARE: f64 = 0.2;

pub fn judge<'a>(lab: &'a ConsoleLab, plan: &'a Plan<'a>, program: &'a mut dyn Subject) -> Result<Verdict> {
    let mut session = Session::new(lab, plan, program)?;
    order::play(&mut session, &lab.scenarios, plan)?;

    let mut tally = session.judge_all();
    let runs = tally.entries.len();
    tally.entries.retain(|entry| entry.script.purpose != Purpose::Learning);
    let mut verdict = Verdict { runs, findings: findings(&tally), ..Verdict::default() };
    tally.entries.retain(|entry| entry.script.purpose != Purpose::Example || !plan.is_whole());
    let selected: Vec<&Scenario<Script>> =
        lab.scenarios.iter().filter(|scenario| plan.selects(&scenario.name)).collect();
    let slipped = |entry: &JudgedRun<Judged>| !entry.script.slips.is_empty() || is_late(entry);
    verdict.scenarios = selected.iter().map(|scenario| tally.scenario(&scenario.name, slipped)).collect();
    for group in &lab.groups {
        verdict.credits.extend(points::of_group(*group, &selected, &tally).map(|credit| (*group, credit)));
    }
    verdict.credits.extend(points::of_generated(&tally).map(|credit| (GENERATED, credit)));
    verdict.testimonies = tally.testimonies();
    verdict.dissents = tally.entries.iter().filter_map(|entry| entry.script.dissent.clone()).collect();
    match session.chance {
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
    let is_wrong = |cause: &Cause| cause.code != code::UNREADABLE;
    if let Some(cause) = tally.entries.iter().filter_map(points::fault_of).find(is_wrong)
        && points::ignores_its_input(&tally)
    {
        tracing::debug!("the program prints the same whatever its input, so it earns nothing");
        for credit in verdict.credits.values_mut() {
            credit.lose(Loss::blocked(cause.clone(), 1.0));
        }
    }
    // What only a made-up example shows has cost nothing.
    let charged: Vec<_> =
        verdict.credits.values().flat_map(|credit| &credit.losses).map(|loss| loss.cause.code).collect();
    verdict
        .findings
        .retain(|finding| !plan.is_whole() || finding.code == code::FORMAT || charged.contains(&finding.code));
    if verdict.findings.iter().any(Finding::is_fault) {
        verdict.doubt = record::doubt_on_date(lab);
    }
    Ok(verdict)
}

fn findings<S>(tally: &Tally<S>) -> Vec<Finding> {
    let mut findings = Vec::<Finding>::new();
    for (entry, fault) in judging::shortest(tally.entries.iter()) {
        let told =
            findings.iter().filter(|finding| finding.code == fault.finding.code && (!entry.hidden || finding.hidden));
        if told.count() < if entry.hidden { 1 } else { MOST_FINDINGS_OF_A_CODE } {
            findings.push(Finding { hidden: entry.hidden, ..entry.run.present(fault) });
        }
    }
    findings
}

fn is_late(entry: &JudgedRun<Judged>) -> bool {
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
