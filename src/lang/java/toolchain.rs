//! Builds Java submissions with the warm compilers.

use std::io::{Cursor, Read};
use std::sync::Mutex;

use anyhow::{Context, Result};
use tree_sitter::Node;

use super::build::{Build, INSTANCE_MAIN_RELEASE, Recipe};
use super::classfile::ClassFile;
use super::compiler::{Compiled, CompiledClass, Javac};
use super::host::HostJvm;
use super::jdk::Jdk;
use super::junit::{self, Junit};
use super::subject::JavaSubject;
use super::support::Support;
use super::{hints, lambdas};
use crate::base::encoding;
use crate::lang::diagnostic::{self, Diagnostic};
use crate::lang::suite::{Framework, TestJob, TestReport};
use crate::lang::syntax::tree;
use crate::lang::{Built, Program, Settings, Toolchain};
use crate::model::limits::Limits;
use crate::model::source::{DataFile, SourceFile};
use crate::sandbox::{Scratch, Workspace};

/// A compile takes about a tenth of a submission's time.
const JOBS_PER_COMPILER: usize = 6;
/// Marks the course's own sources, whose lines are never the student's.
const PROVIDED: &str = "(provided)/";

pub struct JavaToolchain {
    pub support: Support,
    compilers: Vec<Mutex<Option<(Javac, Scratch)>>>,
    /// A JVM started ahead of need. It has run nobody's code.
    spare: Mutex<Option<HostJvm>>,
    junit: Junit,
}

impl Toolchain for JavaToolchain {
    fn build<'a>(&'a self, workspace: &'a Workspace, settings: &Settings, program: &Program) -> Result<Built<'a>> {
        let (jdk, release) = (&self.support.jdk, settings.java.release);
        let too_old = |what: &str| {
            let feature = jdk.feature;
            (feature < release).then(|| format!(
            "It {what} with this JDK {feature}, but the lab allows Java {release}. Check it with JDK {release} or newer."
        ))
        };
        let spare = self.spare.lock().ok().and_then(|mut spare| spare.take());
        let mut hosted = spare.map_or_else(|| HostJvm::start(workspace, &self.support, &settings.limits), Ok)?;
        hosted.furnish(&program.data)?;
        let built = match self.classes(workspace, settings, program)? {
            Err(errors) => Built {
                doubt: too_old("does not compile")
                    .filter(|_| !errors.iter().any(hints::fails_on_any_release))
                    .or_else(|| doubt_on_errors(&errors, program, release)),
                ..Built::failing(errors)
            },
            Ok(build) => Built {
                doubt: if release >= INSTANCE_MAIN_RELEASE {
                    too_old("has no main that can run").filter(|_| build.needs_instance_main())
                } else {
                    (settings.wanted.main && build.has_only_instance_main()).then(|| needs_instance_main(release))
                },
                findings: Vec::from_iter((!build.errors.is_empty()).then(|| diagnostic::finding(&build.errors))),
                errors: build.errors.clone(),
                is_seeded: build.is_seeded(),
                has_threads: build.has_threads(),
                ..Built::running(JavaSubject::new(workspace, &self.support, build, settings.limits, hosted))
            },
        };
        Ok(Built { jdk: Some(jdk.version.clone()), ..built })
    }

    fn errors(&self, workspace: &Workspace, settings: &Settings, program: &Program) -> Result<Vec<Diagnostic>> {
        Ok(self.compile(workspace, settings, &Vec::from_iter(&program.sources))?.err().unwrap_or_default())
    }

    fn missing(&self, _: &Workspace, settings: &Settings) -> Result<Option<String>> {
        Ok(junit::missing(&settings.wanted.junit))
    }

    fn run_tests(
        &self,
        workspace: &Workspace,
        settings: &Settings,
        job: &TestJob<'_>,
        _: Framework,
    ) -> Result<Vec<TestReport>> {
        self.junit.run(&self.support, workspace, settings, job)
    }

    fn get_ready(&self, workspace: &Workspace, limits: &Limits) {
        if let Ok(mut spare) = self.spare.lock() {
            *spare = HostJvm::start(workspace, &self.support, limits).ok();
        }
        for mut slot in self.compilers.iter().filter_map(|compiler| compiler.lock().ok()) {
            slot.take_if(|(compiler, scratch)| compiler.warm_up(scratch).is_err());
        }
    }
}

impl JavaToolchain {
    pub fn prepare(workspace: &Workspace, jobs: usize) -> Result<Self> {
        let compilers = (0..jobs.div_ceil(JOBS_PER_COMPILER)).map(|_| Mutex::new(None)).collect();
        Ok(Self {
            support: Support::prepare(workspace, Jdk::find()?)?,
            compilers,
            spare: Mutex::new(None),
            junit: Junit::default(),
        })
    }

    pub fn classes(
        &self,
        workspace: &Workspace,
        settings: &Settings,
        program: &Program,
    ) -> Result<Result<Build, Vec<Diagnostic>>> {
        let recipe = Recipe {
            program,
            class: &settings.java.class,
            called: &settings.wanted.called,
            watched: settings.wanted.watched.as_deref(),
            release: settings.java.release.min(self.support.jdk.feature),
        };
        recipe.build(|sources| self.compile(workspace, settings, sources))
    }

    fn compile(&self, workspace: &Workspace, settings: &Settings, sources: &[&SourceFile]) -> Result<Compiled> {
        let mut provided: Vec<(String, String)> = settings
            .provided_as(".java")
            .map(|file| (format!("{PROVIDED}{}", file.path), encoding::decode(&file.bytes)))
            .collect();
        if !settings.wanted.lambdas.is_empty() {
            provided.push((format!("{PROVIDED}{}", lambdas::FILE), lambdas::source(&settings.wanted.lambdas)));
        }
        let own = sources.iter().map(|source| (source.path.as_str(), source.text.as_str()));
        let all: Vec<(&str, &str)> =
            own.chain(provided.iter().map(|(path, text)| (path.as_str(), text.as_str()))).collect();
        let free = self.compilers.iter().find_map(|compiler| compiler.try_lock().ok());
        let mut slot = free.unwrap_or_else(|| {
            self.compilers[fastrand::usize(..self.compilers.len())]
                .lock()
                .unwrap_or_else(|poisoned| poisoned.into_inner())
        });
        // Taken out, so that a compiler that fails is not used again.
        let (mut compiler, scratch) = match slot.take() {
            Some(warm) => warm,
            None => {
                let scratch = workspace.scratch()?;
                let jars = settings
                    .provided_as(".jar")
                    .map(|jar| scratch.write(&jar.path, &jar.bytes))
                    .collect::<Result<Vec<_>>>()?;
                (Javac::start(workspace, &self.support, &scratch, &jars)?, scratch)
            }
        };
        let mut compiled = compiler.compile(&scratch, &all, settings.java.release)?;
        *slot = Some((compiler, scratch));
        drop(slot);
        match &mut compiled {
            Ok(classes) => {
                classes.iter_mut().for_each(|class| _ = class.source.take_if(|source| source.starts_with(PROVIDED)));
                for DataFile { path, bytes } in settings.provided_as(".jar") {
                    classes.splice(..0, unpack(bytes).with_context(|| format!("cannot read the lab's {path}"))?);
                }
            }
            Err(errors) => {
                let ours =
                    |error: &Diagnostic| error.place.as_ref().is_some_and(|place| place.file.starts_with(PROVIDED));
                errors.sort_by_key(ours);
                // After an error of the student's own, those in the lab's files only follow from it.
                errors.truncate(errors.iter().position(ours).unwrap_or(errors.len()).max(1));
                if let Some(error) =
                    errors.first_mut().filter(|error| ours(error) && error.code != "compiler.err.duplicate.class")
                {
                    let names_student = |text: &str| {
                        let words: Vec<&str> = text.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
                        words
                            .iter()
                            .any(|word| *word == settings.java.class || sources.iter().any(|own| own.declares(word)))
                    };
                    let place = error.place.take();
                    let file =
                        provided.iter().find(|(path, _)| place.as_ref().is_some_and(|place| place.file == *path));
                    let is_misfit = hints::may_be_misfit(error) && file.is_some_and(|(_, text)| names_student(text));
                    anyhow::ensure!(is_misfit, "a file that the lab provides does not compile: {}", error.message);
                    let (file, line) =
                        place.map(|place| (place.file.replace(PROVIDED, ""), place.line)).unwrap_or_default();
                    error.message = format!("{}, where the lab's {file} uses your code on line {line}", error.message);
                    (error.column, error.hint) = (None, Some(hints::MISFIT));
                }
            }
        }
        Ok(compiled)
    }
}

fn needs_instance_main(release: u32) -> String {
    format!("Its `main` needs Java {INSTANCE_MAIN_RELEASE}, and this lab is compiled for Java {release}.")
}

/// Only if no other error would stop the student's own compiler too.
fn doubt_on_errors(errors: &[Diagnostic], program: &Program, release: u32) -> Option<String> {
    if errors.iter().any(hints::fails_on_any_release) {
        return None;
    }
    let (first, place) = errors.first().and_then(|first| Some((first, first.place.as_ref()?)))?;
    let file = program.sources.iter().find(|file| file.path == place.file)?;
    // Methods outside any class are no mistake of braces where the grammar takes the whole file.
    let tree = program.language.syntax().parse(&file.text).filter(|tree| !tree.root_node().has_error());
    let is_main =
        |node: &Node<'_>| tree::field(*node, "name").is_some_and(|name| &file.text[name.byte_range()] == "main");
    let has_no_class = tree.is_some_and(|tree| tree::parts(tree.root_node()).iter().any(is_main));
    if has_no_class && release < INSTANCE_MAIN_RELEASE {
        return Some(needs_instance_main(release));
    }
    hints::doubt(first, file.line(place.line)?, release)
}

fn unpack(jar: &[u8]) -> Result<Vec<CompiledClass>> {
    let mut jar = zip::ZipArchive::new(Cursor::new(jar))?;
    let mut classes = Vec::new();
    for index in 0..jar.len() {
        let mut entry = jar.by_index(index)?;
        let name = entry.name_raw();
        if name.ends_with(b".class") && !name.starts_with(b"META-INF/") && !name.ends_with(b"-info.class") {
            let mut bytes = Vec::new();
            entry.read_to_end(&mut bytes)?;
            classes.push(CompiledClass { file: ClassFile::parse(&bytes)?, source: None });
        }
    }
    Ok(classes)
}
