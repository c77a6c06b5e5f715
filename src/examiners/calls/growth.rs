//! Whether a member's work grows faster with its input than the lab allows. Work is counted, so load changes nothing.

use schemars::JsonSchema;
use serde::Deserialize;

use super::code;
use super::member::{Member, Role};
use super::recording::Rung;
use crate::base::text;
use crate::model::check::Check;
use crate::model::finding::Finding;

pub const GROWTH: Check = Check::of_runs("growth").paying_for(&[code::TOO_SLOW]);
pub const SIZES: [usize; 10] = [2, 4, 8, 16, 32, 64, 128, 256, 512, 1024];
/// No larger size is tried after one that took more work, over all of its calls.
pub const MOST_WORK: u64 = 300_000;
/// The largest size is held against those that are at least so many times smaller.
pub const SPAN: usize = 16;
/// Over that span a further factor of n gives 16, one of n / log n about 9, and one of log n under 2.
const SLACK: f64 = 4.0;
/// Added to each count, so that one turn more or less of a short call decides nothing.
const OVERHEAD: f64 = 2.0;

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
pub enum Order {
    #[serde(rename = "reference")]
    Reference,
    #[serde(rename = "1")]
    Constant,
    #[serde(rename = "log n")]
    Logarithmic,
    #[serde(rename = "n")]
    Linear,
    #[serde(rename = "n log n")]
    Linearithmic,
    #[serde(rename = "n^2")]
    Quadratic,
}

pub struct Bound {
    pub member: usize,
    pub order: Order,
    pub input: Input,
}

/// What n is the size of.
pub enum Input {
    /// The object, after n calls of this member.
    Filled(usize),
    /// Some arguments of the member itself, or of its constructor.
    Arguments { of: usize, places: Vec<usize> },
}

pub enum Measurement {
    Within,
    TooSlow(Box<Finding>),
    /// A call was wrong or could not be made.
    Hindered,
}

impl Input {
    /// `name` is that of a parameter or a method, if the lab gives one.
    pub fn of(member: usize, name: Option<&str>, members: &[Member]) -> Result<Self, String> {
        let own = &members[member];
        let is_sibling = |at: &usize| own.needs_object() && members[*at].class == own.class;
        let siblings = || (0..members.len()).filter(is_sibling);
        let arguments = |of: usize| {
            let is_meant = |place: &usize| match (&members[of].parameters[*place], name) {
                (parameter, Some(name)) => parameter.name == name,
                (parameter, None) => parameter.domain.as_ref().is_some_and(|domain| domain.has_length()),
            };
            let places: Vec<usize> = (0..members[of].own_parameters().len()).filter(is_meant).collect();
            (!places.is_empty()).then_some(Self::Arguments { of, places })
        };
        let fillers =
            siblings().filter(|at| members[*at].takes_in() && name.is_none_or(|name| members[*at].name == name));
        // What returns nothing is the likeliest to add.
        let filled = fillers.min_by_key(|at| !members[*at].returns_nothing()).map(Self::Filled);
        let constructed = || siblings().filter(|at| members[*at].role == Role::Constructor).find_map(arguments);
        let sole =
            || (name.is_none() && own.parameters.len() == 1).then(|| Self::Arguments { of: member, places: vec![0] });

        let found = constructed().or(filled).or_else(|| arguments(member)).or_else(sole);
        found.ok_or_else(|| {
            "with `grows_with`, name the parameter whose size is n, or the method that fills the object".into()
        })
    }

    pub fn is_of(&self, member: usize) -> bool {
        matches!(self, Self::Arguments { of, .. } if *of == member)
    }

    pub fn is_number(&self, members: &[Member]) -> bool {
        let Self::Arguments { of, places } = self else { return false };
        !places.iter().flat_map(|place| &members[*of].parameters[*place].domain).any(|domain| domain.has_length())
    }

    /// The member that makes the input.
    pub fn maker(&self) -> usize {
        let (Self::Filled(of) | Self::Arguments { of, .. }) = self;
        *of
    }

    fn describe(&self, members: &[Member]) -> String {
        match self {
            Self::Filled(filler) => format!("the number of calls of `{}` so far", members[*filler].name),
            Self::Arguments { of, places } => {
                let names = places.iter().map(|place| format!("`{}`", members[*of].parameters[*place].name));
                format!("the size of {}", text::list(names))
            }
        }
    }
}

impl Order {
    fn name(self) -> &'static str {
        match self {
            Self::Reference => "the reference's",
            Self::Constant => "a constant",
            Self::Logarithmic => "log n",
            Self::Linear => "n",
            Self::Linearithmic => "n log n",
            Self::Quadratic => "n^2",
        }
    }

    /// At the last of these, up to a constant factor.
    fn allowed(self, rungs: &[Rung]) -> f64 {
        let n = rungs.last().map_or(1.0, |rung| rung.size as f64);
        match self {
            // The most so far, since the reference may be lucky at one size.
            Self::Reference => OVERHEAD + rungs.iter().map(|rung| rung.per_call(rung.work)).fold(0.0, f64::max),
            Self::Constant => 1.0,
            Self::Logarithmic => n.log2(),
            Self::Linear => n,
            Self::Linearithmic => n * n.log2(),
            Self::Quadratic => n * n,
        }
    }

    /// `works` are a program's, for the first so many of the rungs.
    pub fn is_exceeded(self, rungs: &[Rung], works: &[u64]) -> bool {
        let excess = |at: usize| (OVERHEAD + rungs[at].per_call(works[at])) / self.allowed(&rungs[..=at]);
        let Some(last) = works.len().checked_sub(1) else { return false };
        let small = (0..last).filter(|at| *at == 0 || rungs[*at].size * SPAN <= rungs[last].size);
        small.map(excess).reduce(f64::max).is_some_and(|usual| excess(last) > SLACK * usual)
    }
}

impl Bound {
    /// `has_overrun` if the program had to be stopped at the size after those of `works`.
    pub fn breach(&self, members: &[Member], rungs: &[Rung], works: &[u64], has_overrun: bool) -> Option<Finding> {
        if !has_overrun && !self.order.is_exceeded(rungs, works) {
            return None;
        }
        let (name, n) = (&members[self.member].name, self.input.describe(members));
        let message = format!("The work of `{name}` grows faster than {}. Here n is {n}.", self.order.name());
        let mut finding = Finding::fault(code::TOO_SLOW, message);

        let row = |[size, own, reference]: [&str; 3]| format!("{size:>5}  {own:>14}  {reference:>15}");
        finding.details.push(row(["n", "steps per call", "the reference's"]));
        for (at, rung) in rungs.iter().enumerate().take(works.len() + usize::from(has_overrun)) {
            let count = |work: &u64| format!("{:.0}", rung.per_call(*work));
            let own = works.get(at).map_or_else(|| "was stopped".to_owned(), count);
            finding.details.push(row([&rung.size.to_string(), &own, &count(&rung.work)]));
        }
        Some(finding.with_site(format!("{:03}", self.member)))
    }
}
