//! `--run CMD`: any command, run in a copy of the submission's folder.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use super::{Process, python};
use crate::intake;
use crate::lab::folder::relative;
use crate::lab::settings::Limits;
use crate::runner::child::Launch;
use crate::runner::java::jdk::Jdk;
use crate::runner::{Scratch, Workshop, platform};

/// Of a larger folder only this much is copied, nearest the top first.
const MOST_BYTES: u64 = 64 << 20;
const MOST_FILES: usize = 2000;
const SHELL_SYNTAX: [char; 8] = ['|', '&', ';', '<', '>', '$', '*', '('];

pub fn prepare<'a>(workshop: &'a Workshop, command: &str, folder: &Path, limits: Limits) -> Result<Process<'a>> {
    let scratch = workshop.scratch()?;
    copy(folder, &scratch)?;
    // On Windows a backslash is part of a path, not an escape.
    let words = shlex::split(&if cfg!(windows) { command.replace('\\', "\\\\") } else { command.to_owned() });
    let words = words
        .filter(|words| !words.is_empty())
        .with_context(|| format!("--run: `{command}` is empty or has an unclosed quote"))?;
    // A file that the command names outside the copy is used where it is, read-only.
    let outside = |word: &str| {
        let copied = Path::new(word).is_relative() && !word.contains("..") && scratch.path().join(word).exists();
        [folder.join(word), PathBuf::from(word)]
            .into_iter()
            .filter(|_| !copied)
            .find_map(|path| dunce::canonicalize(path).ok())
    };
    let program = |word: &str| match outside(word).filter(|_| word.contains(['/', '\\'])) {
        Some(path) if !word.contains("python") => installed(path),
        _ => {
            let path = which::which_in(word, std::env::var_os("PATH"), scratch.path()).ok();
            let path = path
                .or_else(|| std::path::absolute(word).ok().filter(|path| word.contains(['/', '\\']) && path.is_file()));
            installed(path.with_context(|| format!("--run: there is no program `{word}`, or it is not executable"))?)
        }
    };
    let mut launch = if cfg!(unix) && command.contains(SHELL_SYNTAX) {
        let mut shell = Launch::new("/bin/sh".into(), words.iter().filter_map(|word| outside(word)).collect());
        for tool in words.iter().filter_map(|word| program(word).ok()) {
            shell.readable.extend(tool.readable);
            shell.path.extend(tool.path);
            shell.env.extend(tool.env);
        }
        shell.args(["-c", command]);
        shell
    } else {
        let mut launch = program(&words[0])?;
        for word in &words[1..] {
            let path = outside(word);
            launch.args([path.as_deref().unwrap_or(Path::new(word))]);
            launch.readable.extend(path);
        }
        launch
    };
    launch.readable.retain(|path| !path.starts_with(scratch.path()));
    Process::new(workshop, launch, scratch, limits, None)
}

/// A program, with what it needs to read of its own installation.
pub fn installed(path: PathBuf) -> Result<Launch> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    if name.strip_prefix("python").is_some_and(|version| version.chars().all(|c| c.is_ascii_digit())) {
        return python::interpreter(&path);
    }
    let real = dunce::canonicalize(&path).with_context(|| format!("cannot find {}", path.display()))?;
    let bin = real.parent().filter(|bin| bin.ends_with("bin"));
    let mut launch = Launch::new(path.clone(), vec![real.clone()]);
    if let Some(prefix) = bin.and_then(Path::parent) {
        let is_jdk = prefix.join("release").is_file();
        launch.readable.extend(if is_jdk {
            Jdk::folders_of(prefix)
        } else {
            ["bin", "lib", "lib64", "libexec"].map(|part| prefix.join(part)).into()
        });
    }
    launch.path.extend(path.parent().map(Path::to_owned));
    Ok(launch)
}

fn copy(folder: &Path, scratch: &Scratch) -> Result<()> {
    let walk = WalkDir::new(folder).min_depth(1).max_depth(8).sort_by_file_name().into_iter();
    let entries = walk.filter_entry(|entry| !intake::is_clutter(&entry.file_name().to_string_lossy())).flatten();
    let mut files: Vec<_> = entries.filter(|entry| entry.file_type().is_file()).take(20 * MOST_FILES).collect();
    files.sort_by_key(|entry| entry.depth());
    let mut room = MOST_BYTES;
    for entry in files.iter().take(MOST_FILES) {
        let Some(left) = room.checked_sub(entry.metadata()?.len()) else { continue };
        room = left;
        let bytes = fs::read(entry.path()).with_context(|| format!("cannot read {}", entry.path().display()))?;
        platform::set_mode(&scratch.write(&relative(entry.path(), folder), &bytes)?, 0o755)?;
    }
    Ok(())
}
