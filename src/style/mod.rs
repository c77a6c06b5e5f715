//! Coding style, judged on a syntax tree, so that code that does not compile is judged too.
//! Each rule's file holds its detection, its reason and its example.

pub mod comments;
pub mod indentation;
pub mod method_comment;
pub mod names;
mod source;
#[cfg(test)]
mod tests;
pub mod whitespace;

use self::source::Source;
use crate::code::Code;
use crate::finding::Finding;
use crate::intake::SourceFile;
use crate::lab::Lab;
use crate::lab::settings::Style;
use crate::program::Place;
use crate::referee::Verdict;
use crate::syntax;

/// With fewer statements of the student's own, a program that does not work shows no style.
const FEWEST_STATEMENTS: usize = 6;

pub struct Rule {
    pub code: Code,
    /// Code that breaks the rule, and the same code mended.
    pub example: [&'static str; 2],
    detect: fn(&Source<'_>, &Style) -> Flaws,
}

pub const RULES: [Rule; 5] = [names::RULE, indentation::RULE, whitespace::RULE, comments::RULE, method_comment::RULE];

#[derive(Default)]
struct Flaws {
    /// The line, from 0, and what to do there.
    found: Vec<(usize, String)>,
    /// How many of the places that the rule looked at are flawed, and how many there are.
    flawed: usize,
    places: usize,
}

impl Flaws {
    fn add(&mut self, row: usize, message: impl Into<String>) {
        self.found.push((row, message.into()));
        self.flawed += 1;
    }
}

/// Adds a credit and findings for each rule that the lab's rubric names.
pub fn judge(lab: &Lab, files: &[&SourceFile], verdict: &mut Verdict) {
    let rules: Vec<&Rule> = RULES.iter().filter(|rule| lab.grades(rule.code.name())).collect();
    if rules.is_empty() {
        return;
    }
    let starter = lab.starter_sources();
    let given: Vec<&str> = starter.iter().flat_map(|file| file.text.lines()).map(str::trim).collect();
    let trees: Vec<_> = files.iter().filter_map(|file| Some((*file, syntax::parse(&file.text)?))).collect();
    let sources: Vec<(&SourceFile, Source<'_>)> =
        trees.iter().map(|(file, tree)| (*file, Source::new(&file.text, tree, &given))).collect();
    if sources.iter().map(|(_, source)| source.own_statements()).sum::<usize>() < FEWEST_STATEMENTS
        && verdict.blocker().is_some()
    {
        return;
    }
    for rule in rules {
        let (mut flawed, mut places) = (0, 0);
        for (file, source) in &sources {
            let mut flaws = (rule.detect)(source, &lab.style);
            (flawed, places) = (flawed + flaws.flawed, places + flaws.places);
            flaws.found.sort_by_key(|(row, _)| *row);
            let finding = |(row, message): (usize, String)| {
                Finding::fault(rule.code, message).at(Some(Place { file: file.path.clone(), line: row + 1 }))
            };
            verdict.findings.extend(flaws.found.into_iter().take(50).map(finding));
        }
        verdict.earn(rule.code.name(), (1.0 - flawed as f64 / places.max(1) as f64 / lab.style.all_lost_at).max(0.0));
    }
}
