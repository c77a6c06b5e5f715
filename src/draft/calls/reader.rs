//! Reads the classes and functions of one file in Java or Python from its syntax tree.

use std::collections::BTreeSet;

use tree_sitter::Node;

use super::kind::FunctionType;
use super::members::{IMPLIED, Member, Offer, Parameter, Role};
use crate::lang::Language;
use crate::lang::syntax::tree::{self, ASSIGNMENTS, ROUTINES, field, is};
use crate::model::source::SourceFile;

const CLASSES: [&str; 4] = ["class_declaration", "interface_declaration", "record_declaration", "class_definition"];
const CHANGERS: [&str; 24] = [
    "add",
    "addAll",
    "addFirst",
    "addLast",
    "append",
    "clear",
    "discard",
    "extend",
    "insert",
    "next",
    "offer",
    "poll",
    "pop",
    "popleft",
    "push",
    "put",
    "remove",
    "removeFirst",
    "removeLast",
    "reverse",
    "set",
    "shuffle",
    "sort",
    "update",
];
const OF_THE_CLASS: [&str; 3] = ["static", "staticmethod", "classmethod"];
/// No two right programs need agree on these.
const LEFT_OUT: [&str; 5] = ["main", "hashCode", "__hash__", "__repr__", "__next__"];

pub fn read(language: &'static dyn Language, file: &SourceFile, offer: &mut Offer) {
    let Some(parsed) = language.syntax().parse(&file.text) else { return };
    let reader = Reader { text: &file.text, is_python: offer.declarations.is_python };
    reader.read_scope(parsed.root_node(), None, offer);
}

struct Reader<'a> {
    text: &'a str,
    is_python: bool,
}

impl<'a> Reader<'a> {
    fn text(&self, node: Node<'_>) -> &'a str {
        &self.text[node.byte_range()]
    }

    fn field(&self, node: Node<'_>, name: &str) -> &'a str {
        field(node, name).map_or("", |it| self.text(it))
    }

    /// Java's modifiers, or Python's decorators.
    fn has_modifier(&self, node: Node<'_>, word: &str) -> bool {
        let decorated = node.parent().filter(|parent| parent.kind() == "decorated_definition");
        let holders =
            tree::parts(decorated.unwrap_or(node)).into_iter().filter(|it| is(*it, &["modifiers", "decorator"]));
        holders.flat_map(|it| self.text(it).split([' ', '\n', '@', '\t'])).any(|own| own == word)
    }

    fn read_scope(&self, scope: Node<'_>, class: Option<Node<'_>>, offer: &mut Offer) {
        for node in tree::parts(scope).into_iter().map(|node| field(node, "definition").unwrap_or(node)) {
            if node.kind() == "enum_declaration" {
                let constants = tree::descendants(node).into_iter().filter(|it| it.kind() == "enum_constant");
                let constants = constants.map(|it| self.field(it, "name").to_owned()).collect();
                offer.declarations.enums.push((self.field(node, "name").to_owned(), constants));
            } else if is(node, &CLASSES) && class.is_none() && !self.field(node, "name").starts_with('_') {
                self.read_class(node, offer);
            } else if is(node, &ROUTINES) {
                offer.members.push(self.member(node, class));
            }
        }
    }

    fn read_class(&self, class: Node<'_>, offer: &mut Offer) {
        let (name, first) = (self.field(class, "name"), offer.members.len());
        for (list, verb) in [("superclass", "extends"), ("superclasses", "extends"), ("interfaces", "implements")] {
            let parents = field(class, list).map(tree::descendants).unwrap_or_default().into_iter();
            let is_type_argument = |it: &Node<'_>| tree::ancestors(*it).any(|outer| outer.kind() == "type_arguments");
            let parents = parents.filter(|it| it.kind().ends_with("identifier") && !is_type_argument(it));
            offer.ties.extend(parents.map(|it| format!("{name} {verb} {}", self.text(it))));
        }
        field(class, "body").into_iter().for_each(|body| self.read_scope(body, Some(class), offer));

        let is_abstract = class.kind() == "interface_declaration"
            || self.has_modifier(class, "abstract")
            || self.text(class).contains("@abstractmethod");
        let has_constructor = offer.members[first..].iter().any(|it| it.role == Role::Constructor);
        if is_abstract {
            offer.members[first..].iter_mut().for_each(|it| it.is_offered &= it.role != Role::Constructor);
        } else if !has_constructor {
            let inherited = offer.members.iter().find(|it| {
                it.role == Role::Constructor
                    && self.is_python
                    && offer.ties.contains(&format!("{name} extends {}", it.class))
            });
            let own = Member { role: Role::Constructor, is_public: false, ..self.member(class, None) };
            let plain = Member {
                throws: BTreeSet::new(),
                calls: BTreeSet::new(),
                result: String::new(),
                result_call: None,
                ..own
            };
            let (class, name) = (name.to_owned(), name.to_owned());
            offer
                .members
                .insert(first, Member { class, name, is_offered: true, ..inherited.cloned().unwrap_or(plain) });
        }
    }

    fn parameters(&self, list: Option<Node<'_>>) -> Vec<Parameter> {
        let parameter = |node: Node<'_>| {
            let inner = || tree::descendants(node).into_iter().rfind(|it| it.kind() == "identifier" && !self.is_python);
            let first = || tree::descendants(node).into_iter().find(|it| it.kind() == "identifier");
            let name = self.text(field(node, "name").or_else(inner).or_else(first)?).to_owned();
            let type_name = match node.kind() {
                "spread_parameter" => format!("{}[]", self.text(*tree::parts(node).first()?)),
                _ => [self.field(node, "type"), self.field(node, "dimensions")].concat(),
            };
            let default = field(node, "value").map(|it| self.text(it).to_owned());
            (!IMPLIED.contains(&name.as_str())).then_some(Parameter { name, type_name, default, kind: None })
        };
        list.map(tree::parts).unwrap_or_default().into_iter().filter_map(parameter).collect()
    }

    fn member(&self, routine: Node<'_>, class: Option<Node<'_>>) -> Member {
        let (name, inside) = (self.field(routine, "name"), tree::descendants(routine));
        let role = match class {
            _ if routine.kind() == "constructor_declaration" || name == "__init__" => Role::Constructor,
            _ if self.has_modifier(routine, "property") => Role::Property,
            _ if self.has_modifier(routine, &format!("{name}.setter")) => Role::Setter,
            Some(_) if !OF_THE_CLASS.iter().any(|word| self.has_modifier(routine, word)) => Role::Method,
            _ => Role::Function,
        };
        let class_name = class.map_or("", |class| self.field(class, "name"));
        let is_interface = class.is_some_and(|class| class.kind() == "interface_declaration");
        let is_hidden = (name.starts_with('_') && !name.ends_with("__"))
            || ["private", "protected"].iter().any(|word| self.has_modifier(routine, word));
        let list = field(routine, "parameters");
        let result = [self.field(routine, "type"), self.field(routine, "return_type")].concat();
        let returns =
            || inside.iter().filter(|it| is(**it, &["return_statement", "yield"])).flat_map(|it| tree::parts(*it));
        let (is_printed, is_read) = (
            self.text(routine).contains("print"),
            ["input(", "System.in"].iter().any(|it| self.text(routine).contains(it)),
        );
        Member {
            role,
            class: class_name.to_owned(),
            name: if role == Role::Constructor { class_name } else { name }.to_owned(),
            is_public: self.is_python || is_interface || self.has_modifier(routine, "public"),
            parameters: self.parameters(list),
            parameter_list: Vec::from_iter(list.map_or("()", |it| self.text(it)).split_whitespace())
                .join(" ")
                .replace("final ", ""),
            result_call: self.result_call(&result, &inside),
            gives_value: returns().next().is_some() || !["", "void", "None"].contains(&result.as_str()),
            changes_state: inside.iter().any(|node| self.changes_state(*node, &inside))
                || (is_printed && role == Role::Method),
            throws: self.thrown(&inside),
            calls: self.calls(&inside),
            source: [
                routine.prev_sibling().filter(tree::is_comment).map_or("", |it| self.text(it)),
                self.text(routine),
            ]
            .concat(),
            is_offered: !is_hidden && !LEFT_OUT.contains(&name) && !is_read,
            result: if role == Role::Constructor { String::new() } else { result },
        }
    }

    fn calls(&self, inside: &[Node<'_>]) -> BTreeSet<String> {
        let called = inside.iter().filter_map(|node| match node.kind() {
            "object_creation_expression" => field(*node, "type"),
            _ => tree::callee(*node).map(|(name, _)| name),
        });
        // Setting a property calls its setter.
        let set =
            inside.iter().filter(|it| is(**it, &ASSIGNMENTS)).filter_map(|it| field(field(*it, "left")?, "attribute"));
        called.chain(set).map(|name| self.text(name).to_owned()).collect()
    }

    fn thrown(&self, inside: &[Node<'_>]) -> BTreeSet<String> {
        let statements = inside.iter().filter(|it| is(**it, &["throw_statement", "raise_statement", "throws"]));
        let thrown = statements.filter_map(|it| tree::parts(*it).first().copied());
        let names = thrown.map(|it| self.text(field(it, "type").or_else(|| field(it, "function")).unwrap_or(it)));
        let names = names.filter_map(|name| name.rsplit('.').next());
        let is_meant = |name: &&str| {
            name.starts_with(char::is_uppercase) && !["AssertionError", "NotImplementedError"].contains(name)
        };
        names.filter(is_meant).map(str::to_owned).collect()
    }

    /// Whether it assigns to, or calls a changing method of, anything but a local variable.
    fn changes_state(&self, node: Node<'_>, inside: &[Node<'_>]) -> bool {
        let target = match tree::callee(node) {
            Some((name, object)) => object.filter(|_| CHANGERS.contains(&self.text(name))),
            None if is(node, &["update_expression", "delete_statement"]) => tree::parts(node).first().copied(),
            None => field(node, "left").filter(|_| is(node, &ASSIGNMENTS)),
        };
        let Some(root) = target.and_then(|it| self.text(it).split(['.', '[']).next()) else { return false };
        let is_local =
            |it: &Node<'_>| is(*it, &["variable_declarator", "formal_parameter"]) && self.field(*it, "name") == root;
        if self.is_python { root == "self" } else { !inside.iter().any(is_local) }
    }

    fn result_call(&self, result: &str, inside: &[Node<'_>]) -> Option<(String, Vec<Parameter>)> {
        if let Some(function) = FunctionType::of(result) {
            let parameter = |(type_name, name): (&String, &str)| Parameter {
                name: name.to_owned(),
                type_name: type_name.clone(),
                default: None,
                kind: None,
            };
            let taken = Vec::from_iter(function.takes.iter().zip(["first", "second", "third"]).map(parameter));
            let spell =
                |it: &Parameter| if self.is_python { it.name.clone() } else { format!("{} {}", it.type_name, it.name) };
            let (dot, list) =
                (if self.is_python { "" } else { "." }, Vec::from_iter(taken.iter().map(spell)).join(", "));
            return Some((format!("{dot}{}({list})", function.method), taken));
        }
        let returned = *tree::parts(*inside.iter().rfind(|it| it.kind() == "return_statement")?).first()?;
        let is_inner =
            |it: &&Node<'_>| it.kind() == "function_definition" && self.field(**it, "name") == self.text(returned);
        let function =
            Some(returned).filter(|it| it.kind() == "lambda").or_else(|| inside[1..].iter().find(is_inner).copied())?;
        let mut taken = self.parameters(field(function, "parameters"));
        taken.iter_mut().filter(|it| it.type_name.is_empty()).for_each(|it| it.type_name = "int".to_owned());
        Some((format!("({})", Vec::from_iter(taken.iter().map(|it| it.name.as_str())).join(", ")), taken))
    }
}
