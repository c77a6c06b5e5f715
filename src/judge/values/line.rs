//! A regular expression for lines to type, in which `<1..20>` stands for a number of that range.

use fastrand::Rng;

use super::draw;
use super::pattern::Pattern;
use super::range::NumberRange;
use crate::model::input::Input;

/// While the text is drawn, each range is one of the characters from here on, which are for private use.
const FIRST_STAND_IN: u32 = 0xE000;
const LONGEST: usize = 200;

pub struct LinePattern {
    pattern: Pattern,
    ranges: Vec<Input>,
}

impl LinePattern {
    pub fn parse(text: &str) -> Result<Self, String> {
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
        Ok(Self { pattern: Pattern::parse(&plain)?, ranges })
    }

    /// The numbers are favoured as in [`draw::typed`].
    pub fn draw(&self, rng: &mut Rng, constants: &[f64], earlier: &[f64]) -> String {
        let (mut text, mut line, mut earlier) = (String::new(), String::new(), earlier.to_vec());
        self.pattern.draw(&mut text, LONGEST, rng.f64(), rng);
        for letter in text.chars() {
            let place = u32::from(letter).checked_sub(FIRST_STAND_IN);
            let Some(range) = place.and_then(|place| self.ranges.get(place as usize)) else {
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
        assert!(LinePattern::parse("<9..1>").is_err());
    }
}
