//! The languages that submissions are written in. Each has a folder here, and a line in [`ALL`].

mod c;
pub mod command;
mod cpp;
mod data;
pub mod diagnostic;
mod forks;
pub mod java;
pub mod mending;
pub mod mutation;
pub mod probe;
mod process;
mod program;
mod python;
mod settings;
pub mod suite;
pub mod syntax;
mod toolchains;
mod wire;

use std::path::Path;

use anyhow::Result;

pub use self::c::Settings as CompilerSettings;
pub use self::c::reports::unset as unset_memory;
pub use self::data::is_inside;
use self::diagnostic::Diagnostic;
use self::mending::{Mend, Stumble};
pub use self::program::{FileSurvey, Linkage, Program};
pub use self::python::Settings as PythonSettings;
pub use self::settings::{LanguageName, Settings, Wanted};
use self::suite::{Framework, TestJob, TestReport};
use self::syntax::Syntax;
pub use self::toolchains::Toolchains;
use crate::model::code::codes;
use crate::model::finding::{Finding, Symptom};
use crate::model::input::Input;
use crate::model::limits::Limits;
use crate::model::oracle::Oracle;
use crate::model::source::{Place, SourceFile};
use crate::model::subject::{Crash, Invocation, Stop, Subject};
use crate::sandbox::Workspace;
use crate::sandbox::child::Launch;

pub const ALL: &[&dyn Language] = &[&java::Java, &python::Python, &c::C, &cpp::Cpp];

codes! {
    COMPILER_WARNING "compiler-warning", rank 890, blocks Nothing:
        "The compiler accepts the program, but sees a likely mistake in it. This is a note and costs nothing.",
        "Compile with warnings turned on (-Wall), and mend the line that is named.";
}

/// What a language's source looks like.
pub trait Language: Tooling + Coaching + Sync {
    /// As people write it.
    fn name(&self) -> &'static str;

    /// As lab.toml writes it.
    fn key(&self) -> String {
        self.name().to_lowercase()
    }

    fn traits(&self) -> &'static Traits;

    /// What a file shows of its part in a program, without being compiled.
    fn survey(&self, file: &SourceFile) -> FileSurvey;

    /// A program that does nothing yet, for a lab that has no starter in this language.
    fn starter(&self, class: &str) -> SourceFile;

    /// The program with less and less of the code that only tries out its functions, where loading them runs that.
    fn without_demos(&self, _program: &Program) -> Vec<Program> {
        Vec::new()
    }

    /// The program with its own notes on standard error going nowhere. `None` if it has none. A crash still shows.
    fn without_notes(&self, program: &Program) -> Option<Program>;

    /// The same program, with its usual ways to draw a whole number spelt as its oracle knows them.
    fn with_whole_draws(&self, program: &Program) -> Program {
        program.clone()
    }

    /// An empty class or module of this name.
    fn empty_library(&self, name: &str) -> SourceFile;
}

pub struct Traits {
    pub syntax: Syntax,
    /// Of the files that are compiled or run, the usual one first.
    pub extensions: &'static [&'static str],
    /// Of the files that those include.
    pub header_extensions: &'static [&'static str],
    /// The language whose programs are often saved as this one's, or the other way round.
    pub sibling: Option<&'static dyn Language>,
    pub parts: Parts,
}

/// How the files of a program come together.
#[derive(Clone, Copy, PartialEq)]
pub enum Parts {
    /// As compiled classes, which the grader can look into.
    Classes,
    /// As source files that the running program loads.
    Modules,
    /// As a linker finds them.
    Objects,
}

/// How its programs are built and run.
pub trait Tooling {
    /// Looks for the compiler or interpreter, without preparing it.
    fn find_tool(&self) -> Result<Tool>;

    /// `jobs` is how many submissions may be built at once.
    fn prepare(&self, workspace: &Workspace, jobs: usize) -> Result<Box<dyn Toolchain>>;

    /// Cuts the report of an uncaught error off the end of what a command printed in `folder`.
    fn take_crash(&self, _output: &mut String, _folder: &Path) -> Result<Option<Stop>> {
        Ok(None)
    }

    /// How to launch a program of this language's own installation. `None` for any other program.
    fn installation(&self, _program: &Path) -> Option<Result<Launch>> {
        None
    }
}

/// How its students are helped to a fault's cause.
pub trait Coaching {
    /// The mechanical edits that may remove a compile error, the likeliest first.
    fn mends(&self, stumble: &Stumble<'_>) -> Vec<Mend>;

    /// How often one program may be compiled in search of those edits.
    fn most_trial_compiles(&self) -> usize {
        12
    }

    /// The usual cause of a symptom, and where it is, if the sources hold it.
    fn advise(&self, _symptom: Symptom, _files: &[&SourceFile]) -> Option<(&'static str, Place)> {
        None
    }

    /// Why this machine may be to blame for a crash.
    fn doubt(&self, _crash: &Crash) -> Option<String> {
        None
    }

    /// Whether a crash has a cause that we can name, and that is the student's on any machine.
    fn is_known_mistake(&self, _crash: &Crash) -> bool {
        false
    }

    /// `None` if its programs cannot be probed.
    fn probes(&self) -> Option<&'static probe::Probes> {
        None
    }
}

impl PartialEq for dyn Language {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl dyn Language {
    pub fn syntax(&self) -> &'static Syntax {
        &self.traits().syntax
    }

    pub fn has_classes(&self) -> bool {
        self.traits().parts == Parts::Classes
    }

    /// Whether its programs manage their own memory.
    pub fn is_native(&self) -> bool {
        self.traits().parts == Parts::Objects
    }

    pub fn extension(&self) -> &'static str {
        self.traits().extensions[0]
    }

    pub fn compiles(&self, file: &SourceFile) -> bool {
        self.traits().extensions.iter().any(|extension| file.has_extension(extension))
    }

    /// Two languages may own one header.
    pub fn owns(&self, path: &str) -> bool {
        let mut known = self.traits().extensions.iter().chain(self.traits().header_extensions);
        path.rsplit_once('.').is_some_and(|(_, extension)| known.any(|known| extension.eq_ignore_ascii_case(known)))
    }
}

pub trait Toolchain: Send + Sync {
    fn build<'a>(&'a self, workspace: &'a Workspace, settings: &Settings, program: &Program) -> Result<Built<'a>>;

    /// For each linkage, the spare files that it needs, in a language of [`Parts::Objects`].
    /// `everything` holds all of their files.
    fn link<'f>(
        &self,
        _workspace: &Workspace,
        _settings: &Settings,
        _everything: &Program,
        _linkages: &[Linkage<'f>],
    ) -> Result<Vec<Vec<&'f SourceFile>>> {
        Ok(Vec::new())
    }

    /// What keeps a program from compiling, if anything.
    fn errors(&self, workspace: &Workspace, settings: &Settings, program: &Program) -> Result<Vec<Diagnostic>> {
        Ok(self.build(workspace, settings, program)?.errors)
    }

    /// The line on which a run crashes, in a language whose crashes do not tell.
    fn crash_place(
        &self,
        _workspace: &Workspace,
        _settings: &Settings,
        _program: &Program,
        _run: (&Invocation, &[Input]),
    ) -> Result<Option<Place>> {
        Ok(None)
    }

    /// The program with the sanitizers in it, in a language that has them. The error may be [`NoSanitizers`].
    fn sanitised<'a>(
        &'a self,
        _workspace: &'a Workspace,
        _settings: &Settings,
        _program: &Program,
        _filler: Filler,
    ) -> Result<Box<dyn Subject + 'a>> {
        anyhow::bail!("this language has no sanitizers")
    }

    /// A reference as an oracle in a process of its own. `None` if its subject is one, or there is none in this language.
    fn oracle<'a>(
        &'a self,
        _workspace: &'a Workspace,
        _settings: &Settings,
        _program: &Program,
    ) -> Result<Option<Box<dyn Oracle + 'a>>> {
        Ok(None)
    }

    fn run_tests(
        &self,
        _workspace: &Workspace,
        _settings: &Settings,
        _job: &TestJob<'_>,
        framework: Framework,
    ) -> Result<Vec<TestReport>> {
        anyhow::bail!("{framework:?} is not for this language")
    }

    /// What the lab names for this language, and this machine lacks.
    fn missing(&self, _workspace: &Workspace, _settings: &Settings) -> Result<Option<String>> {
        Ok(None)
    }

    /// Does ahead of need what the next build would wait for. Call it on the thread that grades.
    fn get_ready(&self, _workspace: &Workspace, _limits: &Limits) {}
}

/// What memory holds before the program sets it.
#[derive(Clone, Copy, PartialEq)]
pub enum Filler {
    Pattern,
    Zeros,
}

/// Why a program cannot be built or run with the sanitizers here.
#[derive(Debug)]
pub struct NoSanitizers(pub String);

impl std::fmt::Display for NoSanitizers {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "the sanitizers do not work here: {}", self.0)
    }
}

impl std::error::Error for NoSanitizers {}

#[derive(Default)]
pub struct Built<'a> {
    /// `None` if the program does not compile.
    pub subject: Option<Box<dyn Subject + 'a>>,
    /// Compile errors and warnings.
    pub findings: Vec<Finding>,
    /// The errors as the compiler gave them.
    pub errors: Vec<Diagnostic>,
    /// The seed decides all that the program can draw on, as long as the host runs it.
    pub is_seeded: bool,
    /// It does several things at once, so a pause that is not made could change its results.
    pub has_threads: bool,
    /// Why this machine's tools may be to blame for what is wrong.
    pub doubt: Option<String>,
    pub jdk: Option<String>,
}

impl<'a> Built<'a> {
    pub fn running(subject: impl Subject + 'a) -> Self {
        Self { subject: Some(Box::new(subject)), ..Self::default() }
    }

    pub fn failing(errors: Vec<Diagnostic>) -> Self {
        Self { findings: vec![diagnostic::finding(&errors)], errors, ..Self::default() }
    }
}

pub struct Tool {
    /// What `doctor` says of it.
    pub description: String,
    /// Changes when the tool does, so that stored results are made again.
    pub identity: String,
}

impl Tool {
    fn at(path: &Path) -> Self {
        let modified = std::fs::metadata(path).and_then(|tool| tool.modified()).ok();
        Self { description: path.display().to_string(), identity: format!("{} {modified:?}", path.display()) }
    }
}

pub fn of_file(path: &str) -> Option<&'static dyn Language> {
    ALL.iter().copied().find(|language| language.owns(path))
}

/// The first line of the sources that `fits`.
fn find_line(files: &[&SourceFile], fits: impl Fn(&str) -> bool) -> Option<Place> {
    files.iter().find_map(|file| Some(Place { file: file.path.clone(), line: file.text.lines().position(&fits)? + 1 }))
}

/// The hint for a crash, in any language, that the sandbox may have caused.
fn sandbox_hint(message: &str) -> Option<&'static str> {
    (message.contains("Permission denied") || message.contains("Operation not permitted"))
        .then_some("While it is graded, a program can use only the console and files in its own folder.")
}
