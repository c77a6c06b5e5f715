//! Finds what in a hand-in is a lab's and not the student's: a lab folder, a reference, or a students' copy.
//! They are known by their contents, since any of them can be renamed. A student may work inside a students' copy.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::gather::is_source;
use crate::base::encoding;
use crate::base::toml_file::TomlFile;
use crate::examiners;
use crate::lab::Lab;
use crate::model::folder::{FROZEN_FILE, REFERENCE, SCENARIO_FILES, SETTINGS_FILE, STARTER};
use crate::model::source::Submission;

/// The same for texts that differ only in spacing, encoding and line ends.
type TextPrint = [u8; 32];

fn print(text: &str) -> TextPrint {
    let mut hasher = blake3::Hasher::new();
    text.split_whitespace().for_each(|word| _ = hasher.update(word.as_bytes()));
    hasher.finalize().into()
}

/// The files of the lab that is graded. Without them, a lab is still known by its settings.
#[derive(Default)]
pub struct KnownLab {
    /// By their path in its folder.
    files: BTreeMap<String, TextPrint>,
    /// The sources that students are not given to work with.
    reference: BTreeSet<TextPrint>,
    scenarios: BTreeSet<TextPrint>,
    starter: BTreeSet<TextPrint>,
}

impl KnownLab {
    /// `work` is where the hand-ins are.
    pub fn of(lab: &Lab, work: &Path) -> Self {
        let real = |path: &Path| dunce::canonicalize(path).ok();
        let is_worked_in = lab.folder.path.as_deref().is_some_and(|folder| real(folder) == real(work));
        let handout: BTreeSet<&str> = lab.handout().into_iter().map(|(path, _)| path).collect();
        let mut known = Self::default();
        known.starter.extend(lab.starter_sources().iter().map(|file| print(&file.text)));

        for (path, bytes) in &lab.folder.files {
            let text = encoding::decode(bytes);
            let is_provided = lab.lang.provided.iter().any(|file| file.bytes == *bytes);
            if path.starts_with(REFERENCE) && is_source(path) && !is_provided && !text.trim().is_empty() {
                known.reference.insert(print(&text));
            }
            if is_toml_at_top(path) && !text.trim().is_empty() {
                known.scenarios.insert(print(&text));
            }
            // Where a student works in the lab's folder, its other files are theirs.
            if handout.contains(path.as_str()) || !(is_worked_in || lab.is_student_copy()) {
                known.files.insert(path.clone(), print(&text));
            }
        }
        known.reference.retain(|source| !known.starter.contains(source));
        known
    }

    /// Takes the files of any lab out of a submission.
    pub(super) fn leave_out(&self, submission: &mut Submission) {
        let sources = submission.files.iter().map(|file| File::of(&file.path, &file.text));
        let data = submission.data.iter().map(|file| File::of(&file.path, &encoding::decode(&file.bytes)));
        let files: Vec<File> = sources.chain(data).collect();
        let Sorting { of_a_lab, in_doubt } = self.sort(&files);

        let stays = |path: &String| !of_a_lab.contains(path) && !in_doubt.contains(path);
        submission.files.retain(|file| stays(&file.path));
        submission.documents.retain(|document| stays(&document.path));
        submission.others.retain(stays);
        // Under any name, a program could run the reference as its own.
        let is_reference = |bytes: &[u8]| self.reference.contains(&print(&encoding::decode(bytes)));
        let (data, references): (Vec<_>, Vec<_>) =
            submission.data.drain(..).filter(|file| stays(&file.path)).partition(|file| !is_reference(&file.bytes));
        submission.data = data;

        let doubt = |path: &String| format!("{path} was not read: it seems to be the lab's own, and not the student's");
        submission.refused.extend(in_doubt.first().map(doubt));
        submission.lab_files = of_a_lab.into_iter().chain(in_doubt).collect();
        submission.lab_files.extend(references.into_iter().map(|file| file.path));
    }

    fn sort(&self, files: &[File]) -> Sorting {
        let labs = self.lab_folders(files);
        let is_in_reference = |file: &&File| self.reference.contains(&file.print);
        let references: BTreeSet<&str> =
            files.iter().filter(is_in_reference).filter_map(|file| reference_folder(&file.path)).collect();
        let is_of_a_lab = |file: &&File| {
            let is_part = |(folder, inner): (&str, &str)| {
                references.contains(folder) || labs.get(folder).is_some_and(|lab| self.is_part(*lab, inner, file))
            };
            file.shape != Shape::Other
                || (!is_source(&file.path) && self.scenarios.contains(&file.print))
                || splits(&file.path).any(is_part)
        };
        let (parts, rest): (Vec<&File>, Vec<&File>) = files.iter().partition(is_of_a_lab);
        let mut sorting = Sorting { of_a_lab: paths(parts), in_doubt: BTreeSet::new() };

        // An instructor's folder may hold solutions under any name. It may also be all that a student has worked in.
        let is_instructors =
            |(folder, _): (&str, &str)| !folder.is_empty() && labs.get(folder) == Some(&Holder::Instructor);
        let (inside, outside): (Vec<&File>, Vec<&File>) =
            rest.into_iter().partition(|file| splits(&file.path).any(is_instructors));
        let has_work = outside.iter().any(|file| is_source(&file.path) && !self.starter.contains(&file.print));
        let (in_doubt, others): (Vec<&File>, Vec<&File>) =
            inside.into_iter().partition(|file| is_source(&file.path) && !has_work);
        sorting.of_a_lab.extend(paths(others));
        sorting.in_doubt.extend(paths(in_doubt));

        sorting.in_doubt.extend(paths(self.references_below(&outside)));
        sorting
    }

    /// Copies of the whole reference under its own names, in a folder below other sources. A short program may be
    /// the same by chance.
    fn references_below<'a>(&self, files: &[&'a File]) -> Vec<&'a File> {
        let sources = files.iter().copied().filter(|file| is_source(&file.path));
        let (mut copies, others): (Vec<&File>, Vec<&File>) =
            sources.partition(|file| self.reference.contains(&file.print) && self.has_name_in_reference(file));
        let with_others: BTreeSet<&str> = others.iter().map(|file| folder_of(&file.path)).collect();
        copies.retain(|copy| {
            splits(&copy.path).any(|(folder, inner)| inner.contains('/') && with_others.contains(folder))
        });
        let found: BTreeSet<TextPrint> = copies.iter().map(|copy| copy.print).collect();
        if found == self.reference { copies } else { Vec::new() }
    }

    fn has_name_in_reference(&self, file: &File) -> bool {
        splits(&file.path).any(|(_, inner)| self.files.contains_key(&format!("{REFERENCE}{inner}")))
    }

    fn lab_folders<'a>(&self, files: &'a [File]) -> BTreeMap<&'a str, Holder> {
        let mut labs = BTreeMap::new();
        for file in files {
            let is_in_place = file.path.rsplit('/').next() == Some(FROZEN_FILE);
            match file.shape {
                Shape::Frozen(Holder::Student) if is_in_place => {
                    labs.insert(folder_of(&file.path), Holder::Student);
                }
                Shape::Frozen(_) if is_in_place => _ = labs.insert(folder_of(&file.path), Holder::Instructor),
                Shape::Settings => _ = labs.entry(folder_of(&file.path)).or_insert(Holder::Anyone),
                _ => {}
            }
        }

        for file in files.iter().filter(|file| is_source(&file.path)) {
            for (folder, inner) in splits(&file.path) {
                let is_solution = inner.starts_with(REFERENCE) || self.is_solution(inner, file);
                if is_solution && labs.get(folder) == Some(&Holder::Anyone) {
                    labs.insert(folder, Holder::Instructor);
                }
            }
        }
        labs
    }

    /// Whether a file at `inner` in a lab folder is one of the reference's, or one that the lab has beside its starter.
    fn is_solution(&self, inner: &str, file: &File) -> bool {
        let is_renamed = inner.contains('/') && self.reference.contains(&file.print);
        !inner.starts_with(STARTER) && (is_renamed || self.files.get(inner) == Some(&file.print))
    }

    fn is_part(&self, holder: Holder, inner: &str, file: &File) -> bool {
        let is_scenario_file = inner.split_once(SCENARIO_FILES).is_some_and(|(name, _)| !name.contains('/'));
        let is_as_in_lab = self.files.get(inner) == Some(&file.print);
        let is_solution = holder == Holder::Instructor && self.is_solution(inner, file);
        is_toml_at_top(inner) || is_scenario_file || inner.starts_with(REFERENCE) || is_as_in_lab || is_solution
    }
}

/// Paths in a hand-in.
struct Sorting {
    of_a_lab: BTreeSet<String>,
    /// Sources that are not graded, but that a person may find to be the student's.
    in_doubt: BTreeSet<String>,
}

/// Whom a lab folder is for.
#[derive(Clone, Copy, PartialEq)]
enum Holder {
    Instructor,
    Student,
    /// As that of a Nim lab, which has no reference.
    Anyone,
}

#[derive(PartialEq)]
enum Shape {
    Settings,
    Frozen(Holder),
    Other,
}

struct File {
    path: String,
    print: TextPrint,
    shape: Shape,
}

impl File {
    fn of(path: &str, text: &str) -> Self {
        let shape = match frozen_for(text) {
            Some(holder) => Shape::Frozen(holder),
            None if is_settings(path, text) => Shape::Settings,
            None => Shape::Other,
        };
        Self { path: path.to_owned(), print: print(text), shape }
    }
}

/// The keys that tell a frozen.json of any version.
#[derive(Deserialize)]
struct FrozenKeys {
    student_copy: Option<bool>,
    examiners: Option<IgnoredAny>,
    transcripts: Option<IgnoredAny>,
    hidden_checks: Option<IgnoredAny>,
    signatures: Option<IgnoredAny>,
    recording: Option<IgnoredAny>,
}

/// `None` unless the text is that of a frozen.json.
fn frozen_for(text: &str) -> Option<Holder> {
    if !text.trim_start().starts_with('{') {
        return None;
    }
    let is_for_students = match serde_json::from_str(text).ok()? {
        FrozenKeys { student_copy: Some(is_copy), examiners: Some(_), .. }
        | FrozenKeys { student_copy: Some(is_copy), transcripts: Some(_), .. } => is_copy,
        FrozenKeys { hidden_checks: Some(_), signatures: Some(_), recording, .. } => recording.is_some(),
        _ => return None,
    };
    Some(if is_for_students { Holder::Student } else { Holder::Instructor })
}

fn is_settings(path: &str, text: &str) -> bool {
    if is_source(path) || !text.to_lowercase().contains("rubric") {
        return false;
    }
    if path.rsplit('/').next().is_some_and(|name| name.eq_ignore_ascii_case(SETTINGS_FILE)) {
        return true;
    }
    let file = TomlFile::new(String::new(), text.as_bytes());
    file.has("rubric") && examiners::ALL.iter().any(|plugin| file.has(plugin.table))
}

/// The settings and the scenarios.
fn is_toml_at_top(inner: &str) -> bool {
    !inner.contains('/') && inner.to_lowercase().ends_with(".toml")
}

/// Each folder that holds a path, from the empty one on, with the path inside it.
fn splits(path: &str) -> impl Iterator<Item = (&str, &str)> {
    [0].into_iter().chain(path.match_indices('/').map(|(slash, _)| slash + 1)).map(|at| path.split_at(at))
}

/// With its closing `/`, or empty.
fn folder_of(path: &str) -> &str {
    splits(path).last().map_or("", |(folder, _)| folder)
}

/// The innermost folder of a path that is called as a lab calls that of its reference.
fn reference_folder(path: &str) -> Option<&str> {
    let is_called_so = |folder: &&str| format!("/{}", folder.to_lowercase()).ends_with(&format!("/{REFERENCE}"));
    splits(path).map(|(folder, _)| folder).filter(is_called_so).last()
}

fn paths(files: Vec<&File>) -> BTreeSet<String> {
    files.into_iter().map(|file| file.path.clone()).collect()
}
