//! The folder of decisions. Each grader appends to a file of their own, and nothing in it is ever rewritten.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, anyhow, ensure};
use serde::{Deserialize, Serialize};

use super::{Book, Change, Entry, Topic};
use crate::base::{encoding, files, text};
use crate::class::store::DECISIONS;
use crate::class::table;

const VERSION: u32 = 2;
/// Git leaves these between two graders' lines, all of which count.
const MERGE_MARKS: [&str; 4] = ["<<<<<<<", "|||||||", "=======", ">>>>>>>"];

/// A file's first line. It comes again before the first entry of a newer version.
#[derive(Serialize, Deserialize)]
struct JournalHeading {
    nimgrade_decisions: u32,
    #[serde(default)]
    lab: String,
}

/// Changes whenever a file does.
pub type Stamp = (u64, Option<SystemTime>);

pub fn stamp(path: &Path) -> Option<Stamp> {
    fs::metadata(path).ok().map(|file| (file.len(), file.modified().ok()))
}

pub struct Journal {
    folder: PathBuf,
    lab: String,
    /// The names of the lab's items that are graded by hand.
    items: Vec<String>,
    /// How each file was when it was read, and the lines in it that were cut short.
    files: BTreeMap<PathBuf, (Stamp, Vec<String>)>,
    /// The files that have a heading of the present version.
    headed: BTreeSet<PathBuf>,
    pub book: Book,
}

/// What one file holds.
struct JournalFile {
    entries: Vec<Entry>,
    /// A warning for each line that a crash has cut short.
    cut: Vec<String>,
    /// That of its newest heading.
    version: Option<u32>,
}

/// What has happened to the files since they were read.
#[derive(Debug, PartialEq)]
pub enum News {
    None,
    Added,
    /// Entries may have gone.
    Rewritten,
}

impl Journal {
    pub fn read(out: &Path, lab: &str, items: Vec<String>) -> Result<Self> {
        let (folder, lab) = (out.join(DECISIONS), lab.to_owned());
        let mut journal =
            Self { folder, lab, items, files: BTreeMap::new(), headed: BTreeSet::new(), book: Book::default() };
        journal.read_news()?;
        Ok(journal)
    }

    fn stamps(&self) -> Result<BTreeMap<PathBuf, Stamp>> {
        let entries = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(BTreeMap::new()),
            entries => entries.with_context(|| format!("cannot read {}", self.folder.display()))?,
        };
        let entries = entries.flatten().filter(|entry| is_journal(&entry.file_name().to_string_lossy()));
        Ok(entries.filter_map(|entry| Some((entry.path(), stamp(&entry.path())?))).collect())
    }

    pub fn news(&self) -> Result<News> {
        let now = self.stamps()?;
        let has_lost =
            |(path, (old, _)): (&PathBuf, &(Stamp, _))| now.get(path).is_none_or(|new| new != old && new.0 <= old.0);
        Ok(if self.files.iter().any(has_lost) {
            News::Rewritten
        } else if now.iter().eq(self.files.iter().map(|(path, (stamp, _))| (path, stamp))) {
            News::None
        } else {
            News::Added
        })
    }

    /// Takes in the entries of each file that has changed.
    pub fn read_news(&mut self) -> Result<()> {
        let (mut entries, mut read) = (Vec::new(), Vec::new());
        for (path, stamp) in self.stamps()? {
            if self.files.get(&path).is_none_or(|(known, _)| *known != stamp) {
                let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
                let contents = parse(&path.display().to_string(), &bytes, &self.lab)?;
                if contents.version == Some(VERSION) {
                    self.headed.insert(path.clone());
                }
                entries.extend(contents.entries);
                read.push((path, (stamp, contents.cut)));
            }
        }
        entries.sort_by(|a, b| a.at.cmp(&b.at));
        entries.into_iter().for_each(|entry| self.absorb(entry));
        self.files.extend(read);
        Ok(())
    }

    /// An item keeps its marks if only the letter case or the spacing of its name has changed.
    fn absorb(&mut self, mut entry: Entry) {
        for change in &mut entry.changes {
            let (Topic::Item(name) | Topic::Remark { item: name, .. }) = &mut change.topic else { continue };
            let mut alike = self.items.iter().filter(|item| table::key(item) == table::key(name));
            if let (Some(item), None) = (alike.next(), alike.next()) {
                name.clone_from(item);
            }
        }
        self.book.absorb(entry);
    }

    pub fn warnings(&self) -> impl Iterator<Item = &String> {
        self.files.values().flat_map(|(_, cut)| cut)
    }

    /// Returns only when the entry is on the disk.
    pub fn record(&mut self, by: &str, changes: Vec<Change>, undoes: Option<String>) -> Result<Entry> {
        let id = uuid::Uuid::new_v4().simple().to_string()[..12].to_owned();
        let at = jiff::Timestamp::now().strftime("%Y-%m-%dT%H:%M:%S%.3fZ").to_string();
        let entry = Entry { id, at, by: by.to_owned(), undoes, changes };
        self.append(by, vec![entry.clone()])?;
        Ok(entry)
    }

    /// The entries in another grader's file that are not known here.
    pub fn unknown_in(&self, name: &str, bytes: &[u8]) -> Result<Vec<Entry>> {
        let JournalFile { entries, .. } = parse(name, bytes, &self.lab)?;
        Ok(entries.into_iter().filter(|entry| self.book.entry(&entry.id).is_none()).collect())
    }

    /// Every entry, as one file.
    pub fn export(&self) -> Result<String> {
        Ok(self.heading()? + &lines(self.book.entries())?)
    }

    fn heading(&self) -> Result<String> {
        Ok(serde_json::to_string(&JournalHeading { nimgrade_decisions: VERSION, lab: self.lab.clone() })? + "\n")
    }

    /// Adds entries to the file of `grader`.
    pub fn append(&mut self, grader: &str, entries: Vec<Entry>) -> Result<()> {
        let (path, heading, lines) = (self.file_of(grader), self.heading()?, lines(&entries)?);
        let write = || {
            fs::create_dir_all(&self.folder)?;
            let mut file = OpenOptions::new().create(true).append(true).read(true).open(&path)?;
            // Where the file system has no locks, a single write still keeps the lines whole.
            let _ = file.lock();
            let before = stamp(&path).unwrap_or_default();
            let last = last_byte(&mut file)?;
            let mut start = String::from(if last.is_some_and(|byte| byte != b'\n') { "\n" } else { "" });
            if last.is_none() || !self.headed.contains(&path) {
                start += &heading;
            }
            if let Err(error) = file.write_all(format!("{start}{lines}").as_bytes()).and_then(|()| file.sync_all()) {
                // The grader is told that it failed, so no part of it may count later.
                let _ = file.set_len(before.0);
                return Err(error);
            }
            if before.0 == 0 {
                // A new file is lost in a power cut unless its folders are saved too. Windows has no such call.
                self.folder.ancestors().take(2).for_each(|folder| _ = File::open(folder).map(|open| open.sync_all()));
            }
            Ok((before, stamp(&path).unwrap_or_default()))
        };
        let (before, after) = write().with_context(|| format!("cannot write {}", path.display()))?;
        self.headed.insert(path.clone());
        // What another process has added in the meantime is still news.
        if self.files.get(&path).map_or(before.0 == 0, |(known, _)| *known == before) {
            self.files.entry(path).or_default().0 = after;
        }
        entries.into_iter().for_each(|entry| self.absorb(entry));
        Ok(())
    }

    fn file_of(&self, grader: &str) -> PathBuf {
        let plain = |c: char| if c.is_alphanumeric() { c } else { '-' };
        let name: String = grader.to_lowercase().chars().take(40).map(plain).collect();
        let numbered = (2..).map(|number| format!("by-{name}-{number}.jsonl"));
        let paths = [format!("by-{name}.jsonl")].into_iter().chain(numbered).map(|name| self.folder.join(name));
        // A file that an editor has saved as UTF-16 cannot be added to.
        let is_utf16 = |path: &PathBuf| {
            let mut start = [0; 2];
            let read = File::open(path).and_then(|mut file| io::Read::read_exact(&mut file, &mut start));
            read.is_ok() && encoding_rs::Encoding::for_bom(&start).is_some()
        };
        paths.into_iter().find(|path| !is_utf16(path)).unwrap_or_default()
    }
}

/// A mail program or an editor may have added an ending of its own.
pub fn is_journal(name: &str) -> bool {
    let lower = name.to_lowercase();
    !files::is_clutter(name) && (lower.ends_with(".jsonl") || lower.ends_with(".jsonl.txt"))
}

fn last_byte(file: &mut File) -> io::Result<Option<u8>> {
    use io::{Read, Seek};
    if file.metadata()?.len() == 0 {
        return Ok(None);
    }
    let mut last = [0];
    file.seek(io::SeekFrom::End(-1))?;
    file.read_exact(&mut last).map(|()| Some(last[0]))
}

fn lines(entries: &[Entry]) -> Result<String> {
    entries.iter().map(|entry| Ok(serde_json::to_string(entry)? + "\n")).collect()
}

fn is_cut_short(line: &str) -> bool {
    serde_json::from_str::<serde::de::IgnoredAny>(line).is_err_and(|error| error.is_eof())
}

fn parse(name: &str, bytes: &[u8], lab: &str) -> Result<JournalFile> {
    let text = match str::from_utf8(bytes) {
        _ if encoding_rs::Encoding::for_bom(bytes).is_some_and(|(_, length)| length == 2) => encoding::decode(bytes),
        Ok(text) => encoding::with_plain_line_ends(text),
        // Line by line, so that a letter cut in half does not change how the others are read.
        Err(_) => bytes.split_inclusive(|byte| *byte == b'\n').map(encoding::decode).collect(),
    };
    let (mut entries, mut cut, mut newest) = (Vec::new(), Vec::new(), None);
    for (number, line) in (1..).zip(text.lines()) {
        let line = line.trim_matches(|c: char| c.is_whitespace() || ['\u{feff}', '\0'].contains(&c));
        if line.is_empty() || MERGE_MARKS.iter().any(|mark| line.starts_with(mark)) {
            continue;
        }
        if let Ok(JournalHeading { nimgrade_decisions: version, lab: own }) = serde_json::from_str(line) {
            ensure!(version <= VERSION, "{name}:{number}: {}", text::too_new(version, VERSION));
            ensure!(own == lab, "{name}:{number}: these decisions are for lab {own}, and this is lab {lab}");
            newest = newest.max(Some(version));
            continue;
        }
        match serde_json::from_str::<Entry>(line) {
            Err(error) if error.is_eof() || is_cut_short(line) => cut.push(format!(
                "{name}:{number}: this line is cut short, as by a crash while it was saved, so it is not applied. Delete it."
            )),
            _ if newest.is_none() => {
                return Err(anyhow!("{name}:{number}: this is no decisions file, which begins with its version and lab"));
            }
            Err(error) => {
                let cause = error.to_string().replace(" at line 1 column ", ", in column ");
                return Err(anyhow!("{name}:{number}: {cause}"));
            }
            Ok(entry) => {
                if let Some(flaw) = entry.changes.iter().find_map(Change::flaw) {
                    return Err(anyhow!("{name}:{number}: {flaw}"));
                }
                entries.push(entry);
            }
        }
    }
    Ok(JournalFile { entries, cut, version: newest })
}
