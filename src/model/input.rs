//! What the user does when a program reads.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

/// How files, reports and replays spell [`Input::End`].
const END: &str = "{end of input}";
/// A terminal holds only so much of one line.
const LONGEST_LINE: usize = 1000;

/// A line to type. Whole numbers need no quotes.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(try_from = "TypedForm")]
#[schemars(rename = "Typed")]
pub enum Input {
    Line(String),
    /// Ctrl-D.
    End,
    /// Text with no line break after it and then the end of the input, spelled `text{end of input}`.
    Last(String),
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a line in quotes, or a whole number")]
enum TypedForm {
    Text(String),
    Number(i64),
}

impl TryFrom<TypedForm> for Input {
    type Error = &'static str;

    fn try_from(form: TypedForm) -> Result<Self, Self::Error> {
        match form {
            TypedForm::Number(number) => Ok(number.into()),
            TypedForm::Text(text) => Self::parse(text),
        }
    }
}

impl From<i64> for Input {
    fn from(number: i64) -> Self {
        Self::Line(number.to_string())
    }
}

impl Input {
    /// Reads input as users spell it. Control characters are refused, since a terminal would act on them.
    pub fn parse(text: String) -> Result<Self, &'static str> {
        if text.contains(|c: char| c.is_control() && c != '\t') || text.len() > LONGEST_LINE {
            return Err("a typed line holds no line break or control character, and at most 1000 bytes");
        }
        Ok(match text.strip_suffix(END) {
            Some("") => Self::End,
            Some(_) => Self::Last(text),
            None => Self::Line(text),
        })
    }

    /// Text that the input ends in, with no line break.
    pub fn last(text: &str) -> Result<Self, &'static str> {
        Self::parse(format!("{text}{END}"))
    }

    /// The characters that are typed.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Line(line) => Some(line),
            Self::Last(spelling) => spelling.strip_suffix(END),
            Self::End => None,
        }
    }

    pub fn spelling(&self) -> &str {
        match self {
            Self::Line(spelling) | Self::Last(spelling) => spelling,
            Self::End => END,
        }
    }

    pub fn number(&self) -> Option<i64> {
        self.text()?.trim().parse().ok()
    }
}

/// Every word of these lines that is a number, in order.
pub fn numbers_in(typed: &[Input]) -> Vec<f64> {
    let words = typed.iter().filter_map(Input::text).flat_map(str::split_whitespace);
    words.filter_map(|word| word.parse().ok()).collect()
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.spelling())
    }
}

impl Serialize for Input {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.spelling())
    }
}
