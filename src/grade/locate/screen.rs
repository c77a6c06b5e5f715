//! The lines of a step's output, with the site that printed each character.

use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::base::text;
use crate::judge::text::diff;
use crate::lang::probe::{Event, Sketch, TracedReply};

const MOST_CHARACTERS: usize = 600;
const MOST_WORDS: usize = 200;
/// Lines that are this much alike are taken for the same line.
const SAME_LINE: f64 = 0.55;

#[derive(Default)]
pub struct PrintedLine {
    pub text: String,
    /// For each character, and then for the line break if there is one.
    printers: Vec<Option<usize>>,
    /// The number of events before it was complete.
    pub after: usize,
}

impl PrintedLine {
    pub fn printer(&self, column: usize) -> Option<usize> {
        *self.printers.get(column).or(self.printers.last())?
    }
}

pub fn lines(sketch: &Sketch<'_>, step: &TracedReply) -> Vec<PrintedLine> {
    let (mut lines, mut line, mut printer) = (Vec::new(), PrintedLine::default(), None);
    for (index, event) in step.events.iter().enumerate() {
        match event {
            // Not just the latest site, which may be in a method that the printing statement called.
            Event::At(site) if sketch.sites[*site].prints => printer = Some(*site),
            Event::Printed(text) => {
                for character in text.chars() {
                    line.printers.push(printer);
                    line.after = index;
                    if character == '\n' {
                        lines.push(std::mem::take(&mut line));
                    } else {
                        line.text.push(character);
                    }
                }
            }
            _ => {}
        }
    }
    lines.extend((!line.text.is_empty()).then_some(line));
    lines
}

fn words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '-').filter(|word| !word.is_empty());
    words.take(MOST_WORDS).map(str::to_lowercase).collect()
}

/// The share of their words and numbers that two texts have in common, in order.
pub fn likeness(a: &str, b: &str) -> f64 {
    let (a, b) = (words(a), words(b));
    let ops = capture_diff_slices(Algorithm::Myers, &a, &b);
    let shared: usize = ops.iter().filter(|op| op.tag() == DiffTag::Equal).map(|op| op.old_range().len()).sum();
    (2 * shared + 1) as f64 / (a.len() + b.len() + 1) as f64
}

/// The first line that is not the expected one, whatever its format.
pub struct Divergence<'a> {
    pub line: &'a PrintedLine,
    /// Where it has a wrong number, if it is otherwise the right line.
    pub column: Option<usize>,
    /// That number has the right value.
    pub is_misspelt: bool,
}

/// Each number with its column.
fn numbers(text: &str) -> Vec<(usize, String)> {
    let mut numbers = Vec::<(usize, String)>::new();
    for (column, character) in text.chars().enumerate().filter(|(_, c)| c.is_ascii_digit() || *c == '-') {
        match numbers.last_mut().filter(|(start, digits)| start + digits.len() == column) {
            Some((_, digits)) => digits.push(character),
            None => numbers.push((column, character.into())),
        }
    }
    numbers
}

/// The same by characters, for texts that differ only in their signs and spaces, as pictures do.
pub fn likeness_in_layout(a: &str, b: &str) -> f64 {
    let layout = |text: &str| Vec::from_iter(text.trim_end().lines().map(str::trim_end)).join("\n");
    let [a, b] = [a, b].map(|text| text::shorten(&layout(text), MOST_CHARACTERS));
    strsim::normalized_levenshtein(&a, &b)
}

/// Where the words and numbers are all right, it is the first character of a picture that is not.
pub fn divergence<'a>(lines: &'a [PrintedLine], expected: &str) -> Option<Divergence<'a>> {
    let in_layout = |(line, wanted): (&'a PrintedLine, &str)| {
        let shared = line.text.chars().zip(wanted.chars()).take_while(|(own, right)| own == right).count();
        (line.text.trim_end() != wanted.trim_end()).then_some(Divergence {
            line,
            column: Some(shared),
            is_misspelt: true,
        })
    };
    let is_picture = |(_, wanted): &(_, &str)| wanted.split(|c: char| !c.is_alphabetic()).all(|word| word.len() < 2);
    divergence_in_words(lines, expected)
        .or_else(|| lines.iter().zip(expected.lines()).filter(is_picture).find_map(in_layout))
}

fn divergence_in_words<'a>(lines: &'a [PrintedLine], expected: &str) -> Option<Divergence<'a>> {
    let mut wanted = expected.lines().filter(|line| !line.trim().is_empty());
    lines.iter().filter(|line| !line.text.trim().is_empty()).find_map(|line| {
        let Some(wanted) = wanted.next() else { return Some(Divergence { line, column: None, is_misspelt: false }) };
        let (own, right) = (numbers(&line.text), numbers(wanted));
        let wrong = own.iter().zip(&right).find(|(own, right)| own.1 != right.1).map(|((column, _), _)| *column);
        // In the student's own words, only its numbers tell that it is the same line.
        let has_its_numbers = own.len() == right.len() && own.len() > usize::from(wrong.is_some());
        let column = wrong.filter(|_| has_its_numbers || diff::likeness(wanted, &line.text) >= SAME_LINE);
        let is_right = wrong.is_none() && (has_its_numbers || words(wanted) == words(&line.text));
        let has_value = |((_, own), (_, right)): (&(_, String), &(_, String))| own.parse::<i64>() == right.parse();
        let is_misspelt = wrong.is_some() && own.len() == right.len() && own.iter().zip(&right).all(has_value);
        (!is_right).then_some(Divergence { line, column, is_misspelt })
    })
}
