//! Decides which games of the Procedure are played: generated ones, the scenarios, and shorter
//! variants of those that failed.

use anyhow::Result;
use fastrand::Rng;

use super::picture::Drawing;
use super::procedure::{Game, Moves};
use super::screen::Habits;
use crate::lab::matches::{Call, Play, Script};
use crate::lab::{MatchesLab, Scenario};
use crate::program::Program;
use crate::referee::tally::{self, Cause, Entry, Tally};
use crate::referee::{Brief, Selection};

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

pub struct Plan {
    /// Empty for a replay.
    plays: Vec<Play>,
    /// Calls whose wrong answer would explain the run's last fault.
    pub alibis: Vec<Call>,
}

struct Table<'a> {
    brief: &'a Brief<'a>,
    program: &'a mut dyn Program,
    habits: Habits<'a>,
    tally: Tally<Plan>,
}

pub fn play_all(
    lab: &MatchesLab,
    brief: &Brief<'_>,
    drawing: Drawing,
    program: &mut dyn Program,
) -> Result<Tally<Plan>> {
    let mut table = Table { brief, program, habits: Habits::new(&lab.settings, drawing), tally: Tally::new() };
    // Valid moves only, from which the program's usual lines are learnt.
    table.play(Moves::Plays(&[Play::TakeOne, Play::TakeOne]), brief.seed_for("warm-up"), None)?;
    if *brief.selection != Selection::All {
        table.tally.entries.clear();
    }
    if let Selection::Replay(replay) = brief.selection
        && Call::from_lines(&replay.lines).is_none()
    {
        table.play(Moves::Lines(replay.lines.clone().into()), replay.seed, None)?;
    }
    let mut rng = Rng::with_seed(brief.seed);
    for index in 0..brief.explore_runs() {
        let plays: Vec<Play> = (0..index % 5).filter_map(|_| rng.choice(EXPLORED)).collect();
        if table.tally.may_explore() {
            table.play(Moves::Plays(&plays), brief.seed_for(&format!("explore {index}")), None)?;
        }
    }
    table.play_scenarios(lab.scenarios.iter().filter(|scenario| !scenario.hidden))?;
    let causes: Vec<Cause> = table.tally.witnesses().into_iter().map(|(_, fault)| Cause::of(fault)).collect();
    causes.iter().try_for_each(|cause| table.shrink(cause))?;
    // Last of all, so that a program cannot carry their input into a run that the student sees.
    table.play_scenarios(lab.scenarios.iter().filter(|scenario| scenario.hidden))?;
    Ok(table.tally)
}

impl Table<'_> {
    fn play(&mut self, moves: Moves<'_>, seed: u64, scenario: Option<&Scenario<Script>>) -> Result<()> {
        let plays = if let Moves::Plays(plays) = moves { plays.to_vec() } else { Vec::new() };
        let Game { run, alibis, .. } = Game::play(self.program, &mut self.habits, moves, seed)?;
        self.tally.entries.push(Entry::new(scenario, Plan { plays, alibis }, run));
        Ok(())
    }

    fn play_scenarios<'s>(&mut self, scenarios: impl Iterator<Item = &'s Scenario<Script>>) -> Result<()> {
        for scenario in scenarios.filter(|scenario| self.brief.selects(&scenario.name)) {
            if let (Script::Game(plays), true) = (&scenario.script, self.tally.may_run()) {
                self.play(Moves::Plays(plays), self.brief.seed_for(&scenario.name), Some(scenario))?;
            }
        }
        Ok(())
    }

    /// Leaves out one move at a time, on the same board. The tally then shows the shortest run.
    fn shrink(&mut self, cause: &Cause) -> Result<()> {
        let (mut shortest, mut left_out) = (None, 0);
        for _ in 0..self.brief.shrink_runs() {
            let witnesses = self.tally.witnesses();
            let Some((entry, fault)) = witnesses.into_iter().find(|(_, fault)| Cause::of(fault) == *cause) else {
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
