//! Decisions in words, for the people who made them.

use super::{Change, EVERYONE, Ruling, Topic};
use crate::base::text;
use crate::model::points::Points;

impl Change {
    /// What it is about, such as `the cost of crash`.
    pub fn subject(&self) -> String {
        match &self.topic {
            Topic::Review => "the review".to_owned(),
            Topic::Score => "the program's score".to_owned(),
            Topic::Comment => "the comment".to_owned(),
            Topic::Fault { code, message: None } => format!("the cost of {code}"),
            Topic::Fault { code, message: Some(message) } => format!("the cost of {code} (“{message}”)"),
            Topic::Wording(wording) => wording.describe(),
            Topic::Rewording { reference, student } => format!("“{student}” in place of “{reference}”"),
            Topic::Dispute { input, .. } => format!("the input “{input}” and those like it"),
            Topic::Item(name) => format!("the item {name}"),
            Topic::Remark { item, .. } => format!("a reusable comment for {item}"),
            Topic::Line { file, line, .. } => format!("the comment on {file}:{line}"),
            Topic::Edit => "the edited copy".to_owned(),
            Topic::NearMiss => "the near miss".to_owned(),
            Topic::Attempt => "the attempt to grade".to_owned(),
            Topic::Due if self.student == EVERYONE => "the deadline".to_owned(),
            Topic::Due => "the extension".to_owned(),
            Topic::DaysLate => "how late it was".to_owned(),
            Topic::LatePolicy => "the late policy".to_owned(),
            Topic::GradebookId => "the row in the gradebook".to_owned(),
            Topic::Adjustment => "the row in adjustments.csv".to_owned(),
        }
    }

    /// What was decided, such as `waived`.
    pub fn answer(&self) -> String {
        let Some(Ruling { points, granted, text, remarks, inputs, edit, policy, .. }) = &self.ruling else {
            return "withdrawn".to_owned();
        };
        let amount = points.unwrap_or_default();
        let answer = match &self.topic {
            Topic::Review if *granted == Some(true) => "the open points are given".to_owned(),
            Topic::Review => "the open points are not given".to_owned(),
            Topic::Fault { .. } if amount == Points::default() => "waived".to_owned(),
            Topic::Score | Topic::Fault { .. } => text::count(amount, "point"),
            Topic::Item(_) if points.is_some() => text::count(amount, "point"),
            Topic::Item(_) if remarks.is_empty() => "full points".to_owned(),
            Topic::Item(_) => text::list(remarks.iter().map(|remark| format!("“{remark}”"))),
            Topic::Comment | Topic::Remark { .. } if amount != Points::default() => amount.signed(),
            Topic::Comment | Topic::Remark { .. } | Topic::Line { .. } => String::new(),
            Topic::Rewording { .. } => if *granted == Some(true) { "the same" } else { "the opposite" }.to_owned(),
            Topic::Dispute { .. } => match inputs.first() {
                None => "the fault stands".to_owned(),
                Some(input) if input.contains('=') => "both answers pass".to_owned(),
                Some(_) => "left out".to_owned(),
            },
            Topic::Wording(_) => "accepted".to_owned(),
            Topic::Edit => format!("{}, for {}", text::count(edit.len(), "change"), text::count(amount, "point")),
            Topic::GradebookId if *granted == Some(false) => "none".to_owned(),
            Topic::Attempt | Topic::Due | Topic::GradebookId => return text.clone(),
            Topic::DaysLate => text::count(amount, "day"),
            Topic::LatePolicy => policy.map(|policy| policy.to_string()).unwrap_or_default(),
            Topic::NearMiss => "graded as it was handed in".to_owned(),
            Topic::Adjustment => "confirmed".to_owned(),
        };
        let parts = [answer, if text.is_empty() { String::new() } else { format!("“{text}”") }];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
    }

    pub fn describe(&self) -> String {
        let subject = self.subject();
        let mut letters = subject.chars();
        let first: String = letters.next().into_iter().flat_map(char::to_uppercase).collect();
        format!("{first}{}: {}", letters.as_str(), self.answer())
    }
}
