//! All that needs a person, in the order in which it is best done.

use std::collections::BTreeMap;

use super::app::State;
use crate::class::settle::Need;
use crate::model::rewording;
use crate::model::rivals::Rivals;

/// A need, and the student's place in the class.
pub type Task = (Need, usize);

const NAMES: [(Need, &str, &str); 8] = [
    (Need::Conflict, "conflict", "Held by a conflict"),
    (Need::Dispute, "dispute", "Held until the reference is checked"),
    (Need::Error, "error", "Not graded, through no fault of theirs"),
    (Need::Review, "review", "Reviews"),
    (Need::NearMiss, "near-miss", "Near misses"),
    (Need::Stale, "stale", "Decisions on something that has changed"),
    (Need::Unmatched, "unmatched", "Not found in the gradebook"),
    (Need::HowLate, "late", "What the late policy needs"),
];

/// As an address has it.
pub fn name(need: Need) -> String {
    match need {
        Need::Item(index) => format!("item-{index}"),
        _ => NAMES.iter().find(|(own, ..)| *own == need).map(|(_, name, _)| (*name).to_owned()).unwrap_or_default(),
    }
}

pub fn named(name: &str) -> Option<Need> {
    let item = || Some(Need::Item(name.strip_prefix("item-")?.parse().ok()?));
    NAMES.iter().find(|(_, own, _)| *own == name).map(|(need, ..)| *need).or_else(item)
}

impl State {
    pub fn needs(&self, at: usize) -> impl Iterator<Item = Need> {
        let unmatched = self.matching.unplaced.contains(&at).then_some(Need::Unmatched);
        self.grades().settlements[at].needs.iter().copied().chain(unmatched)
    }

    /// Without what is decided for the class.
    pub fn queue(&self) -> Vec<Task> {
        let of_student = |at: usize| self.needs(at).filter(|need| !need.is_for_class()).map(move |need| (need, at));
        let mut tasks: Vec<Task> = (0..self.grades().settlements.len()).flat_map(of_student).collect();
        tasks.sort_unstable();
        tasks
    }

    /// Each question that several students wait on, with their places. A choice between two programs is never shared,
    /// and one on a rewording always is.
    pub fn shared_questions(&self) -> BTreeMap<&str, Vec<usize>> {
        let mut questions = BTreeMap::<&str, Vec<usize>>::new();
        for (at, outcome) in self.grades().outcomes.iter().enumerate() {
            if let Some(question) = &outcome.digest.reason
                && self.needs(at).any(|need| need == Need::Review)
            {
                questions.entry(question).or_default().push(at);
            }
        }
        questions.retain(|question, having| {
            let is_shared = having.len() > 1 && Rivals::of_question(question).is_none();
            is_shared || rewording::asked_in(question).is_some()
        });
        questions
    }

    pub fn heading(&self, need: Need) -> String {
        match need {
            Need::Item(index) => {
                let item = self.assignment().lab.by_hand.get(index);
                format!("{}, graded by hand", item.map_or("", |item| &item.name))
            }
            _ => NAMES
                .iter()
                .find(|(own, ..)| *own == need)
                .map(|(.., heading)| (*heading).to_owned())
                .unwrap_or_default(),
        }
    }

    pub fn link(&self, (need, at): Task) -> String {
        format!("student?id={}&task={}", self.assignment().page_names[at], name(need))
    }
}

/// The task after `task`, or the first one that was skipped.
pub fn after(queue: &[Task], task: Task) -> Option<Task> {
    queue.iter().find(|other| **other > task).or(queue.first()).copied()
}
