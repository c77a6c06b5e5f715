//! What graders have decided. Entries are only ever added, and each names those that it replaces, so the files of
//! several graders give the same answers in whatever order they are read.

mod describe;
mod entry;
pub mod journal;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use anyhow::{Context, Result, ensure};

pub use self::entry::{Change, EVERYONE, Entry, Ruling, Topic};

#[derive(Default)]
pub struct Book {
    /// In the order in which they became known.
    entries: Vec<Entry>,
    by_id: HashMap<String, usize>,
    /// By student.
    threads: HashMap<String, BTreeMap<Topic, Thread>>,
}

/// All that was said on one topic.
#[derive(Default)]
struct Thread {
    /// The entry and the change of each answer that nothing has replaced.
    heads: Vec<(usize, usize)>,
    replaced: BTreeSet<String>,
}

/// The answer in force.
#[derive(Clone, Copy)]
pub struct InForce<'a> {
    pub change: &'a Change,
    /// Another grader has answered otherwise. This is then the later answer.
    pub is_disputed: bool,
}

/// One student's, or the class's.
pub type Rulings<'a> = BTreeMap<&'a Topic, InForce<'a>>;

/// A change, and where it stands.
#[derive(Clone, Copy)]
pub struct EntryChange<'a> {
    pub entry: &'a Entry,
    pub index: usize,
}

impl<'a> EntryChange<'a> {
    pub fn change(&self) -> &'a Change {
        &self.entry.changes[self.index]
    }
}

impl Book {
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn entry(&self, id: &str) -> Option<&Entry> {
        self.by_id.get(id).map(|at| &self.entries[*at])
    }

    /// An entry that is known already is passed over.
    pub fn absorb(&mut self, entry: Entry) {
        if self.by_id.contains_key(&entry.id) {
            return;
        }
        let at = self.entries.len();
        for (index, change) in entry.changes.iter().enumerate() {
            let thread = self.threads.entry(change.student.clone()).or_default().entry(change.topic.clone());
            let Thread { heads, replaced } = thread.or_default();
            replaced.extend(change.replaces.iter().filter(|id| **id != entry.id).cloned());
            heads.retain(|(head, _)| *head == at || !replaced.contains(&self.entries[*head].id));
            heads.extend((!replaced.contains(&entry.id)).then_some((at, index)));
        }
        self.by_id.insert(entry.id.clone(), at);
        self.entries.push(entry);
    }

    fn answers_in(&self, thread: &Thread) -> Vec<EntryChange<'_>> {
        let answer = |(at, index): &(usize, usize)| EntryChange { entry: &self.entries[*at], index: *index };
        let mut answers: Vec<_> = thread.heads.iter().map(answer).collect();
        answers.sort_by_key(|answer| (&answer.entry.at, &answer.entry.id));
        answers
    }

    /// Those that nothing has replaced, oldest first.
    pub fn answers(&self, student: &str, topic: &Topic) -> Vec<EntryChange<'_>> {
        let thread = self.threads.get(student).and_then(|threads| threads.get(topic));
        thread.map(|thread| self.answers_in(thread)).unwrap_or_default()
    }

    /// As they would be once `pending` is decided too.
    pub fn rulings<'a>(&'a self, student: &str, pending: &[&'a Change]) -> Rulings<'a> {
        let in_force = |(topic, thread): (&'a Topic, &Thread)| {
            let answers = self.answers_in(thread);
            Some((topic, InForce { change: answers.last()?.change(), is_disputed: disagree(&answers) }))
        };
        let mut rulings: Rulings<'a> = self.threads.get(student).into_iter().flatten().filter_map(in_force).collect();
        rulings.extend(pending.iter().map(|change| (&change.topic, InForce { change, is_disputed: false })));
        rulings
    }

    /// The answers to each topic on which graders disagree.
    pub fn conflicts(&self) -> Vec<Vec<EntryChange<'_>>> {
        let threads = self.threads.values().flat_map(BTreeMap::values).filter(|thread| thread.heads.len() > 1);
        let mut conflicts: Vec<_> = threads.map(|thread| self.answers_in(thread)).filter(|all| disagree(all)).collect();
        conflicts.sort_by_key(|answers| (&answers[0].change().student, &answers[0].change().topic));
        conflicts
    }

    /// Everyone for whom something is decided.
    pub fn students(&self) -> impl Iterator<Item = &str> {
        let has_ruling = |id: &&String| self.rulings(id, &[]).values().any(|ruling| ruling.change.ruling.is_some());
        self.threads.keys().filter(|id| *id != EVERYONE).filter(has_ruling).map(String::as_str)
    }

    /// Makes a change the last word on its topic.
    pub fn overrule(&self, change: Change) -> Change {
        let known = self.answers(&change.student, &change.topic);
        Change { replaces: known.iter().map(|answer| answer.entry.id.clone()).collect(), ..change }
    }

    /// Another answer to a change's topic, by an entry that came after the first `seen`.
    pub fn overtaken(&self, change: &Change, seen: usize) -> Option<EntryChange<'_>> {
        let is_news = |answer: &EntryChange<'_>| self.by_id[&answer.entry.id] >= seen;
        let answers = self.answers(&change.student, &change.topic);
        answers.into_iter().filter(is_news).find(|answer| answer.change().ruling != change.ruling)
    }

    /// Whether `by` has decided just this already, so that saving it would change nothing.
    pub fn repeats(&self, change: &Change, by: &str) -> bool {
        let answers = self.answers(&change.student, &change.topic);
        if change.ruling.is_none() {
            return answers.iter().all(|answer| answer.change().ruling.is_none());
        }

        let is_same = |other: &Change| other.ruling == change.ruling && other.basis == change.basis;
        answers.iter().all(|answer| is_same(answer.change())) && answers.iter().any(|answer| answer.entry.by == by)
    }

    /// The newest entry of a grader that is not undone, and is no undo itself.
    pub fn last_of(&self, by: &str) -> Option<&Entry> {
        let undone = self.undone();
        let mut own = self.entries.iter().rev().filter(|entry| entry.by == by && entry.undoes.is_none());
        own.find(|entry| !undone.contains(entry.id.as_str()))
    }

    /// Whether `change` made a reusable comment for one student, and another has been given it since.
    fn is_shared_remark(&self, entry: &Entry, change: &Change) -> bool {
        let (Topic::Remark { item, name }, Some(_)) = (&change.topic, &change.ruling) else { return false };
        let topic = Topic::Item(item.clone());
        let Some(first) = entry.changes.iter().find(|other| other.topic == topic) else { return false };

        let has_it =
            |answer: &EntryChange<'_>| answer.change().ruling.as_ref().is_some_and(|it| it.remarks.contains(name));
        let mut others = self.threads.keys().filter(|student| **student != first.student);
        others.any(|student| self.answers(student, &topic).iter().any(has_it))
    }

    /// The changes that bring back what was in force before an entry. What others have decided since stays.
    pub fn undoing(&self, id: &str) -> Result<Vec<Change>> {
        let entry = self.entry(id).context("There is no such decision.")?;
        let mut changes = Vec::new();
        for change in entry.changes.iter().filter(|change| !self.is_shared_remark(entry, change)) {
            let Change { student, topic, .. } = change;
            // An undo may have brought this answer back. Another grader's equal answer is their own.
            let is_this_answer = |answer: &EntryChange<'_>| {
                answer.change().ruling == change.ruling && (answer.entry.id == id || answer.entry.undoes.is_some())
            };
            let (same, others): (Vec<_>, Vec<_>) = self.answers(student, topic).into_iter().partition(is_this_answer);
            ensure!(!same.is_empty(), "A later decision has changed {}. Undo that one first.", change.subject());

            let earlier = change.replaces.iter().filter_map(|id| self.entry(id)).flat_map(|entry| &entry.changes);
            let mut earlier: Vec<Change> =
                earlier.filter(|other| other.student == *student && other.topic == *topic).cloned().collect();
            // Taking back one side of a conflict leaves the other.
            if !others.is_empty() {
                earlier = others.iter().map(|answer| answer.change().clone()).collect();
            } else if earlier.is_empty() {
                earlier.push(Change::new(student, topic.clone(), None));
            }
            changes.extend(earlier.into_iter().map(|earlier| self.overrule(earlier)));
        }
        Ok(changes)
    }

    /// The ids of the entries that are undone at present.
    pub fn undone(&self) -> BTreeSet<&str> {
        let mut undone = BTreeSet::new();
        for entry in self.entries.iter().rev() {
            if !undone.contains(entry.id.as_str()) {
                undone.extend(entry.undoes.as_deref());
            }
        }
        undone
    }
}

fn disagree(answers: &[EntryChange<'_>]) -> bool {
    answers.windows(2).any(|pair| pair[0].change().ruling != pair[1].change().ruling)
}
