//! A lab's suite, as it is loaded, tried on the reference and frozen.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::faulty::{self, FaultyVersion, OWN_TESTS};
use super::settings::{Settings, TABLE, USUAL_CHECK};
use super::{hiding, present};
use crate::examiners::examiner::{LabFiles, LabTerms, ReferenceForm};
use crate::judge::Plan;
use crate::judge::frozen::{self, Answers};
use crate::lang::suite::{self, Framework, TestEnd, TestJob, TestReport, TestRunner};
use crate::model::check::Check;
use crate::model::folder::{Folder, REFERENCE};
use crate::model::hidden;
use crate::model::source::{DataFile, SourceFile};

/// The lab's folder of tests.
pub const TESTS: &str = "tests/";

/// A test that the reference passes.
#[derive(Clone, Serialize, Deserialize)]
pub struct Test {
    pub id: String,
    /// As gradescope-utils gives it.
    pub weight: Option<f64>,
    #[serde(skip)]
    pub hidden: bool,
}

/// What the reference tells, and a students' copy holds in its place.
#[derive(Default, Serialize, Deserialize)]
struct FrozenSuite {
    tests: Vec<Test>,
    places: Vec<String>,
    called: Vec<String>,
}

pub struct SuiteLab {
    pub settings: Settings,
    pub runner: TestRunner,
    /// At their places in a run: all files, and those without the hidden tests.
    pub files: Vec<DataFile>,
    pub shown_files: Vec<DataFile>,
    pub reference: Vec<DataFile>,
    /// The paths of the reference's files.
    pub places: Vec<String>,
    /// The classes or modules that students write.
    called: Vec<String>,
    pub checks: Vec<Check>,
    pub is_student_copy: bool,
    /// The reference is tried once, however many are graded.
    tests: Mutex<Option<Vec<Test>>>,
    pub faulty: Mutex<Vec<FaultyVersion>>,
}

/// Those of the reference that the tests name, or else all.
fn called_names(reference: &[SourceFile], tests: &[SourceFile]) -> Vec<String> {
    let words: BTreeSet<&str> = tests.iter().flat_map(SourceFile::words).collect();
    let mut sources: Vec<&SourceFile> = reference.iter().filter(|file| !file.stem().starts_with("__")).collect();
    if sources.iter().any(|file| words.contains(file.stem())) {
        sources.retain(|file| words.contains(file.stem()));
    }
    sources.sort_by_key(|file| std::cmp::Reverse(file.text.len()));
    sources.into_iter().map(|file| file.stem().to_owned()).collect()
}

impl SuiteLab {
    pub fn load(lab_files: &LabFiles<'_>, terms: &mut LabTerms) -> Result<Self> {
        let LabFiles { folder, settings: file, listed, taken, .. } = *lab_files;
        let settings = Settings::read(file)?;
        if let Some((name, _)) = lab_files.scenarios.first() {
            bail!("{}/{name}.toml is a scenario, which needs [console] or [calls] in lab.toml", folder.label);
        }
        let (written, reference) = (folder.files_in(TESTS), folder.files_in(REFERENCE));
        let shown: Vec<DataFile> = written.iter().filter_map(|file| hiding::shown_part(file, &settings)).collect();
        let (sources, frozen) = (suite::sources(&written), lab_files.frozen.map(|it| it.answers(TABLE)).transpose()?);
        let frozen: Option<FrozenSuite> = frozen.flatten();
        let is_student_copy = frozen.is_some();
        ensure!(
            is_student_copy || !reference.is_empty(),
            "{} has no reference: put a solution in its `{REFERENCE}` folder",
            folder.label
        );

        let runner = match (&settings.command, settings.framework.or_else(|| Framework::of_files(&sources))) {
            (Some(line), _) => TestRunner::Command { line: line.clone(), report: settings.report.clone() },
            (None, Some(framework)) => TestRunner::Framework(framework),
            // All of its tests are hidden, so none is run.
            (None, None) if is_student_copy => TestRunner::Framework(Framework::Unittest),
            (None, None) => {
                let problem = format!(
                    "the lab's `{TESTS}` folder has no JUnit, pytest or unittest test. For another framework, give `command`"
                );
                return Err(file.error_at(&[TABLE], &problem));
            }
        };
        let mut names: BTreeSet<&str> = settings.groups.iter().filter_map(|group| group.check.as_deref()).collect();
        names.insert(USUAL_CHECK);
        if let Some(name) = names.iter().find(|name| taken.iter().any(|check| check.name == **name)) {
            return Err(file.error_at(&[TABLE, "groups"], &format!("the check `{name}` belongs to another examiner")));
        }
        names.retain(|name| *name != USUAL_CHECK || listed.contains(name));
        let mut checks: Vec<Check> = names.into_iter().map(Check::defined_by_lab).collect();
        checks.extend(listed.contains(&OWN_TESTS.name).then_some(OWN_TESTS));
        if checks.is_empty() {
            return Err(file.error_at(
                &["rubric"],
                &format!("give the check `{USUAL_CHECK}` points, or name a `check` in `groups`"),
            ));
        }

        let placed = |files: &[DataFile]| {
            Vec::from_iter(
                files.iter().map(|it| DataFile { path: settings.place_of(&it.path), bytes: it.bytes.clone() }),
            )
        };
        let FrozenSuite { tests, places, called } = frozen.unwrap_or_else(|| FrozenSuite {
            tests: Vec::new(),
            places: reference.iter().map(|file| file.path.clone()).collect(),
            called: called_names(&suite::sources(&reference), &sources),
        });
        let lab = Self {
            files: placed(&written),
            shown_files: placed(&shown),
            tests: Mutex::new(is_student_copy.then_some(tests)),
            faulty: Mutex::new(faulty::written_versions(folder, &reference)),
            settings,
            runner,
            reference,
            places,
            called,
            checks,
            is_student_copy,
        };
        lab.add_terms(terms, &sources, folder);
        terms.handout.extend(shown.into_iter().map(|file| DataFile { path: format!("{TESTS}{}", file.path), ..file }));
        Ok(lab)
    }

    fn add_terms(&self, terms: &mut LabTerms, tests: &[SourceFile], folder: &Folder) {
        let wanted = &mut terms.wanted;
        wanted.is_tested = true;
        let is_command = matches!(self.runner, TestRunner::Command { .. });
        if is_command || !self.grades_code() {
            wanted.only_files =
                wanted.called.is_empty() && !folder.toml(crate::model::folder::SETTINGS_FILE).has("console");
        } else {
            wanted.called.extend_from_slice(&self.called);
        }
        if matches!(terms.reference, ReferenceForm::Absent) {
            terms.reference = ReferenceForm::Sources;
        }

        let brings_junit = folder.files.keys().any(|path| path.contains("junit") && path.ends_with(".jar"));
        match self.runner {
            TestRunner::Framework(Framework::Junit) if !brings_junit => {
                let versions: BTreeSet<u8> = tests.iter().flat_map(|file| suite::junit_versions(&file.text)).collect();
                wanted.junit = if versions.is_empty() { vec![5] } else { versions.into_iter().collect() };
            }
            TestRunner::Framework(Framework::Pytest) => terms.packages.push("pytest"),
            _ => {}
        }
        terms
            .packages
            .extend(tests.iter().any(|file| file.text.contains("gradescope_utils")).then_some("gradescope-utils"));
    }

    /// False where only the students' own tests earn points.
    pub fn grades_code(&self) -> bool {
        self.checks.iter().any(|check| *check != OWN_TESTS)
    }

    pub fn has_hidden_tests(&self) -> bool {
        self.files != self.shown_files
            || (!self.is_student_copy && self.settings.groups.iter().any(|group| group.hidden))
    }

    pub fn run(
        &self,
        plan: &Plan<'_>,
        work: &[DataFile],
        tests: &[DataFile],
        skip: Vec<String>,
    ) -> Result<Vec<TestReport>> {
        plan.reference.run_tests(&TestJob { runner: &self.runner, work, tests, skip, warm: None })
    }

    /// The shown ones first.
    pub fn tests(&self, plan: &Plan<'_>) -> Result<Vec<Test>> {
        let mut known = self.tests.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(tests) = &*known {
            return Ok(tests.clone());
        }
        let has_shown = matches!(self.runner, TestRunner::Command { .. })
            || Framework::of_files(&suite::sources(&self.shown_files)).is_some();
        let mut tests = if has_shown { self.passed_by_reference(plan, &self.shown_files)? } else { Vec::new() };
        tests.retain(|test| !self.settings.hides(&test.id));
        if self.has_hidden_tests() {
            let mut all = hidden::guard(true, || self.passed_by_reference(plan, &self.files))?;
            all.retain(|test| tests.iter().all(|shown| shown.id != test.id));
            tests.extend(all.into_iter().map(|test| Test { hidden: true, ..test }));
        }
        ensure!(!tests.is_empty(), "the suite in the lab's `{TESTS}` folder has no test that runs");
        Ok(known.insert(tests).clone())
    }

    fn passed_by_reference(&self, plan: &Plan<'_>, files: &[DataFile]) -> Result<Vec<Test>> {
        let mut reports = self.run(plan, &self.reference, files, Vec::new())?;
        reports.retain(|report| report.end != TestEnd::Skipped);
        let failures: Vec<&TestReport> = reports.iter().filter(|report| present::share(report) < 1.0).collect();
        if let Some(first) = failures.first() {
            let more =
                if failures.len() > 1 { format!(" In all, {} tests fail.", failures.len()) } else { String::new() };
            bail!("the suite fails on the reference: {}{more}", present::message(&first.id, first));
        }
        let mut seen = BTreeSet::new();
        reports.retain(|report| seen.insert(report.id.clone()));
        Ok(reports.into_iter().map(|report| Test { id: report.id, weight: report.weight, hidden: false }).collect())
    }

    /// As on Gradescope, a test with no weight counts for nothing beside those that have one.
    pub fn weight(&self, test: &Test, all: &[Test]) -> f64 {
        let usual = if all.iter().any(|other| other.weight.is_some()) { 0.0 } else { 1.0 };
        self.settings.weight_of(&test.id).or(test.weight).unwrap_or(usual).max(0.0)
    }

    pub fn answers(&self, plan: &Plan<'_>) -> Result<Answers> {
        let all = if self.grades_code() { self.tests(plan)? } else { Vec::new() };
        let weighed = |test: &Test| Test { weight: Some(self.weight(test, &all)), ..test.clone() };
        let tests: Vec<Test> = all.iter().filter(|test| !test.hidden).map(weighed).collect();
        let counts =
            |test: &Test, check: &Check| test.weight > Some(0.0) && self.settings.check_of(&test.id) == check.name;
        let (shown, hidden) = self.checks.iter().partition(|check| tests.iter().any(|test| counts(test, check)));
        let frozen = FrozenSuite { tests, places: self.places.clone(), called: self.called.clone() };
        Ok(Answers {
            shown,
            hidden,
            digests: [(String::new(), frozen::digest(&frozen)?)].into(),
            answers: serde_json::to_value(frozen)?,
        })
    }
}
