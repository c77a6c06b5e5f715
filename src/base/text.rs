//! Text made safe to show, and small pieces of English.

use std::borrow::Cow;
use std::fmt::Display;

use unicode_normalization::UnicodeNormalization;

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

/// A program's output without colours or cursor movements.
pub fn without_escape_codes(text: &str) -> Cow<'_, str> {
    // BlueJ clears its terminal at a form feed.
    if text.contains(['\x1b', '\x0c', '\x07']) {
        anstream::adapter::strip_str(text).to_string().replace('\x0c', "").into()
    } else {
        text.into()
    }
}

/// What a terminal would show of a program's output, where a backspace or a carriage return lets it write over a line.
pub fn on_screen(output: &str) -> Cow<'_, str> {
    if !output.contains(['\x08', '\r']) {
        return without_escape_codes(output);
    }
    Vec::from_iter(output.split('\n').map(overwritten)).join("\n").into()
}

fn overwritten(line: &str) -> String {
    let (mut cells, mut cursor) = (Vec::new(), 0usize);
    let line = line.replace("\x1b[2K", "\r\x1b[K").replace("\x1b[0K", "\x1b[K");
    for (erasures, part) in line.split("\x1b[K").enumerate() {
        if erasures > 0 {
            cells.truncate(cursor);
        }
        for (backspaces, piece) in part.split('\x08').enumerate() {
            cursor = cursor.saturating_sub(usize::from(backspaces > 0));
            for c in without_escape_codes(piece).chars() {
                if c == '\r' {
                    cursor = 0;
                    continue;
                }
                cells.splice(cursor..cells.len().min(cursor + 1), [c]);
                cursor += 1;
            }
        }
    }

    // Blanks that rub something out are no part of the text.
    while cells.len() > cursor && cells.last() == Some(&' ') && !line.ends_with('\r') {
        cells.pop();
    }
    cells.into_iter().collect()
}

/// Without the places in memory that name objects, as in `Card@1b6d3586` or `<Card object at 0x7f3a2c1d>`.
pub fn without_addresses(text: &str) -> Cow<'_, str> {
    const LEAST_DIGITS: usize = 5;
    let mut text = Cow::from(text);
    for sign in ["@", " at 0x"] {
        if let Some((first, rest)) = text.split_once(sign) {
            let mut kept = first.to_owned();
            for piece in rest.split(sign) {
                let digits = piece.bytes().take_while(u8::is_ascii_hexdigit).count();
                kept.extend([sign, if digits >= LEAST_DIGITS { &piece[digits..] } else { piece }]);
            }
            text = kept.into();
        }
    }
    text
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
    join(items, "and")
}

/// `a, b or c`.
pub fn alternatives<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    join(items, "or")
}

fn join<T: ToString>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

pub fn indentation(line: &str) -> &str {
    &line[..line.len() - line.trim_start().len()]
}

/// The names, keywords and numbers in source code.
pub fn code_words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_screen_has_what_was_written_last() {
        for (printed, shown) in [
            ("a b \r\nc\r\n", "a b \nc\n"),
            ("1, 2, \x08\x08  \n", "1, 2  \n"),
            ("\x08ab\x08 \x08", "a"),
            ("wait...\r       \rDone\n", "Done\n"),
            ("\x1b[31mwaiting\r\x1b[KDone\x1b[0m", "Done"),
            ("100\r99", "990"),
        ] {
            assert_eq!(on_screen(printed), shown, "{printed:?}");
        }
    }

    #[test]
    fn escape_codes_become_visible() {
        assert_eq!(printable("\x1b[2J\0\u{9b}\u{202e}é\n"), "\\e[2J\\u{0}\\u{9b}\\u{202e}é\n");
    }
}
