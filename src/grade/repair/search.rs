//! Looks for a version of a program that is without one of its faults, a few statements at a time.

use std::collections::BTreeMap;

use anyhow::{Context, Result};

use super::screening::{Screening, can_be_repeated};
use crate::grade::Grader;
use crate::grade::locate::{Standing, can_be_located, within_budget};
use crate::judge::Selection;
use crate::lang::Program;
use crate::lang::probe::{Donor, Focus, Probed, Sketch, Version};
use crate::model::code;
use crate::model::finding::Finding;
use crate::model::subject::Runner;
use crate::model::suspect::Lender;
use crate::model::verdict::Verdict;
use crate::model::witness::Testimony;

const MOST_STATEMENTS: usize = 3;
/// For one submission, so many copies are built, and so many versions go before the whole lab.
const MOST_COPIES: usize = 6;
const MOST_JUDGED: usize = 8;
/// As a multiple of the runs that the search for suspects may take.
const RUNS: usize = 3;
const PERFECT: f64 = 0.95;
/// A version must be better by this than a smaller one to be preferred.
const MARGIN: f64 = 0.01;

/// A program, with what the lab makes of it.
pub struct Attempt {
    pub program: Program,
    pub findings: Vec<Finding>,
    pub testimonies: Vec<Testimony>,
    pub standing: Standing,
}

impl Attempt {
    fn of(program: Program, verdict: Verdict) -> Self {
        let (standing, Verdict { findings, testimonies, .. }) = (Standing::of(&verdict), verdict);
        Self { program, findings, testimonies, standing }
    }

    /// Lines and words change with a version, so a fault is known again by its code and its member.
    pub fn shows(&self, fault: &Finding) -> bool {
        self.findings.iter().any(|own| own.is_fault() && own.code == fault.code && own.member == fault.member)
    }

    /// The fault itself, or what has come in its place.
    fn heir_of(&self, fault: &Finding) -> Option<&Finding> {
        let can_be_tried = |it: &&Finding| can_be_located(it) && it.witness.as_deref().is_some_and(can_be_repeated);
        let heirs = self.findings.iter().filter(can_be_tried).filter(|it| it.code != code::FORMAT);
        heirs.filter(|it| it.member == fault.member).min_by_key(|it| it.code != fault.code)
    }
}

/// How far a program has come from the one that the search began with.
#[derive(Clone, Copy)]
pub struct Effort {
    statements: usize,
    pub lender: Option<Lender>,
    pub small_edits: Option<usize>,
}

impl Effort {
    const NONE: Self = Self { statements: 0, lender: None, small_edits: Some(0) };

    fn and(self, version: &Version) -> Self {
        Self {
            statements: self.statements + version.statements,
            lender: self.lender.max(version.lender),
            small_edits: self.small_edits.zip(version.small_edits).map(|(before, now)| before + now),
        }
    }
}

pub struct Search<'a> {
    grader: &'a Grader<'a>,
    donors: Vec<&'a Donor>,
    runs_left: usize,
    copies_left: usize,
    verdicts_left: usize,
}

/// One fault of one program.
struct Goal<'a> {
    start: &'a Attempt,
    fault: &'a Finding,
}

impl Goal<'_> {
    fn is_reached_by(&self, attempt: &Attempt) -> bool {
        // A crash that has only become a wrong result is not cured.
        let is_replaced = self.fault.member.is_some() && attempt.heir_of(self.fault).is_some();
        attempt.standing.is_better_than(&self.start.standing) && !attempt.shows(self.fault) && !is_replaced
    }
}

impl<'a> Search<'a> {
    pub fn new(grader: &'a Grader<'a>, program: &Program, donors: Vec<&'a Donor>) -> Self {
        let runs_left = program.language.probes().map_or(0, |probes| RUNS * probes.most_runs);
        Self { grader, donors, runs_left, copies_left: MOST_COPIES, verdicts_left: MOST_JUDGED }
    }

    /// `None` if it cannot be parsed, or has to be killed.
    pub fn judge(&mut self, program: Program) -> Result<Option<Attempt>> {
        let Some(sketch) = Sketch::of(&program) else { return Ok(None) };
        let built = self.grader.build_copy(&sketch.switched(&BTreeMap::new()), Some(Runner::Host))?;
        let subject = built.subject.filter(|_| built.errors.is_empty()).context("the copy does not compile")?;
        let verdict = self.verdict(&mut Probed::new(subject, &sketch, 0), 0)?;
        Ok(verdict.map(|verdict| Attempt::of(program, verdict)))
    }

    pub fn cure(&mut self, start: &Attempt, fault: &Finding) -> Result<Option<(Attempt, Effort)>> {
        let (goal, mut reached, mut effort) = (Goal { start, fault }, None, Effort::NONE);
        while effort.statements < MOST_STATEMENTS && self.copies_left > 0 && self.runs_left > 0 {
            let Some((next, so_far)) = self.step(&goal, reached.as_ref().unwrap_or(start), effort)? else { break };
            if goal.is_reached_by(&next) {
                let compiles = self.grader.toolchains.errors(&self.grader.lab.lang, &next.program)?.is_empty();
                return Ok(compiles.then_some((next, so_far)));
            }
            (reached, effort) = (Some(next), so_far);
        }
        Ok(None)
    }

    /// The smallest version that reaches the goal, or else the one that comes nearest.
    fn step(&mut self, goal: &Goal<'_>, from: &Attempt, effort: Effort) -> Result<Option<(Attempt, Effort)>> {
        let Some((fault, sketch)) = from.heir_of(goal.fault).zip(Sketch::of(&from.program)) else { return Ok(None) };
        let focus = Focus {
            member: fault.member.as_deref(),
            suspects: goal.fault.suspects.iter().map(|suspect| suspect.source.as_str()).collect(),
            most_statements: MOST_STATEMENTS - effort.statements,
        };
        let versions = sketch.versions(&focus, &self.donors);
        let mut edits: BTreeMap<usize, _> = (1..).zip(versions.iter().map(|version| &version.edit)).collect();
        if edits.is_empty() {
            return Ok(None);
        }

        self.copies_left -= 1;
        let mut copy = Probed::new(self.grader.build_switched(&sketch, &mut edits)?, &sketch, self.runs_left);
        let Some(mut screening) = within_budget(Screening::new(fault, &from.testimonies, &mut copy))? else {
            return Ok(None);
        };
        let (mut nearest, mut least, mut judged) = (None, 0.0, None);
        for &number in edits.keys() {
            let Some(merit) = within_budget(screening.merit(number, least, &mut copy))? else { break };
            let Some(merit) = merit else { continue };
            if merit < PERFECT {
                (nearest, least) = (Some(number), PERFECT.min(merit + MARGIN));
                continue;
            }

            let Some(verdict) = self.verdict(&mut copy, number)? else { break };
            let (attempt, version) = (Attempt::of(sketch.with(&versions[number - 1]), verdict), &versions[number - 1]);
            if goal.is_reached_by(&attempt) {
                self.runs_left = copy.runs_left;
                return Ok(Some((attempt, effort.and(version))));
            }
            if let Some(witness) = attempt.heir_of(goal.fault).and_then(|heir| heir.witness.as_deref()) {
                within_budget(screening.add_trap(witness, number, &mut copy))?;
            }
            (judged, least) = (judged.or(Some((attempt, effort.and(version)))), PERFECT);
        }

        self.runs_left = copy.runs_left;
        tracing::debug!(versions = edits.len(), runs_left = self.runs_left, least, "no version is sure to cure it");
        let Some(number) = nearest.filter(|_| judged.is_none()) else { return Ok(judged) };
        let (version, verdict) = (&versions[number - 1], self.verdict(&mut copy, number)?);
        Ok(verdict.map(|verdict| (Attempt::of(sketch.with(version), verdict), effort.and(version))))
    }

    fn verdict(&mut self, copy: &mut Probed<'_>, choice: usize) -> Result<Option<Verdict>> {
        let Some(left) = self.verdicts_left.checked_sub(1) else { return Ok(None) };
        self.verdicts_left = left;
        // The lab itself bounds these runs, so only a run that must be killed can end them early.
        let runs_left = std::mem::replace(&mut copy.runs_left, usize::MAX);
        copy.choice = choice;
        let verdict = within_budget(self.grader.judge_briefly(copy, &Selection::All))?;
        copy.runs_left = if verdict.is_some() { runs_left } else { 0 };
        Ok(verdict)
    }
}
