//! Makes a decision, or shows what it would do.

use std::fmt;
use std::sync::MutexGuard;

use anyhow::{Context, Result, bail, ensure};

use super::app::{App, State};
use super::form::Form;
use super::{limits, views};
use crate::base::text;
use crate::class::batch::Batch;
use crate::class::decisions::{Change, Topic};
use crate::class::marking::Regraded;
use crate::class::settle::Settlement;
use crate::model::result::Status;

/// The page that a decision came from no longer shows how things stand.
#[derive(Debug)]
pub struct Overtaken(String);

impl fmt::Display for Overtaken {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Nothing was saved. {} Look again, and repeat your decision if it still holds.", self.0)
    }
}

impl std::error::Error for Overtaken {}

/// The answer to a decision that was not refused.
pub enum Confirmation {
    Said(String),
    /// Nothing is saved until the grader has seen this preview.
    Asks(String),
}

/// A decision with all the grading done that it needs. Nothing is saved yet.
pub struct Prepared<'a> {
    pub state: MutexGuard<'a, State>,
    pub changes: Vec<Change>,
    /// The students whom it can bear on.
    pub places: Vec<usize>,
    pub regraded: Regraded,
}

impl Prepared<'_> {
    /// The grade of each student whom it can bear on, as it would be.
    pub fn settlements(&self) -> impl Iterator<Item = (usize, Settlement)> {
        self.places.iter().copied().zip(self.state.marking.settle(&self.places, &self.changes, &self.regraded))
    }

    /// Each student whose score or status it would change.
    pub fn moves(&self) -> Vec<(usize, Settlement)> {
        let before = &self.state.grades().settlements;
        self.settlements()
            .filter(|(at, after)| (after.score, after.standing) != (before[*at].score, before[*at].standing))
            .collect()
    }
}

impl App {
    /// Programs are run with the state unlocked, so `plan` is asked again after that.
    fn prepare(&self, plan: impl Fn(&State) -> Result<(Vec<Change>, Vec<usize>)>) -> Result<Prepared<'_>> {
        let (mut regraded, mut epoch) = (Regraded::new(), None);
        loop {
            let state = self.state();
            if epoch.replace(state.epoch) != Some(state.epoch) {
                regraded.clear();
            }
            let (changes, places) = plan(&state)?;
            let wanted = state.marking.to_regrade(&places, &changes, &regraded);
            if wanted.is_empty() {
                return Ok(Prepared { state, changes, places, regraded });
            }
            let assignment = state.assignment().clone();
            drop(state);
            regraded.extend(self.runner.run(&assignment, move |bench| {
                let (class, cache) = (&bench.assignment.class, &bench.assignment.cache);
                let batch = Batch::new(bench.grader, class, cache);
                let grade = |(at, choice): (usize, _)| Ok((at, batch.grade(&class.students[at], choice)?.into()));
                wanted.into_iter().map(grade).collect::<Result<Regraded>>()
            })?);
        }
    }

    /// Applies entries that came from other graders.
    pub(super) fn catch_up(&self) -> Result<MutexGuard<'_, State>> {
        let everyone = |state: &State| Ok((Vec::new(), (0..state.grades().outcomes.len()).collect()));
        let Prepared { mut state, places, regraded, .. } = self.prepare(everyone)?;
        state.update(&places, regraded);
        state.match_up();
        state.is_behind = false;
        Ok(state)
    }

    pub(super) fn consider(&self, form: &Form) -> Result<Prepared<'_>> {
        drop(self.current_for(&form.text("student"))?);
        let prepared = self.prepare(|state| {
            let seen = seen_by(form, state)?;
            self.ensure_last(form, state)?;
            let changes = form.changes(state)?;
            ensure_seen(&changes, state, seen)?;
            let places = state.marking.affected(&changes);
            Ok((changes, places))
        })?;
        if let Some(failed) = prepared.regraded.values().find(|outcome| outcome.digest.status == Status::Error) {
            bail!("Nothing was saved, since the grader had trouble: {}", failed.digest.reason.as_deref().unwrap_or(""));
        }
        let has_edit = |change: &Change| change.topic == Topic::Edit && change.ruling.is_some();
        let is_confirmation = form.undoes().is_none() && prepared.changes.iter().any(has_edit);
        let fits = prepared.regraded.values().all(|outcome| outcome.is_edited);
        ensure!(fits || !is_confirmation, "The edit does not fit these files. Withdraw it, and edit a new copy.");
        if form.undoes().is_none() {
            limits::check_rows(&prepared)?;
        }
        Ok(prepared)
    }

    /// The key for undo means the grader's last decision, which may since have been made in another tab.
    fn ensure_last(&self, form: &Form, state: &State) -> Result<()> {
        if !form.has("last") {
            return Ok(());
        }
        match state.marking.journal.book.last_of(&self.settings.grader) {
            Some(last) if Some(&last.id) == form.undoes().as_ref() => Ok(()),
            Some(last) => bail!(Overtaken(format!("Your last decision is now one {}", state.account(&last.changes)))),
            None => bail!(Overtaken("All your decisions are undone already.".to_owned())),
        }
    }

    /// A form with `ask` is not saved if there is reason for caution. Otherwise the decision is on disk on return.
    pub(super) fn decide(&self, form: &Form) -> Result<Confirmation> {
        let (prepared, grader) = (self.consider(form)?, &self.settings.grader);
        let book = &prepared.state.marking.journal.book;
        let undone = form.undoes().and_then(|id| book.entry(&id));
        let account = prepared.state.account(undone.map_or(&prepared.changes, |entry| &entry.changes));
        // An entry that changes nothing would be what the next undo takes back.
        if undone.is_none() && prepared.changes.iter().all(|change| book.repeats(change, grader)) {
            return Ok(Confirmation::Said(format!("Saved already {account}")));
        }
        if undone.is_none() && form.has("ask") && !prepared.cautions().is_empty() {
            return views::preview(&prepared).map(Confirmation::Asks);
        }

        let done = if undone.is_some() { "Undone" } else { "Saved" };
        let moved: Vec<usize> = prepared.moves().into_iter().map(|(at, _)| at).collect();
        let Prepared { mut state, changes, places, regraded } = prepared;
        let is_match = changes.iter().any(|change| change.topic == Topic::GradebookId);
        state.marking.journal.record(grader, changes, form.undoes()).context("Nothing was saved")?;
        state.update(&places, regraded);
        if is_match {
            state.match_up();
        }
        Ok(Confirmation::Said(format!("{done} {account}{}", state.effect(&moved))))
    }

    /// Takes in another grader's file.
    pub(super) fn merge(&self, name: &str, bytes: &[u8]) -> Result<String> {
        let mut state = self.current()?;
        let entries = state.marking.journal.unknown_in(name, bytes)?;
        ensure!(!entries.is_empty(), "{name} holds no decision that is not here already.");
        let count = text::count(entries.len(), "decision");
        state.marking.journal.append("merged", entries)?;
        state.is_behind = true;
        drop(state);
        let conflicts = self.catch_up()?.marking.journal.book.conflicts().len();
        Ok(format!("Merged {count}. The queue has {}.", text::count(conflicts, "conflict")))
    }
}

/// How many entries the form's page had seen.
fn seen_by(form: &Form, state: &State) -> Result<usize> {
    let revision = form.text("revision");
    let (epoch, seen) = revision.split_once('.').context("The form does not say which page it came from.")?;
    if epoch != state.epoch.to_string() {
        bail!(Overtaken("The class has been graded again since this page was loaded.".to_owned()));
    }
    seen.parse().ok().context("The form does not say which page it came from.")
}

/// Refuses to replace an answer, or to judge files, that the form's page did not show.
fn ensure_seen(changes: &[Change], state: &State, seen: usize) -> Result<()> {
    for change in changes {
        let whom = state.whom(change);
        if let Some(other) = state.marking.journal.book.overtaken(change, seen) {
            let (by, subject, answer) = (&other.entry.by, other.change().subject(), other.change().answer());
            bail!(Overtaken(format!(
                "Since this page was loaded, {by} has decided on {subject}: {answer}, for {whom}."
            )));
        }
        if state.assignment().place_of(&change.student).is_some_and(|at| state.has_other_files(at, seen)) {
            bail!(Overtaken(format!("Another attempt or copy is graded for {whom} than this page showed.")));
        }
    }
    Ok(())
}
