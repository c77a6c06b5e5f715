//! Versions of the reference with a fault, for students' own tests to catch.

use std::collections::BTreeSet;

use crate::model::check::Check;
use crate::model::folder::Folder;
use crate::model::source::DataFile;

pub const OWN_TESTS: Check = Check::of_runs("own-tests");
/// The lab's folder of faulty versions, each in a folder of its own.
pub const FAULTY: &str = "faulty/";

#[derive(Clone)]
pub struct FaultyVersion {
    /// What a student who misses it is told.
    pub about: String,
    pub files: Vec<DataFile>,
}

pub fn with_changes(reference: &[DataFile], changed: &[DataFile]) -> Vec<DataFile> {
    let file = |old: &DataFile| {
        let new = changed.iter().find(|new| new.name() == old.name()).unwrap_or(old);
        DataFile { path: old.path.clone(), bytes: new.bytes.clone() }
    };
    reference.iter().map(file).collect()
}

pub fn written_versions(folder: &Folder, reference: &[DataFile]) -> Vec<FaultyVersion> {
    let all = folder.files_in(FAULTY);
    let names: BTreeSet<&str> = all.iter().filter_map(|file| Some(file.path.split_once('/')?.0)).collect();
    let version = |name: &str| {
        let files = with_changes(reference, &folder.files_in(&format!("{FAULTY}{name}/")));
        FaultyVersion { about: format!("`{name}`"), files }
    };
    names.into_iter().map(version).collect()
}
