//! Tells code that needs a newer Python, or a package, from a mistake.

use tree_sitter::Node;

use crate::lang::Program;
use crate::lang::diagnostic::Diagnostic;
use crate::lang::syntax::PYTHON;
use crate::lang::syntax::tree::{self, field, is, parts};
use crate::model::subject::Crash;

/// The minor version of the oldest Python 3 that our hosts work with.
pub const OLDEST: u32 = 9;
/// Functions and methods that have come since, which are used without being imported by name.
const NEWER_NAMES: [&str; 20] = [
    "batched",
    "pairwise",
    "override",
    "Self",
    "UTC",
    "StrEnum",
    "bit_count",
    "is_integer",
    "cbrt",
    "exp2",
    "sumprod",
    "fma",
    "binomialvariate",
    "correlation",
    "covariance",
    "linear_regression",
    "aiter",
    "anext",
    "ExceptionGroup",
    "add_note",
];

/// The minor version that a piece of syntax came with, if that is after the oldest.
fn since(node: Node<'_>, source: &str) -> Option<u32> {
    let text = &source[node.byte_range()];
    let has_sign = |sign: &str| node.children(&mut node.walk()).any(|child| child.kind() == sign);
    match node.kind() {
        "match_statement" => Some(10),
        "except_group_clause" => Some(11),
        "except_clause" if has_sign("*") => Some(11),
        "except_clause" if has_sign(",") => Some(14),
        "type_alias_statement" => Some(12),
        _ if field(node, "type_parameters").is_some() => Some(12),
        "string_start" if text.contains(['t', 'T']) => Some(14),
        "interpolation" => {
            let quote = node.parent().map(parts)?.into_iter().find(|part| is(*part, &["string_end"]))?;
            (text.contains(['\\', '\n', '#']) || text.contains(&source[quote.byte_range()])).then_some(12)
        }
        _ => None,
    }
}

/// The grammar knows every Python, so a file that it takes whole, with newer syntax where the error is, is not broken.
pub fn doubt_on_syntax(error: &Diagnostic, program: &Program, minor: u32) -> Option<String> {
    let place = error.place.as_ref()?;
    let source = &program.sources.iter().find(|file| file.path == place.file)?.text;
    let tree = PYTHON.parse(source).filter(|tree| !tree.root_node().has_error())?;
    let on_line = tree::nodes(&tree).into_iter().filter(|node| node.start_position().row + 1 == place.line);
    let needed = on_line.filter_map(|node| since(node, source)).max().filter(|needed| *needed > minor)?;
    Some(format!("It uses syntax of Python 3.{needed}, and this machine has the older Python 3.{minor}."))
}

pub fn doubt_on_crash(crash: &Crash) -> Option<String> {
    let quoted: Vec<&str> = crash.message.split('\'').skip(1).step_by(2).collect();
    let newer = |name: &str| Some(format!("It uses `{name}`, which needs a newer Python than this machine has."));
    match (crash.kind.as_str(), &quoted[..]) {
        ("ModuleNotFoundError", [module, ..]) => {
            Some(format!("It imports `{}`, a package that this machine lacks.", module.split('.').next()?))
        }
        ("ImportError", [name, module, ..])
            if !crash.message.contains("circular") && crash.message.contains("/lib/") =>
        {
            Some(format!("It imports `{name}` from `{module}`, which lacks it in this machine's Python."))
        }
        ("AttributeError", [_, name, ..]) | ("NameError", [name, ..]) if NEWER_NAMES.contains(name) => newer(name),
        ("TypeError", ["type" | "types.GenericAlias", ..]) if crash.message.contains("for |") => newer("X | Y"),
        ("TypeError", _) if crash.message == "zip() takes no keyword arguments" => newer("zip(strict=)"),
        _ => None,
    }
}
