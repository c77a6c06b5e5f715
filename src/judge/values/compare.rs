//! Whether two values are the same for a teacher's purposes.

use crate::judge::text::noise;
use crate::judge::text::token::{self, Token};
use crate::model::value::Value;

/// A tolerance that is written in decimals must hold at its very edge too.
const ROUNDING: f64 = 1e-9;

#[derive(Clone, Copy, Default)]
pub struct Leeway {
    /// How far a float may be off: as a share of the right one, or outright. The larger counts.
    pub relative: f64,
    pub absolute: f64,
    /// A float will not do for an integer, even if it is equal.
    pub needs_integers: bool,
    /// An integer says only less, equal or greater.
    pub is_sign: bool,
    /// Of the outermost list.
    pub any_order: bool,
}

impl Leeway {
    pub fn in_order(self) -> Self {
        Self { any_order: false, ..self }
    }
}

/// Whether an argument differs from the value given only as its parameter's type makes it.
pub fn is_converted(given: &Value, held: &Value) -> bool {
    match (given, held) {
        (Value::Integer(given), Value::Float(held)) => *given as f64 == *held,
        (Value::List(given), Value::Set(held)) => {
            given.iter().all(|item| held.contains(item)) && held.iter().all(|item| given.contains(item))
        }
        (Value::List(given) | Value::Tuple(given), Value::List(held)) => {
            given.len() == held.len() && given.iter().zip(held).all(|(a, b)| is_converted(a, b))
        }
        (Value::Set(given), Value::Set(held)) => pair_off(given, held, is_converted),
        (Value::Map(given), Value::Map(held)) => {
            pair_off(given, held, |a, b| is_converted(&a.0, &b.0) && is_converted(&a.1, &b.1))
        }
        _ => given == held,
    }
}

pub fn same(wanted: &Value, got: &Value, leeway: Leeway) -> bool {
    let inner = |a: &Value, b: &Value| same(a, b, leeway.in_order());
    match (wanted, got) {
        (Value::Integer(wanted), Value::Integer(got)) if leeway.is_sign => wanted.signum() == got.signum(),
        // Python holds 0 and 0.0 to be equal, and so do its users.
        (Value::Integer(wanted), Value::Float(got)) => !leeway.needs_integers && *wanted as f64 == *got,
        (Value::Float(wanted), _) => got.number().or_else(|| decimal(got)?.parse().ok()).is_some_and(|got| {
            let most = leeway.absolute.max(leeway.relative * wanted.abs()) * (1.0 + ROUNDING);
            let is_near = wanted.is_finite() && (wanted - got).abs() <= most;
            is_near || *wanted == got || (wanted.is_nan() && got.is_nan())
        }),
        (Value::Text(wanted), Value::Text(got)) => noise::removed(wanted, got) == *wanted,
        (Value::Written(_), Value::Written(_)) if decimal(wanted).is_some() => decimal(wanted) == decimal(got),
        // A students' copy of version 1 has only the type of an iterator or a view.
        (Value::Written(kind), Value::List(_)) => kind.ends_with(" object>") || kind.starts_with("range("),
        (Value::List(wanted), Value::List(got)) if leeway.any_order => pair_off(wanted, got, inner),
        (Value::List(wanted), Value::List(got)) | (Value::Tuple(wanted), Value::Tuple(got)) => {
            wanted.len() == got.len() && wanted.iter().zip(got).all(|(a, b)| inner(a, b))
        }
        (Value::Set(wanted), Value::Set(got)) => pair_off(wanted, got, inner),
        (Value::Map(wanted), Value::Map(got)) => pair_off(wanted, got, |a, b| inner(&a.0, &b.0) && inner(&a.1, &b.1)),
        _ => wanted == got,
    }
}

/// A `Decimal` or a `BigDecimal`, without the zeros that change nothing.
fn decimal(value: &Value) -> Option<String> {
    let Value::Written(text) = value else { return None };
    let number = text.trim_start_matches("Decimal('").trim_end_matches("')");
    (token::number_at(number) == Some(number)).then(|| Token::Number(number.to_owned()).plain())
}

fn pair_off<T>(wanted: &[T], got: &[T], are_same: impl Fn(&T, &T) -> bool) -> bool {
    let mut left: Vec<&T> = got.iter().collect();
    let take = |item: &T| left.iter().position(|other| are_same(item, other)).map(|at| left.remove(at)).is_some();
    wanted.len() == got.len() && wanted.iter().all(take)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::values::literal::LiteralParser;

    #[test]
    fn values_are_compared_by_their_kind() {
        let same = |wanted: &str, got: &str, any_order: bool| {
            let [wanted, got] = [wanted, got].map(|text| LiteralParser::new(text, &[]).only_value().unwrap());
            same(&wanted, &got, Leeway { relative: 1e-6, any_order, ..Leeway::default() })
        };
        for (wanted, got) in [("0.0", "0"), ("3", "3.0"), ("[1000.0]", "[1000.0005]"), ("{1: 2, 3: 4}", "{3: 4, 1: 2}")]
        {
            assert!(same(wanted, got, false), "{wanted}");
        }
        for (wanted, got) in [("3", "3.5"), ("true", "1"), ("[1]", "(1,)"), ("[1, 2]", "[2, 1]"), ("inf", "1.0")] {
            assert!(!same(wanted, got, false), "{wanted}");
        }
        assert!(same("[1, 2, 1]", "[1, 1, 2]", true) && !same("[1, 2, 1]", "[1, 2, 2]", true));
    }
}
