//! A judicious use of white space, within lines and between them.

use super::source::{Source, contents, last_row, row};
use super::{Flaws, Settings, StyleRule, spacing};
use crate::model::code::codes;

codes! {
    STYLE_WHITESPACE "style-whitespace", rank 420, blocks Nothing:
        "White space shows structure: one statement on a line, even spacing around operators and braces, and a blank line between parts.",
        "Space operators, keywords and braces the same way throughout, and separate methods and the steps of a long method by one blank line.",
        [
            "class Nim {\n    void reset() {\n        wins =0; games = 0;\n    }\n}",
            "class Nim {\n    void reset() {\n        wins = 0;\n        games = 0;\n    }\n}",
        ];
}

pub const RULE: StyleRule = StyleRule { code: &STYLE_WHITESPACE, detect };

fn detect(source: &Source<'_>, style: &Settings) -> Flaws {
    let mut flaws = Flaws::default();
    spacing::operators(source, &mut flaws);
    spacing::braces(source, &mut flaws);
    spacing::keywords(source, &mut flaws);
    for block in source.of_kind(&["block", "constructor_body", "class_body"]).filter(|block| !block.has_error()) {
        for pair in contents(block).windows(2) {
            let blank_between = (last_row(pair[0])..row(pair[1])).any(|row| source.lines[row].trim().is_empty());
            let long_methods =
                pair.iter().all(|node| node.kind() == "method_declaration" && last_row(*node) > row(*node));
            if last_row(pair[0]) == row(pair[1]) && last_row(block) > row(block) && pair[1].kind() != "break_statement"
            {
                flaws.add(row(pair[1]), "Put each statement on a line of its own.");
            } else if long_methods && !blank_between {
                flaws.add(row(pair[1]), "Leave a blank line between this method and the one before it.");
            }
        }
    }
    let lines: Vec<(usize, bool)> = source
        .text(source.nodes[0])
        .trim_end()
        .lines()
        .enumerate()
        .map(|(index, line)| (row(source.nodes[0]) + index, line.trim().is_empty()))
        .collect();
    for run in lines.chunk_by(|a, b| a.1 == b.1) {
        // Comments and lone braces give the eye a rest too.
        let dense = run
            .iter()
            .filter(|(row, _)| {
                source.lines[*row].contains(char::is_alphanumeric)
                    && !source.lines[*row].trim_start().starts_with(['/', '*'])
            })
            .count();
        if run[0].1 && run.len() > style.blank_lines {
            flaws.add(
                run[run.len() - 1].0 + 1,
                format!("{} blank lines stand before this line; one or two are enough.", run.len()),
            );
        } else if dense > style.lines_per_blank {
            flaws.add(
                run[0].0,
                format!("{} lines follow here with no blank line. Put one between the steps.", run.len()),
            );
        }
    }
    flaws.found.sort_by_key(|(row, _)| *row);
    flaws.found.dedup_by_key(|(row, _)| *row);
    // Only some lines have anything to get wrong.
    (flaws.flawed, flaws.places) = (flaws.found.len(), lines.iter().filter(|(_, blank)| !blank).count().div_ceil(2));
    flaws
}
