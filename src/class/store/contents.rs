//! Tells what in a folder is an earlier run's output, so that none of it is taken for a submission.

use std::path::Path;

use walkdir::WalkDir;

use super::{
    ADJUSTMENTS, DECISIONS, KEPT, PAGE_FOLDERS, REPORTS, RESULTS, RUN, SIGHTINGS, UNFINISHED, UPLOAD, ledger, shelf,
};
use crate::base::files;
use crate::class::decisions::journal::is_journal;
use crate::class::intake::class::is_handed_in;

/// Whether a run has written to this folder.
pub fn holds_output(folder: &Path) -> bool {
    let by_first_release = || folder.join(UNFINISHED).is_dir() && folder.join(RESULTS).is_file();
    let without_hidden_files = || folder.join(ADJUSTMENTS).is_file() && ledger::earlier_results(folder).is_some();
    folder.join(ledger::FILE).is_file() || folder.join(RUN).is_file() || by_first_release() || without_hidden_files()
}

/// Whether a run has written to this folder, and nobody's work lies in it.
pub fn is_output_folder(folder: &Path) -> bool {
    holds_output(folder) && work_in(folder).is_none()
}

/// The first file in an output folder that a student may have handed in.
pub fn work_in(folder: &Path) -> Option<String> {
    let name = |entry: &walkdir::DirEntry| files::relative(entry.path(), folder);
    let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    let seen = walk.filter_entry(|entry| !files::is_clutter(&entry.file_name().to_string_lossy()));
    seen.flatten().map(|entry| name(&entry)).find(|name| is_handed_in(name) && !is_output(name))
}

/// Whether a run may write a file or folder of this name. A student called `instructor` still has files of their own.
pub fn is_output(name: &str) -> bool {
    let name = ledger::before_editing(name);
    match name.split_once('/') {
        Some((folder, page)) if PAGE_FOLDERS.contains(&folder) => page.ends_with(".html") && !page.contains('/'),
        Some((DECISIONS, file)) => is_journal(file) || name.starts_with(SIGHTINGS),
        Some((folder, _)) => folder == shelf::FOLDER,
        None => {
            let others = [DECISIONS, shelf::FOLDER];
            let mut known = REPORTS.iter().chain(&PAGE_FOLDERS).chain(&KEPT).chain(&others);
            known.any(|known| *known == name) || name.split('.').next() == Some(UPLOAD)
        }
    }
}
