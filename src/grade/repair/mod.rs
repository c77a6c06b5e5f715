//! Searches more widely for the faults that no single small edit removes. Nothing here can change a verdict.

mod screening;
mod search;

use anyhow::Result;

use self::search::{Attempt, Effort, Search};
use super::Grader;
use super::locate::{self, Standing};
use crate::judge::Selection;
use crate::lab::Fixes;
use crate::lang::Program;
use crate::lang::probe::Donor;
use crate::model::edit::{self, Hunk};
use crate::model::finding::Finding;
use crate::model::result::Graded;
use crate::model::source::{Place, Submission};
use crate::model::subject::Runner;
use crate::model::suspect::{self, Fix, Lender, Suspect};
use crate::model::witness::Testimony;

impl Grader<'_> {
    /// A fix is tested on the whole lab, which only a host runs cheaply enough.
    pub(super) fn can_test_fixes(&self, runner: Option<Runner>) -> bool {
        let is_wanted = self.lab.hints.suspects && self.lab.hints.fixes != Fixes::None;
        is_wanted && self.options.selection == Selection::All && runner == Some(Runner::Host)
    }

    /// Where programs may choose, no one reply is the right one to screen a version by.
    fn can_repair(&self, runner: Option<Runner>) -> bool {
        let has_choices = self.lab.panel.terms.copy_needs_reference || self.lab.built_in_reference().is_some();
        self.can_test_fixes(runner) && !has_choices
    }

    pub fn can_borrow(&self) -> bool {
        self.can_repair(Some(Runner::Host))
    }

    /// With the program's own code and the reference's. Trouble on the way only leaves a fault without a fix.
    pub(super) fn repair(&self, findings: &mut [Finding], first: FirstVerdict<'_>) {
        let FirstVerdict { program, runner, testimonies, standing } = first;
        if !self.can_repair(runner) || !findings.iter().any(Finding::lacks_fix) {
            return;
        }
        let own = Attempt { program: program.clone(), findings: findings.to_vec(), testimonies, standing };
        if let Err(error) = self.cure_all(findings, program, Some(own), &[]) {
            tracing::debug!("the search for a repair ended: {error:#}");
        }
    }

    /// `None` if it is not plain which program a right submission is.
    pub fn donor(&self, submission: &Submission) -> Option<Donor> {
        Donor::of(&self.only_program(submission).ok()??, Lender::Classmate)
    }

    /// The same with classmates' code, for a result that is finished. Its points stay as they are.
    pub fn repair_from(&self, classmates: &[Donor], submission: &Submission, result: &mut Graded) -> Result<()> {
        match self.only_program(submission)?.filter(|_| self.can_repair(result.runner)) {
            Some(program) => self.cure_all(&mut result.findings, &program, None, classmates),
            None => Ok(()),
        }
    }

    fn cure_all(
        &self,
        findings: &mut [Finding],
        program: &Program,
        own: Option<Attempt>,
        classmates: &[Donor],
    ) -> Result<()> {
        let reference =
            self.reference_donor.get_or_init(|| Donor::of(&self.reference_program().ok()?, Lender::Reference));
        let mut search = Search::new(self, program, reference.iter().chain(classmates).collect());
        let fixed = Program { sources: suspect::with_fixes(&program.sources, findings), ..program.clone() };
        let start = match own.filter(|own| own.program.sources == fixed.sources) {
            None => search.judge(fixed)?,
            known => known,
        };
        let Some(mut start) = start else { return Ok(()) };

        for at in 0..findings.len() {
            if findings[at].lacks_fix()
                && start.shows(&findings[at])
                && let Some((cured, effort)) = search.cure(&start, &findings[at])?
            {
                self.record_cure(findings, program, [&start, &cured], effort);
                start = cured;
            }
        }
        Ok(())
    }

    /// Gives the fix to each fault that it removes.
    fn record_cure(&self, findings: &mut [Finding], program: &Program, [before, after]: [&Attempt; 2], effort: Effort) {
        let [earlier, all] = [before, after].map(|attempt| edit::between(&program.sources, &attempt.program.sources));
        let new = Vec::from_iter(all.iter().filter(|hunk| !earlier.contains(hunk)).cloned());
        // The student is shown one stretch of one file.
        let Some(fix) = Fix::of(&program.sources, &new).filter(|fix| new.iter().all(|it| it.file == fix.file)) else {
            return;
        };
        let Effort { lender, small_edits, .. } = effort;
        let for_student = self.lab.hints.fixes == Fixes::Everyone && lender.is_none();
        let fix = Fix { for_student, borrowed_from: lender, small_edits, ..fix };

        let story = locate::next_story(findings);
        let lines = |fix: &Fix| fix.line..fix.line + fix.before.len();
        let overlaps = |old: &Fix| old.file == fix.file && lines(old).any(|line| lines(&fix).contains(&line));
        // An earlier fix of the same lines is part of this one, or undone by it.
        let is_outdone = |finding: &Finding| finding.fix.as_ref().is_some_and(overlaps);
        let outdone = findings.iter().filter(|it| is_outdone(it)).filter_map(|it| it.fix.as_ref());
        let fix = outdone.fold(fix.clone(), |fix, old| Fix {
            for_student: fix.for_student && old.for_student,
            borrowed_from: fix.borrowed_from.max(old.borrowed_from),
            small_edits: fix.small_edits.zip(old.small_edits).map(|(new, old)| new + old),
            ..fix
        });
        let is_cured = |it: &Finding| is_outdone(it) || it.lacks_fix() && before.shows(it) && !after.shows(it);
        let follows_another = findings.iter().any(|it| it.fix.is_some() && !is_outdone(it));
        for finding in findings.iter_mut().filter(|it| is_cured(it)) {
            let lines = new.iter().flat_map(|hunk| suspects_at(program, hunk, finding, follows_another));
            let lines = lines.collect();
            locate::give_fix(finding, fix.clone(), lines, story);
        }
    }
}

/// What the first pass has learnt of a program.
pub(super) struct FirstVerdict<'a> {
    pub program: &'a Program,
    pub runner: Option<Runner>,
    pub testimonies: Vec<Testimony>,
    pub standing: Standing,
}

/// The lines that a hunk changes, or the one after which it adds something.
fn suspects_at(program: &Program, hunk: &Hunk, finding: &Finding, follows_another: bool) -> Vec<Suspect> {
    let source = program.sources.iter().find(|file| file.path == hunk.file);
    let has_code = |line: &usize| source.and_then(|it| it.line(*line)).is_some_and(|text| !text.trim().is_empty());
    let reason = |line| finding.suspect_at(&hunk.file, line).map_or("This line must change.", |it| &it.reason);
    let mut lines = Vec::from_iter((hunk.line..hunk.line + hunk.old.len()).filter(has_code).map(|it| (it, reason(it))));
    if lines.is_empty() {
        lines.extend((1..hunk.line).rfind(has_code).map(|line| (line, "A statement is missing after this line.")));
    }

    let condition = if follows_another { " The change was tried together with the fix of another fault." } else { "" };
    let suspect = |(line, reason)| {
        locate::suspect(program, Place { file: hunk.file.clone(), line }, format!("{reason}{condition}"))
    };
    lines.into_iter().filter_map(suspect).collect()
}
