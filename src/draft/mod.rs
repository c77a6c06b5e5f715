//! Writes a finished lab from a solution alone. docs/architecture.md has the method.

mod account;
mod calls;
mod clues;
mod console;
mod origin;
mod texts;
mod toml_text;

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;

pub use self::account::Account;
pub use self::origin::{Update, update};
use self::toml_text::{list, quoted};
use crate::base::{interrupt, text};
use crate::examiners::native_draft;
use crate::grade::strength::{self, Fate};
use crate::grade::{Grader, Options};
use crate::lab::{COPY_SEED, Lab};
use crate::lang::probe::Sketch;
use crate::lang::{self, Language, Program};
use crate::model::folder::{Folder, REFERENCE, SETTINGS_FILE};
use crate::model::source::{DataFile, Place, SourceFile, Submission};
use crate::sandbox::guards::{Mode, Sandbox};

pub const USUAL_MUTANTS: usize = 24;
/// No more mutants are begun after this. They change what a draft says, and never the lab.
const TIME_FOR_MUTANTS: Duration = Duration::from_secs(12);

pub type Files = BTreeMap<String, Vec<u8>>;

pub struct Solution {
    /// The lab's.
    pub name: String,
    pub work: Submission,
    /// The lines of one session, or a file that the solution reads.
    pub sample: Option<DataFile>,
    /// Its functions are graded, although it has a main program.
    pub is_called: bool,
    /// At most so many are tried on the lab.
    pub mutants: usize,
}

pub struct Draft {
    pub files: Files,
    pub account: Account,
}

/// What is particular to one kind of lab.
struct Drafted {
    languages: Vec<&'static dyn Language>,
    /// Of lab.toml.
    tables: String,
    /// Each file's name and text.
    scenarios: Vec<(String, String)>,
    account: Account,
}

impl Solution {
    /// In C a header that says what the task is belongs to the course, as does any data that lies beside the solution.
    fn is_provided(&self, path: &str) -> bool {
        let header = self.work.files.iter().find(|file| file.path == path && path.ends_with(".h"));
        let is_interface = |(language, header): (&'static dyn Language, _)| {
            language.key() == "c" && native_draft::is_interface(language, header, &self.work.files)
        };
        lang::of_file(path).is_none() || self.native_library().zip(header).is_some_and(is_interface)
    }

    /// The language of a solution in C or C++ whose functions are to be called. Only C++ has code in headers alone.
    fn native_library(&self) -> Option<&'static dyn Language> {
        let files = &self.work.files;
        let mut native =
            lang::ALL.iter().copied().filter(|it| it.is_native() && files.iter().all(|file| it.owns(&file.path)));
        let language = native.next_back()?;
        (self.is_called || !files.iter().any(|file| language.survey(file).starts)).then_some(language)
    }

    /// As they lie in the lab's folder.
    fn own_files(&self) -> Files {
        let files = self.work.files.iter().map(SourceFile::as_data).chain(self.work.data.iter().cloned());
        let placed = |DataFile { path, bytes }| {
            (if self.is_provided(&path) { path } else { format!("{REFERENCE}{path}") }, bytes)
        };
        // Any other TOML file beside lab.toml would be a scenario.
        files.filter(|file| !file.path.ends_with(".toml")).map(placed).collect()
    }

    fn files(&self, languages: &[&dyn Language], tables: &str) -> Files {
        let mut files = self.own_files();
        let provided = Vec::from_iter(files.keys().filter(|path| !path.starts_with(REFERENCE)));
        let mut text = format!("{}version = 1\nname = {}\n", origin::heading(&files), quoted(&self.name));
        text += &format!("languages = {}\n", list(languages.iter().map(|language| language.key())));
        text.extend((!provided.is_empty()).then(|| format!("provided = {}\n", list(provided))));
        files.insert(SETTINGS_FILE.to_owned(), format!("{text}\n{tables}").into_bytes());
        files
    }

    fn load(&self, files: Files) -> Result<Lab> {
        Lab::load(Folder { label: self.name.clone(), path: None, files })
    }
}

/// The reference runs in the same sandbox as submissions, so that it behaves here as it will then.
fn grader(lab: &Lab) -> Result<Grader<'_>> {
    let options = Options { jobs: rayon::current_num_threads(), ..Options::default() };
    Grader::new(lab, options, Sandbox::new(Mode::Auto, &[])?)
}

/// Nothing is written. `tell` gets the name of each stage as it begins.
pub fn from_solution(solution: &Solution, tell: impl Fn(&str)) -> Result<Draft> {
    let names = || text::alternatives(lang::ALL.iter().map(|language| language.name()));
    ensure!(!solution.work.files.is_empty(), "it holds no {} file", names());
    tell("Trying the solution");
    let Drafted { languages, tables, scenarios, mut account } = explore(solution)?;
    let mut files = solution.files(&languages, &tables);
    account.scenarios = scenarios.len();
    files.extend(scenarios.into_iter().map(|(name, text)| (name, text.into_bytes())));

    tell("Verifying the lab");
    tracing::debug!("{tables}");
    let mut lab = solution.load(files.clone())?;
    // Under a lower limit, a mutant that hangs is stopped sooner.
    lab.lang.limits.cpu_seconds = strength::CPU_SECONDS;
    if verify(&grader(&lab)?).is_err() {
        lab = solution.load(files.clone())?;
        verify(&grader(&lab)?)?;
    }
    tell("Trying mutants");
    account.mutants = try_mutants(&lab, solution.mutants)?;
    Ok(Draft { files, account })
}

fn explore(solution: &Solution) -> Result<Drafted> {
    if let Some(language) = solution.native_library() {
        return calls::draft_native(language, solution);
    }
    const ANY_PROGRAM: &str =
        "[console]\nchoices = \"any\"\n[[rubric]]\nname = \"format\"\npoints = 1\nchecks = { format = 1 }\n";
    let lab = solution.load(solution.files(lang::ALL, ANY_PROGRAM))?;
    let grader = grader(&lab)?;
    let program = grader.reference_program()?;
    grader.ensure_compiles(&program)?;
    if solution.is_called || !program.starts || calls::only_shows_its_members(&grader, &program, &solution.work.files)?
    {
        return calls::draft(&program, solution);
    }
    console::draft(&grader, &program, solution)
}

fn verify(grader: &Grader<'_>) -> Result<()> {
    let lab = grader.lab;
    let mut problems = grader.verify_reference()?;
    problems.extend(memory_problems(grader));
    problems.extend(lab.panel.verify_scenarios(&grader.whole_plan(COPY_SEED), &lab.handout_fingerprint())?);
    match problems.first() {
        Some(problem) => bail!("it does not pass the lab that was drafted from it. {problem}"),
        None => Ok(()),
    }
}

/// None where this machine cannot check memory.
fn memory_problems(grader: &Grader<'_>) -> Vec<String> {
    grader.verify_memory().and_then(Result::ok).unwrap_or_default()
}

fn try_mutants(lab: &Lab, most: usize) -> Result<(usize, usize)> {
    let mut mutants = strength::spread(strength::mutants(&lab.folder.reference(), &[]), most);
    fastrand::Rng::with_seed(0).shuffle(&mut mutants);
    let (grader, began) = (grader(lab)?, Instant::now());
    let in_time = mutants.iter().take_while(|_| began.elapsed() < TIME_FOR_MUTANTS).par_bridge();
    let fates: Vec<Fate> = in_time.filter_map(|mutant| Some(grader.fate(&mutant.submission).ok()?.0)).collect();
    interrupt::check().context("the draft was not finished")?;
    let caught = fates.iter().filter(|fate| matches!(fate, Fate::Caught(_) | Fate::Review)).count();
    Ok((caught, fates.iter().filter(|fate| **fate != Fate::DoesNotCompile).count()))
}

fn places(sketch: &Sketch<'_>, sites: &[usize]) -> Vec<Place> {
    let place =
        |site: &usize| Place { file: sketch.file_of(*site).path.clone(), line: sketch.sites[*site].lines.start };
    BTreeSet::from_iter(sites.iter().map(place)).into_iter().collect()
}

fn home_of(program: &Program) -> &str {
    program.sources.iter().find(|file| file.path == program.entry).map_or("", SourceFile::stem)
}
