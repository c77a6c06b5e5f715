//! What an instructor should know about a graded class, beside its scores.

use std::collections::BTreeSet;

use super::assignment::Assignment;
use super::decisions::{Book, EVERYONE, Topic};
use super::gradebook::Gradebook;
use super::gradebook::worksheet::Said;
use super::intake::lms::Layout;
use super::marking::Grades;
use super::settle::{self, Lack, Terms};
use super::store::DECISIONS;
use crate::base::text;
use crate::model::points::Points;

/// On decisions that are kept but not applied, and on settings that decisions overrule.
pub fn on_decisions(assignment: &Assignment, book: &Book, terms: &Terms<'_>) -> Vec<String> {
    let (mut warnings, mut lost_items) = (Vec::new(), BTreeSet::new());
    for id in book.students() {
        if assignment.place_of(id).is_none() {
            warnings.push(format!(
                "{DECISIONS}: no submission has the id `{id}`. Its decisions are kept, but not applied."
            ));
        }
        for (topic, in_force) in book.rulings(id, &[]) {
            if let (Topic::Item(name), Some(_)) = (topic, &in_force.change.ruling)
                && assignment.lab.by_hand.iter().all(|item| item.name != *name)
            {
                lost_items.insert(name);
            }
        }
    }
    warnings.sort();
    for name in lost_items {
        warnings.push(format!(
            "{DECISIONS}: the lab has no item `{name}` any more. Its marks are kept, and count again under that name."
        ));
    }

    if let (Some(given), Some(decided)) = (&assignment.due, &terms.due)
        && given.to_string() != decided.to_string()
    {
        warnings.push(format!("--due is not used: the deadline was set to {decided} in nimgrade review."));
    }
    let decided = settle::ruling(&terms.rulings(EVERYONE), &Topic::LatePolicy).and_then(|ruling| ruling.policy);
    if let (Some(given), Some(decided)) = (assignment.lab.late, decided)
        && given != decided
    {
        warnings.push(format!("[late] in lab.toml is not used: the policy was set to {decided} in nimgrade review."));
    }

    let is_anybody_late = assignment.listings.iter().flatten().any(|listing| listing.said != Said::OnTime);
    let goes_by_moodle = terms.due.is_none() && assignment.listings.iter().any(Option::is_some);
    if terms.charging().is_some() && goes_by_moodle && !is_anybody_late {
        warnings.push("Moodle marks nobody as late. If the assignment has no due date there, pass --due.".to_owned());
    }
    warnings
}

pub fn on_late_work(grades: &Grades) -> Vec<String> {
    let mut warnings = Vec::from_iter(what_the_policy_needs(grades));
    warnings.extend(second_penalty(grades));
    for (at, (outcome, settlement)) in grades.outcomes.iter().zip(&grades.settlements).enumerate() {
        let who = || grades.student(at).who();
        if let Some(later) = outcome.later {
            warnings
                .push(format!("{} also handed in late, at {later}. The attempt that was on time is graded.", who()));
        }
        if let (Some(time), None) = (settlement.lateness.absent_on_time, settlement.lateness.lack) {
            warnings.push(format!("{} was on time at {time}, but the export holds only a late attempt.", who()));
        }
        let listing = grades.assignment.listings[at].as_ref();
        if let Some(listing) = listing.filter(|listing| listing.said == Said::NotSubmitted) {
            warnings.push(format!("Of {}, Moodle says “{}”.", who(), listing.status));
        }
    }
    warnings
}

fn what_the_policy_needs(grades: &Grades) -> Option<String> {
    let waiting = |lack| {
        let count =
            grades.settlements.iter().filter(|grade| grade.score.is_none() && grade.lateness.lack == Some(lack));
        Some(count.count()).filter(|count| *count > 0).map(|count| text::count(count, "grade"))
    };
    if let Some(count) = waiting(Lack::Deadline) {
        return Some(format!(
            "The late policy has no deadline, which holds back {count}. Pass --due, or set one in nimgrade review."
        ));
    }

    let count = waiting(Lack::Time)?;
    let remedy = match grades.assignment.class.layout {
        Layout::Moodle => "Pass the assignment's grading worksheet as --gradebook, or give",
        _ => "Take [late] out of the lab, or give",
    };
    Some(format!(
        "The late policy has no times to go by, which holds back {count}. \
         {remedy} the days on the Late work page of nimgrade review."
    ))
}

/// These take their own penalty off an uploaded grade.
pub fn second_penalty(grades: &Grades) -> Option<String> {
    if grades.settlements.iter().all(|grade| grade.lateness.penalty == Points::default()) {
        return None;
    }
    let Assignment { gradebook, class, .. } = &*grades.assignment;
    let (lms, setting) = match gradebook.as_ref().map_or(class.layout, Gradebook::layout) {
        Layout::Canvas => {
            ("Canvas", "“Automatically apply deduction to late submissions” is on in the gradebook's Late Policies")
        }
        Layout::Moodle => ("Moodle 5", "“Grade penalties” is on in the assignment's settings"),
        _ => return None,
    };
    Some(format!(
        "The late penalty is in these grades already. {lms} charges lateness again if {setting}, so turn that off before you upload."
    ))
}
