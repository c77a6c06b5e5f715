//! What a Python file defines and uses.

use crate::lang::FileSurvey;
use crate::lang::syntax::tokens::SourceToken;
use crate::lang::syntax::tokens::SourceToken::{Sign, Word};
use crate::model::source::SourceFile;

/// Lines that begin so only declare something.
const DECLARATIONS: [&str; 5] = ["def", "class", "import", "from", "async"];

pub fn survey(file: &SourceFile, tokens: &[SourceToken<'_>]) -> FileSurvey {
    let is_import = |line: &&[SourceToken<'_>]| line.contains(&Word("import"));
    let imported = tokens.split(|token| *token == Sign('\n')).filter(is_import).flatten().filter_map(SourceToken::word);
    let package = file.folder().rsplit_terminator('/').next().filter(|_| file.stem() == "__init__");
    FileSurvey {
        starts: package.is_none() && file.text.lines().any(acts),
        reads: tokens.iter().any(|token| matches!(token, Word("input" | "stdin"))) || file.text.contains("input("),
        defines: [package.unwrap_or(file.stem()).to_owned()].into(),
        uses: imported.map(str::to_owned).collect(),
        ..FileSurvey::default()
    }
}

/// Whether a line does something as soon as the file is run.
fn acts(line: &str) -> bool {
    let first = line.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or("");
    let opens_block = ["if", "while", "for", "try", "with"].contains(&first);
    !first.is_empty() && !DECLARATIONS.contains(&first) && (opens_block || line.contains('('))
}
