//! From the fields of a page's form to the changes that it asks for.

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;

use super::app::State;
use super::limits;
use crate::base::encoding;
use crate::class::decisions::{Change, EVERYONE, Ruling, Topic};
use crate::class::{digest, settle, table};
use crate::model::edit;
use crate::model::late::{LatePolicy, Period};
use crate::model::points::Points;
use crate::model::source::SourceFile;

const MOST_EDITED_LINES: usize = 10_000;

/// Names with their values, in the page's order.
#[derive(Deserialize)]
pub struct Form(Vec<(String, String)>);

impl Form {
    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(move |(own, _)| own == name).map(|(_, value)| value.as_str())
    }

    /// The last of that name, so that a button can overrule a field. Empty if there is none.
    pub fn text(&self, name: &str) -> String {
        encoding::with_plain_line_ends(self.all(name).last().unwrap_or("").trim())
    }

    pub fn has(&self, name: &str) -> bool {
        !self.text(name).is_empty()
    }

    fn number(&self, name: &str) -> Result<Option<f64>> {
        number(&self.text(name))
    }

    fn percent(&self, name: &str) -> Result<Option<f64>> {
        number(self.text(name).trim_matches('%'))
    }

    /// An item starts from its full points, so `2` and `-2` both take two off.
    fn deduction(&self, name: &str) -> Result<Points> {
        let points = Points::from(self.number(name)?.unwrap_or_default());
        ensure!(
            !self.text(name).starts_with('+') || points == Points::default(),
            "An item starts from its full points, so a reusable comment can only take points off. \
             To add some, use the comment under “Your word”."
        );
        Ok(points.min(Points::default() - points))
    }

    /// The files of an edited copy.
    pub fn files(&self) -> Vec<SourceFile> {
        let file = |(path, text): (&str, &str)| SourceFile {
            path: path.trim().to_owned(),
            text: encoding::with_plain_line_ends(text),
        };
        self.all("path").zip(self.all("contents")).map(file).collect()
    }

    pub fn undoes(&self) -> Option<String> {
        Some(self.text("undo")).filter(|id| !id.is_empty())
    }

    /// One change for each `student`, or one for the class if there is none.
    pub fn changes(&self, state: &State) -> Result<Vec<Change>> {
        let book = &state.marking.journal.book;
        if let Some(id) = self.undoes() {
            return book.undoing(&id);
        }
        let places = self.all("student").map(|page| state.place(page).map(Some)).collect::<Result<Vec<_>>>()?;
        let mut changes = Vec::new();
        if let Some((id, index)) = self.text("again").split_once('.') {
            let earlier = book.entry(id).and_then(|entry| entry.changes.get(index.parse::<usize>().ok()?));
            changes.push(earlier.context("There is no such decision.")?.clone());
        } else {
            for place in if places.is_empty() { vec![None] } else { places } {
                changes.extend(self.for_one(state, place)?);
            }
        }
        let finish = |mut change: Change| {
            if self.has("withdraw") {
                change.ruling = None;
            }
            if let Some(flaw) = change.flaw() {
                bail!("{flaw}");
            }
            limits::check(&change, &state.assignment().lab)?;
            change.basis = if change.ruling.is_some() { state.marking.basis(&change) } else { String::new() };
            Ok(book.overrule(change))
        };
        changes.into_iter().map(finish).collect()
    }

    fn for_one(&self, state: &State, place: Option<usize>) -> Result<Vec<Change>> {
        let id = place.map_or(EVERYONE, |at| &state.grades().student(at).id);
        let student = || place.context("Choose a student first.");
        let mut ruling =
            Ruling { points: self.number("points")?.map(Points::from), text: self.text("text"), ..Ruling::default() };
        let mut changes = Vec::new();
        let mut topic = match self.text("topic").as_str() {
            "line" => Topic::Line {
                file: self.text("file"),
                line: self.text("line").parse().ok().context("Click a line, or give its number.")?,
                id: String::new(),
            },
            "extension" => student().map(|_| Topic::Due)?,
            spelled => serde_json::from_str(spelled)
                .or_else(|_| serde_json::from_value(spelled.into()))
                .ok()
                .context("There is no such topic.")?,
        };
        match &mut topic {
            _ if self.has("withdraw") => {}
            Topic::Review | Topic::Rewording { .. } => {
                (ruling.granted, ruling.points) = (self.text("granted").parse().ok(), None);
            }
            Topic::Dispute { .. } => {
                let mut disputes = state.grades().disputes.iter();
                let dispute = disputes.find(|it| it.topic() == topic).context("The class no longer disputes that.")?;
                let answer = self.text("answer");
                ruling.granted = ["keep", "leave-out", "both"].contains(&answer.as_str()).then_some(answer != "keep");
                let pardons = dispute.pardons(answer == "leave-out").filter(|_| answer != "keep");
                ruling.inputs = pardons.map(|pardon| pardon.spelling()).collect();
            }
            Topic::Item(name) => changes.extend(self.mark_item(state, name, &mut ruling)?),
            Topic::Remark { .. } => ruling.points = Some(self.deduction("points")?),
            Topic::Line { file, line, id } => {
                let files = state.grades().record(student()?)?.files;
                let source = files.iter().find(|own| own.path == *file).and_then(|own| own.line(*line));
                source.with_context(|| format!("{file} has no line {line}."))?.trim().clone_into(&mut ruling.source);
                // Each comment is a topic of its own, so that none takes the place of another.
                *id = digest::short_hash(format!("{}\n{}", ruling.source, ruling.text).as_bytes());
            }
            Topic::Edit => {
                let (at, copy) = (student()?, self.files());
                let is_short = copy.iter().all(|file| file.text.lines().count() <= MOST_EDITED_LINES);
                ensure!(is_short, "A file of more than {MOST_EDITED_LINES} lines cannot be edited here.");
                let preference = &state.grades().outcomes[at].choice.preference;
                let own = state.assignment().class.load(state.grades().student(at), preference)?.submission.files;
                ruling.edit = edit::between(&own, &copy);
                ensure!(ruling.points.is_some(), "Say how many points the edit costs. It may be 0.");
            }
            Topic::Attempt => {
                let is_known =
                    state.grades().student(student()?).times().iter().any(|time| time.to_string() == ruling.text);
                ensure!(is_known, "There is no attempt of that time.");
            }
            Topic::GradebookId if self.text("granted") == "false" => {
                ruling = Ruling { granted: Some(false), ..Ruling::default() };
            }
            Topic::GradebookId => {
                let knows = state.assignment().gradebook.as_ref().context("This class has no gradebook.")?.knows();
                if let Some(unknown) = ruling.text.split('|').map(str::trim).find(|id| !id.is_empty() && !knows(id)) {
                    bail!("The gradebook has nobody with the id `{unknown}`.");
                }
            }
            // Days that were set by hand would keep an extension from having any effect.
            Topic::Due if settle::ruling(&state.marking.terms(&[]).rulings(id), &Topic::DaysLate).is_some() => {
                changes.push(Change::new(id, Topic::DaysLate, None));
            }
            Topic::LatePolicy => ruling.policy = Some(self.policy()?),
            _ => {}
        }
        changes.push(Change::new(id, topic, Some(ruling)));
        Ok(changes)
    }

    /// Returns the change that makes a new reusable comment, if the form has one.
    fn mark_item(&self, state: &State, name: &str, ruling: &mut Ruling) -> Result<Option<Change>> {
        let items = &state.assignment().lab.by_hand;
        let index = items.iter().position(|item| item.name == name).context("The lab has no such item.")?;
        let known = state.marking.terms(&[]).remarks.swap_remove(index);
        for given in self.all("remark").map(encoding::with_plain_line_ends) {
            ensure!(known.iter().any(|remark| remark.name == given), "The comment “{given}” is no longer there.");
            ruling.remarks.push(given);
        }
        let (new, points) = (self.text("new_text"), self.deduction("new_points")?);
        ensure!(!new.is_empty() || !self.has("new_points"), "Write the new comment's text, or clear its points.");
        let is_taken = known.iter().any(|remark| remark.name == new || remark.text == new);
        ensure!(!is_taken, "That comment is in the list already, or was once called so.");
        ruling.remarks.extend((!new.is_empty()).then(|| new.clone()));
        // Two graders who tick the same comments agree, in whatever order they did so.
        ruling.remarks.sort();
        ruling.remarks.dedup();
        let remark = Ruling { points: Some(points), text: new.clone(), ..Ruling::default() };
        Ok((!new.is_empty())
            .then(|| Change::new(EVERYONE, Topic::Remark { item: name.to_owned(), name: new }, Some(remark))))
    }

    fn policy(&self) -> Result<LatePolicy> {
        let grace = self.number("grace_minutes")?.unwrap_or(0.0);
        ensure!(grace >= 0.0 && grace.fract() == 0.0, "The grace time is a whole number of minutes.");
        Ok(LatePolicy {
            percent: self.percent("percent")?.context("Say what percentage each day or hour costs.")?,
            per: if self.text("per") == "hour" { Period::Hour } else { Period::Day },
            grace_minutes: grace as u32,
            most_percent: self.percent("most_percent")?.unwrap_or(100.0),
        })
    }
}

/// `None` for an empty field.
fn number(text: &str) -> Result<Option<f64>> {
    if text.is_empty() {
        return Ok(None);
    }
    table::number(text).map(Some).map_err(|problem| anyhow!("{}.", problem.replace(" of points", "")))
}
