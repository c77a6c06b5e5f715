//! Which of a student's attempts counts.

use super::{Sheet, Terms, Work, ruling};
use crate::class::batch::{Choice, Entrant, Outcome};
use crate::class::decisions::{Rulings, Topic};
use crate::class::intake::class::{Preference, Student};
use crate::class::intake::due::Moment;
use crate::model::dissent::Pardon;
use crate::model::points::Points;
use crate::model::result::Status;
use crate::model::rewording::{Meaning, Rewording};

impl<'a> Terms<'a> {
    /// What to grade. `graded` is the outcome so far, from which the better of two attempts is known.
    pub fn choice(&self, student: &Student, graded: Option<(&Outcome, &Work<'_>)>) -> Choice {
        let (own, times) = (self.rulings(&student.id), student.times());
        let mut preference = self.preference(&own, &times);
        let has_both_kinds = preference.late.as_ref().is_some_and(|late| (1..times.len()).contains(&late.len()));
        let compares = has_both_kinds && preference.chosen.is_none() && self.charging().is_some();

        if let Some((outcome, work)) = graded
            && let Some([on_time, late]) = &outcome.entrants
            && compares
            && outcome.choice.preference.late == preference.late
        {
            let is_late_better = self.worth(work, &own, late) > self.worth(work, &own, on_time);
            preference.better = Some(if is_late_better { late.time } else { on_time.time });
        }

        let mut choice = Choice {
            preference,
            compares,
            rewordings: self.rewordings(),
            pardons: self.pardons(),
            ..Choice::default()
        };
        if let Some(edit) = ruling(&own, &Topic::Edit) {
            choice.edit.clone_from(&edit.edit);
            choice.edit_basis = self.spelled_basis(own[&Topic::Edit].change);
        }
        choice
    }

    fn pardons(&self) -> Vec<Pardon> {
        let on_disputes = self.class.values().filter(|it| matches!(it.change.topic, Topic::Dispute { .. }));
        let spelled = on_disputes.flat_map(|in_force| &in_force.change.ruling).flat_map(|ruling| &ruling.inputs);
        spelled.filter_map(|text| Pardon::parse(text)).collect()
    }

    pub fn rewordings(&self) -> Vec<Rewording> {
        let answer = |topic: &Topic| {
            let Topic::Rewording { reference, student } = topic.clone() else { return None };
            let means = if ruling(&self.class, topic)?.granted? { Meaning::Same } else { Meaning::Opposite };
            Some(Rewording { reference, student, means })
        };
        self.class.values().filter_map(|in_force| answer(&in_force.change.topic)).collect()
    }

    fn preference(&self, own: &Rulings<'_>, times: &[Moment]) -> Preference {
        let mut preference = Preference::default();
        if let Some(chosen) = ruling(own, &Topic::Attempt) {
            preference.chosen = times.iter().find(|time| time.to_string() == chosen.text).copied();
        }

        // With one attempt there is nothing to choose, so a new deadline need not read it again.
        if times.len() > 1 && self.minutes_late(own, times[0]).is_some() {
            let is_late = |time: &Moment| self.minutes_late(own, *time).is_some_and(|minutes| self.is_late(minutes));
            preference.late = Some(times.iter().copied().filter(is_late).collect());
        }
        preference
    }

    /// The most that an attempt's program can earn, after its penalty. What was decided for this student is left
    /// out, since it is about one attempt: a deduction must not make the other count in silence.
    pub(super) fn worth(&self, work: &Work<'_>, own: &Rulings<'_>, entrant: &Entrant) -> Points {
        let penalty = self.minutes_late(own, entrant.time).map(|minutes| self.penalty(minutes)).unwrap_or_default();
        if entrant.digest.status == Status::Error {
            return self.lab.max_score() - penalty;
        }

        let work = Work { digest: &entrant.digest, is_edited: false, ..*work };
        let terms: &Terms<'_> = self;
        let mut sheet = Sheet::new(&work, Rulings::new());
        terms.settle_program(&mut sheet);
        sheet.points + sheet.open - penalty
    }
}
