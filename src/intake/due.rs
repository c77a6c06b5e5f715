//! When an attempt came in, and whether that was late.

use std::fmt;
use std::str::FromStr;

use jiff::civil::{Date, DateTime};
use jiff::fmt::temporal::Pieces;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan, ZonedDateTime};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Moment {
    /// On the LMS's own clock, in a zone that the archive does not name.
    Local(DateTime),
    Exact(Timestamp),
}

impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Local(time) => write!(f, "{}", time.strftime("%Y-%m-%d %H:%M:%S")),
            Self::Exact(time) => write!(f, "{}", time.strftime("%Y-%m-%d %H:%M:%S UTC")),
        }
    }
}

/// The last instant that is on time.
#[derive(Clone, Debug)]
pub struct Due(ZonedDateTime);

impl Due {
    pub fn is_missed_by(&self, moment: Moment) -> bool {
        match moment {
            Moment::Local(time) => time > self.0.datetime(),
            Moment::Exact(time) => time > self.0.timestamp(),
        }
    }
}

impl FromStr for Due {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parse = || {
            let pieces = Pieces::parse(text.trim()).ok()?;
            let zone = match (pieces.to_time_zone().ok()?, pieces.offset()) {
                (Some(zone), _) => zone,
                (None, Some(offset)) => TimeZone::fixed(offset.to_numeric_offset()),
                (None, None) => TimeZone::system(),
            };
            let date: Date = pieces.date();
            // "23:59" includes that whole minute, and a date its whole day.
            let clock = text.trim().get(10..).unwrap_or("").split(['+', '-', '[']).next().unwrap_or("");
            let (start, length) = match pieces.time() {
                None => (date.at(0, 0, 0, 0), 1.day()),
                Some(time) if clock.matches(':').count() < 2 => (date.to_datetime(time), 1.minute()),
                Some(time) => (date.to_datetime(time), 1.second()),
            };
            start.checked_add(length).ok()?.checked_sub(1.nanosecond()).ok()?.to_zoned_datetime(zone).ok()
        };
        parse().map(Self).ok_or_else(|| {
            "write the year first and use a 24-hour clock, as in `2026-02-03 23:59` or `2026-02-03T23:59-05:00`"
                .to_owned()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_deadline_includes_all_of_its_last_unit() {
        let late =
            |due: &str, time: &str| due.parse::<Due>().unwrap().is_missed_by(Moment::Local(time.parse().unwrap()));
        assert!(!late("2026-02-03", "2026-02-03 23:59:59") && late("2026-02-03", "2026-02-04 00:00:00"));
        assert!(
            !late("2026-02-03 21:15", "2026-02-03 21:15:59")
                && late("2026-02-03T21:15:09-05:00", "2026-02-03 21:15:10")
        );
        let due: Due = "2026-02-03T21:15-05:00".parse().unwrap();
        assert!(!due.is_missed_by(Moment::Exact("2026-02-04T02:15:30Z".parse().unwrap())));
        assert!("03/02/2026".parse::<Due>().is_err());
    }
}
