//! What the app tells a grader of a decision. It names the student, since the page may show the next one by then.

use super::app::State;
use super::views::standing;
use crate::base::text;
use crate::class::decisions::{Change, EVERYONE};

const MOST_CHARACTERS: usize = 160;

impl State {
    /// Whom a change is for.
    pub fn whom(&self, change: &Change) -> String {
        match self.assignment().place_of(&change.student) {
            Some(at) => self.grades().student(at).who(),
            None if change.student == EVERYONE => "everyone".to_owned(),
            None => change.student.clone(),
        }
    }

    /// Such as `for s1. The cost of crash: waived.` An entry's last change is its main one.
    pub fn account(&self, changes: &[Change]) -> String {
        let Some(main) = changes.last() else { return String::new() };
        let students = changes.chunk_by(|a, b| a.student == b.student).filter(|run| run[0].student != EVERYONE).count();
        let whom = if students > 1 { text::count(students, "student") } else { self.whom(main) };

        let what = text::shorten(&main.describe(), MOST_CHARACTERS);
        let stop = if what.ends_with(".”") { "" } else { "." };
        format!("for {whom}. {what}{stop}")
    }

    /// What has become of the scores that a decision moved, after a space. Empty if it moved none.
    pub fn effect(&self, moved: &[usize]) -> String {
        let grades = self.grades();
        match moved {
            [] => String::new(),
            [at] => format!(" {} now has {}.", grades.student(*at).who(), standing(&grades.settlements[*at])),
            _ => format!(" {} scores moved.", moved.len()),
        }
    }
}
