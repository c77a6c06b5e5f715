//! C submissions.

pub mod compiler;
mod crash;
mod linker;
pub mod mends;
mod messages;
pub mod survey;
#[cfg(all(test, target_os = "linux", target_env = "gnu"))]
mod tests;

use anyhow::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use self::compiler::Driver;
use super::mending::{Mend, Stumble};
use super::{Coaching, FileSurvey, Language, Parts, Tool, Toolchain, Tooling, Traits, syntax};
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
        "-fcommon",
        "-Wno-error=implicit-function-declaration",
        "-Wno-error=implicit-int",
        "-Wno-error=int-conversion",
        "-Wno-error=incompatible-pointer-types",
    ],
    lab_flags: |settings| &settings.c.flags,
    lenience: &[],
    warns_in_own_pass: true,
};

#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Compiler")]
pub struct Settings {
    /// For the compiler and the linker, such as "-std=c11" or "-Werror".
    #[serde(default)]
    pub flags: Vec<String>,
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

    fn starter(&self, _: &str) -> SourceFile {
        SourceFile { path: "main.c".to_owned(), text: STARTER.to_owned() }
    }
}

impl Tooling for C {
    fn find_tool(&self) -> Result<Tool> {
        Ok(Tool::at(&DIALECT.find()?))
    }

    fn prepare(&self, _: &Workspace, _: usize) -> Result<Box<dyn Toolchain>> {
        DIALECT.prepare()
    }
}

impl Coaching for C {
    fn mends(&self, stumble: &Stumble<'_>) -> Vec<Mend> {
        mends::propose(stumble, false)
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
