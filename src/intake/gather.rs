//! Collects one student's source files from entries, opening their own zips on the way.

use anyhow::{Context, Result, bail};

use super::tree::{self, Entry, EntryKind, Tree};
use super::{SourceFile, Submission};
use crate::{interrupt, text};

pub const MOST_ENTRIES: usize = 20_000;
const MOST_SOURCES: usize = 200;
const MOST_SOURCE_BYTES: u64 = 1 << 20;
const MOST_BYTES_OF_SOURCES: u64 = 4 << 20;
const MOST_BYTES_OF_ZIPS: u64 = 64 << 20;
const MOST_ZIP_DEPTH: usize = 3;
/// Of the files that are not graded, only this many are named.
const MOST_NAMED: usize = 12;

pub const OTHER_ARCHIVES: [&str; 6] = [".rar", ".7z", ".tar", ".gz", ".tgz", ".jar"];
const SOURCE_EXTENSIONS: [&str; 4] = ["java", "py", "c", "h"];

pub fn is_source(path: &str) -> bool {
    let (_, extension) = path.rsplit_once('.').unwrap_or_default();
    SOURCE_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)) && !path.ends_with("-info.java")
}

pub struct Gatherer {
    submission: Submission,
    entries: usize,
    source_bytes: u64,
    zip_bytes: u64,
}

impl Gatherer {
    pub fn new(id: String) -> Self {
        Self { submission: Submission { id, ..Submission::default() }, entries: 0, source_bytes: 0, zip_bytes: 0 }
    }

    /// Adds an entry under the name `path`.
    pub fn add(&mut self, tree: &Tree, entry: &Entry, path: &str) -> Result<()> {
        self.add_within(tree, entry, path, 0)
    }

    fn refuse(&mut self, path: &str, why: &str) {
        if self.submission.refused.len() < MOST_NAMED {
            self.submission.refused.push(format!("{} was not read: {why}", text::shorten(path, 120)));
        }
    }

    fn add_within(&mut self, tree: &Tree, entry: &Entry, path: &str, depth: usize) -> Result<()> {
        interrupt::check()?;
        self.entries += 1;
        // Notepad adds `.txt` to a name that already has its ending.
        let path = path.strip_suffix(".txt").filter(|path| is_source(path)).unwrap_or(path);
        match &entry.kind {
            EntryKind::Folder => {}
            EntryKind::Unlisted(error) => bail!("{error}"),
            EntryKind::Refused(why) => self.refuse(path, why),
            EntryKind::File if is_source(path) || tree::is_zip(path) => {
                let added = if is_source(path) {
                    self.add_source(tree, entry, path)
                } else {
                    self.add_zip(tree, entry, path, depth)
                };
                match added {
                    // Damage inside a student's own zip is theirs. Anything else may be ours.
                    Err(error) if depth > 0 && !interrupt::raised() => self.refuse(path, &format!("{error:#}")),
                    added => added.with_context(|| format!("cannot read {}", entry.path))?,
                }
            }
            EntryKind::File if OTHER_ARCHIVES.iter().any(|ending| path.to_lowercase().ends_with(ending)) => {
                self.refuse(path, "of archives, only zips are opened");
            }
            EntryKind::File if self.submission.others.len() < MOST_NAMED => {
                self.submission.others.push(text::shorten(path, 120))
            }
            EntryKind::File => {}
        }
        Ok(())
    }

    fn add_source(&mut self, tree: &Tree, entry: &Entry, path: &str) -> Result<()> {
        if self.submission.files.len() >= MOST_SOURCES || self.source_bytes >= MOST_BYTES_OF_SOURCES {
            self.refuse(
                path,
                &format!(
                    "a submission holds at most {MOST_SOURCES} source files, of {} MB in all",
                    MOST_BYTES_OF_SOURCES >> 20
                ),
            );
            return Ok(());
        }
        let bytes = tree.read(entry, MOST_SOURCE_BYTES)?;
        self.source_bytes += bytes.as_ref().map_or(entry.size.min(MOST_SOURCE_BYTES), |bytes| bytes.len() as u64);
        match bytes {
            None => self.refuse(path, &format!("a source file holds at most {} MB", MOST_SOURCE_BYTES >> 20)),
            // The file itself comes before a copy of it in a zip, and a newer attempt before an older.
            Some(_) if self.submission.files.iter().any(|file| file.path == path) => {}
            Some(bytes) => self.submission.files.push(SourceFile { path: path.to_owned(), text: text::decode(&bytes) }),
        }
        Ok(())
    }

    fn add_zip(&mut self, tree: &Tree, entry: &Entry, path: &str, depth: usize) -> Result<()> {
        if depth >= MOST_ZIP_DEPTH {
            self.refuse(path, &format!("zips are opened at most {MOST_ZIP_DEPTH} deep"));
            return Ok(());
        }
        let room = MOST_BYTES_OF_ZIPS - self.zip_bytes;
        let Some(bytes) = tree.read(entry, room)? else {
            self.zip_bytes += if entry.size > room { 0 } else { room };
            self.refuse(path, &format!("a submission's zips hold at most {} MB in all", MOST_BYTES_OF_ZIPS >> 20));
            return Ok(());
        };
        self.zip_bytes += bytes.len() as u64;
        match Tree::of_zip(bytes, MOST_ENTRIES) {
            Ok(inner) if self.entries + inner.entries.len() > 2 * MOST_ENTRIES => {
                self.refuse(path, "the submission's zips hold too many files")
            }
            Err(error) => self.refuse(path, &error.to_string()),
            Ok(inner) => {
                for entry in &inner.entries {
                    self.add_within(&inner, entry, &format!("{path}/{}", entry.path), depth + 1)?;
                }
            }
        }
        Ok(())
    }

    /// With `unwrap`, folders that hold all of the sources are cut from their paths.
    pub fn finish(mut self, unwrap: bool) -> Submission {
        let files = &mut self.submission.files;
        files.sort_by(|a, b| a.path.cmp(&b.path));
        while let Some((folder, _)) = files.first().and_then(|file| file.path.split_once('/')).filter(|_| unwrap) {
            let prefix = format!("{folder}/");
            if !files.iter().all(|file| file.path.starts_with(&prefix)) {
                break;
            }
            files.iter_mut().for_each(|file| _ = file.path.drain(..prefix.len()));
        }
        self.submission
    }
}
