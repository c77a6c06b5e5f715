//! A comment on every method.

use tree_sitter::Node;

use super::source::{Source, children, contents, last_row, row};
use super::{Flaws, Settings, StyleRule, prose};
use crate::lang::syntax::tree;
use crate::model::code::codes;

codes! {
    STYLE_METHOD_COMMENT "style-method-comment", rank 440, blocks Nothing:
        "Every method has a comment that explains its purpose.",
        "Write a sentence above the method, or as the first thing in it. The starter's own comments do not count.",
        [
            "class Nim {\n    // TODO\n    static boolean playGame() {\n        return play();\n    }\n}",
            "class Nim {\n    // Plays one game, and returns true if the computer wins it.\n    static boolean playGame() {\n        return play();\n    }\n}",
        ];
}

pub const RULE: StyleRule = StyleRule { code: &STYLE_METHOD_COMMENT, detect };

fn detect(source: &Source<'_>, _: &Settings) -> Flaws {
    let mut flaws = Flaws::default();
    for members in source.of_kind(&["class_body", "program", "enum_body_declarations", "ERROR"]).map(children) {
        for (index, method) in members.iter().enumerate().filter(|(_, member)| needs_comment(source, **member)) {
            let (Some(name), Some(body)) = (method.child_by_field_name("name"), method.child_by_field_name("body"))
            else {
                continue;
            };
            flaws.places += 1;
            let above = comments_above(source, &members[..index], *method, source.text(name));
            let first_statement = contents(body).first().map_or(body.end_byte(), |first| first.start_byte());
            let modifiers = method.child(0).map(children).unwrap_or_default();
            let within = [modifiers, children(*method), children(body)]
                .concat()
                .into_iter()
                .filter(|node| node.start_byte() < first_statement);
            let beside = members.get(index + 1).filter(|next| row(**next) == row(name));
            if !above.into_iter().chain(beside.copied()).chain(within).any(|comment| prose::explains(source, comment)) {
                let what = if method.kind() == "constructor_declaration" { "the constructor " } else { "" };
                flaws.add(row(name), format!("Add a comment that says what {what}`{}` does.", source.text(name)));
            }
        }
    }
    flaws
}

fn needs_comment(source: &Source<'_>, member: Node<'_>) -> bool {
    match member.kind() {
        // An overriding method has its purpose from the method that it overrides.
        "method_declaration" => !source.text(member).starts_with("@Override"),
        // A method without its return type parses as a constructor, and needs a comment as much.
        "constructor_declaration" => member.child_by_field_name("body").is_some_and(does_work),
        _ => false,
    }
}

/// A constructor that only sets fields, with at most one call, explains itself.
fn does_work(body: Node<'_>) -> bool {
    let sets_field = |statement: &Node<'_>| {
        statement.kind() == "explicit_constructor_invocation"
            || statement.child(0).is_some_and(|first| first.kind() == "assignment_expression")
    };
    let work: Vec<_> = contents(body).into_iter().filter(|statement| !sets_field(statement)).collect();
    work.len() > 1 || work.iter().any(|statement| statement.child_by_field_name("body").is_some())
}

/// Without those that hang under a field and stand apart from the method, unless they speak of the method.
fn comments_above<'a>(source: &Source<'_>, before: &[Node<'a>], method: Node<'_>, name: &str) -> Vec<Node<'a>> {
    let start = before.iter().rposition(|member| !tree::is_comment(member));
    let comments = before[start.map_or(0, |start| start + 1)..].iter().copied();
    let mut comments: Vec<_> = comments.filter(|comment| source.starts_line(*comment)).collect();
    let Some(field) = start.map(|start| before[start]).filter(|member| member.kind() == "field_declaration") else {
        return comments;
    };
    let (mut end, mut hanging) = (last_row(field), 0);
    while let Some(comment) = comments.get(hanging).filter(|comment| row(**comment) == end + 1) {
        (end, hanging) = (last_row(*comment), hanging + 1);
    }
    let verb: String = name.chars().take_while(|letter| letter.is_lowercase()).collect();
    let speaks_of_method = |comment: &Node<'_>| {
        let text = source.text(*comment);
        text.starts_with("/**") || prose::words(text).any(|word| word == "method" || word.starts_with(&verb))
    };
    if row(method) > end + 1 && !comments[..hanging].iter().any(speaks_of_method) {
        comments.drain(..hanging);
    }
    comments
}
