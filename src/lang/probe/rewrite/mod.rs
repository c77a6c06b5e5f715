//! Other versions of a routine, each a few statements away from the student's.

mod borrow;
mod moves;
mod outline;
mod renaming;
#[cfg(test)]
mod tests;

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use tree_sitter::Node;

use self::borrow::Comparison;
use self::outline::{Routine, Statement};
use super::{Edit, Sketch};
use crate::base::text::code_words;
use crate::lang::Program;
use crate::lang::mutation::Splice;
use crate::lang::syntax::tree::{self, LOOPS, is, parts};
use crate::model::suspect::Lender;

/// The source of all versions together, which one copy must hold.
const MOST_BYTES: usize = 70_000;
const MOST_VERSIONS: usize = 300;
const NEAREST_DONORS: usize = 10;
/// Changes are combined only where there are so few, since they are otherwise two different designs.
const MOST_COMBINED: usize = 7;
/// A borrowed change of more words is no slip of the pen.
const SMALL_WORDS: usize = 4;

const STANDARD_NAMES: [&str; 6] = ["EOF", "stdin", "Math", "Integer", "Character", "String"];

/// A right program, which may lend its statements.
pub struct Donor {
    lender: Lender,
    language: &'static str,
    routines: Vec<Routine>,
}

impl Donor {
    pub fn of(program: &Program, lender: Lender) -> Option<Self> {
        let routines = Sketch::of(program)?.routines().into_iter().map(|(_, routine)| routine).collect();
        Some(Self { lender, language: program.language.name(), routines })
    }
}

/// To one or more statements of a routine.
#[derive(Clone)]
struct Change {
    splices: Vec<Splice>,
    statements: usize,
    words: usize,
}

impl Change {
    fn mentions(&self, name: &str) -> bool {
        self.splices.iter().any(|(_, code)| mentions(code, name))
    }

    fn without(routine: &Routine, statement: &Statement) -> Self {
        let (bytes, statements) = (statement.bytes.clone(), statement.size);
        Self { words: routine.words_in(&bytes).len(), splices: vec![(bytes, String::new())], statements }
    }
}

fn mentions(code: &str, name: &str) -> bool {
    code_words(code).any(|word| word == name)
}

/// Changes that are tried together.
struct Proposal<'a> {
    file: usize,
    routine: &'a Routine,
    changes: Vec<Change>,
    lender: Option<Lender>,
    /// Where there is not room for all, the lower go first.
    rank: usize,
}

impl Proposal<'_> {
    fn total(&self, of: fn(&Change) -> usize) -> usize {
        self.changes.iter().map(of).sum()
    }

    /// The routine's text, with the changes made.
    fn text(&self) -> String {
        let start = self.routine.bytes.start;
        let splices = self.changes.iter().flat_map(|change| change.splices.clone());
        let mut splices = Vec::from_iter(splices.map(|(bytes, new)| (bytes.start - start..bytes.end - start, new)));
        splices.sort_by_key(|(bytes, _)| (bytes.start, bytes.end));
        tree::replaced(self.routine.text(&self.routine.bytes), splices)
    }
}

/// A routine as it might be.
pub struct Version {
    pub statements: usize,
    pub lender: Option<Lender>,
    /// How many edits it is, if each is small.
    pub small_edits: Option<usize>,
    /// For a switched copy, with a brake in each loop.
    pub edit: Edit,
    words: usize,
    bytes: Range<usize>,
    text: String,
}

/// Where to look, and how far.
pub struct Focus<'a> {
    /// The routine that is called, in a lab of calls.
    pub member: Option<&'a str>,
    /// The text of the lines that are suspected.
    pub suspects: Vec<&'a str>,
    pub most_statements: usize,
}

impl Sketch<'_> {
    /// The smallest first. Some will not compile.
    pub fn versions(&self, focus: &Focus<'_>, donors: &[&Donor]) -> Vec<Version> {
        let (routines, edits) = (self.routines(), self.edits());
        let mut proposals = Vec::new();
        for (file, routine) in reached(&routines, focus.member) {
            proposals.extend(self.own_proposals(*file, routine, &edits, focus));
            proposals.extend(self.borrowed_proposals(*file, routine, donors, &routines));
        }
        proposals.sort_by_key(|proposal| (proposal.rank, proposal.lender));

        let (mut versions, mut seen, mut bytes) = (Vec::new(), HashSet::new(), 0);
        for statements in 1..=focus.most_statements {
            // Single changes may take half of the room, and each larger size an even part of the rest.
            let share = |all: usize| all * (statements + 1) / (focus.most_statements + 1);
            for proposal in proposals.iter().filter(|it| it.total(|change| change.statements) == statements) {
                if bytes >= share(MOST_BYTES) || versions.len() >= share(MOST_VERSIONS) {
                    break;
                }
                let text = proposal.text();
                let is_new = seen.insert(
                    Vec::from_iter(text.lines().map(|line| line.trim_end()).filter(|line| !line.is_empty())).join("\n"),
                );
                let version = is_new.then(|| self.version(proposal, text)).flatten();
                bytes += version.as_ref().map_or(0, |version| version.text.len());
                versions.extend(version);
            }
        }
        versions.sort_by_key(|version| (version.statements, version.words, version.lender));
        versions
    }

    /// The program with one routine replaced.
    pub fn with(&self, version: &Version) -> Program {
        let mut program = self.program.clone();
        program.sources[version.edit.file].text.replace_range(version.bytes.clone(), &version.text);
        program
    }

    /// Each with its file.
    fn routines(&self) -> Vec<(usize, Routine)> {
        let files = self.program.sources.iter().zip(&self.trees).enumerate();
        files
            .flat_map(|(at, (file, tree))| Routine::all_in(&file.text, tree).into_iter().map(move |it| (at, it)))
            .collect()
    }

    fn own_proposals<'a>(
        &self,
        file: usize,
        routine: &'a Routine,
        edits: &[Edit],
        focus: &Focus<'_>,
    ) -> Vec<Proposal<'a>> {
        const FAR: usize = 40;
        let body = &routine.body_bytes;
        let inside =
            edits.iter().filter(|it| it.file == file && body.start <= it.bytes.start && it.bytes.end <= body.end);
        let small =
            inside.map(|it| Change { splices: vec![(it.bytes.clone(), it.new.clone())], statements: 1, words: 1 });
        let is_suspected = |(bytes, _): &Splice| {
            let start = routine.source[..bytes.start].rfind('\n').map_or(0, |at| at + 1);
            routine.source[start..].lines().next().is_some_and(|line| focus.suspects.contains(&line.trim()))
        };
        let proposal = |change: Change, rank: usize| {
            let rank = if change.splices.iter().any(is_suspected) { 0 } else { rank };
            Proposal { file, routine, changes: vec![change], lender: None, rank }
        };
        let moves = moves::all(routine, self.syntax.has_braces).into_iter().map(|change| proposal(change, FAR / 2));
        small.map(|change| proposal(change, FAR)).chain(moves).collect()
    }

    fn borrowed_proposals<'a>(
        &self,
        file: usize,
        routine: &'a Routine,
        donors: &[&Donor],
        all: &[(usize, Routine)],
    ) -> Vec<Proposal<'a>> {
        let (mut proposals, mut compared) = (Vec::new(), Vec::new());
        let is_twin =
            |other: &&Routine| other.name == routine.name && other.parameters.len() == routine.parameters.len();
        for donor in donors.iter().filter(|donor| donor.language == self.program.language.name()) {
            let Some(twin) = donor.routines.iter().find(is_twin) else { continue };
            let (comparison, lender) = (Comparison::new(routine, twin), Some(donor.lender));
            let anywhere = comparison.guard().into_iter().chain(comparison.formats());
            proposals.extend(anywhere.map(|change| Proposal { file, routine, changes: vec![change], lender, rank: 1 }));
            // A far shorter solution would only go around the student's work.
            if 2 * twin.body.size() >= routine.body.size() {
                let mut differences = comparison.differences();
                let lacking =
                    Vec::from_iter(donor.routines.iter().filter(|it| all.iter().all(|(_, own)| own.name != it.name)));
                differences.changes.retain(|change| !lacking.iter().any(|helper| change.mentions(&helper.name)));
                compared.push((differences, lender));
            }
        }

        compared.sort_by_key(|(differences, _)| differences.distance);
        for (differences, lender) in compared.into_iter().take(NEAREST_DONORS) {
            let subsets = subsets(&differences.changes).into_iter();
            proposals.extend(subsets.map(|changes| Proposal {
                file,
                routine,
                changes,
                lender,
                rank: differences.distance,
            }));
        }
        // Nor may it go around a helper of the student's.
        let helpers = Vec::from_iter(
            all.iter()
                .map(|(_, it)| it.name.as_str())
                .filter(|name| *name != routine.name && mentions(routine.text(&routine.body_bytes), name)),
        );
        let keeps_helpers = |text: String| helpers.iter().all(|name| mentions(&text, name));
        proposals.retain(|proposal| helpers.is_empty() || keeps_helpers(proposal.text()));
        // What changes more than it keeps is another program, and no fix.
        proposals.retain(|proposal| proposal.total(|change| change.words) <= routine.words.len());
        proposals
    }

    fn version(&self, proposal: &Proposal<'_>, text: String) -> Option<Version> {
        let Proposal { file, routine, changes, lender, .. } = proposal;
        let parsed = self.syntax.parse(&text).filter(|parsed| !parsed.root_node().has_error())?;
        let own = self.trees[*file].root_node().descendant_for_byte_range(routine.bytes.start, routine.bytes.end)?;
        let returns = |node| tree::descendants(node).into_iter().filter(|it| it.kind() == "return_statement").count();
        // javac would put the error for a missing `return` outside the version, and so refuse the whole copy.
        let must_return = self.syntax.has_braces && !self.program.language.is_native();
        if flaws(parsed.root_node(), &text) > flaws(own, &routine.source)
            || must_return && returns(parsed.root_node()) < returns(own)
        {
            return None;
        }

        // A compiler names each undeclared variable only once, so every version that lacks it would cost a build.
        let known = outline::foreign_names(own, &routine.source);
        let is_unknown =
            |name: &&str| !known.contains(name) && !STANDARD_NAMES.contains(name) && !routine.globals.contains(*name);
        if self.syntax.has_braces && outline::foreign_names(parsed.root_node(), &text).iter().any(is_unknown) {
            return None;
        }

        let body = self.braked(&text, &parsed).split_off(routine.body_bytes.start - routine.bytes.start);
        let is_small = |change: &Change| change.words <= SMALL_WORDS;
        Some(Version {
            statements: proposal.total(|change| change.statements),
            words: proposal.total(|change| change.words),
            lender: *lender,
            small_edits: changes.iter().all(is_small).then_some(changes.len()),
            edit: Edit::of_block(*file, routine.body_bytes.clone(), body),
            bytes: routine.bytes.clone(),
            text,
        })
    }
}

/// The member and all that it calls. Without a member, or if it is not found, every routine.
fn reached<'a>(routines: &'a [(usize, Routine)], member: Option<&str>) -> Vec<&'a (usize, Routine)> {
    let mut names = BTreeSet::from_iter(member.and_then(|member| member.rsplit('.').next()));
    for _ in routines {
        let known = Vec::from_iter(routines.iter().filter(|(_, routine)| names.contains(routine.name.as_str())));
        names.extend(known.into_iter().flat_map(|(_, routine)| routine.spellings()));
    }
    let reached = Vec::from_iter(routines.iter().filter(|(_, routine)| names.contains(routine.name.as_str())));
    if reached.is_empty() { routines.iter().collect() } else { reached }
}

/// Each change by itself, and where there are few, each two and each three.
fn subsets(changes: &[Change]) -> Vec<Vec<Change>> {
    if changes.len() > MOST_COMBINED {
        return changes.iter().map(|change| vec![change.clone()]).collect();
    }
    let chosen =
        |mask: u32| (0..).zip(changes).filter(|(at, _)| mask >> at & 1 == 1).map(|(_, it)| it.clone()).collect();
    (1..1_u32 << changes.len()).filter(|mask| mask.count_ones() <= 3).map(chosen).collect()
}

fn does_nothing(statement: Node<'_>) -> bool {
    statement.is_extra() || statement.kind() == "pass_statement" || tree::is_docstring(statement)
}

/// What a grammar lets through and a compiler does not, and statements that can never run.
fn flaws(routine: Node<'_>, source: &str) -> usize {
    const JUMPS: [&str; 2] = ["break_statement", "continue_statement"];
    let is_flawed = |node: &Node<'_>| {
        let is_jump = is(*node, &JUMPS);
        let is_loose = is_jump && !tree::ancestors(*node).any(|it| is(it, &LOOPS) || it.kind().starts_with("switch"));
        let mut later = std::iter::successors(node.next_named_sibling(), Node::next_named_sibling);
        let in_block = node.parent().is_some_and(|parent| is(parent, &tree::BLOCKS));
        let cuts_off = (is_jump || node.kind() == "return_statement") && in_block && later.any(|it| !does_nothing(it));
        let is_empty = node.kind() == "block" && parts(*node).is_empty() && !source[node.byte_range()].starts_with('{');
        let is_stray_word =
            node.kind().ends_with("identifier") && ["else", "elif"].contains(&&source[node.byte_range()]);
        is_loose || cuts_off || is_empty || is_stray_word
    };
    tree::descendants(routine).iter().filter(|node| is_flawed(node)).count()
}
