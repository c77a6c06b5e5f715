//! The values that a parameter may take, as lab.toml gives them.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::literal::LiteralParser;
use super::pattern::Pattern;
use super::range::NumberRange;
use crate::base::text;
use crate::model::value::Value;

const LARGEST_SIZE: usize = 10_000;
/// Beyond this, names can only be referring to each other in a circle.
const DEEPEST: usize = 16;
/// Each form of table: the key that names it, and the others that it takes.
const FORMS: [(&str, &[&str]); 9] = [
    ("text", &["longest"]),
    ("list", &["size", "sorted", "distinct"]),
    ("set", &["size"]),
    ("keys", &["values", "size"]),
    ("tuple", &[]),
    ("object", &["itself"]),
    ("function", &[]),
    ("exactly", &[]),
    ("like", &[]),
];

#[derive(Clone, Debug)]
pub enum Domain {
    Exactly(Value),
    Numbers(NumberRange),
    Text { pattern: Pattern, longest: usize },
    List { item: Box<Domain>, size: RangeInclusive<usize>, is_sorted: bool, is_distinct: bool },
    Set { item: Box<Domain>, size: RangeInclusive<usize> },
    Map { key: Box<Domain>, item: Box<Domain>, size: RangeInclusive<usize> },
    Tuple(Vec<Domain>),
    Object { class: String, may_be_itself: bool },
    Either(Vec<Domain>),
}

/// What a domain may refer to.
pub struct Scope<'a> {
    pub named: &'a BTreeMap<String, toml::Value>,
    pub classes: &'a [String],
}

impl Scope<'_> {
    pub fn read(&self, form: &toml::Value) -> Result<Domain, String> {
        self.read_at(form, 0)
    }

    fn read_at(&self, form: &toml::Value, depth: usize) -> Result<Domain, String> {
        Ok(match form {
            _ if depth > DEEPEST => return Err("`like` goes round in a circle".to_owned()),
            toml::Value::Integer(number) => Domain::Exactly(Value::Integer(*number)),
            toml::Value::Float(number) => Domain::Exactly(Value::Float(*number)),
            toml::Value::Boolean(truth) => Domain::Exactly(Value::Boolean(*truth)),
            toml::Value::Datetime(date) => return Err(format!("put {date} in quotes")),
            toml::Value::String(text) => match NumberRange::parse(text) {
                Some(range) => Domain::Numbers(range?),
                None => Domain::Exactly(Value::Text(text.clone())),
            },
            toml::Value::Array(forms) if forms.is_empty() => return Err("give at least one value".to_owned()),
            toml::Value::Array(forms) => {
                Domain::Either(forms.iter().map(|form| self.read_at(form, depth + 1)).collect::<Result<_, _>>()?)
            }
            toml::Value::Table(table) => self.read_table(table, depth + 1)?,
        })
    }

    fn read_table(&self, table: &toml::Table, depth: usize) -> Result<Domain, String> {
        let Some((form, others)) = FORMS.into_iter().find(|(form, _)| table.contains_key(*form)) else {
            let forms = || FORMS.iter().map(|(form, _)| *form);
            let hint = table.keys().map(|key| text::suggestion(key, forms())).find(|hint| !hint.is_empty());
            let forms = text::alternatives(forms().map(|form| format!("`{form}`")));
            return Err(format!("a table of values needs the key {forms}.{}", hint.unwrap_or_default()));
        };
        if let Some(key) = table.keys().find(|key| *key != form && !others.contains(&key.as_str())) {
            return Err(format!("`{form}` takes no key `{key}`.{}", text::suggestion(key, others.iter().copied())));
        }
        let part = |key: &str| table.get(key).ok_or(format!("`{form}` needs the key `{key}` beside it"));
        let inner = |key: &str| self.read_at(part(key)?, depth).map(Box::new);
        let word = || table[form].as_str().ok_or(format!("`{form}` takes text in quotes"));
        let flag = |key: &str| {
            table.get(key).map_or(Ok(false), |flag| flag.as_bool().ok_or(format!("`{key}` is true or false")))
        };
        let size = |key: &str| {
            let range = match *inner(key)? {
                Domain::Exactly(Value::Integer(size)) => Some(NumberRange::only(size)),
                Domain::Numbers(range) => Some(range),
                _ => None,
            };
            range
                .and_then(|range| range.counts(LARGEST_SIZE))
                .ok_or(format!("`{key}` is a number or a range such as \"0..20\", from 0 to {LARGEST_SIZE}"))
        };
        Ok(match form {
            "text" => Domain::Text {
                pattern: Pattern::parse(word()?).map_err(|problem| format!("in the pattern of `text`, {problem}"))?,
                longest: if table.contains_key("longest") { *size("longest")?.end() } else { LARGEST_SIZE },
            },
            "list" => Domain::List {
                item: inner(form)?,
                size: size("size")?,
                is_sorted: flag("sorted")?,
                is_distinct: flag("distinct")?,
            },
            "set" => Domain::Set { item: inner(form)?, size: size("size")? },
            "keys" => Domain::Map { key: inner(form)?, item: inner("values")?, size: size("size")? },
            "tuple" => match *inner(form)? {
                Domain::Either(parts) => Domain::Tuple(parts),
                _ => return Err("`tuple` takes a list, with the values of each part".to_owned()),
            },
            "object" if !self.classes.iter().any(|class| Ok(class.as_str()) == word()) => {
                let hint = text::suggestion(word()?, self.classes.iter().map(String::as_str));
                return Err(format!("`members` has no constructor of `{}`.{hint}", word()?));
            }
            "object" => Domain::Object { class: word()?.to_owned(), may_be_itself: flag("itself")? },
            "function" => Domain::Exactly(Value::Function(word()?.to_owned())),
            "exactly" => Domain::Exactly(LiteralParser::new(word()?, &[]).only_value()?),
            _ => {
                let hint = text::suggestion(word()?, self.named.keys().map(String::as_str));
                let named = self.named.get(&word()?.to_lowercase());
                self.read_at(named.ok_or(format!("[calls.values] has no `{}`.{hint}", word()?))?, depth)?
            }
        })
    }
}

/// Numbers by size, and all else by its spelling.
pub fn order(a: &Value, b: &Value) -> std::cmp::Ordering {
    match (a, b) {
        (Value::Integer(a), Value::Integer(b)) => a.cmp(b),
        _ => a.number().zip(b.number()).map_or_else(|| a.to_string().cmp(&b.to_string()), |(a, b)| a.total_cmp(&b)),
    }
}

fn are_distinct<'a>(items: impl Iterator<Item = &'a Value> + Clone) -> bool {
    items.clone().enumerate().all(|(index, item)| items.clone().take(index).all(|earlier| earlier != item))
}

impl Domain {
    pub fn admits(&self, value: &Value) -> bool {
        let all = |domain: &Self, items: &[Value]| items.iter().all(|item| domain.admits(item));
        match (self, value) {
            (Self::Exactly(only), _) => only == value,
            (Self::Either(choices), _) => choices.iter().any(|choice| choice.admits(value)),
            (Self::Numbers(range), _) => {
                range.nearest(value).is_some_and(|at| range.holds(at) && range.value(at) == *value)
            }
            (Self::Text { pattern, longest }, Value::Text(text)) => {
                text.chars().count() <= *longest && pattern.matches(text)
            }
            (Self::List { item, size, is_sorted, is_distinct }, Value::List(items)) => {
                let is_in_order = !is_sorted || items.is_sorted_by(|a, b| order(a, b).is_le());
                let has_no_repeat = !is_distinct || are_distinct(items.iter());
                size.contains(&items.len()) && is_in_order && has_no_repeat && all(item, items)
            }
            (Self::Set { item, size }, Value::Set(items)) => {
                size.contains(&items.len()) && are_distinct(items.iter()) && all(item, items)
            }
            (Self::Map { key, item, size }, Value::Map(entries)) => {
                size.contains(&entries.len())
                    && are_distinct(entries.iter().map(|(key, _)| key))
                    && entries.iter().all(|entry| key.admits(&entry.0) && item.admits(&entry.1))
            }
            (Self::Tuple(parts), Value::Tuple(items)) => {
                parts.len() == items.len() && parts.iter().zip(items).all(|(part, item)| part.admits(item))
            }
            (Self::Object { .. }, Value::Object(_)) => true,
            _ => false,
        }
    }

    /// The values that it names one by one, at any depth.
    pub fn named_values(&self) -> Vec<&Value> {
        match self {
            Self::Exactly(value) => value.with_all_parts(),
            Self::List { item, .. } | Self::Set { item, .. } => item.named_values(),
            Self::Map { key, item, .. } => [key.named_values(), item.named_values()].concat(),
            Self::Tuple(parts) | Self::Either(parts) => parts.iter().flat_map(Self::named_values).collect(),
            Self::Numbers(_) | Self::Text { .. } | Self::Object { .. } => Vec::new(),
        }
    }

    pub fn has_lists(&self) -> bool {
        match self {
            Self::Either(choices) => choices.iter().any(Self::has_lists),
            other => matches!(other, Self::List { .. } | Self::Exactly(Value::List(_))),
        }
    }

    /// Whether it holds texts or collections.
    pub fn has_length(&self) -> bool {
        match self {
            Self::Either(choices) => choices.iter().any(Self::has_length),
            other => matches!(other, Self::Text { .. } | Self::List { .. } | Self::Set { .. } | Self::Map { .. }),
        }
    }

    /// The ranges that the value itself may come from.
    pub fn ranges(&self) -> Vec<NumberRange> {
        match self {
            Self::Numbers(range) => vec![*range],
            Self::Either(choices) => choices.iter().flat_map(Self::ranges).collect(),
            _ => Vec::new(),
        }
    }
}
