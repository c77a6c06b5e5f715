//! What a draft has found out about one member.

use std::collections::BTreeSet;

use super::kind::{ITEM_TEXT, Kind, Span};
use super::members::Member;

/// A member, with the values of each of its parameters.
#[derive(Clone)]
pub struct Entry {
    pub member: Member,
    pub spans: Vec<Span>,
    pub behaviour: Behaviour,
}

impl Entry {
    /// A text that comes with a collection of texts is most likely looked for in it.
    pub fn share_texts(&mut self) {
        if self.member.parameters.iter().flat_map(|parameter| &parameter.kind).any(Kind::holds_texts) {
            self.spans.iter_mut().for_each(|span| ITEM_TEXT.clone_into(&mut span.text));
        }
    }

    /// What it prints is its result, or a part of it.
    pub fn prints(&self) -> bool {
        self.behaviour.prints && (!self.member.gives_value || self.member.name.to_lowercase().contains("print"))
    }

    pub fn shows_something(&self) -> bool {
        let Self { member, behaviour, .. } = self;
        member.gives_value || behaviour.prints || !behaviour.changed.is_empty() || !member.throws.is_empty()
    }
}

#[derive(Clone, Default)]
pub struct Behaviour {
    /// Of the samples, those that it answered.
    pub answered: usize,
    /// Of those, the ones that it did not refuse.
    pub returned: usize,
    /// What it gave and printed for them.
    pub results: BTreeSet<String>,
    pub changed: BTreeSet<String>,
    pub prints: bool,
    /// Then another program may as well leave its argument alone.
    pub gives_collection: bool,
    /// It has given a number too large for an `int`, or has taken too long.
    pub overflows: bool,
    /// It has given an object of a class that the signature does not name.
    pub gives_object: bool,
}
