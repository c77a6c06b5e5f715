//! The little that decisions and class-wide reports need of a result, so that a large class fits in memory.

use std::collections::{BTreeMap, BTreeSet};

use crate::lang;
use crate::model::code::Code;
use crate::model::finding::Finding;
use crate::model::points::Points;
use crate::model::result::{Graded, Status};
use crate::model::slip::{self, Slip};
use crate::model::source::{SourceFile, Submission};
use crate::model::wording::{Wording, without_numbers};

const MOST_FEEDBACK_LINES: usize = 8;

pub struct Digest {
    pub status: Status,
    /// In a review, the points so far.
    pub earned: Option<Points>,
    pub open: Points,
    pub reason: Option<String>,
    /// The reason without anything of a hidden scenario.
    pub public_reason: Option<String>,
    pub categories: Vec<(Points, Points)>,
    /// In the order of reports.
    pub faults: Vec<FaultGroup>,
    /// The first message of each code, as the student may see it.
    pub messages: Vec<(Code, String)>,
    /// For a near miss, the number of edits, and what the mended copy earns unless it would go to review.
    pub mended: Option<(usize, Option<Points>)>,
    /// It is graded, and has no logic fault.
    pub is_right: bool,
    /// It has a fault that a classmate's code might fix.
    pub lacks_fix: bool,
    /// Changes with the source files that the student handed in.
    pub sources: String,
    /// Changes with those, and with code that came in other files.
    pub hand_in: String,
    /// The same for programs that differ only in comments and spacing.
    pub bare_code: Option<blake3::Hash>,
}

/// All of a student's faults of one code.
pub struct FaultGroup {
    pub code: Code,
    pub cost: Points,
    /// The cost by what the findings say, apart from their numbers and names.
    pub messages: BTreeMap<String, Points>,
    /// In a lab of calls, each member that has the fault, with what it did.
    pub members: BTreeMap<String, String>,
    /// The slips that are priced together, with their cost. Only format has any.
    slips: BTreeMap<String, (Points, Vec<Slip>)>,
}

impl FaultGroup {
    /// The lines that differ.
    pub fn wordings(&self) -> BTreeSet<&Wording> {
        self.slips.values().flat_map(|(_, slips)| slips).map(|slip| &slip.wording).collect()
    }

    /// What it would cost a program that had only the slips which are not accepted.
    pub fn cost_without(&self, is_accepted: impl Fn(&Wording) -> bool) -> Points {
        let mut left = self.cost;
        for (cost, slips) in self.slips.values() {
            let kept = slip::share(slips.iter().filter(|slip| !is_accepted(&slip.wording))) / slip::share(slips);
            left = left - *cost + Points::from(cost.value() * kept);
        }
        left
    }
}

impl Digest {
    pub fn of(result: &Graded, handed_in: &Submission) -> Self {
        let mut faults = BTreeMap::<Code, FaultGroup>::new();
        for finding in result.faults() {
            let (code, cost) = (finding.code, finding.cost.unwrap_or_default());
            let (messages, members, slips) = Default::default();
            let fault =
                faults.entry(code).or_insert(FaultGroup { code, cost: Points::default(), messages, members, slips });
            fault.cost = fault.cost + cost;
            let of_message = fault.messages.entry(pattern(&finding.message)).or_default();
            *of_message = *of_message + cost;
            if let Some(member) = &finding.member {
                fault.members.entry(member.clone()).or_insert_with(|| finding.message.clone());
            }
            if let Some(first) = finding.slips.first() {
                let (of_slips, slips) = fault.slips.entry(first.member.clone()).or_default();
                *of_slips = *of_slips + cost;
                slips.extend(finding.slips.iter().cloned());
            }
        }
        let public = result.clone().for_student();
        let mut seen = BTreeSet::new();
        let firsts = public.faults().filter(|finding| seen.insert(finding.code)).take(MOST_FEEDBACK_LINES);
        Self {
            status: result.status,
            earned: result.score.or(result.provisional_score),
            open: result.open_points.unwrap_or_default(),
            reason: result.reason.clone(),
            categories: result.categories.iter().map(|category| (category.score, category.max_score)).collect(),
            faults: faults.into_values().collect(),
            messages: firsts.map(|finding| (finding.code, finding.message.clone())).collect(),
            public_reason: public.reason.clone(),
            mended: result.mended.as_ref().map(|mended| (mended.edits.len(), mended.score)),
            is_right: result.status == Status::Graded && !result.findings.iter().any(Finding::is_logic_fault),
            lacks_fix: result.mended.is_none() && result.findings.iter().any(Finding::lacks_fix),
            sources: short_hash(&serde_json::to_vec(&handed_in.files).unwrap_or_default()),
            hand_in: fingerprint(handed_in),
            bare_code: bare_code(&handed_in.files),
        }
    }

    /// Such as `80 / 100 with crash`.
    pub fn describe(&self, max_score: Points) -> String {
        let score = self.earned.filter(|_| self.status == Status::Graded);
        let points = score.map_or_else(|| "review".to_owned(), |score| format!("{score} / {max_score}"));
        let faults: Vec<&str> = self.faults.iter().map(|fault| fault.code.name()).collect();
        if faults.is_empty() { points } else { format!("{points} with {}", faults.join(", ")) }
    }
}

pub fn fingerprint(Submission { files, documents, refused, .. }: &Submission) -> String {
    short_hash(&serde_json::to_vec(&(files, documents, refused)).unwrap_or_default())
}

pub fn short_hash(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_hex()[..16].to_owned()
}

fn bare_code(files: &[SourceFile]) -> Option<blake3::Hash> {
    let code = |file: &SourceFile| Some(lang::of_file(&file.path)?.syntax().bare_code(&file.text));
    let all: BTreeSet<String> = files.iter().filter_map(code).filter(|code| !code.is_empty()).collect();
    (!all.is_empty()).then(|| blake3::hash(Vec::from_iter(all).join("\n").as_bytes()))
}

/// A message without what differs from student to student.
fn pattern(message: &str) -> String {
    let unquoted = message.split('`').enumerate().map(|(index, part)| if index % 2 == 1 { "…" } else { part });
    without_numbers(&unquoted.collect::<String>())
}
