//! Holds what one call did against what the reference's did.

use super::code::{self, Code};
use super::member::{Afterwards, Member, Strictness};
use super::recording::{AnsweredCall, CallEnd, Expected};
use crate::base::text;
use crate::judge::text::likeness::Likeness;
use crate::judge::text::noise;
use crate::judge::trials::stops;
use crate::judge::values::compare::{Leeway, is_converted, same};
use crate::model::library::{Observation, Shared};
use crate::model::subject::Stop;
use crate::model::value::Value;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    pub code: Code,
    pub aspect: Aspect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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

/// The reference's text and the program's, wherever the lab compares a call's texts by their wording.
pub fn texts(member: &Member, expected: &Expected, seen: &Observation) -> Vec<(Aspect, String, String)> {
    let (strictness, mut texts) = (member.strictness, Vec::new());
    match (&expected.outcome, &seen.outcome) {
        (CallEnd::Returns(Value::Text(wanted)), Ok(Value::Text(got))) if strictness.wording => {
            texts.push((Aspect::Outcome, wanted.clone(), got.clone()));
        }
        (CallEnd::Throws { class, message }, Err(Stop::Crashed(crash)))
            if strictness.message && seen.thrown.contains(class) =>
        {
            texts.push((Aspect::Message, message.clone(), crash.message.clone()));
        }
        _ => {}
    }
    if strictness.prints {
        texts.push((Aspect::Printed, screen(&expected.printed), screen(&seen.printed)));
    }
    for (_, wanted, got) in &mut texts {
        *got = noise::removed(wanted, got).into_owned();
    }
    texts
}

/// `None` for a text that is the same.
pub fn in_text(aspect: Aspect, likeness: &Likeness) -> Option<Difference> {
    let code = match likeness {
        Likeness::Same => return None,
        Likeness::Slip(_) => code::FORMAT,
        Likeness::Unsure(_) => code::UNREADABLE,
        Likeness::Differs if aspect == Aspect::Message => code::WRONG_EXCEPTION,
        Likeness::Differs => code::WRONG_RESULT,
    };
    Some(Difference { code, aspect })
}

/// A member's leeway, with an absolute tolerance that is as small beside its usual results as the relative one.
pub fn fitted_leeway<'a>(member: &Member, answers: impl Iterator<Item = &'a Expected>) -> Leeway {
    let (leeway, mut sizes) = (member.strictness.leeway, Vec::new());
    let mut values = Vec::from_iter(answers.filter_map(Expected::value));
    while let Some(value) = values.pop() {
        values.extend(value.parts());
        if let Value::Float(number) = value
            && number.is_normal()
        {
            sizes.push(number.abs());
        }
    }
    sizes.sort_by(f64::total_cmp);
    match sizes.get(sizes.len() / 2) {
        Some(usual) if member.strictness.fits_tolerance => {
            Leeway { absolute: leeway.absolute * usual.min(1.0), ..leeway }
        }
        _ => leeway,
    }
}

/// The first difference in anything but its [`texts`].
pub fn in_values(
    member: &Member,
    AnsweredCall { step, expected }: &AnsweredCall,
    seen: &Observation,
    leeway: Leeway,
) -> Option<Difference> {
    let strictness = Strictness { leeway, ..member.strictness };
    let fault = match (&expected.outcome, &seen.outcome) {
        (CallEnd::Returns(_), Ok(_)) if member.returns_nothing() => None,
        // The getters tell whether it is the right object.
        (CallEnd::Returns(Value::Object(_)), Ok(Value::Object(_))) if step.keep.is_some() => None,
        (CallEnd::Returns(Value::Text(_)), Ok(Value::Text(_))) if strictness.wording => None,
        (CallEnd::Returns(wanted), Ok(got)) => (!same(wanted, got, strictness.leeway)).then_some(code::WRONG_RESULT),
        (CallEnd::Throws { class, .. }, Err(Stop::Crashed(_))) if seen.thrown.contains(class) => None,
        (CallEnd::Throws { .. }, Ok(_) | Err(Stop::Crashed(_))) => Some(code::WRONG_EXCEPTION),
        (_, Err(stop)) => Some(stops::explain(stop).map_or(code::WRONG_RESULT, |it| it.code)),
    };
    if let Some(code) = fault {
        return Some(Difference { code, aspect: Aspect::Outcome });
    }

    for (index, (parameter, got)) in member.parameters.iter().zip(&seen.arguments).enumerate() {
        let (wanted, code) = match parameter.afterwards {
            Afterwards::Anything => continue,
            Afterwards::Unchanged => (step.args.get(index), code::CHANGED_ARGUMENT),
            Afterwards::LikeReference => (expected.arguments.get(index), code::WRONG_RESULT),
        };
        if wanted.is_some_and(|wanted| !same(wanted, got, strictness.leeway.in_order()) && !is_converted(wanted, got)) {
            return Some(Difference { code, aspect: Aspect::Argument(index) });
        }
    }
    let is_shared = seen.shared.is_some_and(|shared| shared != Shared::PartOfArgument || expected.is_deep_copy);
    (strictness.fresh && is_shared).then_some(Difference { code: code::SHARED_RESULT, aspect: Aspect::Identity })
}

/// Without what a terminal does not show.
fn screen(printed: &str) -> String {
    let plain = text::on_screen(printed);
    plain.trim_end().lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
}
