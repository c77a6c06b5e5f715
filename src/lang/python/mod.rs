//! Python submissions.

mod demo;
mod library;
mod mends;
mod newer;
mod notation;
mod routines;
mod suite;
mod survey;
mod toolchain;
mod traceback;

use std::path::Path;

use anyhow::Result;
use schemars::JsonSchema;
use serde::Deserialize;
use walkdir::WalkDir;

use self::toolchain::{Interpreter, PROBE_FILE, interpreter};
use super::mending::{Mend, Stumble};
use super::probe::Probes;
use super::{Coaching, FileSurvey, Language, Parts, Program, Tool, Toolchain, Tooling, Traits, syntax};
use crate::model::source::SourceFile;
use crate::model::subject::{Crash, Stop};
use crate::sandbox::Workspace;
use crate::sandbox::child::Launch;

/// Errors that every Python has for a value of the wrong type.
const MISUSED_VALUES: [&str; 5] =
    ["is not iterable", "is not subscriptable", "is not callable", "can only concatenate", "unsupported operand"];
const PROBES: Probes = Probes {
    probe_file: PROBE_FILE,
    probe_source: include_str!("probe.py"),
    // An import statement would need a line of its own.
    probe: "__import__('nimgrade_probe').",
    probe_class: "NimgradeProbe",
    and: "and",
    or: "or",
    not: "not ",
    keyboard: None,
    most_runs: 300,
    most_tested: 1,
};

#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "Python")]
pub struct Settings {
    /// The packages that programs may import, as pip names them, such as "numpy".
    pub packages: Vec<String>,
}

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

    fn without_demos(&self, program: &Program) -> Vec<Program> {
        demo::without_demos(program)
    }

    fn without_notes(&self, program: &Program) -> Option<Program> {
        program.replacing(&[
            ("sys.stderr", "__import__('io').StringIO()"),
            ("import logging", "import logging; logging.disable()"),
            ("traceback.print_exc", "traceback.format_exc"),
        ])
    }

    fn empty_library(&self, name: &str) -> SourceFile {
        SourceFile { path: format!("{name}.py"), text: "# Write your code here.\n".to_owned() }
    }
}

impl Tooling for Python {
    fn find_tool(&self) -> Result<Tool> {
        let Interpreter { launch, minor, .. } = Interpreter::find()?;
        let tool = Tool::at(&launch.program);
        // A package that is installed changes its folder's date.
        let folders =
            launch.readable.iter().flat_map(|lib| WalkDir::new(lib).max_depth(2).sort_by_file_name()).flatten();
        let packages = folders.filter(|folder| folder.file_name().to_string_lossy().ends_with("-packages"));
        let identity = packages.map(|folder| Tool::at(folder.path()).identity).chain([tool.identity]).collect();
        Ok(Tool { description: format!("3.{minor} in {}", tool.description), identity })
    }

    fn prepare(&self, _: &Workspace, _: usize) -> Result<Box<dyn Toolchain>> {
        Ok(Box::new(Interpreter::find()?))
    }

    fn take_crash(&self, output: &mut String, folder: &Path) -> Result<Option<Stop>> {
        Ok(traceback::take(output, folder))
    }

    fn installation(&self, program: &Path) -> Option<Result<Launch>> {
        let version = program.file_stem()?.to_str()?.strip_prefix("python")?;
        version.chars().all(|c| c.is_ascii_digit()).then(|| Ok(interpreter(program)?.launch))
    }
}

impl Coaching for Python {
    fn mends(&self, stumble: &Stumble<'_>) -> Vec<Mend> {
        mends::propose(stumble)
    }

    fn doubt(&self, crash: &Crash) -> Option<String> {
        newer::doubt_on_crash(crash)
    }

    fn is_known_mistake(&self, crash: &Crash) -> bool {
        // On an older Python, `list[int]` and `int | None` give errors of the same form.
        let is_about_a_type = crash.message.contains("'type'");
        let misuses_value = MISUSED_VALUES.iter().any(|words| crash.message.contains(words)) && !is_about_a_type;
        crash.short_kind() == "UnboundLocalError" || (crash.short_kind() == "TypeError" && misuses_value)
    }

    fn probes(&self) -> Option<&'static Probes> {
        Some(&PROBES)
    }
}
