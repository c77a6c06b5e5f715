//! Patterns for the texts that a solution takes, from what its source looks for in them.

use std::sync::LazyLock;

use regex::Regex;

use super::clues::{Clues, Where};
use crate::judge::values::line::LinePattern;

const CASE_CHANGERS: [&str; 10] = [
    "lower",
    "upper",
    "casefold",
    "title",
    "capitalize",
    "swapcase",
    "toLowerCase",
    "toUpperCase",
    "tolower",
    "toupper",
];
const DIGIT_TESTS: [&str; 6] = ["isdigit", "isDigit", "isnumeric", "isalnum", "isLetterOrDigit", "isdecimal"];
const SIGN_TESTS: [&str; 6] = ["isalnum", "isLetterOrDigit", "isalpha", "isLetter", "ispunct", "punctuation"];
/// For code that works on the codes of characters, with those beside the letters and the digits.
pub const ANY_CHARACTERS: &str = "([a-z]|[A-Z]|[azAZ09]|[ .,!/:@{]){1,10}";
const USUAL_HIGHEST: f64 = 20.0;

/// As a pattern spells this very text.
pub fn escape(text: &str) -> String {
    let sign = |c: char| if "\\.+*?()|[]{}^$<".contains(c) { format!("\\{c}") } else { c.to_string() };
    text.chars().map(sign).collect()
}

/// All kinds of text have these, so that what one question stores another can find.
pub const NAMES: [&str; 2] = ["tea", "jam"];
const LOOKUPS: [&str; 7] = ["get", "dict", "items", "keys", "HashMap", "TreeMap", "unordered_map"];

/// Ordinary text, with capitals, spaces and signs only where the source deals with them.
pub fn usual(clues: &Clues, may_have_spaces: bool) -> String {
    let changes_case = clues.names_any(&CASE_CHANGERS) || clues.names_any(&["IGNORECASE", "equalsIgnoreCase"]);
    let mut word = if changes_case { "[A-Za-z]{1,7}" } else { "[a-z]{1,8}" }.to_owned();
    let names = NAMES.join("|");
    let splits = clues.names_any(&["strtok"]) || clues.pieces.iter().any(|(_, piece)| piece == " ");
    let has_spaces = may_have_spaces && splits;
    if has_spaces {
        // Few words, so that they repeat.
        word = format!("({names}|{}a|{word})", if changes_case { "Tea|" } else { "" });
    } else if clues.names_any(&LOOKUPS) {
        // A name that is stored has to come again to be found.
        word = format!("({names}|{word})");
    }
    let pieces = |is_first: bool| {
        let own = clues.pieces.iter().filter(|(at, piece)| (*at == Where::Before) == is_first && piece != " ");
        Some(Vec::from_iter(own.map(|(_, piece)| escape(piece))).join("|")).filter(|pieces| !pieces.is_empty())
    };
    // A piece also comes where it does not count, since looking for it anywhere is a common slip.
    if let Some(pieces) = pieces(true) {
        word = format!("({pieces})?{word}({pieces}|||)");
    }
    if let Some(pieces) = pieces(false) {
        word += &format!("({pieces}){{0,2}}");
    }
    if has_spaces { format!("{word}( {word}){{0,6}}") } else { word }
}

/// Those with the classes of characters that the source tests for. One test may hold several such questions.
pub fn tested(clues: &Clues) -> Vec<String> {
    let patterns = [
        (clues.names_any(&DIGIT_TESTS), "[A-Z]{1,4}[0-2]{1,3}[A-Z]?"),
        (clues.names_any(&SIGN_TESTS), "[A-Z]{1,4}[.!?,][A-Z0-9]{0,2}"),
        (clues.compares_items, "[ab]{1,3}|[ab]{4,9}"),
    ];
    patterns.into_iter().filter(|(is_tested, _)| *is_tested).map(|(_, pattern)| pattern.to_owned()).collect()
}

/// Mostly of the characters that the source looks at one by one, which ordinary words would seldom have.
pub fn of_alphabet(clues: &Clues) -> Option<String> {
    let letters = Vec::from_iter(clues.alphabet.iter().map(|letter| escape(&letter.to_string())));
    (letters.len() > 1).then(|| format!("({0}|m){{1,6}}|({0}){{1,3}}", letters.join("|")))
}

/// Less ordinary ones, to be typed only if they take a new branch.
pub fn rarer(signs: &str, may_have_spaces: bool) -> Vec<String> {
    let words =
        ["[ab]{1,6}", "[A-Za-z]{1,8}", "[0-9]{1,6}", "[A-Z]{1,4}[0-9]{0,3}[A-Z]?", "[A-Z][a-z]{2,8}[0-9]{1,3}[!#]?"];
    let lines =
        ["[a-z]{1,6}( [a-z]{1,6}){1,4}", "[0-9]{1,3}( [0-9]{1,3}){1,4}"].into_iter().filter(|_| may_have_spaces);
    words.into_iter().chain(lines).map(str::to_owned).chain([format!("[a-c0-2.{signs}]{{1,10}}")]).collect()
}

/// A pattern that makes ordinary texts which one of the source's own regular expressions matches.
pub fn matching(expression: &str, clues: &Clues) -> Option<String> {
    static DIGITS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(\\d|\[0-9\])(\+|\{1,[2-9]\})").expect("the pattern is valid"));
    let greatest = clues.numbers.iter().copied().fold(0.0, f64::max);
    let highest = USUAL_HIGHEST.max(greatest + greatest / 10.0).min(9999.0) as i64;
    let plain = [
        ("(?i)", ""),
        ("\\b", ""),
        ("\\s*", " ?"),
        ("\\s+", " "),
        ("\\s", " "),
        (".*?", "[a-z]{0,5}"),
        (".+?", "[a-z]{1,5}"),
        ("\\w", "[a-z]"),
    ];
    let bare = expression.trim_start_matches('^').trim_end_matches('$');
    let bare = plain.iter().fold(bare.to_owned(), |text, (from, to)| text.replace(from, to));
    let bare = bare.replace("\\.", "[.]").replace(".*", "[a-z]{0,5}").replace(".+", "[a-z]{1,5}");
    let pattern = DIGITS.replace_all(&bare, format!("<0..{highest}>")).into_owned();
    LinePattern::flaw(&pattern).is_none().then_some(pattern)
}
