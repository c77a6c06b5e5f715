//! What a site is there for, as far as its source and one run tell.

use std::collections::BTreeSet;

use crate::lang::probe::{Site, SiteKind, Sketch};
use crate::lang::syntax::tokens::SourceToken;

/// Calls that only store what they are given.
const STORERS: [&str; 4] = ["append", "add", "push", "push_back"];

/// Whether it uses anything that the program sets.
pub fn has_variable(all: &[Site], site: &Site) -> bool {
    all.iter().any(|other| !other.changes.is_disjoint(&site.uses))
}

/// Whether it tests a typed value, and can answer it with a message or another question.
pub fn validates(all: &[Site], at: usize, typed: &BTreeSet<&String>, readers: &BTreeSet<usize>) -> bool {
    let refuses = |(number, site): (usize, &Site)| {
        let tests_typed = all[at].uses.iter().any(|name| typed.contains(name));
        let is_only_a_message = site.prints && site.changes.is_empty() && !has_variable(all, site);
        tests_typed && site.guard == Some(at) && (readers.contains(&number) || is_only_a_message)
    };
    all[at].is_test() && all.iter().enumerate().any(refuses)
}

/// Whether it only hands on a value that was worked out elsewhere, as `return best` and `best = count` do.
pub fn only_passes_on(sketch: &Sketch<'_>, at: usize) -> bool {
    let (site, tokens) = (&sketch.sites[at], sketch.syntax.tokens(sketch.source_of(at)));
    let is_own = |name: &str| STORERS.contains(&name) || sketch.sites.iter().any(|other| other.routine == name);
    let calls_library =
        tokens.windows(2).any(|pair| pair[1] == SourceToken::Sign('(') && pair[0].word().is_some_and(|it| !is_own(it)));
    let is_plain = |token: &SourceToken<'_>| match token {
        SourceToken::Word(word) => !word.starts_with(char::is_numeric),
        SourceToken::Sign(sign) => "=(),.;".contains(*sign),
        SourceToken::Text(_) => false,
    };
    let has_source = site.uses.len() > usize::from(site.role == SiteKind::Statement);
    let is_simple = matches!(site.role, SiteKind::Statement | SiteKind::Return) && !sketch.source_of(at).contains("==");
    is_simple && has_source && !calls_library && tokens.iter().all(is_plain)
}

/// The routines of the program that a site calls, and that return something.
fn called_functions<'a>(sketch: &'a Sketch<'_>, at: usize) -> impl Iterator<Item = &'a String> {
    let gives_value = |at: usize| {
        sketch.sites[at].role == SiteKind::Return && sketch.source_of(at).trim_end_matches(';').trim() != "return"
    };
    let returns =
        move |name: &&String| (0..sketch.sites.len()).any(|at| sketch.sites[at].routine == **name && gives_value(at));
    sketch.sites[at].uses.iter().filter(returns)
}

/// Whether a test only asks a function of the program, which then does the deciding.
pub fn delegates(sketch: &Sketch<'_>, at: usize) -> bool {
    let site = &sketch.sites[at];
    site.is_test() && site.uses.len() == 1 && called_functions(sketch, at).next().is_some()
}

/// Whether it calls a function of the program, and throws the answer away.
pub fn drops_result(sketch: &Sketch<'_>, at: usize) -> bool {
    let (site, source) = (&sketch.sites[at], sketch.source_of(at));
    let called = source.split('(').next().unwrap_or("").rsplit('.').next().unwrap_or("");
    let is_only_a_call = site.role == SiteKind::Statement && !source.contains('=');
    is_only_a_call && called_functions(sketch, at).any(|name| name == called)
}

/// Whether it sets a total to 0 in every turn of the very loop that adds to it.
pub fn resets_total(sketch: &Sketch<'_>, at: usize) -> bool {
    let all = &sketch.sites;
    let loop_of = |site: usize| {
        std::iter::successors(all[site].guard, |guard| all[*guard].guard).find(|it| all[*it].role == SiteKind::Loop)
    };
    let adds = |other: usize| ["++", "+="].iter().any(|sign| sketch.source_of(other).contains(sign));
    let adds_to_it = |other: usize| adds(other) && !all[other].changes.is_disjoint(&all[at].changes);
    let is_zero = sketch.source_of(at).replace(' ', "").trim_end_matches(';').ends_with("=0") && !all[at].is_test();
    let is_in_every_turn = all[at].guard.is_some() && all[at].guard == loop_of(at);
    let mut adders =
        (0..all.len()).filter(|other| all[*other].routine == all[at].routine && adds_to_it(*other)).peekable();
    is_zero && is_in_every_turn && adders.peek().is_some() && adders.all(|other| loop_of(other) == loop_of(at))
}

/// The field whose value a test has taken over from an earlier call of its routine. `visits` are the sites that ran.
pub fn leftover(all: &[Site], test: usize, visits: &[usize]) -> Option<usize> {
    let tested = visits.iter().rposition(|site| *site == test)?;
    let entry = all.iter().position(|site| site.routine == all[test].routine)?;
    let entered = visits[..=tested].iter().rposition(|site| *site == entry)?;
    let is_left_over = |name: &String| {
        let changed = visits[..tested].iter().rposition(|site| all[*site].changes.contains(name));
        let is_its_own = all.iter().any(|site| site.routine == all[test].routine && site.changes.contains(name));
        is_its_own && all[test].uses.contains(name) && changed.is_some_and(|changed| changed < entered)
    };
    let was_called_before = visits[..entered].contains(&entry);
    all.iter()
        .position(|site| was_called_before && site.role == SiteKind::Field && site.changes.iter().any(is_left_over))
}
