//! Turns the questions into the `prompts` of lab.toml, which know a question only by its wording and its turn.

use std::collections::{BTreeMap, BTreeSet};

use super::explore::Explorer;
use super::form::Form;
use super::question::Answers;
use super::walk::Asking;
use crate::base::text;
use crate::draft::clues::ANY;
use crate::draft::toml_text::{list, quoted};
use crate::model::input::Input;

const MOST_TOLD_FORMS: usize = 6;

#[derive(Clone)]
pub struct Prompt {
    line: String,
    turn: Option<usize>,
    answers: Answers,
    suggest: Option<String>,
    may_end: bool,
}

/// In the order in which they are tried.
pub fn all(explorer: &Explorer<'_>, suggestions: &BTreeMap<Asking, String>) -> Vec<Prompt> {
    let mut turns = BTreeMap::<&Asking, BTreeSet<usize>>::new();
    for (at, (asking, _)) in explorer.walks.iter().flat_map(|walk| walk.answers().enumerate()) {
        turns.entry(asking).or_default().insert(at + 1);
    }

    let mut prompts = Vec::<Prompt>::new();
    for asking in explorer.in_order() {
        let (Some(own), answers) = (turns.get(&asking), explorer.questions[&asking].answers.clone()) else { continue };
        let is_ambiguous = turns.keys().any(|other| {
            other.line == asking.line
                && explorer.questions.get(*other).is_some_and(|it| it.answers.taken != answers.taken)
        });
        let turn = own.first().copied().filter(|_| is_ambiguous && own.len() == 1);
        let (line, suggest) = (asking.line.clone(), suggestions.get(&asking).cloned());
        let prompt = Prompt { line, turn, answers, suggest, may_end: explorer.needs_end && turn != Some(1) };
        // No input at all is seldom in a handout.
        if (prompt.may_end || !explorer.never_first.is_empty()) && own.contains(&1) && turn.is_none() {
            let mut first = Prompt { turn: Some(1), may_end: false, ..prompt.clone() };
            first.answers.taken.retain(|form| !explorer.never_first.contains(form));
            prompts.push(first);
        }
        match prompts.iter_mut().find(|known| (&known.line, known.turn) == (&prompt.line, prompt.turn)) {
            // The lab cannot tell a count from its items here, so all of them stay small.
            Some(known) if prompt.answers.is_count && known.answers.are_any_numbers() => known.answers = prompt.answers,
            Some(known) if known.answers.is_count && prompt.answers.are_any_numbers() => {}
            Some(known) => known.answers.add(prompt.answers),
            None => prompts.push(prompt),
        }
    }
    prompts.sort_by_key(|prompt| (prompt.line == ANY, prompt.line.contains(ANY), prompt.turn.is_none()));
    prompts
}

/// For a question that no walk has met, and that would otherwise stop the grading. The commonest answers are tried there.
pub fn fallback(prompts: &[Prompt]) -> Option<Prompt> {
    let is_needed = prompts.iter().all(|prompt| prompt.line != ANY || prompt.turn.is_some());
    let last = prompts.last().filter(|_| is_needed)?;
    let answers = Answers { taken: last.answers.taken.iter().take(1).cloned().collect(), ..Answers::default() };
    Some(Prompt { line: ANY.to_owned(), turn: None, answers, suggest: None, may_end: last.may_end })
}

impl Prompt {
    pub fn is_open(&self) -> bool {
        self.answers.is_open && self.suggest.is_none()
    }

    pub fn text(&self) -> String {
        let forms = || self.answers.taken.iter().chain(&self.answers.refused);
        let (values, patterns): (Vec<&Form>, Vec<&Form>) = forms().partition(|form| matches!(form, Form::Value(_)));
        let mut values = Vec::from_iter(values.into_iter().map(Form::spelling));
        values.extend(self.may_end.then_some(Input::End.spelling()));
        let keys = [
            (self.line != ANY).then(|| format!("line = {}", quoted(&self.line))),
            self.turn.map(|turn| format!("turn = {turn}")),
            (!values.is_empty()).then(|| format!("values = {}", list(values))),
            (!patterns.is_empty()).then(|| format!("patterns = {}", list(patterns.into_iter().map(Form::spelling)))),
            self.suggest.as_deref().map(|suggest| format!("suggest = {}", quoted(suggest))),
        ];
        format!("{{ {} }}", Vec::from_iter(keys.into_iter().flatten()).join(", "))
    }

    pub fn name(&self) -> String {
        match (self.line.as_str(), self.turn) {
            (ANY, Some(turn)) => format!("line {turn}"),
            (ANY, None) => "any line".to_owned(),
            (line, turn) => {
                let when = turn.map(|turn| format!(" as line {turn}")).unwrap_or_default();
                format!("`{}`{when}", text::shorten(&line.replace(ANY, "…"), 40))
            }
        }
    }

    pub fn describe(&self) -> String {
        let told = |forms: &[Form]| {
            let spell =
                |form: &Form| if form.spelling().is_empty() { "an empty line" } else { form.spelling() }.to_owned();
            let mut all = Vec::from_iter(forms.iter().take(MOST_TOLD_FORMS).map(spell));
            all.extend((forms.len() > MOST_TOLD_FORMS).then(|| format!("{} more", forms.len() - MOST_TOLD_FORMS)));
            all.join(", ")
        };
        let mut text = format!("{}: {}", self.name(), told(&self.answers.taken));
        text.extend(self.suggest.is_some().then_some(", the right answer"));
        text.extend(self.may_end.then_some(", the end of the input"));
        text.extend((!self.answers.refused.is_empty()).then(|| format!("; refused: {}", told(&self.answers.refused))));
        text
    }
}
