//! The class that the app serves, kept in step with the output folder.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, bail};

use super::publish::Published;
use super::runner::Worker;
use crate::class::assignment::Assignment;
use crate::class::decisions::journal::{self, News, Stamp};
use crate::class::digest;
use crate::class::gradebook::Upload;
use crate::class::marking::{Grades, Marking, Regraded};
use crate::class::moves::Scores;
use crate::class::run::ClassRun;
use crate::class::store::{self, ADJUSTMENTS, RUN, SCORES};
use crate::lab::Lab;
use crate::model::result::Status;

pub struct AppOptions {
    pub out: PathBuf,
    /// Whose name the decisions carry.
    pub grader: String,
    pub jobs: usize,
}

pub struct App {
    pub(super) settings: AppOptions,
    pub(super) runner: Worker,
    /// Whoever writes to the output folder holds this, and takes it before `state`.
    pub(super) published: Mutex<Published>,
    state: Mutex<State>,
}

pub(super) struct State {
    pub marking: Marking,
    pub scores: Arc<Scores>,
    /// Who has no row in the gradebook.
    pub matching: Upload,
    /// Counts the times that the class was read anew. A page from before that may show other results.
    pub epoch: u64,
    /// Counts the changes to the grades.
    pub version: u64,
    /// Why the reports are behind the decisions.
    pub trouble: Option<String>,
    /// The book has entries of other graders that the grades do not show yet.
    pub is_behind: bool,
    /// Why the class was read anew without anybody asking for it.
    pub notice: Option<String>,
    /// For each student whose graded files a decision has changed, how many entries the book had then.
    other_files_since: HashMap<usize, usize>,
    places: HashMap<String, usize>,
    stamps: Stamps,
    /// The download, if it is one file, and the gradebook, each as it was when it was read.
    inputs: Vec<(PathBuf, Option<Stamp>)>,
}

/// Of the files by which `grade` and the instructor's editor change the class.
type Stamps = [Option<Stamp>; 3];

fn stamps(out: &Path) -> Stamps {
    [RUN, SCORES, ADJUSTMENTS].map(|name| journal::stamp(&out.join(name)))
}

fn inputs(run: &ClassRun) -> Vec<(PathBuf, Option<Stamp>)> {
    let files = [&run.submissions].into_iter().chain(&run.gradebook).filter(|path| path.is_file());
    files.map(|path| (path.clone(), journal::stamp(path))).collect()
}

/// Opening the folder for a lab of another name would set its decisions aside, which only `grade` may do.
fn ensure_same_lab(lab: &Lab, out: &Path) -> Result<()> {
    let Some(known) = store::lab_of(out)?.filter(|known| *known != lab.name) else { return Ok(()) };
    bail!(
        "The lab is now named `{}`, but the results and decisions in {} are those of `{known}`. Nothing was changed. \
         To go on with them, put `name = \"{known}\"` back into lab.toml. To begin another lab without them, \
         run nimgrade grade",
        lab.name,
        out.display()
    )
}

/// A panic in one request must not take the others down. The decisions themselves are on disk.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl State {
    fn read(settings: &AppOptions, progress: &(dyn Fn(usize) + Sync)) -> Result<Self> {
        let run = ClassRun::read(&settings.out)?;
        let moved = || {
            format!(
                "cannot open what {} was graded from. If that has moved, run nimgrade grade again",
                settings.out.display()
            )
        };
        let (lab, inputs) = (Lab::open(&run.lab).with_context(moved)?, inputs(&run));
        ensure_same_lab(&lab, &settings.out)?;

        let assignment = Assignment::open(run, lab).with_context(moved)?;
        let (store, students) = (assignment.store()?, assignment.class.students.len());
        let stamps = stamps(&settings.out);
        let places = assignment.page_names.iter().cloned().zip(0..).collect();
        let scores = Scores::read(&settings.out)?.into();
        let marking = Marking::open(assignment.into(), &store, settings.jobs, || progress(students))?;
        let mut state = Self {
            marking,
            scores,
            matching: Upload::default(),
            epoch: 0,
            version: 1,
            trouble: None,
            is_behind: false,
            notice: None,
            other_files_since: HashMap::new(),
            places,
            stamps,
            inputs,
        };
        state.match_up();
        Ok(state)
    }

    pub fn grades(&self) -> &Grades {
        &self.marking.grades
    }

    pub fn assignment(&self) -> &Arc<Assignment> {
        &self.marking.grades.assignment
    }

    /// A student's place in the class, by the name of their page.
    pub fn place(&self, page: &str) -> Result<usize> {
        self.places.get(page).copied().context("There is no such student in this class.")
    }

    /// What a page has seen. A decision comes with it.
    pub fn revision(&self) -> String {
        format!("{}.{}", self.epoch, self.marking.journal.book.entries().len())
    }

    /// Brings these students' grades up to date with the book.
    pub fn update(&mut self, places: &[usize], regraded: Regraded) {
        let entries = self.marking.journal.book.entries().len();
        for (at, new) in &regraded {
            let old = &self.marking.grades.outcomes[*at];
            if (&old.digest.hand_in, &old.choice.edit) != (&new.digest.hand_in, &new.choice.edit) {
                self.other_files_since.insert(*at, entries);
            }
        }
        self.marking.update(places, regraded);
        self.version += 1;
    }

    /// Whether a page that knew of `seen` entries showed other files of a student than are graded now.
    pub fn has_other_files(&self, at: usize, seen: usize) -> bool {
        self.other_files_since.get(&at).is_some_and(|since| *since > seen)
    }

    pub fn match_up(&mut self) {
        let Assignment { gradebook, class, .. } = &**self.assignment();
        let matching = gradebook.as_ref().map(|gradebook| gradebook.match_up(class.layout, &self.grades().marks(&[])));
        self.matching = matching.unwrap_or_default();
    }

    pub fn is_outdated(&self) -> Result<bool> {
        Ok(self.stamps != stamps(&self.assignment().run.out)
            || self.replaced_input().is_some()
            || self.marking.journal.news()? == News::Rewritten)
    }

    /// One that has only gone is still served from what was read of it.
    fn replaced_input(&self) -> Option<&Path> {
        let is_replaced = |(path, old): &&(PathBuf, _)| journal::stamp(path).is_some_and(|new| Some(new) != *old);
        self.inputs.iter().find(is_replaced).map(|(path, _)| path.as_path())
    }

    /// A download that is a folder can change in any of its files, so each student is looked at when their turn comes.
    fn has_new_hand_in(&self, at: usize) -> bool {
        let (outcome, class) = (&self.grades().outcomes[at], &self.assignment().class);
        let is_as_graded = class
            .load(&class.students[at], &outcome.choice.preference)
            .is_ok_and(|handed_in| digest::fingerprint(&handed_in.submission) == outcome.digest.hand_in);
        !is_as_graded && outcome.digest.status != Status::Error
    }
}

impl App {
    /// Grades whatever has changed since `grade` ran. `progress` is given the size of the class for each student.
    pub fn open(settings: AppOptions, progress: impl Fn(usize) + Sync) -> Result<Self> {
        let state = State::read(&settings, &progress)?.into();
        Ok(Self { settings, runner: Worker::start()?, published: Mutex::default(), state })
    }

    pub fn sandbox_notice(&self) -> Option<String> {
        let assignment = self.state().assignment().clone();
        let is_off = assignment.run.sandbox == "off";
        let off = || "programs run without a sandbox, since the class was graded with --sandbox off".to_owned();
        assignment.sandbox_notice.clone().or_else(|| is_off.then(off))
    }

    /// As it was last read.
    pub(super) fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }

    /// With all that `grade`, other graders and adjustments.csv have changed in the meantime.
    pub(super) fn current(&self) -> Result<MutexGuard<'_, State>> {
        if self.state().is_outdated()? {
            self.read_again(false)?;
        }
        let mut state = self.state();
        if state.marking.journal.news()? == News::Added {
            state.marking.journal.read_news()?;
            state.is_behind = true;
        }
        if state.is_behind {
            drop(state);
            return self.catch_up();
        }
        Ok(state)
    }

    /// The same, and with the files that the download now has for the student of that page.
    pub(super) fn current_for(&self, page: &str) -> Result<MutexGuard<'_, State>> {
        let state = self.current()?;
        if !state.place(page).is_ok_and(|at| state.has_new_hand_in(at)) {
            return Ok(state);
        }

        drop(state);
        self.read_again(true)?;
        let mut state = self.current()?;
        state.notice = Some(regraded_after(&state.assignment().run.submissions));
        Ok(state)
    }

    /// Reads the lab and the download anew, and grades what has changed.
    pub(super) fn read_again(&self, is_asked_for: bool) -> Result<()> {
        // A higher version makes the writing of the reports give way.
        self.state().version += 1;
        let (_folder, mut state) = (lock(&self.published), self.state());
        if !is_asked_for && !state.is_outdated()? {
            return Ok(());
        }

        let replaced = state.replaced_input();
        let fresh = State::read(&self.settings, &|_| {}).map_err(|error| match replaced {
            Some(path) => error.context(format!("{} was replaced, and the class cannot be read again", path.display())),
            None => error,
        })?;
        let notice = replaced.map(regraded_after);
        *state = State { epoch: state.epoch + 1, version: state.version + 1, notice, ..fresh };
        Ok(())
    }
}

fn regraded_after(changed: &Path) -> String {
    let name = changed.file_name().unwrap_or(changed.as_os_str());
    format!("{} has changed, so the class was graded again.", name.display())
}
