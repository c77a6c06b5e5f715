//! Numbers that differ only as floats make them: in their last bits, or in the sign of a zero.

use std::borrow::Cow;
use std::ops::Range;

use super::token::number_at;

/// Nobody prints this many digits on purpose.
const NOISY_DIGITS: usize = 13;
const NOISE: f64 = 1e-9;

fn numbers(text: &str) -> Vec<Range<usize>> {
    let (mut found, mut at) = (Vec::new(), 0);
    while let Some(next) = text[at..].chars().next() {
        let number = number_at(&text[at..]).map(|number| at..at + number.len());
        at = number.as_ref().map_or(at + next.len_utf8(), |number| number.end);
        found.extend(number);
    }
    found
}

fn is_noise(expected: &str, actual: &str) -> bool {
    let (Ok(wanted), Ok(given)) = (expected.parse::<f64>(), actual.parse::<f64>()) else { return false };
    if !expected.contains('.') || !actual.contains('.') {
        return false;
    }
    let digits = |number: &str| number.trim_matches(['-', '0', '.']).bytes().filter(u8::is_ascii_digit).count();
    let is_long = digits(expected).max(digits(actual)) >= NOISY_DIGITS;
    let is_signed_zero = wanted == 0.0 && expected.trim_start_matches('-') == actual.trim_start_matches('-');
    is_signed_zero || (is_long && (wanted - given).abs() <= NOISE * wanted.abs())
}

/// The student's text, with each such number as the reference has it in the same place.
pub fn removed<'a>(expected: &str, actual: &'a str) -> Cow<'a, str> {
    if expected == actual || !actual.contains('.') {
        return actual.into();
    }
    // From the end, since a student's own prompts come before the results.
    let mut text = Cow::from(actual);
    for (wanted, given) in numbers(expected).into_iter().rev().zip(numbers(actual).into_iter().rev()) {
        if is_noise(&expected[wanted.clone()], &actual[given.clone()]) {
            text.to_mut().replace_range(given, &expected[wanted]);
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_noise_is_removed() {
        assert_eq!(removed("0.00 and 12.3 l", "-0.00 and 12.299999999999997 l"), "0.00 and 12.3 l");
        for (expected, actual) in
            [("0.01", "-0.01"), ("12.3", "12.30"), ("12.3", "12.3000001"), ("1000000000000001", "1000000000000002")]
        {
            assert_eq!(removed(expected, actual), actual);
        }
    }
}
