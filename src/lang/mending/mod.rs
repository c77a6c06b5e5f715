//! Mechanical edits for a compiler's error. Each language picks among them in its own `mends.rs`.

mod braces;
mod lines;
mod names;
mod signs;

use std::ops::Range;

pub use self::names::meant;
use super::Program;
use super::diagnostic::Diagnostic;
use super::syntax::tokens::SourceToken;
use crate::model::source::SourceFile;

/// One slip put right, which may take changes in several places of a file.
#[derive(Clone, Debug, PartialEq)]
pub struct Mend {
    pub file: String,
    pub line: usize,
    message: String,
    /// The line of the `{` that it closes.
    opened: Option<usize>,
    /// In the order of the text.
    splices: Vec<(Range<usize>, String)>,
    /// It is called for even if the error stays, as with the first of two missing braces.
    pub is_partial: bool,
}

impl Mend {
    /// What to do, as a sentence. `number` says what the student calls a line.
    pub fn message(&self, number: impl Fn(usize) -> usize) -> String {
        let closes = self.opened.map(|line| format!(" It closes the `{{` on line {}.", number(line)));
        self.message.clone() + &closes.unwrap_or_default()
    }

    /// `origins` holds a number for each line, which follows that line. A new line shares that of the next.
    pub fn apply(&self, text: &mut String, origins: &mut Vec<usize>) {
        for (range, new) in self.splices.iter().rev() {
            let row = text[..range.start].matches('\n').count();
            let (removed, added) = (text[range.clone()].matches('\n').count(), new.matches('\n').count());
            let origin = origins[row];
            origins.splice(row..row + removed, std::iter::repeat_n(origin, added));
            text.replace_range(range.clone(), new);
        }
    }
}

/// The first error of a program, with the file that it is in.
pub struct Stumble<'a> {
    pub error: &'a Diagnostic,
    errors: &'a [Diagnostic],
    program: &'a Program,
    pub file: &'a SourceFile,
    /// Without line breaks.
    tokens: Vec<(usize, SourceToken<'a>)>,
    /// The byte at which each line starts.
    starts: Vec<usize>,
    pub line: usize,
}

/// The likeliest first.
pub fn propose(program: &Program, errors: &[Diagnostic]) -> Vec<Mend> {
    let Some(error) = errors.first() else { return Vec::new() };
    // The linker names no file.
    let (path, line) = error.place.as_ref().map_or((&program.entry, 1), |place| (&place.file, place.line));
    let Some(file) = program.sources.iter().find(|file| file.path == *path) else { return Vec::new() };
    let mut tokens = program.language.syntax().located(&file.text);
    tokens.retain(|(_, token)| *token != SourceToken::Sign('\n'));
    let starts: Vec<usize> = [0].into_iter().chain(file.text.match_indices('\n').map(|(at, _)| at + 1)).collect();
    let line = line.clamp(1, starts.len());
    let mut mends = program.language.mends(&Stumble { error, errors, program, file, tokens, starts, line });
    mends.dedup();
    mends
}

impl<'a> Stumble<'a> {
    pub fn says(&self, text: &str) -> bool {
        self.error.message.replace(['‘', '’'], "'").contains(text)
    }

    pub fn line_of(&self, byte: usize) -> usize {
        self.starts.partition_point(|start| *start <= byte)
    }

    /// Without its line break.
    pub fn span(&self, line: usize) -> Range<usize> {
        let start = self.starts[line - 1];
        start..start + self.file.text[start..].lines().next().map_or(0, str::len)
    }

    pub fn text_of(&self, line: usize) -> &'a str {
        &self.file.text[self.span(line)]
    }

    pub fn indentation(&self, line: usize) -> &'a str {
        let text = self.text_of(line);
        &text[..text.len() - text.trim_start_matches([' ', '\t']).len()]
    }

    /// The indices of the tokens that start on a line.
    fn indices(&self, line: usize) -> Range<usize> {
        let before = |byte: usize| self.tokens.partition_point(|(at, _)| *at < byte);
        before(self.span(line).start)..before(self.span(line).end)
    }

    pub fn tokens_of(&self, line: usize) -> &[(usize, SourceToken<'a>)] {
        &self.tokens[self.indices(line)]
    }

    /// The nearest line with code above the error's.
    pub fn line_before(&self) -> Option<usize> {
        Some(self.line_of(self.tokens[self.indices(self.line).start.checked_sub(1)?].0))
    }

    /// The byte after a token.
    fn end_of(&self, (at, token): (usize, SourceToken<'_>)) -> usize {
        let rest = &self.file.text[at..];
        at + match token {
            SourceToken::Word(word) => word.len(),
            SourceToken::Sign(sign) => sign.len_utf8(),
            SourceToken::Text(text) => {
                let quote = &rest[..if rest.starts_with("\"\"\"") || rest.starts_with("'''") { 3 } else { 1 }];
                let open = quote.len() + text.len();
                open + if rest[open..].starts_with(quote) { quote.len() } else { 0 }
            }
        }
    }

    /// Where the code of a line ends, before any comment.
    pub fn end_of_code(&self, line: usize) -> Option<usize> {
        Some(self.end_of(*self.tokens_of(line).last()?))
    }

    pub fn replace(&self, range: Range<usize>, new: impl Into<String>, message: impl Into<String>) -> Mend {
        let (file, line) = (self.file.path.clone(), self.line_of(range.start));
        Mend {
            file,
            line,
            message: message.into(),
            splices: vec![(range, new.into())],
            opened: None,
            is_partial: false,
        }
    }

    pub fn insert(&self, at: usize, new: impl Into<String>, message: impl Into<String>) -> Mend {
        self.replace(at..at, new, message)
    }

    /// One slip that was made in several places. `message` has no full stop.
    pub fn replace_all(&self, splices: Vec<(Range<usize>, String)>, message: &str) -> Option<Mend> {
        let mut lines: Vec<usize> = splices.iter().map(|(range, _)| self.line_of(range.start)).collect();
        lines.dedup();
        let elsewhere = match lines.len().checked_sub(1)? {
            0 => String::new(),
            more => format!(", here and on {}", crate::base::text::count(more, "later line")),
        };
        let message = format!("{message}{elsewhere}.");
        Some(Mend { file: self.file.path.clone(), line: lines[0], message, splices, opened: None, is_partial: false })
    }

    /// Adds a line at the top: after the last line that starts with `after`, if there is one.
    pub fn add_heading(&self, heading: &str, after: &[&str]) -> Option<Mend> {
        let is_heading = |line: &usize| after.iter().any(|word| self.text_of(*line).trim_start().starts_with(word));
        let at = (1..self.line).rfind(is_heading).map_or(0, |line| self.starts[line]);
        let message = format!("Add the line `{heading}`.");
        (!self.file.text.contains(heading)).then(|| self.insert(at, format!("{heading}\n"), message))
    }
}

#[cfg(test)]
mod tests;
