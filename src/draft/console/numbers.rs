//! Finds the numbers that a question takes, and those that it refuses.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use anyhow::Result;

use super::form::{Field, Form, Shape};
use super::question::Answers;
use super::trial::{Outcome, Trials};
use super::walk::Branch;
use crate::judge::values::range::NumberRange;

const USUAL_HIGHEST: f64 = 20.0;
const USUAL: [f64; 10] = [-1.0, 0.0, 1.0, 2.0, 3.0, 4.0, 6.0, 9.0, 12.0, USUAL_HIGHEST];
/// Two at each end, since one number cannot show that a message is the same for many.
const FAR: [f64; 4] = [-988.0, -987.0, 987.0, 988.0];
const SMALL: NumberRange = NumberRange { low: 1, high: 5, decimals: 0 };
/// Of a list whose length is typed first. Programs may have room for only as many as the handout names.
const MOST_ITEMS: f64 = 9.0;
const COUNTS_TRIED: usize = 4;
const HIGHEST_DIVIDEND: f64 = 100_000.0;
/// Of the output for a large number, beside that for a small one.
const MOST_GROWTH: usize = 4;
const MOST_ADDED_DIGITS: usize = 6;

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Taken,
    Refused,
    /// The solution crashes, hangs or overflows.
    Outside,
}

struct Survey<'t, 'a, 'w> {
    trials: &'t mut Trials<'a, 'w>,
    shape: &'t Shape,
    unit: NumberRange,
    outcomes: BTreeMap<i64, Rc<Outcome>>,
    /// The messages that turn a number away.
    refusals: BTreeSet<Vec<String>>,
}

pub fn study(trials: &mut Trials<'_, '_>, shape: &Shape) -> Result<Answers> {
    let unit = NumberRange { low: 0, high: 0, decimals: usize::from(shape.has_only_decimals()) };
    let beside = |number: &f64| [-1, 0, 1].map(|step| unit.point_near(*number) + step);
    let mut points = BTreeSet::from_iter(USUAL.iter().chain(&FAR).map(|number| unit.point_near(*number)));
    points.extend(trials.clues().numbers.iter().flat_map(beside));

    let mut survey = Survey { trials, shape, unit, outcomes: BTreeMap::new(), refusals: BTreeSet::new() };
    points.into_iter().try_for_each(|point| survey.try_point(point))?;
    survey.find_refusals();
    survey.answers()
}

impl Survey<'_, '_, '_> {
    fn try_point(&mut self, point: i64) -> Result<()> {
        let outcome = self.trials.of(&self.shape.line(&self.unit.spell(point)))?;
        self.outcomes.insert(point, outcome);
        Ok(())
    }

    /// Without the numbers, which may quote what was typed.
    fn message(&self, outcome: &Outcome) -> Vec<String> {
        self.trials.wordings(outcome)
    }

    /// A message refuses if many numbers get it, to no effect, where others lead somewhere. A loop that only
    /// classifies each number has no such others.
    fn find_refusals(&mut self) {
        let mut by_message = BTreeMap::<Vec<String>, Vec<(i64, &Outcome)>>::new();
        for (point, outcome) in self.outcomes.iter().filter(|(_, outcome)| !outcome.fails_at_once()) {
            by_message.entry(self.message(outcome)).or_default().push((*point, outcome));
        }
        let effective = self.outcomes.values().filter(|it| !it.is_without_effect && !it.fails_at_once());
        let effects = BTreeSet::from_iter(effective.map(|outcome| outcome.output()));
        let far = FAR.map(|number| self.unit.point_near(number));
        for (message, group) in by_message {
            let is_catch_all = group.iter().any(|(point, _)| far.contains(point)) && group.len() > 1;
            let is_idle = group.iter().filter(|(point, _)| far.contains(point)).all(|(_, it)| it.is_without_effect);
            let is_the_same = group.windows(2).any(|pair| pair[0].1.message == pair[1].1.message);
            let sounds_like_error = group.len() > 1 && group[0].1.sounds_like_error();
            if sounds_like_error || (is_catch_all && is_idle && is_the_same && effects.len() > 1) {
                self.refusals.insert(message);
            }
        }
    }

    fn fate(&self, point: i64) -> Fate {
        let outcome = &self.outcomes[&point];
        let is_turned_away = outcome.is_without_effect || outcome.sounds_like_error();
        let overflows = outcome.may_overflow() && !self.outcomes[&self.unit.point_near(1.0)].may_overflow();
        if !outcome.fails_at_once() && is_turned_away && self.refusals.contains(&self.message(outcome)) {
            Fate::Refused
        } else if self.trials.is_outside(outcome) || overflows {
            Fate::Outside
        } else {
            Fate::Taken
        }
    }

    /// The last number that is taken, going from `anchor` through `onwards`, and what comes after it.
    fn edge(&mut self, anchor: i64, onwards: Vec<i64>) -> Result<(i64, Option<(i64, Fate)>)> {
        let count = onwards.iter().take_while(|point| self.fate(**point) == Fate::Taken).count();
        let mut inside = count.checked_sub(1).map_or(anchor, |last| onwards[last]);
        let Some(mut outside) = onwards.get(count).copied() else { return Ok((inside, None)) };
        while self.fate(outside) == Fate::Refused && inside.abs_diff(outside) > 1 {
            let middle = inside.midpoint(outside);
            self.try_point(middle)?;
            *(if self.fate(middle) == Fate::Taken { &mut inside } else { &mut outside }) = middle;
        }
        Ok((inside, Some((outside, self.fate(outside)))))
    }

    fn form(&self, low: i64, high: i64) -> Form {
        self.shape.form(NumberRange { low, high, ..self.unit })
    }

    fn answers(mut self) -> Result<Answers> {
        let (points, one) = (Vec::from_iter(self.outcomes.keys().copied()), self.unit.point_near(1.0));
        let taken = Vec::from_iter(points.iter().copied().filter(|point| self.fate(*point) == Fate::Taken));
        let Some(anchor) = taken.iter().copied().min_by_key(|point| (*point < one, point.abs())) else {
            return Ok(Answers::default());
        };
        let (least, below) = self.edge(anchor, points.iter().rev().copied().filter(|it| *it < anchor).collect())?;
        let (most, above) = self.edge(anchor, points.iter().copied().filter(|it| *it > anchor).collect())?;
        let refused = |edge: Option<(i64, Fate)>| edge.filter(|(_, fate)| *fate == Fate::Refused).map(|(at, _)| at);
        let (below, above) = (refused(below), refused(above));

        let low = if below.is_some() { least } else { anchor };
        let high = if above.is_some() { most } else { self.usual_highest(anchor, most) };
        let offered = self.offered().filter(|(first, last)| above.is_none() && least <= *first && *last <= most);
        if let Some((first, last)) = offered {
            let (taken, spare) = (vec![self.form(first, last)], vec![self.form(last + 1, last + 1)]);
            return Ok(Answers { taken, spare, ..Answers::default() });
        }
        let mut answers = Answers { taken: vec![self.form(low, high)], is_open: above.is_none(), ..Answers::default() };
        answers.is_count = self.is_a_count(anchor);
        if above.is_none() {
            let wider = self.dividend(anchor)?.max(self.hundred(anchor)?);
            answers.taken.extend(wider.filter(|it| *it > high).map(|it| self.form(low, it)));
        }
        answers.taken.extend(self.small_numbers(low, high));
        let keys = taken.iter().filter(|point| !(low..=high).contains(*point) && self.is_a_key(**point));
        answers.taken.extend(keys.map(|point| self.form(*point, *point)));
        answers.spare = self.spares([least, low, high, most], &taken);
        // The number that ends a list may crash the solution only as its first.
        let crashing_keys = points.iter().filter(|point| self.fate(**point) == Fate::Outside && self.is_a_key(**point));
        answers.spare.splice(..0, crashing_keys.map(|point| self.form(*point, *point)));
        if least < 0 && low >= 0 && !answers.is_count && self.treats_negatives_apart() {
            answers.taken.push(self.form(least.max(-self.unit.point_near(USUAL_HIGHEST)), -1));
        }

        let mut told = BTreeSet::new();
        let by_nearness = below.into_iter().chain(above).chain(points.iter().copied());
        for point in by_nearness.filter(|point| self.fate(*point) == Fate::Refused) {
            let outcome = &self.outcomes[&point];
            if told.insert(outcome.way()) || [below, above].contains(&Some(point)) {
                let (refused, messages) = (vec![self.form(point, point)], self.trials.error_messages(outcome));
                answers.add(Answers { refused, messages, ..Answers::default() });
            }
        }
        // A menu that passes over other numbers in silence has no rule for them.
        if self.is_a_menu(low, high) && below.into_iter().chain(above).all(|it| self.outcomes[&it].message.is_empty()) {
            answers.refused.clear();
        }
        if self.shape.numbers() > 1 && !answers.refused.is_empty() {
            answers.refused.push(self.form(below.unwrap_or(low), above.unwrap_or(high)));
        }
        Ok(answers)
    }

    /// Whether each of several numbers goes a way of its own.
    fn is_a_menu(&self, low: i64, high: i64) -> bool {
        let ways = BTreeSet::from_iter(self.outcomes.range(low..=high).map(|(_, outcome)| outcome.way()));
        high - low > 1 && ways.len() as i64 == high - low + 1
    }

    /// Among few whole numbers, those of one line often tie or add up, as the sides of a right triangle do.
    fn small_numbers(&self, low: i64, high: i64) -> Option<Form> {
        let [least, most] = [SMALL.low, SMALL.high].map(|number| self.unit.point_near(number as f64));
        (self.shape.numbers() > 1 && low <= least && 2 * most <= high)
            .then(|| self.shape.without_decimals().form(SMALL))
    }

    /// Whether it goes a way that neither of its neighbours does, as a PIN does, or the 9 that quits a menu of 1 to 4.
    fn is_a_key(&self, point: i64) -> bool {
        let way = |point: i64| self.outcomes.get(&point).map(|outcome| outcome.way());
        let is_named = self.trials.clues().numbers.iter().any(|number| self.unit.point_near(*number) == point);
        let is_alone =
            self.outcomes.iter().all(|(other, outcome)| *other == point || Some(outcome.way()) != way(point));
        let is_branch = |own: BTreeSet<Branch>| way(point + 1).is_some_and(|next| !own.is_subset(&next));
        is_named && is_alone && way(point - 1) == way(point + 1) && way(point).is_some_and(is_branch)
    }

    /// Whether they go a way of their own, be it only through branches that zero and the positive numbers share out.
    fn treats_negatives_apart(&self) -> bool {
        let negative = &self.outcomes[&self.unit.point_near(-1.0)];
        let (way, mut others) = (negative.way(), self.outcomes.range(0..).map(|(_, outcome)| outcome.way()));
        // To fall through every loop in silence is no way that a handout asks for.
        self.shape.numbers() == 1
            && !negative.message.is_empty()
            && self.outcomes[&self.unit.point_near(FAR[0])].way() == way
            && others.all(|other| other != way)
    }

    /// The first and the last number of a menu, as in `1) Add  2) Bill  0) Quit` or `(0=no, 1=yes)`.
    fn offered(&self) -> Option<(i64, i64)> {
        let outcome = self.outcomes.values().next().filter(|_| self.shape.0 == [Field::Whole])?;
        let asked = &outcome.walk.turns.get(outcome.at - 1)?.output;
        let label = |word: &str| {
            let (number, rest) = word.trim_start_matches(['(', '[']).split_at_checked(1)?;
            number.parse::<i64>().ok().filter(|_| [")", ".", "]"].contains(&rest) || rest.starts_with('='))
        };
        let labels = BTreeSet::from_iter(asked.split_whitespace().filter_map(label));
        let (first, last) = (*labels.first()?, *labels.last()?);
        (first < last && labels.len() as i64 == last - first + 1).then_some((first, last))
    }

    /// A count of things to type stays small.
    fn usual_highest(&self, anchor: i64, most: i64) -> i64 {
        let ordinary = self.unit.point_near(if self.is_a_count(anchor) { MOST_ITEMS } else { USUAL_HIGHEST });
        let usual = if anchor > ordinary { 2 * anchor } else { ordinary };
        let fits = |point: &i64| self.outcomes[point].walk.ends() || !self.outcomes[&anchor].walk.ends();
        let tried = Vec::from_iter(self.outcomes.range(anchor..=usual.min(most)).map(|(point, _)| *point));
        if tried.iter().all(fits) {
            usual.min(most)
        } else {
            tried.into_iter().take_while(fits).last().unwrap_or(anchor)
        }
    }

    /// Whether the next question comes more often for each greater number.
    fn is_a_count(&self, anchor: i64) -> bool {
        let times_asked = |outcome: &Rc<Outcome>| {
            let mut later = outcome.walk.turns.iter().skip(outcome.at).filter_map(|turn| turn.asks.as_ref());
            later.next().map_or(0, |next| 1 + later.filter(|asking| *asking == next).count())
        };
        let times = Vec::from_iter(self.outcomes.range(anchor..).take(COUNTS_TRIED).map(|(_, it)| times_asked(it)));
        times.len() == COUNTS_TRIED && times.is_sorted_by(|fewer, more| fewer < more)
    }

    /// Dividing by 60 is no branch, but shows only in numbers far beyond that.
    fn dividend(&mut self, anchor: i64) -> Result<Option<i64>> {
        let Some(divisor) = self.trials.clues().divisor.filter(|_| self.shape.0 == [Field::Whole]) else {
            return Ok(None);
        };
        let point = self.unit.point_near((10.0 * divisor * divisor).min(HIGHEST_DIVIDEND));
        self.try_point(point)?;
        let (small, large) = (&self.outcomes[&anchor], &self.outcomes[&point]);
        let is_alike = large.walk.typed.len() == small.walk.typed.len()
            && large.output().len() <= MOST_GROWTH * small.output().len();
        Ok((divisor > 2.0 && is_alike && self.fate(point) == Fate::Taken).then_some(point))
    }

    /// Twenty cases are few for a program that reads one number. It gets a hundred, if its results stay small.
    fn hundred(&mut self, anchor: i64) -> Result<Option<i64>> {
        let is_all_it_reads = |outcome: &Outcome| outcome.walk.ends() && outcome.walk.typed.len() == 1;
        if self.shape.0 != [Field::Whole] || !is_all_it_reads(&self.outcomes[&anchor]) {
            return Ok(None);
        }
        // A result that has overflowed may be short again, so the way there is tried too.
        for point in (1..=5).map(|step| step * USUAL_HIGHEST as i64) {
            self.try_point(point)?;
            let (small, large) = (&self.outcomes[&anchor], &self.outcomes[&point]);
            let lines = small.output().lines().count().max(1);
            let stays_small = large.output().len() <= small.output().len() + MOST_ADDED_DIGITS * lines;
            if !(is_all_it_reads(large) && stays_small && self.fate(point) == Fate::Taken) {
                return Ok(None);
            }
        }
        Ok(Some(100))
    }

    /// The solution takes `least..=most`, and the draft types `low..=high`.
    fn spares(&self, [least, low, high, most]: [i64; 4], taken: &[i64]) -> Vec<Form> {
        let mut spares = Vec::new();
        let mut reached = high;
        let doubled = self.trials.clues().numbers.iter().map(|number| self.unit.point_near(2.0 * number));
        let mut tops = Vec::from_iter(doubled.chain([100.0, 1000.0].map(|number| self.unit.point_near(number))));
        tops.sort_unstable();
        let ends_usually = self.outcomes.get(&low).is_none_or(|outcome| outcome.walk.ends());
        let is_a_count = ends_usually && self.outcomes.get(&most).is_some_and(|outcome| !outcome.walk.ends());
        let is_unbounded = self.outcomes.keys().next_back() == Some(&most);
        for top in tops.into_iter().map(|top| if is_unbounded { top } else { top.min(most) }) {
            if top > reached + reached / 2 && !is_a_count {
                spares.push(self.form(low, top));
                reached = top;
            }
        }
        if self.unit.decimals > 0 && least < low {
            spares.push(self.form(least.max(1), 2 * low));
        }
        if least <= 0 && low > 0 {
            spares.push(if self.shape.numbers() > 1 { self.form(0, low + 1) } else { self.form(0, 0) });
        }
        if least < 0 && low >= 0 {
            let bottom = least.max(-high.max(self.unit.point_near(USUAL_HIGHEST)));
            spares.push(self.form(bottom, if self.shape.numbers() > 1 { high } else { -1 }));
        }
        let apart = taken.iter().filter(|point| !(least..=most).contains(*point));
        spares.extend(apart.map(|point| self.form(*point, *point)).take(MOST_APART));
        spares
    }
}

/// Of the numbers that are taken beyond a refused one.
const MOST_APART: usize = 8;
