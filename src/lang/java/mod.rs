//! Java: a shared warm compiler, and one warm JVM for each submission.

mod build;
mod bytecode;
mod classfile;
mod compiler;
mod counting;
mod draws;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod hashing;
pub mod hints;
mod host;
mod jdk;
mod junit;
mod lambdas;
mod library;
mod mends;
mod misfits;
mod notation;
mod restart;
mod rewrite;
mod routines;
mod subject;
mod support;
mod survey;
#[cfg(test)]
mod tests;
mod toolchain;
mod trace;

use std::path::Path;

use anyhow::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use self::jdk::Jdk;
pub use self::support::{cache_folder, cache_is_ready};
use self::toolchain::JavaToolchain;
use super::mending::{Mend, Stumble};
use super::probe::Probes;
use super::{Coaching, FileSurvey, Language, Parts, Program, Tool, Toolchain, Tooling, Traits, command, syntax};
use crate::model::finding::Symptom;
use crate::model::source::{Place, SourceFile};
use crate::model::subject::{Crash, Stop};
use crate::sandbox::Workspace;
use crate::sandbox::child::Launch;

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "Java")]
pub struct Settings {
    /// The class that the handout asks for.
    pub class: String,
    /// The Java release that submissions are compiled for.
    pub release: u32,
    /// The same as `provided` at the top of the file.
    pub provided: Vec<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { class: "Main".to_owned(), release: 17, provided: Vec::new() }
    }
}

const PROBES: Probes = Probes {
    probe_file: "nimgradeprobe/NimgradeProbe.java",
    probe_source: include_str!("NimgradeProbe.java"),
    probe: "nimgradeprobe.NimgradeProbe.",
    probe_class: "nimgradeprobe.NimgradeProbe",
    and: "&&",
    or: "||",
    not: "!",
    keyboard: Some("System.in"),
    most_runs: 1200,
    most_tested: 2,
};

pub struct Java;

impl Language for Java {
    fn name(&self) -> &'static str {
        "Java"
    }

    fn traits(&self) -> &'static Traits {
        &Traits {
            syntax: syntax::JAVA,
            extensions: &["java"],
            header_extensions: &[],
            sibling: None,
            parts: Parts::Classes,
        }
    }

    fn survey(&self, file: &SourceFile) -> FileSurvey {
        survey::survey(syntax::JAVA.tokens(&file.text))
    }

    fn starter(&self, class: &str) -> SourceFile {
        let main = "    public static void main(String[] args) {\n        // TODO: write your program here.\n    }\n";
        SourceFile { path: format!("{class}.java"), text: format!("public class {class} {{\n{main}}}\n") }
    }

    fn without_notes(&self, program: &Program) -> Option<Program> {
        const NOWHERE: &str = "new java.io.PrintStream(new java.io.ByteArrayOutputStream())";
        program.replacing(&[("System.err", NOWHERE), ("printStackTrace", "getMessage")])
    }

    fn with_whole_draws(&self, program: &Program) -> Program {
        draws::as_whole_numbers(program)
    }

    fn empty_library(&self, name: &str) -> SourceFile {
        let text = format!("public class {name} {{\n    // Write your code here.\n}}\n");
        SourceFile { path: format!("{name}.java"), text }
    }
}

impl Tooling for Java {
    fn find_tool(&self) -> Result<Tool> {
        let Jdk { home, version, source, .. } = Jdk::find()?;
        let identity = format!("{version} in {}", home.display());
        Ok(Tool { description: format!("{identity} (from {source})"), identity })
    }

    fn prepare(&self, workspace: &Workspace, jobs: usize) -> Result<Box<dyn Toolchain>> {
        Ok(Box::new(JavaToolchain::prepare(workspace, jobs)?))
    }

    fn take_crash(&self, output: &mut String, _: &Path) -> Result<Option<Stop>> {
        trace::take_printed(output, None)
    }

    fn installation(&self, program: &Path) -> Option<Result<Launch>> {
        let home = command::prefix(program).filter(|home| home.join("release").is_file())?;
        Some(command::with_folders(program.to_owned(), Jdk::folders_of(&home)))
    }
}

impl Coaching for Java {
    fn mends(&self, stumble: &Stumble<'_>) -> Vec<Mend> {
        mends::propose(stumble)
    }

    fn advise(&self, symptom: Symptom, files: &[&SourceFile]) -> Option<(&'static str, Place)> {
        let calls = |names: &[&str]| super::find_line(files, |line| names.iter().any(|name| line.contains(name)));
        let mixes_reads = symptom == Symptom::SkipsRead && calls(&[".nextInt()", ".nextDouble()", ".next()"]).is_some();
        Some((hints::LINE_LEFT_UNREAD, calls(&[".nextLine()"]).filter(|_| mixes_reads)?))
    }

    fn is_known_mistake(&self, crash: &Crash) -> bool {
        crash.hint.is_some_and(|hint| [hints::INPUT_CLOSED, hints::LINE_LEFT_UNREAD, hints::ZERO_BOUND].contains(&hint))
    }

    fn probes(&self) -> Option<&'static Probes> {
        Some(&PROBES)
    }
}
