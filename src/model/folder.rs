//! The files of a lab.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::source::{DataFile, SourceFile};
use crate::base::toml_file::TomlFile;
use crate::base::{encoding, files};

pub const SETTINGS_FILE: &str = "lab.toml";
/// What `lab freeze` leaves in place of a reference.
pub const FROZEN_FILE: &str = "frozen.json";
/// The folder of a reference that the instructor wrote.
pub const REFERENCE: &str = "reference/";
/// The folder of the files that a student starts from.
pub const STARTER: &str = "starter/";
/// After a scenario's name, the folder of the files that its run is given.
pub const SCENARIO_FILES: &str = ".files/";

pub struct Folder {
    /// What the user called it.
    pub label: String,
    /// `None` for a built-in lab.
    pub path: Option<PathBuf>,
    /// By relative path, with `/` between folders.
    pub files: BTreeMap<String, Vec<u8>>,
}

impl Folder {
    pub fn toml(&self, name: &str) -> TomlFile {
        TomlFile::new(format!("{}/{name}", self.label), self.files.get(name).map_or(&[], Vec::as_slice))
    }

    /// The files of the instructor's own reference.
    pub fn reference(&self) -> Vec<SourceFile> {
        let source = |(path, bytes): (&String, &Vec<u8>)| {
            Some(SourceFile { path: path.strip_prefix(REFERENCE)?.to_owned(), text: encoding::decode(bytes) })
        };
        self.files.iter().filter_map(source).collect()
    }

    /// The same files as bytes, of which the program may read those that are not source.
    pub fn reference_data(&self) -> Vec<DataFile> {
        let file = |(path, bytes): (&String, &Vec<u8>)| {
            Some(DataFile { path: path.strip_prefix(REFERENCE)?.to_owned(), bytes: bytes.clone() })
        };
        self.files.iter().filter_map(file).collect()
    }

    /// Those in one of its folders, by their paths there.
    pub fn files_in(&self, prefix: &str) -> Vec<DataFile> {
        let is_kept = |path: &&str| !path.split('/').any(|part| part == "__pycache__" || files::is_clutter(part));
        let file = |(path, bytes): (&String, &Vec<u8>)| {
            Some(DataFile { path: path.strip_prefix(prefix).filter(is_kept)?.to_owned(), bytes: bytes.clone() })
        };
        self.files.iter().filter_map(file).collect()
    }

    /// Every TOML file beside lab.toml is a scenario, named after its file.
    pub fn scenarios(&self) -> impl Iterator<Item = (String, TomlFile)> {
        self.files.keys().filter(|file| *file != SETTINGS_FILE && !file.contains('/')).filter_map(|file| {
            let (name, extension) = file.rsplit_once('.')?;
            extension.eq_ignore_ascii_case("toml").then(|| (name.to_owned(), self.toml(file)))
        })
    }
}
