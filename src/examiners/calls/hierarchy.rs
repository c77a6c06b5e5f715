//! How a lab's classes must stand to each other.

use super::binding::Binding;
use super::code;
use super::signature::is_name;
use crate::model::finding::Finding;
use crate::model::outline::{ClassOutline, MemberOutline, simple_name};

/// The start of the site of a finding that an object is not of a type.
pub const ESTRANGED: &str = "estranged";

#[derive(PartialEq)]
pub struct Kinship {
    class: String,
    tie: Tie,
}

#[derive(PartialEq)]
enum Tie {
    Extends(String),
    Implements(String),
    Overrides(String),
    Abstract,
}

/// All that these rules put above a class, directly or not.
pub fn ancestors(class: &str, required: &[Kinship]) -> Vec<String> {
    let (mut found, mut waiting) = (Vec::new(), vec![class]);
    while let Some(class) = waiting.pop() {
        for parent in required.iter().filter(|it| it.class == class).filter_map(Kinship::parent) {
            if !found.iter().any(|known| known == parent) {
                found.push(parent.to_owned());
                waiting.push(parent);
            }
        }
    }
    found
}

impl Kinship {
    pub fn parse(text: &str) -> Option<Self> {
        let words: Vec<&str> = text.split_whitespace().collect();
        let (class, tie) = match words[..] {
            [class, "extends", parent] => (class, Tie::Extends(parent.into())),
            [class, "implements", parent] => (class, Tie::Implements(parent.into())),
            [class, "overrides", method] => (class, Tie::Overrides(method.into())),
            ["abstract", class] => (class, Tie::Abstract),
            _ => return None,
        };
        words.into_iter().all(is_name).then(|| Self { class: class.to_owned(), tie })
    }

    fn parent(&self) -> Option<&str> {
        if let Tie::Extends(parent) | Tie::Implements(parent) = &self.tie { Some(parent) } else { None }
    }

    pub fn deed(&self) -> String {
        match &self.tie {
            Tie::Extends(parent) => format!("extend `{parent}`"),
            Tie::Implements(parent) => format!("implement `{parent}`"),
            Tie::Overrides(method) => format!("override `{method}`"),
            Tie::Abstract => "be abstract".to_owned(),
        }
    }

    /// A finding, unless it holds or fails to as `is_required` says.
    pub fn breach(&self, is_required: bool, binding: &Binding) -> Option<Finding> {
        let class = binding.class(&self.class);
        let holds = class.is_some_and(|class| match &self.tie {
            Tie::Extends(parent) | Tie::Implements(parent) => binding.is_below(class, parent),
            Tie::Overrides(method) => overrides(class, method, binding),
            Tie::Abstract => class.is_abstract,
        });
        if holds == is_required {
            return None;
        }

        let (name, deed, verb) = (&self.class, self.deed(), if self.tie == Tie::Abstract { "is" } else { "does" });
        let message = match class {
            None => format!("`{name}` must {deed}, but there is no such class."),
            Some(_) if is_required => format!("`{name}` must {deed}, but {verb} not."),
            Some(_) => format!("`{name}` must not {deed}, but {verb}."),
        };
        let own = class.and_then(|class| binding.routines.iter().find(|it| it.owner == simple_name(&class.name)));
        let finding = Finding::fault(code::BROKEN_RULE, message).at(own.map(|routine| routine.place.clone()));
        Some(match (&self.tie, self.parent()) {
            (_, Some(parent)) if is_required => finding.with_site(format!("{ESTRANGED} {name} {parent}")),
            (Tie::Overrides(method), _) if is_required && class.is_some_and(|it| declared(it, method).next().is_some()) => {
                finding.with_hint("A method with other types of parameters only overloads it. `@Override` has the compiler check that.")
            }
            _ => finding,
        })
    }
}

fn declared<'a>(class: &'a ClassOutline, name: &'a str) -> impl Iterator<Item = &'a MemberOutline> {
    class.methods.iter().filter(move |method| method.name == name && !method.is_inherited)
}

fn overrides(class: &ClassOutline, name: &str, binding: &Binding) -> bool {
    let above = binding.classes.iter().filter(|other| class.ancestors.contains(&other.name));
    let originals: Vec<&MemberOutline> = above.flat_map(|other| declared(other, name)).collect();
    declared(class, name).any(|own| match name {
        _ if !binding.notation.has_types() => true,
        "equals" => own.parameters == ["java.lang.Object"],
        "hashCode" | "toString" => own.parameters.is_empty(),
        _ => originals.is_empty() || originals.iter().any(|original| original.parameters == own.parameters),
    })
}
