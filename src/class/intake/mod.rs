//! From a file, a folder or an LMS archive to submissions.

mod archive;
pub mod class;
mod document;
pub mod due;
mod fingerprint;
mod gather;
mod generated;
mod labs;
pub mod lms;
pub mod months;
mod owners;
mod records;
mod root;
mod tree;
mod uploads;

use std::path::Path;

use anyhow::{Context, Result};

use self::gather::Gatherer;
pub use self::labs::KnownLab;
use self::tree::{Tree, TreeEntry};
use crate::base::{encoding, files};
use crate::model::source::{SourceFile, Submission};

/// A larger file is no source file, so what it names is not looked for.
const MOST_BYTES_SEARCHED: u64 = 1 << 20;

impl Submission {
    /// One student's folder, archive or source file.
    pub fn open(path: &Path) -> Result<Self> {
        Self::open_for(&KnownLab::default(), path)
    }

    /// The same, without any file of this lab's.
    pub fn open_for(lab: &KnownLab, path: &Path) -> Result<Self> {
        let whole = dunce::canonicalize(path).with_context(|| format!("cannot open {}", path.display()))?;
        let name = whole.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if whole.is_file() && !archive::has_archive_name(&name) {
            return Self::of_file(lab, &whole, &name);
        }
        let mut gatherer = Gatherer::new(if whole.is_dir() { &name } else { archive::stem(&name) }.to_owned());
        let tree = match Tree::open(path, gather::MOST_ENTRIES, None) {
            // As in a class, an archive that is not opened goes to a person.
            Err(_) if whole.is_file() && !name.to_lowercase().ends_with(".zip") => {
                return Self::of_file(lab, &whole, &name);
            }
            tree => tree?,
        };
        gatherer.add_all(&tree, tree.entries.iter().map(|entry| (entry, entry.path.clone())).collect())?;
        Ok(gatherer.finish(lab, !whole.is_dir()))
    }

    /// The file, and those beside it that it names.
    fn of_file(lab: &KnownLab, path: &Path, name: &str) -> Result<Self> {
        let tree = Tree::of_files_in(path.parent().unwrap_or(path));
        let (mut used, mut unused): (Vec<&TreeEntry>, Vec<&TreeEntry>) =
            tree.entries.iter().partition(|entry| entry.path == name);
        anyhow::ensure!(!used.is_empty(), "cannot list the folder of {}", path.display());
        unused.retain(|entry| !files::is_clutter(&entry.path) && !archive::has_archive_name(&entry.path));
        let (mut sources, mut next) = (Vec::new(), 0);
        while let Some(entry) = used.get(next).copied() {
            next += 1;
            let bytes = tree.read(entry, MOST_BYTES_SEARCHED).with_context(|| format!("cannot read {}", entry.path))?;
            let Some(bytes) = bytes.filter(|_| gather::is_source(&entry.path)) else { continue };
            sources.push(SourceFile { path: entry.path.clone(), text: encoding::decode(&bytes) });
            let source = &sources[sources.len() - 1];
            let words = source.words();
            let is_named = |other: &mut &TreeEntry| match other.path.rsplit_once('.') {
                Some((stem, _)) if gather::is_source(&other.path) => {
                    words.contains(&stem) && !sources.iter().any(|source| source.declares(stem))
                }
                _ => {
                    source.text.contains(&format!("{}\"", other.path))
                        || source.text.contains(&format!("{}'", other.path))
                }
            };
            used.extend(unused.extract_if(.., is_named));
        }
        let mut gatherer = Gatherer::new(path.file_stem().unwrap_or_default().to_string_lossy().into_owned());
        gatherer.add_all(&tree, used.into_iter().map(|entry| (entry, entry.path.clone())).collect())?;
        Ok(Self { named_file: gather::is_source(name).then(|| name.to_owned()), ..gatherer.finish(lab, false) })
    }
}
