//! Reads the values and names in a line of a script. They are written as in Python or JSON.

use crate::base::text;
use crate::model::value::{Slot, Value};

/// As deep as the hosts go.
const DEEPEST: usize = 7;

pub struct LiteralParser<'a> {
    rest: &'a str,
    /// The name of the object in each slot.
    variables: &'a [String],
    depth: usize,
}

impl<'a> LiteralParser<'a> {
    pub fn new(text: &'a str, variables: &'a [String]) -> Self {
        Self { rest: text, variables, depth: 0 }
    }

    pub fn rest(&self) -> &'a str {
        self.rest.trim()
    }

    pub fn take(&mut self, sign: &str) -> bool {
        self.rest().strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) = self.rest().split_at(self.rest().find(|c| !belongs(c)).unwrap_or(self.rest().len()));
        self.rest = rest;
        taken
    }

    pub fn word(&mut self) -> &'a str {
        self.take_while(|c| c.is_alphanumeric() || c == '_')
    }

    pub fn expected(&self, what: &str) -> String {
        match self.rest() {
            "" => format!("expected {what} at the end"),
            rest => format!("expected {what} before `{}`", text::shorten(rest, 20)),
        }
    }

    pub fn slot(&self, name: &str) -> Result<Slot, String> {
        self.variables.iter().position(|known| known == name).map(|slot| slot as Slot).ok_or_else(|| {
            let hint = text::suggestion(name, self.variables.iter().map(String::as_str));
            format!("no earlier line makes an object `{name}`.{hint}")
        })
    }

    pub fn only_value(mut self) -> Result<Value, String> {
        let value = self.value()?;
        if self.rest().is_empty() { Ok(value) } else { Err(self.expected("the end")) }
    }

    /// The values up to the closing bracket.
    pub fn values(&mut self, close: &str) -> Result<Vec<Value>, String> {
        self.separated(close, Self::value)
    }

    /// Those of a call, up to its closing bracket, each with its keyword if it has one.
    pub fn arguments(&mut self) -> Result<Vec<(Option<&'a str>, Value)>, String> {
        self.separated(")", |reader| {
            let (start, word) = (reader.rest, reader.word());
            let keyword = reader.take("=").then_some(word);
            if keyword.is_none() {
                reader.rest = start;
            }
            Ok((keyword, reader.value()?))
        })
    }

    fn separated<T>(&mut self, close: &str, item: fn(&mut Self) -> Result<T, String>) -> Result<Vec<T>, String> {
        let mut items = Vec::new();
        self.depth += 1;
        while !self.take(close) {
            items.push(item(self)?);
            if !self.take(",") && !self.rest().starts_with(close) {
                return Err(self.expected(&format!("`,` or `{close}`")));
            }
        }
        self.depth -= 1;
        Ok(items)
    }

    pub fn value(&mut self) -> Result<Value, String> {
        if self.depth > DEEPEST {
            Err("the brackets go too deep".to_owned())
        } else if self.take("[") {
            self.values("]").map(Value::List)
        } else if self.take("(") {
            self.values(")").map(Value::Tuple)
        } else if self.take("{") {
            self.braces()
        } else if self.take("set()") {
            Ok(Value::Set(Vec::new()))
        } else if self.take("function(") {
            match &self.values(")")?[..] {
                [Value::Text(source)] => Ok(Value::Function(source.clone())),
                _ => Err("`function` takes one lambda in quotes".to_owned()),
            }
        } else if self.rest().starts_with(['"', '\'']) {
            self.text().map(Value::Text)
        } else if self.rest().starts_with(|c: char| c.is_ascii_digit() || c == '-') {
            let number = self.take_while(|c| c.is_ascii_alphanumeric() || "+-.".contains(c));
            let float = || number.parse().ok().filter(|_| number.contains(['.', 'e', 'i'])).map(Value::Float);
            number.parse().ok().map(Value::Integer).or_else(float).ok_or(format!("`{number}` is no 64-bit number"))
        } else {
            match self.word() {
                "" => Err(self.expected("a value")),
                "null" | "None" => Ok(Value::Null),
                "true" | "True" => Ok(Value::Boolean(true)),
                "false" | "False" => Ok(Value::Boolean(false)),
                "inf" => Ok(Value::Float(f64::INFINITY)),
                name => self.slot(name).map(Value::Object),
            }
        }
    }

    fn braces(&mut self) -> Result<Value, String> {
        let entry = |reader: &mut Self| Ok((reader.value()?, reader.take(":").then(|| reader.value()).transpose()?));
        let (keys, items): (Vec<_>, Vec<_>) = self.separated("}", entry)?.into_iter().unzip();
        match items.iter().flatten().count() {
            given if given == keys.len() => Ok(Value::Map(keys.into_iter().zip(items.into_iter().flatten()).collect())),
            0 => Ok(Value::Set(keys)),
            _ => Err("in `{…}`, give every key a value, or none".to_owned()),
        }
    }

    fn text(&mut self) -> Result<String, String> {
        let (mut letters, mut text) = (self.rest().chars(), String::new());
        let quote = letters.next();
        loop {
            text.push(match letters.next().ok_or("a quote is not closed")? {
                letter if Some(letter) == quote => break,
                '\\' => match letters.next() {
                    Some('n') => '\n',
                    Some('t') => '\t',
                    Some('r') => '\r',
                    Some('b') => '\x08',
                    Some('f') => '\x0c',
                    Some('u') => {
                        let digits: String = letters.by_ref().take(4).collect();
                        u32::from_str_radix(&digits, 16).ok().and_then(char::from_u32).ok_or("`\\u` needs 4 digits")?
                    }
                    Some(letter @ ('\\' | '"' | '\'')) => letter,
                    _ => return Err("write `\\\\` for a backslash".to_owned()),
                },
                letter => letter,
            });
        }
        self.rest = letters.as_str();
        Ok(text)
    }
}
