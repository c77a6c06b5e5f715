//! One step of a dialogue, with what the reference says there.

use crate::model::input::Input;

/// One typed line (none at the start) and the program's answer to it.
#[derive(Clone, Debug)]
pub struct Exchange {
    pub typed: Option<Input>,
    pub output: String,
    pub waiting: bool,
    /// The reference's answer. `None` where the student is free to choose.
    pub expected: Option<String>,
}

impl Exchange {
    /// For two texts that are no part of a dialogue.
    pub fn of_texts(expected: &str, actual: &str) -> Self {
        Self { typed: None, output: actual.to_owned(), waiting: false, expected: Some(expected.to_owned()) }
    }
}
