//! Finds the lines that a fault may lie in. Nothing here can change a verdict or a score.

mod course;
mod cure;
mod evidence;
mod memory;
mod rank;
mod reason;
mod roles;
mod screen;
mod slips;
mod suite;
#[cfg(test)]
mod tests;

use anyhow::{Context, Result};

pub use self::cure::Standing;
use self::evidence::Evidence;
pub use self::evidence::{Episode, spread, within_budget};
use self::rank::Ranked;
use super::Grader;
use super::examine::Facts;
use crate::base::text;
use crate::lang::probe::{Probed, Sketch};
use crate::lang::{Built, Program, Settings};
use crate::model::code;
use crate::model::finding::Finding;
use crate::model::source::Place;
use crate::model::subject::Runner;
use crate::model::suspect::{Fix, Suspect};
use crate::model::witness::{Testimony, Witness};

const MOST_SUSPECTS: usize = 3;
const MOST_FAULTS: usize = 8;
/// Room for the probes' marks.
const OUTPUT_KB: usize = 512;

/// One logic fault, with what the traced copy showed of it.
struct Lead<'a> {
    /// Among the result's findings.
    finding: usize,
    evidence: Evidence<'a>,
    /// The likeliest first.
    ranking: Vec<Ranked>,
}

pub fn can_be_located(finding: &Finding) -> bool {
    // A sanitizer has named its own line.
    let needs_line = finding.code != code::UNREADABLE && !finding.is_of_memory();
    finding.is_fault() && needs_line && !finding.hidden && finding.witness.is_some()
}

pub fn suspect(program: &Program, Place { file, line }: Place, reason: String) -> Option<Suspect> {
    let source = program.sources.iter().find(|own| own.path == file)?.line(line)?;
    Some(Suspect { file, line, source: text::shorten(source.trim(), 200), reason, certain: false })
}

/// `==` with a string is wrong wherever it stands, so the first suspect needs no tested fix to be told so.
fn name_compared_strings(findings: &mut [Finding], sketch: &Sketch<'_>) {
    for edit in sketch.edits().iter().filter(|edit| edit.compares_contents) {
        let is_there =
            |first: &Suspect| first.file == sketch.program.sources[edit.file].path && first.line == edit.line;
        for finding in findings.iter_mut().filter(|it| it.is_logic_fault() && it.suspects.first().is_some_and(is_there))
        {
            finding.hint = edit.mistake().map(str::to_owned);
        }
    }
}

/// The number that joins the faults which the next fix removes.
pub fn next_story(findings: &[Finding]) -> usize {
    findings.iter().filter_map(|finding| finding.story).max().unwrap_or(0) + 1
}

/// Beside the lines of a tested fix, a guess would only distract. Where the program crashed is no guess.
pub fn give_fix(finding: &mut Finding, fix: Fix, mut lines: Vec<Suspect>, story: usize) {
    lines.dedup_by_key(|suspect| suspect.line);
    let is_at = |suspect: &Suspect, place: &Place| suspect.file == place.file && suspect.line == place.line;
    let crash = finding.place().filter(|place| finding.code == code::CRASH && !lines.iter().any(|it| is_at(it, place)));
    finding.suspects.retain(|other| crash.as_ref().is_some_and(|place| is_at(other, place)));
    finding.suspects.splice(..0, lines.into_iter().map(|suspect| Suspect { certain: true, ..suspect }));
    finding.suspects.truncate(MOST_SUSPECTS);
    (finding.fix, finding.story) = (Some(fix), Some(story));
}

/// Where a program crashed is no guess, so only a line with a tested fix comes before it.
fn put_own_line_first(crash: &mut Finding, program: &Program) {
    let Some(place) = crash.place() else { return };
    let at = crash.suspects.iter().position(|it| it.file == place.file && it.line == place.line);
    if at.is_some_and(|at| crash.suspects[at].certain) {
        return;
    }
    let known = at.map(|at| crash.suspects.remove(at));
    let says_so = |known: &Suspect| known.reason.starts_with(reason::CRASHED.trim_end_matches('.'));
    let own = known.filter(says_so).or_else(|| suspect(program, place, reason::CRASHED.to_owned()));
    let after_fix = usize::from(crash.suspects.first().is_some_and(|first| first.certain));
    crash.suspects.splice(after_fix..after_fix, own);
    crash.suspects.truncate(MOST_SUSPECTS);
}

impl Grader<'_> {
    /// Gives the faults their suspects and fixes. Trouble on the way only leaves them without.
    pub(super) fn locate(
        &self,
        findings: &mut [Finding],
        facts: &Facts,
        testimonies: &[Testimony],
        standing: &Standing,
    ) {
        let Some(program) = facts.program.as_ref().filter(|_| self.lab.hints.suspects) else { return };
        for error in findings.iter_mut().filter(|it| it.is_fault() && it.code == code::MEMORY_ERROR && !it.hidden) {
            error.suspects =
                Sketch::of(program).and_then(|sketch| memory::suspects(&sketch, error)).unwrap_or_default();
        }
        if !findings.iter().any(can_be_located) {
            return;
        }
        let placed = if program.language.is_native() { self.place_crash(findings, program) } else { Ok(()) };
        let followed =
            Sketch::of(program).map(|sketch| self.follow_all(findings, &sketch, facts.runner, testimonies, standing));
        if let Err(error) = followed.transpose().and(placed) {
            tracing::debug!("the search for suspects ended: {error:#}");
        }
        for crash in findings.iter_mut().filter(|it| can_be_located(it) && it.code == code::CRASH) {
            put_own_line_first(crash, program);
        }
    }

    fn place_crash(&self, findings: &mut [Finding], program: &Program) -> Result<()> {
        let is_unplaced = |it: &&mut Finding| can_be_located(it) && it.code == code::CRASH && it.line.is_none();
        if let Some(crash) = findings.iter_mut().find(is_unplaced)
            && let Some(Witness::Run { start, typed, .. }) = crash.witness.as_deref()
        {
            let place = self.toolchains.crash_place(&self.lab.lang, program, (start, typed))?;
            crash.source = place.clone().and_then(|place| suspect(program, place, String::new())).map(|it| it.source);
            (crash.file, crash.line) = place.map(|place| (place.file, place.line)).unzip();
        }
        Ok(())
    }

    pub(super) fn settings_of_copies(&self) -> Settings {
        let mut settings = self.lab.lang.clone();
        settings.limits.output_kb = settings.limits.output_kb.max(OUTPUT_KB);
        settings
    }

    pub(super) fn build_copy(&self, copy: &Program, runner: Option<Runner>) -> Result<Built<'_>> {
        let mut built = self.toolchains.build(&self.settings_of_copies(), copy)?;
        if let Some(subject) = built.subject.as_mut().filter(|_| runner == Some(Runner::Process)) {
            subject.switch_to_processes()?;
        }
        Ok(built)
    }

    fn follow_all(
        &self,
        findings: &mut [Finding],
        sketch: &Sketch<'_>,
        runner: Option<Runner>,
        testimonies: &[Testimony],
        standing: &Standing,
    ) -> Result<()> {
        let (of_tests, others): (Vec<_>, Vec<_>) =
            findings.iter().filter(|it| can_be_located(it)).map(suite::is_of_a_test).partition(|it| *it);
        if !of_tests.is_empty() {
            self.follow_tests(findings, sketch, testimonies)?;
        }
        if others.is_empty() { Ok(()) } else { self.follow_leads(findings, sketch, runner, testimonies, standing) }
    }

    fn follow_leads(
        &self,
        findings: &mut [Finding],
        sketch: &Sketch<'_>,
        runner: Option<Runner>,
        testimonies: &[Testimony],
        standing: &Standing,
    ) -> Result<()> {
        let Built { subject, errors, .. } = self.build_copy(&sketch.traced(), runner)?;
        let subject = subject.filter(|_| errors.is_empty());
        let subject = subject.with_context(|| format!("the traced copy does not compile: {errors:?}"))?;
        let mut traced = Probed::new(subject, sketch, sketch.probes.most_runs);
        let shown: Vec<(usize, Finding)> = findings
            .iter()
            .cloned()
            .enumerate()
            .filter(|(_, finding)| can_be_located(finding) && !suite::is_of_a_test(finding))
            .take(MOST_FAULTS)
            .collect();
        let (slips, faults): (Vec<_>, Vec<_>) = shown.iter().partition(|(_, finding)| finding.code == code::FORMAT);

        // The runs that the report shows come first, since the others only sharpen what these tell.
        for (index, slip) in slips {
            findings[*index].suspects = slips::suspects(sketch, slip, &mut traced)?;
        }
        let mut leads = Vec::new();
        for (index, fault) in faults {
            let evidence = self.gather(fault, sketch, &mut traced)?;
            leads.extend(evidence.map(|evidence| Lead { finding: *index, evidence, ranking: Vec::new() }));
        }
        let passing = if leads.is_empty() { Ok(Vec::new()) } else { evidence::passing(testimonies, &mut traced) };
        let passing = evidence::within_budget(passing)?.unwrap_or_default();
        for lead in &mut leads {
            evidence::within_budget(lead.evidence.sharpen(testimonies, &mut traced))?;
            lead.ranking = rank::rank(sketch, &lead.evidence, &passing);
            findings[lead.finding].suspects = reason::suspects(sketch, lead);
        }

        if findings.iter().any(Finding::is_logic_fault) {
            name_compared_strings(findings, sketch);
        }

        let runs_left = traced.runs_left;
        drop(traced);
        if self.can_test_fixes(runner) && !leads.is_empty() {
            cure::CureSearch { grader: self, sketch, passing: &passing, standing }
                .run(&mut leads, findings, runs_left)?;
        }
        Ok(())
    }
}
