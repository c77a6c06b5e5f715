//! Sets a state on a new object of the student's class, calls one method, and reads the state after it.

use anyhow::Result;

use super::settings::Call;
use crate::model::objects::{Objects, Performed, Slot, Step, Value};
use crate::model::outline::{ClassOutline, Member};
use crate::model::subject::Stop;

/// The class to call, and the fields that hold its state.
#[derive(Clone)]
pub struct Target {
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

pub struct Answer {
    /// The state after the call.
    pub piles: Vec<i64>,
    pub player: i64,
    pub printed: String,
    /// What it returned, as text.
    pub outcome: Result<String, Stop>,
}

/// A new object, and what its piles and counters hold.
struct Made {
    slot: Slot,
    piles: Option<Vec<i64>>,
    counts: Vec<Option<i64>>,
}

impl Target {
    pub fn new(class: &ClassOutline, fields: &[&Member], piles: String, player: Option<String>) -> Self {
        let mut constructors: Vec<&Member> = class.constructors.iter().collect();
        constructors.sort_by_key(|constructor| (constructor.visibility, constructor.parameters.join(",") + ")"));
        let counter = |field: &&Member| {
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
    pub fn call(&self, objects: &mut dyn Objects, seed: u64, calls: &[Call]) -> Result<Vec<Answer>> {
        objects.open(seed)?;
        let mut answers = Vec::new();
        for call in calls {
            let answer = match self.make(objects, &call.piles)? {
                Ok(made) => self.invoke(objects, &made, call)?,
                Err(stop) => Err(stop),
            };
            match answer {
                Ok(answer) => answers.push(answer),
                Err(stop) => {
                    answers.push(Answer { piles: Vec::new(), player: 0, printed: String::new(), outcome: Err(stop) });
                    break;
                }
            }
        }
        Ok(answers)
    }

    /// Prefers a constructor that gives the wanted number of piles; with none that works, skips them all.
    fn make(&self, objects: &mut dyn Objects, sizes: &[i64]) -> Result<Result<Made, Stop>> {
        let (class, mut fallback) = (self.class.as_str(), None);
        for parameters in &self.constructors {
            let slot = Slot::from(fallback.is_some());
            match self.inspect(
                objects,
                slot,
                Step::New { slot, class, parameters, args: arguments(parameters, sizes) },
            )? {
                Ok(Ok(made)) if made.piles.as_ref().is_some_and(|piles| piles.len() == sizes.len()) => {
                    return Ok(Ok(made));
                }
                Ok(made) => fallback = fallback.or(made.ok()),
                Err(stop) => return Ok(Err(stop)),
            }
        }
        match fallback {
            Some(made) => Ok(Ok(made)),
            None => Ok(self.inspect(objects, 0, Step::Allocate { slot: 0, class })?.flatten()),
        }
    }

    /// The outer `Stop` ends the session, and the inner one is what `making` threw.
    fn inspect(
        &self,
        objects: &mut dyn Objects,
        slot: Slot,
        making: Step<'_>,
    ) -> Result<Result<Result<Made, Stop>, Stop>> {
        let fields = [&self.piles].into_iter().chain(self.counters.iter().map(|counter| &counter.field));
        let steps: Vec<Step<'_>> = [making].into_iter().chain(fields.map(|field| Step::Get { slot, field })).collect();
        let read = |values: Vec<Value>| Made {
            slot,
            piles: values[1].as_integers(),
            counts: values[2..].iter().map(Value::integer).collect(),
        };
        Ok(perform(objects, &steps)?
            .map(|performed| performed.outcomes.into_iter().collect::<Result<_, _>>().map(read)))
    }

    fn invoke(&self, objects: &mut dyn Objects, made: &Made, call: &Call) -> Result<Result<Answer, Stop>> {
        let (slot, mut steps) = (made.slot, Vec::new());
        for (counter, count) in self.counters.iter().zip(&made.counts) {
            let tracks = |measure: fn(&[i64]) -> i64| {
                made.piles.as_deref().is_none_or(|old| *count == Some(measure(old))).then(|| measure(&call.piles))
            };
            let piles = tracks(|piles| piles.len() as i64).filter(|_| counter.counts_piles);
            let matches = tracks(|piles| piles.iter().sum()).filter(|_| counter.counts_matches);
            steps.extend(piles.or(matches).map(|count| Step::Set {
                slot,
                field: &counter.field,
                value: Value::Integer(count),
            }));
        }
        steps.push(Step::Set { slot, field: &self.piles, value: Value::integers(&call.piles) });
        steps.extend(self.player.iter().map(|field| Step::Set { slot, field, value: Value::Integer(call.player) }));
        let (at, parameters) = (steps.len(), vec!["int".to_owned(); call.args.len()]);
        let args = call.args.iter().copied().map(Value::Integer).collect();
        steps.push(Step::Call { slot, method: call.method.name(), parameters: &parameters, args });
        steps.extend([&self.piles].into_iter().chain(&self.player).map(|field| Step::Get { slot, field }));
        Ok(perform(objects, &steps)?.map(|Performed { outcomes, printed, .. }| {
            let value = |at: usize| outcomes.get(at).and_then(|outcome| outcome.as_ref().ok());
            Answer {
                piles: value(at + 1).and_then(Value::as_integers).unwrap_or_default(),
                player: value(at + 2).map_or(call.player, |player| player.integer().unwrap_or(0)),
                printed,
                outcome: outcomes[at].clone().map(|value| value.to_string().replace("\r\n", "\n")),
            }
        }))
    }
}

/// An outcome for every step, or else what stopped the program.
fn perform(objects: &mut dyn Objects, steps: &[Step<'_>]) -> Result<Result<Performed, Stop>> {
    let performed = objects.perform(steps)?;
    Ok(if performed.stop == Stop::Waiting && performed.outcomes.len() == steps.len() {
        Ok(performed)
    } else {
        Err(performed.stop)
    })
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
