//! Weighs the evidence against each site.

use std::collections::BTreeSet;

use super::course::Course;
use super::evidence::{Episode, Evidence};
use super::{MOST_SUSPECTS, roles, screen};
use crate::lang::probe::{Event, Site, SiteKind, Sketch, TracedReply};
use crate::model::subject::{Invocation, Stop};
use crate::model::witness::Witness;

/// The wrong output depends on it, and closely.
const NEARNESS: f64 = 1.0;
/// It ran between the last input and the first wrong output.
const TIMELINESS: f64 = 0.4;
/// Runs that fail go this way, and those that pass do not.
const RARITY: f64 = 0.6;
/// Turning it round brings the output nearer to what is expected.
const TURNING: f64 = 1.0;
/// It tests what was just typed.
const ON_INPUT: f64 = 0.5;
/// It draws a number that the output depends on, in a run whose draws were made to give their extremes.
const EXTREME_DRAW: f64 = 1.0;
/// It could have refused a line that the reference refuses. It counts three times if that line was asked for inside it.
const REFUSING: f64 = 1.0;
/// What is left of the score of a statement that only prints fixed words, or only reads.
const PASSIVE: f64 = 0.5;
/// The same for a site that leaves the work to others.
const SECOND_HAND: f64 = 0.65;
/// It looks like a common mistake.
const ODDNESS: f64 = 1.5;
/// A test whose turning gains this much has all but decided the wrong output.
const DECISIVE: f64 = 0.5;
/// The events at the end of an endless run that are taken to be its loop.
const LOOP_EVENTS: usize = 300;

#[derive(Clone, Debug)]
pub struct Ranked {
    pub site: usize,
    pub score: f64,
}

/// Where a fault came to light.
#[derive(Default)]
pub struct Surfacing {
    pub site: Option<usize>,
    /// The wrong line, if there is one.
    pub printed: Option<String>,
    /// The program went the right way, with a wrong value.
    pub is_value: bool,
    /// That value is right, and only written in another way, as 7 is for 07.
    pub is_misspelt: bool,
    /// How many events of the last step came before it.
    pub after: usize,
}

fn sites(events: &[Event]) -> impl DoubleEndedIterator<Item = usize> {
    events.iter().filter_map(|event| if let Event::At(site) = event { Some(*site) } else { None })
}

/// Whether a printing statement has no words of its own, so that what it prints was worked out.
fn prints_only_values(sketch: &Sketch<'_>, site: usize) -> bool {
    let source = sketch.source_of(site).replace("\\n", "").replace("\\t", "");
    let is_wordless = |literal: &str| {
        literal.split('%').enumerate().all(|(at, part)| {
            let after_blank = part.trim_start_matches(|c: char| !c.is_alphabetic() || c == 'l').get(1..).unwrap_or("");
            if at == 0 { part } else { after_blank }.trim().is_empty()
        })
    };
    let has_variable = roles::has_variable(&sketch.sites, &sketch.sites[site]);
    has_variable && !source.contains('\'') && source.split('"').skip(1).step_by(2).all(is_wordless)
}

impl Surfacing {
    pub fn of(sketch: &Sketch<'_>, evidence: &Evidence<'_>) -> Self {
        let Some(last) = evidence.shown.steps.last() else { return Self::default() };
        let at_end = Self { site: sites(&last.events).next_back(), after: last.events.len(), ..Self::default() };
        match evidence.shown.witness {
            _ if last.has_failed() => {
                let is_named = |site: &usize| {
                    let place = evidence.finding.place();
                    place.is_some_and(|it| {
                        it.file == sketch.file_of(*site).path && sketch.sites[*site].lines.contains(&it.line)
                    })
                };
                // A statement that reads has begun before the last line was typed.
                let ran = || evidence.shown.steps.iter().flat_map(|step| sites(&step.events));
                Self { site: ran().rfind(is_named).or_else(|| ran().next_back()), is_value: true, ..at_end }
            }
            Witness::Run { expected: Some(expected), .. } => {
                let lines = screen::lines(sketch, last);
                let Some(wrong) = screen::divergence(&lines, expected) else { return at_end };
                let site = wrong.line.printer(wrong.column.unwrap_or(0));
                let has_wrong_value =
                    wrong.column.is_some() || site.is_some_and(|site| prints_only_values(sketch, site));
                Self {
                    site,
                    printed: Some(wrong.line.text.clone()),
                    is_value: has_wrong_value && !evidence.expects_refusal(),
                    is_misspelt: wrong.is_misspelt,
                    after: wrong.line.after,
                }
            }
            Witness::Run { .. } => at_end,
            _ => Self { is_value: true, ..at_end },
        }
    }

    /// The statement that printed the wrong line from a variable, unless it printed rightly before an earlier input.
    pub fn untried_printer(&self, all: &[Site], shown: &Episode<'_>) -> Option<usize> {
        let printer = self.site.filter(|_| self.printed.is_some())?;
        let mut earlier = shown.steps.iter().rev().skip(1).flat_map(|step| sites(&step.events));
        let prints_variable = all.iter().any(|other| other.changes.iter().any(|name| all[printer].uses.contains(name)));
        (prints_variable && !earlier.any(|site| site == printer)).then_some(printer)
    }
}

/// Lifts a site to the last place that a report shows.
pub fn keep_in_sight(ranking: &mut [Ranked], site: usize) {
    let last = MOST_SUSPECTS - 1;
    if let Some(at) = ranking.iter().position(|it| it.site == site).filter(|at| *at >= last) {
        ranking[last..=at].rotate_right(1);
    }
}

/// Each site that ran, and each way that a test came out.
type Ways = BTreeSet<(usize, Option<bool>)>;

fn ways(steps: &[TracedReply]) -> Ways {
    let way = |event: &Event| match event {
        Event::At(site) => Some((*site, None)),
        Event::Tested(site, outcome) => Some((*site, Some(*outcome))),
        _ => None,
    };
    steps.iter().flat_map(|step| &step.events).filter_map(way).collect()
}

/// From 0 to 1: how much more often failing runs than passing ones go some way at a site.
fn rarity(site: usize, failing: &[Ways], passing: &[Ways]) -> f64 {
    let share =
        |all: &[Ways], way| all.iter().filter(|ways| ways.contains(&way)).count() as f64 / all.len().max(1) as f64;
    let ways = [None, Some(true), Some(false)].map(|outcome| (site, outcome));
    ways.into_iter().map(|way| share(failing, way) * (1.0 - share(passing, way))).fold(0.0, f64::max)
}

/// The sites that took the last two lines of input.
fn latest_readers(shown: &Episode<'_>) -> impl Iterator<Item = usize> {
    let earlier = shown.steps.iter().rev().skip(1).take(2).filter(|_| matches!(shown.witness, Witness::Run { .. }));
    earlier.filter_map(|step| sites(&step.events).next_back())
}

/// The names that those lines were given.
fn input_names<'a>(all: &'a [Site], shown: &Episode<'_>) -> BTreeSet<&'a String> {
    let mut names = BTreeSet::new();
    for reader in latest_readers(shown) {
        let site = &all[reader];
        let callers =
            all.iter().filter(|other| other.uses.contains(&site.routine) && other.role == SiteKind::Statement);
        names.extend(callers.chain([site]).flat_map(|site| &site.changes));
    }
    names
}

pub fn rank(sketch: &Sketch<'_>, evidence: &Evidence<'_>, passing: &[Episode<'_>]) -> Vec<Ranked> {
    let (all, shown, symptom) = (&sketch.sites, &evidence.shown, Surfacing::of(sketch, evidence));
    let Some((last, before)) = shown.blamed().split_last() else {
        return (0..all.len()).filter(|site| all[*site].draws).map(|site| Ranked { site, score: 1.0 }).collect();
    };
    let is_endless = matches!(last.stop, Stop::Over(_));
    let from = if is_endless { last.events.len().saturating_sub(LOOP_EVENTS) } else { 0 };
    let timely: BTreeSet<usize> =
        before.iter().flat_map(|step| sites(&step.events)).chain(sites(&last.events[from..symptom.after])).collect();
    let earlier = shown.steps[..shown.steps.len() - 1].iter().flat_map(|step| sites(&step.events));
    // Every read depends on the program's one reader, which is never at fault for it.
    let is_reader = |site: usize| sketch.probes.keyboard.is_some_and(|name| sketch.source_of(site).contains(name));
    let fields = (0..all.len()).filter(|site| all[*site].role == SiteKind::Field && !is_reader(*site));
    let ran: BTreeSet<usize> = earlier.chain(sites(&last.events[..symptom.after])).chain(fields).collect();

    // A wrong number may have been worked out long before it was printed.
    let is_printed_value = symptom.is_value && symptom.printed.is_some();
    let is_test = |site: usize| all[site].is_test();
    let course = Course::of(all, &shown.steps, symptom.after, if symptom.is_value { 2 } else { 1 });
    // Any test on the way could have led elsewhere, whether or not the wrong line stands inside it.
    let decides = |site: &&usize| if is_endless { all[**site].role == SiteKind::Loop } else { is_test(**site) };
    let detour = if is_endless {
        0
    } else if symptom.is_value {
        3
    } else {
        1
    };
    let tests = timely.iter().filter(decides).filter(|_| is_endless || !is_printed_value).map(|site| (*site, detour));
    let distances = course.distances(symptom.site.map(|site| (site, usize::from(is_endless))).into_iter().chain(tests));

    let failing = || [shown].into_iter().chain(&evidence.others);
    let runs: [Vec<Ways>; 2] =
        [failing().map(|it| ways(&it.steps)).collect(), passing.iter().map(|it| ways(&it.steps)).collect()];
    // Only a step that starts at the same place is comparable.
    let start = |step: &TracedReply| sites(&step.events).next();
    let alike = passing.iter().flat_map(|it| &it.steps).filter(|step| start(step) == start(&shown.blamed()[0]));
    let steps: [Vec<Ways>; 2] =
        [failing().map(|it| ways(it.blamed())).collect(), alike.map(|step| ways(std::slice::from_ref(step))).collect()];
    let typed = input_names(all, shown);
    let readers: BTreeSet<usize> = match shown.witness {
        Witness::Run { .. } => {
            let waiting = shown.steps.iter().filter(|step| step.stop == Stop::Waiting);
            waiting.filter_map(|step| sites(&step.events).next_back()).collect()
        }
        _ => BTreeSet::new(),
    };

    let leans = failing()
        .all(|it| matches!(it.witness, Witness::Run { start, .. } if start.seed >= Invocation::LEANING_SEEDS[0]));

    let latest_readers = Vec::from_iter(latest_readers(shown));
    let refusing = |at: usize| {
        let has_asked = latest_readers.iter().any(|reader| all[*reader].guard == Some(at));
        let can_refuse = evidence.expects_refusal() && roles::validates(all, at, &typed, &readers);
        f64::from(can_refuse) * if has_asked { 3.0 } else { 1.0 }
    };
    let turning = |at: usize| {
        let gain = evidence.turned.get(&at).map_or(0.0, |gain| gain.max(0.0));
        gain.powi(if symptom.is_value { 2 } else { 1 })
    };
    let weight = |at: usize| {
        let (site, is_timely) = (&all[at], timely.contains(&at));
        let on_input =
            is_timely && !symptom.is_value && is_test(at) && site.uses.iter().any(|name| typed.contains(name));
        let is_odd =
            roles::drops_result(sketch, at) || (distances.contains_key(&at) && roles::resets_total(sketch, at));
        NEARNESS * distances.get(&at).map_or(0.0, |distance| 1.0 / (1.0 + *distance as f64 / 2.0))
            + TIMELINESS * f64::from(is_timely && !is_printed_value)
            + RARITY * (rarity(at, &runs[0], &runs[1]) + rarity(at, &steps[0], &steps[1])) / 2.0
            + TURNING * turning(at)
            + ON_INPUT * f64::from(on_input)
            + ODDNESS * f64::from(is_odd)
            + REFUSING * refusing(at)
            + EXTREME_DRAW * f64::from(leans && site.draws && distances.contains_key(&at))
    };
    let score = |at: usize| {
        let has_failed_here = symptom.is_misspelt || matches!(last.stop, Stop::Crashed(_));
        let own = if symptom.site == Some(at) && has_failed_here { TURNING + ON_INPUT } else { 0.0 };
        weight(at) * activity(sketch, at, &symptom, readers.contains(&at)) + own
    };
    let mut ranking: Vec<Ranked> = ran.iter().map(|site| Ranked { site: *site, score: score(*site) }).collect();
    ranking.sort_by(|a, b| b.score.total_cmp(&a.score));
    lift_leftover(&mut ranking, all, evidence);
    ranking
}

/// The share of its score that a site keeps, by how much it does itself.
fn activity(sketch: &Sketch<'_>, at: usize, symptom: &Surfacing, reads: bool) -> f64 {
    let (site, source) = (&sketch.sites[at], sketch.source_of(at));
    let only_ends =
        site.role == SiteKind::Return && site.routine == "main" && site.guard.is_none() && site.uses.is_empty();
    let compares = ["==", "!=", ".equals"].iter().any(|sign| source.contains(sign));
    let has_variable = roles::has_variable(&sketch.sites, site);
    let makes_the_value = site.computes || symptom.printed.is_none() || !has_variable;
    let is_the_source = symptom.is_value && symptom.site == Some(at) && makes_the_value;
    let only_talks = (site.prints || reads) && !compares && !site.is_test() && !is_the_source;
    if only_ends {
        0.0
    } else if only_talks {
        PASSIVE
    } else if roles::delegates(sketch, at) || (roles::only_passes_on(sketch, at) && !roles::drops_result(sketch, at)) {
        SECOND_HAND
    } else {
        1.0
    }
}

/// A test that goes wrong on what an earlier call has left behind is right itself. The missing reset is the fault.
fn lift_leftover(ranking: &mut [Ranked], all: &[Site], evidence: &Evidence<'_>) {
    let is_decisive = |first: &&Ranked| evidence.turned.get(&first.site).is_some_and(|gain| *gain >= DECISIVE);
    let Some(first) = ranking.first().filter(is_decisive).cloned() else { return };
    let visits = Vec::from_iter(evidence.shown.steps.iter().flat_map(|step| sites(&step.events)));
    let field =
        roles::leftover(all, first.site, &visits).filter(|_| matches!(evidence.shown.witness, Witness::Run { .. }));
    if let Some(at) = ranking.iter().position(|it| Some(it.site) == field) {
        ranking[at].score = first.score;
        ranking[..=at].rotate_right(1);
    }
}
