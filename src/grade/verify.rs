//! The checks of `lab verify`. Each gives what is wrong, if anything.

use anyhow::Result;

use super::Grader;
use crate::code::Code;
use crate::intake::Submission;
use crate::lab::console::{ConsoleLab, FROZEN_FILE};
use crate::lab::{Kind, check};
use crate::points::Points;
use crate::program::END_OF_INPUT;
use crate::referee::console;
use crate::text;

impl Grader<'_> {
    pub fn verify_points(&self) -> Vec<String> {
        let Kind::Console(lab) = &self.lab.kind else { return Vec::new() };
        let worth = |group: &str| {
            let parts = self.lab.rubric.iter().filter_map(|category| {
                Some(category.points * category.checks.get(group)? / category.checks.values().sum::<f64>())
            });
            Points::from(parts.sum::<f64>())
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

    /// Under two seeds, which also shows up a reference whose output does not follow from its input.
    pub fn verify_reference(&self) -> Result<Vec<String>> {
        let mut problems = Vec::new();
        for seed in [1, 2] {
            let verdict = self.judge_reference(seed)?;
            let typed = |lines: &Option<Vec<String>>| {
                lines.iter().map(|lines| format!(" Typed: {}", lines.join(", "))).collect::<String>()
            };
            let faults = verdict.findings.iter().filter(|finding| finding.is_fault());
            problems.extend(
                faults.map(|finding| format!("{}: {}{}", finding.code, finding.message, typed(&finding.input))),
            );
            let checks = self
                .lab
                .rubric
                .iter()
                .flat_map(|category| category.checks.keys())
                .filter(|name| !check::needs_java(name));
            let unearned: Vec<&String> =
                checks.filter(|name| verdict.credits.get(*name).is_none_or(|credit| credit.share < 1.0)).collect();
            if problems.is_empty() && !unearned.is_empty() {
                problems.push(format!("no run shows {}, so nobody can earn those points", text::list(unearned)));
            }
            if !problems.is_empty() {
                break;
            }
        }
        Ok(problems)
    }

    pub fn verify_starter(&self) -> Result<Vec<String>> {
        let mut files = self.lab.starter_sources();
        if files.is_empty() {
            return Ok(Vec::new());
        }
        // An untouched starter scores 0 unseen. With a comment added it is really built and run.
        files
            .iter_mut()
            .for_each(|file| file.text += if file.has_extension("py") { "\n# touched\n" } else { "\n/* */\n" });
        let result = self.grade(&Submission { files, ..Submission::default() });
        let broken = result.findings.iter().find(|finding| finding.code == Code::CompileError);
        Ok(match (broken, result.score) {
            (Some(finding), _) => vec![format!(
                "{}:{}: {}",
                finding.file.as_deref().unwrap_or(""),
                finding.line.unwrap_or(1),
                finding.message
            )],
            (None, Some(score)) => {
                (score > Points::default()).then(|| format!("it scores {score}")).into_iter().collect()
            }
            (None, None) => vec![result.reason.unwrap_or_default()],
        })
    }

    pub fn verify_transcripts(&self, lab: &ConsoleLab) -> Result<Vec<String>> {
        let transcripts = self.transcripts(lab)?;
        let mut problems: Vec<String> = console::unused_marks(lab, transcripts)
            .iter()
            .map(|line| format!("the mark `{line}` fits no line of the reference's"))
            .collect();
        let silent = transcripts.iter().filter(|transcript| transcript.lines().all(|line| line.trim().is_empty()));
        problems.extend(silent.map(|transcript| {
            format!(
                "the reference prints nothing in scenario {}, so any program passes it. If it reads to the end of its input, end the list with \"{END_OF_INPUT}\"",
                transcript.scenario
            )
        }));
        if let Some(frozen) = &lab.frozen {
            let shown: Vec<_> = transcripts
                .iter()
                .filter(|now| lab.scenarios.iter().any(|scenario| scenario.name == now.scenario && !scenario.hidden))
                .collect();
            let changed = shown.iter().copied().filter(|now| !frozen.transcripts.contains(now));
            let gone = frozen.transcripts.iter().filter(|kept| shown.iter().all(|now| now.scenario != kept.scenario));
            let stale: Vec<&String> = changed.chain(gone).map(|transcript| &transcript.scenario).collect();
            let edited = frozen.fingerprint.as_ref().is_some_and(|kept| *kept != self.lab.handout_fingerprint());
            let what =
                if stale.is_empty() { "lab.toml, a scenario or the starter".to_owned() } else { text::list(&stale) };
            problems.extend((edited || !stale.is_empty()).then(|| {
                format!("{FROZEN_FILE} is stale for {what}: run `nimgrade lab freeze` again, and hand out the new copy")
            }));
        }
        Ok(problems)
    }
}
