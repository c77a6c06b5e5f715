//! A score, exact to a hundredth of a point.

use std::fmt;
use std::iter::Sum;

use serde::{Deserialize, Serialize, Serializer};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(from = "f64")]
pub struct Points(i64);

impl Points {
    pub fn value(self) -> f64 {
        self.0 as f64 / 100.0
    }

    pub fn percent_of(self, whole: Self) -> i64 {
        self.0 * 100 / whole.0.max(1)
    }

    /// Rounded to a tenth, but so that a loss never rounds away and is never doubled.
    pub fn times(self, share: f64) -> Self {
        if share > 1.0 - 1e-9 {
            return self;
        }
        let unit = if self.0 >= 100 { 10 } else { 1 };
        Self(((self.0 as f64 * share / unit as f64).round() as i64 * unit).min(self.0 - unit).max(0))
    }
}

impl From<f64> for Points {
    fn from(value: f64) -> Self {
        Self((value * 100.0).round() as i64)
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(points: I) -> Self {
        Self(points.fold(0, |sum: i64, points| sum.saturating_add(points.0)))
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.value().to_string())
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0 % 100 == 0 { serializer.serialize_i64(self.0 / 100) } else { serializer.serialize_f64(self.value()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_smallest_loss_shows() {
        assert_eq!(Points::from(15.0).times(0.9999).to_string(), "14.9");
        assert_eq!(Points::from(15.0).times(14.0 / 15.0).to_string(), "14");
        assert_eq!(Points::from(0.25).times(0.0).to_string(), "0");
    }
}
