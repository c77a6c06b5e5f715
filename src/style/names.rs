//! Descriptive names, in Java's conventions.

use std::collections::BTreeSet;

use tree_sitter::Node;

use super::source::{Source, last_row, row};
use super::{Flaws, Rule};
use crate::code::Code;
use crate::lab::settings::Style;

pub const REASON: &str =
    "Names say what a thing is for, and follow Java's conventions: ClassName, methodName, variableName, CONSTANT_NAME.";
pub const ADVICE: &str =
    "Name each variable after what it holds. Loop counters, and a Scanner or a Random, may have short names.";
pub const RULE: Rule = Rule {
    code: Code::StyleNames,
    example: [
        "class Nim {\n    int x;\n    int Games_won;\n}",
        "class Nim {\n    int stonesLeft;\n    int gamesWon;\n}",
    ],
    detect,
};

const TYPES: [&str; 4] = ["class_declaration", "interface_declaration", "enum_declaration", "record_declaration"];
/// A program has one of each, so its type says all there is to say.
const TOOLS: [&str; 6] = ["Scanner", "Random", "BufferedReader", "StringBuilder", "Console", "PrintWriter"];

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

fn detect(source: &Source<'_>, style: &Style) -> Flaws {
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

fn is_vague(name: &str, style: &Style) -> bool {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit()).to_lowercase();
    let short = stem.chars().count() <= 2 && stem.is_ascii() && !name.is_empty();
    !style.short_names.contains(&stem) && (short || style.vague_names.contains(&stem))
}

fn variable(source: &Source<'_>, node: Node<'_>, name: &str, style: &Style) -> Option<String> {
    let declaration = if node.kind() == "formal_parameter" { node } else { source.parent(node)? };
    let modifiers =
        declaration.child(0).filter(|first| first.kind() == "modifiers").map_or("", |modifiers| source.text(modifiers));
    let constant = (modifiers.contains("final") || declaration.kind() == "constant_declaration")
        && !name.contains(char::is_lowercase);
    let mut scope = source.parent(declaration)?;
    if scope.kind() == "formal_parameters" {
        scope = source.parent(scope)?;
    }
    let brief = declaration.kind() != "field_declaration" && last_row(scope) - row(declaration) < style.short_scope;
    let is_tool = declaration
        .child_by_field_name("type")
        .is_some_and(|kind| TOOLS.iter().any(|tool| source.text(kind).ends_with(tool)));
    if is_vague(name, style) && !brief && !is_tool && !["for_statement", "lambda_expression"].contains(&scope.kind()) {
        return Some(format!("Give `{name}` a name that says what it holds."));
    }
    convention(name, "variable", false).filter(|_| !constant)
}
