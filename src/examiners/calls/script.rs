//! Sequences of calls, and the lines in which scenarios and replays spell them.

use anyhow::Result;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::member::{Member, Role};
use crate::base::text;
use crate::base::toml_file::TomlFile;
use crate::judge::trials::scenario::{Scenario, scenario_file};
use crate::judge::values::literal::LiteralParser;
use crate::model::notation::{self, PLAIN_WORDS};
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
        fn within(value: &Value) -> Vec<Slot> {
            match value {
                Value::Object(slot) => vec![*slot],
                _ => value.parts().into_iter().flat_map(within).collect(),
            }
        }
        self.on.into_iter().chain(self.args.iter().flat_map(within)).collect()
    }

    fn spell(&self, members: &[Member]) -> String {
        let member = &members[self.member];
        let keep = self.keep.map(|slot| format!("{}=", notation::variable(slot))).unwrap_or_default();
        let owner = match self.on {
            Some(slot) => format!("{}.", notation::variable(slot)),
            None if member.role == Role::Function && !member.class.is_empty() => format!("{}.", member.class),
            None => String::new(),
        };
        let args: Vec<String> = self.args.iter().map(|value| notation::spell(value, PLAIN_WORDS)).collect();
        let args = if member.role == Role::Field { String::new() } else { format!("({})", args.join(",")) };
        format!("{keep}{owner}{}{args}", member.name)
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
    let objects = steps.iter().filter_map(|step| Some((step.keep?, members[step.member].makes.as_ref()?)));
    let objects: std::collections::BTreeMap<Slot, &String> = objects.collect();
    let getters = |(slot, class): (Slot, &String)| -> Vec<Step> {
        let is_getter = |member: &Member| member.is_getter && member.is_generated && member.class == *class;
        let getters = (0..members.len()).filter(|index| is_getter(&members[*index]));
        getters.map(|member| Step { member, on: Some(slot), args: Vec::new(), keep: None }).collect()
    };
    objects.into_iter().flat_map(getters).collect()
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
    let mut parser = Parser { members, variables: Vec::new(), classes: Vec::new(), steps: Vec::new() };
    for (index, line) in lines.enumerate() {
        parser.line(line).map_err(|problem| (index, problem))?;
    }
    if parser.steps.is_empty() { Err((0, "give at least one call".to_owned())) } else { Ok(parser.steps) }
}

struct Parser<'a> {
    members: &'a [Member],
    /// By slot, as are their classes.
    variables: Vec<String>,
    classes: Vec<&'a str>,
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
        let args = reader.take("(").then(|| reader.values(")")).transpose()?;
        if !reader.take(";") && !reader.rest().is_empty() {
            return Err(reader.expected("`;` or the end"));
        }
        let length = text.len() - reader.rest().len();
        let class = on.map(|slot| self.classes[usize::from(slot)]).or(owner);
        let member = self.member(class, on.is_some(), name, args.as_deref())?;
        let keep = variable.map(|variable| self.keep(variable, member)).transpose()?;
        Ok((Step { member, on, args: args.unwrap_or_default(), keep }, length))
    }

    fn member(
        &self,
        class: Option<&str>,
        on_object: bool,
        name: &str,
        args: Option<&[Value]>,
    ) -> Result<usize, String> {
        let is_in_reach =
            |member: &Member| member.needs_object() == on_object && class.is_none_or(|class| member.class == class);
        let in_reach = || self.members.iter().enumerate().filter(|(_, member)| is_in_reach(member));
        let named = || in_reach().filter(|(_, member)| member.name == name);
        let Some((_, first)) = named().next() else {
            let hint = text::suggestion(name, in_reach().map(|(_, member)| member.name.as_str()));
            let place = if on_object { "of this object" } else { "that is called without an object" };
            return Err(format!("`members` in lab.toml has no `{name}` {place}.{hint}"));
        };
        let takes = |member: &Member| match args {
            Some(args) => member.role != Role::Field && member.parameters.len() == args.len(),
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
        let class = member.makes.as_deref();
        let class = class.ok_or(format!("`{}` makes no object of the lab's, so nothing can be kept", member.name))?;
        let slot = self.variables.iter().position(|known| *known == variable).unwrap_or(self.variables.len());
        if slot == self.variables.len() {
            self.variables.push(variable);
            self.classes.push(class);
        }
        self.classes[slot] = class;
        if slot < MOST_OBJECTS { Ok(slot as Slot) } else { Err(format!("keep at most {MOST_OBJECTS} objects")) }
    }
}
