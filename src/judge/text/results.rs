//! Whether a student's line holds the results of one of the reference's, whatever its wording.

use std::collections::HashSet;

use super::line::{Line, Variable};
use super::token::{self, Token};

/// `minds_case` says that the letter case of a word that was worked out is part of the result.
pub fn agree(expected: &Line<'_>, actual: &Line<'_>, minds_case: bool) -> bool {
    let near = expected.mark.map(|mark| (mark.near(expected.text), mark.tolerance));
    let minds_zeros = expected.is_padded || actual.has_stray_zeros;
    let same = |wanted: &Token, given: &Token| match (wanted, given, &near) {
        (Token::Number(wanted), Token::Number(given), Some((near, tolerance))) if near.contains(&wanted.as_str()) => {
            let value = |number: &str| number.parse::<f64>().unwrap_or(0.0);
            (value(wanted) - value(given)).abs() <= tolerance * (1.0 + 1e-9)
        }
        (Token::Word(_), ..) if minds_case => wanted == given,
        _ => wanted.plain() == given.plain() && (!minds_zeros || wanted.padding() == given.padding()),
    };
    let wanted: Vec<&Variable> = expected.slots.iter().collect();
    let has_words = wanted.iter().any(|slot| slot.token.is_word());
    let given: Vec<&Variable> = actual.slots.iter().filter(|slot| has_words || !slot.token.is_word()).collect();
    let equal = |wanted: &[&Token], given: &[&Token]| {
        wanted.len() == given.len() && wanted.iter().zip(given).all(|(a, b)| same(a, b))
    };
    let is_open = expected.mark.is_some_and(|mark| mark.line.contains("{text}"));
    let slots_agree = if is_open || (wanted.is_empty() && !expected.has_results()) {
        is_within(wanted.iter().map(|slot| &slot.token), &actual.tokens, same)
    } else {
        let fewest = wanted.len().min(given.len()).max(usize::from(!wanted.is_empty()));
        let ungrouped = || token::tokens(&token::without_grouping(actual.text));
        let numbers = |tokens: &[Token]| {
            tokens.iter().filter(|token| matches!(token, Token::Number(_))).cloned().collect::<Vec<_>>()
        };
        equal(&trimmed(&wanted, fewest), &trimmed(&given, fewest))
            || (actual.text.contains(',')
                && equal(&trimmed(&wanted, usize::MAX), &numbers(&ungrouped()).iter().collect::<Vec<_>>()))
    };
    slots_agree && is_within(expected.signs.iter(), &actual.tokens, |a, b| a == b) && !has_other_signs(expected, actual)
}

/// The values, with constants and repeats of the input left out until `length` remain, or no more can go.
fn trimmed<'a>(slots: &[&'a Variable], length: usize) -> Vec<&'a Token> {
    let (mut spare, mut echoed) = (slots.len().saturating_sub(length), HashSet::new());
    let mut goes = |slot: &Variable| {
        let goes = spare > 0 && slot.echoes.map_or(slot.is_constant, |back| echoed.insert(back));
        spare -= usize::from(goes);
        goes
    };
    slots.iter().filter(|slot| !goes(slot)).map(|slot| &slot.token).collect()
}

fn is_within<'a>(
    mut wanted: impl Iterator<Item = &'a Token>,
    tokens: &[Token],
    same: impl Fn(&Token, &Token) -> bool,
) -> bool {
    let mut rest = tokens.iter();
    wanted.all(|wanted| rest.any(|token| same(wanted, token)))
}

/// Whether the student's line has more of the sort of sign that is the result here.
fn has_other_signs(expected: &Line<'_>, actual: &Line<'_>) -> bool {
    let is_letter = |token: &Token| matches!(token, Token::Sign(sign) if sign.is_alphabetic());
    let is_of_the_sort = |sign: &&Token| expected.signs.first().is_none_or(|own| is_letter(own) == is_letter(sign));
    expected.signs_vary && !is_within(actual.signs.iter().filter(is_of_the_sort), &expected.tokens, |a, b| a == b)
}
