//! The results that a run is to give, which its points are counted from.

use super::case::Case;
use crate::judge::credit;
use crate::judge::text::line::{Line, LineRole};
use crate::judge::text::token::{self, Token};

/// The reference's results at one point of a run, as far as a lazy program could give them.
pub struct ExpectedResult {
    /// The reply that has them. Files and the exit status come after the last.
    pub at: usize,
    /// Stands for all that led there.
    pub input: u64,
    pub answer: u64,
    pub is_echo: bool,
}

/// `expected` has the lines of each reply, and then of each file.
pub fn results(case: &Case<'_>, expected: &[Vec<Line<'_>>]) -> Vec<ExpectedResult> {
    let (reference, mut results) = (&case.reference, Vec::new());
    let mut input = credit::key(case.setup.text());
    for (at, lines) in expected.iter().enumerate() {
        let typed = at.checked_sub(1).and_then(|at| reference.input.get(at));
        input = credit::key((input, typed.map(|line| line.spelling()), reference.replies.get(at)));
        let told: Vec<&Line<'_>> = lines.iter().filter(|line| line.role == LineRole::Result).collect();
        let is_opening = at == 0 && !reference.input.is_empty() && case.setup.is_empty();
        if told.is_empty() || is_opening {
            continue;
        }
        let values = || told.iter().flat_map(|line| &line.slots).map(|slot| slot.token.plain());
        let given = token::tokens(typed.and_then(|line| line.text()).unwrap_or(""));
        let is_echo =
            values().next().is_some() && values().eq(given.iter().filter(|it| !it.is_sign()).map(Token::plain));
        let answer = credit::key(Vec::from_iter(told.iter().map(|line| line.text)));
        results.push(ExpectedResult { at, input, answer, is_echo });
    }
    if let Some(status) = reference.effects.status {
        results.push(ExpectedResult { at: expected.len(), input: !input, answer: credit::key(status), is_echo: false });
    }
    results
}
