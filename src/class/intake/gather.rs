//! Collects one student's files from entries, opening their own archives on the way.

use anyhow::{Context, Result, bail};

use super::archive::{self, ArchiveKind, MOST_UNPACKED_BYTES};
use super::labs::KnownLab;
use super::tree::{EntryKind, Tree, TreeEntry};
use super::{SourceFile, Submission, document, generated};
use crate::base::{encoding, interrupt, text};
use crate::model::source::{DataFile, Document};

pub const MOST_ENTRIES: usize = 20_000;
const MOST_SOURCES: usize = 2000;
const MOST_SOURCE_BYTES: u64 = 1 << 20;
const MOST_BYTES_OF_SOURCES: u64 = 4 << 20;
/// For all that is neither a source file nor an archive.
const MOST_DATA_FILES: usize = 2000;
const MOST_BYTES_OF_DATA: u64 = 16 << 20;
const MOST_ARCHIVE_DEPTH: usize = 3;
/// Of the files that are not graded, only this many are named.
const MOST_NAMED: usize = 12;

pub fn is_source(path: &str) -> bool {
    crate::lang::of_file(path).is_some() && !path.ends_with("-info.java")
}

#[derive(Default)]
pub struct Gatherer {
    submission: Submission,
    entries: usize,
    source_bytes: u64,
    data_bytes: u64,
    archive_bytes: u64,
    /// Files past the limit on data, which matter only if they are text or the program names them.
    left_out: Vec<(String, bool)>,
}

impl Gatherer {
    pub fn new(id: String) -> Self {
        Self { submission: Submission { id, ..Submission::default() }, ..Self::default() }
    }

    /// Adds each entry under the name that comes with it.
    pub fn add_all(&mut self, tree: &Tree, entries: Vec<(&TreeEntry, String)>) -> Result<()> {
        self.add_level(tree, entries, 0)
    }

    fn add_level(&mut self, tree: &Tree, mut entries: Vec<(&TreeEntry, String)>, depth: usize) -> Result<()> {
        let generated = generated::folders(entries.iter().map(|(_, path)| path.as_str()));
        entries.retain(|(_, path)| !generated.iter().any(|folder| path.starts_with(folder)));
        // Under a limit, what lies nearest the top is read first.
        entries.sort_by_key(|(_, path)| (archive::has_archive_name(path), path.matches('/').count()));
        entries.iter().try_for_each(|(entry, path)| self.add(tree, entry, path, depth))
    }

    fn refuse(&mut self, path: &str, why: &str) {
        if self.submission.refused.len() < MOST_NAMED {
            self.submission.refused.push(format!("{} was not read: {why}", text::shorten(path, 120)));
        }
    }

    fn add(&mut self, tree: &Tree, entry: &TreeEntry, path: &str, depth: usize) -> Result<()> {
        interrupt::check()?;
        self.entries += 1;
        // Notepad adds `.txt` to a name that already has its ending.
        let path = path.strip_suffix(".txt").filter(|path| is_source(path)).unwrap_or(path);
        let added = match &entry.kind {
            EntryKind::Folder => return Ok(()),
            EntryKind::Unlisted(error) => bail!("{error}"),
            EntryKind::Refused(why) => {
                self.refuse(path, why);
                return Ok(());
            }
            EntryKind::File if is_source(path) => self.add_source(tree, entry, path),
            EntryKind::File if archive::has_archive_name(path) => self.add_archive(tree, entry, path, depth),
            EntryKind::File => self.add_other(tree, entry, path, depth),
        };
        match added {
            // Damage inside a student's own archive is theirs. Anything else may be ours.
            Err(error) if depth > 0 && !interrupt::raised() => self.refuse(path, &format!("{error:#}")),
            added => added.with_context(|| format!("cannot read {}", entry.path))?,
        }
        Ok(())
    }

    fn add_source(&mut self, tree: &Tree, entry: &TreeEntry, path: &str) -> Result<()> {
        if self.submission.files.len() >= MOST_SOURCES || self.source_bytes >= MOST_BYTES_OF_SOURCES {
            let megabytes = MOST_BYTES_OF_SOURCES >> 20;
            self.refuse(
                path,
                &format!("a submission holds at most {MOST_SOURCES} source files, of {megabytes} MB in all"),
            );
            return Ok(());
        }
        let bytes = tree.read(entry, MOST_SOURCE_BYTES)?;
        self.source_bytes += bytes.as_ref().map_or(entry.size.min(MOST_SOURCE_BYTES), |bytes| bytes.len() as u64);
        match bytes {
            None => self.refuse(path, &format!("a source file holds at most {} MB", MOST_SOURCE_BYTES >> 20)),
            // TextEdit and Word save their own format under any name.
            Some(bytes)
                if bytes.starts_with(b"{\\rtf") || bytes.starts_with(b"%PDF") || ArchiveKind::of(&bytes).is_some() =>
            {
                self.refuse(path, "it is a document or an archive, and not plain text");
            }
            // A newer attempt comes before an older.
            Some(_) if self.submission.files.iter().any(|file| file.path == path) => {}
            Some(bytes) => {
                self.submission.files.push(SourceFile { path: path.to_owned(), text: encoding::decode(&bytes) });
            }
        }
        Ok(())
    }

    fn add_other(&mut self, tree: &Tree, entry: &TreeEntry, path: &str, depth: usize) -> Result<()> {
        let is_rich = document::is_rich(path);
        let has_room = self.submission.data.len() < MOST_DATA_FILES && !document::is_opaque(path);
        if !is_rich && ArchiveKind::of(&tree.head(entry)?).is_some() {
            return self.add_archive(tree, entry, path, depth);
        }
        let bytes = if has_room { tree.read(entry, MOST_BYTES_OF_DATA - self.data_bytes)? } else { None };
        let code = bytes.as_ref().and_then(|bytes| document::code_in(path, bytes));
        if code.is_some() || (is_rich && entry.size >= document::LEAST_BYTES) {
            self.submission.documents.push(Document { path: path.to_owned(), code });
        }
        if self.submission.others.len() < MOST_NAMED {
            self.submission.others.push(text::shorten(path, 120));
        }
        self.data_bytes += bytes.as_ref().map_or(0, |bytes| bytes.len() as u64);
        match bytes {
            _ if is_rich => {}
            Some(bytes) => self.submission.data.push(DataFile { path: path.to_owned(), bytes }),
            None => self.left_out.push((path.to_owned(), entry.size <= MOST_SOURCE_BYTES)),
        }
        Ok(())
    }

    fn add_archive(&mut self, tree: &Tree, entry: &TreeEntry, path: &str, depth: usize) -> Result<()> {
        if depth >= MOST_ARCHIVE_DEPTH {
            self.refuse(path, &format!("archives are opened at most {MOST_ARCHIVE_DEPTH} deep"));
            return Ok(());
        }
        let room = MOST_UNPACKED_BYTES.saturating_sub(self.archive_bytes);
        let Some(bytes) = tree.read(entry, room)? else {
            self.archive_bytes += if entry.size > room { 0 } else { room };
            self.refuse(path, &format!("a submission's archives hold at most {} MB in all", MOST_UNPACKED_BYTES >> 20));
            return Ok(());
        };
        self.archive_bytes += bytes.len() as u64;
        let is_zip = ArchiveKind::of(&bytes).is_none_or(|format| format == ArchiveKind::Zip);
        match Tree::of_bytes(path, bytes, MOST_ENTRIES) {
            Ok(inner) if self.entries + inner.entries.len() > 2 * MOST_ENTRIES => {
                self.refuse(path, "the submission's archives hold too many files");
            }
            Err(error) => {
                // What was unpacked before the error is not known, and many such archives must not add up.
                self.archive_bytes += if is_zip { 0 } else { MOST_UNPACKED_BYTES / 4 };
                self.refuse(path, &error.to_string());
            }
            // A library, or the program without its source.
            Ok(inner) if path.ends_with(".jar") && !inner.entries.iter().any(|entry| is_source(&entry.path)) => {
                self.submission.documents.push(Document { path: path.to_owned(), code: None });
            }
            Ok(inner) => {
                self.archive_bytes += inner.unpacked_bytes();
                self.submission.archives.push(format!("{path}/"));
                let entries = inner.entries.iter().map(|entry| (entry, format!("{path}/{}", entry.path))).collect();
                self.add_level(&inner, entries, depth + 1)?;
            }
        }
        Ok(())
    }

    /// With `unwrap`, folders that hold all of the sources are cut from their paths.
    pub fn finish(mut self, lab: &KnownLab, unwrap: bool) -> Submission {
        lab.leave_out(&mut self.submission);
        for (path, may_be_code) in std::mem::take(&mut self.left_out).into_iter().take(MOST_DATA_FILES) {
            let name = path.rsplit('/').next().unwrap_or("");
            if self.submission.files.iter().any(|file| file.text.contains(name)) {
                let megabytes = MOST_BYTES_OF_DATA >> 20;
                self.refuse(
                    &path,
                    &format!("a submission holds at most {MOST_DATA_FILES} data files, of {megabytes} MB in all"),
                );
            } else if may_be_code {
                self.submission.documents.push(Document { path, code: None });
            }
        }
        let Submission { files, data, archives, documents, .. } = &mut self.submission;
        documents.retain(|document| files.is_empty() || !document::is_compiled(&document.path));
        files.sort_by(|a, b| a.path.cmp(&b.path));
        while let Some((folder, _)) = files.first().and_then(|file| file.path.split_once('/')).filter(|_| unwrap) {
            let prefix = format!("{folder}/");
            if !files.iter().all(|file| file.path.starts_with(&prefix)) {
                break;
            }
            let paths = files.iter_mut().map(|file| &mut file.path).chain(data.iter_mut().map(|file| &mut file.path));
            for path in paths.chain(archives.iter_mut()).filter(|path| path.starts_with(&prefix)) {
                path.drain(..prefix.len());
            }
        }
        archives.retain(|archive| !archive.is_empty());
        self.submission
    }
}
