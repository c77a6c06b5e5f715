//! A program as it looks without its names, strings, comments and spacing, which is what a copy keeps.

use super::tokens::SourceToken;
use crate::lang::of_file;

/// Of all the languages, since a copy seldom uses one language's keyword as a name.
const KEYWORDS: &str = "and bool boolean break case catch char class continue def default do double elif else enum \
    except false finally float for if in int is lambda long new None not null or pass raise return sizeof struct \
    switch this throw throws true True False try void while with yield";
/// These are added and dropped with no effect on what a small program does.
const DRESSING: [&str; 6] = ["public", "private", "protected", "static", "final", "const"];
const IMPORTS: [&str; 5] = ["import", "package", "using", "include", "from"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ShapePart<'a> {
    /// A keyword or a number.
    Fixed(&'a str),
    Sign(char),
    Name(&'a str),
    Text,
    /// Between two functions, whose order is free.
    Break,
}

/// Each part with its line, from 1. Empty for a file in no known language.
pub fn shape<'a>(path: &str, text: &'a str) -> Vec<(usize, ShapePart<'a>)> {
    let Some(language) = of_file(path) else { return Vec::new() };
    let keywords: std::collections::HashSet<&str> = KEYWORDS.split_whitespace().collect();
    let has_braces = language.syntax().has_braces;
    let (mut parts, mut blocks) = (Vec::new(), FunctionFinder::default());
    let (mut line, mut counted, mut is_import) = (1, 0, false);
    for (at, token) in language.syntax().located(text) {
        line += text[counted..at].matches('\n').count();
        counted = at;
        let part = match token {
            SourceToken::Sign('\n' | ';') if is_import => {
                is_import = false;
                continue;
            }
            _ if is_import => continue,
            SourceToken::Word(word) if IMPORTS.contains(&word) && !blocks.is_in_function() => {
                is_import = ["", "#"].contains(&text[..at].rsplit(['\n', ';']).next().unwrap_or("").trim());
                if is_import {
                    continue;
                }
                ShapePart::Name(word)
            }
            SourceToken::Sign('\n' | '#') => continue,
            SourceToken::Sign(sign @ ('{' | '}' | ';')) if has_braces => {
                blocks.note(sign, line, &mut parts);
                continue;
            }
            SourceToken::Word(word) if DRESSING.contains(&word) => continue,
            SourceToken::Word(word @ ("def" | "class")) if !has_braces => {
                parts.push((line, ShapePart::Break));
                ShapePart::Fixed(word)
            }
            SourceToken::Word(word) if keywords.contains(word) || word.starts_with(|c: char| c.is_ascii_digit()) => {
                ShapePart::Fixed(word)
            }
            SourceToken::Word(word) => ShapePart::Name(word),
            SourceToken::Text(_) => ShapePart::Text,
            SourceToken::Sign(sign) => ShapePart::Sign(sign),
        };
        parts.push((line, part));
    }
    parts
}

/// Finds where functions begin and end in a language with braces.
#[derive(Default)]
struct FunctionFinder {
    /// How many blocks are open within a function, its own included.
    depth: usize,
    /// The index of the first part of the declaration in progress.
    declaration: usize,
}

impl FunctionFinder {
    fn is_in_function(&self) -> bool {
        self.depth > 0
    }

    fn note(&mut self, sign: char, line: usize, parts: &mut Vec<(usize, ShapePart<'_>)>) {
        match (sign, self.depth) {
            ('{', 0) if parts[self.declaration..].iter().any(|(_, part)| *part == ShapePart::Sign(')')) => {
                parts.insert(self.declaration, (line, ShapePart::Break));
                self.depth = 1;
            }
            ('{', 1..) => self.depth += 1,
            ('}', 1) => {
                parts.push((line, ShapePart::Break));
                self.depth = 0;
            }
            ('}', 2..) => self.depth -= 1,
            _ => {}
        }
        self.declaration = parts.len();
    }
}

#[cfg(test)]
mod tests {
    use super::ShapePart::{Break, Fixed, Name, Sign, Text};
    use super::*;

    #[test]
    fn imports_comments_and_dressing_vanish_and_functions_stand_apart() {
        let parts = shape("A.java", "import a.B;\nclass A { // c\npublic void f() { { g(\"x\"); } } }");
        let call = [Name("g"), Sign('('), Text, Sign(')'), Break];
        let head = [Fixed("class"), Name("A"), Break, Fixed("void"), Name("f"), Sign('('), Sign(')')];
        assert_eq!(parts.iter().map(|(_, part)| *part).collect::<Vec<_>>(), [&head[..], &call].concat());
        assert_eq!(parts[4].0, 3);
        assert_eq!(shape("a.py", "import x\ndef f")[..2], [(2, Break), (2, Fixed("def"))]);
    }
}
