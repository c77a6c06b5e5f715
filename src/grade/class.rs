//! Grades a class on all cores, and only what has changed since the last run.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use anyhow::{Context, Result, anyhow};
use serde::{Deserialize, Serialize};

use super::Grader;
use super::result::{Graded, Status};
use crate::intake::class::{Class, Student};
use crate::intake::due::Due;
use crate::intake::{SourceFile, Submission};
use crate::interrupt;
use crate::lab::settings::Language;
use crate::runner::java::jdk::Jdk;
use crate::runner::process::c;
use crate::store::Store;

/// A result with the sources that it is about.
#[derive(Clone, Serialize, Deserialize)]
pub struct Record {
    pub result: Graded,
    pub files: Vec<SourceFile>,
}

enum Kept {
    /// Under this key in the store, so that a large class needs little memory.
    Stored(String),
    /// Errors are never stored: the next run tries again.
    Error(Box<Record>),
}

pub struct Outcome {
    kept: Kept,
    pub reused: bool,
    pub stem: String,
    submitted: Option<String>,
    late: bool,
    notices: Vec<String>,
}

impl Outcome {
    pub fn record(&self, student: &Student, store: &Store) -> Result<Record> {
        let mut record = match &self.kept {
            Kept::Stored(key) => store
                .recall(key)
                .with_context(|| format!("the stored result of {} has gone; run the command again", student.id))?,
            Kept::Error(record) => Record::clone(record),
        };
        let result = &mut record.result;
        (result.name, result.submitted, result.late) = (student.name.clone(), self.submitted.clone(), Some(self.late));
        result.notices.extend(self.notices.iter().cloned());
        Ok(record)
    }
}

impl Grader<'_> {
    /// One outcome for each student, in the class's order however the work was shared.
    pub fn grade_class(
        &self,
        class: &Class,
        due: Option<&Due>,
        store: &Store,
        done: impl Fn() + Sync,
    ) -> Result<Vec<Outcome>> {
        let (basis, next) = (self.basis(), AtomicUsize::new(0));
        let work = || {
            let mut outcomes = Vec::new();
            loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(student) = class.students.get(index) else { return anyhow::Ok(outcomes) };
                let outcome = self.grade_student(class, student, due, store, &basis);
                outcomes.push((index, outcome.inspect_err(|_| next.store(class.students.len(), Ordering::Relaxed))?));
                done();
            }
        };
        let mut outcomes = Vec::new();
        thread::scope(|scope| {
            let workers: Vec<_> =
                (0..self.options.jobs.clamp(1, class.students.len())).map(|_| scope.spawn(work)).collect();
            for worker in workers {
                outcomes.extend(worker.join().map_err(|_| anyhow!("a worker failed; the same command resumes"))??);
            }
            anyhow::Ok(())
        })?;
        outcomes.sort_by_key(|(index, _)| *index);
        Ok(outcomes.into_iter().map(|(_, outcome)| outcome).collect())
    }

    /// All that a result depends on, beside the submission.
    fn basis(&self) -> blake3::Hasher {
        let mut basis = blake3::Hasher::new();
        let tools: Vec<_> = self.lab.languages.iter().map(|language| self.tool_identity(*language)).collect();
        basis.update(
            format!("{} {} {tools:?} {}", env!("NIMGRADE_BUILD"), self.options.seed, self.workshop.sandbox.is_on())
                .as_bytes(),
        );
        for (name, bytes) in &self.lab.folder.files {
            basis.update(format!("\0{name}\0{}\0", bytes.len()).as_bytes()).update(bytes);
        }
        basis
    }

    fn tool_identity(&self, language: Language) -> Option<String> {
        let path = match language {
            Language::Java => return Jdk::find().ok().map(|jdk| format!("{:?} {}", jdk.home, jdk.version)),
            Language::Python => self.python().ok()?.path().to_owned(),
            Language::C => c::find_compiler().ok()?,
        };
        Some(format!("{path:?} {:?}", std::fs::metadata(&path).and_then(|tool| tool.modified()).ok()))
    }

    fn grade_student(
        &self,
        class: &Class,
        student: &Student,
        due: Option<&Due>,
        store: &Store,
        basis: &blake3::Hasher,
    ) -> Result<Outcome> {
        let loaded = class.load(student, due);
        interrupt::check()?;
        let handed_in = match loaded {
            Ok(handed_in) => handed_in,
            Err(error) => {
                let record = Record {
                    result: Graded::error(&student.id, self.lab, self.options.seed, &error),
                    files: Vec::new(),
                };
                return Ok(Outcome {
                    kept: Kept::Error(record.into()),
                    reused: false,
                    stem: String::new(),
                    submitted: None,
                    late: false,
                    notices: Vec::new(),
                });
            }
        };
        let key =
            basis.clone().update(&serde_json::to_vec(&handed_in.submission)?).finalize().to_hex()[..32].to_owned();
        let reused = store.recall::<Record>(&key).is_some();
        let kept = if reused { Kept::Stored(key) } else { self.grade_and_keep(handed_in.submission, key, store)? };
        let submitted = handed_in.time.map(|time| time.to_string());
        Ok(Outcome { kept, reused, stem: handed_in.stem, submitted, late: handed_in.late, notices: handed_in.notices })
    }

    fn grade_and_keep(&self, submission: Submission, key: String, store: &Store) -> Result<Kept> {
        let mut result = self.grade(&submission);
        // The trouble may have been a neighbour's, such as a moment with no processes to spare.
        if result.status == Status::Error && !interrupt::raised() {
            result = self.grade(&submission);
        }
        interrupt::check()?;
        let record = Record { result, files: submission.files };
        if record.result.status == Status::Error {
            return Ok(Kept::Error(record.into()));
        }
        store.remember(&key, &record)?;
        Ok(Kept::Stored(key))
    }
}
