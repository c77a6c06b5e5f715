//! A folder or an archive as one flat list of entries, read within limits.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, bail, ensure};
use codepage_437::{CP437_CONTROL, FromCp437};
use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;
use zip::ZipArchive;

use super::archive::{self, ArchiveKind};
use super::lms;
use crate::base::{files, interrupt};

const MOST_FOLDER_DEPTH: usize = 32;
const ESCAPES: &str = "its path leads out of the archive";
const REPEATED: &str = "its archive holds a later file of the same name";

#[derive(Clone, Debug)]
pub struct TreeEntry {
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
    /// Among the members of the archive.
    Index(usize),
    /// For a folder that an archive only implies.
    Nowhere,
}

trait Seekable: Read + Seek + Send {}
impl<T: Read + Seek + Send> Seekable for T {}

pub struct Tree {
    pub entries: Vec<TreeEntry>,
    /// The path of each hidden file, build folder or the like that is not listed, and whether it is a folder.
    pub clutter: BTreeSet<(String, bool)>,
    contents: Backing,
}

enum Backing {
    Folder,
    Zip(Mutex<ZipArchive<Box<dyn Seekable>>>),
    Unpacked(Vec<Vec<u8>>),
}

impl Tree {
    /// `skip` is a folder of the grader's own that may lie inside.
    pub fn open(path: &Path, most_entries: usize, skip: Option<&Path>) -> Result<Self> {
        let tree = if fs::metadata(path).with_context(|| format!("cannot open {}", path.display()))?.is_dir() {
            Self::of_folder(path, most_entries, skip)
        } else {
            File::open(path).map_err(Into::into).and_then(|file| {
                Self::of_archive(&path.to_string_lossy(), Box::new(BufReader::new(file)), most_entries)
            })
        };
        tree.with_context(|| format!("cannot read {}", path.display()))
    }

    pub fn of_bytes(name: &str, bytes: Vec<u8>, most_entries: usize) -> Result<Self> {
        Self::of_archive(name, Box::new(Cursor::new(bytes)), most_entries)
    }

    /// Only the ordinary files that lie in the folder itself.
    pub fn of_files_in(folder: &Path) -> Self {
        let files = WalkDir::new(folder).min_depth(1).max_depth(1).sort_by_file_name().into_iter().flatten();
        let entry = |file: walkdir::DirEntry| TreeEntry {
            path: file.file_name().to_string_lossy().into(),
            size: file.metadata().map_or(0, |file| file.len()),
            kind: EntryKind::File,
            location: Location::Disk(file.into_path()),
        };
        Self {
            entries: files.filter(|file| file.file_type().is_file()).map(entry).collect(),
            clutter: BTreeSet::new(),
            contents: Backing::Folder,
        }
    }

    fn of_folder(root: &Path, most_entries: usize, skip: Option<&Path>) -> Result<Self> {
        fs::read_dir(root)?;
        let skip = skip.and_then(|skip| skip.canonicalize().ok());
        let mut clutter = BTreeSet::new();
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
            let skipped =
                skipped || (entry.file_type().is_dir() && crate::class::store::is_output_folder(entry.path()));
            let is_folder = entry.file_type().is_dir();
            if !skipped && !unsigned && is_clutter(&name, is_folder) {
                clutter.insert((files::relative(entry.path(), root).nfc().collect(), is_folder));
                return false;
            }
            !skipped
        };
        let mut names = PathSpeller::default();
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
                Err(error) => {
                    let path = error.path().unwrap_or(root).to_owned();
                    let cause = error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
                    let kind = EntryKind::Unlisted(format!("cannot read {}: {cause}", path.display()));
                    (path, 0, kind)
                }
            };
            let name = names.of(path.strip_prefix(root).unwrap_or(&path));
            let escapes = name.contains('\\').then_some(EntryKind::Refused("its name holds a backslash"));
            entries.push(TreeEntry { path: name, size, kind: escapes.unwrap_or(kind), location: Location::Disk(path) });
        }
        Ok(Self { entries, clutter, contents: Backing::Folder })
    }

    fn of_archive(name: &str, mut source: Box<dyn Seekable>, most_entries: usize) -> Result<Self> {
        let mut head = Vec::new();
        source.by_ref().take(archive::HEAD_BYTES).read_to_end(&mut head)?;
        source.rewind()?;
        // A zip is known by its end, and may begin with anything.
        let mut tree = match ArchiveKind::of(&head).unwrap_or(ArchiveKind::Zip) {
            ArchiveKind::Zip => Self::of_zip(source, most_entries)?,
            format => Self::of_members(archive::unpack(format, name, source, most_entries)?),
        };
        tree.set_clutter_aside();
        tree.entries.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(tree)
    }

    /// An archive need not list its folders, so one that holds only clutter gets an entry here. It may be a student's.
    fn set_clutter_aside(&mut self) {
        let mut folders = BTreeSet::new();
        self.entries.retain(|entry| {
            let Some((path, is_folder)) = entry.clutter() else { return true };
            folders.extend(path.rsplit_once('/').map(|(folder, _)| folder.to_owned()));
            self.clutter.insert((path, is_folder));
            false
        });

        for entry in &self.entries {
            folders.remove(&entry.path);
        }
        let folder = |path| TreeEntry { path, size: 0, kind: EntryKind::Folder, location: Location::Nowhere };
        self.entries.extend(folders.into_iter().map(folder));
    }

    fn of_zip(mut source: Box<dyn Seekable>, most_entries: usize) -> Result<Self> {
        const DAMAGED: &str = "it is not a zip, tar or 7z archive, or it is damaged";
        let mut zip = ZipArchive::new(source).context(DAMAGED)?;
        ensure!(zip.len() <= most_entries, "it holds more than {most_entries} files and folders");
        let mut entries = Vec::new();
        if zip.has_duplicate_names() {
            let start = zip.central_directory_start();
            source = zip.into_inner();
            let names = archive::repeated_names(&mut source, start)?;
            entries.extend(
                names.iter().take(most_entries).filter_map(|name| TreeEntry::of_member(name, 0, 0, Some(REPEATED))),
            );
            zip = ZipArchive::new(source).context(DAMAGED)?;
        }
        for index in 0..zip.len() {
            let file = zip.by_index_raw(index)?;
            let locked = file.encrypted().then_some("it is protected by a password");
            let refusal = file.is_symlink().then_some("it is a link").or(locked);
            entries.extend(TreeEntry::of_member(file.name_raw(), index, file.size(), refusal));
        }
        Ok(Self { entries, clutter: BTreeSet::new(), contents: Backing::Zip(Mutex::new(zip)) })
    }

    fn of_members(members: Vec<archive::ArchivedFile>) -> Self {
        let latest: BTreeMap<&[u8], &[u8]> = members.iter().map(|member| (&*member.name, &*member.bytes)).collect();
        let entry = |(index, member): (usize, &archive::ArchivedFile)| {
            let replaced = (latest[&*member.name] != member.bytes).then_some(REPEATED);
            let refusal = member.is_link.then_some("it is a link").or(replaced);
            TreeEntry::of_member(&member.name, index, member.bytes.len() as u64, refusal)
        };
        let entries = members.iter().enumerate().filter_map(entry).collect();
        let contents = Backing::Unpacked(members.into_iter().map(|member| member.bytes).collect());
        Self { entries, clutter: BTreeSet::new(), contents }
    }

    /// How much it keeps in memory, beside the archive itself.
    pub fn unpacked_bytes(&self) -> u64 {
        match &self.contents {
            Backing::Unpacked(members) => members.iter().map(|bytes| bytes.len() as u64).sum(),
            Backing::Folder | Backing::Zip(_) => 0,
        }
    }

    /// `None` if the entry holds more than `most` bytes.
    pub fn read(&self, entry: &TreeEntry, most: u64) -> Result<Option<Vec<u8>>> {
        if entry.size > most {
            return Ok(None);
        }
        Ok(Some(self.start_of(entry, most + 1)?).filter(|bytes| bytes.len() as u64 <= most))
    }

    /// Enough of the entry to tell its format by.
    pub fn head(&self, entry: &TreeEntry) -> Result<Vec<u8>> {
        self.start_of(entry, archive::HEAD_BYTES)
    }

    fn start_of(&self, entry: &TreeEntry, most: u64) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        match (&entry.location, &self.contents) {
            (Location::Disk(path), _) => File::open(path)?.take(most).read_to_end(&mut bytes)?,
            (Location::Index(index), Backing::Zip(zip)) => {
                let mut zip = zip.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
                zip.by_index(*index)?.take(most).read_to_end(&mut bytes)?
            }
            (Location::Index(index), Backing::Unpacked(members)) => {
                members[*index].as_slice().take(most).read_to_end(&mut bytes)?
            }
            (Location::Index(_), Backing::Folder) => bail!("the entry belongs to an archive"),
            (Location::Nowhere, _) => bail!("the entry is a folder"),
        };
        Ok(bytes)
    }
}

fn is_clutter(name: &str, is_folder: bool) -> bool {
    files::is_clutter(name) && !lms::is_dotted_hand_in(name, is_folder)
}

/// Spells the paths of a folder as text. Two that differ only in what is not Unicode, or in how an accent is
/// composed, still get different names.
#[derive(Default)]
struct PathSpeller {
    given: BTreeMap<PathBuf, String>,
    taken: BTreeSet<String>,
}

impl PathSpeller {
    /// A folder must be named before what it holds.
    fn of(&mut self, path: &Path) -> String {
        if let Some(name) = self.given.get(path) {
            return name.clone();
        }

        let folder = path.parent().and_then(|folder| self.given.get(folder));
        let folder = folder.map_or_else(String::new, |folder| format!("{folder}/"));
        let own: String = path.file_name().unwrap_or_default().to_string_lossy().nfc().collect();
        let mut name = format!("{folder}{own}");
        let mut count = 1;
        while !self.taken.insert(name.clone()) {
            count += 1;
            name = format!("{folder}({count}) {own}");
        }
        self.given.insert(path.to_owned(), name.clone());
        name
    }
}

impl TreeEntry {
    /// The path up to its first part that is clutter, and whether that is a folder.
    fn clutter(&self) -> Option<(String, bool)> {
        if self.kind == EntryKind::Refused(ESCAPES) {
            return None;
        }
        let parts: Vec<&str> = self.path.split('/').take(MOST_FOLDER_DEPTH).collect();
        let is_folder = |at: usize| at + 1 < parts.len() || self.kind == EntryKind::Folder;
        let at = (0..parts.len()).find(|at| is_clutter(parts[*at], is_folder(*at)))?;
        Some((parts[..=at].join("/"), is_folder(at)))
    }

    /// `None` for the archive's own top.
    fn of_member(raw_name: &[u8], index: usize, size: u64, refusal: Option<&'static str>) -> Option<Self> {
        // Many tools write UTF-8 without saying so.
        let name = String::from_utf8(raw_name.to_vec())
            .unwrap_or_else(|raw| String::from_cp437(raw.into_bytes(), &CP437_CONTROL));
        let name: String = name.replace('\\', "/").nfc().collect();
        let parts: Vec<&str> = name.split('/').filter(|part| !part.is_empty() && *part != ".").collect();
        let has_drive =
            parts.iter().any(|part| matches!(part.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic()));
        let kind = if name.starts_with('/') || has_drive || parts.contains(&"..") || name.contains('\0') {
            EntryKind::Refused(ESCAPES)
        } else if parts.is_empty() {
            return None;
        } else if let Some(why) = refusal {
            EntryKind::Refused(why)
        } else if parts.len() > MOST_FOLDER_DEPTH || name.len() > 1000 || parts.iter().any(|part| part.len() > 255) {
            EntryKind::Refused("its path is too long")
        } else if name.ends_with('/') {
            EntryKind::Folder
        } else {
            EntryKind::File
        };
        // An absolute path keeps its slash, so that its first folder is not taken for a student.
        let path = if name.starts_with('/') { name.clone() } else { parts.join("/") };
        Some(Self { path, size, kind, location: Location::Index(index) })
    }
}
