//! Decides which games of the PlayedMain are played: generated ones, the scenarios, and shorter
//! variants of those that failed.

use std::collections::HashSet;

use anyhow::Result;
use fastrand::Rng;

use super::conventions::Conventions;
use super::picture::Drawing;
use super::procedure::{Moves, PlayedMain};
use super::settings::{MethodCase, Play, Script};
use super::{MatchesLab, study};
use crate::judge::trials::budget::Budget;
use crate::judge::trials::order::{self, Trials};
use crate::judge::trials::run::Fault;
use crate::judge::trials::scenario::Scenario;
use crate::judge::trials::shrink::{Failing, Retrial, shrink};
use crate::judge::trials::tally::{self, FaultKey, JudgedRun, Tally};
use crate::judge::{Plan, Replay};
use crate::model::subject::Subject;

/// A generated game begins with up to so many of these plays.
const MOST_PLAYS: usize = 4;
const EXPLORED: [Play; 8] = [
    Play::Random,
    Play::Random,
    Play::TakeOne,
    Play::TakeAll,
    Play::PileTooHigh,
    Play::PileNegative,
    Play::Overdraw,
    Play::EmptyPile,
];

pub struct GameScript {
    /// Empty for a replay.
    plays: Vec<Play>,
    /// Calls whose wrong answer would explain the run's last fault.
    pub explaining_calls: Vec<MethodCase>,
}

struct Session<'a> {
    plan: &'a Plan<'a>,
    program: &'a mut dyn Subject,
    conventions: Conventions,
    tally: Tally<GameScript>,
    /// Questions after a bad pile whose two meanings have both been tried.
    settled: HashSet<String>,
    other_runs: usize,
    rng: Rng,
}

/// The games, and the number of further runs that they took.
pub fn play_all(
    lab: &MatchesLab,
    plan: &Plan<'_>,
    drawing: Drawing,
    program: &mut dyn Subject,
) -> Result<(Tally<GameScript>, usize)> {
    let (conventions, other_runs) = study::study(&lab.settings, plan, drawing, program)?;
    let (tally, settled, rng) = (Tally::new(), HashSet::new(), Rng::with_seed(plan.seed));
    let mut session = Session { plan, program, conventions, tally, settled, other_runs, rng };
    order::play(&mut session, &lab.scenarios, plan)?;
    session.tally.merge_consequences();
    Ok((session.tally, session.other_runs))
}

struct FailingGame {
    plays: Vec<Play>,
    seed: u64,
    key: FaultKey,
    length: (usize, u64),
}

impl Failing for FailingGame {
    type Proposal = Vec<Play>;

    /// Without each move in turn, on the same board.
    fn simpler(&self) -> impl Iterator<Item = Vec<Play>> {
        (0..self.plays.len()).map(|left_out| [&self.plays[..left_out], &self.plays[left_out + 1..]].concat())
    }
}

impl FailingGame {
    fn of(JudgedRun { script, run, .. }: &JudgedRun<GameScript>, fault: &Fault) -> Self {
        Self { plays: script.plays.clone(), seed: run.seed, key: tally::key(fault), length: tally::length(run, fault) }
    }
}

impl<'a> Trials<'a> for Session<'a> {
    type Script = Script;

    fn budget(&self) -> &Budget {
        &self.tally.budget
    }

    fn warm_up(&mut self) -> Result<()> {
        if !self.plan.is_whole() {
            return Ok(());
        }
        self.play(Moves::Plays(&[Play::TakeOne, Play::TakeOne]), self.plan.seed_for("warm-up"), None)
    }

    fn play_scenario(&mut self, scenario: &Scenario<Script>) -> Result<()> {
        let Script::Game(plays) = &scenario.script else { return Ok(()) };
        self.play(Moves::Plays(plays), self.plan.seed_for(&scenario.name), Some(scenario))
    }

    fn play_replay(&mut self, replay: &Replay) -> Result<()> {
        if MethodCase::from_lines(&replay.lines).is_some() {
            return Ok(());
        }
        self.play(Moves::Lines(replay.lines.clone().into()), replay.seed, None)
    }

    fn generated_runs(&self) -> usize {
        self.plan.explore_runs()
    }

    fn play_generated(&mut self, index: usize) -> Result<()> {
        let plays: Vec<Play> = (0..index % (MOST_PLAYS + 1)).filter_map(|_| self.rng.choice(EXPLORED)).collect();
        self.play(Moves::Plays(&plays), self.plan.seed_for(&format!("explore {index}")), None)
    }

    /// The shorter games join the tally, which then shows the shortest.
    fn look_closer(&mut self) -> Result<()> {
        self.tally.merge_consequences();
        let quick = self.tally.shortest_runs().into_iter().filter(|(entry, _)| !entry.run.costly);
        for game in Vec::from_iter(quick.map(|(entry, fault)| FailingGame::of(entry, fault))) {
            shrink(game, self.plan.shrink_runs(), |plays, best| self.retry(&plays, best))?;
        }
        Ok(())
    }
}

impl Session<'_> {
    fn play(&mut self, moves: Moves<'_>, seed: u64, scenario: Option<&Scenario<Script>>) -> Result<()> {
        let plays = if let Moves::Plays(plays) = moves { plays.to_vec() } else { Vec::new() };
        let PlayedMain { mut run, mut explaining_calls, guessed, .. } =
            PlayedMain::play(self.program, &mut self.conventions, moves.clone(), seed)?;
        // A fault after a guess stands only if the other guess fails too.
        if let Some(question) =
            guessed.filter(|question| !run.faults.is_empty() && self.settled.insert(question.clone()))
        {
            let flip = |conventions: &mut Conventions| {
                _ = conventions.wants_count.entry(question.clone()).and_modify(|wants| *wants = !*wants);
            };
            flip(&mut self.conventions);
            self.other_runs += 1;
            let other = PlayedMain::play(self.program, &mut self.conventions, moves, seed)?;
            if other.run.passed.len() > run.passed.len() || other.run.faults.is_empty() {
                (run, explaining_calls) = (other.run, other.explaining_calls);
            } else {
                flip(&mut self.conventions);
            }
        }
        self.tally.push(JudgedRun::new(scenario, GameScript { plays, explaining_calls }, run));
        Ok(())
    }

    fn retry(&mut self, plays: &[Play], best: &FailingGame) -> Result<Retrial<FailingGame>> {
        if !self.tally.budget.may_explore() {
            return Ok(Retrial::IMPOSSIBLE);
        }
        self.play(Moves::Plays(plays), best.seed, None)?;
        let tried = &self.tally.entries[self.tally.entries.len() - 1];
        let mut failing = tried.run.faults.iter().map(|fault| FailingGame::of(tried, fault));
        Ok(Retrial::of_run(failing.find(|game| game.key == best.key && game.length < best.length), tried.run.costly))
    }
}
