//! `--run CMD`: any command, run in a copy of the submission's folder.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use unicode_normalization::UnicodeNormalization;
use walkdir::{DirEntry, WalkDir};

use super::process::Process;
use super::{ALL, Settings};
use crate::base::files;
use crate::base::files::relative;
use crate::sandbox::child::Launch;
use crate::sandbox::{Scratch, Workspace, platform};

/// Of a larger folder only this much is copied, nearest the top first.
const MOST_BYTES: u64 = 64 << 20;
const MOST_FILES: usize = 2000;
const SHELL_SYNTAX: [char; 8] = ['|', '&', ';', '<', '>', '$', '*', '('];

/// `withheld` are files and folders that are not copied, by their paths in `folder`. A path may lead into an archive.
pub fn prepare<'a>(
    workspace: &'a Workspace,
    command: &str,
    folder: &Path,
    withheld: &[String],
    settings: &Settings,
) -> Result<Process<'a>> {
    let scratch = workspace.scratch()?;
    copy(folder, withheld, &scratch)?;
    for file in &settings.provided {
        scratch.write(&file.path, &file.bytes)?;
        scratch.write(file.name(), &file.bytes)?;
    }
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
        // A run's arguments are the shell's "$@".
        shell.args(["-c", command, "sh"]);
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
    let take_crash = |output: &mut String, folder: &Path| {
        ALL.iter().find_map(|language| language.take_crash(output, folder).transpose()).transpose()
    };
    Process::new(workspace, launch, scratch, settings.limits, Box::new(take_crash))
}

/// A program, with what it needs to read of its own installation.
pub fn installed(path: PathBuf) -> Result<Launch> {
    ALL.iter().find_map(|language| language.installation(&path)).unwrap_or_else(|| {
        let parts = prefix(&path).and_then(|prefix| fs::read_dir(prefix).ok()).into_iter().flatten().flatten();
        // A compiler may keep its headers in a folder that is named for its target.
        let is_needed =
            |name: &str| ["bin", "lib", "lib64", "libexec", "include"].contains(&name) || name.ends_with("-linux-gnu");
        let folders = parts.filter(|part| is_needed(&part.file_name().to_string_lossy()));
        with_folders(path, folders.map(|part| part.path()))
    })
}

/// The folder that holds a program's `bin`.
pub fn prefix(program: &Path) -> Option<PathBuf> {
    let real = dunce::canonicalize(program).ok()?;
    Some(real.parent().filter(|bin| bin.ends_with("bin"))?.parent()?.to_owned())
}

pub fn with_folders(program: PathBuf, folders: impl IntoIterator<Item = PathBuf>) -> Result<Launch> {
    let real = dunce::canonicalize(&program).with_context(|| format!("cannot find {}", program.display()))?;
    let path = program.parent().map(Path::to_owned).into_iter().collect();
    Ok(Launch { path, ..Launch::new(program, [real].into_iter().chain(folders).collect()) })
}

fn copy(folder: &Path, withheld: &[String], scratch: &Scratch) -> Result<()> {
    let holders: HashSet<&Path> = withheld.iter().flat_map(|path| Path::new(path).ancestors()).collect();
    let withheld: HashSet<&Path> = withheld.iter().map(Path::new).collect();
    let is_wanted = |entry: &DirEntry| {
        let name: String = relative(entry.path(), folder).nfc().collect();
        // Intake knows `main.py.txt` as `main.py`.
        let names = [Path::new(&name), Path::new(name.strip_suffix(".txt").unwrap_or(&name))];
        let unwanted = if entry.file_type().is_dir() { &withheld } else { &holders };
        !files::is_clutter(&entry.file_name().to_string_lossy()) && !names.iter().any(|name| unwanted.contains(name))
    };
    let walk = WalkDir::new(folder).min_depth(1).max_depth(8).sort_by_file_name().into_iter();
    let entries = walk.filter_entry(is_wanted).flatten();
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
