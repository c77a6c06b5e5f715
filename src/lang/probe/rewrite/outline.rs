//! A method or function as nested statements, in a form that is the same for every language.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use tree_sitter::{Node, Tree};

use crate::base::text::indentation;
use crate::lang::mutation::Splice;
use crate::lang::syntax::tree::{self, BLOCKS, LOOPS, ROUTINES, STATEMENTS, field, is, parts};

const STRINGS: [&str; 4] = ["string", "string_literal", "char_literal", "character_literal"];

/// A name, a number, a sign or a whole string.
pub struct Word {
    pub bytes: Range<usize>,
    /// The program itself has chosen this name, for a variable or a field.
    pub is_name: bool,
    /// It declares a variable, and gives it no value.
    pub is_unset: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Family {
    Simple,
    Loop,
    /// Each arm of an `if` is a statement of its own.
    Branch,
}

pub struct Statement {
    pub family: Family,
    pub bytes: Range<usize>,
    /// All of it but its block.
    pub head: Range<usize>,
    pub block: Block,
    /// How many statements it is, with those inside it.
    pub size: usize,
}

#[derive(Default)]
pub struct Block {
    pub statements: Vec<Statement>,
    /// It has braces or lines of its own, so that a statement can be added.
    pub has_room: bool,
}

impl Block {
    pub fn size(&self) -> usize {
        self.statements.iter().map(|statement| statement.size).sum()
    }

    /// It and all inside it.
    pub fn blocks(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.statements.iter().flat_map(|statement| statement.block.blocks())).collect()
    }
}

pub struct Routine {
    pub name: String,
    /// The whole file.
    pub source: Arc<str>,
    pub bytes: Range<usize>,
    pub body_bytes: Range<usize>,
    pub body: Block,
    pub parameters: Vec<String>,
    /// The variables and fields that its file declares outside any routine.
    pub globals: BTreeSet<String>,
    /// Of its body.
    pub words: Vec<Word>,
    pub comments: Vec<Range<usize>>,
}

impl Routine {
    /// Without those that are inside another, or that cannot stand twice in a copy.
    pub fn all_in(source: &str, tree: &Tree) -> Vec<Self> {
        let (nodes, source) = (tree::descendants(tree.root_node()), Arc::<str>::from(source));
        let names: BTreeSet<&str> =
            nodes.iter().flat_map(|it| named_by(*it)).map(|it| &source[it.byte_range()]).collect();
        let is_outermost =
            |node: &Node<'_>| is(*node, &ROUTINES) && !tree::ancestors(*node).any(|it| is(it, &ROUTINES));
        let outside = nodes.iter().filter(|node| !tree::ancestors(**node).any(|it| is(it, &ROUTINES)));
        let globals =
            BTreeSet::from_iter(outside.flat_map(|it| named_by(*it)).map(|it| source[it.byte_range()].to_owned()));
        nodes
            .iter()
            .copied()
            .filter(is_outermost)
            .filter_map(|node| Self::of(node, &source, &names, &globals))
            .collect()
    }

    fn of(node: Node<'_>, source: &Arc<str>, names: &BTreeSet<&str>, globals: &BTreeSet<String>) -> Option<Self> {
        const UNREPEATABLE: [&str; 5] =
            ["constructor_body", "global_statement", "nonlocal_statement", "yield", "labeled_statement"];
        let body = field(node, "body")?;
        if tree::descendants(body).into_iter().any(|inner| is(inner, &UNREPEATABLE)) {
            return None;
        }

        let text = |node: Node<'_>| source[node.byte_range()].to_owned();
        let mut words = Vec::new();
        read_words(body, &|word| names.contains(&source[word.byte_range()]), &mut words);
        let routine = Self {
            name: text(tree::routine_name(node)?),
            source: source.clone(),
            bytes: node.byte_range(),
            body_bytes: body.byte_range(),
            body: block(body, source),
            parameters: named_by(tree::parameters(node)?).into_iter().map(text).collect(),
            globals: globals.clone(),
            words,
            comments: comments(body),
        };
        routine.body.has_room.then_some(routine)
    }

    pub fn text(&self, bytes: &Range<usize>) -> &str {
        &self.source[bytes.clone()]
    }

    /// The places of the words in a stretch of the source.
    pub fn words_in(&self, bytes: &Range<usize>) -> Range<usize> {
        let first_from = |at: usize| self.words.partition_point(|word| word.bytes.start < at);
        first_from(bytes.start)..first_from(bytes.end)
    }

    pub fn spellings(&self) -> Vec<&str> {
        self.words.iter().map(|word| self.text(&word.bytes)).collect()
    }

    /// In the order in which they first come.
    pub fn names(&self) -> Vec<&str> {
        let used = self.words.iter().filter(|word| word.is_name).map(|word| self.text(&word.bytes));
        let mut seen = BTreeSet::new();
        self.parameters.iter().map(String::as_str).chain(used).filter(|name| seen.insert(*name)).collect()
    }

    /// Of the line on which a statement starts.
    pub fn indentation(&self, statement: &Statement) -> &str {
        let line = self.source[..statement.bytes.start].rsplit('\n').next().unwrap_or("");
        indentation(line)
    }

    /// Adds code that has no indentation of its own, as the statement at that place in a block.
    pub fn insertion(&self, block: &Block, at: usize, code: &str) -> Option<Splice> {
        let neighbour = block.statements.get(at).or(block.statements.last()).filter(|_| block.has_room)?;
        let line_break = format!("\n{}", self.indentation(neighbour));
        let (code, Range { start, end }) = (code.replace('\n', &line_break), neighbour.bytes.clone());
        Some(if at < block.statements.len() {
            (start..start, code + &line_break)
        } else {
            (end..end, line_break + &code)
        })
    }

    /// Code that starts where `statement` does, without that statement's indentation.
    pub fn unindented(&self, statement: &Statement, code: &str) -> String {
        code.replace(&format!("\n{}", self.indentation(statement)), "\n")
    }
}

/// The variables and fields that a node brings into being.
fn named_by(node: Node<'_>) -> Vec<Node<'_>> {
    let holders = match node.kind() {
        "parameters" | "formal_parameters" | "parameter_list" | "lambda_parameters" => parts(node),
        "assignment" | "for_statement" | "for_in_clause" => Vec::from_iter(field(node, "left")),
        "variable_declarator" | "enhanced_for_statement" | "preproc_def" => Vec::from_iter(field(node, "name")),
        "declaration" | "for_range_loop" => node.children_by_field_name("declarator", &mut node.walk()).collect(),
        _ => Vec::new(),
    };
    let names = |holder| match tree::declared(holder) {
        _ if holder.kind() == "function_declarator" => Vec::new(),
        several if several.kind().contains("pattern") => parts(several),
        typed if typed.kind() == "typed_parameter" => parts(typed),
        one => vec![field(one, "name").or(field(one, "attribute")).unwrap_or(one)],
    };
    holders.into_iter().flat_map(names).filter(|name| name.kind() == "identifier").collect()
}

/// The variables that a routine uses and does not declare.
pub fn foreign_names<'a>(routine: Node<'_>, source: &'a str) -> BTreeSet<&'a str> {
    let (nodes, text) = (tree::descendants(routine), |node: Node<'_>| &source[node.byte_range()]);
    let declared = BTreeSet::from_iter(nodes.iter().flat_map(|node| named_by(*node)).map(text));
    let is_variable = |node: &Node<'_>| node.kind() == "identifier" && !is_called(*node);
    nodes.into_iter().filter(is_variable).map(text).filter(|name| !declared.contains(name)).collect()
}

fn comments(body: Node<'_>) -> Vec<Range<usize>> {
    let children = tree::descendants(body).into_iter().flat_map(|node| Vec::from_iter(node.children(&mut node.walk())));
    children.filter(tree::is_comment).map(|comment| comment.byte_range()).collect()
}

fn is_called(name: Node<'_>) -> bool {
    tree::ancestors(name).take(2).any(|call| tree::callee(call).is_some_and(|(called, _)| called == name))
}

fn read_words(node: Node<'_>, is_named: &dyn Fn(Node<'_>) -> bool, words: &mut Vec<Word>) {
    if node.child_count() > 0 && !is(node, &STRINGS) {
        let mut cursor = node.walk();
        let children = node.children(&mut cursor).filter(|child| !child.is_extra());
        return children.for_each(|child| read_words(child, is_named, words));
    }

    let is_name = node.kind() == "identifier" && is_named(node) && !is_called(node);
    let is_unset = is_name && node.parent().is_some_and(|parent| parent.kind() == "declaration");
    words.push(Word { bytes: node.byte_range(), is_name, is_unset });
}

fn block(node: Node<'_>, source: &str) -> Block {
    let inside = if is(node, &BLOCKS) { parts(node) } else { vec![node] };
    let starts_line = source[..node.start_byte()].rsplit('\n').next().is_some_and(|before| before.trim().is_empty());
    let has_room = is(node, &BLOCKS) && (starts_line || source[node.byte_range()].starts_with('{'));
    let mut statements = Vec::new();
    for part in inside.into_iter().filter(|part| !tree::is_docstring(*part)) {
        read_statement(part, part.start_byte(), source, &mut statements);
    }
    Block { statements, has_room }
}

/// `start` is before the node where an `else` leads to it.
fn read_statement(node: Node<'_>, start: usize, source: &str, statements: &mut Vec<Statement>) {
    let (family, body) = match node.kind() {
        "if_statement" | "elif_clause" => (Family::Branch, field(node, "consequence")),
        kind if is(node, &LOOPS) && kind != "do_statement" => (Family::Loop, field(node, "body")),
        _ => (Family::Simple, None),
    };
    let Some(body) = body else {
        let size = tree::descendants(node).into_iter().filter(|inner| is(*inner, &STATEMENTS)).count().max(1);
        let bytes = node.byte_range();
        return statements.push(Statement { family, head: bytes.clone(), bytes, block: Block::default(), size });
    };

    statements.push(compound(family, start, body, source));
    for alternative in node.children_by_field_name("alternative", &mut node.walk()) {
        // Java's `else` is a word before its statement, and the others' is a clause around it.
        let word = alternative.prev_sibling().filter(|before| before.kind() == "else");
        let start = word.unwrap_or(alternative).start_byte();
        match if alternative.kind() == "else_clause" { parts(alternative).pop() } else { Some(alternative) } {
            Some(next) if is(next, &["if_statement", "elif_clause"]) => read_statement(next, start, source, statements),
            Some(body) => statements.push(compound(Family::Branch, start, body, source)),
            None => {}
        }
    }
}

fn compound(family: Family, start: usize, body: Node<'_>, source: &str) -> Statement {
    let before = std::iter::successors(body.prev_sibling(), Node::prev_sibling).find(|it| !it.is_extra());
    let block = block(body, source);
    let head = start..before.map_or(start, |before| before.end_byte());
    Statement { family, bytes: start..body.end_byte(), head, size: 1 + block.size(), block }
}
