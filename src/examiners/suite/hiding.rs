//! Takes the hidden tests out of the files, since a program can read whatever lies beside it. Lines keep their numbers.

use std::ops::Range;

use tree_sitter::Node;

use super::settings::Settings;
use crate::lang;
use crate::lang::syntax::tree;
use crate::model::source::{DataFile, SourceFile};

const CLASSES: [&str; 2] = ["class_declaration", "class_definition"];

/// `None` if all of the file is hidden.
pub fn shown_part(file: &DataFile, settings: &Settings) -> Option<DataFile> {
    let without_extension = file.path.rsplit_once('.').map_or(file.path.as_str(), |(path, _)| path);
    if settings.hides(&without_extension.replace('/', ".")) {
        return None;
    }
    let Some(language) = lang::of_file(&file.path) else { return Some(file.clone()) };
    let mut source = file.as_source();
    let Some(parsed) = language.syntax().parse(&source.text) else { return Some(file.clone()) };

    let mut cuts: Vec<Range<usize>> = Vec::new();
    for node in tree::nodes(&parsed) {
        let is_cut = cuts.last().is_some_and(|cut| cut.contains(&node.start_byte()));
        if !is_cut && is_hidden(node, &source, settings) {
            cuts.push(with_remarks(decorated(node)));
        }
    }
    if cuts.is_empty() {
        return Some(file.clone());
    }
    let filler = if source.has_extension("py") { "pass" } else { "" };
    for cut in cuts.into_iter().rev() {
        let breaks = "\n".repeat(source.text[cut.clone()].matches('\n').count());
        source.text.replace_range(cut, &format!("{filler}{breaks}"));
    }
    Some(source.as_data())
}

fn is_hidden(node: Node<'_>, file: &SourceFile, settings: &Settings) -> bool {
    let is_class = tree::is(node, &CLASSES);
    let name_of = |node: Node<'_>| tree::field(node, "name").map(|name| &file.text[name.byte_range()]);
    let Some(name) = tree::field(node, "name").filter(|_| is_class || tree::is(node, &tree::ROUTINES)) else {
        return false;
    };
    let head: String = file.text[decorated(node).start_byte()..name.start_byte()].split_whitespace().collect();
    let is_test = head.contains("Test") || file.text[name.byte_range()].starts_with("test");
    if !is_class && !is_test {
        return false;
    }

    // Tests that Gradescope would show later are hidden while students can still hand in.
    let visibility = head.split_once("@visibility(").map(|(_, rest)| rest.trim_start_matches(['"', '\'']));
    let mut names: Vec<&str> = tree::ancestors(node).filter(|it| tree::is(*it, &CLASSES)).filter_map(name_of).collect();
    names.push(file.stem());
    names.reverse();
    names.push(&file.text[name.byte_range()]);
    visibility.is_some_and(|it| !it.starts_with("visible")) || settings.hides(&names.join("."))
}

fn decorated(node: Node<'_>) -> Node<'_> {
    node.parent().filter(|parent| parent.kind() == "decorated_definition").unwrap_or(node)
}

/// With the comments on the lines right above it.
fn with_remarks(node: Node<'_>) -> Range<usize> {
    let above = |below: &Node<'_>, it: &Node<'_>| {
        let has_own_line = it.prev_sibling().is_none_or(|before| before.end_position().row < it.start_position().row);
        tree::is_comment(it) && has_own_line && it.end_position().row + 1 >= below.start_position().row
    };
    let first = std::iter::successors(Some(node), |below| below.prev_sibling().filter(|it| above(below, it))).last();
    first.unwrap_or(node).start_byte()..node.end_byte()
}
