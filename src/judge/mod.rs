//! What all examiners share, one of each. Nothing here knows a process, a file or a JVM.

mod plan;
mod replay;
pub mod text;
pub mod trials;

pub use self::plan::{Plan, ReferenceSource, SHORT_SEEDS, Selection};
pub use self::replay::Replay;
