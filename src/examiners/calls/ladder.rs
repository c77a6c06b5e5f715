//! Makes up calls at ever larger sizes, and has the reference answer them and count its work.

use anyhow::{Context, Result, ensure};

use super::generate::Generator;
use super::growth::{Bound, MOST_WORK, Order, SIZES, SPAN};
use super::lab::CallsLab;
use super::recording::{AnsweredCall, Rung};
use super::script::Step;
use crate::judge::Plan;
use crate::judge::values::draw::Dice;
use crate::model::library::Observation;

/// Below this size a collection is all overhead. A number starts lower, since its range may be short.
const SMALLEST_COLLECTION: usize = 8;

pub fn of(
    bound: &Bound,
    lab: &CallsLab,
    plan: &Plan<'_>,
    mut counted: impl FnMut(&[Step]) -> Result<(Vec<AnsweredCall>, Vec<Observation>)>,
) -> Result<Vec<Rung>> {
    let (name, mut rungs) = (&lab.members[bound.member].name, Vec::<Rung>::new());
    let spans = |rungs: &[Rung]| rungs.first().zip(rungs.last()).is_some_and(|(a, b)| a.size * SPAN <= b.size);
    let is_number = bound.input.is_number(&lab.members);
    for size in SIZES.into_iter().filter(|size| is_number || *size >= SMALLEST_COLLECTION) {
        let dice = Dice::new(&lab.constants, plan.seed_for(&format!("growth {} {size}", bound.member)), 1.0);
        let Some((steps, measured)) = Generator::new(&lab.members, dice).at_size(bound.member, &bound.input, size)
        else {
            continue;
        };
        let (calls, seen) = match counted(&steps) {
            // It may have a limit of its own, such as the depth of its recursion.
            Err(_) if spans(&rungs) => break,
            counted => counted.with_context(|| format!("the growth of `{name}` cannot be measured at size {size}"))?,
        };
        let rung = Rung { size, calls, measured, work: 0 };
        rungs.push(Rung { work: rung.work_in(seen.iter()), ..rung });
        if spans(&rungs) && rungs[rungs.len() - 1].work > MOST_WORK / 2 {
            break;
        }
    }
    ensure!(
        spans(&rungs),
        "the growth of `{name}` cannot be measured: its values allow no input {SPAN} times as large as another"
    );

    // A reference that leaves its work to a library which is not counted would make every honest loop too slow.
    let is_flat = rungs.iter().all(|rung| rung.work <= rungs[0].work);
    let hides_work = bound.order == Order::Reference && is_flat && bound.input.is_of(bound.member);
    ensure!(
        !hides_work,
        "no growth can be counted in the reference's `{name}`. State an order, as in `growth = \"n\"`"
    );
    Ok(rungs)
}
