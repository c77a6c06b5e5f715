//! What a solution's source says of its input: the words and numbers that it works with, and how it reads.

use std::collections::BTreeSet;

use tree_sitter::Node;

use crate::judge::values::constants;
use crate::lang::Program;
use crate::lang::syntax::tree::{self, is};
use crate::model::source::SourceFile;
use crate::model::value::Value;

const STRINGS: [&str; 5] = ["string", "string_literal", "char_literal", "character_literal", "raw_string_literal"];
const ITEMS: [&str; 3] = ["subscript", "subscript_expression", "array_access"];
const PRINTERS: [&str; 10] =
    ["print", "println", "printf", "puts", "putchar", "fprintf", "input", "write", "format", "exit"];
/// Calls whose first argument is something that a text may hold, and where.
const SEARCHERS: [(Where, &[&str]); 3] = [
    (Where::Before, &["startswith", "startsWith", "removeprefix", "lstrip"]),
    (Where::After, &["endswith", "endsWith", "removesuffix", "rstrip"]),
    (Where::Anywhere, &["replace", "strip", "count", "find", "indexOf", "contains", "strstr"]),
];
const MATCHERS: [&str; 8] = ["match", "fullmatch", "search", "findall", "finditer", "matches", "compile", "sub"];
const LONGEST_WORD: usize = 30;
const MOST_WORDS: usize = 80;
const MOST_NUMBERS: usize = 30;
const LARGEST_NUMBER: f64 = 1e7;

#[derive(Clone, Copy, PartialEq)]
pub enum Where {
    Before,
    After,
    Anywhere,
}

#[derive(Default)]
pub struct Clues {
    /// The literals that are not printed, in the order of the source. Input may be compared with them.
    pub words: Vec<String>,
    /// Those that are looked for inside a text.
    pub pieces: Vec<(Where, String)>,
    /// The characters that single ones of a text are held against, such as brackets or vowels.
    pub alphabet: BTreeSet<char>,
    /// It holds one item against another, as a search of one text in another does.
    pub compares_items: bool,
    /// The regular expressions that texts are held against.
    pub expressions: Vec<String>,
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
        if !clues.names_any(&MATCHERS) {
            clues.expressions.clear();
        }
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
        if tree::callee(node).is_some()
            && ["split()", "split(\"\\\\s+\")"].iter().any(|call| text(node).ends_with(call))
        {
            self.add_piece(Where::Anywhere, " ".to_owned());
        }
        if let Some([_, sign, right]) = tree::sides(node).filter(|[left, ..]| !is(*left, &STRINGS))
            && ["/", "//", "%", "/=", "//=", "%="].contains(&sign.kind())
            && let Some(number) = number_of(text(right), sources)
        {
            self.divisor = Some(self.divisor.map_or(number, |known| known.max(number)));
        }
        let is_item = |side: Node<'_>| is(side, &ITEMS) || text(side).contains(".charAt(");
        self.compares_items |= tree::sides(node)
            .is_some_and(|[left, sign, right]| ["==", "!="].contains(&sign.kind()) && is_item(left) && is_item(right));
        if !is(node, &STRINGS) || !node.is_named() || is_no_value(node) {
            return;
        }

        let content = content(text(node));
        self.fragments.extend(fragments(&content));
        let call = tree::ancestors(node).find(|outer| tree::callee(*outer).is_some());
        let called = call.and_then(tree::callee).map_or("", |(name, _)| text(name));
        let has_class = ["\\d", "\\w", "\\b", "[0-9", "[a-z", "[A-Z"].iter().any(|class| content.contains(class));
        let is_first = node.prev_named_sibling().is_none();
        if has_class || (MATCHERS.contains(&called) && is_first) {
            return self.expressions.push(content);
        }

        let is_comparison = |outer: &Node<'_>| {
            outer.kind() == "comparison_operator"
                || tree::sides(*outer).is_some_and(|[_, sign, _]| sign.kind().ends_with('='))
        };
        let comparison = tree::ancestors(node).take(2).find(is_comparison).filter(|it| !is(*it, &tree::ASSIGNMENTS));
        let is_streamed = node.prev_sibling().is_some_and(|sign| sign.kind() == "<<");
        let is_printed = is_streamed || (PRINTERS.contains(&called) && comparison.is_none());
        let is_template = content.contains(['{', '\n', '\t']) || (content.contains('%') && content.len() > 1);
        let is_prompt = content.len() > 2 && content.ends_with([' ', '?']);
        let is_typeable = !content.is_empty() && content.len() <= LONGEST_WORD && !content.contains(char::is_control);
        if is_printed || is_template || is_prompt || !is_typeable || (called == "replace" && !is_first) {
            return;
        }

        let is_looked_for = comparison.is_some() && node.next_sibling().is_some_and(|sign| sign.kind().ends_with("in"));
        let is_looked_in = comparison.is_some() && node.prev_sibling().is_some_and(|sign| sign.kind().ends_with("in"));
        let is_called_on = call.and_then(tree::callee).is_some_and(|(_, object)| object == Some(node));
        let is_searched = is_called_on && called != "join" && !called.starts_with("equals");
        let is_key = node.parent().is_some_and(|pair| tree::field(pair, "key") == Some(node));
        let is_known_letter = (comparison.is_some() || is_key) && content.chars().count() == 1;
        if is_looked_in || is_searched || is_known_letter {
            self.alphabet.extend(content.chars());
        }
        let searcher = SEARCHERS.iter().find(|(_, names)| names.contains(&called)).map(|(at, _)| *at);
        if let Some(at) = searcher.or(is_looked_for.then_some(Where::Anywhere)) {
            let pieces = if called.ends_with("strip") {
                content.chars().map(String::from).collect()
            } else {
                vec![content.clone()]
            };
            pieces.into_iter().for_each(|piece| self.add_piece(at, piece));
        }
        if called == "split" && content == " " {
            self.add_piece(Where::Anywhere, content.clone());
        }
        if !self.words.contains(&content) {
            self.words.push(content);
        }
    }

    fn add_piece(&mut self, at: Where, piece: String) {
        if !self.is_piece(&piece) {
            self.pieces.push((at, piece));
        }
    }

    pub fn is_piece(&self, word: &str) -> bool {
        self.pieces.iter().any(|(_, piece)| piece == word)
    }

    pub fn names_any(&self, names: &[&str]) -> bool {
        names.iter().any(|name| self.names.contains(*name))
    }

    /// The signs that may stand between the fields of a line.
    pub fn separators(&self) -> Vec<&str> {
        let is_sign = |word: &&str| word.trim().len() == 1 && !word.contains(char::is_alphanumeric);
        [" "].into_iter().chain(self.words.iter().map(String::as_str).filter(is_sign)).collect()
    }

    /// A printed line as a mark or a prompt has it, with `{same}` for whatever is not the source's own wording.
    pub fn wording(&self, line: &str) -> String {
        let line = line.trim_end();
        if line.is_empty()
            || self.fragments.iter().any(|it| it.trim_end() == line && !line.chars().all(char::is_numeric))
        {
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
