//! Puts calls to the lab's reference.

use std::collections::BTreeSet;
use std::collections::btree_map::Entry;
use std::sync::{Arc, PoisonError};

use anyhow::{Context, Result, anyhow, bail, ensure};
use fastrand::Rng;

use super::binding::Binding;
use super::generate::{self, Generator};
use super::lab::CallsLab;
use super::member::{Afterwards, Member, Role};
use super::recording::{self, AnsweredCall, CallEnd, Expected, Recording, Sequence};
use super::script::{self, Step};
use super::{boundary, filling, ladder};
use crate::base::text;
use crate::judge::trials::scenario::Scenario;
use crate::judge::trials::stops;
use crate::judge::values::draw::Dice;
use crate::judge::{Flavour, Plan};
use crate::model::folder::REFERENCE;
use crate::model::hidden;
use crate::model::library::{Drawn, Observation, Purpose, Request, Target};
use crate::model::subject::{Stop, Subject};
use crate::model::value::Value;

/// What a reference throws at a call that the handout does not cover.
const NOT_COVERED: &str = "AssertionError";
const SEARCHES_PER_PAIR: usize = 10;
/// A constructor and two calls.
const PAIR_LENGTH: usize = 3;
/// One generated sequence in this many is also searched for a boundary.
const SEQUENCES_PER_SEARCH: usize = 4;
/// One in this many has its getters only at the end.
const SEQUENCES_PER_UNWATCHED: usize = 5;
/// A boundary is easier to find, and to read, in a short sequence.
const LONGEST_SEARCHED: usize = 4;
/// A longer scenario has its getters only at the end, or its answers would grow with the square of its length.
const LONGEST_WATCHED: usize = 40;
/// One in this many is made again, to see whether the reference gives the same answers.
const SEQUENCES_PER_REPEAT: usize = 3;
/// While some member has had no call that the handout covers, up to so many times the usual sequences are made.
const MOST_ROUNDS: usize = 4;
/// Each takes a search for the draws that explain it.
const MOST_SEQUENCES_WITH_CHANCE: usize = 60;
const MOST_QUOTED_LINES: usize = 8;

pub struct Answerer<'a> {
    members: &'a [Member],
    subject: Box<dyn Subject + 'a>,
    binding: Binding,
    seed: u64,
}

/// Why the reference has no answer.
enum Refusal {
    NotCovered,
    Broken(String),
    /// To drop such calls would pass a program for the few that are left.
    Incomparable(String),
}

/// How the error begins that names such a member.
pub fn cannot_be_compared(member: &str) -> String {
    format!("the reference's `{member}` returns an object that cannot be compared")
}

/// The reference's answers to all the calls that are made under the plan's seed.
pub fn recording(lab: &CallsLab, plan: &Plan<'_>) -> Result<Arc<Recording>> {
    if let Some(recording) = &lab.frozen {
        return Ok(recording.clone());
    }
    let mut recordings = lab.recordings.lock().unwrap_or_else(PoisonError::into_inner);
    let recording = recordings.entry(plan.seed).or_insert_with(|| {
        let recording = Answerer::open(lab, plan).and_then(|mut reference| reference.record(lab, plan));
        recording.map(Arc::new).map_err(|error| format!("lab {}: {error:#}", plan.lab))
    });
    recording.clone().map_err(|error| anyhow!(error))
}

/// The reference's answers for each size that only a submission names. A students' copy has none.
pub fn fillings(lab: &CallsLab, plan: &Plan<'_>, numbers: &[Value]) -> Result<Vec<Sequence>> {
    if lab.is_student_copy() || lab.has_chance || plan.explore_calls() == 0 || !lab.members.iter().any(Member::takes_in)
    {
        return Ok(Vec::new());
    }
    let recorded = filling::of_lab(lab);
    let mut known = lab.fillings.lock().unwrap_or_else(PoisonError::into_inner);
    let (mut reference, mut cases) = (None, Vec::new());
    for size in filling::sizes(numbers, &filling::OF_A_SUBMISSION).into_iter().filter(|size| !recorded.contains(size)) {
        if let Entry::Vacant(entry) = known.entry((plan.seed, size)) {
            let opened = reference.take().map_or_else(|| Answerer::open(lab, plan), Ok)?;
            entry.insert(reference.insert(opened).fill(filling::sequences(lab, plan, size))?);
        }
        cases.extend_from_slice(&known[&(plan.seed, size)]);
    }
    Ok(cases)
}

impl<'a> Answerer<'a> {
    pub fn open(lab: &'a CallsLab, plan: &Plan<'a>) -> Result<Self> {
        let mut subject = plan.reference.open(Flavour::Library)?;
        let library = subject.library().context("the reference must be in the language of the lab")?;
        let contents = library.contents()?.map_err(|stop| anyhow!("the reference cannot be loaded: {}", why(&stop)))?;
        let binding = Binding::new(&lab.members, &lab.home, lab.interface.as_ref(), contents);
        if let Some(misfit) = binding.links.iter().find_map(|link| link.misfit.as_ref()) {
            bail!("{REFERENCE} does not fit lab.toml. {} {}", misfit.message, misfit.hint.as_deref().unwrap_or(""));
        }
        Ok(Self { members: &lab.members, subject, binding, seed: plan.seed })
    }

    /// The answers up to the first call that has none.
    fn ask(&mut self, steps: &[Step]) -> Result<(Vec<AnsweredCall>, Option<Refusal>)> {
        let library = self.subject.library().context("the reference cannot be called")?;
        let seen = self.binding.perform(library, self.members, &Vec::from_iter(steps), self.seed)?;
        Ok(self.read(steps, seen))
    }

    fn read(&self, steps: &[Step], seen: Vec<Option<Observation>>) -> (Vec<AnsweredCall>, Option<Refusal>) {
        let (mut calls, mut unmade) = (Vec::new(), Vec::new());
        for (step, seen) in steps.iter().zip(seen) {
            let is_orphan = step.objects().iter().any(|slot| unmade.contains(slot));
            let answer = seen.filter(|_| !is_orphan).ok_or(Refusal::NotCovered);
            let member = &self.members[step.member];
            match answer.and_then(|seen| expectation(member, seen)) {
                Ok(expected) => {
                    unmade.retain(|slot| Some(*slot) != step.keep);
                    unmade
                        .extend(step.keep.filter(|_| !matches!(expected.outcome, CallEnd::Returns(Value::Object(_)))));
                    calls.push(AnsweredCall { step: step.clone(), expected });
                }
                Err(Refusal::Broken(_)) if member.skips_failures => return (calls, Some(Refusal::NotCovered)),
                Err(refusal) => return (calls, Some(refusal)),
            }
        }
        (calls, None)
    }

    /// Its answer to every step, and what was seen of each with its work.
    pub fn counted(&mut self, steps: &[Step]) -> Result<(Vec<AnsweredCall>, Vec<Observation>)> {
        let library = self.subject.library().context("the reference cannot be called")?;
        ensure!(library.reset_for(Purpose::Counting, self.seed)?, "the reference's work cannot be counted");
        let seen = self.binding.make(library, self.members, &Vec::from_iter(steps))?;
        match self.read(steps, seen.clone()) {
            (calls, None) => Ok((calls, seen.into_iter().flatten().collect())),
            (_, Some(Refusal::Broken(why) | Refusal::Incomparable(why))) => bail!(why),
            (calls, _) => bail!("the reference does not cover `{}`", self.quote(&steps[calls.len()..=calls.len()])),
        }
    }

    /// Its answers up to the first call that has none, if its first draws give these options. With all that it has drawn.
    pub fn drawing(&mut self, steps: &[Step], options: &[usize], seed: u64) -> Result<(Vec<AnsweredCall>, Vec<Drawn>)> {
        let library = self.subject.library().context("the reference cannot be called")?;
        ensure!(library.reset_for(Purpose::Drawing, seed)?, "the reference's draws cannot be chosen");
        let options = Vec::from_iter(options.iter().map(|option| Value::Integer(*option as i64)));
        library.observe(&[Request::of(Target::Draws, &options)])?;
        let seen = self.binding.make(library, self.members, &Vec::from_iter(steps))?;
        ensure!(
            !seen.iter().flatten().any(|seen| seen.is_last),
            "the reference does not end under some draws: {}",
            script::spell(steps, self.members).join("; ")
        );
        let told = library.observe(&[Request::of(Target::Draws, &[])])?.pop().and_then(|seen| seen.outcome.ok());
        let draws: Vec<Drawn> = told.iter().flat_map(Value::items).filter_map(Drawn::read).collect();

        let (mut calls, _) = self.read(steps, seen);
        let first = draws.first().map_or(calls.len(), |drawn| drawn.call);
        calls.iter_mut().skip(first).for_each(|call| call.expected.is_by_chance = true);
        Ok((calls, draws))
    }

    /// `None` unless it has an answer to every step.
    pub fn answers(&mut self, steps: &[Step]) -> Result<Option<Vec<AnsweredCall>>> {
        self.ask(steps).map(|(calls, refusal)| refusal.is_none().then_some(calls))
    }

    /// Leaves out the calls that the handout does not cover.
    fn covered(&mut self, mut steps: Vec<Step>) -> Result<Vec<AnsweredCall>> {
        loop {
            match self.ask(&steps)? {
                (calls, None) => return Ok(calls),
                (calls, Some(Refusal::NotCovered)) => _ = steps.remove(calls.len()),
                (calls, Some(Refusal::Broken(why) | Refusal::Incomparable(why))) => {
                    bail!("{why} The calls: {}", self.quote(&steps[..=calls.len()]))
                }
            }
        }
    }

    fn quote(&self, steps: &[Step]) -> String {
        let is_told = |(at, step): &(usize, &Step)| !self.members[step.member].is_getter || at + 1 == steps.len();
        let told: Vec<Step> = steps.iter().enumerate().filter(is_told).map(|(_, step)| step.clone()).collect();
        let lines = script::spell(&told, self.members);
        let last = lines[lines.len().saturating_sub(MOST_QUOTED_LINES)..].iter().map(|line| text::shorten(line, 200));
        last.collect::<Vec<_>>().join("; ")
    }

    fn record(&mut self, lab: &CallsLab, plan: &Plan<'_>) -> Result<Recording> {
        let mut cases = Vec::new();
        for scenario in &lab.scenarios {
            cases.push(hidden::guard(scenario.hidden, || self.record_scenario(scenario))?);
        }
        cases.extend(self.generate(lab, plan)?);
        if lab.has_chance {
            self.ensure_draws_decide(lab, &cases)?;
            return self.finish(lab, plan, cases, false);
        }
        if plan.explore.runs > 0 {
            cases.extend(self.search_pairs(lab, plan)?);
            cases.extend(self.fill(filling::repeats(lab, plan))?);
        }
        for size in filling::of_lab(lab).into_iter().filter(|_| plan.explore.runs > 0) {
            cases.extend(self.fill(filling::sequences(lab, plan, size))?);
        }
        let mut has_pure_functions = true;
        for case in cases.iter().step_by(SEQUENCES_PER_REPEAT) {
            self.seed = self.seed.wrapping_add(1);
            has_pure_functions = hidden::guard(lab.is_hidden(case), || {
                self.ensure_repeatable(&case.calls)?;
                Ok(has_pure_functions && self.has_pure_functions(&case.calls)?)
            })?;
        }
        self.finish(lab, plan, cases, has_pure_functions)
    }

    /// The same draws must give the same answers under another seed, or the reference has a source of chance that is not ours.
    fn ensure_draws_decide(&mut self, lab: &CallsLab, cases: &[Sequence]) -> Result<()> {
        let mut has_draws = false;
        for (seed, case) in (0..).zip(cases.iter().filter(|case| !lab.is_hidden(case))) {
            let steps: Vec<Step> = recording::steps(&case.calls).into_iter().cloned().collect();
            let (calls, draws) = self.drawing(&steps, &[], seed)?;
            let (again, _) = self.drawing(&steps, &Vec::from_iter(draws.iter().map(|drawn| drawn.option)), seed + 1)?;
            ensure!(
                are_alike(&calls, &again),
                "the reference may draw only with a Random's `nextInt`, or with `randint`, `randrange` and `choice`. The calls: {}",
                self.quote(&steps)
            );
            has_draws |= !draws.is_empty();
        }
        ensure!(has_draws, "lab.toml has `chance`, but the reference draws no number");
        Ok(())
    }

    fn finish(
        &mut self,
        lab: &CallsLab,
        plan: &Plan<'_>,
        cases: Vec<Sequence>,
        has_pure_functions: bool,
    ) -> Result<Recording> {
        let ladders = lab
            .bounds
            .iter()
            .map(|bound| ladder::of(bound, lab, plan, |steps| self.counted(steps)))
            .collect::<Result<_>>()?;
        Ok(Recording { cases, has_pure_functions, ladders })
    }

    fn record_scenario(&mut self, Scenario { name, script, .. }: &Scenario<Vec<Step>>) -> Result<Sequence> {
        let is_watched = script.len() <= LONGEST_WATCHED;
        let steps = generate::with_getters(script, self.members, is_watched);
        let calls = self.covered(steps).with_context(|| format!("scenario {name}"))?;
        let case = Sequence { scenario: Some(name.clone()), ..Sequence::generated(is_watched, calls) };
        if let Some(at) = case.first_missing(script) {
            let calls = self.quote(&script[..=at]);
            bail!("scenario {name}: the last of these calls fails an assertion, or has no object: {calls}");
        }
        Ok(case)
    }

    fn generate(&mut self, lab: &CallsLab, plan: &Plan<'_>) -> Result<Vec<Sequence>> {
        let count = if lab.has_chance { plan.explore.runs.min(MOST_SEQUENCES_WITH_CHANCE) } else { plan.explore.runs };
        let (members, mut cases) = (self.members, Vec::new());
        let mut unmet: BTreeSet<usize> = (0..members.len()).filter(|at| members[*at].is_generated).collect();
        for number in 0..count * MOST_ROUNDS {
            if number >= count && unmet.is_empty() {
                break;
            }
            let seed = plan.seed_for(&format!("calls {number}"));
            let dice = Dice::new(&lab.constants, seed, (number as f64 / count as f64).min(1.0));
            let steps = Generator::new(members, dice).sequence(number, lab.length);
            let mut rng = Rng::with_seed(seed);
            let mut sequences = vec![(rng.usize(..SEQUENCES_PER_UNWATCHED) > 0, steps.clone())];
            if rng.usize(..SEQUENCES_PER_SEARCH) == 0 {
                let run = |steps: Vec<Step>| self.covered(generate::with_getters(&steps, members, false));
                let sides = boundary::straddle(&steps[..steps.len().min(LONGEST_SEARCHED)], members, &mut rng, run)?;
                sequences.extend(sides.into_iter().map(|steps| (true, steps)));
            }
            for (is_watched, steps) in sequences {
                let calls = self.covered(generate::with_getters(&steps, members, is_watched))?;
                calls.iter().for_each(|call| _ = unmet.remove(&call.step.member));
                cases.extend((!calls.is_empty()).then_some(Sequence::generated(is_watched, calls)));
            }
        }
        Ok(cases)
    }

    /// Boundaries that only show once something has been put into an object.
    fn search_pairs(&mut self, lab: &CallsLab, plan: &Plan<'_>) -> Result<Vec<Sequence>> {
        let (members, mut rng, mut cases) = (self.members, Rng::with_seed(plan.seed_for("pairs")), Vec::new());
        for steps in filling::sequences(lab, plan, 1) {
            for _ in 0..SEARCHES_PER_PAIR {
                let run = |steps: Vec<Step>| self.covered(generate::with_getters(&steps, members, false));
                for side in boundary::straddle(&steps[..steps.len().min(PAIR_LENGTH)], members, &mut rng, run)? {
                    let calls = self.covered(generate::with_getters(&side, members, true))?;
                    cases.extend((!calls.is_empty()).then_some(Sequence::generated(true, calls)));
                }
            }
        }
        Ok(cases)
    }

    /// Each sequence ends where the reference has no answer, since it may have a limit of its own.
    fn fill(&mut self, sequences: Vec<Vec<Step>>) -> Result<Vec<Sequence>> {
        let mut cases = Vec::new();
        for steps in sequences {
            let is_watched = steps.len() <= LONGEST_WATCHED;
            let (calls, _) = self.ask(&generate::with_getters(&steps, self.members, is_watched))?;
            cases.extend((!calls.is_empty()).then_some(Sequence::generated(is_watched, calls)));
        }
        Ok(cases)
    }

    /// Under another seed, and without the getters, which must make no difference to the other calls.
    fn ensure_repeatable(&mut self, calls: &[AnsweredCall]) -> Result<()> {
        let is_kept = |at: usize| !self.members[calls[at].step.member].is_getter || at + 1 == calls.len();
        let kept: Vec<AnsweredCall> = (0..calls.len()).filter(|at| is_kept(*at)).map(|at| calls[at].clone()).collect();
        let steps: Vec<Step> = recording::steps(&kept).into_iter().cloned().collect();
        ensure!(
            self.answers(&steps)?.is_some_and(|again| are_alike(&again, &kept)),
            "the reference gives other results when asked again: a `getter` changes its object, or it uses chance, which needs `chance = true`. The calls: {}",
            self.quote(&steps)
        );
        Ok(())
    }

    /// Whether the functions give the same results when they alone are called, backwards.
    fn has_pure_functions(&mut self, calls: &[AnsweredCall]) -> Result<bool> {
        let is_function = |step: &Step| self.members[step.member].role == Role::Function && step.objects().is_empty();
        let backwards: Vec<AnsweredCall> = calls.iter().rev().filter(|call| is_function(&call.step)).cloned().collect();
        let steps: Vec<Step> = recording::steps(&backwards).into_iter().cloned().collect();
        Ok(self.answers(&steps)?.is_some_and(|again| are_alike(&again, &backwards)))
    }
}

/// By their spelling, since NaN equals nothing.
fn are_alike(a: &[AnsweredCall], b: &[AnsweredCall]) -> bool {
    a == b || format!("{a:?}") == format!("{b:?}")
}

fn why(stop: &Stop) -> String {
    let Some(finding) = stops::explain(stop) else { return "It exits, or reads from the keyboard.".to_owned() };
    let place = finding.file.zip(finding.line).map(|(file, line)| format!("{REFERENCE}{file}:{line}: "));
    place.unwrap_or_default() + &finding.message
}

fn expectation(member: &Member, seen: Observation) -> Result<Expected, Refusal> {
    let name = &member.name;
    let declared = seen.thrown.iter().find(|class| member.throws.contains(class));
    let outcome = match (seen.outcome, declared) {
        (Ok(_), _) if member.returns_nothing() => CallEnd::Returns(Value::Null),
        (Ok(value), _) if value.with_all_parts().contains(&&Value::Other) && member.makes.is_none() => {
            return Err(Refusal::Incomparable(format!(
                "{}. Give its class as the result in the signature, and list that class's constructor and getters. If it is a function, call it in the signature, as in `adder(n)(x)`.",
                cannot_be_compared(name)
            )));
        }
        (Ok(value), _) => CallEnd::Returns(value),
        (Err(Stop::Crashed(crash)), Some(class)) => {
            let message = if member.strictness.message { crash.message } else { String::new() };
            CallEnd::Throws { class: class.clone(), message }
        }
        _ if seen.thrown.iter().any(|class| class == NOT_COVERED) => return Err(Refusal::NotCovered),
        (Err(stop), _) => {
            let hint =
                seen.thrown.first().map(|class| format!(" If it should, end its signature in `throws {class}`."));
            let why = format!("the reference fails in `{name}`. {}{}", why(&stop), hint.unwrap_or_default());
            return Err(Refusal::Broken(why));
        }
    };
    let is_nested =
        matches!(&outcome, CallEnd::Returns(value) if value.parts().iter().any(|part| !part.parts().is_empty()));
    let changes_some = member.parameters.iter().any(|parameter| parameter.afterwards == Afterwards::LikeReference);
    Ok(Expected {
        is_deep_copy: member.strictness.fresh && is_nested && seen.shared.is_none(),
        is_by_chance: false,
        outcome,
        printed: if member.strictness.prints { seen.printed } else { String::new() },
        arguments: if changes_some { seen.arguments } else { Vec::new() },
    })
}
