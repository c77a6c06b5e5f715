//! Source text as words, strings and signs, without its comments.

use std::ops::Range;

use tree_sitter::Node;

use super::{Syntax, tree};

const STRINGS: [&str; 5] = ["string", "string_literal", "raw_string_literal", "char_literal", "character_literal"];
const QUOTES: [&str; 4] = ["\"\"\"", "'''", "\"", "'"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SourceToken<'a> {
    Word(&'a str),
    /// As written between the quotes.
    Text(&'a str),
    /// Line breaks are signs too.
    Sign(char),
}

impl<'a> SourceToken<'a> {
    pub fn word(&self) -> Option<&'a str> {
        if let Self::Word(word) = self { Some(word) } else { None }
    }

    pub fn text(&self) -> Option<&'a str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}

impl Syntax {
    pub fn tokens<'a>(&self, text: &'a str) -> Vec<SourceToken<'a>> {
        self.located(text).into_iter().map(|(_, token)| token).collect()
    }

    /// Each with the byte at which it starts.
    pub fn located<'a>(&self, text: &'a str) -> Vec<(usize, SourceToken<'a>)> {
        let mut tokens = Vec::new();
        self.read(text, 0..text.len(), &mut tokens);
        tokens
    }

    /// The code without its comments and spacing.
    pub fn bare_code(&self, text: &str) -> String {
        let mut code = String::new();
        for token in self.tokens(text) {
            match token {
                SourceToken::Word(word) | SourceToken::Text(word) => code.extend([word, "\0"]),
                SourceToken::Sign('\n') => {}
                SourceToken::Sign(sign) => code.push(sign),
            }
        }
        code
    }

    /// The tree says where the comments and the strings are, and all between them is words and signs.
    fn read<'a>(&self, text: &'a str, part: Range<usize>, tokens: &mut Vec<(usize, SourceToken<'a>)>) {
        let (tree, mut done) = (self.parse(&text[part.clone()]), part.start);
        for node in tree.iter().flat_map(tree::nodes) {
            let bytes = part.start + node.start_byte()..part.start + node.end_byte();
            if bytes.start < done {
                continue;
            }
            // The grammars of C and C++ leave the body of a macro as it is.
            let is_macro_body = node.kind() == "preproc_arg" && part.start == 0;
            if tree::is_comment(&node) || is_macro_body {
                split(text, done..bytes.start, tokens);
                done = bytes.end;
                if is_macro_body {
                    self.read(text, bytes, tokens);
                }
            } else if let Some((start, inside, end)) = string(node, &text[..part.end], bytes) {
                split(text, done..start, tokens);
                tokens.push((start, SourceToken::Text(inside)));
                done = end;
            }
        }
        split(text, done..part.end, tokens);
    }
}

fn is_letter(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn split<'a>(text: &'a str, part: Range<usize>, tokens: &mut Vec<(usize, SourceToken<'a>)>) {
    let mut rest = &text[part.clone()];
    while let Some(first) = rest.chars().next() {
        let at = part.end - rest.len();
        let mut length = first.len_utf8();
        if is_letter(first) {
            length = rest.find(|c| !is_letter(c)).unwrap_or(rest.len());
            tokens.push((at, SourceToken::Word(&rest[..length])));
        } else if first == '\n' || !first.is_whitespace() {
            tokens.push((at, SourceToken::Sign(first)));
        }
        rest = &rest[length..];
    }
}

/// Where a string's opening quote is, its text, and its end. A quote that the parser could not place opens one too.
fn string<'a>(node: Node<'_>, text: &'a str, bytes: Range<usize>) -> Option<(usize, &'a str, usize)> {
    let is_string = tree::is(node, &STRINGS);
    if !is_string && (node.child_count() > 0 || node.kind() == "number_literal") {
        return None;
    }
    let whole = text[bytes.clone()].trim_start_matches(is_letter);
    let quote = QUOTES.into_iter().find(|quote| whole.starts_with(quote))?;
    let (start, after_quote) = (bytes.end - whole.len(), bytes.end - whole.len() + quote.len());

    // Java's grammar lets a string that is not closed run on through later lines.
    let may_span_lines = quote.len() > 1 || node.kind() == "raw_string_literal";
    let is_sound = is_string && !node.has_error() && (may_span_lines || !whole.contains('\n'));
    let inside = match whole[quote.len()..].strip_suffix(quote) {
        Some(inside) if is_sound => inside,
        _ => quoted(&text[after_quote..], quote),
    };
    let end = after_quote + inside.len();
    Some((start, inside, if text[end..].starts_with(quote) { end + quote.len() } else { end }))
}

/// A string that is never closed ends with its line.
fn quoted<'a>(rest: &'a str, quote: &str) -> &'a str {
    let mut is_escaped = false;
    for (at, c) in rest.char_indices() {
        if !is_escaped && (rest[at..].starts_with(quote) || (c == '\n' && quote.len() == 1)) {
            return &rest[..at];
        }
        is_escaped = !is_escaped && c == '\\';
    }
    rest
}

#[cfg(test)]
mod tests {
    use super::SourceToken::{Sign, Text, Word};
    use crate::lang::syntax::{C, CPP, JAVA, PYTHON};

    #[test]
    fn comments_vanish_and_strings_stay_whole_even_in_broken_code() {
        for syntax in [JAVA, C, CPP] {
            let tokens = syntax.tokens("a/* b */(\"// \\\" é\") // c\nf(\"x);\nd(\"y\");");
            let call = [Word("a"), Sign('('), Text("// \\\" é"), Sign(')'), Sign('\n')];
            let open = [Word("f"), Sign('('), Text("x);"), Sign('\n')];
            assert_eq!(tokens, [&call[..], &open, &[Word("d"), Sign('('), Text("y"), Sign(')'), Sign(';')]].concat());
        }
        assert_eq!(PYTHON.tokens("f'''#\n''' # a"), [Word("f"), Text("#\n")]);
    }

    #[test]
    fn each_language_is_read_by_its_own_grammar() {
        let texts =
            |tokens: Vec<super::SourceToken<'static>>| Vec::from_iter(tokens.iter().filter_map(|token| token.text()));
        assert_eq!(texts(CPP.tokens("int n = 1'000; auto s = R\"(a\"b)\";")), ["(a\"b)"]);
        assert_eq!(texts(C.tokens("#define ASK \"Age?\" // \"no\"\n")), ["Age?"]);
        assert_eq!(PYTHON.bare_code("a = 7 // 2 # half"), PYTHON.bare_code("a=7//2"));
        assert_ne!(PYTHON.bare_code("a = 7 // 2"), PYTHON.bare_code("a = 7 // 3"));
    }
}
