//! Writes the copies: one with a probe at every site, and one with many edits that can each be switched on.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use tree_sitter::Tree;

use super::edits::Edit;
use super::sketch::{SiteKind, Sketch};
use crate::lang::Program;
use crate::lang::diagnostic::Diagnostic;
use crate::lang::syntax::tree::{self, BLOCKS, LOOPS, field, is};
use crate::model::source::SourceFile;

/// In a comment before each edit, with its number, and after it without one.
const MARKER: &str = "nimgrade-edit ";

/// Text to put around a stretch of the source.
struct Wrap {
    bytes: Range<usize>,
    before: String,
    after: String,
    /// The indentation of the stretch, if it moves into a block.
    deepens: Option<String>,
}

impl Wrap {
    fn around(bytes: Range<usize>, before: String, after: impl Into<String>) -> Self {
        Self { bytes, before, after: after.into(), deepens: None }
    }
}

fn deepened(text: &str, indentation: &str) -> String {
    text.replace(&format!("\n{indentation}"), &format!("\n{indentation} "))
}

/// Of two wraps of the same stretch, the earlier goes outside. One that overlaps another's end is left out.
fn woven(text: &str, mut wraps: Vec<Wrap>) -> String {
    wraps.sort_by_key(|wrap| (wrap.bytes.start, Reverse(wrap.bytes.end)));
    let (mut out, mut at, mut open) = (String::new(), 0, Vec::<(&Wrap, usize)>::new());
    for next in wraps.iter().map(Some).chain([None]) {
        let start = next.map_or(text.len(), |wrap| wrap.bytes.start);
        while let Some((wrap, from)) = open.pop_if(|(wrap, _)| wrap.bytes.end <= start) {
            out += &text[std::mem::replace(&mut at, wrap.bytes.end)..wrap.bytes.end];
            if let Some(indentation) = &wrap.deepens {
                let inner = out.split_off(from);
                out += &deepened(&inner, indentation);
            }
            out += &wrap.after;
        }
        out += &text[std::mem::replace(&mut at, start)..start];
        if let Some(wrap) = next.filter(|wrap| open.last().is_none_or(|(outer, _)| wrap.bytes.end <= outer.bytes.end)) {
            out += &wrap.before;
            open.push((wrap, out.len()));
        }
    }
    out
}

/// The number of the edit in a switched copy that a compile error is in.
pub fn edit_at(copy: &Program, error: &Diagnostic) -> Option<usize> {
    let place = error.place.as_ref()?;
    let file = copy.sources.iter().find(|file| file.path == place.file)?;
    file.text.lines().take(place.line).filter_map(|line| line.split_once(MARKER)).last()?.1.parse().ok()
}

impl Sketch<'_> {
    fn copy(&self, wraps: impl Fn(usize) -> Vec<Wrap>) -> Program {
        let (mut copy, probes) = (self.program.clone(), self.probes);
        for (index, file) in copy.sources.iter_mut().enumerate() {
            file.text = woven(&file.text, wraps(index));
            if !self.syntax.has_braces {
                // A lab of calls makes its choice before any probe has run.
                file.text += &format!("\n{}\n", probes.probe.trim_end_matches('.'));
            }
        }
        copy.sources.push(SourceFile { path: probes.probe_file.to_owned(), text: probes.probe_source.to_owned() });
        copy
    }

    /// A copy that reports each site as it runs.
    pub fn traced(&self) -> Program {
        self.copy(|file| self.probes(file))
    }

    fn probes(&self, file: usize) -> Vec<Wrap> {
        let (probe, has_braces) = (self.probes.probe, self.syntax.has_braces);
        let mut wraps = Vec::new();
        for (number, site) in self.sites.iter().enumerate().filter(|(_, site)| site.file == file) {
            let (bytes, at) = (site.bytes.clone(), format!("{probe}at({number})"));
            let node = self.trees[file].root_node().named_descendant_for_byte_range(bytes.start, bytes.end);
            let parent = node.and_then(|node| tree::ancestors(node).find(|outer| outer.byte_range() != bytes));
            let labels = || self.labels.iter().enumerate().filter(|(_, label)| label.site == number);
            match site.role {
                SiteKind::Field => {}
                SiteKind::Loop if parent.is_some_and(|parent| field(parent, "right").is_some()) => {
                    wraps.push(Wrap::around(bytes, format!("({at}, ("), "))[1]"));
                }
                SiteKind::Test | SiteKind::Loop => {
                    wraps.push(Wrap::around(bytes, format!("{probe}test({at}, ("), "))"));
                }
                SiteKind::Statement | SiteKind::Return => {
                    let shown = labels().find(|(_, label)| label.bytes.is_none());
                    let shown = shown.map(|(label, it)| format!("{probe}see({label}, {})", it.text));
                    let after = shown.map(|call| if has_braces { format!("{call};") } else { format!("; {call}") });
                    let is_bare = has_braces && !parent.is_some_and(|parent| is(parent, &BLOCKS));
                    let [open, close] = if is_bare { ["{", "}"] } else { ["", ""] };
                    wraps.push(Wrap::around(bytes, format!("{open}{at}; "), after.unwrap_or_default() + close));
                }
            }
            let operands = labels().filter_map(|(label, it)| Some((label, it.bytes.clone()?)));
            wraps.extend(operands.map(|(label, bytes)| Wrap::around(bytes, format!("{probe}see({label}, "), ")")));
        }
        wraps
    }

    /// A copy in which the choice of an edit's number turns that edit on.
    pub fn switched(&self, edits: &BTreeMap<usize, &Edit>) -> Program {
        self.copy(|file| {
            let mut units = BTreeMap::<_, Vec<_>>::new();
            for (number, edit) in edits.iter().filter(|(_, edit)| edit.file == file) {
                units.entry((!edit.is_statement, edit.unit.start, edit.unit.end)).or_default().push((*number, *edit));
            }
            self.brakes(&self.trees[file]).into_iter().chain(units.values().map(|edits| self.switch(edits))).collect()
        })
    }

    /// An edit often makes a loop endless. Counting its turns stops it far sooner than the clock would.
    fn brakes(&self, parsed: &Tree) -> Vec<Wrap> {
        let (probe, has_braces) = (self.probes.probe, self.syntax.has_braces);
        let loops = tree::descendants(parsed.root_node()).into_iter().filter(|node| is(*node, &LOOPS));
        let brake = |node| match field(node, "right") {
            _ if has_braces => Some(Wrap::around(field(node, "body")?.byte_range(), format!("{{{probe}turn(); "), "}")),
            Some(items) => Some(Wrap::around(items.byte_range(), format!("{probe}each(("), "))")),
            None => Some(Wrap::around(field(node, "condition")?.byte_range(), format!("{probe}turn() and ("), ")")),
        };
        loops.filter_map(brake).collect()
    }

    pub(super) fn braked(&self, code: &str, parsed: &Tree) -> String {
        woven(code, self.brakes(parsed))
    }

    /// For edits of one unit.
    fn switch(&self, edits: &[(usize, &Edit)]) -> Wrap {
        let (probe, has_braces, first) = (self.probes.probe, self.syntax.has_braces, edits[0].1);
        let (source, unit) = (&self.program.sources[first.file].text, first.unit.clone());
        let indentation = source[..unit.start].rsplit('\n').next().unwrap_or("");
        let comment = if has_braces { "//" } else { "#" };
        let branch = |(number, edit): &(usize, &Edit)| {
            // An `if` that has become a loop needs a brake too.
            let new = match (edit.new.as_str(), has_braces) {
                ("while", true) => format!("for (;; {probe}turn()) if"),
                ("while", false) => format!("while {probe}turn() and"),
                (new, _) => new.to_owned(),
            };
            let leave = if edit.new == "while" && has_braces { " else break;" } else { "" };
            let text = [&source[unit.start..edit.bytes.start], &new, &source[edit.bytes.end..unit.end], leave].concat();
            let (on, [start, end]) = (
                format!("{probe}on({number})"),
                [number.to_string(), String::new()].map(|it| format!("\n{comment}{MARKER}{it}\n")),
            );
            match (first.is_statement, has_braces) {
                (true, true) => format!("if ({on}) {{{start}{text}{end}}} else "),
                (true, false) => {
                    format!("if {on}:{start}{indentation} {}{end}{indentation}el", deepened(&text, indentation))
                }
                (false, true) => format!("{on} ? ({start}{text}{end}) : "),
                (false, false) => format!("({start}{text}{end}) if {on} else "),
            }
        };
        let branches: String = edits.iter().map(branch).collect();
        match (first.is_statement, has_braces) {
            (true, true) => Wrap::around(unit, format!("{{{branches}{{"), "}}"),
            (true, false) => Wrap {
                deepens: Some(indentation.to_owned()),
                ..Wrap::around(unit, format!("{branches}se:\n{indentation} "), "")
            },
            (false, _) => Wrap::around(unit, format!("({branches}("), "))"),
        }
    }
}
