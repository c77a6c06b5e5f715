//! C submissions.

mod calls;
pub mod compiler;
mod crash;
pub mod driver;
mod layout;
mod lines;
mod linker;
pub mod mends;
mod messages;
pub mod oracle;
mod recent;
pub mod reports;
mod sanitised;
pub mod survey;
#[cfg(all(test, target_os = "linux", target_env = "gnu"))]
mod tests;
mod toolchain;

use anyhow::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use self::driver::{Dialect, Driver};
use super::mending::{Mend, Stumble};
use super::probe::Probes;
use super::{Coaching, FileSurvey, Language, Parts, Program, Tool, Toolchain, Tooling, Traits, syntax};
use crate::model::finding::Symptom;
use crate::model::source::{Place, SourceFile};
use crate::sandbox::Workspace;

const STARTER: &str =
    "#include <stdio.h>\n\nint main(void) {\n    /* TODO: write your program here. */\n    return 0;\n}\n";
const DIALECT: Driver = Driver {
    name: "C",
    commands: ["cc", "gcc", "clang"],
    // Without `-x`, `MAIN.C` would be C++. The others let pass what older compilers do, as in editors for Windows.
    flags: &[
        "-xc",
        "-std=gnu17",
        "-fcommon",
        "-Wno-error=implicit-function-declaration",
        "-Wno-error=implicit-int",
        "-Wno-error=int-conversion",
        "-Wno-error=incompatible-pointer-types",
    ],
    settings: |settings| &settings.c,
    dialects: &[
        // What gcc has only warned of up to 13.
        Dialect { is_another_standard: false, flags: &["-fpermissive", "-Wno-error=return-type", "-w"] },
        // C23, as gcc has it by default from 15 on. The rest makes up for an older compiler.
        Dialect {
            is_another_standard: true,
            flags: &["-std=gnu2x", "-includestdbool.h", "-includeassert.h", "-Dnullptr=((void*)0)"],
        },
    ],
    checks_by_linking: true,
    warns_in_own_pass: true,
};

pub const PROBES: Probes = Probes {
    probe_file: "nimgrade-probe.h",
    probe_source: include_str!("probe.h"),
    probe: "nimgrade_",
    probe_class: "",
    and: "&&",
    or: "||",
    not: "!",
    keyboard: None,
    most_runs: 600,
    most_tested: 2,
};

#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Compiler")]
pub struct Settings {
    /// For the compiler and the linker, such as "-std=c11" or "-Werror".
    #[serde(default)]
    pub flags: Vec<String>,
    /// The one compiler to use, such as "clang" or "gcc-13". Without it, any that is installed may build a program.
    pub compiler: Option<String>,
    /// The one standard to use, such as "c11" or "c++20".
    pub standard: Option<String>,
}

impl Settings {
    /// A key of the table `[c]` or `[cpp]`, and what is wrong with it.
    pub fn flaw(&self, table: &str) -> Option<(&'static str, &'static str)> {
        let is_cpp = table == "cpp";
        let is_compiler = |name: &str| {
            let (family, version) = name.split_once('-').unwrap_or((name, "0"));
            let families = if is_cpp { ["g++", "clang++"] } else { ["gcc", "clang"] };
            families.contains(&family) && version.parse::<u8>().is_ok()
        };
        let is_standard = |name: &str| {
            let rest = name.strip_prefix("gnu").or_else(|| name.strip_prefix('c')).unwrap_or("");
            let year = if is_cpp { rest.strip_prefix("++").unwrap_or("") } else { rest };
            year.len() == 2 && year.starts_with(|c: char| c.is_ascii_digit()) && year.chars().all(char::is_alphanumeric)
        };
        if !self.compiler.as_deref().is_none_or(is_compiler) {
            return Some(("compiler", "name gcc or clang for C, and g++ or clang++ for C++, perhaps as in \"gcc-13\""));
        }
        let advice = "name a standard as in \"c11\" or \"gnu17\" for C, and \"c++20\" for C++";
        (!self.standard.as_deref().is_none_or(is_standard)).then_some(("standard", advice))
    }

    /// Whether a warning fails a program.
    fn is_strict(&self) -> bool {
        self.flags.iter().any(|flag| flag.starts_with("-Werror") || flag == "-pedantic-errors")
    }

    /// Its standard and its flags, as a compiler is given them.
    fn options(&self) -> Vec<String> {
        self.standard.iter().map(|standard| format!("-std={standard}")).chain(self.flags.iter().cloned()).collect()
    }
}

pub struct C;

impl Language for C {
    fn name(&self) -> &'static str {
        "C"
    }

    fn traits(&self) -> &'static Traits {
        &Traits {
            syntax: syntax::C,
            extensions: &["c"],
            header_extensions: &["h"],
            sibling: Some(&super::cpp::Cpp),
            parts: Parts::Objects,
        }
    }

    fn survey(&self, file: &SourceFile) -> FileSurvey {
        survey::survey(&Self, file)
    }

    fn without_notes(&self, program: &Program) -> Option<Program> {
        const NOTES: [&str; 4] = ["stderr", "perror", "cerr", "clog"];
        program.sources.iter().flat_map(SourceFile::words).find(|word| NOTES.contains(word))?;
        let (mut copy, path) = (program.clone(), format!("nimgrade-quiet.{}", program.language.extension()));
        copy.sources.push(SourceFile { path, text: include_str!("quiet.c").to_owned() });
        Some(copy)
    }

    fn empty_library(&self, name: &str) -> SourceFile {
        SourceFile { path: format!("{name}.c"), text: "/* TODO: write your functions here. */\n".to_owned() }
    }

    fn starter(&self, _: &str) -> SourceFile {
        SourceFile { path: "main.c".to_owned(), text: STARTER.to_owned() }
    }
}

impl Tooling for C {
    fn find_tool(&self) -> Result<Tool> {
        DIALECT.tool()
    }

    fn prepare(&self, _: &Workspace, _: usize) -> Result<Box<dyn Toolchain>> {
        DIALECT.prepare()
    }
}

impl Coaching for C {
    fn mends(&self, stumble: &Stumble<'_>) -> Vec<Mend> {
        mends::propose(stumble, false)
    }

    fn probes(&self) -> Option<&'static Probes> {
        Some(&PROBES)
    }

    fn advise(&self, symptom: Symptom, files: &[&SourceFile]) -> Option<(&'static str, Place)> {
        let (hint, fits): (_, fn(&str) -> bool) = match symptom {
            Symptom::WaitsForMore => (
                "This scanf format ends in white space, so scanf reads on until it finds something that is not. Remove the space or \\n at its end.",
                |format| format.ends_with(' ') || format.ends_with("\\n"),
            ),
            Symptom::SkipsRead => (
                "%c also reads the line break that an earlier scanf has left. Put a space before it: \" %c\".",
                |format| format.starts_with("%c"),
            ),
        };
        let format_fits =
            |line: &str| line.split_once("scanf").and_then(|(_, call)| call.split('"').nth(1)).is_some_and(fits);
        Some((hint, super::find_line(files, format_fits)?))
    }
}
