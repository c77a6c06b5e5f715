//! One line of the reference's output, as a student's line is held against it.

use crate::lab::console::{BLANKS, Mark};
use crate::text;

/// Differences in these, in spacing, letter case and accents are format. All else is logic.
const PUNCTUATION: &str = ".,:;!?'\"()[]-=_~’“”–…";
/// Format too, and dropped first, since they may stand between a number and its sign.
const CURRENCY: [char; 4] = ['$', '€', '£', '¥'];
/// Longer lines are compared without marks, which bounds the time that matching takes.
const LONGEST_MARKED: usize = 300;

#[derive(Clone, Debug, PartialEq)]
pub enum Atom {
    Sign(char),
    /// Without zeros that change nothing, so that `2.50` is `2.5`.
    Number(String),
    Near(f64, f64),
    Anything,
}

/// The number that `text` begins with.
fn number_at(text: &str) -> Option<&str> {
    let digits = |from: usize| from + text[from..].bytes().take_while(u8::is_ascii_digit).count();
    let start = usize::from(text.starts_with('-'));
    let whole = Some(digits(start)).filter(|end| *end > start)?;
    let end = if text[whole..].starts_with('.') && digits(whole + 1) > whole + 1 { digits(whole + 1) } else { whole };
    Some(&text[..end])
}

pub fn atoms(text: &str) -> Vec<Atom> {
    let text = text::fold(&anstream::adapter::strip_str(text).to_string()).replace(CURRENCY, "");
    let (mut atoms, mut rest, mut joined) = (Vec::new(), text.as_str(), false);
    while let Some(next) = rest.chars().next() {
        // In `1-3` and in `---3` the dash is no sign.
        if let Some(number) = number_at(rest).filter(|_| !(next == '-' && joined)) {
            let plain = if number.contains('.') { number.trim_end_matches('0').trim_end_matches('.') } else { number };
            let digits = plain.trim_start_matches(['-', '0']);
            atoms.push(Atom::Number(format!("{}{digits}", if next == '-' && !digits.is_empty() { "-" } else { "" })));
            (rest, joined) = (&rest[number.len()..], true);
        } else {
            atoms.extend((!next.is_whitespace() && !PUNCTUATION.contains(next)).then_some(Atom::Sign(next)));
            (rest, joined) = (&rest[next.len_utf8()..], next.is_ascii_digit() || next == '-');
        }
    }
    atoms
}

/// The line with `#` for each number.
pub fn shape(text: &str) -> String {
    atoms(text).iter().map(|atom| if let Atom::Sign(sign) = atom { *sign } else { '#' }).collect()
}

fn agrees(wanted: &Atom, atom: &Atom) -> bool {
    match (wanted, atom) {
        (Atom::Near(value, tolerance), Atom::Number(number)) => {
            (number.parse().unwrap_or(0.0) - value).abs() <= tolerance * (1.0 + 1e-9)
        }
        _ => wanted == atom,
    }
}

/// As a shell matches `*`: on a mismatch, the last `Anything` takes one atom more.
pub fn fits(pattern: &[Atom], atoms: &[Atom]) -> bool {
    let (mut wanted, mut at, mut retry) = (0, 0, None);
    while at < atoms.len() {
        match (pattern.get(wanted), retry) {
            (Some(Atom::Anything), _) => (wanted, retry) = (wanted + 1, Some((wanted + 1, at))),
            (Some(atom), _) if agrees(atom, &atoms[at]) => (wanted, at) = (wanted + 1, at + 1),
            (_, Some((after, from))) => (wanted, at, retry) = (after, from + 1, Some((after, from + 1))),
            (_, None) => return false,
        }
    }
    pattern[wanted..].iter().all(|atom| *atom == Atom::Anything)
}

/// Cuts `line` along `pattern`, into each piece's blank (empty for fixed text) and its text.
fn cut<'a>(pattern: &'a str, line: &'a str) -> Option<Vec<(&'static str, &'a str)>> {
    let Some((at, blank)) = BLANKS.into_iter().filter_map(|blank| Some((pattern.find(blank)?, blank))).min() else {
        return (pattern.trim_end() == line.trim_end()).then(|| vec![("", line)]);
    };
    let (rest, after) = (line.strip_prefix(&pattern[..at])?, &pattern[at + blank.len()..]);
    let ends: Vec<usize> = if blank == "{number}" {
        vec![number_at(rest)?.len()]
    } else {
        (0..=rest.len()).filter(|end| rest.is_char_boundary(*end)).collect()
    };
    // Blanks that touch would otherwise be tried in every combination.
    let ends = ends
        .into_iter()
        .filter(|end| !after.starts_with("{text}") && !after.starts_with("{same}") || *end == 0 || blank == "{number}");
    ends.into_iter()
        .find_map(|end| Some([vec![("", &line[..at]), (blank, &rest[..end])], cut(after, &rest[end..])?].concat()))
}

pub struct Expected<'a> {
    pub text: &'a str,
    pub mark: Option<&'a Mark>,
    pub pattern: Vec<Atom>,
}

impl<'a> Expected<'a> {
    pub fn new(text: &'a str, marks: &[&'a Mark]) -> Self {
        let marked = marks
            .iter()
            .filter(|_| text.len() <= LONGEST_MARKED && !text.trim().is_empty())
            .find_map(|mark| Some((*mark, cut(&mark.line, text)?)));
        let Some((mark, pieces)) = marked else { return Self { text, mark: None, pattern: atoms(text) } };
        let piece = |(blank, text): (&str, &str)| match blank {
            "{text}" => vec![Atom::Anything],
            "{number}" => vec![Atom::Near(text.parse().unwrap_or(0.0), mark.tolerance)],
            _ => atoms(text),
        };
        Self { text, mark: Some(mark), pattern: pieces.into_iter().flat_map(piece).collect() }
    }

    pub fn is_free(&self) -> bool {
        self.mark.is_some_and(|mark| mark.free)
    }

    pub fn is_optional(&self) -> bool {
        self.mark.is_some_and(|mark| mark.optional)
    }

    /// This line with the student's choices in it, given their line that fits it.
    pub fn with_choices(&self, actual: &str) -> String {
        let pieces = self
            .mark
            .filter(|_| actual.len() <= LONGEST_MARKED)
            .and_then(|mark| cut(&mark.line, self.text).zip(cut(&mark.line, actual)));
        let choose = |((blank, own), (_, theirs)): ((&str, &'_ str), (&str, &'_ str))| {
            if ["{text}", "{number}"].contains(&blank) { theirs.to_owned() } else { own.to_owned() }
        };
        pieces.map_or_else(|| self.text.to_owned(), |(own, theirs)| own.into_iter().zip(theirs).map(choose).collect())
    }
}
