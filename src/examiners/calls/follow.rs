//! In a lab with chance: finds draws under which the reference gives a program's own results.

use std::collections::BTreeSet;

use anyhow::Result;
use fastrand::Rng;

use super::member::Member;
use super::recording::AnsweredCall;
use super::reference::Answerer;
use super::script::Step;
use crate::judge::chance::{self, Decision, Sample};
use crate::model::library::{Drawn, Observation};
use crate::model::oracle::Draw;
use crate::model::value::Value;

/// Runs of the reference: for one sequence, and for one program.
const MOST_TRIES: usize = 400;
const MOST_TRIES_IN_ALL: usize = 8000;
/// What is left of those once a call is known to be wrong.
const TRIES_ONCE_WRONG: usize = 1500;

/// What is known of a program's random numbers.
#[derive(Default)]
pub struct Luck {
    tries: usize,
    /// The draws that explain each sequence.
    samples: Vec<Vec<(Draw, usize)>>,
    pub decision: Option<Decision>,
}

/// How far a text may be from the reference's and still be explained by it.
#[derive(Clone, Copy, PartialEq)]
pub enum Allowance {
    None,
    Slips,
    Rewordings,
}

struct Explanation {
    calls: Vec<AnsweredCall>,
    draws: Vec<Drawn>,
    /// The first call that these draws do not explain.
    misfit: Option<usize>,
}

/// One draw on the way, and the options that it has been given.
struct Fork {
    option: usize,
    tried: BTreeSet<usize>,
}

impl Fork {
    fn at(option: usize) -> Self {
        Self { option, tried: [option].into() }
    }
}

pub struct Search<'a> {
    pub members: &'a [Member],
    pub steps: &'a [Step],
    /// What the program has done at each step.
    pub seen: &'a [Option<Observation>],
    pub seed: u64,
    /// Whether that fits the last of these answers.
    pub fits: &'a dyn Fn(&[AnsweredCall], Allowance) -> bool,
}

impl Luck {
    pub fn decide(&self) -> Decision {
        chance::decide(self.samples.iter().map(|draws| Sample { draws, is_fair: true }))
    }

    /// With no search at all, the program has drawn just what the reference's generator did.
    pub fn is_worth_sampling(&self) -> bool {
        (1..MOST_TRIES_IN_ALL).contains(&self.tries)
    }
}

impl Search<'_> {
    /// The reference's answers under the draws that explain most. They end with the first call that no draws explain, or
    /// before it if the search had to be given up.
    pub fn follow(&self, reference: &mut Answerer<'_>, luck: &mut Luck) -> Result<Vec<AnsweredCall>> {
        let (member_at, mut excused) = (|at: usize| &self.members[self.steps[at].member], BTreeSet::new());
        loop {
            let (mut best, mut is_sure) = self.explain(reference, luck, &excused, Allowance::None)?;
            for allowance in [Allowance::Slips, Allowance::Rewordings] {
                if best.misfit.is_some_and(|at| member_at(at).is_worded()) {
                    (best, is_sure) = self.explain(reference, luck, &excused, allowance)?;
                }
            }
            let Some(at) = best.misfit else {
                luck.samples.push(best.draws.into_iter().map(|drawn| (drawn.draw, drawn.option)).collect());
                return Ok(best.calls);
            };
            if is_sure {
                luck.tries = luck.tries.max(MOST_TRIES_IN_ALL - TRIES_ONCE_WRONG);
            }
            // A getter that is wrong changes nothing, so the calls after it can still be followed.
            if !is_sure || !member_at(at).is_getter {
                best.calls.truncate(at + usize::from(is_sure));
                return Ok(best.calls);
            }
            excused.insert(self.steps[at].member);
        }
    }

    /// With whether every way was tried. The results of `excused` members need no explanation.
    fn explain(
        &self,
        reference: &mut Answerer<'_>,
        luck: &mut Luck,
        excused: &BTreeSet<usize>,
        allowance: Allowance,
    ) -> Result<(Explanation, bool)> {
        let Self { steps, seen, seed, fits, .. } = *self;
        let (mut forks, mut rng, mut best) = (Vec::<Fork>::new(), Rng::with_seed(seed), None::<Explanation>);
        let most_tries = MOST_TRIES_IN_ALL.min(luck.tries + MOST_TRIES);
        loop {
            let options = Vec::from_iter(forks.iter().map(|fork| fork.option));
            let (calls, draws) = reference.drawing(steps, &options, seed)?;
            let is_misfit = |at: &usize| !excused.contains(&steps[*at].member) && !fits(&calls[..=*at], allowance);
            let Some(at) = (0..calls.len()).find(is_misfit) else {
                return Ok((Explanation { calls, draws, misfit: None }, true));
            };

            let has_next = if best.is_none() {
                // Most programs show their draws, so the second try is usually the last.
                forks = as_shown(&draws, seen, at).into_iter().map(Fork::at).collect();
                !forks.is_empty()
            } else {
                forks.extend(draws.iter().skip(forks.len()).map(|drawn| Fork::at(drawn.option)));
                forks.truncate(draws.iter().take_while(|drawn| drawn.call <= at).count());
                turn(&mut forks, &draws, &mut rng)
            };
            let deepest = best.take().filter(|best| best.misfit >= Some(at));
            let deepest = deepest.unwrap_or(Explanation { calls, draws, misfit: Some(at) });
            luck.tries += 1;
            if !has_next || luck.tries >= most_tries {
                return Ok((deepest, !has_next));
            }
            best = Some(deepest);
        }
    }
}

/// The same options, but from the call at `first` on those that a result shows, where it has one number for each draw.
fn as_shown(draws: &[Drawn], seen: &[Option<Observation>], first: usize) -> Vec<usize> {
    let of_call = |own: &[Drawn]| {
        let result = seen.get(own[0].call).filter(|_| own[0].call >= first)?.as_ref()?.outcome.as_ref().ok()?;
        let shown: Vec<i64> = result.with_all_parts().into_iter().filter_map(Value::integer).collect();
        let option = |(drawn, number): (&Drawn, &i64)| {
            // In Java it is usual to draw from 0 and add 1.
            let least = drawn.draw.least.filter(|least| *least != 0).unwrap_or(1);
            usize::try_from(number.checked_sub(least)?).ok().filter(|option| *option < drawn.draw.options)
        };
        (shown.len() == own.len()).then(|| own.iter().zip(&shown).map(option).collect::<Option<Vec<usize>>>())?
    };
    let calls = draws.chunk_by(|a, b| a.call == b.call);
    calls.flat_map(|own| of_call(own).unwrap_or_else(|| own.iter().map(|drawn| drawn.option).collect())).collect()
}

/// Gives the latest draw that has one an option that it has not had: the next, and after that any.
fn turn(forks: &mut Vec<Fork>, draws: &[Drawn], rng: &mut Rng) -> bool {
    while let Some(mut fork) = forks.pop() {
        let options = draws[forks.len()].draw.options;
        let start = if fork.tried.len() == 1 { fork.option } else { rng.usize(..options) };
        if let Some(option) = (start..options).chain(0..start).find(|option| !fork.tried.contains(option)) {
            fork.tried.insert(option);
            forks.push(Fork { option, ..fork });
            return true;
        }
    }
    false
}
