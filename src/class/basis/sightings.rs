//! A row of adjustments.csv has no basis of its own, and nor has a decision that was typed by hand. Each gets the
//! basis of the run that first sees it, which is kept here. Each student has a file, so that Git can merge them.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::released::{self, ReleasedResults};
use super::{Basis, MERGED_BACK, hash};
use crate::base::{encoding, text};
use crate::class::adjustments::Adjustment;
use crate::class::decisions::Change;
use crate::class::moves::Scores;
use crate::class::settle::Work;
use crate::class::store::{self, SIGHTINGS, Store};
use crate::lab::Lab;

const VERSION: u32 = 1;
/// In place of a fingerprint that is not known, but is not that of the present work.
const OTHER_WORK: &str = "other";

#[derive(Default)]
pub struct Sightings {
    by_student: HashMap<String, SightingsFile>,
}

/// One file.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct SightingsFile {
    version: u32,
    student: String,
    /// The basis of the row in adjustments.csv, whose question is the row itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    row: Option<String>,
    /// The same for a row that was taken out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    withdrawn: Option<String>,
    /// By the fingerprint of the decision.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    decisions: BTreeMap<String, String>,
}

impl Sightings {
    pub fn read(out: &Path) -> Result<Self> {
        let mut sightings = Self::default();
        for entry in fs::read_dir(out.join(SIGHTINGS)).into_iter().flatten() {
            let path = entry?.path();
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if !is_sighting(&name) {
                continue;
            }
            let seen: SightingsFile =
                serde_json::from_str(&encoding::decode(&fs::read(&path)?)).with_context(|| {
                    format!("{} is damaged. Restore it, or delete it to confirm that student's row", path.display())
                })?;
            ensure!(seen.version <= VERSION, "{}: {}", path.display(), text::too_new(seen.version, VERSION));
            sightings.by_student.insert(seen.student.clone(), seen);
        }
        Ok(sightings)
    }

    /// The decision's own basis, or else the one that it was first seen on.
    pub fn basis_of(&self, change: &Change) -> Option<Basis> {
        let first_seen = || self.by_student.get(&change.student)?.decisions.get(&key(change));
        Basis::parse(&change.basis).or_else(|| Basis::parse(first_seen()?))
    }

    pub fn basis_of_row(&self, student: &str) -> Option<Basis> {
        Basis::parse(self.by_student.get(student)?.row.as_ref()?)
    }

    /// Takes in what is new, and writes the files that it changes.
    pub fn extend(&mut self, news: FirstSightings<'_>, store: &Store) -> Result<()> {
        for (student, seen) in news.changed {
            let name = format!("{SIGHTINGS}/{}.json", hash(&student));
            fs::create_dir_all(store.path(SIGHTINGS)).with_context(|| format!("cannot write {name}"))?;
            store.keep(&name, (serde_json::to_string_pretty(&seen)? + "\n").as_bytes())?;
            self.by_student.insert(student, seen);
        }
        Ok(())
    }
}

pub fn is_sighting(name: &str) -> bool {
    name.ends_with(".json") && !name.starts_with('.')
}

fn key(change: &Change) -> String {
    hash(serde_json::to_string(&(&change.topic, &change.ruling, &change.basis)).unwrap_or_default())
}

/// The rows and decisions that one run sees for the first time.
pub struct FirstSightings<'a> {
    out: &'a Path,
    lab: &'a Lab,
    /// Read only if something is new, since the results of a large class are large.
    stored: Option<ReleasedResults>,
    last_run: Scores,
    changed: BTreeMap<String, SightingsFile>,
}

impl<'a> FirstSightings<'a> {
    pub fn new(out: &'a Path, lab: &'a Lab) -> Result<Self> {
        Ok(Self { out, lab, stored: None, last_run: Scores::read(out)?, changed: BTreeMap::new() })
    }

    /// Whoever wrote something since the last run had that run's reports before them, and not this work.
    fn is_new_work(&self, work: &Work<'_>) -> bool {
        self.last_run.hand_in(work.id).is_some_and(|hand_in| hand_in != work.digest.hand_in)
    }

    fn stored(&mut self) -> Result<&ReleasedResults> {
        let stored = self.stored.take().map_or_else(|| ReleasedResults::read(self.out), Ok)?;
        Ok(self.stored.insert(stored))
    }

    fn file(&mut self, known: &Sightings, student: &str) -> &mut SightingsFile {
        self.changed.entry(student.to_owned()).or_insert_with(|| {
            let blank = SightingsFile { version: VERSION, student: student.to_owned(), ..SightingsFile::default() };
            known.by_student.get(student).cloned().unwrap_or(blank)
        })
    }

    /// `work` is `None` for a decision of the whole class.
    pub fn decision(&mut self, known: &Sightings, change: &Change, now: Basis, work: Option<&Work<'_>>) -> Result<()> {
        if change.ruling.is_none() || known.basis_of(change).is_some() {
            return Ok(());
        }
        let lab = self.lab;
        if let Some(work) = work
            && !(now.knows_the_work() && self.stored()?.holds(change, work, lab))
        {
            return Ok(());
        }

        // The lab's maximum at the time is not known.
        let mut basis = Basis { most: None, ..now };
        if change.basis.is_empty() && work.is_some_and(|work| self.is_new_work(work)) {
            basis.work = OTHER_WORK.to_owned();
        }
        self.file(known, &change.student).decisions.insert(key(change), basis.to_string());
        Ok(())
    }

    /// `now` is the basis that the row has if it is new or has been edited.
    pub fn row(
        &mut self,
        known: &Sightings,
        row: &Adjustment,
        confirmation: Option<&Change>,
        mut now: Basis,
        work: &Work<'_>,
    ) -> Result<()> {
        let seen = known.basis_of_row(work.id);
        let is_same_row = seen.as_ref().is_some_and(|seen| seen.asks_the_same(&now));
        if is_same_row || !now.knows_the_work() {
            return Ok(());
        }

        let has_own_record = known.by_student.get(work.id).is_some_and(|seen| seen.row.is_some());
        let mut holds = !self.is_new_work(work);
        if !has_own_record {
            let (lab, stored) = (self.lab, self.stored()?);
            let spelled = released::spell_row(row.score, row.add, &row.comment);
            if let Some(held) = stored.row_holds(&spelled, confirmation, work, lab) {
                holds &= held;
                now.most = stored.max_score(work.id).or(now.most);
            }
        }
        if !holds {
            now.work = OTHER_WORK.to_owned();
        } else if self.may_be_merged_back(known, work.id, &now) {
            now.work = MERGED_BACK.to_owned();
        }
        let file = self.file(known, work.id);
        (file.row, file.withdrawn) = (Some(now.to_string()), None);
        Ok(())
    }

    /// Git's merge brings back a row that one grader took out if another added a row next to it.
    fn may_be_merged_back(&self, known: &Sightings, student: &str, now: &Basis) -> bool {
        let withdrawn = known.by_student.get(student).and_then(|seen| Basis::parse(seen.withdrawn.as_ref()?));
        withdrawn.is_some_and(|withdrawn| withdrawn.asks_the_same(now)) && store::is_in_git(self.out)
    }

    /// A row that is taken out and later written again is a new one.
    pub fn no_row(&mut self, known: &Sightings, student: &str) {
        if known.basis_of_row(student).is_some() {
            let file = self.file(known, student);
            file.withdrawn = file.row.replace(String::new());
        }
    }
}
