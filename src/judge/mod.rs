//! What the referees of all kinds of lab share. Nothing here knows a process, a file or a JVM.

pub mod diff;
pub mod format;
pub mod oracle;
mod plan;
mod replay;
pub mod run;
pub mod scenario;
pub mod stops;
pub mod tally;
pub mod words;

pub use self::plan::{Plan, ReferenceSource, SHORT_SEEDS, Selection};
pub use self::replay::Replay;
