//! Where in the source a fault may lie.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::edit::{self, Hunk};
use super::finding::Finding;
use super::source::SourceFile;
use crate::base::text::indentation;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Suspect {
    pub file: String,
    pub line: usize,
    /// The text of that line.
    pub source: String,
    /// What the line did in the run that is shown.
    pub reason: String,
    /// An edit of this line was tested, and removes the fault.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub certain: bool,
}

/// An edit that removes a fault and adds none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fix {
    pub file: String,
    pub line: usize,
    /// The lines that it changes, and what they become.
    pub before: Vec<String>,
    pub after: Vec<String>,
    /// The lab lets students see it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub for_student: bool,
    /// Where its code comes from, unless it is the student's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub borrowed_from: Option<Lender>,
    /// How many edits it is, if each is small.
    #[serde(skip)]
    pub small_edits: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Lender {
    Reference,
    Classmate,
}

impl Fix {
    /// The stretch from the first of one file's hunks to the last, without the indentation that its lines share.
    pub fn of(files: &[SourceFile], hunks: &[Hunk]) -> Option<Self> {
        let (first, last) = hunks.first().zip(hunks.last())?;
        let file = files.iter().find(|file| file.path == first.file)?;
        let edited = edit::apply(std::slice::from_ref(file), hunks)?.pop()?;
        let (old, new) = (Vec::from_iter(file.text.lines()), Vec::from_iter(edited.text.lines()));
        // A line that is only added is shown with the one before it.
        let start = (first.line - 1).saturating_sub(usize::from(first.old.is_empty()));
        let end = last.line - 1 + last.old.len();
        let before = old.get(start..end)?;
        let after = new.get(start..(end + new.len()).checked_sub(old.len())?)?;
        let after = Vec::from_iter(after.iter().copied().filter(|line| !["", ";"].contains(&line.trim())));

        let with_code = before.iter().chain(&after).filter(|line| !line.trim().is_empty());
        let shared = with_code.map(|line| indentation(line)).min_by_key(|it| it.len()).unwrap_or("");
        let bare = |line: &&str| line.strip_prefix(shared).unwrap_or(line).trim_end().to_owned();
        Some(Self {
            file: file.path.clone(),
            line: start + 1,
            before: before.iter().map(bare).collect(),
            after: after.iter().map(bare).collect(),
            for_student: false,
            borrowed_from: None,
            small_edits: Some(1),
        })
    }

    /// `None` if the file does not hold its lines.
    fn hunk(&self, file: &SourceFile) -> Option<Hunk> {
        let old = Vec::from_iter(file.text.lines().skip(self.line - 1).take(self.before.len()).map(str::to_owned));
        let (own, bare) = old.iter().zip(&self.before).find(|(_, bare)| !bare.is_empty())?;
        let shared = own.trim_end().strip_suffix(bare.as_str())?;
        let new = self.after.iter().map(|line| format!("{shared}{line}")).collect();
        Some(Hunk { file: self.file.clone(), line: self.line, old, new })
    }
}

/// The files with the findings' fixes made. Of two that overlap, the one that reaches further counts.
pub fn with_fixes(files: &[SourceFile], findings: &[Finding]) -> Vec<SourceFile> {
    let fixes = findings.iter().filter_map(|finding| finding.fix.as_ref());
    let mut hunks = Vec::from_iter(fixes.filter_map(|fix| fix.hunk(files.iter().find(|it| it.path == fix.file)?)));
    hunks.sort_by_key(|hunk| (hunk.file.clone(), hunk.line, Reverse(hunk.old.len())));
    hunks.dedup_by(|later, kept| later.file == kept.file && later.line < kept.line + kept.old.len());
    edit::apply(files, &hunks).unwrap_or_else(|| files.to_vec())
}
