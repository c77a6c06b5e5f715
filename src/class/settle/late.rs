//! How late a student's work is, and what that costs. Under a policy it is either known or asked.

use super::{Need, Sheet, Terms, ruling};
use crate::base::text;
use crate::class::basis::Basis;
use crate::class::decisions::{Rulings, Topic};
use crate::class::gradebook::worksheet::{Said, WorksheetRow};
use crate::class::intake::due::{Due, Moment};
use crate::model::late::{self, LatePolicy, MINUTES_PER_DAY, Period};
use crate::model::points::Points;

/// What the LMS tells of when the graded attempt came.
#[derive(Clone, Copy, Default)]
pub struct Arrival<'a> {
    /// From the download.
    pub time: Option<Moment>,
    /// Whether the LMS marks it as late. `None` where it marks nothing.
    pub is_marked_late: Option<bool>,
    /// The student's row in Moodle's worksheet.
    pub listing: Option<&'a WorksheetRow>,
    /// The attempts that the download lists, but does not hold.
    pub absent_attempts: &'a [Moment],
}

impl Arrival<'_> {
    pub fn moment(&self) -> Option<Moment> {
        self.time.or_else(|| self.listing?.time)
    }
}

/// What the late policy lacks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lack {
    /// The download says nothing at all of this.
    Time,
    Days,
    Deadline,
    Policy,
    Attempt,
}

/// What is known in the end.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lateness {
    pub is_late: bool,
    /// `None` if it is not past the deadline, or nobody knows by how much.
    pub minutes: Option<i64>,
    pub penalty: Points,
    pub lack: Option<Lack>,
    /// For late work, the last attempt that was on time, if the download does not hold it.
    pub absent_on_time: Option<Moment>,
}

enum Delay {
    Minutes(i64),
    Unknown { is_late: bool, lack: Lack, question: String },
}

fn unknown(is_late: bool, lack: Lack, question: impl Into<String>) -> Delay {
    Delay::Unknown { is_late, lack, question: question.into() }
}

fn extension(own: &Rulings<'_>) -> Option<Due> {
    ruling(own, &Topic::Due)?.text.parse().ok()
}

impl<'a> Terms<'a> {
    /// How far past the student's own deadline a moment is. `None` without a deadline.
    pub fn minutes_late(&self, own: &Rulings<'_>, moment: Moment) -> Option<i64> {
        // An extension gives time, even if the class's deadline has since moved past it.
        extension(own).iter().chain(&self.due).map(|due| due.minutes_until(moment, self.period())).min()
    }

    fn period(&self) -> Period {
        self.policy.map(|policy| policy.per).unwrap_or_default()
    }

    pub fn is_late(&self, minutes: i64) -> bool {
        minutes > self.policy.map_or(0, |policy| policy.grace_minutes.into())
    }

    /// The policy, if it costs anything.
    pub fn charging(&self) -> Option<LatePolicy> {
        self.policy.filter(|policy| policy.percent > 0.0 && policy.most_percent > 0.0)
    }

    pub(super) fn penalty(&self, minutes: i64) -> Points {
        self.charging().map(|policy| policy.penalty(minutes, self.lab.full_score())).unwrap_or_default()
    }

    /// A policy that is set in the app overrules the `[late]` that its author saw, and no later one.
    pub fn policy_basis(&self) -> Basis {
        Basis::default().asking(&self.lab.late.map(|policy| policy.to_string()).unwrap_or_default())
    }

    pub fn is_policy_overtaken(&self) -> bool {
        let Some(in_force) = self.class.get(&Topic::LatePolicy) else { return false };
        let seen = self.sightings.basis_of(in_force.change);
        self.policy != self.lab.late && seen.is_some_and(|seen| !seen.asks_the_same(&self.policy_basis()))
    }

    pub(super) fn settle_lateness(&self, sheet: &mut Sheet<'a>) -> Lateness {
        let delay = self.delay(sheet);
        let mut lateness = match delay {
            Delay::Minutes(minutes) => Lateness {
                is_late: self.is_late(minutes),
                minutes: (minutes > 0).then_some(minutes),
                penalty: self.penalty(minutes),
                ..Lateness::default()
            },
            Delay::Unknown { is_late, .. } => Lateness { is_late, ..Lateness::default() },
        };

        if lateness.is_late {
            lateness.absent_on_time = self.absent_on_time(sheet);
        }

        // Under the other grader's terms, any work that has a time may be late.
        if lateness.is_late || sheet.work.arrival.moment().is_some() {
            for topic in [Topic::Due, Topic::LatePolicy] {
                self.class.get(&topic).into_iter().for_each(|in_force| _ = sheet.heed(*in_force));
            }
        }

        if let (Some(policy), Some(minutes), true) = (self.charging(), lateness.minutes, lateness.is_late) {
            let what = format!("Late by {}", late::duration(minutes));
            sheet.step(what, Points::default() - lateness.penalty, &format!("The policy is {policy}."));
        }
        if let Some((lack, question)) = self.open_question(sheet, delay, &lateness) {
            lateness.lack = Some(lack);
            sheet.questions.push((Need::HowLate, question));
        }
        lateness
    }

    fn open_question(&self, sheet: &Sheet<'a>, delay: Delay, lateness: &Lateness) -> Option<(Lack, String)> {
        if (lateness.is_late || lateness.minutes.is_some()) && self.is_policy_overtaken() {
            let question =
                "[late] in lab.toml has changed since another policy was set in nimgrade review. Which holds?";
            return Some((Lack::Policy, question.to_owned()));
        }
        self.charging()?;
        if let Delay::Unknown { lack, question, .. } = delay {
            return Some((lack, question));
        }

        let are_days_given = ruling(&sheet.own, &Topic::DaysLate).is_some();
        if let Some(time) = lateness.absent_on_time
            && !are_days_given
        {
            let question = format!(
                "The attempt of {time} was on time and may earn more, but the export holds only a late one. \
                 You can make it the active one on Gradescope, and export again. If not, how many days late is this one?"
            );
            return Some((Lack::Days, question));
        }

        // The attempts were compared before anything was decided about this one.
        let rival = sheet.work.rival?;
        if sheet.questions.iter().any(|(need, _)| matches!(need, Need::Error | Need::Stale)) {
            return None;
        }
        let worth = self.worth(sheet.work, &sheet.own, rival);
        if sheet.program_points - lateness.penalty >= worth {
            return None;
        }
        let (time, points) = (rival.time, text::count(worth, "point"));
        Some((Lack::Attempt, format!("The attempt of {time} may now earn more, with up to {points}. Which counts?")))
    }

    fn absent_on_time(&self, sheet: &Sheet<'a>) -> Option<Moment> {
        let is_on_time = |time: &Moment| self.minutes_late(&sheet.own, *time).is_some_and(|late| !self.is_late(late));
        sheet.work.arrival.absent_attempts.iter().copied().filter(is_on_time).max()
    }

    fn delay(&self, sheet: &mut Sheet<'a>) -> Delay {
        sheet.own(&Topic::Due);
        if let Some(days) = sheet.own(&Topic::DaysLate).and_then(|ruling| ruling.points) {
            return Delay::Minutes(days.hundredths() * MINUTES_PER_DAY / 100);
        }

        let arrival = sheet.work.arrival;
        if let Some(time) = arrival.time {
            return self.minutes_late(&sheet.own, time).map_or_else(needs_deadline, Delay::Minutes);
        }
        if let Some(listing) = arrival.listing {
            return self.delay_by_worksheet(listing, &sheet.own);
        }
        match arrival.is_marked_late {
            Some(true) => self.delay_by_mark(&sheet.own),
            Some(false) => Delay::Minutes(0),
            None => {
                let question = "The late policy needs a time, and the download has none. How many days late is it?";
                unknown(false, Lack::Time, question)
            }
        }
    }

    /// Without a time, nothing shows that the work came within an extension.
    fn delay_by_mark(&self, own: &Rulings<'_>) -> Delay {
        let gives_time = |extension: &Due| self.due.as_ref().is_none_or(|due| due.is_before(extension));
        let Some(extension) = extension(own).filter(gives_time) else {
            let question = "The LMS marks this as late, but does not say by how much. How many days late is it?";
            return unknown(true, Lack::Days, question);
        };
        let question = format!(
            "The LMS marks this as late, but gives no time. How many days after the extension until {extension} is it?"
        );
        unknown(false, Lack::Days, question)
    }

    fn delay_by_worksheet(&self, listing: &WorksheetRow, own: &Rulings<'_>) -> Delay {
        let ask = |is_late| {
            unknown(is_late, Lack::Days, format!("Moodle says “{}”. How many days late is it?", listing.status))
        };
        if listing.said == Said::NotSubmitted {
            return ask(false);
        }

        let by_time = listing.time.and_then(|time| {
            let by_moodle = listing.own_due.as_ref().map(|due| due.minutes_until(time, self.period()));
            self.minutes_late(own, time).map(|minutes| minutes.min(by_moodle.unwrap_or(minutes)))
        });
        match (by_time, listing.said) {
            (Some(minutes), _) if minutes > 0 && listing.has_unread_date => ask(false),
            // Moodle's own deadline stands for the class's, so an extension can only shorten the delay.
            (_, Said::OnTime) if self.due.is_none() => Delay::Minutes(0),
            (Some(minutes), Said::Late(said)) if self.due.is_none() => Delay::Minutes(minutes.min(said)),
            (Some(minutes), _) => Delay::Minutes(minutes),
            (None, Said::Late(said)) if self.due.is_none() && extension(own).is_none() => Delay::Minutes(said),
            (None, Said::Unread) if listing.time.is_some() => needs_deadline(),
            (None, said) => ask(matches!(said, Said::Late(_))),
        }
    }
}

fn needs_deadline() -> Delay {
    unknown(
        false,
        Lack::Deadline,
        "The late policy needs a deadline, from --due or the Late work page. When was it due?",
    )
}
