//! The one way to read source: tree-sitter, with a grammar for each language. It takes any text, compilable or not.

pub mod shape;
pub mod tokens;
pub mod tree;

use tree_sitter::{Parser, Tree};

pub struct Syntax {
    grammar: fn() -> tree_sitter::Language,
    /// Blocks have braces, and not only indentation.
    pub has_braces: bool,
}

pub const JAVA: Syntax = Syntax { grammar: || tree_sitter_java_orchard::LANGUAGE.into(), has_braces: true };
pub const PYTHON: Syntax = Syntax { grammar: || tree_sitter_python::LANGUAGE.into(), has_braces: false };
pub const C: Syntax = Syntax { grammar: || tree_sitter_c::LANGUAGE.into(), has_braces: true };
pub const CPP: Syntax = Syntax { grammar: || tree_sitter_cpp::LANGUAGE.into(), has_braces: true };

impl Syntax {
    pub fn parse(&self, text: &str) -> Option<Tree> {
        let mut parser = Parser::new();
        parser.set_language(&(self.grammar)()).ok()?;
        parser.parse(text, None)
    }

    /// A comment that says nothing.
    pub fn empty_comment(&self) -> &'static str {
        if self.has_braces { "/* */" } else { "#" }
    }

    /// A statement that does nothing.
    pub fn empty_statement(&self) -> &'static str {
        if self.has_braces { ";" } else { "pass" }
    }
}

impl Syntax {
    /// The name of the innermost method or function that holds a line.
    pub fn routine_at(&self, text: &str, line: usize) -> Option<String> {
        let parsed = self.parse(text)?;
        let holds =
            |node: &tree_sitter::Node<'_>| (node.start_position().row..=node.end_position().row).contains(&(line - 1));
        let routine = tree::nodes(&parsed).into_iter().rfind(|node| tree::is(*node, &tree::ROUTINES) && holds(node))?;
        Some(text[tree::routine_name(routine)?.byte_range()].to_owned())
    }

    /// The name and the text of each method or function.
    pub fn routines<'a>(&self, text: &'a str) -> Vec<(&'a str, &'a str)> {
        let Some(parsed) = self.parse(text) else { return Vec::new() };
        let named = |node| Some((&text[tree::routine_name(node)?.byte_range()], &text[node.byte_range()]));
        tree::nodes(&parsed).into_iter().filter(|node| tree::is(*node, &tree::ROUTINES)).filter_map(named).collect()
    }
}
