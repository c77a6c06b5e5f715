//! Copies of a program that tell what they do, or that hold many small edits at once.
//! They are ordinary source, so any runner can run them. They are never graded.

mod edits;
mod rewrite;
mod sketch;
mod subject;
#[cfg(test)]
mod tests;
mod trace;
mod weave;

pub use self::edits::Edit;
pub use self::rewrite::{Donor, Focus, Version};
pub use self::sketch::{Site, SiteKind, Sketch};
pub use self::subject::{OutOfRuns, Probed};
pub use self::trace::{Event, TracedReply};
pub use self::weave::edit_at;

/// What the probes need to know of a language.
pub struct Probes {
    /// The file that the probes call, what comes before the name of each call, and its class.
    pub probe_file: &'static str,
    pub probe_source: &'static str,
    pub probe: &'static str,
    pub probe_class: &'static str,
    pub and: &'static str,
    pub or: &'static str,
    pub not: &'static str,
    /// How a program names its input, if it keeps what reads that in a field.
    pub keyboard: Option<&'static str>,
    /// How many runs the search for one submission's lines and fixes may take.
    pub most_runs: usize,
    /// How many edits may be tested on the whole lab.
    pub most_tested: usize,
}
