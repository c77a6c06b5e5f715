//! Reads the files of a lab, from a folder or from the binary itself.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use include_dir::{Dir, include_dir};
use walkdir::WalkDir;

use crate::base::files::relative;
use crate::base::text;
use crate::model::folder::{Folder, SETTINGS_FILE};
use crate::model::hidden;

static BUILT_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/scenarios");

pub fn built_in_names() -> Vec<&'static str> {
    BUILT_IN.dirs().filter_map(|dir| dir.path().to_str()).collect()
}

/// Whether a lab folder in the working directory has the name of a built-in lab.
pub fn is_shadowed(name: &str) -> bool {
    built_in_names().contains(&name) && Path::new(name).join(SETTINGS_FILE).is_file()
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
                let name = relative(entry.path(), root);
                let read = || fs::read(entry.path()).with_context(|| format!("cannot read {}", entry.path().display()));
                // A file that cannot be read may be a hidden scenario's.
                let bytes = hidden::guard(name != SETTINGS_FILE, read)?;
                files.insert(name, bytes);
            }
        }
        let label = label.trim_end_matches(['/', '\\']).to_owned();
        Ok(Self { label, path: Some(std::path::absolute(root)?), files })
    }
}

fn collect(dir: &Dir<'_>, root: &Path, files: &mut BTreeMap<String, Vec<u8>>) {
    files.extend(dir.files().map(|file| (relative(file.path(), root), file.contents().to_vec())));
    dir.dirs().for_each(|dir| collect(dir, root, files));
}
