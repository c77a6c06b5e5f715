//! A copy of a reference in C or C++ that serves as an oracle: each draw asks `oracle.c` which option to give.

use tree_sitter::Node;

use crate::lang::Program;
use crate::lang::syntax::tree::{self, field};
use crate::model::source::SourceFile;

pub fn copy(program: &Program) -> Program {
    let (mut copy, mut sites) = (program.clone(), 0..);
    let linkage = if program.language.key() == "c" { "" } else { "extern \"C\" " };
    for file in &mut copy.sources {
        let Some(parsed) = program.language.syntax().parse(&file.text) else { continue };
        let draws = tree::nodes(&parsed).into_iter().filter_map(|node| draw_at(node, &file.text));
        let spell = |(node, call): (Node<'_>, String)| {
            (node.byte_range(), call.replace("SITE", &sites.next().unwrap_or(0).to_string()))
        };
        let text = tree::replaced(&file.text, draws.map(spell).collect());
        // Unsynchronised streams would read past the stand-in for the keyboard.
        let text = text
            .replace("sync_with_stdio(false)", "sync_with_stdio(true)")
            .replace("sync_with_stdio(0)", "sync_with_stdio(1)");
        file.text = format!("{linkage}long nimgrade_draw(long, int, long, long);\n#line 1\n{text}");
    }
    let path = format!("nimgrade-oracle.{}", program.language.extension());
    copy.sources.push(SourceFile { path, text: include_str!("oracle.c").to_owned() });
    copy
}

/// Whether a source declares this name as a range of whole numbers to draw from.
pub fn is_distribution(name: &str, source: &str) -> bool {
    let declared = source.split("uniform_int_distribution").skip(1).map(|rest| {
        let rest = if rest.starts_with('<') { rest.split_once('>').map_or(rest, |(_, rest)| rest) } else { rest };
        rest.trim_start().split(['(', '{', ' ', ';']).next()
    });
    declared.flatten().any(|own| own == name)
}

/// What to replace if this node is a call that draws, and with what.
fn draw_at<'t>(call: Node<'t>, source: &str) -> Option<(Node<'t>, String)> {
    let text = |node: Node<'_>| &source[node.byte_range()];
    let name = text(field(call, "function").filter(|_| call.kind() == "call_expression")?);
    if is_distribution(name, source) {
        return Some((
            call,
            format!("({name}.a() + (int)nimgrade_draw({name}.b() - {name}.a() + 1, 1, {name}.a(), SITE))"),
        ));
    }
    if !["rand", "std::rand", "random"].contains(&name) {
        return None;
    }
    let is_remainder = |[left, sign, _]: &[Node<'_>; 3]| *left == call && sign.kind() == "%";
    let Some((remainder, [.., options])) =
        call.parent().and_then(|it| Some((it, tree::sides(it).filter(is_remainder)?)))
    else {
        return Some((call, "(int)nimgrade_draw(0, 0, 0, SITE)".to_owned()));
    };

    let outer = tree::ancestors(remainder).find(|outer| outer.kind() != "parenthesized_expression");
    let is_plain = |node: &Node<'_>| !text(*node).contains('(') && !text(*node).contains("++");
    let sum = outer.and_then(tree::sides).filter(|[_, sign, _]| sign.kind() == "+");
    let least = sum.and_then(|[left, _, right]| [left, right].into_iter().find(is_plain)).map_or("0", text);
    let is_range = u8::from(!outer.is_some_and(|outer| outer.kind().starts_with("subscript")));
    Some((remainder, format!("(int)nimgrade_draw({}, {is_range}, {least}, SITE)", text(options))))
}
