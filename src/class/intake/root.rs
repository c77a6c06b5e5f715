//! Finds the folder of a download in which the students are, and tells which LMS made it.

use std::collections::BTreeMap;

use super::lms::Layout;
use super::tree::{EntryKind, Tree, TreeEntry};
use super::{archive, gather};
use crate::base::encoding;

/// Beside other students' files, one of these is somebody's attempt at handing in.
const HANDED_IN: [&str; 11] =
    [".pdf", ".class", ".doc", ".docx", ".odt", ".pages", ".rtf", ".png", ".jpg", ".jpeg", ".heic"];
/// Folders that make their parent a project, not a class.
const PROJECT_FOLDERS: [&str; 7] = ["src", "bin", "out", "build", "lib", "test", "doc"];

/// The entries below `prefix` by their first name, and whether that is a folder.
pub type Tops<'a> = BTreeMap<(&'a str, bool), Vec<usize>>;

pub fn tops<'a>(entries: &'a [TreeEntry], prefix: &str) -> Tops<'a> {
    let mut tops = Tops::new();
    for (index, entry) in entries.iter().enumerate() {
        if let Some(path) = entry.path.strip_prefix(prefix) {
            let top = path.split_once('/').map_or((path, entry.kind == EntryKind::Folder), |(top, _)| (top, true));
            tops.entry(top).or_default().push(index);
        }
    }
    tops
}

/// The LMS that named at least half of the entries.
pub fn recognise(tops: &Tops<'_>) -> Layout {
    let named =
        |layout: &Layout| tops.keys().filter(|(top, is_folder)| layout.label(top, *is_folder).is_some()).count();
    let candidates = tops.keys().filter(|(top, is_folder)| *is_folder || is_handed_in(top)).count();
    Layout::LMS
        .into_iter()
        .find(|layout| named(layout) > 0 && 2 * named(layout) >= candidates)
        .unwrap_or(Layout::Folders)
}

pub fn is_handed_in(name: &str) -> bool {
    let lower = name.to_lowercase();
    gather::is_source(name.trim_end_matches(".txt"))
        || archive::has_archive_name(name)
        || HANDED_IN.iter().any(|ending| lower.ends_with(ending))
}

/// Goes down through folders that only wrap the class.
pub fn find(tree: &Tree) -> String {
    let mut prefix = String::new();
    let mut deepest_class = String::new();
    loop {
        let here = tops(&tree.entries, &prefix);
        if recognise(&here) != Layout::Folders {
            return prefix;
        }
        let members: Vec<_> = here
            .iter()
            .filter(|((top, is_folder), _)| !["", ".."].contains(top) && (*is_folder || is_handed_in(top)))
            .collect();
        match members[..] {
            [((top, true), _)] if !PROJECT_FOLDERS.contains(top) => prefix = format!("{prefix}{top}/"),
            _ => {
                // One student's several files are no class, but several programs are.
                let is_program = |((top, is_folder), indices): &&(&(&str, bool), &Vec<usize>)| {
                    let has_main = || {
                        tree.read(&tree.entries[indices[0]], 1 << 20)
                            .ok()
                            .flatten()
                            .is_some_and(|bytes| encoding::decode(&bytes).contains("main"))
                    };
                    if *is_folder {
                        !PROJECT_FOLDERS.contains(top)
                    } else {
                        archive::has_archive_name(top) || (gather::is_source(top) && has_main())
                    }
                };
                if members.iter().filter(is_program).nth(1).is_some() {
                    deepest_class = prefix;
                }
                return deepest_class;
            }
        }
    }
}
