//! Whether a C or C++ file starts a program, and what it includes. The linker says what else that needs.

use std::collections::BTreeSet;

use crate::lang::syntax::tokens::SourceToken;
use crate::lang::syntax::tokens::SourceToken::{Sign, Text, Word};
use crate::lang::syntax::tree;
use crate::lang::{FileSurvey, Language};
use crate::model::interface;
use crate::model::source::SourceFile;

const READS: [&str; 8] = ["cin", "scanf", "scanf_s", "getchar", "gets", "stdin", "get_int", "get_string"];

pub fn survey(language: &'static dyn Language, file: &SourceFile) -> FileSurvey {
    let tokens = &language.syntax().tokens(&file.text);
    let functions = functions(language, &file.text);
    let words = tokens.iter().filter_map(SourceToken::word).map(str::to_owned);
    FileSurvey {
        mentions: words.filter(|word| !functions.contains(word)).collect(),
        starts: language.compiles(file) && has_main(tokens),
        reads: tokens.iter().filter_map(SourceToken::word).any(|word| READS.contains(&word)),
        defines: functions.iter().cloned().chain([file.name().to_lowercase()]).collect(),
        functions,
        uses: includes(tokens).iter().map(|path| file_name(path)).collect(),
    }
}

/// The names of those that a file defines, without any class before them.
fn functions(language: &'static dyn Language, text: &str) -> BTreeSet<String> {
    let Some(tree) = language.syntax().parse(text) else { return BTreeSet::new() };
    let definitions = tree::nodes(&tree).into_iter().filter(|node| node.kind() == "function_definition");
    definitions
        .filter_map(tree::routine_name)
        .map(|name| interface::lab_name(&text[name.byte_range()]).to_owned())
        .collect()
}

/// In lower case, since Windows and macOS find a file in any.
pub fn file_name(included: &str) -> String {
    included.rsplit(['/', '\\']).next().unwrap_or("").to_lowercase()
}

/// The paths after `#include`.
pub fn includes(tokens: &[SourceToken<'_>]) -> Vec<String> {
    let spelling = |token: &SourceToken<'_>| match token {
        Word(text) | Text(text) => (*text).to_owned(),
        Sign(sign) => sign.to_string(),
    };
    let path = |line: &[SourceToken<'_>]| match line {
        [Sign('#'), Word("include"), Text(path), ..] => Some((*path).to_owned()),
        [Sign('#'), Word("include"), Sign('<'), path @ .., Sign('>')] => Some(path.iter().map(spelling).collect()),
        _ => None,
    };
    tokens.split(|token| *token == Sign('\n')).filter_map(path).collect()
}

/// Inside braces it is a call, unless it has a type: a missing brace must not hide the program.
fn has_main(tokens: &[SourceToken<'_>]) -> bool {
    let mut depth = 0;
    for (at, token) in tokens.iter().enumerate() {
        depth += i32::from(*token == Sign('{')) - i32::from(*token == Sign('}'));
        let has_type = matches!(tokens[..at].last(), Some(Word("int" | "void")));
        if tokens[at..].starts_with(&[Word("main"), Sign('(')]) && (depth == 0 || has_type) {
            return true;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use crate::lang;
    use crate::model::source::SourceFile;

    #[test]
    fn main_is_found_however_it_is_written_but_a_call_of_it_is_none() {
        for path in ["a.c", "a.cpp"] {
            let starts = |text: &str| {
                lang::of_file(path).unwrap().survey(&SourceFile { path: path.into(), text: text.into() }).starts
            };
            for text in [
                "int main() {",
                "int\nmain (void)\n{ return 0; }",
                "#include <stdio.h>\nmain()\n{ int a; a = 1; }",
                "signed main() {}",
            ] {
                assert!(starts(text), "{path}: {text}");
            }
            assert!(!starts("void again(void) {\nmain();\n} // int main() {}"));
        }
    }
}
