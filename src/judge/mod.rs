//! What all examiners share, one of each. Nothing here knows a process, a file or a JVM.

pub mod chance;
pub mod credit;
pub mod frozen;
mod plan;
mod replay;
pub mod text;
pub mod trials;
pub mod values;

pub use self::plan::{Flavour, Plan, ReferenceSource, SHORT_SEEDS, Selection};
pub use self::replay::Replay;
