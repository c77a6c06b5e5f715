//! Makes up sequences of calls, with arguments that favour ends, zero, ties and the reference's own constants.

use fastrand::Rng;

use super::domain::{self, Domain, Grid};
use super::member::{Member, Role};
use super::pattern::draw_count;
use super::script::{self, MOST_OBJECTS, Step};
use crate::model::objects::{Slot, Value};
use crate::model::source::SourceFile;

/// With more, few calls would meet the same object.
const USUAL_OBJECTS: usize = 3;
/// How often a draw is repeated that has to differ from others, or to be short enough.
const TRIES: usize = 20;
const DEEPEST_CONSTRUCTION: usize = 4;

/// The numbers that the reference spells out.
pub fn constants(sources: &[SourceFile]) -> Vec<Value> {
    let words = sources.iter().flat_map(|file| file.text.split(|c: char| !c.is_alphanumeric() && !"._".contains(c)));
    let numbers = words.filter(|word| word.starts_with(|c: char| c.is_ascii_digit())).map(|word| word.replace('_', ""));
    let mut numbers: Vec<f64> = numbers.filter_map(|word| word.trim_end_matches(['L', 'f']).parse().ok()).collect();
    numbers.sort_by(f64::total_cmp);
    numbers.dedup();
    numbers.into_iter().map(Value::Float).collect()
}

pub struct Generator<'a> {
    members: &'a [Member],
    constants: &'a [Value],
    rng: Rng,
    /// From 0 to 1. Early sequences are small, so that the first failure is easy to read.
    scale: f64,
    steps: Vec<Step>,
    /// The class of the object in each slot.
    objects: Vec<&'a str>,
    /// The numbers and sizes in the sequence so far.
    seen: Vec<Value>,
    depth: usize,
}

impl<'a> Generator<'a> {
    pub fn new(members: &'a [Member], constants: &'a [Value], seed: u64, scale: f64) -> Self {
        let (steps, objects, seen) = (Vec::new(), Vec::new(), Vec::new());
        Self { members, constants, rng: Rng::with_seed(seed), scale, steps, objects, seen, depth: 0 }
    }

    /// Each sequence leaves some members out, so that one which is missing or wrong does not spoil them all.
    pub fn sequence(mut self, number: usize, longest: usize) -> Vec<Step> {
        let is_drawn = |index: &usize| self.members[*index].is_generated && !self.members[*index].is_getter;
        let all: Vec<usize> = (0..self.members.len()).filter(is_drawn).collect();
        let Some(first) = all.get(number % all.len().max(1)).copied() else { return Vec::new() };
        let mut chosen = vec![first];
        if self.rng.usize(..3) > 0 {
            chosen.extend(all.into_iter().filter(|_| self.rng.usize(..3) > 0));
        }
        let length = draw_count(1, longest, self.scale.sqrt(), &mut self.rng);
        for _ in 0..TRIES * length {
            let member = chosen[self.rng.usize(..chosen.len())];
            let is_crowded = self.members[member].role == Role::Constructor && self.objects.len() >= USUAL_OBJECTS;
            if self.steps.len() < length && !is_crowded {
                self.call(member);
            }
        }
        self.steps
    }

    /// `None` if the arguments cannot be made.
    fn call(&mut self, index: usize) -> Option<()> {
        let member = &self.members[index];
        let on = if member.needs_object() { Some(self.object(&member.class, None)?) } else { None };
        let args = member.parameters.iter().map(|parameter| self.draw(parameter.domain.as_ref()?, on));
        let args = args.collect::<Option<_>>()?;
        let class = member.makes.as_deref().filter(|_| self.objects.len() < MOST_OBJECTS);
        let keep = class.map(|_| self.objects.len() as Slot);
        self.objects.extend(class);
        self.steps.push(Step { member: index, on, args, keep });
        Some(())
    }

    fn object(&mut self, class: &str, other_than: Option<Slot>) -> Option<Slot> {
        let slots = (0..self.objects.len() as Slot).filter(|slot| self.objects[usize::from(*slot)] == class);
        let slots: Vec<Slot> = slots.filter(|slot| Some(*slot) != other_than).collect();
        let wants_another = self.objects.len() < USUAL_OBJECTS && self.rng.usize(..8) == 0;
        if (!slots.is_empty() && !wants_another) || self.depth >= DEEPEST_CONSTRUCTION {
            return self.rng.choice(slots);
        }
        let makes = |member: &Member| member.role == Role::Constructor && member.is_generated && member.class == class;
        let constructors: Vec<usize> = (0..self.members.len()).filter(|index| makes(&self.members[*index])).collect();
        let constructor = self.rng.choice(constructors)?;
        self.depth += 1;
        let made = self.call(constructor);
        self.depth -= 1;
        made.and_then(|()| self.steps.last()?.keep)
    }

    fn draw(&mut self, domain: &Domain, on: Option<Slot>) -> Option<Value> {
        let value = match domain {
            Domain::Exactly(value) => value.clone(),
            Domain::Either(choices) => {
                let choice = self.rng.choice(choices)?;
                return self.draw(choice, on);
            }
            Domain::Numbers(grid) => grid.value(self.point(*grid)),
            Domain::Text { pattern, longest } => Value::Text((0..TRIES).find_map(|_| {
                let mut text = String::new();
                pattern.draw(&mut text, *longest, self.scale, &mut self.rng);
                (text.chars().count() <= *longest).then_some(text)
            })?),
            Domain::List { item, size, is_sorted, is_distinct } => {
                let mut items = self.items(item, size, *is_distinct, on)?;
                let arrangement = self.rng.usize(..10);
                if *is_sorted || arrangement < 2 {
                    items.sort_by(domain::order);
                }
                if !is_sorted && arrangement == 0 {
                    items.reverse();
                }
                Value::List(items)
            }
            Domain::Set { item, size } => Value::Set(self.items(item, size, true, on)?),
            Domain::Map { key, item, size } => {
                let keys = self.items(key, size, true, on)?;
                let items = self.items(item, &(keys.len()..=keys.len()), false, on)?;
                Value::Map(keys.into_iter().zip(items).collect())
            }
            Domain::Tuple(parts) => Value::Tuple(parts.iter().map(|part| self.draw(part, on)).collect::<Option<_>>()?),
            Domain::Object { class, may_be_itself } => {
                Value::Object(self.object(class, on.filter(|_| !may_be_itself))?)
            }
        };
        self.seen.extend(match &value {
            Value::Integer(_) | Value::Float(_) => Some(value.clone()),
            _ => value.size().map(|size| Value::Integer(size as i64)),
        });
        Some(value)
    }

    fn items(
        &mut self,
        domain: &Domain,
        size: &std::ops::RangeInclusive<usize>,
        are_distinct: bool,
        on: Option<Slot>,
    ) -> Option<Vec<Value>> {
        let wanted = draw_count(*size.start(), *size.end(), self.scale, &mut self.rng);
        let repeats_in_ten = if are_distinct { 0 } else { [0, 0, 2, 2, 5, 10][self.rng.usize(..6)] };
        let mut items: Vec<Value> = Vec::new();
        for _ in 0..TRIES * wanted {
            if items.len() < wanted {
                let earlier = self.rng.choice(&items).filter(|_| self.rng.usize(..10) < repeats_in_ten).cloned();
                let item = earlier.or_else(|| self.draw(domain, on))?;
                items.extend((!are_distinct || !items.contains(&item)).then_some(item));
            }
        }
        size.contains(&items.len()).then_some(items)
    }

    fn point(&mut self, grid: Grid) -> i64 {
        let Grid { low, high, .. } = grid;
        let rng = &mut self.rng;
        let nudge = [0, 0, 0, 1, -1][rng.usize(..5)];
        let recent = &self.seen[self.seen.len().saturating_sub(TRIES)..];
        let among = |values: &[Value], rng: &mut Rng| grid.nearest(rng.choice(values)?);
        let landmark = match rng.usize(..12) {
            0 => Some(low),
            1 => Some(high),
            2 => Some(0),
            3 | 4 => among(recent, rng),
            5 => among(self.constants, rng),
            // What just fills the room between an earlier number and a limit.
            6 => among(self.constants, rng).zip(among(recent, rng)).map(|(limit, used)| limit.saturating_sub(used)),
            7 | 8 => {
                let reach = 1 << rng.u32(1..(high.abs_diff(low) | 4).ilog2().min(62));
                Some(0.clamp(low, high).saturating_add(rng.i64(-reach..=reach)))
            }
            _ => None,
        };
        let near = landmark.map(|point| point.saturating_add(nudge)).filter(|point| grid.holds(*point));
        near.or(landmark.filter(|point| grid.holds(*point))).unwrap_or_else(|| rng.i64(low..=high))
    }
}

/// With getters after each call if it `is_watched`, and else only at the end, since a getter may hide a fault.
pub fn with_getters(steps: &[Step], members: &[Member], is_watched: bool) -> Vec<Step> {
    let mut all = Vec::new();
    for (index, step) in steps.iter().enumerate() {
        all.push(step.clone());
        let is_looked_after = is_watched && !members[step.member].is_getter;
        if is_looked_after || index + 1 == steps.len() {
            all.extend(script::getters_after(&steps[..=index], members));
        }
    }
    all
}
