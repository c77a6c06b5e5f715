//! The deadline, the policy, and everyone whom they bear on.

use anyhow::Result;
use askama::Template;

use super::{Chrome, View, standing};
use crate::base::text::one_line;
use crate::class::decisions::{EVERYONE, Topic};
use crate::class::settle::{self, Lack};
use crate::class::warnings;
use crate::model::late::{self, LatePolicy, Period};
use crate::report::summary::Summary;

#[derive(Template)]
#[template(path = "late.html")]
struct Page<'a> {
    frame: Chrome<'a>,
    due: String,
    policy: Option<LatePolicy>,
    /// Whether the deadline and the policy were set here, and so can be withdrawn.
    is_decided: [bool; 2],
    has_times: bool,
    /// The policy in lab.toml, if one that was set here overrules it.
    overruled: Option<LatePolicy>,
    second_penalty: Option<String>,
    /// Those who wait only because the download has no time.
    untimed: Vec<Summary<'a>>,
    /// Each with their extension.
    rows: Vec<(Summary<'a>, String)>,
    everyone: Vec<Summary<'a>>,
}

pub fn page(view: View<'_>) -> Result<String> {
    let (grades, terms) = (view.state.grades(), view.state.marking.terms(&[]));
    let (class, everyone) = (terms.rulings(EVERYONE), Summary::all(grades));
    let row = |summary: &'_ Summary<'_>| {
        let own = terms.rulings(&summary.student.id);
        let extension = settle::ruling(&own, &Topic::Due).map(|due| due.text.clone());
        let lateness = summary.grade.lateness;
        let was_late = lateness.is_late || lateness.minutes.is_some() || summary.outcome.later.is_some();
        let is_asked = lateness.lack == Some(Lack::Days);
        let is_decided = [Topic::DaysLate, Topic::Attempt].iter().any(|topic| settle::ruling(&own, topic).is_some());
        (was_late || is_asked || is_decided || extension.is_some()).then(|| extension.unwrap_or_default())
    };
    let page = Page {
        frame: view.frame("late"),
        due: terms.due.as_ref().map(ToString::to_string).unwrap_or_default(),
        policy: terms.policy,
        is_decided: [Topic::Due, Topic::LatePolicy].map(|topic| settle::ruling(&class, &topic).is_some()),
        has_times: grades.assignment.has_times(),
        overruled: grades.assignment.lab.late.filter(|policy| Some(*policy) != terms.policy),
        second_penalty: warnings::second_penalty(grades),
        untimed: everyone.iter().filter(|one| one.grade.lateness.lack == Some(Lack::Time)).copied().collect(),
        rows: everyone.iter().filter_map(|summary| Some((*summary, row(summary)?))).collect(),
        everyone,
    };
    Ok(page.render()?)
}
