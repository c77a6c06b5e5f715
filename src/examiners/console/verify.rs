//! What `lab verify` checks in a console lab.

use super::transcript::Transcript;
use super::{ConsoleLab, frozen};
use crate::base::text;
use crate::examiners::Kind;
use crate::judge::text::mark;
use crate::model::folder::FROZEN_FILE;
use crate::model::input::Input;
use crate::model::points::Points;
use crate::model::rubric::Rubric;

pub fn points(lab: &ConsoleLab, rubric: &Rubric) -> Vec<String> {
    let worth = |group: &str| {
        let checks = lab.checks.iter().filter(|check| check.name == group);
        Points::from(
            checks.flat_map(|check| rubric.categories.iter().map(|category| category.worth(*check))).sum::<f64>(),
        )
    };
    let problem = |group: &str| {
        let points: Vec<Option<f64>> = lab
            .scenarios
            .iter()
            .filter(|scenario| scenario.script.group == group)
            .map(|scenario| scenario.script.points)
            .collect();
        let total = Points::from(points.iter().flatten().sum::<f64>());
        match points.iter().flatten().count() {
            0 => None,
            given if given < points.len() => Some(format!("only some scenarios of group `{group}` have `points`")),
            _ if lab.student_copy().is_some() => None,
            _ => (total != worth(group)).then(|| {
                format!(
                    "the scenarios of group `{group}` have {total} points, but the rubric gives it {}",
                    worth(group)
                )
            }),
        }
    };
    lab.groups().into_iter().filter_map(problem).collect()
}

pub fn scenarios(lab: &ConsoleLab, transcripts: &[Transcript], fingerprint: &str) -> Vec<String> {
    let mut problems: Vec<String> = unused_marks(lab, transcripts)
        .iter()
        .map(|line| format!("the mark `{line}` fits no line of the reference's"))
        .collect();
    let silent = transcripts
        .iter()
        .filter(|transcript| transcript.effects.is_empty() && transcript.lines().all(|line| line.trim().is_empty()));
    problems.extend(silent.map(|transcript| {
            format!(
                "the reference prints nothing in scenario {}, so any program passes it. If it reads to the end of its input, end the list with \"{}\"",
                transcript.scenario, Input::End)
        }));
    if let Some(frozen) = &lab.frozen {
        let shown = frozen::shown(lab, transcripts);
        let changed = shown.iter().copied().filter(|now| !frozen.transcripts.contains(now));
        let gone = frozen.transcripts.iter().filter(|kept| shown.iter().all(|now| now.scenario != kept.scenario));
        let stale: Vec<&String> = changed.chain(gone).map(|transcript| &transcript.scenario).collect();
        let edited = frozen.fingerprint.as_ref().is_some_and(|kept| kept != fingerprint);
        let what = if stale.is_empty() { "lab.toml, a scenario or the starter".to_owned() } else { text::list(&stale) };
        problems.extend((edited || !stale.is_empty()).then(|| {
            format!("{FROZEN_FILE} is stale for {what}: run `nimgrade lab freeze` again, and hand out the new copy")
        }));
    }
    problems
}

/// The marks that fit no line of the reference's, which are probably misspelt.
fn unused_marks<'a>(lab: &'a ConsoleLab, transcripts: &[Transcript]) -> Vec<&'a str> {
    let all = lab.settings.marks.iter().chain(lab.scenarios.iter().flat_map(|scenario| &scenario.script.marks));
    all.filter(|mark| transcripts.iter().flat_map(Transcript::lines).all(|line| mark::find(line, &[mark]).is_none()))
        .map(|mark| mark.line.as_str())
        .collect()
}
