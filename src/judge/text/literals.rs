//! What the reference's source spells out, as against what it works out from its input.

use std::collections::{BTreeSet, HashSet};

use serde::{Deserialize, Serialize};

use super::token::words;
use crate::lang;
use crate::lang::syntax::tokens::SourceToken;
use crate::model::source::SourceFile;

/// Longer lines are not looked for in the source.
const LONGEST_LINE: usize = 300;

/// A shorter name in lower case, such as `in` or `an`, is printed only where a result happens to spell it.
const SHORTEST_NAME: usize = 4;

/// Its strings and names. Comments often quote the handout's examples, whose results the code still works out.
fn printable_text(file: &SourceFile) -> String {
    let Some(language) = lang::of_file(&file.path) else { return file.text.clone() };
    let (mut pieces, mut starts_statement) = (Vec::new(), true);
    for (at, token) in language.syntax().located(&file.text) {
        let is_docstring = starts_statement && ["\"\"\"", "'''"].iter().any(|it| file.text[at..].starts_with(it));
        let is_name = |word: &&str| word.len() >= SHORTEST_NAME || word.contains(char::is_uppercase);
        pieces.extend(token.text().filter(|_| !is_docstring).or(token.word().filter(is_name)));
        starts_statement = match token {
            SourceToken::Sign('\n') => starts_statement,
            token => token == SourceToken::Sign(':') && !language.syntax().has_braces,
        };
    }
    pieces.join("\n")
}

/// Only what some runs print anyway, so that a student copy can hold it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Literals {
    pub words: BTreeSet<String>,
    pub lines: BTreeSet<String>,
}

impl Literals {
    /// `None` if there is no source to go by.
    pub fn of<'a>(sources: &[SourceFile], printed: impl IntoIterator<Item = &'a str>) -> Option<Self> {
        let source = Vec::from_iter(sources.iter().filter(|file| !file.text.contains('\0')).map(printable_text));
        let source = (!source.is_empty()).then(|| source.join("\n").replace("\\n", " ").replace("\\t", " "))?;
        let spelt: HashSet<String> = words(&source).collect();
        let printed: BTreeSet<&str> = printed.into_iter().map(str::trim).collect();
        let is_spelt = |line: &&str| {
            line.len() <= LONGEST_LINE && words(line).next().is_some() && words(line).all(|word| spelt.contains(&word))
        };
        Some(Self {
            words: printed.iter().flat_map(|line| words(line)).filter(|word| spelt.contains(word)).collect(),
            lines: printed
                .iter()
                .copied()
                .filter(is_spelt)
                .filter(|line| source.contains(line))
                .map(str::to_owned)
                .collect(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_example_in_a_comment_is_still_worked_out() {
        let c = "/* abcdef gives defabc */ enum { ON };\nint an(void) { puts(\"Turned\"); }";
        let python = "def an():\n    \"\"\"abcdef gives defabc\"\"\"\n    print(\n\"\"\"Turned\"\"\", ON)";
        for (path, text) in [("main.c", c), ("main.py", python)] {
            let file = SourceFile { path: path.to_owned(), text: text.to_owned() };
            let literals = Literals::of(&[file], ["Turned", "ON", "defabc", "an"]).unwrap();
            assert_eq!(Vec::from_iter(literals.words), ["on", "turned"], "{path}");
        }
    }
}
