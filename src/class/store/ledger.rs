//! The list of the reports that nimgrade wrote into a folder, which are all that it may replace or remove.
//! A line is added before its file appears, so the list is right whenever a run is killed.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, OpenOptions};
use std::io::{self, BufReader, Write};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

use super::{PAGE_FOLDERS, REPORTS, RESULTS};
use crate::base::{files, text};

pub const FILE: &str = ".nimgrade-ledger";
const VERSION: u32 = 1;
/// Release 0.1.0 kept no ledger, only this list of pages and uploads.
const OLD_LIST: &str = ".cache/written.json";
const EDITED: &str = ".edited";

/// The first line. Each later one is a name and a hash.
#[derive(Serialize, Deserialize)]
struct LedgerHeading {
    version: u32,
    lab: Option<String>,
}

pub struct Ledger {
    folder: PathBuf,
    /// Whose reports and adjustments the folder holds.
    pub lab: Option<String>,
    /// What each report may hold if nobody has edited it.
    hashes: BTreeMap<String, BTreeSet<String>>,
}

impl Ledger {
    pub fn read(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE);
        let bytes = if path.exists() { fs::read(&path) } else { Ok(Vec::new()) };
        let bytes = bytes.with_context(|| format!("cannot read {}", path.display()))?;
        let mut lines = bytes.split(|byte| *byte == b'\n');
        let Some(LedgerHeading { version, lab }) = lines.next().and_then(|line| serde_json::from_slice(line).ok())
        else {
            return Ok(Self::by_evidence(folder));
        };
        if version > VERSION {
            bail!("{}: {}", path.display(), text::too_new(version, VERSION));
        }
        let mut ledger = Self { folder: folder.to_owned(), lab, hashes: BTreeMap::new() };
        // A full disk may have cut a line short, and then its file never appeared.
        for (name, hash) in lines.filter_map(|line| serde_json::from_slice::<(String, String)>(line).ok()) {
            ledger.note(name, hash);
        }
        Ok(ledger)
    }

    /// For a folder of release 0.1.0, or one that was copied without its hidden files.
    fn by_evidence(folder: &Path) -> Self {
        let results = earlier_results(folder);
        let listed = fs::read(folder.join(OLD_LIST)).ok().and_then(|list| serde_json::from_slice(&list).ok());
        let was_used = results.is_some() || listed.is_some();
        let (lab, upload) = results.map(|results| results.lab_and_upload()).unzip();
        let mut names: Vec<String> = listed.unwrap_or_default();
        names.extend(REPORTS.iter().filter(|_| was_used).map(|name| (*name).to_owned()).chain(upload.flatten()));
        let holds =
            |name: &str, mark: &str| fs::read_to_string(folder.join(name)).is_ok_and(|text| text.contains(mark));
        let pages = PAGE_FOLDERS.iter().filter_map(|pages| fs::read_dir(folder.join(pages)).ok()).flatten().flatten();
        let pages = pages.map(|page| files::relative(&page.path(), folder));
        names.extend(pages.filter(|page| was_used && !page.contains(EDITED) && holds(page, ">Feedback on lab ")));

        let mut ledger = Self { folder: folder.to_owned(), lab, hashes: BTreeMap::new() };
        for name in names {
            let is_as_written = match name.as_str() {
                "grades.csv" => holds(&name, "\u{feff}id,name,status,score,max_score,"),
                "index.html" => holds(&name, ": class report</title>"),
                _ => true,
            };
            let hash = hash_of(&folder.join(&name)).ok().filter(|_| is_as_written);
            ledger.note(name, hash.unwrap_or_default());
        }
        ledger
    }

    fn note(&mut self, name: String, hash: String) {
        if Path::new(&name).components().all(|part| matches!(part, Component::Normal(_))) {
            self.hashes.entry(name).or_default().insert(hash);
        }
    }

    pub fn names(&self) -> Vec<String> {
        self.hashes.keys().cloned().collect()
    }

    pub fn lists(&self, name: &str) -> bool {
        self.hashes.contains_key(name)
    }

    /// Whether a report is there already with just these bytes.
    pub fn holds(&self, name: &str, bytes: &[u8]) -> bool {
        let is_listed =
            self.hashes.get(name).is_some_and(|hashes| hashes.contains(&blake3::hash(bytes).to_hex()[..32]));
        is_listed && fs::read(self.folder.join(name)).is_ok_and(|present| present == bytes)
    }

    /// Whether the name is free, or holds just what nimgrade wrote.
    pub fn may_replace(&self, name: &str) -> bool {
        let path = self.folder.join(name);
        // Where the file system ignores letter case, `S1.html` finds the page that is listed as `s1.html`.
        let in_other_case = || self.hashes.iter().find(|(listed, _)| listed.eq_ignore_ascii_case(name));
        let is_ours = |(_, hashes): (_, &BTreeSet<String>)| hash_of(&path).is_ok_and(|hash| hashes.contains(&hash));
        path.symlink_metadata().is_err() || self.hashes.get_key_value(name).or_else(in_other_case).is_some_and(is_ours)
    }

    /// Lists a finished draft under the name that it is about to get.
    pub fn announce(&mut self, name: &str, draft: &Path) -> Result<()> {
        let hash = hash_of(draft)?;
        let line = format!("\n{}", serde_json::to_string(&(name, &hash))?);
        OpenOptions::new().append(true).open(self.folder.join(FILE))?.write_all(line.as_bytes())?;
        self.note(name.to_owned(), hash);
        Ok(())
    }

    /// Gives each report that somebody has edited a name of its own. Returns the old and the new names.
    pub fn rescue_edits(&mut self) -> Result<Vec<(String, String)>> {
        let mut rescued = Vec::new();
        for name in self.names().into_iter().filter(|name| !self.may_replace(name)) {
            let (stem, ending) = name.rsplit_once('.').unwrap_or((&name, ""));
            let mut copies = (1..).map(|copy| format!("{stem}{EDITED}-{copy}.{ending}"));
            let kept = copies.find(|copy| self.folder.join(copy).symlink_metadata().is_err()).unwrap_or_default();
            let path = self.folder.join(&name);
            fs::rename(&path, self.folder.join(&kept))
                .with_context(|| format!("cannot rename {} (is it open in another program?)", path.display()))?;
            rescued.push((name, kept));
        }
        Ok(rescued)
    }

    pub fn forget_removed(&mut self) {
        self.hashes.retain(|name, _| self.folder.join(name).exists());
    }

    /// Writes the list anew, with one line for each report.
    pub fn save(&mut self) -> Result<()> {
        let mut text = serde_json::to_string(&LedgerHeading { version: VERSION, lab: self.lab.clone() })?;
        for (name, hashes) in &mut self.hashes {
            let now = (hashes.len() > 1).then(|| hash_of(&self.folder.join(name)).ok()).flatten();
            hashes.retain(|hash| now.as_ref().is_none_or(|now| now == hash));
            let hash = hashes.iter().map(|hash| serde_json::to_string(&(name, hash)));
            text += &hash.map(|line| Ok(format!("\n{}", line?))).collect::<Result<String>>()?;
        }
        files::write(&self.folder.join(FILE), text.as_bytes())?;
        let _ = fs::remove_file(self.folder.join(OLD_LIST));
        Ok(())
    }
}

/// `grades.csv` for `grades.edited-2.csv`.
pub fn before_editing(name: &str) -> String {
    let parts = name.rsplit_once(EDITED).and_then(|(stem, rest)| Some((stem, rest.split_once('.')?.1)));
    parts.map_or_else(|| name.to_owned(), |(stem, ending)| format!("{stem}.{ending}"))
}

fn hash_of(path: &Path) -> io::Result<String> {
    Ok(blake3::Hasher::new().update_reader(File::open(path)?)?.finalize().to_hex()[..32].to_owned())
}

/// As much of results.json as shows that it is nimgrade's.
#[derive(Deserialize)]
pub struct EarlierResults {
    submissions: Vec<EarlierResult>,
    gradebook: Option<EarlierUpload>,
}

#[derive(Deserialize)]
struct EarlierResult {
    lab: String,
    grader: String,
}

#[derive(Deserialize)]
struct EarlierUpload {
    file: String,
}

impl EarlierResults {
    fn lab_and_upload(mut self) -> (String, Option<String>) {
        (self.submissions.pop().map(|result| result.lab).unwrap_or_default(), self.gradebook.map(|upload| upload.file))
    }
}

pub fn earlier_results(folder: &Path) -> Option<EarlierResults> {
    let results = serde_json::from_reader(BufReader::new(File::open(folder.join(RESULTS)).ok()?)).ok();
    results.filter(|results: &EarlierResults| results.submissions.iter().any(|result| !result.grader.is_empty()))
}
