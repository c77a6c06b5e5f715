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

impl Exchange {
    /// Whether it has the expected lines in another order, whatever their numbers in a ranking.
    pub fn is_reordered(&self) -> bool {
        let lines = |text: &str| {
            let unranked = text.lines().map(|line| line.trim_start_matches(|c: char| " .)0123456789".contains(c)));
            let kept = unranked.zip(text.lines()).map(|(rest, line)| if rest.is_empty() { line } else { rest });
            Vec::from_iter(kept.map(str::trim).filter(|line| !line.is_empty()).map(str::to_owned))
        };
        let (mut expected, mut actual) = (lines(self.expected.as_deref().unwrap_or("")), lines(&self.output));
        let differs = expected != actual;
        expected.sort_unstable();
        actual.sort_unstable();
        differs && expected == actual
    }
}
