//! What Moodle's grading worksheet tells of when each student's work came. Moodle's download tells nothing.

use std::collections::BTreeMap;

use crate::class::intake::due::{Due, Moment};
use crate::class::intake::months;
use crate::class::table::{self, Table, TableRow};
use crate::model::late::{MINUTES_PER_DAY, MINUTES_PER_HOUR};

/// The status column's header, in the languages where it is known.
const STATUS: [&str; 11] =
    ["status", "statut", "estado", "estatus", "stato", "stav", "tila", "durum", "статус", "ステータス", "状态"];
const SUBMITTED: &str = "submitted for grading";
const EXTENSION: &str = "extension granted until:";
const DAYS_PER_YEAR: i64 = 365;
const DIGITS_OF_A_YEAR: usize = 4;

/// One student's row.
#[derive(Clone, Debug)]
pub struct WorksheetRow {
    pub status: String,
    pub said: Said,
    pub time: Option<Moment>,
    /// From an extension or an override that was given in Moodle.
    pub own_due: Option<Due>,
    /// The status has a date that may be an extension's.
    pub has_unread_date: bool,
}

/// What the status says, by Moodle's own deadline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Said {
    OnTime,
    /// By so many minutes.
    Late(i64),
    /// It is a draft, or the like.
    NotSubmitted,
    Unread,
}

pub struct Worksheet {
    status: Option<usize>,
    time: Option<usize>,
    due: Option<usize>,
    is_english: bool,
    /// What most rows with a time have. In another language, that is how a status says that work is submitted.
    usual_state: String,
    usual_due: String,
}

impl Worksheet {
    pub fn of(table: &Table) -> Self {
        let in_english = table.column(&["last modified (submission)"]);
        // Two headers end in brackets: that of the submission's time, and after it that of the grade's.
        let dated: Vec<usize> =
            (0..table.header.cells.len()).filter(|at| table.header.cell(*at).ends_with(')')).collect();
        let time = in_english.or(dated.len().checked_sub(2).map(|at| dated[at]));
        let (status, due) = (table.column(&STATUS), table.column(&["due date"]));

        let has_time = |row: &&TableRow| cell(row, time).contains(|c: char| c.is_ascii_digit());
        let states = table.rows.iter().filter(has_time).map(|row| state(cell(row, status)));
        Self {
            status,
            time,
            due,
            is_english: table.column(&["identifier"]).is_some() && table.column(&["grade"]).is_some(),
            usual_state: commonest(states),
            usual_due: commonest(table.rows.iter().map(|row| cell(row, due).to_owned())),
        }
    }

    /// `None` if the row has neither a status nor a time.
    pub fn listing(&self, row: &TableRow) -> Option<WorksheetRow> {
        let (status, time) = (cell(row, self.status), date(cell(row, self.time)));
        if status.is_empty() && time.is_none() {
            return None;
        }

        let words = table::key(status);
        let extension = words.split(" - ").find_map(|part| date(part.strip_prefix(EXTENSION)?));
        let due = cell(row, self.due);
        let own_due = if due == self.usual_due { extension } else { extension.max(date(due)) };
        let has_year = status.split(|c: char| !c.is_ascii_digit()).any(|digits| digits.len() == DIGITS_OF_A_YEAR);
        Some(WorksheetRow {
            status: status.to_owned(),
            said: self.said(&words),
            time,
            own_due: own_due.and_then(Due::through_minute),
            has_unread_date: has_year && extension.is_none(),
        })
    }

    /// A status is made of parts, as in `submitted for grading - 3 days 2 hours late - graded`.
    fn said(&self, status: &str) -> Said {
        if status.is_empty() {
            return Said::Unread;
        }
        let submitted = if self.is_english { SUBMITTED } else { &self.usual_state };
        if state(status) != submitted {
            return Said::NotSubmitted;
        }

        if !self.is_english {
            // A delay is always given with a number.
            return if status.contains(|c: char| c.is_ascii_digit()) { Said::Unread } else { Said::OnTime };
        }
        match status.split(" - ").find_map(|part| part.strip_suffix(" late")) {
            Some(delay) => minutes(delay).map_or(Said::Unread, Said::Late),
            None => Said::OnTime,
        }
    }
}

fn cell(row: &TableRow, column: Option<usize>) -> &str {
    column.map_or("", |column| row.cell(column))
}

fn state(status: &str) -> String {
    table::key(status).split(" - ").next().unwrap_or("").to_owned()
}

fn commonest(values: impl Iterator<Item = String>) -> String {
    let mut counts = BTreeMap::<String, usize>::new();
    for value in values {
        *counts.entry(value).or_default() += 1;
    }
    counts.into_iter().max_by_key(|(_, count)| *count).map(|(value, _)| value).unwrap_or_default()
}

/// `Monday, 2 February 2026, 9:12 AM`
fn date(text: &str) -> Option<Moment> {
    // A weekday may begin like a month, as `mardi` does.
    let (first, rest) = text.trim().split_once([',', ' '])?;
    let without_weekday = if first.contains(|c: char| c.is_ascii_digit()) { None } else { months::time(rest) };
    without_weekday.or_else(|| months::time(text)).map(Moment::Local)
}

/// The minutes begun in `3 days 2 hours`. Moodle gives the two largest units, and cuts off the rest.
fn minutes(delay: &str) -> Option<i64> {
    let words: Vec<&str> = delay.split_whitespace().collect();
    let (mut minutes, mut has_rest) = (0, false);
    for pair in words.chunks(2) {
        let [count, unit] = pair else { return None };
        let count = i64::from(count.parse::<u16>().ok()?);
        let length = match unit.trim_end_matches('s') {
            "year" => DAYS_PER_YEAR * MINUTES_PER_DAY,
            "day" => MINUTES_PER_DAY,
            "hour" => MINUTES_PER_HOUR,
            "min" | "minute" => 1,
            "sec" | "second" => 0,
            _ => return None,
        };
        minutes += count * length;
        has_rest |= length != 1;
    }
    Some(minutes + i64::from(has_rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_delay_counts_the_minute_that_moodle_cuts_off() {
        let delays = ["3 days 2 hours", "1 day", "15 mins", "15 mins 3 secs", "30 secs", "soon"];
        assert_eq!(delays.map(minutes), [Some(4441), Some(1441), Some(15), Some(16), Some(1), None]);
    }

    #[test]
    fn a_date_is_read_past_its_weekday() {
        for text in [
            "Tuesday, 3 February 2026, 9:12 PM",
            "Tuesday, February 3, 2026, 9:12 PM",
            "February 3, 2026, 9:12 PM",
            "Dienstag, 3. Februar 2026, 21:12",
            "mardi 3 février 2026, 21:12",
            "martes, 3 de febrero de 2026, 21:12",
        ] {
            assert_eq!(date(text).unwrap().to_string(), "2026-02-03 21:12:00", "{text}");
        }
        assert_eq!(date("-"), None);
    }
}
