//! Tells whether a student has handed in other files. It goes by their bytes, and not by what the grader makes of
//! them, so that it covers a PDF or a broken archive too, and is the same in every version.

use anyhow::{Context, Result};

use super::tree::{EntryKind, Tree, TreeEntry};
use super::{document, generated};

/// Past this, a file counts by its size alone.
const MOST_BYTES_READ: u64 = 64 << 20;

/// Each entry comes with its path in the hand-in.
pub fn of(tree: &Tree, mut files: Vec<(&TreeEntry, &str)>) -> Result<String> {
    // Building a program in place changes nothing that was handed in.
    let generated = generated::folders(files.iter().map(|(_, path)| *path));
    files.retain(|(entry, path)| {
        let is_generated = generated.iter().any(|folder| path.starts_with(folder));
        entry.kind != EntryKind::Folder && !is_generated
    });
    if !files.iter().all(|(_, path)| document::is_compiled(path)) {
        files.retain(|(_, path)| !document::is_compiled(path));
    }
    files.sort_by_key(|(_, path)| *path);

    let mut hasher = blake3::Hasher::new();
    let mut room = MOST_BYTES_READ;
    for (entry, path) in files {
        let bytes = match entry.kind {
            EntryKind::File => tree.read(entry, room).with_context(|| format!("cannot read {}", entry.path))?,
            _ => None,
        };
        let Some(mut bytes) = bytes else {
            hasher.update(format!("{path}\0unread {}\0", entry.size).as_bytes());
            continue;
        };
        room -= bytes.len() as u64;

        // Git gives two graders different line ends.
        bytes.retain(|byte| *byte != b'\r');
        hasher.update(format!("{path}\0{}\0", bytes.len()).as_bytes()).update(&bytes);
    }
    Ok(hasher.finalize().to_hex().to_string())
}
