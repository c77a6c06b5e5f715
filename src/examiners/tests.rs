//! Programs written in Rust, for testing the referees with no compiler and no process.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

use anyhow::Result;
use fastrand::Rng;

use super::Builds;
use crate::judge::{Flavour, ReferenceSource, Selection};
use crate::lab::Lab;
use crate::model::code::Code;
use crate::model::input::Input;
use crate::model::subject::{Invocation, Reply, Runner, Stop, Subject};
use crate::model::value::Value;
use crate::model::verdict::Verdict;

/// What a simulated program has to work with.
pub struct Console {
    pub rng: Rng,
    pub out: String,
    /// Reported with each reply, as the host reports a watched object's.
    pub fields: BTreeMap<String, Value>,
    replies: Sender<Reply>,
    lines: Receiver<Input>,
}

impl Console {
    /// `None` at the end of the input, and once the run is abandoned.
    pub fn line(&mut self, prompt: &str) -> Option<String> {
        self.out += prompt;
        self.reply(Stop::Waiting)?;
        self.lines.recv().ok()?.text().map(str::to_owned)
    }

    pub fn number(&mut self, prompt: &str) -> Option<i64> {
        self.line(prompt)?.parse().ok()
    }

    pub fn say(&mut self, line: impl AsRef<str>) -> Option<()> {
        self.out.extend([line.as_ref(), "\n"]);
        Some(())
    }

    fn reply(&mut self, stop: Stop) -> Option<()> {
        self.replies.send(Reply { fields: self.fields.clone(), ..Reply::new(std::mem::take(&mut self.out), stop) }).ok()
    }
}

type Main = dyn Fn(&mut Console) -> Option<()> + Send + Sync;

pub struct Simulated {
    main: Arc<Main>,
    running: Option<(Sender<Input>, Receiver<Reply>)>,
}

impl Simulated {
    pub fn new(main: impl Fn(&mut Console) -> Option<()> + Send + Sync + 'static) -> Self {
        Self { main: Arc::new(main), running: None }
    }
}

impl Subject for Simulated {
    fn runner(&self) -> Runner {
        Runner::Host
    }

    fn start(&mut self, run: &Invocation) -> Result<Reply> {
        let ((keyboard, lines), (replies, screen), main) = (channel(), channel(), self.main.clone());
        let mut console =
            Console { rng: Rng::with_seed(run.seed), out: String::new(), fields: BTreeMap::new(), replies, lines };
        thread::spawn(move || {
            main(&mut console);
            console.reply(Stop::Exited)
        });
        Ok(self.running.insert((keyboard, screen)).1.recv()?)
    }

    fn send(&mut self, line: &Input) -> Result<Reply> {
        let (keyboard, screen) = self.running.as_ref().unwrap();
        keyboard.send(line.clone())?;
        Ok(screen.recv()?)
    }
}

impl ReferenceSource for Simulated {
    fn open(&self, _: Flavour) -> Result<Box<dyn Subject + '_>> {
        Ok(Box::new(Self { main: self.main.clone(), running: None }))
    }
}

/// For a lab that has its own reference.
pub fn verdict(lab: &Lab, program: &mut dyn Subject, seed: u64) -> Verdict {
    let unused = Simulated::new(|_| unreachable!());
    lab.panel.examine(&mut Builds::of(program), &lab.plan(seed, &Selection::All, Runner::Host, &unused)).unwrap()
}

#[track_caller]
pub fn assert_codes(verdict: &Verdict, codes: &[Code], context: &dyn std::fmt::Debug) {
    let faults = || verdict.findings.iter().filter(|finding| finding.is_fault());
    let details: Vec<_> = faults().map(|finding| (&finding.message, &finding.replay)).collect();
    let found: BTreeSet<Code> = faults().map(|finding| finding.code).collect();
    assert_eq!(found, codes.iter().copied().collect(), "{context:?}\n{details:?}");
}
