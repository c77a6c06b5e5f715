//! What a lab asks a program to have.

use crate::judge::values::compare::Leeway;
use crate::judge::values::domain::Domain;
use crate::model::check::Check;

/// A constructor, method, function or field.
pub struct Member {
    /// As lab.toml spells it.
    pub signature: String,
    pub role: Role,
    /// Empty for a function of the module.
    pub class: String,
    pub name: String,
    pub parameters: Vec<Parameter>,
    /// Its type, if the signature gives one.
    pub result: String,
    /// The class of the lab's own that its result belongs to.
    pub makes: Option<String>,
    pub throws: Vec<String>,
    pub check: Check,
    pub is_public: bool,
    /// It only looks at an object, so it can be called at any time to see what other calls did.
    pub is_getter: bool,
    pub is_generated: bool,
    pub strictness: Strictness,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Constructor,
    Function,
    Method,
    Field,
}

pub struct Parameter {
    pub name: String,
    /// Empty if the signature gives none.
    pub type_name: String,
    pub domain: Option<Domain>,
    pub afterwards: Afterwards,
}

/// What an argument must hold once the call returns.
#[derive(Clone, Copy, PartialEq)]
pub enum Afterwards {
    Anything,
    Unchanged,
    LikeReference,
}

#[derive(Clone, Copy, Default)]
pub struct Strictness {
    pub leeway: Leeway,
    /// The lab gives no absolute tolerance, so it shrinks with results that are tiny.
    pub fits_tolerance: bool,
    pub fresh: bool,
    pub wording: bool,
    pub prints: bool,
    pub message: bool,
}

impl Member {
    pub fn needs_object(&self) -> bool {
        matches!(self.role, Role::Method | Role::Field)
    }

    /// Whether it can put something into an object.
    pub fn takes_in(&self) -> bool {
        self.role == Role::Method && !self.parameters.is_empty()
    }

    pub fn returns_nothing(&self) -> bool {
        ["void", "None"].contains(&self.result.as_str())
    }

    /// Whether it can show a slip in format.
    pub fn is_worded(&self) -> bool {
        self.strictness.wording || self.strictness.prints || self.strictness.message
    }

    /// The signature without its exceptions.
    pub fn heading(&self) -> &str {
        [" throws ", " raises "].iter().fold(&self.signature, |text, word| text.split(word).next().unwrap_or(text))
    }
}
