//! Remembers how each run of a program went, so that a plain process can be held against it.

use std::cell::RefCell;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use anyhow::{Context, Result};

use crate::base::text;
use crate::model::input::Input;
use crate::model::library::{Library, Observation};
use crate::model::outline::ClassOutline;
use crate::model::subject::{Invocation, Reply, Runner, Stop, Subject};
use crate::model::witness::{Call, Witness};

/// A hash of all that an examiner can tell from one reply, call or file.
pub type Sight = u64;

pub fn sight(printed: &str, stop: Option<&Stop>) -> Sight {
    match stop {
        // How far a runaway program gets, and which limit it meets first, is chance.
        Some(Stop::Over(_)) => hash("runs away"),
        Some(Stop::Crashed(crash)) if crash.is_overflow => hash("runs away"),
        Some(Stop::Crashed(crash)) => hash((text::without_addresses(printed.trim_end()), &crash.kind)),
        _ => hash((text::without_addresses(printed), stop == Some(&Stop::Waiting))),
    }
}

pub fn sights_of_calls(seed: u64, calls: &[Call], subject: &mut dyn Subject) -> Result<Vec<Sight>> {
    let library = subject.library().context("the program cannot be called")?;
    library.reset(seed)?;
    let of_call = |seen: Observation| {
        let told = format!("{:?} {:?} {}", seen.outcome.as_ref().ok(), seen.arguments, seen.printed);
        sight(&told, seen.outcome.as_ref().err())
    };
    Ok(library.observe(&Vec::from_iter(calls.iter().map(Call::request)))?.into_iter().map(of_call).collect())
}

/// Empty for a witness that is neither a run nor calls.
pub fn sights(witness: &Witness, subject: &mut dyn Subject) -> Result<Vec<Sight>> {
    match witness {
        Witness::Run { start, typed, .. } => {
            Ok(subject.replies(start, typed)?.iter().map(|reply| sight(&reply.output, Some(&reply.stop))).collect())
        }
        Witness::Calls { seed, calls, .. } => sights_of_calls(*seed, calls, subject),
        _ => Ok(Vec::new()),
    }
}

fn hash(seen: impl Hash) -> Sight {
    let mut hasher = DefaultHasher::new();
    seen.hash(&mut hasher);
    hasher.finish()
}

#[derive(Clone, Default, PartialEq)]
pub struct SeenRun {
    start: Invocation,
    typed: Vec<Input>,
    replies: Vec<Sight>,
    waits: bool,
    /// `None` unless it has ended by itself.
    status: Option<i32>,
    /// Those that were read once it had ended.
    files: Vec<(String, Sight)>,
}

impl SeenRun {
    /// The same run of another subject.
    pub fn repeat(&self, subject: &mut dyn Subject) -> Result<Self> {
        let mut recorder = Recorder::of(subject);
        recorder.replies(&self.start, &self.typed)?;
        for (path, _) in &self.files {
            recorder.file(path);
        }
        Ok(recorder.into_runs().pop().unwrap_or_default())
    }

    /// Whether it is the run that a witness tells of. That ends at its fault, and may list lines that were never read.
    pub fn is_witnessed_by(&self, start: &Invocation, typed: &[Input]) -> bool {
        let begins_alike =
            (self.start.seed, &self.start.args, &self.start.files) == (start.seed, &start.args, &start.files);
        let has_ended = !self.waits;
        begins_alike && (self.typed.starts_with(typed) || (has_ended && typed.starts_with(&self.typed)))
    }
}

pub struct Recorder<'a> {
    subject: &'a mut dyn Subject,
    runs: RefCell<Vec<SeenRun>>,
}

impl<'a> Recorder<'a> {
    pub fn of(subject: &'a mut dyn Subject) -> Self {
        Self { subject, runs: RefCell::default() }
    }

    pub fn into_runs(self) -> Vec<SeenRun> {
        self.runs.into_inner()
    }

    fn note(&mut self, typed: Option<&Input>, reply: Reply) -> Reply {
        if let Some(run) = self.runs.get_mut().last_mut() {
            run.typed.extend(typed.cloned());
            run.replies.push(sight(&text::on_screen(&reply.output), Some(&reply.stop)));
            run.waits = reply.stop == Stop::Waiting;
            if reply.stop == Stop::Exited {
                run.status = self.subject.status();
            }
        }
        reply
    }
}

impl Subject for Recorder<'_> {
    fn start(&mut self, run: &Invocation) -> Result<Reply> {
        self.runs.get_mut().push(SeenRun { start: run.clone(), ..SeenRun::default() });
        let reply = self.subject.start(run)?;
        Ok(self.note(None, reply))
    }

    fn send(&mut self, input: &Input) -> Result<Reply> {
        let reply = self.subject.send(input)?;
        Ok(self.note(Some(input), reply))
    }

    fn runner(&self) -> Runner {
        self.subject.runner()
    }

    fn status(&self) -> Option<i32> {
        self.subject.status()
    }

    fn file(&self, path: &str) -> Option<Vec<u8>> {
        let bytes = self.subject.file(path);
        if let Some(run) = self.runs.borrow_mut().last_mut() {
            run.files.push((path.to_owned(), hash(&bytes)));
        }
        bytes
    }

    fn classes(&self) -> Option<Arc<[ClassOutline]>> {
        self.subject.classes()
    }

    fn library(&mut self) -> Option<&mut dyn Library> {
        self.subject.library()
    }
}
