//! Where one lab's reports, adjustments and decisions wait while the output folder serves another lab.
//! The ledger leaves last and returns first, so the next run completes a move that was cut short.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

use super::ledger::{self, Ledger};
use super::{DECISIONS, KEPT, PAGE_FOLDERS, SIGHTINGS};
use crate::base::files;
use crate::class::decisions::journal::is_journal;

pub const FOLDER: &str = "labs-set-aside";

fn shelf(folder: &Path, lab: &str) -> PathBuf {
    let is_safe = |c: &char| c.is_ascii_lowercase() || c.is_ascii_digit() || *c == '-';
    let mut name: String = lab.to_lowercase().chars().filter(is_safe).take(60).collect();
    if name != lab || name.is_empty() {
        name += &format!("_{}", &blake3::hash(lab.as_bytes()).to_hex()[..8]);
    }
    folder.join(FOLDER).join(name)
}

/// Returns where they went.
pub fn set_aside(folder: &Path, lab: &str, ledger: &Ledger) -> Result<PathBuf> {
    let shelf = shelf(folder, lab);
    let journals = fs::read_dir(folder.join(DECISIONS)).into_iter().flatten().flatten();
    let journals = journals.filter(|file| is_journal(&file.file_name().to_string_lossy()));
    let sightings = fs::read_dir(folder.join(SIGHTINGS)).into_iter().flatten().flatten();
    let journals = journals.chain(sightings).map(|file| files::relative(&file.path(), folder));
    let names =
        ledger.names().into_iter().chain(journals).chain(KEPT.into_iter().chain([ledger::FILE]).map(str::to_owned));
    carry(names.filter(|name| folder.join(name).symlink_metadata().is_ok()).collect(), folder, &shelf)?;
    Ok(shelf)
}

/// Returns whether there was anything to bring back.
pub fn bring_back(folder: &Path, lab: &str) -> Result<bool> {
    let shelf = shelf(folder, lab);
    if !shelf.is_dir() {
        return Ok(false);
    }
    let entries = WalkDir::new(&shelf).into_iter().collect::<Result<Vec<_>, _>>()?;
    let entries = entries.iter().filter(|entry| !entry.file_type().is_dir());
    let names = entries.map(|entry| files::relative(entry.path(), &shelf));
    // A file manager leaves files such as `.DS_Store` in every folder that it shows.
    let mut names: Vec<_> =
        names.filter(|name| name == ledger::FILE || !name.split('/').any(files::is_clutter)).collect();
    names.sort_by_key(|name| name != ledger::FILE);
    let has_any = !names.is_empty();
    carry(names, &shelf, folder)?;
    let _ = fs::remove_dir(&shelf).and_then(|()| fs::remove_dir(folder.join(FOLDER)));
    Ok(has_any)
}

fn carry(names: Vec<String>, from: &Path, to: &Path) -> Result<()> {
    let moves: Vec<_> = names.iter().map(|name| (from.join(name), to.join(name))).collect();
    for (old, new) in &moves {
        let (old_name, new_name) = (old.display(), new.display());
        ensure!(
            new.symlink_metadata().is_err(),
            "cannot move {old_name} to {new_name}, which exists. Rename one of them"
        );
    }
    for (old, new) in &moves {
        fs::create_dir_all(new.parent().unwrap_or(to))
            .and_then(|()| fs::rename(old, new))
            .with_context(|| format!("cannot move {} to {}", old.display(), new.display()))?;
    }
    // Only an empty folder is removed.
    PAGE_FOLDERS.iter().chain([&SIGHTINGS, &DECISIONS]).for_each(|pages| _ = fs::remove_dir(from.join(pages)));
    Ok(())
}
