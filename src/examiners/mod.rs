//! The examiners. Each has a folder here, and a line in [`ALL`].

mod calls;
mod console;
mod examiner;
mod memory;
mod nim;
mod panel;
mod style;
mod suite;
#[cfg(test)]
mod tests;

pub use self::calls::{cannot_be_compared, native_draft};
pub use self::console::Template as SetupTemplate;
pub use self::examiner::{Builds, HandIn, NewScenario, Plugin, ReferenceForm};
pub use self::panel::Panel;
pub use self::suite::draft::SuiteDraft;

/// In the order in which they take their checks from the rubric, so `console`, which takes any name, is the last.
pub const ALL: &[Plugin] = &[
    style::PLUGIN,
    memory::PLUGIN,
    nim::stones::PLUGIN,
    nim::matches::PLUGIN,
    calls::PLUGIN,
    suite::PLUGIN,
    console::PLUGIN,
];
