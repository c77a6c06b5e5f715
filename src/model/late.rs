//! What late work costs.

use std::fmt;

use jiff::SignedDuration;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::points::Points;
use crate::base::text;

pub const MINUTES_PER_DAY: i64 = 24 * MINUTES_PER_HOUR;
pub const MINUTES_PER_HOUR: i64 = 60;
const NANOS_PER_MINUTE: u128 = 60_000_000_000;

/// The penalty for late work. Without one, lateness is only shown.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LatePolicy {
    /// The percentage of the lab's points that each day or hour costs, once it has begun.
    pub percent: f64,
    #[serde(default)]
    pub per: Period,
    /// Work that is at most this late counts as on time.
    #[serde(default)]
    pub grace_minutes: u32,
    /// The most that lateness can cost, as a percentage of the lab's points.
    #[serde(default = "everything")]
    pub most_percent: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Period {
    #[default]
    Day,
    Hour,
}

impl Period {
    /// The minutes begun in a delay. `by_clock` differs from `passed` across a change of the clocks, where a day is
    /// still one day, but an hour is one that has really passed.
    pub fn minutes_begun(self, passed: SignedDuration, by_clock: SignedDuration) -> i64 {
        let begun = |delay: SignedDuration| (delay.as_nanos().max(0) as u128).div_ceil(NANOS_PER_MINUTE) as i64;
        let (passed, by_clock) = (begun(passed), begun(by_clock));
        if self == Self::Hour {
            return passed;
        }
        // Within the first day, the time that has really passed decides whether work is late at all.
        if by_clock <= MINUTES_PER_DAY { passed.min(MINUTES_PER_DAY) } else { by_clock }
    }
}

fn everything() -> f64 {
    100.0
}

impl LatePolicy {
    /// The key whose value is no percentage, if there is one.
    pub fn flaw(&self) -> Option<&'static str> {
        let keys = [("percent", self.percent), ("most_percent", self.most_percent)];
        keys.into_iter().find(|(_, value)| !(0.0..=100.0).contains(value)).map(|(key, _)| key)
    }

    /// Time counts from the deadline, and not from the end of the grace time.
    pub fn penalty(&self, minutes_late: i64, max_score: Points) -> Points {
        let period = if self.per == Period::Day { MINUTES_PER_DAY } else { MINUTES_PER_HOUR };
        let begun = if minutes_late > self.grace_minutes.into() { (minutes_late + period - 1) / period } else { 0 };
        Points::from(max_score.value() * (self.percent * begun as f64).min(self.most_percent) / 100.0)
    }
}

impl fmt::Display for LatePolicy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let period = if self.per == Period::Day { "day" } else { "hour" };
        write!(f, "{}% for each {period} begun, up to {}%", self.percent, self.most_percent)?;
        match self.grace_minutes {
            0 => Ok(()),
            grace => write!(f, ", with {} of grace", duration(grace.into())),
        }
    }
}

/// `2 days and 3 hours`, in its two largest units.
pub fn duration(minutes: i64) -> String {
    let (days, hours) = (minutes / MINUTES_PER_DAY, minutes % MINUTES_PER_DAY / MINUTES_PER_HOUR);
    let parts = [(days, "day"), (hours, "hour"), (minutes % MINUTES_PER_HOUR, "minute")];
    let parts = parts.into_iter().filter(|(count, unit)| *count > 0 || (minutes == 0 && *unit == "minute"));
    text::list(parts.take(2).map(|(count, unit)| text::count(count, unit)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_day_begun_costs_after_the_grace_time_and_up_to_the_cap() {
        let policy = LatePolicy { percent: 10.0, per: Period::Day, grace_minutes: 15, most_percent: 25.0 };
        let penalties = [0, 15, 16, 1440, 1441, 9000].map(|minutes| policy.penalty(minutes, 40.0.into()).value());
        assert_eq!(penalties, [0.0, 0.0, 4.0, 4.0, 8.0, 10.0]);
        assert_eq!(LatePolicy { per: Period::Hour, ..policy }.penalty(61, 40.0.into()).value(), 8.0);
        assert_eq!(LatePolicy { percent: f64::NAN, ..policy }.flaw(), Some("percent"));
    }

    #[test]
    fn a_duration_shows_the_minute_that_began_a_day() {
        assert_eq!([0, 1441, 3065].map(duration), ["0 minutes", "1 day and 1 minute", "2 days and 3 hours"]);
    }
}
