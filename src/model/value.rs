//! What a call is given and gives back, in any language.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The caller's own number for an object, so that one list of requests can make it and use it.
pub type Slot = u8;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    Null,
    Boolean(bool),
    Integer(i64),
    Float(#[serde(with = "float_as_text")] f64),
    Text(String),
    /// An array or a collection.
    List(Vec<Value>),
    Tuple(Vec<Value>),
    Set(Vec<Value>),
    Map(Vec<(Value, Value)>),
    /// One of the program's own objects that the caller holds.
    Object(Slot),
    /// A value that is known only as its language writes it, such as a huge number.
    Written(String),
    /// A lambda that the lab gives as an argument, as its language writes it.
    Function(String),
    /// Any other object. As an argument, the runner's stand-in for a keyboard or a random generator, or else null.
    Other,
}

impl Value {
    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Integer(number) => Some(*number as f64),
            Self::Float(number) => Some(*number),
            _ => None,
        }
    }

    /// Of a text or a collection.
    pub fn size(&self) -> Option<usize> {
        match self {
            Self::Text(text) => Some(text.chars().count()),
            Self::List(items) | Self::Tuple(items) | Self::Set(items) => Some(items.len()),
            Self::Map(entries) => Some(entries.len()),
            _ => None,
        }
    }

    /// The values right inside a collection, keys included.
    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::List(items) | Self::Tuple(items) | Self::Set(items) => items.iter().collect(),
            Self::Map(entries) => entries.iter().flat_map(|(key, item)| [key, item]).collect(),
            _ => Vec::new(),
        }
    }

    /// Itself and all values inside it, at any depth.
    pub fn with_all_parts(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.parts().into_iter().flat_map(Self::with_all_parts)).collect()
    }

    pub fn text(text: &str) -> Self {
        Self::Text(text.to_owned())
    }

    /// The items of a list.
    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    pub fn integers(numbers: &[i64]) -> Self {
        Self::List(numbers.iter().copied().map(Self::Integer).collect())
    }

    /// A boolean counts as 0 or 1.
    pub fn integer(&self) -> Option<i64> {
        match self {
            Self::Integer(number) => Some(*number),
            Self::Boolean(truth) => Some((*truth).into()),
            _ => None,
        }
    }

    pub fn as_integers(&self) -> Option<Vec<i64>> {
        let Self::List(items) = self else { return None };
        items.iter().map(Self::integer).collect()
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Boolean(truth) => truth.fmt(f),
            Self::Integer(number) => number.fmt(f),
            Self::Float(number) => write!(f, "{number:?}"),
            Self::Text(text) | Self::Written(text) | Self::Function(text) => f.write_str(text),
            Self::List(items) | Self::Tuple(items) | Self::Set(items) => {
                write!(f, "[{}]", items.iter().map(Self::to_string).collect::<Vec<_>>().join(", "))
            }
            Self::Map(_) | Self::Object(_) | Self::Other => f.write_str("an object"),
        }
    }
}

/// JSON has no numbers for infinity and NaN.
mod float_as_text {
    use serde::{Deserialize, Deserializer, Serializer, de};

    pub fn serialize<S: Serializer>(number: &f64, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{number:?}"))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
