//! The texts that a program's members return, print and throw. Each member's are judged together, once all are seen.

use std::collections::{BTreeMap, HashMap};

use super::code;
use super::compare::{self, Aspect, Difference};
use super::lab::CallsLab;
use super::recording::AnsweredCall;
use crate::base::text;
use crate::judge::text::format::Slips;
use crate::judge::text::likeness::{self, Likeness, TextPair};
use crate::judge::text::literals::Literals;
use crate::model::library::Observation;
use crate::model::rewording::Rewording;

/// So many texts that are right tell enough of a member's wording.
const MOST_RIGHT_TEXTS: usize = 200;
/// A text of a simpler run is judged among so many others, which is enough to steer the search.
const TEXTS_OF_CONTEXT: usize = 24;
/// So many of the latest arguments count as what a text was made from.
const MOST_ARGUMENTS: usize = 24;
const LONGEST_ARGUMENT: usize = 200;

/// A member, and which of its texts.
type Origin = (usize, Aspect);

/// The texts of one call.
pub type CallTexts = Vec<(Origin, TextPair)>;

pub struct Texts<'a> {
    lab: &'a CallsLab,
    rewordings: &'a [Rewording],
    /// Each pair with the order in which it came.
    seen: BTreeMap<Origin, HashMap<TextPair, usize>>,
}

/// What the texts of one origin have come to, by their order.
pub struct JudgedTexts(BTreeMap<Origin, Vec<Likeness>>);

/// Of the last of `calls`.
pub fn of_call(lab: &CallsLab, calls: &[AnsweredCall], seen: &Observation) -> CallTexts {
    let Some(AnsweredCall { step, expected }) = calls.last() else { return Vec::new() };
    let texts =
        compare::texts(&lab.members[step.member], expected, seen).into_iter().map(|(aspect, expected, actual)| {
            let latest = calls.iter().flat_map(|call| &call.step.args).rev().take(MOST_ARGUMENTS);
            let mut given: Vec<String> =
                latest.map(|value| text::shorten(&value.to_string(), LONGEST_ARGUMENT)).collect();
            given.reverse();
            ((step.member, aspect), TextPair { given: given.join(" "), expected, actual })
        });
    texts.collect()
}

pub fn any_differs(texts: &CallTexts) -> bool {
    texts.iter().any(|(_, pair)| pair.expected != pair.actual)
}

/// A fault comes before a question, and that before a slip.
fn gravest(differences: impl Iterator<Item = Difference>) -> Option<Difference> {
    differences.min_by_key(|difference| (difference.is_slip(), difference.code == code::UNREADABLE))
}

impl<'a> Texts<'a> {
    pub fn new(lab: &'a CallsLab, rewordings: &'a [Rewording]) -> Self {
        Self { lab, rewordings, seen: BTreeMap::new() }
    }

    pub fn add(&mut self, texts: &CallTexts) {
        for (origin, pair) in texts {
            let known = self.seen.entry(*origin).or_default();
            let order = known.len();
            if order < MOST_RIGHT_TEXTS || pair.expected != pair.actual {
                known.entry(pair.clone()).or_insert(order);
            }
        }
    }

    fn in_order(&self, origin: Origin) -> Vec<&TextPair> {
        let mut pairs: Vec<_> = self.seen.get(&origin).into_iter().flatten().collect();
        pairs.sort_by_key(|(_, order)| **order);
        pairs.into_iter().map(|(pair, _)| pair).collect()
    }

    fn likeness_of(&self, pairs: &[&TextPair]) -> Vec<Likeness> {
        let literals = Literals::of(&self.lab.sources, pairs.iter().flat_map(|pair| pair.expected.lines()));
        likeness::of(pairs, literals.as_ref().or(self.lab.frozen_literals.as_ref()), self.rewordings)
    }

    pub fn judge(&self) -> JudgedTexts {
        let differing = self.seen.iter().filter(|(_, pairs)| pairs.keys().any(|pair| pair.expected != pair.actual));
        JudgedTexts(differing.map(|(origin, _)| (*origin, self.likeness_of(&self.in_order(*origin)))).collect())
    }

    /// In texts that were added before they were `judged`.
    pub fn difference(&self, texts: &CallTexts, judged: &JudgedTexts) -> Option<Difference> {
        gravest(texts.iter().filter_map(|(origin, pair)| {
            let order = *self.seen.get(origin)?.get(pair)?;
            compare::in_text(origin.1, judged.0.get(origin)?.get(order)?)
        }))
    }

    /// In texts that are not added.
    pub fn likely_difference(&self, texts: &CallTexts) -> Option<Difference> {
        gravest(texts.iter().filter(|(_, pair)| pair.expected != pair.actual).filter_map(|(origin, pair)| {
            let mut pairs = self.in_order(*origin);
            pairs.truncate(TEXTS_OF_CONTEXT);
            pairs.push(pair);
            compare::in_text(origin.1, &self.likeness_of(&pairs).pop()?)
        }))
    }
}

impl JudgedTexts {
    pub fn question_on(&self, member: usize) -> Option<&str> {
        let mut own = self.0.iter().filter(|((own, _), _)| *own == member).flat_map(|(_, each)| each);
        own.find_map(|likeness| if let Likeness::Unsure(question) = likeness { Some(&**question) } else { None })
    }

    pub fn slips_of(&self, member: usize) -> Slips {
        let mut all = Slips::default();
        for likeness in self.0.iter().filter(|((own, _), _)| *own == member).flat_map(|(_, each)| each) {
            if let Likeness::Slip(slips) = likeness {
                all.absorb(slips);
            }
        }
        all
    }
}
