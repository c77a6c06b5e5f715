//! The line of a crash, from a second build that has line numbers and reports its stack.

use anyhow::{Context, Result};

use super::compiler::EXECUTABLE;
use crate::lang::{Program, Settings, Toolchain, command};
use crate::model::input::Input;
use crate::model::source::{Place, SourceFile};
use crate::model::subject::Invocation;
use crate::sandbox::{Workspace, child};

/// `None` if the copy does not crash, as may happen where memory is misused.
pub fn place(
    toolchain: &dyn Toolchain,
    workspace: &Workspace,
    settings: &Settings,
    program: &Program,
    (start, typed): (&Invocation, &[Input]),
) -> Result<Option<Place>> {
    let mut look_up = command::installed(which::which("addr2line").context("there is no addr2line")?)?;
    let (mut settings, mut copy) = (settings.clone(), program.clone());
    for flags in [&mut settings.c.flags, &mut settings.cpp.flags] {
        flags.extend(["-g1", "-w", "-no-pie"].map(str::to_owned));
    }
    // The executable is read back as a file of the run.
    settings.limits.disk_mb = settings.limits.disk_mb.max(16);
    let path = format!("nimgrade-crash.{}", program.language.extension());
    copy.sources.push(SourceFile { path, text: include_str!("crash.c").to_owned() });
    let mut subject = toolchain.build(workspace, &settings, &copy)?.subject.context("the copy does not compile")?;
    subject.switch_to_processes()?;
    let reply = subject.replies(start, typed)?.pop().context("the copy gave no reply")?;
    let is_address = |text: &&str| text.strip_prefix("0x").is_some_and(|hex| u64::from_str_radix(hex, 16).is_ok());
    let frames = reply.output.lines().filter_map(|line| line.trim_end().strip_prefix("nimgrade-frame "));
    let addresses: Vec<&str> = frames.filter(is_address).collect();
    if addresses.is_empty() {
        return Ok(None);
    }
    let scratch = workspace.scratch()?;
    scratch.write(EXECUTABLE, &subject.file(EXECUTABLE).context("the copy cannot be read")?)?;
    look_up.args(["-e", EXECUTABLE].into_iter().chain(addresses));
    Ok(child::run_to_end(workspace, &look_up, &scratch)?.1.lines().find_map(|line| own_place(program, line)))
}

/// Reads addr2line's `/folder/./main.c:12 (discriminator 1)`.
fn own_place(program: &Program, line: &str) -> Option<Place> {
    let (path, number) = line.rsplit_once(':')?;
    let file = program.sources.iter().find(|file| path.ends_with(&format!("/{}", file.path)))?;
    Some(Place { file: file.path.clone(), line: number.split(' ').next()?.trim().parse().ok()? })
}
