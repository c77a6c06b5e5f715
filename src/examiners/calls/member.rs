//! What a lab asks a program to have.

use std::ops::RangeInclusive;

use super::signature::room;
use crate::judge::values::compare::Leeway;
use crate::judge::values::domain::Domain;
use crate::model::check::Check;
use crate::model::library::Passing;
use crate::model::value::Value;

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
    /// All that this class extends or implements, by the lab's rules.
    pub ancestors: Vec<String>,
    pub passing: Passing,
    pub native: Native,
    pub throws: Vec<String>,
    pub check: Check,
    pub is_public: bool,
    /// The handout does not cover a call that the reference has no answer to.
    pub skips_failures: bool,
    /// It only looks at an object, so it can be called at any time to see what other calls did.
    pub is_getter: bool,
    pub is_generated: bool,
    pub strictness: Strictness,
}

/// What only a member in C or C++ has. [`Prototype`](crate::model::interface::Prototype) says what each is.
#[derive(Default)]
pub struct Native {
    pub handle: Option<String>,
    pub result_length: Option<usize>,
    pub borrowed: Vec<usize>,
    pub frees: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Constructor,
    Function,
    Method,
    Field,
    /// It sets a field or a property.
    Assignment,
}

pub struct Parameter {
    pub name: String,
    /// Empty if the signature gives none.
    pub type_name: String,
    pub domain: Option<Domain>,
    pub afterwards: Afterwards,
    /// It has a default, and so have all after it.
    pub is_optional: bool,
    /// Its argument is the length of that one.
    pub length_of: Option<usize>,
}

impl Parameter {
    /// Stands for a few calls of a function that was returned, since that may count or remember.
    pub fn of_result_calls(taken: Vec<Self>) -> Self {
        const MOST_CALLS: usize = 4;
        let type_name = Vec::from_iter(taken.iter().map(|parameter| parameter.type_name.as_str())).join(";");
        let domains: Option<Vec<Domain>> = taken.into_iter().map(|parameter| parameter.domain).collect();
        let calls = |domains| Domain::List {
            item: Box::new(Domain::Tuple(domains)),
            size: 1..=MOST_CALLS,
            is_sorted: false,
            is_distinct: false,
        };
        Self {
            name: String::new(),
            type_name,
            domain: domains.map(calls),
            afterwards: Afterwards::Anything,
            is_optional: false,
            length_of: None,
        }
    }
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
        matches!(self.role, Role::Method | Role::Field | Role::Assignment)
    }

    /// Gives each length the size of its array.
    pub fn measure(&self, args: &mut [Value]) {
        for (at, parameter) in self.parameters.iter().enumerate() {
            if let Some(array) = parameter.length_of {
                let length = room(&self.parameters[array].type_name).or(args[array].size());
                args[at] = Value::Integer(length.unwrap_or(0) as i64);
            }
        }
    }

    /// Whether generated sequences choose it. A getter or a destructor comes by itself.
    pub fn is_drawn(&self) -> bool {
        self.is_generated && !self.is_getter && !self.native.frees
    }

    pub fn makes_a(&self, class: &str) -> bool {
        self.makes.iter().chain(&self.ancestors).any(|own| own == class)
    }

    /// Without the last one, if that stands for the calls of its result.
    pub fn own_parameters(&self) -> &[Parameter] {
        &self.parameters[..self.parameters.len() - usize::from(self.passing.result_method.is_some())]
    }

    /// How many arguments a step may give it.
    pub fn argument_counts(&self) -> RangeInclusive<usize> {
        self.parameters.iter().filter(|parameter| !parameter.is_optional).count()..=self.parameters.len()
    }

    pub fn keyword(&self, index: usize) -> Option<&str> {
        self.passing.keywords.get(index).map(String::as_str).filter(|name| !name.is_empty())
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
