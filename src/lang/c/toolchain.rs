//! Makes a program or a library of C or C++ into a subject, plain or with the sanitizers.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

use super::calls::Harness;
use super::compiler::{CLOCK, Compilers, Made, Order, Way};
use super::driver::Driver;
use super::lines::Lines;
use super::linker::Linker;
use super::sanitised::Sanitised;
use super::{crash, layout, messages, oracle};
use crate::base::{encoding, text};
use crate::lang::diagnostic::Diagnostic;
use crate::lang::process::Process;
use crate::lang::wire::oracle::PipedOracle;
use crate::lang::{Built, Filler, Linkage, NoSanitizers, Program, Settings, Toolchain, forks};
use crate::model::input::Input;
use crate::model::interface::Interface;
use crate::model::limits::Limits;
use crate::model::oracle::Oracle;
use crate::model::source::{Place, SourceFile};
use crate::model::subject::{Invocation, Subject};
use crate::sandbox::Workspace;
use crate::sandbox::child::Launch;

/// A fork has the host for a parent, and on older kernels may not signal itself.
const MINDS_A_FORK: [&str; 7] = ["fork", "vfork", "getppid", "kill", "pthread_kill", "raise", "syscall"];

/// An optimiser would hide faults, and a warning must fail nothing here.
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

const THREADS: [&str; 5] = ["pthread_create", "thrd_create", "thread", "async", "fork"];
/// Words that deal in dates or times of day, and not only in a clock's bare number.
const DATES: [&str; 8] =
    ["tm", "localtime", "localtime_r", "gmtime", "gmtime_r", "ctime_r", "strftime", "year_month_day"];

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
        let filling = format!("-ftrivial-auto-var-init={}", if filler == Filler::Zeros { "zero" } else { "pattern" });
        // Older compilers have no filler, or want to be asked twice. Only a global that is not common is guarded.
        let before: [&[&str]; 4] =
            [&[&filling, "-fno-common"], &[&filling, ZEROS_IN_CLANG, "-fno-common"], &["-fno-common"], &[]];
        let Limits { cpu_seconds, memory_mb, output_kb, .. } = settings.limits;
        let limits = Limits {
            cpu_seconds: 2.0 * cpu_seconds,
            memory_mb: 3 * memory_mb,
            output_kb: output_kb + 64,
            ..settings.limits
        };

        let make = |interface: Option<&Interface>,
                    inner: Option<Box<dyn Subject + 'a>>|
         -> Result<Box<dyn Subject + 'a>> {
            let order = Order { workspace, settings, program, interface, before: &before, after: &SANITIZERS };
            let first_line = |outputs: Vec<String>| text::shorten(outputs.concat().lines().next().unwrap_or(""), 200);
            let made = self.make(&order)?.map_err(|outputs| NoSanitizers(first_line(outputs)))?;
            let lines = Lines::of(workspace, program, &std::fs::read(made.job.executable())?);
            let lines = lines.map_err(|error| NoSanitizers(error.to_string()))?;
            let mut launch = Launch { is_sanitised: true, ..made.launch()?.limited(&limits) };
            launch.env.extend((filler == Filler::Zeros).then(|| ("NIMGRADE_ZEROS", "1".into())));
            Ok(Box::new(Sanitised::new(self.subject(made, launch, &order, inner)?, lines)))
        };
        let subject = parts(settings).try_fold(None, |inner, interface| make(interface, inner).map(Some))?;
        subject.context("nothing is to be built")
    }

    fn oracle<'a>(
        &'a self,
        workspace: &'a Workspace,
        settings: &Settings,
        program: &Program,
    ) -> Result<Option<Box<dyn Oracle + 'a>>> {
        if !cfg!(target_os = "linux") {
            return Ok(None);
        }
        let program = &oracle::copy(program);
        let order =
            Order { workspace, settings, program, interface: None, before: &[&[]], after: &["-w", "-Wno-error"] };
        let made = self
            .make(&order)?
            .map_err(|outputs| anyhow!("the reference's draws cannot be followed: {}", outputs[0]))?;
        Ok(Some(Box::new(PipedOracle::start(workspace, &made.launch()?, made.job.scratch)?)))
    }

    fn errors(&self, workspace: &Workspace, settings: &Settings, program: &Program) -> Result<Vec<Diagnostic>> {
        if settings.wanted.interface.is_some() {
            return Ok(self.build(workspace, settings, program)?.errors);
        }
        let (job, usual) = (self.job(workspace, settings, program)?, &self.ways(settings)?[0]);
        let (compiled, output) = if self.driver.checks_by_linking {
            job.link(usual, &[], false)?
        } else {
            job.run(usual, &["-fsyntax-only"], &[])?
        };
        if compiled { Ok(Vec::new()) } else { errors_in(self.driver, &output) }
    }

    fn build<'a>(&'a self, workspace: &'a Workspace, settings: &Settings, program: &Program) -> Result<Built<'a>> {
        // With -Werror, only the lab's own choice of warnings may fail a program.
        let warnings: &[&str] = if (self.driver.settings)(settings).is_strict() { &[] } else { &["-Wall"] };
        let mut built = Built { has_threads: mentions(settings, program, &THREADS), ..Built::default() };
        for interface in parts(settings) {
            let order = Order { workspace, settings, program, interface, before: &[warnings], after: &[] };
            let mut made = match self.make(&order)? {
                Ok(made) => made,
                Err(outputs) => {
                    let doubt = outputs.iter().find_map(|output| messages::doubt(&Diagnostic::parse_all(output)));
                    return Ok(Built { doubt, ..Built::failing(errors_in(self.driver, &outputs[0])?) });
                }
            };
            if self.driver.warns_in_own_pass {
                made.output = made.job.run(&made.way, &["-Wall", "-Og"], &["-S"])?.1;
            }
            built.findings = messages::notes(&made.output, |file| program.has(file));
            let launch = made.launch()?.limited(&settings.limits);
            built.subject = Some(self.subject(made, launch, &order, built.subject)?);
        }
        Ok(built)
    }
}

/// What a lab wants built: the program, and then the library with its interface.
fn parts(settings: &Settings) -> impl Iterator<Item = Option<&Interface>> {
    let interface = settings.wanted.interface.as_ref();
    (settings.wanted.main || interface.is_none()).then_some(None).into_iter().chain(interface.map(Some))
}

impl Compilers {
    /// `runs` is the same files as a program, for a library.
    fn subject<'a>(
        &self,
        made: Made<'a>,
        mut launch: Launch,
        order: &Order<'a, '_>,
        runs: Option<Box<dyn Subject + 'a>>,
    ) -> Result<Box<dyn Subject + 'a>> {
        let Order { workspace, settings, program, interface, .. } = *order;
        launch.env.extend(mentions(settings, program, &DATES).then(|| (forks::REAL_TIME, "1".into())));
        if let Some(interface) = interface {
            let mut harness = Harness::new(workspace, launch, made.job.scratch, program, interface, made.fits)?;
            harness.program = runs;
            return Ok(Box::new(harness));
        }

        let (language, limits) = (program.language, launch.limits);
        let take_crash = Box::new(move |output: &mut String, folder: &Path| language.take_crash(output, folder));
        let process = Process::new(workspace, launch, made.job.scratch, limits, take_crash)?.starting_quickly();
        // The clock's object names the variable only where the C library lets it fork.
        let clock = self.object(workspace, &made.way.compiler, CLOCK)?;
        let has_host = clock.windows(forks::SWITCH.len()).any(|bytes| bytes == forks::SWITCH.as_bytes());
        let may_fork = has_host && !mentions(settings, program, &MINDS_A_FORK);
        Ok(Box::new(if may_fork { process.forking(forks::Forker::Linked) } else { process }))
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
