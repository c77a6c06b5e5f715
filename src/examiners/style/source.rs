//! One parsed file, with what several rules need to know of it.

use std::collections::{HashMap, HashSet};

use tree_sitter::{Node, Tree};

use crate::lang::syntax::tree;

pub struct Source<'a> {
    text: &'a str,
    pub lines: Vec<&'a str>,
    /// In the order of the text.
    pub nodes: Vec<Node<'a>>,
    /// tree-sitter finds a parent by walking down from the root, which is slow in deep trees.
    parents: HashMap<usize, Node<'a>>,
    /// Rows on which the parser lost its way.
    broken: HashSet<usize>,
    /// Rows that begin in a comment.
    commented: HashSet<usize>,
    /// The starter's lines, which are not the student's work.
    given: &'a [&'a str],
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str, tree: &'a Tree, given: &'a [&'a str]) -> Self {
        let nodes = tree::nodes(tree);
        let parents =
            nodes.iter().flat_map(|parent| children(*parent).into_iter().map(|child| (child.id(), *parent))).collect();
        let broken = nodes.iter().filter(|node| node.is_error() || node.is_missing()).map(|node| row(*node)).collect();
        let lines = text.split('\n').collect();
        let mut source = Self { text, lines, nodes, parents, broken, commented: HashSet::new(), given };
        let comments = source.nodes.iter().filter(|node| tree::is_comment(node) && source.starts_line(**node));
        source.commented = comments.flat_map(|comment| row(*comment)..=last_row(*comment)).collect();
        source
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

    pub fn is_comment_only(&self, row: usize) -> bool {
        self.commented.contains(&row)
    }

    pub fn is_broken(&self, row: usize) -> bool {
        self.broken.contains(&row)
    }

    pub fn own_statements(&self) -> usize {
        let is_statement =
            |node: &&Node<'_>| node.kind().ends_with("_statement") || node.kind() == "local_variable_declaration";
        self.nodes.iter().filter(is_statement).filter(|node| !self.is_given(row(**node))).count()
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
    children(node).into_iter().filter(|child| child.is_named() && !tree::is_comment(child)).collect()
}
