//! One student: the task at hand and every other decision, beside the source and the running program.

use anyhow::Result;
use askama::Template;

use super::reusable::{self, WHY_MENDED, WHY_REPAIRED};
use super::{Chrome, View, reference, spelled, standing, when};
use crate::base::text::{self, one_line};
use crate::class::decisions::{EntryChange, Ruling, Rulings, Topic};
use crate::class::digest::{self, FaultGroup};
use crate::class::settle::{self, Lack, Need, Remark};
use crate::lab::Lab;
use crate::model::points::Points;
use crate::model::rivals::Rivals;
use crate::model::rubric::HandItem;
use crate::model::source::{SourceFile, Submission};
use crate::model::{code, edit, late};
use crate::report::feedback::{self, Reader};
use crate::report::summary::Summary;
use crate::report::{Links, prose};
use crate::review::queue;

#[derive(Template)]
#[template(path = "student.html")]
struct Page<'a> {
    frame: Chrome<'a>,
    lab: &'a Lab,
    me: Summary<'a>,
    report: feedback::Page<'a>,
    own: Rulings<'a>,
    /// The task that has the keys.
    task: Option<Need>,
    needs: Vec<Need>,
    /// Where a settled task leads.
    then: String,
    /// Such as `2 of 9 in the queue`.
    position: String,
    previous: Option<String>,
    next: Option<String>,
    decisions: Vec<EntryChange<'a>>,
    items: Vec<Item<'a>>,
    faults: Vec<Priced>,
    /// Each with its topic, its description, and whether it is accepted for this student and for everyone.
    wordings: Vec<(String, String, bool, bool)>,
    /// The rows of the gradebook that nobody has, and the likeliest one's id.
    rows: (&'a [(String, String)], &'a str),
    /// Each attempt's time, how late it was, and whether it is the one graded.
    attempts: Vec<(String, Option<String>, bool)>,
    similar: Vec<(String, u32, String)>,
    files: &'a [SourceFile],
    handed_in: Submission,
    /// What the editor begins with if there is no source file.
    blank: Option<SourceFile>,
    /// The files that a near miss's edits change, as they then are.
    mended: Vec<SourceFile>,
    mending_price: Points,
    why_mended: &'static str,
    offered: Vec<&'a str>,
    /// Where a run from the start begins.
    start: String,
}

struct Item<'a> {
    need: Need,
    item: &'a HandItem,
    topic: String,
    score: Option<Points>,
    ruling: Ruling,
    /// Each with its number key.
    remarks: Vec<(usize, Remark<'a>)>,
}

/// A fault's cost, as this student's page can change it.
struct Priced {
    code: &'static str,
    topic: String,
    cost: Points,
    charged: Points,
    is_own: bool,
}

pub fn page(view: View<'_>, at: usize) -> Result<String> {
    let (state, grades, me) = (view.state, view.state.grades(), view.summary(at));
    let (lab, book, terms) = (&grades.assignment.lab, &state.marking.journal.book, state.marking.terms(&[]));
    let (record, own, class) = (grades.record(at)?, terms.rulings(&me.student.id), terms.rulings(""));
    let decided = me.grade.decided.as_ref();
    let mut needs: Vec<Need> = state.needs(at).collect();
    needs.sort();
    let task = task_at_hand(view, &needs);
    let (position, previous, next) = neighbours(view, view.task().map(|need| (task.unwrap_or(need), at)), at);

    let item = |(index, item): (usize, &'_ HandItem)| Item {
        need: Need::Item(index),
        item: &lab.by_hand[index],
        topic: spelled(&Topic::Item(item.name.clone())),
        score: decided.and_then(|decided| decided.by_hand.get(index)?.score),
        ruling: settle::ruling(&own, &Topic::Item(item.name.clone())).cloned().unwrap_or_default(),
        remarks: reusable::numbered(book, item, &terms.remarks[index]),
    };
    let items = lab.by_hand.iter().enumerate().map(item).collect();
    let faults = &me.outcome.digest.faults;
    let priced = faults.iter().filter(|fault| fault.code != code::UNREADABLE).map(|fault| {
        let topic = Topic::Fault { code: fault.code.name().to_owned(), message: None };
        let charged = decided.and_then(|decided| decided.charged.get(&fault.code)).copied().unwrap_or(fault.cost);
        let is_own = settle::ruling(&own, &topic).is_some();
        Priced { code: fault.code.name(), topic: spelled(&topic), cost: fault.cost, charged, is_own }
    });
    let wordings = faults.iter().flat_map(FaultGroup::wordings).map(|wording| {
        let [for_one, for_all] = [&own, &class].map(|rulings| settle::accepted_as(rulings, wording));
        let topic = Topic::Wording(for_one.unwrap_or(wording).clone());
        (spelled(&topic), wording.describe(), for_one.is_some(), for_all.is_some())
    });
    let attempts = me.student.times().into_iter().rev().map(|time| {
        let late = terms.minutes_late(&own, time).filter(|minutes| *minutes > 0).map(late::duration);
        (time.to_string(), late, me.outcome.submitted == Some(time))
    });
    let similar = grades.similarity.pairs.iter().filter(|pair| pair.students.contains(&at)).take(3).map(|pair| {
        let other = pair.students[usize::from(pair.students[0] == at)];
        (Links::App.pair(0, grades, pair), pair.percent(), grades.student(other).who())
    });
    let standing_answers = own.keys().flat_map(|topic| book.answers(&me.student.id, topic));
    let handed_in = grades.assignment.class.load(me.student, &me.outcome.choice.preference);
    let handed_in = handed_in.map(|handed_in| handed_in.submission).unwrap_or_default();
    let mut copy = record.files.clone();
    // A file that an edit has taken out stays out if the copy is edited again.
    let taken_out = handed_in.files.iter().filter(|file| record.files.iter().all(|kept| kept.path != file.path));
    copy.extend(taken_out.map(|file| SourceFile { path: file.path.clone(), text: String::new() }));
    let mended = record.result.mended.as_ref().and_then(|mended| edit::apply(&record.files, &mended.changes));
    let first_shown = lab.shown_scenarios().first().map(|name| (*name).to_owned()).unwrap_or_default();
    let page = Page {
        frame: view.frame(if view.task().is_some() { "queue" } else { "class" }),
        report: feedback::parts(lab, &record, Reader::App),
        then: format!("next?id={}&task={}", me.page, task.map(queue::name).unwrap_or_default()),
        decisions: standing_answers.filter(|answer| answer.change().ruling.is_some()).collect(),
        faults: priced.collect(),
        wordings: wordings.collect(),
        rows: (
            &state.matching.free_rows,
            likeliest_row(me, &state.matching.free_rows, needs.contains(&Need::Unmatched)),
        ),
        attempts: attempts.collect(),
        similar: similar.collect(),
        blank: blank(lab, &copy, &handed_in),
        mended: mended.into_iter().flatten().filter(|file| !record.files.contains(file)).collect(),
        mending_price: reusable::mending_price(book),
        why_mended: if record.result.compiling_copy().is_some() { WHY_MENDED } else { WHY_REPAIRED },
        offered: reusable::line_comments(book),
        start: crate::judge::Replay { seed: grades.assignment.run.seed, lines: Vec::new(), setup: first_shown }
            .to_string(),
        files: &copy,
        own: own.clone(),
        lab,
        me,
        task,
        needs,
        position,
        previous,
        next,
        items,
        handed_in,
    };
    Ok(page.render()?)
}

/// The place in the queue for a page that came from it, and else in the class, with the links on either side.
fn neighbours(view: View<'_>, task: Option<queue::Task>, at: usize) -> (String, Option<String>, Option<String>) {
    let names = &view.state.assignment().page_names;
    let Some(task) = task else {
        let link = |at: usize| names.get(at).map(|page| Links::App.student(page));
        return (format!("Student {} of {}", at + 1, names.len()), at.checked_sub(1).and_then(link), link(at + 1));
    };
    let queue = view.state.queue();
    let previous = queue.iter().rev().find(|other| **other < task).map(|task| view.state.link(*task));
    let next = queue::after(&queue, task)
        .filter(|next| *next != task)
        .map_or_else(|| "./".to_owned(), |next| view.state.link(next));
    (format!("{} left in the queue", queue.len()), previous, Some(next))
}

/// Only a row whose name is very near is put forward, since one key accepts it.
fn likeliest_row<'a>(me: Summary<'_>, rows: &'a [(String, String)], is_needed: bool) -> &'a str {
    const LEAST_LIKENESS: f64 = 0.6;
    let letters = |name: &str| {
        let folded = text::fold(name.split(" (").next().unwrap_or(""));
        let mut words: Vec<&str> = folded.split(|c: char| !c.is_alphanumeric()).collect();
        words.sort_unstable();
        words.concat()
    };
    let own = letters(me.who());
    let rows = rows.iter().filter(|_| is_needed);
    let mut scored: Vec<_> =
        rows.map(|(id, name)| (strsim::normalized_damerau_levenshtein(&own, &letters(name)), id)).collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    match scored[..] {
        [(best, _), (second, _), ..] if best == second => "",
        [(best, id), ..] if best >= LEAST_LIKENESS => id,
        _ => "",
    }
}

fn blank(lab: &Lab, files: &[SourceFile], handed_in: &Submission) -> Option<SourceFile> {
    let name = lab
        .languages
        .first()
        .filter(|_| !files.iter().any(|file| lab.accepts(&file.path)))?
        .starter(&lab.lang.java.class)
        .path;
    let code = handed_in.documents.iter().find_map(|document| document.code.clone());
    Some(SourceFile { path: name, text: code.unwrap_or_default() })
}

/// The task that gets the keys. An item stays the task until the grader moves on, since it may get more comments.
fn task_at_hand(view: View<'_>, needs: &[Need]) -> Option<Need> {
    let first = needs.iter().copied().find(|need| !need.is_for_class());
    let items = view.state.assignment().lab.by_hand.len();
    let is_item = |need: &Need| matches!(need, Need::Item(index) if *index < items);
    if let Some(asked) = view.task() {
        return if needs.contains(&asked) || is_item(&asked) { Some(asked) } else { first };
    }
    if first.is_some_and(|need| !is_item(&need)) {
        return first;
    }

    // A page that is not reached from the queue says in `on` which item it has been showing.
    let shown = view.query.get("on").and_then(|name| queue::named(name));
    [shown, first, Some(Need::Item(0))].into_iter().flatten().find(is_item)
}

impl Page<'_> {
    fn has(&self, need: Need) -> bool {
        self.needs.contains(&need)
    }

    /// The attribute that gives a button its key, if its task is the one at hand.
    fn key(&self, need: Need, key: &str) -> askama::filters::Safe<String> {
        askama::filters::Safe(if self.task == Some(need) { format!(r#" data-key="{key}""#) } else { String::new() })
    }

    /// Where a form leads once it is saved. Empty if it stays.
    fn leads(&self, need: Need) -> &str {
        if self.task == Some(need) { &self.then } else { "" }
    }

    fn points(&self, topic: Topic) -> String {
        settle::ruling(&self.own, &topic)
            .and_then(|ruling| ruling.points)
            .map(|points| points.to_string())
            .unwrap_or_default()
    }

    fn text(&self, topic: Topic) -> &str {
        settle::ruling(&self.own, &topic).map_or("", |ruling| &ruling.text)
    }

    /// Only then may one key give the open points. Any other review is about a program that nobody has seen work.
    fn was_played(&self) -> bool {
        self.me.faults().any(|code| code == code::UNREADABLE)
    }

    /// Code that came in a file of another kind, where there is no source file.
    fn misnamed_code(&self) -> Option<&SourceFile> {
        self.blank.as_ref().filter(|file| !file.text.is_empty())
    }

    /// A row of adjustments.csv has a form of its own.
    fn is_stale(&self, topic: &Topic) -> bool {
        *topic != Topic::Adjustment && self.me.grade.stale.contains_key(topic)
    }

    /// The two programs between which a review has to choose.
    fn rivals(&self) -> Option<Rivals<'_>> {
        Rivals::of_question(self.me.outcome.digest.reason.as_deref()?)
    }

    /// The files that an edit has changed so far. A further edit replaces that one, and so has to hold them.
    fn edited_files(&self) -> Vec<&SourceFile> {
        self.files.iter().filter(|file| !self.handed_in.files.contains(file)).collect()
    }

    /// The same, with one more file taken out.
    fn copy_without(&self, path: &str) -> Vec<SourceFile> {
        let others = self.edited_files().into_iter().filter(|file| file.path != path).cloned();
        others.chain([SourceFile { path: path.to_owned(), text: String::new() }]).collect()
    }

    /// The same, with a near miss's edits.
    fn mended_copy(&self) -> Vec<&SourceFile> {
        let is_other = |file: &&SourceFile| self.mended.iter().all(|mended| mended.path != file.path);
        self.edited_files().into_iter().filter(is_other).chain(&self.mended).collect()
    }

    fn edit_cost(&self) -> Points {
        match settle::ruling(&self.own, &Topic::Edit) {
            Some(edit) if self.me.outcome.is_edited => edit.points.unwrap_or_default(),
            _ => Points::default(),
        }
    }

    /// Changes with the files that the editor and the run begin from.
    fn copy_fingerprint(&self) -> String {
        digest::short_hash(&serde_json::to_vec(&(self.files, &self.blank)).unwrap_or_default())
    }

    fn is_score_set(&self) -> bool {
        self.me.grade.decided.as_ref().is_some_and(|decided| decided.score_is_set)
    }

    fn stale(&self) -> Vec<EntryChange<'_>> {
        self.decisions.iter().filter(|answer| self.is_stale(&answer.change().topic)).copied().collect()
    }

    /// The program's points without and with those that are open, after any waivers.
    fn review_points(&self) -> (Points, Points) {
        let digest = &self.me.outcome.digest;
        let earned =
            digest.earned.unwrap_or_default() + self.faults.iter().map(|fault| fault.cost - fault.charged).sum();
        (earned.max(Points::default()), (earned + digest.open).min(self.lab.max_score()))
    }
}
