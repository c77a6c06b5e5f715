//! What a run leaves besides its output: an exit status, and files.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::code;
use super::setup::Setup;
use crate::base::encoding;
use crate::judge::text::comparer::Comparer;
use crate::judge::text::exchange::Exchange;
use crate::judge::text::line::Line;
use crate::judge::trials::run::Run;
use crate::model::finding::Finding;
use crate::model::subject::Subject;

/// How much of the exit status must be as the reference's.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum StatusMatch {
    #[default]
    Ignored,
    /// Only whether it is 0.
    Success,
    Exact,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Effects {
    pub status: Option<i32>,
    /// Each file that the lab compares, or `None` if it is not there.
    pub files: BTreeMap<String, Option<String>>,
}

impl Effects {
    /// Of a run that has ended.
    pub fn of(program: &dyn Subject, setup: &Setup, status: StatusMatch) -> Self {
        let file = |name: &String| (name.clone(), program.file(name).map(|bytes| encoding::decode(&bytes)));
        Self {
            status: program.status().filter(|_| status != StatusMatch::Ignored),
            files: setup.writes.iter().map(file).collect(),
        }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

/// Adds each file to a run whose output is right, and the first fault in them or in the status.
/// `lines` has both sides' lines of each file.
pub fn judge(
    run: &mut Run,
    [expected, actual]: [&Effects; 2],
    lines: [&[Vec<Line<'_>>]; 2],
    status: StatusMatch,
    comparer: &Comparer<'_>,
) {
    if let Some((wanted, given)) = expected.status.zip(actual.status)
        && ((wanted == 0) != (given == 0) || (status == StatusMatch::Exact && wanted != given))
    {
        let wanted = if status == StatusMatch::Exact || wanted == 0 {
            wanted.to_string()
        } else {
            "a status other than 0".to_owned()
        };
        let message = format!("The program exits with status {given}, where it should exit with {wanted}.");
        return run.fail(None, Finding::fault(code::WRONG_STATUS, message).with_site(wanted));
    }
    for (((name, wanted), expected), actual_lines) in expected.files.iter().zip(lines[0]).zip(lines[1]) {
        let given = actual.files.get(name).and_then(Option::as_deref);
        let (reference, output) = (wanted.as_deref().unwrap_or(""), given.unwrap_or(""));
        let comparison = comparer.compare(expected, actual_lines);
        run.exchanges.push(Exchange {
            typed: None,
            output: format!("[{name}]\n{output}"),
            waiting: false,
            expected: Some(format!(
                "[{name}]\n{}",
                comparison.expected_text(reference, expected, output, actual_lines)
            )),
        });
        let fault = |what: &str, site: &str| {
            Some(Finding::fault(code::WRONG_FILE, format!("The program {what}.")).with_site(format!("{name} {site}")))
        };
        let problem = match (wanted, given, comparison.mismatch.map(code::finding)) {
            (Some(_), None, _) => fault(&format!("does not write {name}"), "missing"),
            (None, Some(text), _) if !text.is_empty() => {
                fault(&format!("writes {name}, where the reference does not"), "extra")
            }
            _ if output.trim().is_empty() && !reference.trim().is_empty() => {
                fault(&format!("leaves {name} empty"), "empty")
                    .map(|finding| finding.with_hint("Close the file, or what you wrote may never reach it."))
            }
            (.., Some(problem)) if problem.code != code::UNREADABLE => {
                fault(&format!("writes other results to {name} than the reference"), "results")
            }
            (.., question) => question,
        };
        if let Some(finding) = problem {
            return run.fail(None, finding);
        }
    }
}
