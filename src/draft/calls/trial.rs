//! Calls each member a few times, to find the kinds that untyped parameters take and what a call does besides returning.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow};

use super::entry::{Behaviour, Entry};
use super::kind::Kind;
use super::members::{Member, Role};
use crate::base::interrupt;
use crate::judge::values::domain::Scope;
use crate::judge::values::draw::{self, Dice, Supplier};
use crate::model::library::{Library, Observation, Request, Target};
use crate::model::notation;
use crate::model::outline::{ClassOutline, simple_name};
use crate::model::subject::Stop;
use crate::model::value::{Slot, Value};

const SAMPLES: u64 = 12;
/// A member that has answered none of so many is given up.
const SAMPLES_IN_VAIN: u64 = 8;
const MOST_COMBINATIONS: usize = 400;
/// Once a function takes some kinds but always answers the same, so many others are tried.
const MOST_FURTHER_COMBINATIONS: usize = 12;
/// An object is made of others at most so deep.
const DEEPEST: usize = 2;

pub struct Trial<'a> {
    pub library: &'a mut dyn Library,
    pub classes: Vec<ClassOutline>,
}

/// The calls of one sample, of which the last is the one on trial.
struct Sample<'a> {
    entries: &'a [Entry],
    dice: Dice<'a>,
    calls: Vec<(&'a Member, Option<Slot>, Vec<Value>)>,
    depth: usize,
}

impl<'a> Supplier<'a> for Sample<'a> {
    fn dice(&mut self) -> &mut Dice<'a> {
        &mut self.dice
    }

    fn object(&mut self, class: &str, _: Option<Slot>) -> Option<Slot> {
        let constructors = || self.entries.iter().filter(|entry| entry.member.role == Role::Constructor);
        // An abstract class has none, and any of the solution's may be its child.
        let maker = constructors().find(|entry| entry.member.class == class).or_else(|| constructors().next())?;
        self.depth += 1;
        let slot = (self.depth <= DEEPEST).then(|| self.call(maker)).flatten();
        self.depth -= 1;
        slot
    }
}

impl<'a> Sample<'a> {
    fn call(&mut self, Entry { member, spans, .. }: &'a Entry) -> Option<Slot> {
        let needs_object = matches!(member.role, Role::Method | Role::Setter);
        let on = if needs_object { Some(self.object(&member.class, None)?) } else { None };
        let classes = Vec::from_iter(self.entries.iter().map(|entry| entry.member.class.clone()));
        let mut args = Vec::new();
        for (parameter, span) in member.parameters.iter().zip(spans) {
            let form: toml::Value = parameter.kind.as_ref()?.form(&span.ordinary()).parse().ok()?;
            let domain = Scope { named: &BTreeMap::new(), classes: &classes }.read(&form).ok()?;
            args.push(draw::value(self, &domain, None)?);
        }
        self.calls.push((member, on, args));
        Slot::try_from(self.calls.len() - 1).ok()
    }
}

impl Trial<'_> {
    /// Its class and its parameters' types, as the running program has them.
    fn outline<'m>(&'m self, member: &'m Member) -> Option<(&'m str, &'m str, &'m [String])> {
        const UNTYPED: &[String] = &[String::new()];
        let class = self.classes.iter().find(|class| simple_name(&class.name) == member.class)?;
        if member.role == Role::Setter {
            return Some((&class.name, &member.name, UNTYPED));
        }
        let all = if member.role == Role::Constructor { &class.constructors } else { &class.methods };
        let namesakes = all.iter().filter(|it| it.name == member.name || member.role == Role::Constructor);
        let fitting = namesakes.filter(|it| it.parameters.len() == member.parameters.len());
        let likeness = |types: &[String]| {
            types.iter().zip(&member.parameters).filter(|(own, it)| it.type_name.starts_with(simple_name(own))).count()
        };
        let found = fitting.max_by_key(|it| likeness(&it.parameters))?;
        Some((&class.name, &found.name, &found.parameters))
    }

    /// The arguments of the last call, and what was seen of it. `None` if it could not be made.
    fn sample(&mut self, entries: &[Entry], at: usize, seed: u64) -> Result<Option<(Vec<Value>, Observation)>> {
        let dice = Dice::new(&[], seed, 1.0);
        let mut sample = Sample { entries, dice, calls: Vec::new(), depth: 0 };
        if sample.call(&entries[at]).is_none() {
            return Ok(None);
        }
        let mut outlines = Vec::new();
        for (member, ..) in &sample.calls {
            let Some((class, name, parameters)) = self.outline(member) else { return Ok(None) };
            outlines.push((class.to_owned(), name.to_owned(), parameters.to_vec()));
        }
        let mut requests = Vec::new();
        for (slot, ((member, on, args), (class, name, parameters))) in (0..).zip(sample.calls.iter().zip(&outlines)) {
            let is_made = member.role == Role::Constructor;
            let target = match member.role {
                Role::Constructor => Target::Constructor,
                Role::Setter => on.map_or(Target::Function, Target::Assignment),
                _ => on.map_or(Target::Function, Target::Method),
            };
            requests.push(Request {
                target,
                class,
                name,
                parameters,
                args,
                keep: is_made.then_some(slot),
                passing: None,
            });
        }
        self.library.reset(seed)?;
        let seen = self.library.observe(&requests)?;
        let is_whole = seen.len() == requests.len() && seen.iter().rev().skip(1).all(|it| it.outcome.is_ok());
        let args = requests.last().map(|request| request.args.to_vec()).unwrap_or_default();
        Ok(seen.into_iter().last().filter(|_| is_whole).map(|seen| (args, seen)))
    }

    pub fn behaviour(&mut self, entries: &[Entry], at: usize) -> Result<Behaviour> {
        interrupt::check()?;
        let (member, mut behaviour) = (&entries[at].member, Behaviour::default());
        for seed in 0..SAMPLES {
            if seed == SAMPLES_IN_VAIN && behaviour.answered == 0 {
                break;
            }
            let Some((args, seen)) = self.sample(entries, at, seed)? else { continue };
            let is_declared = seen.thrown.iter().any(|class| member.throws.contains(class));
            let is_telling = args.iter().all(|arg| arg.size() != Some(0));
            behaviour.answered += usize::from((seen.outcome.is_ok() || is_declared) && is_telling);
            behaviour.prints |= !seen.printed.is_empty();
            // To sort or reverse an argument on the way to a result is one way among others.
            let has_result = member.gives_value || !seen.printed.is_empty();
            let after = member.parameters.iter().zip(args.iter().zip(&seen.arguments));
            let changed = after.filter(|(it, (before, after))| {
                it.kind.as_ref().is_some_and(Kind::is_collection)
                    && contents(before, has_result) != contents(after, has_result)
            });
            behaviour.changed.extend(changed.map(|(parameter, _)| parameter.name.clone()));
            match &seen.outcome {
                Ok(value) => {
                    behaviour.returned += usize::from(is_telling);
                    let result = format!("{} {}", notation::scripted(value), seen.printed);
                    behaviour.results.extend(is_telling.then_some(result));
                    let is_huge = |part: &&Value| part.integer().is_some_and(|it| i32::try_from(it / 2 * 3).is_err());
                    behaviour.overflows |= value.with_all_parts().iter().any(is_huge);
                    behaviour.gives_collection |= !value.parts().is_empty();
                    behaviour.gives_object |= *value == Value::Other;
                }
                Err(Stop::Over(_)) => return Ok(Behaviour { overflows: true, ..behaviour }),
                Err(_) => {}
            }
        }
        Ok(behaviour)
    }

    /// Gives the member's untyped parameters the first kinds under which most calls are answered.
    pub fn find_kinds(&mut self, entries: &mut [Entry], at: usize, candidates: &[Vec<Kind>]) -> Result<()> {
        let mut combinations = vec![Vec::new()];
        for kinds in candidates {
            let longer =
                combinations.iter().flat_map(|ranks| (0..kinds.len()).map(move |rank| [&ranks[..], &[rank]].concat()));
            combinations = longer.collect();
            combinations.sort_by_key(|ranks: &Vec<usize>| ranks.iter().sum::<usize>());
            combinations.truncate(MOST_COMBINATIONS);
        }
        let assign = |entry: &mut Entry, ranks: &[usize]| {
            for ((parameter, kinds), rank) in entry.member.parameters.iter_mut().zip(candidates).zip(ranks) {
                parameter.kind = Some(kinds[*rank].clone());
            }
        };
        // A constructor takes anything, so the methods that need nothing else show what it wanted.
        let made = Some(entries[at].member.class.clone()).filter(|_| entries[at].member.role == Role::Constructor);
        let is_judge =
            |it: &Member| Some(&it.class) == made.as_ref() && it.role == Role::Method && it.parameters.is_empty();
        let judges = Vec::from_iter((0..entries.len()).filter(|it| *it == at || is_judge(&entries[*it].member)));

        // A function that guards against other types takes anything, and then always gives the same.
        let should_vary = entries[at].member.role == Role::Function && entries[at].member.gives_value;
        let (enough, mut further) = (SAMPLES as usize / 2, 0);
        let mut best = ((false, 0, 0), combinations.first().context("a parameter has no kind")?.clone());
        for ranks in combinations {
            assign(&mut entries[at], &ranks);
            let (mut varies, mut returned, mut answered) = (false, 0, 0);
            for judge in &judges {
                let behaviour = self.behaviour(entries, *judge)?;
                varies |= should_vary && behaviour.results.len() > 1;
                returned += behaviour.returned.min(enough);
                answered += behaviour.answered.min(enough);
            }
            if (varies, returned, answered) > best.0 {
                best = ((varies, returned, answered), ranks);
            }
            let is_taken = returned == judges.len() * enough;
            further += usize::from(is_taken || further > 0);
            if (is_taken && varies == should_vary) || further > MOST_FURTHER_COMBINATIONS {
                break;
            }
        }
        assign(&mut entries[at], &best.1);
        Ok(())
    }
}

fn contents(collection: &Value, in_any_order: bool) -> Vec<String> {
    let mut parts = Vec::from_iter(collection.parts().into_iter().map(notation::scripted));
    if in_any_order || !matches!(collection, Value::List(_)) {
        parts.sort();
    }
    parts
}

pub fn classes(library: &mut dyn Library) -> Result<Vec<ClassOutline>> {
    let why =
        |stop: Stop| crate::judge::trials::stops::explain(&stop).map(|finding| finding.message).unwrap_or_default();
    Ok(library.contents()?.map_err(|stop| anyhow!("it cannot be loaded. {}", why(stop)))?.classes)
}
