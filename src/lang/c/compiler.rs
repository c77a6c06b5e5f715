//! Builds a program with a compiler of the gcc or clang kind.

use std::collections::{BTreeMap, BTreeSet};
use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};

use super::linker::Linker;
use super::{crash, messages, survey};
use crate::base::{encoding, text};
use crate::lang::diagnostic::Diagnostic;
use crate::lang::process::Process;
use crate::lang::{self, Built, Language, Linkage, Program, Settings, Toolchain, command, forks};
use crate::model::input::Input;
use crate::model::source::{DataFile, Place, SourceFile};
use crate::model::subject::Invocation;
use crate::sandbox::child::{self, Launch};
use crate::sandbox::{Scratch, Workspace, platform};

pub const EXECUTABLE: &str = "nimgrade-program";
const CLOCK_OBJECT: &str = "nimgrade-clock.o";
/// A fork has the host for a parent, and on older kernels may not signal itself.
const MINDS_A_FORK: [&str; 7] = ["fork", "vfork", "getppid", "kill", "pthread_kill", "raise", "syscall"];

const THREADS: [&str; 5] = ["pthread_create", "thrd_create", "thread", "async", "fork"];
/// Words that deal in dates or times of day, and not only in a clock's bare number.
const DATES: [&str; 8] =
    ["tm", "localtime", "localtime_r", "gmtime", "gmtime_r", "ctime_r", "strftime", "year_month_day"];

/// What tells C from C++.
pub struct Driver {
    pub name: &'static str,
    pub commands: [&'static str; 3],
    /// Before the lab's own, which thus win.
    pub flags: &'static [&'static str],
    pub lab_flags: fn(&Settings) -> &[String],
    /// For a second try at a program that does not compile, as other compilers would take it.
    pub lenience: &'static [&'static str],
    /// gcc follows a variable through a loop only when it optimises, which would change what a faulty program does.
    /// So the warnings take a pass of their own, where that is cheap.
    pub warns_in_own_pass: bool,
}

impl Driver {
    pub fn find(&self) -> Result<PathBuf> {
        let found = self.commands.into_iter().find_map(|name| which::which(name).ok());
        found.with_context(|| {
            format!("no {} compiler ({}) was found on PATH", self.name, text::alternatives(self.commands))
        })
    }

    pub fn prepare(&'static self) -> Result<Box<dyn Toolchain>> {
        Ok(Box::new(Compiler { dialect: self, launch: command::installed(self.find()?)?, clock: OnceLock::new() }))
    }
}

struct Compiler {
    dialect: &'static Driver,
    launch: Launch,
    clock: OnceLock<Vec<u8>>,
}

impl Compiler {
    /// Compiled apart, out of reach of the lab's flags.
    fn clock(&self, workspace: &Workspace) -> Result<&[u8]> {
        if let Some(object) = self.clock.get() {
            return Ok(object);
        }
        let (scratch, mut compile) = (workspace.scratch()?, self.launch.clone());
        scratch.write("clock.c", include_bytes!("clock.c"))?;
        scratch.write("forks.c", include_bytes!("forks.c"))?;
        compile.args(["-xc", "-w", "-c", "clock.c", "-o", CLOCK_OBJECT]);
        let (compiled, output) = child::run_to_end(workspace, &compile, &scratch)?;
        ensure!(compiled, "the {} compiler does not work: {output}", self.dialect.name);
        let object = std::fs::read(scratch.path().join(CLOCK_OBJECT))?;
        Ok(self.clock.get_or_init(|| object))
    }
}

impl Toolchain for Compiler {
    fn link<'f>(
        &self,
        workspace: &Workspace,
        settings: &Settings,
        everything: &Program,
        linkages: &[Linkage<'f>],
    ) -> Result<Vec<Vec<&'f SourceFile>>> {
        let (scratch, dialect, link_flags) = (workspace.scratch()?, self.dialect, (self.dialect.lab_flags)(settings));
        let provided = provided(settings, everything);
        let folders = write_out(&scratch, everything, &[&everything.sources[..], &provided].concat())?;
        let way = |more: &[&str]| {
            let own = dialect.flags.iter().chain(more).map(|flag| (*flag).to_owned());
            own.chain(folders.iter().chain(link_flags).cloned()).collect()
        };
        let mut ways = vec![way(&[]), way(dialect.lenience)];
        ways.dedup();

        let (compiler, syntax) = (&self.launch, everything.language.syntax());
        let mut linker = Linker { workspace, scratch, compiler, ways, link_flags, syntax, objects: BTreeMap::new() };
        let needed = linkages.iter().map(|linkage| {
            let files: Vec<SourceFile> = linkage.own.iter().copied().chain(&provided).cloned().collect();
            linker.needed(linkage, &compiled(everything.language, &files))
        });
        needed.collect()
    }

    fn crash_place(
        &self,
        workspace: &Workspace,
        settings: &Settings,
        program: &Program,
        run: (&Invocation, &[Input]),
    ) -> Result<Option<Place>> {
        crash::place(self, workspace, settings, program, run)
    }

    fn errors(&self, workspace: &Workspace, settings: &Settings, program: &Program) -> Result<Vec<Diagnostic>> {
        // Only the linker notices a misspelt function in C. In C++ a whole build would take twice as long.
        if self.dialect.lenience.is_empty() {
            return Ok(self.build(workspace, settings, program)?.errors);
        }
        let (scratch, mut launch) = (workspace.scratch()?, self.launch.clone());
        launch.args(["-fdiagnostics-color=never", "-fsyntax-only"].iter().chain(self.dialect.flags));
        launch.args(lay_out(&scratch, settings, program)?.iter().chain((self.dialect.lab_flags)(settings)));
        let (compiled, output) = child::run_to_end(workspace, &launch, &scratch)?;
        Ok(if compiled { Vec::new() } else { failure(self.dialect, &output)?.errors })
    }

    fn build<'a>(&'a self, workspace: &'a Workspace, settings: &Settings, program: &Program) -> Result<Built<'a>> {
        let (scratch, dialect) = (workspace.scratch()?, self.dialect);
        let name = format!("{EXECUTABLE}{EXE_SUFFIX}");
        scratch.write(CLOCK_OBJECT, self.clock(workspace)?)?;
        let (sources, lab_flags) = (lay_out(&scratch, settings, program)?, (dialect.lab_flags)(settings));
        let run = |before: &[&str], after: &[&str]| {
            let mut launch = self.launch.clone();
            launch.args(["-fdiagnostics-color=never"].iter().chain(dialect.flags).chain(before));
            launch.args(sources.iter().chain(lab_flags));
            launch.args(after);
            child::run_to_end(workspace, &launch, &scratch)
        };
        let mut link = vec!["-xnone", CLOCK_OBJECT, "-o", &name, "-lm", "-pthread"];
        link.extend(cfg!(target_os = "linux").then_some("-Wl,--wrap=rand,--wrap=srand"));
        // With -Werror, only the lab's own choice of warnings may fail a program.
        let is_strict = lab_flags.iter().any(|flag| flag.starts_with("-Werror"));
        let (mut compiled, mut output) = run(if is_strict { &[] } else { &["-Wall"] }, &link)?;
        if !compiled && !dialect.lenience.is_empty() {
            compiled = run(dialect.lenience, &link)?.0;
        }
        if !compiled {
            scratch.ensure_room()?;
            return failure(dialect, &output);
        }
        let executable = scratch.path().join(&name);
        // The confined linker may not change permissions.
        platform::set_mode(&executable, 0o755)?;
        if dialect.warns_in_own_pass {
            output = run(&["-Wall", "-Og"], &["-S"])?.1;
        }
        let language = program.language;
        let take_crash = Box::new(move |output: &mut String, folder: &Path| language.take_crash(output, folder));
        // A compiler outside the system's folders brings its own libraries.
        let mut launch = Launch::new(executable, self.launch.readable.clone());
        launch.env.extend(mentions(settings, program, &DATES).then(|| (forks::REAL_TIME, "1".into())));
        let mut process = Process::new(workspace, launch, scratch, settings.limits, take_crash)?;
        // The clock's object names the variable only where the C library lets it fork.
        let has_host =
            self.clock(workspace)?.windows(forks::SWITCH.len()).any(|bytes| bytes == forks::SWITCH.as_bytes());
        if has_host && !mentions(settings, program, &MINDS_A_FORK) {
            process = process.forking(forks::Forker::Linked);
        }
        let (findings, has_threads) =
            (messages::notes(&output, |file| program.has(file)), mentions(settings, program, &THREADS));
        Ok(Built { findings, has_threads, ..Built::running(process) })
    }
}

fn mentions(settings: &Settings, program: &Program, listed: &[&str]) -> bool {
    let provided = settings.provided.iter().map(|file| encoding::decode(&file.bytes));
    program.sources.iter().map(|file| file.text.clone()).chain(provided).any(|text| {
        program
            .language
            .syntax()
            .tokens(&text)
            .iter()
            .filter_map(|token| token.word())
            .any(|word| listed.contains(&word))
    })
}

fn failure<'a>(dialect: &Driver, output: &str) -> Result<Built<'a>> {
    let mut errors = Diagnostic::parse_all(output);
    ensure!(
        !output.contains("No space left") && !errors.is_empty(),
        "the {} compiler failed, but on no line of the submission: {output}",
        dialect.name
    );
    // An error in a template is reported from inside the library's headers, which tells a student little.
    errors.sort_by_key(|error| error.place.as_ref().is_some_and(|place| Path::new(&place.file).is_absolute()));
    errors.iter_mut().for_each(|error| error.hint = messages::windows_hint(error));
    let is_only_for_windows = errors.iter().all(|error| error.hint.is_some());
    let doubt = is_only_for_windows.then(|| "It does not compile here, as it uses what only Windows has.".to_owned());
    Ok(Built { doubt, ..Built::failing(errors) })
}

/// Writes the program's files, and gives the arguments that name them to the compiler.
fn lay_out(scratch: &Scratch, settings: &Settings, program: &Program) -> Result<Vec<String>> {
    let files = [program.sources.clone(), provided(settings, program)].concat();
    let mut arguments = write_out(scratch, program, &files)?;
    // With `./`, a file's name cannot be taken for an option.
    arguments.extend(compiled(program.language, &files).iter().map(|path| format!("./{path}")));
    Ok(arguments)
}

/// The lab's own files, without any `main` but the driver's.
fn provided(settings: &Settings, program: &Program) -> Vec<SourceFile> {
    let own = settings.provided.iter().filter(|file| program.language.owns(&file.path));
    let own = own.map(|file| SourceFile { path: file.path.clone(), text: encoding::decode(&file.bytes) });
    own.filter(|file| program.driver.as_ref() == Some(&file.path) || !program.language.survey(file).starts).collect()
}

/// Each path after an `#include`, with the file that it means.
fn included<'a>(language: &'static dyn Language, files: &'a [SourceFile]) -> Vec<(String, &'a SourceFile)> {
    let paths = files.iter().flat_map(|file| survey::includes(&language.syntax().tokens(&file.text)));
    let meant = |path: &str| files.iter().find(|file| file.name().to_lowercase() == survey::file_name(path));
    paths.filter_map(|path| meant(&path).map(|file| (path, file))).collect()
}

/// The paths of the files that the compiler is given.
fn compiled(language: &'static dyn Language, files: &[SourceFile]) -> Vec<String> {
    let included = included(language, files);
    let is_compiled = |file: &&SourceFile| language.compiles(file) && included.iter().all(|(_, other)| other != file);
    files.iter().filter(is_compiled).map(|file| file.path.clone()).collect()
}

/// Gives the options with which the compiler finds the headers.
fn write_out(scratch: &Scratch, program: &Program, files: &[SourceFile]) -> Result<Vec<String>> {
    for file in files {
        scratch.write(&file.path, file.text.as_bytes())?;
    }
    // A header may be spelt in another letter case, or by a path that was right before the files were moved.
    for (path, file) in included(program.language, files) {
        if lang::is_inside(&path) && !file.path.ends_with(&path) {
            let bytes = format!("#include \"{}\"\n", scratch.path().join(&file.path).display()).into();
            scratch.furnish(&[DataFile { path, bytes }])?;
        }
    }
    scratch.furnish(&program.data)?;

    // After the system's, so that a student's `time.h` hides nothing.
    let folders: BTreeSet<&str> = files.iter().map(SourceFile::folder).chain([""]).collect();
    Ok(folders.into_iter().flat_map(|folder| [format!("-iquote./{folder}"), format!("-idirafter./{folder}")]).collect())
}
