//! What an examiner saw, before the rubric turns it into points.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::check::Check;
use super::code::{Blocks, Code};
use super::dissent::Example;
use super::finding::{Cause, Finding, Side};
use super::witness::Testimony;

/// A share below this is only what floats leave over.
const ROUNDING: f64 = 1e-9;

#[derive(Default)]
pub struct Verdict {
    pub findings: Vec<Finding>,
    /// By check. A check that is absent was never tried.
    pub credits: BTreeMap<Check, Credit>,
    /// Why a check was never tried. Without an entry here that is the grader's gap, and a person is asked.
    pub blocked: BTreeMap<Check, Cause>,
    pub scenarios: Vec<ScenarioResult>,
    pub runs: usize,
    /// For the search for suspects. Empty if there is no fault.
    pub testimonies: Vec<Testimony>,
    /// One for each run or call that is charged with a wrong answer.
    pub dissents: Vec<Example>,
    /// A question that leaves all that was lost open.
    pub doubt: Option<String>,
}

impl Verdict {
    pub fn only(finding: Finding) -> Self {
        Self { findings: vec![finding], ..Self::default() }
    }

    /// The verdicts of several examiners as one.
    pub fn joint(verdicts: Vec<Self>) -> Self {
        let mut joint = Self::default();
        for verdict in &verdicts {
            joint.credits.extend(verdict.credits.keys().map(|check| (*check, Credit::default())));
        }
        for (check, credit) in &mut joint.credits {
            // A check that several have loses what it loses with any, and an equal part where it was not reached.
            let sharers = verdicts.iter().filter(|it| it.credits.contains_key(check) || it.blocked.contains_key(check));
            let part = 1.0 / sharers.clone().count() as f64;
            for sharer in sharers {
                match sharer.credits.get(check) {
                    Some(own) => own.losses.iter().for_each(|loss| credit.lose(loss.clone())),
                    None => credit.lose(Loss::blocked(sharer.blocked[check].clone(), part)),
                }
            }
        }

        for verdict in verdicts {
            joint.findings.extend(verdict.findings);
            joint.blocked.extend(verdict.blocked);
            joint.scenarios.extend(verdict.scenarios);
            joint.testimonies.extend(verdict.testimonies);
            joint.dissents.extend(verdict.dissents);
            joint.doubt = joint.doubt.or(verdict.doubt);
            joint.runs += verdict.runs;
        }
        joint
    }

    /// Says under `--verbose` what was found, and what each check loses to what.
    pub fn log(&self) {
        for finding in &self.findings {
            tracing::debug!(severity = ?finding.severity, cause = %finding.cause(), "found: {}", finding.message);
        }
        for (check, credit) in &self.credits {
            tracing::debug!("{check} earns {:.0}%", 100.0 * credit.share());
            for loss in &credit.losses {
                let how = if loss.rate.is_some() { "fails with" } else { "is not reached because of" };
                tracing::debug!("{:.1}% of {check} {how} {}", 100.0 * loss.share, loss.cause);
            }
        }
        for (check, cause) in self.blocked.iter().filter(|(check, _)| !self.credits.contains_key(check)) {
            tracing::debug!("{check} is not reached because of {cause}");
        }
    }

    /// Marks the expected lines in its diffs that students may word as they like.
    pub fn mark_free_lines(&mut self, is_free: impl Fn(&str) -> bool) {
        for line in self.findings.iter_mut().flat_map(|finding| &mut finding.diff) {
            line.any_words = line.side == Side::Expected && is_free(&line.text());
        }
    }

    pub fn pass(&mut self, check: Check) {
        self.credits.insert(check, Credit::default());
    }

    /// Gives a check `share` of its points, and charges the rest to `cause`.
    pub fn earn(&mut self, check: Check, share: f64, cause: impl Into<Cause>) {
        self.credits.insert(check, Credit::without(Loss::failed(cause, 1.0 - share, 1.0 - share)));
    }

    pub fn block(&mut self, checks: &[Check], cause: impl Into<Cause>) {
        let cause = cause.into();
        self.blocked.extend(checks.iter().map(|check| (*check, cause.clone())));
    }

    /// Drops the faults that `follows` picks, and charges what they cost to the fault behind them.
    pub fn blame(&mut self, follows: impl Fn(&Cause) -> bool, root: &Cause) {
        self.findings.retain(|finding| !follows(&finding.cause()));
        let losses = self.credits.values_mut().flat_map(|credit| &mut credit.losses).map(|loss| &mut loss.cause);
        for cause in losses.chain(self.blocked.values_mut()).filter(|cause| follows(cause)) {
            cause.clone_from(root);
        }
    }

    pub fn share(&self, check: Check) -> Option<f64> {
        self.credits.get(&check).map(Credit::share)
    }

    /// The first fault of a kind that can keep a check from being tried.
    pub fn blocker(&self) -> Option<Code> {
        let faults = || self.findings.iter().filter(|finding| finding.is_fault()).map(|finding| finding.code);
        let first_that = |blocks: Blocks| faults().filter(|code| code.0.blocks == blocks).min();
        first_that(Blocks::Runs).or_else(|| first_that(Blocks::Members))
    }
}

/// A check earns all that it does not lose, so no point goes without a cause.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Credit {
    pub losses: Vec<Loss>,
}

impl Credit {
    /// From 0 to 1.
    pub fn share(&self) -> f64 {
        let left = 1.0 - self.losses.iter().map(|loss| loss.share).sum::<f64>();
        if left > ROUNDING { left } else { 0.0 }
    }

    /// With `loss` alone.
    pub fn without(loss: Loss) -> Self {
        let mut credit = Self::default();
        credit.lose(loss);
        credit
    }

    /// Loses of what is left as `other` does of the whole.
    pub fn times(mut self, other: Self) -> Self {
        let left = self.share();
        for loss in other.losses {
            self.lose(Loss { share: left * loss.share, ..loss });
        }
        self
    }

    /// Takes no more than is left.
    pub fn lose(&mut self, loss: Loss) {
        let share = loss.share.min(self.share());
        self.losses.extend((share > ROUNDING).then_some(Loss { share, ..loss }));
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Loss {
    pub cause: Cause,
    /// Of the check's points.
    pub share: f64,
    /// The share of tries in which the fault showed. `None` where it only kept the check from being reached.
    pub rate: Option<f64>,
}

impl Loss {
    pub fn failed(cause: impl Into<Cause>, share: f64, rate: f64) -> Self {
        Self { cause: cause.into(), share, rate: Some(rate) }
    }

    pub fn blocked(cause: impl Into<Cause>, share: f64) -> Self {
        Self { cause: cause.into(), share, rate: None }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScenarioResult {
    pub name: String,
    pub outcome: ScenarioOutcome,
    /// The faults that it showed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub codes: Vec<Code>,
}

impl ScenarioResult {
    pub fn has_only_slips(&self) -> bool {
        self.codes == [super::code::FORMAT]
    }

    /// Nothing but a question keeps it from having the right results.
    pub fn is_open(&self) -> bool {
        use super::code::{FORMAT, UNREADABLE};
        self.codes.contains(&UNREADABLE) && self.codes.iter().all(|code| [FORMAT, UNREADABLE].contains(code))
    }

    pub fn not_reached(name: &str) -> Self {
        Self { name: name.to_owned(), outcome: ScenarioOutcome::NotReached, codes: Vec::new() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ScenarioOutcome {
    Passed,
    Failed,
    NotReached,
}

impl ScenarioOutcome {
    pub fn name(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::NotReached => "not-reached",
        }
    }
}
