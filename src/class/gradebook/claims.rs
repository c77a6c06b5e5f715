//! Gives each row of a gradebook to at most one submission, and lists whoever is left over.

use std::collections::{BTreeMap, BTreeSet};

use super::roster::Roster;
use super::{GradeEntry, Upload};
use crate::base::text;
use crate::class::intake::lms::Layout;
use crate::class::table::TableRow;

pub fn settle<'a>(
    roster: &Roster<'a>,
    download: Layout,
    marks: &'a [GradeEntry<'a>],
    upload: &mut Upload,
) -> Vec<(&'a TableRow, &'a GradeEntry<'a>)> {
    let (mut claims, mut mentioned) = (BTreeMap::<usize, Vec<&GradeEntry<'_>>>::new(), BTreeSet::new());
    for mark in marks {
        for found in roster.candidates(download, mark.student, &mark.mapped) {
            upload.unplaced.extend((found.len() != 1).then_some(mark.place));
            match Vec::from_iter(found.iter().copied())[..] {
                [] => upload.unmatched.push(mark.who()),
                [row] => claims.entry(row).or_default().push(mark),
                _ => {
                    let rows: Vec<String> = found.iter().map(|row| roster.describe(*row)).collect();
                    upload.ambiguous.push(format!("{} could be {}", mark.who(), rows.join(" or ")));
                }
            }
            mentioned.extend(found);
        }
    }
    let silent = (0..roster.rows.len()).filter(|row| !mentioned.contains(row) && !roster.is_test_student(*row));
    upload.sent_nothing = silent.map(|row| roster.describe(row)).collect();

    let (mut settled, mut taken) = (Vec::new(), BTreeSet::new());
    for (row, mut claimants) in claims {
        claimants.dedup_by_key(|mark| &mark.student.id);
        // The instructor's own word beats a match.
        if claimants.iter().any(|mark| !mark.mapped.is_empty()) {
            for mark in claimants.extract_if(.., |mark| mark.mapped.is_empty()) {
                upload.unmatched.push(mark.who());
                upload.unplaced.insert(mark.place);
            }
        }
        if let [mark] = claimants[..] {
            settled.push((roster.rows[row], mark));
            taken.insert(row);
        } else {
            upload.unplaced.extend(claimants.iter().map(|mark| mark.place));
            let names = text::list(claimants.into_iter().map(GradeEntry::who));
            upload.ambiguous.push(format!("{names} all match {}", roster.describe(row)));
        }
    }
    let free = (0..roster.rows.len()).filter(|row| !taken.contains(row) && !roster.is_test_student(*row));
    upload.free_rows = free.map(|row| (roster.id(row).to_owned(), roster.describe(row))).collect();
    settled
}
