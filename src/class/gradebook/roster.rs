//! Finds each submission's row in a gradebook. Only an exact and unique match counts.

use std::collections::{BTreeSet, HashMap};

use unicode_normalization::UnicodeNormalization;

use super::columns::{self, Columns};
use crate::class::intake::class::{Person, Student};
use crate::class::intake::lms::Layout;
use crate::class::table;
use crate::class::table::{TableRow, key};

type Index = HashMap<String, BTreeSet<usize>>;

pub struct Roster<'a> {
    layout: Layout,
    columns: &'a Columns,
    pub rows: Vec<&'a TableRow>,
    by_own_id: Index,
    by_id: Index,
    by_name: Index,
    by_group: Index,
}

/// Without Brightspace's `#`, and without the zeros that a spreadsheet drops or adds.
fn id_key(id: &str) -> String {
    let id = key(table::without_decimal(id.trim_start_matches(['#', '\'']).trim()));
    if id.len() > 1 && id.bytes().all(|byte| byte.is_ascii_digit()) {
        id.trim_start_matches('0').to_owned()
    } else {
        id
    }
}

/// A name's words without accents, since the zip and the export may differ in those.
fn name_words(name: &str) -> Vec<String> {
    let plain: String = name
        .to_lowercase()
        .nfkd()
        .filter(|c| !unicode_normalization::char::is_combining_mark(*c) && !matches!(c, '\'' | '’'))
        .collect();
    plain.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// The same for `Doe, Jane` and `Jane Doe`.
fn name_key(name: &str) -> String {
    let mut words = name_words(name);
    words.sort();
    words.join(" ")
}

impl<'a> Roster<'a> {
    pub fn new(layout: Layout, columns: &'a Columns, rows: &[&'a TableRow]) -> Self {
        let [by_own_id, by_id, by_name, by_group] = Default::default();
        let mut roster = Self { layout, columns, rows: rows.to_vec(), by_own_id, by_id, by_name, by_group };
        for (at, row) in rows.iter().enumerate() {
            let name = roster.name(at);
            let add = |index: &mut Index, key: String| {
                _ = (!key.is_empty()).then(|| index.entry(key).or_default().insert(at));
            };
            if let Some(cell) = columns.own_id.map(|column| row.cell(column)) {
                add(&mut roster.by_own_id, id_key(cell));
                add(
                    &mut roster.by_own_id,
                    columns::moodle_id(cell).filter(|_| layout == Layout::Moodle).map(id_key).unwrap_or_default(),
                );
            }
            for cell in columns.ids.iter().map(|column| row.cell(*column)) {
                add(&mut roster.by_id, id_key(cell));
                add(&mut roster.by_id, cell.split_once('@').map(|(user, _)| id_key(user)).unwrap_or_default());
            }
            // Canvas's download runs the words together.
            add(&mut roster.by_name, name_words(&name).concat());
            add(&mut roster.by_name, name_key(&name));
            for column in columns.group.iter().chain(&columns.group_places) {
                add(&mut roster.by_group, name_key(row.cell(*column)));
            }
        }
        roster
    }

    fn name(&self, row: usize) -> String {
        self.columns.names.iter().map(|column| self.rows[row].cell(*column)).collect::<Vec<_>>().join(", ")
    }

    pub fn id(&self, row: usize) -> &str {
        let mut ids = self.columns.all_ids().map(|column| self.rows[row].cell(column).trim_start_matches('#'));
        ids.find(|id| !id.is_empty()).unwrap_or("")
    }

    /// As the instructor would look for the row.
    pub fn describe(&self, row: usize) -> String {
        let (id, name) = (self.id(row), self.name(row));
        if name.is_empty() { id.to_owned() } else { format!("{name} ({id})") }
    }

    pub fn is_test_student(&self, row: usize) -> bool {
        name_key(&self.name(row)) == "student test"
    }

    /// The rows that the instructor may mean by a `gradebook_id`.
    pub fn called(&self, id: &str) -> BTreeSet<usize> {
        let found = [self.by_own_id.get(&id_key(id)), self.by_id.get(&id_key(id)), self.by_name.get(&name_key(id))];
        found.into_iter().flatten().next().cloned().unwrap_or_default()
    }

    /// For each person behind a submission, the rows that could be theirs.
    pub fn candidates(&self, download: Layout, student: &Student, mapped: &[String]) -> Vec<BTreeSet<usize>> {
        let look = |index: &Index, key: String| index.get(&key).cloned().unwrap_or_default();
        if !mapped.is_empty() {
            return mapped.iter().map(|id| self.called(id)).collect();
        }
        if download != self.layout || self.columns.own_id.is_none() {
            return student.people.iter().map(|person| self.of_person(person, download)).collect();
        }
        let mut rows = look(&self.by_own_id, id_key(&student.lms_id));
        if let (Layout::Moodle, Some(name)) = (download, &student.name) {
            let members = look(&self.by_group, name_key(name));
            // Older downloads give each member a copy, named `Group-Name`.
            let names = [name.as_str()].into_iter().chain(name.match_indices('-').map(|(at, _)| &name[at + 1..]));
            let names: Vec<&str> = names.filter(|name| !name_words(name).is_empty()).collect();
            // For a group the number is the group's, which may be some participant's too.
            let is_participant = |row: &usize| {
                let (own, identifier) =
                    (self.name(*row), self.columns.own_id.map_or("", |column| self.rows[*row].cell(column)));
                let prefix = name_words(identifier.trim_end_matches(|c: char| c.is_ascii_digit())).concat();
                let is_named = |name: &&str| name_key(&own) == name_key(name) || prefix == name_words(name).concat();
                names.iter().any(is_named)
                    || name_words(identifier).concat().starts_with(&name_words(name).concat())
                    || (own.is_empty() && self.columns.group.is_none() && members.is_empty())
            };
            rows.retain(is_participant);
            if rows.is_empty() && !members.is_empty() {
                return members.into_iter().map(|row| [row].into()).collect();
            }
        }
        vec![rows]
    }

    fn of_person(&self, person: &Person, download: Layout) -> BTreeSet<usize> {
        // A folder may be named by the LMS's own id, but no other system's number is that.
        let indices = [Some(&self.by_id), Some(&self.by_own_id).filter(|_| download == Layout::Folders)];
        let by_id = |id: &str| {
            indices
                .iter()
                .flatten()
                .filter_map(|index| index.get(&id_key(id)))
                .flatten()
                .copied()
                .collect::<BTreeSet<_>>()
        };
        let by_name = |name: &str| self.by_name.get(&name_key(name)).cloned().unwrap_or_default();
        let name = person.name.as_deref().unwrap_or("");
        // Some Brightspace sites put the username before the name.
        let prefixed = name.split_once(' ').filter(|_| download == Layout::Brightspace).map(|(username, rest)| {
            by_id(username)
                .into_iter()
                .filter(|row| {
                    self.columns.names.is_empty() && !username.starts_with(char::is_uppercase)
                        || by_name(rest).contains(row)
                })
                .collect()
        });
        let found = [person.ids.iter().flat_map(|id| by_id(id)).collect(), prefixed.unwrap_or_default(), by_name(name)];
        found.into_iter().find(|rows| !rows.is_empty()).unwrap_or_default()
    }
}
