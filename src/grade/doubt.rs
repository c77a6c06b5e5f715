//! A zero needs a positive reason. A program that may have met a mismatch of ours goes to a person.
//! A question names its cause and nothing of the one student, so that all who share the cause share the question.

use super::Grader;
use crate::base::text;
use crate::lang::Program;
use crate::model::check::{self, Observes};
use crate::model::code;
use crate::model::finding::Finding;
use crate::model::source::Submission;
use crate::model::subject::Crash;
use crate::model::verdict::Verdict;

const LONGEST_QUOTE: usize = 120;
/// What a starter throws where there is no work yet.
const NOT_WRITTEN: [&str; 2] = ["NotImplementedError", "UnsupportedOperationException"];

pub fn question(doubt: &str) -> String {
    format!("{doubt} Is the program right on the student's machine?")
}

impl Grader<'_> {
    /// Only what a student may read is quoted.
    pub(super) fn doubt(&self, verdict: &Verdict, program: &Program, submission: &Submission) -> Option<String> {
        let is_logic =
            |finding: &&Finding| finding.is_fault() && ![code::FORMAT, code::MEMORY_LEAK].contains(&finding.code);
        let faults: Vec<&Finding> = verdict.findings.iter().filter(is_logic).collect();
        for fault in &faults {
            let known = fault.crash.as_deref().and_then(|crash| known_mismatch(crash, program, submission));
            match known {
                Some(_) if fault.hidden => {
                    return Some("A hidden scenario meets something that this machine lacks.".into());
                }
                Some(doubt) => return Some(doubt),
                None => {}
            }
        }

        let mut results = self.lab.rubric.checks().filter(|it| it.observes == Observes::Runs && *it != check::FORMAT);
        let earns_nothing = results.all(|check| verdict.share(check).unwrap_or(0.0) == 0.0);
        let mut crashes = faults.iter().filter_map(|fault| fault.crash.as_deref());
        let is_explained =
            crashes.any(|crash| NOT_WRITTEN.contains(&crash.short_kind()) || program.language.is_known_mistake(crash));
        if !earns_nothing || is_explained {
            return None;
        }
        let cause = one_cause(&faults)?;
        Some(format!("Every run fails for one cause, which is no wrong result: {cause}."))
    }
}

fn known_mismatch(crash: &Crash, program: &Program, submission: &Submission) -> Option<String> {
    if ["Operation not permitted", "Function not implemented"].iter().any(|text| crash.message.contains(text)) {
        return Some("It makes a system call that the sandbox refuses.".to_owned());
    }
    let name = |path: &String| path.rsplit('/').next().unwrap_or("").to_owned();
    let is_laid_out = |wanted: &str| program.data.iter().any(|file| file.name() == wanted);
    let mut unread = submission.others.iter().map(name).filter(|name| !is_laid_out(name));
    if let Some(name) = unread.find(|name| crash.message.contains("No such file") && crash.message.contains(name)) {
        return Some(format!("It opens {name}, which was handed in but is too large to come along."));
    }
    program.language.doubt(crash)
}

/// `None` where faults differ, or any is a wrong result.
fn one_cause(faults: &[&Finding]) -> Option<String> {
    let first = faults.iter().find(|fault| !fault.hidden)?;
    let kind = |fault: &Finding| (fault.code, fault.crash.as_ref().map(|crash| crash.kind.clone()));
    if faults.iter().any(|fault| kind(fault) != kind(first)) {
        return None;
    }
    let Some(crash) = &first.crash else {
        let was_stopped = first.is_overrun() || first.code == code::PROCESS_LIMIT;
        return was_stopped.then(|| format!("it is stopped, with `{}`", first.code));
    };

    // A crash that depends on the input or on a student's names has other messages, which would split the question.
    let is_own = crash.message.contains(|c: char| c.is_ascii_digit()) || crash.short_kind() == "NameError";
    let is_fixed = !is_own && !crash.message.is_empty();
    let message = text::shorten(crash.message.lines().next().unwrap_or("").trim_end_matches('.'), LONGEST_QUOTE);
    let told = if is_fixed { format!(" ({message})") } else { String::new() };
    Some(format!("it crashes with {}{told}", crash.short_kind()))
}
