//! A result that lies halfway goes up or down with the order of a right program's arithmetic.

use super::case::{Case, Purpose};
use super::code;
use crate::judge::text::token::{self, Token};
use crate::judge::trials::run::Run;
use crate::model::finding::Finding;

/// Cutting off in place of rounding shows in about half of all runs, and always goes one way.
const RUNS_FOR_ONE_TIE: usize = 20;
const QUESTION: &str =
    "Some results are 1 off in their last decimal place, as rounding can make them. Is that close enough?";

/// Makes a question of a program's faults if all are such ties, and those are rare or go both ways.
pub fn ask_about_ties(cases: &[&Case<'_>], runs: &mut [&mut Run]) {
    let failed = Vec::from_iter(cases.iter().zip(runs.iter()).filter(|(_, run)| !run.faults.is_empty()));
    let Some(steps) = failed.iter().map(|(case, run)| steps_off(case, run)).collect::<Option<Vec<_>>>() else { return };
    let counted = failed.iter().filter(|(case, _)| case.purpose != Purpose::Example).count();
    let are_rare = counted > 0 && counted * RUNS_FOR_ONE_TIE <= cases.len();
    let go_both_ways = [-1, 1].iter().all(|step| steps.concat().contains(step));
    if are_rare || go_both_ways {
        for fault in runs.iter_mut().flat_map(|run| &mut run.faults) {
            fault.finding = Finding::fault(code::UNREADABLE, QUESTION);
        }
    }
}

/// For each number that differs, -1 or 1 in its last decimal place. `None` if the fault is more than that.
fn steps_off(case: &Case<'_>, run: &Run) -> Option<Vec<i64>> {
    let fault = &run.faults[0];
    let [expected, actual] = [&case.reference, &case.played.transcript]
        .map(|side| token::tokens(side.replies.get(fault.at).map_or("", String::as_str)));
    let is_of_numbers = fault.finding.code == code::WRONG_VALUE && expected.len() == actual.len();
    if !is_of_numbers || case.marks.iter().any(|mark| mark.result) {
        return None;
    }
    let differing = expected.iter().zip(&actual).filter(|(want, have)| want.plain() != have.plain());
    let steps = differing.map(|(want, have)| step_between(want, have)).collect::<Option<Vec<_>>>();
    steps.filter(|steps| !steps.is_empty())
}

fn step_between(expected: &Token, actual: &Token) -> Option<i64> {
    let units = |token: &Token| {
        let Token::Number(number) = token else { return None };
        let (whole, decimals) = number.split_once('.')?;
        Some((decimals.len(), [whole, decimals].concat().parse::<i64>().ok()?))
    };
    let ((places, want), (own_places, have)) = (units(expected)?, units(actual)?);
    have.checked_sub(want).filter(|step| places == own_places && [-1, 1].contains(step))
}
