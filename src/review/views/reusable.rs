//! What a student's page offers again from earlier decisions.

use std::collections::BTreeSet;

use crate::class::decisions::{Book, Change, Ruling, Topic};
use crate::class::settle::Remark;
use crate::model::points::Points;
use crate::model::rubric::HandItem;

/// The line comments that are offered again.
const MOST_OFFERED: usize = 50;
/// What the student reads beside a mended copy that was graded.
pub const WHY_MENDED: &str = "The program did not compile as it was handed in.";
pub const WHY_REPAIRED: &str = "A small change made the program right.";

/// An item's comments in order, each with its number key. A new comment takes the lowest free number and keeps it.
pub fn numbered<'a>(book: &Book, item: &HandItem, remarks: &[Remark<'a>]) -> Vec<(usize, Remark<'a>)> {
    let mut slots: Vec<Option<&str>> = item.comments.iter().map(|comment| Some(comment.text.as_str())).collect();
    for change in book.entries().iter().flat_map(|entry| &entry.changes) {
        let name = match &change.topic {
            Topic::Remark { item: owner, name } if *owner == item.name => name.as_str(),
            _ => continue,
        };
        match (slots.iter().position(|slot| *slot == Some(name)), &change.ruling) {
            (Some(slot), None) if slot >= item.comments.len() => slots[slot] = None,
            (None, Some(_)) => match slots.iter().position(Option::is_none) {
                Some(free) => slots[free] = Some(name),
                None => slots.push(Some(name)),
            },
            _ => {}
        }
    }

    let mut numbered = Vec::new();
    for remark in remarks {
        // Graders' clocks may differ, so that a comment in force seems withdrawn by the order of entries.
        let slot = slots.iter().position(|slot| *slot == Some(remark.name)).unwrap_or(slots.len() + numbered.len());
        numbered.push((slot + 1, *remark));
    }
    numbered.sort_by_key(|(number, _)| *number);
    numbered
}

/// The rulings on some topics that nothing has undone or replaced, newest first.
fn in_force(book: &Book, is_topic: fn(&Topic) -> bool) -> impl Iterator<Item = &Ruling> {
    let changes = book.entries().iter().rev().flat_map(|entry| &entry.changes);
    let stands = move |change: &&Change| {
        book.answers(&change.student, &change.topic).iter().any(|answer| std::ptr::eq(answer.change(), *change))
    };
    changes.filter(move |change| is_topic(&change.topic)).filter(stands).filter_map(|change| change.ruling.as_ref())
}

/// What the last mended copy cost, so that the next student is treated alike.
pub fn mending_price(book: &Book) -> Points {
    let last = in_force(book, |topic| *topic == Topic::Edit)
        .find(|ruling| [WHY_MENDED, WHY_REPAIRED].contains(&ruling.text.as_str()));
    last.and_then(|ruling| ruling.points).unwrap_or_default()
}

pub fn line_comments(book: &Book) -> Vec<&str> {
    let mut seen = BTreeSet::new();
    let texts = in_force(book, |topic| matches!(topic, Topic::Line { .. })).map(|ruling| ruling.text.as_str());
    texts.filter(|text| seen.insert(*text)).take(MOST_OFFERED).collect()
}
