//! Python submissions.

mod library;
mod mends;
mod notation;
mod oracle;
mod survey;
mod traceback;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use super::diagnostic::Diagnostic;
use super::forks::Host;
use super::mending::{Mend, Stumble};
use super::probe::Grammar;
use super::process::Process;
use super::tokens::Comments;
use super::{Built, Language, Program, Settings, Survey, Tool, Toolchain};
use crate::base::encoding;
use crate::model::oracle::Oracle;
use crate::model::source::SourceFile;
use crate::model::subject::Stop;
use crate::sandbox::Workspace;
use crate::sandbox::child::{self, Launch};

const START_FILE: &str = "nimgrade_start.py";
const START: &str = include_str!("start.py");
const FORKS_FILE: &str = "nimgrade_forks.py";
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
const UNSEEDED: [&str; 19] = [
    "os",
    "subprocess",
    "multiprocessing",
    "threading",
    "concurrent",
    "asyncio",
    "datetime",
    "secrets",
    "uuid",
    "SystemRandom",
    "numpy",
    "perf_counter",
    "monotonic",
    "process_time",
    "strftime",
    "localtime",
    "gmtime",
    "ctime",
    "asctime",
];
/// A set of a program's own objects is in the order of their addresses, which differ from start to start.
const SETS: [&str; 2] = ["set", "frozenset"];

const GRAMMAR: Grammar = Grammar {
    parser: || tree_sitter_python::LANGUAGE.into(),
    has_braces: false,
    probe_file: "nimgrade_probe.py",
    probe_source: include_str!("probe.py"),
    // An import statement would need a line of its own.
    probe: "__import__('nimgrade_probe')",
    probe_class: "NimgradeProbe",
    and: "and",
    or: "or",
    not: "not ",
    keyboard: None,
    most_runs: 300,
    most_tested: 1,
};

pub struct Python;

impl Language for Python {
    fn name(&self) -> &'static str {
        "Python"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["py"]
    }

    fn find_tool(&self) -> Result<Tool> {
        Ok(Tool::at(&Interpreter::find()?.0.program))
    }

    fn prepare(&self, _: &Workspace, _: usize) -> Result<Box<dyn Toolchain>> {
        Ok(Box::new(Interpreter::find()?))
    }

    fn survey(&self, file: &SourceFile) -> Survey {
        survey::survey(file, &self.tokens(&file.text))
    }

    fn starter(&self, _: &str) -> SourceFile {
        SourceFile { path: "main.py".to_owned(), text: "# TODO: write your program here.\n".to_owned() }
    }

    fn comments(&self) -> Comments {
        Comments::Hash
    }

    fn empty_library(&self, name: &str) -> Option<SourceFile> {
        Some(SourceFile { path: format!("{name}.py"), text: "# Write your code here.\n".to_owned() })
    }

    fn loads_sources(&self) -> bool {
        true
    }

    fn empty_comment(&self) -> &'static str {
        "#"
    }

    fn bare_code(&self, text: &str) -> String {
        let code = text.lines().filter(|line| !line.trim_start().starts_with('#'));
        code.flat_map(|line| line.split("  #").next().unwrap_or("").split_whitespace()).collect()
    }

    fn grammar(&self) -> Option<&'static Grammar> {
        Some(&GRAMMAR)
    }

    fn mends(&self, stumble: &Stumble<'_>) -> Vec<Mend> {
        mends::propose(stumble)
    }

    fn take_crash(&self, output: &mut String, folder: &Path) -> Result<Option<Stop>> {
        Ok(traceback::take(output, folder))
    }

    fn installation(&self, program: &Path) -> Option<Result<Launch>> {
        let version = program.file_stem()?.to_str()?.strip_prefix("python")?;
        version.chars().all(|c| c.is_ascii_digit()).then(|| interpreter(program))
    }
}

/// The real interpreter behind `python3`, which is often a shim that the sandbox could not run.
fn interpreter(command: &Path) -> Result<Launch> {
    const WHERE: &str = "import sys; print(sys.executable, sys.prefix, sys.base_prefix, sep='\\n')";
    let output = Command::new(command)
        .args(["-I", "-X", "utf8", "-c", WHERE])
        .current_dir(std::env::temp_dir())
        .stdin(Stdio::null())
        .output();
    let output = output.with_context(|| format!("cannot start {}", command.display()))?;
    let paths: Vec<PathBuf> = String::from_utf8_lossy(&output.stdout).lines().map(PathBuf::from).collect();
    ensure!(output.status.success() && paths.len() == 3, "{} is not a working Python 3", command.display());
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
    ];
    launch.env.extend(settings.map(|(name, value)| (name, value.into())));
    launch.path.extend(paths[0].parent().map(Path::to_owned));
    Ok(launch)
}

struct Interpreter(Launch);

impl Interpreter {
    fn find() -> Result<Self> {
        let mut found =
            ["python3", "python", "py"].into_iter().filter_map(|name| interpreter(&which::which(name).ok()?).ok());
        found.next().map(Self).context("no Python 3 was found on PATH")
    }
}

impl Toolchain for Interpreter {
    fn oracle<'a>(&'a self, workspace: &'a Workspace, program: &Program) -> Result<Option<Box<dyn Oracle + 'a>>> {
        Ok(Some(Box::new(oracle::PythonOracle::start(workspace, self.0.clone(), program)?)))
    }

    fn build<'a>(&'a self, workspace: &'a Workspace, settings: &Settings, program: &Program) -> Result<Built<'a>> {
        let scratch = workspace.scratch()?;
        for source in &program.sources {
            scratch.write(&source.path, source.text.as_bytes())?;
        }
        scratch.write(START_FILE, START.as_bytes())?;
        scratch.write(FORKS_FILE, include_bytes!("forks.py"))?;
        scratch.furnish(&program.data)?;
        let main = format!("./{}", program.driver.as_ref().unwrap_or(&program.entry));
        let folders: BTreeSet<String> = program.sources.iter().map(|source| format!("./{}", source.folder())).collect();
        let launch = |file: &str, mode: &str| {
            let mut launch = self.0.clone();
            launch.args([file, mode, &main]);
            launch.env.push(("NIMGRADE_FOLDERS", Vec::from_iter(folders.clone()).join("\n").into()));
            launch
        };
        let mut check = launch(START_FILE, "check");
        // Loading `site` can take several times as long as the rest.
        check.args.insert(0, "-S".into());
        check.args(program.sources.iter().map(|source| format!("./{}", source.path)));
        let (compiled, output) = child::run_to_end(workspace, &check, &scratch)?;
        let errors = Diagnostic::parse_all(&output);
        ensure!(compiled || !errors.is_empty(), "Python could not be started: {output}");
        if !compiled {
            let version = errors[0].message.rsplit_once(" (in ").and_then(|(_, rest)| rest.strip_suffix(')'));
            let doubt = version.map(|version| format!("It does not compile in {version}, but may in a newer one."));
            return Ok(Built { doubt, ..Built::failing(errors) });
        }
        if !settings.wanted.called.is_empty() {
            let module = library::Module::new(workspace, self.0.clone(), scratch, settings, program)?;
            return Ok(Built::running(module));
        }
        let take_crash = Box::new(|output: &mut String, folder: &Path| Python.take_crash(output, folder));
        let process = Process::new(workspace, launch(START_FILE, "run"), scratch, settings.limits, take_crash)?;

        let provided: Vec<_> = settings.provided_as(".py").map(|file| encoding::decode(&file.bytes)).collect();
        let texts = program.sources.iter().map(|file| &file.text).chain(&provided);
        let words: BTreeSet<&str> =
            texts.flat_map(|text| Python.tokens(text)).filter_map(|token| token.word()).collect();
        let has_any = |listed: &[&str]| listed.iter().any(|word| words.contains(word));
        let mut forks = launch(FORKS_FILE, if has_any(&NOT_PLAIN) { "any" } else { "plain" });
        if !has_any(&NOT_PLAIN) {
            // That host loads `site` itself.
            forks.args.insert(0, "-S".into());
        }
        // One that is loaded early would hide a student's own file of any name that it loads in turn.
        let own = program.sources.iter().filter(|file| file.path != GRAMMAR.probe_file);
        let is_one_file = own.count() == 1 && !program.data.iter().any(|file| file.path.ends_with(".py"));
        forks.args(SHARED_MODULES.iter().filter(|module| is_one_file && words.contains(*module)));
        let may_hash_objects = has_any(&["class"]) && has_any(&SETS);
        let is_seeded = !has_any(&UNSEEDED) && !may_hash_objects;
        Ok(Built { is_seeded, ..Built::running(process.forking(Host::Interpreter(forks.args))) })
    }
}
