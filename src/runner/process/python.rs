//! Python submissions.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use super::Process;
use crate::intake::{SourceFile, Submission};
use crate::lab::Lab;
use crate::lab::settings::Language;
use crate::program::{Crash, Frame, Limit, Overrun, Place, Stop};
use crate::runner::Workshop;
use crate::runner::child::{self, Launch};
use crate::runner::diagnostic::Diagnostic;

const TRACEBACK: &str = "Traceback (most recent call last):";
const START_FILE: &str = "nimgrade_start.py";
const START: &str = include_str!("start.py");

/// The real interpreter behind `python3`, which is often a shim that the sandbox could not run.
pub fn interpreter(command: &Path) -> Result<Launch> {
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
    ];
    launch.env.extend(settings.map(|(name, value)| (name, value.into())));
    launch.path.extend(paths[0].parent().map(Path::to_owned));
    Ok(launch)
}

pub struct Python(Launch);

impl Python {
    pub fn find() -> Result<Self> {
        let mut found =
            ["python3", "python", "py"].into_iter().filter_map(|name| interpreter(&which::which(name).ok()?).ok());
        found.next().map(Self).context("no Python 3 was found on PATH")
    }

    pub fn path(&self) -> &Path {
        &self.0.program
    }

    pub fn build<'a>(
        &self,
        workshop: &'a Workshop,
        lab: &Lab,
        submission: &Submission,
    ) -> Result<Result<Process<'a>, Vec<Diagnostic>>> {
        let sources: Vec<&SourceFile> = submission.own_sources(lab, Language::Python).collect();
        let imported = |source: &SourceFile| {
            let lines = sources.iter().filter(|other| other.path != source.path).flat_map(|other| other.text.lines());
            lines
                .filter(|line| line.contains("import "))
                .any(|line| line.split([' ', ',']).any(|word| word == source.stem()))
        };
        let named =
            |source: &SourceFile| [&lab.java.class, "main"].iter().any(|name| source.stem().eq_ignore_ascii_case(name));
        let main = sources
            .iter()
            .min_by_key(|source| (source.stem().contains("test"), imported(source), !named(source), source.path.len()));
        let main = format!("./{}", main.context("there is no Python file")?.path);
        let scratch = workshop.scratch()?;
        for source in &sources {
            scratch.write(&source.path, source.text.as_bytes())?;
        }
        scratch.write(START_FILE, START.as_bytes())?;
        let mut launch = self.0.clone();
        launch.args([START_FILE, &main]);
        let mut check = launch.clone();
        check.args(["--check"]);
        let (compiled, output) = child::run_to_end(workshop, &check, &scratch)?;
        let errors = Diagnostic::parse_all(&output);
        ensure!(compiled || !errors.is_empty(), "Python could not be started: {output}");
        Ok(if compiled { Ok(Process::new(workshop, launch, scratch, lab.limits, None)?) } else { Err(errors) })
    }
}

/// Cuts the traceback of an uncaught exception off the end of `output`.
pub fn take_traceback(output: &mut String, folder: &Path) -> Option<Stop> {
    let whole = output.split_off(output.find(TRACEBACK)?);
    let trace = whole.rsplit(TRACEBACK).next()?;
    let frame = |line: &str| {
        let (file, rest) = line.trim().strip_prefix("File \"")?.split_once("\", line ")?;
        let (line, method) = rest.split_once(", in ")?;
        let path = Path::new(file).strip_prefix(folder).unwrap_or(Path::new(file));
        let own = path.is_relative() && !file.starts_with('<') && !path.ends_with(START_FILE);
        let file = path.to_string_lossy().replace('\\', "/").trim_start_matches("./").to_owned();
        Some(Frame {
            method: method.to_owned(),
            place: line.parse().ok().filter(|_| own).map(|line| Place { file, line }),
        })
    };
    let frames = trace.lines().rev().filter_map(frame).collect();
    let last =
        trace.lines().find(|line| !line.is_empty() && !line.starts_with(char::is_whitespace)).unwrap_or("an exception");
    let (kind, message) = last.split_once(": ").unwrap_or((last, ""));
    Some(match kind {
        "MemoryError" => Stop::Over(Overrun { limit: Limit::Memory, frames, costly: true }),
        _ => Stop::Crashed(Crash { kind: kind.to_owned(), message: message.to_owned(), frames }),
    })
}
