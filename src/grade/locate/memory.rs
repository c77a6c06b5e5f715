//! Guesses at the cause of a memory error, from the source alone.

use super::{MOST_SUSPECTS, reason, suspect};
use crate::lang::probe::{SiteKind, Sketch};
use crate::model::finding::Finding;
use crate::model::suspect::Suspect;

/// The line that the sanitizer names, and then the nearest ones that decide the values which it uses.
pub fn suspects(sketch: &Sketch<'_>, error: &Finding) -> Option<Vec<Suspect>> {
    let place = error.place()?;
    let is_there = |at: &usize| sketch.file_of(*at).path == place.file && sketch.sites[*at].lines.contains(&place.line);
    let own = (0..sketch.sites.len()).rfind(is_there)?;
    let site = &sketch.sites[own];

    let guards = std::iter::successors(site.guard, |guard| sketch.sites[*guard].guard);
    let mut loops = guards.filter(|guard| sketch.sites[*guard].role == SiteKind::Loop);
    let around = loops.next().map(|at| (at, "This loop decides how often that line runs.".to_owned()));
    let setter = |at: usize| {
        let other = Some(&sketch.sites[at]).filter(|other| other.file == site.file && other.routine == site.routine)?;
        let name = other.changes.intersection(&site.uses).next()?;
        Some((at, format!("This line may change `{name}`, which that line uses.")))
    };
    let guesses = around.into_iter().chain((0..own).rev().filter_map(setter));

    let mut suspects = vec![suspect(sketch.program, place.clone(), "The error showed on this line.".to_owned())?];
    for guess in guesses.filter_map(|(at, why)| suspect(sketch.program, reason::place(sketch, at), why)) {
        if suspects.len() < MOST_SUSPECTS && suspects.iter().all(|known| known.line != guess.line) {
            suspects.push(guess);
        }
    }
    (suspects.len() > 1).then_some(suspects)
}
