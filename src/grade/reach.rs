//! How much of its reference a lab reaches.

use std::collections::BTreeSet;

use anyhow::Result;

use super::Grader;
use super::steady::Steady;
use crate::judge::{Flavour, ReferenceSource};
use crate::lang::probe::{Event, Probed, Sketch};
use crate::lang::{Built, Filler};
use crate::model::subject::Subject;

impl Grader<'_> {
    /// A traced copy to run from its start, which crashes where C would overrun an array in silence.
    /// `None` if it does not compile.
    pub fn open_traced(&self, sketch: &Sketch<'_>) -> Result<Option<Box<dyn Subject + '_>>> {
        let language = sketch.program.language;
        let subject = if language.is_native() && self.verify_sanitizers(language).is_ok() {
            self.toolchains.sanitised(&self.settings_of_copies(), &sketch.traced(), Filler::Pattern).ok()
        } else {
            self.build_traced(sketch)?
        };
        Ok(subject.map(|subject| Box::new(Steady::new(subject)) as Box<dyn Subject>))
    }

    fn build_traced(&self, sketch: &Sketch<'_>) -> Result<Option<Box<dyn Subject + '_>>> {
        let Built { subject, errors, .. } = self.build_copy(&sketch.traced(), None)?;
        Ok(subject.filter(|_| errors.is_empty()))
    }

    /// Of the reference's sketch.
    pub fn sites_reached(&self, sketch: &Sketch<'_>) -> Result<Option<BTreeSet<usize>>> {
        let Some(subject) = self.build_traced(sketch)? else { return Ok(None) };
        let mut traced = Probed::new(subject, sketch, usize::MAX);
        if self.examine_reference(Some(&mut traced), self.lab.seed_of_runs(self.options.seed)).is_err() {
            return Ok(None);
        }
        let site = |event: &Event| if let Event::At(site) = event { Some(*site) } else { None };
        Ok(Some(traced.events.iter().flatten().filter_map(site).collect()))
    }

    /// The names of the checks that the reference, called as a library, earns in full.
    pub fn checks_tried(&self) -> Result<BTreeSet<String>> {
        let verdict =
            self.examine_reference(Some(&mut *self.open(Flavour::Library)?), self.lab.seed_of_runs(self.options.seed))?;
        let earned = verdict.credits.keys().filter(|check| verdict.share(**check) == Some(1.0));
        Ok(earned.map(|check| check.name.to_owned()).collect())
    }
}
