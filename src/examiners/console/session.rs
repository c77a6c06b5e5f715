//! Makes the runs of one program: the scenarios, generated runs, and shorter forms of those that fail.

use std::collections::HashSet;

use anyhow::{Result, ensure};

use super::chance::{self, Decision, Sample};
use super::effects::Effects;
use super::explain::ReferenceFails;
use super::follow::{Followed, Follower, Typing};
use super::lab::ConsoleLab;
use super::play::{self, Played};
use super::script::Script;
use super::settings::Choices;
use super::setup::Setup;
use super::template::Filled;
use super::transcript::{Recorded, Transcript};
use super::{generate, record};
use crate::judge::text::mark::{self, Mark};
use crate::judge::text::survey;
use crate::judge::text::token::{self, Token};
use crate::judge::trials::run::{Fault, Run};
use crate::judge::trials::scenario::Scenario;
use crate::judge::trials::tally::{Entry, Tally};
use crate::judge::{Flavour, Plan, Replay};
use crate::model::input::Input;
use crate::model::oracle::{Draw, Oracle};
use crate::model::subject::{Invocation, Subject};

/// In every so many generated runs of a lab with choices, the program's generator leans to one end.
const LEANS_EVERY: usize = 4;
/// Random numbers are sampled in batches of runs, up to a limit at which a person is asked.
const SAMPLING_BATCH: usize = 10;
const MOST_SAMPLING_RUNS: usize = 2000;
const LEARNING_RUNS: usize = 20;
const SHORTENING_RUNS: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Scenario,
    Generated,
    /// Its faults are shown, but earn or cost nothing of their own.
    Example,
    /// It is run only for what it tells about the program's wording.
    Learning,
}

/// One run of the program, with the reference's for the same input.
pub struct Case<'a> {
    pub purpose: Purpose,
    pub scenario: Option<&'a Scenario<Script>>,
    pub marks: Vec<&'a Mark>,
    pub setup: Setup,
    pub reference: Transcript,
    pub played: Played,
    pub draws: Vec<(Draw, usize)>,
    pub is_cut_short: bool,
}

impl Case<'_> {
    /// A quick guess, which only steers the search for a shorter input.
    fn seems_to_differ(&self) -> bool {
        let given: HashSet<String> = survey::words(&self.setup.text()).collect();
        let results = |transcript: &Transcript| {
            let tokens = transcript.lines().flat_map(token::tokens).filter(|token| !matches!(token, Token::Sign(_)));
            let results = tokens.filter(|token| !token.is_word() || given.contains(&token.plain()));
            (
                results.map(|token| token.plain()).collect::<Vec<_>>(),
                transcript.effects.status.map(|status| status == 0),
            )
        };
        results(&self.reference) != results(&self.played.transcript)
    }
}

/// Where the reference's side of a run comes from.
enum Source<'a> {
    Recorded(&'a Recorded),
    Followed(Box<Follower<'a>>),
}

pub struct Session<'a> {
    lab: &'a ConsoleLab,
    plan: &'a Plan<'a>,
    program: &'a mut dyn Subject,
    source: Source<'a>,
    /// Opened once input is needed that was not recorded.
    oracle: Option<Box<dyn Oracle + 'a>>,
    reference: Option<Box<dyn Subject + 'a>>,
    limits: Tally<()>,
    pub cases: Vec<Case<'a>>,
}

impl<'a> Session<'a> {
    pub fn new(lab: &'a ConsoleLab, plan: &'a Plan<'a>, program: &'a mut dyn Subject) -> Result<Self> {
        let source = if lab.settings.has_free_choices() {
            Source::Followed(Follower::new(lab, plan.reference.oracle()?, plan.seed)?.into())
        } else {
            Source::Recorded(record::recorded(lab, plan)?)
        };
        Ok(Self { lab, plan, program, source, oracle: None, reference: None, limits: Tally::new(), cases: Vec::new() })
    }

    /// The words that the student has chosen, which are wording from then on.
    pub fn names(&self) -> Vec<String> {
        let Source::Followed(follower) = &self.source else { return Vec::new() };
        follower.names.own().map(str::to_owned).collect()
    }

    /// The shown scenarios are always run, to learn from.
    pub fn play_scenarios(&mut self, hidden: bool) -> Result<()> {
        for scenario in self.lab.scenarios.iter().filter(|scenario| scenario.hidden == hidden) {
            let is_selected = self.plan.selects(&scenario.name);
            let is_asked_for = is_selected && !self.plan.is_whole();
            if is_asked_for || (self.limits.may_run() && (is_selected || !hidden)) {
                let purpose = if is_selected { Purpose::Scenario } else { Purpose::Learning };
                self.play(
                    purpose,
                    Some(scenario),
                    scenario.script.setup.clone(),
                    &Typing::Scripted(&scenario.script.input),
                    self.plan.seed_for(&scenario.name),
                )?;
            }
        }
        Ok(())
    }

    pub fn replay(&mut self, replay: &Replay) -> Result<()> {
        // Only what is shown may be replayed, or hidden input could be guessed.
        let is_meant = |scenario: &&Scenario<Script>| {
            let is_named = !self.lab.has_setups() || scenario.name == replay.setup;
            !scenario.hidden && is_named && scenario.script.input.starts_with(&replay.lines)
        };
        let scenario = self.lab.scenarios.iter().filter(is_meant).min_by_key(|scenario| scenario.script.input.len());
        let generated = || match self.filled(replay.seed) {
            Some(filled) => filled.keeping(&filled.kept_by(&replay.setup)?),
            None => (self.lab.settings.generates() || self.lab.settings.has_free_choices()).then(Setup::default),
        };
        let setup = scenario.map(|scenario| scenario.script.setup.clone()).or_else(generated);
        let typing = Typing::Repeated(&replay.lines);
        let is_played = setup.map(|setup| self.play(Purpose::Example, scenario, setup, &typing, replay.seed));
        let is_played = is_played.transpose()? == Some(true);
        if is_played && self.lab.settings.has_free_choices() {
            self.play_to_learn()?;
        }
        ensure!(
            is_played || !self.lab.is_student_copy(),
            "this copy of the lab has no answers for those lines. Type them into your program, and compare with the report"
        );
        ensure!(
            is_played,
            "no scenario of lab {} begins with those lines, so there is nothing to compare with",
            self.plan.lab
        );
        Ok(())
    }

    /// Without a recording, only more runs tell the reference's results from its wording.
    fn play_to_learn(&mut self) -> Result<()> {
        for index in 0..LEARNING_RUNS {
            if self.limits.may_explore() {
                let seed = self.plan.seed_for(&format!("generated {index}"));
                self.play(Purpose::Learning, None, Setup::default(), &Typing::Generated, seed)?;
            }
        }
        Ok(())
    }

    pub fn play_generated(&mut self) -> Result<()> {
        let runs = if self.lab.settings.generates() { self.plan.explore_runs() } else { 0 };
        for index in 0..runs {
            let seed = self.plan.seed_for(&format!("generated {index}"));
            let leans = Invocation::LEANING_SEEDS[index / LEANS_EVERY % 2] * u64::from(index % LEANS_EVERY == 1);
            match self.source {
                _ if !self.limits.may_explore() => break,
                Source::Followed(_) => {
                    self.play(Purpose::Generated, None, Setup::default(), &Typing::Generated, seed + leans)?
                }
                Source::Recorded(recorded) => {
                    let Some(transcript) = recorded.generated.get(index) else { break };
                    let filled = transcript.filled.as_ref();
                    let (setup, seed) =
                        filled.map_or_else(|| (Setup::default(), seed), |filled| (filled.whole(), filled.seed));
                    self.play(Purpose::Generated, None, setup, &Typing::Repeated(&transcript.input), seed)?
                }
            };
        }
        Ok(())
    }

    /// Plays on until the program's random numbers are seen to be fair or not. Only `sound` cases are believed,
    /// unless few are. Then all cases can still clear the program, though not accuse it.
    pub fn sample(&mut self, sound: impl Fn(usize) -> bool, mostly_sound: bool) -> Result<Option<Decision>> {
        if self.lab.settings.choices != Some(Choices::Random) || !self.plan.is_whole() {
            return Ok(None);
        }
        let judged = self.cases.len();
        loop {
            let believed = self.cases.iter().enumerate().filter(|(at, _)| *at >= judged || sound(*at) || !mostly_sound);
            let is_fair = |case: &Case<'_>| case.played.run.seed < Invocation::LEANING_SEEDS[0];
            let decision =
                chance::decide(believed.map(|(_, case)| Sample { draws: &case.draws, is_fair: is_fair(case) }));
            let has_draws = self.cases.iter().any(|case| !case.draws.is_empty());
            let is_spent = !has_draws
                || !self.limits.may_explore()
                || self.cases.len() - judged >= if mostly_sound { MOST_SAMPLING_RUNS } else { MOST_SAMPLING_RUNS / 10 };
            if is_spent || !matches!(decision, Decision::Undecided) {
                return Ok(Some(decision).filter(|decision| mostly_sound || matches!(decision, Decision::Random)));
            }
            for _ in 0..SAMPLING_BATCH {
                self.play(
                    Purpose::Generated,
                    None,
                    Setup::default(),
                    &Typing::Generated,
                    self.plan.seed_for(&format!("sample {}", self.cases.len())),
                )?;
            }
        }
    }

    /// Plays a failing run with shorter files, as long as its numbers and names still differ from the reference's.
    fn play_shorter_files(&mut self, run: &Run, lines: &[Input]) -> Result<Setup> {
        let Some(filled) = self.filled(run.seed) else { return Ok(Setup::default()) };
        let mut kept = filled.kept_by(&run.given.name).unwrap_or_default();
        let (mut stretch, mut from) = (kept.len().div_ceil(2), 0);
        for _ in 0..SHORTENING_RUNS {
            if from >= kept.len() {
                (stretch, from) = (stretch / 2, 0);
            }
            if stretch == 0 || kept.is_empty() || !self.limits.may_explore() {
                break;
            }
            let fewer = [&kept[..from], &kept[kept.len().min(from + stretch)..]].concat();
            let is_played = filled
                .keeping(&fewer)
                .map(|setup| self.play(Purpose::Example, None, setup, &Typing::Repeated(lines), run.seed));
            if is_played.transpose()? == Some(true) && self.cases.last().is_some_and(Case::seems_to_differ) {
                kept = fewer;
            } else {
                from += stretch;
            }
        }
        Ok(filled.keeping(&kept).unwrap_or_default())
    }

    /// Plays a run's lines up to a fault with each left out in turn, and with each number made smaller.
    pub fn play_simpler(&mut self, run: &Run, fault: &Fault, budget: usize) -> Result<()> {
        let lines = &run.typed_until(fault.at)[..];
        let setup = self.play_shorter_files(run, lines)?;
        let with = |at: usize, line: Option<Input>| [&lines[..at], line.as_slice(), &lines[at + 1..]].concat();
        let refusals = self.cases.iter().find(|case| case.reference.input.starts_with(lines)).map(|case| {
            let is_refused =
                |reply: &String| reply.lines().any(|line| mark::find(line, &case.marks).is_some_and(|mark| mark.free));
            let kept = lines
                .iter()
                .zip(&case.reference.replies[1..])
                .enumerate()
                .filter(|(at, (_, reply))| at + 1 == lines.len() || !is_refused(reply));
            kept.map(|(_, (line, _))| line.clone()).collect::<Vec<_>>()
        });
        let smaller = |(at, line): (usize, &Input)| {
            Some(with(at, Some((line.number().filter(|number| number.abs() > 1)? / 2).into())))
        };
        let shorter = (1..lines.len())
            .rev()
            .map(|from| lines[from..].to_vec())
            .take(budget / 3)
            .chain((0..lines.len()).map(|at| with(at, None)));
        let proposals = refusals.into_iter().chain(shorter).chain(lines.iter().enumerate().filter_map(smaller));
        for proposal in proposals.filter(|proposal| proposal != lines).take(budget) {
            if self.limits.may_explore() {
                self.play(Purpose::Example, None, setup.clone(), &Typing::Repeated(&proposal), run.seed)?;
            }
        }
        Ok(())
    }

    /// False if the reference's side cannot be had.
    fn play(
        &mut self,
        purpose: Purpose,
        scenario: Option<&'a Scenario<Script>>,
        setup: Setup,
        typing: &Typing<'_>,
        seed: u64,
    ) -> Result<bool> {
        let marks: Vec<&Mark> =
            scenario.iter().flat_map(|scenario| &scenario.script.marks).chain(&self.lab.settings.marks).collect();
        let setup = self.lab.completed(setup);
        let Followed { reference, mut played, draws, is_cut_short } = match (&mut self.source, typing) {
            (Source::Followed(follower), _) => match follower.follow(self.program, typing, &marks, seed) {
                // With a line left out, the next may be none that the handout covers.
                Err(error) if error.is::<ReferenceFails>() && purpose == Purpose::Example => return Ok(false),
                followed => followed?,
            },
            (Source::Recorded(_), Typing::Generated) => return Ok(false),
            (&mut Source::Recorded(recorded), Typing::Scripted(lines) | Typing::Repeated(lines)) => {
                let known = match scenario {
                    None if !setup.is_empty() => {
                        let is_same = |filled: &Filled| filled.seed == seed && filled.whole().name == setup.name;
                        let mut same = recorded.generated.iter().filter(|run| run.filled.as_ref().is_some_and(is_same));
                        same.find_map(|transcript| transcript.as_far_as(lines))
                    }
                    _ => recorded.beginning_with(scenario.map(|scenario| scenario.name.as_str()), lines),
                };
                let Some(reference) =
                    known.map_or_else(|| self.ask_reference(&setup, lines), |known| Ok(Some(known)))?
                else {
                    return Ok(false);
                };
                let has_output = scenario.is_some_and(|scenario| scenario.script.output.is_some());
                let play = if has_output { play::play_as_file } else { play::play };
                let mut played = play(self.program, &reference, &setup.invocation(seed))?;
                if played.transcript.ends {
                    played.transcript.effects = Effects::of(self.program, &setup, self.lab.settings.status);
                }
                Followed { played, reference, draws: Vec::new(), is_cut_short: false }
            }
        };
        if self.lab.has_setups() {
            played.run.given = setup.given();
        }
        self.limits.entries.push(Entry::new(scenario, (), played.run.clone()));
        self.cases.push(Case { purpose, scenario, marks, setup, reference, played, draws, is_cut_short });
        Ok(true)
    }

    /// The generated arguments and files of the run with this seed.
    fn filled(&self, seed: u64) -> Option<Filled> {
        let Source::Recorded(recorded) = self.source else { return None };
        let mut known = recorded.generated.iter().flat_map(|transcript| &transcript.filled);
        known.find(|filled| filled.seed == seed).cloned().or_else(|| generate::filled(self.lab, seed))
    }

    /// `None` in a student copy, or if the reference crashes.
    fn ask_reference(&mut self, setup: &Setup, lines: &[Input]) -> Result<Option<Transcript>> {
        if self.lab.is_student_copy() {
            Ok(None)
        } else if self.lab.needs_whole_runs() {
            let open = self.reference.take().map_or_else(|| self.plan.reference.open(Flavour::Program), Ok)?;
            generate::run(self.lab, &mut **self.reference.insert(open), setup, |typed, _| {
                Ok(lines.get(typed.len()).cloned())
            })
        } else {
            let open = self.oracle.take().map_or_else(|| self.plan.reference.oracle(), Ok)?;
            generate::typing(&mut **self.oracle.insert(open), lines)
        }
    }
}
