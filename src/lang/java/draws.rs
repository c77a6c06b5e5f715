//! Spells `(int) (Math.random() * n)` as the draw that it is, so that the oracle can choose its result.

use tree_sitter::Node;

use crate::lang::Program;
use crate::lang::syntax::tree::{self, field};

pub fn as_whole_numbers(program: &Program) -> Program {
    let mut copy = program.clone();
    for file in &mut copy.sources {
        let Some(parsed) = program.language.syntax().parse(&file.text) else { continue };
        let draws = tree::nodes(&parsed).into_iter().filter_map(|node| draw_at(node, &file.text));
        file.text = tree::replaced(&file.text, draws.map(|(node, draw)| (node.byte_range(), draw)).collect());
    }
    copy
}

/// What to replace if this node is such a product, and with what.
fn draw_at<'t>(product: Node<'t>, source: &str) -> Option<(Node<'t>, String)> {
    let text = |node: Node<'_>| &source[node.byte_range()];
    let [left, _, right] = tree::sides(product).filter(|[_, sign, _]| sign.kind() == "*")?;
    let (_, options) = [(left, right), (right, left)].into_iter().find(|(it, _)| text(*it) == "Math.random()")?;
    let only_shifts = |node: &Node<'_>| {
        let is_floor = text(*node).starts_with("Math.floor(");
        let is_sum = tree::sides(*node).is_some_and(|[_, sign, _]| sign.kind() == "+");
        is_floor || is_sum || tree::is(*node, &["parenthesized_expression", "argument_list"])
    };
    let cast = tree::ancestors(product).find(|outer| !only_shifts(outer))?;
    let is_whole = cast.kind() == "cast_expression" && field(cast, "type").is_some_and(|it| text(it) == "int");
    is_whole.then(|| (product, format!("new java.util.Random().nextInt((int) ({}))", text(options))))
}
