//! The app's pages. What the static report shows too comes from the blocks of its templates.

mod groups;
mod history;
mod late;
mod queue;
mod reusable;
mod student;

use anyhow::Result;
use askama::Template;

use super::app::State;
use super::decide::Prepared;
use super::routes::Parameters;
use crate::base::text::one_line;
use crate::class::decisions::{EntryChange, Topic};
use crate::class::gradebook::Gradebook;
use crate::class::settle::{Need, Settlement};
use crate::class::similarity::Pair;
use crate::model::rewording;
use crate::report::summary::Summary;
use crate::report::{Links, feedback, index, pair, prose};

/// A longer list is cut short, and says so.
const MOST_ROWS: usize = 200;

/// One request for a page.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub state: &'a State,
    pub grader: &'a str,
    pub query: &'a Parameters,
}

/// What every page has around it.
struct Chrome<'a> {
    tab: &'static str,
    lab: &'a str,
    grader: &'a str,
    revision: String,
    waiting: usize,
    /// The id and description of this grader's last decision.
    undo: Option<(&'a str, String)>,
    trouble: Option<&'a str>,
    notice: Option<&'a str>,
}

#[derive(Template)]
#[template(path = "class.html")]
struct ClassPage<'a> {
    frame: Chrome<'a>,
    report: index::Page<'a>,
    upload: Option<String>,
    warnings: Vec<String>,
}

#[derive(Template)]
#[template(path = "similar.html")]
struct SimilarPage<'a> {
    frame: Chrome<'a>,
    report: index::Page<'a>,
    pairs: usize,
}

#[derive(Template)]
#[template(path = "sides.html")]
struct PairPage<'a> {
    frame: Chrome<'a>,
    pair: pair::Page<'a>,
    /// The links to the pairs before and after it.
    neighbours: [Option<String>; 2],
}

#[derive(Template)]
#[template(path = "trouble.html")]
struct TroublePage<'a> {
    problem: &'a str,
}

#[derive(Template)]
#[template(path = "preview.html")]
struct Preview<'a> {
    /// What is decided, and for whom.
    account: String,
    cautions: Vec<String>,
    moved: usize,
    rows: Vec<(Summary<'a>, Settlement)>,
    /// Each student of whom other files would be graded.
    regraded: Vec<(Summary<'a>, String)>,
}

impl<'a> View<'a> {
    /// `None` if there is no such page.
    pub fn page(self, name: &str) -> Result<Option<String>> {
        let grades = self.state.grades();
        let page = match (name, self.student("id")) {
            ("", _) => queue::page(self)?,
            ("student", Some(at)) => student::page(self, at)?,
            ("feedback", Some(at)) => {
                let record = feedback::for_student(grades, at, grades.record(at)?);
                feedback::page(&grades.assignment.lab, &record, feedback::Reader::Student)?
            }
            ("pair", Some(at)) => return self.pair(at),
            ("class", _) => {
                let upload = grades.assignment.gradebook.as_ref().map(Gradebook::upload_name);
                let (frame, mut report) = (self.frame("class"), index::parts(grades, Links::App));
                report.needing = frame.waiting;
                ClassPage { frame, report, upload, warnings: grades.warnings() }.render()?
            }
            ("similar", _) => {
                let (frame, report) = (self.frame("similar"), index::parts(grades, Links::App));
                SimilarPage { frame, report, pairs: grades.similarity.pairs.len() }.render()?
            }
            ("faults", _) => groups::page(self)?,
            ("late", _) => late::page(self)?,
            ("moves", _) => history::moves(self)?,
            ("history", _) => history::decisions(self)?,
            _ => return Ok(None),
        };
        Ok(Some(page))
    }

    /// The address of the task after the one in the query, or of the queue if there is none.
    pub fn next(self) -> String {
        let done = self.task().zip(self.student("id")).unwrap_or((Need::Conflict, 0));
        super::queue::after(&self.state.queue(), done).map_or_else(|| "./".to_owned(), |task| self.state.link(task))
    }

    fn student(self, key: &str) -> Option<usize> {
        self.state.place(self.query.get(key)?).ok()
    }

    fn task(self) -> Option<Need> {
        super::queue::named(self.query.get("task")?)
    }

    fn summary(self, at: usize) -> Summary<'a> {
        Summary::of(self.state.grades(), at)
    }

    fn frame(self, tab: &'static str) -> Chrome<'a> {
        let (state, book) = (self.state, &self.state.marking.journal.book);
        let tasks = |at| state.needs(at).filter(|need| !need.is_for_class()).count();
        let all_tasks: usize = (0..state.grades().settlements.len()).map(tasks).sum();
        let repeats: usize = state.shared_questions().values().map(|having| having.len() - 1).sum();
        Chrome {
            tab,
            lab: &state.assignment().lab.name,
            grader: self.grader,
            revision: state.revision(),
            waiting: all_tasks + book.conflicts().len() + state.grades().open_disputes().count() - repeats,
            undo: book.last_of(self.grader).map(|entry| (entry.id.as_str(), state.account(&entry.changes))),
            trouble: state.trouble.as_deref(),
            notice: state.notice.as_deref(),
        }
    }

    fn pair(self, at: usize) -> Result<Option<String>> {
        let (grades, other) = (self.state.grades(), self.student("other"));
        let pairs = &grades.similarity.pairs;
        let is_meant = |pair: &Pair| Some(pair.students) == other.map(|other| [at, other]);
        let Some(rank) = pairs.iter().position(is_meant) else { return Ok(None) };
        let link = |rank: usize| Some(Links::App.pair(rank, grades, pairs.get(rank)?));
        let neighbours = [rank.checked_sub(1).and_then(link), link(rank + 1)];
        Ok(Some(
            PairPage { frame: self.frame("similar"), pair: pair::Page::of(grades, &pairs[rank])?, neighbours }
                .render()?,
        ))
    }
}

pub fn trouble(problem: &str) -> String {
    TroublePage { problem }.render().unwrap_or_default()
}

/// Whose score a decision would move.
pub fn preview(prepared: &Prepared<'_>) -> Result<String> {
    let (grades, moves) = (prepared.state.grades(), prepared.moves());
    let (moved, most) = (moves.len(), grades.assignment.lab.max_score());
    let regraded = prepared
        .regraded
        .iter()
        .take(10)
        .map(|(at, outcome)| (Summary::of(grades, *at), outcome.digest.describe(most)));
    let rows = moves.into_iter().map(|(at, after)| (Summary::of(grades, at), after)).collect();
    let (account, cautions) = (prepared.state.account(&prepared.changes), prepared.cautions());
    Ok(Preview { account, cautions, moved, rows, regraded: regraded.collect() }.render()?)
}

/// A score, or the points so far of a grade that is kept back.
pub(super) fn standing(grade: &Settlement) -> String {
    let so_far = || grade.standing.map(|(earned, _)| format!("{earned} so far"));
    grade.score.map(|score| score.to_string()).or_else(so_far).unwrap_or_else(|| "no score".to_owned())
}

/// As a form's `topic` field has it.
fn spelled(topic: &Topic) -> String {
    serde_json::to_string(topic).unwrap_or_default()
}

/// As a form's `again` field has it.
fn reference(answer: &EntryChange<'_>) -> String {
    format!("{}.{}", answer.entry.id, answer.index)
}

/// A stored time on this machine's clock.
fn when(at: &str) -> String {
    let local = |time: jiff::Timestamp| {
        time.to_zoned_datetime(jiff::tz::TimeZone::system()).strftime("%Y-%m-%d %H:%M").to_string()
    };
    at.parse().map_or_else(|_| one_line(at), local)
}

/// As a form names it, if the question is on a rewording.
fn rewording_topic(question: &str) -> Option<String> {
    let (reference, student) = rewording::asked_in(question)?;
    Some(spelled(&Topic::Rewording { reference: reference.to_owned(), student: student.to_owned() }))
}
