//! Sequences of calls with the reference's answers: all that a program is held against.

use serde::{Deserialize, Serialize};

use super::member::{Member, Role};
use super::script::Step;
use crate::model::library::Observation;
use crate::model::value::Value;

#[derive(Clone, Serialize, Deserialize)]
pub struct Recording {
    pub cases: Vec<Sequence>,
    /// No function's result depends on the calls before it.
    pub has_pure_functions: bool,
    /// One for each of the lab's bounds on growth.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ladders: Vec<Vec<Rung>>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Sequence {
    /// `None` if it is generated.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scenario: Option<String>,
    /// The getters follow every call, so a fault shows right after the call that causes it.
    pub is_watched: bool,
    pub calls: Vec<AnsweredCall>,
    /// In a lab with chance each has its own.
    #[serde(skip)]
    pub seed: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AnsweredCall {
    #[serde(flatten)]
    pub step: Step,
    #[serde(flatten)]
    pub expected: Expected,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Expected {
    #[serde(flatten)]
    pub outcome: CallEnd,
    /// Empty unless it is compared, as are the arguments.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub printed: String,
    /// As the call left them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub arguments: Vec<Value>,
    /// It is to be fresh, and the reference's shares no part with an argument.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_deep_copy: bool,
    /// It is one of several right answers, since the reference has drawn a number by then.
    #[serde(skip)]
    pub is_by_chance: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CallEnd {
    Returns(Value),
    Throws { class: String, message: String },
}

impl Expected {
    pub fn value(&self) -> Option<&Value> {
        if let CallEnd::Returns(value) = &self.outcome { Some(value) } else { None }
    }

    /// What it prints, and any text that it returns or throws.
    pub fn texts(&self) -> [&str; 2] {
        match &self.outcome {
            CallEnd::Returns(Value::Text(text)) | CallEnd::Throws { message: text, .. } => [&self.printed, text],
            CallEnd::Returns(_) => [&self.printed, ""],
        }
    }
}

/// The calls at one size.
#[derive(Clone, Serialize, Deserialize)]
pub struct Rung {
    pub size: usize,
    pub calls: Vec<AnsweredCall>,
    /// So many of the last calls count.
    pub measured: usize,
    /// The reference's, over all of those.
    pub work: u64,
}

impl Rung {
    pub fn work_in<'a>(&self, seen: impl DoubleEndedIterator<Item = &'a Observation>) -> u64 {
        seen.rev().take(self.measured).map(|seen| seen.work).sum()
    }

    pub fn per_call(&self, work: u64) -> f64 {
        work as f64 / self.measured.max(1) as f64
    }
}

pub fn steps(calls: &[AnsweredCall]) -> Vec<&Step> {
    calls.iter().map(|call| &call.step).collect()
}

impl Sequence {
    pub fn generated(is_watched: bool, calls: Vec<AnsweredCall>) -> Self {
        Self { scenario: None, is_watched, calls, seed: None }
    }

    /// The place of the first step of a script that the case does not make.
    pub fn first_missing(&self, script: &[Step]) -> Option<usize> {
        let mut calls = self.calls.iter();
        script.iter().position(|step| !calls.any(|call| call.step == *step))
    }
}

impl Recording {
    pub fn calls(&self) -> impl Iterator<Item = &AnsweredCall> {
        self.cases.iter().flat_map(|case| &case.calls)
    }

    pub fn case_of(&self, scenario: &str) -> Option<&Sequence> {
        self.cases.iter().find(|case| case.scenario.as_deref() == Some(scenario))
    }

    /// The reference's answers without the reference: from a case that has these steps, and between them only calls
    /// that change nothing.
    pub fn recall(&self, steps: &[Step], members: &[Member]) -> Option<Vec<AnsweredCall>> {
        let changes_nothing = |step: &Step| {
            let member = &members[step.member];
            member.is_getter || (self.has_pure_functions && member.role == Role::Function && step.objects().is_empty())
        };
        let within = |case: &Sequence| {
            let mut calls = case.calls.iter();
            let next = |step: &Step| {
                calls.find(|call| call.step == *step || !changes_nothing(&call.step)).filter(|call| call.step == *step)
            };
            steps.iter().map(next).map(|call| call.cloned()).collect()
        };
        self.cases.iter().find_map(within)
    }
}
