//! White space within a line: around operators, after keywords and beside braces.

use std::collections::BTreeMap;

use tree_sitter::Node;

use super::Flaws;
use super::source::{Source, children, contents, last_row, row};

/// Each family may have its own convention.
const OPERATORS: [&[&str]; 3] =
    [&["=", "+=", "-=", "*=", "/=", "%="], &["==", "!=", "<", ">", "<=", ">="], &["&&", "||"]];
/// These need none, since `a*b + c` is good style.
const ARITHMETIC: [&str; 5] = ["+", "-", "*", "/", "%"];
const KEYWORDS: [&str; 5] = ["if", "while", "for", "switch", "catch"];

/// The places where a file may put a space or not, as long as it chooses one way.
#[derive(Default)]
struct Habit {
    spaced: usize,
    /// The row, and what to do there.
    tight: Vec<(usize, String)>,
}

impl Habit {
    fn see(&mut self, is_spaced: bool, row: usize, advice: String) {
        if is_spaced {
            self.spaced += 1;
        } else {
            self.tight.push((row, advice));
        }
    }

    /// Adding spaces is the usual advice, so a file that mostly goes without is left alone.
    fn judge(self, flaws: &mut Flaws) {
        if self.tight.len() <= self.spaced {
            self.tight.into_iter().for_each(|(row, advice)| flaws.add(row, format!("{advice}, as you do elsewhere.")));
        }
    }
}

pub fn operators(source: &Source<'_>, flaws: &mut Flaws) {
    let headers: Vec<_> = source
        .of_kind(&["for_statement"])
        .filter_map(|node| Some(node.start_byte()..node.child_by_field_name("body")?.start_byte()))
        .collect();
    let mut habits = OPERATORS.map(|_| Habit::default());
    let operations = source.of_kind(&["binary_expression", "assignment_expression", "variable_declarator"]);
    for node in operations.filter(|node| !node.has_error()) {
        let [.., left, operator, right] = children(node)[..] else { continue };
        let sign = source.text(operator);
        let family = OPERATORS.iter().position(|family| family.contains(&sign));
        // `for (int i=0; i<n; i++)` is a convention of its own.
        let in_header = || headers.iter().any(|header| header.contains(&node.start_byte()));
        if (family.is_none() && !ARITHMETIC.contains(&sign)) || row(right) != last_row(left) || in_header() {
            continue;
        }
        let [before, after] = [(left, operator), (operator, right)].map(|(a, b)| !source.between(a, b).is_empty());
        if before != after {
            flaws.add(row(operator), format!("Put a space on both sides of `{sign}`."));
        } else if let Some(family) = family {
            habits[family].see(before, row(operator), format!("Put spaces around `{sign}`"));
        }
    }
    habits.into_iter().for_each(|habit| habit.judge(flaws));
}

/// Like is compared only with like: `if(` beside `while (` can be a habit, but not beside `if (`.
pub fn keywords(source: &Source<'_>, flaws: &mut Flaws) {
    let tokens: Vec<Node<'_>> = source.nodes.iter().copied().filter(|node| node.child_count() == 0).collect();
    let mut habits = BTreeMap::<_, Habit>::new();
    for pair in tokens.windows(2) {
        let (left, right) = (pair[0], pair[1]);
        if row(left) != row(right) || source.is_given(row(left)) || source.is_broken(row(left)) {
            continue;
        }
        let owner = || source.parent(right).and_then(|block| source.parent(block)).map_or("", |owner| owner.kind());
        let (place, advice) = match (left.kind(), right.kind()) {
            (keyword, "(") if KEYWORDS.contains(&keyword) => ("", format!("Put a space after `{keyword}`")),
            // An IDE or the handout often wrote a method's first line.
            (")", "{") if owner().ends_with("_declaration") => continue,
            (")" | "else" | "do" | "try", "{") => (owner(), "Put a space before `{`".to_owned()),
            ("}", keyword @ ("else" | "catch" | "finally")) => ("", format!("Put a space before `{keyword}`")),
            _ => continue,
        };
        let habit = habits.entry((left.kind(), right.kind(), place)).or_default();
        habit.see(!source.between(left, right).is_empty(), row(left), advice);
    }
    habits.into_values().for_each(|habit| habit.judge(flaws));
}

/// A block of several lines keeps its statements off the lines of its braces.
pub fn braces(source: &Source<'_>, flaws: &mut Flaws) {
    let (mut blocks, mut closed_beside) = (0, Vec::new());
    for block in source.of_kind(&["block", "constructor_body"]).filter(|block| !block.has_error()) {
        let statements = contents(block);
        let (Some(first), Some(last)) = (statements.first(), statements.last()) else { continue };
        let (opens_beside, closes_beside) = (row(*first) == row(block), last_row(*last) == last_row(block));
        let is_one_liner = row(block) == last_row(block) || (opens_beside && closes_beside && statements.len() == 1);
        if is_one_liner {
            continue;
        }
        blocks += 1;
        // Some textbooks put the first statement beside a brace that starts its line.
        if opens_beside && !source.starts_line(block) {
            flaws.add(row(block), "Start a new line after `{`.");
        }
        closed_beside.extend(closes_beside.then(|| last_row(block)));
    }
    // Closing most blocks that way is a convention.
    if 2 * closed_beside.len() <= blocks {
        closed_beside.into_iter().for_each(|row| flaws.add(row, "Put this `}` on a line of its own."));
    }
}
