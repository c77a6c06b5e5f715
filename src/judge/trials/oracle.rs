//! Any subject as an oracle.

use anyhow::Result;

use super::run::Run;
use super::stops;
use crate::model::input::Input;
use crate::model::oracle::{Oracle, OracleReply, OracleStop, Query};
use crate::model::subject::{Invocation, Reply, Stop, Subject};

/// Uses the subject's own oracle if it has one, and else plain runs, whose draws are its own.
pub struct SubjectOracle<'a> {
    subject: Box<dyn Subject + 'a>,
    is_quick: bool,
    /// The run in progress, which a longer query carries on.
    running: Option<(Vec<Input>, Reply)>,
}

impl<'a> SubjectOracle<'a> {
    pub fn new(mut subject: Box<dyn Subject + 'a>) -> Self {
        Self { is_quick: subject.oracle().is_some(), subject, running: None }
    }

    fn run(&mut self, lines: Vec<Input>) -> Result<OracleReply> {
        let (done, mut reply) = match self.running.take().filter(|(typed, _)| lines.starts_with(typed)) {
            Some((typed, reply)) => (typed.len(), reply),
            None => (0, self.subject.start(&Invocation::default())?),
        };
        for line in &lines[done..] {
            if reply.stop == Stop::Waiting {
                reply = self.subject.send(line)?;
            }
        }
        let outcome = match stops::explain(&reply.stop) {
            Some(finding) => OracleStop::Crashes(finding.message),
            None if reply.stop == Stop::Exited => OracleStop::Ends,
            None => OracleStop::Waits(Vec::new()),
        };
        let output = Run::new(0).record(None, &reply);
        self.running = Some((lines, reply));
        Ok(OracleReply { output, outcome, path: String::new() })
    }
}

impl Oracle for SubjectOracle<'_> {
    fn ask(&mut self, typed: &[Input], queries: &[Query<'_>], suggest: &str) -> Result<Vec<OracleReply>> {
        match self.subject.oracle() {
            Some(oracle) => oracle.ask(typed, queries, suggest),
            None => queries.iter().map(|query| self.run(typed.iter().chain(query.next).cloned().collect())).collect(),
        }
    }

    fn is_quick(&self) -> bool {
        self.is_quick
    }
}
