//! Whether two texts are the same, differ by a slip, or differ in a result.
//!
//! One text cannot tell its wording from its results, so a [`reading::Reading`] is made of many runs together.

mod align;
pub mod comparer;
pub mod diff;
pub mod exchange;
pub mod format;
pub mod likeness;
pub mod line;
pub mod literals;
pub mod mark;
pub mod messages;
pub mod noise;
pub mod printout;
pub mod reading;
mod results;
pub mod rewording;
pub mod survey;
pub mod token;
pub mod words;
