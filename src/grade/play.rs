//! Lets a person type into a submission's program, as the grader would build and contain it.

use anyhow::{Context, Result, bail};

use super::Grader;
use super::evidence::Pass;
use crate::judge::trials::stops;
use crate::lang::Built;
use crate::model::input::Input;
use crate::model::source::Submission;
use crate::model::subject::{Invocation, NeedsProcess, Reply, Stop, Subject};

pub struct Playground<'a> {
    subject: Box<dyn Subject + 'a>,
    /// What the run in progress began with, and what has been typed into it.
    run: Option<(Invocation, Vec<Input>)>,
    replies: Vec<Reply>,
}

impl Grader<'_> {
    pub fn player(&self, submission: &Submission) -> Result<Playground<'_>> {
        let candidates = self.candidates(submission)?;
        let chosen = match &candidates[..] {
            [only] => Some(only),
            several => self.choose(submission, several, Pass::Private).map(|trial| trial.candidate),
        };
        let program = chosen.context("There is no program to run.")?.program.clone();
        let program = program.furnished(&self.lab.lang, &submission.files, &submission.data);
        let Built { subject, findings, .. } = self.toolchains.build(&self.lab.lang, &program)?;
        let Some(subject) = subject.filter(|subject| subject.is_runnable()) else {
            let Some(error) = findings.iter().find(|finding| finding.is_fault()) else {
                bail!("There is no `main` to run.")
            };
            let place = error.file.as_ref().zip(error.line).map(|(file, line)| format!("{file}:{line}: "));
            bail!("The program does not compile. {}{}", place.unwrap_or_default(), error.message)
        };
        Ok(Playground { subject, run: None, replies: Vec::new() })
    }
}

impl Playground<'_> {
    /// The reply to the start and to each line, for as long as the program reads. The run in progress goes on if
    /// `lines` add to it.
    pub fn play(&mut self, run: &Invocation, lines: &[Input]) -> Result<&[Reply]> {
        if let Err(error) = self.type_in(run, lines) {
            self.run = None;
            if !(error.is::<NeedsProcess>() && self.subject.switch_to_processes()?) {
                return Err(error);
            }
            self.type_in(run, lines)?;
        }
        Ok(&self.replies)
    }

    fn type_in(&mut self, run: &Invocation, lines: &[Input]) -> Result<()> {
        let goes_on = |(begun, typed): &(Invocation, Vec<Input>)| {
            let is_same = (begun.seed, &begun.args, &begun.files) == (run.seed, &run.args, &run.files);
            is_same && lines.len() > typed.len() && lines.starts_with(typed)
        };
        if !self.run.as_ref().is_some_and(goes_on) {
            self.replies = vec![self.subject.start(run)?];
        }
        for line in &lines[self.replies.len() - 1..] {
            if self.replies.last().is_some_and(|reply| reply.stop == Stop::Waiting) {
                self.replies.push(self.subject.send(line)?);
            }
        }
        self.run = Some((run.clone(), lines[..self.replies.len() - 1].to_vec()));
        Ok(())
    }
}

/// Why a program reads no more. `None` while it waits.
pub fn ending(stop: &Stop) -> Option<String> {
    let Some(finding) = stops::explain(stop) else {
        return (*stop == Stop::Exited).then(|| "The program ended.".to_owned());
    };
    let place = finding.file.zip(finding.line).map(|(file, line)| format!(" ({file}:{line})"));
    Some(finding.message + &place.unwrap_or_default())
}
