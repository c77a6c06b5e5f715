//! Two similar programs side by side, with the parts that they share marked.

use anyhow::Result;
use askama::Template;

use super::summary::Summary;
use crate::base::text::{one_line, shorten};
use crate::class::marking::Grades;
use crate::class::similarity::Pair;

/// The static report has a page for so many of the most alike.
pub const MOST_PAGES: usize = 50;

#[derive(Template)]
#[template(path = "pair.html", blocks = ["sides"])]
pub struct Page<'a> {
    pub percent: u32,
    pub sides: Vec<PairedWork<'a>>,
}

pub struct PairedWork<'a> {
    pub summary: Summary<'a>,
    /// Each file's path, and its lines with whether they are shared.
    files: Vec<(String, Vec<(String, bool)>)>,
}

impl<'a> Page<'a> {
    pub fn of(grades: &'a Grades, pair: &Pair) -> Result<Self> {
        let side = |own: usize, other: usize| {
            // The student's own files, even where an edited copy is graded.
            let handed_in =
                grades.assignment.class.load(grades.student(own), &grades.outcomes[own].choice.preference)?;
            let files = handed_in.submission.files.iter().map(|file| {
                let shared = grades.similarity.shared_lines(file, &grades.outcomes[other].print);
                let lines = (1..).zip(file.text.lines()).take(super::feedback::MOST_SOURCE_LINES);
                let lines = lines.map(|(number, line)| (one_line(&shorten(line, 400)), shared.contains(&number)));
                (one_line(&file.path), lines.collect())
            });
            anyhow::Ok(PairedWork { summary: Summary::of(grades, own), files: files.collect() })
        };
        let [a, b] = pair.students;
        Ok(Self { percent: pair.percent(), sides: vec![side(a, b)?, side(b, a)?] })
    }
}

pub fn page(grades: &Grades, pair: &Pair) -> Result<String> {
    Ok(Page::of(grades, pair)?.render()?)
}
