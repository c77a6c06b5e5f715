//! What each method of a Java program uses, from its syntax tree.

use std::collections::{BTreeMap, BTreeSet};

use tree_sitter::Node;

use crate::lang::syntax::{JAVA, tree};
use crate::model::library::{Routine, Use, UseKind};
use crate::model::source::{Place, SourceFile};

const TYPES: [&str; 4] = ["class_declaration", "interface_declaration", "enum_declaration", "record_declaration"];
const METHODS: [&str; 3] = ["method_declaration", "constructor_declaration", "compact_constructor_declaration"];

/// The names that the program itself declares.
#[derive(Default)]
struct Declared<'a> {
    types: BTreeSet<&'a str>,
    methods: BTreeSet<&'a str>,
    /// The type of each variable, whatever its scope.
    variables: BTreeSet<(&'a str, &'a str)>,
}

pub fn find(files: &[SourceFile]) -> Vec<Routine> {
    let trees: Vec<_> = files.iter().filter_map(|file| Some((file, JAVA.parse(&file.text)?))).collect();
    let mut declared = Declared::default();
    for (file, tree) in &trees {
        tree::nodes(tree).into_iter().for_each(|node| declared.note(node, file));
    }
    let mut routines = Vec::new();
    for (file, tree) in &trees {
        let mut by_start = BTreeMap::new();
        for node in tree::nodes(tree) {
            let uses = declared.uses(node, file);
            if uses.is_empty() && !METHODS.contains(&node.kind()) {
                continue;
            }
            let home = home(node);
            let line = node.start_position().row + 1;
            let routine = by_start.entry(home.map(|home| home.start_byte())).or_insert_with(|| routine(home, file));
            routine.uses.extend(uses.into_iter().map(|(kind, name)| Use { kind, name, line }));
        }
        routines.extend(by_start.into_values());
    }
    routines
}

fn text<'a>(node: Node<'_>, file: &'a SourceFile) -> &'a str {
    file.text.get(node.byte_range()).unwrap_or("")
}

fn part<'a>(node: Node<'_>, field: &str, file: &'a SourceFile) -> &'a str {
    node.child_by_field_name(field).map_or("", |child| text(child, file))
}

/// Without its package or its type arguments.
fn bare(type_name: &str) -> &str {
    type_name.split('<').next().and_then(|name| name.rsplit('.').next()).unwrap_or("").trim()
}

fn ancestors(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    std::iter::successors(Some(node), Node::parent)
}

/// The method that a node is part of, or else its class. A method of an anonymous class is part of the one around it.
fn home(node: Node<'_>) -> Option<Node<'_>> {
    let method = ancestors(node).filter(|outer| METHODS.contains(&outer.kind())).last();
    method.or_else(|| ancestors(node).find(|outer| TYPES.contains(&outer.kind())))
}

/// Nothing outside a method can name a class that is declared in it, and nothing at all an anonymous one.
fn is_in_local_class(node: Node<'_>) -> bool {
    ancestors(node).any(|outer| METHODS.contains(&outer.kind()) || outer.kind() == "object_creation_expression")
}

fn routine(home: Option<Node<'_>>, file: &SourceFile) -> Routine {
    let owner = home.and_then(|home| ancestors(home).find(|outer| TYPES.contains(&outer.kind())));
    let method = home.filter(|home| METHODS.contains(&home.kind()));
    let name = home.and_then(|home| home.child_by_field_name("name"));
    Routine {
        owner: owner.map_or(file.stem(), |owner| part(owner, "name", file)).to_owned(),
        name: method.map_or("", |method| part(method, "name", file)).to_owned(),
        place: Place { file: file.path.clone(), line: name.map_or(1, |name| name.start_position().row + 1) },
        uses: Vec::new(),
    }
}

fn has_modifier(node: Node<'_>, wanted: &str, file: &SourceFile) -> bool {
    let modifiers = node.child(0).filter(|first| first.kind() == "modifiers");
    modifiers.is_some_and(|all| all.children(&mut all.walk()).any(|modifier| text(modifier, file) == wanted))
}

impl<'a> Declared<'a> {
    fn note(&mut self, node: Node<'_>, file: &'a SourceFile) {
        let name = part(node, "name", file);
        match node.kind() {
            kind if TYPES.contains(&kind) => _ = self.types.insert(name),
            "method_declaration" => _ = self.methods.insert(name),
            "formal_parameter" => _ = self.variables.insert((name, bare(part(node, "type", file)))),
            "variable_declarator" => {
                self.variables.extend(node.parent().map(|parent| (name, bare(part(parent, "type", file)))));
            }
            _ => {}
        }
    }

    fn uses(&self, node: Node<'_>, file: &SourceFile) -> Vec<(UseKind, String)> {
        let construct = |name: &str| vec![(UseKind::Construct, name.to_owned())];
        match node.kind() {
            "for_statement" | "enhanced_for_statement" => construct("for"),
            "while_statement" | "do_statement" => construct("while"),
            "if_statement" | "ternary_expression" => construct("if"),
            "switch_expression" | "switch_statement" => construct("switch"),
            "try_statement" | "try_with_resources_statement" => construct("try"),
            "lambda_expression" => construct("lambda"),
            "package_declaration" => construct("package"),
            "class_declaration" if has_modifier(node, "public", file) => construct("public class"),
            "import_declaration" => {
                let words = text(node, file).trim_end_matches(';').split_whitespace();
                vec![(UseKind::Import, words.filter(|word| !["import", "static"].contains(word)).collect())]
            }
            // A class that is named in full needs no import.
            "scoped_type_identifier" | "field_access" if text(node, file).starts_with("java.") => {
                vec![(UseKind::Import, text(node, file).to_owned())]
            }
            "method_invocation" => vec![self.call(part(node, "object", file), part(node, "name", file))],
            "method_reference" => text(node, file)
                .rsplit_once("::")
                .map(|(on, name)| self.call(on.trim(), name.trim()))
                .into_iter()
                .collect(),
            "object_creation_expression" => {
                let class = bare(part(node, "type", file));
                vec![(if self.types.contains(class) { UseKind::Own } else { UseKind::Call }, class.to_owned())]
            }
            "field_declaration" => {
                let is = |modifier| has_modifier(node, modifier, file);
                let is_open = !(is("private") || (is("static") && is("final")) || is_in_local_class(node));
                let mut cursor = node.walk();
                let fields = node.children_by_field_name("declarator", &mut cursor).filter(|_| is_open);
                fields.map(|field| (UseKind::OpenField, part(field, "name", file).to_owned())).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Where the receiver's type is unclear, a name that the program declares is taken to be its own.
    fn call(&self, receiver: &str, name: &str) -> (UseKind, String) {
        let variable = receiver.strip_prefix("this.").unwrap_or(receiver);
        let is_own_type = |class: &str| class == "var" || self.types.contains(class);
        let mut types = self.variables.iter().filter(|(known, _)| *known == variable).peekable();
        let is_foreign = match types.peek() {
            Some(_) => !types.any(|(_, class)| is_own_type(class)),
            None => bare(receiver).starts_with(char::is_uppercase) && !is_own_type(bare(receiver)),
        };
        if self.methods.contains(name) && !is_foreign {
            return (UseKind::Own, name.to_owned());
        }
        let is_path = !receiver.is_empty() && receiver.chars().all(|c| c.is_alphanumeric() || "._".contains(c));
        (UseKind::Call, if is_path { format!("{receiver}.{name}") } else { name.to_owned() })
    }
}
