//! A judicious use of white space, within lines and between them.

use super::source::{Source, children, contents, last_row, row};
use super::{Flaws, Rule};
use crate::code::Code;
use crate::lab::settings::Style;

pub const REASON: &str = "White space shows structure: one statement on a line, even spacing around operators, and a blank line between parts.";
pub const ADVICE: &str =
    "Space operators the same way throughout, and separate methods and the steps of a long method by one blank line.";
pub const RULE: Rule = Rule {
    code: Code::StyleWhitespace,
    example: [
        "class Nim {\n    void reset() {\n        wins =0; games = 0;\n    }\n}",
        "class Nim {\n    void reset() {\n        wins = 0;\n        games = 0;\n    }\n}",
    ],
    detect,
};

/// Each family may have its own convention. Arithmetic has none: `a*b + c` is good style.
const OPERATORS: [&[&str]; 3] = [&["=", "+=", "-=", "*=", "/="], &["==", "!=", "<", ">", "<=", ">="], &["&&", "||"]];

fn detect(source: &Source<'_>, style: &Style) -> Flaws {
    let mut flaws = Flaws::default();
    operators(source, &mut flaws);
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

fn operators(source: &Source<'_>, flaws: &mut Flaws) {
    let headers: Vec<_> = source
        .of_kind(&["for_statement"])
        .filter_map(|node| Some(node.start_byte()..node.child_by_field_name("body")?.start_byte()))
        .collect();
    for family in OPERATORS {
        let (mut spaced, mut tight) = (Vec::new(), Vec::new());
        for node in source
            .of_kind(&["binary_expression", "assignment_expression", "variable_declarator"])
            .filter(|node| !node.has_error())
        {
            let [.., left, operator, right] = children(node)[..] else { continue };
            let (before, after, sign) =
                (source.between(left, operator), source.between(operator, right), source.text(operator));
            // `for (int i=0; i<n; i++)` is a convention of its own.
            if !family.contains(&sign)
                || row(right) != last_row(left)
                || headers.iter().any(|header| header.contains(&node.start_byte()))
            {
                continue;
            }
            match (before.is_empty(), after.is_empty()) {
                (false, false) => spaced.push((row(operator), sign)),
                (true, true) => tight.push((row(operator), sign)),
                _ => flaws.add(row(operator), format!("Put a space on both sides of `{sign}`.")),
            }
        }
        // Adding spaces is the usual advice, so a file that mostly goes without is left alone.
        if tight.len() <= spaced.len() {
            tight
                .iter()
                .for_each(|(row, sign)| flaws.add(*row, format!("Put spaces around `{sign}`, as you do elsewhere.")));
        }
    }
}
