//! A fault is real only if the plain program has it. Hosts and stand-ins find faults, and a plain process confirms them.

use anyhow::Result;

use super::Grader;
use super::evidence::Pass;
use super::recorder::{self, Recorder, SeenRun, Sight};
use crate::examiners::{Builds, HandIn};
use crate::judge::{Plan, Selection};
use crate::model::code::{self, Code};
use crate::model::dissent::Pardon;
use crate::model::finding::Finding;
use crate::model::rewording::Rewording;
use crate::model::source::SourceFile;
use crate::model::subject::{NeedsProcess, Runner, Subject};
use crate::model::verdict::Verdict;
use crate::model::witness::{Call, Witness};

/// What the examiners are to do with a built program.
#[derive(Clone, Copy)]
pub struct Brief<'a> {
    pub sources: &'a [SourceFile],
    pub hand_in: HandIn<'a>,
    pub rewordings: &'a [Rewording],
    pub pardons: &'a [Pardon],
    pub blocker: Option<Code>,
    pub selection: &'a Selection,
    pub pass: Pass<'a>,
}

impl<'a> Brief<'a> {
    pub fn builds(self, subject: &'a mut dyn Subject) -> Builds<'a> {
        Builds {
            sources: self.sources.iter().collect(),
            hand_in: self.hand_in,
            blocker: self.blocker,
            ..Builds::of(subject)
        }
    }
}

/// How a fault showed in the host.
#[derive(PartialEq)]
enum Showing<'a> {
    Run(SeenRun),
    Calls {
        seed: u64,
        calls: &'a [Call],
        sights: Vec<Sight>,
    },
    /// Only its replay can show it again.
    Replay,
}

impl<'a> Showing<'a> {
    /// `None` for a fault that no one run shows.
    fn of(finding: &'a Finding, runs: &[SeenRun], host: &mut dyn Subject) -> Result<Option<Self>> {
        Ok(match finding.witness.as_deref() {
            Some(Witness::Run { start, typed, .. }) => {
                let run = runs.iter().rfind(|run| run.is_witnessed_by(start, typed));
                Some(run.cloned().map_or(Self::Replay, Self::Run))
            }
            Some(Witness::Calls { seed, calls, .. }) => Some(Self::of_calls(*seed, calls, host)?),
            Some(Witness::Method(_)) => Some(Self::Replay),
            // A suite runs in a plain process anyway.
            Some(Witness::Chance | Witness::Test { .. }) | None => None,
        })
    }

    fn of_calls(seed: u64, calls: &'a [Call], subject: &mut dyn Subject) -> Result<Self> {
        Ok(Self::Calls { seed, calls, sights: recorder::sights_of_calls(seed, calls, subject)? })
    }

    fn repeat(&self, subject: &mut dyn Subject) -> Result<Self> {
        match self {
            Self::Run(run) => run.repeat(subject).map(Self::Run),
            Self::Calls { seed, calls, .. } => Self::of_calls(*seed, calls, subject),
            Self::Replay => Ok(Self::Replay),
        }
    }
}

/// Every fault in logic. Without any, one slip, since whatever a host adds or loses shows in all of them.
fn to_confirm(findings: &[Finding]) -> Vec<&Finding> {
    let witnessed = findings.iter().filter(|finding| finding.is_fault() && finding.witness.is_some());
    let (slips, faults): (Vec<&Finding>, _) = witnessed.partition(|finding| finding.code == code::FORMAT);
    if faults.is_empty() { Vec::from_iter(slips.first().copied()) } else { faults }
}

impl Grader<'_> {
    /// The examiners' verdict on a program. If a plain process lacks one of its faults, it is that of plain processes.
    pub(super) fn confirmed_verdict(&self, subject: &mut dyn Subject, brief: Brief<'_>) -> Result<(Verdict, Runner)> {
        let (verdict, runs) = self.hosted_verdict(subject, brief)?;
        let runner = subject.runner();
        // A command has no stand-ins.
        if self.options.command.is_some() || self.confirms(&verdict.findings, &runs, subject, brief)? {
            return Ok((verdict, runner));
        }

        let plan = self.plan_for(brief, Runner::Process);
        Ok((self.lab.panel.examine(&mut brief.builds(subject), &plan)?, Runner::Process))
    }

    pub(super) fn plan_for<'a>(&'a self, brief: Brief<'a>, runner: Runner) -> Plan<'a> {
        Plan { rewordings: brief.rewordings, pardons: brief.pardons, ..self.plan(brief.selection, runner, brief.pass) }
    }

    /// Starts again with a process for each run, if the host cannot run the program.
    fn hosted_verdict(&self, subject: &mut dyn Subject, brief: Brief<'_>) -> Result<(Verdict, Vec<SeenRun>)> {
        loop {
            let plan = self.plan_for(brief, subject.runner());
            let mut recorder = Recorder::of(subject);
            let verdict = self.lab.panel.examine(&mut brief.builds(&mut recorder), &plan);
            let runs = recorder.into_runs();
            match verdict {
                Err(error) if error.is::<NeedsProcess>() && subject.switch_to_processes()? => {
                    tracing::debug!("{error}");
                }
                verdict => return Ok((verdict?, runs)),
            }
        }
    }

    /// Unless there is nothing to confirm, it leaves the subject plain.
    fn confirms(
        &self,
        findings: &[Finding],
        runs: &[SeenRun],
        subject: &mut dyn Subject,
        brief: Brief<'_>,
    ) -> Result<bool> {
        let mut showings: Vec<(&Finding, Showing<'_>)> = Vec::new();
        for finding in to_confirm(findings) {
            let Some(showing) = Showing::of(finding, runs, subject)? else { continue };
            if showing == Showing::Replay || showings.iter().all(|(_, known)| *known != showing) {
                showings.push((finding, showing));
            }
        }
        if !showings.is_empty() {
            subject.switch_to_plain()?;
        }

        for (finding, hosted) in showings {
            let plain = hosted.repeat(subject)?;
            let is_real = if hosted != Showing::Replay && plain == hosted {
                true
            } else {
                // A program that never runs twice alike can have the fault, and still print something else.
                let needs_replay = hosted == Showing::Replay || hosted.repeat(subject)? != plain;
                needs_replay && self.replay_shows(finding, subject, brief)
            };
            tracing::debug!(code = %finding.code, is_real, "tried a fault in a plain process");
            if !is_real {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn replay_shows(&self, finding: &Finding, subject: &mut dyn Subject, brief: Brief<'_>) -> bool {
        let Some(Ok(replay)) = finding.replay.as_deref().map(str::parse) else { return false };
        let selection = Selection::Replay(replay);
        let plan = Plan {
            shrinks: false,
            ..self.plan_for(Brief { selection: &selection, pass: Pass::Shown, ..brief }, Runner::Process)
        };
        let verdict = self.lab.panel.examine(&mut brief.builds(subject), &plan);
        verdict.is_ok_and(|verdict| verdict.findings.iter().any(|again| again.is_fault() && again.code == finding.code))
    }
}
