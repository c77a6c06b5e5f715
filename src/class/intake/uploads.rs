//! Undoes Canvas's renaming of a repeated upload, as in `Nim-1.java`, unless the name is the student's own.

use std::collections::{BTreeMap, BTreeSet};

use super::gather::is_source;
use super::lms::split_extension;
use super::tree::{Tree, TreeEntry};
use crate::base::encoding;

/// Of a student's sources, this much is searched for the names of their other files.
const MOST_BYTES_SEARCHED: u64 = 4 << 20;
const UUID: &str = "-00000000-0000-0000-0000-000000000000";
/// A longer number, such as a year or a student's, counts no uploads.
const MOST_DIGITS: usize = 2;

/// `files` come newest first. Returns a notice for each that a newer upload replaces.
pub fn restore_names(tree: &Tree, files: &mut Vec<(&TreeEntry, String)>) -> Vec<String> {
    let is_loose = |path: &str| !path.contains('/');
    if !files.iter().any(|(_, path)| is_loose(path) && earlier_name(path).is_some()) {
        return Vec::new();
    }

    let code = sources(tree, files);
    let words: BTreeSet<&str> = code.split(|c: char| !c.is_alphanumeric() && !"_-.".contains(c)).collect();
    let stems: BTreeSet<&str> = words.iter().flat_map(|word| word.split(['.', '-'])).collect();
    let mut uploads = BTreeMap::<String, Vec<usize>>::new();
    for (at, (_, path)) in files.iter().enumerate().filter(|(_, (_, path))| is_loose(path)) {
        uploads.entry(original(path, &words)).or_default().push(at);
    }

    let (mut notices, mut replaced) = (Vec::new(), BTreeSet::new());
    for (name, places) in uploads {
        let is_used = words.contains(name.as_str()) || (is_source(&name) && stems.contains(split_extension(&name).0));
        // `lab-1.py` and `lab-2.py` are two files, unless something shows that there is a `lab.py`.
        if places.len() > 1 && !is_used && places.iter().all(|at| files[*at].1 != name) {
            continue;
        }
        for &older in &places[1..] {
            let (older_name, newest) = (&files[older].1, &files[places[0]].1);
            notices.push(format!("{older_name} is not graded: {newest} is a later upload of {name}."));
            replaced.insert(older);
        }
        files[places[0]].1 = name;
    }

    for at in replaced.into_iter().rev() {
        files.remove(at);
    }
    notices
}

/// A file that cannot be read is reported when it is gathered.
fn sources(tree: &Tree, files: &[(&TreeEntry, String)]) -> String {
    let (mut code, mut room) = (String::new(), MOST_BYTES_SEARCHED);
    for (entry, _) in files.iter().filter(|(_, path)| is_source(path)) {
        if let Ok(Some(bytes)) = tree.read(entry, room) {
            room -= bytes.len() as u64;
            code += &encoding::decode(&bytes);
            code.push('\n');
        }
    }
    code
}

/// The name without Canvas's endings, but with any that the program itself writes.
fn original(name: &str, words: &BTreeSet<&str>) -> String {
    let mut name = name.to_owned();
    while !words.contains(name.as_str()) {
        let Some(earlier) = earlier_name(&name) else { break };
        name = earlier;
    }
    name
}

fn earlier_name(name: &str) -> Option<String> {
    let (stem, extension) = split_extension(name);
    let is_uuid = |tail: &str| {
        tail.bytes()
            .zip(UUID.bytes())
            .all(|(own, form)| if form == b'-' { own == form } else { own.is_ascii_hexdigit() })
    };
    let is_count = |tail: &str| (1..=MOST_DIGITS).contains(&tail.len()) && tail.bytes().all(|c| c.is_ascii_digit());

    let by_uuid = stem.split_at_checked(stem.len().saturating_sub(UUID.len())).filter(|(_, tail)| is_uuid(tail));
    let (rest, _) = by_uuid.or_else(|| stem.rsplit_once('-').filter(|(_, tail)| is_count(tail)))?;
    (!rest.is_empty()).then(|| format!("{rest}{extension}"))
}
