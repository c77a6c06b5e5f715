//! Finds where many programs that are otherwise right agree with each other against the reference.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use super::batch::Outcome;
use super::decisions::Topic;
use super::digest::short_hash;
use crate::model::dissent::{Dissent, Example, Pardon};
use crate::model::points::Points;

const FEWEST_PROGRAMS: usize = 4;
/// One in so many of all the different programs is many, however many others pass.
const ONE_IN: usize = 3;
/// With less of the points, programs may only have left the same work undone.
const LEAST_SHARE: f64 = 0.25;

#[derive(PartialEq)]
pub struct Dispute {
    id: String,
    pub example: Example,
    dissents: Vec<Dissent>,
    /// At the example's input: how many answer as the reference does, and how many as the example's program.
    pub sides: [usize; 2],
}

/// The one of the most students first.
pub fn find(outcomes: &[Arc<Outcome>], max_score: Points) -> Vec<Dispute> {
    let ran = Vec::from_iter(outcomes.iter().filter(|outcome| outcome.has_run));
    let different = |group: &[&Arc<Outcome>]| HashSet::<_>::from_iter(group.iter().map(|it| it.digest.bare_code)).len();
    let programs = different(&ran);
    let mut groups = HashMap::<&[Dissent], Vec<&Arc<Outcome>>>::new();
    for outcome in ran.iter().filter(|outcome| !outcome.dissents.all.is_empty()) {
        groups.entry(&outcome.dissents.all).or_default().push(outcome);
    }

    let passing = different(&Vec::from_iter(ran.iter().copied().filter(|it| it.dissents.all.is_empty())));
    groups.retain(|_, group| different(group) >= FEWEST_PROGRAMS);
    let fewest_dissents = groups.keys().map(|dissents| dissents.len()).min();

    let mut disputes = Vec::new();
    for (dissents, group) in groups {
        let count = different(&group);
        let is_mostly_right = group.iter().any(|it| it.digest.earned >= Some((LEAST_SHARE * max_score.value()).into()));
        // A wrong formula in the reference leaves right programs with nothing.
        let works_out_answers = BTreeSet::from_iter(dissents.iter().map(|dissent| dissent.answer)).len() > 2;
        // In a hard lab few are right, and against a wrong reference those few come nearest to it.
        let are_the_best = count > passing && Some(dissents.len()) == fewest_dissents;
        let is_many = count * ONE_IN >= programs || are_the_best;
        let Some(example) = group[0].dissents.examples.first() else { continue };
        if is_many && (is_mostly_right || works_out_answers) {
            let giving =
                |answer| ran.iter().filter(|it| it.dissents.answer_to(example.dissent.input) == answer).count();
            let (id, sides) = (id_of(dissents), [None, Some(example.dissent.answer)].map(giving));
            disputes.push(Dispute { id, example: example.clone(), dissents: dissents.to_vec(), sides });
        }
    }
    disputes.sort_by_key(|dispute| (std::cmp::Reverse(dispute.sides[1]), dispute.id.clone()));
    disputes
}

fn id_of(dissents: &[Dissent]) -> String {
    let spell = |it: &Dissent| Pardon { input: it.input, answer: Some(it.answer) }.spelling();
    short_hash(String::from_iter(dissents.iter().map(spell)).as_bytes())
}

impl Dispute {
    pub fn topic(&self) -> Topic {
        Topic::Dispute { id: self.id.clone(), input: self.example.input() }
    }

    /// Whether some answer to it could move this student's score.
    pub fn bears_on(&self, outcome: &Outcome) -> bool {
        self.dissents.iter().any(|dissent| outcome.dissents.answer_to(dissent.input).is_some())
    }

    /// How many inputs it is about.
    pub fn inputs(&self) -> usize {
        self.dissents.len()
    }

    /// With `any_answer` its inputs are left out. Without, the class's answers pass beside the reference's.
    pub fn pardons(&self, any_answer: bool) -> impl Iterator<Item = Pardon> {
        self.dissents.iter().map(move |it| Pardon { input: it.input, answer: (!any_answer).then_some(it.answer) })
    }
}
