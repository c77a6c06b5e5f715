//! Keeps a program from carrying a hidden scenario's input into what its student is shown.
//!
//! Too much can outlive a run for all of it to be undone: a host's own state, or any file where there is no Landlock.
//! So a submission is examined twice. All that a student reads comes from the first pass, which ends before any hidden
//! scenario is run. The second pass has them all, and gives only points and codes.

use std::collections::BTreeMap;

use crate::model::finding::Finding;

#[derive(Clone, Copy)]
pub enum Pass<'a> {
    /// Without the hidden scenarios. In a lab that has none, it is the only pass.
    Shown,
    Whole(&'a FirstPass),
    /// With all scenarios at once, where no student reads the findings.
    Private,
}

/// The findings of the first pass, by the entry file of each program that was tried. A command has the empty name.
#[derive(Default)]
pub struct FirstPass(BTreeMap<String, Vec<Finding>>);

impl FirstPass {
    pub fn keep(&mut self, entry: &str, findings: &[Finding]) {
        self.0.insert(entry.to_owned(), findings.to_vec());
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Replaces each finding of the second pass by the first pass's for the same cause, or else marks it as hidden.
    pub fn stand_in(&self, entry: &str, findings: &mut [Finding]) {
        let mut unused: Vec<&Finding> = self.0.get(entry).into_iter().flatten().collect();
        for finding in findings {
            let is_same = |shown: &&Finding| shown.severity == finding.severity && shown.cause() == finding.cause();
            match unused.iter().position(is_same) {
                Some(at) => *finding = unused.remove(at).clone(),
                None => finding.hidden = true,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::code;

    #[test]
    fn nothing_that_the_second_pass_says_is_shown() {
        let crash = |site: usize, message: &str| Finding::fault(code::CRASH, message).with_site(site);
        let mut evidence = FirstPass::default();
        evidence.keep("main.py", &[crash(1, "early"), Finding::note(code::CRASH, "costs nothing").with_site(2)]);

        let mut findings = [crash(1, "carried"), crash(1, "carried again"), crash(2, "carried too")];
        evidence.stand_in("main.py", &mut findings);
        let shown: Vec<&str> = findings.iter().filter(|it| !it.hidden).map(|it| it.message.as_str()).collect();
        assert_eq!(shown, ["early"]);

        let mut of_another = [crash(1, "carried")];
        evidence.stand_in("old.py", &mut of_another);
        assert!(of_another[0].hidden);
    }
}
