//! A result that lies halfway goes up or down with the order of a right program's arithmetic.

use super::case::{Case, Purpose};
use super::code;
use crate::judge::text::token::{self, Token};
use crate::judge::trials::run::Run;
use crate::model::finding::Finding;

/// Cutting off in place of rounding shows in about half of all runs, and noise in fewer than one of so many.
const RUNS_FOR_ONE_TIE: usize = 20;
const QUESTION: &str =
    "In a few runs a result is 1 off in its last decimal place, as rounding can make it. Is that close enough?";

/// Makes a question of a program's faults if all are such ties.
pub fn ask_about_ties(cases: &[&Case<'_>], runs: &mut [&mut Run]) {
    let failed = Vec::from_iter(cases.iter().zip(runs.iter()).filter(|(_, run)| !run.faults.is_empty()));
    let counted = failed.iter().filter(|(case, _)| case.purpose != Purpose::Example).count();
    let are_rare = counted > 0 && counted * RUNS_FOR_ONE_TIE <= cases.len();
    if !are_rare || !failed.iter().all(|(case, run)| is_tie(case, run)) {
        return;
    }
    for fault in runs.iter_mut().flat_map(|run| &mut run.faults) {
        fault.finding = Finding::fault(code::UNREADABLE, QUESTION);
    }
}

fn is_tie(case: &Case<'_>, run: &Run) -> bool {
    let fault = &run.faults[0];
    let numbers = |replies: &[String]| {
        let tokens = token::tokens(replies.get(fault.at).map_or("", String::as_str)).into_iter();
        Vec::from_iter(tokens.filter_map(|token| if let Token::Number(number) = token { Some(number) } else { None }))
    };
    let (expected, actual) = (numbers(&case.reference.replies), numbers(&case.played.transcript.replies));
    fault.finding.code == code::WRONG_VALUE
        && case.marks.iter().all(|mark| !mark.result)
        && expected != actual
        && expected.len() == actual.len()
        && expected.iter().zip(&actual).all(|(want, have)| want == have || are_neighbours(want, have))
}

/// Whether two numbers with as many decimals differ by 1 in the last.
fn are_neighbours(expected: &str, actual: &str) -> bool {
    let units = |number: &str| {
        let (whole, decimals) = number.split_once('.')?;
        Some((decimals.len(), [whole, decimals].concat().parse::<i64>().ok()?))
    };
    units(expected).zip(units(actual)).is_some_and(|(want, have)| want.0 == have.0 && want.1.abs_diff(have.1) == 1)
}
