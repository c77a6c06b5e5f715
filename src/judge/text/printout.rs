//! What a program printed in one run, as the comparer reads it.

use crate::model::input::Input;

#[derive(Default)]
pub struct Printout {
    /// What the program was given. Whatever it repeats from this is a result.
    pub input: Vec<Input>,
    /// What it printed at the start, and after each line.
    pub replies: Vec<String>,
    /// False if it was still waiting after the last line.
    pub ends: bool,
}

impl Printout {
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.replies.iter().flat_map(|reply| reply.lines())
    }
}
