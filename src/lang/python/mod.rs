//! Python submissions.

mod library;
mod mends;
mod notation;
mod oracle;
mod routines;
mod survey;
mod toolchain;
mod traceback;

use std::path::Path;

use anyhow::Result;

use self::toolchain::{Interpreter, PROBE_FILE, interpreter};
use super::mending::{Mend, Stumble};
use super::probe::Probes;
use super::{Coaching, FileSurvey, Language, Parts, Tool, Toolchain, Tooling, Traits, syntax};
use crate::model::source::SourceFile;
use crate::model::subject::Stop;
use crate::sandbox::Workspace;
use crate::sandbox::child::Launch;

const PROBES: Probes = Probes {
    probe_file: PROBE_FILE,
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

    fn traits(&self) -> &'static Traits {
        &Traits {
            syntax: syntax::PYTHON,
            extensions: &["py"],
            header_extensions: &[],
            sibling: None,
            parts: Parts::Modules,
        }
    }

    fn survey(&self, file: &SourceFile) -> FileSurvey {
        survey::survey(file, &syntax::PYTHON.tokens(&file.text))
    }

    fn starter(&self, _: &str) -> SourceFile {
        SourceFile { path: "main.py".to_owned(), text: "# TODO: write your program here.\n".to_owned() }
    }

    fn empty_library(&self, name: &str) -> Option<SourceFile> {
        Some(SourceFile { path: format!("{name}.py"), text: "# Write your code here.\n".to_owned() })
    }
}

impl Tooling for Python {
    fn find_tool(&self) -> Result<Tool> {
        Ok(Tool::at(&Interpreter::find()?.0.program))
    }

    fn prepare(&self, _: &Workspace, _: usize) -> Result<Box<dyn Toolchain>> {
        Ok(Box::new(Interpreter::find()?))
    }

    fn take_crash(&self, output: &mut String, folder: &Path) -> Result<Option<Stop>> {
        Ok(traceback::take(output, folder))
    }

    fn installation(&self, program: &Path) -> Option<Result<Launch>> {
        let version = program.file_stem()?.to_str()?.strip_prefix("python")?;
        version.chars().all(|c| c.is_ascii_digit()).then(|| interpreter(program))
    }
}

impl Coaching for Python {
    fn mends(&self, stumble: &Stumble<'_>) -> Vec<Mend> {
        mends::propose(stumble)
    }

    fn probes(&self) -> Option<&'static Probes> {
        Some(&PROBES)
    }
}
