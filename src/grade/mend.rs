//! Sees past a few slips that keep a program from compiling.

use std::collections::BTreeMap;

use anyhow::{Result, bail};

use super::Grader;
use super::examine::{Examination, Facts};
use crate::judge::Selection;
use crate::lang::Program;
use crate::lang::diagnostic::Diagnostic;
use crate::lang::mending::{self, Mend};
use crate::model::account::{Account, NearMiss};
use crate::model::code;
use crate::model::edit::{self, Hunk};
use crate::model::finding::Finding;
use crate::model::hidden;
use crate::model::mended::{MadeEdit, Mended};
use crate::model::points::Points;
use crate::model::result::{Graded, Status};
use crate::model::source::Submission;

const MOST_EDITS: usize = 3;

/// A near miss's copy, after its first pass.
pub(super) struct MendedCopy {
    /// `None` for a repair, whose own findings are not shown.
    pub renumbering: Option<Mending>,
    pub edits: Vec<MadeEdit>,
    pub changes: Vec<Hunk>,
    pub submission: Submission,
    pub shown: Examination,
}

/// A program with the edits so far.
#[derive(Clone)]
pub(super) struct Mending {
    program: Program,
    /// For each line of each file, its number as it was handed in.
    origins: BTreeMap<String, Vec<usize>>,
    edits: Vec<MadeEdit>,
}

impl Mending {
    fn of(program: &Program) -> Self {
        let numbers = |text: &str| (1..=text.split('\n').count()).collect();
        let origins = program.sources.iter().map(|file| (file.path.clone(), numbers(&file.text))).collect();
        Self { program: program.clone(), origins, edits: Vec::new() }
    }

    fn origin(&self, file: &str, line: usize) -> usize {
        self.origins.get(file).and_then(|origins| origins.get(line.checked_sub(1)?)).copied().unwrap_or(line)
    }

    fn with(&self, mend: &Mend) -> Self {
        let mut next = self.clone();
        let file = next.program.sources.iter_mut().find(|file| file.path == mend.file);
        if let Some((file, origins)) = file.zip(next.origins.get_mut(&mend.file)) {
            mend.apply(&mut file.text, origins);
        }
        let message = mend.message(|line| self.origin(&mend.file, line));
        next.edits.push(MadeEdit { file: mend.file.clone(), line: self.origin(&mend.file, mend.line), message });
        next
    }

    /// What stays the same of an error while other lines are edited.
    fn identity<'a>(&self, error: &'a Diagnostic) -> (Option<usize>, &'a str) {
        (error.place.as_ref().map(|place| self.origin(&place.file, place.line)), &error.message)
    }

    /// Numbers a finding's lines as the student sees them.
    fn renumber(&self, finding: &mut Finding) {
        finding.line = finding.file.as_ref().zip(finding.line).map(|(file, line)| self.origin(file, line));
        finding.suspects.iter_mut().for_each(|suspect| suspect.line = self.origin(&suspect.file, suspect.line));
        finding.fix.iter_mut().for_each(|fix| fix.line = self.origin(&fix.file, fix.line));
        for detail in &mut finding.details {
            let frame = detail.strip_suffix(')').and_then(|frame| frame.rsplit_once(':'));
            let renumbered = frame.and_then(|(start, line)| {
                Some(format!("{start}:{})", self.origin(start.rsplit_once('(')?.1, line.parse().ok()?)))
            });
            *detail = renumbered.unwrap_or_else(|| detail.clone());
        }
    }
}

impl Grader<'_> {
    /// `None` if the program compiles, or if no few edits make it.
    pub(super) fn mended_copy(&self, submission: &Submission, own: &Examination) -> Result<Option<MendedCopy>> {
        let Facts { program: Some(program), errors, .. } = &own.facts else { return Ok(None) };
        if errors.is_empty() {
            return Ok(None);
        }
        let mut compiles = program.language.most_trial_compiles();
        let Some(draft) = self.search(&Mending::of(program), errors, &mut compiles)? else { return Ok(None) };

        let mut copy = Submission { named_file: Some(program.entry.clone()), ..submission.clone() };
        for file in &mut copy.files {
            if let Some(mended) = draft.program.sources.iter().find(|mended| mended.path == file.path) {
                file.text.clone_from(&mended.text);
            }
        }
        let changes = edit::between(&submission.files, &copy.files);
        let (edits, shown) = (draft.edits.clone(), self.first_pass(&copy));
        Ok(Some(MendedCopy { renumbering: Some(draft), edits, changes, shown, submission: copy }))
    }

    /// Adds the mended copy to the program's own result, if there is one.
    pub(super) fn with_mended(&self, result: Graded, copy: Result<Option<MendedCopy>>) -> Graded {
        let price_per_edit = self.lab.hints.price_per_edit.filter(|_| self.options.selection == Selection::All);
        let accounted = |mut result: Graded| {
            let account = result.account.take();
            (result, account)
        };
        let near_miss = || {
            let Some(MendedCopy { renumbering, edits, changes, submission, shown }) = copy? else { return Ok(None) };
            let mut graded = self.result_of(&submission, shown);
            if graded.status == Status::Error {
                bail!("{}", graded.reason.unwrap_or_default());
            }
            let Some(draft) = renumbering else {
                let is_right = !graded.findings.iter().any(Finding::is_logic_fault);
                let gains = result.score.is_some() && graded.score > result.score;
                return Ok((is_right && gains).then_some((edits, changes, graded, true)));
            };
            graded.findings.iter_mut().for_each(|finding| draft.renumber(finding));
            let is_mended = graded.faults().all(|fault| fault.code != code::COMPILE_ERROR);
            Ok(is_mended.then_some((edits, changes, graded, false)))
        };

        match near_miss() {
            Ok(Some((edits, changes, copy, is_repair))) => {
                let (own, copy) = (accounted(result), accounted(copy));
                combine(NearMiss { own, copy, edits, changes, price_per_edit, is_repair })
            }
            // With a price the score depends on it, so our own trouble must not pass for "no edit helps".
            Err(error) if price_per_edit.is_some() => self.lab.error_result(&result.id, self.options.seed, &error),
            Err(error) => {
                tracing::debug!("no mended copy: {}", hidden::public(&format!("{error:#}")));
                result
            }
            Ok(None) => result,
        }
    }

    /// Depth first, and on only from an edit that has removed the error that it was made for.
    fn search(&self, draft: &Mending, errors: &[Diagnostic], compiles: &mut usize) -> Result<Option<Mending>> {
        for mend in mending::propose(&draft.program, errors) {
            let Some(left) = compiles.checked_sub(1) else { break };
            *compiles = left;
            let next = draft.with(&mend);
            let remaining = self.toolchains.errors(&self.lab.lang, &next.program)?;
            tracing::debug!(?mend, errors = remaining.len(), "tried an edit");
            let Some(first) = remaining.first() else { return Ok(Some(next)) };
            let has_helped = mend.is_partial || next.identity(first) != draft.identity(&errors[0]);
            if has_helped
                && next.edits.len() < MOST_EDITS
                && let Some(mended) = self.search(&next, &remaining, compiles)?
            {
                return Ok(Some(mended));
            }
        }
        Ok(None)
    }
}

/// The one result that is reported for a near miss.
pub(super) fn combine(parts: NearMiss) -> Graded {
    if parts.is_repair {
        return super::near_miss::combine(parts);
    }
    let NearMiss { own: (own, _), copy: (mut copy, _), edits, changes, price_per_edit, is_repair } = parts.clone();
    let account = Some(Account { near_miss: Some(parts.into()), ..Account::default() });
    let (score, provisional_score) = (copy.score, copy.provisional_score);
    let earned = score.or(provisional_score).unwrap_or_default();
    let price = price_per_edit.map(|price| Points::from(price * edits.len() as f64).min(earned));
    // A price never leaves a student with less than they have without it.
    let price = price.filter(|price| score.is_none() || Some(earned - *price) > own.score.or(own.provisional_score));
    let findings = copy.findings.clone();
    let mended = Some(Mended { edits, changes, score, provisional_score, findings, price, is_repair });
    let Some(price) = price else { return Graded { mended, account, ..own } };
    let weights: Vec<f64> = copy.categories.iter().map(|category| category.score.value()).collect();
    for (category, part) in copy.categories.iter_mut().zip(price.split(&weights)) {
        category.score = category.score - part;
    }
    let error = own.findings.into_iter().find(|finding| finding.code == code::COMPILE_ERROR);
    copy.findings.splice(..0, error.map(|error| Finding { cost: Some(price), ..error }));
    let charged = |points: Option<Points>| points.map(|points| points - price);
    Graded { score: charged(score), provisional_score: charged(provisional_score), mended, account, ..copy }
}
