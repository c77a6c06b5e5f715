//! Finds the reference's messages where a program runs several together, as in `PrimeNot prime`.

use std::collections::HashSet;

use super::printout::Printout;
use super::token;

/// In bytes. A longer line is left as it is, so the work grows with the output.
const LONGEST_LINE: usize = 200;

/// The letters of each line that the reference prints in words alone, apart from its prompts.
pub struct Messages(HashSet<String>);

fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl Messages {
    pub fn of<'a>(references: impl Iterator<Item = &'a Printout>) -> Self {
        let mut known = HashSet::new();
        for printout in references {
            for (at, reply) in printout.replies.iter().enumerate() {
                let is_last = printout.ends && at + 1 == printout.replies.len();
                let lines = reply.split_inclusive('\n').filter(|line| is_last || line.ends_with('\n'));
                let is_worded = |line: &&str| !line.contains(char::is_numeric) && token::words(line).next().is_some();
                known.extend(lines.filter(is_worded).map(letters));
            }
        }
        Self(known)
    }

    /// With each message on a line of its own.
    pub fn apart(&self, output: &str) -> String {
        let cut = |line: &str| self.pieces(line).map_or_else(|| line.to_owned(), |pieces| pieces.join("\n"));
        output.split_inclusive('\n').map(cut).collect()
    }

    /// `None` unless the line is nothing but messages. The longest are taken first.
    fn pieces<'a>(&self, mut rest: &'a str) -> Option<Vec<&'a str>> {
        let mut pieces = Vec::new();
        while !rest.is_empty() && rest.len() <= LONGEST_LINE {
            let mut ends = rest.char_indices().map(|(at, c)| at + c.len_utf8());
            let (piece, after) = rest.split_at(ends.rfind(|end| self.0.contains(&letters(&rest[..*end])))?);
            pieces.push(piece);
            rest = after;
        }
        rest.is_empty().then_some(pieces)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_line_that_is_all_messages_is_cut() {
        let replies = |last: &str| vec!["Number? ".to_owned(), last.to_owned()];
        let runs = ["Prime", "Not prime.\n", "Fizz\nBuzz\nFizzBuzz\n"].map(|last| Printout {
            input: vec![7.into()],
            replies: replies(last),
            ends: true,
        });
        let messages = Messages::of(runs.iter());
        for (line, cut) in [("Not primePrime", "Not prime\nPrime"), ("prime. Prime.\n", "prime. \nPrime.\n")] {
            assert_eq!(messages.apart(line), cut);
        }
        for whole in ["Not prime\n", "FizzBuzz\n", "Number? Prime", "Prime indeed", "\n"] {
            assert_eq!(messages.apart(whole), whole);
        }
    }
}
