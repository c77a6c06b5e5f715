//! The output folder of `grade`. Every file appears whole or not at all, so a run may be killed at
//! any moment and resumed. No file is replaced or removed unless it holds what nimgrade wrote.

mod cache;
mod contents;
mod git;
mod ledger;
mod shelf;

use std::collections::BTreeSet;
use std::fs::{self, File, OpenOptions};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, bail, ensure};
use tempfile::NamedTempFile;

pub use self::cache::Cache;
pub use self::contents::{holds_output, is_output, is_output_folder, work_in};
pub use self::git::is_in_git;
use self::ledger::Ledger;
use crate::base::{files, text};

pub const ADJUSTMENTS: &str = "adjustments.csv";
/// Where a folder that has no [`SIGHTINGS`] yet has them. It is only read.
pub const ADJUSTMENTS_SEEN: &str = "adjustments.seen.json";
/// The folder of what was decided in `review`.
pub const DECISIONS: &str = "decisions";
/// The folder of what lay under each adjustment when it was first applied.
pub const SIGHTINGS: &str = "decisions/seen";
/// What `grade` was last asked to do.
pub const RUN: &str = "nimgrade-run.json";
/// The scores that it last gave.
pub const SCORES: &str = "nimgrade-scores.json";
/// The files that belong to a lab, and are no reports.
const KEPT: [&str; 4] = [ADJUSTMENTS, ADJUSTMENTS_SEEN, RUN, SCORES];
/// Its ending is that of the gradebook's export.
pub const UPLOAD: &str = "gradebook-upload";
const RESULTS: &str = "results.json";
/// What every run writes.
const REPORTS: [&str; 4] = [RESULTS, "grades.csv", "index.html", "feedback.zip"];
const PAGE_FOLDERS: [&str; 2] = ["feedback", "instructor"];
pub const CACHE: &str = ".cache";
const UNFINISHED: &str = ".cache/unfinished";

pub struct Store {
    folder: PathBuf,
    ledger: Mutex<Ledger>,
    /// What opening the folder moved.
    pub notices: Vec<String>,
    _lock: File,
    /// While this is held too, whoever else opens the folder waits. The app holds the folder only for moments.
    turn: Option<File>,
}

impl Store {
    /// Readies the folder for `lab`. The run will write pages for `students`, and perhaps an `upload`.
    pub fn open(folder: &Path, lab: &str, students: &[&str], upload: Option<&str>) -> Result<Self> {
        ensure_room(folder, students, upload)?;
        let context = || format!("cannot write to {}", folder.display());
        fs::create_dir_all(folder.join(CACHE)).with_context(context)?;
        let open = |name| OpenOptions::new().create(true).append(true).read(true).open(folder.join(CACHE).join(name));
        let (turn, lock) = (open("turn").with_context(context)?, open("lock").with_context(context)?);
        let _ = turn.lock();
        // Other errors mean a file system without locks, which is no reason to stop.
        if matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock)) {
            bail!("another nimgrade is writing to {}. Wait for it, or pass another --out", folder.display());
        }
        let _ = fs::remove_dir_all(folder.join(UNFINISHED));
        fs::create_dir_all(folder.join(UNFINISHED)).with_context(context)?;

        let mut notices = Vec::new();
        let mut ledger = Ledger::read(folder)?;
        if let Some(other) = ledger.lab.clone().filter(|other| other != lab) {
            let modified = |name: &str| fs::metadata(folder.join(name)).and_then(|file| file.modified()).ok();
            if modified(ADJUSTMENTS) > modified(RESULTS) {
                notices.push(format!(
                    "{ADJUSTMENTS} is newer than the results of lab {other}, but is taken to be that lab's. \
                     If it has rows for lab {lab}, move them to the new {ADJUSTMENTS}"
                ));
            }
            ledger.save()?;
            let shelf = shelf::set_aside(folder, &other, &ledger)?;
            notices.push(format!(
                "the results and adjustments of lab {other} are now in {}, and come back when it is graded again",
                shelf.display()
            ));
        }
        if shelf::bring_back(folder, lab)? {
            notices.push(format!("the results and adjustments of lab {lab} are back in {}", folder.display()));
        }
        let mut ledger = Ledger::read(folder)?;
        for (name, kept) in ledger.rescue_edits()? {
            let kept = folder.join(kept);
            notices.push(format!(
                "{name} was edited, so it is kept as {} and written anew. Only {ADJUSTMENTS} and nimgrade review change a grade",
                kept.display()
            ));
        }
        ledger.lab = Some(lab.to_owned());
        ledger.save()?;
        let store = Self { folder: folder.to_owned(), ledger: ledger.into(), notices, _lock: lock, turn: Some(turn) };
        git::prepare(&store)?;
        Ok(store)
    }

    /// For a run that may take long, which nobody should wait for without being told.
    pub fn turning_others_away(mut self) -> Self {
        self.turn.take();
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Starts a report.
    pub fn draft(&self, name: &str) -> Result<UnsavedFile<'_>> {
        let file = files::draft_in(&self.path(UNFINISHED)).with_context(|| self.cannot_write(name))?;
        Ok(UnsavedFile { file: BufWriter::new(file), store: self, name: name.to_owned() })
    }

    /// Writes a report.
    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        if self.ledger().holds(name, bytes) {
            return Ok(());
        }
        let mut draft = self.draft(name)?;
        draft.append(bytes)?;
        draft.publish()
    }

    /// Writes a file that is no report, and so outlasts the run.
    pub fn keep(&self, name: &str, bytes: &[u8]) -> Result<()> {
        keep(&self.path(UNFINISHED), &self.path(name), bytes).with_context(|| self.cannot_write(name))
    }

    fn cannot_write(&self, name: &str) -> String {
        format!("cannot write {}", self.path(name).display())
    }

    /// Removes pages and uploads that an earlier run wrote and this one did not, since they would be out of date.
    pub fn retire_all_but(&self, written: &BTreeSet<String>) -> Result<()> {
        let mut ledger = self.ledger();
        for name in ledger.names().iter().filter(|name| !written.contains(*name) && !REPORTS.contains(&name.as_str())) {
            if ledger.may_replace(name) {
                let _ = fs::remove_file(self.path(name));
            }
        }
        ledger.forget_removed();
        ledger.save()
    }
}

/// The name of the lab whose results and decisions the folder holds.
pub fn lab_of(folder: &Path) -> Result<Option<String>> {
    Ok(Ledger::read(folder)?.lab)
}

/// Replaces a file by way of a draft in `drafts`.
fn keep(drafts: &Path, path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    let mut file = files::draft_in(drafts)?;
    file.write_all(bytes)?;
    Ok(file.persist(path).map(drop)?)
}

/// Refuses a folder in which somebody else's files have the names of reports, before anything in it changes.
fn ensure_room(folder: &Path, students: &[&str], upload: Option<&str>) -> Result<()> {
    let ledger = Ledger::read(folder)?;
    let pages = PAGE_FOLDERS.iter().flat_map(|pages| students.iter().map(move |id| format!("{pages}/{id}.html")));
    let not_folders = PAGE_FOLDERS.into_iter().filter(|pages| !folder.join(pages).is_dir());
    let names = REPORTS.into_iter().chain(upload).chain(not_folders).map(str::to_owned).chain(pages);
    let taken: Vec<String> = names.filter(|name| !ledger.lists(name) && !ledger.may_replace(name)).take(5).collect();
    ensure!(
        taken.is_empty(),
        "{} holds {}, which nimgrade did not write and will not overwrite. Pass another --out, or move your files",
        folder.display(),
        text::list(&taken)
    );
    Ok(())
}

pub struct UnsavedFile<'a> {
    file: BufWriter<NamedTempFile>,
    store: &'a Store,
    name: String,
}

impl UnsavedFile<'_> {
    pub fn append(&mut self, bytes: &[u8]) -> Result<()> {
        self.file.write_all(bytes).with_context(|| self.store.cannot_write(&self.name))
    }

    pub fn publish(self) -> Result<()> {
        let Self { file, store, name } = self;
        let (path, mut ledger) = (store.path(&name), store.ledger());
        ensure!(
            ledger.may_replace(&name),
            "{} holds what nimgrade did not write. Move it, and run again",
            path.display()
        );
        let file = file.into_inner().map_err(|error| error.into_error()).with_context(|| store.cannot_write(&name))?;
        ledger.announce(&name, file.path()).with_context(|| store.cannot_write(&name))?;
        fs::create_dir_all(path.parent().unwrap_or(&path))
            .and_then(|()| Ok(file.persist(&path).map(drop)?))
            .with_context(|| format!("cannot write {} (is it open in another program?)", path.display()))
    }
}
