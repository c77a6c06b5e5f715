//! The parts of a syntax tree, in any of the grammars.

use tree_sitter::{Node, Tree};

// The grammars never give one name to different things, so each list serves all.
pub const STATEMENTS: [&str; 8] = [
    "expression_statement",
    "declaration",
    "local_variable_declaration",
    "return_statement",
    "break_statement",
    "continue_statement",
    "throw_statement",
    "raise_statement",
];
pub const LOOPS: [&str; 5] =
    ["for_range_loop", "while_statement", "do_statement", "for_statement", "enhanced_for_statement"];
pub const ROUTINES: [&str; 3] = ["method_declaration", "constructor_declaration", "function_definition"];
pub const BLOCKS: [&str; 6] =
    ["block", "compound_statement", "case_statement", "constructor_body", "switch_block_statement_group", "module"];
pub const ASSIGNMENTS: [&str; 3] = ["assignment_expression", "assignment", "augmented_assignment"];
pub const OPERATIONS: [&str; 4] = ["binary_expression", "binary_operator", "boolean_operator", "comparison_operator"];
pub const CALLS: [&str; 3] = ["method_invocation", "call", "call_expression"];
pub const COMPARISONS: [&str; 6] = ["<", "<=", ">", ">=", "==", "!="];

/// Every node, signs and comments too, in the order of the text. Not recursive, since a tree may be of any depth.
pub fn nodes(tree: &Tree) -> Vec<Node<'_>> {
    let (mut nodes, mut cursor) = (Vec::new(), tree.walk());
    loop {
        nodes.push(cursor.node());
        if !cursor.goto_first_child() {
            while !cursor.goto_next_sibling() {
                if !cursor.goto_parent() {
                    return nodes;
                }
            }
        }
    }
}

pub fn is_comment(node: &Node<'_>) -> bool {
    node.kind().ends_with("comment")
}

pub fn is(node: Node<'_>, kinds: &[&str]) -> bool {
    kinds.contains(&node.kind())
}

pub fn field<'t>(node: Node<'t>, name: &str) -> Option<Node<'t>> {
    node.child_by_field_name(name)
}

/// Its children, apart from signs and comments.
pub fn parts(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk()).filter(|child| !child.is_extra()).collect()
}

pub fn ancestors(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    std::iter::successors(node.parent(), Node::parent)
}

/// It and all below it, in the order of the text.
pub fn descendants(node: Node<'_>) -> Vec<Node<'_>> {
    let (mut found, mut waiting) = (Vec::new(), vec![node]);
    while let Some(node) = waiting.pop() {
        found.push(node);
        waiting.extend(parts(node).into_iter().rev());
    }
    found
}

/// What a declarator of C declares: the innermost one, with any class before it.
pub fn declared(mut node: Node<'_>) -> Node<'_> {
    let is_wrapper = |node: Node<'_>| is(node, &["reference_declarator", "parenthesized_declarator"]);
    while let Some(inner) = field(node, "declarator").or_else(|| parts(node).pop().filter(|_| is_wrapper(node))) {
        node = inner;
    }
    node
}

/// The name of a method or a function, without any class before it.
pub fn routine_name(routine: Node<'_>) -> Option<Node<'_>> {
    let names = std::iter::successors(Some(declared(routine)), |node| field(*node, "name"));
    names.last().filter(|name| *name != routine)
}

/// The list of a method's or a function's parameters.
pub fn parameters(routine: Node<'_>) -> Option<Node<'_>> {
    let name = declared(routine);
    [name].into_iter().chain(ancestors(name)).find_map(|node| field(node, "parameters"))
}

/// The test of an `if`, a loop or a conditional expression, without Java's brackets.
pub fn condition(node: Node<'_>) -> Option<Node<'_>> {
    let test = field(node, "condition")
        .or_else(|| parts(node).get(1).copied().filter(|_| node.kind() == "conditional_expression"))?;
    let is_choice = node.kind().starts_with("switch") || node.kind().starts_with("preproc");
    let test = match test.kind() {
        "parenthesized_expression" => *parts(test).first()?,
        "condition_clause" => field(test, "value").filter(|value| value.kind() != "declaration")?,
        _ => test,
    };
    (!is_choice).then_some(test)
}

/// The two sides of an operation or an assignment, and the sign between them.
pub fn sides(node: Node<'_>) -> Option<[Node<'_>; 3]> {
    let children: Vec<Node<'_>> = node.children(&mut node.walk()).filter(|child| !child.is_extra()).collect();
    children.try_into().ok().filter(|_| is(node, &OPERATIONS) || is(node, &ASSIGNMENTS))
}

pub fn is_docstring(statement: Node<'_>) -> bool {
    statement.kind() == "expression_statement" && parts(statement).iter().all(|it| it.kind() == "string")
}

pub fn is_literal(node: Node<'_>) -> bool {
    let is_negative = is(node, &["unary_expression", "unary_operator"]) && parts(node).into_iter().all(is_literal);
    is_negative
        || node.kind().ends_with("_literal")
        || is(node, &["integer", "float", "string", "true", "false", "none", "null"])
}

/// The name that a call calls, and the object that it is called on.
pub fn callee(call: Node<'_>) -> Option<(Node<'_>, Option<Node<'_>>)> {
    let called = field(call, "function").unwrap_or(call);
    let name = field(called, "name").or_else(|| field(called, "attribute")).or_else(|| field(called, "field"));
    is(call, &CALLS).then(|| (name.unwrap_or(called), field(called, "object").or_else(|| field(called, "argument"))))
}

/// The text with each stretch replaced. They come in order, and one that lies inside an earlier one is left out.
pub fn replaced(text: &str, replacements: Vec<(std::ops::Range<usize>, String)>) -> String {
    let (mut out, mut at) = (String::new(), 0);
    for (bytes, new) in replacements {
        if bytes.start >= at {
            out += &text[at..bytes.start];
            out += &new;
            at = bytes.end;
        }
    }
    out + &text[at..]
}
