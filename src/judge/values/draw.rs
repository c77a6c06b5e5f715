//! Draws values that favour ends, zero, ties and the reference's own constants.
//!
//! A students' copy and a replay hold on to what a seed draws, so the odds here cannot change without making those stale.

use std::ops::RangeInclusive;

use fastrand::Rng;

use super::domain::{self, Domain};
pub use super::pattern::count;
use super::range::NumberRange;
use crate::model::input::Input;
use crate::model::value::{Slot, Value};

/// How often a draw is repeated that has to differ from others, or to be short enough.
pub const TRIES: usize = 20;
/// So many of the latest numbers may come again: as arguments, and as typed lines.
const RECENT_ARGUMENTS: usize = 20;
const RECENT_LINES: usize = 8;
/// The steps from a landmark, each as likely as it is frequent here.
const NUDGES: [i64; 5] = [0, 0, 0, 1, -1];
/// How many of ten items repeat an earlier one, in lists of each sort.
const REPEATS_IN_TEN: [usize; 6] = [0, 0, 2, 2, 5, 10];

pub struct Dice<'a> {
    pub rng: Rng,
    /// From 0 to 1. Early draws are small, so that the first failure is easy to read.
    pub scale: f64,
    /// No number is favoured, and no item repeated on purpose.
    pub is_even: bool,
    constants: &'a [Value],
    /// The numbers and sizes drawn so far.
    seen: Vec<Value>,
}

/// Whoever draws, and can make the objects that a domain asks for.
pub trait Supplier<'a> {
    fn dice(&mut self) -> &mut Dice<'a>;

    fn object(&mut self, class: &str, other_than: Option<Slot>) -> Option<Slot>;
}

/// `on` is the object that the value is for. `None` if no value could be made.
pub fn value<'a>(supplier: &mut impl Supplier<'a>, domain: &Domain, on: Option<Slot>) -> Option<Value> {
    let dice = supplier.dice();
    let drawn = match domain {
        Domain::Exactly(only) => only.clone(),
        Domain::Either(choices) => {
            let choice = dice.rng.choice(choices)?;
            return value(supplier, choice, on);
        }
        Domain::Numbers(range) => range.value(dice.point(*range)),
        Domain::Text { pattern, longest } => Value::Text((0..TRIES).find_map(|_| {
            let mut text = String::new();
            pattern.draw(&mut text, *longest, dice.scale, &mut dice.rng);
            (text.chars().count() <= *longest).then_some(text)
        })?),
        Domain::List { item, size, is_sorted, is_distinct } => {
            let mut items = items(supplier, item, size, *is_distinct, on)?;
            // One list in ten is in order by chance, and one in reverse order.
            let Dice { rng, is_even, .. } = supplier.dice();
            let arrangement = rng.usize(if *is_even { 2..10 } else { 0..10 });
            if *is_sorted || arrangement < 2 {
                items.sort_by(domain::order);
            }
            if !is_sorted && arrangement == 0 {
                items.reverse();
            }
            Value::List(items)
        }
        Domain::Set { item, size } => Value::Set(items(supplier, item, size, true, on)?),
        Domain::Map { key, item, size } => {
            let keys = items(supplier, key, size, true, on)?;
            let items = items(supplier, item, &(keys.len()..=keys.len()), false, on)?;
            Value::Map(keys.into_iter().zip(items).collect())
        }
        Domain::Tuple(parts) => {
            Value::Tuple(parts.iter().map(|part| value(supplier, part, on)).collect::<Option<_>>()?)
        }
        Domain::Object { class, may_be_itself } => {
            Value::Object(supplier.object(class, if *may_be_itself { None } else { on })?)
        }
    };

    supplier.dice().seen.extend(match &drawn {
        Value::Integer(_) | Value::Float(_) => Some(drawn.clone()),
        _ => drawn.size().map(|size| Value::Integer(size as i64)),
    });
    Some(drawn)
}

/// A number, a text or a collection of just this size, whatever sizes the domain has. `None` for any other domain.
pub fn of_size<'a>(supplier: &mut impl Supplier<'a>, domain: &Domain, wanted: usize) -> Option<Value> {
    let mut resized = domain.clone();
    match &mut resized {
        Domain::Either(choices) => return choices.iter().find_map(|choice| of_size(supplier, choice, wanted)),
        Domain::Numbers(_) => return Some(Value::Integer(wanted as i64)).filter(|number| domain.admits(number)),
        Domain::Text { .. } => {
            let parts: String =
                (0..TRIES * wanted).map_while(|_| value(supplier, domain, None)).map(|it| it.to_string()).collect();
            return Some(Value::Text(parts.chars().take(wanted).collect())).filter(|text| text.size() == Some(wanted));
        }
        Domain::List { size, .. } | Domain::Set { size, .. } | Domain::Map { size, .. } => *size = wanted..=wanted,
        _ => return None,
    }
    value(supplier, &resized, None)
}

fn items<'a>(
    supplier: &mut impl Supplier<'a>,
    domain: &Domain,
    size: &RangeInclusive<usize>,
    are_distinct: bool,
    on: Option<Slot>,
) -> Option<Vec<Value>> {
    let Dice { rng, scale, is_even, .. } = supplier.dice();
    let wanted = count(*size.start(), *size.end(), *scale, rng);
    let repeats_in_ten = if are_distinct || *is_even { 0 } else { REPEATS_IN_TEN[rng.usize(..REPEATS_IN_TEN.len())] };

    let mut items: Vec<Value> = Vec::new();
    for _ in 0..TRIES * wanted {
        if items.len() == wanted {
            break;
        }
        let rng = &mut supplier.dice().rng;
        let item = match rng.choice(&items) {
            Some(earlier) if rng.usize(..10) < repeats_in_ten => earlier.clone(),
            _ => value(supplier, domain, on)?,
        };
        if !are_distinct || !items.contains(&item) {
            items.push(item);
        }
    }
    size.contains(&items.len()).then_some(items)
}

impl<'a> Dice<'a> {
    pub fn new(constants: &'a [Value], seed: u64, scale: f64) -> Self {
        Self { rng: Rng::with_seed(seed), scale, is_even: false, constants, seen: Vec::new() }
    }

    fn point(&mut self, range: NumberRange) -> i64 {
        let NumberRange { low, high, .. } = range;
        let rng = &mut self.rng;
        if self.is_even {
            return rng.i64(range.points());
        }
        let nudge = NUDGES[rng.usize(..NUDGES.len())];
        let recent = &self.seen[self.seen.len().saturating_sub(RECENT_ARGUMENTS)..];
        let among = |values: &[Value], rng: &mut Rng| range.nearest(rng.choice(values)?);
        let landmark = match rng.usize(..12) {
            0 => Some(low),
            1 => Some(high),
            2 => Some(0),
            3 | 4 => among(recent, rng),
            5 => among(self.constants, rng),
            // What just fills the room between an earlier number and a limit.
            6 => among(self.constants, rng).zip(among(recent, rng)).map(|(limit, used)| limit.saturating_sub(used)),
            // Near zero, at any order of magnitude.
            7 | 8 => {
                let reach = 1 << rng.u32(1..(range.width() | 4).ilog2().min(62));
                Some(0.clamp(low, high).saturating_add(rng.i64(-reach..=reach)))
            }
            _ => None,
        };

        let mut near = landmark.into_iter().flat_map(|point| [point.saturating_add(nudge), point]);
        near.find(|point| range.holds(*point)).unwrap_or_else(|| rng.i64(range.points()))
    }
}

/// One of `values`, to be typed. From a range, its ends, the `constants` and `earlier` numbers are likelier than the rest.
pub fn typed(rng: &mut Rng, values: &[Input], constants: &[f64], earlier: &[f64]) -> String {
    let text = values[rng.usize(..values.len())].spelling();
    let Some(Ok(range)) = NumberRange::parse(text) else { return text.to_owned() };

    let around = |number: &f64| [-1, 0, 0, 1].map(|step| range.point_near(*number).saturating_add(step));
    let mut favoured: Vec<i64> = match rng.u8(..8) {
        0 => vec![range.low, range.high],
        1..=3 => constants.iter().flat_map(around).collect(),
        4 | 5 => earlier.iter().rev().take(RECENT_LINES).map(|number| range.point_near(*number)).collect(),
        _ => Vec::new(),
    };
    favoured.retain(|point| range.holds(*point));
    range.spell(rng.choice(favoured).unwrap_or_else(|| rng.i64(range.points())))
}

/// Whether [`typed`] could give this word.
pub fn admits(values: &[Input], word: &str) -> bool {
    let holds = |range: &NumberRange| word.parse().is_ok_and(|number| range.holds(range.point_near(number)));
    values.iter().any(|value| value.spelling() == word) || ranges(values).unwrap_or_default().iter().any(holds)
}

/// The ranges among values that are to be typed, or why one cannot be used.
pub fn ranges(values: &[Input]) -> Result<Vec<NumberRange>, String> {
    values.iter().filter_map(|value| NumberRange::parse(value.spelling())).collect()
}
