//! The types of C and C++ that a lab can pass, from how a signature spells them.

use crate::model::interface::{Interface, Variable};

pub enum Shape<'a> {
    Void,
    Truth,
    Letter,
    /// Any other plain type. The compiler tells whether it has fractions.
    Number,
    /// `char *`, or an array of so many.
    Text {
        room: usize,
    },
    /// An array or one cell, by the spelling of its items.
    Pointer {
        item: String,
        room: usize,
    },
    Struct(&'a [Variable]),
    /// A pointer to one of the lab's objects.
    Handle,
    Object,
    StdString,
    Vector(String),
}

/// As a variable that can be set is declared.
pub fn unqualified(type_name: &str) -> String {
    let spaced = type_name.replace('&', " ").replace('*', " * ");
    Vec::from_iter(spaced.split_whitespace().filter(|word| *word != "const")).join(" ")
}

/// Without `struct`, a namespace or a template's arguments.
fn bare(type_name: &str) -> &str {
    type_name.split('<').next().and_then(|name| name.trim().rsplit([' ', ':']).next()).unwrap_or("")
}

pub fn shape<'a>(type_name: &str, interface: &'a Interface) -> Shape<'a> {
    let name = unqualified(type_name);
    let is_class = |name: &str| interface.classes.iter().any(|class| class == bare(name));
    let array = name.strip_suffix(']').and_then(|rest| rest.rsplit_once('['));
    if let Some((item, room)) = array.or_else(|| Some((name.strip_suffix('*')?, ""))) {
        let (item, room) = (item.trim(), room.trim().parse().unwrap_or(0));
        return match item {
            "char" => Shape::Text { room },
            _ if array.is_none() && !item.ends_with('*') && is_class(item) => Shape::Handle,
            _ => Shape::Pointer { item: item.to_owned(), room },
        };
    }

    let fields = interface.structs.iter().find(|(known, _)| known == bare(&name));
    match (bare(&name), fields) {
        (_, Some((_, fields))) => Shape::Struct(fields),
        ("void", _) => Shape::Void,
        ("bool" | "_Bool", _) => Shape::Truth,
        _ if name == "char" => Shape::Letter,
        _ if is_class(&name) => Shape::Object,
        ("string", _) => Shape::StdString,
        ("vector", _) => Shape::Vector(
            name.split_once('<').map_or("", |(_, rest)| rest.strip_suffix('>').unwrap_or(rest)).trim().into(),
        ),
        _ => Shape::Number,
    }
}

/// With `std::` where a handout may leave it out.
pub fn qualified(type_name: &str) -> String {
    let name = unqualified(type_name).replace("std::", "");
    let piece = |piece: &str| match piece.trim_end_matches(['<', '>', ' ']) {
        "string" | "vector" => format!("std::{piece}"),
        _ => piece.to_owned(),
    };
    name.split_inclusive(['<', '>', ' ']).map(piece).collect()
}
