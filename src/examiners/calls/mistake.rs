//! Names a common mistake, where one wrong call shows it.

use crate::model::library::Observation;
use crate::model::notation::Notation;
use crate::model::value::Value;

pub fn named(wanted: &Value, seen: &Observation, notation: &dyn Notation) -> Option<&'static str> {
    let got = seen.outcome.as_ref().ok()?;
    let printed = seen.printed.trim();
    let prints_it =
        !printed.is_empty() && (printed == notation.shown(wanted) || *wanted == Value::Text(printed.into()));
    match (wanted, got) {
        (_, Value::Null) if prints_it => Some("It prints the result, where it must return it."),
        (Value::Float(wanted), got)
            if wanted.abs() > 1.0 && wanted.fract() != 0.0 && is_number(got, wanted.trunc()) =>
        {
            Some(
                "The result has lost its fraction. Look for a division of whole numbers, or a variable that holds only those.",
            )
        }
        (Value::List(wanted), Value::List(got)) if is_reordered(wanted, got) => {
            Some("The items are the right ones, in another order.")
        }
        _ => None,
    }
}

fn is_number(value: &Value, number: f64) -> bool {
    *value == Value::Float(number) || *value == Value::Integer(number as i64)
}

fn is_reordered(wanted: &[Value], got: &[Value]) -> bool {
    let count = |items: &[Value], item: &Value| items.iter().filter(|other| *other == item).count();
    wanted != got && wanted.len() == got.len() && wanted.iter().all(|item| count(wanted, item) == count(got, item))
}
