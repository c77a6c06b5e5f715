//! What is particular to members in C and C++: their spelling, handles, lengths and out-parameters.

use super::member::{Afterwards, Member, Parameter, Role};
use super::signature::{Declared, Signature, erased, room};
use crate::base::text::code_words;
use crate::judge::values::domain::Domain;
use crate::model::interface::{self, DESTRUCTOR, Form, Interface, OPERATORS, PRINTING, Prototype, Variable};
use crate::model::value::Value;

/// Words that change nothing for a caller.
const DRESSING: [&str; 7] = ["explicit", "virtual", "inline", "friend", "extern", "noexcept", "override"];
const PLAIN_TYPES: [&str; 12] =
    ["void", "char", "short", "int", "long", "unsigned", "float", "double", "bool", "size_t", "string", "vector"];
/// An integer of such a name beside an array is its length, whatever values the name has elsewhere.
const LENGTHS: [&str; 7] = ["n", "len", "length", "size", "count", "capacity", "n_items"];

/// What lab.toml says of types.
#[derive(Default)]
pub struct Types {
    /// Each parameter of a template, with the type that it is tried with.
    arguments: Vec<(String, String)>,
    pub structs: Vec<(String, Vec<Variable>)>,
}

impl Types {
    /// The error has the key, and the problem.
    pub fn read(types: &[String], structs: &[String]) -> Result<Self, (&'static str, String)> {
        let argument =
            |text: &String| text.split_once('=').map(|(name, own)| (name.trim().to_owned(), own.trim().to_owned()));
        let arguments = types
            .iter()
            .map(argument)
            .collect::<Option<_>>()
            .ok_or(("types", "write each as in `T = int`".to_owned()))?;
        let fields = |text: &String| {
            let (name, body) = text.trim().trim_end_matches([';', '}']).split_once('{')?;
            let fields = Signature::parse(&format!("f({})", spaced(body).replace(';', ","))).ok()?.parameters?;
            let variable =
                |Declared { type_name, name, .. }| (!type_name.is_empty()).then_some(Variable { type_name, name });
            Some((erased(name), fields.into_iter().map(variable).collect::<Option<_>>()?))
        };
        let structs = structs
            .iter()
            .map(fields)
            .collect::<Option<_>>()
            .ok_or(("structs", "write each as in `Point { int x; int y; }`".to_owned()))?;
        Ok(Self { arguments, structs })
    }

    /// With the types that its template is tried with.
    fn fill(&self, text: &str, templates: &[String]) -> String {
        let is_boundary = |c: char| !c.is_alphanumeric() && c != '_';
        let all = Vec::from_iter(self.arguments.iter().map(|(_, own)| own.as_str())).join(", ");
        let piece = |piece: &str| {
            let (word, end) = piece.split_at(piece.trim_end_matches(is_boundary).len());
            match self.arguments.iter().find(|(name, _)| name == word) {
                Some((_, own)) => format!("{own}{end}"),
                None if !all.is_empty() && end != "<" && templates.iter().any(|it| it == word) => {
                    format!("{word}<{all}>{end}")
                }
                None => piece.to_owned(),
            }
        };
        text.split_inclusive(is_boundary).map(piece).collect()
    }

    pub fn parse(&self, text: &str) -> Result<Signature, String> {
        let (text, throws) =
            text.split_once(" throws ").map_or((text, String::new()), |(text, rest)| (text, format!(" throws {rest}")));
        let text = text.trim_end_matches([';', ' ']);
        let text = text.strip_prefix("template").and_then(|rest| rest.split_once('>')).map_or(text, |(_, rest)| rest);
        let (head, rest) = text.split_at(text.find('(').unwrap_or(text.len()));
        let list = rest[..rest.rfind(')').map_or(0, |end| end + 1)].replace("(void)", "()");

        let start = head
            .find("operator")
            .or_else(|| head.find('~'))
            .unwrap_or_else(|| head.trim_end().rfind([' ', '*', '&', ':']).map_or(0, |at| at + 1));
        let (before, name) = (&head[..start], interface::lab_name(head[start..].trim()));
        let (before, class) = match before.strip_suffix("::").map(|rest| {
            rest.rsplit_once([' ', '*', '&'])
                .map_or(("", rest), |(_, class)| (&rest[..rest.len() - class.len()], class))
        }) {
            Some((before, class)) => (before, format!("{}.", erased(class))),
            None if name == DESTRUCTOR => (before, format!("{}.", head[start + 1..].trim())),
            None if name == PRINTING => (before, format!("{}.", printed_class(&list))),
            None => (before, String::new()),
        };
        let before = Vec::from_iter(before.split_whitespace().filter(|word| !DRESSING.contains(word))).join(" ");
        // Either is called on its object alone, and `operator<<` gives what it has written.
        let (before, list) = match name {
            DESTRUCTOR => ("void", "()".to_owned()),
            PRINTING => ("std::string", "()".to_owned()),
            _ => (before.as_str(), list),
        };
        Signature::parse(&self.fill(&format!("{} {class}{name}{}{throws}", spaced(before), spaced(&list)), &[]))
    }

    /// A type that a function returns a pointer to is an object of the lab's. Functions that take it first are its methods.
    pub fn find_handles(&self, signatures: &mut [Signature]) {
        let handle = |type_name: &str| {
            let is_plain = |name: &String| {
                PLAIN_TYPES.contains(&name.as_str()) || self.structs.iter().any(|(known, _)| known == name)
            };
            Some(erased(type_name)).filter(|name| type_name.matches('*').count() == 1 && !is_plain(name))
        };
        let handles: Vec<String> = signatures.iter().filter_map(|signature| handle(&signature.result)).collect();
        for signature in signatures.iter_mut().filter(|signature| signature.class.is_none()) {
            let first = signature.parameters.iter().flatten().next().and_then(|it| handle(&it.type_name));
            if let Some((class, parameters)) =
                first.filter(|name| handles.contains(name)).zip(signature.parameters.as_mut())
            {
                (signature.class, signature.handle) = (Some(class), Some(parameters.remove(0).type_name));
            } else {
                signature.constructs = signature.constructs.take().or_else(|| handle(&signature.result));
            }
        }
    }

    pub fn interface(&self, members: &[Member]) -> Interface {
        let constructors = || members.iter().filter(|member| member.role == Role::Constructor);
        let templates: Vec<String> =
            constructors().filter(|it| it.result.is_empty()).map(|it| it.class.clone()).collect();
        let prototype = |member: &Member| {
            let form = match (member.role, &member.native.handle) {
                (_, Some(handle)) => Form::OnHandle(handle.clone()),
                (Role::Constructor, _) if member.result.is_empty() => Form::Constructor,
                (Role::Constructor | Role::Function, _) => Form::Function,
                (Role::Method, _) => Form::Method,
                (Role::Field | Role::Assignment, _) => Form::Field,
            };
            let is_free = member.role == Role::Constructor && form == Form::Function;
            let class = if is_free { String::new() } else { self.fill(&member.class, &templates) };
            let variable =
                |it: &Parameter| Variable { type_name: self.fill(&it.type_name, &templates), name: it.name.clone() };
            Prototype {
                result: if form == Form::Constructor { class.clone() } else { self.fill(&member.result, &templates) },
                parameters: member.parameters.iter().map(variable).collect(),
                name: member.name.clone(),
                result_length: member.native.result_length,
                borrowed: member.native.borrowed.clone(),
                frees: member.native.frees,
                form,
                class,
            }
        };
        let classes = constructors().map(|member| member.class.clone()).collect();
        Interface { prototypes: members.iter().map(prototype).collect(), structs: self.structs.clone(), classes }
    }
}

/// The class of a free `operator<<`, whose second parameter is the object.
fn printed_class(parameters: &str) -> String {
    let object = parameters.split_once(',').map_or("", |(_, object)| object);
    code_words(object).find(|word| *word != "const").unwrap_or("").to_owned()
}

/// So that each `*` and `&` goes with its type.
fn spaced(text: &str) -> String {
    text.replace('*', "* ")
        .replace('&', "& ")
        .replace("*  ", "* ")
        .replace("&  ", "& ")
        .replace("* *", "**")
        .trim()
        .to_owned()
}

/// Whether a member only hands its object back, as an assignment does.
pub fn returns_itself(signature: &Signature) -> bool {
    let assigns =
        OPERATORS.iter().any(|(sign, name)| *name == signature.name && ["=", "+=", "-=", "*="].contains(sign));
    assigns && signature.result != "void"
}

/// The array or the buffer whose length the parameter at `at` is. `has_values` says whether a parameter has any.
pub fn measured(all: &[Declared], at: usize, is_list: impl Fn(usize) -> bool, has_values: bool) -> Option<usize> {
    let is_whole = ["int", "long", "unsigned", "size_t"].contains(&erased(&all[at].type_name).as_str())
        && !all[at].type_name.contains(['*', '&', '[']);
    let is_array = |other: &usize| {
        all.get(*other)
            .is_some_and(|it| room(&it.type_name).is_some() || (it.type_name.contains(['*', '[']) && is_list(*other)))
    };
    [at.checked_sub(1), Some(at + 1)]
        .into_iter()
        .flatten()
        .find(is_array)
        .filter(|_| is_whole && (!has_values || LENGTHS.contains(&all[at].name.as_str())))
}

/// What a parameter that has no values starts as, if the member can give a result through it.
pub fn out_parameter(
    Declared { type_name, name, .. }: &Declared,
    structs: &[(String, Vec<Variable>)],
) -> Option<Parameter> {
    let is_writable = type_name.contains(['*', '&', '[']) && !type_name.contains("const");
    let is_sized = !type_name.ends_with("[]") && (erased(type_name) != "char" || type_name.contains('&'));
    let domain = Some(Domain::Exactly(blank(type_name, structs)));
    (is_writable && is_sized).then(|| Parameter {
        name: name.clone(),
        type_name: type_name.clone(),
        domain,
        afterwards: Afterwards::LikeReference,
        is_optional: false,
        length_of: None,
    })
}

fn blank(type_name: &str, structs: &[(String, Vec<Variable>)]) -> Value {
    let base = erased(type_name).replace("[]", "");
    match (room(type_name), structs.iter().find(|(name, _)| *name == base)) {
        _ if ["char", "string"].contains(&base.as_str()) => Value::text(""),
        (Some(room), _) => Value::List(vec![blank(&base, structs); room]),
        (_, Some((_, fields))) => Value::Tuple(fields.iter().map(|field| blank(&field.type_name, structs)).collect()),
        _ if base == "vector" => Value::List(Vec::new()),
        _ => Value::Integer(0),
    }
}
