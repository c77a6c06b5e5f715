//! From the grader's own result to the grade: the decisions, the items graded by hand, and the late penalty.

mod attempt;
mod items;
mod late;
mod program;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashMap};

pub use self::items::Remark;
pub use self::late::{Arrival, Lack, Lateness};
pub use self::program::accepted_as;
use super::basis::sightings::Sightings;
use super::basis::{self, Basis, Outdated};
use super::batch::Entrant;
use super::decisions::{Book, Change, EVERYONE, InForce, Ruling, Rulings, Topic};
use super::digest::Digest;
use super::intake::due::{Due, Moment};
use crate::base::text;
use crate::lab::Lab;
use crate::model::decided::{Decided, LineComment, ScoreStep};
use crate::model::late::LatePolicy;
use crate::model::points::Points;
use crate::model::result::{Adjusted, Graded, Status};

/// What a student's grade waits for, or what a person should look at. The queue is in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    Conflict,
    Dispute,
    Error,
    Review,
    /// It keeps no grade back, since the program has its score either way.
    NearMiss,
    Stale,
    Unmatched,
    HowLate,
    /// By its place among the lab's items.
    Item(usize),
}

impl Need {
    /// It is decided once on the queue's own page, and not for each student whom it holds back.
    pub fn is_for_class(self) -> bool {
        matches!(self, Self::Conflict | Self::Dispute)
    }
}

/// All that a student reads of a dispute, since its input may be a hidden scenario's.
const DISPUTED: &str = "Many programs agree with each other against the reference. Is the reference right there?";

/// A student's grade as it stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Settlement {
    pub status: Status,
    pub score: Option<Points>,
    /// Without a score, the points so far and those that are open.
    pub standing: Option<(Points, Points)>,
    pub reason: Option<String>,
    pub decided: Option<Decided>,
    pub adjustment: Option<Adjusted>,
    pub lateness: Lateness,
    pub needs: Vec<Need>,
    /// Each question that keeps the grade back, in the queue's order.
    questions: Vec<(Need, String)>,
    /// The disputes among them.
    pub waits_for: Vec<Topic>,
    /// The student's own decisions that wait for a person.
    pub stale: BTreeMap<Topic, Outdated>,
    pub gradebook_ids: Vec<String>,
    /// A person has said that the gradebook has no row for this submission.
    pub is_left_out: bool,
    pub warnings: Vec<String>,
}

/// What is known of one student's work.
#[derive(Clone, Copy)]
pub struct Work<'a> {
    pub id: &'a str,
    pub digest: &'a Digest,
    /// Of the attempt that is graded. Empty if it could not be read.
    pub fingerprint: &'a str,
    pub is_edited: bool,
    pub attempts: &'a [Moment],
    pub arrival: Arrival<'a>,
    /// The attempt that this one was compared with.
    pub rival: Option<&'a Entrant>,
    /// Those that bear on it.
    pub disputes: &'a [Topic],
}

/// The decisions in force, perhaps with some that are only being considered.
pub struct Terms<'a> {
    lab: &'a Lab,
    book: &'a Book,
    sightings: &'a Sightings,
    pending: HashMap<&'a str, Vec<&'a Change>>,
    class: Rulings<'a>,
    pub due: Option<Due>,
    pub policy: Option<LatePolicy>,
    /// For each item that is graded by hand.
    pub remarks: Vec<Vec<Remark<'a>>>,
}

/// One student's grade while it is worked out.
struct Sheet<'a> {
    work: &'a Work<'a>,
    own: Rulings<'a>,
    points: Points,
    open: Points,
    /// The most that the program alone can earn, once it is settled.
    program_points: Points,
    decided: Decided,
    /// Each question that keeps the grade back.
    questions: Vec<(Need, String)>,
    stale: BTreeMap<Topic, Outdated>,
}

impl<'a> Sheet<'a> {
    fn new(work: &'a Work<'a>, own: Rulings<'a>) -> Self {
        let Digest { status, earned, .. } = *work.digest;
        let (open, program_points, questions, stale) = Default::default();
        let (points, decided) = (earned.unwrap_or_default(), Decided::nothing(status, earned));
        Self { work, own, points, open, program_points, decided, questions, stale }
    }

    /// A disputed ruling keeps the grade back, but only that of a student whom it bears on.
    fn heed(&mut self, in_force: InForce<'a>) -> Option<&'a Ruling> {
        if in_force.is_disputed {
            self.questions.push((Need::Conflict, "Two graders have decided differently. Who is right?".to_owned()));
        }
        in_force.change.ruling.as_ref()
    }

    fn own(&mut self, topic: &Topic) -> Option<&'a Ruling> {
        self.own.get(topic).copied().and_then(|in_force| self.heed(in_force))
    }

    /// No step takes the score below 0.
    fn step(&mut self, what: impl Into<String>, points: Points, comment: &str) {
        let points = points.max(Points::default() - self.points);
        self.points = self.points + points;
        self.decided.steps.push(ScoreStep { what: what.into(), points, comment: comment.to_owned() });
    }
}

pub fn ruling<'a>(rulings: &Rulings<'a>, topic: &Topic) -> Option<&'a Ruling> {
    rulings.get(topic)?.change.ruling.as_ref()
}

impl<'a> Terms<'a> {
    /// `due` is that of the command line, which a decision overrules.
    pub fn new(
        lab: &'a Lab,
        due: Option<&Due>,
        book: &'a Book,
        sightings: &'a Sightings,
        changes: &'a [Change],
    ) -> Self {
        let mut pending = HashMap::<&str, Vec<&Change>>::new();
        changes.iter().for_each(|change| pending.entry(&change.student).or_default().push(change));
        let class = book.rulings(EVERYONE, pending.get(EVERYONE).map_or(&[], Vec::as_slice));
        Self {
            due: ruling(&class, &Topic::Due).and_then(|due| due.text.parse().ok()).or_else(|| due.cloned()),
            policy: ruling(&class, &Topic::LatePolicy).and_then(|ruling| ruling.policy).or(lab.late),
            remarks: lab.by_hand.iter().map(|item| items::remarks(item, &class)).collect(),
            lab,
            book,
            sightings,
            pending,
            class,
        }
    }

    /// A student's own, or with [`EVERYONE`] the class's.
    pub fn rulings(&self, id: &str) -> Rulings<'a> {
        self.book.rulings(id, self.pending.get(id).map_or(&[], Vec::as_slice))
    }

    /// What a decision on `topic` rests on if it is made now.
    pub fn basis(&self, work: &Work<'_>, topic: &Topic) -> Basis {
        Basis::of(topic, work, self.lab)
    }

    /// The basis that a decision was made or first seen on, as it is stored.
    pub fn spelled_basis(&self, change: &Change) -> String {
        self.sightings.basis_of(change).map_or_else(|| change.basis.clone(), |basis| basis.to_string())
    }

    fn stale_decisions(&self, work: &Work<'_>, own: &Rulings<'_>) -> BTreeMap<Topic, Outdated> {
        let mut stale = BTreeMap::new();
        for InForce { change, .. } in own.values() {
            if change.ruling.is_none() || is_moot(&change.topic, work) {
                continue;
            }
            let (seen, now) = (self.sightings.basis_of(change), self.basis(work, &change.topic));
            if let Some(outdated) = basis::outdated(change, seen.as_ref(), &now, work, self.lab) {
                stale.insert(change.topic.clone(), outdated);
            }
        }
        stale
    }

    /// The class's prices rest on nobody's work, but the lab's maximum can fall below them too.
    fn check_class_prices(&self, sheet: &mut Sheet<'a>) {
        let most = self.lab.max_score();
        for InForce { change, .. } in self.class.values() {
            let (Topic::Fault { code, .. }, Some(ruling)) = (&change.topic, &change.ruling) else { continue };
            let has_fault = sheet.work.digest.faults.iter().any(|fault| fault.code.name() == code);
            if has_fault && Basis::default().outdated(&Basis::default(), ruling.points, most).is_some() {
                let question = format!(
                    "The class is charged more for {code} than the program's {most} points. What should it cost?"
                );
                sheet.questions.push((Need::Stale, question));
            }
        }
    }

    /// A score that a person has set waits for none.
    fn open_disputes(&self, sheet: &mut Sheet<'a>) -> Vec<Topic> {
        let (mut open, work) = (Vec::new(), sheet.work);
        for topic in work.disputes {
            if ruling(&sheet.own, &Topic::Score).is_none()
                && self.class.get(topic).and_then(|it| sheet.heed(*it)).is_none()
            {
                sheet.questions.push((Need::Dispute, DISPUTED.to_owned()));
                open.push(topic.clone());
            }
        }
        open
    }

    pub fn settle(&self, work: &Work<'_>) -> Settlement {
        let Digest { status, earned, .. } = *work.digest;
        let mut own = self.rulings(work.id);
        let stale = self.stale_decisions(work, &own);
        own.retain(|topic, _| !stale.contains_key(topic) || basis::is_about_all_attempts(topic));
        let questions = stale.values().min().map(|outdated| does_it_hold(*outdated)).into_iter().collect();
        let mut sheet = Sheet { questions, stale, ..Sheet::new(work, own) };

        let waits_for = self.open_disputes(&mut sheet);
        self.check_class_prices(&mut sheet);
        self.settle_program(&mut sheet);
        sheet.program_points = sheet.points + sheet.open;
        self.settle_items(&mut sheet);
        note_comments(&mut sheet);
        let lateness = self.settle_lateness(&mut sheet);
        let is_open_near_miss = self.is_open_near_miss(&mut sheet);
        sheet.own(&Topic::Attempt);
        let row = sheet.own(&Topic::GradebookId);
        let gradebook_id = row.map_or("", |ruling| &ruling.text);

        let Sheet { points, open, mut decided, mut questions, stale, .. } = sheet;
        decided.stale = !stale.is_empty();
        questions.sort();
        let mut needs: Vec<Need> = questions.iter().map(|(need, _)| *need).collect();
        needs.extend(is_open_near_miss.then_some(Need::NearMiss));
        needs.sort();
        needs.dedup();
        let is_error = needs.contains(&Need::Error);
        let reason = questions.iter().find(|(need, _)| !is_error || *need == Need::Error).map(|(_, why)| why.clone());
        Settlement {
            status: match reason {
                _ if is_error => Status::Error,
                Some(_) => Status::Review,
                None => Status::Graded,
            },
            score: reason.is_none().then_some(points),
            standing: (reason.is_some() && !is_error).then_some((points, open)),
            reason,
            decided: (decided != Decided::nothing(status, earned)).then_some(decided),
            adjustment: None,
            lateness,
            needs,
            questions,
            waits_for,
            stale,
            gradebook_ids: super::adjustments::members(gradebook_id).map(str::to_owned).collect(),
            is_left_out: row.is_some_and(|ruling| ruling.granted == Some(false)),
            warnings: Vec::new(),
        }
    }
}

/// An answer to a question that nobody asks any more changes nothing. A row's confirmation is checked with its row.
fn is_moot(topic: &Topic, work: &Work<'_>) -> bool {
    match topic {
        Topic::Review => work.digest.status != Status::Review,
        Topic::NearMiss => work.digest.mended.is_none(),
        Topic::Adjustment => true,
        _ => false,
    }
}

fn does_it_hold(outdated: Outdated) -> (Need, String) {
    let cause = match outdated {
        Outdated::Maximum => "The lab's maximum has fallen below a decision",
        Outdated::Work => "The submission has changed since a decision on it",
        Outdated::Question => "What a decision answers has changed since it was made",
        Outdated::Back => "An adjustment that was taken out is back",
    };
    (Need::Stale, format!("{cause}. Does that still hold?"))
}

fn note_comments(sheet: &mut Sheet<'_>) {
    let on_lines: Vec<_> =
        sheet.own.values().filter(|own| matches!(own.change.topic, Topic::Line { .. })).copied().collect();
    for in_force in on_lines {
        if let (Topic::Line { file, line, .. }, Some(ruling)) = (&in_force.change.topic, sheet.heed(in_force)) {
            let (source, text) = (ruling.source.clone(), ruling.text.clone());
            sheet.decided.line_comments.push(LineComment { file: file.clone(), line: *line, source, text });
        }
    }
    if let Some(comment) = sheet.own(&Topic::Comment) {
        sheet.step("Comment", comment.points.unwrap_or_default(), &comment.text);
    }
}

impl Settlement {
    /// A `score` in adjustments.csv is the last word on everything.
    pub fn adjust(&mut self, adjusted: &Adjusted) {
        let Some(total) = adjusted.total() else { return };
        (self.status, self.score, self.reason, self.standing) = (Status::Graded, Some(total), None, None);
        if adjusted.score.is_some() {
            self.needs.clear();
            self.questions.clear();
            self.waits_for.clear();
            self.stale.clear();
        }
    }

    /// Keeps the grade back, since the student's row in adjustments.csv is stale.
    pub fn hold_for_row(&mut self, outdated: Outdated) {
        let (need, question) = does_it_hold(outdated);
        if let Some(score) = self.score.take() {
            (self.status, self.standing) = (Status::Review, Some((score, Points::default())));
            self.reason = Some(question.clone());
        }
        self.stale.insert(Topic::Adjustment, outdated);
        self.questions.push((need, question));
        self.needs.push(need);
        self.needs.sort();
        self.needs.dedup();
    }

    /// A program cannot have more than its points, so such a score has to be set anew.
    pub fn can_confirm(&self, topic: &Topic) -> bool {
        !(*topic == Topic::Score && self.stale.get(topic) == Some(&Outdated::Maximum))
    }

    pub fn lacks_program_score(&self) -> bool {
        self.needs.iter().any(|need| matches!(need, Need::Error | Need::Review))
    }

    /// Empty if the grade does not wait for that.
    pub fn question(&self, need: Need) -> &str {
        self.questions.iter().find(|(own, _)| *own == need).map_or("", |(_, question)| question)
    }

    /// Makes the grader's own result the one that reports show.
    pub fn apply_to(&self, result: &mut Graded, lab: &Lab) {
        (result.status, result.score, result.max_score) = (self.status, self.score, lab.full_score());
        (result.provisional_score, result.open_points) = self.standing.unzip();
        (result.late, result.minutes_late) = (Some(self.lateness.is_late), self.lateness.minutes);
        result.reason.clone_from(&self.reason);
        result.decided.clone_from(&self.decided);
        result.adjustment.clone_from(&self.adjustment);
    }

    /// Such as `60 of 100 so far, with 10 points open`.
    pub fn describe_standing(&self, max_score: Points) -> Option<String> {
        self.standing
            .map(|(earned, open)| format!("{earned} of {max_score} so far, with {} open", text::count(open, "point")))
    }
}
