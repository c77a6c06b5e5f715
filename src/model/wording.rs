//! A line of the reference's and the one that a program prints for it, as a person accepts it for a class.

use serde::{Deserialize, Serialize};

use crate::base::text;

const ANY_NUMBER: &str = "#";
pub const LINE_BREAK: &str = "↵";

/// One of the lines may be missing. In both, `#` stands for a number that changes from run to run.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Wording {
    pub expected: Option<String>,
    pub actual: Option<String>,
}

impl Wording {
    /// Puts `#` for each number that is another in `other`. Lines that differ in more than numbers change nothing.
    pub fn widen(&mut self, other: &Self) {
        if self.with_any_numbers() != other.with_any_numbers() {
            return;
        }
        for (own, other) in [(&mut self.expected, &other.expected), (&mut self.actual, &other.actual)] {
            if let (Some(own), Some(other)) = (own, other) {
                let pairs = pieces(own).zip(pieces(other));
                *own = pairs.map(|(own, other)| if own == other { own } else { ANY_NUMBER }).collect();
            }
        }
    }

    /// Whether accepting this accepts `other` too.
    pub fn covers(&self, other: &Self) -> bool {
        let covers = |own: &Option<String>, other: &Option<String>| match (own, other) {
            (Some(own), Some(other)) => {
                let fits = |(own, other): (&str, &str)| own == other || (own == ANY_NUMBER && is_number(other));
                pieces(own).count() == pieces(other).count() && pieces(own).zip(pieces(other)).all(fits)
            }
            _ => own == other,
        };
        covers(&self.expected, &other.expected) && covers(&self.actual, &other.actual)
    }

    fn with_any_numbers(&self) -> [Option<String>; 2] {
        [&self.expected, &self.actual].map(|line| line.as_deref().map(without_numbers))
    }

    pub fn describe(&self) -> String {
        match (&self.expected, &self.actual) {
            (Some(expected), Some(actual)) => format!("“{actual}” for “{expected}”"),
            (Some(expected), None) => format!("leaving out “{expected}”"),
            (None, actual) => format!("the extra line “{}”", actual.as_deref().unwrap_or("")),
        }
    }
}

pub fn without_numbers(line: &str) -> String {
    pieces(&text::one_line(line)).map(|piece| if is_number(piece) { ANY_NUMBER } else { piece }).collect()
}

fn is_number(piece: &str) -> bool {
    piece.starts_with(|c: char| c.is_ascii_digit())
}

/// Each number whole, and every other character by itself.
fn pieces(mut line: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let digits = line.bytes().take_while(u8::is_ascii_digit).count();
        let piece;
        (piece, line) = line.split_at(digits.max(line.chars().next()?.len_utf8()));
        Some(piece)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wording(expected: &str, actual: &str) -> Wording {
        Wording { expected: Some(expected.into()), actual: Some(actual.into()) }
    }

    #[test]
    fn only_a_number_that_changes_is_hidden() {
        let mut seen = wording("Game 1 (0 -> no)", "game 1 (1=yes, 0=no)");
        seen.widen(&wording("Game 12 (0 -> no)", "game 12 (1=yes, 0=no)"));
        seen.widen(&wording("Game 12 (5 -> no)", "Bye"));
        assert_eq!(seen, wording("Game # (0 -> no)", "game # (1=yes, 0=no)"));
        assert!(seen.covers(&wording("Game 7 (0 -> no)", "game 7 (1=yes, 0=no)")));
        assert!(!seen.covers(&wording("Game # (0 -> no)", "game # (0=yes, 1=no)")));
        assert!(wording("Game # (# -> no)", "game # (#=yes, #=no)").covers(&seen));
    }
}
