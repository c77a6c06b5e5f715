//! The words, numbers and signs of a line.

use crate::base::text;

const CURRENCY: [char; 4] = ['$', '€', '£', '¥'];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Token {
    /// Two letters or more.
    Word(String),
    Number(String),
    /// Any other character that shows, a lone letter included.
    Sign(char),
}

/// The number that `text` begins with.
pub fn number_at(text: &str) -> Option<&str> {
    let digits = |from: usize| from + text[from..].bytes().take_while(u8::is_ascii_digit).count();
    let start = usize::from(text.starts_with('-'));
    let whole = Some(digits(start)).filter(|end| *end > start)?;
    let end = if text[whole..].starts_with('.') && digits(whole + 1) > whole + 1 { digits(whole + 1) } else { whole };
    Some(&text[..end])
}

pub fn tokens(text: &str) -> Vec<Token> {
    // A currency sign may stand between a number and its own sign.
    let text =
        CURRENCY.iter().fold(text.to_owned(), |text, sign| text.replace(&format!("-{sign}"), &format!("{sign}-")));
    let (mut tokens, mut rest, mut joined) = (Vec::new(), text.as_str(), false);
    while let Some(next) = rest.chars().next() {
        let mut letters = rest.char_indices().zip(rest.chars().skip(1).chain([' ']));
        let is_within = |c: char, after: char| c.is_alphabetic() || (['\'', '’'].contains(&c) && after.is_alphabetic());
        let word = || letters.find(|((_, c), after)| !is_within(*c, *after)).map_or(rest, |((end, _), _)| &rest[..end]);
        let word = next.is_alphabetic().then(word).filter(|word| word.len() > next.len_utf8());
        // In `1-3` and in `---3` the dash is no sign.
        let number = number_at(rest).filter(|_| !(next == '-' && joined));
        let length = word.or(number).map_or(next.len_utf8(), str::len);
        tokens.extend(match (word, number) {
            (Some(word), _) => Some(Token::Word(word.to_owned())),
            (_, Some(number)) => Some(Token::Number(number.to_owned())),
            _ => (!next.is_whitespace()).then_some(Token::Sign(next)),
        });
        (rest, joined) = (&rest[length..], number.is_some() || next == '-');
    }
    tokens
}

/// A word as it is compared when slips are forgiven.
pub fn fold(word: &str) -> String {
    text::fold(word).replace(['\'', '’'], "")
}

impl Token {
    /// The same for a number with or without zeros that change nothing, and for a word in any case.
    pub fn plain(&self) -> String {
        match self {
            Self::Word(word) => fold(word),
            Self::Sign(sign) => sign.to_string(),
            Self::Number(number) => {
                let short =
                    if number.contains('.') { number.trim_end_matches('0').trim_end_matches('.') } else { number };
                let digits = short.trim_start_matches(['-', '0']);
                format!("{}0{digits}", if number.starts_with('-') && !digits.is_empty() { "-" } else { "" })
            }
        }
    }

    pub fn is_word(&self) -> bool {
        matches!(self, Self::Word(_))
    }

    pub fn is_sign(&self) -> bool {
        matches!(self, Self::Sign(_))
    }

    /// How many places a number takes before any point.
    pub fn width(&self) -> Option<usize> {
        let Self::Number(number) = self else { return None };
        number.split('.').next().map(str::len)
    }

    /// How many digits a number has before any point, if it begins with a zero that could be left out.
    pub fn padding(&self) -> Option<usize> {
        let Self::Number(number) = self else { return None };
        let whole = number.trim_start_matches('-').split('.').next()?;
        (whole.len() > 1 && whole.starts_with('0')).then_some(whole.len())
    }
}

/// `text` without the commas between thousands.
pub fn without_grouping(text: &str) -> String {
    let bytes = text.as_bytes();
    let is_digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    let groups =
        |at: usize| at > 0 && is_digit(at - 1) && (1..=3).all(|ahead| is_digit(at + ahead)) && !is_digit(at + 4);
    text.char_indices().filter(|(at, c)| *c != ',' || !groups(*at)).map(|(_, c)| c).collect()
}

pub fn words(text: &str) -> impl Iterator<Item = String> + use<> {
    tokens(text).into_iter().filter(Token::is_word).map(|word| word.plain())
}
