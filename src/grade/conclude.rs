//! From the examiners' verdict to a result.

use anyhow::Result;

use super::examine::Facts;
use super::score::{self, Score};
use super::{Grader, reprice};
use crate::base::text;
use crate::examiners::Builds;
use crate::judge::Selection;
use crate::judge::trials::run::NOT_COVERED;
use crate::lang;
use crate::model::check::{Check, Observes};
use crate::model::code::{self, Code};
use crate::model::dissent::Dissents;
use crate::model::finding::{Cause, Finding, Severity};
use crate::model::points::Points;
use crate::model::result::{Graded, Status};
use crate::model::rewording;
use crate::model::source::Submission;
use crate::model::verdict::{ScenarioOutcome, ScenarioResult, Verdict};

const STUDENT_COPY: &str =
    "This is the students' copy of the lab. Your grade may also depend on other input and on hidden scenarios.";

impl Grader<'_> {
    /// `blank` has all that does not depend on the verdict.
    pub(super) fn conclude(
        &self,
        mut verdict: Verdict,
        submission: &Submission,
        facts: &Facts,
        blank: Graded,
    ) -> Graded {
        let whole = self.options.selection == Selection::All;
        // Nearly every program has this note, so it is only for one who asks for that run.
        verdict.findings.retain(|finding| !whole || !finding.message.ends_with(NOT_COVERED));
        let dissents = Dissents::of(std::mem::take(&mut verdict.dissents));
        let applies = |check: Check| whole && self.applies(check, facts);
        let graded = self.lab.rubric.checks().filter(|check| verdict.credits.contains_key(check) || applies(*check));
        let losses: Vec<(Check, Cause)> = graded
            .flat_map(|check| score::losses(&verdict, check).into_iter().map(move |loss| (check, loss.cause)))
            .collect();
        self.excuse_what_is_not_asked_for(&mut verdict, &losses, whole);
        ask_about_unexplained(&mut verdict, &losses);
        let counted = self.lab.rubric.checks().filter(|check| verdict.credits.contains_key(check) || applies(*check));
        let account = Some(reprice::account(&verdict, counted, facts.question.is_some()));
        let Score { categories, costs } = score::score(&self.lab.rubric, &verdict, applies);
        let mut open = Points::default();
        for (finding, cost) in verdict.findings.iter_mut().zip(costs).filter(|(finding, _)| finding.is_fault()) {
            let is_open = finding.code == code::UNREADABLE;
            open = open + if is_open { cost } else { Points::default() };
            finding.cost = Some(if is_open { Points::default() } else { cost }).filter(|_| whole);
        }
        let earned: Points = categories.iter().map(|category| category.score).sum();
        let doubt = facts.question.clone();
        let open = if doubt.is_some() { blank.max_score - earned } else { open };
        let unreadable =
            verdict.findings.iter().filter(|finding| finding.is_fault() && finding.code == code::UNREADABLE);
        // An answer on a rewording grades the program again, and may settle the others.
        let urgency = |finding: &&Finding| (finding.hidden, rewording::asked_in(&finding.message).is_none());
        let reason = doubt.or_else(|| Some(unreadable.min_by_key(urgency)?.message.clone()));
        let notices = self.lab.is_student_copy().then(|| STUDENT_COPY.to_owned());
        let notices = notices.into_iter().chain(notice_of_lab_files(submission));
        let notices = notices.chain(submission.refused.iter().map(|refusal| format!("{refusal}."))).collect();

        let Verdict { findings, mut scenarios, runs, .. } = verdict;
        let findings =
            findings.into_iter().map(|finding| with_source(self.advised(finding, submission, facts), submission));
        let mut findings: Vec<Finding> = findings.collect();
        findings.sort_by_key(|finding| (finding.severity, finding.code));
        for finding in findings.iter_mut().filter(|_| self.lab.is_student_copy()) {
            // On a student's own machine, `--show-hidden` would give it away.
            finding.fix.take_if(|fix| !fix.for_student);
        }
        if scenarios.is_empty() && whole {
            scenarios =
                self.lab.panel.scenarios().iter().map(|scenario| ScenarioResult::not_reached(scenario.name)).collect();
        }
        Graded {
            status: if reason.is_some() { Status::Review } else { Status::Graded },
            score: reason.is_none().then_some(earned),
            provisional_score: reason.is_some().then_some(earned).filter(|_| whole),
            open_points: reason.is_some().then_some(open).filter(|_| whole),
            reason,
            runs,
            categories,
            scenarios,
            findings,
            notices,
            account,
            dissents,
            ..blank
        }
    }

    fn advised(&self, finding: Finding, submission: &Submission, facts: &Facts) -> Finding {
        let advice = finding.symptom.zip(facts.language).and_then(|(symptom, language)| {
            language.advise(symptom, &self.lab.lang.own_sources(&submission.files, language))
        });
        match advice {
            Some((hint, place)) => finding.with_hint(hint).at(Some(place)),
            None => finding,
        }
    }

    /// Adds the verdict of the examiners that only read the program.
    pub(super) fn read_source(&self, submission: &Submission, facts: &Facts, mut verdict: Verdict) -> Result<Verdict> {
        let Some(language) = facts.language else { return Ok(verdict) };
        if self.options.selection != Selection::All {
            return Ok(verdict);
        }
        let mut sources = self.lab.lang.own_sources(&submission.files, language);
        sources.retain(|file| !facts.ignored_files.contains(&file.path));
        let starter = &self.lab.starter_sources();
        let mut builds = Builds { sources, starter, blocker: verdict.blocker(), ..Builds::default() };
        self.lab.panel.read(&mut builds, &self.whole_plan(self.options.seed), &mut verdict)?;
        Ok(verdict)
    }

    /// Turns into notes the faults that only checks outside the rubric ask about, and that keep none in it from being tried.
    fn excuse_what_is_not_asked_for(&self, verdict: &mut Verdict, losses: &[(Check, Cause)], whole: bool) {
        // A program that cannot run is at fault under any rubric.
        if verdict.runs == 0 {
            return;
        }
        let checks = self.lab.panel.checks();
        let is_asked_for = |code: Code| {
            let mut asking = checks.iter().filter(|check| check.asks_for.contains(&code)).peekable();
            let is_in_rubric = asking.peek().is_none() || asking.any(|check| self.lab.rubric.grades(*check));
            losses.iter().any(|(_, cause)| cause.code == code) || (is_in_rubric && (code != code::UNREADABLE || !whole))
        };
        let is_open = |finding: &Finding| !whole || losses.iter().any(|(_, cause)| *cause == finding.cause());
        let is_excused =
            |finding: &Finding| !is_asked_for(finding.code) || (finding.code == code::UNREADABLE && !is_open(finding));
        for finding in verdict.findings.iter_mut().filter(|finding| is_excused(finding)) {
            finding.severity = Severity::Note;
            (finding.suspects, finding.fix, finding.story) = (Vec::new(), None, None);
        }
        for scenario in verdict.scenarios.iter_mut().filter(|scenario| scenario.outcome == ScenarioOutcome::Failed) {
            scenario.codes.retain(|code| is_asked_for(*code));
            scenario.outcome =
                if scenario.codes.is_empty() { ScenarioOutcome::Passed } else { ScenarioOutcome::Failed };
        }
    }

    /// Whether a check can be made of a program like this one, in this copy of the lab.
    fn applies(&self, check: Check, facts: &Facts) -> bool {
        let can_observe = match (check.observes, facts.language) {
            (Observes::Runs, _) => true,
            (_, None) => self.options.command.is_none(),
            (Observes::Classes, Some(language)) => language.has_classes(),
            (Observes::Source | Observes::Memory, Some(language)) => self.lab.panel.covers(check, language),
        };
        can_observe && self.lab.panel.student_copy().unwrap_or_default().iter().all(|hidden| hidden != check.name)
    }
}

/// Points that no reported fault accounts for are the grader's gap, so they become a question.
fn ask_about_unexplained(verdict: &mut Verdict, losses: &[(Check, Cause)]) {
    for (check, cause) in losses {
        if verdict.findings.iter().any(|finding| finding.is_fault() && finding.code == cause.code) {
            continue;
        }
        let message = match check.asks_for.iter().chain(check.pays_for).next() {
            Some(code) => format!("No run showed whether this rule is kept: {} Does the program keep it?", code.rule()),
            None => format!("No run showed the check `{check}`. Does the program pass it?"),
        };
        let question = Finding::fault(code::UNREADABLE, message).with_site(check);
        verdict.blame(|other| other == cause, &question.cause());
        verdict.findings.push(question);
    }
}

fn notice_of_lab_files(Submission { lab_files, .. }: &Submission) -> Option<String> {
    let source = lab_files.iter().find(|path| lang::of_file(path).is_some());
    let example = text::shorten(source.or(lab_files.first())?, 120);
    Some(format!("The files of a lab, such as {example}, are not graded, and the program cannot read them."))
}

fn with_source(finding: Finding, submission: &Submission) -> Finding {
    let file = submission.files.iter().find(|file| Some(&file.path) == finding.file.as_ref());
    let line = file.zip(finding.line).and_then(|(file, line)| file.line(line));
    Finding { source: line.map(|line| text::shorten(line.trim_end(), 200)), ..finding }
}
