//! A Java program as a library, and a Java reference as an oracle. `host/Calls.java` and `host/Oracle.java` are the other ends.

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail, ensure};

use super::host::Host;
use super::notation::JavaNotation;
use super::{routines, trace};
use crate::lang::wire::{self, oracle, values};
use crate::model::input::Input;
use crate::model::library::{Contents, Library, Observation, Purpose, Request, Target};
use crate::model::oracle::{Oracle, OracleReply, Query};
use crate::model::outline::{ClassOutline, simple_name};
use crate::model::subject::{NeedsProcess, Reply, Stop};
use crate::model::value::Value;

/// The limits on time and output hold for one exchange with the host, so each takes only so many calls.
const CALLS_AT_ONCE: usize = 16;
const END_OF_CALL: char = '\u{1e}';
/// What a read throws while the keyboard is unplugged.
const NO_KEYBOARD: &str = "nimgrade.Relay$Ended";

impl Library for Host<'_> {
    fn contents(&mut self) -> Result<Result<Contents, Stop>> {
        let (mut classes, routines) = (self.build.outline_with(|_| true), routines::find(&self.build.sources));
        self.add_ancestors_in_jdk(&mut classes)?;
        Ok(Ok(Contents { classes, routines, notation: &JavaNotation, fits: Vec::new() }))
    }

    fn reset(&mut self, seed: u64) -> Result<()> {
        self.open(seed, false)
    }

    fn reset_for(&mut self, purpose: Purpose, seed: u64) -> Result<bool> {
        self.open(seed, purpose == Purpose::Counting).map(|()| true)
    }

    fn observe(&mut self, requests: &[Request<'_>]) -> Result<Vec<Observation>> {
        let mut observations = Vec::new();
        for requests in requests.chunks(CALLS_AT_ONCE) {
            let Reply { output, stop, .. } = self.answer(&values::requests(requests))?;
            let mut outputs = output.split(END_OF_CALL);
            let answered = self.values.len().min(requests.len());
            for packet in &self.values[..answered] {
                let printed = outputs.next().unwrap_or("").to_owned();
                observations.push(Observation { printed, ..self.read(packet)? });
            }
            if stop != Stop::Waiting {
                // A limit may be noticed only after the call that broke it has returned.
                observations.truncate(observations.len() - usize::from(answered == requests.len()));
                observations.push(Observation::last(stop));
                break;
            }
        }
        Ok(observations)
    }
}

impl Host<'_> {
    fn open(&mut self, seed: u64, is_counting: bool) -> Result<()> {
        self.set_counting(is_counting);
        self.ready(&[])?.queue(wire::OPEN, &[seed.to_string().as_bytes()]);
        ensure!(self.listen()?.stop == Stop::Waiting, "the JVM does not take calls");
        Ok(())
    }

    /// Only the JVM knows that a `List` is an `Iterable`.
    fn add_ancestors_in_jdk(&mut self, classes: &mut [ClassOutline]) -> Result<()> {
        let mut names: BTreeSet<String> = classes.iter().flat_map(|class| class.ancestors.clone()).collect();
        names.retain(|name| name.starts_with("java.") && name != "java.lang.Object");
        if names.is_empty() {
            return Ok(());
        }
        self.reset(0)?;
        let requests =
            Vec::from_iter(names.iter().map(|class| Request { class, ..Request::of(Target::Ancestors, &[]) }));
        for (name, seen) in names.iter().zip(self.observe(&requests)?) {
            let above = seen.outcome.unwrap_or(Value::Null);
            for class in classes.iter_mut().filter(|class| class.ancestors.contains(name)) {
                class.ancestors.extend(above.items().iter().map(Value::to_string));
            }
        }
        Ok(())
    }

    fn read(&self, packet: &[u8]) -> Result<Observation> {
        match values::decode(packet).unwrap_or(Value::Null).items() {
            [result, Value::List(arguments), Value::Text(holder), Value::Integer(work)] => {
                let (arguments, shared) = (arguments.clone(), values::shared(holder));
                Ok(Observation { arguments, shared, work: *work as u64, ..Observation::of(Ok(result.clone())) })
            }
            [Value::List(ancestry), Value::Text(crash)] => {
                let crash = self.build.crash(crash);
                let stop = if crash.kind == NO_KEYBOARD { Stop::Waiting } else { trace::stop(crash) };
                let thrown = ancestry.iter().map(|name| simple_name(&name.to_string()).to_owned()).collect();
                Ok(Observation { thrown, ..Observation::of(Err(stop)) })
            }
            _ => bail!(NeedsProcess("it writes to the pipe".to_owned())),
        }
    }
}

impl Oracle for Host<'_> {
    fn ask(&mut self, typed: &[Input], queries: &[Query<'_>], suggest: &str) -> Result<Vec<OracleReply>> {
        if !std::mem::replace(&mut self.is_oracle, true) {
            let main = self.build.main.clone().unwrap_or_default();
            self.ready(&[])?.queue(wire::ORACLE, &[b"0", main.as_bytes()]);
            self.listen()?;
        }
        self.answer(&oracle::request(typed, queries, suggest))?;
        oracle::answers(self.values.first().context("the reference went over a limit")?)
    }
}
