//! What each function of a C or C++ program uses, from its syntax tree.

use std::collections::BTreeSet;

use tree_sitter::Node;

use crate::lang::syntax::Syntax;
use crate::lang::syntax::tree::{self, field, is};
use crate::model::interface::lab_name;
use crate::model::library::{Routine, Use, UseKind};
use crate::model::source::{Place, SourceFile};

const CLASSES: [&str; 2] = ["class_specifier", "struct_specifier"];
const CONSTRUCTS: [(&str, &str); 9] = [
    ("for_statement", "for"),
    ("for_range_loop", "for"),
    ("while_statement", "while"),
    ("do_statement", "while"),
    ("if_statement", "if"),
    ("conditional_expression", "if"),
    ("switch_statement", "switch"),
    ("try_statement", "try"),
    ("lambda_expression", "lambda"),
];

pub fn find(syntax: &Syntax, files: &[SourceFile]) -> Vec<Routine> {
    let trees: Vec<_> = files.iter().filter_map(|file| Some((file, syntax.parse(&file.text)?))).collect();
    let is_function = |node: &Node<'_>| node.kind() == "function_definition";
    let mut defined = BTreeSet::new();
    for (file, tree) in &trees {
        defined.extend(tree::nodes(tree).into_iter().filter(is_function).map(|node| name_of(node, file)));
    }

    let mut routines = Vec::new();
    for (file, tree) in &trees {
        for node in tree::nodes(tree) {
            let (name, inside) = match node.kind() {
                "function_definition" => (name_of(node, file), tree::descendants(node)),
                "preproc_include" | "field_declaration" => ("", vec![node]),
                _ => continue,
            };
            let used = |inner: Node<'_>| {
                let (kind, name) = use_of(inner, file, &defined)?;
                Some(Use { kind, name, line: inner.start_position().row + 1 })
            };
            let place = Place { file: file.path.clone(), line: node.start_position().row + 1 };
            let (owner, uses) = (owner_of(node, file).to_owned(), inside.into_iter().filter_map(used).collect());
            routines.push(Routine { owner, name: name.to_owned(), place, uses });
        }
    }
    routines
}

fn text<'a>(node: Node<'_>, file: &'a SourceFile) -> &'a str {
    &file.text[node.byte_range()]
}

fn name_of<'a>(function: Node<'_>, file: &'a SourceFile) -> &'a str {
    tree::routine_name(function).map_or("", |name| lab_name(text(name, file)))
}

fn owner_of<'a>(node: Node<'_>, file: &'a SourceFile) -> &'a str {
    let around = || field(tree::ancestors(node).find(|outer| is(*outer, &CLASSES))?, "name");
    let owner = field(tree::declared(node), "scope").or_else(around).map_or("", |name| text(name, file));
    owner.split('<').next().unwrap_or(owner)
}

fn use_of(node: Node<'_>, file: &SourceFile, defined: &BTreeSet<&str>) -> Option<(UseKind, String)> {
    if let Some((_, construct)) = CONSTRUCTS.iter().find(|(kind, _)| *kind == node.kind()) {
        return Some((UseKind::Construct, (*construct).to_owned()));
    }
    if let Some((name, object)) = tree::callee(node) {
        let name = text(name, file).split('<').next().unwrap_or("");
        // `items.size()` inside `size` is a call of the library's.
        let is_on_own = object.is_none_or(|object| object.kind() != "identifier" || text(node, file).contains("->"));
        let is_qualified = field(node, "function").is_some_and(|it| text(it, file).starts_with("std::"));
        let kind = if defined.contains(name) && is_on_own && !is_qualified { UseKind::Own } else { UseKind::Call };
        return Some((kind, name.to_owned()));
    }
    match node.kind() {
        "preproc_include" => {
            Some((UseKind::Import, text(field(node, "path")?, file).trim_matches(['<', '>', '"']).to_owned()))
        }
        "field_declaration" if is_open_field(node, file) => {
            Some((UseKind::OpenField, text(tree::declared(node), file).to_owned()))
        }
        _ => None,
    }
}

fn is_open_field(declaration: Node<'_>, file: &SourceFile) -> bool {
    let mut before = std::iter::successors(declaration.prev_sibling(), Node::prev_sibling);
    let access = before.find(|node| node.kind() == "access_specifier").map(|node| text(node, file));
    let is_in_struct = tree::ancestors(declaration).nth(1).is_some_and(|owner| owner.kind() == "struct_specifier");
    let spelling = text(declaration, file);
    let is_variable =
        field(declaration, "declarator").is_some() && !spelling.contains('(') && !spelling.starts_with("static const");
    is_variable && access.map_or(is_in_struct, |access| !access.starts_with("private"))
}
