//! Finds what an output folder was graded from, once the folder has moved. A name is no proof: every week has its
//! `submissions.zip`. So a file or folder is taken only if it holds what was graded.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use walkdir::{DirEntry, WalkDir};

use super::{ClassRun, read_versioned};
use crate::base::files;
use crate::class::digest;
use crate::class::intake::class::{Class, Preference};
use crate::class::store::{self, SCORES};
use crate::lab::Lab;

/// Two files that begin alike for so long are taken to be the same.
const MOST_BYTES_OF_A_FILE: u64 = 8 << 20;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RunInput {
    Download,
    Lab,
    Gradebook,
}

impl RunInput {
    fn name(self) -> &'static str {
        match self {
            Self::Download => "download",
            Self::Lab => "lab",
            Self::Gradebook => "gradebook",
        }
    }
}

pub type Fingerprints = BTreeMap<RunInput, String>;

impl ClassRun {
    fn inputs(&self) -> Vec<(RunInput, PathBuf)> {
        let mut inputs = vec![(RunInput::Download, self.submissions.clone())];
        // A built-in lab has only a name.
        if Path::new(&self.lab).has_root() {
            inputs.push((RunInput::Lab, self.lab.clone().into()));
        }
        inputs.extend(self.gradebook.clone().map(|path| (RunInput::Gradebook, path)));
        inputs
    }

    pub(super) fn fingerprints(&self) -> Fingerprints {
        self.inputs().into_iter().map(|(input, path)| (input, fingerprint(&path))).collect()
    }

    /// The run of an output folder that is now at `out`, with each input where it is now.
    pub(super) fn moved_to(mut self, out: &Path, graded: &Fingerprints) -> Result<Self> {
        for (input, old) in self.inputs() {
            let is_same = |path: &Path| match graded.get(&input) {
                Some(graded) => *graded == fingerprint(path),
                None => fits_scores(input, path, out),
            };
            let mut places: Vec<PathBuf> = moved_along(&old, &self.out, out).into_iter().chain([old.clone()]).collect();
            places.retain(|path| path.exists());
            // The scores tell nothing of a gradebook, so one that is still in its place comes first.
            if input == RunInput::Gradebook && graded.is_empty() {
                places.reverse();
            }

            let Some(found) = places.iter().find(|path| is_same(path)).cloned() else {
                let what = input.name();
                let problem = match places.first() {
                    Some(other) => format!("{} is not the {what} that it was graded from", other.display()),
                    None => format!("its {what} is no longer at {}", old.display()),
                };
                bail!(
                    "{} has moved, and {problem}. Put that {what} back, or run nimgrade grade again with this folder as its --out",
                    out.display()
                );
            };
            match input {
                RunInput::Download => self.submissions = found,
                RunInput::Lab => self.lab = found.display().to_string(),
                RunInput::Gradebook => self.gradebook = Some(found),
            }
        }
        Ok(Self { out: out.to_owned(), ..self })
    }
}

/// Where `path` is if it was moved or copied together with the output folder.
fn moved_along(path: &Path, old_out: &Path, new_out: &Path) -> Option<PathBuf> {
    let mut folders = old_out.ancestors().zip(new_out.ancestors());
    folders.find_map(|(old, new)| Some(new.join(path.strip_prefix(old).ok()?)))
}

/// Of a file, or of a folder's files. It is the same in any checkout, whatever its line ends and its clutter.
fn fingerprint(root: &Path) -> String {
    let is_input = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_output = store::is_output(&name) && entry.path().parent().is_some_and(store::holds_output);
        entry.depth() == 0 || !(files::is_clutter(&name) || is_output)
    };
    let entries = WalkDir::new(root).into_iter().filter_entry(is_input).flatten();
    let name = |entry: &DirEntry| files::relative(entry.path(), root).nfc().collect::<String>();
    let paths: BTreeMap<String, PathBuf> =
        entries.filter(|entry| entry.path().is_file()).map(|entry| (name(&entry), entry.into_path())).collect();

    let mut hasher = blake3::Hasher::new();
    for (name, path) in paths {
        let mut bytes = Vec::new();
        // Intake says so if a file cannot be read. Here it only counts as empty.
        let _ = File::open(path).and_then(|file| file.take(MOST_BYTES_OF_A_FILE).read_to_end(&mut bytes));
        bytes.retain(|byte| *byte != b'\r');
        hasher.update(format!("{name}\0{}\0", bytes.len()).as_bytes()).update(&bytes);
    }
    hasher.finalize().to_hex()[..16].to_owned()
}

/// What nimgrade-scores.json tells of the inputs, for a run that was stored without their fingerprints.
#[derive(Deserialize)]
struct ScoredInputs {
    terms: ScoredTerms,
    students: BTreeMap<String, ScoredStudent>,
}

#[derive(Deserialize)]
struct ScoredTerms {
    rules: String,
}

#[derive(Deserialize)]
struct ScoredStudent {
    sources: String,
}

fn fits_scores(input: RunInput, path: &Path, out: &Path) -> bool {
    let Ok(ScoredInputs { terms, students }) = read_versioned(&out.join(SCORES), 1) else { return false };
    match input {
        RunInput::Lab => Lab::open(&path.to_string_lossy()).is_ok_and(|lab| lab.rules_fingerprint() == terms.rules),
        RunInput::Download => Class::open(path, out).is_ok_and(|class| is_mostly_as_graded(&class, &students)),
        RunInput::Gradebook => true,
    }
}

/// Not wholly, since an attempt other than the latest may have been graded.
fn is_mostly_as_graded(class: &Class, graded: &BTreeMap<String, ScoredStudent>) -> bool {
    let (mut same, mut other) = (0, 0);
    for student in &class.students {
        let Ok(handed_in) = class.load(student, &Preference::default()) else { continue };
        let submission = handed_in.submission;
        match graded.get(&student.id) {
            Some(seen) if seen.sources != digest::fingerprint(&submission) => other += 1,
            // To hand in nothing looks the same every week.
            Some(_) if submission.files.is_empty() && submission.refused.is_empty() => {}
            Some(_) => same += 1,
            None => other += 1,
        }
    }
    same > other
}
