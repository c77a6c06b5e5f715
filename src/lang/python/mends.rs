//! The mechanical edits that Python's syntax errors suggest.

use crate::lang::mending::{Mend, Stumble};
use crate::lang::syntax::tokens::SourceToken::{Sign, Word};

const KEYWORDS: &str =
    "and break class continue def elif else except finally for from if import in not or pass return try while with";
const OPEN_BLOCKS: [&str; 11] =
    ["if", "elif", "else", "for", "while", "def", "class", "try", "except", "finally", "with"];
const TAB_WIDTHS: [usize; 2] = [4, 8];

pub fn propose(stumble: &Stumble<'_>) -> Vec<Mend> {
    if stumble.says("inconsistent use of tabs") {
        return TAB_WIDTHS.into_iter().filter_map(|width| spaces_for_tabs(stumble, width)).collect();
    }
    if stumble.says("unexpected indent") || stumble.says("unindent does not match") {
        return realign(stumble).into_iter().collect();
    }
    let mends = [
        stumble.typography(),
        stumble.closing_quote(),
        print_calls(stumble),
        else_if(stumble),
        stumble.round_bracket(stumble.line),
        colon(stumble),
        comparison(stumble),
        stumble.line_before().and_then(|line| stumble.round_bracket(line)),
    ];
    mends.into_iter().flatten().chain(stumble.keywords(KEYWORDS)).collect()
}

fn colon(stumble: &Stumble<'_>) -> Option<Mend> {
    let (tokens, end) = (stumble.tokens_of(stumble.line), stumble.end_of_code(stumble.line)?);
    let opens_block = OPEN_BLOCKS.contains(&tokens[0].1.word().unwrap_or("")) || stumble.says("expected ':'");
    match tokens.last().filter(|_| opens_block)?.1 {
        Sign(':') => None,
        Sign(';') => Some(stumble.replace(end - 1..end, ":", "End this line with a colon, not a semicolon.")),
        _ => Some(stumble.insert(end, ":", "Add a colon at the end of this line.")),
    }
}

fn else_if(stumble: &Stumble<'_>) -> Option<Mend> {
    let [(start, Word("else")), (at, Word("if")), ..] = *stumble.tokens_of(stumble.line) else { return None };
    Some(stumble.replace(start..at + "if".len(), "elif", "Write `elif` in place of `else if`."))
}

fn comparison(stumble: &Stumble<'_>) -> Option<Mend> {
    let tokens = stumble.tokens_of(stumble.line);
    let is_test = matches!(tokens.first()?.1, Word("if" | "elif" | "while"));
    let is_part = |token| matches!(token, Sign('=' | '<' | '>' | '!' | ':'));
    let lone =
        tokens.windows(3).find(|three| three[1].1 == Sign('=') && !is_part(three[0].1) && !is_part(three[2].1))?;
    is_test.then(|| stumble.insert(lone[1].0, "=", "Compare with `==`, not with `=`."))
}

/// Python 2's `print`, wherever it stands.
fn print_calls(stumble: &Stumble<'_>) -> Option<Mend> {
    let call = |line: usize| {
        let [(start, Word("print")), (first, token), ..] = *stumble.tokens_of(line) else { return None };
        let end = stumble.end_of_code(line)?;
        // A closing comma means that the line goes on, which brackets alone would not keep.
        let is_plain = token != Sign('(') && !stumble.file.text[..end].ends_with(',');
        is_plain.then(|| [(start + "print".len()..first, "(".to_owned()), (end..end, ")".to_owned())])
    };
    let splices = (1..=stumble.file.text.lines().count()).filter_map(call).flatten().collect();
    stumble
        .replace_all(splices, "Put round brackets around what is printed")
        .filter(|_| stumble.says("call to 'print'"))
}

fn spaces_for_tabs(stumble: &Stumble<'_>, width: usize) -> Option<Mend> {
    let expand = |line: usize| {
        let (indentation, start) = (stumble.indentation(line), stumble.span(line).start);
        let spaces = indentation.chars().fold(0, |at, c| if c == '\t' { (at / width + 1) * width } else { at + 1 });
        indentation.contains('\t').then(|| (start..start + indentation.len(), " ".repeat(spaces)))
    };
    let splices = (1..=stumble.file.text.lines().count()).filter_map(expand).collect();
    stumble.replace_all(splices, &format!("Indent with {width} spaces in place of each tab"))
}

/// Only by one space, since any more could move the line into another block than was meant.
fn realign(stumble: &Stumble<'_>) -> Option<Mend> {
    let own = stumble.indentation(stumble.line);
    let code = (1..stumble.line).rev().filter(|line| !stumble.tokens_of(*line).is_empty());
    let mut levels: Vec<&str> = Vec::new();
    for indentation in code.map(|line| stumble.indentation(line)) {
        if levels.last().is_none_or(|inner| indentation.len() < inner.len()) {
            levels.push(indentation);
        }
    }
    levels.retain(|level| level.len().abs_diff(own.len()) == 1);
    let [level] = levels[..] else { return None };
    let (start, change) = (stumble.span(stumble.line).start, if level.len() < own.len() { "less" } else { "more" });
    Some(stumble.replace(start..start + own.len(), level, format!("Indent this line by one space {change}.")))
}
