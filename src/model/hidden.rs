//! Keeps errors and traces that may tell of a hidden scenario from students.

use anyhow::{Error, Result};

/// The name of the span around all work on hidden scenarios.
pub const SPAN: &str = "hidden";
/// In an error's text, all that follows this is for the instructor. It is text, since errors are stored as text.
const MARK: &str = "hidden from students";
const WITHHELD: &str =
    "the details may tell of a hidden scenario, so only `lab verify` and `check --show-hidden` give them";

pub fn mark(error: Error) -> Error {
    error.context(MARK)
}

/// Marks the traces and the error of `work`, if it is about a hidden scenario.
pub fn guard<T>(is_hidden: bool, work: impl FnOnce() -> Result<T>) -> Result<T> {
    if !is_hidden {
        return work();
    }
    tracing::info_span!(SPAN).in_scope(work).map_err(mark)
}

/// An error's text as a student may read it.
pub fn public(error: &str) -> String {
    match error.split_once(MARK) {
        Some((open, _)) => format!("{open}{WITHHELD}"),
        None => error.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use anyhow::anyhow;

    use super::*;

    #[test]
    fn only_what_was_added_around_a_marked_error_is_public() {
        let failed =
            |is_hidden| guard::<()>(is_hidden, || Err(anyhow!("it fails on 7"))).unwrap_err().context("lab sums");
        assert_eq!(public(&format!("{:#}", failed(false))), "lab sums: it fails on 7");
        assert_eq!(public(&format!("{:#}", failed(true))), format!("lab sums: {WITHHELD}"));
    }
}
