//! Copies of a program that tell what they do, or that hold many small edits at once.
//! They are ordinary source, so any runner can run them. They are never graded.

mod edits;
pub mod grammar;
mod sketch;
mod subject;
#[cfg(test)]
mod tests;
mod trace;
mod weave;

pub use self::edits::Edit;
pub use self::grammar::Grammar;
pub use self::sketch::{Role, Site, Sketch};
pub use self::subject::{OutOfRuns, Probed};
pub use self::trace::{Event, Step};
pub use self::weave::edit_at;
