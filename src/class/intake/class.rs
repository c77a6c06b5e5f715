//! Sorts the entries of a download by student and attempt. Files are read only when a student's
//! turn comes, so a class of any size takes little memory.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::due::Moment;
use super::gather::Gatherer;
use super::lms::Layout;
use super::owners::{self, OwnedEntry};
pub use super::root::is_handed_in;
use super::tree::{EntryKind, Tree};
use super::{KnownLab, SourceFile, Submission, fingerprint, root, uploads};
use crate::base::files;
use crate::class::digest::short_hash;
use crate::class::store;

const MOST_ENTRIES: usize = 200_000;

#[derive(Clone, Debug, Default)]
pub struct Person {
    pub name: Option<String>,
    /// What a gradebook may know them by: a student number, a username, an email address.
    pub ids: Vec<String>,
}

#[derive(Default)]
struct HandIn {
    late: bool,
    stem: String,
    /// The entry's index, the file's own path, and its serial number.
    files: Vec<(usize, String, u64)>,
    /// Why none of the student's files is read.
    refusal: Option<String>,
}

impl HandIn {
    /// `prefix` leads to the top of the class.
    fn add(&mut self, OwnedEntry { top, label, indices, .. }: &OwnedEntry<'_>, tree: &Tree, prefix: &str) {
        self.late |= label.late;
        if self.stem.len() <= label.stem.len() {
            self.stem.clone_from(&label.stem);
        }

        for &index in *indices {
            let entry = &tree.entries[index];
            let inner = entry.path[prefix.len() + top.len()..].trim_start_matches('/');
            let parts: Vec<&str> =
                label.file.as_deref().into_iter().chain([inner]).filter(|part| !part.is_empty()).collect();
            let path = if parts.is_empty() { (*top).to_owned() } else { parts.join("/") };
            if !parts.iter().flat_map(|part| part.split('/')).any(files::is_clutter)
                || matches!(entry.kind, EntryKind::Refused(_))
            {
                self.files.push((index, path, label.serial));
            }
        }
    }
}

pub struct Student {
    pub id: String,
    /// The id that the download gives. It differs from `id` only where several students have it.
    pub lms_id: String,
    pub name: Option<String>,
    /// Several for a group.
    pub people: Vec<Person>,
    /// Those that the LMS lists, but whose files the download does not hold.
    pub absent_attempts: Vec<Moment>,
    /// Oldest first.
    attempts: BTreeMap<Option<Moment>, HandIn>,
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
    /// Of the last attempt on time and the last late one, that which earns more after its penalty.
    pub better: Option<Moment>,
}

/// The attempt that counts.
pub struct HandedIn {
    pub submission: Submission,
    /// Changes with the attempt and with any of its files.
    pub fingerprint: String,
    pub time: Option<Moment>,
    /// `None` where the LMS marks nothing.
    pub is_marked_late: Option<bool>,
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
    /// Warnings on entries that are nobody's submission, or that could be taken for another student's.
    pub strays: Vec<String>,
    /// Its files are nobody's work.
    pub lab: KnownLab,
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
        let mut strays = owners::outside(&tree, &prefix);
        let parts = owners::assign(layout, &tree, &tops, &mut strays);

        let mut students = BTreeMap::<String, Student>::new();
        for part in &parts {
            let student = students.entry(part.label.id.clone()).or_insert_with(|| Student {
                id: part.label.id.clone(),
                lms_id: part.lms_id.clone(),
                name: None,
                people: part.people.clone(),
                absent_attempts: Vec::new(),
                attempts: BTreeMap::new(),
            });
            student.absent_attempts.extend(&part.absent_attempts);
            student.name = student.name.take().or(part.label.name.clone());
            student.attempts.entry(part.label.time).or_default().add(part, &tree, &prefix);
        }
        for (id, refusal) in owners::unordered(layout, &parts) {
            let attempt = HandIn { refusal: Some(refusal), ..HandIn::default() };
            students.entry(id).and_modify(|student| student.attempts = [(None, attempt)].into());
        }
        ensure!(
            !students.is_empty(),
            "{} holds no submissions. {}",
            path.display(),
            strays.first().map_or("", String::as_str)
        );
        let mut students: Vec<Student> = students.into_values().collect();
        owners::identify(layout, &mut students);
        Ok(Self { layout, students, strays, lab: KnownLab::default(), tree })
    }

    /// Older Moodles give each member of a group a copy of its one hand-in, named `Group-Name`. These are the
    /// places of all such copies but each group's first. `sources` tells hand-ins apart.
    pub fn teammates_copies<'a>(&self, sources: impl Fn(usize) -> &'a str) -> BTreeSet<usize> {
        let mut copies = Vec::new();
        for (at, student) in self.students.iter().enumerate() {
            let name = student.name.as_deref().unwrap_or("");
            match name.rfind('-') {
                Some(dash) if self.layout == Layout::Moodle => copies.push((sources(at), name, &name[..=dash], at)),
                _ => return BTreeSet::new(),
            }
        }

        copies.sort_unstable();
        let mut later = BTreeSet::new();
        for pair in copies.windows(2) {
            let ((sources, name, group, _), (next_sources, next_name, next_group, next)) = (pair[0], pair[1]);
            // A person's own name may have a dash too.
            if sources == next_sources && (next_name.starts_with(group) || name.starts_with(next_group)) {
                later.insert(next);
            }
        }
        later
    }

    pub fn load(&self, student: &Student, preference: &Preference) -> Result<HandedIn> {
        let is_late = |time: &Option<Moment>| {
            preference.late.as_ref().zip(*time).is_some_and(|(late, time)| late.contains(&time))
        };
        let wanted = preference.chosen.or(preference.better);
        let is_chosen = |time: &Option<Moment>| wanted.is_some() && wanted == *time;
        let mut order: Vec<_> = student.attempts.iter().rev().collect();
        order.sort_by_key(|(time, _)| (!is_chosen(time), wanted.is_none() && is_late(time)));
        let mut passed_over: Option<HandedIn> = None;
        for (place, &(time, attempt)) in order.iter().enumerate() {
            let (submission, notices) = self.gather(student, attempt)?;
            let mut handed_in = HandedIn {
                submission,
                fingerprint: self.fingerprint(*time, attempt)?,
                time: *time,
                is_marked_late: (self.layout == Layout::Canvas).then_some(attempt.late),
                later: None,
                stem: attempt.stem.clone(),
                notices,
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
                for file in self.gather(student, older)?.0.files {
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
                } else if preference.better.is_some() {
                    "the better of the last on time and the last late one, after its penalty"
                } else if passed_over.is_some() {
                    "the latest that holds a program"
                } else if preference.late.is_some() && !is_late(&Some(*time)) {
                    "the latest on time"
                } else {
                    "the latest"
                };
                handed_in.notices.push(format!("Of {} attempts, that of {time} is graded: {why}.", order.len()));
            }
            let passed = order[place + 1..].iter().filter(|(other, _)| preference.chosen.is_none() && is_late(other));
            handed_in.later = passed.filter_map(|(other, _)| **other).max().filter(|last| Some(*last) > *time);
            handed_in
                .notices
                .extend(handed_in.later.map(|later| format!("The attempt of {later} was late, and is not graded.")));
            return Ok(handed_in);
        }
        passed_over.ok_or_else(|| anyhow::anyhow!("{} has no attempt", student.id))
    }

    fn fingerprint(&self, time: Option<Moment>, attempt: &HandIn) -> Result<String> {
        let files = attempt.files.iter().map(|(index, path, _)| (&self.tree.entries[*index], path.as_str()));
        let files = fingerprint::of(&self.tree, files.collect())?;
        let time = time.map(|time| time.to_string()).unwrap_or_default();
        // Canvas gives no time, but a new number to each file that is handed in again.
        let serial = attempt.files.iter().map(|(_, _, serial)| *serial).max().unwrap_or(0);
        Ok(short_hash(format!("{files} {time} {serial} {}", attempt.late).as_bytes()))
    }

    /// With notices on the files that are left out.
    fn gather(&self, student: &Student, attempt: &HandIn) -> Result<(Submission, Vec<String>)> {
        let mut files: Vec<_> = attempt.files.iter().collect();
        files.sort_by_key(|(_, _, serial)| std::cmp::Reverse(*serial));
        let mut files: Vec<_> =
            files.into_iter().map(|(index, path, _)| (&self.tree.entries[*index], path.clone())).collect();
        let notices = match self.layout {
            Layout::Canvas => uploads::restore_names(&self.tree, &mut files),
            _ => Vec::new(),
        };

        let mut gatherer = Gatherer::new(student.id.clone());
        gatherer.add_all(&self.tree, files)?;
        let mut submission = gatherer.finish(&self.lab, true);
        submission.refused.extend(attempt.refusal.clone());
        Ok((submission, notices))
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

/// Whether an older file is a missing part of the newer ones, and not an earlier draft of one.
fn completes(newer: &[SourceFile], older: &SourceFile) -> bool {
    let has_main = |file: &SourceFile| file.words().contains(&"main");
    let replaced = newer.iter().any(|file| file.name() == older.name() || file.declares(older.stem()));
    let needed = newer.iter().any(|file| file.words().contains(&older.stem()));
    !replaced && (needed || (has_main(older) && !newer.iter().any(has_main)))
}
