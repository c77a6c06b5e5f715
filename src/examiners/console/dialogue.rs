//! Tells a dialogue that goes another usual way from one that goes wrong. Lines that are typed for the reference's questions
//! say nothing of a program that asks them in another order, or asks again in another way. So that is a question.

use std::collections::{HashMap, HashSet};

use super::code;
use crate::judge::text::line::{Line, LineRole};
use crate::judge::text::rewording;
use crate::model::finding::Finding;

/// An entry has at most so many more answers, so a program may refuse it that much earlier than the reference.
const MOST_ANSWERS_AHEAD: usize = 3;
const MOST_LINES_OF_AN_ERROR: usize = 2;
const RETRY: &str = "After a bad entry the program asks again in another way than the reference, so the runs with bad entries \
                     cannot be judged. Is its way allowed?";
const ORDER: &str = "The program asks its questions in another order than the reference, so its results cannot be judged. \
                     Is it right in that order?";

/// Both sides of one run, by reply.
#[derive(Clone, Copy)]
pub struct Dialogue<'a> {
    pub expected: &'a [Vec<Line<'a>>],
    pub actual: &'a [Vec<Line<'a>>],
    /// The reference has ended, and was not just left waiting.
    pub ends: bool,
    /// The reply that shows its fault.
    pub fault: Option<usize>,
}

fn name(line: &Line<'_>) -> String {
    rewording::words(line).concat()
}

impl Dialogue<'_> {
    fn refuses(&self, at: usize) -> bool {
        let goes_on = at + 1 < self.expected.len() || !self.ends;
        at > 0 && goes_on && self.expected.get(at).is_some_and(|lines| lines.iter().any(Line::is_free))
    }

    /// From this reply on, a program may be dealing with a bad entry.
    fn first_unsafe(&self) -> usize {
        let refusal = (0..self.expected.len()).find(|at| self.refuses(*at));
        // The last answers of an unfinished run may belong to an entry that would have been refused.
        let mut first = refusal.unwrap_or(self.expected.len());
        if refusal.is_some() || !self.ends {
            let earliest = first.saturating_sub(MOST_ANSWERS_AHEAD).max(1);
            while first > earliest && self.only_asks(first - 1) {
                first -= 1;
            }
        }
        first
    }

    fn only_asks(&self, at: usize) -> bool {
        self.expected.get(at).is_some_and(|lines| lines.iter().all(|line| line.role == LineRole::Wording))
    }

    fn prompts(&self, at: usize) -> Option<(&Line<'_>, &Line<'_>)> {
        self.expected.get(at)?.last().zip(self.actual.get(at)?.last())
    }

    /// Whether a refusal goes on with no more than the lines that led up to the entry, such as the board.
    fn shows_again(&self, at: usize) -> bool {
        let Some(lines) = self.actual.get(at).filter(|_| self.refuses(at)) else { return false };
        let mut earlier = self.actual[at.saturating_sub(MOST_ANSWERS_AHEAD + 1)..at].iter();
        earlier.any(|shown| {
            let repeated = lines.iter().rev().zip(shown.iter().rev()).take_while(|(a, b)| a.text == b.text).count();
            repeated > 1 && repeated < lines.len() && lines.len() - repeated <= MOST_LINES_OF_AN_ERROR
        })
    }

    /// Whether two questions that follow each other have each other's words.
    fn swaps_questions(&self, fault: usize) -> bool {
        (0..=fault).any(|first| {
            let later = (first + 1..self.expected.len()).take_while(|at| self.only_asks(*at)).take(MOST_ANSWERS_AHEAD);
            let block: Vec<_> = later.filter_map(|at| self.prompts(at)).filter(|(own, _)| own.is_prompt).collect();
            let Some((wanted, asked)) = self.prompts(first) else { return false };
            let fits_better = |other: &Line<'_>, own: &Line<'_>, asked: &Line<'_>| {
                rewording::overlap(other, asked) > rewording::overlap(own, asked)
            };
            block.iter().any(|(other, _)| fits_better(other, wanted, asked))
                && block.iter().any(|(own, asked)| fits_better(wanted, own, asked))
        })
    }
}

/// How a program talks where no entry is bad.
#[derive(Default)]
struct Habits {
    lines: HashSet<String>,
    /// Its own prompt for each of the reference's.
    prompts: HashMap<String, String>,
}

impl Habits {
    fn of(dialogues: &[Dialogue<'_>]) -> Self {
        let mut habits = Self::default();
        for dialogue in dialogues {
            for at in 0..dialogue.first_unsafe().min(dialogue.actual.len()) {
                habits.lines.extend(dialogue.actual[at].iter().map(name));
                if let Some((wanted, asked)) =
                    dialogue.prompts(at).filter(|_| dialogue.fault.is_none_or(|fault| at < fault))
                {
                    habits.prompts.entry(wanted.form.clone()).or_insert_with(|| name(asked));
                }
            }
        }
        habits
    }

    /// Whether the program says something that it only says of a bad entry, and waits.
    fn objects(&self, dialogue: &Dialogue<'_>, at: usize) -> bool {
        let lines = dialogue.actual.get(at).map_or(&[][..], Vec::as_slice);
        let waits = at + 1 < dialogue.actual.len() || lines.last().is_some_and(|line| line.is_prompt);
        waits && lines.iter().any(|line| !self.lines.contains(&name(line)))
    }

    fn asks_as_usual(&self, dialogue: &Dialogue<'_>, at: usize) -> bool {
        let is_usual = |(wanted, asked): (&Line<'_>, &Line<'_>)| {
            self.prompts.get(&wanted.form).is_none_or(|usual| name(asked).ends_with(usual))
        };
        dialogue.prompts(at).is_none_or(is_usual)
    }

    /// It refuses sooner than the reference, or later, or at the same point and then shows or asks something else.
    fn retries_otherwise(&self, dialogue: &Dialogue<'_>, fault: usize) -> bool {
        let Some(refusal) = (0..dialogue.expected.len()).find(|at| dialogue.refuses(*at)) else { return false };
        let is_sooner = (dialogue.first_unsafe()..refusal).any(|at| at <= fault && self.objects(dialogue, at));
        let mut refusals = (refusal..=fault).filter(|at| dialogue.refuses(*at));
        is_sooner
            || (dialogue.shows_again(fault) && self.objects(dialogue, fault))
            || refusals.any(|at| {
                let only_asks = dialogue.actual.get(at).is_some_and(|lines| lines.len() == 1);
                let is_later = only_asks && self.objects(dialogue, at + 1);
                !self.asks_as_usual(dialogue, at) && (self.objects(dialogue, at) || is_later)
            })
    }
}

/// For each dialogue, the question that takes the place of its fault.
pub fn questions(dialogues: &[Dialogue<'_>]) -> Vec<Option<Finding>> {
    if dialogues.iter().all(|dialogue| dialogue.fault.is_none()) {
        return vec![None; dialogues.len()];
    }
    let habits = Habits::of(dialogues);
    let has_other_retry =
        dialogues.iter().any(|dialogue| dialogue.fault.is_some_and(|fault| habits.retries_otherwise(dialogue, fault)));

    let question = |dialogue: &Dialogue<'_>| {
        let fault = dialogue.fault?;
        if has_other_retry && fault >= dialogue.first_unsafe() {
            return Some(Finding::fault(code::UNREADABLE, RETRY).with_site("retry"));
        }
        dialogue.swaps_questions(fault).then(|| Finding::fault(code::UNREADABLE, ORDER).with_site("order"))
    };
    dialogues.iter().map(question).collect()
}
