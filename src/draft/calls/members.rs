//! Reads the classes and functions that a solution in Java or Python offers.

use std::collections::BTreeSet;

use tree_sitter::Node;

use super::kind::{Declarations, FunctionType, Kind};
use crate::base::text;
use crate::lang::syntax::tree::{self, ASSIGNMENTS, ROUTINES, field, is};
use crate::lang::{Language, Program};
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
pub const COMPARISONS: [&str; 6] = ["__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__"];
const OF_THE_CLASS: [&str; 3] = ["static", "staticmethod", "classmethod"];
/// Python passes these by itself.
const IMPLIED: [&str; 2] = ["self", "cls"];
/// No two right programs need agree on these.
const LEFT_OUT: [&str; 5] = ["main", "hashCode", "__hash__", "__repr__", "__next__"];

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Role {
    Constructor,
    Method,
    #[default]
    Function,
    Property,
    Setter,
}

#[derive(Clone, Default)]
pub struct Parameter {
    pub name: String,
    pub type_name: String,
    pub default: Option<String>,
    /// `None` until it is known.
    pub kind: Option<Kind>,
}

impl Parameter {
    /// Whether its type is this class, or holds it.
    fn names(&self, class: &str) -> bool {
        text::code_words(&self.type_name).any(|word| word == class)
    }

    /// Whether it may be given nothing. The first link of a chain needs that.
    pub fn may_be_null(&self, of: &Member) -> bool {
        let is_link = of.role == Role::Constructor && self.names(&of.class);
        is_link || self.default.as_deref() == Some("None") || self.names("None") || self.names("Optional")
    }
}

#[derive(Clone, Default)]
pub struct Member {
    pub role: Role,
    /// Empty for a function of a module.
    pub class: String,
    pub name: String,
    pub is_public: bool,
    pub parameters: Vec<Parameter>,
    /// As the source has it.
    pub parameter_list: String,
    pub result: String,
    /// How the function that it returns is called: the method with its brackets, and the parameters.
    pub result_call: Option<(String, Vec<Parameter>)>,
    pub gives_value: bool,
    pub changes_state: bool,
    pub throws: BTreeSet<String>,
    /// The names of all that it calls.
    pub calls: BTreeSet<String>,
    /// With its comments.
    pub source: String,
    /// What students are to write, and not a helper.
    pub is_offered: bool,
}

#[derive(Default)]
pub struct Offer {
    pub members: Vec<Member>,
    pub declarations: Declarations,
    /// As a rule spells them: `Square extends Shape`.
    pub ties: Vec<String>,
    /// The functions that are left out because others call them.
    pub helpers: Vec<String>,
}

struct Reader<'a> {
    text: &'a str,
    is_python: bool,
}

impl Offer {
    pub fn of(language: &'static dyn Language, files: &[&SourceFile]) -> Self {
        let mut offer = Self::default();
        offer.declarations.is_python = !language.has_classes();
        for file in files {
            let Some(parsed) = language.syntax().parse(&file.text) else { continue };
            let reader = Reader { text: &file.text, is_python: offer.declarations.is_python };
            reader.read_scope(parsed.root_node(), None, &mut offer);
        }
        offer.follow_setters();
        offer.follow_calls();
        offer.leave_out_helpers();
        for member in &mut offer.members {
            let returned = member.result_call.iter_mut().flat_map(|(_, taken)| taken);
            for parameter in member.parameters.iter_mut().chain(returned) {
                let is_untyped_comparison =
                    COMPARISONS.contains(&member.name.as_str()) && parameter.type_name.is_empty();
                let is_other = ["equals", "__eq__"].contains(&member.name.as_str()) || is_untyped_comparison;
                let declared = || offer.declarations.kind_of(&parameter.type_name);
                parameter.kind = if is_other { Some(Kind::Object(member.class.clone())) } else { declared() };
            }
        }
        offer
    }

    /// A constructor that hands a parameter to its setter checks it as the setter does.
    fn follow_setters(&mut self) {
        let setters = Vec::from_iter(self.members.iter().filter(|it| it.role == Role::Setter).cloned());
        for member in self.members.iter_mut().filter(|it| it.role == Role::Constructor) {
            for setter in setters.iter().filter(|it| it.class == member.class && member.calls.contains(&it.name)) {
                let checks = setter.parameters.first().map(|value| setter.source.replace(&value.name, &setter.name));
                member.source.extend(checks);
            }
        }
    }

    /// A member throws and changes what those do that it calls, and those that override it.
    fn follow_calls(&mut self) {
        for _ in 0..self.members.len() {
            let before = self.members.clone();
            for member in &mut self.members {
                let overrides =
                    |other: &Member| other.name == member.name && is_tied(&self.ties, &other.class, &member.class);
                let reached = before.iter().filter(|other| member.calls.contains(&other.name) || overrides(other));
                for called in Vec::from_iter(reached) {
                    member.throws.extend(called.throws.iter().cloned());
                    member.changes_state |= called.changes_state && called.role != Role::Constructor;
                }
            }
        }
    }

    fn leave_out_helpers(&mut self) {
        let all = self.members.clone();
        let is_tied = |child: &str, parent: &str| is_tied(&self.ties, child, parent);
        let is_kept = |member: &Member| {
            let has_public = all
                .iter()
                .any(|it| it.class == member.class && it.is_public && it.is_offered && it.role != Role::Constructor);
            let is_inherited = all.iter().any(|it| it.name == member.name && is_tied(&member.class, &it.class));
            let has_work = all.iter().any(|it| {
                it.is_offered
                    && it.role != Role::Constructor
                    && it.role != Role::Function
                    && (it.class == member.class || is_tied(&member.class, &it.class))
            });
            // A class that only holds data, such as a list's node, is the solution's own affair if that makes it.
            let mut users = all.iter().filter(|it| it.is_offered && it.class != member.class);
            let is_asked_for = users.clone().flat_map(|it| &it.parameters).any(|it| it.names(&member.class));
            let is_made_by_caller = users.clone().next().is_some() && !users.any(|it| it.calls.contains(&member.class));
            let is_needed = member.role != Role::Constructor
                || has_work
                || is_asked_for
                || (is_made_by_caller && !member.parameters.is_empty());
            member.is_offered
                && (member.is_public || !has_public || member.role == Role::Constructor)
                && !is_inherited
                && is_needed
        };
        // Nothing but its use by the others says that a function in Python is a helper.
        let is_used = |member: &Member| {
            let is_unmarked = member.role == Role::Function && (self.declarations.is_python || !member.is_public);
            is_unmarked
                && all.iter().any(|it| it.name != member.name && it.is_offered && it.calls.contains(&member.name))
        };
        let (used, others): (Vec<Member>, Vec<Member>) =
            all.iter().filter(|it| is_kept(it)).cloned().partition(is_used);
        (self.members, self.helpers) = match others.is_empty() {
            true => (used, Vec::new()),
            false => (others, used.into_iter().map(|member| format!("`{}`", member.name)).collect()),
        };
        let classes = self.members.iter().filter(|it| it.role != Role::Function).map(|it| it.class.clone());
        self.declarations.classes = BTreeSet::from_iter(classes).into_iter().collect();
        let is_own =
            |tie: &String| tie.split(' ').step_by(2).all(|name| self.declarations.classes.iter().any(|it| it == name));
        self.ties = self.ties.iter().filter(|tie| is_own(tie)).cloned().collect();
    }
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

impl Member {
    /// Its name, unless the lab has a use of its own for that.
    pub fn check(&self) -> String {
        let is_reserved = ["format", "chance", "design", "growth"].contains(&self.name.to_lowercase().as_str());
        if is_reserved { format!("{}-member", self.name) } else { self.name.clone() }
    }

    pub fn is_wording(&self) -> bool {
        ["toString", "__str__"].contains(&self.name.as_str())
    }

    pub fn is_getter(&self) -> bool {
        let only_tells =
            self.gives_value && !self.changes_state && self.throws.is_empty() && self.result_call.is_none();
        self.role == Role::Method && self.parameters.is_empty() && only_tells
    }

    /// `names_class` is false where the lab's `class` says it.
    pub fn signature(&self, is_python: bool, names_class: bool) -> String {
        let owner = if names_class && self.role != Role::Constructor && !self.class.is_empty() {
            format!("{}.", self.class)
        } else {
            String::new()
        };
        let thrown = Vec::from_iter(self.throws.iter().map(String::as_str)).join(", ");
        let verb = if is_python { "raises" } else { "throws" };
        let thrown = if thrown.is_empty() { thrown } else { format!(" {verb} {thrown}") };
        match (self.role, &self.parameters[..]) {
            (Role::Property, _) => return format!("{owner}{}", self.name),
            (Role::Setter, [value]) => return format!("{owner}{} = {}{thrown}", self.name, value.name),
            _ => {}
        }
        let is_static = self.role == Role::Function && !self.class.is_empty();
        let result_call = self.result_call.as_ref().map_or("", |(call, _)| call);
        let list = self.own_parameter_list();
        let mut words = Vec::from_iter(
            (self.is_public && !is_python).then_some("public").into_iter().chain(is_static.then_some("static")),
        );
        words.extend(Some(self.result.as_str()).filter(|result| !is_python && !result.is_empty()));
        let call = format!("{owner}{}{list}{result_call}", self.name);
        let mut signature = [words, vec![call.as_str()]].concat().join(" ");
        // Students need not annotate, so only a class is worth saying.
        let made = self.result.trim_matches(['"', '\'']).trim_start_matches("None");
        signature.extend(
            (is_python && made.starts_with(char::is_uppercase) && made.chars().all(char::is_alphanumeric))
                .then(|| format!(" -> {made}")),
        );
        signature + &thrown
    }

    fn own_parameter_list(&self) -> String {
        let inside = self.parameter_list[1..].trim_start();
        let is_implied = |name: &&str| inside.strip_prefix(name).is_some_and(|rest| rest.starts_with([',', ')', ' ']));
        let rest = IMPLIED.into_iter().find(is_implied).map_or(inside, |name| &inside[name.len()..]);
        format!("({}", rest.trim_start_matches([',', ' ']))
    }
}

/// In Python that is the solution's own file. In Java it is every class.
pub fn files_of<'a>(program: &Program, all: &'a [SourceFile]) -> Vec<&'a SourceFile> {
    let is_meant = |file: &&SourceFile| {
        program.language.compiles(file) && (program.language.has_classes() || file.path == program.entry)
    };
    all.iter().filter(is_meant).collect()
}

/// Whether a class extends or implements another, directly or through one between them.
pub fn is_tied(ties: &[String], child: &str, ancestor: &str) -> bool {
    let parents = |class: &str| {
        let own = ties.iter().filter_map(|tie| tie.strip_prefix(class)?.strip_prefix(' ')?.rsplit(' ').next());
        Vec::from_iter(own)
    };
    parents(child).into_iter().any(|parent| parent == ancestor || parents(parent).contains(&ancestor))
}
