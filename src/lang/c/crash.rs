//! The line of a crash, from a second build that has line numbers and reports its stack.

use anyhow::{Context, Result};

use super::compiler::EXECUTABLE;
use super::lines::Lines;
use crate::lang::{Program, Settings, Toolchain};
use crate::model::input::Input;
use crate::model::source::{Place, SourceFile};
use crate::model::subject::Invocation;
use crate::sandbox::Workspace;

/// `None` if the copy does not crash, as may happen where memory is misused.
pub fn place(
    toolchain: &dyn Toolchain,
    workspace: &Workspace,
    settings: &Settings,
    program: &Program,
    (start, typed): (&Invocation, &[Input]),
) -> Result<Option<Place>> {
    let (mut settings, mut copy) = (settings.clone(), program.clone());
    for flags in [&mut settings.c.flags, &mut settings.cpp.flags] {
        flags.extend(["-g1", "-gdwarf-4", "-w", "-no-pie"].map(str::to_owned));
    }
    // The executable is read back as a file of the run.
    settings.limits.disk_mb = settings.limits.disk_mb.max(16);
    let path = format!("nimgrade-crash.{}", program.language.extension());
    copy.sources.push(SourceFile { path, text: include_str!("crash.c").to_owned() });
    let mut subject = toolchain.build(workspace, &settings, &copy)?.subject.context("the copy does not compile")?;
    subject.switch_to_processes()?;
    let reply = subject.replies(start, typed)?.pop().context("the copy gave no reply")?;
    let frames = reply.output.lines().filter_map(|line| line.trim_end().strip_prefix("nimgrade-frame "));
    let executable = subject.file(EXECUTABLE).context("the copy cannot be read")?;
    Ok(Lines::of(workspace, program, &executable)?.first(&Vec::from_iter(frames)))
}
