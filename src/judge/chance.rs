//! Whether a program's random numbers vary and reach both ends of their range.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::text;
use crate::model::check::Check;
use crate::model::code;
use crate::model::finding::Finding;
use crate::model::oracle::Draw;

/// Random choices vary, and reach both ends of their range.
pub const CHANCE: Check = Check::of_runs("chance").paying_for(&[code::NOT_RANDOM]);
/// A fair generator fails any one test less often than this, and so all of a lab's less than once in a million.
const DOUBT: f64 = 2e-8;
/// The ends of a longer range would take too many runs to wait for.
const LONGEST_RANGE: usize = 200;

/// The settled draws of one run, and whether its generator was left fair.
pub struct Sample<'a> {
    pub draws: &'a [(Draw, usize)],
    pub is_fair: bool,
}

pub enum Decision {
    Random,
    Undecided,
    Fault(Box<Finding>),
}

/// Pairs of draws that ought to be independent: how many were compared, and how many of them differed.
#[derive(Default)]
struct Pairs(usize, usize);

#[derive(Default)]
struct DrawSite {
    seen: BTreeSet<usize>,
    fair_draws: usize,
    /// Its first draw in a run against that in the run before, a draw against its own last, and against any draw just before.
    pairs: [Pairs; 3],
    first_before: Option<usize>,
}

pub fn decide<'a>(samples: impl Iterator<Item = Sample<'a>>) -> Decision {
    let mut sites = BTreeMap::<&Draw, DrawSite>::new();
    for Sample { draws, is_fair } in samples {
        let (mut latest, mut previous) = (BTreeMap::new(), None);
        for (draw, option) in draws.iter().filter(|(draw, _)| draw.least.is_some() && draw.options > 1) {
            let site = sites.entry(draw).or_default();
            site.seen.insert(*option);
            if is_fair {
                site.fair_draws += 1;
                let own_last = latest.insert(draw, *option);
                let run_before = if own_last.is_none() { site.first_before.replace(*option) } else { None };
                let just_before =
                    previous.replace((draw.options, *option)).filter(|(options, _)| *options == draw.options);
                for (pairs, other) in
                    site.pairs.iter_mut().zip([run_before, own_last, just_before.map(|(_, option)| option)])
                {
                    other
                        .into_iter()
                        .for_each(|other| *pairs = Pairs(pairs.0 + 1, pairs.1 + usize::from(other != *option)));
                }
            }
        }
    }
    let mut is_decided = !sites.is_empty();
    for (draw, site) in &sites {
        let [least, most] = [0, draw.options - 1].map(|option| draw.least.unwrap_or(0) + option as i64);
        let fault = |what: String| {
            Decision::Fault(
                Finding::fault(code::NOT_RANDOM, format!("The number that is drawn from {least} to {most} {what}."))
                    .into(),
            )
        };
        let chance = 1.0 / draw.options as f64;
        let habits =
            ["is the same in every run", "is the same all through a run", "always equals the number drawn before it"];
        for (Pairs(compared, _), habit) in site.pairs.iter().zip(habits).filter(|(pairs, _)| pairs.1 == 0) {
            if chance.powi(*compared as i32) < DOUBT {
                return fault(habit.to_owned());
            }
            is_decided &= *compared == 0 && habit != habits[0];
        }
        let missed: Vec<i64> = [(0, least), (draw.options - 1, most)]
            .into_iter()
            .filter(|(option, _)| !site.seen.contains(option))
            .map(|(_, end)| end)
            .collect();
        if !missed.is_empty() && draw.options <= LONGEST_RANGE {
            if (1.0 - chance).powi(site.fair_draws as i32) < DOUBT {
                return fault(format!("was never {} in {} draws", text::alternatives(missed), site.fair_draws));
            }
            is_decided = false;
        }
    }
    if is_decided { Decision::Random } else { Decision::Undecided }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    /// Samples runs of two draws from 1 to 10 until there is a decision.
    fn message(seed: u64, draws: fn(&mut Rng) -> [usize; 2]) -> Option<String> {
        let (draw, mut rng, mut runs) =
            (Draw { site: String::new(), options: 10, least: Some(1) }, Rng::with_seed(seed), Vec::new());
        loop {
            runs.push(draws(&mut rng).map(|option| (draw.clone(), option)));
            match decide(runs.iter().map(|draws| Sample { draws, is_fair: true })) {
                Decision::Undecided => {}
                Decision::Random => return None,
                Decision::Fault(finding) => return Some(finding.message),
            }
        }
    }

    #[test]
    fn a_fair_generator_is_never_accused() {
        assert!((0..500).all(|seed| message(seed, |rng| [rng.usize(..10), rng.usize(..10)]).is_none()));
    }

    #[test]
    fn each_unfair_one_is_named() {
        assert!(message(0, |rng| [rng.usize(..9), rng.usize(..9)]).unwrap().contains("was never 10"));
        assert!(message(0, |_| [0, 9]).unwrap().contains("the same in every run"));
        assert!(message(0, |rng| [rng.usize(..10); 2]).unwrap().contains("all through a run"));
    }
}
