//! Small changes to a program, of the sort that students make by mistake.
//! `lab mutate` tries them on a right program, and the search for a fix tries them on a wrong one.

use std::ops::Range;

use tree_sitter::Node;

use super::syntax::Syntax;
use super::syntax::tree::{self, ASSIGNMENTS, LOOPS, OPERATIONS, STATEMENTS, is, parts};
use crate::model::source::SourceFile;

const OPERATORS: [(&str, &[&str]); 19] = [
    ("**", &["*"]),
    ("//", &["/"]),
    ("<=", &["<"]),
    (">=", &[">"]),
    ("==", &["!="]),
    ("!=", &["=="]),
    ("&&", &["||"]),
    ("||", &["&&"]),
    ("+=", &["-=", "="]),
    ("-=", &["+="]),
    ("*=", &["+="]),
    ("/=", &["*="]),
    ("<", &["<="]),
    (">", &[">="]),
    ("+", &["-"]),
    ("-", &["+"]),
    ("*", &["/"]),
    ("/", &["*"]),
    ("%", &["/"]),
];
const WORDS: [[&str; 2]; 7] = [
    ["and", "or"],
    ["true", "false"],
    ["True", "False"],
    ["min", "max"],
    ["any", "all"],
    ["floor", "ceil"],
    ["equals", "equalsIgnoreCase"],
];
const PIECES_OF_STRINGS: [&str; 3] = ["string_content", "string_fragment", "character"];

/// Bytes of the source, and what they become.
pub(super) type Splice = (Range<usize>, String);

pub struct Mutation {
    pub line: usize,
    /// That line as it has become. Empty if it is left out.
    pub changed: String,
    pub file: SourceFile,
}

/// In the order of the source. Some will not compile.
pub fn all(syntax: &Syntax, file: &SourceFile) -> Vec<Mutation> {
    let Some(tree) = syntax.parse(&file.text) else { return Vec::new() };
    let mut splices = Vec::new();
    for part in parts(tree.root_node()).into_iter().filter(|part| !part.kind().contains("import")) {
        for node in tree::descendants(part) {
            splices.extend(of_expression(node, &file.text, syntax));
            splices.extend(of_statement(node, &file.text, syntax));
        }
    }
    splices.sort_by_key(|(bytes, _)| bytes.start);

    let apply = |(bytes, new): Splice| {
        let line = file.text[..bytes.start].matches('\n').count() + 1;
        let mut file = file.clone();
        file.text.replace_range(bytes, &new);
        let changed = file.line(line).unwrap_or("").trim();
        Mutation {
            line,
            changed: if changed == syntax.empty_statement() { String::new() } else { changed.to_owned() },
            file,
        }
    };
    splices.into_iter().map(apply).collect()
}

pub(super) fn has_text(code: &str, syntax: &Syntax) -> bool {
    code.contains('"') || (!syntax.has_braces && code.contains('\''))
}

/// Of a word, a number or an operator.
pub(super) fn of_expression(node: Node<'_>, source: &str, syntax: &Syntax) -> Vec<Splice> {
    let text = &source[node.byte_range()];
    let becomes =
        |bytes: Range<usize>| stand_ins(&source[bytes.clone()]).into_iter().map(move |new| (bytes.clone(), new));
    match (node.kind(), &parts(node)[..]) {
        _ if is(node, &PIECES_OF_STRINGS) => Vec::new(),
        _ if node.child_count() == 0 => becomes(node.byte_range()).collect(),
        ("unary_expression" | "not_operator" | "unary_operator", [inner]) => {
            vec![(node.byte_range(), source[inner.byte_range()].to_owned())]
        }
        ("update_expression", _) if text.contains("++") => vec![(node.byte_range(), text.replace("++", "--"))],
        ("update_expression", _) => vec![(node.byte_range(), text.replace("--", "++"))],
        _ if is(node, &OPERATIONS) || is(node, &ASSIGNMENTS) => {
            let joins_text = |sign: &Node<'_>| sign.kind().contains('+') && has_text(text, syntax);
            node.children(&mut node.walk())
                .filter(|sign| !sign.is_named() && !joins_text(sign))
                .flat_map(|sign| becomes(sign.byte_range()))
                .collect()
        }
        _ => Vec::new(),
    }
}

/// Leaves a statement out, or makes it the other sort of jump.
pub(super) fn of_statement(node: Node<'_>, source: &str, syntax: &Syntax) -> Vec<Splice> {
    if !is(node, &STATEMENTS) || node.kind().ends_with("declaration") || tree::is_docstring(node) {
        return Vec::new();
    }

    let mut news = vec![syntax.empty_statement().to_owned()];
    let text = &source[node.byte_range()];
    if tree::ancestors(node).any(|outer| is(outer, &LOOPS)) {
        match node.kind() {
            "break_statement" => news.push(text.replacen("break", "continue", 1)),
            "continue_statement" => news.push(text.replacen("continue", "break", 1)),
            _ => {}
        }
    }
    news.into_iter().map(|new| (node.byte_range(), new)).collect()
}

/// What an operator, a number or a word may be mistaken for.
fn stand_ins(old: &str) -> Vec<String> {
    if let Some((_, news)) = OPERATORS.iter().find(|(operator, _)| *operator == old) {
        return news.iter().map(|new| (*new).to_owned()).collect();
    }
    if let Ok(number) = old.parse::<u32>().map(u64::from) {
        return [Some(number + 1), number.checked_sub(1)].iter().flatten().map(u64::to_string).collect();
    }
    let pair = WORDS.iter().find(|pair| pair.contains(&old));
    pair.into_iter().flatten().filter(|word| **word != old).map(|twin| (*twin).to_owned()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lang;

    fn changed(path: &str, text: &str) -> Vec<String> {
        let file = SourceFile { path: path.into(), text: text.into() };
        all(lang::of_file(path).unwrap().syntax(), &file).into_iter().map(|mutation| mutation.changed).collect()
    }

    #[test]
    fn code_is_changed_but_no_string_comment_or_import() {
        let python = changed("a.py", "import a\nif n <= 1 and s == '2 < 3':  # 4\n    pass\n");
        let tail = "s == '2 < 3':  # 4";
        assert_eq!(python.len(), 5);
        assert_eq!(python[0], format!("if n < 1 and {tail}"));
        assert_eq!(python[3], format!("if n <= 1 or {tail}"));
        assert_eq!(
            changed("a.cpp", "#include <x>\nvoid f(vector<int> *a) {\ncout << a->b++;\n}"),
            ["", "cout << a->b--;"]
        );
    }
}
