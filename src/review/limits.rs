//! What the app refuses to save, since it cannot be meant.

use anyhow::{Result, bail, ensure};

use super::app::State;
use super::decide::Prepared;
use crate::base::text;
use crate::class::decisions::{Change, Topic};
use crate::lab::Lab;
use crate::model::points::Points;

const MOST_CHARACTERS: usize = 10_000;

/// Checks a ruling's text, and its points against those of the lab.
pub fn check(change: &Change, lab: &Lab) -> Result<()> {
    let Some(ruling) = &change.ruling else { return Ok(()) };
    ensure!(ruling.text.chars().count() <= MOST_CHARACTERS, "A comment has at most {MOST_CHARACTERS} characters.");

    let Some(points) = ruling.points else { return Ok(()) };
    let size = points.max(Points::default() - points);
    let (program, whole) = (lab.max_score(), lab.full_score());
    match &change.topic {
        Topic::Score => ensure!(size <= program, "The program has at most {program} points. A comment can add more."),
        Topic::Fault { .. } | Topic::Edit => {
            ensure!(size <= program, "That cannot cost {size} points, since the program has only {program}.");
        }
        Topic::Comment => {
            ensure!(size <= whole, "A comment cannot be worth {size} points, since the lab has only {whole}.");
        }
        Topic::Item(name) | Topic::Remark { item: name, .. } => {
            let Some(item) = lab.by_hand.iter().find(|item| item.name == *name) else {
                bail!("The lab has no item {name}.")
            };
            ensure!(size <= item.points, "{name} has at most {}.", text::count(item.points, "point"));
        }
        _ => {}
    }
    Ok(())
}

/// A student who is matched with the gradebook must get rows that are nobody else's.
pub fn check_rows(prepared: &Prepared<'_>) -> Result<()> {
    let state: &State = &prepared.state;
    let is_match = |change: &Change| change.topic == Topic::GradebookId && change.ruling.is_some();
    let Some(gradebook) = &state.assignment().gradebook else { return Ok(()) };
    if !prepared.changes.iter().any(is_match) {
        return Ok(());
    }

    let mut grades = state.grades().clone();
    prepared.settlements().for_each(|(at, settlement)| grades.settlements[at] = settlement.into());
    let unplaced = gradebook.match_up(state.assignment().class.layout, &grades.marks(&[])).unplaced;

    let mut displaced = unplaced.difference(&state.matching.unplaced).filter(|at| !prepared.places.contains(at));
    if let Some(owner) = displaced.next() {
        bail!("That row of the gradebook has the grade of {}. Choose another.", grades.student(*owner).who());
    }
    let is_left_over = prepared.places.iter().any(|at| unplaced.contains(at));
    ensure!(!is_left_over, "That fits several rows of the gradebook, or one that is taken. Choose from the list.");
    Ok(())
}
