//! A program that one or two small edits make wholly right.

use super::Grader;
use super::evidence::Pass;
use super::examine::Examination;
use super::mend::MendedCopy;
use crate::model::account::{Account, NearMiss};
use crate::model::edit;
use crate::model::finding::Finding;
use crate::model::mended::{MadeEdit, Mended};
use crate::model::points::Points;
use crate::model::result::Graded;
use crate::model::source::Submission;
use crate::model::suspect::{self, Fix};

const MOST_EDITS: usize = 2;

impl Grader<'_> {
    /// `None` unless every logic fault has a small fix.
    pub(super) fn repaired_copy(&self, submission: &Submission, own: &Examination) -> Option<MendedCopy> {
        let findings = &own.verdict.as_ref().ok()?.findings;
        let mut fixes = Vec::<&Fix>::new();
        for fault in findings.iter().filter(|finding| finding.is_logic_fault()) {
            let fix = fault.fix.as_ref()?;
            fixes.extend(Some(fix).filter(|fix| !fixes.contains(fix)));
        }
        let mut edits = Vec::new();
        for Fix { file, line, small_edits, .. } in fixes {
            let made = MadeEdit { file: file.clone(), line: *line, message: "Make a small change here.".to_owned() };
            edits.extend(std::iter::repeat_n(made, (*small_edits)?));
        }
        if !(1..=MOST_EDITS).contains(&edits.len()) {
            return None;
        }

        let named_file = Some(own.facts.program.as_ref()?.entry.clone());
        let copy =
            Submission { files: suspect::with_fixes(&submission.files, findings), named_file, ..submission.clone() };
        let (changes, shown) = (edit::between(&submission.files, &copy.files), self.examine(&copy, Pass::Shown));
        Some(MendedCopy { renumbering: None, edits, changes, shown, submission: copy })
    }
}

/// The student's own result, in which a price takes the place of what the logic faults cost.
pub(super) fn combine(parts: NearMiss) -> Graded {
    let NearMiss { own: (mut own, _), copy: (copy, _), edits, changes, price_per_edit, .. } = parts.clone();
    let account = Some(Account { near_miss: Some(parts.into()), ..Account::default() });
    let (earned, reachable) = (own.score.unwrap_or_default(), copy.score.unwrap_or_default());
    let mut faults = Vec::from_iter(own.findings.iter_mut().filter(|finding| finding.is_logic_fault()));
    let cost = |fault: &&mut Finding| fault.cost.unwrap_or_default();
    let lost = faults.iter().map(cost).sum::<Points>().min(reachable - earned);
    // A price never leaves a student with less than they have without it.
    let price = price_per_edit.map(|price| Points::from(price * edits.len() as f64)).filter(|price| *price < lost);

    if let Some(refund) = price.map(|price| lost - price) {
        let weights = Vec::from_iter(faults.iter().map(|fault| cost(fault).value()));
        for (fault, part) in faults.iter_mut().zip(refund.split(&weights)) {
            fault.cost = fault.cost.map(|cost| cost - part);
        }
        let gains = own.categories.iter().zip(&copy.categories).map(|(own, copy)| (copy.score - own.score).value());
        let weights = Vec::from_iter(gains.map(|gain| gain.max(0.0)));
        for (category, part) in own.categories.iter_mut().zip(refund.split(&weights)) {
            category.score = category.score + part;
        }
        own.score = Some(earned + refund);
    }
    // The copy's own findings would quote the fix.
    let findings = Vec::new();
    let mended =
        Mended { edits, changes, score: copy.score, provisional_score: None, findings, price, is_repair: true };
    Graded { mended: Some(mended), account, ..own }
}
