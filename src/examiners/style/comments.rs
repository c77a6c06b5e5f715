//! A comment for each stretch of code.

use std::collections::BTreeSet;

use super::source::{Source, last_row, row};
use super::{Flaws, Settings, StyleRule, prose};
use crate::lang::syntax::tree;
use crate::model::code::codes;

codes! {
    STYLE_COMMENTS "style-comments", rank 430, blocks Nothing:
        "About every 8 to 15 lines, a comment says what that part of the program is for.",
        "Say what each step achieves, not what each statement does. Placeholders and TODOs do not count, and code that you no longer use should be deleted.",
        [
            "class Nim {\n    void play() {\n        ask();\n        ask();\n        show();\n        move();\n        show();\n        move();\n        show();\n        move();\n        show();\n        move();\n        show();\n        move();\n        show();\n        move();\n        show();\n        move();\n        show();\n        count();\n        report();\n    }\n}",
            "class Nim {\n    void play() {\n        ask();\n        ask();\n\n        // Play until the piles are empty.\n        while (stonesLeft()) {\n            show();\n            move();\n        }\n    }\n}",
        ];
}

pub const RULE: StyleRule = StyleRule { code: &STYLE_COMMENTS, detect };

/// One or two lines, such as a print for debugging, are let pass.
const FEWEST_DEAD_LINES: usize = 3;

fn detect(source: &Source<'_>, style: &Settings) -> Flaws {
    let explained: BTreeSet<usize> =
        source.nodes.iter().filter(|node| prose::explains(source, **node)).map(|node| row(*node)).collect();
    let is_code = |node: &&tree_sitter::Node<'_>| {
        node.child_count() == 0 && !tree::is_comment(node) && !["{", "}", "else", ";", ")"].contains(&node.kind())
    };
    let code: BTreeSet<usize> = source.nodes.iter().filter(is_code).map(|node| row(*node)).collect();
    let mut flaws = Flaws::default();
    let mut done = 0;
    // Each method starts afresh: a missing comment on it is the other rule's.
    for body in source
        .of_kind(&["method_declaration", "constructor_declaration"])
        .filter_map(|method| method.child_by_field_name("body"))
    {
        if row(body) < done {
            continue;
        }
        done = last_row(body);
        let rows: Vec<usize> = (row(body) + 1..=last_row(body)).collect();
        for stretch in rows.split(|row| explained.contains(row)) {
            let lines: Vec<usize> = stretch.iter().copied().filter(|row| code.contains(row)).collect();
            flaws.places += lines.len();
            if lines.len() > style.lines_per_comment + style.comment_slack {
                flaws.flawed += lines.len() - style.lines_per_comment;
                let message = format!(
                    "Lines {} to {} have no comment. Add one before each step, saying what it is for.",
                    lines[0] + 1,
                    lines[lines.len() - 1] + 1
                );
                flaws.found.push((lines[0], message));
            }
        }
    }
    dead_code(source, &mut flaws);
    flaws
}

fn dead_code(source: &Source<'_>, flaws: &mut Flaws) {
    // Code in a doc comment is an example.
    let comments = source.nodes.iter().filter(|node| tree::is_comment(node) && source.starts_line(**node));
    let plain = comments.filter(|comment| !source.text(**comment).starts_with("/**"));
    let lines: Vec<_> = plain.flat_map(|comment| prose::own_lines(source, *comment)).collect();
    for passage in lines.chunk_by(|above, below| above.0 + 1 == below.0) {
        let code: Vec<_> = passage.iter().filter(|(_, line)| prose::is_code(line)).collect();
        let written = passage.iter().filter(|(_, line)| !line.is_empty()).count();
        let is_mostly_code = code.len() >= FEWEST_DEAD_LINES && 2 * code.len() > written;
        if is_mostly_code && code.iter().any(|(_, line)| prose::is_statement(line)) {
            let (first, last) = (code[0].0, code[code.len() - 1].0);
            let message =
                format!("Lines {} to {} are code in a comment. Delete what you do not use.", first + 1, last + 1);
            flaws.found.push((first, message));
            // It is one slip, however long it is.
            flaws.flawed += FEWEST_DEAD_LINES;
            flaws.places += FEWEST_DEAD_LINES;
        }
    }
}
