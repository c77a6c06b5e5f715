//! One parsed file, with what several rules need to know of it.

use std::collections::HashMap;

use tree_sitter::{Node, Tree};

use crate::syntax;

/// Comments that an IDE or a template writes, or that only label a brace.
const PLACEHOLDERS: [&str; 9] = [
    "todo",
    "fixme",
    "auto-generated",
    "your code here",
    "write your code",
    "put your code",
    "to change this",
    "end of ",
    "end ",
];

pub struct Source<'a> {
    text: &'a str,
    pub lines: Vec<&'a str>,
    /// In the order of the text.
    pub nodes: Vec<Node<'a>>,
    /// tree-sitter finds a parent by walking down from the root, which is slow in deep trees.
    parents: HashMap<usize, Node<'a>>,
    /// The starter's lines, which are not the student's work.
    given: &'a [&'a str],
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str, tree: &'a Tree, given: &'a [&'a str]) -> Self {
        let nodes = syntax::nodes(tree);
        let parents =
            nodes.iter().flat_map(|parent| children(*parent).into_iter().map(|child| (child.id(), *parent))).collect();
        Self { text, lines: text.split('\n').collect(), nodes, parents, given }
    }

    pub fn text(&self, node: Node<'_>) -> &'a str {
        self.text.get(node.byte_range()).unwrap_or("")
    }

    pub fn between(&self, left: Node<'_>, right: Node<'_>) -> &'a str {
        self.text.get(left.end_byte()..right.start_byte()).unwrap_or("")
    }

    pub fn parent(&self, node: Node<'_>) -> Option<Node<'a>> {
        self.parents.get(&node.id()).copied()
    }

    pub fn of_kind<'s>(&'s self, kinds: &'s [&str]) -> impl Iterator<Item = Node<'a>> + 's {
        self.nodes.iter().copied().filter(|node| kinds.contains(&node.kind()))
    }

    pub fn starts_line(&self, node: Node<'_>) -> bool {
        let start = node.start_position();
        self.lines
            .get(start.row)
            .and_then(|line| line.get(..start.column))
            .is_some_and(|before| before.trim().is_empty())
    }

    pub fn is_given(&self, row: usize) -> bool {
        self.lines.get(row).is_some_and(|line| self.given.contains(&line.trim()))
    }

    pub fn own_statements(&self) -> usize {
        let is_statement =
            |node: &&Node<'_>| node.kind().ends_with("_statement") || node.kind() == "local_variable_declaration";
        self.nodes.iter().filter(is_statement).filter(|node| !self.is_given(row(**node))).count()
    }

    /// Whether a comment has words of the student's own: not code, a placeholder or a row of stars.
    pub fn explains(&self, comment: Node<'_>) -> bool {
        let explains = |(offset, line): (usize, &str)| {
            let words = line.trim_matches(|c: char| c.is_whitespace() || "/*-=#".contains(c));
            let lower = words.to_lowercase();
            let is_code = words.ends_with(['{', '}'])
                || words.ends_with(';')
                    && (words.contains(['(', '=']) || words.split(' ').count() <= 3 || words.contains("++"));
            let is_code = is_code
                || ["if (", "if(", "while (", "while(", "for (", "for(", "System."]
                    .iter()
                    .any(|start| words.starts_with(start));
            let labels_brace = |start: &&&str| !start.starts_with("end") || !self.starts_line(comment);
            let is_placeholder = PLACEHOLDERS.iter().filter(labels_brace).any(|start| lower.starts_with(start))
                || lower.starts_with("@param args")
                || lower.starts_with("@author");
            let has_words = words.chars().filter(|c| c.is_alphabetic()).count() >= 3;
            has_words && !is_code && !is_placeholder && !self.is_given(row(comment) + offset)
        };
        syntax::is_comment(&comment) && self.text(comment).lines().enumerate().any(explains)
    }
}

pub fn row(node: Node<'_>) -> usize {
    node.start_position().row
}

pub fn last_row(node: Node<'_>) -> usize {
    node.end_position().row
}

pub fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.children(&mut node.walk()).collect()
}

/// The statements or members of a block, without its braces and comments.
pub fn contents(node: Node<'_>) -> Vec<Node<'_>> {
    children(node).into_iter().filter(|child| child.is_named() && !syntax::is_comment(child)).collect()
}
