//! What is known of each place where the solution asks, and how to answer there.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::form::Form;
use super::walk::{Asking, Walk};
use crate::judge::values::range::NumberRange;
use crate::model::input::{Input, numbers_in};
use crate::model::subject::Invocation;

/// How often a number is typed that the solution has just compared with, such as a secret that it has drawn.
const OPERAND_SHARE: f64 = 0.4;
const FEW_CHOICES: u64 = 20;
const REFUSED_SHARE: f64 = 0.25;

#[derive(Clone, Default)]
pub struct Answers {
    /// What the solution goes on from.
    pub taken: Vec<Form>,
    /// What it turns away.
    pub refused: Vec<Form>,
    /// What it takes as well, but the handout may never have meant. The narrowest come first.
    pub spare: Vec<Form>,
    /// The wording of each message with which it turns something away.
    pub messages: Vec<String>,
    /// No refusal sets a limit to its numbers or texts.
    pub is_open: bool,
    /// Its number says how many lines follow.
    pub is_count: bool,
}

impl Answers {
    /// How many different lines are taken, where a pattern counts as one.
    pub fn choices(&self) -> u64 {
        let width = |form: &Form| NumberRange::parse(form.spelling())?.ok().map(NumberRange::width);
        self.taken.iter().map(|form| 1 + width(form).unwrap_or(0)).sum()
    }

    pub fn has_narrow_limit(&self) -> bool {
        !self.refused.is_empty() && self.choices() < FEW_CHOICES
    }

    /// Whether it takes one open range, and nothing is particular about any number.
    pub fn are_any_numbers(&self) -> bool {
        let is_range = matches!(&self.taken[..], [only] if NumberRange::parse(only.spelling()).is_some());
        is_range && self.is_open && self.refused.is_empty()
    }

    pub fn add(&mut self, other: Self) {
        for (own, forms) in
            [(&mut self.taken, other.taken), (&mut self.refused, other.refused), (&mut self.spare, other.spare)]
        {
            for form in forms {
                own.extend((!own.contains(&form)).then_some(form));
            }
        }
        self.messages.extend(other.messages);
        self.is_open |= other.is_open;
        self.is_count |= other.is_count;
    }
}

#[derive(Clone)]
pub struct Question {
    /// The first way to it that was found.
    pub start: Invocation,
    pub before: Vec<Input>,
    pub answers: Answers,
    /// Its place in the order in which they were met.
    pub rank: usize,
}

pub type Questions = BTreeMap<Asking, Question>;

/// A spare form that is on trial.
#[derive(Clone, Copy)]
pub struct Favour<'a> {
    pub asking: &'a Asking,
    pub form: &'a Form,
    /// It is typed once that has been asked so often, and now and then after that.
    pub after: usize,
}

/// Answers the questions of one walk.
pub struct Answerer<'a> {
    pub questions: &'a Questions,
    pub constants: &'a [f64],
    pub rng: Rng,
    pub types_refused: bool,
    pub uses_operands: bool,
    /// Numbers that were typed before are favoured.
    pub makes_ties: bool,
    pub favoured: Option<Favour<'a>>,
}

impl Answerer<'_> {
    /// `None` where no answer is known.
    pub fn answer(&mut self, walk: &Walk, asking: &Asking) -> Option<Input> {
        let Answers { taken, refused, .. } = &self.questions.get(asking)?.answers;
        // Each answer has a generator of its own, so that a change to one leaves the others as they were.
        let mut rng = self.rng.fork();
        let asks_again = walk.answers().last().is_some_and(|(before, _)| before == asking);
        if let Some(operand) = rng.choice(&walk.last().operands).filter(|_| self.uses_operands && asks_again)
            && rng.f64() < OPERAND_SHARE
        {
            return Some(operand.value.into());
        }

        let is_refused = self.types_refused && !refused.is_empty() && rng.f64() < REFUSED_SHARE;
        let usual = rng.choice(if is_refused { refused } else { taken })?;
        let (times_asked, by_chance) = (walk.answers().filter(|(before, _)| *before == asking).count(), rng.bool());
        let is_due =
            |it: &Favour<'_>| it.asking == asking && (times_asked == it.after || (times_asked > it.after && by_chance));
        let form = self.favoured.filter(is_due).map_or(usual, |favour| favour.form);
        let earlier = if self.makes_ties { numbers_in(&walk.typed) } else { Vec::new() };
        form.draw(&mut rng, self.constants, &earlier)
    }
}
