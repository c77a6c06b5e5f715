//! What a program's code must and must not use.

use std::collections::BTreeSet;

use super::binding::Binding;
use super::code;
use super::hierarchy::Kinship;
use super::member::Member;
use super::signature::is_name;
use crate::base::text;
use crate::model::check::Check;
use crate::model::finding::Finding;
use crate::model::library::{CONSTRUCTS, Routine, Use, UseKind};
use crate::model::outline::simple_name;
use crate::model::source::Place;

const PRIVATE_FIELDS: &str = "private fields";

pub struct Rule {
    pub check: Check,
    /// That of the member it holds for. `None` if it holds for all.
    pub name: Option<String>,
    pub within: Vec<usize>,
    pub banned: Vec<Feature>,
    pub required: Vec<Feature>,
}

#[derive(PartialEq)]
pub enum Feature {
    Call(String),
    Import(String),
    Construct(&'static str),
    PrivateFields,
    Kinship(Kinship),
}

impl Feature {
    pub fn parse(text: &str) -> Result<Self, String> {
        if let Some(kinship) = Kinship::parse(text) {
            return Ok(Self::Kinship(kinship));
        }
        let path = |path: &str| Some(path.trim().trim_matches('.').to_owned()).filter(|it| it.split('.').all(is_name));
        let call = || text.strip_suffix("()").and_then(path).map(Self::Call);
        let import = || text.strip_prefix("import ").and_then(path).map(Self::Import);
        let construct = CONSTRUCTS.into_iter().find(|construct| *construct == text).map(Self::Construct);
        construct.or((text == PRIVATE_FIELDS).then_some(Self::PrivateFields)).or_else(call).or_else(import).ok_or_else(
            || {
                let known = || CONSTRUCTS.into_iter().chain([PRIVATE_FIELDS]);
                let (names, hint) = (text::alternatives(known()), text::suggestion(text, known()));
                format!(
                    "`{text}` is not a call as in `sorted()`, an import as in `import math`, a tie as in `Square extends Shape`, or one of {names}.{hint}"
                )
            },
        )
    }

    fn describe(&self) -> String {
        match self {
            Self::Call(name) => format!("call `{name}`"),
            Self::Import(name) => format!("import `{name}`"),
            Self::Construct("loop") => "use a loop".to_owned(),
            Self::Construct(name @ ("package" | "public class")) => format!("declare a {name}"),
            Self::Construct(name) => format!("use `{name}`"),
            Self::PrivateFields => "keep its fields private".to_owned(),
            Self::Kinship(kinship) => kinship.deed(),
        }
    }
}

/// Where a feature is used, and whether that is beyond doubt.
struct Sighting<'a> {
    routine: &'a Routine,
    used: &'a Use,
    is_certain: bool,
}

impl Sighting<'_> {
    fn place(&self) -> Option<Place> {
        Some(Place { file: self.routine.place.file.clone(), line: self.used.line })
    }
}

/// The code that a rule holds for. A demo or a test is no part of it.
struct RuledCode<'a> {
    routines: &'a [Routine],
    members: &'a [Member],
    /// The lab's classes, as the program spells them.
    classes: Vec<&'a str>,
    reached: BTreeSet<usize>,
}

/// The routines with these names, and all that they call.
fn reach<'a>(routines: &'a [Routine], mut names: Vec<&'a str>) -> BTreeSet<usize> {
    let mut reached = BTreeSet::new();
    while let Some(name) = names.pop() {
        for (index, routine) in routines.iter().enumerate() {
            if routine.name == name && reached.insert(index) {
                names.extend(routine.uses.iter().filter(|it| it.kind == UseKind::Own).map(|used| used.name.as_str()));
            }
        }
    }
    reached
}

/// Whether the program's code for one member calls another, directly or not.
pub fn calls_on(binding: &Binding, user: usize, used: usize) -> bool {
    let [Some(user), Some(used)] = [user, used].map(|member| binding.links[member].callee.as_ref()) else {
        return false;
    };
    reach(&binding.routines, vec![&user.name]).into_iter().any(|at| binding.routines[at].name == used.name)
}

impl<'a> RuledCode<'a> {
    fn uses(&self) -> impl Iterator<Item = (&'a Routine, &'a Use)> {
        self.routines.iter().enumerate().flat_map(move |(index, routine)| {
            let is_in_scope = move |used: &&Use| {
                let is_of_file = used.kind == UseKind::Import || used.name == "package";
                let is_of_class = self.classes.contains(&routine.owner.as_str());
                match used.kind {
                    UseKind::OpenField => is_of_class,
                    _ => self.reached.contains(&index) || (routine.name.is_empty() && (is_of_file || is_of_class)),
                }
            };
            routine.uses.iter().filter(is_in_scope).map(move |used| (routine, used))
        })
    }

    /// For private fields, the sighting is of one that is not.
    fn find(&self, feature: &Feature) -> Option<Sighting<'a>> {
        let is_within = |inner: &str, outer: &str| inner.strip_prefix(outer).is_some_and(|it| it.starts_with('.'));
        let sighting = |(routine, used): (&'a Routine, &'a Use)| {
            let name = used.name.as_str();
            let is_certain = match (feature, used.kind) {
                (Feature::Call(wanted), UseKind::Call) => {
                    // After `from math import *`, `sqrt` is `math.sqrt`.
                    let is_imported = |(module, last): (&str, &str)| {
                        let all = format!("{module}.*");
                        name == last && self.uses().any(|(_, it)| it.kind == UseKind::Import && it.name.ends_with(&all))
                    };
                    let is_named = name == wanted || name.ends_with(&format!(".{wanted}"));
                    (is_named || wanted.rsplit_once('.').is_some_and(is_imported)).then_some(true)?
                }
                (Feature::Call(wanted), UseKind::Own) => {
                    (name == wanted && self.members.iter().any(|member| member.name == name)).then_some(true)?
                }
                (Feature::Import(wanted), UseKind::Import) if name == wanted || is_within(name, wanted) => true,
                (Feature::Import(wanted), UseKind::Import) => {
                    // `java.util.*` brings in a class only if the code names it.
                    let class = wanted.strip_prefix(name.strip_suffix('*')?)?;
                    let names_it = |other: &Use| other.name == class || is_within(&other.name, class);
                    self.uses().any(|(_, other)| names_it(other)).then_some(true)?
                }
                (Feature::Construct("loop"), UseKind::Construct) => {
                    ["for", "while", "comprehension"].contains(&name).then_some(true)?
                }
                (Feature::Construct("recursion"), UseKind::Own) => {
                    let onward = reach(self.routines, vec![name]);
                    onward.iter().find(|index| std::ptr::eq(&self.routines[**index], routine))?;
                    // Calls are followed by name, so one overload that calls another looks the same.
                    self.routines.iter().filter(|other| other.name == name).count() == 1
                }
                (Feature::Construct(wanted), UseKind::Construct) => (name == *wanted).then_some(true)?,
                (Feature::PrivateFields, UseKind::OpenField) => true,
                _ => return None,
            };
            Some(Sighting { routine, used, is_certain })
        };
        self.uses().filter_map(sighting).min_by_key(|sighting| !sighting.is_certain)
    }
}

impl Rule {
    /// One finding for each part of the rule that is broken, or in doubt.
    pub fn breaches(&self, members: &[Member], binding: &Binding) -> Vec<Finding> {
        let callees = || self.within.iter().filter_map(|member| binding.links[*member].callee.as_ref());
        let routines = &binding.routines;
        let scope = RuledCode {
            routines,
            members,
            classes: callees().filter_map(|callee| simple_name(&callee.class).split('<').next()).collect(),
            reached: reach(routines, callees().map(|callee| callee.name.as_str()).collect()),
        };
        let subject = self.name.as_ref().map_or_else(|| "The program".to_owned(), |name| format!("`{name}`"));
        let banned = self.banned.iter().filter_map(|feature| {
            if let Feature::Kinship(kinship) = feature {
                return kinship.breach(false, binding);
            }
            let (sighting, deed) = (scope.find(feature)?, feature.describe());
            let helper = &sighting.routine.name;
            let finding = if !sighting.is_certain {
                let question =
                    format!("{subject} must not {deed}, and may do so in `{helper}`. Does it keep the rule?");
                Finding::fault(code::UNREADABLE, question)
            } else if helper.is_empty() || Some(helper) == self.name.as_ref() {
                Finding::fault(code::BROKEN_RULE, format!("{subject} must not {deed}, but does."))
            } else {
                Finding::fault(code::BROKEN_RULE, format!("{subject} must not {deed}, but does so in `{helper}`."))
            };
            Some(finding.at(sighting.place()))
        });
        let missing = self.required.iter().filter_map(|feature| match (feature, scope.find(feature)) {
            (Feature::PrivateFields, open) => open.map(|open| {
                let message = format!("Every field must be private, but `{}` is not.", open.used.name);
                Finding::fault(code::BROKEN_RULE, message).at(open.place())
            }),
            (Feature::Kinship(kinship), _) => kinship.breach(true, binding),
            (_, Some(_)) => None,
            (_, None) => {
                let message = format!("{subject} must {}, but does not.", feature.describe());
                let place = self.name.as_ref().and_then(|_| binding.links[self.within[0]].place.clone());
                Some(Finding::fault(code::BROKEN_RULE, message).at(place))
            }
        });
        banned.chain(missing).collect()
    }
}
