//! Builds a program with a compiler of the gcc or clang kind.

use std::collections::BTreeMap;
use std::env::consts::EXE_SUFFIX;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};

use super::calls::{self, Fitting};
use super::driver::Driver;
use super::recent::{self, Linked, Recent};
use super::{PROBES, layout};
use crate::lang::diagnostic::Diagnostic;
use crate::lang::{Program, Settings, command, probe};
use crate::model::interface::Interface;
use crate::model::library::Fit;
use crate::sandbox::child::{self, Launch};
use crate::sandbox::{Scratch, Workspace, platform};

pub const EXECUTABLE: &str = "nimgrade-program";
/// A source of our own, and then the files that it includes.
pub type OwnSources = &'static [(&'static str, &'static str)];
pub const CLOCK: OwnSources = &[
    ("clock.c", include_str!("clock.c")),
    ("files.c", include_str!("files.c")),
    ("forks.c", include_str!("forks.c")),
    ("blocks.c", include_str!("blocks.c")),
];
/// Any compiler but the usual one is tried in so many dialects.
const DIALECTS_OF_OTHERS: usize = 2;
/// The compilers of one language, each prepared at its first use.
pub struct Compilers {
    pub driver: &'static Driver,
    /// Our own sources, compiled apart and so out of reach of the lab's flags. By the compiler's path and the source's name.
    objects: Mutex<BTreeMap<(PathBuf, &'static str), Vec<u8>>>,
    recent: Recent,
}

/// One try at a program.
#[derive(Clone)]
pub struct Way {
    pub compiler: Launch,
    pub flags: Vec<String>,
}

/// What is to be built.
pub struct Order<'a, 'b> {
    pub workspace: &'a Workspace,
    pub settings: &'b Settings,
    pub program: &'b Program,
    /// Makes it a library.
    pub interface: Option<&'b Interface>,
    /// The sets of options to try before the lab's own, and those that come after them and so win.
    pub before: &'b [&'b [&'b str]],
    pub after: &'b [&'b str],
}

pub struct Made<'a> {
    pub job: Job<'a>,
    pub way: Way,
    /// The compiler's warnings.
    pub output: String,
    pub fits: Vec<Fit>,
}

impl Made<'_> {
    pub fn launch(&self) -> Result<Launch> {
        // The confined linker may not change permissions.
        platform::set_mode(&self.job.executable(), 0o755)?;
        // A compiler outside the system's folders brings its own libraries.
        Ok(Launch::new(self.job.executable(), self.way.compiler.readable.clone()))
    }
}

impl Compilers {
    pub fn new(driver: &'static Driver) -> Self {
        Self { driver, objects: Mutex::default(), recent: Recent::default() }
    }

    /// The usual compiler in each dialect, and then any other.
    pub fn ways(&self, settings: &Settings) -> Result<Vec<Way>> {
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

    pub fn object(&self, workspace: &Workspace, compiler: &Launch, sources: OwnSources) -> Result<Vec<u8>> {
        let (mut objects, name) = (self.objects.lock().unwrap_or_else(PoisonError::into_inner), sources[0].0);
        if let Some(object) = objects.get(&(compiler.program.clone(), name)) {
            return Ok(object.clone());
        }
        let (scratch, mut compile) = (workspace.scratch()?, compiler.clone());
        for (path, text) in sources {
            scratch.write(path, text.as_bytes())?;
        }
        compile.args(["-xc", "-w", "-c", name, "-o", "object.o"]);
        let (compiled, output) = child::run_to_end(workspace, &compile, &scratch)?;
        ensure!(compiled, "the {} compiler does not work: {output}", self.driver.name);
        let object = std::fs::read(scratch.path().join("object.o"))?;
        objects.insert((compiler.program.clone(), name), object.clone());
        Ok(object)
    }

    /// In the first way that compiles. The error has what the compiler says of each.
    pub fn make<'a>(&'a self, order: &Order<'a, '_>) -> Result<Result<Made<'a>, Vec<String>>> {
        ensure!(
            order.interface.is_none() || cfg!(target_os = "linux"),
            "functions in C and C++ can be called only on Linux"
        );
        let (ways, mut outputs) = (self.ways(order.settings)?, Vec::new());
        for (way, before) in ways.iter().flat_map(|way| order.before.iter().map(move |before| (way, before))) {
            match self.attempt(order, way, before) {
                Ok(Ok(made)) => return Ok(Ok(made)),
                Ok(Err(output)) if is_only_in_edits(order.program, &output) => return Ok(Err(vec![output])),
                Ok(Err(output)) => outputs.push(output),
                Err(error) if outputs.is_empty() => return Err(error),
                Err(error) => tracing::debug!("another compiler cannot be tried: {error:#}"),
            }
            tracing::debug!(compiler = %way.compiler.program.display(), flags = ?way.flags, "it does not compile");
        }
        Ok(Err(outputs))
    }

    /// A library is compiled again without each member that the compiler refuses.
    fn attempt<'a>(&'a self, order: &Order<'a, '_>, way: &Way, before: &[&str]) -> Result<Result<Made<'a>, String>> {
        let mut fitting = order.interface.map(|interface| Fitting::new(order.program, interface));
        loop {
            let copy = fitting.as_ref().map(Fitting::copy);
            let program = copy.as_ref().unwrap_or(order.program);
            let mut job = self.job(order.workspace, order.settings, program)?;
            job.arguments.extend(order.after.iter().map(|flag| (*flag).to_owned()));
            let (is_built, output) = self.link(&job, order, program, way, before)?;
            if is_built {
                let fits = fitting.map(|fitting| fitting.without_undefined(&output)).unwrap_or_default();
                return Ok(Ok(Made { job, way: way.clone(), output, fits }));
            }
            job.scratch.ensure_room()?;
            if !fitting.as_mut().is_some_and(|fitting| fitting.drop_misfits(&output)) {
                return Ok(Err(output));
            }
        }
    }

    /// [`Job::link`], without the work that has been done before. `program` is the one that `job` has laid out.
    fn link(
        &self,
        job: &Job<'_>,
        order: &Order<'_, '_>,
        program: &Program,
        way: &Way,
        before: &[&str],
    ) -> Result<(bool, String)> {
        let (mut compiler, is_library) = (way.compiler.clone(), order.interface.is_some());
        compiler.args(&way.flags);
        compiler.args(before);
        compiler.args((self.driver.settings)(order.settings).options());
        compiler.args(order.after);
        let key = recent::key(&format!("{:?} {:?}", compiler.program, compiler.args), order.settings, program);
        if let Some(linked) = self.recent.get(key) {
            job.scratch.write(&format!("{EXECUTABLE}{EXE_SUFFIX}"), &linked.executable)?;
            return Ok((true, linked.output.clone()));
        }

        let (is_built, output) = job.link(way, before, is_library)?;
        if is_built {
            self.recent.keep(key, Linked { output: output.clone(), executable: std::fs::read(job.executable())? });
        }
        Ok((is_built, output))
    }

    pub fn job<'a>(&'a self, workspace: &'a Workspace, settings: &Settings, program: &Program) -> Result<Job<'a>> {
        let scratch = workspace.scratch()?;
        let mut arguments = layout::lay_out(&scratch, settings, program)?;
        arguments.extend((self.driver.settings)(settings).options());
        Ok(Job { compilers: self, workspace, scratch, arguments })
    }
}

/// Such errors tell that the dialect is the right one for the student's own code.
fn is_only_in_edits(copy: &Program, output: &str) -> bool {
    let errors = Diagnostic::parse_all(output);
    let is_in_edits = errors.iter().all(|error| probe::edit_at(copy, error).is_some());
    copy.has(PROBES.probe_file) && !errors.is_empty() && is_in_edits
}

/// A program that is laid out for the compiler.
pub struct Job<'a> {
    compilers: &'a Compilers,
    workspace: &'a Workspace,
    pub scratch: Scratch,
    /// Its files, and the lab's own options.
    arguments: Vec<String>,
}

impl Job<'_> {
    pub fn executable(&self) -> PathBuf {
        self.scratch.path().join(format!("{EXECUTABLE}{EXE_SUFFIX}"))
    }

    /// Whether the compiler succeeds, and what it says.
    pub fn run(&self, way: &Way, before: &[&str], after: &[&str]) -> Result<(bool, String)> {
        let mut launch = way.compiler.clone();
        launch.args(&way.flags);
        launch.args(["-fdiagnostics-color=never"].iter().chain(before));
        launch.args(&self.arguments);
        launch.args(after);
        child::run_to_end(self.workspace, &launch, &self.scratch)
    }

    pub fn link(&self, way: &Way, before: &[&str], is_library: bool) -> Result<(bool, String)> {
        let name = format!("{EXECUTABLE}{EXE_SUFFIX}");
        let mut link = vec!["-xnone"];
        for (object, sources) in [("nimgrade-clock.o", CLOCK), ("nimgrade-harness.o", calls::SOURCES)]
            .into_iter()
            .take(1 + usize::from(is_library))
        {
            self.scratch.write(object, &self.compilers.object(self.workspace, &way.compiler, sources)?)?;
            link.push(object);
        }
        link.extend(["-o", &name, "-lm", "-pthread"]);
        link.extend(cfg!(target_os = "linux").then_some("-Wl,--wrap=rand,--wrap=srand"));
        link.extend(calls::LINK_FLAGS.iter().filter(|_| is_library));
        self.run(way, before, &link)
    }
}
