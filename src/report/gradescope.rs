//! Gradescope's results.json.

use serde_json::{Value, json};

use super::{cases, remark};
use crate::base::text::{self, printable};
use crate::class::autograder::{HISTORY_KEY, LateEffect, STATUS_KEY};
use crate::lab::Lab;
use crate::model::late;
use crate::model::points::Points;
use crate::model::result::{Graded, Status};

/// The grader's own trouble has no score, since Gradescope would take any number for a grade.
pub fn trouble(reason: &str) -> String {
    let output = format!(
        "NOT GRADED. The grader had trouble of its own. Please tell your instructor.\n{}",
        text::defuse(&printable(reason))
    );
    format!("{:#}\n", document(Status::Error, &output))
}

pub fn results(lab: &Lab, result: &Graded, lateness: Option<&LateEffect>) -> String {
    if result.status == Status::Error {
        return trouble(result.reason.as_deref().unwrap_or(""));
    }

    let mut tests = Vec::new();
    for (category, findings) in cases::categories(lab, result) {
        let output = [remark(category).unwrap_or_default(), cases::explain(findings)].join("\n");
        tests.push(test(&category.name, category.score, category.max_score, output.trim()));
    }
    let mut score: Points = result.categories.iter().map(|category| category.score).sum();
    let mut paragraphs = Vec::new();
    for (name, points, why) in lateness.map(|lateness| steps(lateness, score)).unwrap_or_default() {
        score = score + points;
        tests.push(test(name, points, Points::default(), &why));
        paragraphs.push(why);
    }

    let questions: Vec<&str> = result.reason.as_deref().into_iter().chain(lateness.and_then(|it| it.doubt)).collect();
    if !questions.is_empty() {
        paragraphs.insert(0, provisional(result, score, &questions));
    }
    paragraphs.push(cases::explain(result.findings.iter().filter(|finding| !finding.is_fault())));

    let status = if questions.is_empty() { Status::Graded } else { Status::Review };
    let mut results = document(status, paragraphs.join("\n\n").trim_end());
    results["score"] = json!(score);
    results["tests"] = json!(tests);
    if let Some(lateness) = lateness {
        results["extra_data"][HISTORY_KEY] = json!(lateness.history);
    }
    format!("{results:#}\n")
}

fn document(status: Status, output: &str) -> Value {
    json!({
        "output": output,
        "output_format": "text",
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "extra_data": { STATUS_KEY: status.name() },
    })
}

fn test(name: &str, score: Points, max_score: Points, output: &str) -> Value {
    json!({
        "name": printable(name),
        "score": score,
        "max_score": max_score,
        "status": if score >= max_score { "passed" } else { "failed" },
        "output": output,
        "output_format": "text",
        "visibility": "visible",
    })
}

fn provisional(result: &Graded, score: Points, questions: &[&str]) -> String {
    let mut lines = vec![format!(
        "PROVISIONAL: {score} of {} so far. A person needs to look at this submission, so this is not yet your grade. Please tell your instructor.",
        result.max_score
    )];
    lines.extend(questions.iter().map(|question| text::defuse(&printable(question))));
    lines.extend(result.open_points.map(|open| format!("The answer decides {}.", text::count(open, "point"))));
    lines.join("\n")
}

/// From the attempt's own `score` to the one that counts: each step's name, points and reason.
fn steps(lateness: &LateEffect, score: Points) -> Vec<(&'static str, Points, String)> {
    let LateEffect { policy, minutes, penalty, better, .. } = *lateness;
    let mut steps = Vec::new();
    if penalty > Points::default() {
        let (late, cost) = (late::duration(minutes), text::count(penalty, "point"));
        let why = format!("This attempt is late by {late}, which costs {cost}. The policy is {policy}.");
        steps.push(("Late", Points::default() - penalty, why));
    }
    if let Some(better) = better {
        let own = score - penalty;
        let why = format!(
            "Your last attempt that was on time earned {better}, and this one earns {own}. The better one counts."
        );
        steps.push(("The attempt that was on time", better - own, why));
    }
    steps
}
