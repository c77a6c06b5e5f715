//! Runs the traced copy: on the run that shows a fault, on others that do, and on some that pass.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};

use super::screen;
use crate::grade::Grader;
use crate::judge::{Replay, Selection};
use crate::lang::probe::{Event, OutOfRuns, Probed, Sketch, TracedReply};
use crate::model::finding::Finding;
use crate::model::subject::Stop;
use crate::model::witness::{Testimony, Witness};

const MOST_PASSING: usize = 16;
const MOST_OTHER_FAILING: usize = 4;
const MOST_TURNED: usize = 10;

/// A witness, and what the program does in it.
pub struct Episode<'a> {
    pub witness: &'a Witness,
    pub steps: Vec<TracedReply>,
}

impl Episode<'_> {
    /// The steps in which the fault shows.
    pub fn blamed(&self) -> &[TracedReply] {
        let last = self.steps.len().saturating_sub(1);
        &self.steps[if let Witness::Calls { blamed, .. } = self.witness { last.min(*blamed) } else { last }..]
    }

    pub fn looks_like(&self, steps: &[TracedReply]) -> bool {
        self.steps.len() == steps.len() && self.steps.iter().zip(steps).all(|(own, other)| own.looks_like(other))
    }

    /// From 0 to 1.
    fn nearness(&self, steps: &[TracedReply]) -> f64 {
        const ANY_RESULT: f64 = 0.2;
        match (steps.get(self.steps.len().wrapping_sub(1)), self.witness) {
            (Some(TracedReply { result: Some(result), .. }), Witness::Calls { expected: Some(expected), .. }) => {
                if result == expected {
                    1.0
                } else {
                    ANY_RESULT
                }
            }
            (None, _) | (_, Witness::Calls { expected: Some(_), .. }) => 0.0,
            (Some(last), _) if last.has_failed() => 0.0,
            (Some(last), Witness::Run { expected: Some(expected), .. }) => {
                let has_its_words = self
                    .steps
                    .last()
                    .is_some_and(|own| !own.has_failed() && screen::likeness(&own.output, expected) >= 1.0);
                if has_its_words {
                    screen::likeness_in_layout(&last.output, expected)
                } else {
                    screen::likeness(&last.output, expected)
                }
            }
            _ => 1.0,
        }
    }

    /// As far as the witness tells. The fault then lies in something that only the referee sees.
    pub fn is_as_expected(&self) -> bool {
        self.nearness(&self.steps) >= 1.0
    }

    /// How much nearer than its own these steps come to what is expected, from -1 to 1.
    pub fn gain(&self, steps: &[TracedReply]) -> f64 {
        let own = self.nearness(&self.steps);
        ((self.nearness(steps) - own) / (1.0 - own).max(0.01)).max(-1.0)
    }
}

pub struct Evidence<'a> {
    pub finding: &'a Finding,
    /// The one that the report shows.
    pub shown: Episode<'a>,
    pub others: Vec<Episode<'a>>,
    /// For each test, what was gained by making it come out the other way once.
    pub turned: BTreeMap<usize, f64>,
}

/// `None` if the runs were used up first.
pub fn within_budget<T>(outcome: Result<T>) -> Result<Option<T>> {
    outcome.map(Some).or_else(|error| if error.is::<OutOfRuns>() { Ok(None) } else { Err(error) })
}

/// At most `most`, evenly spread.
pub fn spread<T>(all: Vec<T>, most: usize) -> impl Iterator<Item = T> {
    let stride = all.len().div_ceil(most).max(1);
    all.into_iter().step_by(stride)
}

fn repeat_all<'a>(witnesses: impl Iterator<Item = &'a Witness>, traced: &mut Probed<'_>) -> Result<Vec<Episode<'a>>> {
    witnesses.map(|witness| Ok(Episode { witness, steps: traced.repeat(witness, 0)? })).collect()
}

pub fn passing<'a>(testimonies: &'a [Testimony], traced: &mut Probed<'_>) -> Result<Vec<Episode<'a>>> {
    let all = testimonies.iter().filter(|testimony| testimony.fault.is_none()).map(|testimony| &testimony.witness);
    let all = all.filter(|witness| !matches!(witness, Witness::Test { .. }));
    let mut episodes = repeat_all(spread(all.collect(), MOST_PASSING), traced)?;
    episodes.retain(|episode| !episode.steps.iter().any(|step| matches!(step.stop, Stop::Over(_))));
    Ok(episodes)
}

impl Grader<'_> {
    /// `None` if the traced copy does not get as far as the program did.
    pub(super) fn gather<'a>(
        &self,
        finding: &'a Finding,
        sketch: &Sketch<'_>,
        traced: &mut Probed<'_>,
    ) -> Result<Option<Evidence<'a>>> {
        let witness = finding.witness.as_deref().context("the finding has no witness")?;
        let mut steps = traced.repeat(witness, 0)?;
        let is_whole = match witness {
            // Input that is given in advance need not all be read.
            Witness::Run { typed, .. } => {
                steps.len() == typed.len() + 1 || steps.last().is_some_and(|last| last.stop == Stop::Exited)
            }
            Witness::Calls { calls, .. } => steps.len() == calls.len(),
            Witness::Chance => true,
            Witness::Test { .. } => false,
            Witness::Method(name) => {
                // The referee makes calls of its own first, which a replay with no lines shows.
                let mut events_in = |replay: Replay| -> Result<Vec<Vec<Event>>> {
                    self.judge_briefly(traced, &Selection::Replay(replay))?;
                    Ok(std::mem::take(&mut traced.events))
                };
                let replay = replay_of(finding)?;
                let (usual, all) = (events_in(Replay { lines: Vec::new(), ..replay.clone() })?, events_in(replay)?);
                let shared = usual.iter().zip(&all).take_while(|(a, b)| a == b).count();
                let is_inside =
                    |event: &Event| matches!(event, Event::At(site) if sketch.sites[*site].routine == *name);
                let call = all.into_iter().skip(shared).find(|events| events.iter().any(is_inside));
                let from_start = |events: Vec<Event>| events.into_iter().skip_while(|it| !is_inside(it)).collect();
                steps.extend(call.map(|events| TracedReply::new(from_start(events), String::new(), Stop::Waiting)));
                !steps.is_empty()
            }
        };
        // A long run can use up the probes' fuel, and must not then be called endless.
        let is_cut_short = steps.last().is_some_and(|last| matches!(last.stop, Stop::Over(_))) && !finding.is_overrun();
        let shown = Episode { witness, steps };
        Ok((is_whole && !is_cut_short).then(|| Evidence {
            finding,
            shown,
            others: Vec::new(),
            turned: BTreeMap::new(),
        }))
    }
}

pub fn replay_of(finding: &Finding) -> Result<Replay> {
    let replay = finding.replay.as_ref().and_then(|replay| replay.parse().ok());
    replay.context("the finding has no replay")
}

impl<'a> Evidence<'a> {
    /// Whether the reference answers the last line with an error message.
    pub fn expects_refusal(&self) -> bool {
        self.finding.diff.iter().any(|line| line.any_words)
    }

    pub fn sharpen(&mut self, testimonies: &'a [Testimony], traced: &mut Probed<'_>) -> Result<()> {
        let cause = Some(self.finding.cause());
        let same = testimonies.iter().filter(|testimony| testimony.fault == cause).map(|testimony| &testimony.witness);
        self.others = repeat_all(spread(same.collect(), MOST_OTHER_FAILING), traced)?;
        for (number, site) in self.tests_to_turn() {
            let gain = self.shown.gain(&traced.repeat(self.shown.witness, number)?);
            let best = self.turned.entry(site).or_insert(gain);
            *best = best.max(gain);
        }
        Ok(())
    }

    /// The first and the last time of each test in the blamed steps, as its number in the run and its site.
    fn tests_to_turn(&self) -> Vec<(usize, usize)> {
        let tests = |steps: &[TracedReply]| -> Vec<usize> {
            let events = steps.iter().flat_map(|step| &step.events);
            events.filter_map(|event| if let Event::Tested(site, _) = event { Some(*site) } else { None }).collect()
        };
        let all: Vec<(usize, usize)> = (1..).zip(tests(&self.shown.steps)).collect();
        let blamed = &all[all.len() - tests(self.shown.blamed()).len()..];
        let (mut first, mut last) = (BTreeSet::new(), BTreeSet::new());
        let mut chosen: Vec<(usize, usize)> = blamed.iter().copied().filter(|(_, site)| first.insert(*site)).collect();
        let later: Vec<_> = blamed.iter().rev().filter(|test| last.insert(test.1) && !chosen.contains(test)).collect();
        chosen.extend(later);
        chosen.truncate(if matches!(self.shown.witness, Witness::Method(_)) { 0 } else { MOST_TURNED });
        chosen
    }
}
