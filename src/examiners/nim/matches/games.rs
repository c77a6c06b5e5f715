//! Decides which games of the Procedure are played: generated ones, the scenarios, and shorter
//! variants of those that failed.

use std::collections::HashSet;

use anyhow::Result;
use fastrand::Rng;

use super::conventions::Conventions;
use super::picture::Drawing;
use super::procedure::{Game, Moves};
use super::settings::{Call, Play, Script};
use super::{MatchesLab, study};
use crate::judge::trials::scenario::Scenario;
use crate::judge::trials::tally::{self, Entry, Key, Tally};
use crate::judge::{Plan, Selection};
use crate::model::subject::Subject;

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
    pub explaining_calls: Vec<Call>,
}

struct Session<'a> {
    plan: &'a Plan<'a>,
    program: &'a mut dyn Subject,
    conventions: Conventions,
    tally: Tally<GameScript>,
    /// Questions after a bad pile whose two meanings have both been tried.
    settled: HashSet<String>,
    other_runs: usize,
}

/// The games, and the number of further runs that they took.
pub fn play_all(
    lab: &MatchesLab,
    plan: &Plan<'_>,
    drawing: Drawing,
    program: &mut dyn Subject,
) -> Result<(Tally<GameScript>, usize)> {
    let (conventions, other_runs) = study::study(&lab.settings, plan, drawing, program)?;
    let mut session = Session { plan, program, conventions, tally: Tally::new(), settled: HashSet::new(), other_runs };
    if plan.is_whole() {
        session.play(Moves::Plays(&[Play::TakeOne, Play::TakeOne]), plan.seed_for("warm-up"), None)?;
    }
    if let Selection::Replay(replay) = plan.selection
        && Call::from_lines(&replay.lines).is_none()
    {
        session.play(Moves::Lines(replay.lines.clone().into()), replay.seed, None)?;
    }
    let mut rng = Rng::with_seed(plan.seed);
    for index in 0..plan.explore_runs() {
        let plays: Vec<Play> = (0..index % 5).filter_map(|_| rng.choice(EXPLORED)).collect();
        if session.tally.may_explore() {
            session.play(Moves::Plays(&plays), plan.seed_for(&format!("explore {index}")), None)?;
        }
    }
    session.play_scenarios(lab.scenarios.iter().filter(|scenario| !scenario.hidden))?;
    session.tally.merge_consequences();
    let causes: Vec<Key> = session.tally.shortest_runs().into_iter().map(|(_, fault)| tally::key(fault)).collect();
    causes.iter().try_for_each(|cause| session.shrink(cause))?;
    // Last of all, so that the other runs go as they do without them.
    session.play_scenarios(lab.scenarios.iter().filter(|scenario| scenario.hidden))?;
    session.tally.merge_consequences();
    Ok((session.tally, session.other_runs))
}

impl Session<'_> {
    fn play(&mut self, moves: Moves<'_>, seed: u64, scenario: Option<&Scenario<Script>>) -> Result<()> {
        let plays = if let Moves::Plays(plays) = moves { plays.to_vec() } else { Vec::new() };
        let Game { mut run, mut explaining_calls, guessed, .. } =
            Game::play(self.program, &mut self.conventions, moves.clone(), seed)?;
        // A fault after a guess stands only if the other guess fails too.
        if let Some(question) =
            guessed.filter(|question| !run.faults.is_empty() && self.settled.insert(question.clone()))
        {
            let flip = |conventions: &mut Conventions| {
                _ = conventions.wants_count.entry(question.clone()).and_modify(|wants| *wants = !*wants);
            };
            flip(&mut self.conventions);
            self.other_runs += 1;
            let other = Game::play(self.program, &mut self.conventions, moves, seed)?;
            if other.run.passed.len() > run.passed.len() || other.run.faults.is_empty() {
                (run, explaining_calls) = (other.run, other.explaining_calls);
            } else {
                flip(&mut self.conventions);
            }
        }
        self.tally.entries.push(Entry::new(scenario, GameScript { plays, explaining_calls }, run));
        Ok(())
    }

    fn play_scenarios<'s>(&mut self, scenarios: impl Iterator<Item = &'s Scenario<Script>>) -> Result<()> {
        for scenario in scenarios.filter(|scenario| self.plan.selects(&scenario.name)) {
            if let (Script::Game(plays), true) = (&scenario.script, self.tally.may_run()) {
                self.play(Moves::Plays(plays), self.plan.seed_for(&scenario.name), Some(scenario))?;
            }
        }
        Ok(())
    }

    /// Leaves out one move at a time, on the same board. The tally then shows the shortest run.
    fn shrink(&mut self, cause: &Key) -> Result<()> {
        let (mut shortest, mut left_out) = (None, 0);
        for _ in 0..self.plan.shrink_runs() {
            let shortest_runs = self.tally.shortest_runs();
            let Some((entry, fault)) = shortest_runs.into_iter().find(|(_, fault)| tally::key(fault) == *cause) else {
                break;
            };
            let length = Some(tally::length(&entry.run, fault));
            left_out = if std::mem::replace(&mut shortest, length) == length { left_out + 1 } else { 0 };
            let (mut plays, seed) = (entry.script.plays.clone(), entry.run.seed);
            if left_out >= plays.len() || entry.run.costly || !self.tally.may_explore() {
                break;
            }
            plays.remove(left_out);
            self.play(Moves::Plays(&plays), seed, None)?;
        }
        Ok(())
    }
}
