//! Java: a shared warm compiler, and one warm JVM for each submission.

pub mod build;
mod bytecode;
mod calls;
mod classfile;
mod compiler;
pub mod host;
pub mod jdk;
mod restart;
mod rewrite;
pub mod support;
#[cfg(test)]
mod tests;
pub mod trace;
mod wire;

use std::io::{Cursor, Read};
use std::sync::Mutex;

use anyhow::{Context, Result};

use self::build::{Build, Recipe};
use self::classfile::ClassFile;
use self::compiler::{Class, Compiled, Compiler};
use self::jdk::Jdk;
use self::rewrite::Target;
use self::support::{Role, Support};
use super::diagnostic::Diagnostic;
use super::process::Process;
use super::{Scratch, Workshop};
use crate::intake::{SourceFile, Submission};
use crate::lab::Lab;
use crate::lab::settings::Language;
use crate::text;

/// A compile takes about a tenth of a submission's time.
const JOBS_PER_COMPILER: usize = 6;
/// Marks the course's own sources, whose lines are never the student's.
const PROVIDED: &str = "(provided)/";

pub struct Toolchain {
    pub support: Support,
    compilers: Vec<Mutex<Option<(Compiler, Scratch)>>>,
}

impl Toolchain {
    pub fn prepare(workshop: &Workshop, jobs: usize) -> Result<Self> {
        let compilers = (0..jobs.div_ceil(JOBS_PER_COMPILER)).map(|_| Mutex::new(None)).collect();
        Ok(Self { support: Support::prepare(workshop, Jdk::find()?)?, compilers })
    }

    pub fn build(
        &self,
        workshop: &Workshop,
        lab: &Lab,
        submission: &Submission,
    ) -> Result<Result<Build, Vec<Diagnostic>>> {
        let recipe = Recipe {
            sources: submission.own_sources(lab, Language::Java).collect(),
            class: &lab.java.class,
            watched: lab.watched_method(),
            release: lab.java.release.min(self.support.jdk.feature),
        };
        recipe.build(|sources| self.compile(workshop, lab, sources))
    }

    fn compile(&self, workshop: &Workshop, lab: &Lab, sources: &[&SourceFile]) -> Result<Compiled> {
        let provided: Vec<(String, String)> =
            lab.provided(".java").map(|(name, bytes)| (format!("{PROVIDED}{name}"), text::decode(bytes))).collect();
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
                let scratch = workshop.scratch()?;
                let jars =
                    lab.provided(".jar").map(|(name, bytes)| scratch.write(name, bytes)).collect::<Result<Vec<_>>>()?;
                (Compiler::start(workshop, &self.support, &scratch, &jars)?, scratch)
            }
        };
        let mut compiled = compiler.compile(&scratch, &all, lab.java.release)?;
        *slot = Some((compiler, scratch));
        drop(slot);
        match &mut compiled {
            Ok(classes) => {
                classes.iter_mut().for_each(|class| _ = class.source.take_if(|source| source.starts_with(PROVIDED)));
                for (name, jar) in lab.provided(".jar") {
                    classes.splice(..0, unpack(jar).with_context(|| format!("cannot read the lab's {name}"))?);
                }
            }
            Err(errors) => {
                let ours =
                    |error: &Diagnostic| error.place.as_ref().is_some_and(|place| place.file.starts_with(PROVIDED));
                errors.sort_by_key(ours);
                if let Some(error) =
                    errors.first().filter(|error| ours(error) && error.code != "compiler.err.duplicate.class")
                {
                    anyhow::bail!("a file that the lab provides does not compile: {}", error.message);
                }
            }
        }
        Ok(compiled)
    }

    /// Runs the classes in a new `java` process each time.
    pub fn process<'a>(&self, workshop: &'a Workshop, lab: &Lab, build: &'a Build) -> Result<Process<'a>> {
        let scratch = workshop.scratch()?;
        for (name, bytes) in build.rewritten(Target::Process)? {
            scratch.write(&format!("classes/{}.class", name.replace('.', "/")), &bytes)?;
        }
        let (classes, main) = (scratch.path().join("classes"), build.main.as_deref().unwrap_or(""));
        let launch = self.support.launch(Role::Student, &scratch, lab.limits.memory_mb / 2, Some(&classes), main);
        Process::new(workshop, launch, scratch, lab.limits, Some(build))
    }
}

fn unpack(jar: &[u8]) -> Result<Vec<Class>> {
    let mut jar = zip::ZipArchive::new(Cursor::new(jar))?;
    let mut classes = Vec::new();
    for index in 0..jar.len() {
        let mut entry = jar.by_index(index)?;
        let name = entry.name_raw();
        if name.ends_with(b".class") && !name.starts_with(b"META-INF/") && !name.ends_with(b"-info.class") {
            let mut bytes = Vec::new();
            entry.read_to_end(&mut bytes)?;
            classes.push(Class { file: ClassFile::parse(&bytes)?, source: None });
        }
    }
    Ok(classes)
}

/// Whether a newer JDK would report this error too.
pub fn fails_on_any_release(error: &Diagnostic) -> bool {
    let code = error.code.strip_prefix("compiler.err.").unwrap_or("");
    [
        "var.might.not.have.been.initialized",
        "missing.ret.stmt",
        "unreachable.stmt",
        "premature.eof",
        "already.defined",
        "non-static.cant.be.ref",
    ]
    .contains(&code)
        || (code.starts_with("cant.resolve") && error.message.contains("variable") && !error.message.contains("IO"))
}
