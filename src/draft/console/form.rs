//! The kinds of line that a draft may type.

use fastrand::Rng;

use crate::draft::texts::escape;
use crate::judge::text::token;
use crate::judge::values::draw;
use crate::judge::values::line::LinePattern;
use crate::judge::values::range::NumberRange;
use crate::model::input::Input;

/// Few, so that a name that was put in is asked for again.
const NAMES: &str = "(tea|jam|fig|rice)";

/// An entry of a prompt's `values` or `patterns`.
#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    Value(String),
    Pattern(String),
}

impl Form {
    pub fn line(text: impl ToString) -> Self {
        Self::Value(text.to_string())
    }

    pub fn spelling(&self) -> &str {
        let (Self::Value(text) | Self::Pattern(text)) = self;
        text
    }

    pub fn is_one_line(&self) -> bool {
        matches!(self, Self::Value(value) if NumberRange::parse(value).is_none())
    }

    /// Whether it has negative numbers or stray signs, which few handouts cover.
    pub fn is_unusual(&self) -> bool {
        self.spelling().starts_with('-') || self.spelling().contains("<-") || self.spelling().starts_with("[!")
    }

    pub fn draw(&self, rng: &mut Rng, constants: &[f64], earlier: &[f64]) -> Option<Input> {
        let line = match self {
            Self::Value(value) => draw::typed(rng, &[Input::parse(value.clone()).ok()?], constants, earlier),
            Self::Pattern(pattern) => LinePattern::line(pattern, rng, constants, earlier)?,
        };
        Input::parse(line).ok()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Field {
    Whole,
    Decimal,
    Word,
    Letter,
    Fixed(String),
}

/// The fields of a line.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape(pub Vec<Field>);

impl Shape {
    pub fn joined(fields: &[Field], separator: &str) -> Self {
        let pairs = fields.iter().flat_map(|field| [Field::Fixed(separator.to_owned()), field.clone()]);
        Self(pairs.skip(1).collect())
    }

    /// Of a line that an instructor has typed. The solution's own `words` stay as they are.
    pub fn of_sample(line: &str, words: &[String]) -> Self {
        let (mut fields, mut rest) = (Vec::new(), line);
        while let Some(first) = rest.chars().next() {
            let word = rest.split(|c: char| !c.is_alphabetic()).next().unwrap_or("");
            let (text, field) = match token::number_at(rest).filter(|_| first.is_ascii_digit()) {
                Some(number) => (number, Some(if number.contains('.') { Field::Decimal } else { Field::Whole })),
                None if word.is_empty() => (&rest[..first.len_utf8()], None),
                None if words.iter().any(|own| own.eq_ignore_ascii_case(word)) => (word, None),
                None => (word, Some(if word.len() == 1 { Field::Letter } else { Field::Word })),
            };
            fields.push(field.unwrap_or_else(|| Field::Fixed(text.to_owned())));
            rest = &rest[text.len()..];
        }
        Self(fields)
    }

    pub fn numbers(&self) -> usize {
        self.0.iter().filter(|field| matches!(field, Field::Whole | Field::Decimal)).count()
    }

    pub fn has_only_decimals(&self) -> bool {
        self.0.contains(&Field::Decimal) && !self.0.contains(&Field::Whole)
    }

    pub fn without_decimals(&self) -> Self {
        let whole = |field: &Field| if *field == Field::Decimal { Field::Whole } else { field.clone() };
        Self(self.0.iter().map(whole).collect())
    }

    /// With this number for each of its numbers.
    pub fn line(&self, number: &str) -> String {
        let spell = |field: &Field| match field {
            Field::Whole | Field::Decimal => number.to_owned(),
            Field::Word => "tea".to_owned(),
            Field::Letter => "q".to_owned(),
            Field::Fixed(text) => text.clone(),
        };
        self.0.iter().map(spell).collect()
    }

    pub fn form(&self, range: NumberRange) -> Form {
        let spelt = format!("{}..{}", range.spell(range.low), range.spell(range.high));
        if self.0.iter().all(|field| matches!(field, Field::Fixed(_))) || (range.width() == 0 && self.numbers() > 0) {
            return Form::line(self.line(&range.spell(range.low)));
        }
        if let [Field::Whole | Field::Decimal] = self.0[..] {
            return Form::Value(spelt);
        }
        let spell = |field: &Field| match field {
            Field::Decimal if range.decimals == 0 => format!("<{}.0..{}.0>", range.low, range.high),
            Field::Whole | Field::Decimal => format!("<{spelt}>"),
            Field::Word => NAMES.to_owned(),
            Field::Letter => "[a-e]".to_owned(),
            Field::Fixed(text) => escape(text),
        };
        Form::Pattern(self.0.iter().map(spell).collect())
    }
}
