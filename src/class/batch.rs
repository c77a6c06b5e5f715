//! Grades a class on all cores, and only what has changed since the last run.

use std::sync::Arc;

use anyhow::{Context, Result};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use serde::{Deserialize, Serialize};

use super::basis;
use super::digest::{self, Digest};
use super::intake::class::{Class, Preference, Student};
use super::intake::due::Moment;
use super::similarity::Print;
use super::store::Cache;
use crate::base::interrupt;
use crate::grade::{Grader, reprice};
use crate::lab::Lab;
use crate::lang::probe::Donor;
use crate::model::account::Account;
use crate::model::dissent::{self, Dissents, Example, Pardon};
use crate::model::edit::{self, Hunk};
use crate::model::result::{Graded, Status};
use crate::model::rewording::{self, Rewording};
use crate::model::source::{SourceFile, Submission};

/// A result with the sources that it is about.
#[derive(Clone, Serialize, Deserialize)]
pub struct Record {
    pub result: Graded,
    pub files: Vec<SourceFile>,
}

/// A record as the cache keeps it.
#[derive(Serialize, Deserialize)]
struct CachedRecord {
    record: Record,
    account: Option<Account>,
    dissents: Dissents,
    /// The fingerprint of the prices that its points come from.
    prices: String,
    /// Classmates' code has been tried on its faults.
    has_borrowed: bool,
}

/// What of a student's work is graded.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choice {
    pub preference: Preference,
    /// The last attempt on time and the last late one are both graded, to see which is better.
    pub compares: bool,
    pub edit: Vec<Hunk>,
    /// The hand-in that the edit was made for. A line that is only added would fit any other too.
    pub edit_basis: String,
    /// All that is answered for the class. A program gets each once it is asked about.
    pub rewordings: Vec<Rewording>,
    /// The same for the input that the class has disputed.
    pub pardons: Vec<Pardon>,
}

impl Choice {
    fn answer_to(&self, result: &Graded) -> Option<&Rewording> {
        let (reference, student) = rewording::asked_in(result.reason.as_deref()?)?;
        self.rewordings.iter().find(|answer| answer.is_about(reference, student))
    }
}

/// One of two attempts that are compared, as it was handed in.
pub struct Entrant {
    pub time: Moment,
    pub digest: Digest,
}

enum Kept {
    /// Under this key in the cache, so that a large class needs little memory.
    Stored(String),
    /// Errors are never stored: the next run tries again.
    Held(Box<Record>),
}

/// The grader's own result for a student, before anybody decides anything.
pub struct Outcome {
    kept: Kept,
    pub choice: Choice,
    pub digest: Digest,
    /// Before any is pardoned.
    pub dissents: Dissents,
    pub has_run: bool,
    /// Of the attempt that is graded. Empty if it could not be read.
    pub fingerprint: String,
    pub print: Print,
    pub reused: bool,
    /// False if there is no edit, or it was made for other files.
    pub is_edited: bool,
    pub stem: String,
    pub submitted: Option<Moment>,
    /// Whether the LMS itself says that it was late. `None` where it marks nothing.
    pub is_marked_late: Option<bool>,
    /// The last attempt on time and the last late one, if they are compared.
    pub entrants: Option<[Entrant; 2]>,
    /// When a late attempt came that is not the one graded.
    pub later: Option<Moment>,
    notices: Vec<String>,
}

impl Outcome {
    /// Where its result is stored.
    pub fn key(&self) -> Option<&str> {
        if let Kept::Stored(key) = &self.kept { Some(key) } else { None }
    }

    /// The attempt that the graded one was compared with.
    pub fn rival(&self) -> Option<&Entrant> {
        self.entrants.iter().flatten().find(|entrant| Some(entrant.time) != self.submitted)
    }

    pub fn record(&self, student: &Student, lab: &Lab, cache: &Cache) -> Result<Record> {
        let mut record = match &self.kept {
            Kept::Stored(key) => recall(key, lab, cache)
                .with_context(|| format!("the stored result of {} has gone; run the command again", student.id))?,
            Kept::Held(record) => Record::clone(record),
        };
        let result = &mut record.result;
        (result.name, result.submitted) = (student.name.clone(), self.submitted.map(|time| time.to_string()));
        result.notices.extend(self.notices.iter().cloned());
        Ok(record)
    }
}

/// At the lab's present prices.
fn recall(key: &str, lab: &Lab, cache: &Cache) -> Option<Record> {
    let CachedRecord { mut record, account, dissents, prices, .. } = cache.recall(key)?;
    record.result.dissents = dissents;
    if prices != lab.prices_fingerprint() {
        record.result.account = account;
        reprice(&mut record.result, &lab.rubric);
    }
    Some(record)
}

/// Grades the students of one class.
pub struct Batch<'a> {
    grader: &'a Grader<'a>,
    class: &'a Class,
    cache: &'a Cache,
    /// All that a verdict depends on, beside the submission.
    basis: blake3::Hasher,
}

impl<'a> Batch<'a> {
    pub fn new(grader: &'a Grader<'a>, class: &'a Class, cache: &'a Cache) -> Self {
        let Grader { lab, options, .. } = grader;
        let tools: Vec<_> =
            lab.languages.iter().map(|language| language.find_tool().ok().map(|tool| tool.identity)).collect();
        let (build, rules) = (env!("NIMGRADE_BUILD"), lab.rules_fingerprint());
        let mut basis = blake3::Hasher::new();
        basis.update(format!("{build} {} {tools:?} {} {rules}", options.seed, grader.is_sandboxed()).as_bytes());
        Self { grader, class, cache, basis }
    }

    pub fn pool(&self) -> Result<ThreadPool> {
        let jobs = self.grader.options.jobs.min(self.class.students.len()).max(1);
        Ok(ThreadPoolBuilder::new().num_threads(jobs).build()?)
    }

    /// One outcome for each student, in the class's order however the work was shared.
    pub fn grade_all(&self, choices: Vec<Choice>, done: impl Fn() + Sync) -> Result<Vec<Arc<Outcome>>> {
        let students = &self.class.students;
        let grade = |(index, (student, choice))| Ok((index, self.grade(student, choice).inspect(|_| done())?));
        // One at a time, so that a slow submission holds up no others.
        let work = students.iter().zip(choices).enumerate().par_bridge();
        let mut outcomes: Vec<(usize, Outcome)> = self.pool()?.install(|| work.map(grade).collect::<Result<_>>())?;
        outcomes.sort_by_key(|(index, _)| *index);
        Ok(outcomes.into_iter().map(|(_, outcome)| outcome.into()).collect())
    }

    pub fn grade(&self, student: &Student, choice: Choice) -> Result<Outcome> {
        let mut outcome = self.grade_attempt(student, choice)?;
        if outcome.choice.compares {
            outcome.entrants = self.entrants(student, &outcome.choice)?;
        }
        Ok(outcome)
    }

    /// `None` unless there is a program on either side of the deadline.
    fn entrants(
        &self,
        student: &Student,
        Choice { preference, rewordings, pardons, .. }: &Choice,
    ) -> Result<Option<[Entrant; 2]>> {
        let (late, on_time): (Vec<Moment>, Vec<Moment>) =
            student.times().into_iter().partition(|time| preference.late.iter().flatten().any(|late| late == time));
        let last_but_for = |avoided: &[Moment]| {
            let preference = Preference { late: Some(avoided.to_vec()), ..Preference::default() };
            let Outcome { submitted, digest, .. } = self.grade_attempt(
                student,
                Choice { preference, rewordings: rewordings.clone(), pardons: pardons.clone(), ..Choice::default() },
            )?;
            anyhow::Ok(submitted.filter(|time| !avoided.contains(time)).map(|time| Entrant { time, digest }))
        };
        Ok(last_but_for(&late)?.zip(last_but_for(&on_time)?).map(<[Entrant; 2]>::from))
    }

    fn grade_attempt(&self, student: &Student, choice: Choice) -> Result<Outcome> {
        let lab = self.grader.lab;
        let loaded = self.class.load(student, &choice.preference);
        interrupt::check()?;
        let mut handed_in = match loaded {
            Ok(handed_in) => handed_in,
            Err(error) => return Ok(unread(lab.error_result(&student.id, self.grader.options.seed, &error), choice)),
        };
        let own = handed_in.submission.clone();
        let is_meant = basis::is_made_for(&choice.edit_basis, &handed_in.fingerprint, &digest::fingerprint(&own));
        let edited = edit::apply(&own.files, &choice.edit).filter(|_| is_meant && !choice.edit.is_empty());
        let is_edited = edited.map(|files| handed_in.submission.files = files).is_some();
        let (mut reused, mut dissents) = (true, Dissents::default());
        let (key, record) = loop {
            let submission = &mut handed_in.submission;
            let key = self.key_of(submission)?;
            let stored = recall(&key, lab, self.cache);
            reused &= stored.is_some();
            let record = stored.map_or_else(|| self.grade_and_keep(submission.clone(), &key), Ok)?;
            if submission.pardons.is_empty() {
                dissents.clone_from(&record.result.dissents);
            }
            let is_pardoned = dissents.all.iter().any(|it| dissent::is_pardoned(*it, &choice.pardons));
            match choice.answer_to(&record.result).filter(|answer| !submission.rewordings.contains(answer)) {
                Some(answer) => submission.rewordings.push(answer.clone()),
                None if is_pardoned && submission.pardons.is_empty() => submission.pardons.clone_from(&choice.pardons),
                None => break (key, record),
            }
        };
        Ok(Outcome {
            digest: Digest::of(&record.result, &own),
            dissents,
            has_run: record.result.runs > 0,
            print: Print::of(own.files.iter().filter(|file| lab.accepts(&file.path) && !lab.lang.provides(file))),
            kept: if record.result.status == Status::Error { Kept::Held(record.into()) } else { Kept::Stored(key) },
            fingerprint: handed_in.fingerprint,
            choice,
            reused,
            is_edited,
            stem: handed_in.stem,
            submitted: handed_in.time,
            is_marked_late: handed_in.is_marked_late,
            entrants: None,
            later: handed_in.later,
            notices: handed_in.notices,
        })
    }

    fn key_of(&self, submission: &Submission) -> Result<String> {
        Ok(self.basis.clone().update(&serde_json::to_vec(submission)?).finalize().to_hex()[..32].to_owned())
    }

    /// Where the student's program differs from the reference beyond the lab's own input. `None` if it was not tried.
    pub fn scout(&self, student: &Student, choice: &Choice) -> Result<Option<Vec<Example>>> {
        let Ok(handed_in) = self.class.load(student, &choice.preference) else { return Ok(None) };
        let key = format!("{}-scouted", self.key_of(&handed_in.submission)?);
        if let Some(known) = self.cache.recall(&key) {
            return Ok(known);
        }
        // Trouble here costs only an offer.
        let examples = self.grader.scout(&handed_in.submission).ok().flatten();
        interrupt::check()?;
        self.cache.remember(&key, &examples).map(|()| examples)
    }

    pub fn donor(&self, student: &Student, choice: &Choice) -> Option<Donor> {
        self.grader.donor(&self.class.load(student, &choice.preference).ok()?.submission)
    }

    /// Adds the fixes that classmates' code gives to a stored result, once.
    pub fn repair<'d>(&self, student: &Student, outcome: &Outcome, donors: impl Fn() -> &'d [Donor]) -> Result<()> {
        let Some(key) = outcome.key() else { return Ok(()) };
        let Some(mut stored) = self.cache.recall::<CachedRecord>(key).filter(|it| !it.has_borrowed) else {
            return Ok(());
        };
        let Ok(handed_in) = self.class.load(student, &outcome.choice.preference) else { return Ok(()) };
        // Trouble here costs only a fix.
        if let Err(error) = self.grader.repair_from(donors(), &handed_in.submission, &mut stored.record.result) {
            tracing::debug!(id = student.id, "the search for a repair ended: {error:#}");
        }
        interrupt::check()?;
        self.cache.remember(key, &CachedRecord { has_borrowed: true, ..stored })
    }

    fn grade_and_keep(&self, submission: Submission, key: &str) -> Result<Record> {
        let mut result = self.grader.grade(&submission);
        // The trouble may have been a neighbour's, such as a moment with no processes to spare.
        if result.status == Status::Error && !interrupt::raised() {
            result = self.grader.grade(&submission);
        }
        interrupt::check()?;
        let (account, prices) = (result.account.take(), self.grader.lab.prices_fingerprint());
        let dissents = result.dissents.clone();
        let record = Record { result, files: submission.files };
        let stored = CachedRecord { record, account, dissents, prices, has_borrowed: false };
        if stored.record.result.status != Status::Error {
            self.cache.remember(key, &stored)?;
        }
        Ok(stored.record)
    }
}

/// For a hand-in that could not be read.
fn unread(result: Graded, choice: Choice) -> Outcome {
    Outcome {
        digest: Digest::of(&result, &Submission::default()),
        dissents: Dissents::default(),
        has_run: false,
        kept: Kept::Held(Record { result, files: Vec::new() }.into()),
        fingerprint: String::new(),
        choice,
        print: Print::default(),
        reused: false,
        is_edited: false,
        stem: String::new(),
        submitted: None,
        is_marked_late: None,
        entrants: None,
        later: None,
        notices: Vec::new(),
    }
}
