//! Tells how a test has failed, without the framework's frames.

use super::code;
use super::layout::Layout;
use crate::base::text;
use crate::judge::trials::stops;
use crate::lang::suite::{TestEnd, TestReport};
use crate::model::finding::Finding;
use crate::model::source::{DataFile, Place};
use crate::model::subject::{Crash, Limit, Stop};

const LONGEST_LINE: usize = 200;
const MOST_LINES: usize = 6;

/// Of the test's points.
pub fn share(report: &TestReport) -> f64 {
    match (report.score, report.weight) {
        (Some(score), Some(weight)) if weight > 0.0 => (score / weight).clamp(0.0, 1.0),
        _ => f64::from(report.end == TestEnd::Passed),
    }
}

fn first_line(crash: &Crash) -> String {
    text::shorten(crash.message.trim().lines().next().unwrap_or("").trim_end_matches(['.', '!']), LONGEST_LINE)
}

pub fn message(id: &str, report: &TestReport) -> String {
    let told = match &report.end {
        TestEnd::Passed => format!("gives {:.0}% of its points", 100.0 * share(report)),
        TestEnd::Skipped => "is skipped, although it runs on a correct program".to_owned(),
        TestEnd::Failed(crash) if crash.message.trim().is_empty() => "fails".to_owned(),
        TestEnd::Failed(crash) => format!("fails: {}", first_line(crash)),
        TestEnd::Crashed(crash) if crash.message.trim().is_empty() => format!("ends in {}", crash.short_kind()),
        TestEnd::Crashed(crash) => format!("ends in {}: {}", crash.short_kind(), first_line(crash)),
        TestEnd::Misfit(cause) => format!("cannot use the code: {cause}"),
        TestEnd::Over(Limit::Cpu | Limit::Idle) => "does not end in time".to_owned(),
        TestEnd::Over(Limit::Output | Limit::Disk) => "prints or writes more than the lab allows".to_owned(),
        TestEnd::Over(Limit::Memory) => "takes more memory than the lab allows".to_owned(),
        TestEnd::Over(Limit::Processes) => "starts more threads than the lab allows".to_owned(),
        TestEnd::Exited => "has no result, since the program ended first".to_owned(),
    };
    if id.is_empty() { format!("The run {told}.") } else { format!("`{id}` {told}.") }
}

pub fn finding(id: &str, report: &TestReport, layout: &Layout, tests: &[DataFile]) -> Finding {
    let mut finding = Finding::fault(code::FAILED_TEST, message(id, report));
    let crash = match &report.end {
        TestEnd::Failed(crash) | TestEnd::Crashed(crash) => crash,
        TestEnd::Misfit(_) => return finding.with_hint(code::STRUCTURE.advice()),
        TestEnd::Over(Limit::Cpu | Limit::Idle) => return finding.with_hint(code::TIMEOUT.advice()),
        _ => return finding,
    };
    let further = crash.message.trim().lines().skip(1).filter(|line| !line.trim().is_empty()).take(MOST_LINES);
    finding.details.extend(further.map(|line| text::shorten(line, LONGEST_LINE)));
    let test_line = |Place { file, line }: &Place| {
        let source = tests.iter().find(|test| test.path == *file)?.as_source();
        Some(format!("{}:{line}: {}", source.name(), text::shorten(source.line(*line)?.trim(), LONGEST_LINE)))
    };
    finding
        .details
        .extend(crash.frames.iter().filter_map(|frame| frame.place.as_ref()).filter_map(test_line).next_back());

    let mut own = crash.clone();
    for frame in &mut own.frames {
        frame.place =
            frame.place.take().and_then(|it| Some(Place { file: layout.origins.get(&it.file)?.clone(), ..it }));
    }
    let crashed =
        stops::explain(&Stop::Crashed(own)).filter(|it| it.line.is_some() || matches!(report.end, TestEnd::Crashed(_)));
    let Some(crashed) = crashed else { return finding };
    let place = crashed.place();
    finding.details.extend(crashed.details);
    Finding { crash: crashed.crash, ..finding.at(place) }
}
