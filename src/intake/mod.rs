//! From a file, a folder or an LMS archive to submissions.

pub mod class;
pub mod due;
mod gather;
pub mod lms;
mod records;
mod root;
mod tree;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use self::gather::Gatherer;
use self::tree::Tree;
use crate::lab::Lab;
use crate::lab::settings::Language;
use crate::text;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SourceFile {
    /// Relative to the submission, with `/` between folders.
    pub path: String,
    pub text: String,
}

impl SourceFile {
    pub fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or("")
    }

    pub fn stem(&self) -> &str {
        self.name().rsplit_once('.').map_or(self.name(), |(stem, _)| stem)
    }

    pub fn has_extension(&self, extension: &str) -> bool {
        self.name().rsplit_once('.').is_some_and(|(_, own)| own.eq_ignore_ascii_case(extension))
    }

    /// Numbered from 1.
    pub fn line(&self, number: usize) -> Option<&str> {
        self.text.lines().nth(number.checked_sub(1)?)
    }

    pub fn words(&self) -> Vec<&str> {
        self.text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty()).collect()
    }

    /// Whether it declares a Java type of this name, as far as its words can tell.
    pub fn declares(&self, name: &str) -> bool {
        self.words()
            .windows(2)
            .any(|pair| ["class", "interface", "enum", "record"].contains(&pair[0]) && pair[1] == name)
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Submission {
    pub id: String,
    pub files: Vec<SourceFile>,
    /// Names of files that hold no source, such as a PDF.
    pub others: Vec<String>,
    /// What was not read, and why.
    pub refused: Vec<String>,
}

impl Submission {
    /// One student's folder, zip or source file.
    pub fn open(path: &Path) -> Result<Self> {
        let whole = dunce::canonicalize(path).with_context(|| format!("cannot open {}", path.display()))?;
        let name = whole.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if whole.is_file() && !tree::is_zip(&name) {
            return Self::of_file(&whole, &name);
        }
        let tree = Tree::open(path, gather::MOST_ENTRIES, None)?;
        let mut gatherer = Gatherer::new(if whole.is_dir() { name } else { name[..name.len() - 4].to_owned() });
        // A zip beside the sources is the copy that the student is about to hand in.
        let has_sources = tree.entries.iter().any(|entry| gather::is_source(&entry.path));
        for entry in tree.entries.iter().filter(|entry| !(has_sources && tree::is_zip(&entry.path))) {
            gatherer.add(&tree, entry, &entry.path)?;
        }
        Ok(gatherer.finish(!whole.is_dir()))
    }

    /// The file, and those beside it that it names.
    fn of_file(path: &Path, name: &str) -> Result<Self> {
        let read = |path: &Path| {
            let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
            anyhow::Ok(SourceFile {
                path: path.file_name().unwrap_or_default().to_string_lossy().into(),
                text: text::decode(&bytes),
            })
        };
        let id = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        if !gather::is_source(name) {
            return Ok(Self { id, others: vec![name.to_owned()], ..Self::default() });
        }
        let siblings = fs::read_dir(path.parent().unwrap_or(path))
            .into_iter()
            .flatten()
            .flatten()
            .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()));
        let mut unused: Vec<_> = siblings
            .map(|entry| entry.path())
            .filter(|other| other != path && gather::is_source(&other.to_string_lossy()))
            .collect();
        let (mut files, mut next) = (vec![read(path)?], 0);
        while let Some(file) = files.get(next).cloned() {
            let words = file.words();
            let named = |other: &mut std::path::PathBuf| {
                let stem = other.file_stem().unwrap_or_default().to_string_lossy();
                words.contains(&stem.as_ref()) && !files.iter().any(|file| file.declares(&stem))
            };
            let used = unused.extract_if(.., named).map(|other| read(&other)).collect::<Result<Vec<_>>>()?;
            files.extend(used);
            next += 1;
        }
        files.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(Self { id, files, ..Self::default() })
    }

    /// The first of `languages` that it has files of its own in.
    pub fn language(&self, lab: &Lab, languages: &[Language]) -> Option<Language> {
        languages.iter().copied().find(|language| self.own_sources(lab, *language).next().is_some())
    }

    /// The student's own files in a language: not their copies of those that the course provides.
    pub fn own_sources<'a>(&'a self, lab: &'a Lab, language: Language) -> impl Iterator<Item = &'a SourceFile> {
        let provided =
            |file: &SourceFile| lab.java.provided.iter().any(|name| name.rsplit('/').next() == Some(file.name()));
        self.files.iter().filter(move |file| file.has_extension(language.extension()) && !provided(file))
    }
}

/// What systems, editors and build tools leave in a folder.
pub fn is_clutter(name: &str) -> bool {
    const NAMES: [&str; 9] = [
        "__MACOSX",
        "__pycache__",
        "node_modules",
        "venv",
        "nbproject",
        "target",
        "nimgrade-out",
        "Thumbs.db",
        "desktop.ini",
    ];
    name.starts_with('.') || NAMES.contains(&name) || [".iml", ".ctxt", "~"].iter().any(|ending| name.ends_with(ending))
}
