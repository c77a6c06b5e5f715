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
use super::probe::Grammar;
use super::tokens::Comments;
use super::{Language, Survey, Tool, Toolchain};
use crate::model::source::SourceFile;
use crate::model::subject::Stop;
use crate::sandbox::Workspace;
use crate::sandbox::child::Launch;

const GRAMMAR: Grammar = Grammar {
    parser: || tree_sitter_python::LANGUAGE.into(),
    has_braces: false,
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
