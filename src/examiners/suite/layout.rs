//! Puts a student's files where the tests find the reference's, and leaves out those that could change the tests.

use std::collections::BTreeMap;

use crate::lang::suite::Framework;
use crate::model::source::DataFile;

/// Files that a framework or Python itself obeys.
const CONFIGURATIONS: [&str; 9] = [
    "conftest.py",
    "pytest.ini",
    "pytest.toml",
    "pyproject.toml",
    "tox.ini",
    "setup.cfg",
    "sitecustomize.py",
    "usercustomize.py",
    "junit-platform.properties",
];
const PACKAGE_FILE: &str = "__init__.py";

pub fn is_configuration(file: &DataFile) -> bool {
    let is_for_plugins = ["META-INF/", ".dist-info/", ".egg-info/"].iter().any(|folder| file.path.contains(folder));
    CONFIGURATIONS.contains(&file.name()) || is_for_plugins || file.path.starts_with(".nimgrade")
}

pub struct Layout {
    pub files: Vec<DataFile>,
    /// For each of those, its path in the submission.
    pub origins: BTreeMap<String, String>,
}

fn split(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}

impl Layout {
    /// `places` are the paths of the reference's files. The first of `work` that has such a name shows where the rest goes.
    pub fn of(work: &[DataFile], places: &[String], tests: &[DataFile]) -> Self {
        let place_of = |file: &DataFile| {
            let mut namesakes =
                places.iter().filter(|place| split(place).1 == file.name() && file.name() != PACKAGE_FILE);
            namesakes.next().filter(|_| namesakes.next().is_none())
        };
        let folders = work.iter().find_map(|file| Some((split(&file.path).0, split(place_of(file)?).0)));
        let (mut own_top, mut lab_top) = folders.unwrap_or_default();
        while let (Some(own), Some(lab)) = (own_top.strip_suffix('/').map(split), lab_top.strip_suffix('/').map(split))
            && own.1 == lab.1
        {
            (own_top, lab_top) = (own.0, lab.0);
        }

        let is_course_file =
            |file: &DataFile| file.name() != PACKAGE_FILE && tests.iter().any(|it| it.name() == file.name());
        let is_test = |file: &DataFile| place_of(file).is_none() && Framework::of_file(&file.as_source()).is_some();
        let mut layout = Self { files: Vec::new(), origins: BTreeMap::new() };
        for file in work.iter().filter(|file| !is_configuration(file) && !is_course_file(file) && !is_test(file)) {
            let moved = file.path.strip_prefix(own_top).map(|rest| format!("{lab_top}{rest}"));
            layout.add(place_of(file).cloned().or(moved).unwrap_or_else(|| file.path.clone()), file);
        }
        // An LMS may have flattened the student's packages.
        for place in places.iter().filter(|place| split(place).1 == PACKAGE_FILE) {
            layout.add(place.clone(), &DataFile { path: place.clone(), bytes: Vec::new() });
        }
        layout
    }

    fn add(&mut self, path: String, file: &DataFile) {
        if !self.origins.contains_key(&path) {
            self.origins.insert(path.clone(), file.path.clone());
            self.files.push(DataFile { path, bytes: file.bytes.clone() });
        }
    }
}
