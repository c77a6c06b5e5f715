//! Tells a change to the solution from an edit to the lab's own reference, by a fingerprint at the top of lab.toml.

use super::{Files, Solution};
use crate::base::encoding;
use crate::model::folder::{Folder, SETTINGS_FILE};

fn fingerprint<'a>(files: impl Iterator<Item = (&'a String, &'a Vec<u8>)>) -> String {
    let mut hasher = blake3::Hasher::new();
    for (path, bytes) in files {
        hasher.update(path.as_bytes()).update(blake3::hash(bytes).as_bytes());
    }
    format!("solution {}", &hasher.finalize().to_hex()[..8])
}

pub fn heading(own_files: &Files) -> String {
    let fingerprint = fingerprint(own_files.iter());
    format!("# Drafted from {fingerprint}, which is in reference/. Every other .toml file here is a scenario.\n")
}

pub enum Update {
    /// The solution is as it was, whatever has been edited in the lab.
    None,
    /// Only the solution has changed. These files bring the lab up to date.
    Files(Files),
    /// Both have changed, or it is not known which has.
    Conflict,
}

pub fn update(solution: &Solution, lab: &Folder) -> Update {
    let mut files = solution.own_files();
    let settings = lab.files.get(SETTINGS_FILE).map(|bytes| encoding::decode(bytes)).unwrap_or_default();
    let now = fingerprint(files.iter());
    let kept = fingerprint(lab.files.iter().filter(|(path, _)| files.contains_key(*path)));
    if now == kept || settings.contains(&now) {
        return Update::None;
    }
    if !settings.contains(&kept) {
        return Update::Conflict;
    }
    files.insert(SETTINGS_FILE.to_owned(), settings.replacen(&kept, &now, 1).into_bytes());
    Update::Files(files)
}
