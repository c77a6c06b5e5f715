//! A line of output, reduced to what survives a slip in case, accents, spacing or punctuation.

use crate::base::text;

#[derive(Clone, Debug, PartialEq)]
pub enum WordOrNumber {
    Word(String),
    Number(i64),
}

#[derive(Clone, Debug)]
pub struct Words {
    pub tokens: Vec<WordOrNumber>,
    /// The letters, with `#` for each number. Lines that differ only in their numbers share it.
    pub skeleton: String,
    pub numbers: Vec<i64>,
}

impl Words {
    pub fn of(line: &str) -> Self {
        let plain = text::without_escape_codes(line);
        let mut text = text::fold(&plain);
        text.retain(|c| !matches!(c, '\'' | '’' | '`'));
        let mut words = Self { tokens: Vec::new(), skeleton: String::with_capacity(text.len()), numbers: Vec::new() };
        let mut rest = text.as_str();
        while let Some(start) = rest.find(|c: char| c.is_ascii_digit() || c.is_alphabetic()) {
            let before = &text[..text.len() - rest.len() + start];
            rest = &rest[start..];
            let is_number = rest.starts_with(|c: char| c.is_ascii_digit());
            let belongs = |c: char| if is_number { c.is_ascii_digit() } else { c.is_alphabetic() };
            let run;
            (run, rest) = rest.split_at(rest.find(|c| !belongs(c)).unwrap_or(rest.len()));
            if is_number {
                // A dash is a sign, unless it joins two things (`1-3`) or is part of a rule (`--4`).
                let joins = |earlier: &str| earlier.ends_with(|c: char| c.is_alphanumeric() || c == '-');
                let sign = if before.strip_suffix('-').is_some_and(|earlier| !joins(earlier)) { -1 } else { 1 };
                let number = sign * run.parse::<i64>().unwrap_or(i64::MAX);
                words.numbers.push(number);
                words.tokens.push(WordOrNumber::Number(number));
                words.skeleton.push('#');
            } else {
                // Without its `s`s, `1 stone` is the same line as `2 stones`.
                words.skeleton.extend(run.chars().filter(|c| *c != 's'));
                words.tokens.push(WordOrNumber::Word(run.to_owned()));
            }
        }
        if words.skeleton.is_empty() {
            words.skeleton = plain.trim().to_owned();
        }
        words
    }

    /// Where the first word from `list` stands.
    pub fn find(&self, list: &[String]) -> Option<usize> {
        self.tokens.iter().position(|token| token.is_in(list))
    }
}

impl WordOrNumber {
    pub fn is_in(&self, list: &[String]) -> bool {
        let Self::Word(word) = self else { return false };
        let fits = |entry: &str| entry.strip_suffix('*').map_or(entry == word, |stem| word.starts_with(stem));
        list.iter().any(|entry| if entry.is_ascii() { fits(entry) } else { fits(&text::fold(entry)) })
    }

    pub fn number(&self) -> Option<i64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Word(_) => None,
        }
    }
}

/// Splits a line after each `.`, `!` or `?` that ends a sentence, and after any of `also`.
pub fn sentences<'a>(line: &'a str, also: &[char]) -> Vec<&'a str> {
    let parts = line.split_inclusive(|c| matches!(c, '.' | '!' | '?') || also.contains(&c));
    parts.filter(|part| part.contains(char::is_alphanumeric)).collect()
}

/// The question that `output` ends with, without any message before it.
pub fn last_sentence(output: &str) -> &str {
    let line = output.lines().rfind(|line| line.contains(char::is_alphanumeric)).unwrap_or("");
    sentences(line, &[':']).pop().unwrap_or("")
}

pub fn question(output: &str) -> String {
    Words::of(last_sentence(output)).skeleton
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slips_keep_the_skeleton() {
        assert_eq!(Words::of("I’VE  won 1 stone!").skeleton, Words::of("\x1b[2JI've won 22 stones").skeleton);
    }

    #[test]
    fn accents_may_be_left_out() {
        assert_eq!(Words::of("Yo 0, TÚ 1.").skeleton, Words::of("Yo 0, tu 1.").skeleton);
        assert_eq!(Words::of("Ganas tu").find(&["tú".into()]), Some(1));
    }

    #[test]
    fn a_dash_is_a_sign_only_before_a_lone_number() {
        assert_eq!(Words::of("Pile 0: -2 (1-3) --4").numbers, [0, -2, 1, 3, 4]);
    }

    #[test]
    fn a_message_before_the_question_is_left_out() {
        assert_eq!(question("Oops\nNo pile 7! Which pile?\n"), question("Which pile? "));
    }
}
