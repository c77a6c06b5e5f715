//! The course's own tests, run as they are with their real framework.

mod code;
pub mod draft;
mod faulty;
mod hiding;
mod lab;
mod layout;
mod own_tests;
mod present;
mod referee;
mod settings;

use anyhow::{Result, bail};

use self::faulty::OWN_TESTS;
use self::lab::SuiteLab;
use self::referee::HIDDEN_TESTS;
use self::settings::{Settings, TABLE, USUAL_CHECK};
use super::examiner::{Authoring, Builds, Examiner, NewScenario, Plugin, Seat, Survey};
use crate::base::text;
use crate::judge::frozen::Answers;
use crate::judge::trials::scenario::Heading;
use crate::judge::{Plan, Replay};
use crate::lang::suite::TestEnd;
use crate::model::check::Check;
use crate::model::subject::Invocation;
use crate::model::verdict::Verdict;

pub const PLUGIN: Plugin = Plugin {
    table: TABLE,
    about: "Runs the course's own JUnit, pytest or unittest tests.",
    seat: Seat::Shared,
    load: |files, terms| Ok(Box::new(SuiteLab::load(files, terms)?)),
    settings_schema: |generator| generator.subschema_for::<Option<Settings>>(),
    scenarios: None,
};

impl Examiner for SuiteLab {
    fn checks(&self) -> Vec<Check> {
        self.checks.clone()
    }

    /// Only a run tells which tests there are.
    fn scenarios(&self) -> Vec<Heading<'_>> {
        Vec::from_iter(self.has_hidden_tests().then_some(Heading { name: HIDDEN_TESTS, about: "", hidden: true }))
    }

    fn examine(&self, builds: &mut Builds<'_>, plan: &Plan<'_>) -> Result<Verdict> {
        let (hand_in, mut verdicts) = (builds.hand_in, Vec::new());
        if hand_in.work.is_empty() && !hand_in.is_reference {
            return Ok(Verdict::default());
        }
        if self.grades_code() {
            verdicts.push(referee::judge(self, plan, hand_in)?);
        }
        let has_all_files = hand_in.is_reference || !hand_in.sources.is_empty();
        if self.checks.contains(&OWN_TESTS) && plan.is_whole() && has_all_files && !self.is_student_copy {
            verdicts.push(own_tests::judge(self, plan, hand_in)?);
        }
        Ok(Verdict::joint(verdicts))
    }

    fn start_of(&self, replay: &Replay) -> Option<Invocation> {
        referee::test_of(replay).map(|_| Invocation::default())
    }

    fn authoring(&self) -> Option<&dyn Authoring> {
        Some(self)
    }
}

impl Authoring for SuiteLab {
    fn may_record(&self, _: &NewScenario<'_>) -> Result<()> {
        bail!("nothing is typed in this lab. Add a test to its `tests` folder, or [console] to lab.toml")
    }

    fn verify_scenarios(&self, plan: &Plan<'_>) -> Result<Vec<String>> {
        if !self.grades_code() || self.is_student_copy {
            return Ok(Vec::new());
        }
        let tests = self.tests(plan)?;
        let idle =
            self.settings.groups.iter().filter(|group| !group.hidden && !tests.iter().any(|test| group.fits(&test.id)));
        let mut problems: Vec<String> = idle.map(|group| format!("no test fits the group `{}`", group.tests)).collect();
        let is_paid = |name: &str| plan.rubric.checks().any(|check| check.name == name);
        if let Some(unpaid) = tests.iter().find(|test| !is_paid(self.settings.check_of(&test.id))) {
            let check = self.settings.check_of(&unpaid.id);
            let advice = if check == USUAL_CHECK { ", or put the test in a group" } else { "" };
            problems.push(format!("`{}` earns nothing: give the check `{check}` points{advice}", unpaid.id));
        }
        let hides_nothing = self.has_hidden_tests() && !tests.iter().any(|test| test.hidden);
        problems.extend(hides_nothing.then(|| "no test fits a group that is `hidden`".to_owned()));
        Ok(problems)
    }

    fn survey(&self, plan: &Plan<'_>) -> Result<Option<Survey>> {
        let tests = self.tests(plan)?;
        let total: f64 = tests.iter().filter_map(|test| test.weight).sum();
        let hidden = tests.iter().filter(|test| test.hidden).count();
        let mut summary = format!("The solution passes {}, with {hidden} hidden.", text::count(tests.len(), "test"));

        let reports = self.run(plan, &self.reference, &self.files, Vec::new())?;
        let skipped = reports.iter().filter(|report| report.end == TestEnd::Skipped).count();
        if skipped > 0 {
            summary +=
                &format!(" The suite skips {skipped} more, as with `@Ignore`. Those check nothing and earn nothing.");
        }
        Ok(Some(Survey { points: (total > 0.0).then_some(total), summary }))
    }

    fn freeze(&self, plan: &Plan<'_>) -> Result<Option<Answers>> {
        self.answers(plan).map(Some)
    }
}
