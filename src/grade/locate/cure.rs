//! Tries small edits at the suspects. All of them are in one copy, so that each costs runs and no build.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail};

use super::evidence::{self, Episode};
use super::{Lead, give_fix, next_story, reason, suspect};
use crate::examiners::Builds;
use crate::grade::Grader;
use crate::grade::evidence::Pass;
use crate::judge::{Plan, Selection};
use crate::lab::Fixes;
use crate::lang::probe::{self, Edit, Probed, Sketch};
use crate::model::check::{self, Check, Observes};
use crate::model::code;
use crate::model::finding::{Cause, Finding};
use crate::model::source::Place;
use crate::model::subject::{Runner, Subject};
use crate::model::suspect::Fix;
use crate::model::verdict::Verdict;
use crate::model::witness::Witness;

const MOST_SITES: usize = 10;
const MOST_EDITS: usize = 90;
const MOST_BUILDS: usize = 3;
/// Of one fault's edits, so many go before the referee on its replay, until so many have passed.
const MOST_REPLAYED: usize = 3;
const MOST_REPLAYED_CALLS: usize = 20;
const MOST_PROMISING: usize = 2;
/// An edit that changes more of the passing runs than this is looked at no further.
const MOST_DISTURBED: usize = 2;
const PASSING_RUNS: usize = 8;
const PERFECT: f64 = 0.95;
/// What the best edit of a site adds to its score, if the referee has passed its replay.
const PROMISE: f64 = 1.0;

/// What a verdict holds against a program.
#[derive(Default)]
pub struct Standing {
    causes: BTreeSet<Cause>,
    shares: BTreeMap<Check, f64>,
}

/// A crash is told from another by its line, and a copy's lines have other numbers. Slips are only numbered.
fn comparable(cause: Cause) -> Cause {
    if [code::CRASH, code::FORMAT].contains(&cause.code) { cause.code.into() } else { cause }
}

impl Standing {
    pub fn of(verdict: &Verdict) -> Self {
        let found = verdict.findings.iter().filter(|finding| finding.is_fault()).map(Finding::cause);
        let charged = verdict.credits.values().flat_map(|credit| &credit.losses).map(|loss| loss.cause.clone());
        // A copy's memory is not checked.
        let of_runs = verdict.credits.iter().filter(|(check, _)| check.observes != Observes::Memory);
        let shares = of_runs.map(|(check, credit)| (*check, credit.share()));
        Self { causes: found.chain(charged).map(comparable).collect(), shares: shares.collect() }
    }

    pub(super) fn has(&self, finding: &Finding) -> bool {
        self.causes.contains(&comparable(finding.cause()))
    }

    /// A program that gets further shows more of its slips in format, so those may cost more.
    pub(super) fn is_no_worse_than(&self, before: &Self) -> bool {
        let keeps = |(check, share): (&Check, &f64)| self.shares.get(check).is_some_and(|now| *now >= share - 1e-9);
        self.causes.is_subset(&before.causes) && before.shares.iter().filter(|it| *it.0 != check::FORMAT).all(keeps)
    }

    pub fn is_better_than(&self, before: &Self) -> bool {
        let gains = |(check, share): (&Check, &f64)| self.shares.get(check).is_some_and(|now| *now > share + 1e-9);
        self.is_no_worse_than(before) && before.shares.iter().any(gains)
    }
}

impl Grader<'_> {
    /// Drops the edits that do not compile.
    pub fn build_switched(
        &self,
        sketch: &Sketch<'_>,
        edits: &mut BTreeMap<usize, &Edit>,
    ) -> Result<Box<dyn Subject + '_>> {
        for _ in 0..MOST_BUILDS {
            let copy = sketch.switched(edits);
            let built = self.build_copy(&copy, Some(Runner::Host))?;
            if let Some(subject) = built.subject.filter(|_| built.errors.is_empty()) {
                return Ok(subject);
            }
            tracing::debug!(errors = built.errors.len(), first = ?built.errors.first(), "some edits do not compile");
            let broken: BTreeSet<usize> =
                built.errors.iter().filter_map(|error| probe::edit_at(&copy, error)).collect();
            // An error outside any edit comes from one that changes the way through a method.
            edits.retain(|number, edit| if broken.is_empty() { !edit.is_statement } else { !broken.contains(number) });
        }
        bail!("the copy with the edits does not compile")
    }

    /// Without the search for a shorter input.
    pub fn judge_briefly(&self, copy: &mut Probed<'_>, selection: &Selection) -> Result<Verdict> {
        let plan = Plan { shrinks: false, ..self.plan(selection, copy.runner(), Pass::Shown) };
        self.lab.panel.examine(&mut Builds::of(copy), &plan)
    }
}

pub struct CureSearch<'a> {
    pub grader: &'a Grader<'a>,
    pub sketch: &'a Sketch<'a>,
    pub passing: &'a [Episode<'a>],
    pub standing: &'a Standing,
}

/// An edit, by its number, that changes the run which shows a fault.
struct PromisingEdit {
    number: usize,
    site: usize,
    merit: f64,
}

impl<'a> CureSearch<'a> {
    pub fn run(&self, leads: &mut [Lead<'_>], findings: &mut [Finding], runs: usize) -> Result<()> {
        let all = self.sketch.edits();
        let wanted: Vec<Vec<(usize, usize)>> =
            leads.iter().map(|lead| self.near(lead, &all, MOST_EDITS / leads.len().min(3))).collect();
        let mut edits: BTreeMap<usize, &Edit> =
            wanted.iter().flatten().map(|(number, _)| (*number, &all[number - 1])).collect();
        if edits.is_empty() {
            return Ok(());
        }
        let mut copy = Probed::new(self.grader.build_switched(self.sketch, &mut edits)?, self.sketch, runs);
        let mut promising = Vec::new();
        for (index, (lead, wanted)) in leads.iter_mut().zip(wanted).enumerate() {
            let wanted = wanted.into_iter().filter(|(number, _)| edits.contains_key(number));
            let Some(candidates) = evidence::within_budget(self.promising(lead, wanted, &mut copy))? else { break };
            if let Some(ranked) =
                lead.ranking.iter_mut().find(|it| candidates.first().is_some_and(|best| best.site == it.site))
            {
                ranked.score += PROMISE * candidates[0].merit.clamp(0.0, 1.0);
            }
            lead.ranking.sort_by(|a, b| b.score.total_cmp(&a.score));
            findings[lead.finding].suspects = reason::suspects(self.sketch, lead);
            promising.extend(candidates.into_iter().map(|candidate| (index, candidate)));
        }

        // An edit that promises to cure two faults is likelier their cause than one that patches either.
        let mut merits = BTreeMap::<usize, f64>::new();
        promising.iter().for_each(|(_, candidate)| *merits.entry(candidate.number).or_default() += candidate.merit);
        promising.sort_by(|a, b| merits[&b.1.number].total_cmp(&merits[&a.1.number]));
        let mut tested = BTreeSet::new();
        for (index, PromisingEdit { number, site, .. }) in promising {
            if tested.len() == self.sketch.probes.most_tested
                || findings[leads[index].finding].story.is_some()
                || !tested.insert(number)
            {
                continue;
            }
            // The lab itself bounds these runs, so only a run that must be killed can end them early.
            (copy.choice, copy.runs_left) = (number, usize::MAX);
            let Some(verdict) = evidence::within_budget(self.grader.judge_briefly(&mut copy, &Selection::All))? else {
                break;
            };
            let after = Standing::of(&verdict);
            let fault = leads[index].evidence.finding;
            let is_sound =
                after.is_better_than(self.standing) && !after.has(fault) && self.answers(fault, &mut copy)?;
            tracing::debug!(is_sound, fix = ?self.sketch.describe(edits[&number]), causes = ?after.causes, "tested an edit");
            if is_sound {
                self.record(edits[&number], site, leads, findings, &after);
            }
        }
        Ok(())
    }

    /// Whether the calls that showed a fault now give the right result, and not just another wrong one.
    fn answers(&self, fault: &Finding, copy: &mut Probed<'_>) -> Result<bool> {
        if !matches!(fault.witness.as_deref(), Some(Witness::Calls { .. })) || fault.replay.is_none() {
            return Ok(true);
        }
        let verdict = self.grader.judge_briefly(copy, &Selection::Replay(evidence::replay_of(fault)?))?;
        Ok(!verdict.findings.iter().any(|it| it.is_fault() && it.replay.is_some() && it.code != code::FORMAT))
    }

    /// The number of each edit on the lines of the likeliest sites, with its site.
    fn near(&self, lead: &Lead<'_>, all: &[Edit], most: usize) -> Vec<(usize, usize)> {
        let mut seen = BTreeSet::new();
        let at = |at: usize| {
            let site = &self.sketch.sites[at];
            let on_its_lines =
                (1..).zip(all).filter(|(_, edit)| edit.file == site.file && site.lines.contains(&edit.line));
            on_its_lines.map(move |(number, _)| (number, at))
        };
        let sites = lead.ranking.iter().take(MOST_SITES).map(|ranked| ranked.site);
        sites.flat_map(at).filter(|(number, _)| seen.insert(*number)).take(most).collect()
    }

    /// The best first. Runs that need no referee sort out nearly all, and the fault's replay the rest.
    fn promising(
        &self,
        lead: &Lead<'_>,
        wanted: impl Iterator<Item = (usize, usize)>,
        copy: &mut Probed<'_>,
    ) -> Result<Vec<PromisingEdit>> {
        let mut candidates = Vec::new();
        for (number, site) in wanted {
            candidates.extend(self.merit(lead, number, site, copy)?.map(|merit| PromisingEdit { number, site, merit }));
        }
        candidates.sort_by(|a, b| b.merit.total_cmp(&a.merit));
        let finding = lead.evidence.finding;
        let most = match lead.evidence.shown.witness {
            // A call's right result is known without the referee, and no one run shows a fault of chance.
            Witness::Calls { .. } | Witness::Chance | Witness::Test { .. } => {
                return Ok(candidates.into_iter().take(MOST_PROMISING).collect());
            }
            // Where the referee must search the reference's choices, it is too slow for any but a perfect edit.
            Witness::Run { .. } if self.grader.lab.panel.terms.copy_needs_reference => {
                return Ok(candidates.into_iter().take(1).filter(|best| best.merit >= PERFECT).collect());
            }
            Witness::Method(_) => MOST_REPLAYED_CALLS,
            Witness::Run { .. } => MOST_REPLAYED,
        };
        let (replay, mut passed) = (Selection::Replay(evidence::replay_of(finding)?), Vec::new());
        for candidate in candidates.into_iter().take(most) {
            copy.choice = candidate.number;
            let after = Standing::of(&self.grader.judge_briefly(copy, &replay)?);
            if !after.has(finding) && after.causes.is_subset(&self.standing.causes) {
                passed.push(candidate);
            }
            if passed.len() == MOST_PROMISING {
                break;
            }
        }
        Ok(passed)
    }

    /// Up to 1, for an edit that gives the expected output, changes every failing run, and no passing one.
    fn merit(&self, lead: &Lead<'_>, number: usize, site: usize, copy: &mut Probed<'_>) -> Result<Option<f64>> {
        let (shown, others) = (&lead.evidence.shown, &lead.evidence.others);
        if matches!(shown.witness, Witness::Method(_) | Witness::Chance) {
            return Ok(Some(0.0));
        }
        let steps = copy.repeat(shown.witness, number)?;
        let gain = shown.gain(&steps);
        if shown.looks_like(&steps) || gain < 0.0 || steps.last().is_some_and(|last| last.has_failed()) && gain <= 0.0 {
            return Ok(None);
        }
        let mut disturbed = 0;
        // A right change to a draw changes every run.
        let passing = if self.sketch.sites[site].draws { &[] } else { self.passing };
        for episode in passing.iter().step_by(passing.len().div_ceil(PASSING_RUNS).max(1)) {
            if disturbed <= MOST_DISTURBED {
                disturbed += usize::from(!episode.looks_like(&copy.repeat(episode.witness, number)?));
            }
        }
        let mut gains = vec![gain];
        for episode in others.iter().filter(|_| disturbed <= MOST_DISTURBED) {
            let steps = copy.repeat(episode.witness, number)?;
            gains.push(if episode.looks_like(&steps) { -1.0 } else { episode.gain(&steps) });
        }
        let mean = gains.iter().sum::<f64>() / gains.len() as f64;
        Ok(Some((1.0 + mean) / 2.0 / (1.0 + disturbed as f64)))
    }

    /// Makes the edit's line certain for each fault that it removes, and joins those faults.
    fn record(&self, edit: &Edit, site: usize, leads: &[Lead<'_>], findings: &mut [Finding], after: &Standing) {
        let Some(fix) = self.sketch.describe(edit) else { return };
        let fix = Fix { for_student: self.grader.lab.hints.fixes == Fixes::Everyone, ..fix };
        let story = next_story(findings);
        for lead in leads.iter().filter(|lead| !after.has(lead.evidence.finding)) {
            let (finding, place) = (&mut findings[lead.finding], Place { file: fix.file.clone(), line: fix.line });
            let named = suspect(self.sketch.program, place, reason::of(self.sketch, lead, site));
            let Some(named) = named.filter(|_| finding.story.is_none()) else { continue };
            give_fix(finding, fix.clone(), vec![named], story);
            // Either of two lines that change places may be the one that is meant to be otherwise.
            let second = Place { file: fix.file.clone(), line: fix.line + fix.before.len() - 1 };
            if second.line > fix.line && finding.suspect_at(&second.file, second.line).is_none() {
                let reason = "The small change that was tried reaches as far as this line.".to_owned();
                finding.suspects.extend(suspect(self.sketch.program, second, reason));
            }
            finding.hint = edit.mistake().map(str::to_owned).or(finding.hint.take());
        }
    }
}
