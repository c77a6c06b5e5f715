//! Sequences of calls, and the lines in which scenarios and replays spell them.

use anyhow::Result;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::member::{Member, Role};
use crate::base::text;
use crate::base::toml_file::TomlFile;
use crate::judge::trials::scenario::{Scenario, scenario_file};
use crate::judge::values::literal::LiteralParser;
use crate::model::notation;
use crate::model::value::{Slot, Value};

const MOST_STEPS: usize = 5000;
pub const MOST_OBJECTS: usize = 100;
const LONGEST_LOOP: usize = 4;
const FEWEST_TURNS: usize = 4;

scenario_file! {
    /// Calls whose results are compared with the reference's.
    #[schemars(rename = "CallsScenario")]
    {
        /// One call a line, as in `a = Card("Work", 100)`, `a.ride(2)` or `20 times: a.topUp(5); a.ride(1)`.
        calls: Vec<String>,
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    /// Its place among the lab's members.
    pub member: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub on: Option<Slot>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub args: Vec<Value>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub keep: Option<Slot>,
}

impl Step {
    /// It neither takes nor makes an object.
    pub fn stands_alone(&self) -> bool {
        self.keep.is_none() && self.objects().is_empty()
    }

    /// The objects that it needs.
    pub fn objects(&self) -> Vec<Slot> {
        let slot = |value: &Value| if let Value::Object(slot) = value { Some(*slot) } else { None };
        self.on.into_iter().chain(self.args.iter().flat_map(Value::with_all_parts).filter_map(slot)).collect()
    }

    /// The member's own arguments, and those of each call of its result.
    pub fn arguments(&self, member: &Member) -> (&[Value], Vec<Vec<&Value>>) {
        let (own, rest) = self.args.split_at(self.args.len().min(member.own_parameters().len()));
        (own, rest.iter().flat_map(Value::items).map(Value::parts).collect())
    }

    fn spell(&self, members: &[Member]) -> String {
        let member = &members[self.member];
        let keep = self.keep.map(|slot| format!("{}=", notation::variable(slot))).unwrap_or_default();
        let owner = match self.on {
            Some(slot) => format!("{}.", notation::variable(slot)),
            None if member.role == Role::Function && !member.class.is_empty() => format!("{}.", member.class),
            None => String::new(),
        };
        let list =
            |values: Vec<&Value>| format!("({})", Vec::from_iter(values.into_iter().map(notation::scripted)).join(","));
        let (own, of_result) = self.arguments(member);
        let args = match (member.role, own) {
            (Role::Field, _) => String::new(),
            (Role::Assignment, [value]) => format!("={}", notation::scripted(value)),
            _ => list(own.iter().collect()),
        };
        let of_result = Vec::from_iter(of_result.into_iter().map(list)).join(",");
        format!("{keep}{owner}{}{args}{of_result}", member.name)
    }
}

/// Without the steps that need an object which no step before them makes.
pub fn without_orphans(steps: impl IntoIterator<Item = Step>) -> Vec<Step> {
    let mut made = Vec::new();
    let is_possible = |step: &Step| {
        let is_possible = step.objects().iter().all(|slot| made.contains(slot));
        made.extend(step.keep.filter(|_| is_possible));
        is_possible
    };
    steps.into_iter().filter(is_possible).collect()
}

/// Every getter of every object that `steps` make.
pub fn getters_after(steps: &[Step], members: &[Member]) -> Vec<Step> {
    calls_of_all(steps, members, |member| member.is_getter)
}

/// The call that frees each object which is left.
pub fn endings_after(steps: &[Step], members: &[Member]) -> Vec<Step> {
    calls_of_all(steps, members, |member| member.native.frees)
}

fn calls_of_all(steps: &[Step], members: &[Member], is_meant: fn(&Member) -> bool) -> Vec<Step> {
    let mut objects = std::collections::BTreeMap::<Slot, &Member>::new();
    for step in steps {
        objects.retain(|slot, _| !members[step.member].native.frees || step.on != Some(*slot));
        objects.extend(step.keep.map(|slot| (slot, &members[step.member])));
    }
    let calls = |(slot, maker): (Slot, &Member)| -> Vec<Step> {
        let is_own = |member: &Member| is_meant(member) && member.is_generated && maker.makes_a(&member.class);
        let own = (0..members.len()).filter(|index| is_own(&members[*index]));
        own.map(|member| Step { member, on: Some(slot), args: Vec::new(), keep: None }).collect()
    };
    objects.into_iter().flat_map(calls).collect()
}

/// Stretches, each with the number of times that it comes in a row.
pub fn loops<T: PartialEq>(mut items: &[T]) -> Vec<(&[T], usize)> {
    let mut stretches = Vec::new();
    while !items.is_empty() {
        let turns = |length: usize| items.chunks_exact(length).take_while(|turn| *turn == &items[..length]).count();
        let found = (1..=LONGEST_LOOP).map(|length| (length, turns(length))).find(|(_, turns)| *turns >= FEWEST_TURNS);
        let (length, turns) = found.unwrap_or((1, 1));
        stretches.push((&items[..length], turns));
        items = &items[length * turns..];
    }
    stretches
}

pub fn spell(steps: &[Step], members: &[Member]) -> Vec<String> {
    let line = |(body, turns): (&[Step], usize)| {
        let body = body.iter().map(|step| step.spell(members)).collect::<Vec<_>>().join(";");
        if turns == 1 { body } else { format!("{turns} times:{body}") }
    };
    loops(steps).into_iter().map(line).collect()
}

pub fn load(name: String, file: &TomlFile, members: &[Member]) -> Result<Scenario<Vec<Step>>> {
    let ScenarioFile { about, hidden, calls, .. } = file.parse()?;
    let script = parse(calls.iter().map(String::as_str), members)
        .map_err(|(line, problem)| file.error_at(&["calls", &line.to_string()], &problem))?;
    Ok(Scenario { name, about, hidden, script })
}

/// A problem comes with the index of its line.
pub fn parse<'a>(lines: impl Iterator<Item = &'a str>, members: &[Member]) -> Result<Vec<Step>, (usize, String)> {
    let mut parser = Parser { members, variables: Vec::new(), makers: Vec::new(), steps: Vec::new() };
    for (index, line) in lines.enumerate() {
        parser.line(line).map_err(|problem| (index, problem))?;
    }
    if parser.steps.is_empty() { Err((0, "give at least one call".to_owned())) } else { Ok(parser.steps) }
}

/// As in `(1),(2)` after a call, with or without the name of the method that is called.
fn result_calls(reader: &mut LiteralParser<'_>) -> Result<Option<Value>, String> {
    if reader.take(".") {
        reader.word();
    }
    let mut calls = Vec::new();
    while reader.take("(") {
        calls.push(Value::Tuple(reader.values(")")?));
        if !reader.take(",") {
            break;
        }
    }
    Ok((!calls.is_empty()).then_some(Value::List(calls)))
}

struct Parser<'a> {
    members: &'a [Member],
    /// By slot, as are the members that have made them.
    variables: Vec<String>,
    makers: Vec<&'a Member>,
    steps: Vec<Step>,
}

impl Parser<'_> {
    fn line(&mut self, line: &str) -> Result<(), String> {
        let counted = line.split_once("times:").and_then(|(turns, rest)| Some((turns.trim().parse().ok()?, rest)));
        let (turns, mut rest): (usize, _) = counted.unwrap_or((1, line));
        let mut body = Vec::new();
        while !rest.trim().is_empty() {
            let (step, length) = self.step(rest.trim())?;
            rest = &rest.trim()[length..];
            body.push(step);
        }
        if turns > MOST_STEPS || self.steps.len() + turns * body.len() > MOST_STEPS {
            return Err(format!("a scenario makes at most {MOST_STEPS} calls"));
        }
        (0..turns).for_each(|_| self.steps.extend_from_slice(&body));
        Ok(())
    }

    /// The first call of `text`, and how many bytes it takes.
    fn step(&mut self, text: &str) -> Result<(Step, usize), String> {
        let mut reader = LiteralParser::new(text, &self.variables);
        let mut name = reader.word();
        let variable = reader.take("=").then(|| std::mem::replace(&mut name, reader.word()).to_owned());
        if name == "new" {
            name = reader.word();
        }
        let owner = reader.take(".").then(|| std::mem::replace(&mut name, reader.word()));
        if name.is_empty() {
            return Err(reader.expected("the name of a member"));
        }
        let is_class = |owner: &&str| self.members.iter().any(|member| member.class == *owner);
        let on = owner.filter(|owner| !is_class(owner)).map(|owner| reader.slot(owner)).transpose()?;
        let given = if on.is_some() && reader.take("=") {
            Some(vec![(None, reader.value()?)])
        } else {
            reader.take("(").then(|| reader.arguments()).transpose()?
        };
        let (keywords, mut args): (Vec<_>, Vec<_>) = given.iter().flatten().cloned().unzip();
        args.extend(result_calls(&mut reader)?);
        if !reader.take(";") && !reader.rest().is_empty() {
            return Err(reader.expected("`;` or the end"));
        }
        let length = text.len() - reader.rest().len();
        let member = self.member(owner, on, name, given.is_some().then_some(&args))?;
        let mut pairs = keywords.iter().zip(&self.members[member].parameters);
        if let Some((_, parameter)) = pairs.find(|(keyword, it)| keyword.is_some_and(|name| name != it.name)) {
            return Err(format!("give `{}` here: arguments keep the order of the signature", parameter.name));
        }
        let keep = variable.map(|variable| self.keep(variable, member)).transpose()?;
        Ok((Step { member, on, args, keep }, length))
    }

    fn member(
        &self,
        owner: Option<&str>,
        on: Option<Slot>,
        name: &str,
        args: Option<&[Value]>,
    ) -> Result<usize, String> {
        let is_in_reach = |member: &Member| match on {
            Some(slot) => member.needs_object() && self.makers[usize::from(slot)].makes_a(&member.class),
            None => !member.needs_object() && owner.is_none_or(|class| member.class == class),
        };
        let in_reach = || self.members.iter().enumerate().filter(|(_, member)| is_in_reach(member));
        let named = || in_reach().filter(|(_, member)| member.name == name);
        let Some((_, first)) = named().next() else {
            let hint = text::suggestion(name, in_reach().map(|(_, member)| member.name.as_str()));
            let place = if on.is_some() { "of this object" } else { "that is called without an object" };
            return Err(format!("`members` in lab.toml has no `{name}` {place}.{hint}"));
        };
        let takes = |member: &Member| match args {
            Some([.., last]) if member.passing.result_method.is_some() && last.items().is_empty() => false,
            Some(args) => member.role != Role::Field && member.argument_counts().contains(&args.len()),
            None => member.role == Role::Field,
        };
        // Overloads with as many parameters are told apart by the values that each takes.
        let misfits = |member: &Member| {
            let pairs = member.parameters.iter().zip(args.unwrap_or_default());
            pairs.filter(|(parameter, value)| !parameter.domain.as_ref().is_some_and(|it| it.admits(value))).count()
        };
        let best = named().filter(|(_, member)| takes(member)).min_by_key(|(_, member)| misfits(member));
        best.map(|(index, _)| index).ok_or(format!("these are not the arguments of `{}`", first.heading()))
    }

    fn keep(&mut self, variable: String, member: usize) -> Result<Slot, String> {
        let member = &self.members[member];
        member
            .makes
            .as_ref()
            .ok_or(format!("`{}` makes no object of the lab's, so nothing can be kept", member.name))?;
        let slot = self.variables.iter().position(|known| *known == variable).unwrap_or(self.variables.len());
        if slot == self.variables.len() {
            self.variables.push(variable);
            self.makers.push(member);
        }
        self.makers[slot] = member;
        if slot < MOST_OBJECTS { Ok(slot as Slot) } else { Err(format!("keep at most {MOST_OBJECTS} objects")) }
    }
}
