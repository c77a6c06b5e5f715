//! Applies a lab's late policy to one attempt on Gradescope, from the submission_metadata.json that comes with it.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::fmt::temporal::Pieces;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::base::encoding;
use crate::lab::Lab;
use crate::model::late::LatePolicy;
use crate::model::points::Points;
use crate::model::result::{Graded, Status};

pub const METADATA_FILE: &str = "submission_metadata.json";
/// The keys of a result's `extra_data`.
pub const STATUS_KEY: &str = "nimgrade_status";
pub const HISTORY_KEY: &str = "nimgrade_history";
const HISTORY_VERSION: u32 = 1;

#[derive(Deserialize)]
struct Metadata {
    created_at: Option<Time>,
    assignment: Option<Dates>,
    users: Option<Vec<GradescopeUser>>,
    previous_submissions: Option<Vec<Previous>>,
}

#[derive(Deserialize)]
struct Dates {
    due_date: Option<Time>,
}

#[derive(Deserialize)]
struct GradescopeUser {
    /// With the student's extension, or their section's dates.
    assignment: Option<Dates>,
}

#[derive(Deserialize)]
struct Previous {
    submission_time: Time,
    /// A number, or one in quotes.
    #[serde(default)]
    score: Value,
    autograder_error: Option<bool>,
    /// Only the latest has them.
    #[serde(default)]
    results: Value,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
struct Time {
    instant: Timestamp,
    /// On the clock that the metadata is written in.
    written: DateTime,
}

impl TryFrom<String> for Time {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let parse = || {
            let pieces = Pieces::parse(&text).ok()?;
            Some(Self { instant: text.parse().ok()?, written: pieces.date().to_datetime(pieces.time()?) })
        };
        parse().ok_or_else(|| format!("`{text}` is not a time with an offset"))
    }
}

/// What each attempt earned by itself. Gradescope's own list has only the scores that were shown, which may be
/// provisional or hold a penalty, so each result hands this on to the next.
#[derive(Serialize, Deserialize)]
pub struct History {
    version: u32,
    attempts: Vec<Attempt>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Attempt {
    /// Since 1970.
    second: i64,
    score: Points,
    max_score: Points,
    is_provisional: bool,
}

/// The policy, the times and the earlier attempts.
pub struct LateTerms {
    policy: LatePolicy,
    handed_in: Time,
    due: Time,
    /// The course's. Without one, days follow the clock of the metadata.
    zone: Option<TimeZone>,
    previous: Vec<Previous>,
}

/// What the policy makes of an attempt's score.
pub struct LateEffect {
    pub policy: LatePolicy,
    pub minutes: i64,
    pub penalty: Points,
    /// The score of the last attempt that was on time, if that is better than this one's after its penalty.
    pub better: Option<Points>,
    /// Why the score cannot be final.
    pub doubt: Option<&'static str>,
    pub history: History,
}

impl LateTerms {
    /// `None` in a lab without a late policy.
    pub fn read(lab: &Lab, path: &Path, zone: Option<&str>) -> Result<Option<Self>> {
        let Some(policy) = lab.late else { return Ok(None) };
        let read = || {
            let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
            let Metadata { created_at, assignment, users, previous_submissions } =
                serde_json::from_str(&encoding::decode(&bytes))
                    .with_context(|| format!("{} is damaged", path.display()))?;
            let handed_in = created_at.with_context(|| format!("{} has no `created_at`", path.display()))?;

            let common = assignment.and_then(|dates| dates.due_date);
            let own = |user: GradescopeUser| user.assignment.and_then(|dates| dates.due_date).or(common);
            // A group has until the last of its members' deadlines.
            let due = users.into_iter().flatten().filter_map(own).max_by_key(|due| due.instant).or(common);
            let due = due.with_context(|| {
                format!("{} has no `due_date`. Give the assignment a due date on Gradescope", path.display())
            })?;

            let find = |name| TimeZone::get(name).map_err(|_| anyhow!("TZ is `{name}`, which is no known time zone"));
            let zone = zone.map(find).transpose()?;
            anyhow::Ok(Self { policy, handed_in, due, zone, previous: previous_submissions.unwrap_or_default() })
        };
        read().map(Some).context("the lab's [late] cannot be applied")
    }

    pub fn apply(&self, lab: &Lab, result: &Graded) -> LateEffect {
        let score = result.score.or(result.provisional_score).unwrap_or_default();
        let mut attempts = self.known_attempts();
        let minutes = self.minutes_late(self.handed_in);
        let penalty = self.policy.penalty(minutes, lab.full_score()).min(score);

        let (mut better, mut doubt) = (None, None);
        let is_on_time = |time: Time| self.minutes_late(time) <= self.policy.grace_minutes.into();
        let on_time = self.previous.iter().filter(|previous| is_on_time(previous.submission_time));
        let last = on_time.max_by_key(|previous| previous.submission_time.instant);
        if let Some(last) = last.filter(|_| !is_on_time(self.handed_in)) {
            let attempt = last.as_attempt(&attempts, result.max_score);
            better = attempt.as_ref().map(|it| it.score.min(result.max_score)).filter(|it| *it > score - penalty);
            if score - penalty < result.max_score {
                doubt = doubt_about(attempt.as_ref(), result.max_score);
            }
        }

        let (second, is_provisional) = (self.handed_in.instant.as_second(), result.status != Status::Graded);
        attempts.retain(|attempt| attempt.second != second);
        attempts.push(Attempt { second, score, max_score: result.max_score, is_provisional });
        let history = History { version: HISTORY_VERSION, attempts };
        LateEffect { policy: self.policy, minutes, penalty, better, doubt, history }
    }

    fn known_attempts(&self) -> Vec<Attempt> {
        let read = |previous: &Previous| {
            let history = History::deserialize(&previous.results["extra_data"][HISTORY_KEY]).ok()?;
            (history.version == HISTORY_VERSION).then_some((previous.submission_time.instant, history.attempts))
        };
        self.previous.iter().filter_map(read).max_by_key(|(time, _)| *time).map(|(_, all)| all).unwrap_or_default()
    }

    /// The minutes begun since the deadline.
    fn minutes_late(&self, time: Time) -> i64 {
        let on_clock = |time: Time| self.zone.as_ref().map_or(time.written, |zone| zone.to_datetime(time.instant));
        let by_clock = on_clock(time).duration_since(on_clock(self.due));
        self.policy.per.minutes_begun(time.instant.duration_since(self.due.instant), by_clock)
    }
}

impl Previous {
    /// `None` if it got no score.
    fn as_attempt(&self, known: &[Attempt], max_score: Points) -> Option<Attempt> {
        let status = self.results["extra_data"][STATUS_KEY].as_str();
        if self.autograder_error == Some(true) || status == Some(Status::Error.name()) {
            return None;
        }
        let second = self.submission_time.instant.as_second();
        if let Some(attempt) = known.iter().find(|attempt| attempt.second == second) {
            return Some(attempt.clone());
        }
        let score = self.score.as_f64().or_else(|| self.score.as_str()?.parse().ok())?;
        Some(Attempt { second, score: score.into(), max_score, is_provisional: status == Some(Status::Review.name()) })
    }
}

fn doubt_about(on_time: Option<&Attempt>, max_score: Points) -> Option<&'static str> {
    match on_time {
        None => Some("The last attempt that was on time could not be graded. Would it earn more?"),
        Some(attempt) if attempt.is_provisional => {
            Some("The last attempt that was on time awaits a review. What does it earn?")
        }
        Some(attempt) if attempt.max_score != max_score || attempt.score > max_score => {
            Some("The last attempt that was on time was graded out of other points. What does it earn now?")
        }
        Some(_) => None,
    }
}
