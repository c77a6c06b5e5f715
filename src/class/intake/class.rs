//! Sorts the entries of a download by student and attempt. Files are read only when a student's
//! turn comes, so a class of any size takes little memory.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::due::Moment;
use super::gather::Gatherer;
use super::lms::{self, Label, Layout};
use super::records::{self, Receipt};
pub use super::root::is_handed_in;
use super::root::{self, Tops};
use super::tree::{Entry, EntryKind, Tree};
use super::{SourceFile, Submission, document, fingerprint};
use crate::base::{encoding, files, text};
use crate::class::digest::short_hash;
use crate::class::store;

const MOST_ENTRIES: usize = 200_000;
const MOST_RECORD_BYTES: u64 = 128 << 20;
const GRADESCOPE_RECORDS: &str = "submission_metadata.yml";
#[derive(Clone, Debug, Default)]
pub struct Person {
    pub name: Option<String>,
    /// What a gradebook may know them by: a student number, a username, an email address.
    pub ids: Vec<String>,
}

#[derive(Default)]
struct Attempt {
    late: bool,
    stem: String,
    /// The entry's index, the file's own path, and its serial number.
    files: Vec<(usize, String, u64)>,
}

pub struct Student {
    pub id: String,
    pub name: Option<String>,
    /// Several for a group.
    pub people: Vec<Person>,
    /// Oldest first.
    attempts: BTreeMap<Option<Moment>, Attempt>,
}

impl Student {
    /// `Name (id)`, or the id alone.
    pub fn who(&self) -> String {
        self.name.as_ref().map_or_else(|| self.id.clone(), |name| format!("{name} ({})", self.id))
    }

    /// When each attempt came, oldest first. Empty if the download does not say.
    pub fn times(&self) -> Vec<Moment> {
        self.attempts.keys().flatten().copied().collect()
    }
}

/// Which of several attempts to grade. By default it is the latest that holds a program.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Preference {
    /// If there is a deadline, the attempts that missed it.
    pub late: Option<Vec<Moment>>,
    /// The instructor's own choice.
    pub chosen: Option<Moment>,
}

/// The attempt that counts.
pub struct HandedIn {
    pub submission: Submission,
    /// Changes with the attempt and with any of its files.
    pub fingerprint: String,
    pub time: Option<Moment>,
    pub is_marked_late: bool,
    /// The last of the attempts after it that were passed over for being late.
    pub later: Option<Moment>,
    /// The start of a file name that the LMS gives back to this student.
    pub stem: String,
    pub notices: Vec<String>,
}

pub struct Class {
    pub layout: Layout,
    /// By id.
    pub students: Vec<Student>,
    /// Entries that are nobody's submission, each with the reason.
    pub strays: Vec<String>,
    tree: Tree,
}

impl Class {
    /// `out` is the output folder, which may lie inside `path`.
    pub fn open(path: &Path, out: &Path) -> Result<Self> {
        let mut tree = Tree::open(path, MOST_ENTRIES, Some(out))?;
        if path.is_dir() {
            leave_out_output(&mut tree, path, out)?;
        }
        let prefix = root::find(&tree);
        let tops = root::tops(&tree.entries, &prefix);
        let layout = root::recognise(&tops);
        let read = |index: usize| {
            tree.read(&tree.entries[index], MOST_RECORD_BYTES).ok().flatten().map(|bytes| encoding::decode(&bytes))
        };
        let outside =
            tree.entries.iter().filter(|entry| !entry.path.starts_with(&prefix) && entry.kind != EntryKind::Folder);
        let mut strays: Vec<String> = outside.map(stray).collect();
        let labelled = label(layout, &tree, &tops, &mut strays);

        let is_receipt = |top: &str, label: &Label| {
            layout == Layout::Blackboard && label.time.is_some() && label.file.is_none() && top.ends_with(".txt")
        };
        let receipts = labelled.iter().filter(|Top { top, label, .. }| is_receipt(top, label));
        let receipts: BTreeMap<String, Receipt> = receipts
            .map(|Top { label, indices, .. }| {
                (label.stem.clone(), Receipt::parse(&read(indices[0]).unwrap_or_default(), &label.id))
            })
            .collect();
        let title = blackboard_title(labelled.iter().filter(|top| top.by_lms).map(|top| &top.label), &receipts);
        let records = tops
            .get(&(GRADESCOPE_RECORDS, false))
            .and_then(|indices| read(indices[0]))
            .map(|text| records::gradescope(&text))
            .unwrap_or_default();

        let mut students = BTreeMap::<String, Student>::new();
        for Top { top, mut label, indices, by_lms } in labelled {
            // A receipt also holds what was typed into the text field.
            let has_code = || read(indices[0]).is_some_and(|text| document::holds_program(&text));
            let own: &[usize] = if is_receipt(top, &label) && !has_code() { &[] } else { indices };
            let mut people = Vec::new();
            if layout == Layout::Blackboard && by_lms {
                let receipt = receipts.get(&label.stem);
                let guessed = label
                    .id
                    .strip_prefix(&title)
                    .filter(|_| !title.is_empty())
                    .or(label.id.rsplit('_').next())
                    .unwrap_or("");
                label.id = receipt.and_then(|receipt| receipt.username.clone()).unwrap_or_else(|| guessed.to_owned());
                label.name = receipt.and_then(|receipt| receipt.name.clone());
                label.file = receipt.and_then(|receipt| receipt.files.get(top).cloned()).or(label.file);
            } else if let Some(record) = records.get(top) {
                people.clone_from(&record.people);
                label.id = people.first().and_then(|person| person.ids.first().cloned()).unwrap_or(label.id);
                label.name = Some(text::list(people.iter().filter_map(|person| person.name.as_ref())))
                    .filter(|names| !names.is_empty());
                label.time = record.time.map(Moment::Exact);
            }
            let student = students.entry(label.id.clone()).or_insert_with(|| Student {
                id: label.id.clone(),
                name: None,
                people,
                attempts: BTreeMap::new(),
            });
            student.name = student.name.take().or(label.name.clone());
            let attempt = student.attempts.entry(label.time).or_default();
            attempt.late |= label.late;
            if attempt.stem.len() <= label.stem.len() {
                attempt.stem.clone_from(&label.stem);
            }
            for &index in own {
                let inner = tree.entries[index].path[prefix.len() + top.len()..].trim_start_matches('/');
                let parts: Vec<&str> =
                    label.file.as_deref().into_iter().chain([inner]).filter(|part| !part.is_empty()).collect();
                let path = if parts.is_empty() { top.to_owned() } else { parts.join("/") };
                if !path.split('/').any(files::is_clutter) || matches!(tree.entries[index].kind, EntryKind::Refused(_))
                {
                    attempt.files.push((index, path, label.serial));
                }
            }
        }
        ensure!(
            !students.is_empty(),
            "{} holds no submissions. {}",
            path.display(),
            strays.first().map_or("", String::as_str)
        );
        let mut students: Vec<Student> = students.into_values().collect();
        identify(layout, &mut students);
        Ok(Self { layout, students, strays, tree })
    }

    pub fn load(&self, student: &Student, preference: &Preference) -> Result<HandedIn> {
        let is_late = |time: &Option<Moment>| {
            preference.late.as_ref().zip(*time).is_some_and(|(late, time)| late.contains(&time))
        };
        let is_chosen = |time: &Option<Moment>| preference.chosen.is_some() && preference.chosen == *time;
        let mut order: Vec<_> = student.attempts.iter().rev().collect();
        order.sort_by_key(|(time, _)| (!is_chosen(time), preference.chosen.is_none() && is_late(time)));
        let mut passed_over: Option<HandedIn> = None;
        for (place, &(time, attempt)) in order.iter().enumerate() {
            let submission = self.gather(student, attempt)?;
            let mut handed_in = HandedIn {
                submission,
                fingerprint: self.fingerprint(*time, attempt)?,
                time: *time,
                is_marked_late: attempt.late,
                later: None,
                stem: attempt.stem.clone(),
                notices: Vec::new(),
            };
            let Submission { files, refused, documents, .. } = &handed_in.submission;
            let is_empty =
                files.is_empty() && refused.is_empty() && documents.iter().all(|document| document.code.is_none());
            if is_empty && !is_chosen(time) {
                passed_over.get_or_insert(handed_in);
                continue;
            }
            // Brightspace students often send only the file that they changed.
            for (older_time, older) in
                order[place + 1..].iter().filter(|(older, _)| self.layout == Layout::Brightspace && *older < time)
            {
                for file in self.gather(student, older)?.files {
                    if completes(&handed_in.submission.files, &file) {
                        handed_in.notices.push(format!(
                            "{} is from the attempt of {}.",
                            file.path,
                            older_time.map(|time| time.to_string()).unwrap_or_default()
                        ));
                        handed_in.submission.files.push(file);
                    }
                }
            }
            if let (Some(time), 2..) = (time, order.len()) {
                let why = if preference.chosen.is_some() {
                    "the instructor's choice"
                } else if passed_over.is_some() {
                    "the latest that holds a program"
                } else if preference.late.is_some() && !is_late(&Some(*time)) {
                    "the latest on time"
                } else {
                    "the latest"
                };
                handed_in.notices.push(format!("Of {} attempts, that of {time} is graded: {why}.", order.len()));
            }
            let passed = order[place + 1..].iter().filter(|_| preference.chosen.is_none());
            handed_in.later = passed.filter_map(|(other, _)| **other).max().filter(|last| Some(*last) > *time);
            handed_in
                .notices
                .extend(handed_in.later.map(|later| format!("The attempt of {later} was late, and is not graded.")));
            return Ok(handed_in);
        }
        passed_over.ok_or_else(|| anyhow::anyhow!("{} has no attempt", student.id))
    }

    fn fingerprint(&self, time: Option<Moment>, attempt: &Attempt) -> Result<String> {
        let files = attempt.files.iter().map(|(index, path, _)| (&self.tree.entries[*index], path.as_str()));
        let files = fingerprint::of(&self.tree, files.collect())?;
        let time = time.map(|time| time.to_string()).unwrap_or_default();
        // Canvas gives no time, but a new number to each file that is handed in again.
        let serial = attempt.files.iter().map(|(_, _, serial)| *serial).max().unwrap_or(0);
        Ok(short_hash(format!("{files} {time} {serial} {}", attempt.late).as_bytes()))
    }

    fn gather(&self, student: &Student, attempt: &Attempt) -> Result<Submission> {
        let mut files: Vec<_> = attempt.files.iter().collect();
        files.sort_by_key(|(_, _, serial)| std::cmp::Reverse(*serial));
        let named = |(index, path, _): &(usize, String, _)| {
            let restored =
                if self.layout == Layout::Folders || path.contains('/') { path.clone() } else { lms::restore(path) };
            let taken = attempt.files.iter().any(|(_, other, _)| other != path && *other == restored);
            (&self.tree.entries[*index], if taken { path.clone() } else { restored })
        };
        let mut gatherer = Gatherer::new(student.id.clone());
        gatherer.add_all(&self.tree, files.into_iter().map(named).collect())?;
        Ok(gatherer.finish(true))
    }

    /// Whether `--due` has any times to go by.
    pub fn has_times(&self) -> bool {
        self.students.iter().any(|student| student.attempts.keys().any(Option::is_some))
    }

    /// Whether the zone of `--due` matters.
    pub fn has_zoned_times(&self) -> bool {
        self.students
            .iter()
            .flat_map(|student| student.attempts.keys())
            .any(|time| matches!(time, Some(Moment::Exact(_))))
    }
}

/// The tree lacks folders that hold output alone. Output may also lie among the submissions, or within one.
fn leave_out_output(tree: &mut Tree, class: &Path, out: &Path) -> Result<()> {
    let inside = out.canonicalize().ok().zip(class.canonicalize().ok()).filter(|(out, class)| out.starts_with(class));
    let inside = inside.map(|(out, class)| files::relative(&out, &class));
    if let Some(work) = inside.as_ref().filter(|inside| !inside.is_empty()).and_then(|_| store::work_in(out)) {
        bail!(
            "{} lies among the submissions and holds {work}, so it may be a student's. Pass another --out",
            out.display()
        );
    }
    let folders = tree.entries.iter().filter(|entry| entry.kind == EntryKind::Folder).map(|entry| entry.path.as_str());
    let used = folders.chain([""]).filter(|folder| store::holds_output(&class.join(folder)));
    let prefix = |folder: &str| if folder.is_empty() { String::new() } else { format!("{folder}/") };
    let used: Vec<String> = used.chain(inside.as_deref()).map(prefix).collect();
    tree.entries.retain(|entry| {
        // A folder that only leads to the output folder is nobody's. Files in it still make it somebody's.
        let leads_there = inside.as_ref().is_some_and(|inside| inside.starts_with(&prefix(&entry.path)));
        !leads_there && !used.iter().any(|folder| entry.path.strip_prefix(folder).is_some_and(store::is_output))
    });
    Ok(())
}

/// A file or folder at the top of the class that is somebody's.
struct Top<'a> {
    top: &'a str,
    label: Label,
    /// Of its entries in the tree.
    indices: &'a [usize],
    /// False for one that was added to the download by hand.
    by_lms: bool,
}

fn label<'a>(layout: Layout, tree: &Tree, tops: &'a Tops<'a>, strays: &mut Vec<String>) -> Vec<Top<'a>> {
    let mut labelled = Vec::new();
    let groups = lms::numbered_groups(tops.keys().map(|(top, _)| *top).filter(|_| layout == Layout::Canvas));
    for (&(top, is_folder), indices) in tops {
        let own =
            matches!((layout, top), (Layout::Gradescope, GRADESCOPE_RECORDS) | (Layout::Brightspace, "index.html"));
        let is_link = matches!(tree.entries[indices[0]].kind, EntryKind::Refused(_) | EntryKind::Unlisted(_));
        let is_student =
            !["", ".."].contains(&top) && !top.contains(':') && (is_folder || is_link || root::is_handed_in(top));
        let label = groups.get(top).cloned().or_else(|| layout.label(top, is_folder));
        match label.filter(|_| layout != Layout::Folders) {
            Some(label) => labelled.push(Top { top, label, indices, by_lms: true }),
            None if own => {}
            None if is_student => {
                labelled.extend(Layout::Folders.label(top, is_folder).map(|label| Top {
                    top,
                    label,
                    indices,
                    by_lms: false,
                }));
            }
            None => strays.extend(indices.iter().map(|index| stray(&tree.entries[*index]))),
        }
    }
    labelled
}

fn stray(entry: &Entry) -> String {
    let why = match &entry.kind {
        EntryKind::Refused(why) => why,
        EntryKind::Unlisted(error) => error.as_str(),
        EntryKind::File | EntryKind::Folder => "it is not part of any submission",
    };
    format!("{} was left out: {why}.", text::shorten(&entry.path, 200))
}

/// Whether an older file is a missing part of the newer ones, and not an earlier draft of one.
fn completes(newer: &[SourceFile], older: &SourceFile) -> bool {
    let has_main = |file: &SourceFile| file.words().contains(&"main");
    let replaced = newer.iter().any(|file| file.name() == older.name() || file.declares(older.stem()));
    let needed = newer.iter().any(|file| file.words().contains(&older.stem()));
    !replaced && (needed || (has_main(older) && !newer.iter().any(has_main)))
}

/// The assignment's title and its underscore, which come before each username.
fn blackboard_title<'a>(
    labels: impl Iterator<Item = &'a Label> + Clone,
    receipts: &BTreeMap<String, Receipt>,
) -> String {
    let told = labels.clone().find_map(|label| label.id.strip_suffix(receipts.get(&label.stem)?.username.as_ref()?));
    told.map_or_else(|| shared_prefix(labels.map(|label| label.id.as_str()).collect(), '_'), str::to_owned)
}

/// What several names begin with, up to and including a separator.
fn shared_prefix(names: BTreeSet<&str>, separator: char) -> String {
    let Some(first) = names.first().filter(|_| names.len() > 1) else { return String::new() };
    let mut prefixes = first.rmatch_indices(separator).map(|(at, _)| &first[..=at]);
    prefixes.find(|prefix| names.iter().all(|name| name.starts_with(prefix))).unwrap_or("").to_owned()
}

/// Gives each student what another system's gradebook could know them by. An LMS's internal
/// numbers are left out: elsewhere the same number is someone else.
fn identify(layout: Layout, students: &mut [Student]) {
    // Cloned repositories are named `<assignment>-<login>`.
    let assignment = shared_prefix(students.iter().map(|student| student.id.as_str()).collect(), '-');
    for student in students.iter_mut().filter(|student| student.people.is_empty()) {
        let (id, name) = (student.id.clone(), student.name.clone());
        student.people.push(match layout {
            Layout::Folders => Person { ids: vec![id[assignment.len()..].to_owned(), id.clone()], name: Some(id) },
            Layout::Blackboard => Person { ids: vec![id], name },
            _ => Person { ids: Vec::new(), name },
        });
    }
}
