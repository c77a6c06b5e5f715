//! Values and requests in a packet: a tag, and then the value's bytes or its parts.

use anyhow::{Context, Result, bail, ensure};

use crate::model::library::{Request, Shared, Target};
use crate::model::value::Value;

/// The hosts write values 8 deep, and put them in a few lists more.
const DEEPEST: usize = 12;

pub fn encode(value: &Value) -> Vec<u8> {
    let mut packet = Vec::new();
    write(&mut packet, value);
    packet
}

pub fn decode(mut packet: &[u8]) -> Result<Value> {
    read(&mut packet, 0)
}

/// One after another, since a later one may name an object that an earlier one makes.
pub fn requests(requests: &[Request<'_>]) -> Vec<u8> {
    let mut packet = Vec::new();
    for Request { target, class, name, parameters, args, keep, passing } in requests {
        let (action, on) = match *target {
            Target::Constructor => ("construct", None),
            Target::Allocation => ("allocate", None),
            Target::Function => ("call", None),
            Target::Method(slot) => ("call on", Some(slot)),
            Target::Field(slot) => ("get", Some(slot)),
            Target::Assignment(slot) => ("set", Some(slot)),
            Target::Ancestors => ("ancestors", None),
            Target::Draws => ("draws", None),
        };
        write_head(&mut packet, b'L', 9);
        for text in [action, class, name, &parameters.join(",")] {
            write_text(&mut packet, text);
        }
        write(&mut packet, &on.map_or(Value::Null, Value::Object));
        write(&mut packet, &keep.map_or(Value::Null, |slot| Value::Integer(slot.into())));
        write_items(&mut packet, b'L', args);
        let keywords = passing.iter().flat_map(|passing| &passing.keywords).map(|name| Value::text(name));
        write(&mut packet, &Value::List(keywords.collect()));
        write_text(&mut packet, passing.and_then(|passing| passing.result_method.as_deref()).unwrap_or(""));
    }
    packet
}

/// How the hosts say who else holds a result.
pub fn shared(holder: &str) -> Option<Shared> {
    match holder {
        "argument" => Some(Shared::Argument),
        "part" => Some(Shared::PartOfArgument),
        "earlier" => Some(Shared::EarlierResult),
        _ => None,
    }
}

fn write_head(packet: &mut Vec<u8>, tag: u8, length: usize) {
    packet.push(tag);
    packet.extend((length as u32).to_be_bytes());
}

fn write_text(packet: &mut Vec<u8>, text: &str) {
    write_head(packet, b'T', text.len());
    packet.extend(text.as_bytes());
}

fn write_items(packet: &mut Vec<u8>, tag: u8, items: &[Value]) {
    write_head(packet, tag, items.len());
    items.iter().for_each(|item| write(packet, item));
}

fn write(packet: &mut Vec<u8>, value: &Value) {
    match value {
        Value::Null => packet.push(b'N'),
        Value::Other => packet.push(b'O'),
        Value::Boolean(truth) => packet.extend([b'B', u8::from(*truth)]),
        Value::Integer(number) => packet.extend([b'I'].into_iter().chain(number.to_be_bytes())),
        Value::Float(number) => packet.extend([b'F'].into_iter().chain(number.to_be_bytes())),
        Value::Text(text) | Value::Written(text) => write_text(packet, text),
        Value::Function(source) => {
            write_head(packet, b'C', source.len());
            packet.extend(source.as_bytes());
        }
        Value::List(items) => write_items(packet, b'L', items),
        Value::Tuple(items) => write_items(packet, b'U', items),
        Value::Set(items) => write_items(packet, b'S', items),
        Value::Object(slot) => packet.extend([b'R', *slot]),
        Value::Map(entries) => {
            write_head(packet, b'M', entries.len());
            value.parts().into_iter().for_each(|part| write(packet, part));
        }
    }
}

fn take<const COUNT: usize>(packet: &mut &[u8]) -> Result<[u8; COUNT]> {
    Ok(packet.split_off(..COUNT).context("a value is cut short")?.try_into()?)
}

fn read_text(packet: &mut &[u8]) -> Result<String> {
    let length = u32::from_be_bytes(take(packet)?) as usize;
    Ok(String::from_utf8_lossy(packet.split_off(..length).context("a text is cut short")?).into())
}

fn read_items(packet: &mut &[u8], depth: usize) -> Result<Vec<Value>> {
    (0..u32::from_be_bytes(take(packet)?)).map(|_| read(packet, depth + 1)).collect()
}

fn read(packet: &mut &[u8], depth: usize) -> Result<Value> {
    ensure!(depth <= DEEPEST, "a value is nested too deeply");
    let [tag] = take(packet)?;
    Ok(match tag {
        b'N' => Value::Null,
        b'O' => Value::Other,
        b'B' => Value::Boolean(take(packet)? != [0]),
        b'I' => Value::Integer(i64::from_be_bytes(take(packet)?)),
        b'F' => Value::Float(f64::from_be_bytes(take(packet)?)),
        b'T' => Value::Text(read_text(packet)?),
        b'W' => Value::Written(read_text(packet)?),
        b'L' => Value::List(read_items(packet, depth)?),
        b'U' => Value::Tuple(read_items(packet, depth)?),
        b'S' => Value::Set(read_items(packet, depth)?),
        b'R' => Value::Object(u8::from_be_bytes(take(packet)?)),
        b'M' => {
            let count = u32::from_be_bytes(take(packet)?);
            let entries = (0..count).map(|_| Ok((read(packet, depth + 1)?, read(packet, depth + 1)?)));
            Value::Map(entries.collect::<Result<_>>()?)
        }
        _ => bail!("{tag} is no value's tag"),
    })
}
