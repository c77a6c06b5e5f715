//! Referees Nim against the computer.

use std::collections::{BTreeSet, VecDeque};

use anyhow::Result;

use super::dialect::Dialect;
use super::game::{Doubt, Referee};
use super::retry::{self, Retries};
use super::script::{Game, Intent, Script, ScriptedMove};
use super::study::Study;
use super::user::{PlayedTurn, User};
use super::{StonesLab, check, code, explore, simpler};
use crate::judge::text::format::{self, Slips};
use crate::judge::trials::budget::Budget;
use crate::judge::trials::order::{self, Trials};
use crate::judge::trials::run::{Fault, Run};
use crate::judge::trials::scenario::Scenario;
use crate::judge::trials::shrink::{Failing, Retrial, shrink};
use crate::judge::trials::tally::{self, JudgedRun, Tally};
use crate::judge::{Plan, Replay, Selection};
use crate::model::check::Check;
use crate::model::finding::Finding;
use crate::model::subject::Subject;
use crate::model::verdict::{Credit, Loss, Verdict};
use crate::reference::wording::Line;

/// Reruns of one script with other guesses about its retry prompts.
const MOST_RERUNS: usize = 24;

struct PlayedGame {
    turns: Vec<PlayedTurn>,
    slips: Slips,
    lines_reached: BTreeSet<Line>,
}

struct Session<'a> {
    plan: &'a Plan<'a>,
    program: &'a mut dyn Subject,
    dialect: Dialect<'a>,
    retries: Retries,
    runs: usize,
    /// The runner reports what the lab's method returns.
    watched: bool,
    warm_up: Vec<Script>,
    generated: Vec<Script>,
    tally: Tally<PlayedGame>,
    /// The faults of the runs that students may see, each with the shortest input found for it.
    shown: Vec<(tally::FaultKey, Finding)>,
}

struct FailingGame {
    run: Run,
    fault: Fault,
    turns: Vec<PlayedTurn>,
}

impl Failing for FailingGame {
    type Proposal = Vec<Game>;

    fn simpler(&self) -> impl Iterator<Item = Vec<Game>> {
        simpler::games(&self.turns, self.fault.at).into_iter()
    }
}

impl FailingGame {
    fn of(entry: &JudgedRun<PlayedGame>, fault: &Fault) -> Self {
        Self { run: entry.run.clone(), fault: fault.clone(), turns: entry.script.turns.clone() }
    }
}

pub fn judge<'a>(
    lab: &'a StonesLab,
    plan: &'a Plan<'a>,
    program: &'a mut dyn Subject,
    watched: bool,
) -> Result<Verdict> {
    let rules = &lab.settings.rules;
    let Study { dialect, runs, obstacle, .. } = Study::of(&lab.settings, plan, program)?;
    if let Some(obstacle) = obstacle {
        let mut verdict = Verdict { runs, ..Verdict::default() };
        verdict.block(check::ALL, obstacle.cause());
        verdict.findings.push(obstacle);
        return Ok(verdict);
    }
    let mut session = Session {
        plan,
        program,
        dialect,
        retries: Retries::default(),
        runs,
        watched,
        warm_up: explore::warm_up(rules, plan.seed),
        generated: explore::scripts(rules, plan.explore_runs(), plan.seed),
        tally: Tally::new(),
        shown: Vec::new(),
    };
    order::play(&mut session, &lab.scenarios, plan)?;

    let mut tally = std::mem::replace(&mut session.tally, Tally::new());
    let (shown, findings): (BTreeSet<tally::FaultKey>, Vec<Finding>) = session.shown.drain(..).unzip();
    let mut verdict = Verdict { findings, ..Verdict::default() };
    tally.merge_consequences();
    for (entry, fault) in tally.shortest_runs().into_iter().filter(|(_, fault)| !shown.contains(&tally::key(fault))) {
        verdict.findings.push(Finding { hidden: entry.hidden, ..entry.run.present(fault) });
    }
    tally.award(check::ALL, &mut verdict);
    session.judge_format(&tally, &mut verdict);
    verdict.scenarios = lab
        .scenarios
        .iter()
        .filter(|scenario| plan.selects(&scenario.name))
        .map(|scenario| tally.scenario(&scenario.name, |entry| !entry.script.slips.is_empty()))
        .collect();
    verdict.runs = session.runs;
    verdict.testimonies = tally.testimonies();
    Ok(verdict)
}

impl<'a> Trials<'a> for Session<'a> {
    type Script = Script;

    fn budget(&self) -> &Budget {
        &self.tally.budget
    }

    fn warm_up(&mut self) -> Result<()> {
        for (index, script) in std::mem::take(&mut self.warm_up).iter().enumerate() {
            if self.tally.budget.may_run() {
                let entry = self.play(script, self.plan.seed_for(&format!("warm-up {index}")))?;
                self.tally.push(entry);
            }
        }
        if !self.plan.is_whole() {
            self.tally = Tally::new();
        }
        Ok(())
    }

    fn play_scenario(&mut self, scenario: &Scenario<Script>) -> Result<()> {
        let entry = self.play(&scenario.script, self.plan.seed_for(&scenario.name))?;
        self.tally.push(JudgedRun::new(Some(scenario), entry.script, entry.run));
        Ok(())
    }

    fn play_replay(&mut self, replay: &Replay) -> Result<()> {
        let entry = self.play(&Script::Lines(replay.lines.clone()), replay.seed)?;
        self.tally.push(entry);
        Ok(())
    }

    fn generated_runs(&self) -> usize {
        self.generated.len()
    }

    fn play_generated(&mut self, index: usize) -> Result<()> {
        let entry = self.play(&self.generated[index].clone(), self.plan.seed_for(&format!("explore {index}")))?;
        self.tally.push(entry);
        Ok(())
    }

    fn look_closer(&mut self) -> Result<()> {
        self.tally.merge_consequences();
        let failing: Vec<_> =
            self.tally.shortest_runs().into_iter().map(|(entry, fault)| FailingGame::of(entry, fault)).collect();
        for game in failing {
            let budget = if game.run.costly { 0 } else { self.plan.shrink_runs() };
            let FailingGame { run, fault, .. } = shrink(game, budget, |games, best| self.retry(games, best))?;
            self.shown.push((tally::key(&fault), run.present(&fault)));
        }
        Ok(())
    }
}

impl Session<'_> {
    /// Where a fault follows a guess, plays the script again with each other guess, until one finds no fault.
    fn play(&mut self, script: &Script, seed: u64) -> Result<JudgedRun<PlayedGame>> {
        self.retries.trial.clear();
        let (mut best, doubt) = self.play_once(script, seed)?;
        let Some(mut best_doubt) = doubt else { return Ok(best) };
        let mut trials = VecDeque::from(retry::alternatives(&best_doubt.guesses, &[]));
        for _ in 0..MOST_RERUNS {
            let Some(trial) = trials.pop_front() else { break };
            self.retries.trial = trial;
            let (entry, doubt) = self.play_once(script, seed)?;
            let Some(doubt) = doubt else { return Ok(entry) };
            trials.extend(retry::alternatives(&doubt.guesses, &self.retries.trial));
            let merit = |doubt: &Doubt| (doubt.is_borne_out, doubt.on_cue);
            if merit(&doubt) > merit(&best_doubt) {
                (best, best_doubt) = (entry, doubt);
            }
        }
        self.retries.settle(&best_doubt.guesses);
        Ok(best)
    }

    fn play_once(&mut self, script: &Script, seed: u64) -> Result<(JudgedRun<PlayedGame>, Option<Doubt>)> {
        self.runs += 1;
        let Referee { mut run, user, lines_reached, died, doubt, .. } =
            Referee::play(self.program, &self.dialect, &mut self.retries, User::new(script, seed), self.watched)?;
        run.aims = aims(script);
        if died {
            run.blocked =
                &run.aims - &[check::BAD_PILE, check::BAD_COUNT, check::OVERDRAW, check::ERROR_MESSAGE].into();
        }
        Ok((
            JudgedRun::new::<Script>(
                None,
                PlayedGame { turns: user.turns, slips: Slips::of(&run), lines_reached },
                run,
            ),
            doubt,
        ))
    }

    fn retry(&mut self, games: Vec<Game>, best: &FailingGame) -> Result<Retrial<FailingGame>> {
        let tried = self.play(&Script::Games(games), best.run.seed)?;
        let same = tried.run.faults.iter().find(|fault| tally::key(fault) == tally::key(&best.fault));
        let shorter = same.filter(|fault| tally::length(&tried.run, fault) < tally::length(&best.run, &best.fault));
        Ok(Retrial::of_run(shorter.map(|fault| FailingGame::of(&tried, fault)), tried.run.costly))
    }

    fn judge_format(&self, tally: &Tally<PlayedGame>, verdict: &mut Verdict) {
        let runs: Vec<_> = tally.entries.iter().map(|entry| (&entry.run, &entry.script.slips, entry.hidden)).collect();
        let is_reached = |line: &Line| tally.entries.iter().any(|entry| entry.script.lines_reached.contains(line));
        // A line that is never printed can never be wrong, so leaving it out must cost as much.
        let omitted = self.dialect.omits.iter().filter(|line| is_reached(line));
        let cost = omitted.map(|line| if *line == Line::Record { 4.0 } else { 5.0 }).sum();
        let reached = Line::fixed().filter(is_reached).count() as f64 / Line::fixed().count() as f64;
        let reached = if *self.plan.selection == Selection::All { reached } else { reached.ceil() };
        let mut credit = Credit::default();
        credit.lose(Loss::blocked(verdict.blocker().unwrap_or(code::UNREADABLE), 1.0 - reached));
        verdict.findings.extend(format::judge(&runs, cost, &mut credit));
        verdict.credits.insert(check::FORMAT, credit);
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
    if steps().any(|step| matches!(step, ScriptedMove::Intent(intent, _) if intent.is_illegal())) {
        aims.extend([check::RETRY, check::ERROR_MESSAGE]);
    }
    aims
}
