//! What a decision does that its grader may not expect. The page asks before it saves such a decision.

use super::decide::Prepared;
use crate::base::text;
use crate::class::decisions::{Change, Topic};
use crate::class::settle::Settlement;
use crate::model::points::Points;

const MOST_CAUTIONS: usize = 5;

impl Prepared<'_> {
    /// A sentence for each surprise.
    pub fn cautions(&self) -> Vec<String> {
        let grades = self.state.grades();
        let mut cautions = Vec::new();
        for (at, after) in self.settlements() {
            let (who, before) = (grades.student(at).who(), &*grades.settlements[at]);
            cautions.extend(above_the_maximum(&who, before, &after, grades.assignment.lab.full_score()));
            cautions.extend(self.overruled_by_score(at, &who, &after));
            cautions.extend(self.without_effect(&who, &after));
        }

        let more = cautions.len().saturating_sub(MOST_CAUTIONS);
        if more > 0 {
            cautions.truncate(MOST_CAUTIONS);
            cautions.push(format!("The like holds for {more} more."));
        }
        cautions
    }

    fn decides(&self, is_topic: impl Fn(&Topic) -> bool) -> bool {
        self.changes.iter().any(|Change { topic, ruling, .. }| ruling.is_some() && is_topic(topic))
    }

    /// The decisions that stop counting once a score is set.
    fn overruled_by_score(&self, at: usize, who: &str, after: &Settlement) -> Option<String> {
        let before = self.state.grades().settlements[at].decided.as_ref()?;
        if before.score_is_set || !is_score_set(after) {
            return None;
        }

        let mut overruled: Vec<String> = before.charged.keys().map(|code| format!("the cost of {code}")).collect();
        if !before.edit.is_empty() {
            overruled.push("the cost of the edited copy".to_owned());
        }
        if overruled.is_empty() {
            return None;
        }
        Some(format!("For {who}, this score takes the place of what was decided on {}.", text::list(overruled)))
    }

    fn without_effect(&self, who: &str, after: &Settlement) -> Option<String> {
        let is_on_program =
            |topic: &Topic| matches!(topic, Topic::Fault { .. } | Topic::Wording(_) | Topic::Edit | Topic::Review);
        if is_score_set(after) && self.decides(is_on_program) {
            return Some(format!("The program's score of {who} is set by hand, so this does not move it."));
        }

        let is_adjusted = after.adjustment.as_ref().is_some_and(|adjusted| adjusted.score.is_some());
        if is_adjusted && self.decides(|topic| is_on_program(topic) || *topic == Topic::Score) {
            return Some(format!("adjustments.csv sets the score of {who}, so this does not move it."));
        }
        None
    }
}

fn is_score_set(grade: &Settlement) -> bool {
    grade.decided.as_ref().is_some_and(|decided| decided.score_is_set)
}

/// The score, or the most that it can still become.
fn reach(grade: &Settlement) -> Option<Points> {
    grade.score.or(grade.standing.map(|(earned, open)| earned + open))
}

fn above_the_maximum(who: &str, before: &Settlement, after: &Settlement, most: Points) -> Option<String> {
    let points = reach(after)?;
    if points <= most || Some(points) <= reach(before) {
        return None;
    }
    let bound = if after.score.is_some() { "" } else { "up to " };
    Some(format!("This gives {who} {bound}{points} of {most} points, which is more than the maximum."))
}
