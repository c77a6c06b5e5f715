//! `nimgrade lab new`

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::drafting;
use crate::base::{encoding, files};
use crate::cli::{print, quote};
use crate::draft::{Solution, USUAL_MUTANTS};
use crate::examiners::SuiteDraft;
use crate::judge::{Flavour, ReferenceSource};
use crate::lab::Lab;
use crate::lab::draft::{ScenarioDraft, SettingsDraft};
use crate::lab::import::{self, Test};
use crate::lang;
use crate::model::folder::{FROZEN_FILE, Folder, REFERENCE, SETTINGS_FILE};
use crate::model::source::SourceFile;

const USUAL_POINTS: f64 = 100.0;

/// Start a lab from your solution, from tests, or as a copy of another
#[derive(clap::Args)]
pub struct Args {
    /// The folder to make; the lab takes its name
    dir: PathBuf,
    /// stones, matches, console (any other program), or a lab folder
    #[arg(long, value_name = "LAB", default_value = "stones", conflicts_with_all = ["solution", "tests"])]
    from: String,
    /// Your own solution, a file or a folder, which becomes the reference
    #[arg(long, value_name = "PATH")]
    solution: Option<PathBuf>,
    /// Grade the solution's class or functions, although it has a main program
    #[arg(long, requires = "solution", conflicts_with = "tests")]
    calls: bool,
    /// The lines that one session types, or a file that the solution reads, where its input cannot be found
    #[arg(long, value_name = "FILE", requires = "solution", conflicts_with = "tests")]
    sample: Option<PathBuf>,
    /// The most mutants of the solution to try on the new lab
    #[arg(long, value_name = "N", default_value_t = USUAL_MUTANTS, requires = "solution", conflicts_with = "tests")]
    mutants: usize,
    /// A folder of JUnit, pytest or unittest tests, or of .in and .out files
    #[arg(long, value_name = "FOLDER")]
    tests: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<u8> {
    super::ensure_vacant(&args.dir)?;
    let name =
        std::path::absolute(&args.dir)?.file_name().context("the folder needs a name")?.to_string_lossy().into_owned();
    if args.solution.is_some() || args.tests.is_some() { draft(args, &name) } else { copy(args, &name) }
}

/// Nothing is written until the tests are known to pass.
fn draft_suite(args: &Args, name: &str, suite: &SuiteDraft) -> Result<u8> {
    let lab = Lab::load(Folder { label: name.to_owned(), path: None, files: suite.files(name, USUAL_POINTS) })?;
    let grader = super::grader(&lab)?;
    if lab.languages.iter().any(|language| language.has_classes()) {
        grader.open(Flavour::Library)?;
    }
    let survey = lab.panel.survey(&grader.whole_plan(0))?.context("the lab has no suite")?;
    let points = survey.points.unwrap_or(USUAL_POINTS);
    suite.files(name, points).iter().try_for_each(|(path, bytes)| files::write(&args.dir.join(path), bytes))?;
    print(&format!("{}\n", survey.summary))?;
    announce(args, name, &["verify", "mutate"]).map(|()| 0)
}

fn draft(args: &Args, name: &str) -> Result<u8> {
    if let Some((solution, tests)) = args.solution.as_ref().zip(args.tests.as_ref())
        && let Some(suite) = SuiteDraft::find(solution, tests)?
    {
        return draft_suite(args, name, &suite);
    }
    let tests = args.tests.as_deref().map(import::read).transpose()?.unwrap_or_default();
    let Some(path) = &args.solution else {
        let settings = SettingsDraft { name, languages: lang::ALL.to_vec(), class: None };
        files::write(&args.dir.join(SETTINGS_FILE), settings.text().as_bytes())?;
        let status = super::import::write(&args.dir, &tests, &ScenarioDraft::default(), None)?;
        return announce(args, name, &["verify"]).map(|()| status);
    };
    let solution = Solution {
        is_called: args.calls,
        mutants: args.mutants,
        ..drafting::open(path, name, args.sample.as_deref())?
    };
    if tests.is_empty() {
        drafting::write(&solution, path, &args.dir)?;
        return announce(args, name, &["verify", "mutate"]).map(|()| 0);
    }
    draft_from_pairs(args, &solution, &tests)
}

/// The course's own input is all that is typed. Nothing is written until the solution is known to run.
fn draft_from_pairs(args: &Args, Solution { name, work, .. }: &Solution, tests: &[Test]) -> Result<u8> {
    let own = work.files.iter().map(SourceFile::as_data).chain(work.data.iter().cloned());
    let mut files: BTreeMap<String, Vec<u8>> =
        own.map(|file| (format!("{REFERENCE}{}", file.path), file.bytes)).collect();
    let mut settings = SettingsDraft { name, languages: lang::ALL.to_vec(), class: None };
    files.insert(SETTINGS_FILE.to_owned(), settings.text().into_bytes());
    let lab = Lab::load(Folder { label: name.clone(), path: None, files: files.clone() })?;
    let grader = super::grader(&lab)?;
    let (program, mut reference) = (grader.reference_program()?, grader.open(Flavour::Program)?);

    let entry = work.files.iter().find(|file| file.path == program.entry && program.language.has_classes());
    (settings.languages, settings.class) = (vec![program.language], entry.map(SourceFile::stem));
    files.insert(SETTINGS_FILE.to_owned(), settings.text().into_bytes());
    files.iter().try_for_each(|(path, bytes)| files::write(&args.dir.join(path), bytes))?;
    let status = super::import::write(&args.dir, tests, &ScenarioDraft::default(), Some(&mut *reference))?;
    announce(args, name, &["verify", "mutate"]).map(|()| status)
}

fn announce(args: &Args, name: &str, commands: &[&str]) -> Result<()> {
    let dir = quote(&args.dir.to_string_lossy());
    let steps: String = commands.iter().map(|command| format!("  nimgrade lab {command} {dir}\n")).collect();
    print(&format!("Made lab {name}. Edit {dir}/{SETTINGS_FILE}, then run:\n{steps}"))
}

fn copy(args: &Args, name: &str) -> Result<u8> {
    let (mut files, dir) = (Lab::open(&args.from)?.folder.files, &args.dir);
    files.remove(FROZEN_FILE);
    files.entry(SETTINGS_FILE.to_owned()).and_modify(|bytes| {
        let text = encoding::decode(bytes);
        let old =
            text.lines().find(|line| line.split('=').next().is_some_and(|key| key.trim().eq_ignore_ascii_case("name")));
        *bytes = old
            .map_or(text.clone(), |old| text.replacen(old, &format!("name = {}", toml::Value::from(name)), 1))
            .into_bytes();
    });
    for (path, bytes) in &files {
        files::write(&dir.join(path), bytes)?;
    }
    let dir = quote(&dir.to_string_lossy());
    print(&format!(
        "Made lab {name} from {}. Edit {dir}/{SETTINGS_FILE}, then run:\n  nimgrade lab verify {dir}\n",
        args.from
    ))?;
    Ok(0)
}
