//! Runs a course's own tests with their real framework.

pub mod command;
pub(super) mod driver;

use schemars::JsonSchema;
use serde::Deserialize;

pub use self::driver::WarmRunner;
use super::Language;
use super::java::Java;
use super::python::Python;
use crate::model::source::{DataFile, SourceFile};
use crate::model::subject::{Crash, Limit};

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Framework {
    /// Version 4, 5 or both, as the tests' imports tell.
    #[serde(alias = "junit4", alias = "junit5")]
    Junit,
    Pytest,
    Unittest,
}

impl Framework {
    /// `None` for a file that holds no tests.
    pub fn of_file(file: &SourceFile) -> Option<Self> {
        if file.has_extension("java") {
            return (!junit_versions(&file.text).is_empty()).then_some(Self::Junit);
        }
        if !file.has_extension("py") || !file.text.contains("def test") {
            return None;
        }
        let (words, stem) = (file.words(), file.stem().to_lowercase());
        let has_plain_functions = file.text.lines().any(|line| line.starts_with("def test"));
        let uses_unittest = words.iter().any(|word| word.ends_with("TestCase"));
        if uses_unittest && !words.contains(&"pytest") && !(has_plain_functions && stem.contains("test")) {
            return Some(Self::Unittest);
        }
        (stem.starts_with("test") || stem.ends_with("test") || stem.ends_with("tests")).then_some(Self::Pytest)
    }

    /// pytest runs the tests of unittest too.
    pub fn of_files(files: &[SourceFile]) -> Option<Self> {
        let found: Vec<Self> = files.iter().filter_map(Self::of_file).collect();
        [Self::Junit, Self::Pytest, Self::Unittest].into_iter().find(|framework| found.contains(framework))
    }

    pub fn language(self) -> &'static dyn Language {
        if self == Self::Junit { &Java } else { &Python }
    }
}

/// The major versions of JUnit that a source imports.
pub fn junit_versions(text: &str) -> Vec<u8> {
    const OF_VERSION_4: [&str; 5] =
        ["org.junit.Test", "org.junit.*", "org.junit.Assert", "org.junit.runner", "junit.framework"];
    let has_4 = OF_VERSION_4.iter().any(|name| text.contains(name));
    [(4, has_4), (5, text.contains("org.junit.jupiter"))]
        .into_iter()
        .filter_map(|(it, has)| has.then_some(it))
        .collect()
}

#[derive(Clone)]
pub enum TestRunner {
    Framework(Framework),
    /// A command that leaves JUnit XML in the files that fit `report`.
    Command {
        line: String,
        report: String,
    },
}

/// Paths are relative to the folder that the tests run in.
pub struct TestJob<'a> {
    pub runner: &'a TestRunner,
    /// The code under test, with its data.
    pub work: &'a [DataFile],
    /// The tests, with their helpers, data and configuration.
    pub tests: &'a [DataFile],
    /// The tests that are not to run.
    pub skip: Vec<String>,
    /// For a job that is one of several with the same tests.
    pub warm: Option<&'a WarmRunner>,
}

/// How a test ended, or a part of the suite that holds several.
#[derive(Clone, Debug)]
pub struct TestReport {
    /// Dotted, with the number or name of a parameter in square brackets.
    pub id: String,
    pub is_test: bool,
    pub end: TestEnd,
    /// What gradescope-utils has noted on it.
    pub weight: Option<f64>,
    pub score: Option<f64>,
    pub printed: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TestEnd {
    Passed,
    Skipped,
    /// An assertion does not hold.
    Failed(Crash),
    Crashed(Crash),
    /// It uses something that the code under test lacks, or has in another form.
    Misfit(String),
    Over(Limit),
    Exited,
}

impl TestReport {
    pub fn new(id: &str, is_test: bool, end: TestEnd) -> Self {
        Self { id: id.to_owned(), is_test, end, weight: None, score: None, printed: String::new() }
    }

    /// Whether it is that test, or holds it.
    pub fn covers(&self, id: &str) -> bool {
        let is_inside = |rest: &str| self.id.is_empty() || rest.starts_with(['.', '[']);
        id.strip_prefix(&self.id).is_some_and(|rest| rest.is_empty() || (!self.is_test && is_inside(rest)))
    }
}

pub fn sources(files: &[DataFile]) -> Vec<SourceFile> {
    files.iter().filter(|file| super::of_file(&file.path).is_some()).map(DataFile::as_source).collect()
}
