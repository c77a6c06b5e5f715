//! A folder or a zip archive as one flat list of entries, read within limits.

use std::fs::{self, File};
use std::io::{BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, bail, ensure};
use codepage_437::{CP437_CONTROL, FromCp437};
use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;
use zip::ZipArchive;

use super::is_clutter;
use crate::interrupt;

const MOST_FOLDER_DEPTH: usize = 32;

#[derive(Clone, Debug)]
pub struct Entry {
    /// Relative, with `/` between folders.
    pub path: String,
    /// As declared. An archive may lie, so reading is bounded too.
    pub size: u64,
    pub kind: EntryKind,
    location: Location,
}

#[derive(Clone, Debug, PartialEq)]
pub enum EntryKind {
    File,
    Folder,
    /// Never read, for this reason.
    Refused(&'static str),
    /// The grader could not list it, which is not the student's doing.
    Unlisted(String),
}

#[derive(Clone, Debug)]
enum Location {
    Disk(PathBuf),
    Index(usize),
}

trait Source: Read + Seek + Send {}
impl<T: Read + Seek + Send> Source for T {}

pub struct Tree {
    pub entries: Vec<Entry>,
    archive: Option<Mutex<ZipArchive<Box<dyn Source>>>>,
}

pub fn is_zip(path: &str) -> bool {
    path.to_lowercase().ends_with(".zip")
}

impl Tree {
    /// `skip` is a folder of the grader's own that may lie inside.
    pub fn open(path: &Path, most_entries: usize, skip: Option<&Path>) -> Result<Self> {
        let tree = if fs::metadata(path).with_context(|| format!("cannot open {}", path.display()))?.is_dir() {
            Self::of_folder(path, most_entries, skip)
        } else {
            File::open(path)
                .map_err(Into::into)
                .and_then(|file| Self::of_archive(Box::new(BufReader::new(file)), most_entries))
        };
        tree.with_context(|| format!("cannot read {}", path.display()))
    }

    pub fn of_zip(bytes: Vec<u8>, most_entries: usize) -> Result<Self> {
        Self::of_archive(Box::new(Cursor::new(bytes)), most_entries)
    }

    fn of_folder(root: &Path, most_entries: usize, skip: Option<&Path>) -> Result<Self> {
        fs::read_dir(root)?;
        let skip = skip.and_then(|skip| skip.canonicalize().ok());
        let wanted = |entry: &walkdir::DirEntry| {
            let skipped = skip.as_ref().is_some_and(|skip| {
                skip.file_name() == Some(entry.file_name())
                    && entry.path().canonicalize().is_ok_and(|path| path == *skip)
            });
            let name = entry.file_name().to_string_lossy();
            // At the top, a build folder's name may be a student's, unless a build tool has signed it.
            let unsigned = entry.depth() == 1
                && name == "target"
                && !["CACHEDIR.TAG", "classes"].iter().any(|sign| entry.path().join(sign).exists());
            let skipped = skipped || (entry.file_type().is_dir() && crate::store::is_output_folder(entry.path()));
            !skipped && (unsigned || !is_clutter(&name))
        };
        let name = |path: &Path| crate::lab::folder::relative(path, root).nfc().collect::<String>();
        let mut entries = Vec::new();
        for entry in WalkDir::new(root)
            .min_depth(1)
            .max_depth(MOST_FOLDER_DEPTH)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(wanted)
        {
            interrupt::check()?;
            ensure!(entries.len() < most_entries, "it holds more than {most_entries} files and folders");
            let (path, size, kind) = match entry {
                Ok(entry) => {
                    let kind = match entry.file_type() {
                        kind if kind.is_symlink() => EntryKind::Refused("it is a link"),
                        kind if kind.is_dir() && entry.depth() == MOST_FOLDER_DEPTH => {
                            EntryKind::Refused("it is nested too deeply")
                        }
                        kind if kind.is_dir() => EntryKind::Folder,
                        kind if kind.is_file() => EntryKind::File,
                        _ => EntryKind::Refused("it is not an ordinary file"),
                    };
                    (entry.path().to_owned(), entry.metadata().map_or(0, |file| file.len()), kind)
                }
                Err(error) => (error.path().unwrap_or(root).to_owned(), 0, EntryKind::Unlisted(error.to_string())),
            };
            let escapes = name(&path).contains('\\').then_some(EntryKind::Refused("its name holds a backslash"));
            entries.push(Entry {
                path: name(&path),
                size,
                kind: escapes.unwrap_or(kind),
                location: Location::Disk(path),
            });
        }
        Ok(Self { entries, archive: None })
    }

    fn of_archive(source: Box<dyn Source>, most_entries: usize) -> Result<Self> {
        let mut archive = ZipArchive::new(source).context("it is not a zip archive, or it is damaged")?;
        ensure!(archive.len() <= most_entries, "it holds more than {most_entries} files and folders");
        let mut entries = Vec::new();
        for index in 0..archive.len() {
            let file = archive.by_index_raw(index)?;
            // Many tools write UTF-8 without saying so.
            let name = String::from_utf8(file.name_raw().to_vec())
                .unwrap_or_else(|raw| String::from_cp437(raw.into_bytes(), &CP437_CONTROL));
            let name: String = name.replace('\\', "/").nfc().collect();
            let parts: Vec<&str> = name.split('/').filter(|part| !part.is_empty() && *part != ".").collect();
            let has_drive =
                parts.iter().any(|part| matches!(part.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic()));
            let kind = if name.starts_with('/') || has_drive || parts.contains(&"..") || name.contains('\0') {
                EntryKind::Refused("its path leads out of the archive")
            } else if parts.is_empty() || parts.iter().any(|part| is_clutter(part)) {
                continue;
            } else if file.is_symlink() {
                EntryKind::Refused("it is a link")
            } else if file.encrypted() {
                EntryKind::Refused("it is protected by a password")
            } else if parts.len() > MOST_FOLDER_DEPTH || name.len() > 1000 || parts.iter().any(|part| part.len() > 255)
            {
                EntryKind::Refused("its path is too long")
            } else if name.ends_with('/') {
                EntryKind::Folder
            } else {
                EntryKind::File
            };
            // An absolute path keeps its slash, so that its first folder is not taken for a student.
            let path = if name.starts_with('/') { name.clone() } else { parts.join("/") };
            entries.push(Entry { path, size: file.size(), kind, location: Location::Index(index) });
        }
        entries.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(Self { entries, archive: Some(Mutex::new(archive)) })
    }

    /// `None` if the entry holds more than `most` bytes.
    pub fn read(&self, entry: &Entry, most: u64) -> Result<Option<Vec<u8>>> {
        if entry.size > most {
            return Ok(None);
        }
        let mut bytes = Vec::new();
        match (&entry.location, &self.archive) {
            (Location::Disk(path), _) => File::open(path)?.take(most + 1).read_to_end(&mut bytes)?,
            (Location::Index(index), Some(archive)) => {
                let mut archive = archive.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
                archive.by_index(*index)?.take(most + 1).read_to_end(&mut bytes)?
            }
            (Location::Index(_), None) => bail!("the entry belongs to another archive"),
        };
        Ok(Some(bytes).filter(|bytes| bytes.len() as u64 <= most))
    }
}
