//! From how the tests end to a verdict.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};

use super::lab::{SuiteLab, Test};
use super::layout::Layout;
use super::{code, present};
use crate::base::text;
use crate::examiners::examiner::HandIn;
use crate::judge::credit::{self, Try};
use crate::judge::{Plan, Replay, Selection};
use crate::lang::suite::{TestEnd, TestReport};
use crate::model::dissent::{self, Dissent, Example, Key};
use crate::model::finding::{Cause, Finding};
use crate::model::verdict::{ScenarioOutcome, ScenarioResult, Verdict};
use crate::model::witness::{Testimony, Witness};

/// Stands for all hidden tests among the lab's scenarios.
pub const HIDDEN_TESTS: &str = "hidden tests";
/// Before a test's name in a replay.
const REPLAY_MARK: &str = "test-";
const MOST_NAMED: usize = 4;

pub fn test_of(replay: &Replay) -> Option<&str> {
    replay.setup.strip_prefix(REPLAY_MARK)
}

/// Its own worst report, or else that of the nearest part that holds it. A test that has not reported has not passed.
pub fn report_on(id: &str, reports: &[TestReport]) -> TestReport {
    let covering = reports.iter().filter(|report| report.covers(id));
    let nearest = covering.min_by_key(|it| (std::cmp::Reverse(it.id.len()), it.end == TestEnd::Passed));
    nearest.cloned().unwrap_or_else(|| TestReport::new(id, true, TestEnd::Exited))
}

pub fn judge(lab: &SuiteLab, plan: &Plan<'_>, hand_in: HandIn<'_>) -> Result<Verdict> {
    let all = lab.tests(plan)?;
    let has_hidden = plan.selects(HIDDEN_TESTS);
    let is_run = |test: &&Test| match plan.selection {
        Selection::Replay(replay) => !test.hidden && test_of(replay) == Some(&test.id),
        Selection::Scenario(_) => test.hidden && has_hidden,
        Selection::All => !test.hidden || has_hidden,
    };
    let (tests, others): (Vec<&Test>, Vec<&Test>) = all.iter().partition(is_run);
    ensure!(!tests.is_empty() || !matches!(plan.selection, Selection::Replay(_)), "this lab has no such test");
    if tests.is_empty() {
        return Ok(Verdict::default());
    }

    let files = if has_hidden { &lab.files } else { &lab.shown_files };
    let layout = Layout::of(if hand_in.is_reference { &lab.reference } else { hand_in.work }, &lab.places, &lab.files);
    let skip = others.iter().filter(|test| has_hidden || !test.hidden).map(|test| test.id.clone()).collect();
    let reports = lab.run(plan, &layout.files, files, skip)?;

    let mut verdict = Verdict { runs: tests.len(), ..Verdict::default() };
    let (mut tries, mut faults) = (BTreeMap::<&str, Vec<Try>>::new(), Faults::default());
    for (number, test) in tests.iter().enumerate() {
        let report = report_on(&test.id, &reports);
        let (weight, mut share) = (lab.weight(test, &all), present::share(&report));
        match (share < 1.0).then(|| dissent_in(test, &report)) {
            Some(example) if dissent::is_pardoned(example.dissent, plan.pardons) => share = 1.0,
            example => verdict.dissents.extend(example),
        }
        let witness = Witness::Test { id: test.id.clone(), printed: report.printed.clone() };
        let fault = (share < 1.0).then(|| {
            let replay = Replay { setup: format!("{REPLAY_MARK}{}", test.id), ..Replay::default() };
            let finding = present::finding(&test.id, &report, &layout, files).seen_in(witness.clone());
            faults.add(test, &report, Finding { replay: Some(replay.to_string()), hidden: test.hidden, ..finding })
        });
        let own = tries.entry(lab.settings.check_of(&test.id)).or_default();
        own.push(Try::of(None, weight * share));
        own.extend(fault.clone().map(|cause| Try::of(Some(cause), weight * (1.0 - share))));

        let hidden_so_far = tests[..=number].iter().filter(|it| it.hidden).count();
        verdict.scenarios.push(ScenarioResult {
            name: if test.hidden { format!("hidden test {hidden_so_far}") } else { test.id.clone() },
            outcome: if fault.is_some() { ScenarioOutcome::Failed } else { ScenarioOutcome::Passed },
            codes: fault.iter().map(|_| code::FAILED_TEST).collect(),
        });
        verdict.testimonies.extend((!test.hidden).then_some(Testimony { witness, fault }));
    }
    // The course has chosen its tests and their points, so each earns just its own.
    for check in &lab.checks {
        verdict.credits.extend(tries.get(check.name).and_then(|tries| credit::of(tries, 0.0)).map(|it| (*check, it)));
    }
    verdict.findings = faults.findings();
    Ok(verdict)
}

fn dissent_in(test: &Test, report: &TestReport) -> Example {
    let program = match &report.end {
        TestEnd::Crashed(crash) => crash.short_kind().to_owned(),
        _ => dissent::brief(&present::message(&test.id, report)),
    };
    Example {
        dissent: Dissent { input: Key::of(&test.id), answer: Key::of(&program) },
        scenario_key: String::new(),
        lines: vec![test.id.clone()],
        reference: "passes".to_owned(),
        program,
    }
}

/// Tests that end in one crash, or lack one member, are one fault.
#[derive(Default)]
struct Faults(Vec<Fault>);

struct Fault {
    root: String,
    finding: Finding,
    other_tests: Vec<String>,
}

impl Faults {
    fn add(&mut self, test: &Test, report: &TestReport, finding: Finding) -> Cause {
        let root = match (&report.end, finding.place()) {
            (TestEnd::Crashed(crash), Some(place)) => format!("{} {}:{}", crash.kind, place.file, place.line),
            (TestEnd::Misfit(_), _) => present::message("", report),
            _ if !report.is_test => present::message("", report),
            _ => test.id.clone(),
        };
        if let Some(known) = self.0.iter_mut().find(|known| known.root == root) {
            known.other_tests.extend((test.hidden == known.finding.hidden).then(|| format!("`{}`", test.id)));
            return known.finding.cause();
        }
        let finding = finding.with_site(&test.id);
        let cause = finding.cause();
        self.0.push(Fault { root, finding, other_tests: Vec::new() });
        cause
    }

    fn findings(self) -> Vec<Finding> {
        let finish = |Fault { mut finding, mut other_tests, .. }: Fault| {
            if other_tests.len() > MOST_NAMED {
                let more = other_tests.split_off(MOST_NAMED - 1).len();
                other_tests.push(format!("{more} more"));
            }
            finding
                .details
                .extend((!other_tests.is_empty()).then(|| format!("It also fails {}.", text::list(other_tests))));
            finding
        };
        self.0.into_iter().map(finish).collect()
    }
}
