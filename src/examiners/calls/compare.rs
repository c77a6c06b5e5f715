//! Holds what one call did against what the reference's did.

use super::code::{self, Code};
use super::member::{Afterwards, Member, Strictness};
use super::recording::{Call, Outcome};
use crate::base::text;
use crate::judge::trials::stops;
use crate::model::library::Observation;
use crate::model::objects::Value;
use crate::model::subject::Stop;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    pub code: Code,
    pub aspect: Aspect,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aspect {
    /// What it returned or threw.
    Outcome,
    Message,
    Printed,
    Argument(usize),
    Identity,
}

impl Difference {
    pub fn is_slip(self) -> bool {
        self.code == code::FORMAT
    }
}

/// The gravest one.
pub fn difference(member: &Member, Call { step, expected }: &Call, seen: &Observation) -> Option<Difference> {
    let strictness = member.strictness;
    let mut found: Vec<(Code, Aspect)> = Vec::new();
    match (&expected.outcome, &seen.outcome) {
        (Outcome::Returns(_), Ok(_)) if member.returns_nothing() => {}
        // The getters tell whether it is the right object.
        (Outcome::Returns(Value::Object(_)), Ok(Value::Object(_))) if step.keep.is_some() => {}
        (Outcome::Returns(Value::Text(wanted)), Ok(Value::Text(got))) if strictness.wording => {
            found.extend(wording(wanted, got, code::WRONG_RESULT).map(|code| (code, Aspect::Outcome)));
        }
        (Outcome::Returns(wanted), Ok(got)) => {
            found.extend((!same(wanted, got, strictness)).then_some((code::WRONG_RESULT, Aspect::Outcome)));
        }
        (Outcome::Throws { class, message }, Err(Stop::Crashed(crash))) if seen.thrown.contains(class) => {
            let code = wording(message, &crash.message, code::WRONG_EXCEPTION).filter(|_| strictness.message);
            found.extend(code.map(|code| (code, Aspect::Message)));
        }
        (Outcome::Throws { .. }, Ok(_) | Err(Stop::Crashed(_))) => found.push((code::WRONG_EXCEPTION, Aspect::Outcome)),
        (_, Err(stop)) => found.push((stops::explain(stop).map_or(code::WRONG_RESULT, |it| it.code), Aspect::Outcome)),
    }
    for (index, (parameter, got)) in member.parameters.iter().zip(&seen.arguments).enumerate() {
        let (wanted, code) = match parameter.afterwards {
            Afterwards::Anything => continue,
            Afterwards::Unchanged => (step.args.get(index), code::CHANGED_ARGUMENT),
            Afterwards::LikeReference => (expected.arguments.get(index), code::WRONG_RESULT),
        };
        let in_order = Strictness { any_order: false, ..strictness };
        let is_right = wanted.is_none_or(|wanted| same(wanted, got, in_order) || is_converted(wanted, got));
        found.extend((!is_right).then_some((code, Aspect::Argument(index))));
    }
    if strictness.fresh && seen.shared.is_some() {
        found.push((code::SHARED_RESULT, Aspect::Identity));
    }
    if strictness.prints {
        let code = wording(&screen(&expected.printed), &screen(&seen.printed), code::WRONG_RESULT);
        found.extend(code.map(|code| (code, Aspect::Printed)));
    }
    found.into_iter().map(|(code, aspect)| Difference { code, aspect }).min_by_key(|found| found.is_slip())
}

/// Whether an argument differs from the value given only as its parameter's type makes it.
fn is_converted(given: &Value, held: &Value) -> bool {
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

fn same(wanted: &Value, got: &Value, strictness: Strictness) -> bool {
    let inner = |a: &Value, b: &Value| same(a, b, Strictness { any_order: false, ..strictness });
    match (wanted, got) {
        // Python holds 0 and 0.0 to be equal, and so do its users.
        (Value::Float(wanted), Value::Float(_) | Value::Integer(_)) => got.number().is_some_and(|got| {
            let is_near = wanted.is_finite() && (wanted - got).abs() <= strictness.tolerance * wanted.abs().max(1.0);
            is_near || *wanted == got || (wanted.is_nan() && got.is_nan())
        }),
        (Value::List(wanted), Value::List(got)) if strictness.any_order => pair_off(wanted, got, inner),
        (Value::List(wanted), Value::List(got)) | (Value::Tuple(wanted), Value::Tuple(got)) => {
            wanted.len() == got.len() && wanted.iter().zip(got).all(|(a, b)| inner(a, b))
        }
        (Value::Set(wanted), Value::Set(got)) => pair_off(wanted, got, inner),
        (Value::Map(wanted), Value::Map(got)) => pair_off(wanted, got, |a, b| inner(&a.0, &b.0) && inner(&a.1, &b.1)),
        _ => wanted == got,
    }
}

fn pair_off<T>(wanted: &[T], got: &[T], are_same: impl Fn(&T, &T) -> bool) -> bool {
    let mut left: Vec<&T> = got.iter().collect();
    let take = |item: &T| left.iter().position(|other| are_same(item, other)).map(|at| left.remove(at)).is_some();
    wanted.len() == got.len() && wanted.iter().all(take)
}

/// Without what a terminal does not show.
pub fn screen(printed: &str) -> String {
    let plain = text::without_escape_codes(printed);
    plain.trim_end().lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
}

/// `format` for a slip in case, punctuation or spacing, and `fault` for any other difference.
fn wording(wanted: &str, got: &str, fault: Code) -> Option<Code> {
    // A picture has no words, so its signs and spaces are its substance.
    let is_slip = || gist(wanted) == gist(got) && !gist(wanted).is_empty();
    (wanted != got).then(|| if is_slip() { code::FORMAT } else { fault })
}

/// The letters, and each run of digits with its sign.
fn gist(text: &str) -> String {
    let letters: Vec<char> = text::fold(text).chars().collect();
    let mut gist = String::new();
    for (at, letter) in letters.iter().enumerate() {
        let before = |back: usize| at.checked_sub(back).map_or(' ', |at| letters[at]);
        if letter.is_ascii_digit() && !before(1).is_ascii_digit() {
            let is_negative = before(1) == '-' && !before(2).is_alphanumeric() && before(2) != '-';
            gist.push(if is_negative { '-' } else { '+' });
        }
        gist.extend(letter.is_alphanumeric().then_some(letter));
    }
    gist
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::examiners::calls::literal::Reader;

    #[test]
    fn values_are_compared_by_their_kind() {
        let same = |wanted: &str, got: &str, any_order: bool| {
            let [wanted, got] = [wanted, got].map(|text| Reader::new(text, &[]).only_value().unwrap());
            same(&wanted, &got, Strictness { tolerance: 1e-6, any_order, ..Strictness::default() })
        };
        for (wanted, got) in [("0.0", "0"), ("[1000.0]", "[1000.0005]"), ("{1: 2, 3: 4}", "{3: 4, 1: 2}")] {
            assert!(same(wanted, got, false), "{wanted}");
        }
        for (wanted, got) in [("3", "3.0"), ("true", "1"), ("[1]", "(1,)"), ("[1, 2]", "[2, 1]"), ("inf", "1.0")] {
            assert!(!same(wanted, got, false), "{wanted}");
        }
        assert!(same("[1, 2, 1]", "[1, 1, 2]", true) && !same("[1, 2, 1]", "[1, 2, 2]", true));
    }

    #[test]
    fn digits_and_signs_are_no_matter_of_format() {
        let code = |got| wording("Card A: 4.05", got, code::WRONG_RESULT);
        assert_eq!(["card a - 4,05.", "CardA:4.05"].map(code), [Some(code::FORMAT); 2]);
        assert_eq!(["Card A: 4.5", "Card A: 405", "Card A: -4.05", "A: 4.05"].map(code), [Some(code::WRONG_RESULT); 4]);
        assert_eq!(wording("*\n**", "**\n*", code::WRONG_RESULT), Some(code::WRONG_RESULT));
    }
}
