//! Tells whose each file or folder at the top of a download is. Two people never become one student, and
//! whatever is left out is named.

use std::collections::{BTreeMap, BTreeSet};

use super::class::{Person, Student};
use super::due::Moment;
use super::lms::{self, Label, Layout};
use super::records::{self, Receipt};
use super::root::{self, Tops};
use super::tree::{EntryKind, Tree, TreeEntry};
use super::{archive, document, gather};
use crate::base::{encoding, text};

const MOST_RECORD_BYTES: u64 = 128 << 20;
const LONGEST_PATH_SHOWN: usize = 200;
const GRADESCOPE_RECORDS: &str = "submission_metadata.yml";
/// Beside the students, these are left out with no warning.
const TOOLS_FOLDERS: [&str; 9] =
    ["__MACOSX", "__pycache__", "nimgrade-out", ".cache", ".git", ".github", ".idea", ".svn", ".vscode"];

/// A file or folder at the top of the class that is somebody's.
pub struct OwnedEntry<'a> {
    pub top: &'a str,
    pub label: Label,
    /// The id that the download gives, which another student may have too.
    pub lms_id: String,
    /// Empty unless the LMS's records name them.
    pub people: Vec<Person>,
    /// The attempts that those records list, but the download does not hold.
    pub absent_attempts: Vec<Moment>,
    /// Of its entries in the tree.
    pub indices: &'a [usize],
    is_folder: bool,
    /// False for one that was added to the download by hand.
    by_lms: bool,
}

/// Warnings on what lies outside the class, which `prefix` leads to, and on clutter in a student's place.
pub fn outside(tree: &Tree, prefix: &str) -> Vec<String> {
    let beside = tree.entries.iter().filter(|entry| !entry.path.starts_with(prefix) && entry.kind != EntryKind::Folder);
    let mut warnings: Vec<String> = beside.map(stray).collect();

    for (path, is_folder) in &tree.clutter {
        let name_at = path.rfind('/').map_or(0, |slash| slash + 1);
        let (folder, name) = path.split_at(name_at);
        let may_be_work = match is_folder {
            true => !TOOLS_FOLDERS.contains(&name),
            false => !name.starts_with("._") && root::is_handed_in(name.trim_end_matches('~')),
        };
        if may_be_work && prefix.starts_with(folder) {
            let why = "its name is that of a hidden file, a backup or a build folder. Rename it if it is a student's";
            warnings.push(left_out(path, why));
        }
    }
    warnings
}

/// Parts with one id are one student's.
pub fn assign<'a>(layout: Layout, tree: &Tree, tops: &'a Tops<'a>, warnings: &mut Vec<String>) -> Vec<OwnedEntry<'a>> {
    let mut parts = label(layout, tree, tops, warnings);
    match layout {
        Layout::Blackboard => read_receipts(tree, &mut parts),
        Layout::Gradescope => {
            let records = tops.get(&(GRADESCOPE_RECORDS, false)).map(|indices| read(tree, indices[0]));
            read_submitters(&records.unwrap_or_default(), &mut parts, warnings);
        }
        _ => {}
    }

    parts.iter_mut().for_each(|part| part.lms_id.clone_from(&part.label.id));
    keep_apart(&mut parts, warnings);
    warnings.extend(joined(&parts));
    parts
}

fn read(tree: &Tree, index: usize) -> String {
    let bytes = tree.read(&tree.entries[index], MOST_RECORD_BYTES).ok().flatten();
    encoding::decode(&bytes.unwrap_or_default())
}

fn label<'a>(layout: Layout, tree: &Tree, tops: &'a Tops<'a>, warnings: &mut Vec<String>) -> Vec<OwnedEntry<'a>> {
    let groups = match layout {
        Layout::Canvas => lms::numbered_groups(tops.keys().map(|(top, _)| *top)),
        _ => BTreeMap::new(),
    };

    let mut parts = Vec::new();
    for (&(top, is_folder), indices) in tops {
        if matches!((layout, top), (Layout::Gradescope, GRADESCOPE_RECORDS) | (Layout::Brightspace, "index.html")) {
            continue;
        }
        let is_link = matches!(tree.entries[indices[0]].kind, EntryKind::Refused(_) | EntryKind::Unlisted(_));
        let is_student =
            !["", ".."].contains(&top) && !top.contains(':') && (is_folder || is_link || root::is_handed_in(top));
        let by_lms = match layout {
            Layout::Folders => None,
            _ => groups.get(top).cloned().or_else(|| layout.label(top, is_folder)),
        };
        let (label, by_lms) = match by_lms {
            None if is_student => (Layout::Folders.label(top, is_folder), false),
            label => (label, true),
        };
        match label {
            Some(label) => {
                let (lms_id, people, absent_attempts) = Default::default();
                parts.push(OwnedEntry { top, label, lms_id, people, absent_attempts, indices, is_folder, by_lms });
            }
            None => warnings.extend(indices.iter().map(|index| stray(&tree.entries[*index]))),
        }
    }
    parts
}

fn stray(entry: &TreeEntry) -> String {
    let why = match &entry.kind {
        EntryKind::Refused(why) => why,
        EntryKind::Unlisted(error) => error.as_str(),
        EntryKind::File | EntryKind::Folder => "it is not part of any submission",
    };
    left_out(&entry.path, why)
}

fn left_out(path: &str, why: &str) -> String {
    format!("{} was left out: {why}.", text::shorten(path, LONGEST_PATH_SHOWN))
}

/// Blackboard's receipts give the usernames, the names, and what the files were called.
fn read_receipts(tree: &Tree, parts: &mut [OwnedEntry<'_>]) {
    let mut receipts = BTreeMap::new();
    for part in parts.iter_mut().filter(|part| part.by_lms && part.label.file.is_none() && part.top.ends_with(".txt")) {
        let text = read(tree, part.indices[0]);
        receipts.insert(part.label.stem.clone(), Receipt::parse(&text, &part.label.id));
        // A receipt also holds what was typed into the text field.
        if !document::holds_program(&text) {
            part.indices = &[];
        }
    }

    let title = blackboard_title(parts.iter().filter(|part| part.by_lms).map(|part| &part.label), &receipts);
    for OwnedEntry { top, label, .. } in parts.iter_mut().filter(|part| part.by_lms) {
        let receipt = receipts.get(&label.stem);
        let guessed = match label.id.strip_prefix(&title) {
            Some(username) if !title.is_empty() => username,
            _ => label.id.rsplit('_').next().unwrap_or(""),
        };
        label.id = receipt.and_then(|receipt| receipt.username.clone()).unwrap_or_else(|| guessed.to_owned());
        label.name = receipt.and_then(|receipt| receipt.name.clone());
        label.file = receipt.and_then(|receipt| receipt.files.get(*top).cloned()).or(label.file.take());
    }
}

/// The assignment's title and its underscore, which come before each username.
fn blackboard_title<'a>(
    labels: impl Iterator<Item = &'a Label> + Clone,
    receipts: &BTreeMap<String, Receipt>,
) -> String {
    let told = labels.clone().find_map(|label| label.id.strip_suffix(receipts.get(&label.stem)?.username.as_ref()?));
    told.map_or_else(|| shared_prefix(labels.map(|label| label.id.as_str()).collect(), '_'), str::to_owned)
}

/// Gradescope's metadata says who is behind each folder.
fn read_submitters(metadata: &str, parts: &mut [OwnedEntry<'_>], warnings: &mut Vec<String>) {
    let mut records = records::gradescope(metadata);
    // Students may type their own number, so one that several people have names none of them.
    let mut holders = BTreeMap::<String, BTreeSet<(Vec<String>, Option<String>)>>::new();
    for person in records.values().flat_map(|record| &record.people) {
        if let Some(number) = person.ids.first() {
            holders.entry(number.clone()).or_default().insert((person.ids.clone(), person.name.clone()));
        }
    }
    holders.retain(|_, people| people.len() > 1);
    for (number, people) in &holders {
        let names = text::list(people.iter().map(|(_, name)| name.as_deref().unwrap_or("a student with no name")));
        warnings.push(format!("{names} all have the id {number} in Gradescope, so it is used for none of them."));
    }

    for OwnedEntry { top, label, people, absent_attempts, .. } in parts {
        let Some(record) = records.remove(*top) else { continue };
        *people = record.people;
        people.iter_mut().for_each(|person| person.ids.retain(|id| !holders.contains_key(id)));
        if let Some(id) = people.first().and_then(|person| person.ids.first()) {
            label.id.clone_from(id);
            let members: Vec<&str> = people.iter().filter_map(|person| person.ids.first()).map(|id| &**id).collect();
            label.owner = members.join("+");
        }
        label.name = names(people);
        label.time = record.time.map(Moment::Exact);
        *absent_attempts = record.history.into_iter().map(Moment::Exact).collect();
    }

    for (folder, record) in records.iter().filter(|(_, record)| !record.people.is_empty()) {
        let who = names(&record.people).unwrap_or_else(|| "A student".to_owned());
        warnings.push(format!("{who} is not graded: {GRADESCOPE_RECORDS} lists {folder}, which the export lacks."));
    }
}

fn names(people: &[Person]) -> Option<String> {
    Some(text::list(people.iter().filter_map(|person| person.name.as_ref()))).filter(|names| !names.is_empty())
}

/// Where one id has several owners, as when a Moodle group's number is also a participant's, each goes by all
/// that the download calls it.
fn keep_apart(parts: &mut [OwnedEntry<'_>], warnings: &mut Vec<String>) {
    let owner = |part: &OwnedEntry<'_>| match part.by_lms {
        true => part.label.owner.clone(),
        false => format!("{} (added)", part.label.owner),
    };
    let mut owners = BTreeMap::<String, BTreeSet<String>>::new();
    for part in parts.iter() {
        owners.entry(part.label.id.clone()).or_default().insert(owner(part));
    }
    owners.retain(|_, owners| owners.len() > 1);

    for part in parts.iter_mut().filter(|part| owners.contains_key(&part.lms_id)) {
        part.label.id = owner(part);
    }
    for (id, owners) in owners {
        warnings.push(format!("{} all have the id {id} in the download, and are graded apart.", text::list(owners)));
    }
}

/// Warnings on hand-ins that only their names make one student's, such as the folder `lee` and `lee.zip`.
fn joined(parts: &[OwnedEntry<'_>]) -> Vec<String> {
    let mut by_id = BTreeMap::<&str, Vec<&str>>::new();
    for OwnedEntry { top, label, is_folder, .. } in parts.iter().filter(|part| !part.by_lms) {
        if *is_folder || archive::has_archive_name(top) || gather::is_source(top) {
            by_id.entry(&label.id).or_default().push(top);
        }
    }
    let several = by_id.into_iter().filter(|(_, tops)| tops.len() > 1);
    several
        .map(|(id, tops)| {
            format!("{} are taken as one submission, {id}. Rename one if they are not.", text::list(tops))
        })
        .collect()
}

/// The ids of those whose latest attempt is not known, each with the reason.
pub fn unordered(layout: Layout, parts: &[OwnedEntry<'_>]) -> BTreeMap<String, String> {
    if layout != Layout::Brightspace {
        return BTreeMap::new();
    }
    let mut attempts = BTreeMap::<&str, BTreeSet<&str>>::new();
    for OwnedEntry { label, .. } in parts {
        attempts.entry(&label.id).or_default().insert(&label.stem);
    }

    let undated = parts.iter().map(|part| &part.label).filter(|label| label.time.is_none());
    let refusal = |label: &Label| {
        format!(
            "No attempt was read, since the date of {} is in an unknown form and the latest is not known. \
             Rename it with a date such as 2026-02-03 2105",
            label.stem
        )
    };
    undated.filter(|label| attempts[&*label.id].len() > 1).map(|label| (label.id.clone(), refusal(label))).collect()
}

/// What several names begin with, up to and including a separator.
fn shared_prefix(names: BTreeSet<&str>, separator: char) -> String {
    let Some(first) = names.first().filter(|_| names.len() > 1) else { return String::new() };
    let mut prefixes = first.rmatch_indices(separator).map(|(at, _)| &first[..=at]);
    prefixes.find(|prefix| names.iter().all(|name| name.starts_with(prefix))).unwrap_or("").to_owned()
}

/// Gives each student what another system's gradebook could know them by. An LMS's internal
/// numbers are left out: elsewhere the same number is someone else.
pub fn identify(layout: Layout, students: &mut [Student]) {
    // Cloned repositories are named `<assignment>-<login>`.
    let assignment = shared_prefix(students.iter().map(|student| student.id.as_str()).collect(), '-');
    for student in students.iter_mut().filter(|student| student.people.is_empty()) {
        let (id, name) = (student.lms_id.clone(), student.name.clone());
        student.people.push(match layout {
            Layout::Folders => Person { ids: vec![id[assignment.len()..].to_owned(), id.clone()], name: Some(id) },
            Layout::Blackboard => Person { ids: vec![id], name },
            _ => Person { ids: Vec::new(), name },
        });
    }
}
