//! Learns a program's dialect from a few games whose course the referee knows without reading a word.

mod ending;
mod play;
mod replay;

use anyhow::Result;

pub use self::play::distinct_piles;
use super::dialect::Dialect;
use super::keywords::GUEST;
use super::settings::Settings;
use crate::judge::Plan;
use crate::judge::text::words;
use crate::judge::trials::run::Run;
use crate::model::finding::Finding;
use crate::model::input::Input;
use crate::model::subject::{Invocation, Subject};

/// A program that keeps hanging is not studied further.
const MOST_OVERRUNS: usize = 2;

pub struct Study<'a, 'lab> {
    program: &'a mut dyn Subject,
    seed: u64,
    overruns: usize,
    pub dialect: Dialect<'lab>,
    pub runs: usize,
    /// Why the program cannot be followed at all.
    pub obstacle: Option<Finding>,
}

/// A run in which lines were typed whatever came back.
struct Probe {
    run: Run,
    /// The exchange at the start and the one after each line, without those for an aside.
    replies: Vec<usize>,
}

impl Probe {
    /// What was printed once so many lines had been typed.
    fn after(&self, lines: usize) -> Option<&str> {
        Some(&self.run.exchanges[*self.replies.get(lines)?].output)
    }

    fn waits_after(&self, lines: usize) -> bool {
        self.replies.get(lines).is_some_and(|at| self.run.exchanges[*at].waiting)
    }

    fn question(&self, lines: usize) -> Option<String> {
        self.after(lines).filter(|_| self.waits_after(lines)).map(words::question)
    }
}

impl<'a, 'lab> Study<'a, 'lab> {
    pub fn of(settings: &'lab Settings, plan: &Plan<'_>, program: &'a mut dyn Subject) -> Result<Self> {
        let (seed, dialect) = (plan.seed_for("study"), Dialect::new(settings));
        let mut study = Self { program, seed, overruns: 0, dialect, runs: 0, obstacle: None };
        study.learn_play()?;
        if study.obstacle.is_none() {
            study.learn_ending()?;
        }
        let Dialect { rows, takes, taken_from, closings, totals, answers, omits, .. } = &study.dialect;
        tracing::debug!(?rows, ?takes, ?taken_from, ?closings, ?totals, ?answers, ?omits, "studied the program");
        Ok(study)
    }

    fn probe(&mut self, lines: impl IntoIterator<Item = impl Into<Input>>) -> Result<Probe> {
        let mut probe = Probe { run: Run::new(self.seed), replies: Vec::new() };
        if self.overruns >= MOST_OVERRUNS {
            return Ok(probe);
        }
        self.runs += 1;
        probe.run.record(None, &self.program.start(&Invocation::seeded(self.seed))?);
        let mut lines = lines.into_iter();
        while let Some(last) = probe.run.exchanges.last() {
            let is_aside = self.dialect.is_aside(&probe.run);
            probe.replies.extend((!is_aside).then_some(probe.run.exchanges.len() - 1));
            let line = if is_aside { Some(Input::Line(GUEST.into())) } else { lines.next().map(Into::into) };
            let Some(line) = line.filter(|_| last.waiting) else { break };
            probe.run.record(Some(&line), &self.program.send(&line)?);
        }
        self.overruns += usize::from(probe.run.overran);
        Ok(probe)
    }
}
