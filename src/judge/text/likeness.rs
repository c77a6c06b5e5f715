//! The comparer for texts that stand alone, such as what a function returns or prints.

use super::comparer::{Discrepancy, Mismatch};
use super::format::Slips;
use super::literals::Literals;
use super::printout::Printout;
use super::reading::Reading;
use super::survey::Compare;
use crate::model::input::Input;
use crate::model::rewording::Rewording;

/// One text of the reference's, and the student's in its place.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct TextPair {
    /// What both were given. Whatever they repeat from it is a result.
    pub given: String,
    pub expected: String,
    pub actual: String,
}

pub enum Likeness {
    Same,
    Slip(Slips),
    /// With the question.
    Unsure(String),
    Differs,
}

/// The likeness of each pair. They should all come from one place in the program, since they are read together.
pub fn of(pairs: &[&TextPair], literals: Option<&Literals>, answers: &[Rewording]) -> Vec<Likeness> {
    let printout = |pair: &TextPair, text: &str| Printout {
        input: vec![Input::Line(pair.given.clone())],
        replies: vec![String::new(), text.to_owned()],
        ends: true,
    };
    let (wanted, outputs): (Vec<_>, Vec<_>) =
        pairs.iter().map(|pair| (printout(pair, &pair.expected), printout(pair, &pair.actual))).unzip();
    let references: Vec<_> = wanted.iter().map(|printout| (printout, Vec::new())).collect();
    let reading = Reading::of(&references, &outputs, literals, Compare::Results);
    let (comparer, name_of_line) = (reading.comparer(answers), reading.line_namer());

    let sides = reading.expected().iter().zip(&reading.actual).map(|(expected, actual)| (&expected[1], &actual[1]));
    let each = pairs.iter().zip(sides).map(|(pair, (expected, actual))| {
        if actual.is_empty() && !expected.is_empty() {
            return Likeness::Differs;
        }
        match comparer.compare(expected, actual).mismatch {
            Some(Mismatch { how: Discrepancy::Unsure(question), .. }) => Likeness::Unsure(question),
            Some(_) => Likeness::Differs,
            None => match Slips::between(&pair.expected, &pair.actual, &name_of_line) {
                slips if slips.is_empty() => Likeness::Same,
                slips => Likeness::Slip(slips),
            },
        }
    });
    each.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_is_judged_by_what_varies_in_it() {
        let judged = |reference: fn(i32) -> String, student: fn(i32) -> String| {
            let pairs =
                [4, 7, 12].map(|n| TextPair { given: n.to_string(), expected: reference(n), actual: student(n) });
            match of(&Vec::from_iter(&pairs), None, &[])[0] {
                Likeness::Same => "same",
                Likeness::Slip(_) => "slip",
                Likeness::Unsure(_) => "unsure",
                Likeness::Differs => "differs",
            }
        };
        let total = |n: i32| format!("Total: {}", 2 * n);
        assert_eq!(judged(total, |n| format!("Total: {} \n", 2 * n)), "same");
        assert_eq!(judged(total, |n| format!("The total is {}", 2 * n)), "slip");
        assert_eq!(judged(total, |n| format!("Total: {}", -2 * n)), "differs");
        assert_eq!(judged(total, |_| String::new()), "differs");
        assert_eq!(judged(|n| "*".repeat(n as usize), |n| "*".repeat(n as usize + 1)), "differs");
    }
}
