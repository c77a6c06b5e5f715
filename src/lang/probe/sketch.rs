//! A program's statements and tests, with the names that each uses and changes.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use tree_sitter::{Node, Tree};

use super::Probes;
use crate::lang::Program;
use crate::lang::c::oracle::is_distribution;
use crate::lang::syntax::Syntax;
use crate::lang::syntax::tree::{self, ASSIGNMENTS, COMPARISONS, LOOPS, ROUTINES, STATEMENTS, field, is, parts};
use crate::model::source::SourceFile;

/// Beyond these a program is no first-year lab, and the search would take too long.
const MOST_BYTES: usize = 60_000;
const MOST_DEPTH: usize = 200;
const LONGEST_LABEL: usize = 30;
const PRINTERS: [&str; 9] = ["puts", "putchar", "fprintf", "print", "println", "printf", "format", "write", "input"];
const DRAWERS: [&str; 8] = ["rand", "random", "randint", "randrange", "choice", "shuffle", "sample", "uniform"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SiteKind {
    Statement,
    Return,
    Test,
    /// The test of a loop, or what a `for` goes through.
    Loop,
    /// A Java field's first value, which has no probe.
    Field,
}

/// A statement or a test.
pub struct Site {
    /// Among the program's sources.
    pub file: usize,
    pub lines: Range<usize>,
    pub role: SiteKind,
    /// The method or function that it is in.
    pub routine: String,
    pub uses: BTreeSet<String>,
    pub changes: BTreeSet<String>,
    /// The test that decides whether it runs.
    pub guard: Option<usize>,
    pub prints: bool,
    pub draws: bool,
    /// It does arithmetic, and does not only pass values on.
    pub computes: bool,
    pub(super) bytes: Range<usize>,
}

impl Site {
    pub fn has_probe(&self) -> bool {
        self.role != SiteKind::Field
    }

    pub fn is_test(&self) -> bool {
        matches!(self.role, SiteKind::Test | SiteKind::Loop)
    }
}

/// An expression whose value is reported.
pub struct Watch {
    pub site: usize,
    pub text: String,
    /// `None` for what the site assigns to, which is reported after it.
    pub(super) bytes: Option<Range<usize>>,
}

impl Watch {
    pub fn is_compared(&self) -> bool {
        self.bytes.is_some()
    }
}

pub struct Sketch<'a> {
    pub program: &'a Program,
    pub syntax: &'static Syntax,
    pub probes: &'static Probes,
    pub sites: Vec<Site>,
    pub labels: Vec<Watch>,
    pub(super) trees: Vec<Tree>,
}

impl<'a> Sketch<'a> {
    /// `None` in a language without probes, and for source that cannot be parsed or is too large.
    pub fn of(program: &'a Program) -> Option<Self> {
        let (syntax, probes) = (program.language.syntax(), program.language.probes()?);
        if program.sources.iter().map(|file| file.text.len()).sum::<usize>() > MOST_BYTES {
            return None;
        }
        let is_usable = |tree: &Tree| !tree.root_node().has_error() && depth(tree) <= MOST_DEPTH;
        let trees = program.sources.iter().map(|file| syntax.parse(&file.text).filter(is_usable));
        let trees: Vec<Tree> = trees.collect::<Option<_>>()?;
        let mut sketch = Self { program, syntax, probes, sites: Vec::new(), labels: Vec::new(), trees: Vec::new() };
        let mut parameters = BTreeMap::new();
        for (file, tree) in trees.iter().enumerate() {
            sketch.walk(file, tree.root_node(), "", None, &mut parameters);
        }
        for site in &mut sketch.sites {
            // A call gives the parameters their values.
            site.changes.extend(site.uses.iter().filter_map(|name| parameters.get(name)).flatten().cloned());
        }
        Some(Self { trees, ..sketch })
    }

    pub fn file_of(&self, site: usize) -> &'a SourceFile {
        &self.program.sources[self.sites[site].file]
    }

    pub fn source_of(&self, site: usize) -> &'a str {
        &self.file_of(site).text[self.sites[site].bytes.clone()]
    }

    pub(super) fn text(&self, file: usize, node: Node<'_>) -> &'a str {
        &self.program.sources[file].text[node.byte_range()]
    }

    pub(super) fn names(&self, file: usize, node: Node<'_>) -> BTreeSet<String> {
        let names = tree::descendants(node).into_iter().filter(|inner| inner.kind() == "identifier");
        names.map(|name| self.text(file, name).to_owned()).collect()
    }

    fn walk(
        &mut self,
        file: usize,
        node: Node<'_>,
        routine: &str,
        guard: Option<usize>,
        parameters: &mut BTreeMap<String, BTreeSet<String>>,
    ) {
        let name = is(node, &ROUTINES).then(|| tree::routine_name(node)).flatten().map(|name| self.text(file, name));
        if let Some((name, list)) = name.zip(name.and_then(|_| tree::parameters(node))) {
            parameters.entry(name.to_owned()).or_default().extend(self.names(file, list));
        }
        let (routine, mut guard) = name.map_or((routine, guard), |name| (name, None));
        let range = field(node, "right").filter(|_| is(node, &LOOPS) && !self.syntax.has_braces);
        let is_global = node.kind() == "declaration" && routine.is_empty();
        if let Some(test) = tree::condition(node).or(range) {
            // A probe would hide from javac that the loop never ends, or what `instanceof` has declared.
            let declares = |inner: &Node<'_>| inner.kind() == "instanceof_expression";
            if !tree::is_literal(test) && !tree::descendants(test).iter().any(declares) {
                self.add(file, test, if is(node, &LOOPS) { SiteKind::Loop } else { SiteKind::Test }, routine, guard);
                guard = Some(self.sites.len() - 1);
                let counters = field(node, "left").or_else(|| field(node, "update")).map(|it| self.names(file, it));
                self.sites
                    .last_mut()
                    .into_iter()
                    .for_each(|site| site.changes.extend(counters.clone().unwrap_or_default()));
            }
        } else if node.kind() == "preproc_def" {
            let is_number = |value: Node<'_>| self.text(file, value).trim().parse::<f64>().is_ok();
            if let Some((name, _)) = field(node, "name").zip(field(node, "value")).filter(|(_, it)| is_number(*it)) {
                self.add(file, name, SiteKind::Field, routine, None);
                self.sites.last_mut().into_iter().for_each(|site| site.changes = std::mem::take(&mut site.uses));
            }
        } else if is_global || node.kind() == "field_declaration" {
            // In C it may only announce a function or a variable.
            if self.program.language.is_native() && !self.text(file, node).contains('=') {
                return;
            }
            return self.add(file, node, SiteKind::Field, routine, None);
        } else if is(node, &STATEMENTS)
            && can_be_probed(node)
            && !(self.program.language.is_native() && routine.is_empty())
        {
            self.add(
                file,
                node,
                if node.kind() == "return_statement" { SiteKind::Return } else { SiteKind::Statement },
                routine,
                guard,
            );
        }
        parts(node).into_iter().for_each(|part| self.walk(file, part, routine, guard, parameters));
    }

    fn add(&mut self, file: usize, node: Node<'_>, role: SiteKind, routine: &str, guard: Option<usize>) {
        let (site, inside) = (self.sites.len(), tree::descendants(node));
        let targets: Vec<Node<'_>> = inside.iter().copied().filter_map(target).collect();
        let receiver =
            parts(node).first().and_then(|call| tree::callee(*call)?.1).filter(|_| role == SiteKind::Statement);
        let calls = |names: &[&str]| {
            inside.iter().filter_map(|call| tree::callee(*call)).any(|(name, _)| names.contains(&self.text(file, name)))
        };
        let prints = calls(&PRINTERS) || self.text(file, node).contains("cout");
        // A Scanner's `nextInt` takes no bound.
        let draws =
            calls(&DRAWERS) || self.text(file, node).split("nextInt(").skip(1).any(|rest| !rest.starts_with(')'));
        let called = || inside.iter().filter_map(|call| tree::callee(*call)).map(|(name, _)| self.text(file, name));
        let draws = draws || called().any(|name| is_distribution(name, &self.program.sources[file].text));
        let changed = targets.iter().copied().chain(receiver.filter(|_| !prints));
        let mut changes: BTreeSet<String> = changed.flat_map(|target| self.names(file, variable(target))).collect();
        changes.extend((role == SiteKind::Return).then(|| routine.to_owned()));
        let mut uses = self.names(file, node);
        uses.retain(|name| name != "self");

        let is_short =
            |node: &Node<'_>| node.byte_range().len() <= LONGEST_LABEL && !self.text(file, *node).contains('\n');
        let label = |node: Node<'_>, bytes| Watch { site, text: self.text(file, node).to_owned(), bytes };
        let labels: Vec<Watch> = match (role, &targets[..]) {
            (SiteKind::Test | SiteKind::Loop | SiteKind::Return, _) => {
                let operands = inside.iter().flat_map(|inner| self.operands(file, *inner));
                let operands = operands.filter(|operand| !tree::is_literal(*operand)).filter(is_short);
                operands.map(|operand| label(operand, Some(operand.byte_range()))).collect()
            }
            (SiteKind::Statement, [target]) if is_short(target) && is_assigned_by(*target, node) => {
                let has_effect = self.text(file, *target).contains(['(', '+', '-', ',']);
                Vec::from_iter((!has_effect).then(|| label(*target, None)))
            }
            _ => Vec::new(),
        };
        self.labels.extend(labels);
        let (lines, bytes) = (node.start_position().row + 1..node.end_position().row + 2, node.byte_range());
        self.sites.push(Site {
            file,
            lines,
            role,
            routine: routine.to_owned(),
            uses,
            changes,
            guard,
            prints,
            draws,
            computes: inside.iter().copied().any(is_arithmetic),
            bytes,
        });
    }

    /// What a comparison compares.
    fn operands<'t>(&self, file: usize, node: Node<'t>) -> Vec<Node<'t>> {
        match (tree::sides(node), tree::callee(node)) {
            _ if node.kind() == "comparison_operator" => parts(node),
            (Some([left, sign, right]), _) if COMPARISONS.contains(&sign.kind()) => vec![left, right],
            (_, Some((name, Some(object)))) if self.text(file, name).starts_with("equals") => {
                let is_variable =
                    self.text(file, object).starts_with(char::is_lowercase) && object.kind() == "identifier";
                Vec::from_iter(is_variable.then_some(object))
            }
            _ => Vec::new(),
        }
    }
}

fn depth(tree: &Tree) -> usize {
    let (mut deepest, mut waiting) = (0, vec![(tree.root_node(), 0)]);
    while let Some((node, depth)) = waiting.pop() {
        deepest = deepest.max(depth);
        waiting.extend(parts(node).into_iter().map(|part| (part, depth + 1)));
    }
    deepest
}

/// Not a docstring, the start of a `for`, or the value of a `case … ->`.
pub(super) fn can_be_probed(statement: Node<'_>) -> bool {
    let is_part_of_parent = |parent: Node<'_>| match parent.kind() {
        "for_statement" | "for_range_loop" => field(parent, "body") != Some(statement),
        kind => ["switch_rule", "condition_clause", "init_statement"].contains(&kind),
    };
    !tree::is_docstring(statement) && !statement.parent().is_some_and(is_part_of_parent)
}

/// A `+` or `%` with a string in it only puts text together.
fn is_arithmetic(node: Node<'_>) -> bool {
    let has_text = || tree::descendants(node).iter().any(|inner| inner.kind().starts_with("string"));
    tree::sides(node)
        .is_some_and(|[_, sign, _]| ["+", "-", "*", "/", "//", "%", "**"].contains(&sign.kind()) && !has_text())
}

/// What an assignment assigns to.
fn target(node: Node<'_>) -> Option<Node<'_>> {
    match node.kind() {
        "variable_declarator" => field(node, "value").and(field(node, "name")),
        "init_declarator" => Some(tree::declared(node)),
        // As in `scanf("%d", &age)` and `cin >> age`.
        "pointer_expression" => {
            field(node, "argument").filter(|_| field(node, "operator").is_some_and(|it| it.kind() == "&"))
        }
        "binary_expression" => field(node, "right")
            .filter(|it| !tree::is_literal(*it) && field(node, "operator").is_some_and(|it| it.kind() == ">>")),
        "update_expression" => parts(node).first().copied(),
        _ => field(node, "right").and(field(node, "left")).filter(|_| is(node, &ASSIGNMENTS)),
    }
}

fn is_assigned_by(target: Node<'_>, statement: Node<'_>) -> bool {
    tree::ancestors(target).nth(1) == Some(statement)
}

/// `marks` for `this.marks[at]`.
fn variable(target: Node<'_>) -> Node<'_> {
    let inner = ["array", "argument", "value", "field", "attribute"].iter().find_map(|name| field(target, name));
    inner.map_or(target, variable)
}
