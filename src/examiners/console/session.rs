//! Makes the runs of one program: the scenarios, generated runs, and shorter forms of those that fail.

use std::collections::HashSet;
use std::sync::PoisonError;

use anyhow::{Result, bail};

use super::case::{Case, FailingRun, Purpose};
use super::effects::Effects;
use super::explain::ReferenceFails;
use super::follow::{Followed, Follower, Typing};
use super::judging::{self, Background, Judged};
use super::lab::ConsoleLab;
use super::remembering::Remembering;
use super::script::Script;
use super::settings::Choices;
use super::setup::Setup;
use super::template::Filled;
use super::transcript::{Recorded, Transcript};
use super::{dissent, generate, play, record, typist};
use crate::judge::chance::{self, Decision};
use crate::judge::trials::budget::Budget;
use crate::judge::trials::order::Trials;
use crate::judge::trials::run::{Fault, Run};
use crate::judge::trials::scenario::Scenario;
use crate::judge::trials::shrink::{Retrial, shrink};
use crate::judge::trials::tally::{self, Tally};
use crate::judge::{Flavour, Plan, Replay};
use crate::model::input::Input;
use crate::model::oracle::Oracle;
use crate::model::subject::{Invocation, Subject};

/// In every so many generated runs of a lab with choices, the program's generator leans to one end.
const LEANS_EVERY: usize = 4;
/// Random numbers are sampled in batches of runs, up to a limit at which a person is asked.
const SAMPLING_BATCH: usize = 10;
const MOST_SAMPLING_RUNS: usize = 2000;
/// A program that is mostly wrong is sampled only briefly.
const MOST_SAMPLING_RUNS_IF_WRONG: usize = 200;
const LEARNING_RUNS: usize = 20;
const MOST_SHRUNK_FAULTS: usize = 3;
/// Beside the plan's runs for shrinking, so many are for a run's generated files.
const RUNS_FOR_FILES: usize = 24;
/// A simpler run is judged among so many others, which is enough to steer the search. The verdict reads all runs.
const CASES_OF_CONTEXT: usize = 8;

/// Where the reference's side of a run comes from.
enum Counterpart<'a> {
    Recorded(&'a Recorded),
    Followed(Box<Follower<'a>>),
}

pub struct Session<'a> {
    lab: &'a ConsoleLab,
    plan: &'a Plan<'a>,
    program: &'a mut dyn Subject,
    counterpart: Counterpart<'a>,
    /// Opened once input is needed that was not recorded.
    oracle: Option<Box<dyn Oracle + 'a>>,
    reference: Option<Box<dyn Subject + 'a>>,
    budget: Budget,
    cases: Vec<Case<'a>>,
    /// What is typed in place of generated runs, if the plan scouts.
    variations: Vec<Vec<Input>>,
    /// Whether the program's random numbers are fair, in a lab that asks for that.
    pub chance: Option<Decision>,
}

impl<'a> Trials<'a> for Session<'a> {
    type Script = Script;

    fn budget(&self) -> &Budget {
        &self.budget
    }

    /// The shown scenarios are always run, to learn from.
    fn warm_up(&mut self) -> Result<()> {
        for scenario in &self.lab.scenarios {
            if !scenario.hidden && !self.plan.selects(&scenario.name) && self.budget.may_run() {
                self.play_script(Purpose::Learning, scenario)?;
            }
        }
        Ok(())
    }

    fn play_scenario(&mut self, scenario: &'a Scenario<Script>) -> Result<()> {
        self.play_script(Purpose::Scenario, scenario)
    }

    fn play_replay(&mut self, replay: &Replay) -> Result<()> {
        let scenario = self.lab.scenario_of(replay);
        let setup = scenario.map(|scenario| scenario.script.setup.clone()).or_else(|| self.generated_setup(replay));
        if let Some(setup) = setup
            && self.play(Purpose::Example, scenario, setup, &Typing::Repeated(&replay.lines), replay.seed)?
        {
            return self.play_to_learn();
        }
        if self.lab.is_student_copy() {
            bail!(
                "this copy of the lab has no answers for those lines. Type them into your program, and compare with the report"
            );
        }
        bail!("no scenario of lab {} begins with those lines, so there is nothing to compare with", self.plan.lab)
    }

    fn generated_runs(&self) -> usize {
        match self.counterpart {
            _ if self.plan.scouts => self.variations.len(),
            _ if !self.lab.settings.generates() => 0,
            Counterpart::Recorded(recorded) => self.plan.explore_runs().min(recorded.generated.len()),
            Counterpart::Followed(_) => self.plan.explore_runs(),
        }
    }

    fn play_generated(&mut self, index: usize) -> Result<()> {
        let seed = self.plan.seed_for(&format!("generated {index}"));
        if let Some(lines) = self.variations.get(index).cloned() {
            return self.play(Purpose::Generated, None, Setup::default(), &Typing::Repeated(&lines), seed).map(drop);
        }
        let Counterpart::Recorded(recorded) = self.counterpart else {
            let leaning = if index % LEANS_EVERY == 1 { Invocation::LEANING_SEEDS[index / LEANS_EVERY % 2] } else { 0 };
            return self.play_freely(Purpose::Generated, seed + leaning);
        };
        let Transcript { input, filled, .. } = &recorded.generated[index];
        let (setup, seed) = filled.as_ref().map_or((Setup::default(), seed), |filled| (filled.whole(), filled.seed));
        self.play(Purpose::Generated, None, setup, &Typing::Repeated(input), seed).map(drop)
    }

    fn look_closer(&mut self) -> Result<()> {
        if !self.lab.settings.generates() || !self.plan.is_whole() {
            return Ok(());
        }
        let tally = self.judge_all();
        if self.lab.settings.choices == Some(Choices::Random) {
            self.chance =
                self.sample(&Vec::from_iter(tally.entries.iter().map(|entry| entry.run.faults.is_empty())))?;
        }

        // Generated files begin long, but can end up shorter than a scenario's.
        let rivals = tally.entries.iter().filter(|entry| entry.scenario.is_none() || !self.lab.has_setups());
        let generated = judging::shortest(rivals).into_iter().filter(|(entry, _)| entry.scenario.is_none());
        for (entry, fault) in generated.take(MOST_SHRUNK_FAULTS) {
            let failing = self.failing(&entry.run, fault);
            let for_files = if failing.files.is_some() && self.plan.shrinks { RUNS_FOR_FILES } else { 0 };
            shrink(failing, self.plan.shrink_runs() + for_files, |proposal, best| self.retry(proposal, best))?;
        }
        Ok(())
    }
}

impl<'a> Session<'a> {
    pub fn new(lab: &'a ConsoleLab, plan: &'a Plan<'a>, program: &'a mut dyn Subject) -> Result<Self> {
        let counterpart = if lab.settings.has_free_choices() {
            let oracle = Remembering { oracle: plan.reference.oracle()?, answers: &lab.answers };
            Counterpart::Followed(Follower::new(lab, Box::new(oracle), plan.seed)?.into())
        } else {
            Counterpart::Recorded(record::recorded(lab, plan)?)
        };
        let (budget, cases) = (Budget::default(), Vec::new());
        let variations = if plan.scouts { dissent::variations(lab) } else { Vec::new() };
        Ok(Self {
            lab,
            plan,
            program,
            counterpart,
            oracle: None,
            reference: None,
            budget,
            cases,
            variations,
            chance: None,
        })
    }

    /// An entry for each case, in their order.
    pub fn judge_all(&self) -> Tally<Judged> {
        let mut unrun = Vec::new();
        if let Counterpart::Recorded(recorded) = self.counterpart {
            let run: HashSet<&str> = self.cases.iter().filter_map(|case| Some(&*case.scenario?.name)).collect();
            unrun.extend(recorded.transcripts.iter().filter(|transcript| !run.contains(&*transcript.scenario)));
        }
        self.judge(&Vec::from_iter(&self.cases), &unrun)
    }

    fn judge(&self, cases: &[&Case<'_>], unrun: &[&Transcript]) -> Tally<Judged> {
        let (frozen_literals, names) = match &self.counterpart {
            Counterpart::Recorded(recorded) => (recorded.literals.as_ref(), Vec::new()),
            Counterpart::Followed(follower) => (None, follower.names.own().collect()),
        };
        let Plan { rewordings, pardons, .. } = *self.plan;
        judging::judge(self.lab, cases, &Background { unrun, frozen_literals, names, rewordings, pardons })
    }

    fn play_script(&mut self, purpose: Purpose, scenario: &'a Scenario<Script>) -> Result<()> {
        let (Script { setup, input, .. }, seed) = (&scenario.script, self.plan.seed_for(&scenario.name));
        self.play(purpose, Some(scenario), setup.clone(), &Typing::Scripted(input), seed).map(drop)
    }

    /// Types what the reference's way suggests, in a lab with choices.
    fn play_freely(&mut self, purpose: Purpose, seed: u64) -> Result<()> {
        self.play(purpose, None, Setup::default(), &Typing::Generated, seed).map(drop)
    }

    fn generated_setup(&self, replay: &Replay) -> Option<Setup> {
        match self.filled(replay.seed) {
            Some(filled) => filled.named(&replay.setup),
            None => (self.lab.settings.generates() || self.lab.settings.has_free_choices()).then(Setup::default),
        }
    }

    /// Without a recording, only more runs tell the reference's results from its wording.
    fn play_to_learn(&mut self) -> Result<()> {
        for index in 0..LEARNING_RUNS {
            if self.lab.settings.has_free_choices() && self.budget.may_explore() {
                self.play_freely(Purpose::Learning, self.plan.seed_for(&format!("generated {index}")))?;
            }
        }
        Ok(())
    }

    /// Plays on until the program's random numbers are seen to be fair or not. Of the cases so far, only the `sound`
    /// ones are believed, unless few are. Then all cases can still clear the program, though not accuse it.
    fn sample(&mut self, sound: &[bool]) -> Result<Option<Decision>> {
        let is_mostly_sound = 2 * sound.iter().filter(|is_sound| **is_sound).count() > sound.len();
        let most_cases = sound.len() + if is_mostly_sound { MOST_SAMPLING_RUNS } else { MOST_SAMPLING_RUNS_IF_WRONG };
        loop {
            let believed =
                self.cases.iter().enumerate().filter(|(at, _)| sound.get(*at) != Some(&false) || !is_mostly_sound);
            let decision = chance::decide(believed.map(|(_, case)| case.sample()));
            let has_draws = self.cases.iter().any(|case| !case.draws.is_empty());
            let is_spent = !has_draws || !self.budget.may_explore() || self.cases.len() >= most_cases;
            match decision {
                Decision::Undecided if !is_spent => {}
                Decision::Random => return Ok(Some(decision)),
                _ => return Ok(is_mostly_sound.then_some(decision)),
            }
            for _ in 0..SAMPLING_BATCH {
                self.play_freely(Purpose::Generated, self.plan.seed_for(&format!("sample {}", self.cases.len())))?;
            }
        }
    }

    fn failing(&self, run: &Run, fault: &Fault) -> FailingRun {
        let lines = run.typed_until(fault.at);
        let case = self.cases.iter().rfind(|case| case.reference.input.starts_with(&lines));
        FailingRun {
            refused: case.map(Case::refusals).unwrap_or_default(),
            files: self.filled(run.seed).and_then(|filled| Some((filled.kept_by(&run.given.name)?, filled))),
            lines,
            seed: run.seed,
            code: fault.finding.code,
            length: tally::length(run, fault),
            most_tails: self.plan.shrink_runs() / 3,
        }
    }

    /// The simpler run joins the cases, of which the verdict shows the shortest that fails.
    fn retry(&mut self, (setup, lines): (Setup, Vec<Input>), best: &FailingRun) -> Result<Retrial<FailingRun>> {
        if !self.budget.may_explore()
            || !self.play(Purpose::Example, None, setup, &Typing::Repeated(&lines), best.seed)?
        {
            return Ok(Retrial::IMPOSSIBLE);
        }
        if self.cases.pop_if(|case| !typist::could_type(&self.lab.settings, &case.reference)).is_some() {
            return Ok(Retrial::IMPOSSIBLE);
        }
        let newest_first: Vec<_> =
            self.cases.last().into_iter().chain(self.cases.iter().take(CASES_OF_CONTEXT)).collect();
        let run = &self.judge(&newest_first, &[]).entries[0].run;
        let failing = run.faults.first().map(|fault| self.failing(run, fault));
        Ok(Retrial::of_run(failing.filter(|new| new.code == best.code && new.length < best.length), run.costly))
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
        let (marks, setup) = (self.lab.marks(scenario), self.lab.completed(setup));
        let followed = match (&mut self.counterpart, typing) {
            (Counterpart::Followed(follower), _) => match follower.follow(self.program, typing, &marks, seed) {
                // With a line left out, the next may be none that the handout covers.
                Err(error) if error.is::<ReferenceFails>() && purpose == Purpose::Example => None,
                followed => Some(followed?),
            },
            (Counterpart::Recorded(_), Typing::Generated) => None,
            (&mut Counterpart::Recorded(recorded), Typing::Scripted(lines) | Typing::Repeated(lines)) => {
                let known = match scenario {
                    None if !setup.is_empty() => recorded.with_files(seed, &setup.name, lines),
                    _ => recorded.beginning_with(scenario.map(|scenario| scenario.name.as_str()), lines),
                };
                let reference = if known.is_some() { known } else { self.ask_reference(&setup, lines)? };
                reference.map(|reference| self.play_beside(reference, scenario, &setup, seed)).transpose()?
            }
        };
        let Some(Followed { reference, mut played, draws, is_cut_short }) = followed else { return Ok(false) };

        played.remove_noise(&reference);
        if self.lab.has_setups() {
            played.run.given = setup.given();
        }
        self.budget.spend(&played.run);
        self.cases.push(Case { purpose, scenario, marks, setup, reference, played, draws, is_cut_short });
        Ok(true)
    }

    fn play_beside(
        &mut self,
        mut reference: Transcript,
        scenario: Option<&Scenario<Script>>,
        setup: &Setup,
        seed: u64,
    ) -> Result<Followed> {
        let has_output = scenario.is_some_and(|scenario| scenario.script.output.is_some());
        let play = if has_output { play::play_as_file } else { play::play };
        let mut played = play(self.program, &reference, &setup.invocation(seed))?;
        if played.transcript.ends {
            played.transcript.effects = Effects::of(self.program, setup, self.lab.settings.status);
        }
        reference.wait_for(&played.transcript);
        Ok(Followed { played, reference, draws: Vec::new(), is_cut_short: false })
    }

    /// The generated arguments and files of the run with this seed.
    fn filled(&self, seed: u64) -> Option<Filled> {
        let Counterpart::Recorded(recorded) = self.counterpart else { return None };
        let mut known = recorded.generated.iter().flat_map(|transcript| &transcript.filled);
        known.find(|filled| filled.seed == seed).cloned().or_else(|| generate::filled(self.lab, seed))
    }

    /// `None` in a student copy, or if the reference crashes.
    fn ask_reference(&mut self, setup: &Setup, lines: &[Input]) -> Result<Option<Transcript>> {
        if self.lab.is_student_copy() {
            return Ok(None);
        }
        // Input from outside the lab may hang the reference, and only a whole run has the lab's limit on time.
        if !self.lab.needs_whole_runs() && !self.plan.scouts {
            let oracle = self.oracle.take().map_or_else(|| self.plan.reference.oracle(), Ok)?;
            return generate::typing(&mut **self.oracle.insert(oracle), lines);
        }
        let (lab, is_scouted) = (self.lab, self.plan.scouts);
        let failing_inputs = || lab.failing_inputs.lock().unwrap_or_else(PoisonError::into_inner);
        if is_scouted && failing_inputs().iter().any(|known| known == lines) {
            return Ok(None);
        }

        let reference = self.reference.take().map_or_else(|| self.plan.reference.open(Flavour::Program), Ok)?;
        let transcript = generate::run(lab, &mut **self.reference.insert(reference), setup, |typed, _| {
            Ok(lines.get(typed.len()).cloned())
        })?;
        failing_inputs().extend((is_scouted && transcript.is_none()).then(|| lines.to_vec()));
        Ok(transcript)
    }
}
