//! Grades the tests that a student has written: they must pass on the reference, and earn points for the faults that they catch.
//!
//! Such tests can read the reference, so nothing that they say is ever shown.

use std::collections::BTreeSet;
use std::sync::PoisonError;

use anyhow::{Result, ensure};

use super::faulty::{FAULTY, FaultyVersion, OWN_TESTS, with_changes};
use super::lab::SuiteLab;
use super::{code, referee};
use crate::base::text;
use crate::examiners::examiner::HandIn;
use crate::judge::Plan;
use crate::judge::credit::{self, FIXED_PART, Try};
use crate::lang::suite::{self, Framework, TestEnd, TestJob, TestReport, WarmRunner};
use crate::lang::{self, mutation};
use crate::model::finding::Finding;
use crate::model::source::{DataFile, SourceFile};
use crate::model::verdict::{Credit, Loss, Verdict};

const MUTANTS_TRIED_FOR_EACH: usize = 4;

/// Without written ones, mutants that the course's own suite catches, since those are known to be wrong.
fn faulty_versions(lab: &SuiteLab, plan: &Plan<'_>) -> Result<Vec<FaultyVersion>> {
    let mut versions = lab.faulty.lock().unwrap_or_else(PoisonError::into_inner);
    if !versions.is_empty() {
        return Ok(versions.clone());
    }
    lab.tests(plan)?;
    let mut mutants = Vec::new();
    for file in suite::sources(&lab.reference) {
        let all = lang::of_file(&file.path).into_iter().flat_map(|language| mutation::all(language.syntax(), &file));
        mutants.extend(all.map(|mutant| (routine_at(&file, mutant.line), mutant.file.as_data())));
    }
    fastrand::Rng::with_seed(0).shuffle(&mut mutants);

    let mut found = Vec::new();
    for (about, changed) in mutants.into_iter().take(MUTANTS_TRIED_FOR_EACH * lab.settings.mutants) {
        if found.len() == lab.settings.mutants {
            break;
        }
        let files = with_changes(&lab.reference, &[changed]);
        let ends: Vec<TestEnd> = lab.run(plan, &files, &lab.files, Vec::new())?.into_iter().map(|it| it.end).collect();
        let is_fair = !ends.iter().any(|end| matches!(end, TestEnd::Misfit(_) | TestEnd::Over(_)));
        if is_fair && ends.iter().any(|end| matches!(end, TestEnd::Failed(_))) {
            found.push(FaultyVersion { about, files });
        }
    }
    ensure!(
        !found.is_empty(),
        "`{OWN_TESTS}` needs faulty versions: put some in `{FAULTY}`, or give the lab tests that catch mutants"
    );
    versions.clone_from(&found);
    Ok(found)
}

fn routine_at(file: &SourceFile, line: usize) -> String {
    let name = lang::of_file(&file.path).and_then(|language| language.syntax().routine_at(&file.text, line));
    format!("one in `{}`", name.unwrap_or_else(|| file.name().to_owned()))
}

pub fn judge(lab: &SuiteLab, plan: &Plan<'_>, hand_in: HandIn<'_>) -> Result<Verdict> {
    let versions = faulty_versions(lab, plan)?;
    let mut verdict = Verdict { runs: versions.len(), ..Verdict::default() };
    if hand_in.is_reference {
        verdict.pass(OWN_TESTS);
        return Ok(verdict);
    }
    let course = suite::sources(&lab.shown_files);
    let is_own =
        |file: &&SourceFile| Framework::of_file(file).is_some() && !course.iter().any(|it| it.is_copy_of(file));
    let own: Vec<&SourceFile> = hand_in.sources.iter().filter(is_own).collect();
    let mut files: Vec<DataFile> =
        own.iter().map(|it| DataFile { path: lab.settings.place_of(it.name()), ..it.as_data() }).collect();
    files.extend(lab.shown_files.iter().filter(|file| Framework::of_file(&file.as_source()).is_none()).cloned());

    let warm = WarmRunner::default();
    let run = |work: &[DataFile], skip: Vec<String>| {
        plan.reference.run_tests(&TestJob { runner: &lab.runner, work, tests: &files, skip, warm: Some(&warm) })
    };
    let reports = if own.is_empty() { Vec::new() } else { run(&lab.reference, Vec::new())? };
    let (sound, mut wrong): (Vec<TestReport>, Vec<TestReport>) =
        reports.into_iter().partition(|it| it.end == TestEnd::Passed);
    let skip: Vec<String> = wrong.iter().filter(|it| it.is_test).map(|it| it.id.clone()).collect();
    wrong.retain(|report| report.end != TestEnd::Skipped);
    // The course's own tests earn nothing, even in a file that the student has added to.
    let course_tests: Vec<String> =
        if course.is_empty() { Vec::new() } else { lab.tests(plan)?.into_iter().map(|it| it.id).collect() };
    let rewritten = rewritten_names(&own, &course);
    let is_the_courses = |id: &String| course_tests.contains(id) && !rewritten.contains(name_of(id));
    let sound: Vec<&TestReport> = sound.iter().filter(|report| !is_the_courses(&report.id)).collect();

    let mut is_caught = Vec::new();
    for version in &versions {
        let reports = if sound.is_empty() { Vec::new() } else { run(&version.files, skip.clone())? };
        is_caught.push(sound.iter().any(|test| referee::report_on(&test.id, &reports).end != TestEnd::Passed));
    }
    let missed: Vec<&str> = versions.iter().zip(&is_caught).filter(|it| !it.1).map(|it| it.0.about.as_str()).collect();
    let weak = weak_finding(sound.len(), versions.len(), &missed);
    let tries = Vec::from_iter(is_caught.iter().map(|is_caught| Try::of((!is_caught).then(|| weak.cause()), 1.0)));
    let mut credit = credit::of(&tries, 0.0).unwrap_or_default();
    verdict.findings.extend((!missed.is_empty()).then_some(weak));
    if !wrong.is_empty() {
        let finding = wrong_finding(&wrong, &own);
        credit = credit.times(Credit::without(Loss::failed(finding.cause(), FIXED_PART, 1.0)));
        verdict.findings.push(finding);
    }
    verdict.credits.insert(OWN_TESTS, credit);
    Ok(verdict)
}

/// A test's function, without its class or its case.
fn name_of(id: &str) -> &str {
    id.split(['[', '(']).next().and_then(|path| path.rsplit('.').next()).unwrap_or(id)
}

/// A student may well choose a name that the course has chosen too, such as `test_add`.
fn rewritten_names<'a>(own: &[&'a SourceFile], course: &[SourceFile]) -> BTreeSet<&'a str> {
    let given: Vec<String> = course.iter().flat_map(routines).map(|(_, body)| body).collect();
    let written = own.iter().copied().flat_map(routines);
    written.filter(|(_, body)| !given.contains(body)).map(|(name, _)| name).collect()
}

/// Each one's name, and its text without spaces.
fn routines(file: &SourceFile) -> Vec<(&str, String)> {
    let all = lang::of_file(&file.path).map(|language| language.syntax().routines(&file.text)).unwrap_or_default();
    all.into_iter().map(|(name, text)| (name, text.split_whitespace().collect())).collect()
}

fn weak_finding(tests: usize, versions: usize, missed: &[&str]) -> Finding {
    let message = if tests == 0 {
        "There is no test of your own that passes on a correct program.".to_owned()
    } else {
        let places = text::list(BTreeSet::from_iter(missed));
        format!(
            "Your tests catch {} of {versions} faulty versions. Those that they miss include {places}.",
            versions - missed.len()
        )
    };
    Finding::fault(code::WEAK_TESTS, message).with_site("missed")
}

/// It has only names that stand in the student's own files.
fn wrong_finding(wrong: &[TestReport], own: &[&SourceFile]) -> Finding {
    let words: BTreeSet<&str> = own.iter().flat_map(|file| file.words()).collect();
    let names = wrong.iter().map(|report| name_of(&report.id));
    let names: BTreeSet<String> = names.filter(|name| words.contains(name)).map(|name| format!("`{name}`")).collect();
    let which = if names.is_empty() { String::new() } else { format!(": {}", text::list(names)) };
    Finding::fault(code::WEAK_TESTS, format!("Some of your tests fail on a correct program, or do not load{which}."))
        .with_hint("Check what each expects against the handout, and use only the names that it gives.")
        .with_site("wrong")
}
