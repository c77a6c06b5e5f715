//! What each function of a Python program uses, from its syntax tree.

use std::collections::{BTreeMap, BTreeSet};

use tree_sitter::Node;

use crate::lang::syntax::PYTHON;
use crate::lang::syntax::tree::{self, descendants, field, parts};
use crate::model::library::{Routine, Use, UseKind};
use crate::model::source::{Place, SourceFile};

const IMPORTS: [&str; 2] = ["import_statement", "import_from_statement"];
const FUNCTION: &str = "function_definition";
const CONSTRUCTS: [(&str, &str); 8] = [
    ("for_statement", "for"),
    ("while_statement", "while"),
    ("for_in_clause", "comprehension"),
    ("if_statement", "if"),
    ("conditional_expression", "if"),
    ("match_statement", "switch"),
    ("try_statement", "try"),
    ("lambda", "lambda"),
];
/// A name in one of these is given a value wherever the whole is.
const PATTERNS: [&str; 6] = [
    "pattern_list",
    "tuple_pattern",
    "list_pattern",
    "list_splat_pattern",
    "dictionary_splat_pattern",
    "typed_parameter",
];

/// A function, a member of a class, a global variable or an import.
struct Piece<'a> {
    file: &'a SourceFile,
    /// `None` at the top level.
    class: Option<&'a str>,
    name: &'a str,
    code: Node<'a>,
}

/// The names that the program itself declares.
struct Declared<'a> {
    modules: BTreeSet<&'a str>,
    globals: BTreeSet<&'a str>,
    methods: BTreeSet<&'a str>,
    /// What each imported name stands for.
    aliases: BTreeMap<&'a str, String>,
}

pub fn find(files: &[SourceFile]) -> Vec<Routine> {
    let trees: Vec<_> = files.iter().filter_map(|file| Some((file, PYTHON.parse(&file.text)?))).collect();
    let pieces: Vec<Piece<'_>> = trees.iter().flat_map(|(file, tree)| pieces(file, tree.root_node())).collect();
    let everything =
        trees.iter().flat_map(|(file, tree)| descendants(tree.root_node()).into_iter().map(move |node| (*file, node)));
    let declared = Declared {
        modules: files.iter().map(SourceFile::stem).collect(),
        globals: pieces.iter().map(|piece| piece.class.unwrap_or(piece.name)).collect(),
        methods: pieces.iter().filter(|piece| piece.class.is_some()).map(|piece| piece.name).collect(),
        aliases: everything.flat_map(|(file, node)| imported(node, file)).collect(),
    };

    let routine = |piece: &Piece<'_>| Routine {
        owner: piece.class.unwrap_or(piece.file.stem()).to_owned(),
        name: piece.name.to_owned(),
        place: Place { file: piece.file.path.clone(), line: line(undecorated(piece.code)) },
        uses: declared.uses(piece),
    };
    pieces.iter().map(routine).collect()
}

fn text<'a>(node: Node<'_>, file: &'a SourceFile) -> &'a str {
    &file.text[node.byte_range()]
}

fn line(node: Node<'_>) -> usize {
    node.start_position().row + 1
}

fn undecorated(node: Node<'_>) -> Node<'_> {
    field(node, "definition").unwrap_or(node)
}

fn name_of<'a>(definition: Node<'_>, file: &'a SourceFile) -> &'a str {
    field(undecorated(definition), "name").map_or("", |name| text(name, file))
}

/// Top-level code that defines nothing is test code, and is left out.
fn pieces<'a>(file: &'a SourceFile, module: Node<'a>) -> Vec<Piece<'a>> {
    let mut pieces = Vec::new();
    for code in parts(module) {
        let name = name_of(code, file);
        match undecorated(code).kind() {
            FUNCTION => pieces.push(Piece { file, class: None, name, code }),
            "class_definition" => {
                for member in field(undecorated(code), "body").map(parts).unwrap_or_default() {
                    let own = if undecorated(member).kind() == FUNCTION { name_of(member, file) } else { "" };
                    pieces.push(Piece {
                        file,
                        class: Some(name),
                        name: if own == "__init__" { name } else { own },
                        code: member,
                    });
                }
            }
            "expression_statement" => {
                let assignments = descendants(code).into_iter().filter(|node| node.kind() == "assignment");
                let targets = assignments.filter_map(|assignment| field(assignment, "left"));
                pieces.extend(targets.flat_map(|target| bound(target, file)).map(|name| Piece {
                    file,
                    class: None,
                    name,
                    code,
                }));
            }
            "import_statement" | "import_from_statement" | "try_statement" => {
                let imports = descendants(code).into_iter().filter(|node| tree::is(*node, &IMPORTS));
                pieces.extend(imports.map(|code| Piece { file, class: None, name: "", code }));
            }
            _ => {}
        }
    }
    pieces
}

/// Each name that an import binds, and what it stands for.
fn imported<'a>(import: Node<'_>, file: &'a SourceFile) -> Vec<(&'a str, String)> {
    if !tree::is(import, &IMPORTS) {
        return Vec::new();
    }
    let module = field(import, "module_name");
    let prefix = module.map(|module| text(module, file).trim_start_matches('.')).filter(|name| !name.is_empty());
    let names = parts(import).into_iter().filter(|part| Some(*part) != module).map(|part| {
        let [name, alias] = ["name", "alias"].map(|role| text(field(part, role).unwrap_or(part), file));
        (alias, prefix.map_or_else(|| name.to_owned(), |prefix| format!("{prefix}.{name}")))
    });
    names.collect()
}

/// Whether a name or an attribute is given a value here, and not read.
fn is_target(node: Node<'_>) -> bool {
    let Some(parent) = node.parent() else { return false };
    match parent.kind() {
        "parameters" | "lambda_parameters" | "as_pattern_target" => true,
        "assignment" | "augmented_assignment" | "for_statement" | "for_in_clause" => {
            field(parent, "left") == Some(node)
        }
        "named_expression" | "default_parameter" | "typed_default_parameter" => field(parent, "name") == Some(node),
        kind => PATTERNS.contains(&kind) && is_target(parent),
    }
}

/// The variables that a piece of code assigns or takes as parameters.
fn bound<'a>(code: Node<'_>, file: &'a SourceFile) -> BTreeSet<&'a str> {
    let names = descendants(code).into_iter().filter(|node| node.kind() == "identifier" && is_target(*node));
    names.map(|name| text(name, file)).collect()
}

/// Whether an identifier only labels something, as after a dot or in `key=`.
fn is_label(name: Node<'_>) -> bool {
    name.parent().is_some_and(|parent| {
        let is_declaring =
            ["dotted_name", "aliased_import", "global_statement", "nonlocal_statement"].contains(&parent.kind());
        is_declaring || ["attribute", "name"].iter().any(|role| field(parent, role) == Some(name))
    })
}

impl Declared<'_> {
    fn uses(&self, piece: &Piece<'_>) -> Vec<Use> {
        let Piece { file, code, .. } = *piece;
        let nodes = descendants(code);
        let nested: Vec<Node<'_>> =
            nodes.iter().copied().filter(|node| node.kind() == FUNCTION && *node != undecorated(code)).collect();
        let mut locals = BTreeSet::new();
        if undecorated(code).kind() == FUNCTION {
            locals.extend(bound(code, file).into_iter().chain(nested.iter().map(|inner| name_of(*inner, file))));
        }

        let mut uses = Vec::new();
        for node in nodes {
            let mut note = |kind: UseKind, name: &str| uses.push(Use { kind, name: name.to_owned(), line: line(node) });
            match node.kind() {
                "identifier" if is_target(node) || is_label(node) => {}
                "identifier" if locals.contains(text(node, file)) => {
                    // An inner function that calls itself makes the outer one recursive.
                    let is_around = |inner: &Node<'_>| inner.byte_range().contains(&node.start_byte());
                    if nested.iter().any(|inner| name_of(*inner, file) == text(node, file) && is_around(inner)) {
                        note(UseKind::Own, piece.name);
                    }
                }
                "attribute" if is_target(node) => {
                    self.open_field(node, file).into_iter().for_each(|name| note(UseKind::OpenField, name));
                }
                "identifier" | "attribute" => {
                    let (kind, name) = self.callee(node, file);
                    note(kind, &name);
                }
                kind => {
                    imported(node, file).iter().for_each(|(_, name)| note(UseKind::Import, name));
                    CONSTRUCTS
                        .iter()
                        .filter(|(known, _)| *known == kind)
                        .for_each(|(_, name)| note(UseKind::Construct, name));
                }
            }
        }
        uses
    }

    fn open_field<'a>(&self, attribute: Node<'_>, file: &'a SourceFile) -> Option<&'a str> {
        let name = text(field(attribute, "attribute")?, file);
        let is_own = text(field(attribute, "object")?, file) == "self";
        (is_own && !name.starts_with('_') && !self.methods.contains(name)).then_some(name)
    }

    /// With dots between its parts, and with what imported names stand for.
    fn path(&self, mut node: Node<'_>, file: &SourceFile) -> String {
        let mut path = Vec::new();
        while let Some((object, attribute)) = field(node, "object").zip(field(node, "attribute")) {
            path.push(text(attribute, file));
            node = object;
        }
        let root = if node.kind() == "identifier" { text(node, file) } else { "" };
        path.push(self.aliases.get(root).map_or(root, String::as_str));
        path.reverse();
        path.join(".")
    }

    /// A function counts when it is mentioned, since it may be passed on and called under another name.
    fn callee(&self, node: Node<'_>, file: &SourceFile) -> (UseKind, String) {
        let path = self.path(node, file);
        let mut names = path.rsplit('.');
        let last = names.next().unwrap_or("");
        let is_global = self.globals.contains(last) && names.next().is_none_or(|owner| self.modules.contains(owner));
        let is_method = node.kind() == "attribute" && self.methods.contains(last);
        if is_global || is_method { (UseKind::Own, last.to_owned()) } else { (UseKind::Call, path) }
    }
}
