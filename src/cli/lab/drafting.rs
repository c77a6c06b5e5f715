//! Drafts a lab from a solution, for `lab new` and for `grade`.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use indicatif::ProgressBar;

use crate::base::{files, text};
use crate::cli::{print, quote, tell, width};
use crate::draft::{self, Files, Solution, Update};
use crate::lang;
use crate::model::folder::{Folder, REFERENCE, SETTINGS_FILE};
use crate::model::source::{DataFile, Submission};

const LARGEST_SAMPLE: u64 = 1 << 20;

pub fn open(path: &Path, name: &str, sample: Option<&Path>) -> Result<Solution> {
    let read = |path: &Path| {
        let size = fs::metadata(path).with_context(|| format!("cannot read {}", path.display()))?.len();
        anyhow::ensure!(size <= LARGEST_SAMPLE, "{} is over 1 MB, which is too large for a sample", path.display());
        let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        Ok(DataFile { path: path.display().to_string(), bytes })
    };
    let (work, sample) = (Submission::open(&source_beside(path))?, sample.map(read).transpose()?);
    Ok(Solution { name: name.to_owned(), work, sample, is_called: false, mutants: draft::USUAL_MUTANTS })
}

/// A header does not name the source that goes with it.
fn source_beside(path: &Path) -> PathBuf {
    let languages = lang::ALL.iter().filter(|language| language.is_native() && language.owns(&path.to_string_lossy()));
    let sources = languages.map(|language| path.with_extension(language.extension()));
    let is_header = path.extension().is_some_and(|extension| extension.to_string_lossy().starts_with('h'));
    sources.filter(|_| is_header).find(|source| source.is_file()).unwrap_or_else(|| path.to_owned())
}

/// Says what it has done. The folder is made only once the lab is known to be sound.
pub fn write(solution: &Solution, path: &Path, dir: &Path) -> Result<()> {
    let progress = ProgressBar::new_spinner();
    progress.enable_steady_tick(Duration::from_millis(100));
    let drafted = draft::from_solution(solution, |stage| progress.set_message(stage.to_owned()));
    progress.finish_and_clear();
    let drafted = drafted.with_context(|| format!("no lab was made from {}", path.display()))?;
    save(&drafted.files, dir)?;
    print(&text::defuse(&format!("{}\n", drafted.account.text(width()))))
}

/// The settings come last, since they are what makes a folder a lab.
fn save(lab: &Files, dir: &Path) -> Result<()> {
    let (settings, others): (Vec<_>, Vec<_>) = lab.iter().partition(|(path, _)| *path == SETTINGS_FILE);
    others.into_iter().chain(settings).try_for_each(|(path, bytes)| files::write(&dir.join(path), bytes))
}

/// The folder of the lab that is kept beside a solution. It is drafted if it is not there yet.
pub fn kept_lab(path: &Path, sample: Option<&Path>) -> Result<String> {
    let whole = dunce::canonicalize(path).with_context(|| format!("cannot open {}", path.display()))?;
    let name = if whole.is_dir() { whole.file_name() } else { whole.file_stem() };
    let name = name.context("the solution needs a name")?.to_string_lossy();
    let beside = if path.file_name().is_some() { path } else { &whole };
    let dir = beside.with_file_name(format!("{name}-lab"));
    let (solution, label) = (open(path, &name, sample)?, dir.to_string_lossy().into_owned());
    let shown = quote(&label);
    if !dir.join(SETTINGS_FILE).exists() {
        super::ensure_vacant(&dir)?;
        write(&solution, path, &dir)?;
        print(&format!("The lab is in {shown}. Edit it there, and the same command uses your edits.\n\n"))?;
        return Ok(label);
    }

    tell("notice", &format!("the lab in {shown} is used, with any edits. Delete it to draft anew"));
    match draft::update(&solution, &Folder::open(&label)?) {
        Update::None => {}
        Update::Files(changed) => {
            save(&changed, &dir)?;
            tell("notice", &format!("{} has changed, and is now the reference of {shown}", path.display()));
        }
        Update::Conflict => bail!(
            "{} and {label}/{REFERENCE} have both changed. Make them the same, or grade with --lab {shown}",
            path.display()
        ),
    }
    Ok(label)
}
