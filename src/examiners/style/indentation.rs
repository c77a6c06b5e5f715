//! Consistent indentation, by whatever step and brace style the file itself uses most.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use tree_sitter::Node;

use super::source::{Source, children, contents, last_row, row};
use super::{Flaws, Settings, StyleRule};
use crate::base::text::count;
use crate::model::code::codes;

codes! {
    STYLE_INDENTATION "style-indentation", rank 410, blocks Nothing:
        "Each block is indented one step further than the line that opens it, by the same step throughout.",
        "Tabs, 2 spaces or 4 spaces are all fine, as is either brace style. Your editor's format command fixes a whole file.",
        [
            "class Nim {\n    void count() {\n        wins++;\n      games++;\n    }\n}",
            "class Nim {\n    void count() {\n        wins++;\n        games++;\n    }\n}",
        ];
}

pub const RULE: StyleRule = StyleRule { code: &STYLE_INDENTATION, detect };

const BLOCKS: [&str; 6] =
    ["block", "class_body", "constructor_body", "interface_body", "switch_block", "switch_block_statement_group"];
const CONTROLS: [&str; 5] =
    ["if_statement", "while_statement", "for_statement", "enhanced_for_statement", "do_statement"];
const CLAUSES: [&str; 3] = ["else", "catch_clause", "finally_clause"];

/// A line that belongs some steps further in than another line.
struct Placed {
    row: usize,
    under: usize,
    steps: &'static [usize],
    /// An opening brace on a line of its own, which some styles indent and measure from.
    brace: Option<usize>,
}

/// Part of a second file that was pasted into this one. It needs moving, and no indentation would mend it.
fn is_stray(source: &Source<'_>, node: Node<'_>) -> bool {
    let name = |class: Node<'_>| class.child_by_field_name("name").map(|name| source.text(name));
    let first_word = source.text(node).split_whitespace().next().unwrap_or("");
    if node.kind() != "class_declaration" {
        return ["import", "package"].contains(&first_word);
    }
    let mut around = std::iter::successors(source.parent(node), |outer| source.parent(*outer));
    let is_local = source.parent(node).is_some_and(|outer| outer.kind() == "block");
    (is_local && first_word == "public") || around.any(|outer| outer.kind() == node.kind() && name(outer) == name(node))
}

fn placements(source: &Source<'_>) -> Vec<Placed> {
    let mut placed = Vec::new();
    let mut place = |node: Node<'_>, under: usize, steps: &'static [usize], brace: Option<usize>| {
        if source.starts_line(node) && row(node) != under && !source.is_broken(row(node)) && !is_stray(source, node) {
            placed.push(Placed { row: row(node), under, steps, brace });
        }
    };
    // After a missing brace the tree's nesting is a guess.
    let unbalanced = source.of_kind(&["{"]).filter(|brace| !brace.is_missing()).count()
        != source.of_kind(&["}"]).filter(|brace| !brace.is_missing()).count();
    for block in source.of_kind(&BLOCKS).filter(|block| !(unbalanced && block.has_error())) {
        let is_case = block.kind() == "switch_block_statement_group";
        let Some(mut owner) = source
            .parent(block)
            .filter(|owner| !["lambda_expression", "object_creation_expression", "ERROR"].contains(&owner.kind()))
        else {
            continue;
        };
        if is_case || ["block", "program"].contains(&owner.kind()) {
            owner = block;
        }
        let brace = Some(row(block)).filter(|_| source.starts_line(block) && !is_case);
        for inner in contents(block).into_iter().filter(|inner| inner.kind() != "switch_label") {
            let flat = block.kind() == "switch_block" || (is_case && inner.kind() == "block");
            place(inner, row(owner), if flat { &[1, 0] } else { &[1] }, brace);
        }
        children(block)
            .last()
            .filter(|last| last.kind() == "}")
            .into_iter()
            .for_each(|close| place(*close, row(owner), &[0], brace));
    }
    for control in source.of_kind(&CONTROLS).filter(|control| !control.has_error()) {
        for body in ["consequence", "alternative", "body"]
            .into_iter()
            .filter_map(|field| control.child_by_field_name(field))
            .filter(|body| body.kind() != "block")
        {
            place(body, row(control), if body.kind() == "if_statement" { &[1, 0] } else { &[1] }, None);
        }
    }
    for statement in source.of_kind(&["if_statement", "try_statement"]).filter(|statement| !statement.has_error()) {
        // After `if (a) b();` on one line, some indent the `else`.
        let is_inline =
            statement.child_by_field_name("consequence").is_some_and(|then| last_row(then) == row(statement));
        for clause in children(statement).into_iter().filter(|child| CLAUSES.contains(&child.kind())) {
            place(clause, row(statement), if is_inline { &[0, 1] } else { &[0] }, None);
        }
    }
    placed.sort_by_key(|line| line.row);
    placed.dedup_by_key(|line| line.row);
    placed
}

struct Misplaced {
    column: usize,
    belongs: usize,
    /// The misplaced row that it lines up with in its block. Both are one slip.
    follows: Option<usize>,
    /// It is further in than the line that opens its block, so the structure still shows.
    is_inside: bool,
}

/// The misplaced rows, if a tab is `tab` columns wide.
fn misplaced(source: &Source<'_>, placed: &[Placed], tab: usize) -> BTreeMap<usize, Misplaced> {
    let indent = |row: usize| {
        let leading = source.lines[row].chars().take_while(|c| c.is_whitespace());
        leading.fold(0, |column, c| if c == '\t' { (column / tab + 1) * tab } else { column + 1 })
    };
    let mut steps = BTreeMap::<usize, usize>::new();
    for line in placed.iter().filter(|line| line.steps == [1]) {
        let from_brace =
            line.brace.map(|brace| indent(line.row).saturating_sub(indent(brace))).filter(|step| *step > 0);
        *steps.entry(from_brace.unwrap_or(indent(line.row).saturating_sub(indent(line.under)))).or_default() += 1;
    }
    let step =
        steps.into_iter().filter(|(step, _)| *step >= 2).max_by_key(|(_, lines)| *lines).map_or(4, |(step, _)| step);
    let mut wrong = BTreeMap::<usize, Misplaced>::new();
    let mut first_wrong = HashMap::<(usize, usize), usize>::new();
    for line in placed {
        // Right by where the line above it is or by where it should be, so that a slip counts once.
        let bases = [wrong.get(&line.under).map_or(indent(line.under), |under| under.belongs), indent(line.under)];
        let mut allowed: BTreeSet<usize> =
            bases.iter().flat_map(|base| line.steps.iter().map(move |steps| base + steps * step)).collect();
        if let Some(brace) = line.brace.map(indent).filter(|brace| *brace == bases[1] + step) {
            allowed.extend(line.steps.iter().map(|steps| brace + steps * step).chain([brace]));
        }
        let column = indent(line.row);
        if !allowed.contains(&column) {
            let first = *first_wrong.entry((line.under, column)).or_insert(line.row);
            let (belongs, follows) = (bases[0] + line.steps[0] * step, (first != line.row).then_some(first));
            wrong.insert(line.row, Misplaced { column, belongs, follows, is_inside: column > bases[1] });
        }
    }
    wrong
}

fn detect(source: &Source<'_>, _: &Settings) -> Flaws {
    let placed = placements(source);
    let wrong = [4, 8, 2, 3]
        .into_iter()
        .map(|tab| misplaced(source, &placed, tab))
        .min_by_key(BTreeMap::len)
        .unwrap_or_default();
    // Each slip by its first row, with the rows that share it.
    let (mut slips, mut slip_of) = (BTreeMap::<usize, Vec<usize>>::new(), HashMap::new());
    let mut above = None;
    for line in &placed {
        above = wrong.get(&line.row).map(|misplaced| {
            let slip = above.or_else(|| slip_of.get(&misplaced.follows?).copied()).unwrap_or(line.row);
            slip_of.insert(line.row, slip);
            slips.entry(slip).or_default().push(line.row);
            slip
        });
    }
    let advise = |(first, rows): (usize, Vec<usize>)| {
        let Misplaced { column, belongs, .. } = wrong[&first];
        let last = rows.last().filter(|last| **last != first);
        let more = last.map(|last| format!(" Check the lines after it too, down to line {}.", last + 1));
        let advice = format!("Indent this line by {}, not by {column}.", count(belongs, "column"));
        (first, advice + &more.unwrap_or_default())
    };
    let flawed = wrong.values().filter(|line| line.follows.is_none() || !line.is_inside).count();
    Flaws { flawed, places: placed.len(), found: slips.into_iter().map(advise).collect() }
}
