//! What has happened: whose score has moved, and who decided what.

use anyhow::Result;
use askama::Template;

use super::{Chrome, MOST_ROWS, View, when};
use crate::base::text::one_line;
use crate::class::decisions::Entry;
use crate::class::moves::Move;
use crate::report::prose;
use crate::report::summary::Summary;

/// Of the runs of `grade` that moved a score.
const MOST_ROUNDS: usize = 5;
const MOST_CHANGES: usize = 5;

#[derive(Template)]
#[template(path = "moves.html")]
struct MovesPage<'a> {
    frame: Chrome<'a>,
    rounds: Vec<RegradeView<'a>>,
}

struct RegradeView<'a> {
    heading: String,
    count: usize,
    /// Without a summary for a student who has left the class.
    rows: Vec<(Option<Summary<'a>>, Move)>,
}

#[derive(Template)]
#[template(path = "history.html")]
struct DecisionsPage<'a> {
    frame: Chrome<'a>,
    rows: Vec<EntryView<'a>>,
    /// How many newer entries the next page passes over, if there is one.
    older: Option<usize>,
}

struct EntryView<'a> {
    entry: &'a Entry,
    /// Whom each is for, and what it says. An undo has those that it took back.
    changes: Vec<(String, String)>,
    /// How many are not shown.
    more: usize,
    is_undone: bool,
}

pub fn moves(view: View<'_>) -> Result<String> {
    let (grades, scores) = (view.state.grades(), &view.state.scores);
    let round = |heading: String, count: usize, moved: &[Move]| {
        let row = |one: &Move| (grades.assignment.place_of(&one.id).map(|at| view.summary(at)), one.clone());
        RegradeView { heading, count, rows: moved.iter().take(MOST_ROWS).map(row).collect() }
    };
    let since = round(
        "Since nimgrade grade last ran".to_owned(),
        scores.movers(grades).count(),
        &scores.moves(grades, MOST_ROWS),
    );
    let earlier = scores.rounds.iter().take(MOST_ROUNDS);
    let earlier = earlier.map(|run| round(format!("Up to the run of {}", when(&run.at)), run.moved.len(), &run.moved));
    Ok(MovesPage { frame: view.frame("moves"), rounds: [since].into_iter().chain(earlier).collect() }.render()?)
}

pub fn decisions(view: View<'_>) -> Result<String> {
    let book = &view.state.marking.journal.book;
    let (undone, skipped) = (book.undone(), view.query.get("skip").and_then(|skip| skip.parse().ok()).unwrap_or(0));
    let rows = book.entries().iter().rev().skip(skipped).take(MOST_ROWS).map(|entry| {
        let told = entry.undoes.as_deref().and_then(|id| book.entry(id)).unwrap_or(entry);
        let changes = told.changes.iter().take(MOST_CHANGES).map(|change| (view.state.whom(change), change.describe()));
        let more = told.changes.len().saturating_sub(MOST_CHANGES);
        EntryView { entry, changes: changes.collect(), more, is_undone: undone.contains(entry.id.as_str()) }
    });
    let older = Some(skipped.saturating_add(MOST_ROWS)).filter(|older| *older < book.entries().len());
    Ok(DecisionsPage { frame: view.frame("history"), rows: rows.collect(), older }.render()?)
}
