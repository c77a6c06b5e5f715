//! Makes a failing run as short and as plain as it can be while it still fails.

use anyhow::Result;

/// A run that shows a fault.
pub trait Failing {
    type Proposal;

    /// Simpler runs that may show it too, the boldest first.
    fn simpler(&self) -> impl Iterator<Item = Self::Proposal>;
}

/// What came of a proposal.
pub struct Retrial<F> {
    /// `None` unless it shows the same fault, and is simpler.
    pub failing: Option<F>,
    /// What it takes from the budget, in ordinary runs.
    pub cost: usize,
}

impl<F> Retrial<F> {
    /// Of a proposal that cannot be run, such as one that the reference has no answer to.
    pub const IMPOSSIBLE: Self = Self { failing: None, cost: 0 };

    /// A run that took a kill ends the search, since the next would be as slow.
    pub fn of_run(failing: Option<F>, took_a_kill: bool) -> Self {
        Self { failing, cost: if took_a_kill { usize::MAX } else { 1 } }
    }
}

/// `retry` gets each proposal with the best run so far.
pub fn shrink<F: Failing>(
    mut best: F,
    mut budget: usize,
    mut retry: impl FnMut(F::Proposal, &F) -> Result<Retrial<F>>,
) -> Result<F> {
    loop {
        let mut better = None;
        for proposal in best.simpler() {
            if budget == 0 {
                break;
            }
            let Retrial { failing, cost } = retry(proposal, &best)?;
            budget = budget.saturating_sub(cost);
            better = failing;
            if better.is_some() {
                break;
            }
        }

        let Some(better) = better else { return Ok(best) };
        tracing::debug!(budget, "a simpler run shows the same fault");
        best = better;
    }
}
