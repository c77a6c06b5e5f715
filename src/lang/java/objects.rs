//! Objects in the host. `host/Steps.java` and `host/Values.java` are the other end.

use std::collections::BTreeMap;

use anyhow::{Result, bail};

use super::classfile::Bytes;
use super::host::Host;
use super::{trace, wire};
use crate::model::objects::{Objects, Performed, Step, Value};
use crate::model::subject::{NeedsProcess, Reply, Stop};

/// As in `Values.java`.
const DEEPEST: usize = 8;

impl Objects for Host<'_> {
    fn open(&mut self, seed: u64) -> Result<()> {
        self.ready(&[])?.queue(wire::OPEN, &[seed.to_string().as_bytes()]);
        if self.listen()?.stop != Stop::Waiting {
            bail!("the JVM does not take calls");
        }
        Ok(())
    }

    fn perform(&mut self, steps: &[Step<'_>]) -> Result<Performed> {
        let mut request = Packet::default();
        steps.iter().for_each(|step| request.step(step));
        let Reply { output: printed, stop, .. } = self.answer(&request.0)?;
        let outcome = |packet: &Vec<u8>| match packet.split_first() {
            Some((b'!', crash)) => Ok(Err(trace::stop(self.build.crash(&String::from_utf8_lossy(crash))))),
            _ => read(&mut Bytes(packet), 0).map(Ok).map_err(|_| NeedsProcess("it writes to the pipe".to_owned())),
        };
        Ok(Performed {
            outcomes: self.values.iter().take(steps.len()).map(outcome).collect::<Result<_, _>>()?,
            printed,
            stop,
        })
    }
}

#[derive(Default)]
pub struct Packet(pub Vec<u8>);

impl Packet {
    fn step(&mut self, step: &Step<'_>) {
        let (tag, slot, name, parameters, values): (u8, _, &str, &[String], &[Value]) = match step {
            Step::New { slot, class, parameters, args } => (b'N', slot, class, parameters, args),
            Step::Allocate { slot, class } => (b'A', slot, class, &[], &[]),
            Step::Call { slot, method, parameters, args } => (b'C', slot, method, parameters, args),
            Step::Get { slot, field } => (b'G', slot, field, &[], &[]),
            Step::Set { slot, field, value } => (b'S', slot, field, &[], std::slice::from_ref(value)),
        };
        self.0.extend([tag, *slot]);
        self.text(name);
        self.text(&parameters.join(","));
        self.list(values);
    }

    fn length(&mut self, length: usize) {
        self.0.extend((length as u32).to_be_bytes());
    }

    pub fn text(&mut self, text: &str) {
        self.0.push(b'T');
        self.length(text.len());
        self.0.extend(text.as_bytes());
    }

    pub fn list(&mut self, items: &[Value]) {
        self.0.push(b'L');
        self.length(items.len());
        items.iter().for_each(|item| self.value(item));
    }

    fn value(&mut self, value: &Value) {
        match value {
            Value::Null => self.0.push(b'N'),
            Value::Other => self.0.push(b'O'),
            Value::Boolean(truth) => self.0.extend([b'B', u8::from(*truth)]),
            Value::Integer(number) => self.0.extend([b'I'].into_iter().chain(number.to_be_bytes())),
            Value::Float(number) => self.0.extend([b'F'].into_iter().chain(number.to_be_bytes())),
            Value::Text(text) | Value::Written(text) => self.text(text),
            Value::List(items) | Value::Tuple(items) | Value::Set(items) => self.list(items),
            Value::Object(slot) => self.0.extend([b'R', *slot]),
            Value::Map(entries) => {
                self.0.push(b'M');
                self.length(entries.len());
                entries.iter().flat_map(|(key, item)| [key, item]).for_each(|part| self.value(part));
            }
        }
    }
}

/// The fields that `host/Watched.java` reports.
pub fn fields(packet: &[u8]) -> BTreeMap<String, Value> {
    let Ok(Value::List(items)) = read(&mut Bytes(packet), 0) else { return BTreeMap::new() };
    items.chunks_exact(2).map(|pair| (pair[0].to_string(), pair[1].clone())).collect()
}

pub fn read(reader: &mut Bytes<'_>, depth: usize) -> Result<Value> {
    Ok(match reader.u8()? {
        b'N' => Value::Null,
        b'O' => Value::Other,
        b'B' => Value::Boolean(reader.u8()? != 0),
        b'I' => Value::Integer(i64::from_be_bytes(reader.take(8)?.try_into()?)),
        b'F' => Value::Float(f64::from_be_bytes(reader.take(8)?.try_into()?)),
        b'T' => {
            let length = reader.u32()? as usize;
            Value::Text(String::from_utf8_lossy(reader.take(length)?).into())
        }
        b'L' if depth < DEEPEST => {
            Value::List((0..reader.u32()?).map(|_| read(reader, depth + 1)).collect::<Result<_>>()?)
        }
        b'S' if depth < DEEPEST => {
            Value::Set((0..reader.u32()?).map(|_| read(reader, depth + 1)).collect::<Result<_>>()?)
        }
        b'M' if depth < DEEPEST => {
            let entries = (0..reader.u32()?).map(|_| Ok((read(reader, depth + 1)?, read(reader, depth + 1)?)));
            Value::Map(entries.collect::<Result<_>>()?)
        }
        b'R' => Value::Object(reader.u8()?),
        b'W' if depth <= DEEPEST => Value::Written(read(reader, depth + 1)?.to_string()),
        tag => bail!("{tag} is no value's tag"),
    })
}
