//! Suspects for failed tests, from one run of the suite on the traced copy.

use std::collections::BTreeMap;

use anyhow::Result;

use super::evidence::{Episode, Evidence};
use super::{Lead, can_be_located, rank, reason};
use crate::examiners::{Builds, HandIn};
use crate::grade::Grader;
use crate::grade::evidence::Pass;
use crate::judge::Plan;
use crate::lang::probe::{Sketch, TracedReply};
use crate::model::finding::Finding;
use crate::model::subject::{Runner, Stop};
use crate::model::witness::{Testimony, Witness};

pub fn is_of_a_test(finding: &Finding) -> bool {
    matches!(finding.witness.as_deref(), Some(Witness::Test { .. }))
}

fn id_of(witness: &Witness) -> Option<&str> {
    if let Witness::Test { id, .. } = witness { Some(id) } else { None }
}

impl Grader<'_> {
    /// `testimonies` tell which tests pass, since the probes' marks can fail one that reads the output.
    pub(super) fn follow_tests(
        &self,
        findings: &mut [Finding],
        sketch: &Sketch<'_>,
        testimonies: &[Testimony],
    ) -> Result<()> {
        let work = sketch.traced().files();
        let mut builds = Builds { hand_in: HandIn { work: &work, ..HandIn::default() }, ..Builds::default() };
        let plan: Plan<'_> = self.plan(&self.options.selection, Runner::Process, Pass::Shown);
        let traced = self.lab.panel.examine(&mut builds, &plan)?.testimonies;
        let episode = |wanted: &Witness| {
            let witness = traced.iter().map(|it| &it.witness).find(|it| id_of(it) == id_of(wanted))?;
            let Witness::Test { printed, .. } = witness else { return None };
            let events = sketch.events_in(&mut printed.clone());
            (!events.is_empty())
                .then(|| Episode { witness, steps: vec![TracedReply::new(events, String::new(), Stop::Waiting)] })
        };
        let passing: Vec<Episode<'_>> =
            testimonies.iter().filter(|it| it.fault.is_none()).filter_map(|it| episode(&it.witness)).collect();

        for (index, finding) in findings.iter_mut().enumerate().filter(|(_, it)| can_be_located(it) && is_of_a_test(it))
        {
            // A crash has its own line already.
            let Some(shown) = finding.witness.as_deref().filter(|_| finding.line.is_none()).and_then(episode) else {
                continue;
            };
            let evidence = Evidence { finding, shown, others: Vec::new(), turned: BTreeMap::new() };
            let ranking = rank::rank(sketch, &evidence, &passing);
            finding.suspects = reason::suspects(sketch, &Lead { finding: index, evidence, ranking });
        }
        Ok(())
    }
}
