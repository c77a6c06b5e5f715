//! What `grade` was asked to do. It is kept in the output folder, so that `review` opens the same class.

mod inputs;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, anyhow, bail};
use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use self::inputs::{Fingerprints, RunInput};
use super::store::{self, Cache, RUN, Store};
use crate::base::{encoding, text};
use crate::sandbox::guards::Mode;

const VERSION: u32 = 1;
/// The key of a [`LastOpened`] in the cache.
const PLACE: &str = "place";

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ClassRun {
    pub submissions: PathBuf,
    /// A built-in lab's name, or a folder.
    pub lab: String,
    pub out: PathBuf,
    pub seed: u64,
    pub due: Option<String>,
    pub gradebook: Option<PathBuf>,
    pub column: Option<String>,
    pub scale: Vec<f64>,
    pub sandbox: String,
}

/// nimgrade-run.json
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct RunFile {
    #[serde(flatten)]
    run: ClassRun,
    #[serde(default)]
    inputs: Fingerprints,
}

impl RunFile {
    /// Whether `other` is the same run in another copy of the folder.
    fn is_elsewhere(&self, other: &Self) -> bool {
        let ClassRun { submissions, lab, out, gradebook, .. } = other.run.clone();
        let is_same_lab = lab == self.run.lab || self.inputs.contains_key(&RunInput::Lab);
        let is_same_run = other.run == ClassRun { submissions, lab, out, gradebook, ..self.run.clone() };
        self.run.out != other.run.out && self.inputs == other.inputs && is_same_lab && is_same_run
    }
}

/// Where this copy of the output folder was last opened. It is not in nimgrade-run.json, which graders share.
#[derive(Serialize, Deserialize)]
struct LastOpened {
    /// It holds only while nimgrade-run.json says this.
    stored: RunFile,
    opened: RunFile,
    /// When the folder was made, which tells a copy that has taken the place of the original.
    made: Option<SystemTime>,
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    contents: T,
}

/// Reads a JSON file of the output folder that has a `version`.
pub(super) fn read_versioned<T: serde::de::DeserializeOwned>(path: &Path, known: u32) -> Result<T> {
    let text = encoding::decode(&fs::read(path).with_context(|| format!("cannot read {}", path.display()))?);
    let damaged = |error| anyhow!("{} is damaged: {error}. Delete it, and run nimgrade grade again", path.display());
    let Versioned { version, contents: serde::de::IgnoredAny } = serde_json::from_str(&text).map_err(damaged)?;
    if version > known {
        bail!("{}: {}", path.display(), text::too_new(version, known));
    }
    serde_json::from_str(&text).map_err(damaged)
}

pub(super) fn versioned(version: u32, contents: &impl Serialize) -> Result<Vec<u8>> {
    Ok(serde_json::to_vec_pretty(&Versioned { version, contents })?)
}

impl ClassRun {
    pub fn read(out: &Path) -> Result<Self> {
        if !out.join(RUN).is_file() {
            let state = if store::holds_output(out) { "was not written by this nimgrade" } else { "holds no class" };
            bail!("{} {state}. Run nimgrade grade first, with this folder as its --out", out.display());
        }
        let stored: RunFile = read_versioned(&out.join(RUN), VERSION)?;
        let here = dunce::canonicalize(out)?;
        let place = Cache::of(out).recall::<LastOpened>(PLACE).filter(|place| place.stored == stored);
        let is_copy = place.as_ref().is_some_and(|place| place.made != made(out));
        let RunFile { mut run, inputs } = place.map_or_else(|| stored.clone(), |place| place.opened);

        // Where the folder has stayed, its download and lab may well have been brought up to date.
        if is_copy || run.out != here {
            run = run.moved_to(&here, &inputs)?;
        }
        remember_place(out, stored, RunFile { inputs: run.fingerprints(), run: run.clone() })?;
        Ok(Self { out: out.to_owned(), ..run })
    }

    /// `lab` is its folder, unless it is built in.
    pub fn save(&self, lab: Option<&Path>, store: &Store) -> Result<()> {
        // JSON holds only Unicode. A path that is not is then not found by `review`, but `grade` goes on.
        let whole = |path: &Path| dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned()).display().to_string();
        let run = Self {
            submissions: whole(&self.submissions).into(),
            lab: lab.map_or_else(|| self.lab.clone(), whole),
            out: whole(&self.out).into(),
            gradebook: self.gradebook.as_deref().map(|path| whole(path).into()),
            ..self.clone()
        };
        let opened = RunFile { inputs: run.fingerprints(), run };

        // Graders share the file, so it stays as it is where only the paths are others.
        let shared = read_versioned::<RunFile>(&store.path(RUN), VERSION).ok();
        if let Some(shared) = shared.filter(|shared| shared.is_elsewhere(&opened)) {
            return remember_place(&self.out, shared, opened);
        }
        store.keep(RUN, &versioned(VERSION, &opened)?)?;
        remember_place(&self.out, opened.clone(), opened)
    }

    pub fn sandbox_mode(&self) -> Result<Mode> {
        Mode::from_str(&self.sandbox, true).map_err(|error| anyhow!("{}: {error}", self.out.join(RUN).display()))
    }
}

fn made(folder: &Path) -> Option<SystemTime> {
    fs::metadata(folder).and_then(|folder| folder.created()).ok()
}

fn remember_place(out: &Path, stored: RunFile, opened: RunFile) -> Result<()> {
    Cache::of(out).remember(PLACE, &LastOpened { stored, opened, made: made(out) })
}
