//! Tells a comment that explains from code, placeholders and decoration.

use tree_sitter::Node;

use super::source::{Source, row};
use crate::lang::syntax::{JAVA, tree};

/// How the comments begin that an IDE or a template writes.
const PLACEHOLDERS: [&str; 9] = [
    "todo",
    "fixme",
    "auto-generated",
    "your code here",
    "write your code",
    "put your code",
    "to change this",
    "@param args",
    "@author",
];
/// Words about the act of programming. A comment with no others would fit any program.
const FILLERS: &str = "a add an and answer begin begins below body code comment comments complete description do end \
    ends enter fill finish function go goes here implement implementation implemented in insert it later logic me \
    method my not of place placeholder please put solution something start starts stub stuff tbd the this to type \
    write yet you your";

/// The lines of a comment that are the student's own, each with its row and without its decoration.
pub fn own_lines<'a>(source: &Source<'a>, comment: Node<'_>) -> Vec<(usize, &'a str)> {
    let bare = |line: &'a str| line.trim_matches(|c: char| c.is_whitespace() || "/*-=#".contains(c));
    (row(comment)..).zip(source.text(comment).lines().map(bare)).filter(|(row, _)| !source.is_given(*row)).collect()
}

pub fn explains(source: &Source<'_>, comment: Node<'_>) -> bool {
    let explains = |(_, line): (usize, &str)| {
        let labels_brace = line.to_lowercase().starts_with("end ") && !source.starts_line(comment);
        let has_words = line.chars().filter(|c| c.is_alphabetic()).count() >= 3;
        has_words && !is_code(line) && !is_placeholder(line) && !labels_brace
    };
    tree::is_comment(&comment) && own_lines(source, comment).into_iter().any(explains)
}

/// By its looks, since a line such as `} else {` does not parse alone.
pub fn is_code(line: &str) -> bool {
    let is_terse = line.contains(['(', '=']) || line.contains("++") || line.split(' ').count() <= 3;
    let opens = ["if (", "if(", "while (", "while(", "for (", "for(", "System."];
    line.ends_with(['{', '}']) || (line.ends_with(';') && is_terse) || opens.iter().any(|open| line.starts_with(open))
}

/// Whether a line is Java beyond doubt. Two words and a semicolon parse too, but may be prose.
pub fn is_statement(line: &str) -> bool {
    let acts = line.ends_with(';') && (line.contains(['(', '=']) || line.contains("++") || line.contains("--"));
    acts && JAVA.parse(line).is_some_and(|tree| !tree.root_node().has_error())
}

pub fn words(line: &str) -> impl Iterator<Item = String> {
    line.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_lowercase)
}

fn is_placeholder(line: &str) -> bool {
    let lower = line.to_lowercase();
    let is_filler = |word: &str| FILLERS.split(' ').any(|filler| filler == word);
    // "Start here" is all fillers too, but speaks of the program's work and not of its text.
    let is_about_text =
        |word: &str| ["code", "comment", "method", "placeholder", "solution", "stub", "tbd", "your"].contains(&word);
    PLACEHOLDERS.iter().any(|start| lower.starts_with(start))
        || words(line).all(|word| is_filler(&word))
            && words(line).any(|word| is_about_text(&word) || word.starts_with("implement"))
}
