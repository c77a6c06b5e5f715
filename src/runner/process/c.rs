//! C submissions.

use std::env::consts::EXE_SUFFIX;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::{Process, command};
use crate::intake::Submission;
use crate::lab::Lab;
use crate::lab::settings::Language;
use crate::runner::child::{self, Launch};
use crate::runner::diagnostic::Diagnostic;
use crate::runner::{Workshop, platform};

pub fn find_compiler() -> Result<PathBuf> {
    ["cc", "gcc", "clang"]
        .into_iter()
        .find_map(|name| which::which(name).ok())
        .context("no C compiler (cc, gcc or clang) was found on PATH")
}

pub fn build<'a>(
    workshop: &'a Workshop,
    lab: &Lab,
    submission: &Submission,
) -> Result<Result<Process<'a>, Vec<Diagnostic>>> {
    let scratch = workshop.scratch()?;
    for source in submission.files.iter().filter(|source| source.has_extension("c") || source.has_extension("h")) {
        scratch.write(&source.path, source.text.as_bytes())?;
    }
    let name = format!("nimgrade-program{EXE_SUFFIX}");
    let mut compile = command::installed(find_compiler()?)?;
    compile.args(["-w", "-fdiagnostics-color=never", "-o", &name]);
    // With `./`, a file's name cannot be taken for an option.
    compile.args(submission.own_sources(lab, Language::C).map(|source| format!("./{}", source.path)));
    compile.args(["-lm"]);
    let (compiled, output) = child::run_to_end(workshop, &compile, &scratch)?;
    if !compiled {
        let errors = Diagnostic::parse_all(&output);
        ensure!(
            !errors.is_empty() && !output.contains("No space left"),
            "the C compiler failed, but on no line of the submission: {output}"
        );
        return Ok(Err(errors));
    }
    let program = scratch.path().join(name);
    // The confined linker may not change permissions.
    platform::set_mode(&program, 0o755)?;
    Ok(Ok(Process::new(workshop, Launch::new(program, Vec::new()), scratch, lab.limits, None)?))
}
