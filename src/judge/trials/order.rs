//! The order of a program's runs, which is the same for every examiner.

use anyhow::Result;

use super::budget::Budget;
use super::scenario::Scenario;
use crate::judge::plan::{Plan, Selection};
use crate::judge::replay::Replay;

/// How an examiner makes each sort of run.
pub trait Trials<'a> {
    type Script: 'a;

    fn budget(&self) -> &Budget;

    /// The runs from which it learns how this program talks.
    fn warm_up(&mut self) -> Result<()> {
        Ok(())
    }

    fn play_scenario(&mut self, scenario: &'a Scenario<Self::Script>) -> Result<()>;

    fn play_replay(&mut self, replay: &Replay) -> Result<()>;

    fn generated_runs(&self) -> usize;

    fn play_generated(&mut self, index: usize) -> Result<()>;

    /// The runs that those so far call for, such as shorter forms of the ones that failed.
    fn look_closer(&mut self) -> Result<()>;
}

pub fn play<'a, T: Trials<'a>>(trials: &mut T, scenarios: &'a [Scenario<T::Script>], plan: &Plan<'_>) -> Result<()> {
    let selected = scenarios.iter().filter(|scenario| plan.selects(&scenario.name));
    let (hidden, shown): (Vec<_>, Vec<_>) = selected.partition(|scenario| scenario.hidden);
    trials.warm_up()?;
    play_scenarios(trials, &shown, plan)?;
    if let Selection::Replay(replay) = plan.selection {
        tracing::debug!(%replay, "playing a replay");
        trials.play_replay(replay)?;
    }

    let count = trials.generated_runs();
    tracing::debug!(count, "playing generated runs");
    for index in 0..count {
        if !trials.budget().may_explore() {
            tracing::debug!(played = index, "the program has had to be stopped too often for more of them");
            break;
        }
        trials.play_generated(index)?;
    }
    trials.look_closer()?;

    // Last of all, so that the other runs go as they do without them.
    play_scenarios(trials, &hidden, plan)
}

fn play_scenarios<'a, T: Trials<'a>>(
    trials: &mut T,
    scenarios: &[&'a Scenario<T::Script>],
    plan: &Plan<'_>,
) -> Result<()> {
    for scenario in scenarios {
        let name = if scenario.hidden { "(hidden)" } else { &scenario.name };
        if trials.budget().may_run() || !plan.is_whole() {
            tracing::debug!(name, "playing a scenario");
            trials.play_scenario(scenario)?;
        } else {
            tracing::debug!(name, "leaving out a scenario, since the program hangs or dies again and again");
        }
    }
    Ok(())
}
