//! What each LMS's import insists on, however the export was retyped or saved.

use encoding_rs::UTF_8;

use crate::class::intake::lms::Layout;
use crate::class::table::{SavedAs, is_named};

const CANVAS_ORDER: [&str; 5] = ["Student", "LastName", "FirstName", "ID", "Section"];
/// Canvas passes over a column whose header holds one of these, in just this letter case.
const CANVAS_TOTALS: [&str; 8] = [
    "Current Score",
    "Current Points",
    "Current Grade",
    "Final Score",
    "Final Points",
    "Final Grade",
    "Override Score",
    "Override Grade",
];

/// Canvas guesses between a comma and a semicolon. Moodle takes UTF-8 and commas unless it is told otherwise.
pub fn form(layout: Layout, export: SavedAs) -> SavedAs {
    match layout {
        Layout::Canvas if export.separator == b';' => SavedAs { separator: b';', encoding: UTF_8 },
        Layout::Canvas | Layout::Moodle => SavedAs { separator: b',', encoding: UTF_8 },
        _ => export,
    }
}

pub fn header(layout: Layout, cell: &str) -> String {
    let known: &[&str] = match layout {
        Layout::Canvas => &CANVAS_ORDER,
        Layout::Moodle => &["Identifier", "Grade", "Last modified (grade)", "Feedback comments"],
        Layout::Blackboard => &["Username", "Feedback to Learner", "Feedback Format"],
        _ => &["OrgDefinedId", "Username", "End-of-Line Indicator"],
    };
    known.iter().copied().find(|known| is_named(cell, known)).unwrap_or(cell).to_owned()
}

/// Columns that rank the same keep the export's order.
pub fn rank(layout: Layout, header: &str) -> usize {
    match (layout, header) {
        (Layout::Canvas, _) => CANVAS_ORDER.iter().position(|known| *known == header).unwrap_or(CANVAS_ORDER.len()),
        (Layout::Brightspace, "OrgDefinedId" | "Username") => 0,
        (Layout::Brightspace, "End-of-Line Indicator") => 2,
        _ => 1,
    }
}

/// The words for which the import would take an assignment's column for a total.
pub fn reserved_words(layout: Layout, header: &str) -> Option<&'static str> {
    match layout {
        Layout::Canvas => CANVAS_TOTALS.into_iter().find(|words| header.contains(words)),
        _ => None,
    }
}

/// Canvas finds a numbered column by its number, whatever its title.
pub fn without_reserved_words(layout: Layout, mut header: String) -> String {
    while let Some(words) = reserved_words(layout, &header) {
        header = header.replace(words, &words.to_lowercase());
    }
    header
}
