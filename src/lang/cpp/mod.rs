//! C++ submissions, which are built as C is.

use std::path::Path;

use anyhow::Result;

use super::c::driver::{Dialect, Driver};
use super::c::{C, mends, survey};
use super::mending::{Mend, Stumble};
use super::probe::Probes;
use super::{Coaching, FileSurvey, Language, Parts, Program, Tool, Toolchain, Tooling, Traits, syntax};
use crate::model::finding::Symptom;
use crate::model::source::{Place, SourceFile};
use crate::model::subject::{Crash, Stop};
use crate::sandbox::Workspace;

const STARTER: &str = "#include <iostream>\n\nint main() {\n    // TODO: write your program here.\n    return 0;\n}\n";
/// What <iostream> brings along in Microsoft's and Apple's libraries.
const BROUGHT_ALONG: &[&str] = &[
    "-includealgorithm",
    "-includeclimits",
    "-includecmath",
    "-includecstdint",
    "-includecstring",
    "-includectime",
    "-includelimits",
];
const DIALECT: Driver = Driver {
    name: "C++",
    commands: ["c++", "g++", "clang++"],
    flags: &["-xc++", "-std=gnu++17"],
    settings: |settings| &settings.cpp,
    dialects: &[
        Dialect { is_another_standard: false, flags: BROUGHT_ALONG },
        Dialect { is_another_standard: true, flags: &["-std=gnu++2a"] },
        // The default of gcc up to 10, where `size`, `data` and `byte` are still free names.
        Dialect { is_another_standard: true, flags: &["-std=gnu++14"] },
    ],
    checks_by_linking: false,
    warns_in_own_pass: false,
};
/// How the libraries of gcc and of clang begin to report an exception that nothing caught.
const UNCAUGHT: [&str; 2] =
    ["terminate called after throwing an instance of '", "libc++abi: terminating due to uncaught exception of type "];

pub struct Cpp;

impl Language for Cpp {
    fn name(&self) -> &'static str {
        "C++"
    }

    fn key(&self) -> String {
        "cpp".to_owned()
    }

    fn traits(&self) -> &'static Traits {
        &Traits {
            syntax: syntax::CPP,
            extensions: &["cpp", "cc", "cxx", "c++"],
            header_extensions: &["h", "hpp", "hh", "hxx", "tpp"],
            sibling: Some(&C),
            parts: Parts::Objects,
        }
    }

    fn survey(&self, file: &SourceFile) -> FileSurvey {
        survey::survey(&Self, file)
    }

    fn without_notes(&self, program: &Program) -> Option<Program> {
        C.without_notes(program)
    }

    fn empty_library(&self, name: &str) -> SourceFile {
        SourceFile { path: format!("{name}.cpp"), text: "// TODO: write your code here.\n".to_owned() }
    }

    fn starter(&self, _: &str) -> SourceFile {
        SourceFile { path: "main.cpp".to_owned(), text: STARTER.to_owned() }
    }
}

impl Tooling for Cpp {
    fn find_tool(&self) -> Result<Tool> {
        DIALECT.tool()
    }

    fn prepare(&self, _: &Workspace, _: usize) -> Result<Box<dyn Toolchain>> {
        DIALECT.prepare()
    }

    fn take_crash(&self, output: &mut String, _: &Path) -> Result<Option<Stop>> {
        let Some((at, opening)) = UNCAUGHT.iter().find_map(|opening| Some((output.rfind(opening)?, opening))) else {
            return Ok(None);
        };
        let report = output.split_off(at).split_off(opening.len());
        let (kind, message) = report.split_once('\'').or_else(|| report.split_once(": ")).unwrap_or((&report, ""));
        let hint =
            (kind == "std::invalid_argument").then_some("stoi and stod throw this for text that is not a number.");
        let message = message.trim().trim_start_matches("what():").trim().to_owned();
        Ok(Some(Stop::Crashed(Crash { kind: kind.trim().to_owned(), message, hint, ..Crash::default() })))
    }
}

impl Coaching for Cpp {
    fn mends(&self, stumble: &Stumble<'_>) -> Vec<Mend> {
        mends::propose(stumble, true)
    }

    fn most_trial_compiles(&self) -> usize {
        4
    }

    fn probes(&self) -> Option<&'static Probes> {
        C.probes()
    }

    fn advise(&self, symptom: Symptom, files: &[&SourceFile]) -> Option<(&'static str, Place)> {
        const HINT: &str = "getline reads the line break that an earlier >> has left. Use getline(cin >> ws, text).";
        let reads_line = super::find_line(files, |line| line.contains("getline") && line.contains("cin"));
        let is_mixed =
            symptom == Symptom::SkipsRead && super::find_line(files, |line| line.contains("cin >>")).is_some();
        reads_line.filter(|_| is_mixed).map(|place| (HINT, place)).or_else(|| C.advise(symptom, files))
    }
}
