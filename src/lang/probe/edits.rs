//! The small edits that may put a line right: its mutations, and repairs that nobody would make by mistake.

use std::collections::BTreeSet;
use std::ops::Range;

use tree_sitter::Node;

use super::sketch::{SiteKind, Sketch, can_be_probed};
use crate::lang::mending;
use crate::lang::mutation::{self, Splice};
use crate::lang::syntax::tree::{
    self, ASSIGNMENTS, BLOCKS, COMPARISONS, LOOPS, ROUTINES, STATEMENTS, field, is, parts,
};
use crate::model::edit;
use crate::model::suspect::Fix;

/// Beside those that `lab mutate` makes, which are what students get wrong.
const OTHER_SIGNS: [(&str, &[&str]); 10] = [
    ("&", &["%", "&&"]),
    ("|", &["||"]),
    ("<", &[">"]),
    (">", &["<"]),
    ("<=", &[">=", "=="]),
    (">=", &["<=", "=="]),
    ("==", &["<=", ">="]),
    ("!=", &[">", "<"]),
    ("=", &["+="]),
    ("//", &["%"]),
];
const RANGES: [&str; 5] = ["nextInt", "randint", "randrange", "range", "substring"];
const SHARED_LETTERS: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    pub file: usize,
    pub line: usize,
    pub(super) bytes: Range<usize>,
    pub(super) new: String,
    /// The expression or statement around it, which a copy can hold in both forms.
    pub(super) unit: Range<usize>,
    pub is_statement: bool,
    /// It compares strings by their letters, where the source has an operator.
    pub compares_contents: bool,
}

impl Edit {
    /// Other statements for a whole block.
    pub(super) fn of_block(file: usize, bytes: Range<usize>, new: String) -> Self {
        Self { file, line: 0, unit: bytes.clone(), bytes, new, is_statement: true, compares_contents: false }
    }

    /// The common mistake that this puts right, in words that do not spell out the edit.
    pub fn mistake(&self) -> Option<&'static str> {
        match self.new.as_str() {
            "else if" | "elif" => Some("A test runs even after the one before it was true. An `else` is missing."),
            "while" => Some("This is tested only once, where it must be tested until it comes out right."),
            _ if self.compares_contents => Some(
                "`==` and `!=` ask whether two strings are the same object, and not whether they have the same letters.",
            ),
            _ => None,
        }
    }
}

fn becomes(node: Node<'_>, new: impl Into<String>) -> Splice {
    (node.byte_range(), new.into())
}

impl Sketch<'_> {
    /// In the order of the source. Some will not compile.
    pub fn edits(&self) -> Vec<Edit> {
        let mut edits = Vec::new();
        for (file, tree) in self.trees.iter().enumerate() {
            let editor = Editor::new(self, file, tree.root_node());
            // In C, the first value of a global variable must be a constant, which no switch is.
            let is_switchable = |node: &Node<'_>| {
                !self.program.language.is_native() || tree::ancestors(*node).any(|it| is(it, &ROUTINES))
            };
            for node in tree::descendants(tree.root_node()).into_iter().filter(is_switchable) {
                let small = editor.in_expression(node);
                let unit = (!small.is_empty()).then(|| editor.unit(node)).flatten();
                let small = small.into_iter().filter_map(|change| Some((change, unit.clone()?)));
                let large = editor.of_statement(node).into_iter().map(|(change, unit)| (change, (unit, true)));
                for ((bytes, new), (unit, is_statement)) in small.chain(large) {
                    let line = editor.source[..bytes.start].matches('\n').count() + 1;
                    let calls = |code: &str| code.matches(".equals(").count() + code.matches("strcmp(").count();
                    let compares_contents = calls(&new) > calls(&editor.source[bytes.clone()]);
                    edits.push(Edit { file, line, bytes, new, unit, is_statement, compares_contents });
                }
            }
        }
        edits
    }

    /// `None` if the edit changes nothing.
    pub fn describe(&self, edit: &Edit) -> Option<Fix> {
        let mut edited = self.program.sources[edit.file].clone();
        edited.text.replace_range(edit.bytes.clone(), &edit.new);
        Fix::of(&self.program.sources, &edit::between(&self.program.sources, &[edited]))
    }
}

struct Editor<'a> {
    sketch: &'a Sketch<'a>,
    file: usize,
    source: &'a str,
    /// Each `stock -= count`, as the two names.
    subtractions: BTreeSet<(&'a str, &'a str)>,
    variables: BTreeSet<&'a str>,
    /// Java's local variables that are declared without a value.
    unset: BTreeSet<&'a str>,
}

impl<'a> Editor<'a> {
    fn new(sketch: &'a Sketch<'a>, file: usize, root: Node<'_>) -> Self {
        let text = |node: Node<'_>| sketch.text(file, node);
        let subtraction = |[left, sign, right]: [Node<'_>; 3]| {
            (["-", "-="].contains(&sign.kind()) && right.kind() == "identifier").then(|| (text(left), text(right)))
        };
        let subtractions = tree::descendants(root).into_iter().filter_map(tree::sides).filter_map(subtraction);
        let locals =
            tree::descendants(root).into_iter().filter(|it| it.kind() == "local_variable_declaration").flat_map(parts);
        let unset =
            locals.filter(|it| field(*it, "value").is_none()).filter_map(|it| field(it, "name")).map(text).collect();
        let own = sketch.sites.iter().filter(|site| site.file == file && site.role != SiteKind::Return);
        let variables = own.flat_map(|site| &site.changes).map(String::as_str).collect();
        Self {
            sketch,
            file,
            source: &sketch.program.sources[file].text,
            subtractions: subtractions.collect(),
            variables,
            unset,
        }
    }

    fn text(&self, node: Node<'_>) -> &'a str {
        self.sketch.text(self.file, node)
    }

    fn swap(&self, first: Node<'_>, second: Node<'_>) -> Splice {
        let between = &self.source[first.end_byte()..second.start_byte()];
        (first.start_byte()..second.end_byte(), [self.text(second), between, self.text(first)].concat())
    }

    /// The nearest whole value or statement, and whether it is a statement.
    fn unit(&self, node: Node<'_>) -> Option<(Range<usize>, bool)> {
        for node in [node].into_iter().chain(tree::ancestors(node)) {
            let parent = node.parent()?;
            let is_value = match parent.kind() {
                "variable_declarator" | "init_declarator" => field(parent, "value") == Some(node),
                "return_statement" | "array_initializer" | "initializer_list" => true,
                "expression_statement" => !self.sketch.syntax.has_braces && !is(node, &ASSIGNMENTS),
                _ if is(parent, &ASSIGNMENTS) || is(parent, &LOOPS) && field(parent, "right").is_some() => {
                    field(parent, "right") == Some(node) && !is(node, &ASSIGNMENTS)
                }
                _ => [parent].into_iter().chain(parent.parent()).any(|it| tree::condition(it) == Some(node)),
            };
            if is_value && !is(node, &["array_initializer", "initializer_list", "argument_list"]) {
                // javac must still see that `while (true)` never ends.
                let is_endless = node.kind() == "true" && !is(parent, &["variable_declarator", "return_statement"]);
                return (!is_endless || is(parent, &ASSIGNMENTS)).then(|| (node.byte_range(), false));
            }
            if is(node, &STATEMENTS) || is(node, &BLOCKS) {
                return (node.kind() == "expression_statement" && self.stands_alone(node))
                    .then(|| (node.byte_range(), true));
            }
        }
        None
    }

    /// Whether it assigns to a Java variable that was declared without a value. javac refuses any way around that.
    fn gives_first_value(&self, node: Node<'_>) -> bool {
        let mut assignments = tree::descendants(node).into_iter().filter_map(tree::sides);
        assignments.any(|[left, sign, _]| sign.kind() == "=" && self.unset.contains(self.text(left)))
    }

    /// Whether an `if` can be put around it.
    fn stands_alone(&self, node: Node<'_>) -> bool {
        let before = self.source[..node.start_byte()].rsplit('\n').next().unwrap_or("");
        let after = self.source[node.end_byte()..].lines().next().unwrap_or("").trim();
        let has_long_string = ["\"\"\"", "'''"].iter().any(|quote| self.text(node).contains(quote));
        let has_own_lines =
            before.trim().is_empty() && (after.is_empty() || after.starts_with('#')) && !has_long_string;
        can_be_probed(node) && (self.sketch.syntax.has_braces || has_own_lines)
    }

    fn in_expression(&self, node: Node<'_>) -> Vec<Splice> {
        let text = self.text(node);
        // Python chains `a in b == True`, so another sign there would be right only by accident.
        if let Some(test) =
            text.strip_suffix("== True").filter(|_| node.kind() == "comparison_operator" && parts(node).len() > 2)
        {
            return vec![becomes(node, test.trim_end())];
        }
        let mut changes = mutation::of_expression(node, self.source, self.sketch.syntax);
        match (node.kind(), &parts(node)[..]) {
            ("identifier", _) => changes.extend(self.other_names(node).into_iter().map(|name| becomes(node, name))),
            ("argument_list", arguments) => {
                let differ = |pair: &&[Node<'_>]| pair.iter().all(|it| !self.text(*it).contains(['"', '\'', '=']));
                changes.extend(arguments.windows(2).filter(differ).map(|pair| self.swap(pair[0], pair[1])));
                changes.extend(self.swap_printed(node));
            }
            _ => {}
        }
        if tree::callee(node).is_some_and(|(name, _)| RANGES.contains(&self.text(name))) {
            let bounds = field(node, "arguments").map(parts).unwrap_or_default();
            let draw =
                (!bounds.is_empty() && !text.starts_with("range") && !text.contains("substring")).then_some(node);
            let moved = bounds.into_iter().filter(|bound| !tree::is_literal(*bound)).chain(draw);
            changes
                .extend(moved.flat_map(|it| ["+", "-"].map(|sign| becomes(it, format!("{} {sign} 1", self.text(it))))));
        }
        changes.extend(tree::sides(node).map(|sides| self.in_operation(node, sides)).unwrap_or_default());
        let is_truth = tree::sides(node).is_some_and(|[_, sign, _]| COMPARISONS.contains(&sign.kind()))
            || tree::callee(node).is_some_and(|(name, _)| self.text(name).starts_with("equals"));
        let is_answer = is_truth && node.parent().is_some_and(|parent| parent.kind() == "return_statement");
        if is_answer || tree::ancestors(node).take(2).any(|holder| tree::condition(holder) == Some(node)) {
            changes.extend(self.of_test(node));
        }
        changes
    }

    fn in_operation(&self, node: Node<'_>, [left, sign, right]: [Node<'_>; 3]) -> Vec<Splice> {
        let (probes, spelling) = (self.sketch.probes, sign.kind());
        let has_text = mutation::has_text(self.text(node), self.sketch.syntax);
        if has_text && self.sketch.syntax.has_braces && ["==", "!="].contains(&spelling) {
            if self.sketch.program.language.is_native() {
                // C++ refuses a function that is not declared, and says so only once for each that calls it.
                let may_call = self.sketch.program.language.key() == "c"
                    || ["<cstring>", "<string.h>"].iter().any(|header| self.source.contains(header));
                let call = format!("strcmp({}, {}) {spelling} 0", self.text(left), self.text(right));
                return Vec::from_iter(may_call.then(|| becomes(node, call)));
            }
            let not = if spelling == "!=" { "!" } else { "" };
            return vec![becomes(node, format!("{not}{}.equals({})", self.text(left), self.text(right)))];
        }
        let others = OTHER_SIGNS.iter().filter(|(old, _)| *old == spelling).flat_map(|(_, news)| *news);
        let mut news: Vec<String> = others.map(|new| (*new).to_owned()).collect();
        news.extend((spelling == "/" && !self.sketch.syntax.has_braces).then(|| "//".to_owned()));
        let is_on_truth = is(right, &["true", "false"]) || spelling == "=" && !self.is_number(right);
        let is_joining = has_text && spelling.contains('+');
        news.retain(|new| !is_joining && (!is_on_truth || ["==", "!="].contains(&new.as_str())));
        let mut changes: Vec<Splice> = news.into_iter().map(|new| becomes(sign, new)).collect();
        if [probes.and, probes.or].contains(&spelling) {
            changes.extend([left, right].map(|kept| becomes(node, self.text(kept))));
        } else if ["+", "-"].contains(&spelling) && self.text(right) == "1" {
            changes.push(becomes(node, self.text(left)));
        }
        if let Some(value) =
            field(left, "value").filter(|_| left.kind() == "cast_expression" && !COMPARISONS.contains(&spelling))
        {
            let rest = value.start_byte()..node.end_byte();
            changes.push((rest.clone(), format!("({})", &self.source[rest])));
        }
        changes
    }

    fn is_number(&self, node: Node<'_>) -> bool {
        self.text(node).parse::<u32>().is_ok_and(|number| number > 0)
    }

    /// Turns it round, or has it also compare a number with what that is later taken from.
    fn of_test(&self, test: Node<'_>) -> Vec<Splice> {
        let (text, probes, names) = (self.text(test), self.sketch.probes, self.sketch.names(self.file, test));
        let is_known = |whole: &str| {
            !self.sketch.syntax.has_braces || self.type_at(whole.split('[').next().unwrap_or(whole), test).is_some()
        };
        let is_unguarded =
            |(whole, part): &&(&str, &str)| names.contains(*part) && !text.contains(whole) && is_known(whole);
        let mut changes = vec![becomes(test, format!("{}({text})", probes.not))];
        for (whole, part) in self.subtractions.iter().filter(is_unguarded) {
            changes.push(becomes(test, format!("{text} {} {part} > {whole}", probes.or)));
            let bracketed = if text.contains(probes.or) { format!("({text})") } else { text.to_owned() };
            changes.push(becomes(test, format!("{bracketed} {} {part} <= {whole}", probes.and)));
        }
        changes
    }

    /// The variables that this one is easily mistaken for, as in a copied branch.
    fn other_names(&self, node: Node<'_>) -> Vec<&'a str> {
        let name = self.text(node);
        if node
            .parent()
            .is_some_and(|parent| ["name", "field", "attribute"].iter().any(|it| field(parent, it) == Some(node)))
        {
            return Vec::new();
        }
        if self.unset.contains(name) && node.parent().is_some_and(|parent| is(parent, &ASSIGNMENTS)) {
            return Vec::new();
        }
        if !self.variables.contains(name) {
            let known = self.variables.iter().copied().chain(["True", "False", "None"]);
            return mending::meant(name, known).filter(|_| !self.sketch.syntax.has_braces).into_iter().collect();
        }
        let at_site = |site: &&super::Site| site.file == self.file && site.bytes.contains(&node.start_byte());
        let routine = self.sketch.sites.iter().find(at_site).map_or("", |site| &site.routine);
        let is_near =
            |other: &str| self.sketch.sites.iter().any(|site| site.routine == routine && site.uses.contains(other));
        let is_twin = |other: &str| {
            let start = name.chars().zip(other.chars()).take_while(|(a, b)| a == b).count();
            let end = name.chars().rev().zip(other.chars().rev()).take_while(|(a, b)| a == b).count();
            let differs_at_end = name.len() == other.len() && start + 1 == name.len();
            let is_inside = name.contains(other) || other.contains(name);
            !is_inside && (differs_at_end || start.max(end) >= SHARED_LETTERS)
        };
        self.variables
            .iter()
            .copied()
            .filter(|other| is_twin(other) && is_near(other))
            .filter(|other| self.type_at(other, node) == self.type_at(name, node))
            .collect()
    }

    /// The type of the Java variable that a name means at `node`.
    fn type_at(&self, name: &str, node: Node<'_>) -> Option<&'a str> {
        let declares = |declaration: &Node<'_>| {
            let is_known = declaration.kind() == "field_declaration" || declaration.end_byte() <= node.start_byte();
            let mut names = parts(*declaration).into_iter().chain([*declaration]).filter_map(|it| field(it, "name"));
            is_known && !is(*declaration, &ROUTINES) && names.any(|own| self.text(own) == name)
        };
        let members = |scope| parts(scope).into_iter().chain(field(scope, "parameters").map(parts).unwrap_or_default());
        let typed = tree::ancestors(node).flat_map(members).filter(|it| field(*it, "type").is_some()).find(declares);
        Some(self.text(field(typed?, "type")?))
    }

    /// The two values in a line of text.
    fn swap_printed(&self, arguments: Node<'_>) -> Option<Splice> {
        let is_value = |node: &Node<'_>| node.kind() == "identifier" && self.variables.contains(self.text(*node));
        let values: Vec<Node<'_>> = tree::descendants(arguments).into_iter().filter(is_value).collect();
        let [first, second] = values[..] else { return None };
        let is_text = self.text(arguments).contains(['"', '\'']) && !self.text(arguments).contains('[');
        (is_text && self.text(first) != self.text(second)).then(|| self.swap(first, second))
    }

    /// Each with the statements that it rewrites.
    fn of_statement(&self, node: Node<'_>) -> Vec<(Splice, Range<usize>)> {
        let is_if = node.kind() == "if_statement";
        if !is_if && !is(node, &["expression_statement", "break_statement", "continue_statement"])
            || !self.stands_alone(node)
        {
            return Vec::new();
        }
        let has_braces = self.sketch.syntax.has_braces;
        let (own, keyword) = (node.byte_range(), |node: Node<'_>| node.start_byte()..node.start_byte() + "if".len());
        let in_loop = tree::ancestors(node).any(|outer| is(outer, &LOOPS));
        let mut changes = Vec::new();
        if !is_if {
            // Without its first value, a Java variable may keep the whole copy from compiling.
            let sets =
                parts(node).first().and_then(|it| tree::sides(*it)).is_some_and(|[_, sign, _]| sign.kind() == "=");
            if !sets || !has_braces || self.sketch.program.language.is_native() {
                changes = mutation::of_statement(node, self.source, self.sketch.syntax);
            }
            let ends_branch = node.kind() == "expression_statement" && node.next_named_sibling().is_none();
            let in_if = tree::ancestors(node).nth(1).is_some_and(|outer| outer.kind() == "if_statement");
            let skips_value =
                tree::ancestors(node).find(|outer| is(*outer, &LOOPS)).is_some_and(|it| self.gives_first_value(it));
            if ends_branch
                && in_if
                && in_loop
                && !skips_value
                && node.parent().is_some_and(|parent| is(parent, &BLOCKS))
            {
                changes.push((own.end..own.end, if has_braces { " continue;" } else { "; continue" }.to_owned()));
            }
            return changes.into_iter().map(|change| (change, own.clone())).collect();
        }
        if field(node, "alternative").is_some() || self.gives_first_value(node) {
            return Vec::new();
        }
        let mut changes = vec![((keyword(node), "while".to_owned()), own)];
        let in_block = node.parent().is_some_and(|parent| is(parent, &BLOCKS));
        let [before, after] = [Node::prev_named_sibling, Node::next_named_sibling].map(|step| {
            let siblings = std::iter::successors(step(&node), step).filter(|sibling| !sibling.is_extra());
            Vec::from_iter(siblings.take_while(|it| in_block && it.kind() == "if_statement" && self.stands_alone(*it)))
        });
        if let Some((&next, last)) = after.first().zip(after.last()).filter(|(next, _)| !self.gives_first_value(**next))
        {
            // The whole row of tests is one unit, since a copy cannot hold units that overlap.
            let both = before.last().unwrap_or(&node).start_byte()..last.end_byte();
            changes.push(((keyword(next), if has_braces { "else if" } else { "elif" }.to_owned()), both.clone()));
            changes.push((self.swap(node, next), both));
        }
        changes
    }
}
