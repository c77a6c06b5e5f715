//! Learns a program's set-up, its questions and how it shows the turn, from games of valid moves.

use std::collections::BTreeSet;

use anyhow::Result;

use super::conventions::{Conventions, Mention, ReadReply, mentions};
use super::picture::Drawing;
use super::settings::Settings;
use super::winner::Closings;
use crate::judge::Plan;
use crate::judge::text::words::{self, Words};
use crate::judge::trials::run::Run;
use crate::model::input::Input;
use crate::model::subject::{Invocation, Stop, Subject};
use crate::reference::rules::Move;

const MOST_SETUP_QUESTIONS: usize = 8;
/// Boards are random, so a few are tried for one that lasts.
const MOST_BOARDS: u64 = 8;
/// Two turns for each player tell what alternates from what only changes.
const TELLING_TURNS: usize = 5;
const MOST_MOVES: usize = 60;

struct Study<'a> {
    settings: &'a Settings,
    program: &'a mut dyn Subject,
    conventions: Conventions,
    runs: usize,
    overruns: usize,
}

/// A game of valid moves, as far as the program played them as typed.
#[derive(Default)]
struct Probe {
    answers: Vec<Input>,
    /// The replies that asked for a pile, and those that asked for a count.
    turns: Vec<ReadReply>,
    counts: Vec<ReadReply>,
    ending: Option<ReadReply>,
    is_played: bool,
    /// The piles started empty, or it ended before it showed any.
    is_void: bool,
}

/// The conventions, and the number of runs that it took.
pub fn study(
    settings: &Settings,
    plan: &Plan<'_>,
    drawing: Drawing,
    program: &mut dyn Subject,
) -> Result<(Conventions, usize)> {
    let conventions = Conventions { drawing, ..Conventions::default() };
    let mut study = Study { settings, program, conventions, runs: 0, overruns: 0 };
    let (mut best, mut best_seed) = (Probe { is_void: true, ..Probe::default() }, 0);
    for seed in (0..MOST_BOARDS).map(|board| plan.seed_for("study") + board) {
        let asked = best.is_played.then_some(best.answers.len());
        let mut probe = study.probe(seed, asked, TELLING_TURNS)?;
        // The words in lab.toml may have ended the set-up too soon or too late.
        for questions in (0..=MOST_SETUP_QUESTIONS).filter(|_| asked.is_none()) {
            if !probe.is_played && !probe.is_void {
                probe = Some(study.probe(seed, Some(questions), TELLING_TURNS)?)
                    .filter(|other| other.is_played)
                    .unwrap_or(probe);
            }
        }
        let is_hopeless = !probe.is_played && !probe.is_void && !best.is_played;
        if probe.worth() > best.worth() {
            (best, best_seed) = (probe, seed);
        }
        if is_hopeless || best.worth() >= (true, true, TELLING_TURNS, true) {
            break;
        }
    }
    study.learn_turns(&best);
    let mut endings = Vec::new();
    if best.ending.is_some() {
        // One move fewer or more makes the other player the winner.
        let mut other = study.probe(best_seed, Some(best.answers.len()), 0)?;
        for single_moves in 1..TELLING_TURNS {
            if study.last_mover(&other) == study.last_mover(&best) {
                other = study.probe(best_seed, Some(best.answers.len()), single_moves)?;
            }
        }
        let ending = |probe: &Probe| study.last_mover(probe).zip(probe.ending.clone());
        endings.extend([&best, &other].into_iter().filter_map(ending));
    }
    study.conventions.closings = Closings::learn(&settings.reading, &study.conventions, &endings);
    tracing::debug!(setup = ?study.conventions.setup, turns = ?study.conventions.turns, closings = ?study.conventions.closings, "studied the program");
    Ok((study.conventions, study.runs))
}

impl Probe {
    fn worth(&self) -> (bool, bool, usize, bool) {
        let has_two_players = self.turns.iter().all(|turn| turn.field.is_none_or(|player| (0..=2).contains(&player)));
        (!self.is_void, has_two_players, self.turns.len().min(TELLING_TURNS), self.ending.is_some())
    }
}

impl Study<'_> {
    /// Answers so many `questions`, or those that lab.toml knows. Then takes one match in each of `single_moves`, and whole piles.
    fn probe(&mut self, seed: u64, questions: Option<usize>, single_moves: usize) -> Result<Probe> {
        let (mut probe, mut run) = (Probe::default(), Run::new(seed));
        if self.overruns >= 2 {
            return Ok(probe);
        }
        self.runs += 1;
        let mut seen = self.hear(&mut run, None)?;
        let (mut piles, mut asked) = (seen.piles.clone(), vec![0; self.settings.setup.len()]);
        while seen.stop == Stop::Waiting && probe.answers.len() < questions.unwrap_or(MOST_SETUP_QUESTIONS) {
            let line = run
                .exchanges
                .last()
                .and_then(|last| last.output.lines().rfind(|line| !line.trim().is_empty()))
                .unwrap_or("");
            let question =
                Words::of(if seen.is_drawn { words::sentences(line, &[]).pop().unwrap_or("") } else { line });
            let fits = |words: &[String]| words.chunks(1).all(|word| question.find(word).is_some());
            let is_about_move = piles.is_some() && question.find(&self.settings.reading.pile).is_some();
            let known = self.settings.setup.iter().position(|setup| fits(&setup.words));
            let answer = match known.filter(|_| questions.is_some() || !is_about_move) {
                Some(at) => {
                    asked[at] += 1;
                    let answers = &self.settings.setup[at].answers;
                    answers[(asked[at] - 1) % answers.len()].clone()
                }
                // Different numbers also do as names, and as a least and a most.
                None if questions.is_some() => Input::from(3 + probe.answers.len() as i64),
                None => break,
            };
            seen = self.hear(&mut run, Some(&answer))?;
            piles = seen.piles.clone().or(piles);
            probe.answers.push(answer);
        }
        probe.is_void = seen.stop == Stop::Exited
            || piles.as_ref().is_some_and(|piles| seen.is_drawn && piles.iter().all(|size| *size == 0));
        let mut piles = piles.unwrap_or_default();
        while let Some((pile, size)) = (0..)
            .zip(piles.clone())
            .find(|(_, size)| *size > 0)
            .filter(|_| seen.stop == Stop::Waiting && probe.turns.len() < MOST_MOVES)
        {
            let play = Move { pile, take: if probe.turns.len() < single_moves { 1 } else { size } };
            probe.turns.push(seen);
            seen = self.hear(&mut run, Some(&(pile + self.conventions.drawing.base).into()))?;
            if seen.stop != Stop::Waiting {
                break;
            }
            probe.counts.push(seen);
            seen = self.hear(&mut run, Some(&play.take.into()))?;
            piles = play.apply(&piles);
            let is_over = piles.iter().all(|size| *size == 0);
            if seen.piles.as_ref().is_some_and(|shown| *shown != piles)
                || (seen.piles.is_none() && !is_over && !probe.is_played)
            {
                break;
            }
            probe.is_played = true;
            probe.ending = Some(seen.clone()).filter(|_| is_over);
        }
        self.overruns += usize::from(run.overran);
        Ok(probe)
    }

    fn hear(&mut self, run: &mut Run, line: Option<&Input>) -> Result<ReadReply> {
        let reply = match line {
            Some(line) => self.program.send(line)?,
            None => self.program.start(&Invocation::seeded(run.seed))?,
        };
        Ok(self.conventions.read(&run.record(line, &reply), reply))
    }

    fn learn_turns(&mut self, probe: &Probe) {
        let conventions = &mut self.conventions;
        let is_about_move = |turn: &ReadReply| {
            turn.is_drawn || turn.lines.iter().any(|line| Words::of(line).find(&self.settings.reading.pile).is_some())
        };
        let is_stuck = !probe.is_played && probe.turns.first().is_some_and(|turn| !is_about_move(turn));
        conventions.setup = (!is_stuck).then(|| probe.answers.clone());
        conventions.pile_questions = probe.turns.iter().map(|turn| turn.question.clone()).collect();
        conventions.count_questions = probe.counts.iter().map(|count| count.question.clone()).collect();
        let lines = probe.turns.iter().chain(&probe.counts).flat_map(|seen| &seen.lines);
        conventions.usual = lines.map(|line| Words::of(line).skeleton).collect();

        let said = |turn: &ReadReply| turn.lines.iter().flat_map(|line| mentions(line)).collect::<BTreeSet<Mention>>();
        // The first turn comes with a greeting, and with no word of a move before it.
        let from = usize::from(probe.turns.len() >= TELLING_TURNS);
        let of_side = |side: usize| {
            probe.turns.iter().enumerate().skip(from).filter(move |(at, _)| at % 2 == side).map(|(_, turn)| turn)
        };
        let fields = [0, 1].map(|side| of_side(side).map(|turn| turn.field).collect::<BTreeSet<_>>());
        let field_alternates = fields.iter().all(|values| values.len() == 1) && fields[0] != fields[1];
        for side in [0, 1] {
            let always = of_side(side).map(said).reduce(|a, b| &a & &b).unwrap_or_default();
            let own = of_side(1 - side).map(said).fold(always, |own, other| &own - &other);
            let player = fields[side].first().copied().flatten().filter(|_| field_alternates).unwrap_or(side as i64);
            conventions
                .turns
                .extend(own.into_iter().filter(|_| probe.turns.len() > 1).map(|mention| (mention, player)));
        }
        conventions.trusts_field =
            field_alternates || (conventions.turns.is_empty() && probe.turns.iter().any(|turn| turn.field.is_some()));
    }

    fn last_mover(&self, probe: &Probe) -> Option<i64> {
        self.conventions.player(probe.turns.last().filter(|_| probe.ending.is_some())?)
    }
}
