//! JUnit XML: a case for each rubric category, and one for each scenario.

use anyhow::Result;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::{cases, remark};
use crate::base::text;
use crate::base::text::{defuse, one_line};
use crate::lab::Lab;
use crate::model::result::{Graded, Status};
use crate::model::verdict::ScenarioOutcome;

fn case(lab: &str, group: &str, name: &str, mut status: TestCaseStatus, message: &str, details: String) -> TestCase {
    let message = defuse(&one_line(message));
    // GitLab shows only the body of an element that has one.
    status.set_description(format!("{message}\n\n{details}").trim().to_owned()).set_message(message);
    let mut case = TestCase::new(one_line(name), status);
    case.set_classname(format!("{}.{group}", one_line(lab)));
    case
}

fn document(lab: &str, cases: Vec<TestCase>) -> Result<String> {
    let mut suite = TestSuite::new(one_line(lab));
    suite.add_test_cases(cases);
    let mut report = Report::new("nimgrade");
    report.add_test_suite(suite);
    Ok(report.to_string()?)
}

/// The grader's own trouble, as an error and not a failure.
pub fn trouble(lab: &str, reason: &str) -> Result<String> {
    let status = TestCaseStatus::non_success(NonSuccessKind::Error);
    document(lab, vec![case(lab, "grader", "grading", status, reason, String::new())])
}

pub fn report(lab: &Lab, result: &Graded, partial: bool) -> Result<String> {
    let mut all = Vec::new();
    let mut add = |group: &str, name: &str, status: TestCaseStatus, message: &str, details: String| {
        all.push(case(&result.lab, group, name, status, message, details));
    };
    let failure = || TestCaseStatus::non_success(NonSuccessKind::Failure);
    let findings = || cases::explain(result.faults());
    match (result.status, &result.reason) {
        (Status::Error, Some(reason)) => return trouble(&result.lab, reason),
        (_, Some(reason)) => {
            let standing = result.standing().map(|standing| format!("It has {standing}.\n")).unwrap_or_default();
            let status = TestCaseStatus::non_success(NonSuccessKind::Error);
            add("grader", "needs review", status, reason, standing + &findings());
        }
        _ if partial && result.scenarios.is_empty() => {
            add(
                "replay",
                "replay",
                if result.faults().next().is_some() { failure() } else { TestCaseStatus::success() },
                "",
                findings(),
            );
        }
        _ if partial => {}
        _ => {
            for (category, findings) in cases::categories(lab, result) {
                let status = match category.checked {
                    false => TestCaseStatus::skipped(),
                    true if category.score < category.max_score => failure(),
                    true => TestCaseStatus::success(),
                };
                let message =
                    format!("{} / {} {}", category.score, category.max_score, remark(category).unwrap_or_default());
                add("score", &category.name, status, message.trim_end(), cases::explain(findings));
            }
        }
    }
    for scenario in &result.scenarios {
        let (status, message) = match scenario.outcome {
            ScenarioOutcome::Passed => (TestCaseStatus::success(), String::new()),
            ScenarioOutcome::Failed => (failure(), text::list(&scenario.codes)),
            ScenarioOutcome::NotReached => (TestCaseStatus::skipped(), "not reached".to_owned()),
        };
        add(
            "scenarios",
            &scenario.name,
            status,
            &message,
            cases::explain(result.faults().filter(|finding| scenario.codes.contains(&finding.code))),
        );
    }
    document(&result.lab, all)
}
