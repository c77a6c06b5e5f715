//! Runs pytest or unittest.

use std::collections::BTreeSet;

use anyhow::Result;

use super::toolchain::{self, Interpreter};
use crate::lang::Settings;
use crate::lang::suite::driver::{Driver, FORKS, OWN_FOLDER};
use crate::lang::suite::{self, Framework, TestJob, TestReport};
use crate::model::source::{DataFile, SourceFile};
use crate::sandbox::Workspace;

const RUNNER: [(&str, &[u8]); 4] = [
    ("nimgrade_report.py", include_bytes!("runners/nimgrade_report.py")),
    ("nimgrade_pytest.py", include_bytes!("runners/nimgrade_pytest.py")),
    ("nimgrade_unittest.py", include_bytes!("runners/nimgrade_unittest.py")),
    ("pytest.ini", b"[pytest]\n"),
];

pub fn run(
    python: &Interpreter,
    workspace: &Workspace,
    settings: &Settings,
    job: &TestJob<'_>,
    framework: Framework,
) -> Result<Vec<TestReport>> {
    let (tests, work) = (suite::sources(job.tests), suite::sources(job.work));
    let is_package = |folder: &str| tests.iter().chain(&work).any(|file| file.path == format!("{folder}__init__.py"));
    // A module is imported from above the packages that hold it.
    let root_of = |file: &SourceFile| {
        let mut folders = file.folder().rmatch_indices('/').map(|(slash, _)| &file.path[..=slash]);
        format!("./{}", folders.find(|folder| !is_package(folder)).unwrap_or(""))
    };
    let roots: BTreeSet<String> = tests.iter().chain(&work).map(root_of).chain(["./".to_owned()]).collect();

    let mut launch = python.launch.clone();
    launch.args([format!(
        "{OWN_FOLDER}/nimgrade_{}.py",
        if framework == Framework::Pytest { "pytest" } else { "unittest" }
    )]);
    launch.args(tests.iter().filter(|file| Framework::of_file(file).is_some()).map(|file| &file.path));
    launch.env.push(("NIMGRADE_FOLDERS", Vec::from_iter(roots).join("\n").into()));
    launch.env.push(("NIMGRADE_WORK", Vec::from_iter(work.iter().map(|file| file.path.as_str())).join("\n").into()));

    // Loading pytest is most of a run's time.
    launch.env.extend((job.warm.is_some() && cfg!(target_os = "linux")).then(|| (FORKS, "1".into())));

    let as_utf8 = |file: &DataFile| match work.iter().find(|source| source.path == file.path) {
        Some(source) => DataFile { path: file.path.clone(), bytes: toolchain::as_utf8(&source.text).into() },
        None => file.clone(),
    };
    let driver = Driver {
        workspace,
        settings,
        job: &TestJob { work: &Vec::from_iter(job.work.iter().map(as_utf8)), skip: job.skip.clone(), ..*job },
        own_files: RUNNER.map(|(path, bytes)| DataFile { path: path.into(), bytes: bytes.into() }).into(),
        launch: &|_| launch.clone(),
        file_of: &|path| tests.iter().chain(&work).find(|file| file.path == path).map(|file| file.path.clone()),
    };
    driver.run()
}
