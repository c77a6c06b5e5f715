//! Coding style, judged on a syntax tree, so that code that does not compile is judged too.
//! Each rule's file holds its detection, its reason and its example.

mod comments;
mod indentation;
mod method_comment;
mod names;
mod prose;
mod settings;
mod source;
mod spacing;
#[cfg(test)]
mod tests;
mod whitespace;

use anyhow::Result;

use self::settings::Settings;
use self::source::Source;
use super::examiner::{Builds, Examiner, LabFiles, LabTerms, Plugin, Seat};
use crate::judge::Plan;
use crate::lang::java::Java;
use crate::lang::syntax::JAVA;
use crate::lang::{self, Language};
use crate::model::check::{Check, Observes};
use crate::model::code::Code;
use crate::model::finding::Finding;
use crate::model::source::{Place, SourceFile};
use crate::model::verdict::{Credit, Loss, Verdict};

pub const PLUGIN: Plugin = Plugin {
    table: "style",
    about: "The limits of the style checks, which any rubric may name.",
    seat: Seat::Always,
    load,
    settings_schema: |generator| generator.subschema_for::<Option<Settings>>(),
    scenarios: None,
};

const MOST_FINDINGS_IN_A_FILE: usize = 50;
/// With fewer statements of the student's own, a program that does not work shows no style.
const FEWEST_STATEMENTS: usize = 6;

pub struct StyleRule {
    code: &'static Code,
    detect: fn(&Source<'_>, &Settings) -> Flaws,
}

impl StyleRule {
    /// It is named after the rule's code.
    pub fn check(&self) -> Check {
        Check::new(self.code.name(), Observes::Source).paying_for(std::slice::from_ref(self.code))
    }
}

pub const RULES: [StyleRule; 5] =
    [names::RULE, indentation::RULE, whitespace::RULE, comments::RULE, method_comment::RULE];

#[derive(Default)]
struct Flaws {
    /// The line, from 0, and what to do there.
    found: Vec<(usize, String)>,
    /// How many of the places that the rule looked at are flawed, and how many there are.
    flawed: usize,
    places: usize,
}

impl Flaws {
    fn add(&mut self, row: usize, message: impl Into<String>) {
        self.found.push((row, message.into()));
        self.flawed += 1;
    }
}

struct Style(Settings);

fn load(files: &LabFiles<'_>, _: &mut LabTerms) -> Result<Box<dyn Examiner>> {
    let (file, table) = (files.settings, PLUGIN.table);
    let settings = if file.has(table) { file.parse_table(table)? } else { Settings::default() };
    if !(0.01..=10.0).contains(&settings.all_lost_at) {
        return Err(file.error_at(&[table, "all_lost_at"], "`all_lost_at` must be between 0.01 and 10"));
    }
    Ok(Box::new(Style(settings)))
}

impl Examiner for Style {
    fn checks(&self) -> Vec<Check> {
        RULES.iter().map(StyleRule::check).collect()
    }

    fn covers(&self, language: &'static dyn Language) -> bool {
        language == &Java as &dyn Language
    }

    fn examine(&self, builds: &mut Builds<'_>, plan: &Plan<'_>) -> Result<Verdict> {
        let mut verdict = Verdict::default();
        let rules: Vec<&StyleRule> = RULES.iter().filter(|rule| plan.rubric.grades(rule.check())).collect();
        let is_java = |file: &&SourceFile| lang::of_file(&file.path).is_some_and(|language| self.covers(language));
        if rules.is_empty() || !builds.sources.iter().all(is_java) {
            return Ok(verdict);
        }

        let given: Vec<&str> = builds.starter.iter().flat_map(|file| file.text.lines()).map(str::trim).collect();
        let trees: Vec<_> = builds.sources.iter().filter_map(|file| Some((*file, JAVA.parse(&file.text)?))).collect();
        let sources: Vec<(&SourceFile, Source<'_>)> =
            trees.iter().map(|(file, tree)| (*file, Source::new(&file.text, tree, &given))).collect();
        let statements: usize = sources.iter().map(|(_, source)| source.own_statements()).sum();
        tracing::debug!(statements, blocker = builds.blocker.map(Code::name), "counted the student's own code");

        for rule in rules {
            let mut credit = Credit::default();
            if let Some(blocker) = builds.blocker {
                if statements < FEWEST_STATEMENTS {
                    verdict.block(&[rule.check()], blocker);
                    continue;
                }
                credit.lose(Loss::blocked(blocker, 1.0 - statements as f64 / self.0.full_at_statements.max(1) as f64));
            }
            let rate = self.apply(rule, &sources, &mut verdict.findings);
            credit.lose(Loss::failed(*rule.code, credit.share() * rate / self.0.all_lost_at, rate));
            verdict.credits.insert(rule.check(), credit);
        }
        Ok(verdict)
    }
}

impl Style {
    /// Adds a rule's findings, and gives the share of its places that are flawed.
    fn apply(&self, rule: &StyleRule, sources: &[(&SourceFile, Source<'_>)], findings: &mut Vec<Finding>) -> f64 {
        let (mut flawed, mut places) = (0, 0);
        for (file, source) in sources {
            let mut flaws = (rule.detect)(source, &self.0);
            flawed += flaws.flawed;
            places += flaws.places;
            flaws.found.sort_by_key(|(row, _)| *row);
            for (row, message) in flaws.found.into_iter().take(MOST_FINDINGS_IN_A_FILE) {
                let place = Place { file: file.path.clone(), line: row + 1 };
                findings.push(Finding::fault(*rule.code, message).at(Some(place)));
            }
        }
        tracing::debug!(flawed, places, "applied {}", rule.code);
        flawed as f64 / places.max(1) as f64
    }
}
