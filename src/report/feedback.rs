//! One student's page: self-contained, and with nothing in it about anyone else.

use anyhow::Result;
use askama::Template;

use super::human::TextOptions;
use super::{free_wording, guidance, prose, remark, visible};
use crate::base::text;
use crate::base::text::one_line;
use crate::class::batch::Record;
use crate::class::marking::Grades;
use crate::lab::Lab;
use crate::model::decided::LineComment;
use crate::model::finding::{DiffLine, Emphasis, Finding, Side};
use crate::model::input::Input;
use crate::model::points::Points;
use crate::model::result::{Graded, Status};

pub const MOST_SOURCE_LINES: usize = 3000;

#[derive(Clone, Copy)]
pub enum Reader<'a> {
    Student,
    /// `twin` is the file name of the student's own page.
    Instructor {
        twin: &'a str,
    },
    /// An instructor in `nimgrade review`, which shows the page's blocks.
    App,
}

impl Reader<'_> {
    fn is_student(self) -> bool {
        matches!(self, Self::Student)
    }
}

#[derive(Template)]
#[template(path = "feedback.html", blocks = ["decided", "findings", "sources"])]
pub struct Page<'a> {
    result: &'a Graded,
    reader: Reader<'a>,
    /// The command that a replay completes.
    check: String,
    /// Only a starter folder's marker tells that command the lab.
    needs_starter: bool,
    cards: Vec<&'a [Finding]>,
    files: Vec<Listing<'a>>,
    /// Those on lines that are no longer there.
    stray_comments: Vec<&'a LineComment>,
}

struct Listing<'a> {
    path: &'a str,
    /// Number, text, findings and comments of each line.
    lines: Vec<ListedLine<'a>>,
}

type ListedLine<'a> = (usize, String, Vec<&'a Finding>, Vec<&'a LineComment>);

pub fn page(lab: &Lab, record: &Record, reader: Reader<'_>) -> Result<String> {
    Ok(parts(lab, record, reader).render()?)
}

/// The record without all that tells of hidden scenarios, or that a student could not use.
pub fn for_student(grades: &Grades, at: usize, Record { mut result, files }: Record) -> Record {
    let digest = &grades.outcomes[at].digest;
    if result.reason == digest.reason {
        result.reason.clone_from(&digest.public_reason);
    }
    // Their copy of the lab has no answers to the runs that were generated for grading.
    let lab = &grades.assignment.lab;
    let can_replay = |replay: &str| replay.parse().is_ok_and(|replay| lab.panel.students_can_replay(&replay));
    result.findings.iter_mut().for_each(|finding| _ = finding.replay.take_if(|replay| !can_replay(replay)));
    Record { result: lab.for_student(result), files }
}

/// The line that a comment is on now: the nearest with the text that it was made on.
fn line_of(comment: &LineComment, record: &Record) -> Option<usize> {
    let file = record.files.iter().find(|file| file.path == comment.file)?;
    let same = (1..).zip(file.text.lines()).take(MOST_SOURCE_LINES).filter(|(_, line)| line.trim() == comment.source);
    same.map(|(number, _)| number).min_by_key(|number: &usize| number.abs_diff(comment.line))
}

fn typed_lines(fault: &Finding) -> Option<&[Input]> {
    fault.input.as_deref().filter(|lines| fault.is_fault() && !lines.is_empty())
}

/// What the signs in a diff mean, for those that it has.
fn key(diff: &[DiffLine]) -> Option<String> {
    const SIGNS: [(char, &str); 4] =
        [('\n', "↵ is a line break"), (' ', "· is a space"), ('\t', "→ is a tab"), ('\u{a0}', "⍽ is a no-break space")];
    let changed = || diff.iter().flat_map(|line| &line.spans).filter(|span| span.mark == Emphasis::Changed);
    let signs = SIGNS.into_iter().filter(|(sign, _)| changed().any(|span| span.text.contains(*sign)));
    let gap = diff.iter().any(|line| line.side == Side::Gap).then_some("⋮ stands for lines that are left out");
    let meanings = Vec::from_iter(signs.map(|(_, meaning)| meaning).chain(gap));
    (!meanings.is_empty()).then(|| format!("Here {}.", text::list(meanings)))
}

/// The one to fix first comes first.
fn cards(result: &Graded) -> Vec<&[Finding]> {
    let mut cards = Vec::from_iter(result.findings.chunk_by(guidance::share_a_card));
    let first = guidance::first_as_charged(result);
    cards.sort_by_key(|card| !card.iter().any(|finding| first.is_some_and(|first| std::ptr::eq(first, finding))));
    cards
}

/// `+2`, or nothing for 0.
fn change(points: &Points) -> String {
    if *points == Points::default() { String::new() } else { points.signed().replace('-', "−") }
}

pub fn parts<'a>(lab: &Lab, record: &'a Record, reader: Reader<'a>) -> Page<'a> {
    let result = &record.result;
    let comments = result.decided.iter().flat_map(|decided| &decided.line_comments);
    let comments: Vec<_> = comments.map(|comment| (line_of(comment, record), comment)).collect();
    let said = |path: &str, line: usize| {
        comments
            .iter()
            .filter(|(at, comment)| *at == Some(line) && comment.file == path)
            .map(|(_, comment)| *comment)
            .collect()
    };
    let at = |path: &str, line: usize| result.findings.iter().filter(|finding| finding.marks(path, line)).collect();
    let files = record.files.iter().map(|file| Listing {
        path: &file.path,
        lines: (1..)
            .zip(file.text.lines())
            .take(MOST_SOURCE_LINES)
            .map(|(number, line)| {
                (number, one_line(&text::shorten(line, 400)), at(&file.path, number), said(&file.path, number))
            })
            .collect(),
    });
    let needs_starter = lab.folder.path.is_some() && matches!(reader, Reader::Student);
    let stray_comments = comments.iter().filter(|(at, _)| at.is_none()).map(|(_, comment)| *comment).collect();
    Page {
        result,
        reader,
        check: check_command(lab, reader),
        needs_starter,
        cards: cards(result),
        files: files.collect(),
        stray_comments,
    }
}

/// The same feedback as plain text, which reads well under any file name.
pub fn plain(lab: &Lab, result: &Graded) -> String {
    let layout = TextOptions { full: true, command: Some(check_command(lab, Reader::Student)), ..TextOptions::plain() };
    let mut lines = Vec::new();
    if let Some(decided) = &result.decided {
        lines.extend(decided.describe());
        for hunk in &decided.edit {
            lines.push(format!("Edited in the graded copy, at {}:{}:", hunk.file, hunk.line));
            lines.extend(hunk.old.iter().map(|line| format!("  - {line}")));
            lines.extend(hunk.new.iter().map(|line| format!("  + {line}")));
        }
        lines.extend(
            decided.line_comments.iter().map(|on| format!("On {}:{}, `{}`: {}", on.file, on.line, on.source, on.text)),
        );
    }
    lines.extend(result.adjustment.iter().map(|adjusted| adjusted.describe()));
    let comment = (!lines.is_empty()).then(|| format!("From your instructor: {}\n\n", lines.join("\n")));
    format!("{}{}", text::printable(&comment.unwrap_or_default()), layout.report(result))
}

/// A student does not have the instructor's lab folder.
fn check_command(lab: &Lab, reader: Reader<'_>) -> String {
    let named = match (&lab.folder.path, reader) {
        (None, _) => Some(lab.folder.label.clone()).filter(|label| label != "stones"),
        (Some(_), Reader::Student) => None,
        (Some(path), _) => Some(format!("\"{}\"", path.display())),
    };
    format!("nimgrade check{}", named.map(|lab| format!(" --lab {lab}")).unwrap_or_default())
}

impl Page<'_> {
    /// What a decision has made of the cost of a finding's code.
    fn ruling(&self, finding: &Finding) -> Option<String> {
        let charged = *self.result.decided.as_ref()?.charged.get(&finding.code).filter(|_| finding.is_fault())?;
        Some(if charged == Points::default() { "waived".to_owned() } else { format!("now {charged} in all") })
    }

    fn line_anchor(&self, path: &str, line: usize) -> String {
        format!("f{}-{line}", self.files.iter().position(|file| file.path == path).unwrap_or(0))
    }

    /// The id of the source line that a finding is about.
    fn anchor(&self, finding: &Finding) -> Option<String> {
        let file = self.files.iter().position(|file| Some(file.path) == finding.file.as_deref())?;
        Some(format!("f{file}-{}", finding.line?))
    }
}

/// A line of a diff: its CSS class, and whose it is. Any other than an expected one is the program's own.
fn side_of(line: &DiffLine) -> (&'static str, &'static str) {
    match line.side {
        Side::Both => ("", ""),
        Side::Expected => ("expected", "Expected"),
        Side::Actual => ("actual", "Yours"),
        Side::Gap => ("gap", ""),
    }
}

/// The parts of a line, each with its CSS class.
fn spans_of(line: &DiffLine) -> Vec<(&'static str, String)> {
    let class = |mark: Emphasis| match mark {
        Emphasis::Plain => "",
        Emphasis::Changed => "changed",
        Emphasis::Typed => "typed",
    };
    line.spans.iter().map(|span| (class(span.mark), visible(span))).collect()
}
