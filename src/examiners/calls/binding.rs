//! Finds each of the lab's members in a program, and makes calls through what it found.

use std::collections::BTreeMap;

use anyhow::Result;

use super::code;
use super::member::{Member, Role};
use super::script::Step;
use super::signature::erased;
use crate::base::text;
use crate::judge::text::diff::likeness;
use crate::model::finding::Finding;
use crate::model::interface::{Interface, Prototype};
use crate::model::library::{Contents, Fit, Library, Observation, Request, Routine, Target};
use crate::model::notation::Notation;
use crate::model::outline::{self, ClassOutline, Visibility, simple_name};
use crate::model::source::Place;
use crate::model::value::Slot;

/// A name that is less alike is some helper's.
const LEAST_LIKENESS: f64 = 0.6;

const BOXES: [(&str, &str); 8] = [
    ("Boolean", "boolean"),
    ("Integer", "int"),
    ("Long", "long"),
    ("Double", "double"),
    ("Float", "float"),
    ("Character", "char"),
    ("Short", "short"),
    ("Byte", "byte"),
];

pub struct Binding {
    /// One for each of the lab's members.
    pub links: Vec<Bound>,
    pub classes: Vec<ClassOutline>,
    /// For each of the lab's classes that the program has, its name there.
    class_names: BTreeMap<String, String>,
    pub routines: Vec<Routine>,
    pub notation: &'static dyn Notation,
}

#[derive(Default)]
pub struct Bound {
    /// With a misfit, it only stands in, so that the members which depend on it can be graded.
    pub callee: Option<Callee>,
    pub misfit: Option<Finding>,
    /// The misfit is only that it is not public.
    pub is_only_concealed: bool,
    pub place: Option<Place>,
}

pub struct Callee {
    pub class: String,
    pub name: String,
    pub parameters: Vec<String>,
    pub result: String,
}

impl Binding {
    /// `home` is the module or class of functions that name no class.
    pub fn new(members: &[Member], home: &str, interface: Option<&Interface>, contents: Contents) -> Self {
        let search = MemberSearch { members, home, contents: &contents };
        let links: Vec<Bound> = match interface {
            Some(interface) => interface
                .prototypes
                .iter()
                .zip(&contents.fits)
                .enumerate()
                .map(|(index, (it, fit))| search.compiled(index, it, fit))
                .collect(),
            None => members.iter().enumerate().map(|(index, member)| search.link(index, member)).collect(),
        };
        let name =
            |(member, link): (&Member, &Bound)| Some((member.class.clone(), link.callee.as_ref()?.class.clone()));
        let class_names = members.iter().zip(&links).filter_map(name).collect();
        let Contents { classes, routines, notation, .. } = contents;
        Self { links, classes, class_names, routines, notation }
    }

    /// By the lab's name for it, which the program may have misspelt.
    pub fn class(&self, name: &str) -> Option<&ClassOutline> {
        let is_meant = |class: &&ClassOutline| match self.class_names.get(name) {
            Some(own) => class.name == *own,
            None => simple_name(&class.name) == name,
        };
        self.classes.iter().find(is_meant)
    }

    pub fn is_below(&self, class: &ClassOutline, ancestor: &str) -> bool {
        let own_name = self.class_names.get(ancestor).map_or(ancestor, |own| simple_name(own));
        class.ancestors.iter().any(|name| simple_name(name) == own_name)
    }

    /// Whether the compiler would refuse an object of this maker there, since its class lacks a parent that the lab requires.
    fn is_estranged(&self, maker: &Member, user: &Member) -> bool {
        let Some(class) = maker.makes.as_ref().and_then(|made| self.class(made)) else { return false };
        let is_needed = |ancestor: &&String| {
            user.class == **ancestor || user.parameters.iter().any(|it| it.type_name.contains(*ancestor))
        };
        self.notation.has_types() && maker.ancestors.iter().filter(is_needed).any(|it| !self.is_below(class, it))
    }

    /// Starts afresh and makes the calls. There is no observation of one that could not be made.
    pub fn perform(
        &self,
        library: &mut dyn Library,
        members: &[Member],
        steps: &[&Step],
        seed: u64,
    ) -> Result<Vec<Option<Observation>>> {
        library.reset(seed)?;
        self.make(library, members, steps)
    }

    /// The same in a program that has just been reset.
    pub fn make(
        &self,
        library: &mut dyn Library,
        members: &[Member],
        steps: &[&Step],
    ) -> Result<Vec<Option<Observation>>> {
        let (places, requests) = self.requests(members, steps);
        let mut observations = vec![None; steps.len()];
        if !requests.is_empty() {
            places.into_iter().zip(library.observe(&requests)?).for_each(|(at, seen)| observations[at] = Some(seen));
        }
        Ok(observations)
    }

    /// The steps that can be made, and their places among all.
    pub fn requests<'a>(&'a self, members: &'a [Member], steps: &[&'a Step]) -> (Vec<usize>, Vec<Request<'a>>) {
        let (mut requests, mut places, mut made) = (Vec::new(), Vec::new(), BTreeMap::<Slot, &Member>::new());
        for (at, step) in steps.iter().enumerate() {
            let member = &members[step.member];
            let is_usable = |slot: &Slot| made.get(slot).is_some_and(|maker| !self.is_estranged(maker, member));
            let has_objects = step.objects().iter().all(is_usable);
            let Some(Callee { class, name, parameters, .. }) =
                self.links[step.member].callee.as_ref().filter(|_| has_objects)
            else {
                continue;
            };
            let target = match (member.role, step.on) {
                (Role::Constructor, _) => Target::Constructor,
                (Role::Field, Some(slot)) => Target::Field(slot),
                (Role::Assignment, Some(slot)) => Target::Assignment(slot),
                (_, Some(slot)) => Target::Method(slot),
                (_, None) => Target::Function,
            };
            made.extend(step.keep.map(|slot| (slot, member)));
            places.push(at);
            requests.push(Request {
                target,
                class,
                name,
                parameters,
                args: &step.args,
                keep: step.keep,
                passing: Some(&member.passing),
            });
        }
        (places, requests)
    }
}

struct MemberSearch<'a> {
    members: &'a [Member],
    home: &'a str,
    contents: &'a Contents,
}

fn nearest<'a, T>(wanted: &str, all: impl Iterator<Item = &'a T>, name: impl Fn(&T) -> &str) -> Option<&'a T> {
    let score = |item: &T| {
        let [wanted, name] = [wanted, name(item)].map(|name| name.replace('_', "").to_lowercase());
        let is_part = wanted.len().min(name.len()) >= 4 && (name.contains(&wanted) || wanted.contains(&name));
        likeness(&wanted, &name).max(if is_part { LEAST_LIKENESS } else { 0.0 })
    };
    all.filter(|item| score(item) >= LEAST_LIKENESS).max_by(|a, b| score(a).total_cmp(&score(b)))
}

/// Whether a value of type `given` will do where `taken` is asked for.
fn will_do(given: &str, taken: &str) -> bool {
    let (given, taken) = (erased(given), erased(taken));
    let is_open = |name: &str| name.trim_end_matches("[]").len() <= 1;
    let is_its_kind = ["List", "Set", "Map"].contains(&taken.as_str()) && given.ends_with(&taken);
    unboxed(&given) == unboxed(&taken) || is_open(&given) || is_open(&taken) || is_its_kind
}

fn unboxed(name: &str) -> &str {
    BOXES.iter().find(|(boxed, _)| *boxed == name).map_or(name, |(_, plain)| plain)
}

/// Whether the lab asks for any type, as with `T`, and the program has one type only.
fn is_too_narrow(wanted: &str, own: &str) -> bool {
    let own = erased(own);
    let is_fixed = own == "String" || BOXES.iter().any(|(_, plain)| *plain == unboxed(&own));
    wanted.len() == 1 && is_fixed
}

impl<'a> MemberSearch<'a> {
    fn class_named(&self, name: &str) -> Option<&'a ClassOutline> {
        self.contents.classes.iter().filter(|class| simple_name(&class.name) == name).min_by_key(|it| it.name.len())
    }

    fn link(&self, index: usize, member: &Member) -> Bound {
        let has_modules = !self.contents.notation.has_types();
        let wanted = if member.class.is_empty() && !has_modules { self.home } else { &member.class };
        if let Some(class) = self.class_named(wanted) {
            let mut link = self.link_in(class, member);
            link.misfit = link.misfit.map(|misfit| misfit.with_site(format!("{index:03}")).at(link.place.clone()));
            return link;
        }
        let is_spare = |class: &&ClassOutline| self.members.iter().all(|it| it.class != simple_name(&class.name));
        let near = nearest(wanted, self.contents.classes.iter().filter(is_spare), |class| simple_name(&class.name));
        let mut misfit = Finding::fault(code::STRUCTURE, format!("There is no class `{wanted}`.")).with_site(wanted);
        misfit.hint = near.map(|near| format!("You have `{}`. Did you mean `{wanted}`?", simple_name(&near.name)));
        // A class with a slip in its name pays for that with its constructors.
        match near.map(|near| self.link_in(near, member)) {
            Some(link) if link.misfit.is_none() && member.needs_object() => link,
            link => Bound { misfit: Some(misfit), is_only_concealed: false, ..link.unwrap_or_default() },
        }
    }

    /// In C and C++, where the compiler has tried the call.
    fn compiled(&self, index: usize, prototype: &Prototype, fit: &Fit) -> Bound {
        let (member, routines) = (&self.members[index], &self.contents.routines);
        let (heading, name) = (member.heading(), &member.name);
        let namesakes: Vec<&Routine> = routines.iter().filter(|routine| routine.name == *name).collect();
        // Overloads are told apart only by their order.
        let rank = self.members[..index].iter().filter(|earlier| earlier.name == *name).count();
        let place = namesakes.get(rank).or(namesakes.first()).map(|routine| routine.place.clone());
        let misfit = match fit {
            Fit::Callable => {
                let parameters = prototype.parameters.iter().map(|it| it.type_name.clone()).collect();
                let callee = Callee {
                    class: prototype.class.clone(),
                    name: name.clone(),
                    parameters,
                    result: prototype.result.clone(),
                };
                return Bound { callee: Some(callee), place, ..Bound::default() };
            }
            Fit::Misfit(why) => Finding::fault(
                code::STRUCTURE,
                format!("The lab asks for `{heading}`, but a call of it does not compile: {why}."),
            ),
            Fit::Missing => {
                let is_spare = |routine: &&Routine| self.members.iter().all(|asked| asked.name != routine.name);
                let near = nearest(name, routines.iter().filter(is_spare), |routine| &routine.name);
                let hint = near.map(|near| format!("You have `{}`. Did you mean `{name}`?", near.name));
                Finding { hint, ..Finding::fault(code::STRUCTURE, format!("There is no `{heading}`.")) }
            }
        };
        Bound { misfit: Some(misfit.with_site(format!("{index:03}")).at(place.clone())), place, ..Bound::default() }
    }

    fn link_in(&self, class: &'a ClassOutline, member: &Member) -> Bound {
        let has_types = self.contents.notation.has_types();
        if matches!(member.role, Role::Field | Role::Assignment) && !has_types {
            let (class, name) = (class.name.clone(), member.name.clone());
            let parameters = vec![String::new(); member.parameters.len()];
            let callee = Callee { class, name, parameters, result: String::new() };
            return Bound { callee: Some(callee), ..Bound::default() };
        }
        let named = |name: &String| self.contents.classes.iter().find(|other| has_types && other.name == *name);
        let lineage = [class].into_iter().chain(class.ancestors.iter().filter_map(named));
        let declared: Vec<&outline::MemberOutline> = match member.role {
            Role::Constructor => class.constructors.iter().collect(),
            Role::Field => lineage.flat_map(|class| &class.fields).collect(),
            _ => lineage.flat_map(|class| &class.methods).collect(),
        };
        // What is passed by keyword may or may not be taken by position too.
        let count = member.own_parameters().len();
        let counts = (0..count).filter(|index| member.keyword(*index).is_none()).count()..=count;
        let takes_as_many = |own: &outline::MemberOutline| counts.contains(&own.parameters.len());
        let takes = |own: &outline::MemberOutline| {
            let mut pairs = member.parameters.iter().zip(&own.parameters);
            takes_as_many(own) && pairs.all(|(wanted, own)| will_do(&wanted.type_name, own))
        };
        let is_narrow = |own: &outline::MemberOutline| {
            let wanted = member.own_parameters().iter().map(|it| &it.type_name).chain([&member.result]);
            wanted.zip(own.parameters.iter().chain([&own.type_name])).any(|(wanted, own)| is_too_narrow(wanted, own))
        };
        let flaw = |own: &outline::MemberOutline| match member.role {
            _ if !takes_as_many(own) => Some(format!("takes {}", text::count(own.parameters.len(), "argument"))),
            _ if !takes(own) => Some(format!("takes ({})", text::list(own.parameters.iter().map(|it| erased(it))))),
            _ if is_narrow(own) => Some("works for one type only, where it should be generic".to_owned()),
            _ if !has_types || member.role == Role::Constructor => None,
            _ if !will_do(&own.type_name, &member.result) => Some(format!("gives `{}`", erased(&own.type_name))),
            Role::Function if !own.is_static => Some("is not static".to_owned()),
            Role::Method | Role::Field if own.is_static => Some("is static".to_owned()),
            _ => None,
        };
        let is_named = |own: &&outline::MemberOutline| member.role == Role::Constructor || own.name == member.name;
        let named = declared.iter().copied().filter(is_named).min_by_key(|own| (flaw(own).is_some(), !takes(own)));
        let is_spare = |own: &&outline::MemberOutline| self.members.iter().all(|asked| asked.name != own.name);
        let spare = || declared.iter().copied().filter(is_spare);
        let misspelt = || {
            let fitting = nearest(&member.name, spare().filter(|own| takes(own)), |own| &own.name);
            fitting.or_else(|| nearest(&member.name, spare(), |own| &own.name))
        };
        let (heading, name) = (member.heading(), &member.name);
        let missing = Finding::fault(code::STRUCTURE, format!("There is no `{heading}`."));
        let Some(own) = named.or_else(misspelt) else { return Bound { misfit: Some(missing), ..Bound::default() } };

        let is_concealed = member.is_public && own.visibility != Visibility::Public;
        let differs = |flaw: &str| {
            Finding::fault(code::STRUCTURE, format!("The lab asks for `{heading}`, but your `{name}` {flaw}."))
        };
        let misfit = match flaw(own) {
            _ if named.is_none() => Some(missing.with_hint(format!("You have `{}`. Did you mean `{name}`?", own.name))),
            flaw => flaw.map(|flaw| differs(&flaw)),
        };
        let is_callable = takes(own) && (!has_types || own.is_static || member.role != Role::Function);
        let (parameters, result) = (own.parameters.clone(), own.type_name.clone());
        let own_name = if member.role == Role::Constructor { simple_name(&class.name) } else { &own.name };
        let namesakes = self.contents.routines.iter().filter(|routine| routine.name == own_name);
        let routine = namesakes.rev().min_by_key(|routine| routine.owner != simple_name(&class.name));
        Bound {
            callee: is_callable.then(|| Callee {
                class: class.name.clone(),
                name: own_name.into(),
                parameters,
                result,
            }),
            is_only_concealed: is_concealed && misfit.is_none(),
            misfit: misfit.or_else(|| is_concealed.then(|| differs("is not public"))),
            place: routine.map(|routine| routine.place.clone()),
        }
    }
}
