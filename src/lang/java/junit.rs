//! Compiles a course's JUnit tests with a submission, and runs them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, bail};

use super::compiler::{CompiledClass, Javac};
use super::misfits::Misfits;
use super::support::{JvmJob, Support};
use crate::lang::Settings;
use crate::lang::diagnostic::Diagnostic;
use crate::lang::suite::driver::{Driver, OWN_FOLDER};
use crate::lang::suite::{self, TestEnd, TestJob, TestReport};
use crate::model::source::{DataFile, SourceFile};
use crate::sandbox::{Scratch, Workspace};

const SYSTEM_JARS: &str = "/usr/share/java";
const JARS_OF_4: [&str; 2] = ["junit4", "hamcrest"];
const JARS_OF_5: [&str; 9] = [
    "junit-jupiter-api",
    "junit-jupiter-engine",
    "junit-jupiter-params",
    "junit-platform-commons",
    "junit-platform-engine",
    "junit-platform-launcher",
    "opentest4j",
    "apiguardian-api",
    "univocity-parsers",
];
const EXTENSIONS: &str = "classes/META-INF/services/org.junit.jupiter.api.extension.Extension";
/// Each round cuts out what the one before has left without its fields or helpers.
const MOST_ROUNDS: usize = 20;

fn system_jars(version: u8) -> impl Iterator<Item = PathBuf> {
    let names = if version == 4 { &JARS_OF_4[..] } else { &JARS_OF_5 };
    names.iter().map(|name| Path::new(SYSTEM_JARS).join(format!("{name}.jar")))
}

/// What to install for the versions that the lab does not bring along.
pub fn missing(versions: &[u8]) -> Option<String> {
    let version = versions.iter().find(|version| !system_jars(**version).all(|jar| jar.is_file()))?;
    Some(format!(
        "the lab's tests need JUnit {version}. Install it with `sudo apt install junit{version}`, or put its jars in the lab's \
         `tests` folder"
    ))
}

#[derive(Default)]
pub struct Junit {
    /// It has the framework's jars, which a student's own code must not compile against.
    compiler: Mutex<Option<(Javac, Scratch)>>,
}

struct Sources {
    runners: Vec<SourceFile>,
    tests: Vec<SourceFile>,
    work: Vec<SourceFile>,
}

impl Junit {
    pub fn run(
        &self,
        support: &Support,
        workspace: &Workspace,
        settings: &Settings,
        job: &TestJob<'_>,
    ) -> Result<Vec<TestReport>> {
        let java = |files: &[DataFile]| {
            Vec::from_iter(suite::sources(files).into_iter().filter(|it| it.has_extension("java")))
        };
        let tests = java(job.tests);
        let versions: BTreeSet<u8> = tests.iter().flat_map(|file| suite::junit_versions(&file.text)).collect();
        let mut sources =
            Sources { runners: runners(&versions), tests, work: [java(job.work), java(&settings.provided)].concat() };
        let jars: Vec<&DataFile> =
            job.tests.iter().chain(&settings.provided).filter(|it| it.path.ends_with(".jar")).collect();
        let has_own_junit = jars.iter().any(|jar| jar.name().contains("junit"));
        let system = [4, 5].into_iter().flat_map(system_jars).filter(|jar| !has_own_junit && jar.is_file());
        let system: Vec<PathBuf> = system.collect();

        let mut misfits = Misfits::default();
        let all_tests = sources.tests.clone();
        let classes = self.with_compiler(support, workspace, (&jars, &system), |javac, scratch| {
            sources.compile(javac, scratch, settings.java.release.min(support.jdk.feature), &mut misfits)
        })?;

        let is_of_tests =
            |class: &&CompiledClass| sources.tests.iter().any(|file| Some(&file.path) == class.source.as_ref());
        let is_named = |name: &String| !name.split('$').any(|part| part.starts_with(|c: char| c.is_ascii_digit()));
        let names = || classes.iter().map(|class| class.file.name());
        let mut args = vec![Vec::from_iter(versions.iter().map(|version| format!("Junit{version}"))).join(",")];
        args.push(names().find(|name| name.ends_with("NimgradeProbe")).unwrap_or_default());
        args.extend(classes.iter().filter(is_of_tests).map(|class| class.file.name()).filter(is_named));

        let mut own_files = vec![DataFile { path: EXTENSIONS.to_owned(), bytes: b"nimgrade.Junit5".into() }];
        own_files.extend(classes.iter().map(|class| DataFile {
            path: format!("classes/{}.class", class.file.name().replace('.', "/")),
            bytes: class.file.to_bytes(),
        }));
        // The framework comes first, so that no class of a student's can take the place of one of its own.
        let mut class_path = system.clone();
        class_path.extend(jars.iter().map(|jar| PathBuf::from(&jar.path)));
        class_path.push(Path::new(OWN_FOLDER).join("classes"));
        class_path.extend(resource_folders(job));
        let launch = |scratch: &Scratch| {
            let mut launch =
                support.launch(JvmJob::Student, scratch, settings.limits.memory_mb / 2, &class_path, "nimgrade.Report");
            launch.args.insert(0, "-ea".into());
            launch.args(&args);
            launch.readable.extend_from_slice(&system);
            launch
        };
        let file_of = |name: &str| classes.iter().find(|class| class.file.name() == name)?.source.clone();
        let mut reports = Driver { workspace, settings, job, own_files, launch: &launch, file_of: &file_of }.run()?;

        for file in &all_tests {
            let Some(cause) = misfits.of_files.get(&file.path) else { continue };
            reports.push(TestReport::new(&qualified_name(file), false, TestEnd::Misfit(cause.clone())));
        }
        Ok(reports)
    }

    fn with_compiler<T>(
        &self,
        support: &Support,
        workspace: &Workspace,
        (own, system): (&[&DataFile], &[PathBuf]),
        work: impl FnOnce(&mut Javac, &Scratch) -> Result<T>,
    ) -> Result<T> {
        let mut slot = self.compiler.lock().unwrap_or_else(PoisonError::into_inner);
        // Taken out, so that a compiler that fails is not used again.
        let (mut javac, scratch) = match slot.take() {
            Some(warm) => warm,
            None => {
                let (scratch, mut jars) = (workspace.scratch()?, system.to_vec());
                for jar in own {
                    jars.push(scratch.write(&jar.path, &jar.bytes)?);
                }
                (Javac::start(workspace, support, &scratch, &jars)?, scratch)
            }
        };
        let done = work(&mut javac, &scratch)?;
        *slot = Some((javac, scratch));
        Ok(done)
    }
}

impl Sources {
    fn compile(
        &mut self,
        javac: &mut Javac,
        scratch: &Scratch,
        release: u32,
        misfits: &mut Misfits,
    ) -> Result<Vec<CompiledClass>> {
        for _ in 0..MOST_ROUNDS {
            let all = self.runners.iter().chain(&self.tests).chain(&self.work);
            let all: Vec<(&str, &str)> = all.map(|file| (file.path.as_str(), file.text.as_str())).collect();
            let errors = match javac.compile(scratch, &all, release.max(super::jdk::OLDEST))? {
                Ok(classes) => return Ok(classes),
                Err(errors) => errors,
            };
            let errors_in = |file: &SourceFile| -> Vec<&Diagnostic> {
                errors.iter().filter(|error| error.place.as_ref().is_some_and(|it| it.file == file.path)).collect()
            };
            if let Some(error) = self.runners.iter().flat_map(errors_in).next() {
                bail!("JUnit is not whole here, or is too old: {}", error.message);
            }
            let count = self.work.len();
            self.work.retain(|file| errors_in(file).is_empty());
            if self.work.len() == count {
                self.tests.retain_mut(|file| misfits.cut(file, &errors_in(file)));
            }
        }
        bail!("the tests could not be made to compile in {MOST_ROUNDS} rounds")
    }
}

fn runners(versions: &BTreeSet<u8>) -> Vec<SourceFile> {
    let all = [
        ("Report", include_str!("runners/Report.java"), true),
        ("Junit4", include_str!("runners/Junit4.java"), versions.contains(&4)),
        ("Junit5", include_str!("runners/Junit5.java"), versions.contains(&5)),
    ];
    let file = |name: &str, text: &str| SourceFile { path: format!("{OWN_FOLDER}/{name}.java"), text: text.to_owned() };
    all.into_iter().filter(|(.., is_needed)| *is_needed).map(|(name, text, _)| file(name, text)).collect()
}

/// Maven and Gradle put these on the class path. A student's must not bring a configuration or an extension there.
fn resource_folders(job: &TestJob<'_>) -> BTreeSet<PathBuf> {
    let folder =
        |file: &DataFile| Some(Path::new(&file.path).ancestors().find(|it| it.ends_with("resources"))?.to_owned());
    job.tests.iter().chain(job.work).filter_map(folder).collect()
}

fn qualified_name(file: &SourceFile) -> String {
    let package = file.text.lines().find_map(|line| line.trim().strip_prefix("package ")?.split(';').next());
    package.map_or_else(|| file.stem().to_owned(), |package| format!("{}.{}", package.trim(), file.stem()))
}
