//! A class with its decisions applied. `grade` makes one and writes its reports; `review` keeps one up to date.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;

use super::adjustments::{Adjustment, Adjustments};
use super::assignment::Assignment;
use super::basis::sightings::{FirstSightings, Sightings};
use super::basis::{Basis, Outdated};
use super::batch::{Batch, Choice, Outcome, Record};
use super::decisions::journal::Journal;
use super::decisions::{Change, EVERYONE, Rulings, Topic};
use super::digest::FaultGroup;
use super::disputes::{self, Dispute};
use super::gaps::{self, Gap};
use super::gradebook::GradeEntry;
use super::intake::class::Student;
use super::intake::due::Moment;
use super::settle::{Arrival, Settlement, Terms, Work};
use super::similarity::{Print, Similarity};
use super::store::Store;
use super::warnings;

pub struct Marking {
    pub journal: Journal,
    adjustments: Adjustments,
    sightings: Sightings,
    pub grades: Grades,
}

/// Everyone's grade at one moment, in the class's order. It is cheap to copy.
#[derive(Clone)]
pub struct Grades {
    pub assignment: Arc<Assignment>,
    pub outcomes: Vec<Arc<Outcome>>,
    pub settlements: Vec<Arc<Settlement>>,
    pub similarity: Arc<Similarity>,
    /// Decided or not.
    pub disputes: Arc<Vec<Dispute>>,
    pub gaps: Arc<Vec<Gap>>,
    /// On the files of decisions and adjustments.
    file_warnings: Vec<String>,
    /// Warnings on decisions that do not apply, and on settings that decisions overrule.
    overruled: Vec<String>,
}

/// Outcomes that take the place of others, by the student's place in the class.
pub type Regraded = BTreeMap<usize, Arc<Outcome>>;

impl Marking {
    /// Grades all that has changed. `done` is called for each student.
    pub fn open(assignment: Arc<Assignment>, store: &Store, jobs: usize, done: impl Fn() + Sync) -> Result<Self> {
        let Assignment { lab, class, gradebook, cache, .. } = &*assignment;
        let adjustments = Adjustments::read(store, &class.students, gradebook.as_ref())?;
        let items = lab.by_hand.iter().map(|item| item.name.clone()).collect();
        let journal = Journal::read(&assignment.run.out, &lab.name, items)?;
        let sightings = Sightings::read(&assignment.run.out)?;
        let terms = Terms::new(lab, assignment.due.as_ref(), &journal.book, &sightings, &[]);
        let choices = class.students.iter().map(|student| terms.choice(student, None)).collect();
        let grader = assignment.grader(jobs)?;
        let batch = Batch::new(&grader, class, cache);
        let mut outcomes = batch.grade_all(choices, done)?;
        // Which of two attempts is the better is known only once both are graded.
        for (at, outcome) in outcomes.iter_mut().enumerate().filter(|(_, outcome)| outcome.entrants.is_some()) {
            let mut better = batch.grade(&class.students[at], choice(&terms, &assignment, at, outcome))?;
            better.reused = outcome.reused;
            *outcome = better.into();
        }
        if grader.can_borrow() {
            super::borrowing::repair_all(&batch, &class.students, &outcomes)?;
        }
        let gaps = if lab.panel.can_scout() { gaps::find(&batch, &class.students, &outcomes)? } else { Vec::new() };
        let (gaps, disputes) = (Arc::new(gaps), Arc::new(disputes::find(&outcomes, lab.max_score())));
        drop(grader);

        let file_warnings = journal.warnings().chain(&adjustments.warnings).cloned().collect();
        let overruled = warnings::on_decisions(&assignment, &journal.book, &terms);
        let similarity = compare(&assignment, &outcomes);
        let grades = Grades {
            assignment,
            outcomes,
            settlements: Vec::new(),
            similarity,
            disputes,
            gaps,
            file_warnings,
            overruled,
        };
        let mut marking = Self { journal, adjustments, sightings, grades };
        marking.note_what_is_new(store)?;
        let everyone: Vec<usize> = (0..marking.grades.outcomes.len()).collect();
        marking.grades.settlements = marking.settle(&everyone, &[], &Regraded::new()).map(Arc::new).collect();
        Ok(marking)
    }

    /// Gives a basis to each row and decision that has none yet.
    fn note_what_is_new(&mut self, store: &Store) -> Result<()> {
        let assignment = self.grades.assignment.clone();
        let (terms, known) = (self.terms(&[]), &self.sightings);
        let mut survey = FirstSightings::new(&assignment.run.out, &assignment.lab)?;
        if let Some(in_force) = terms.rulings(EVERYONE).get(&Topic::LatePolicy) {
            survey.decision(known, in_force.change, terms.policy_basis(), None)?;
        }
        for (at, (student, outcome)) in assignment.class.students.iter().zip(&self.grades.outcomes).enumerate() {
            let (own, times) = (terms.rulings(&student.id), student.times());
            let work = work(&assignment, at, outcome, &times);
            for (topic, in_force) in own.iter().filter(|(topic, _)| ***topic != Topic::Adjustment) {
                survey.decision(known, in_force.change, terms.basis(&work, topic), Some(&work))?;
            }

            let Some(row) = self.adjustments.row(&student.id) else {
                survey.no_row(known, &student.id);
                continue;
            };
            let now = row.on(terms.basis(&work, &Topic::Adjustment));
            survey.row(known, row, confirmation(&own), now, &work)?;
        }
        self.sightings.extend(survey, store)
    }

    /// Why a row of adjustments.csv waits for a person, if it does.
    fn outdated_row(&self, row: &Adjustment, work: &Work<'_>, terms: &Terms<'_>) -> Option<Outdated> {
        let now = row.on(terms.basis(work, &Topic::Adjustment));
        let full_score = self.grades.assignment.lab.full_score();
        let outdated = |seen: Basis| seen.outdated(&now, row.amount(), full_score);

        let confirmed = confirmation(&terms.rulings(work.id)).and_then(|change| Basis::parse(&change.basis));
        if confirmed.is_some_and(|confirmed| outdated(confirmed).is_none()) {
            return None;
        }
        // A row that was written while the files could not be read has not been seen with any.
        outdated(self.sightings.basis_of_row(work.id).filter(|seen| seen.asks_the_same(&now))?)
    }

    pub fn terms<'a>(&'a self, pending: &'a [Change]) -> Terms<'a> {
        let Assignment { lab, due, .. } = &*self.grades.assignment;
        Terms::new(lab, due.as_ref(), &self.journal.book, &self.sightings, pending)
    }

    /// The places of the students whose grades the changes can bear on.
    pub fn affected<'a>(&self, changes: impl IntoIterator<Item = &'a Change>) -> Vec<usize> {
        let mut places = Vec::new();
        for Change { student, topic, .. } in changes {
            if student != EVERYONE {
                places.extend(self.grades.assignment.place_of(student));
                continue;
            }
            let has_it = |outcome: &Outcome| match topic {
                Topic::Fault { code, .. } => outcome.digest.faults.iter().any(|fault| fault.code.name() == code),
                Topic::Wording(wording) => {
                    outcome.digest.faults.iter().flat_map(FaultGroup::wordings).any(|own| wording.covers(own))
                }
                _ => true,
            };
            places.extend((0..self.grades.outcomes.len()).filter(|at| has_it(&self.grades.outcomes[*at])));
        }
        places.sort_unstable();
        places.dedup();
        places
    }

    /// Those of whom another attempt or copy has to be graded first.
    pub fn to_regrade(&self, places: &[usize], pending: &[Change], regraded: &Regraded) -> Vec<(usize, Choice)> {
        let (terms, mut wanted) = (self.terms(pending), Vec::new());
        for &at in places {
            let outcome = regraded.get(&at).unwrap_or(&self.grades.outcomes[at]);
            let choice = choice(&terms, &self.grades.assignment, at, outcome);
            if choice != outcome.choice {
                wanted.push((at, choice));
            }
        }
        wanted
    }

    /// The grades of these students, as they would be with `pending` decided too.
    pub fn settle<'a>(
        &'a self,
        places: &'a [usize],
        pending: &'a [Change],
        regraded: &'a Regraded,
    ) -> impl Iterator<Item = Settlement> + 'a {
        let (terms, Assignment { lab, class, .. }) = (self.terms(pending), &*self.grades.assignment);
        places.iter().map(move |at| {
            let (student, outcome) = (&class.students[*at], regraded.get(at).unwrap_or(&self.grades.outcomes[*at]));
            let times = student.times();
            let work = work(&self.grades.assignment, *at, outcome, &times);
            let disputes = self.grades.disputes.iter().filter(|dispute| dispute.bears_on(outcome));
            let disputes = Vec::from_iter(disputes.map(Dispute::topic));
            let work = Work { disputes: &disputes, ..work };
            let mut settlement = terms.settle(&work);
            if let Some(row) = self.adjustments.row(&student.id) {
                row.apply(&student.id, self.outdated_row(row, &work, &terms), lab.full_score(), &mut settlement);
            }
            settlement
        })
    }

    /// Brings these students' grades up to date with the book.
    pub fn update(&mut self, places: &[usize], regraded: Regraded) {
        let everyone = self.find_disputes_anew(&regraded).then(|| Vec::from_iter(0..self.grades.outcomes.len()));
        let places = everyone.as_deref().unwrap_or(places);
        let settled: Vec<Settlement> = self.settle(places, &[], &regraded).collect();
        self.grades.overruled = warnings::on_decisions(&self.grades.assignment, &self.journal.book, &self.terms(&[]));
        let Grades { assignment, outcomes, settlements, similarity, .. } = &mut self.grades;
        for (at, settlement) in places.iter().zip(settled) {
            // Reports tell what to write first by whether it is the very same settlement.
            if *settlements[*at] != settlement || regraded.contains_key(at) {
                settlements[*at] = settlement.into();
            }
        }
        let is_other_code = regraded.iter().any(|(at, outcome)| outcome.print != outcomes[*at].print);
        regraded.into_iter().for_each(|(at, outcome)| outcomes[at] = outcome);
        if is_other_code {
            *similarity = compare(assignment, outcomes);
        }
    }

    /// Whether they have changed.
    fn find_disputes_anew(&mut self, regraded: &Regraded) -> bool {
        let Grades { assignment, outcomes, disputes, .. } = &mut self.grades;
        if regraded.iter().all(|(at, outcome)| outcome.dissents == outcomes[*at].dissents) {
            return false;
        }
        let now = Vec::from_iter(outcomes.iter().enumerate().map(|(at, old)| regraded.get(&at).unwrap_or(old).clone()));
        let found = disputes::find(&now, assignment.lab.max_score());
        let has_changed = found != **disputes;
        *disputes = found.into();
        has_changed
    }

    /// What a decision that is made now rests on.
    pub fn basis(&self, Change { student, topic, .. }: &Change) -> String {
        let (terms, assignment) = (self.terms(&[]), &self.grades.assignment);
        if *topic == Topic::LatePolicy {
            return terms.policy_basis().to_string();
        }
        let Some(at) = assignment.place_of(student) else { return String::new() };

        let (student, outcome) = (self.grades.student(at), &self.grades.outcomes[at]);
        let mut basis = terms.basis(&work(assignment, at, outcome, &student.times()), topic);
        if let (Topic::Adjustment, Some(row)) = (topic, self.adjustments.row(&student.id)) {
            basis = row.on(basis);
        }
        // With none, it gets the basis of the first run that can read the files.
        if basis.knows_the_work() { basis.to_string() } else { String::new() }
    }
}

fn work<'a>(assignment: &'a Assignment, at: usize, outcome: &'a Outcome, attempts: &'a [Moment]) -> Work<'a> {
    let student = &assignment.class.students[at];
    Work {
        id: &student.id,
        digest: &outcome.digest,
        fingerprint: &outcome.fingerprint,
        is_edited: outcome.is_edited,
        attempts,
        arrival: Arrival {
            time: outcome.submitted,
            is_marked_late: outcome.is_marked_late,
            listing: assignment.listings[at].as_ref(),
            absent_attempts: &student.absent_attempts,
        },
        rival: outcome.rival(),
        disputes: &[],
    }
}

fn confirmation<'a>(own: &Rulings<'a>) -> Option<&'a Change> {
    own.get(&Topic::Adjustment).map(|in_force| in_force.change).filter(|change| change.ruling.is_some())
}

/// What to grade for a student who has `outcome` so far.
fn choice(terms: &Terms<'_>, assignment: &Assignment, at: usize, outcome: &Outcome) -> Choice {
    let student = &assignment.class.students[at];
    terms.choice(student, Some((outcome, &work(assignment, at, outcome, &student.times()))))
}

fn compare(assignment: &Assignment, outcomes: &[Arc<Outcome>]) -> Arc<Similarity> {
    let copies = assignment.class.teammates_copies(|at| &outcomes[at].digest.sources);
    let nothing = Print::default();
    let print = |at: usize| if copies.contains(&at) { &nothing } else { &outcomes[at].print };
    let prints: Vec<&Print> = (0..outcomes.len()).map(print).collect();
    Similarity::of(&prints, &Print::of(&assignment.lab.starter_sources())).into()
}

impl Grades {
    pub fn student(&self, at: usize) -> &Student {
        &self.assignment.class.students[at]
    }

    /// Those that keep some grade back.
    pub fn open_disputes(&self) -> impl Iterator<Item = &Dispute> {
        self.disputes.iter().filter(|dispute| self.settlements.iter().any(|it| it.waits_for.contains(&dispute.topic())))
    }

    /// The result as reports show it.
    pub fn record(&self, at: usize) -> Result<Record> {
        let Assignment { lab, cache, .. } = &*self.assignment;
        let mut record = self.outcomes[at].record(self.student(at), lab, cache)?;
        self.settlements[at].apply_to(&mut record.result, lab);
        Ok(record)
    }

    /// `feedback` has the lines for each student's cell, or is empty.
    pub fn marks<'a>(&'a self, feedback: &'a [Vec<String>]) -> Vec<GradeEntry<'a>> {
        let mark = |(place, settlement): (usize, &Arc<Settlement>)| GradeEntry {
            place,
            student: self.student(place),
            score: settlement.score,
            feedback: feedback.get(place).map_or(&[][..], Vec::as_slice),
            mapped: settlement.gradebook_ids.clone(),
        };
        self.settlements.iter().enumerate().filter(|(_, settlement)| !settlement.is_left_out).map(mark).collect()
    }

    pub fn warnings(&self) -> Vec<String> {
        let Assignment { class, warnings, .. } = &*self.assignment;
        let own = self.settlements.iter().flat_map(|settlement| &settlement.warnings);
        let listed = class.strays.iter().chain(&self.overruled).chain(&self.file_warnings).chain(own).cloned();
        warnings.iter().cloned().chain(warnings::on_late_work(self)).chain(listed).collect()
    }
}
