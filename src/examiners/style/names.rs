//! Descriptive names, in Java's conventions.

use std::collections::BTreeSet;

use tree_sitter::Node;

use super::source::{Source, last_row, row};
use super::{Flaws, Settings, StyleRule};
use crate::model::code::codes;

codes! {
    STYLE_NAMES "style-names", rank 400, blocks Nothing:
        "Names say what a thing is for, and follow Java's conventions: ClassName, methodName, variableName, CONSTANT_NAME.",
        "Name each variable after what it holds. Loop counters, and a Scanner or a Random, may have short names.",
        [
            "class Nim {\n    int x;\n    int Games_won;\n}",
            "class Nim {\n    int stonesLeft;\n    int gamesWon;\n}",
        ];
}

pub const RULE: StyleRule = StyleRule { code: &STYLE_NAMES, detect };

const TYPES: [&str; 4] = ["class_declaration", "interface_declaration", "enum_declaration", "record_declaration"];
/// A program has one of each, so its type says all there is to say.
const TOOLS: [&str; 6] = ["Scanner", "Random", "BufferedReader", "StringBuilder", "Console", "PrintWriter"];

const KEYBOARD_ROWS: [&str; 6] = ["qwertyuiop", "qwertzuiop", "azertyuiop", "asdfghjkl", "zxcvbnm", "yxcvbnm"];
const ALPHABET: &str = "abcdefghijklmnopqrstuvwxyz";

fn camel(name: &str, upper: bool) -> String {
    let shouting = !name.contains(char::is_lowercase);
    let word = |(index, word): (usize, &str)| {
        let mut letters = word.chars();
        let first = letters.next().map(|first| {
            if upper || index > 0 { first.to_uppercase().to_string() } else { first.to_lowercase().to_string() }
        });
        first.unwrap_or_default()
            + &if shouting { letters.as_str().to_lowercase() } else { letters.as_str().to_owned() }
    };
    name.split('_').filter(|word| !word.is_empty()).enumerate().map(word).collect()
}

fn detect(source: &Source<'_>, style: &Settings) -> Flaws {
    let mut flaws = Flaws::default();
    let (mut seen, mut reported) = (BTreeSet::new(), BTreeSet::new());
    let kinds = [&TYPES[..], &["method_declaration", "variable_declarator", "formal_parameter"]].concat();
    for node in source.of_kind(&kinds).filter(|node| !node.has_error()) {
        let Some(name_node) = node.child_by_field_name("name").filter(|name| !source.is_given(row(*name))) else {
            continue;
        };
        let name = source.text(name_node);
        seen.insert(name);
        let problem = if TYPES.contains(&node.kind()) {
            convention(name, "class", true)
        } else if node.kind() == "method_declaration" {
            convention(name, "method", false).or_else(|| {
                is_vague(name, style).then(|| format!("Give the method `{name}` a name that says what it does."))
            })
        } else {
            variable(source, node, name, style)
        };
        if let Some(problem) = problem.filter(|_| reported.insert(name)) {
            flaws.add(row(name_node), problem);
        }
    }
    flaws.places = seen.len();
    flaws
}

fn convention(name: &str, what: &str, upper: bool) -> Option<String> {
    let wrong_start = name.starts_with(if upper { char::is_lowercase } else { char::is_uppercase });
    (wrong_start || name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_').contains('_'))
        .then(|| format!("Write the {what} name `{name}` as `{}`.", camel(name, upper)))
}

fn is_vague(name: &str, style: &Settings) -> bool {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit()).to_lowercase();
    let short = stem.chars().count() <= 2 && stem.is_ascii() && !name.is_empty();
    !style.short_names.contains(&stem) && (short || style.vague_names.contains(&stem) || is_doodle(&stem))
}

/// Keys struck in a row, once or over and over: `qwe`, `asdasd`, `xyz`, `aaa`.
fn is_doodle(stem: &str) -> bool {
    let is_run = |keys: &str| {
        // From the middle of a row come words too, such as the German `wert`.
        let is_sayable = keys.contains(['a', 'e', 'i', 'o', 'u', 'y']);
        let on_keyboard = KEYBOARD_ROWS.iter().any(|row| row.starts_with(keys) || (row.contains(keys) && !is_sayable));
        keys.len() >= 3 && (on_keyboard || ALPHABET.starts_with(keys) || ALPHABET.ends_with(keys))
    };
    let repeats = |length: &usize| stem.as_bytes().chunks(*length).all(|part| part == &stem.as_bytes()[..*length]);
    let unit = (1..=stem.len()).find(repeats).and_then(|length| stem.get(..length));
    // `yyyy` is a year.
    unit.is_some_and(|unit| is_run(unit) || (unit.len() == 1 && stem.len() >= 3 && !["www", "yyyy"].contains(&stem)))
}

fn variable(source: &Source<'_>, node: Node<'_>, name: &str, style: &Settings) -> Option<String> {
    let declaration = if node.kind() == "formal_parameter" { node } else { source.parent(node)? };
    let modifiers =
        declaration.child(0).filter(|first| first.kind() == "modifiers").map_or("", |modifiers| source.text(modifiers));
    let constant = (modifiers.contains("final") || declaration.kind() == "constant_declaration")
        && !name.contains(char::is_lowercase);
    let mut scope = source.parent(declaration)?;
    if scope.kind() == "formal_parameters" {
        scope = source.parent(scope)?;
    }
    let lifetime = (row(declaration)..last_row(scope)).filter(|row| !source.is_comment_only(*row));
    let is_brief =
        declaration.kind() != "field_declaration" && lifetime.take(style.short_scope).count() < style.short_scope;
    let kind = declaration.child_by_field_name("type").map_or("", |kind| source.text(kind));
    let initials = kind.matches(char::is_uppercase).collect::<String>().to_lowercase();
    let is_tool = TOOLS.iter().any(|tool| kind.ends_with(tool)) || (name.len() >= 3 && name == initials);
    if is_vague(name, style) && !is_brief && !is_tool && !["for_statement", "lambda_expression"].contains(&scope.kind())
    {
        return Some(format!("Give `{name}` a name that says what it holds."));
    }
    convention(name, "variable", false).filter(|_| !constant)
}
