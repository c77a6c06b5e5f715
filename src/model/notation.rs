//! How a language writes values and calls, for examples that a student can paste.

use super::value::{Slot, Value};

/// Nothing, true and false, as scenarios spell them.
pub const PLAIN_WORDS: [&str; 3] = ["null", "true", "false"];

pub trait Notation: Sync {
    /// Whether members declare types, and whether they are static. If not, functions lie in modules.
    fn has_types(&self) -> bool;

    /// As a message shows it.
    fn shown(&self, value: &Value) -> String;

    /// As an argument for a parameter of this type.
    fn literal(&self, value: &Value, type_name: &str) -> String;

    /// For an argument that needs a variable: the line that declares it, and how it is passed.
    fn variable_for(&self, _value: &Value, _type_name: &str, _name: &str) -> Option<(String, String)> {
        None
    }

    fn construction(&self, class: &str, arguments: &str) -> String;

    fn method_call(&self, owner: &str, name: &str, arguments: &[String]) -> String {
        format!("{owner}.{name}({})", arguments.join(", "))
    }

    fn write(&self, statement: Statement<'_>) -> Vec<String>;
}

pub enum Statement<'a> {
    Do(&'a str),
    /// With no type if the variable is there already.
    Assign {
        type_name: Option<&'a str>,
        name: &'a str,
        value: &'a str,
    },
    Print {
        value: &'a str,
        type_name: &'a str,
    },
    /// A call that is meant to throw.
    Attempt {
        call: &'a str,
        exception: &'a str,
    },
    Repeat {
        turns: usize,
        body: &'a [String],
    },
    Comment(&'a str),
}

/// The name of the object in a slot. `i` is left for loops.
pub fn variable(slot: Slot) -> String {
    if slot < 8 { char::from(b'a' + slot).to_string() } else { format!("object{slot}") }
}

/// In Python's syntax, with these `words` for nothing, true and false.
pub fn spell(value: &Value, words: [&str; 3]) -> String {
    spell_with(value, words, str::to_owned)
}

/// As a scenario writes it.
pub fn scripted(value: &Value) -> String {
    spell_with(value, PLAIN_WORDS, |source| format!("function({})", serde_json::Value::from(source)))
}

fn spell_with(value: &Value, words: [&str; 3], function: fn(&str) -> String) -> String {
    let spell = |value: &Value| spell_with(value, words, function);
    let list = |items: &[Value]| items.iter().map(spell).collect::<Vec<_>>().join(", ");
    match value {
        Value::Null => words[0].to_owned(),
        Value::Boolean(truth) => words[if *truth { 1 } else { 2 }].to_owned(),
        Value::Text(text) => serde_json::Value::from(text.as_str()).to_string(),
        Value::List(items) => format!("[{}]", list(items)),
        Value::Tuple(items) => format!("({}{})", list(items), if items.len() == 1 { "," } else { "" }),
        Value::Set(items) if items.is_empty() => "set()".to_owned(),
        Value::Set(items) => format!("{{{}}}", list(items)),
        Value::Map(entries) => {
            let entries = entries.iter().map(|(key, item)| format!("{}: {}", spell(key), spell(item)));
            format!("{{{}}}", entries.collect::<Vec<_>>().join(", "))
        }
        Value::Object(slot) => variable(*slot),
        Value::Function(source) => function(source),
        Value::Integer(_) | Value::Float(_) | Value::Written(_) | Value::Other => value.to_string(),
    }
}
