//! What a solution's source says of its input: the words and numbers that it works with, and how it reads.

use std::collections::BTreeSet;

use tree_sitter::Node;

use crate::judge::values::constants;
use crate::lang::Program;
use crate::lang::syntax::tree::{self, is};
use crate::model::source::SourceFile;
use crate::model::value::Value;

const STRINGS: [&str; 5] = ["string", "string_literal", "char_literal", "character_literal", "raw_string_literal"];
const PRINTERS: [&str; 10] =
    ["print", "println", "printf", "puts", "putchar", "fprintf", "input", "write", "format", "exit"];
/// Calls whose literal argument is something that a text may hold.
const SEARCHERS: [&str; 16] = [
    "replace",
    "replaceAll",
    "strip",
    "lstrip",
    "rstrip",
    "count",
    "find",
    "indexOf",
    "contains",
    "startswith",
    "startsWith",
    "endswith",
    "endsWith",
    "removeprefix",
    "removesuffix",
    "strstr",
];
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
const LONGEST_WORD: usize = 30;
const MOST_WORDS: usize = 80;
const MOST_NUMBERS: usize = 30;
const LARGEST_NUMBER: f64 = 1e7;

#[derive(Default)]
pub struct Clues {
    /// The literals that are not printed, in the order of the source. Input may be compared with them.
    pub words: Vec<String>,
    /// Those that are looked for inside a text.
    pub pieces: Vec<String>,
    /// The stretches of all literals between their blanks and line breaks, the longest first.
    fragments: Vec<String>,
    pub numbers: Vec<f64>,
    /// The greatest constant that a number is divided by.
    pub divisor: Option<f64>,
    names: BTreeSet<String>,
}

impl Clues {
    pub fn of(program: &Program) -> Self {
        let mut clues = Self::default();
        for file in &program.sources {
            let Some(parsed) = program.language.syntax().parse(&file.text) else { continue };
            for node in tree::nodes(&parsed) {
                clues.note(node, file, &program.sources);
            }
        }
        clues.words.truncate(MOST_WORDS);
        clues.fragments.sort_by_key(|fragment| std::cmp::Reverse(fragment.len()));
        let numbers = constants::of_code(&program.sources);
        clues.numbers = numbers.iter().filter_map(Value::number).filter(|number| *number <= LARGEST_NUMBER).collect();
        clues.numbers.drain(..clues.numbers.len().saturating_sub(MOST_NUMBERS));
        clues
    }

    fn note(&mut self, node: Node<'_>, file: &SourceFile, sources: &[SourceFile]) {
        let text = |node: Node<'_>| &file.text[node.byte_range()];
        if node.kind().ends_with("identifier") {
            self.names.insert(text(node).to_owned());
        }
        if let Some([_, sign, right]) = tree::sides(node).filter(|[left, ..]| !is(*left, &STRINGS))
            && ["/", "//", "%", "/=", "//=", "%="].contains(&sign.kind())
            && let Some(number) = number_of(text(right), sources)
        {
            self.divisor = Some(self.divisor.map_or(number, |known| known.max(number)));
        }
        if !is(node, &STRINGS) || !node.is_named() || is_no_value(node) {
            return;
        }

        let content = content(text(node));
        self.fragments.extend(fragments(&content));
        let calls = Vec::from_iter(tree::ancestors(node).filter_map(tree::callee).map(|(name, _)| text(name)));
        let is_streamed = node.prev_sibling().is_some_and(|sign| sign.kind() == "<<");
        let is_compared = node.parent().is_some_and(|parent| parent.kind() == "comparison_operator");
        let is_printed = is_streamed || calls.first().is_some_and(|name| PRINTERS.contains(name)) && !is_compared;
        let is_template = content.contains(['{', '\n', '\t']) || (content.contains('%') && content.len() > 1);
        let is_prompt = content.len() > 1 && content.ends_with([' ', '?']);
        let is_typeable = !content.is_empty() && content.len() <= LONGEST_WORD && !content.contains(char::is_control);
        if is_printed || is_template || is_prompt || !is_typeable || self.words.contains(&content) {
            return;
        }
        match calls.first() {
            Some(name) if name.ends_with("strip") => self.pieces.extend(content.chars().map(String::from)),
            Some(name) if SEARCHERS.contains(name) => self.pieces.push(content.clone()),
            _ => {}
        }
        self.words.push(content);
    }

    pub fn names_any(&self, names: &[&str]) -> bool {
        names.iter().any(|name| self.names.contains(*name))
    }

    /// The signs that may stand between the fields of a line.
    pub fn separators(&self) -> Vec<&str> {
        let is_sign = |word: &&str| word.trim().len() == 1 && !word.contains(char::is_alphanumeric);
        [" "].into_iter().chain(self.words.iter().map(String::as_str).filter(is_sign)).collect()
    }

    /// A pattern for ordinary text, with capitals, spaces and signs only where the source deals with them.
    pub fn usual_text(&self, may_have_spaces: bool) -> String {
        let changes_case = self.names_any(&CASE_CHANGERS);
        let mut word = if changes_case { "[A-Za-z]{1,7}" } else { "[a-z]{1,8}" }.to_owned();
        let pieces = Vec::from_iter(self.pieces.iter().filter(|piece| !piece.contains(' ')).map(|it| escape(it)));
        let has_spaces = self.names_any(&["split", "strtok"]) || self.pieces.iter().any(|piece| piece == " ");
        if may_have_spaces && has_spaces {
            // Few words, so that they repeat.
            word = format!("(rain|{}go|a|{word})", if changes_case { "Rain|" } else { "" });
        }
        if !pieces.is_empty() {
            word += &format!("({})?", pieces.join("|"));
        }
        if may_have_spaces && has_spaces { format!("{word}( {word}){{0,6}}") } else { word }
    }

    /// A printed line as a mark or a prompt has it, with `{same}` for whatever is not the source's own wording.
    pub fn wording(&self, line: &str) -> String {
        let line = line.trim_end();
        if line.is_empty() || self.fragments.iter().any(|fragment| fragment.trim_end() == line) {
            return if line.is_empty() { ANY } else { line }.to_owned();
        }
        let is_telling = |fragment: &&str| fragment.chars().filter(|c| c.is_alphabetic()).count() >= 2;
        let mut telling = self.fragments.iter().map(|fragment| fragment.trim_end()).filter(is_telling);
        let Some((before, (fragment, after))) =
            telling.find_map(|fragment| line.split_once(fragment).map(|(before, after)| (before, (fragment, after))))
        else {
            return ANY.to_owned();
        };
        let side = |text: &str| if text.is_empty() { String::new() } else { self.wording(text) };
        let whole = format!("{}{fragment}{}", if before.is_empty() { "" } else { ANY }, side(after));
        match whole.match_indices(ANY).nth(2) {
            Some((at, _)) => format!("{}{ANY}", &whole[..at]),
            None => whole,
        }
    }
}

/// Fits every line.
pub const ANY: &str = "{same}";

/// As a pattern spells this very text.
pub fn escape(text: &str) -> String {
    let sign = |c: char| if "\\.+*?()|[]{}^$<".contains(c) { format!("\\{c}") } else { c.to_string() };
    text.chars().map(sign).collect()
}

/// A number, or the name of a constant that is one.
pub fn number_of(text: &str, sources: &[SourceFile]) -> Option<f64> {
    let number = |word: &str| word.replace('_', "").parse().ok().filter(|_| word.starts_with(char::is_numeric));
    if !text.starts_with(char::is_uppercase) {
        return number(text);
    }
    let value_in = |line: &str| {
        let mut words = line.split([' ', '\t', '=', ';']).filter(|word| !word.is_empty());
        words.find(|word| *word == text)?;
        number(words.next()?)
    };
    sources.iter().flat_map(|file| file.text.lines()).find_map(value_in)
}

/// A docstring, or the name of a header.
fn is_no_value(string: Node<'_>) -> bool {
    string.parent().is_some_and(|parent| is(parent, &["expression_statement", "preproc_include"]))
}

fn content(literal: &str) -> String {
    let quoted = literal.trim_start_matches(char::is_alphanumeric);
    let quotes = if quoted.len() >= 6 && (quoted.starts_with("\"\"\"") || quoted.starts_with("'''")) { 3 } else { 1 };
    let inner = quoted.get(quotes..quoted.len().saturating_sub(quotes)).unwrap_or("");
    let escapes =
        [("\\\\", "\\"), ("\\n", "\n"), ("\\t", "\t"), ("\\r", "\r"), ("\\0", "\0"), ("\\\"", "\""), ("\\'", "'")];
    escapes.iter().fold(inner.to_owned(), |text, (escape, sign)| text.replace(escape, sign))
}

fn fragments(content: &str) -> Vec<String> {
    static BLANK: std::sync::LazyLock<regex::Regex> = std::sync::LazyLock::new(|| {
        regex::Regex::new(r"\{[^}]*\}?|\}|%[-+0-9.,lh]*[a-zA-Z%]|[\n\r]").expect("the pattern is valid")
    });
    BLANK.split(content).filter(|fragment| !fragment.trim().is_empty()).map(str::to_owned).collect()
}
