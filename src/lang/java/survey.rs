//! What a Java file defines and uses.

use crate::lang::FileSurvey;
use crate::lang::syntax::tokens::SourceToken;
use crate::lang::syntax::tokens::SourceToken::{Sign, Word};

pub fn survey(mut tokens: Vec<SourceToken<'_>>) -> FileSurvey {
    tokens.retain(|token| *token != Sign('\n'));
    let declared = |three: &[SourceToken<'_>]| match three {
        [Word("class" | "interface" | "enum"), Word(name), _] | [Word("record"), Word(name), Sign('(' | '<')] => {
            Some((*name).to_owned())
        }
        _ => None,
    };
    let reads = |three: &[SourceToken<'_>]| {
        matches!(three, [Word("System" | "IO"), Sign('.'), Word("in" | "console" | "readln")])
    };
    // `import tools.*;` compiles only with some file of that package.
    let packages = |keyword: &'static str| {
        let statements =
            tokens.split(|token| *token == Sign(';')).filter(move |words| words.first() == Some(&Word(keyword)));
        statements.map(|words| words[1..].iter().filter_map(SourceToken::word).collect::<Vec<_>>().join(".") + ".*")
    };
    FileSurvey {
        starts: tokens.windows(3).any(|three| three == [Word("void"), Word("main"), Sign('(')]),
        reads: tokens.windows(3).any(reads),
        defines: tokens.windows(3).filter_map(declared).chain(packages("package")).collect(),
        uses: tokens.iter().filter_map(SourceToken::word).map(str::to_owned).chain(packages("import")).collect(),
        ..FileSurvey::default()
    }
}
