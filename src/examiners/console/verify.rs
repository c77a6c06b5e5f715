//! What `lab verify` checks in a console lab.

use super::lab::ConsoleLab;
use super::transcript::Transcript;
use crate::judge::text::mark;
use crate::model::check::Check;
use crate::model::input::Input;
use crate::model::points::Points;
use crate::model::rubric::Rubric;

/// What is wrong with the points of a group's scenarios.
pub fn points(lab: &ConsoleLab, group: Check, rubric: &Rubric) -> Option<String> {
    let given: Vec<f64> = lab.scenarios_of(group).filter_map(|scenario| scenario.script.points).collect();
    if given.is_empty() {
        return None;
    }
    if given.len() < lab.scenarios_of(group).count() {
        return Some(format!("only some scenarios of group `{group}` have `points`"));
    }

    let total = Points::from(given.iter().sum::<f64>());
    let worth = Points::from(rubric.categories.iter().map(|category| category.worth(group)).sum::<f64>());
    // A students' copy lacks the points of the hidden scenarios.
    if total == worth || lab.is_student_copy() {
        return None;
    }
    Some(format!("the scenarios of group `{group}` have {total} points, but the rubric gives it {worth}"))
}

pub fn scenarios(lab: &ConsoleLab, transcripts: &[Transcript]) -> Vec<String> {
    let mut problems = Vec::new();
    for mark in lab.all_marks() {
        if transcripts.iter().flat_map(Transcript::lines).all(|line| mark::find(line, &[mark]).is_none()) {
            problems.push(format!("the mark `{}` fits no line of the reference's", mark.line));
        }
    }
    for transcript in transcripts {
        if transcript.effects.is_empty() && transcript.lines().all(|line| line.trim().is_empty()) {
            problems.push(format!(
                "the reference prints nothing in scenario {}, so any program passes it. If it reads to the end of its input, end the list with \"{}\"",
                transcript.scenario,
                Input::End
            ));
        }
    }
    problems
}
