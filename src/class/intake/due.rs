//! When an attempt came in, and whether that was late.

use std::fmt;
use std::str::FromStr;

use jiff::civil::{Date, DateTime};
use jiff::fmt::temporal::Pieces;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan, ZonedDateTime};

use crate::model::late::Period;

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
pub struct Due {
    end: ZonedDateTime,
    /// As it was typed.
    text: String,
    /// The value of `TZ`, if it should have given the zone but names none.
    pub unknown_zone: Option<String>,
}

impl Due {
    /// A deadline that includes the whole minute of `moment`.
    pub fn through_minute(moment: Moment) -> Option<Self> {
        let Moment::Local(time) = moment else { return None };
        time.strftime("%Y-%m-%d %H:%M").to_string().parse().ok()
    }

    pub fn is_before(&self, other: &Self) -> bool {
        self.end.timestamp() < other.end.timestamp()
    }

    /// The minutes begun since the deadline, for a policy that charges by `per`. 0 for a moment that is on time.
    pub fn minutes_until(&self, moment: Moment, per: Period) -> i64 {
        match moment {
            Moment::Local(time) => {
                let by_clock = time.duration_since(self.end.datetime());
                per.minutes_begun(by_clock, by_clock)
            }
            Moment::Exact(time) => {
                let by_clock = self.end.time_zone().to_datetime(time).duration_since(self.end.datetime());
                per.minutes_begun(time.duration_since(self.end.timestamp()), by_clock)
            }
        }
    }
}

impl fmt::Display for Due {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl FromStr for Due {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut unknown_zone = None;
        let mut parse = || {
            let pieces = Pieces::parse(text.trim()).ok()?;
            let zone = match (pieces.to_time_zone().ok()?, pieces.offset()) {
                (Some(zone), _) => zone,
                (None, Some(offset)) => TimeZone::fixed(offset.to_numeric_offset()),
                (None, None) => TimeZone::try_system().unwrap_or_else(|_| {
                    unknown_zone = std::env::var("TZ").ok();
                    TimeZone::UTC
                }),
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
        let end = parse();
        end.map(|end| Self { end, text: text.trim().to_owned(), unknown_zone }).ok_or_else(|| {
            if Pieces::parse(text.trim()).is_ok_and(|pieces| pieces.to_time_zone().is_err()) {
                return "there is no such time zone. Write one as in `2026-02-03T23:59[Europe/Paris]`".to_owned();
            }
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
        let late = |due: &str, time: &str| {
            due.parse::<Due>().unwrap().minutes_until(Moment::Local(time.parse().unwrap()), Period::Day) > 0
        };
        assert!(!late("2026-02-03", "2026-02-03 23:59:59") && late("2026-02-03", "2026-02-04 00:00:00"));
        assert!(
            !late("2026-02-03 21:15", "2026-02-03 21:15:59")
                && late("2026-02-03T21:15:09-05:00", "2026-02-03 21:15:10")
        );
        let due: Due = "2026-02-03T21:15-05:00".parse().unwrap();
        let minutes = |time: &str| due.minutes_until(Moment::Exact(time.parse().unwrap()), Period::Day);
        assert_eq!(["2026-02-04T02:15:59Z", "2026-02-04T02:16:00Z", "2026-02-05T02:15:59Z"].map(minutes), [0, 1, 1440]);
        assert!("03/02/2026".parse::<Due>().is_err());
    }

    #[test]
    fn days_follow_the_clock_when_it_changes_and_hours_do_not() {
        let minutes = |due: &str, time: &str, per| {
            let due: Due = format!("{due}[America/New_York]").parse().unwrap();
            due.minutes_until(Moment::Exact(time.parse().unwrap()), per)
        };
        // The clocks go back on 1 November, and forward on 8 March.
        assert_eq!(minutes("2026-10-31T20:00", "2026-11-01T19:30-05:00", Period::Day), 1440);
        assert_eq!(minutes("2026-10-31T20:00", "2026-11-01T19:30-05:00", Period::Hour), 1470);
        assert_eq!(minutes("2026-10-31T20:00", "2026-11-01T20:01-05:00", Period::Day), 1441);
        assert_eq!(minutes("2026-03-07T20:00", "2026-03-08T20:30-04:00", Period::Day), 1470);
        assert_eq!(minutes("2026-11-01T01:30", "2026-11-01T01:10-05:00", Period::Day), 40);
    }
}
