//! The class grouped by fault, by differing line and by question, so that each is decided once.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::Result;
use askama::Template;

use super::{Chrome, MOST_ROWS, View, spelled};
use crate::base::text::{count, one_line};
use crate::class::decisions::{EVERYONE, Rulings, Topic};
use crate::class::settle::{self, Remark};
use crate::model::code::{self, Code};
use crate::model::points::Points;
use crate::model::wording::Wording;
use crate::report::prose;
use crate::report::summary::Summary;

/// Of one group, so many students are named.
const MOST_NAMED: usize = 30;
const MOST_MESSAGES: usize = 8;

#[derive(Template)]
#[template(path = "faults.html")]
struct Page<'a> {
    frame: Chrome<'a>,
    students: usize,
    /// Each code, and its commonest messages if it has several.
    faults: Vec<(Code, Group<'a>, ByMessage<'a>)>,
    wordings: Vec<(&'a Wording, Group<'a>)>,
    more_wordings: usize,
    /// Those that several students have.
    questions: Vec<(&'a str, Vec<Summary<'a>>)>,
    /// Each reusable comment with its item and its topic.
    remarks: Vec<(&'a str, String, Remark<'a>)>,
}

type ByMessage<'a> = Vec<(&'a str, Group<'a>)>;

struct Group<'a> {
    topic: String,
    count: usize,
    named: Vec<Summary<'a>>,
    /// What it costs the students who have it, by the rubric.
    costs: String,
    /// What is decided for the class.
    answer: Option<String>,
}

/// Each student's place, with what it costs them.
type Having = Vec<(usize, Points)>;

fn group<'a>(view: View<'a>, class: &Rulings<'_>, topic: &Topic, having: &Having) -> Group<'a> {
    let costs = || having.iter().map(|(_, cost)| *cost);
    let (least, most) = (costs().min().unwrap_or_default(), costs().max().unwrap_or_default());
    Group {
        topic: spelled(topic),
        count: having.len(),
        named: having.iter().take(MOST_NAMED).map(|(at, _)| view.summary(*at)).collect(),
        costs: if least == most { count(most, "point") } else { format!("{least} to {most} points") },
        answer: class
            .get(topic)
            .filter(|in_force| in_force.change.ruling.is_some())
            .map(|in_force| in_force.change.answer()),
    }
}

fn largest_first<K>(groups: BTreeMap<K, Having>) -> Vec<(K, Having)> {
    let mut groups = Vec::from_iter(groups);
    groups.sort_by_key(|(_, having)| Reverse(having.len()));
    groups
}

pub fn page(view: View<'_>) -> Result<String> {
    let (grades, terms) = (view.state.grades(), view.state.marking.terms(&[]));
    let class = terms.rulings(EVERYONE);
    let (mut codes, mut messages) = (BTreeMap::<Code, Having>::new(), BTreeMap::<Code, BTreeMap<&str, Having>>::new());
    let mut wordings = BTreeMap::<&Wording, Having>::new();
    for (at, outcome) in grades.outcomes.iter().enumerate() {
        for fault in outcome.digest.faults.iter().filter(|fault| fault.code != code::UNREADABLE) {
            codes.entry(fault.code).or_default().push((at, fault.cost));
            let of_code = messages.entry(fault.code).or_default();
            fault.messages.iter().for_each(|(message, cost)| of_code.entry(message).or_default().push((at, *cost)));
            for wording in fault.wordings() {
                let share = fault.cost - fault.cost_without(|own| own == wording);
                let having = wordings.entry(settle::accepted_as(&class, wording).unwrap_or(wording)).or_default();
                if having.last().is_none_or(|(last, _)| *last != at) {
                    having.push((at, share));
                }
            }
        }
    }
    let fault = |(code, having): (Code, Having)| {
        let topic =
            |message: Option<&str>| Topic::Fault { code: code.name().to_owned(), message: message.map(str::to_owned) };
        let own = largest_first(messages.remove(&code).unwrap_or_default());
        let is_decided = |message: &str| class.contains_key(&topic(Some(message)));
        let shown = own
            .iter()
            .enumerate()
            .filter(|(rank, (message, _))| (own.len() > 1 && *rank < MOST_MESSAGES) || is_decided(message));
        let shown = shown.map(|(_, (message, having))| (*message, group(view, &class, &topic(Some(message)), having)));
        (code, group(view, &class, &topic(None), &having), shown.collect())
    };
    let more_wordings = wordings.len().saturating_sub(MOST_ROWS);
    let wordings = largest_first(wordings).into_iter().take(MOST_ROWS);
    let mut questions = Vec::from_iter(view.state.shared_questions());
    questions.sort_by_key(|(_, having)| Reverse(having.len()));
    let mut remarks = Vec::new();
    for (item, own) in grades.assignment.lab.by_hand.iter().zip(&terms.remarks) {
        let topic =
            |remark: &Remark<'_>| spelled(&Topic::Remark { item: item.name.clone(), name: remark.name.to_owned() });
        remarks.extend(own.iter().map(|remark| (item.name.as_str(), topic(remark), *remark)));
    }
    let page = Page {
        frame: view.frame("faults"),
        students: grades.outcomes.len(),
        faults: largest_first(codes).into_iter().map(fault).collect(),
        wordings: wordings
            .map(|(wording, having)| (wording, group(view, &class, &Topic::Wording(wording.clone()), &having)))
            .collect(),
        more_wordings,
        questions: questions
            .into_iter()
            .map(|(question, having)| (question, having.iter().map(|at| view.summary(*at)).collect()))
            .collect(),
        remarks,
    };
    Ok(page.render()?)
}
