//! Temporary folders: one for the grader, and inside it one for each program.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use tempfile::TempDir;
use walkdir::WalkDir;

use super::platform;
use crate::model::source::DataFile;

const PREFIX: &str = "nimgrade-";
const LOCK: &str = "nimgrade.lock";
/// What an empty file or folder counts as, so that a great many of them are bounded too.
const BLOCK: u64 = 4096;
/// Kept files are dated from here on, a few seconds apart, so that any write or swap shows in a file's date.
const KEPT_SINCE: Duration = Duration::from_secs(1_600_000_000);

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
    kept: BTreeMap<PathBuf, KeptFile>,
    kept_folders: BTreeSet<PathBuf>,
    kept_bytes: u64,
}

struct KeptFile {
    bytes: Vec<u8>,
    permissions: fs::Permissions,
    date: SystemTime,
}

impl KeptFile {
    fn is_intact(&self, file: &fs::Metadata) -> bool {
        let has_its_date = file.modified().is_ok_and(|date| date == self.date);
        file.is_file()
            && has_its_date
            && file.len() == self.bytes.len() as u64
            && file.permissions() == self.permissions
    }

    fn stamp(&self, path: &Path) -> std::io::Result<()> {
        File::options().write(true).open(path)?.set_modified(self.date)?;
        fs::set_permissions(path, self.permissions.clone())
    }
}

impl Scratch {
    pub fn create(parent: &Path, user: Option<u32>) -> Result<Self> {
        let folder =
            tempfile::Builder::new().prefix("run-").tempdir_in(parent).context("cannot make a scratch folder")?.keep();
        let scratch = Self { folder, user, kept: BTreeMap::new(), kept_folders: BTreeSet::new(), kept_bytes: 0 };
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

    /// Lays out a program's data. What is there already wins, and a path that this system cannot have is passed over.
    pub fn furnish(&self, files: &[DataFile]) -> Result<()> {
        for file in files {
            let is_free = fs::symlink_metadata(self.folder.join(&file.path))
                .is_err_and(|error| error.kind() == std::io::ErrorKind::NotFound);
            if is_free {
                self.write(&file.path, &file.bytes)?;
            }
        }
        Ok(())
    }

    /// Makes the present contents the state that every run starts from.
    pub fn keep_contents(&mut self) -> Result<()> {
        for (index, entry) in (0..).zip(WalkDir::new(&self.folder).min_depth(1)) {
            let entry = entry?;
            if entry.file_type().is_dir() {
                self.kept_folders.insert(entry.into_path());
                continue;
            }
            let date = SystemTime::UNIX_EPOCH + KEPT_SINCE + Duration::from_secs(2 * index);
            let kept = KeptFile {
                bytes: fs::read(entry.path())?,
                permissions: fs::metadata(entry.path())?.permissions(),
                date,
            };
            kept.stamp(entry.path())?;
            self.kept.insert(entry.into_path(), kept);
        }
        self.kept_bytes = 0;
        self.kept_bytes = self.bytes_written(u64::MAX);
        Ok(())
    }

    /// Undoes all that the last run did, so that runs are independent, and lays out the next run's files.
    pub fn reset(&self, files: &[DataFile]) -> Result<()> {
        let mut intact = BTreeSet::new();
        // A folder comes before those inside it, so no link is ever followed.
        for folder in [&self.folder].into_iter().chain(&self.kept_folders) {
            if !folder.is_dir() {
                fs::create_dir(folder).with_context(|| format!("cannot create {}", folder.display()))?;
                platform::give(folder, self.user)?;
            }
            for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
                let (path, file) = (entry.path(), entry.metadata()?);
                match self.kept.get(&path) {
                    Some(kept) if kept.is_intact(&file) => _ = intact.insert(path),
                    None if file.is_dir() && self.kept_folders.contains(&path) => {}
                    _ => remove(&path),
                }
            }
        }
        for (path, kept) in self.kept.iter().filter(|(path, _)| !intact.contains(*path)) {
            fs::write(path, &kept.bytes)
                .and_then(|()| kept.stamp(path))
                .and_then(|()| platform::give(path, self.user))
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        files.iter().try_for_each(|file| self.write(&file.path, &file.bytes).map(drop))
    }

    /// Until the next reset. Call it right after one, when the folder holds no links.
    pub fn take_away(&self, names: &[String]) {
        names.iter().for_each(|name| _ = fs::remove_file(self.folder.join(name)));
    }

    /// A plain file that a program has written. A link could lead to anything of the grader's, so none is followed.
    pub fn read(&self, name: &str, most: usize) -> Option<Vec<u8>> {
        let file = platform::open_below(&self.folder, name).ok()?;
        let mut bytes = Vec::new();
        file.metadata().ok().filter(fs::Metadata::is_file)?;
        file.take(most as u64).read_to_end(&mut bytes).ok().map(|_| bytes)
    }

    /// Fails if the disk is full, which makes whatever a program has just done no evidence against it.
    pub fn ensure_room(&self) -> Result<()> {
        let parent = self.folder.parent().unwrap_or(&self.folder);
        tempfile::tempfile_in(parent)
            .and_then(|mut probe| probe.write_all(&[1; BLOCK as usize]))
            .with_context(|| format!("the disk that holds {} has no room for the program's files", parent.display()))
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
