//! From what the referees saw to points, by the rubric. Every point that is lost is charged to a cause.

use std::collections::BTreeMap;

use crate::model::check::{self, Check};
use crate::model::code::{self, Blocks};
use crate::model::finding::{Cause, Finding};
use crate::model::points::Points;
use crate::model::result::{CategoryScore, NotReached};
use crate::model::rubric::{Category, Rubric};
use crate::model::verdict::{Loss, Verdict};

const SHARE_FOR_MEMORY: f64 = 0.1;

pub struct Score {
    pub categories: Vec<CategoryScore>,
    /// One for each of the verdict's findings. That of `unreadable` is the points that are open.
    pub costs: Vec<Points>,
}

/// Points that one cause takes from one category.
struct Charge {
    category: usize,
    cause: Cause,
    points: f64,
    rate: Option<f64>,
}

/// What a check loses. One that was never tried loses all, to the fault that blocked it or else as `unreadable`.
pub fn losses(verdict: &Verdict, check: Check) -> Vec<Loss> {
    if let Some(credit) = verdict.credits.get(&check) {
        return credit.losses.clone();
    }
    let nothing_ran = verdict.blocker().filter(|_| verdict.runs == 0).map(Cause::from);
    let unobserved = || Cause { code: code::UNREADABLE, site: check.to_string() };
    vec![Loss::blocked(verdict.blocked.get(&check).cloned().or(nothing_ran).unwrap_or_else(unobserved), 1.0)]
}

/// `applies` says whether a check can be made of this program. A category shares its points among those that can.
pub fn score(rubric: &Rubric, verdict: &Verdict, applies: impl Fn(Check) -> bool) -> Score {
    let counts = |check: &Check| verdict.credits.contains_key(check) || applies(*check);
    let (mut charges, mut categories) = (Vec::new(), Vec::new());
    for (index, category) in rubric.categories.iter().enumerate() {
        let checks: BTreeMap<&Check, &f64> = category.checks.iter().filter(|(check, _)| counts(check)).collect();
        let mut not_reached = Vec::new();
        for (check, weight) in &checks {
            let worth = category.points * **weight / checks.values().copied().sum::<f64>();
            let losses = losses(verdict, **check);
            let blocker = losses.first().filter(|_| losses.iter().all(|loss| loss.rate.is_none()));
            not_reached.extend(blocker.map(|loss| NotReached { check: check.to_string(), because: loss.cause.code }));
            let charge = |Loss { cause, share, rate }| Charge { category: index, cause, points: worth * share, rate };
            charges.extend(losses.into_iter().map(charge));
        }
        let (name, max_score) = (category.name.clone(), Points::from(category.points));
        let (score, checked) = (Points::default(), !checks.is_empty());
        categories.push(CategoryScore { name, score, max_score, checked, checks: checks.len(), not_reached });
    }
    raise_to_fault_costs(rubric, &mut charges);

    for (index, category) in rubric.categories.iter().enumerate() {
        cap(category, &mut Vec::from_iter(charges.iter_mut().filter(|charge| charge.category == index)));
    }
    if !rubric.grades(check::MEMORY_ERROR) {
        charge_for_memory(&verdict.findings, &categories, &mut charges);
    }

    let mut costs = vec![Points::default(); verdict.findings.len()];
    for (index, (category, score)) in rubric.categories.iter().zip(&mut categories).enumerate() {
        let own: Vec<&mut Charge> = charges.iter_mut().filter(|charge| charge.category == index).collect();
        let lost: f64 = own.iter().map(|charge| charge.points).sum();
        if score.checked {
            score.score = score.max_score.times(1.0 - lost / category.points);
            let shares = share_out(&own, &verdict.findings);
            let parts = (score.max_score - score.score).split(&shares.values().copied().collect::<Vec<_>>());
            shares.keys().zip(parts).for_each(|(finding, part)| costs[*finding] = costs[*finding] + part);
        }
    }
    Score { categories, costs }
}

/// A fault that has cost less than its price pays the rest, once, in the category that prices it highest.
fn raise_to_fault_costs(rubric: &Rubric, charges: &mut Vec<Charge>) {
    let mut prices = BTreeMap::<Cause, Charge>::new();
    for Charge { category, cause, rate, .. } in charges.iter().filter(|charge| charge.cause.code != code::UNREADABLE) {
        let Some((costs, rate)) = rubric.categories[*category].fault_costs.zip(*rate) else { continue };
        let price = Charge { category: *category, cause: cause.clone(), points: costs.at(rate), rate: Some(rate) };
        if prices.get(cause).is_none_or(|highest| highest.points < price.points) {
            prices.insert(cause.clone(), price);
        }
    }
    for price in prices.into_values() {
        let paid: f64 = charges.iter().filter(|charge| charge.cause == price.cause).map(|charge| charge.points).sum();
        charges.extend((paid < price.points).then_some(Charge { points: price.points - paid, ..price }));
    }
}

/// Memory errors that have no price cost a tenth. Wrong results may come from them, so what those cost counts towards it.
fn charge_for_memory(findings: &[Finding], categories: &[CategoryScore], charges: &mut Vec<Charge>) {
    let Some(error) = findings.iter().find(|it| it.is_fault() && it.code == code::MEMORY_ERROR) else { return };
    let worth = |category: &CategoryScore| if category.checked { category.max_score.value() } else { 0.0 };
    let paid =
        |is_meant: &dyn Fn(&Charge) -> bool| charges.iter().filter(|it| is_meant(it)).map(|it| it.points).sum::<f64>();
    let owed = SHARE_FOR_MEMORY * categories.iter().map(worth).sum::<f64>()
        - paid(&|it| it.cause.code.0.blocks == Blocks::Runs);

    let left = |(at, category)| (worth(category) - paid(&|it| it.category == at)).max(0.0);
    let left: Vec<f64> = categories.iter().enumerate().map(left).collect();
    let share = (owed / left.iter().sum::<f64>()).min(1.0);
    for (category, left) in left.into_iter().enumerate().filter(|(_, left)| owed > 0.0 && *left > 0.0) {
        charges.push(Charge { category, cause: error.cause(), points: share * left, rate: Some(1.0) });
    }
}

/// Scales a category's failures down to what it can lose.
fn cap(category: &Category, charges: &mut [&mut Charge]) {
    let sum = |failed: bool| -> f64 {
        charges.iter().filter(|charge| charge.rate.is_some() == failed).map(|charge| charge.points).sum()
    };
    let (failed, reached) = (sum(true), (category.points - sum(false)).max(0.0));
    let most = category.most_lost.map_or(1.0, |most| (most / category.points).min(1.0)) * reached;
    for charge in charges.iter_mut().filter(|charge| charge.rate.is_some() && failed > most) {
        charge.points *= most / failed;
    }
}

/// The points by finding. Findings of one cause share its charge, and those of its code stand in for one not shown.
fn share_out(charges: &[&mut Charge], findings: &[Finding]) -> BTreeMap<usize, f64> {
    let mut shares = BTreeMap::new();
    for Charge { cause, points, .. } in charges {
        let of_code = || (0..findings.len()).filter(|at| findings[*at].is_fault() && findings[*at].code == cause.code);
        let is_shown = of_code().any(|at| findings[at].site == cause.site);
        let payers: Vec<usize> = of_code().filter(|at| !is_shown || findings[*at].site == cause.site).collect();
        payers.iter().for_each(|at| *shares.entry(*at).or_default() += points / payers.len() as f64);
    }
    shares
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::rubric::FaultCosts;
    use crate::model::verdict::Credit;

    const PLAY: Check = Check::of_runs("play");
    const END: Check = Check::of_runs("end");

    fn scored(fault_costs: Option<FaultCosts>, most_lost: Option<f64>, loss: Loss) -> (f64, Vec<f64>) {
        let checks = [(PLAY, 1.0), (END, 4.0)].into();
        let category = Category { name: String::new(), points: 30.0, checks, fault_costs, most_lost };
        let mut verdict = Verdict { runs: 1, ..Verdict::only(Finding::fault(code::CRASH, "")) };
        verdict.credits.insert(PLAY, Credit { losses: vec![loss] });
        verdict.pass(END);
        let Score { categories, costs } = score(&Rubric { categories: vec![category] }, &verdict, |_| true);
        (categories[0].score.value(), costs.into_iter().map(Points::value).collect())
    }

    #[test]
    fn a_fault_costs_its_checks_or_its_price_whichever_is_more() {
        let prices = Some(FaultCosts { rare: 4.0, common: 13.0, constant: 16.0 });
        assert_eq!(scored(None, None, Loss::failed(code::CRASH, 1.0, 1.0)), (24.0, vec![6.0]));
        assert_eq!(scored(prices, None, Loss::failed(code::CRASH, 1.0, 1.0)), (14.0, vec![16.0]));
        assert_eq!(scored(prices, None, Loss::failed(code::CRASH, 0.5, 0.25)), (17.0, vec![13.0]));
        assert_eq!(scored(prices, None, Loss::failed(code::CRASH, 0.5, 0.0)), (26.0, vec![4.0]));
        assert_eq!(scored(prices, None, Loss::blocked(code::CRASH, 1.0)), (24.0, vec![6.0]));
    }

    #[test]
    fn most_lost_caps_failures_but_not_checks_that_were_never_reached() {
        assert_eq!(scored(None, Some(2.0), Loss::failed(code::CRASH, 1.0, 1.0)), (28.0, vec![2.0]));
        assert_eq!(scored(None, Some(2.0), Loss::blocked(code::CRASH, 1.0)), (24.0, vec![6.0]));
    }

    #[test]
    fn a_check_that_no_fault_blocked_is_open() {
        let verdict = Verdict { runs: 1, ..Verdict::only(Finding::fault(code::CRASH, "")) };
        assert_eq!(losses(&verdict, END)[0].cause.code, code::UNREADABLE);
        assert_eq!(losses(&Verdict { runs: 0, ..verdict }, END)[0].cause.code, code::CRASH);
    }
}
