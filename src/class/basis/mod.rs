//! A decision is about the work that was seen. This is the one rule for when that has changed, for every kind of
//! decision and every row of adjustments.csv.

mod released;
pub mod sightings;

use std::fmt;

use super::decisions::{Change, Topic};
use super::digest::short_hash;
use super::settle::Work;
use crate::lab::Lab;
use crate::model::points::Points;

const VERSION: &str = "2";
/// In place of the work under a row that nobody may have meant to bring back.
const MERGED_BACK: &str = "back";

/// What a person had before them. Each part is a fingerprint, and is empty where it does not apply or is not known.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Basis {
    /// The attempt, with its files.
    work: String,
    /// When a gradebook says that it came. A run without that gradebook does not know.
    time: String,
    /// What the decision answers, beside the work.
    question: String,
    /// The same as long as a new grader only puts the question in other words.
    stakes: String,
    /// The lab's maximum. Without it, no amount above the present one is allowed.
    most: Option<Points>,
}

/// Why a decision waits for a person.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outdated {
    Maximum,
    Work,
    Question,
    /// A row of adjustments.csv that was taken out is there again.
    Back,
}

impl Basis {
    /// What a decision on `topic` rests on if it is made now.
    pub fn of(topic: &Topic, work: &Work<'_>, lab: &Lab) -> Self {
        let mut basis =
            Self { work: work.fingerprint.to_owned(), most: Some(most_points(topic, lab)), ..Self::default() };
        basis.time = work.arrival.listing.and_then(|listing| listing.time).map(hash).unwrap_or_default();
        // These would otherwise make themselves stale, by changing the attempt that is graded.
        if is_about_all_attempts(topic) && work.attempts.len() > 1 {
            basis.work = hash(work.attempts.iter().map(ToString::to_string).collect::<String>());
        }

        match topic {
            Topic::Review => {
                basis.stakes = hash(format!("{} {}", lab.rules_fingerprint(), work.digest.open));
                basis.asking(work.digest.reason.as_deref().unwrap_or(""))
            }
            // A program cannot have more than its points, so such a score cannot be confirmed either.
            Topic::Score => Self { most: None, ..basis },
            _ => basis,
        }
    }

    /// The basis of a decision that holds only as long as `question` is the same.
    pub fn asking(self, question: &str) -> Self {
        Self { question: hash(question), ..self }
    }

    /// `None` for what is not spelled by [`Display`](fmt::Display).
    pub fn parse(text: &str) -> Option<Self> {
        let [VERSION, work, time, question, stakes, most] = text.split(':').collect::<Vec<_>>()[..] else {
            return None;
        };
        Some(Self {
            work: work.to_owned(),
            time: time.to_owned(),
            question: question.to_owned(),
            stakes: stakes.to_owned(),
            most: most.parse::<f64>().ok().map(Points::from),
        })
    }

    pub fn asks_the_same(&self, other: &Self) -> bool {
        self.question == other.question
    }

    /// False if the files could not be read, so that there was nothing to see.
    pub fn knows_the_work(&self) -> bool {
        !self.work.is_empty()
    }

    /// `amount` is what the decision gives or takes, and `most` is the lab's maximum for that at present.
    pub fn outdated(&self, now: &Self, amount: Option<Points>, most: Points) -> Option<Outdated> {
        let is_above_maximum = amount.is_some_and(|amount| amount.value().abs() > most.value());
        let has_maximum_fallen = self.most.is_none_or(|then| then > most);
        if is_above_maximum && has_maximum_fallen {
            return Some(Outdated::Maximum);
        }

        if self.work == MERGED_BACK {
            return Some(Outdated::Back);
        }
        let are_times_known = !self.time.is_empty() && !now.time.is_empty();
        if self.work != now.work || (are_times_known && self.time != now.time) {
            return Some(Outdated::Work);
        }

        let is_only_reworded = !self.stakes.is_empty() && self.stakes == now.stakes;
        if self.question != now.question && !is_only_reworded {
            return Some(Outdated::Question);
        }
        None
    }
}

impl fmt::Display for Basis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { work, time, question, stakes, most } = self;
        let most = most.map(|most| most.to_string()).unwrap_or_default();
        write!(f, "{VERSION}:{work}:{time}:{question}:{stakes}:{most}")
    }
}

/// Why `change` waits for a person, if it does. `seen` is its basis, if it has one in today's form.
pub fn outdated(change: &Change, seen: Option<&Basis>, now: &Basis, work: &Work<'_>, lab: &Lab) -> Option<Outdated> {
    let (amount, most) = (amount(change), most_points(&change.topic, lab));
    if let Some(seen) = seen {
        return seen.outdated(now, amount, most);
    }
    if !released::holds(change, work, lab) {
        return Some(Outdated::Work);
    }
    Basis { most: None, ..now.clone() }.outdated(now, amount, most)
}

/// Whether an edit with this basis was made for the attempt with these fingerprints.
pub fn is_made_for(basis: &str, fingerprint: &str, released_fingerprint: &str) -> bool {
    match Basis::parse(basis) {
        Some(basis) => basis.work == fingerprint,
        None => basis.is_empty() || basis == released_fingerprint,
    }
}

/// Such a decision goes on applying while it is stale, so that the other decisions keep their attempt.
pub fn is_about_all_attempts(topic: &Topic) -> bool {
    matches!(topic, Topic::Attempt | Topic::Due | Topic::GradebookId)
}

/// The points that a decision gives or takes. An item has a maximum of its own, and opens again past it.
fn amount(change: &Change) -> Option<Points> {
    match change.topic {
        Topic::Score | Topic::Comment | Topic::Fault { .. } | Topic::Edit => change.ruling.as_ref()?.points,
        _ => None,
    }
}

fn most_points(topic: &Topic, lab: &Lab) -> Points {
    match topic {
        Topic::Score | Topic::Fault { .. } | Topic::Edit => lab.max_score(),
        _ => lab.full_score(),
    }
}

fn hash(text: impl ToString) -> String {
    short_hash(text.to_string().as_bytes())
}
