//! Builds a program with a compiler of the gcc or clang kind.

use std::collections::BTreeMap;
use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, bail, ensure};

use super::driver::Driver;
use super::lines::Lines;
use super::linker::Linker;
use super::sanitised::Sanitised;
use super::{crash, layout, messages};
use crate::base::{encoding, text};
use crate::lang::diagnostic::Diagnostic;
use crate::lang::process::Process;
use crate::lang::{Built, Filler, Linkage, NoSanitizers, Program, Settings, Toolchain, command, forks};
use crate::model::input::Input;
use crate::model::limits::Limits;
use crate::model::source::{Place, SourceFile};
use crate::model::subject::{Invocation, Subject};
use crate::sandbox::child::{self, Launch};
use crate::sandbox::{Scratch, Workspace, platform};

pub const EXECUTABLE: &str = "nimgrade-program";
const CLOCK_OBJECT: &str = "nimgrade-clock.o";
/// A fork has the host for a parent, and on older kernels may not signal itself.
const MINDS_A_FORK: [&str; 7] = ["fork", "vfork", "getppid", "kill", "pthread_kill", "raise", "syscall"];

const SANITIZERS: [&str; 10] = [
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
    "-O0",
    "-w",
    "-Wno-error",
    "-g1",
    "-gdwarf-4",
    "-no-pie",
    "-Wl,--wrap=exit",
];
const ZEROS_IN_CLANG: &str = "-enable-trivial-auto-var-init-zero-knowing-it-will-be-removed-from-clang";

/// Any compiler but the usual one is tried in so many dialects.
const DIALECTS_OF_OTHERS: usize = 2;
const THREADS: [&str; 5] = ["pthread_create", "thrd_create", "thread", "async", "fork"];
/// Words that deal in dates or times of day, and not only in a clock's bare number.
const DATES: [&str; 8] =
    ["tm", "localtime", "localtime_r", "gmtime", "gmtime_r", "ctime_r", "strftime", "year_month_day"];

/// The compilers of one language, each prepared at its first use.
pub struct Compilers {
    driver: &'static Driver,
    /// By the compiler's path: `clock.c`, compiled apart and so out of reach of the lab's flags.
    clocks: Mutex<BTreeMap<PathBuf, Vec<u8>>>,
}

/// One try at a program.
struct Way {
    compiler: Launch,
    flags: Vec<String>,
}

impl Compilers {
    pub fn new(driver: &'static Driver) -> Self {
        Self { driver, clocks: Mutex::default() }
    }

    /// The usual compiler in each dialect, and then any other.
    fn ways(&self, settings: &Settings) -> Result<Vec<Way>> {
        let lab = (self.driver.settings)(settings);
        let compilers = match &lab.compiler {
            Some(name) => vec![
                which::which(name)
                    .ok()
                    .with_context(|| format!("the lab needs the compiler `{name}`, which is not on PATH"))?,
            ],
            None => self.driver.tool().map(|_| self.driver.installed())?,
        };
        // Another compiler has other warnings, so it would let pass what the lab's -Werror forbids.
        let tried = if lab.is_strict() { 1 } else { compilers.len() };
        let mut ways = Vec::new();
        for (at, path) in compilers.into_iter().take(tried).enumerate() {
            let (compiler, mut dialects) = (command::installed(path)?, self.driver.ways(lab));
            dialects.truncate(if at == 0 { dialects.len() } else { DIALECTS_OF_OTHERS });
            ways.extend(dialects.into_iter().map(|flags| Way { compiler: compiler.clone(), flags }));
        }
        Ok(ways)
    }

    fn clock(&self, workspace: &Workspace, compiler: &Launch) -> Result<Vec<u8>> {
        let mut clocks = self.clocks.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(object) = clocks.get(&compiler.program) {
            return Ok(object.clone());
        }
        let (scratch, mut compile) = (workspace.scratch()?, compiler.clone());
        scratch.write("clock.c", include_bytes!("clock.c"))?;
        scratch.write("files.c", include_bytes!("files.c"))?;
        scratch.write("forks.c", include_bytes!("forks.c"))?;
        scratch.write("blocks.c", include_bytes!("blocks.c"))?;
        compile.args(["-xc", "-w", "-c", "clock.c", "-o", CLOCK_OBJECT]);
        let (compiled, output) = child::run_to_end(workspace, &compile, &scratch)?;
        ensure!(compiled, "the {} compiler does not work: {output}", self.driver.name);
        let object = std::fs::read(scratch.path().join(CLOCK_OBJECT))?;
        clocks.insert(compiler.program.clone(), object.clone());
        Ok(object)
    }

    fn job<'a>(&'a self, workspace: &'a Workspace, settings: &Settings, program: &Program) -> Result<Job<'a>> {
        let scratch = workspace.scratch()?;
        let mut arguments = layout::lay_out(&scratch, settings, program)?;
        arguments.extend((self.driver.settings)(settings).options());
        Ok(Job { compilers: self, workspace, scratch, arguments })
    }
}

/// A program that is laid out for the compiler.
struct Job<'a> {
    compilers: &'a Compilers,
    workspace: &'a Workspace,
    scratch: Scratch,
    /// Its files, and the lab's own options.
    arguments: Vec<String>,
}

impl Job<'_> {
    fn executable(&self) -> PathBuf {
        self.scratch.path().join(format!("{EXECUTABLE}{EXE_SUFFIX}"))
    }

    /// Whether the compiler succeeds, and what it says.
    fn run(&self, way: &Way, before: &[&str], after: &[&str]) -> Result<(bool, String)> {
        let mut launch = way.compiler.clone();
        launch.args(&way.flags);
        launch.args(["-fdiagnostics-color=never"].iter().chain(before));
        launch.args(&self.arguments);
        launch.args(after);
        child::run_to_end(self.workspace, &launch, &self.scratch)
    }

    fn link(&self, way: &Way, before: &[&str]) -> Result<(bool, String)> {
        self.scratch.write(CLOCK_OBJECT, &self.compilers.clock(self.workspace, &way.compiler)?)?;
        let name = format!("{EXECUTABLE}{EXE_SUFFIX}");
        let mut link = vec!["-xnone", CLOCK_OBJECT, "-o", &name, "-lm", "-pthread"];
        link.extend(cfg!(target_os = "linux").then_some("-Wl,--wrap=rand,--wrap=srand"));
        self.run(way, before, &link)
    }
}

impl Toolchain for Compilers {
    fn link<'f>(
        &self,
        workspace: &Workspace,
        settings: &Settings,
        everything: &Program,
        linkages: &[Linkage<'f>],
    ) -> Result<Vec<Vec<&'f SourceFile>>> {
        let (scratch, link_flags) = (workspace.scratch()?, &(self.driver.settings)(settings).options());
        let provided = layout::provided(settings, everything);
        let folders = layout::write_out(&scratch, everything, &[&everything.sources[..], &provided].concat())?;
        let mut ways = Vec::new();
        for Way { mut compiler, flags } in self.ways(settings)? {
            compiler.args(flags.iter().chain(&folders).chain(link_flags));
            ways.push(compiler);
        }

        let (compiler, syntax) = (&self.ways(settings)?[0].compiler, everything.language.syntax());
        let mut linker = Linker { workspace, scratch, compiler, ways, link_flags, syntax, objects: BTreeMap::new() };
        let needed = linkages.iter().map(|linkage| {
            let files: Vec<SourceFile> = linkage.own.iter().copied().chain(&provided).cloned().collect();
            linker.needed(linkage, &layout::compiled(everything.language, &files))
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

    fn sanitised<'a>(
        &'a self,
        workspace: &'a Workspace,
        settings: &Settings,
        program: &Program,
        filler: Filler,
    ) -> Result<Box<dyn Subject + 'a>> {
        let (mut job, ways) = (self.job(workspace, settings, program)?, self.ways(settings)?);
        // After the lab's own options, since an optimiser would hide faults and a warning must fail nothing here.
        job.arguments.extend(SANITIZERS.map(str::to_owned));
        let filling = format!("-ftrivial-auto-var-init={}", if filler == Filler::Zeros { "zero" } else { "pattern" });
        // Older compilers have no filler, or want to be asked twice. Only a global that is not common is guarded.
        let extras: [&[&str]; 4] =
            [&[&filling, "-fno-common"], &[&filling, ZEROS_IN_CLANG, "-fno-common"], &["-fno-common"], &[]];
        let mut first_output = None;
        for (way, extra) in ways.iter().flat_map(|way| extras.map(|extra| (way, extra))) {
            let (is_built, output) = job.link(way, extra)?;
            if is_built {
                let lines = Lines::of(workspace, program, &std::fs::read(job.executable())?)?;
                let Limits { cpu_seconds, memory_mb, output_kb, .. } = settings.limits;
                let limits = Limits {
                    cpu_seconds: 2.0 * cpu_seconds,
                    memory_mb: 3 * memory_mb,
                    output_kb: output_kb + 64,
                    ..settings.limits
                };
                let mut launch =
                    Launch { is_sanitised: true, ..Launch::new(job.executable(), way.compiler.readable.clone()) };
                launch.env.extend((filler == Filler::Zeros).then(|| ("NIMGRADE_ZEROS", "1".into())));
                let process = self.process(job, way, launch.limited(&limits), settings, program)?;
                return Ok(Box::new(Sanitised::new(Box::new(process), lines)));
            }
            first_output.get_or_insert(output);
        }
        let output = first_output.unwrap_or_default();
        bail!(NoSanitizers(text::shorten(output.lines().next().unwrap_or(""), 200)))
    }

    fn errors(&self, workspace: &Workspace, settings: &Settings, program: &Program) -> Result<Vec<Diagnostic>> {
        let (job, usual) = (self.job(workspace, settings, program)?, &self.ways(settings)?[0]);
        let (compiled, output) = if self.driver.checks_by_linking {
            job.link(usual, &[])?
        } else {
            job.run(usual, &["-fsyntax-only"], &[])?
        };
        if compiled { Ok(Vec::new()) } else { errors_in(self.driver, &output) }
    }

    fn build<'a>(&'a self, workspace: &'a Workspace, settings: &Settings, program: &Program) -> Result<Built<'a>> {
        let (job, ways) = (self.job(workspace, settings, program)?, self.ways(settings)?);
        // With -Werror, only the lab's own choice of warnings may fail a program.
        let warnings: &[&str] = if (self.driver.settings)(settings).is_strict() { &[] } else { &["-Wall"] };
        let mut failures = Vec::new();
        for (at, way) in ways.iter().enumerate() {
            match job.link(way, warnings) {
                Ok((true, output)) => return self.runnable(job, way, output, settings, program),
                Ok((false, output)) => failures.push(output),
                Err(error) if at == 0 => return Err(error),
                Err(error) => tracing::debug!("another compiler cannot be tried: {error:#}"),
            }
            tracing::debug!(compiler = %way.compiler.program.display(), flags = ?way.flags, "it does not compile");
        }

        job.scratch.ensure_room()?;
        let errors = errors_in(self.driver, &failures[0])?;
        let doubt = failures.iter().find_map(|output| messages::doubt(&Diagnostic::parse_all(output)));
        Ok(Built { doubt, ..Built::failing(errors) })
    }
}

impl Compilers {
    fn runnable<'a>(
        &self,
        job: Job<'a>,
        way: &Way,
        mut output: String,
        settings: &Settings,
        program: &Program,
    ) -> Result<Built<'a>> {
        if self.driver.warns_in_own_pass {
            output = job.run(way, &["-Wall", "-Og"], &["-S"])?.1;
        }
        // A compiler outside the system's folders brings its own libraries.
        let launch = Launch::new(job.executable(), way.compiler.readable.clone()).limited(&settings.limits);
        let process = self.process(job, way, launch, settings, program)?;
        let findings = messages::notes(&output, |file| program.has(file));
        Ok(Built { findings, has_threads: mentions(settings, program, &THREADS), ..Built::running(process) })
    }

    fn process<'a>(
        &self,
        job: Job<'a>,
        way: &Way,
        mut launch: Launch,
        settings: &Settings,
        program: &Program,
    ) -> Result<Process<'a>> {
        // The confined linker may not change permissions.
        platform::set_mode(&launch.program, 0o755)?;
        launch.env.extend(mentions(settings, program, &DATES).then(|| (forks::REAL_TIME, "1".into())));
        let (language, limits) = (program.language, launch.limits);
        let take_crash = Box::new(move |output: &mut String, folder: &Path| language.take_crash(output, folder));
        let process = Process::new(job.workspace, launch, job.scratch, limits, take_crash)?.starting_quickly();
        // The clock's object names the variable only where the C library lets it fork.
        let clock = self.clock(job.workspace, &way.compiler)?;
        let has_host = clock.windows(forks::SWITCH.len()).any(|bytes| bytes == forks::SWITCH.as_bytes());
        let may_fork = has_host && !mentions(settings, program, &MINDS_A_FORK);
        Ok(if may_fork { process.forking(forks::Forker::Linked) } else { process })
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

fn errors_in(driver: &Driver, output: &str) -> Result<Vec<Diagnostic>> {
    let mut errors = Diagnostic::parse_all(output);
    ensure!(
        !output.contains("No space left") && !errors.is_empty(),
        "the {} compiler failed, but on no line of the submission: {output}",
        driver.name
    );
    // An error in a template is reported from inside the library's headers, which tells a student little.
    errors.sort_by_key(|error| error.place.as_ref().is_some_and(|place| Path::new(&place.file).is_absolute()));
    errors.iter_mut().for_each(|error| error.hint = messages::windows_hint(error));
    Ok(errors)
}
