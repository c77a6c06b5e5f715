//! Writes the first form of a lab.toml from the functions and classes of a solution in C or C++.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use regex::Regex;
use tree_sitter::Node;

use super::native::{self, Types};
use super::signature::{Declared, Signature, erased, room};
use crate::base::text::code_words;
use crate::lang::Language;
use crate::lang::syntax::tree::{self, field, is};
use crate::model::interface::{DESTRUCTOR, Variable};
use crate::model::source::SourceFile;

const CLASSES: [&str; 2] = ["class_specifier", "struct_specifier"];
const PLACES: [&str; 6] = ["i", "at", "index", "idx", "pos", "position"];
const ROOM: usize = 64;
const PRINTERS: [&str; 4] = ["printf", "puts", "putchar", "cout"];
const FREEING: [&str; 4] = ["free", "destroy", "delete", "dispose"];

/// A number, a letter or a text that a function is given, alone or inside a parameter.
pub struct Plain<'a> {
    /// The function's definition.
    pub source: &'a str,
    pub parameter: &'a str,
    /// `int`, `unsigned`, `double`, `char` or `string`.
    pub type_name: &'a str,
}

/// What the drafter has found out.
pub struct Advice<'a> {
    /// For `[calls]`.
    pub more_keys: &'a str,
    /// The texts that a function can write to get room to grow.
    pub gives_room: bool,
    pub values: &'a dyn Fn(&Plain<'_>) -> String,
}

/// What a solution declares.
#[derive(Default)]
struct Survey {
    /// Each function's heading, by its name and its number of parameters, in the order of the source.
    headings: Vec<(String, String)>,
    /// By the same key.
    throws: BTreeMap<String, BTreeSet<String>>,
    definitions: BTreeMap<String, String>,
    structs: Vec<String>,
    templates: BTreeSet<String>,
}

fn words(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

fn is_public(member: Node<'_>, class: Node<'_>, source: &str) -> bool {
    let mut before = std::iter::successors(member.prev_sibling(), Node::prev_sibling);
    let access = before.find(|node| node.kind() == "access_specifier").map(|node| &source[node.byte_range()]);
    access.map_or(class.kind() == "struct_specifier", |access| access.starts_with("public"))
}

impl Survey {
    fn note(&mut self, node: Node<'_>, source: &str) {
        let text = |node: Node<'_>| &source[node.byte_range()];
        match (node.kind(), tree::routine_name(node).zip(tree::parameters(node))) {
            ("type_parameter_declaration", _) => {
                self.templates.extend(tree::parts(node).pop().map(|it| format!("{} = int", text(it))));
            }
            ("struct_specifier", _) => self.note_struct(node, source),
            ("function_definition" | "declaration" | "field_declaration", Some((name, list)))
                if list.end_byte() <= node.end_byte() && list.start_byte() > node.start_byte() =>
            {
                let key = format!(
                    "{} {}",
                    text(name),
                    text(list).matches(',').count() + usize::from(!["()", "(void)"].contains(&text(list)))
                );
                let thrown = tree::descendants(node).into_iter().filter(|it| it.kind() == "throw_statement");
                let thrown =
                    thrown.filter_map(|it| field(*tree::parts(it).first()?, "function")).map(|it| text(it).to_owned());
                self.throws.entry(key.clone()).or_default().extend(thrown);
                if node.kind() == "function_definition" {
                    self.definitions.insert(key.clone(), text(node).to_owned());
                }

                let is_friend = node.parent().is_some_and(|parent| parent.kind() == "friend_declaration");
                let class = tree::ancestors(node).find(|outer| is(*outer, &CLASSES)).filter(|_| !is_friend);
                let is_local = tree::ancestors(node).any(|outer| outer.kind() == "compound_statement");
                let is_apart = field(tree::declared(node), "scope").is_some();
                let is_offered =
                    class.map_or(!text(node).starts_with("static"), |class| is_public(node, class, source));
                if is_offered && !is_local && !is_apart && text(name) != "main" && !text(node).ends_with("delete;") {
                    let owner = class
                        .and_then(|class| field(class, "name"))
                        .map(text)
                        .filter(|owner| !text(name).ends_with(owner));
                    let owner = owner.map(|owner| format!("{owner}::")).unwrap_or_default();
                    let end = list.parent().map_or(list.end_byte(), |declarator| declarator.end_byte());
                    let heading = words(&format!(
                        "{}{owner}{}",
                        &source[node.start_byte()..name.start_byte()],
                        &source[name.start_byte()..end]
                    ));
                    // A header and its source have the same function, but a class may have two constructors.
                    if class.is_some() || self.headings.iter().all(|(known, _)| *known != key) {
                        self.headings.push((key, heading));
                    }
                }
            }
            _ => {}
        }
    }

    /// Those that the solution only declares, and those that only serve its other functions.
    fn leave_out_helpers(&mut self) {
        let definitions = &self.definitions;
        let is_used = |key: &str| {
            let name = key.split(' ').next().unwrap_or(key);
            definitions.iter().any(|(other, body)| other != key && code_words(body).any(|word| word == name))
        };
        self.headings.retain(|(key, _)| definitions.contains_key(key));
        if !self.headings.iter().all(|(key, _)| is_used(key)) {
            self.headings.retain(|(key, _)| !is_used(key));
        }
    }

    /// One that has only fields, and none that points to another struct.
    fn note_struct(&mut self, node: Node<'_>, source: &str) {
        let alias =
            node.parent().filter(|parent| parent.kind() == "type_definition").and_then(|it| field(it, "declarator"));
        let Some((name, body)) = alias.or_else(|| field(node, "name")).zip(field(node, "body")) else { return };
        let mut fields = String::new();
        for declaration in tree::parts(body) {
            let Some(type_name) = field(declaration, "type").map(|it| &source[declaration.start_byte()..it.end_byte()])
            else {
                return;
            };
            for declarator in declaration.children_by_field_name("declarator", &mut declaration.walk()) {
                let declarator = &source[declarator.byte_range()];
                if declarator.contains('(') || (declarator.contains('*') && !type_name.contains("char")) {
                    return;
                }
                fields += &format!("{type_name} {declarator}; ");
            }
        }
        self.structs.push(words(&format!("{} {{ {fields}}}", &source[name.byte_range()])));
    }
}

/// `plain` gives the values of a [`Plain`] type.
fn values(
    type_name: &str,
    is_array: bool,
    structs: &[(String, Vec<Variable>)],
    plain: &dyn Fn(&str) -> String,
) -> String {
    let name = erased(type_name);
    let (base, pointers) = (name.trim_end_matches("[]"), type_name.matches(['*', '[']).count());
    let item = type_name.split_once('<').and_then(|(_, rest)| rest.rsplit_once('>')).map(|(item, _)| item.to_owned());
    let is_list = if base == "char" { pointers > 1 } else { is_array };
    let item = item.or_else(|| is_list.then(|| format!("{base}{}", "*".repeat(pointers - 1))));
    match (item, structs.iter().find(|(known, _)| known == base), base) {
        (Some(item), ..) => format!("{{ list = {}, size = \"0..8\" }}", values(&item, false, structs, plain)),
        (_, Some((_, fields)), _) => {
            format!(
                "{{ tuple = [{}] }}",
                Vec::from_iter(fields.iter().map(|it| values(
                    &it.type_name,
                    it.type_name.contains('['),
                    structs,
                    plain
                )))
                .join(", ")
            )
        }
        (.., "char") if pointers == 0 => plain("char"),
        // An array of a struct's has only so much room.
        (.., "char") if room(type_name).is_some_and(|room| room < ROOM) => "{ text = \"[a-z]{0,6}\" }".to_owned(),
        (.., "char" | "string") => plain("string"),
        (.., "double" | "float") => plain("double"),
        _ if type_name.contains("unsigned") || base == "size_t" => plain("unsigned"),
        _ => plain("int"),
    }
}

/// The heading with an array in place of each `char *`.
fn with_room(heading: &str) -> String {
    static TEXT: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"([(,] ?char) ?\* ?(\w+)").expect("the pattern is valid"));
    TEXT.replace_all(heading, format!("$1 ${{2}}[{ROOM}]")).into_owned()
}

/// A pointer to numbers is an array if it is spelt as one, or a length stands beside it.
fn is_array(all: &[Declared], at: usize) -> bool {
    let is_taken = at >= 2 && all[at - 2].type_name.contains(['*', '[']);
    let beside =
        [at.checked_sub(1).filter(|_| !is_taken), Some(at + 1).filter(|next| *next < all.len())].into_iter().flatten();
    let is_text = erased(&all[at].type_name).starts_with("char") && all[at].type_name.matches(['*', '[']).count() == 1;
    !is_text
        && (all[at].type_name.contains('[')
            || beside.into_iter().any(|other| native::measured(all, other, |it| it == at, true) == Some(at)))
}

/// The keys of a member beside its signature. Adds the values that it needs.
fn keys(
    signature: &Signature,
    [heading, source]: [&str; 2],
    advice: &Advice<'_>,
    classes: &[String],
    types: &Types,
    named: &mut BTreeMap<String, String>,
) -> String {
    let (all, mut changes) = (signature.parameters.as_deref().unwrap_or_default(), Vec::new());
    let mut own = Vec::new();
    for (at, it) in all.iter().enumerate().filter(|(_, it)| !classes.contains(&erased(&it.type_name))) {
        let is_length = native::measured(all, at, |other| is_array(all, other), true).is_some();
        let is_plain =
            types.structs.iter().all(|(name, _)| *name != erased(&it.type_name)) && !it.type_name.contains(['<', '&']);
        let gives = !is_array(all, at)
            && is_plain
            && signature.result != "void"
            && erased(&it.type_name) != "char[]"
            && native::out_parameter(it, &types.structs).is_some();
        if is_length || gives {
            continue;
        }
        let is_place = PLACES.contains(&it.name.as_str()) && !is_array(all, at) && !signature.throws.is_empty();
        // Where nothing is thrown, a place outside the object would be the reference's own memory fault.
        let plain = |type_name: &str| (advice.values)(&Plain { source, parameter: &it.name, type_name });
        let form = if is_place {
            "\"0..5\"".to_owned()
        } else {
            values(&it.type_name, is_array(all, at), &types.structs, &plain)
        };
        if *named.entry(it.name.clone()).or_insert_with(|| form.clone()) != form {
            own.push(format!("{} = {form}", it.name));
        }
        let is_writable = it.type_name.contains(['*', '&', '[']) && !it.type_name.contains("const");
        changes.extend(
            (is_writable && signature.result == "void" && signature.class.is_none())
                .then(|| format!("\"{}\"", it.name)),
        );
    }

    let only_looks = heading.ends_with("const")
        || signature.handle.as_ref().is_some_and(|it| it.contains("const"))
        || heading.contains("operator<<");
    let has_object_alone = all.is_empty() && signature.class.is_some() && signature.name != DESTRUCTOR;
    let frees = has_object_alone
        && signature.handle.is_some()
        && FREEING.iter().any(|word| signature.name.to_lowercase().contains(word));
    let keys = [
        (
            has_object_alone && only_looks && signature.throws.is_empty() && signature.result != "void",
            "getter = true".to_owned(),
        ),
        (
            signature.result == "void" && code_words(source).any(|word| PRINTERS.contains(&word)),
            "prints = true".to_owned(),
        ),
        (frees, "frees = true".to_owned()),
        (!changes.is_empty(), format!("changes = [{}]", changes.join(", "))),
        (!own.is_empty(), format!("values = {{ {} }}", own.join(", "))),
    ];
    keys.into_iter().filter(|(applies, _)| *applies).map(|(_, key)| format!(", {key}")).collect()
}

/// Whether a header says what the task is. One that declares what the solution does not define is its writer's own.
pub fn is_interface(language: &'static dyn Language, header: &SourceFile, files: &[SourceFile]) -> bool {
    if language.key() != "c" {
        return true;
    }
    let mut survey = Survey::default();
    for file in files.iter().filter(|file| *file == header || language.compiles(file)) {
        let nodes = language.syntax().parse(&file.text);
        nodes.iter().flat_map(tree::nodes).for_each(|node| survey.note(node, &file.text));
    }
    survey.headings.iter().all(|(key, _)| survey.definitions.contains_key(key))
}

/// The tables of lab.toml, and each member's heading. `None` if there is no member that a lab could call.
pub fn settings(
    language: &'static dyn Language,
    files: &[SourceFile],
    advice: &Advice<'_>,
) -> Option<(String, Vec<String>)> {
    let mut survey = Survey::default();
    let (sources, mut headers): (Vec<&SourceFile>, Vec<_>) = files.iter().partition(|file| language.compiles(file));
    headers.retain(|header| is_interface(language, header, files));
    for (is_header, file) in headers.iter().map(|it| (true, it)).chain(sources.iter().map(|it| (false, it))) {
        let (parsed, offered) = (language.syntax().parse(&file.text)?, (survey.headings.len(), survey.structs.len()));
        tree::nodes(&parsed).into_iter().for_each(|node| survey.note(node, &file.text));
        // With a header, all else is the solution's own affair.
        if !is_header && !headers.is_empty() {
            survey.headings.truncate(offered.0);
            survey.structs.truncate(offered.1);
        }
    }
    if headers.is_empty() && language.key() == "c" {
        survey.leave_out_helpers();
    }
    let templates = Vec::from_iter(survey.templates);
    let types = Types::read(&templates, &survey.structs).ok()?;
    let (mut signatures, mut headings, mut definitions) = (Vec::new(), Vec::new(), Vec::new());
    for (key, heading) in &survey.headings {
        let mut heading = if advice.gives_room { with_room(heading) } else { heading.clone() };
        let thrown = Vec::from_iter(survey.throws[key].iter().cloned());
        heading.extend((!thrown.is_empty()).then(|| format!(" throws {}", thrown.join(", "))));
        if let Ok(signature) = types.parse(&heading) {
            signatures.push(signature);
            headings.push(heading);
            definitions.push(survey.definitions.get(key).map_or("", String::as_str));
        }
    }
    types.find_handles(&mut signatures);

    let classes: Vec<String> = signatures.iter().filter_map(|signature| signature.constructs.clone()).collect();
    let (list, mut named) = (|items: &[String]| toml::Value::from(items.to_vec()), BTreeMap::new());
    let module = sources.first().or(headers.first())?.stem().replace('.', "_");
    let mut text = format!("[calls]\nmodule = {}\n{}", toml::Value::from(module), advice.more_keys);
    text.extend(
        [("structs", &survey.structs), ("types", &templates)]
            .iter()
            .filter(|it| !it.1.is_empty())
            .map(|(key, items)| format!("{key} = {}\n", list(items))),
    );
    text += "members = [\n";
    for ((signature, heading), source) in signatures.iter().zip(&headings).zip(definitions) {
        text += &format!(
            "  {{ signature = {}{} }},\n",
            toml::Value::from(heading.as_str()),
            keys(signature, [heading, source], advice, &classes, &types, &mut named)
        );
    }
    text += "]\n\n# These are guesses. Give each parameter the values that your handout covers.\n[calls.values]\n";
    text.extend(named.iter().map(|(name, values)| format!("{name} = {values}\n")));
    let mut checks = BTreeSet::from_iter(signatures.iter().map(|signature| format!("{} = 9", signature.name)));
    checks.extend(text.contains("prints = true").then(|| "format = 1".to_owned()));
    text += &format!(
        "\n[[rubric]]\nname = \"members\"\npoints = 100\nchecks = {{ {} }}\n",
        Vec::from_iter(checks).join(", ")
    );
    (!signatures.is_empty()).then_some((text, headings))
}
