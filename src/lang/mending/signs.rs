//! Semicolons, brackets and quotation marks.

use std::ops::Range;

use super::{Mend, Stumble};
use crate::lang::syntax::tokens::SourceToken;
use crate::lang::syntax::tokens::SourceToken::{Sign, Text, Word};

const CURLY: [(char, char); 6] = [('“', '"'), ('”', '"'), ('„', '"'), ('‘', '\''), ('’', '\''), ('´', '\'')];
const INVISIBLE: [char; 4] = ['\u{a0}', '\u{200b}', '\u{feff}', '\u{3000}'];

fn straight(quote: char) -> Option<char> {
    CURLY.iter().find(|(curly, _)| *curly == quote).map(|(_, straight)| *straight)
}

impl Stumble<'_> {
    /// At the end of the error's line, or of the one before: compilers differ in which they name.
    pub fn semicolons(&self) -> Vec<Mend> {
        let at_end = |line: usize| {
            let last = self.indices(line).last()?;
            let is_directive = self.tokens_of(line)[0].1 == Sign('#');
            (self.can_end_statement(last) && !is_directive).then(|| match self.tokens[last] {
                (at, Sign(':')) => self.replace(at..at + 1, ";", "End this line with a semicolon, not a colon."),
                token => self.insert(self.end_of(token), ";", "Add a semicolon at the end of this line."),
            })
        };
        let points_at_start = self.error.column.is_some_and(|column| column <= self.indentation(self.line).len() + 1);
        let mut lines = [Some(self.line), self.line_before()];
        if points_at_start {
            lines.reverse();
        }
        lines.into_iter().flatten().filter_map(at_end).collect()
    }

    /// A semicolon after `if (…)` compiles, and changes what the program means.
    fn can_end_statement(&self, index: usize) -> bool {
        let before = |index: usize| Some(self.tokens[index.checked_sub(1)?].1);
        match self.tokens[index].1 {
            Word(word) => !["else", "do", "try"].contains(&word),
            Sign(')') => match self.opener(index).map(|open| (open, before(open))) {
                Some((open, Some(Word("while")))) => {
                    let body = (before(open - 1) == Some(Sign('}'))).then(|| self.opener(open - 2)).flatten();
                    body.and_then(before) == Some(Word("do"))
                }
                Some((_, word)) => !matches!(word, Some(Word("if" | "for" | "switch" | "catch"))),
                None => false,
            },
            Sign('}') => self.says("';'"),
            Sign(':') => matches!(before(index), Some(Sign(')'))),
            Sign(sign @ ('+' | '-')) => before(index) == Some(Sign(sign)),
            Sign(sign) => sign == ']',
            Text(_) => true,
        }
    }

    /// The index of the bracket that the one at `index` closes.
    fn opener(&self, index: usize) -> Option<usize> {
        let closer = self.tokens[index].1;
        let opener = if closer == Sign(')') { Sign('(') } else { Sign('{') };
        let mut depth = 0;
        (0..=index).rfind(|at| {
            depth += i32::from(self.tokens[*at].1 == closer) - i32::from(self.tokens[*at].1 == opener);
            depth == 0
        })
    }

    /// Only at the end of a call or a condition, since anywhere else a bracket decides what is worked out first.
    pub fn round_bracket(&self, line: usize) -> Option<Mend> {
        let surplus = |tokens: &[(usize, SourceToken<'_>)]| -> i32 {
            tokens.iter().map(|(_, token)| i32::from(*token == Sign('(')) - i32::from(*token == Sign(')'))).sum()
        };
        let tokens = self.tokens_of(line);
        let last = *tokens.iter().rfind(|(_, token)| !matches!(token, Sign(';' | '{' | ':')))?;
        let is_grouping = |pair: &[(usize, SourceToken<'_>)]| {
            matches!(pair, [(_, Sign('=' | '+' | '-' | '*' | '/')), (_, Sign('('))])
        };
        match (surplus(tokens), surplus(&self.tokens).signum()) {
            _ if tokens.windows(2).any(is_grouping) => None,
            (1, 1) => Some(self.insert(self.end_of(last), ")", "Add the closing `)` that this line lacks.")),
            (-1, -1) if last.1 == Sign(')') => {
                Some(self.replace(last.0..last.0 + 1, "", "Remove the last `)` of this line."))
            }
            _ => None,
        }
    }

    /// For a string that runs on into the `)` of its call.
    pub fn closing_quote(&self) -> Option<Mend> {
        let &(at, Text(text)) = self.tokens_of(self.line).last()? else { return None };
        let is_open = self.end_of((at, Text(text))) == at + 1 + text.len();
        let inside = text.trim_end().trim_end_matches(';').strip_suffix(')')?.trim_end_matches(')');
        let quote = &self.file.text[at..=at];
        (is_open && !inside.contains(['+', '"', '\'']))
            .then(|| self.insert(at + 1 + inside.len(), quote, format!("Close the text with `{quote}`.")))
    }

    /// What a word processor leaves in code.
    pub fn typography(&self) -> Option<Mend> {
        let curly = self.tokens.iter().filter(|(_, token)| matches!(token, Sign(sign) if straight(*sign).is_some()));
        let mut lines: Vec<usize> = curly.map(|(at, _)| self.line_of(*at)).chain([self.line]).collect();
        lines.sort_unstable();
        lines.dedup();
        let quotes: Vec<_> = lines.into_iter().flat_map(|line| self.curly_quotes(line)).collect();
        if !quotes.is_empty() {
            return self.replace_all(quotes, "Type straight quotation marks in place of the curly ones");
        }
        let strings: Vec<Range<usize>> =
            self.tokens.iter().filter(|(_, token)| token.text().is_some()).map(|it| it.0..self.end_of(*it)).collect();
        let spaces =
            self.file.text.match_indices(INVISIBLE).filter(|(at, _)| !strings.iter().any(|it| it.contains(at)));
        let plain = |space: &str| if space.starts_with(char::is_whitespace) { " " } else { "" }.to_owned();
        let spaces = spaces.map(|(at, space)| (at..at + space.len(), plain(space))).collect();
        self.replace_all(spaces, "Delete the invisible characters that came with pasted text, and type plain spaces")
            .filter(|_| self.text_of(self.line).contains(INVISIBLE))
    }

    /// Those that open or close a string. One inside a string is part of its text.
    fn curly_quotes(&self, line: usize) -> Vec<(Range<usize>, String)> {
        let (text, start) = (self.text_of(line), self.span(line).start);
        let (mut splices, mut open, mut is_escaped) = (Vec::new(), None::<char>, false);
        for (at, sign) in text.char_indices() {
            let plain = straight(sign).unwrap_or(sign);
            let rest = &text[at + sign.len_utf8()..];
            let is_delimiter = match open {
                None => ['"', '\''].contains(&plain),
                Some(opener) if opener == sign && plain == sign => !is_escaped,
                Some(opener) => match straight(opener) {
                    Some(kind) => kind == plain && !(kind == '\'' && rest.starts_with(char::is_alphabetic)),
                    None => opener == plain && !rest.contains(opener),
                },
            };
            if is_delimiter {
                open = open.xor(Some(sign));
                splices.extend((plain != sign).then(|| (start + at..start + at + sign.len_utf8(), plain.to_string())));
            }
            is_escaped = !is_escaped && sign == '\\';
        }
        splices
    }
}
