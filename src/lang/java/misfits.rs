//! Cuts out of a course's tests what does not compile with a student's code, so that the rest can run. Lines keep their numbers.

use std::collections::BTreeMap;
use std::ops::Range;

use tree_sitter::Node;

use super::Java;
use crate::lang::Language;
use crate::lang::diagnostic::Diagnostic;
use crate::lang::syntax::tree;
use crate::model::source::SourceFile;

const CLASS_BODIES: [&str; 3] = ["class_body", "interface_body", "enum_body_declarations"];

#[derive(Default)]
pub struct Misfits {
    /// For each field, method and import that is cut out, the error behind that.
    causes: BTreeMap<String, String>,
    /// The first error in each file.
    pub of_files: BTreeMap<String, String>,
}

impl Misfits {
    /// False if the file cannot be saved so.
    pub fn cut(&mut self, file: &mut SourceFile, errors: &[&Diagnostic]) -> bool {
        let language: &dyn Language = &Java;
        let Some(parsed) = language.syntax().parse(&file.text) else { return false };
        let mut cuts = BTreeMap::<usize, (usize, String)>::new();
        for error in errors {
            let cause = self.cause_of(error);
            self.of_files.entry(file.path.clone()).or_insert_with(|| cause.clone());
            let node = offset(file, error).and_then(|at| parsed.root_node().descendant_for_byte_range(at, at + 1));
            let Some((range, text)) = node.and_then(|node| self.cut_around(node, &file.text, &cause)) else {
                return false;
            };
            cuts.entry(range.start).or_insert((range.end, text));
        }

        let mut free_until = file.text.len();
        for (start, (end, text)) in cuts.into_iter().rev() {
            // A body that is cut already leaves the rest of its method for the next round.
            if end <= free_until {
                let breaks = "\n".repeat(file.text[start..end].matches('\n').count());
                file.text.replace_range(start..end, &(text + &breaks));
                free_until = start;
            }
        }
        true
    }

    /// An error on something that we have cut out is not the student's to read.
    fn cause_of(&self, error: &Diagnostic) -> String {
        let mut words = error.message.split(|c: char| !c.is_alphanumeric() && c != '_');
        let is_unknown_name = error.code.contains("cant.resolve") || error.code.contains("doesnt.exist");
        let earlier = words.find_map(|word| self.causes.get(word)).filter(|_| is_unknown_name);
        earlier.unwrap_or(&error.message).clone()
    }

    fn cut_around(&mut self, node: Node<'_>, text: &str, cause: &str) -> Option<(Range<usize>, String)> {
        let path: Vec<Node<'_>> = [node].into_iter().chain(tree::ancestors(node)).collect();
        let is_member = |node: &&Node<'_>| {
            let is_in_class = node.parent().is_some_and(|parent| tree::is(parent, &CLASS_BODIES));
            node.kind() == "import_declaration" || (is_in_class && node.kind() != "class_declaration")
        };
        let member = *path.iter().rfind(is_member)?;
        if let Some(body) =
            tree::field(member, "body").filter(|body| path.contains(body) && tree::is(member, &tree::ROUTINES))
        {
            let message = serde_json::Value::from(cause.replace('\\', ""));
            return Some((body.byte_range(), format!("{{ throw nimgrade.Report.misfit({message}); }}")));
        }

        let names = match member.kind() {
            "field_declaration" => {
                tree::parts(member).into_iter().filter_map(|part| tree::field(part, "name")).collect()
            }
            "method_declaration" => Vec::from_iter(tree::field(member, "name")),
            "import_declaration" => Vec::from_iter(tree::descendants(member).pop()),
            _ => return None,
        };
        self.causes.extend(names.into_iter().map(|name| (text[name.byte_range()].to_owned(), cause.to_owned())));
        Some((member.byte_range(), String::new()))
    }
}

fn offset(file: &SourceFile, error: &Diagnostic) -> Option<usize> {
    let line = error.place.as_ref()?.line;
    let start: usize = file.text.split_inclusive('\n').take(line - 1).map(str::len).sum();
    Some(start + file.text[start..].char_indices().nth(error.column? - 1)?.0)
}
