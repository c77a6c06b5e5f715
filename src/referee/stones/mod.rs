//! Referees Nim against the computer: the scenarios, then the exploration, then the shrinking.

mod ending;
mod explore;
mod game;
mod moves;
mod reader;
mod round;
mod setup;
mod shrink;
pub mod structure;
#[cfg(test)]
mod tests;
mod turn;
mod user;

use std::collections::BTreeSet;

use anyhow::Result;

use self::game::Referee;
use self::reader::Reader;
use self::user::{Guesses, PlayedTurn, User};
use super::format::{self, Slips};
use super::session::{Fault, Run};
use super::tally::{self, Cause, Entry, Tally};
use super::{Brief, Credit, Selection, Verdict};
use crate::code::Code;
use crate::finding::Finding;
use crate::lab::check::{self, Check};
use crate::lab::script::{Intent, Script, Step};
use crate::lab::stones::Line;
use crate::lab::{Scenario, StonesLab};
use crate::program::Program;

struct Played {
    turns: Vec<PlayedTurn>,
    slips: Slips,
}

struct Table<'a> {
    brief: &'a Brief<'a>,
    lab: &'a StonesLab,
    program: &'a mut dyn Program,
    reader: Reader<'a>,
    guesses: Guesses,
    spoken: BTreeSet<Line>,
    runs: usize,
}

pub fn judge<'a>(lab: &'a StonesLab, brief: &'a Brief<'a>, program: &'a mut dyn Program) -> Result<Verdict> {
    let rules = &lab.settings.rules;
    let reader = Reader::new(&lab.settings);
    let mut table =
        Table { brief, lab, program, reader, guesses: Guesses::default(), spoken: BTreeSet::new(), runs: 0 };
    let mut tally = Tally::new();
    for (index, script) in explore::warm_up(rules).iter().enumerate() {
        tally.entries.push(table.play(script, brief.seed_for(&format!("warm-up {index}")))?);
    }
    if *brief.selection != Selection::All {
        tally.entries.clear();
        table.spoken.clear();
    }
    if let Selection::Replay(replay) = brief.selection {
        tally.entries.push(table.play(&Script::Lines(replay.lines.clone()), replay.seed)?);
    }
    let scenarios: Vec<_> = lab.scenarios.iter().filter(|scenario| brief.selects(&scenario.name)).collect();
    table.play_scenarios(scenarios.iter().copied().filter(|scenario| !scenario.hidden), &mut tally)?;
    for (index, script) in explore::scripts(rules, brief.explore_runs(), brief.seed).iter().enumerate() {
        if tally.may_explore() {
            tally.entries.push(table.play(script, brief.seed_for(&format!("explore {index}")))?);
        }
    }
    tally.merge_echoes();

    let mut verdict = Verdict::default();
    for (entry, fault) in tally.witnesses() {
        verdict.findings.push(table.shrink(entry, fault)?);
    }
    // Last of all, so that a program cannot carry their input into a run that the student sees.
    let shown: BTreeSet<Cause> = tally.witnesses().into_iter().map(|(_, fault)| Cause::of(fault)).collect();
    table.play_scenarios(scenarios.iter().copied().filter(|scenario| scenario.hidden), &mut tally)?;
    tally.merge_echoes();
    for (entry, fault) in tally.witnesses().into_iter().filter(|(_, fault)| !shown.contains(&Cause::of(fault))) {
        verdict.findings.push(Finding { hidden: entry.hidden, ..entry.run.present(fault) });
    }
    tally.award(check::STONES, &mut verdict);
    table.judge_format(&tally, &mut verdict);
    verdict.scenarios = scenarios
        .iter()
        .map(|scenario| tally.scenario(&scenario.name, |entry| !entry.script.slips.is_empty()))
        .collect();
    verdict.runs = table.runs;
    Ok(verdict)
}

impl Table<'_> {
    fn play(&mut self, script: &Script, seed: u64) -> Result<Entry<Played>> {
        self.runs += 1;
        let mut referee = Referee::new(&self.lab.settings, &mut self.reader, seed, self.brief.watched);
        let mut user = User::new(script, &mut self.guesses, seed);
        referee.observe(None, &self.program.start(seed)?);
        while let Some(line) = user.next_line(&referee) {
            referee.observe(Some(&line), &self.program.send(&line)?);
        }
        referee.close();
        let mut run = referee.run;
        if referee.died {
            run.blocked = aims(script);
        }
        self.spoken.extend(referee.spoken);
        Ok(Entry::new::<Script>(None, Played { turns: user.turns, slips: Slips::of(&run) }, run))
    }

    fn play_scenarios<'s>(
        &mut self,
        scenarios: impl Iterator<Item = &'s Scenario<Script>>,
        tally: &mut Tally<Played>,
    ) -> Result<()> {
        for scenario in scenarios {
            if tally.may_run() {
                let entry = self.play(&scenario.script, self.brief.seed_for(&scenario.name))?;
                tally.entries.push(Entry::new(Some(scenario), entry.script, entry.run));
            }
        }
        Ok(())
    }

    /// The fault's finding, with the shortest input found for it.
    fn shrink(&mut self, entry: &Entry<Played>, fault: &Fault) -> Result<Finding> {
        let mut budget = if entry.run.costly { 0 } else { self.brief.shrink_runs() };
        let (mut run, mut best): (Run, Fault) = (entry.run.clone(), fault.clone());
        let mut proposals = shrink::simpler(&entry.script.turns, fault.at).into_iter();
        while let Some(games) = proposals.next().filter(|_| budget > 0) {
            let tried = self.play(&Script::Games(games), run.seed)?;
            budget = if tried.run.costly { 0 } else { budget - 1 };
            let same = tried.run.faults.iter().find(|other| Cause::of(other) == Cause::of(fault));
            if let Some(found) = same.filter(|found| tally::length(&tried.run, found) < tally::length(&run, &best)) {
                proposals = shrink::simpler(&tried.script.turns, found.at).into_iter();
                best = found.clone();
                run = tried.run;
            }
        }
        Ok(run.present(&best))
    }

    fn judge_format(&self, tally: &Tally<Played>, verdict: &mut Verdict) {
        let runs: Vec<_> = tally.entries.iter().map(|entry| (&entry.run, &entry.script.slips, entry.hidden)).collect();
        let (mut cost, findings) = format::judge(&runs);
        // A line that is never printed can never be wrong, so leaving it out must cost as much.
        let reader = &self.reader;
        let lines = [
            (Line::Pile, reader.shows_boards, 5.0),
            (Line::ComputerMove, reader.announces_moves, 5.0),
            (Line::Record, reader.shows_records, 4.0),
        ];
        let wrong_record = verdict.findings.iter().any(|finding| finding.code == Code::WrongRecord);
        for (line, shown, price) in lines {
            let shown = shown || (line == Line::Record && wrong_record);
            if !findings.is_empty() && !shown && self.spoken.contains(&line) {
                cost += price;
            }
        }
        let reached =
            Line::fixed().filter(|line| self.spoken.contains(line)).count() as f64 / Line::fixed().count() as f64;
        let reached = if *self.brief.selection == Selection::All { reached } else { reached.ceil() };
        let blocked_by = verdict.blocker().filter(|_| reached < 1.0);
        verdict.credits.insert(
            check::FORMAT.to_owned(),
            Credit { share: reached * (1.0 - cost / format::PARTS).max(0.0), blocked_by },
        );
        verdict.findings.extend(findings);
    }
}

/// The checks that a script shows if the program lives through it.
fn aims(script: &Script) -> BTreeSet<Check> {
    let Script::Games(games) = script else { return BTreeSet::new() };
    let mut aims = BTreeSet::from([check::BOARD, check::LEGAL_MOVES]);
    let steps = || games.iter().flat_map(|game| &game.moves);
    if !steps().any(|step| *step == Intent::Stop.into()) {
        aims.extend([check::GAME_END, check::WINNER, check::RECORD]);
    }
    if games.len() > 1 {
        aims.extend([check::RUNNING_RECORD, check::PLAY_AGAIN]);
    }
    if steps().any(|step| matches!(step, Step::Intent(intent, _) if intent.is_illegal())) {
        aims.insert(check::RETRY);
    }
    aims
}
