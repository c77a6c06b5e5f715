//! A range of numbers as lab.toml writes it, such as "1..100" or "0.0..9.9".

use std::ops::RangeInclusive;

use crate::model::value::Value;

const MOST_DECIMALS: usize = 9;

/// Its numbers are counted as points, in units of its last decimal place.
#[derive(Clone, Copy, Debug)]
pub struct NumberRange {
    pub low: i64,
    pub high: i64,
    pub decimals: usize,
}

impl NumberRange {
    /// `None` for a text that is no range at all.
    pub fn parse(text: &str) -> Option<Result<Self, String>> {
        let (low, high) = text.split_once("..")?;
        let ends = [low.trim(), high.trim()];
        let places = ends.iter().filter_map(|end| end.split_once('.')).map(|(_, places)| places.len()).max();
        let unit = Self { low: 0, high: 0, decimals: places.unwrap_or(0).min(MOST_DECIMALS) };

        let [low, high] = ends.map(|end| match unit.decimals {
            0 => end.parse().ok(),
            _ => end.parse().ok().map(|number| unit.point_near(number)),
        });
        let range = Self { low: low?, high: high?, ..unit };
        Some(if range.low <= range.high { Ok(range) } else { Err(format!("the range `{text}` runs backwards")) })
    }

    /// A range of whole numbers from 0 to `most`, or one such number.
    pub fn parse_counts(text: &str, most: usize) -> Option<RangeInclusive<usize>> {
        match Self::parse(text) {
            Some(range) => range.ok()?.counts(most),
            None => Self::only(text.trim().parse().ok()?).counts(most),
        }
    }

    pub fn only(number: i64) -> Self {
        Self { low: number, high: number, decimals: 0 }
    }

    pub fn counts(self, most: usize) -> Option<RangeInclusive<usize>> {
        let fits = self.decimals == 0 && self.low >= 0 && self.high <= most as i64;
        fits.then_some(self.low as usize..=self.high as usize)
    }

    fn unit(self) -> f64 {
        10_f64.powi(self.decimals as i32)
    }

    pub fn points(self) -> RangeInclusive<i64> {
        self.low..=self.high
    }

    pub fn width(self) -> u64 {
        self.high.abs_diff(self.low)
    }

    pub fn holds(self, point: i64) -> bool {
        self.points().contains(&point)
    }

    /// It may lie outside the range.
    pub fn point_near(self, number: f64) -> i64 {
        (number * self.unit()).round() as i64
    }

    pub fn nearest(self, value: &Value) -> Option<i64> {
        match value {
            Value::Integer(number) => number.checked_mul(self.unit() as i64),
            Value::Float(number) => Some(self.point_near(*number)),
            _ => None,
        }
    }

    pub fn value(self, point: i64) -> Value {
        if self.decimals == 0 { Value::Integer(point) } else { Value::Float(point as f64 / self.unit()) }
    }

    /// As it is typed, with all of the range's decimals.
    pub fn spell(self, point: i64) -> String {
        match self.value(point) {
            Value::Float(number) => format!("{number:.*}", self.decimals),
            whole => whole.to_string(),
        }
    }
}
