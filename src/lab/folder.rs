//! The files of a lab, from a folder or from the binary itself.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use include_dir::{Dir, include_dir};
use walkdir::WalkDir;

use super::toml_file::TomlFile;
use crate::text;

static BUILT_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/scenarios");

pub const SETTINGS_FILE: &str = "lab.toml";

pub struct Folder {
    /// What the user called it.
    pub label: String,
    /// `None` for a built-in lab.
    pub path: Option<PathBuf>,
    /// By relative path, with `/` between folders.
    pub files: BTreeMap<String, Vec<u8>>,
}

pub fn built_in_names() -> Vec<&'static str> {
    BUILT_IN.dirs().filter_map(|dir| dir.path().to_str()).collect()
}

impl Folder {
    pub fn open(name: &str) -> Result<Self> {
        let mut files = BTreeMap::new();
        if let Some(dir) = BUILT_IN.dirs().find(|dir| dir.path().as_os_str() == name) {
            collect(dir, dir.path(), &mut files);
            return Ok(Self { label: name.to_owned(), path: None, files });
        }
        let label = name.strip_suffix(SETTINGS_FILE).unwrap_or(name);
        let label = if label.is_empty() { "." } else { label };
        let root = Path::new(label);
        if !root.is_dir() {
            let names = built_in_names();
            let hint = text::suggestion(name, names.iter().copied());
            bail!("there is no lab `{name}`: it is neither built in ({}) nor a folder.{hint}", names.join(", "));
        }
        if !root.join(SETTINGS_FILE).is_file() {
            bail!("{label} is not a lab: it holds no {SETTINGS_FILE}");
        }
        let walk = WalkDir::new(root).min_depth(1).follow_links(true).into_iter();
        for entry in walk.filter_entry(|entry| !entry.file_name().to_string_lossy().starts_with('.')) {
            let entry = entry?;
            if entry.file_type().is_file() {
                let bytes =
                    fs::read(entry.path()).with_context(|| format!("cannot read {}", entry.path().display()))?;
                files.insert(relative(entry.path(), root), bytes);
            }
        }
        let label = label.trim_end_matches(['/', '\\']).to_owned();
        Ok(Self { label, path: Some(std::path::absolute(root)?), files })
    }

    pub fn toml(&self, name: &str) -> TomlFile {
        TomlFile::new(format!("{}/{name}", self.label), self.files.get(name).map_or(&[], Vec::as_slice))
    }

    /// Every TOML file beside lab.toml is a scenario, named after its file.
    pub fn scenarios(&self) -> impl Iterator<Item = (String, TomlFile)> {
        self.files.keys().filter(|file| *file != SETTINGS_FILE && !file.contains('/')).filter_map(|file| {
            let (name, extension) = file.rsplit_once('.')?;
            extension.eq_ignore_ascii_case("toml").then(|| (name.to_owned(), self.toml(file)))
        })
    }
}

/// `path` below `root`, spelled the same on every system.
pub fn relative(path: &Path, root: &Path) -> String {
    let parts: Vec<_> = path.strip_prefix(root).unwrap_or(path).iter().map(|part| part.to_string_lossy()).collect();
    parts.join("/")
}

fn collect(dir: &Dir<'_>, root: &Path, files: &mut BTreeMap<String, Vec<u8>>) {
    files.extend(dir.files().map(|file| (relative(file.path(), root), file.contents().to_vec())));
    dir.dirs().for_each(|dir| collect(dir, root, files));
}
