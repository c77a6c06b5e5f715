//! The one thread on which the app builds and runs programs. On Linux a program ends with the thread that started it,
//! so the threads that answer requests cannot do that.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::class::assignment::Assignment;
use crate::grade::Grader;
use crate::grade::play::Playground;

/// A program that nobody types into is ended after this. The next line starts it again and repeats the others.
const IDLE: Duration = Duration::from_secs(120);

pub struct Bench<'a> {
    pub assignment: &'a Assignment,
    pub grader: &'a Grader<'a>,
    /// The program that was played last, by the fingerprint of its files.
    pub player: Option<(blake3::Hash, Playground<'a>)>,
}

type BenchWork = Box<dyn for<'a> FnOnce(Result<&mut Bench<'a>>) + Send>;

struct Job {
    assignment: Arc<Assignment>,
    work: BenchWork,
}

pub struct Worker {
    /// `None` ends the thread.
    jobs: Sender<Option<Job>>,
    thread: std::sync::Mutex<Option<JoinHandle<()>>>,
}

impl Worker {
    pub fn start() -> Result<Self> {
        let (jobs, queue) = mpsc::channel();
        let thread = std::thread::Builder::new().spawn(move || {
            let mut next = queue.recv().ok().flatten();
            while let Some(job) = next {
                next = serve(job, &queue).or_else(|_| queue.recv()).ok().flatten();
            }
        })?;
        Ok(Self { jobs, thread: Some(thread).into() })
    }

    pub fn run<T: Send + 'static>(
        &self,
        assignment: &Arc<Assignment>,
        work: impl for<'a> FnOnce(&mut Bench<'a>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (answer, answered) = mpsc::channel();
        let work: BenchWork = Box::new(move |bench| _ = answer.send(bench.and_then(work)));
        let _ = self.jobs.send(Some(Job { assignment: assignment.clone(), work }));
        answered.recv().context("the grader stopped before it had an answer")?
    }

    /// Returns once every program has ended and its folder is gone.
    pub fn stop(&self) {
        let _ = self.jobs.send(None);
        super::app::lock(&self.thread).take().into_iter().for_each(|thread| _ = thread.join());
    }
}

/// Does the jobs of one assignment with one warm grader. Returns the next message, or an error if none has come.
fn serve(Job { assignment, mut work }: Job, queue: &Receiver<Option<Job>>) -> Result<Option<Job>, RecvTimeoutError> {
    let grader = match assignment.grader(1) {
        Ok(grader) => grader,
        Err(error) => {
            work(Err(error));
            return Err(RecvTimeoutError::Timeout);
        }
    };
    let mut bench = Bench { assignment: &assignment, grader: &grader, player: None };
    loop {
        catch_unwind(AssertUnwindSafe(|| work(Ok(&mut bench)))).map_err(|_| RecvTimeoutError::Timeout)?;
        match queue.recv_timeout(IDLE)? {
            Some(job) if Arc::ptr_eq(&job.assignment, &assignment) => work = job.work,
            other => return Ok(other),
        }
    }
}
