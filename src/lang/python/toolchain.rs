//! Checks and starts Python programs.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use anyhow::{Context, Result, bail, ensure};

use super::library::Module;
use super::newer;
use super::traceback::{self, FORKS_FILE, START_FILE};
use crate::base::encoding;
use crate::lang::diagnostic::{self, Diagnostic};
use crate::lang::forks::{self, Forker};
use crate::lang::process::Process;
use crate::lang::suite::{Framework, TestJob, TestReport};
use crate::lang::wire::oracle::PipedOracle;
use crate::lang::{Built, Program, Settings, Toolchain};
use crate::model::oracle::Oracle;
use crate::sandbox::child::{self, Launch};
use crate::sandbox::{Scratch, Workspace};

pub const PROBE_FILE: &str = "nimgrade_probe.py";
/// Modules that are slow to load and do nothing as they load, so that all runs can share them.
const SHARED_MODULES: [&str; 22] = [
    "abc",
    "argparse",
    "bisect",
    "collections",
    "copy",
    "csv",
    "dataclasses",
    "datetime",
    "decimal",
    "enum",
    "fractions",
    "functools",
    "heapq",
    "itertools",
    "json",
    "operator",
    "pathlib",
    "re",
    "statistics",
    "string",
    "textwrap",
    "typing",
];
/// A program with one of these words may print beside `sys.stdout`, or as the interpreter ends.
const NOT_PLAIN: [&str; 13] = [
    "os",
    "subprocess",
    "multiprocessing",
    "threading",
    "concurrent",
    "asyncio",
    "ctypes",
    "fileno",
    "signal",
    "atexit",
    "weakref",
    "__del__",
    "TextIOWrapper",
];
/// And with one of these it may draw on what the seed does not decide.
const UNSEEDED: [&str; 13] = [
    "os",
    "subprocess",
    "secrets",
    "uuid",
    "SystemRandom",
    "numpy",
    "perf_counter",
    "perf_counter_ns",
    "monotonic",
    "process_time",
    "timeit",
    "time_ns",
    "tempfile",
];
const THREADS: [&str; 5] = ["multiprocessing", "threading", "_thread", "concurrent", "asyncio"];
/// Words that deal in dates or times of day, and not only in a clock's bare number.
const DATES: [&str; 7] = ["datetime", "strftime", "localtime", "gmtime", "ctime", "asctime", "mktime"];
/// Holds what a plain interpreter loads before the program.
const SITE_FOLDER: &str = "nimgrade_site";
/// A set of a program's own objects is in the order of their addresses, which differ from start to start.
const SETS: [&str; 2] = ["set", "frozenset"];

/// The real interpreter behind `python3`, which is often a shim that the sandbox could not run.
pub fn interpreter(command: &Path) -> Result<Interpreter> {
    const WHERE: &str =
        "import sys; print(sys.executable, sys.prefix, sys.base_prefix, sys.version_info[1], sep='\\n')";
    let output = Command::new(command)
        .args(["-I", "-X", "utf8", "-c", WHERE])
        .current_dir(std::env::temp_dir())
        .stdin(Stdio::null())
        .output();
    let output = output.with_context(|| format!("cannot start {}", command.display()))?;
    let mut paths: Vec<PathBuf> = String::from_utf8_lossy(&output.stdout).lines().map(PathBuf::from).collect();
    ensure!(output.status.success() && paths.len() == 4, "{} is not a working Python 3", command.display());
    let minor = paths.remove(3).to_string_lossy().parse()?;
    let parts =
        paths[1..].iter().flat_map(|prefix| ["bin", "lib", "lib64", "pyvenv.cfg"].map(|part| prefix.join(part)));
    let mut launch = Launch::new(paths[0].clone(), parts.filter(|part| part.exists()).collect());
    let settings = [
        ("PYTHONDONTWRITEBYTECODE", "1"),
        ("PYTHONUTF8", "1"),
        ("PYTHONHASHSEED", "0"),
        ("PYTHONUNBUFFERED", "1"),
        ("PYTHON_COLORS", "0"),
        ("PYTHONWARNINGS", "ignore"),
        // numpy would start a thread for each core, and matplotlib look for a screen.
        ("OPENBLAS_NUM_THREADS", "1"),
        ("MPLBACKEND", "Agg"),
    ];
    launch.env.extend(settings.map(|(name, value)| (name, value.into())));
    launch.path.extend(paths[0].parent().map(Path::to_owned));
    Ok(Interpreter { launch, minor, missing: OnceLock::new() })
}

pub struct Interpreter {
    pub launch: Launch,
    /// 11 in Python 3.11.
    pub minor: u32,
    /// Why the lab's packages cannot be had.
    missing: OnceLock<Option<String>>,
}

impl Interpreter {
    pub fn find() -> Result<Self> {
        let commands = ["python3", "python", "py"].into_iter().filter_map(|name| which::which(name).ok());
        let mut too_old = None;
        for found in commands.filter_map(|command| interpreter(&command).ok()) {
            if found.minor >= newer::OLDEST {
                return Ok(found);
            }
            too_old.get_or_insert(found.minor);
        }
        let minor = too_old.context("no Python 3 was found on PATH")?;
        bail!("the Python on PATH is 3.{minor}, and nimgrade needs 3.{} or newer", newer::OLDEST)
    }
}

impl Toolchain for Interpreter {
    fn missing(&self, workspace: &Workspace, settings: &Settings) -> Result<Option<String>> {
        const FIND: &str = "import importlib.metadata as m, sys
print(*[name for name in sys.argv[1:] if not list(m.Distribution.discover(name=name))])";
        if settings.python.packages.is_empty() {
            return Ok(None);
        }
        if let Some(known) = self.missing.get() {
            return Ok(known.clone());
        }

        let mut find = self.launch.clone();
        find.args(["-c", FIND]);
        find.args(&settings.python.packages);
        let (ran, output) = child::run_to_end(workspace, &find, &workspace.scratch()?)?;
        ensure!(ran, "Python could not be started: {output}");
        let (names, python) = (output.trim(), self.launch.program.display());
        let advice = format!(
            "the lab needs Python packages that {python} lacks: {names}. Run `python3 -m pip install {names}`, in a \
             virtual environment or for all users, since a program cannot read your home"
        );
        Ok(self.missing.get_or_init(|| (!names.is_empty()).then_some(advice)).clone())
    }

    fn run_tests(
        &self,
        workspace: &Workspace,
        settings: &Settings,
        job: &TestJob<'_>,
        framework: Framework,
    ) -> Result<Vec<TestReport>> {
        super::suite::run(self, workspace, settings, job, framework)
    }

    fn oracle<'a>(
        &'a self,
        workspace: &'a Workspace,
        _: &Settings,
        program: &Program,
    ) -> Result<Option<Box<dyn Oracle + 'a>>> {
        const FILE: &str = "nimgrade_oracle.py";
        let (scratch, mut launch) = (lay_out(workspace, program)?, self.launch.clone());
        scratch.write(FILE, include_bytes!("oracle.py"))?;
        scratch.write("nimgrade_handlers.py", include_bytes!("handlers.py"))?;
        scratch.write("nimgrade_wire.py", include_bytes!("wire.py"))?;
        launch.args([FILE, &format!("./{}", program.driver.as_ref().unwrap_or(&program.entry))]);
        Ok(Some(Box::new(PipedOracle::start(workspace, &launch, scratch)?)))
    }

    fn build<'a>(&'a self, workspace: &'a Workspace, settings: &Settings, program: &Program) -> Result<Built<'a>> {
        let scratch = lay_out(workspace, program)?;
        let errors = self.check(workspace, &scratch, program)?;
        let is_in_main = |error: &Diagnostic| error.place.as_ref().is_some_and(|place| place.file == program.entry);
        let library_compiles = errors.is_empty() || (program.home != program.entry && errors.iter().all(is_in_main));
        let doubt = errors.first().and_then(|error| newer::doubt_on_syntax(error, program, self.minor));
        if !library_compiles {
            return Ok(Built { doubt, ..Built::failing(errors) });
        }

        let words = words(settings, program);
        let (is_seeded, has_threads) = (is_seeded(&words, program), has_any(&words, &THREADS));
        if settings.wanted.called.is_empty() {
            let process = self.process(workspace, scratch, settings, program, &words)?;
            return Ok(Built { is_seeded, has_threads, ..Built::running(process) });
        }
        let mut launch = self.launch.clone();
        launch.env.extend(variables(&words));
        let mut module = Module::new(workspace, launch, scratch, settings, program)?;
        if settings.wanted.main && errors.is_empty() {
            module.program = Some(self.process(workspace, lay_out(workspace, program)?, settings, program, &words)?);
        }
        let findings = Vec::from_iter((!errors.is_empty()).then(|| diagnostic::finding(&errors)));
        Ok(Built { findings, errors, doubt, is_seeded, has_threads, ..Built::running(module) })
    }
}

impl Interpreter {
    /// With `before` as the interpreter's arguments before the file that it starts.
    fn starting(&self, program: &Program, before: &[&str]) -> Launch {
        let folders: BTreeSet<String> = program.sources.iter().map(|source| format!("./{}", source.folder())).collect();
        let mut launch = self.launch.clone();
        launch.args(before);
        launch.args([format!("./{}", program.driver.as_ref().unwrap_or(&program.entry))]);
        launch.env.push(("NIMGRADE_FOLDERS", Vec::from_iter(folders).join("\n").into()));
        launch
    }

    fn check(&self, workspace: &Workspace, scratch: &Scratch, program: &Program) -> Result<Vec<Diagnostic>> {
        // Loading `site` can take several times as long as the rest.
        let mut check = self.starting(program, &["-S", START_FILE]);
        check.args(program.sources.iter().map(|source| format!("./{}", source.path)));
        let (compiled, output) = child::run_to_end(workspace, &check, scratch)?;
        if compiled {
            return Ok(Vec::new());
        }
        let errors = Diagnostic::parse_all(&output);
        ensure!(!errors.is_empty(), "Python could not be started: {output}");
        Ok(errors)
    }

    fn process<'a>(
        &self,
        workspace: &'a Workspace,
        scratch: Scratch,
        settings: &Settings,
        program: &Program,
        words: &BTreeSet<String>,
    ) -> Result<Process<'a>> {
        let is_plain = !has_any(words, &NOT_PLAIN);
        // The host for a plain program loads `site` itself.
        let mut forks =
            self.starting(program, if is_plain { &["-S", FORKS_FILE, "plain"] } else { &[FORKS_FILE, "any"] });
        // One that is loaded early would hide a student's own file of any name that it loads in turn.
        let own_files = program.sources.iter().filter(|file| file.path != PROBE_FILE).count();
        if own_files == 1 && !program.data.iter().any(|file| file.path.ends_with(".py")) {
            forks.args(SHARED_MODULES.iter().filter(|module| words.contains(**module)));
        }

        let take_crash = Box::new(|output: &mut String, folder: &Path| Ok(traceback::take(output, folder)));
        let mut launch = self.starting(program, &[]);
        launch.env.extend(variables(words));
        let forker = Forker::Interpreter(forks.args);
        let alone = vec![("PYTHONPATH", scratch.path().join(SITE_FOLDER).into())];
        Ok(Process::new(workspace, launch, scratch, settings.limits, take_crash)?.forking(forker).alone_with(alone))
    }
}

fn lay_out(workspace: &Workspace, program: &Program) -> Result<Scratch> {
    let scratch = workspace.scratch()?;
    for source in &program.sources {
        scratch.write(&source.path, as_utf8(&source.text).as_bytes())?;
    }
    scratch.write(&format!("{SITE_FOLDER}/sitecustomize.py"), include_bytes!("start.py"))?;
    scratch.write(&format!("{SITE_FOLDER}/locks.py"), include_bytes!("locks.py"))?;
    scratch.write(START_FILE, include_bytes!("start.py"))?;
    scratch.write(FORKS_FILE, include_bytes!("forks.py"))?;
    scratch.furnish(&program.data)?;
    Ok(scratch)
}

/// A file is written as UTF-8 however it was saved, so a comment in its first two lines must not name another encoding.
pub fn as_utf8(text: &str) -> String {
    let line = |(at, line): (usize, &str)| {
        let may_declare = at < 2 && line.trim_start().starts_with('#');
        if may_declare { line.replace("coding", "CODING") } else { line.to_owned() }
    };
    text.split_inclusive('\n').enumerate().map(line).collect()
}

/// What `start.py` needs to know of the program.
fn variables(words: &BTreeSet<String>) -> Vec<(&'static str, OsString)> {
    let mut variables = Vec::new();
    if has_any(words, &DATES) {
        variables.push((forks::REAL_TIME, "1".into()));
    }
    if has_any(words, &["multiprocessing", "ProcessPoolExecutor"]) {
        variables.push(("NIMGRADE_LOCKS", format!("{SITE_FOLDER}/locks.py").into()));
    }
    variables
}

fn words(settings: &Settings, program: &Program) -> BTreeSet<String> {
    let provided: Vec<_> = settings.provided_as(".py").map(|file| encoding::decode(&file.bytes)).collect();
    let texts = program.sources.iter().map(|file| &file.text).chain(&provided);
    texts
        .flat_map(|text| program.language.syntax().tokens(text))
        .filter_map(|token| token.word())
        .map(str::to_owned)
        .collect()
}

fn has_any(words: &BTreeSet<String>, listed: &[&str]) -> bool {
    listed.iter().any(|word| words.contains(*word))
}

fn is_seeded(words: &BTreeSet<String>, program: &Program) -> bool {
    let reads_clock = program.sources.iter().any(|file| file.text.contains("time()"));
    let may_hash_objects = words.contains("class") && has_any(words, &SETS);
    ![&UNSEEDED[..], &THREADS, &DATES].iter().any(|listed| has_any(words, listed)) && !may_hash_objects && !reads_clock
}
