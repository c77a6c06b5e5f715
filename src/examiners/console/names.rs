//! Words that students choose for themselves, such as players' names.

use crate::judge::text::token::{self, Token};
use crate::model::input::Input;

/// Each of the reference's words whose stand-in has been seen, with that stand-in.
#[derive(Default)]
pub struct Names(Vec<(String, String)>);

fn words(text: &str) -> Vec<&str> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect()
}

fn swap<'a>(text: &str, other: impl Fn(&str) -> Option<&'a String>) -> String {
    let letters: Vec<char> = text.chars().collect();
    let runs = letters.chunk_by(|a, b| a.is_alphabetic() && b.is_alphabetic()).map(String::from_iter);
    runs.map(|run| other(&run).cloned().unwrap_or(run)).collect()
}

impl Names {
    /// Learns the stand-ins for any of `free` that a reply of the reference's has for the first time. True if there are any.
    pub fn learn(&mut self, free: &[String], expected: &str, actual: &str) -> bool {
        let (wanted, mut new) = (words(expected), Vec::new());
        let is_free = |word: &str| free.iter().any(|free| free == word);
        for word in wanted.iter().filter(|word| is_free(word) && self.0.iter().all(|(known, _)| known != *word)) {
            new.extend((!new.contains(word)).then_some(*word));
        }
        let is_wording =
            |word: &str| wanted.iter().any(|other| !is_free(other) && token::fold(other) == token::fold(word));
        let mut own = Vec::new();
        for word in
            words(actual).into_iter().filter(|word| !is_wording(word) && self.0.iter().all(|(_, known)| known != word))
        {
            own.extend((!own.contains(&word)).then_some(word));
        }
        // In a reworded line the names are those with the same sign beside them, or else the last.
        let beside = |text: &str, word: &str| {
            let tokens = token::tokens(text);
            let at = tokens.iter().position(|token| *token == Token::Word(word.to_owned()));
            [at.and_then(|at| at.checked_sub(1)), at.map(|at| at + 1)]
                .map(|at| tokens.get(at?).filter(|token| !token.is_word()).cloned())
        };
        let fits = |word: &&str| {
            new.iter().any(|name| {
                beside(expected, name).iter().zip(beside(actual, word)).any(|(a, b)| b.is_some() && *a == b)
            })
        };
        if own.len() > new.len() && own.iter().copied().filter(fits).count() >= new.len() {
            own.retain(fits);
        }
        let Some(extra) = own.len().checked_sub(new.len()).filter(|_| !new.is_empty()) else { return false };
        self.0.extend(new.iter().zip(&own[extra..]).map(|(word, own)| ((*word).to_owned(), (*own).to_owned())));
        true
    }

    /// The reference's text with the student's words in it.
    pub fn in_text(&self, text: &str) -> String {
        swap(text, |run| self.0.iter().find(|(word, _)| word == run).map(|(_, own)| own))
    }

    pub fn back_in_text(&self, text: &str) -> String {
        swap(text, |run| self.0.iter().find(|(_, own)| own == run).map(|(word, _)| word))
    }

    /// A line for the reference, as it is typed for the student. A word in the wrong letter case stays wrong.
    pub fn for_student(&self, line: &Input) -> Input {
        let Input::Line(text) = line else { return line.clone() };
        let own = |(word, own): &(String, String)| match (word == text, word.eq_ignore_ascii_case(text)) {
            (true, _) => Some(own.clone()),
            (_, true) => [own.to_lowercase(), own.to_uppercase()].into_iter().find(|other| other != own),
            _ => None,
        };
        Input::Line(self.0.iter().find_map(own).unwrap_or_else(|| text.clone()))
    }

    /// A line that was typed for the student, as it is typed for the reference.
    pub fn for_reference(&self, line: &Input) -> Input {
        let Input::Line(text) = line else { return line.clone() };
        let word = self.0.iter().find(|(_, own)| own == text).map(|(word, _)| word.clone());
        // The reference's own word is no name of this student's.
        let other = || if self.0.iter().any(|(word, _)| word == text) { format!("{text}x") } else { text.clone() };
        Input::Line(word.unwrap_or_else(other))
    }

    pub fn own(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(_, own)| own.as_str())
    }
}
