//! Whether two texts are the same, differ by a slip, or differ in a result.

pub mod diff;
pub mod format;
pub mod words;
