//! Holds what one call did against what the reference's did.

use super::code::{self, Code};
use super::member::{Afterwards, Member};
use super::recording::{Call, Outcome};
use crate::base::text;
use crate::judge::trials::stops;
use crate::judge::values::compare::{is_converted, same};
use crate::model::library::Observation;
use crate::model::subject::Stop;
use crate::model::value::Value;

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
            found.extend((!same(wanted, got, strictness.leeway)).then_some((code::WRONG_RESULT, Aspect::Outcome)));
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
        let in_order = strictness.leeway.in_order();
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

    #[test]
    fn digits_and_signs_are_no_matter_of_format() {
        let code = |got| wording("Card A: 4.05", got, code::WRONG_RESULT);
        assert_eq!(["card a - 4,05.", "CardA:4.05"].map(code), [Some(code::FORMAT); 2]);
        assert_eq!(["Card A: 4.5", "Card A: 405", "Card A: -4.05", "A: 4.05"].map(code), [Some(code::WRONG_RESULT); 4]);
        assert_eq!(wording("*\n**", "**\n*", code::WRONG_RESULT), Some(code::WRONG_RESULT));
    }
}
