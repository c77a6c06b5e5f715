//! Makes a lab of a solution and the course's tests, wherever their project keeps them.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use walkdir::{DirEntry, WalkDir};

use super::lab::TESTS;
use super::layout;
use crate::base::files;
use crate::lang;
use crate::lang::suite::{self, Framework};
use crate::model::folder::{REFERENCE, SETTINGS_FILE};
use crate::model::source::DataFile;

/// Where Maven and Gradle keep the tests.
const PROJECT_TESTS: &str = "src/test";
const BUILD_FOLDERS: [&str; 6] = ["target", "build", "out", "venv", "gradle", "__pycache__"];

pub struct SuiteDraft {
    framework: Framework,
    /// From the top of the solution.
    folder: String,
    tests: Vec<DataFile>,
    reference: Vec<DataFile>,
    /// The solution's data that its code or the tests name.
    provided: Vec<DataFile>,
}

fn read_all(top: &Path) -> Result<Vec<DataFile>> {
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_built = entry.file_type().is_dir() && BUILD_FOLDERS.contains(&&*name);
        entry.depth() == 0 || !(name.starts_with('.') || files::is_clutter(&name) || is_built)
    };
    let base = if top.is_file() { top.parent().unwrap_or(top) } else { top };
    let mut found = Vec::new();
    for entry in WalkDir::new(top).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_wanted) {
        let path = entry.with_context(|| format!("cannot read {}", top.display()))?.into_path();
        if path.is_file() {
            let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
            found.push(DataFile { path: files::relative(&path, base), bytes });
        }
    }
    Ok(found)
}

fn is_test(file: &DataFile) -> bool {
    lang::of_file(&file.path).is_some() && Framework::of_file(&file.as_source()).is_some()
}

impl SuiteDraft {
    /// `None` if the folder holds no test of a framework that we know.
    pub fn find(solution: &Path, tests: &Path) -> Result<Option<Self>> {
        let whole = |path: &Path| dunce::canonicalize(path).with_context(|| format!("cannot open {}", path.display()));
        let (solution, mut top) = (whole(solution)?, whole(tests)?);
        if top.join(PROJECT_TESTS).is_dir() {
            top.push(PROJECT_TESTS);
        } else if top.ends_with("src/test/java") {
            top.pop();
        }
        let mut tests = read_all(&top)?;
        let Some(framework) = Framework::of_files(&suite::sources(&tests)) else { return Ok(None) };

        let home = if solution.is_file() { solution.parent().unwrap_or(&solution) } else { &solution };
        let test_home = if top.is_file() { top.parent().unwrap_or(&top) } else { &top };
        let is_apart = test_home != home && test_home.starts_with(home);
        let mut reference = read_all(&solution)?;
        let is_among_tests = |file: &DataFile| is_apart && home.join(&file.path).starts_with(&top);
        reference.retain(|file| !is_test(file) && !is_among_tests(file));
        let configurations = reference.extract_if(.., |file| layout::is_configuration(file));
        let configurations: Vec<DataFile> = configurations.filter(|file| file.path == "conftest.py").collect();
        // A part of the solution that lies among the tests must not be handed out, and a starter would take its place.
        let is_source = |file: &DataFile| framework.language().owns(&file.path) && !file.name().starts_with("__");
        tests.retain(|test| {
            let is_same = |own: &DataFile| is_source(own) || (own.bytes == test.bytes && !own.bytes.is_empty());
            !reference.iter().any(|own| own.name() == test.name() && is_same(own))
        });
        tests.extend(Vec::from_iter(
            configurations.into_iter().filter(|it| tests.iter().all(|test| test.path != it.path)),
        ));

        let texts = [suite::sources(&tests), suite::sources(&reference)].concat();
        let is_named =
            |file: &DataFile| file.name().contains('.') && texts.iter().any(|it| it.text.contains(file.name()));
        let (reference, mut provided): (Vec<_>, Vec<_>) =
            reference.into_iter().partition(|it| framework.language().owns(&it.path));
        provided.retain(|file| is_named(file) || (file.path.ends_with(".jar") && !file.name().contains("junit")));
        let own_name = test_home.file_name().unwrap_or_default().to_string_lossy();
        let folder = match &*own_name {
            _ if is_apart => files::relative(test_home, home),
            _ if test_home.ends_with(PROJECT_TESTS) => PROJECT_TESTS.to_owned(),
            "test" | "tests" if test_home != home => own_name.into_owned(),
            _ => ".".to_owned(),
        };
        Ok(Some(Self { framework, folder, tests, reference, provided }))
    }

    /// All files of the lab, by path.
    pub fn files(&self, name: &str, points: f64) -> BTreeMap<String, Vec<u8>> {
        let mut files = BTreeMap::from([(SETTINGS_FILE.to_owned(), self.settings(name, points).into_bytes())]);
        for (folder, own) in [(TESTS, &self.tests), (REFERENCE, &self.reference), ("", &self.provided)] {
            files.extend(own.iter().map(|file| (format!("{folder}{}", file.path), file.bytes.clone())));
        }
        files
    }

    fn settings(&self, name: &str, points: f64) -> String {
        let value = |text: &str| toml::Value::from(text).to_string();
        let provided = toml::Value::from(Vec::from_iter(self.provided.iter().map(|file| file.path.as_str())));
        let example = self.tests.iter().find(|file| is_test(file)).map(|file| file.as_source().stem().to_owned());
        let blanks = [
            ("@LANGUAGE@", value(&self.framework.language().key())),
            ("@PROVIDED@", if self.provided.is_empty() { String::new() } else { format!("provided = {provided}\n") }),
            ("@FRAMEWORK@", value(&format!("{:?}", self.framework).to_lowercase())),
            ("@FOLDER@", value(&self.folder)),
            ("@EXAMPLE@", value(&example.unwrap_or_default())),
            ("@POINTS@", points.to_string()),
            ("@NAME@", value(name)),
        ];
        blanks
            .iter()
            .fold(include_str!("draft.toml.in").to_owned(), |text, (blank, value)| text.replacen(blank, value, 1))
    }
}
