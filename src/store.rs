//! The output folder of `grade`. Every file appears whole or not at all, so a run may be killed at
//! any moment and resumed.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result, bail};
use serde::Serialize;
use serde::de::DeserializeOwned;

const CACHE: &str = ".cache";
const UNFINISHED: &str = ".cache/unfinished";
const WRITTEN: &str = "written";

pub struct Store {
    folder: PathBuf,
    drafts: AtomicUsize,
    _lock: File,
}

/// Whether an earlier run wrote its results here.
pub fn is_output_folder(folder: &Path) -> bool {
    folder.join(UNFINISHED).is_dir() && folder.join("results.json").is_file()
}

impl Store {
    pub fn open(folder: &Path) -> Result<Self> {
        let context = || format!("cannot write to {}", folder.display());
        fs::create_dir_all(folder.join(CACHE)).with_context(context)?;
        let lock = File::create(folder.join(CACHE).join("lock")).with_context(context)?;
        // Other errors mean a file system without locks, which is no reason to stop.
        if matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock)) {
            bail!("another nimgrade is writing to {}. Wait for it, or pass another --out", folder.display());
        }
        let _ = fs::remove_dir_all(folder.join(UNFINISHED));
        fs::create_dir_all(folder.join(UNFINISHED)).with_context(context)?;
        Ok(Self { folder: folder.to_owned(), drafts: AtomicUsize::new(0), _lock: lock })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    pub fn draft(&self, name: &str) -> Result<Draft> {
        let unfinished = self.path(UNFINISHED).join(self.drafts.fetch_add(1, Ordering::Relaxed).to_string());
        let file = File::create(&unfinished).with_context(|| format!("cannot write {}", self.path(name).display()))?;
        Ok(Draft { file: BufWriter::new(file), unfinished, path: self.path(name) })
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let mut draft = self.draft(name)?;
        draft.append(bytes)?;
        draft.publish()
    }

    /// `None` also for a damaged entry, which is then made again.
    pub fn recall<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        serde_json::from_slice(&fs::read(self.path(&format!("{CACHE}/{key}.json"))).ok()?).ok()
    }

    pub fn remember(&self, key: &str, value: &impl Serialize) -> Result<()> {
        self.write(&format!("{CACHE}/{key}.json"), &serde_json::to_vec(value)?)
    }

    /// Removes files that an earlier run wrote and this one did not, since they would be out of date.
    pub fn retire_all_but(&self, written: &BTreeSet<String>) -> Result<()> {
        let earlier: BTreeSet<String> = self.recall(WRITTEN).unwrap_or_default();
        for name in earlier
            .difference(written)
            .filter(|name| Path::new(name).components().all(|part| matches!(part, Component::Normal(_))))
        {
            let _ = fs::remove_file(self.path(name));
        }
        self.remember(WRITTEN, written)
    }
}

pub struct Draft {
    pub file: BufWriter<File>,
    unfinished: PathBuf,
    path: PathBuf,
}

impl Draft {
    pub fn append(&mut self, bytes: &[u8]) -> Result<()> {
        self.file.write_all(bytes).with_context(|| format!("cannot write {}", self.path.display()))
    }

    pub fn publish(self) -> Result<()> {
        let Self { file, unfinished, path } = self;
        let publish = || {
            drop(file.into_inner()?);
            fs::create_dir_all(path.parent().unwrap_or(&path))?;
            anyhow::Ok(fs::rename(unfinished, &path)?)
        };
        publish().with_context(|| format!("cannot write {} (is it open in another program?)", path.display()))
    }
}

/// Replaces one file outside a store, whole or not at all.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        // A device or a link must be written through, not replaced.
        if fs::symlink_metadata(path).is_ok_and(|file| !file.is_file()) {
            return fs::write(path, bytes);
        }
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        let mut unfinished = path.as_os_str().to_owned();
        unfinished.push(format!(".{}.unfinished", std::process::id()));
        fs::write(&unfinished, bytes)
            .and_then(|()| fs::rename(&unfinished, path))
            .inspect_err(|_| _ = fs::remove_file(&unfinished))
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
