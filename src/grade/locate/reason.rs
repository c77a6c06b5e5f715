//! Says what a suspect did in the run that the report shows.

use std::collections::BTreeSet;

use super::rank::{self, Surfacing};
use super::{Lead, MOST_SUSPECTS, roles, suspect};
use crate::base::text;
use crate::lang::probe::{Event, SiteKind, Sketch};
use crate::model::source::Place;
use crate::model::subject::Stop;
use crate::model::suspect::Suspect;
use crate::model::witness::Witness;

pub const CRASHED: &str = "The program crashed on this line.";
const MOST_VALUES: usize = 3;
/// A site with less than this share of the first one's score would only lead astray.
const LEAST_SHARE: f64 = 0.3;

pub fn suspects(sketch: &Sketch<'_>, lead: &Lead<'_>) -> Vec<Suspect> {
    let least = lead.ranking.first().map_or(0.0, |first| first.score * LEAST_SHARE);
    let mut lines = BTreeSet::new();
    let printer = Surfacing::of(sketch, &lead.evidence).untried_printer(&sketch.sites, &lead.evidence.shown);
    let mut ranking = lead.ranking.clone();
    printer.into_iter().for_each(|printer| rank::keep_in_sight(&mut ranking, printer));
    let likely = ranking.iter().filter(|it| it.score >= least || Some(it.site) == printer).map(|it| it.site);
    let likely = likely.filter(|site| lines.insert((sketch.sites[*site].file, sketch.sites[*site].lines.start)));
    let named = |site: usize| suspect(sketch.program, place(sketch, site), of(sketch, lead, site));
    likely.filter_map(named).take(MOST_SUSPECTS).collect()
}

pub fn place(sketch: &Sketch<'_>, site: usize) -> Place {
    Place { file: sketch.file_of(site).path.clone(), line: sketch.sites[site].lines.start }
}

pub fn quoted(line: &str) -> String {
    format!("“{}”", text::shorten(line.trim(), 60))
}

pub fn of(sketch: &Sketch<'_>, lead: &Lead<'_>, at: usize) -> String {
    let (site, shown, symptom) = (&sketch.sites[at], &lead.evidence.shown, Surfacing::of(sketch, &lead.evidence));
    let Some((last, before)) = shown.steps.split_last() else { return "This line draws a random number.".to_owned() };
    let events: Vec<&Event> =
        before.iter().flat_map(|step| &step.events).chain(&last.events[..symptom.after]).collect();
    let mut starts = (0..events.len()).filter(|index| *events[*index] == Event::At(at));
    let is_endless = matches!(last.stop, Stop::Over(_));
    // The last time may have been cut off in the middle.
    let latest = starts.nth_back(usize::from(is_endless && site.role == SiteKind::Loop));
    let since = latest.map_or(&[][..], |latest| &events[latest + 1..]);
    let since = &since[..since.iter().position(|event| **event == Event::At(at)).unwrap_or(since.len())];
    let mut names = BTreeSet::new();
    let values = since.iter().filter_map(|event| match event {
        Event::Saw(label, value) if sketch.labels[*label].site == at => Some((&sketch.labels[*label].text, value)),
        _ => None,
    });
    let values: Vec<_> = values.filter(|(name, _)| names.insert(*name)).take(MOST_VALUES).collect();
    let when = text::list(values.iter().map(|(name, value)| format!("`{name}` was {value}")));
    let when = if values.is_empty() { when } else { format!(" when {when}") };
    let outcome = since.iter().find_map(|event| match event {
        Event::Tested(site, outcome) if *site == at => Some(*outcome),
        _ => None,
    });
    let is_symptom = symptom.site == Some(at);
    let in_last_step = latest.is_some_and(|latest| latest + symptom.after >= events.len());
    let has_crashed = matches!(last.stop, Stop::Crashed(_));
    let is_crash_line = lead.evidence.finding.place().is_none_or(|crash| crash == place(sketch, at));
    match (site.role, outcome, &symptom.printed) {
        _ if is_symptom && has_crashed && is_crash_line => format!("{}{when}.", CRASHED.trim_end_matches('.')),
        (_, _, Some(line)) if is_symptom => format!("This line printed {}.", quoted(line)),
        (SiteKind::Loop, Some(true), _) if is_endless && in_last_step => format!("This loop went on and on{when}."),
        (SiteKind::Loop, Some(true), _) => format!("This loop went on{when}."),
        (SiteKind::Loop, Some(false), _) => {
            format!("This loop's test was false{when}, so the program went on below the loop.")
        }
        (SiteKind::Loop, None, _) => "This loop decides how often the lines in it run.".to_owned(),
        (_, Some(outcome), _) => format!("This test was {outcome}{when}."),
        (SiteKind::Test, None, _) => format!("The program came to this test{when}."),
        (SiteKind::Return, ..) if has_crashed && in_last_step => format!("The program came to this `return`{when}."),
        (SiteKind::Return, ..) => format!("`{}` returned from this line{when}.", site.routine),
        (SiteKind::Field, ..) => "This line gives the first value.".to_owned(),
        _ if roles::drops_result(sketch, at) => {
            "This line makes a call, and does not use what that returns.".to_owned()
        }
        _ if roles::resets_total(sketch, at) => "This line starts again from 0 in every turn of its loop.".to_owned(),
        _ if !values.is_empty() => format!("This line set `{}` to {}.", values[0].0, values[0].1),
        _ if site.draws => "This line draws a random number.".to_owned(),
        _ if is_symptom && matches!(shown.witness, Witness::Run { .. }) && last.stop == Stop::Waiting => {
            "The program was waiting for input on this line.".to_owned()
        }
        _ if is_endless && in_last_step => "This line ran again and again.".to_owned(),
        _ if latest.is_none() => "This line had not run yet when the fault showed.".to_owned(),
        _ if in_last_step => "This line ran just before the fault showed.".to_owned(),
        _ => "This line ran earlier in the same run.".to_owned(),
    }
}
