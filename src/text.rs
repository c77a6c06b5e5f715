//! Text as people save it, and text made safe to show.

use std::borrow::Cow;
use std::fmt::Display;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use unicode_normalization::UnicodeNormalization;

/// How a text file was saved, so that it can be written back the same way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Saved {
    pub encoding: &'static Encoding,
    pub bom: bool,
}

impl Saved {
    pub fn detect(bytes: &[u8]) -> Self {
        if let Some((encoding, _)) = Encoding::for_bom(bytes) {
            return Self { encoding, bom: true };
        }
        // Mostly-Latin UTF-16 has a zero in every other byte.
        let head = &bytes[..bytes.len().min(400)];
        let zeros = |from: usize| head.iter().skip(from).step_by(2).filter(|byte| **byte == 0).count();
        let encoding = if zeros(1) > head.len() / 4 {
            UTF_16LE
        } else if zeros(0) > head.len() / 4 {
            UTF_16BE
        } else if str::from_utf8(bytes).is_ok() {
            UTF_8
        } else {
            WINDOWS_1252
        };
        Self { encoding, bom: false }
    }
}

/// Decodes a text file, whatever its encoding, with `\n` for every line end.
pub fn decode(bytes: &[u8]) -> String {
    let (text, _) = Saved::detect(bytes).encoding.decode_with_bom_removal(bytes);
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Replaces all that a terminal would obey, or that XML forbids, by a visible stand-in.
/// Line ends and tabs stay.
pub fn printable(text: &str) -> Cow<'_, str> {
    let hidden = |c: char| {
        (c.is_control() && c != '\n' && c != '\t')
            || matches!(c, '\u{200b}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
            || matches!(c, '\u{feff}' | '\u{fffe}' | '\u{ffff}')
    };
    if !text.contains(hidden) {
        return text.into();
    }
    let mut shown = String::new();
    for c in text.chars() {
        match c {
            '\x1b' => shown.push_str("\\e"),
            '\r' => shown.push_str("\\r"),
            _ if hidden(c) => shown.extend(c.escape_unicode()),
            _ => shown.push(c),
        }
    }
    shown.into()
}

/// Like [`printable`], for text that must stay on one line.
pub fn one_line(text: &str) -> String {
    printable(text).replace('\n', "\\n")
}

/// CI runners obey `::command::` at the start of a line and `##[command]` anywhere in one.
pub fn defuse(text: &str) -> String {
    let line =
        |line: &str| if line.trim_start().starts_with("::") { line.replacen("::", "\\::", 1) } else { line.to_owned() };
    text.split_inclusive('\n')
        .map(line)
        .collect::<String>()
        .replace("##[", "##\\[")
        .replace("[[ATTACHMENT", "[\\[ATTACHMENT")
}

/// In lower case and without accents, which is how words are compared when slips are forgiven.
pub fn fold(text: &str) -> String {
    let lower = text.to_lowercase();
    if lower.is_ascii() { lower } else { lower.nfd().filter(|c| !('\u{300}'..='\u{36f}').contains(c)).nfc().collect() }
}

/// Cuts text to `most` characters, marking the cut.
pub fn shorten(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// The candidate that `word` is most likely a misspelling of.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    candidates
        .into_iter()
        .map(|candidate| (strsim::jaro_winkler(&word, &candidate.to_lowercase()), candidate))
        .filter(|(likeness, _)| *likeness > 0.75)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, candidate)| candidate)
}

/// ` Did you mean `x`?`, or nothing.
pub fn suggestion<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    closest(word, candidates).map_or_else(String::new, |near| format!(" Did you mean `{near}`?"))
}

/// Why a file of another format version is refused.
pub fn too_new(version: impl Display, known: u32) -> String {
    format!("this is format version {version}, but this nimgrade reads version {known}. Upgrade nimgrade.")
}

/// `1 stone`, `2 stones`.
pub fn count<N: Display>(number: N, noun: &str) -> String {
    let number = number.to_string();
    let ending = match (number.as_str(), noun.ends_with("ch") || noun.ends_with('s')) {
        ("1", _) => "",
        (_, true) => "es",
        (_, false) => "s",
    };
    format!("{number} {noun}{ending}")
}

/// `a, b and c`.
pub fn list<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_encoding_decodes_to_the_same_text() {
        let text = "é = 1\r\nb\r";
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [
            text.as_bytes().to_vec(),
            [b"\xef\xbb\xbf", text.as_bytes()].concat(),
            b"\xe9 = 1\r\nb\r".to_vec(),
            [b"\xff\xfe", &little[..]].concat(),
            [b"\xfe\xff", &big[..]].concat(),
            little,
            big,
        ] {
            assert_eq!(decode(&bytes), "é = 1\nb\n", "{bytes:?}");
        }
    }

    #[test]
    fn escape_codes_become_visible() {
        assert_eq!(printable("\x1b[2J\0\u{9b}\u{202e}é\n"), "\\e[2J\\u{0}\\u{9b}\\u{202e}é\n");
    }
}
