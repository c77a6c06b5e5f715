//! What a program wants after it has refused a move. Its words need not say, so the referee guesses,
//! and a fault that follows a guess stands only once every other guess has failed too.

use std::collections::HashMap;

use crate::reference::rules::Illegal;
use crate::reference::wording::Line;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wants {
    /// A pile, and then a count.
    Both,
    /// A count for the pile typed before.
    Count,
    /// A pile for the count typed before.
    Pile,
    /// A count, and then a pile.
    CountFirst,
}

/// All that a program knows of the move that it is asking about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Situation {
    pub pile_has_stones: bool,
    pub has_count: bool,
    pub count_in_range: bool,
    pub illegal: Option<Illegal>,
}

/// Prompts that agree in all of this come from the same place in the program, and want the same.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RetryPrompt {
    pub shape: String,
    pub asks: Option<Line>,
    pub has_remarks: bool,
    pub situation: Situation,
    /// What the prompt before it in this turn wanted.
    pub after: Option<Wants>,
}

impl RetryPrompt {
    /// Those that one line completes come first, since one line then refutes them.
    pub fn options(&self) -> &'static [Wants] {
        use Wants::{Both, Count, CountFirst, Pile};
        match (self.asks, self.situation.has_count) {
            (Some(Line::AskPile), false) => &[Both],
            (Some(Line::AskCount), false) => &[Count],
            (_, false) if self.has_remarks => &[Both, Count],
            (_, false) => &[Count, Both],
            (Some(Line::AskPile), true) => &[Both, Pile],
            (Some(Line::AskCount), true) => &[Count, CountFirst],
            _ if self.situation.pile_has_stones => &[Count, Both, Pile, CountFirst],
            _ => &[Pile, Both, Count, CountFirst],
        }
    }
}

pub type Guesses = Vec<(RetryPrompt, Wants)>;

#[derive(Default)]
pub struct Retries {
    /// Shown by experiment, or the best there is where every guess failed.
    settled: HashMap<RetryPrompt, Wants>,
    /// What worked last in such a situation.
    likely: HashMap<(String, Situation), Wants>,
    /// The guesses that the present run is to try.
    pub trial: Guesses,
}

impl Retries {
    /// What a prompt wants, and whether that is still a guess.
    pub fn guess(&self, prompt: &RetryPrompt) -> (Wants, bool) {
        if let Some(wants) = self.settled.get(prompt) {
            return (*wants, false);
        }
        let tried = self.trial.iter().find(|(other, _)| other == prompt).map(|(_, wants)| wants);
        let likely = self.likely.get(&(prompt.shape.clone(), prompt.situation));
        let options = prompt.options();
        (tried.or(likely).copied().filter(|wants| options.contains(wants)).unwrap_or(options[0]), options.len() > 1)
    }

    /// Notes guesses after which the turn went well.
    pub fn favour(&mut self, guesses: &[(RetryPrompt, Wants)]) {
        self.likely.extend(guesses.iter().map(|(prompt, wants)| ((prompt.shape.clone(), prompt.situation), *wants)));
    }

    pub fn settle(&mut self, guesses: &[(RetryPrompt, Wants)]) {
        self.favour(guesses);
        self.settled.extend(guesses.iter().cloned());
    }
}

/// Every way to differ from `guesses` first at one prompt that `fixed` leaves open.
pub fn alternatives(guesses: &[(RetryPrompt, Wants)], fixed: &[(RetryPrompt, Wants)]) -> Vec<Guesses> {
    let mut all = Vec::new();
    for (at, (prompt, wants)) in guesses.iter().enumerate() {
        let is_open = fixed.iter().chain(&guesses[..at]).all(|(other, _)| other != prompt);
        for other in prompt.options().iter().filter(|other| is_open && *other != wants) {
            all.push([fixed, &guesses[..at], &[(prompt.clone(), *other)]].concat());
        }
    }
    all
}
