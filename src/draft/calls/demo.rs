//! The arguments that a Python solution's own demo passes. They tell more than a parameter's name or a bare `list`.

use tree_sitter::Node;

use super::members::Member;
use crate::judge::values::literal::LiteralParser;
use crate::lang::syntax::PYTHON;
use crate::lang::syntax::tree::{self, ROUTINES, field, is};
use crate::model::value::Value;

/// For each parameter of the member, the values that are spelt out for it.
pub fn arguments(text: &str, member: &Member) -> Vec<Vec<Value>> {
    let mut found = vec![Vec::new(); member.parameters.len()];
    let Some(parsed) = PYTHON.parse(text) else { return found };
    let spelling = |node: Node<'_>| &text[node.byte_range()];
    let is_of_the_demo = |node: &Node<'_>| {
        let mut routines = tree::ancestors(*node).filter(|outer| is(*outer, &ROUTINES));
        routines.all(|routine| tree::routine_name(routine).is_some_and(|name| spelling(name) == "main"))
    };
    let nodes = Vec::from_iter(tree::nodes(&parsed).into_iter().filter(is_of_the_demo));

    for call in nodes.iter().filter(|it| tree::callee(**it).is_some_and(|(name, _)| spelling(name) == member.name)) {
        let passed = field(*call, "arguments").map(tree::parts).unwrap_or_default();
        for (values, argument) in found.iter_mut().zip(passed) {
            let sets_it = |it: &&Node<'_>| {
                let is_its_name = field(**it, "left").is_some_and(|left| spelling(left) == spelling(argument));
                it.kind() == "assignment" && is_its_name && it.end_byte() <= call.start_byte()
            };
            let literal = nodes.iter().rfind(sets_it).and_then(|it| field(*it, "right")).unwrap_or(argument);
            values.extend(value_of(literal, text));
        }
    }
    found
}

fn value_of(node: Node<'_>, text: &str) -> Option<Value> {
    // A long list has comments, and a comma after its last item.
    let items = || tree::parts(node).into_iter().map(|item| value_of(item, text)).collect::<Option<Vec<_>>>();
    match node.kind() {
        "list" => items().map(Value::List),
        "tuple" => items().map(Value::Tuple),
        _ => LiteralParser::new(&text[node.byte_range()], &[]).only_value().ok(),
    }
}
