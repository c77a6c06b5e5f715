//! What all of a lab's transcripts together tell about which of the reference's words are results.

use std::collections::{HashMap, HashSet};

use super::line::{self, Atom, Expected};
use crate::lab::console::{Mark, Transcript};
use crate::referee::diff::likeness;
use crate::referee::words::sentences;

/// In a shorter word, one other letter is another word.
const SHORTEST_MISSPELT: usize = 5;
/// Signs that only draw rules and frames, unless the reference uses them.
const DECORATION: [char; 4] = ['|', '*', '#', '>'];

#[derive(Default)]
pub struct Lexicon {
    /// The shape of every line that is not free.
    shapes: HashSet<String>,
    /// The shapes of the free lines: the reference's, and the student's once they have been seen.
    pub messages: HashSet<String>,
    /// Lines that come before any input and never vary, such as a banner or a menu.
    fixed: HashSet<String>,
    /// Long words that several scenarios print and none types, and which so do not come from the input.
    wording: HashSet<String>,
    decoration: Vec<char>,
}

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_lowercase)
}

fn numbers(text: &str) -> Vec<Atom> {
    line::atoms(text).into_iter().filter(|atom| matches!(atom, Atom::Number(_))).collect()
}

impl Lexicon {
    /// Each transcript comes with the marks that apply to it.
    pub fn of<'a>(transcripts: impl Iterator<Item = (&'a Transcript, Vec<&'a Mark>)>) -> Self {
        let mut lexicon = Self { decoration: DECORATION.into(), ..Self::default() };
        let (mut texts, mut scenarios) = (HashMap::<String, HashSet<&str>>::new(), HashMap::<String, usize>::new());
        let mut typed = HashSet::new();
        for (transcript, marks) in transcripts {
            for text in transcript.lines() {
                let free = Expected::new(text, &marks).is_free();
                if free { &mut lexicon.messages } else { &mut lexicon.shapes }.insert(line::shape(text));
                texts.entry(line::shape(text)).or_default().insert(text);
                lexicon.decoration.retain(|sign| !text.contains(*sign));
            }
            let opening = transcript.replies.first().filter(|_| !transcript.input.is_empty());
            lexicon.fixed.extend(opening.into_iter().flat_map(|reply| reply.lines()).map(str::to_owned));
            for word in transcript.lines().flat_map(words).collect::<HashSet<_>>() {
                *scenarios.entry(word).or_default() += 1;
            }
            typed.extend(transcript.input.iter().flat_map(|line| words(line)));
        }
        lexicon.fixed.retain(|text| texts[&line::shape(text)].len() == 1);
        scenarios
            .retain(|word, count| *count > 1 && word.chars().count() >= SHORTEST_MISSPELT && !typed.contains(word));
        lexicon.wording = scenarios.into_keys().collect();
        lexicon
    }

    /// Whether the reference prints no such line anywhere, apart from its free ones.
    pub fn is_own(&self, text: &str) -> bool {
        !self.shapes.contains(&line::shape(text))
    }

    /// Whether a line holds no result, so that leaving it out is a slip in format.
    pub fn is_ornament(&self, text: &str) -> bool {
        self.fixed.contains(text) && numbers(text).is_empty()
    }

    /// Whether a line of the student's own is the expected one, reworded where no result can be.
    /// `prompts` says that both programs wait after these lines.
    pub fn is_rewording(&self, expected: &Expected<'_>, text: &str, prompts: bool) -> bool {
        let only_asks = |text: &str| sentences(text, &[':']).len() <= 1;
        let wanted = numbers(expected.text);
        let same_numbers = wanted == numbers(text);
        (prompts && only_asks(expected.text) && only_asks(text) && (same_numbers || wanted.is_empty()))
            || (self.fixed.contains(expected.text) && same_numbers && likeness(expected.text, text) >= 0.5)
            || line::fits(&expected.pattern, &line::atoms(&self.mend(text, expected.text)))
    }

    /// `text` without decoration, commas between thousands, or misspellings of the words in `expected`.
    fn mend(&self, text: &str, expected: &str) -> String {
        let meant: Vec<String> = words(expected).filter(|word| self.wording.contains(word)).collect();
        let signs: Vec<char> = text.to_lowercase().replace(&self.decoration[..], " ").chars().collect();
        let mut mended = String::new();
        let runs: Vec<String> = signs
            .chunk_by(|a, b| (a.is_alphabetic() && b.is_alphabetic()) || (a.is_ascii_digit() && b.is_ascii_digit()))
            .map(String::from_iter)
            .collect();
        for (at, run) in runs.iter().enumerate() {
            let is_digits = |run: &String| run.starts_with(|c: char| c.is_ascii_digit());
            let groups = run == "," && at > 0 && is_digits(&runs[at - 1]);
            if !(groups && runs.get(at + 1).is_some_and(|next| is_digits(next) && next.len() == 3)) {
                let misspelt = |word: &&String| !meant.contains(run) && strsim::osa_distance(word, run) == 1;
                mended += meant.iter().find(misspelt).unwrap_or(run);
            }
        }
        mended
    }
}
