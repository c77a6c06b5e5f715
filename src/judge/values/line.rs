//! A regular expression for lines to type, in which `<1..20>` stands for a number of that range,
//! and `#1` in a range or a count for the first number that the run has typed.

use std::sync::LazyLock;

use fastrand::Rng;
use regex::Regex;

use super::draw;
use super::pattern::Pattern;
use super::range::NumberRange;
use crate::model::input::Input;

/// While the text is drawn, each range is one of the characters from here on, which are for private use.
const FIRST_STAND_IN: u32 = 0xE000;
const LONGEST: usize = 200;
const ANY_NUMBER: &str = "(-?[0-9.]{1,24})";

pub struct LinePattern {
    pattern: Pattern,
    /// With a stand-in for each range.
    plain: String,
    ranges: Vec<Input>,
}

static EARLIER_NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    let parts =
        [r"(?<opening>[<{,]|\.\.)", "#(?<place>[1-9][0-9]?)", "(?<added>[+-][0-9]{1,4})?", r"(?<closing>[>},]|\.\.)"];
    Regex::new(&parts.concat()).expect("the pattern is valid")
});

/// `None` if it names a number that `number` does not have.
fn with_numbers(text: &str, number: impl Fn(usize) -> Option<f64>) -> Option<String> {
    let mut text = text.to_owned();
    // One at a time, since two may share the sign between them.
    while let Some(found) = EARLIER_NUMBER.captures(&text) {
        let added = found.name("added").map_or(Ok(0.0), |added| added.as_str().parse()).ok()?;
        let value = number(found["place"].parse::<usize>().ok()? - 1)? + added;
        text = EARLIER_NUMBER.replace(&text, format!("${{opening}}{value}${{closing}}")).into_owned();
    }
    Some(text)
}

impl LinePattern {
    /// Why the text is no pattern, whatever has been typed.
    pub fn flaw(text: &str) -> Option<String> {
        let [after_small, after_large] =
            [1.0, 500.0].map(|typed| Self::parse(&with_numbers(text, |_| Some(typed))?).err());
        after_small.and(after_large)
    }

    /// A line to follow the `earlier` numbers. `None` if those leave the pattern no line, as 0 does `<1..#1>`.
    pub fn line(text: &str, rng: &mut Rng, constants: &[f64], earlier: &[f64]) -> Option<String> {
        let pattern = Self::parse(&with_numbers(text, |at| earlier.get(at).copied())?).ok()?;
        Some(pattern.draw(rng, constants, earlier))
    }

    /// Whether [`line`](Self::line) could give this one.
    pub fn admits(text: &str, line: &str, earlier: &[f64]) -> bool {
        let Some(Ok(own)) = with_numbers(text, |at| earlier.get(at).copied()).map(|text| Self::parse(&text)) else {
            return false;
        };
        let is_in_a_range = line.parse::<f64>().is_err() || own.ranges.is_empty() || draw::admits(&own.ranges, line);
        let any_number =
            |letter: char| if own.range_of(letter).is_some() { ANY_NUMBER.into() } else { letter.to_string() };
        let shape = Pattern::parse(&String::from_iter(own.plain.chars().map(any_number)));
        is_in_a_range && shape.is_ok_and(|shape| shape.matches(line))
    }

    fn range_of(&self, stand_in: char) -> Option<&Input> {
        self.ranges.get(u32::from(stand_in).checked_sub(FIRST_STAND_IN)? as usize)
    }

    fn parse(text: &str) -> Result<Self, String> {
        let mut pieces = text.split('<');
        let (mut plain, mut ranges) = (pieces.next().unwrap_or("").to_owned(), Vec::new());
        for piece in pieces {
            let (inside, rest) = piece.split_once('>').unwrap_or_default();
            match NumberRange::parse(inside).filter(|_| !plain.ends_with('\\')).transpose()? {
                Some(_) => {
                    plain.extend(char::from_u32(FIRST_STAND_IN + ranges.len() as u32));
                    plain += rest;
                    ranges.push(Input::Line(inside.to_owned()));
                }
                None => plain += &format!("<{piece}"),
            }
        }
        Ok(Self { pattern: Pattern::parse(&plain)?, plain, ranges })
    }

    /// The numbers are favoured as in [`draw::typed`].
    fn draw(&self, rng: &mut Rng, constants: &[f64], earlier: &[f64]) -> String {
        let (mut text, mut line, mut earlier) = (String::new(), String::new(), earlier.to_vec());
        self.pattern.draw(&mut text, LONGEST, rng.f64(), rng);
        for letter in text.chars() {
            let Some(range) = self.range_of(letter) else {
                line.push(letter);
                continue;
            };
            let number = draw::typed(rng, std::slice::from_ref(range), constants, &earlier);
            earlier.extend(number.parse::<f64>());
            line += &number;
        }
        line
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_gives_a_number_wherever_it_stands() {
        let (pattern, mut rng) = (LinePattern::parse(r"add( <-2..3>){2,3} <x> \<1.0").unwrap(), Rng::with_seed(1));
        let form = regex::Regex::new(r"^add( (-[12]|[0-3])){2,3} <x> <1.0$").unwrap();
        let lines = std::collections::BTreeSet::from_iter((0..100).map(|_| pattern.draw(&mut rng, &[], &[])));
        assert!(lines.len() > 50 && lines.iter().all(|line| form.is_match(line)), "{lines:?}");
        assert!(LinePattern::flaw("<9..1>").is_some());
    }

    #[test]
    fn an_earlier_number_may_be_a_count_or_an_end_of_a_range() {
        let line = |text: &str, earlier: &[f64]| LinePattern::line(text, &mut Rng::with_seed(1), &[], earlier);
        assert_eq!(line("a{#2} b{#1-1,#1-1} <#1..#1> #1", &[3.0, 4.0]).unwrap(), "aaaa bb 3 #1");
        assert_eq!([line("<1..#1>", &[0.0]), line("a{#2}", &[3.0])], [None, None]);
        assert!(["<3..#1>", "<#1..9>", "a{#1-1}"].iter().all(|text| LinePattern::flaw(text).is_none()));
        assert!(LinePattern::flaw("(a{#1}").is_some());
    }

    #[test]
    fn a_pattern_knows_its_own_lines() {
        for (text, own, other) in
            [("[a-z]{#1}", "abc", "ab"), ("<5..9>", "7", "3"), ("<1..9>( <1..9>){#1-1}", "1 2 3", "1 2")]
        {
            assert!(LinePattern::admits(text, own, &[3.0]) && !LinePattern::admits(text, other, &[3.0]), "{text}");
        }
    }
}
