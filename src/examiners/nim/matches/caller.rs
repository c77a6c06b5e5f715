//! Sets a state on a new object of the student's class, calls one method, and reads the state after it.

use anyhow::{Result, bail};

use super::settings::MethodCase;
use crate::model::library::{Library, Observation, Request, Target};
use crate::model::outline::{ClassOutline, MemberOutline};
use crate::model::subject::Stop;
use crate::model::value::{Slot, Value};

/// The class to call, and the fields that hold its state.
#[derive(Clone)]
pub struct GameClass {
    class: String,
    piles: String,
    pub player: Option<String>,
    /// Each one's types of parameter. With none, objects are made without running any.
    pub constructors: Vec<Vec<String>>,
    counters: Vec<Counter>,
}

/// A field in which a class may keep the number of piles, or of matches left.
#[derive(Clone)]
struct Counter {
    field: String,
    counts_piles: bool,
    counts_matches: bool,
}

pub struct MethodAnswer {
    /// The state after the call.
    pub piles: Vec<i64>,
    pub player: i64,
    pub printed: String,
    /// What it returned, as text.
    pub outcome: Result<String, Stop>,
}

impl MethodAnswer {
    fn stopped(stop: Stop) -> Self {
        Self { piles: Vec::new(), player: 0, printed: String::new(), outcome: Err(stop) }
    }
}

enum Making {
    Made(Made),
    /// Another way may still work.
    Threw(Stop),
    Ended(Stop),
}

/// A new object, and what its piles and counters hold.
struct Made {
    slot: Slot,
    piles: Option<Vec<i64>>,
    counts: Vec<Option<i64>>,
}

impl GameClass {
    pub fn new(class: &ClassOutline, fields: &[&MemberOutline], piles: String, player: Option<String>) -> Self {
        let mut constructors: Vec<&MemberOutline> = class.constructors.iter().collect();
        constructors.sort_by_key(|constructor| (constructor.visibility, constructor.parameters.join(",") + ")"));
        let counter = |field: &&MemberOutline| {
            let named = |words: [&str; 3]| words.iter().any(|word| field.name.to_lowercase().contains(word));
            let (counts_piles, counts_matches) =
                (named(["piles", "pilec", "size"]), named(["total", "left", "remain"]));
            let is_free = field.type_name == "int" && !field.is_final && Some(&field.name) != player.as_ref();
            (is_free && (counts_piles || counts_matches)).then(|| Counter {
                field: field.name.clone(),
                counts_piles,
                counts_matches,
            })
        };
        Self {
            class: class.name.clone(),
            constructors: constructors.into_iter().map(|constructor| constructor.parameters.clone()).collect(),
            counters: fields.iter().filter_map(counter).collect(),
            piles,
            player,
        }
    }

    /// One answer for each call, up to the first that does not come back.
    pub fn call(&self, library: &mut dyn Library, seed: u64, calls: &[MethodCase]) -> Result<Vec<MethodAnswer>> {
        library.reset(seed)?;
        let mut answers = Vec::new();
        for call in calls {
            let (answer, is_last) = match self.make(library, &call.piles)? {
                Making::Made(made) => self.invoke(library, &made, call)?,
                Making::Threw(stop) | Making::Ended(stop) => (MethodAnswer::stopped(stop), true),
            };
            answers.push(answer);
            if is_last {
                break;
            }
        }
        Ok(answers)
    }

    fn request<'a>(&'a self, target: Target, name: &'a str, args: &'a [Value]) -> Request<'a> {
        Request { class: &self.class, name, ..Request::of(target, args) }
    }

    /// Prefers a constructor that gives the wanted number of piles; with none that works, skips them all.
    fn make(&self, library: &mut dyn Library, sizes: &[i64]) -> Result<Making> {
        let mut fallback = None;
        for parameters in &self.constructors {
            let args = arguments(parameters, sizes);
            let construction = Request { parameters, ..self.request(Target::Constructor, "", &args) };
            match self.try_to_make(library, construction, Slot::from(fallback.is_some()))? {
                Making::Threw(_) => {}
                Making::Made(made) if made.piles.as_ref().map(Vec::len) != Some(sizes.len()) => {
                    fallback.get_or_insert(made);
                }
                made_or_ended => return Ok(made_or_ended),
            }
        }
        match fallback {
            Some(made) => Ok(Making::Made(made)),
            None => self.try_to_make(library, self.request(Target::Allocation, "", &[]), 0),
        }
    }

    fn try_to_make(&self, library: &mut dyn Library, making: Request<'_>, slot: Slot) -> Result<Making> {
        let mut requests =
            vec![Request { keep: Some(slot), ..making }, self.request(Target::Field(slot), &self.piles, &[])];
        requests.extend(self.counters.iter().map(|counter| self.request(Target::Field(slot), &counter.field, &[])));
        let observations = library.observe(&requests)?;
        if let Some(stop) = ending(&observations) {
            return Ok(Making::Ended(stop));
        }

        let values: Result<Vec<Value>, Stop> = observations.into_iter().map(|seen| seen.outcome).collect();
        Ok(match values.as_deref() {
            Ok([_, piles, counts @ ..]) => Making::Made(Made {
                slot,
                piles: piles.as_integers(),
                counts: counts.iter().map(Value::integer).collect(),
            }),
            Ok(_) => bail!("the JVM has left out an answer"),
            Err(stop) => Making::Threw(stop.clone()),
        })
    }

    /// The fields to set for a call, each with its value.
    fn state<'a>(&'a self, made: &Made, call: &MethodCase) -> Vec<(&'a str, Value)> {
        let mut state = Vec::new();
        for (counter, count) in self.counters.iter().zip(&made.counts) {
            let tracks =
                |measure: fn(&[i64]) -> i64| made.piles.as_deref().is_none_or(|old| *count == Some(measure(old)));
            if counter.counts_piles && tracks(|piles| piles.len() as i64) {
                state.push((&*counter.field, Value::Integer(call.piles.len() as i64)));
            } else if counter.counts_matches && tracks(|piles| piles.iter().sum()) {
                state.push((&counter.field, Value::Integer(call.piles.iter().sum())));
            }
        }
        state.push((&self.piles, Value::integers(&call.piles)));
        state.extend(self.player.as_deref().map(|field| (field, Value::Integer(call.player))));
        state
    }

    /// The answer, and whether the program has ended with it.
    fn invoke(&self, library: &mut dyn Library, made: &Made, call: &MethodCase) -> Result<(MethodAnswer, bool)> {
        let (slot, state) = (made.slot, self.state(made, call));
        let parameters = &vec!["int".to_owned(); call.args.len()];
        let args: Vec<Value> = call.args.iter().copied().map(Value::Integer).collect();
        let mut requests: Vec<Request<'_>> = state
            .iter()
            .map(|(field, value)| self.request(Target::Assignment(slot), field, std::slice::from_ref(value)))
            .collect();
        requests.push(Request { parameters, ..self.request(Target::Method(slot), call.method.name(), &args) });
        requests.extend(
            [&self.piles].into_iter().chain(&self.player).map(|field| self.request(Target::Field(slot), field, &[])),
        );

        let observations = library.observe(&requests)?;
        if let Some(stop) = ending(&observations) {
            return Ok((MethodAnswer::stopped(stop), true));
        }
        let Some([called, fields @ ..]) = observations.get(state.len()..) else {
            bail!("the JVM has left out an answer")
        };
        let field = |at: usize| fields.get(at).and_then(|seen| seen.outcome.as_ref().ok());
        let answer = MethodAnswer {
            piles: field(0).and_then(Value::as_integers).unwrap_or_default(),
            player: field(1).map_or(call.player, |player| player.integer().unwrap_or(0)),
            printed: called.printed.clone(),
            outcome: called.outcome.clone().map(|value| value.to_string().replace("\r\n", "\n")),
        };
        Ok((answer, false))
    }
}

/// What has ended the program, if anything.
fn ending(observations: &[Observation]) -> Option<Stop> {
    observations.last().filter(|last| last.is_last)?.outcome.clone().err()
}

/// The handout names no constructor, so the numbers are taken to be a number of piles, bounds and a player.
fn arguments(parameters: &[String], sizes: &[i64]) -> Vec<Value> {
    let piles = sizes.len() as i64;
    let mut usual = if parameters.len() == 2 { vec![piles, piles + 1] } else { vec![piles, 1, 5, 0] };
    let mut used = 0;
    let argument = |(letter, parameter): (char, &String)| match parameter.as_str() {
        "int" | "long" | "java.lang.Integer" => {
            used += 1;
            Value::Integer(usual[used.min(usual.len()) - 1])
        }
        "int[]" => {
            usual = vec![0];
            Value::integers(sizes)
        }
        "boolean" => Value::Boolean(false),
        "java.lang.String" => Value::Text(format!("Name{letter}")),
        _ => Value::Other,
    };
    ('A'..).zip(parameters).map(argument).collect()
}
