//! A comment on every method.

use super::source::{Source, children, contents, row};
use super::{Flaws, Rule};
use crate::code::Code;
use crate::lab::settings::Style;
use crate::syntax;

pub const REASON: &str = "Every method has a comment that explains its purpose.";
pub const ADVICE: &str =
    "Write a sentence above the method, or as the first thing in it. The starter's own comments do not count.";
pub const RULE: Rule = Rule {
    code: Code::StyleMethodComment,
    example: [
        "class Nim {\n    // TODO\n    static boolean playGame() {\n        return play();\n    }\n}",
        "class Nim {\n    // Plays one game, and returns true if the computer wins it.\n    static boolean playGame() {\n        return play();\n    }\n}",
    ],
    detect,
};

fn detect(source: &Source<'_>, _: &Style) -> Flaws {
    let mut flaws = Flaws::default();
    for members in source.of_kind(&["class_body", "program", "enum_body_declarations", "ERROR"]).map(children) {
        for (index, method) in members.iter().enumerate().filter(|(_, member)| member.kind() == "method_declaration") {
            let (Some(name), Some(body)) = (method.child_by_field_name("name"), method.child_by_field_name("body"))
            else {
                continue;
            };
            // An overriding method has its purpose from the method that it overrides.
            if source.text(*method).starts_with("@Override") {
                continue;
            }
            flaws.places += 1;
            let above = members[..index]
                .iter()
                .rev()
                .take_while(|member| syntax::is_comment(member))
                .filter(|comment| source.starts_line(**comment));
            let first_statement = contents(body).first().map_or(body.end_byte(), |first| first.start_byte());
            let modifiers = method.child(0).map(children).unwrap_or_default();
            let within = [modifiers, children(*method), children(body)]
                .concat()
                .into_iter()
                .filter(|node| node.start_byte() < first_statement);
            let beside = members.get(index + 1).filter(|next| row(**next) == row(name));
            if !above.chain(beside).copied().chain(within).any(|comment| source.explains(comment)) {
                flaws.add(row(name), format!("Add a comment that says what `{}` does.", source.text(name)));
            }
        }
    }
    flaws
}
