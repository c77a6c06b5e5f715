//! Readies an output folder for Git. Only what people wrote is shared, and each grader's copy makes its own reports.

use std::path::Path;

use anyhow::Result;

use super::{ADJUSTMENTS, CACHE, PAGE_FOLDERS, REPORTS, SCORES, Store, UPLOAD, ledger, shelf};

/// A file that is there already is somebody's own, and stays as it is.
pub fn prepare(store: &Store) -> Result<()> {
    let upload = format!("{UPLOAD}.*");
    let pages = PAGE_FOLDERS.map(|folder| format!("{folder}/*.html"));
    let made = REPORTS.into_iter().chain([SCORES, CACHE, ledger::FILE, &upload]).chain(pages.iter().map(|it| &**it));
    let ignored: String = made.map(|name| format!("/{name}\n/{}/*/{name}\n", shelf::FOLDER)).collect();
    let ignore = format!("# nimgrade writes these anew from the download and the decisions.\n{ignored}");

    let attributes =
        format!("# Every grader's lines count, in any order.\n*.jsonl merge=union\n{ADJUSTMENTS} merge=union\n");
    for (name, text) in [(".gitignore", ignore), (".gitattributes", attributes)] {
        if store.path(name).symlink_metadata().is_err() {
            store.keep(name, text.as_bytes())?;
        }
    }
    Ok(())
}

pub fn is_in_git(folder: &Path) -> bool {
    dunce::canonicalize(folder).is_ok_and(|folder| folder.ancestors().any(|above| above.join(".git").exists()))
}
