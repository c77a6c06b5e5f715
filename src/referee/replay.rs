//! One run, spelled as a single word that any shell passes on unchanged: `SEED:LINE,LINE,…`.

use std::fmt;
use std::str::FromStr;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::lab::Typed;

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.');
/// Stands for an empty line, so that it differs from no line at all.
const EMPTY: &str = "_";

#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    pub seed: u64,
    pub lines: Vec<String>,
}

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spell = |line: &String| {
            if line.is_empty() { EMPTY.to_owned() } else { utf8_percent_encode(line, ESCAPED).to_string() }
        };
        write!(f, "{}:{}", self.seed, self.lines.iter().map(spell).collect::<Vec<_>>().join(","))
    }
}

impl FromStr for Replay {
    type Err = &'static str;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "expected a seed and the lines to type, as in 0:2,0,0,3";
        let (seed, lines) = word.split_once(':').ok_or(FORM)?;
        let read = |line: &str| {
            Typed::new(if line == EMPTY { String::new() } else { percent_decode_str(line).decode_utf8_lossy().into() })
        };
        let lines = lines.split_terminator(',').map(|line| Ok(read(line)?.0)).collect::<Result<_, Self::Err>>()?;
        Ok(Self { seed: seed.parse().map_err(|_| FORM)?, lines })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_lines_survive_the_round_trip() {
        for lines in [vec![], vec![""], vec!["-1", "a, b: é", "_", "", "5%"]] {
            let replay = Replay { seed: 7, lines: lines.into_iter().map(String::from).collect() };
            assert_eq!(replay.to_string().parse(), Ok(replay));
        }
    }
}
