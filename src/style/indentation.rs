//! Consistent indentation, by whatever step and brace style the file itself uses most.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use tree_sitter::Node;

use super::source::{Source, children, contents, row};
use super::{Flaws, Rule};
use crate::code::Code;
use crate::lab::settings::Style;
use crate::text::count;

pub const REASON: &str =
    "Each block is indented one step further than the line that opens it, by the same step throughout.";
pub const ADVICE: &str = "Tabs, 2 spaces or 4 spaces are all fine, as is either brace style. Your editor's format command fixes a whole file.";
pub const RULE: Rule = Rule {
    code: Code::StyleIndentation,
    example: [
        "class Nim {\n    void count() {\n        wins++;\n      games++;\n    }\n}",
        "class Nim {\n    void count() {\n        wins++;\n        games++;\n    }\n}",
    ],
    detect,
};

const BLOCKS: [&str; 6] =
    ["block", "class_body", "constructor_body", "interface_body", "switch_block", "switch_block_statement_group"];
const CONTROLS: [&str; 5] =
    ["if_statement", "while_statement", "for_statement", "enhanced_for_statement", "do_statement"];

/// A line that belongs some steps further in than another line.
struct Placed {
    row: usize,
    under: usize,
    steps: &'static [usize],
    /// An opening brace on a line of its own, which some styles indent and measure from.
    brace: Option<usize>,
}

fn placements(source: &Source<'_>) -> Vec<Placed> {
    let mut placed = Vec::new();
    let mut place = |node: Node<'_>, under: usize, steps: &'static [usize], brace: Option<usize>| {
        if source.starts_line(node) && row(node) != under && !node.is_missing() && !node.is_error() {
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
    placed.sort_by_key(|line| line.row);
    placed.dedup_by_key(|line| line.row);
    placed
}

/// Each misplaced row with the column where it belongs, if a tab is `tab` columns wide.
fn misplaced(source: &Source<'_>, placed: &[Placed], tab: usize) -> BTreeMap<usize, (usize, usize)> {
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
    let (mut belongs, mut wrong) = (HashMap::<usize, usize>::new(), BTreeMap::new());
    for line in placed {
        // Right by where the line above it is or by where it should be, so that a slip counts once.
        let bases = [belongs.get(&line.under).copied().unwrap_or(indent(line.under)), indent(line.under)];
        let mut allowed: BTreeSet<usize> =
            bases.iter().flat_map(|base| line.steps.iter().map(move |steps| base + steps * step)).collect();
        if let Some(brace) = line.brace.map(indent).filter(|brace| *brace == bases[1] + step) {
            allowed.extend(line.steps.iter().map(|steps| brace + steps * step).chain([brace]));
        }
        if !allowed.contains(&indent(line.row)) {
            let column = bases[0] + line.steps[0] * step;
            belongs.insert(line.row, column);
            wrong.insert(line.row, (indent(line.row), column));
        }
    }
    wrong
}

fn detect(source: &Source<'_>, _: &Style) -> Flaws {
    let placed = placements(source);
    let wrong = [4, 8, 2, 3]
        .into_iter()
        .map(|tab| misplaced(source, &placed, tab))
        .min_by_key(BTreeMap::len)
        .unwrap_or_default();
    let mut flaws = Flaws { flawed: wrong.len(), places: placed.len(), found: Vec::new() };
    for run in placed.chunk_by(|a, b| wrong.contains_key(&a.row) && wrong.contains_key(&b.row)) {
        if let Some((is, belongs)) = wrong.get(&run[0].row) {
            let more = if run.len() > 1 {
                format!(" Check the {} after it too.", count(run.len() - 1, "line"))
            } else {
                String::new()
            };
            flaws.found.push((
                run[0].row,
                format!(
                    "Indent this line by {} like the rest of its block, not by {is}.{more}",
                    count(belongs, "column")
                ),
            ));
        }
    }
    flaws
}
