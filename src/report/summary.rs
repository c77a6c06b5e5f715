//! The little that class-wide reports need of each result, so that a large class fits in memory.

use std::collections::BTreeSet;

use crate::code::Code;
use crate::grade::class::Record;
use crate::grade::result::{Adjusted, Status};
use crate::intake::SourceFile;
use crate::points::Points;
use crate::syntax;

const MOST_FEEDBACK_LINES: usize = 8;

pub struct Summary {
    pub id: String,
    pub name: Option<String>,
    pub status: Status,
    pub score: Option<Points>,
    pub reason: Option<String>,
    /// Empty without a score of the grader's own.
    pub categories: Vec<(Points, Points)>,
    pub faults: BTreeSet<Code>,
    pub late: bool,
    pub submitted: Option<String>,
    pub adjustment: Option<Adjusted>,
    /// The instructor's page for it, relative to the output folder.
    pub page: String,
    /// The same for programs that differ only in comments and spacing.
    pub fingerprint: Option<blake3::Hash>,
    /// For a gradebook's feedback cell.
    pub feedback: Vec<String>,
}

impl Summary {
    pub fn of(record: &Record, page: String) -> Self {
        let result = &record.result;
        let points = result
            .categories
            .iter()
            .filter(|_| result.has_own_score())
            .map(|category| format!("{} {}/{}", category.name, category.score, category.max_score));
        let mut feedback = vec![points.collect::<Vec<_>>().join(", ")];
        let mut seen = BTreeSet::new();
        let firsts = result.faults().filter(|finding| seen.insert(finding.code)).take(MOST_FEEDBACK_LINES);
        feedback.extend(firsts.map(|finding| format!("{}: {}", finding.code, finding.message)));
        feedback.extend(result.adjustment.iter().map(Adjusted::describe));
        Self {
            id: result.id.clone(),
            name: result.name.clone(),
            status: result.status,
            score: result.score,
            reason: result.reason.clone(),
            categories: result
                .categories
                .iter()
                .filter(|_| result.has_own_score())
                .map(|category| (category.score, category.max_score))
                .collect(),
            faults: result.faults().map(|finding| finding.code).collect(),
            late: result.late == Some(true),
            submitted: result.submitted.clone(),
            adjustment: result.adjustment.clone(),
            page,
            fingerprint: fingerprint(&record.files),
            feedback,
        }
    }

    pub fn who(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.id)
    }
}

fn fingerprint(files: &[SourceFile]) -> Option<blake3::Hash> {
    let code = |file: &SourceFile| {
        // C's comments and tokens are near enough to Java's.
        if file.has_extension("py") {
            file.text
                .lines()
                .filter(|line| !line.trim_start().starts_with('#'))
                .flat_map(|line| line.split("  #").next().unwrap_or("").split_whitespace())
                .collect()
        } else {
            syntax::tokens(&file.text).join("\0")
        }
    };
    let all: BTreeSet<String> = files.iter().map(code).filter(|code| !code.is_empty()).collect();
    (!all.is_empty()).then(|| blake3::hash(Vec::from_iter(all).join("\n").as_bytes()))
}
