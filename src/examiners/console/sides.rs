//! Judges one run against the reference's transcript, up to its first fault.

use super::code;
use super::play::{Finish, Played};
use super::transcript::Transcript;
use crate::judge::text::comparer::Comparer;
use crate::judge::text::line::{Line, LineRole};
use crate::judge::trials::run::{Fault, Run};
use crate::judge::trials::stops;
use crate::model::finding::{Finding, Symptom};
use crate::model::subject::Stop;

pub struct Sides<'a> {
    pub reference: &'a Transcript,
    pub expected: &'a [Vec<Line<'a>>],
    pub played: &'a Played,
    pub actual: &'a [Vec<Line<'a>>],
}

impl Sides<'_> {
    /// The run with its fault or question, and what each reply should have been.
    pub fn judge(&self, comparer: &Comparer<'_>) -> Run {
        let Self { reference, expected, played, actual } = self;
        let (mut run, last) = (played.run.clone(), actual.len() - 1);
        run.exchanges[last].output.clone_from(&played.transcript.replies[last]);
        run.exchanges[last].waiting &= played.finish == Finish::InStep;
        let (mut fault, mut question) = (None, None);
        for (at, exchange) in run.exchanges.iter_mut().enumerate() {
            let mut lines = &actual[at][..];
            // A closing pause is not the program's output, and neither are the words that announce it.
            if let (true, Finish::Pause, [before @ .., pause]) = (at == last, played.finish, lines)
                && !comparer.knows(pause)
                && lines.len() > expected[at].len()
            {
                exchange.output.truncate(exchange.output.rfind(pause.text).unwrap_or(0));
                lines = before;
            }
            // A program may sum up as it ends.
            let earlier = if at + 1 == expected.len() && reference.ends { expected[..at].concat() } else { Vec::new() };
            let comparison = comparer.compare_after(&earlier, &expected[at], lines);
            exchange.expected =
                Some(comparison.expected_text(&reference.replies[at], &expected[at], &exchange.output, lines));
            let (asked, wrong): (Vec<Finding>, Vec<Finding>) = comparison
                .mismatch
                .map(code::finding)
                .into_iter()
                .partition(|problem| problem.code == code::UNREADABLE);
            question = question.or(asked.into_iter().next().map(|finding| (at, finding)));
            if let Some(finding) = wrong.into_iter().next().filter(|_| fault.is_none()) {
                fault = (0..=at).find_map(|earlier| Some((earlier, self.misread(earlier)?))).or(Some((at, finding)));
            }
        }
        let stopped = self.stopped().map(|finding| (last, finding));
        if fault.is_some() && stopped.is_none() && self.is_only_mistimed(comparer) {
            let has_prompts = expected.iter().flatten().any(|line| line.is_prompt);
            let is_same = reference.replies.concat().trim_end() == played.transcript.replies.concat().trim_end();
            // A filter may print whenever it likes.
            run.exchanges.iter_mut().filter(|_| is_same && !has_prompts).for_each(|exchange| exchange.expected = None);
            fault = None;
        }
        let fault = match (fault, stopped) {
            (Some((at, _)), Some(_)) if at == last && self.misses_the_end() => Some((at, goes_on())),
            // A wrong value comes before the stop, and is often its cause.
            (Some((at, wrong)), Some(_)) if at == last && self.is_plain_wrong_value(&wrong) => Some((at, wrong)),
            (Some((at, _)), Some(stopped)) if at == last => Some(stopped),
            (fault, stopped) => fault.or(stopped).or_else(|| self.silent().map(|finding| (last, finding))),
        };
        if let Some((at, mut finding)) = fault.or(question) {
            if at == last && played.finish == Finish::Late {
                finding.details.push(
                    "The program waited for more input here, and went on when the grader typed a line.".to_owned(),
                );
            }
            run.exchanges.truncate(at + 1);
            if stops::explain(&played.stop).is_some_and(|stop| stop.code == finding.code) {
                run.exchanges[at].expected = None;
            }
            run.faults.push(Fault { finding, check: None, at, consequence_of: None });
        }
        run
    }

    /// The fault in how the program stopped after its last line.
    fn stopped(&self) -> Option<Finding> {
        let should_wait = self.actual.len() < self.expected.len() || !self.reference.ends;
        let last = self.actual.len() - 1;
        let is_refused = last > 0 && self.expected[last].iter().any(Line::is_free);
        match &self.played.stop {
            Stop::Waiting if !should_wait && self.played.finish == Finish::InStep => Some(reads_too_much()),
            Stop::Exited if should_wait && is_refused => Some(takes_bad_entry()),
            Stop::Exited if should_wait => Some(reads_too_little()),
            stop => stops::explain(stop),
        }
    }

    /// Whether the program asks the last question once more, where the reference ends with a result that it lacks.
    fn misses_the_end(&self) -> bool {
        let (at, is_prompt) = (self.actual.len() - 1, |line: &&Line<'_>| line.is_prompt);
        let asked = |at: usize| self.actual[at].last().filter(is_prompt).map(|line| &line.form);
        let is_over = self.reference.ends && at + 1 == self.expected.len() && self.played.stop == Stop::Waiting;
        let lacks = |result: &Line<'_>| self.actual[at].iter().all(|own| own.form != result.form);
        is_over
            && at > 0
            && asked(at).is_some()
            && asked(at) == asked(at - 1)
            && self.expected[at].last().is_some_and(lacks)
    }

    /// Whether the program still runs as it should, and has the right line with another value in it.
    fn is_plain_wrong_value(&self, finding: &Finding) -> bool {
        let has_line = self.actual.last().is_some_and(|lines| lines.iter().any(|line| line.form == finding.site));
        finding.code == code::WRONG_VALUE && has_line && matches!(self.played.stop, Stop::Waiting | Stop::Exited)
    }

    /// The fault in reading, if that may be why this reply or a later one is wrong.
    fn misread(&self, at: usize) -> Option<Finding> {
        let (reference, exchange) = (&self.reference.replies[at], &self.played.run.exchanges[at]);
        let goes_on = |rest: &str| !rest.starts_with('\n') && !rest.trim().is_empty();
        let skips_read = self.expected[at].last().is_some_and(|line| line.is_prompt)
            && !reference.ends_with('\n')
            && exchange.output.strip_prefix(reference.as_str()).is_some_and(goes_on);
        let prompts = self.actual.iter().flatten().any(|line| line.is_prompt);
        let wants_more = prompts
            && at > 0
            && exchange.waiting
            && self.actual[at].is_empty()
            && self.expected[at].last().is_some_and(|line| line.is_prompt);
        skips_read.then(reads_too_little).or_else(|| wants_more.then(reads_too_much))
    }

    /// A scenario with no results is not passed by printing nothing.
    fn silent(&self) -> Option<Finding> {
        let is_needed = |line: &Line<'_>| !line.is_optional() && !line.is_prompt;
        let is_silent = self.actual.iter().all(Vec::is_empty) && self.expected.iter().flatten().any(is_needed);
        is_silent.then(|| Finding::fault(code::MISSING_LINE, "The program prints nothing at all."))
    }

    /// Whether the whole run has the right lines, and only prints some before or after another read.
    fn is_only_mistimed(&self, comparer: &Comparer<'_>) -> bool {
        let (expected, actual) = (self.expected.concat(), self.actual.concat());
        let has_prompts = expected.iter().any(|line| line.is_prompt && line.role == LineRole::Wording);
        let is_same = self.reference.replies.concat().trim_end() == self.played.transcript.replies.concat().trim_end();
        is_same
            || comparer.is_rebroken(&expected, &actual)
            || (!has_prompts && comparer.compare(&expected, &actual).mismatch.is_none())
    }
}

fn reads_too_much() -> Finding {
    Finding::fault(code::READS_TOO_MUCH, "The program waits for input where the reference does not.")
        .showing(Symptom::WaitsForMore)
}

fn goes_on() -> Finding {
    Finding::fault(code::READS_TOO_MUCH, "The reference ends here, but the program goes on and asks again.")
        .with_hint("Work out why the reference stops here, and look at the test that should notice the same.")
}

fn takes_bad_entry() -> Finding {
    Finding::fault(code::READS_TOO_LITTLE, "The reference refuses this entry and asks again, but the program ends.")
        .with_hint("Work out why the entry is a bad one, and follow it through your tests of what is typed.")
}

fn reads_too_little() -> Finding {
    Finding::fault(code::READS_TOO_LITTLE, "The program does not wait for input where the reference does.")
        .showing(Symptom::SkipsRead)
}
