//! Finds the statements at the top level of a file that only try out its functions and classes.

use std::collections::BTreeSet;

use tree_sitter::Node;

use crate::lang::Program;
use crate::lang::syntax::PYTHON;
use crate::lang::syntax::tree::{self, field, is, parts};

const DEFINITIONS: [&str; 3] = ["function_definition", "class_definition", "decorated_definition"];
const TALKS: [&str; 4] = ["print", "input", "exit", "quit"];
/// Built-in functions whose names a beginner gives to a variable.
const OFTEN_HIDDEN: [&str; 12] =
    ["sum", "max", "min", "list", "str", "len", "dict", "set", "sorted", "range", "input", "type"];

/// A bare call with no arguments may set the module up, or be its demo. So the first reading keeps those.
pub fn without_demos(program: &Program) -> Vec<Program> {
    let mut readings: Vec<Program> = Vec::new();
    for keeps_bare_calls in [true, false] {
        let mut reading = program.clone();
        for file in &mut reading.sources {
            file.text = without_demo(&file.text, keeps_bare_calls);
        }
        if readings.iter().all(|known| known.sources != reading.sources) {
            readings.push(reading);
        }
    }
    readings
}

struct Names<'a>(&'a str);

impl<'a> Names<'a> {
    fn all(&self, node: Node<'_>) -> BTreeSet<&'a str> {
        let names = tree::descendants(node).into_iter().filter(|it| it.kind() == "identifier");
        names.map(|name| &self.0[name.byte_range()]).collect()
    }

    /// Those in the nodes that `pick` finds below `node`.
    fn below<'t>(&self, node: Node<'t>, pick: impl Fn(Node<'t>) -> Option<Node<'t>>) -> BTreeSet<&'a str> {
        tree::descendants(node).into_iter().filter_map(pick).flat_map(|it| self.all(it)).collect()
    }

    fn bound(&self, node: Node<'_>) -> BTreeSet<&'a str> {
        self.below(node, |it| match it.kind() {
            "assignment" | "for_statement" | "for_in_clause" => {
                field(it, "left").filter(|left| !is(*left, &["subscript", "attribute"]))
            }
            "parameters" => Some(it),
            _ => None,
        })
    }

    fn called(&self, node: Node<'_>) -> BTreeSet<&'a str> {
        self.below(node, |it| field(it, "function"))
    }

    /// The module's variables that a definition uses.
    fn needed(&self, definition: Node<'_>) -> BTreeSet<&'a str> {
        let global = self.below(definition, |it| is(it, &["global_statement"]).then_some(it));
        let hidden = &self.called(definition) & &BTreeSet::from(OFTEN_HIDDEN);
        &(&(&self.all(definition) - &self.bound(definition)) - &hidden) | &global
    }
}

fn is_bare_call(statement: Node<'_>) -> bool {
    let is_bare = |call: Node<'_>| field(call, "arguments").is_some_and(|arguments| parts(arguments).is_empty());
    statement.kind() == "expression_statement" && parts(statement).into_iter().all(is_bare)
}

/// Every line keeps its number.
fn without_demo(text: &str, keeps_bare_calls: bool) -> String {
    let Some(tree) = PYTHON.parse(text) else { return text.to_owned() };
    let (names, statements) = (Names(text), parts(tree.root_node()));
    let (definitions, others): (Vec<_>, Vec<_>) = statements.into_iter().partition(|it| is(*it, &DEFINITIONS));
    let needed: BTreeSet<&str> = definitions.iter().flat_map(|it| names.needed(*it)).collect();
    let undecorated = definitions.iter().map(|it| field(*it, "definition").unwrap_or(*it));
    let own: BTreeSet<&str> =
        undecorated.filter_map(|it| field(it, "name")).map(|name| &text[name.byte_range()]).collect();

    let (mut kept, mut from, mut left_out) = (String::new(), 0, BTreeSet::new());
    for statement in others {
        let bound = names.bound(statement);
        let defines =
            tree::descendants(statement).iter().any(|it| is(*it, &DEFINITIONS) || it.kind().contains("import"));
        let is_guarded = names.all(statement).contains("__name__");
        let sets_up = bound.iter().any(|name| needed.contains(name) && !own.contains(name));
        let tries_out = names.called(statement).iter().any(|name| own.contains(name) || TALKS.contains(name))
            || bound.iter().any(|name| OFTEN_HIDDEN.contains(name))
            || !names.all(statement).is_disjoint(&left_out);
        let stays = defines || is_guarded || sets_up || (keeps_bare_calls && is_bare_call(statement));
        if tries_out && !stays {
            let lines = "\n".repeat(text[statement.byte_range()].matches('\n').count());
            kept.extend([&text[from..statement.start_byte()], "pass", &lines]);
            from = statement.end_byte();
            left_out.extend(&bound - &own);
        }
    }
    kept + &text[from..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_the_functions_need_stays() {
        let kept = "RATE = 2\nTABLE = build()\ndef build(): return [RATE]\ndef total(n): return sum(TABLE) * n\n";
        let demo = "n = int(input())\nwhile n:\n    n -= 1\nsum = 0\nprint(total(3))\n";
        let text = format!("{kept}{demo}build()\n");
        assert_eq!(without_demo(&text, true), format!("{kept}pass\npass\n\npass\npass\nbuild()\n"));
        assert!(without_demo(&text, false).ends_with("pass\npass\npass\n"));
    }
}
