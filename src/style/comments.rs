//! A comment for each stretch of code.

use std::collections::BTreeSet;

use super::source::{Source, last_row, row};
use super::{Flaws, Rule};
use crate::code::Code;
use crate::lab::settings::Style;
use crate::syntax;

pub const REASON: &str = "About every 8 to 15 lines, a comment says what that part of the program is for.";
pub const ADVICE: &str =
    "Say what each step achieves, not what each statement does. Commented-out code and TODOs do not count.";
pub const RULE: Rule = Rule {
    code: Code::StyleComments,
    example: [
        "class Nim {\n    void play() {\n        ask();\n        ask();\n        show();\n        move();\n        show();\n        move();\n        show();\n        move();\n        show();\n        move();\n        show();\n        move();\n        show();\n        move();\n        show();\n        move();\n        show();\n        count();\n        report();\n    }\n}",
        "class Nim {\n    void play() {\n        ask();\n        ask();\n\n        // Play until the piles are empty.\n        while (stonesLeft()) {\n            show();\n            move();\n        }\n    }\n}",
    ],
    detect,
};

fn detect(source: &Source<'_>, style: &Style) -> Flaws {
    let explained: BTreeSet<usize> =
        source.nodes.iter().filter(|node| source.explains(**node)).map(|node| row(*node)).collect();
    let is_code = |node: &&tree_sitter::Node<'_>| {
        node.child_count() == 0 && !syntax::is_comment(node) && !["{", "}", "else", ";", ")"].contains(&node.kind())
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
    flaws
}
