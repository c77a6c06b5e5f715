//! Makes up sequences of calls.

use super::growth::Input;
use super::member::{Member, Role};
use super::script::{self, MOST_OBJECTS, Step};
use crate::judge::values::domain::Domain;
use crate::judge::values::draw::{self, Dice, Supplier, TRIES};
use crate::model::value::{Slot, Value};

/// With more, few calls would meet the same object.
const USUAL_OBJECTS: usize = 3;
const SHARE_ASKED_AGAIN: f64 = 0.35;
const SHARE_MADE_ALIKE: f64 = 0.6;
const MOST_CALLS_AFTER_FILLING: usize = 8;
const CALLS_AT_A_SIZE: usize = 4;
const DEEPEST_CONSTRUCTION: usize = 4;

pub struct Generator<'a> {
    members: &'a [Member],
    dice: Dice<'a>,
    steps: Vec<Step>,
    /// What has made the object in each slot.
    objects: Vec<&'a Member>,
    depth: usize,
    /// How often an argument is one that its object was given before.
    share_asked_again: f64,
    /// No second object of a class is made unless it must be.
    keeps_to_one: bool,
    /// A member, the places of some of its arguments, and the size that those are to have.
    sized: Option<(usize, Vec<usize>, usize)>,
    /// The first argument of every call that can take it.
    key: Option<Value>,
}

impl<'a> Generator<'a> {
    pub fn new(members: &'a [Member], dice: Dice<'a>) -> Self {
        Self {
            members,
            dice,
            steps: Vec::new(),
            objects: Vec::new(),
            depth: 0,
            share_asked_again: SHARE_ASKED_AGAIN,
            keeps_to_one: false,
            sized: None,
            key: None,
        }
    }

    /// Each sequence leaves some members out, so that one which is missing or wrong does not spoil them all.
    pub fn sequence(mut self, number: usize, longest: usize) -> Vec<Step> {
        let is_drawn = |index: &usize| self.members[*index].is_drawn();
        let all: Vec<usize> = (0..self.members.len()).filter(is_drawn).collect();
        let Some(first) = all.get(number % all.len().max(1)).copied() else { return Vec::new() };
        let mut chosen = vec![first];
        if self.dice.rng.usize(..3) > 0 {
            chosen.extend(all.into_iter().filter(|_| self.dice.rng.usize(..3) > 0));
        }
        // What is put into one object must meet what asks for it.
        self.keeps_to_one = self.dice.rng.bool();
        let most_objects = if self.keeps_to_one { 1 } else { USUAL_OBJECTS };
        let length = draw::count(1, longest, self.dice.scale.sqrt(), &mut self.dice.rng);
        for _ in 0..TRIES * length {
            let member = chosen[self.dice.rng.usize(..chosen.len())];
            let is_crowded = self.members[member].role == Role::Constructor && self.objects.len() >= most_objects;
            if self.steps.len() < length && !is_crowded {
                self.call(member);
            }
        }
        self.steps
    }

    /// Puts `size` things into a new object, asks for them again, and does so once more after one further thing.
    /// `None` if the arguments cannot be made.
    pub fn filling(mut self, filler: usize, size: usize, then: usize) -> Option<Vec<Step>> {
        (self.share_asked_again, self.keeps_to_one) = (0.0, true);
        for _ in 0..size {
            self.call(filler)?;
        }
        // The first call may be one too many for the object, so its arguments are new.
        self.call(then)?;
        if then != filler {
            self.ask_again(then, size)?;
            self.call(filler)?;
            self.ask_again(then, size)?;
        }
        Some(self.steps)
    }

    /// Takes a thing out before it fills an object, so that a ring has wrapped round by the time that it is full.
    pub fn refilling(mut self, filler: usize, size: usize, taker: usize) -> Option<Vec<Step>> {
        (self.share_asked_again, self.keeps_to_one) = (0.0, true);
        [filler, filler, taker].into_iter().try_for_each(|member| self.call(member))?;
        for _ in 0..size {
            self.call(filler)?;
        }
        self.ask_again(taker, size + 1)?;
        Some(self.steps)
    }

    /// Puts a thing into a new object twice, with any further arguments new, and asks for it twice.
    pub fn repeating(mut self, filler: usize, then: usize) -> Option<Vec<Step>> {
        (self.share_asked_again, self.keeps_to_one) = (0.0, true);
        self.call(filler)?;
        self.key = self.steps.last()?.args.first().cloned();
        [filler, then, then].into_iter().try_for_each(|member| self.call(member))?;
        Some(self.steps)
    }

    /// Calls on an input of one size, and how many of the last ones are to be measured. `None` if there is no such input.
    pub fn at_size(mut self, member: usize, input: &Input, size: usize) -> Option<(Vec<Step>, usize)> {
        (self.share_asked_again, self.keeps_to_one, self.dice.is_even) = (0.0, true, true);
        match input {
            // As many again, so that an array which doubles now and then costs little on average.
            Input::Filled(filler) => {
                (0..size).try_for_each(|_| self.call(*filler))?;
                (0..size).try_for_each(|_| self.call(member))?;
                Some((self.steps, size))
            }
            Input::Arguments { of, places } => {
                self.sized = Some((*of, places.clone(), size));
                if *of != member {
                    self.call(*of)?;
                }
                (0..CALLS_AT_A_SIZE).try_for_each(|_| self.call(member))?;
                Some((self.steps, CALLS_AT_A_SIZE))
            }
        }
    }

    fn ask_again(&mut self, member: usize, size: usize) -> Option<()> {
        self.share_asked_again = 1.0;
        let made = (0..size.min(MOST_CALLS_AFTER_FILLING)).try_for_each(|_| self.call(member));
        self.share_asked_again = 0.0;
        made
    }

    /// Now and then, what an object was given before. Only then does a search find anything, or a repeat show.
    fn earlier_argument(&mut self, domain: &Domain, on: Option<Slot>) -> Option<Value> {
        if on.is_none() || self.dice.rng.f64() >= self.share_asked_again {
            return None;
        }
        let arguments = self.steps.iter().filter(|step| step.on == on || step.keep == on).flat_map(|step| &step.args);
        let values = arguments.flat_map(|argument| argument.parts().into_iter().chain([argument]));
        let fitting: Vec<&Value> =
            values.filter(|value| !matches!(value, Value::Object(_)) && domain.admits(value)).collect();
        self.dice.rng.choice(fitting).cloned()
    }

    /// Objects that meet each other are often made alike, or alike but for one argument. Only then is one equal to another.
    fn copied_arguments(&mut self, index: usize) -> Vec<Option<Value>> {
        let made = &self.members[index];
        let takes_its_kind = |member: &Member| {
            let mut domains = member.parameters.iter().flat_map(|parameter| &parameter.domain);
            domains.any(|domain| matches!(domain, Domain::Object { class, .. } if made.makes_a(class)))
        };
        let is_compared = made.role == Role::Constructor && self.members.iter().any(takes_its_kind);
        let Some(model) = self.steps.iter().rfind(|step| is_compared && step.member == index) else {
            return Vec::new();
        };
        if self.dice.rng.f64() >= SHARE_MADE_ALIKE {
            return Vec::new();
        }
        let other = self.dice.rng.usize(..=model.args.len());
        model.args.iter().enumerate().map(|(place, value)| (place != other).then(|| value.clone())).collect()
    }

    /// `None` if the arguments cannot be made.
    fn call(&mut self, index: usize) -> Option<()> {
        let member = &self.members[index];
        let on = if member.needs_object() { Some(self.object(&member.class, None)?) } else { None };
        let counts = member.argument_counts();
        let count = if counts.start() < counts.end() { self.dice.rng.usize(counts) } else { *counts.end() };
        let copied = self.copied_arguments(index);
        let args = member.parameters[..count].iter().enumerate().map(|(place, parameter)| {
            let domain = parameter.domain.as_ref()?;
            match self.sized {
                Some((of, ref places, size)) if of == index && places.contains(&place) => {
                    draw::of_size(self, domain, size)
                }
                _ if place == 0 && on.is_some() && self.key.as_ref().is_some_and(|key| domain.admits(key)) => {
                    self.key.clone()
                }
                _ if copied.get(place).is_some_and(Option::is_some) => copied[place].clone(),
                _ => self.earlier_argument(domain, on).or_else(|| draw::value(self, domain, on)),
            }
        });
        let mut args: Vec<Value> = args.collect::<Option<_>>()?;
        member.measure(&mut args);
        let is_kept = member.makes.is_some() && self.objects.len() < MOST_OBJECTS;
        let keep = is_kept.then_some(self.objects.len() as Slot);
        self.objects.extend(is_kept.then_some(member));
        self.steps.push(Step { member: index, on, args, keep });
        Some(())
    }
}

impl<'a> Supplier<'a> for Generator<'a> {
    fn dice(&mut self) -> &mut Dice<'a> {
        &mut self.dice
    }

    fn object(&mut self, class: &str, other_than: Option<Slot>) -> Option<Slot> {
        let slots = (0..self.objects.len() as Slot).filter(|slot| self.objects[usize::from(*slot)].makes_a(class));
        let slots: Vec<Slot> = slots.filter(|slot| Some(*slot) != other_than).collect();
        let wants_another = !self.keeps_to_one && self.objects.len() < USUAL_OBJECTS && self.dice.rng.usize(..8) == 0;
        if (!slots.is_empty() && !wants_another) || self.depth >= DEEPEST_CONSTRUCTION {
            return self.dice.rng.choice(slots);
        }
        let makes = |member: &Member| member.role == Role::Constructor && member.is_generated && member.makes_a(class);
        let constructors: Vec<usize> = (0..self.members.len()).filter(|index| makes(&self.members[*index])).collect();
        let constructor = self.dice.rng.choice(constructors)?;
        self.depth += 1;
        let made = self.call(constructor);
        self.depth -= 1;
        made.and_then(|()| self.steps.last()?.keep)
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
    all.extend(script::endings_after(steps, members));
    all
}
