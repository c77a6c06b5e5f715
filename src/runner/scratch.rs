//! Temporary folders: one for the grader, and inside it one for each program.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempDir;
use walkdir::WalkDir;

use super::platform;

const PREFIX: &str = "nimgrade-";
const LOCK: &str = "nimgrade.lock";
/// What an empty file or folder counts as, so that a great many of them are bounded too.
const BLOCK: u64 = 4096;

pub struct TempRoot {
    /// Held for as long as this process lives. Before the folder, so that it is closed first.
    _lock: File,
    folder: TempDir,
}

impl TempRoot {
    pub fn create() -> Result<Self> {
        let temp = platform::plain_path(std::path::absolute(std::env::temp_dir())?);
        sweep(&temp);
        let create = || {
            let folder = tempfile::Builder::new().prefix(PREFIX).tempdir_in(&temp)?;
            platform::set_mode(folder.path(), 0o711)?;
            // Locked before it has its name, or another grader could sweep the folder away.
            let unnamed = folder.path().join("unnamed.lock");
            let lock = File::create(&unnamed)?;
            if lock.try_lock().is_ok() {
                fs::rename(unnamed, folder.path().join(LOCK))?;
            }
            anyhow::Ok(Self { _lock: lock, folder })
        };
        create().with_context(|| format!("cannot make a temporary folder in {}", temp.display()))
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

/// Removes what a grader left behind when it was killed outright.
fn sweep(temp: &Path) {
    for entry in fs::read_dir(temp).into_iter().flatten().flatten() {
        let ours = entry.file_name().to_string_lossy().starts_with(PREFIX)
            && entry.metadata().is_ok_and(|folder| folder.is_dir() && platform::is_mine(&folder));
        if ours && File::open(entry.path().join(LOCK)).is_ok_and(|lock| lock.try_lock().is_ok()) {
            remove(&entry.path());
        }
    }
}

fn remove(path: &Path) {
    if fs::remove_dir_all(path).is_err() && fs::remove_file(path).is_err() {
        // A program may have made folders that even their owner cannot enter, or on Windows read-only files.
        for entry in WalkDir::new(path).into_iter().flatten().filter(|entry| entry.file_type().is_dir()) {
            for inner in
                fs::read_dir(entry.path()).into_iter().flatten().flatten().filter(|inner| {
                    inner.file_type().is_ok_and(|kind| kind.is_dir() || cfg!(windows) && kind.is_file())
                })
            {
                let _ = platform::set_mode(&inner.path(), 0o700);
            }
        }
        let _ = fs::remove_dir_all(path);
    }
}

/// The one folder that a program may write to.
pub struct Scratch {
    folder: PathBuf,
    /// The unprivileged user that owns it, when the grader is root.
    pub user: Option<u32>,
    /// What was there before the first run, and its size.
    kept: BTreeSet<OsString>,
    kept_bytes: u64,
}

impl Scratch {
    pub fn create(parent: &Path, user: Option<u32>) -> Result<Self> {
        let folder =
            tempfile::Builder::new().prefix("run-").tempdir_in(parent).context("cannot make a scratch folder")?.keep();
        let scratch = Self { folder, user, kept: BTreeSet::new(), kept_bytes: 0 };
        platform::set_mode(&scratch.folder, 0o700)?;
        platform::give(&scratch.folder, user)?;
        Ok(scratch)
    }

    pub fn path(&self) -> &Path {
        &self.folder
    }

    /// `name` is a relative path that intake has already checked.
    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<PathBuf> {
        let path = self.folder.join(name);
        let write = || {
            fs::create_dir_all(path.parent().unwrap_or(&self.folder))?;
            fs::write(&path, bytes)?;
            path.ancestors()
                .take_while(|path| *path != self.folder)
                .try_for_each(|path| platform::give(path, self.user))
        };
        write().with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }

    /// Makes the present contents the state that every run starts from.
    pub fn keep_contents(&mut self) -> Result<()> {
        self.kept = fs::read_dir(&self.folder)?.map(|entry| Ok(entry?.file_name())).collect::<Result<_>>()?;
        self.kept_bytes = 0;
        self.kept_bytes = self.bytes_written(u64::MAX);
        Ok(())
    }

    /// Removes what the last run added, so that runs are independent.
    pub fn clear(&self) {
        let added = fs::read_dir(&self.folder)
            .into_iter()
            .flatten()
            .flatten()
            .filter(|entry| !self.kept.contains(&entry.file_name()));
        added.for_each(|entry| remove(&entry.path()));
    }

    /// Stops counting at `enough`. A folder that hides its contents counts as that much.
    pub fn bytes_written(&self, enough: u64) -> u64 {
        let mut total = 0u64;
        for entry in WalkDir::new(&self.folder).min_depth(1) {
            total = total.saturating_add(match entry {
                Ok(entry) => entry.metadata().map_or(0, |file| file.len()).max(BLOCK),
                Err(error) if error.io_error().is_some_and(|error| error.kind() == std::io::ErrorKind::NotFound) => 0,
                Err(_) => enough,
            });
            if total.saturating_sub(self.kept_bytes) >= enough {
                break;
            }
        }
        total.saturating_sub(self.kept_bytes)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        remove(&self.folder);
    }
}
