//! The classes and functions that a solution in Java or Python offers, and which of them are the task.

use std::collections::BTreeSet;

use super::kind::{Declarations, Kind};
use super::reader;
use crate::base::text;
use crate::lang::{Language, Program};
use crate::model::source::SourceFile;

pub const COMPARISONS: [&str; 6] = ["__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__"];
/// Python passes these by itself.
pub const IMPLIED: [&str; 2] = ["self", "cls"];

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Role {
    Constructor,
    Method,
    #[default]
    Function,
    Property,
    Setter,
}

#[derive(Clone, Default)]
pub struct Parameter {
    pub name: String,
    pub type_name: String,
    pub default: Option<String>,
    /// `None` until it is known.
    pub kind: Option<Kind>,
}

impl Parameter {
    /// Whether its type is this class, or holds it.
    fn names(&self, class: &str) -> bool {
        text::code_words(&self.type_name).any(|word| word == class)
    }

    /// Whether it may be given nothing. The first link of a chain needs that.
    pub fn may_be_null(&self, of: &Member) -> bool {
        let is_link = of.role == Role::Constructor && self.names(&of.class);
        is_link || self.default.as_deref() == Some("None") || self.names("None") || self.names("Optional")
    }
}

#[derive(Clone, Default)]
pub struct Member {
    pub role: Role,
    /// Empty for a function of a module.
    pub class: String,
    pub name: String,
    pub is_public: bool,
    pub parameters: Vec<Parameter>,
    /// As the source has it.
    pub parameter_list: String,
    pub result: String,
    /// How the function that it returns is called: the method with its brackets, and the parameters.
    pub result_call: Option<(String, Vec<Parameter>)>,
    pub gives_value: bool,
    pub changes_state: bool,
    pub throws: BTreeSet<String>,
    /// The names of all that it calls.
    pub calls: BTreeSet<String>,
    /// With its comments.
    pub source: String,
    /// What students are to write, and not a helper.
    pub is_offered: bool,
}

#[derive(Default)]
pub struct Offer {
    pub members: Vec<Member>,
    pub declarations: Declarations,
    /// As a rule spells them: `Square extends Shape`.
    pub ties: Vec<String>,
    /// The functions that are left out because others call them.
    pub helpers: Vec<String>,
}

impl Offer {
    pub fn of(language: &'static dyn Language, files: &[&SourceFile]) -> Self {
        let mut offer = Self::default();
        offer.declarations.is_python = !language.has_classes();
        for file in files {
            reader::read(language, file, &mut offer);
        }
        offer.follow_setters();
        offer.follow_calls();
        offer.leave_out_helpers();
        for member in &mut offer.members {
            let returned = member.result_call.iter_mut().flat_map(|(_, taken)| taken);
            for parameter in member.parameters.iter_mut().chain(returned) {
                let is_untyped_comparison =
                    COMPARISONS.contains(&member.name.as_str()) && parameter.type_name.is_empty();
                let is_other = ["equals", "__eq__"].contains(&member.name.as_str()) || is_untyped_comparison;
                let declared = || offer.declarations.kind_of(&parameter.type_name);
                parameter.kind = if is_other { Some(Kind::Object(member.class.clone())) } else { declared() };
            }
        }
        offer
    }

    /// A constructor that hands a parameter to its setter checks it as the setter does.
    fn follow_setters(&mut self) {
        let setters = Vec::from_iter(self.members.iter().filter(|it| it.role == Role::Setter).cloned());
        for member in self.members.iter_mut().filter(|it| it.role == Role::Constructor) {
            for setter in setters.iter().filter(|it| it.class == member.class && member.calls.contains(&it.name)) {
                let checks = setter.parameters.first().map(|value| setter.source.replace(&value.name, &setter.name));
                member.source.extend(checks);
            }
        }
    }

    /// A member throws and changes what those do that it calls, and those that override it.
    fn follow_calls(&mut self) {
        for _ in 0..self.members.len() {
            let before = self.members.clone();
            for member in &mut self.members {
                let overrides =
                    |other: &Member| other.name == member.name && is_tied(&self.ties, &other.class, &member.class);
                let reached = before.iter().filter(|other| member.calls.contains(&other.name) || overrides(other));
                for called in Vec::from_iter(reached) {
                    member.throws.extend(called.throws.iter().cloned());
                    member.changes_state |= called.changes_state && called.role != Role::Constructor;
                }
            }
        }
    }

    fn leave_out_helpers(&mut self) {
        let all = self.members.clone();
        let is_tied = |child: &str, parent: &str| is_tied(&self.ties, child, parent);
        let is_kept = |member: &Member| {
            let has_public = all
                .iter()
                .any(|it| it.class == member.class && it.is_public && it.is_offered && it.role != Role::Constructor);
            let is_inherited = all.iter().any(|it| it.name == member.name && is_tied(&member.class, &it.class));
            let has_work = all.iter().any(|it| {
                it.is_offered
                    && it.role != Role::Constructor
                    && it.role != Role::Function
                    && (it.class == member.class || is_tied(&member.class, &it.class))
            });
            // A class that only holds data, such as a list's node, is the solution's own affair if that makes it.
            let mut users = all.iter().filter(|it| it.is_offered && it.class != member.class);
            let is_asked_for = users.clone().flat_map(|it| &it.parameters).any(|it| it.names(&member.class));
            let is_made_by_caller = users.clone().next().is_some() && !users.any(|it| it.calls.contains(&member.class));
            let is_needed = member.role != Role::Constructor
                || has_work
                || is_asked_for
                || (is_made_by_caller && !member.parameters.is_empty());
            member.is_offered
                && (member.is_public || !has_public || member.role == Role::Constructor)
                && !is_inherited
                && is_needed
        };
        // Nothing but its use by the others says that a function in Python is a helper.
        let is_used = |member: &Member| {
            let is_unmarked = member.role == Role::Function && (self.declarations.is_python || !member.is_public);
            is_unmarked
                && all.iter().any(|it| it.name != member.name && it.is_offered && it.calls.contains(&member.name))
        };
        let (used, others): (Vec<Member>, Vec<Member>) =
            all.iter().filter(|it| is_kept(it)).cloned().partition(is_used);
        (self.members, self.helpers) = match others.is_empty() {
            true => (used, Vec::new()),
            false => (others, used.into_iter().map(|member| format!("`{}`", member.name)).collect()),
        };
        let classes = self.members.iter().filter(|it| it.role != Role::Function).map(|it| it.class.clone());
        self.declarations.classes = BTreeSet::from_iter(classes).into_iter().collect();
        let is_own =
            |tie: &String| tie.split(' ').step_by(2).all(|name| self.declarations.classes.iter().any(|it| it == name));
        self.ties = self.ties.iter().filter(|tie| is_own(tie)).cloned().collect();
    }
}

impl Member {
    /// Its name, unless the lab has a use of its own for that.
    pub fn check(&self) -> String {
        let is_reserved = ["format", "chance", "design", "growth"].contains(&self.name.to_lowercase().as_str());
        if is_reserved { format!("{}-member", self.name) } else { self.name.clone() }
    }

    pub fn is_wording(&self) -> bool {
        ["toString", "__str__"].contains(&self.name.as_str())
    }

    pub fn is_getter(&self) -> bool {
        let only_tells =
            self.gives_value && !self.changes_state && self.throws.is_empty() && self.result_call.is_none();
        self.role == Role::Method && self.parameters.is_empty() && only_tells
    }

    /// `names_class` is false where the lab's `class` says it.
    pub fn signature(&self, is_python: bool, names_class: bool) -> String {
        let owner = if names_class && self.role != Role::Constructor && !self.class.is_empty() {
            format!("{}.", self.class)
        } else {
            String::new()
        };
        let thrown = Vec::from_iter(self.throws.iter().map(String::as_str)).join(", ");
        let verb = if is_python { "raises" } else { "throws" };
        let thrown = if thrown.is_empty() { thrown } else { format!(" {verb} {thrown}") };
        match (self.role, &self.parameters[..]) {
            (Role::Property, _) => return format!("{owner}{}", self.name),
            (Role::Setter, [value]) => return format!("{owner}{} = {}{thrown}", self.name, value.name),
            _ => {}
        }
        let is_static = self.role == Role::Function && !self.class.is_empty();
        let result_call = self.result_call.as_ref().map_or("", |(call, _)| call);
        let list = self.own_parameter_list();
        let mut words = Vec::from_iter(
            (self.is_public && !is_python).then_some("public").into_iter().chain(is_static.then_some("static")),
        );
        words.extend(Some(self.result.as_str()).filter(|result| !is_python && !result.is_empty()));
        let call = format!("{owner}{}{list}{result_call}", self.name);
        let mut signature = [words, vec![call.as_str()]].concat().join(" ");
        // Students need not annotate, so only a class is worth saying.
        let made = self.result.trim_matches(['"', '\'']).trim_start_matches("None");
        signature.extend(
            (is_python && made.starts_with(char::is_uppercase) && made.chars().all(char::is_alphanumeric))
                .then(|| format!(" -> {made}")),
        );
        signature + &thrown
    }

    fn own_parameter_list(&self) -> String {
        let inside = self.parameter_list[1..].trim_start();
        let is_implied = |name: &&str| inside.strip_prefix(name).is_some_and(|rest| rest.starts_with([',', ')', ' ']));
        let rest = IMPLIED.into_iter().find(is_implied).map_or(inside, |name| &inside[name.len()..]);
        format!("({}", rest.trim_start_matches([',', ' ']))
    }
}

/// In Python that is the solution's own file. In Java it is every class.
pub fn files_of<'a>(program: &Program, all: &'a [SourceFile]) -> Vec<&'a SourceFile> {
    let is_meant = |file: &&SourceFile| {
        program.language.compiles(file) && (program.language.has_classes() || file.path == program.entry)
    };
    all.iter().filter(is_meant).collect()
}

/// Whether a class extends or implements another, directly or through one between them.
pub fn is_tied(ties: &[String], child: &str, ancestor: &str) -> bool {
    let parents = |class: &str| {
        let own = ties.iter().filter_map(|tie| tie.strip_prefix(class)?.strip_prefix(' ')?.rsplit(' ').next());
        Vec::from_iter(own)
    };
    parents(child).into_iter().any(|parent| parent == ancestor || parents(parent).contains(&ancestor))
}
