//! The rounds of a session: its sequences, those for chance and growth, and the shrinking of what has failed.

use std::borrow::Cow;

use anyhow::{Context, Result, anyhow};

use super::growth::{Bound, MOST_WORK, Measurement, SPAN};
use super::recording::{self, Rung, Sequence};
use super::script::{self, Step};
use super::session::Session;
use super::simpler::FailingCalls;
use crate::judge::chance::Decision;
use crate::judge::trials::budget::Budget;
use crate::judge::trials::order::Trials;
use crate::judge::trials::scenario::Scenario;
use crate::judge::trials::shrink::shrink;
use crate::judge::{Replay, Selection};
use crate::model::input::Input;
use crate::model::library::{Observation, Purpose};
use crate::model::subject::{Limit, Stop};

const MOST_SAMPLING_ROUNDS: usize = 100;
/// The sequences that are played again in each such round.
const SAMPLED: usize = 10;
/// How many sequences may be tried to shrink one failure.
const SHRINK_TRIES: usize = 300;

impl<'a> Trials<'a> for Session<'a> {
    type Script = Vec<Step>;

    fn budget(&self) -> &Budget {
        &self.budget
    }

    fn play_scenario(&mut self, scenario: &Scenario<Vec<Step>>) -> Result<()> {
        let case = self.recording.case_of(&scenario.name).context("a scenario has no answers")?;
        self.play(Cow::Borrowed(case))
    }

    fn play_replay(&mut self, replay: &Replay) -> Result<()> {
        let steps = script::parse(replay.lines.iter().map(Input::spelling), &self.lab.members)
            .map_err(|(_, problem)| anyhow!("this is not a replay of lab {}: {problem}", self.plan.lab))?;
        let calls = self.answers(&steps)?.context(if self.lab.is_student_copy() {
            "this copy of the lab has no answers to these calls. Paste the lines of the report into your program instead"
        } else {
            "the reference has no answers to these calls"
        })?;
        self.play(Cow::Owned(Sequence {
            seed: self.lab.has_chance.then_some(replay.seed),
            ..Sequence::generated(true, calls)
        }))
    }

    fn generated_runs(&self) -> usize {
        if self.plan.is_whole() { self.generated.len() } else { 0 }
    }

    fn play_generated(&mut self, index: usize) -> Result<()> {
        self.play(Cow::Borrowed(self.generated[index]))
    }

    fn look_closer(&mut self) -> Result<()> {
        self.recall_retired();
        if self.lab.has_chance && self.plan.is_whole() {
            self.sample()?;
        }
        for (bound, rungs) in self.lab.bounds.iter().zip(&self.recording.ladders).filter(|_| self.plan.is_whole()) {
            let measurement = self.measure(bound, rungs)?;
            self.measurements.push(measurement);
        }
        self.judge_texts();
        let budget = if matches!(self.plan.selection, Selection::Replay(_)) { 0 } else { SHRINK_TRIES };
        for failure in self.plainest(&self.failures()) {
            let example = self.example(&failure)?;
            let steps = recording::steps(&example.calls).into_iter().cloned().collect();
            let failing = FailingCalls { members: &self.lab.members, steps, example };
            let best = shrink(failing, budget, |steps, _| self.retry(steps, &failure))?;
            self.simplest.insert(failure.cause(), best.example);
        }
        Ok(())
    }
}

impl Session<'_> {
    /// Plays on until the program's random numbers are seen to be fair or not. A wrong result needs no more of that.
    fn sample(&mut self) -> Result<()> {
        let draws = |case: &&Sequence| case.scenario.is_none() && case.calls.iter().any(|it| it.expected.is_by_chance);
        let cases: Vec<Sequence> = self.trials.iter().map(|trial| &*trial.case).filter(draws).cloned().collect();
        let is_sound = self.failures().iter().all(|failure| failure.difference.is_slip());
        let mut again = cases.iter().cycle();
        for _ in 0..MOST_SAMPLING_ROUNDS {
            let decision = self.luck.decide();
            let is_over = !is_sound || !self.luck.is_worth_sampling() || !matches!(decision, Decision::Undecided);
            // The sequences that went wrong are missing from the samples, which are then no fair ones.
            self.luck.decision = Some(if is_sound { decision } else { Decision::Undecided });
            if is_over {
                break;
            }
            for case in again.by_ref().take(SAMPLED) {
                self.play(Cow::Owned(Sequence { seed: None, ..case.clone() }))?;
            }
        }
        Ok(())
    }

    /// `None` if the program cannot count.
    fn measure(&mut self, bound: &Bound, rungs: &[Rung]) -> Result<Option<Measurement>> {
        let (members, mut works, mut has_overrun) = (&self.lab.members, Vec::new(), false);
        for rung in rungs {
            if !self.library.reset_for(Purpose::Counting, self.plan.seed)? {
                return Ok(None);
            }
            let seen = self.binding.make(self.library, members, &recording::steps(&rung.calls))?;
            let stops = || seen.iter().flatten().filter_map(|seen| seen.outcome.as_ref().err());
            has_overrun = stops().any(|stop| matches!(stop, Stop::Over(over) if over.limit == Limit::Cpu));
            // A right recursion may be too deep at a size that the handout never meant.
            if has_overrun || stops().any(|stop| matches!(stop, Stop::Crashed(crash) if crash.is_overflow)) {
                break;
            }
            let is_right = |(call, seen): (_, &Option<Observation>)| {
                seen.clone().is_some_and(|seen| self.compare(call, seen).1.is_none())
            };
            if !rung.calls.iter().zip(&seen).all(is_right) {
                return self.hindered_at(rung).map(Some);
            }
            works.push(rung.work_in(seen.iter().flatten()));
            if works[works.len() - 1] > MOST_WORK.max(rung.work.saturating_mul(SPAN as u64)) {
                break;
            }
        }

        // With no size done, it hangs or overflows whatever the size.
        if let (true, Some(first)) = (works.is_empty(), rungs.first()) {
            return self.hindered_at(first).map(Some);
        }
        let breach = bound.breach(members, rungs, &works, has_overrun);
        let placed = breach.map(|finding| finding.at(self.binding.links[bound.member].place.clone()));
        Ok(Some(placed.map_or(Measurement::Within, |finding| Measurement::TooSlow(finding.into()))))
    }

    /// Such calls are judged as any others, but once: a class that is wrong when it is large is so for all its members.
    fn hindered_at(&mut self, rung: &Rung) -> Result<Measurement> {
        if !self.measurements.iter().any(|earlier| matches!(earlier, Some(Measurement::Hindered))) {
            self.play(Cow::Owned(Sequence::generated(false, rung.calls.clone())))?;
        }
        Ok(Measurement::Hindered)
    }
}
