//! `nimgrade lab new`

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::base::{encoding, files, text};
use crate::cli::{print, quote};
use crate::examiners::{SuiteDraft, draft_of_calls, draft_of_native_calls};
use crate::judge::{Flavour, ReferenceSource};
use crate::lab::draft::{self, ScenarioDraft, SettingsDraft};
use crate::lab::{Lab, import};
use crate::lang::{self, Language};
use crate::model::folder::{FROZEN_FILE, Folder, REFERENCE, SETTINGS_FILE};
use crate::model::source::{SourceFile, Submission};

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
    let solution =
        args.solution.as_deref().map(|path| Submission::open(&source_beside(path))).transpose()?.unwrap_or_default();
    let mut settings = SettingsDraft {
        name,
        languages: lang::ALL.to_vec(),
        class: None,
        solution: &solution.files,
        prompts: Vec::new(),
    };
    let sources = solution.files.iter().map(|file| (&file.path, file.text.as_bytes()));
    let sources = sources.chain(solution.data.iter().map(|file| (&file.path, &file.bytes[..])));
    let mut files: BTreeMap<String, Vec<u8>> =
        sources.map(|(path, bytes)| (format!("{REFERENCE}{path}"), bytes.to_vec())).collect();
    let Some(path) = &args.solution else {
        files::write(&args.dir.join(SETTINGS_FILE), settings.text().as_bytes())?;
        let status = super::import::write(&args.dir, &tests, &ScenarioDraft::default(), None)?;
        return announce(args, name, &["verify"]).map(|()| status);
    };
    ensure!(
        !solution.files.is_empty(),
        "{} holds no {} file",
        path.display(),
        text::alternatives(lang::ALL.iter().map(|language| language.name()))
    );
    if let Some(language) = native_library(&solution, args.calls) {
        let is_given = |file: &&SourceFile| language.key() == "c" && !language.compiles(file);
        let provided = Vec::from_iter(solution.files.iter().filter(is_given).map(|file| file.path.as_str()));
        let text = draft_of_native_calls(name, language, &solution.files, &provided);
        let text =
            text.with_context(|| format!("{} has no main, and no function that a lab could call", path.display()))?;
        for path in provided {
            let bytes = files.remove(&format!("{REFERENCE}{path}")).unwrap_or_default();
            files.insert(path.to_owned(), bytes);
        }
        files.insert(SETTINGS_FILE.to_owned(), text.into_bytes());
        files.iter().try_for_each(|(path, bytes)| files::write(&args.dir.join(path), bytes))?;
        return announce(args, name, &["verify", "mutate"]).map(|()| 0);
    }
    // Nothing is written until the solution is known to run.
    files.insert(SETTINGS_FILE.to_owned(), settings.text().into_bytes());
    let lab = Lab::load(Folder { label: name.to_owned(), path: None, files: files.clone() })?;
    let grader = super::grader(&lab)?;
    let program = grader.reference_program()?;
    let entry = solution.files.iter().find(|file| file.path == program.entry);
    if args.calls || !program.starts {
        let text = entry.and_then(|file| draft_of_calls(name, program.language, file));
        let text =
            text.with_context(|| format!("{} has no main program, public method or function", path.display()))?;
        files.insert(SETTINGS_FILE.to_owned(), text.into_bytes());
        files.iter().try_for_each(|(path, bytes)| files::write(&args.dir.join(path), bytes))?;
        return announce(args, name, &["verify", "mutate"]).map(|()| 0);
    }
    let mut reference = grader.open(Flavour::Program)?;
    settings.class = entry.filter(|_| program.language.has_classes()).map(SourceFile::stem);
    (settings.languages, settings.prompts) = (vec![program.language], draft::prompts(&mut *reference)?);
    files.insert(SETTINGS_FILE.to_owned(), settings.text().into_bytes());
    files.iter().try_for_each(|(path, bytes)| files::write(&args.dir.join(path), bytes))?;
    let status = if tests.is_empty() {
        0
    } else {
        super::import::write(&args.dir, &tests, &ScenarioDraft::default(), Some(&mut *reference))?
    };
    announce(args, name, &["record", "verify", "mutate"]).map(|()| status)
}

/// A header does not name the source that goes with it.
fn source_beside(path: &Path) -> PathBuf {
    let languages = lang::ALL.iter().filter(|language| language.is_native() && language.owns(&path.to_string_lossy()));
    let sources = languages.map(|language| path.with_extension(language.extension()));
    let is_header = path.extension().is_some_and(|extension| extension.to_string_lossy().starts_with('h'));
    sources.filter(|_| is_header).find(|source| source.is_file()).unwrap_or_else(|| path.to_owned())
}

/// The language of a solution in C or C++ whose functions are to be called. Only C++ has code in headers alone.
fn native_library(solution: &Submission, is_asked_for: bool) -> Option<&'static dyn Language> {
    let mut native =
        lang::ALL.iter().copied().filter(|it| it.is_native() && solution.files.iter().all(|file| it.owns(&file.path)));
    let language = native.next_back()?;
    let starts = solution.files.iter().any(|file| language.survey(file).starts);
    (is_asked_for || !starts).then_some(language)
}

fn announce(args: &Args, name: &str, commands: &[&str]) -> Result<()> {
    let dir = quote(&args.dir.to_string_lossy());
    let line = |command: &&str| {
        format!("  nimgrade lab {command} {dir}{}\n", if *command == "record" { " example" } else { "" })
    };
    let steps: String = commands.iter().map(line).collect();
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
