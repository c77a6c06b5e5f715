//! One student's line in the class-wide reports.

use crate::base::text;
use crate::class::batch::Outcome;
use crate::class::intake::class::Student;
use crate::class::marking::Grades;
use crate::class::settle::Settlement;
use crate::model::code::{self, Code};
use crate::model::points::Points;
use crate::model::result::{Adjusted, Status};

#[derive(Clone, Copy)]
pub struct Summary<'a> {
    pub student: &'a Student,
    pub outcome: &'a Outcome,
    pub grade: &'a Settlement,
    /// The name of the student's pages.
    pub page: &'a str,
    /// How many items the lab has that are graded by hand.
    items: usize,
}

impl<'a> Summary<'a> {
    pub fn of(grades: &'a Grades, at: usize) -> Self {
        let (outcome, grade, page) = (&grades.outcomes[at], &grades.settlements[at], &grades.assignment.page_names[at]);
        Self { student: grades.student(at), outcome, grade, page, items: grades.assignment.lab.by_hand.len() }
    }

    pub fn all(grades: &'a Grades) -> Vec<Self> {
        (0..grades.outcomes.len()).map(|at| Self::of(grades, at)).collect()
    }

    pub fn who(&self) -> &'a str {
        self.student.name.as_deref().unwrap_or(&self.student.id)
    }

    /// Each category's points and its most. Empty unless the grader's points stand, by themselves or after a review.
    pub fn categories(&self) -> &'a [(Points, Points)] {
        let digest = &self.outcome.digest;
        let is_set = self.grade.adjustment.as_ref().is_some_and(|adjusted| adjusted.score.is_some())
            || self.grade.decided.as_ref().is_some_and(|decided| decided.score_is_set);
        let is_reviewed = !is_set && !self.grade.lacks_program_score();
        if digest.status == Status::Graded || is_reviewed { &digest.categories } else { &[] }
    }

    /// The members that have a fault of this code, each with what it did.
    pub fn members_with(&self, code: &Code) -> Vec<(&'a str, &'a str)> {
        let members = self.outcome.digest.faults.iter().filter(|fault| fault.code == *code).flat_map(|it| &it.members);
        members.map(|(member, example)| (member.as_str(), example.as_str())).collect()
    }

    /// All that people have written to the student.
    pub fn comments(&self) -> Vec<String> {
        let mut comments = Vec::new();
        if let Some(decided) = &self.grade.decided {
            comments.extend(decided.steps.iter().map(|step| step.comment.clone()));
            for item in &decided.by_hand {
                comments.extend(item.comments.iter().map(|comment| format!("{}: {}", item.name, comment.text)));
            }
            let on_lines = decided.line_comments.iter();
            comments.extend(on_lines.map(|comment| format!("{}:{}: {}", comment.file, comment.line, comment.text)));
        }
        comments.extend(self.grade.adjustment.iter().map(|adjusted| adjusted.comment.clone()));
        comments
    }

    /// The same for the items that are graded by hand, with `None` for one that is open.
    pub fn by_hand(&self) -> Vec<Option<(Points, Points)>> {
        let item = |index: usize| {
            let item = self.grade.decided.as_ref()?.by_hand.get(index)?;
            Some((item.score?, item.max_score))
        };
        (0..self.items).map(item).collect()
    }

    pub fn faults(&self) -> impl Iterator<Item = Code> + use<'a> {
        self.outcome.digest.faults.iter().map(|fault| fault.code)
    }

    /// What decisions and lateness have added to the program's points.
    pub fn decided_points(&self) -> Option<Points> {
        let steps = &self.grade.decided.as_ref()?.steps;
        (!steps.is_empty()).then(|| steps.iter().map(|step| step.points).sum())
    }

    /// For a gradebook's feedback cell. `names` are those of the categories.
    pub fn feedback(&self, names: &[&str]) -> Vec<String> {
        let points = names.iter().zip(self.categories()).map(|(name, (score, most))| format!("{name} {score}/{most}"));
        let mut lines = vec![points.collect::<Vec<_>>().join(", ")];
        let digest = &self.outcome.digest;
        lines.extend(digest.messages.iter().map(|(code, message)| {
            let fault = digest.faults.iter().find(|fault| fault.code == *code && *code != code::UNREADABLE);
            let cost = fault.map(|fault| format!(" (costs {})", text::count(fault.cost, "point")));
            format!("{code}{}: {message}", cost.unwrap_or_default())
        }));
        lines.extend(self.grade.decided.iter().flat_map(|decided| decided.describe()));
        lines.extend(self.grade.adjustment.iter().map(Adjusted::describe));
        lines
    }
}
