//! Reads both sides of many runs, from which the comparer learns what is wording and what is a result.

use std::collections::HashSet;

use super::comparer::Comparer;
use super::line::{self, Replies};
use super::literals::Literals;
use super::mark::Mark;
use super::printout::Printout;
use super::rewording::Rewordings;
use super::survey::{self, Compare, Survey};
use super::token;
use crate::model::rewording::Rewording;

pub struct Reading<'a> {
    survey: Survey<'a>,
    pub actual: Vec<Replies<'a>>,
    compare: Compare,
}

impl<'a> Reading<'a> {
    /// `outputs` are the student's, for the first of the `references`. Any further ones only tell more of the reference.
    pub fn of(
        references: &[(&'a Printout, Vec<&'a Mark>)],
        outputs: &'a [Printout],
        literals: Option<&Literals>,
        compare: Compare,
    ) -> Self {
        let survey = Survey::of(references, literals, compare);
        Self { actual: read_outputs(outputs, &survey), survey, compare }
    }

    pub fn expected(&self) -> &[Replies<'a>] {
        &self.survey.runs
    }

    pub fn comparer<'b>(&'b self, answers: &'b [Rewording]) -> Comparer<'b> {
        Comparer {
            rewordings: Rewordings::of(&self.survey, &self.actual, answers),
            minds_case: self.survey.knows_source && self.compare != Compare::ResultsInAnyCase,
            is_exact: self.compare == Compare::Exact,
        }
    }

    /// Gives a line the name under which its slips count once: its words, without those that are results.
    pub fn line_namer(&self) -> impl Fn(&str) -> String {
        let results: HashSet<&String> = self.survey.own_words.iter().flatten().collect();
        move |line| token::words(line).filter(|word| !results.contains(word)).collect()
    }
}

/// A word is the student's wording if the reference has it as such, or several runs print it that have no reason to.
fn read_outputs<'a>(outputs: &'a [Printout], survey: &Survey<'_>) -> Vec<Replies<'a>> {
    let printed = survey::count_printed(outputs.iter().zip(&survey.own_words));
    let known: HashSet<&str> = survey.forms.values().flat_map(|form| &form.example.words).map(String::as_str).collect();
    let several = outputs.len().min(2);

    let runs: Vec<_> = outputs.iter().map(|output| (output, Vec::new())).collect();
    line::read(&runs, |_, _, word| known.contains(word) || printed.get(word).is_some_and(|count| *count >= several))
}
