//! The first page: what needs a person.

use std::collections::HashSet;

use anyhow::Result;
use askama::Template;

use super::{Chrome, View, reference, standing, when};
use crate::base::text::{self, one_line};
use crate::class::decisions::EntryChange;
use crate::class::disputes::Dispute;
use crate::class::gradebook::Gradebook;
use crate::class::settle::Need;
use crate::model::points::Points;
use crate::model::rewording::Rewording;
use crate::report::prose;
use crate::report::summary::Summary;

const MOST_OF_A_KIND: usize = 12;

#[derive(Template)]
#[template(path = "queue.html")]
struct Page<'a> {
    frame: Chrome<'a>,
    /// Whom each is for, and its answers.
    conflicts: Vec<(String, Vec<EntryChange<'a>>)>,
    /// Each with its topic, and how many wait for it.
    disputes: Vec<(&'a Dispute, String, usize)>,
    /// Each question that several students share, and each of those with their link.
    shared: Vec<(&'a str, Vec<(Summary<'a>, String)>)>,
    /// The answers on rewordings, as lab.toml takes them.
    kept: String,
    kinds: Vec<Kind<'a>>,
    /// The students with a score, and all of them.
    done: (usize, usize),
    upload: Option<String>,
}

struct Kind<'a> {
    heading: String,
    count: usize,
    /// Each with its link and what there is to say.
    tasks: Vec<(Summary<'a>, String, String)>,
}

pub fn page(view: View<'_>) -> Result<String> {
    let (state, grades) = (view.state, view.state.grades());
    let task = |&(need, at): &(Need, usize)| {
        let summary = view.summary(at);
        let about = match need {
            Need::Error | Need::Review => summary.outcome.digest.reason.clone().unwrap_or_default(),
            Need::NearMiss => summary.outcome.digest.mended.map(near_miss).unwrap_or_default(),
            Need::Stale | Need::HowLate => summary.grade.question(need).to_owned(),
            Need::Unmatched => "Who is this in the gradebook?".to_owned(),
            Need::Conflict | Need::Dispute | Need::Item(_) => String::new(),
        };
        (summary, state.link((need, at)), about)
    };
    let (mut queue, shared) = (state.queue(), state.shared_questions());
    let sharing: HashSet<usize> = shared.values().flatten().copied().collect();
    queue.retain(|(need, at)| *need != Need::Review || !sharing.contains(at));
    let sharer = |at: usize| (view.summary(at), state.link((Need::Review, at)));
    let kinds = queue.chunk_by(|a, b| a.0 == b.0).map(|tasks| Kind {
        heading: state.heading(tasks[0].0),
        count: tasks.len(),
        tasks: tasks.iter().take(MOST_OF_A_KIND).map(task).collect(),
    });
    let conflicts = state.marking.journal.book.conflicts().into_iter();
    let waiting_for =
        |dispute: &Dispute| grades.settlements.iter().filter(|it| it.waits_for.contains(&dispute.topic())).count();
    let page = Page {
        frame: view.frame("queue"),
        conflicts: conflicts.map(|answers| (state.whom(answers[0].change()), answers)).collect(),
        disputes: grades.open_disputes().map(|it| (it, super::spelled(&it.topic()), waiting_for(it))).collect(),
        shared: shared
            .into_iter()
            .map(|(question, having)| (question, having.into_iter().map(sharer).collect()))
            .collect(),
        kept: for_lab(&state.marking.terms(&[]).rewordings())?,
        kinds: kinds.collect(),
        done: (grades.settlements.iter().filter(|grade| grade.score.is_some()).count(), grades.settlements.len()),
        upload: grades.assignment.gradebook.as_ref().map(Gradebook::upload_name),
    };
    Ok(page.render()?)
}

fn for_lab(rewordings: &[Rewording]) -> Result<String> {
    let tables = rewordings.iter().map(|answer| Ok(format!("[[rewordings]]\n{}\n", toml::to_string(answer)?)));
    tables.collect()
}

pub(super) fn near_miss((edits, score): (usize, Option<Points>)) -> String {
    let outcome = score.map_or_else(|| "goes to review".to_owned(), |score| format!("scores {score}"));
    format!("With {} the program {outcome}. Should that copy be graded?", text::count(edits, "edit"))
}
