//! Makes calls at ever larger sizes and counts their work: first of the reference, and then of each program.

use std::borrow::Cow;

use anyhow::{Context, Result, ensure};

use super::generate::Generator;
use super::growth::{Bound, MOST_WORK, Order, Rung, SIZES, SPAN};
use super::lab::CallsLab;
use super::recording::{self, Sequence};
use super::reference::Answerer;
use super::session::Session;
use crate::judge::Plan;
use crate::judge::values::draw::Dice;
use crate::model::finding::Finding;
use crate::model::library::Observation;
use crate::model::subject::{Limit, Stop};

/// Below this size a collection is all overhead. A number starts lower, since its range may be short.
const SMALLEST_COLLECTION: usize = 8;

pub enum Measurement {
    Within,
    TooSlow(Box<Finding>),
    /// A call was wrong or could not be made.
    Hindered,
}

pub fn ladder(reference: &mut Answerer<'_>, lab: &CallsLab, plan: &Plan<'_>, bound: &Bound) -> Result<Vec<Rung>> {
    let (name, mut rungs) = (&lab.members[bound.member].name, Vec::<Rung>::new());
    let spans = |rungs: &[Rung]| rungs.first().zip(rungs.last()).is_some_and(|(a, b)| a.size * SPAN <= b.size);
    let is_number = bound.input.is_number(&lab.members);
    for size in SIZES.into_iter().filter(|size| is_number || *size >= SMALLEST_COLLECTION) {
        let dice = Dice::new(&lab.constants, plan.seed_for(&format!("growth {} {size}", bound.member)), 1.0);
        let Some((steps, measured)) = Generator::new(&lab.members, dice).at_size(bound.member, &bound.input, size)
        else {
            continue;
        };
        let (calls, seen) = match reference.counted(&steps) {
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

impl<'a> Session<'a> {
    /// `None` if the program cannot count.
    pub fn measure(&mut self, bound: &Bound, rungs: &[Rung]) -> Result<Option<Measurement>> {
        let (members, mut works, mut has_overrun) = (&self.lab.members, Vec::new(), false);
        for rung in rungs {
            if !self.library.reset_counting(self.plan.seed)? {
                return Ok(None);
            }
            let seen = self.binding.make(self.library, members, &recording::steps(&rung.calls))?;
            let stops = || seen.iter().flatten().filter_map(|seen| seen.outcome.as_ref().err());
            has_overrun = stops().any(|stop| matches!(stop, Stop::Over(over) if over.limit == Limit::Cpu));
            // A right recursion may be too deep at a size that the handout never meant.
            if has_overrun || stops().any(|stop| matches!(stop, Stop::Crashed(crash) if crash.is_overflow)) {
                break;
            }
            let is_right = |(call, seen): (_, &Option<Observation>)| {
                seen.clone().is_some_and(|seen| self.compare(call, seen).1.is_none())
            };
            if !rung.calls.iter().zip(&seen).all(is_right) {
                return self.hindered_at(rung).map(Some);
            }
            works.push(rung.work_in(seen.iter().flatten()));
            if works[works.len() - 1] > MOST_WORK.max(rung.work.saturating_mul(SPAN as u64)) {
                break;
            }
        }

        // With no size done, it hangs or overflows whatever the size.
        if let (true, Some(first)) = (works.is_empty(), rungs.first()) {
            return self.hindered_at(first).map(Some);
        }
        let breach = bound.breach(members, rungs, &works, has_overrun);
        let placed = breach.map(|finding| finding.at(self.binding.links[bound.member].place.clone()));
        Ok(Some(placed.map_or(Measurement::Within, |finding| Measurement::TooSlow(finding.into()))))
    }

    /// Such calls are judged as any others, but once: a class that is wrong when it is large is so for all its members.
    fn hindered_at(&mut self, rung: &Rung) -> Result<Measurement> {
        if !self.measurements.iter().any(|earlier| matches!(earlier, Some(Measurement::Hindered))) {
            self.play(Cow::Owned(Sequence::generated(false, rung.calls.clone())))?;
        }
        Ok(Measurement::Hindered)
    }
}
