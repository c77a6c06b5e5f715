//! The parts of lab.toml that belong to no examiner.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use super::hints::Hints;
use crate::base::text;
use crate::base::toml_file::TomlFile;
use crate::lang::{CompilerSettings, LanguageName, PythonSettings, java};
use crate::model::check::Check;
use crate::model::decided::ItemComment;
use crate::model::late::LatePolicy;
use crate::model::limits::{Explore, Limits};
use crate::model::rewording::Rewording;
use crate::model::rubric::{self, FaultCosts, HandItem, Rubric};

/// A nimgrade lab: its rules, wording, limits and rubric.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LabFile {
    /// The version of this file format.
    #[expect(dead_code, reason = "checked before the file is deserialised")]
    pub version: u32,
    /// The name that results carry.
    pub name: String,
    /// The languages that submissions may be written in.
    pub languages: Vec<LanguageName>,
    /// Files in the lab folder that go with every program: data, libraries, or a driver that starts it.
    #[serde(default)]
    pub provided: Vec<String>,
    #[serde(default)]
    pub java: java::Settings,
    #[serde(default)]
    pub c: CompilerSettings,
    #[serde(default)]
    pub cpp: CompilerSettings,
    #[serde(default)]
    pub python: PythonSettings,
    #[serde(default)]
    pub limits: Limits,
    #[serde(default)]
    pub explore: Explore,
    #[serde(default)]
    pub hints: Hints,
    pub late: Option<LatePolicy>,
    /// Answers to questions on lines that students word differently.
    #[serde(default)]
    pub rewordings: Vec<Rewording>,
    /// The score's categories, in the order that reports show them.
    pub rubric: Vec<CategorySettings>,
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CategorySettings {
    pub name: String,
    pub points: f64,
    /// The checks that earn these points, each with its relative weight.
    #[serde(default)]
    pub checks: BTreeMap<String, f64>,
    /// The least that one fault costs here. Without this, it costs only its part of the checks that it fails.
    pub fault_costs: Option<FaultCosts>,
    /// The most points that faults can take here, apart from checks that are not reached.
    pub most_lost: Option<f64>,
    /// A person grades this in `nimgrade review`. It then has no checks.
    #[serde(default)]
    pub by_hand: bool,
    /// What that person should look for.
    #[serde(default)]
    pub guide: String,
    /// Comments that the person can give with one key.
    #[serde(default)]
    pub comments: Vec<Comment>,
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Comment {
    pub text: String,
    /// Added to the item's full points, so below 0 for a deduction.
    #[serde(default)]
    pub points: f64,
}

impl CategorySettings {
    /// What is wrong with the keys that tell a person's item from the grader's.
    fn flaw_by_hand(&self) -> Option<&'static str> {
        let Self { checks, fault_costs, most_lost, guide, comments, .. } = self;
        let texts: BTreeSet<&str> = comments.iter().map(|comment| comment.text.trim()).collect();
        if !self.by_hand {
            (!guide.is_empty() || !comments.is_empty())
                .then_some("needs `by_hand = true` to have a `guide` or `comments`")
        } else if !checks.is_empty() || fault_costs.is_some() || most_lost.is_some() {
            Some("is graded by hand, so it has no `checks`, `fault_costs` or `most_lost`")
        } else if texts.len() < comments.len() || texts.contains("") {
            Some("needs another `text` for each of its comments")
        } else {
            let deducts = |comment: &Comment| (-self.points..=0.0).contains(&comment.points);
            (!comments.iter().all(deducts)).then_some(
                "starts from its full points, so a comment's `points` are 0 or a deduction within them, such as -2",
            )
        }
    }
}

impl LabFile {
    pub fn validate(&self, file: &TomlFile) -> Result<()> {
        let limits = &self.limits;
        let ranges: [(&str, &str, f64, f64, f64); 11] = [
            ("hints", "price_per_edit", self.hints.price_per_edit.unwrap_or(0.0), 0.0, 10_000.0),
            ("java", "release", self.java.release.into(), 8.0, 99.0),
            ("limits", "cpu_seconds", limits.cpu_seconds, 0.5, 600.0),
            ("limits", "idle_seconds", limits.idle_seconds, 0.5, 600.0),
            ("limits", "total_seconds", limits.total_seconds, 1.0, 86_400.0),
            ("limits", "output_kb", limits.output_kb as f64, 1.0, 16_384.0),
            ("limits", "memory_mb", limits.memory_mb as f64, 160.0, 65_536.0),
            ("limits", "processes", limits.processes as f64, 32.0, 4096.0),
            ("limits", "disk_mb", limits.disk_mb as f64, 1.0, 65_536.0),
            ("explore", "runs", self.explore.runs as f64, 0.0, 100_000.0),
            ("explore", "process_runs", self.explore.process_runs as f64, 0.0, 100_000.0),
        ];
        for (table, key, value, least, most) in ranges {
            if !(least..=most).contains(&value) {
                return Err(file.error_at(&[table, key], &format!("`{key}` must be between {least} and {most}")));
            }
        }
        if let Some(key) = self.late.and_then(|policy| policy.flaw()) {
            return Err(file.error_at(&["late", key], &format!("`{key}` must be between 0 and 100")));
        }
        if self.name.trim().is_empty() {
            return Err(file.error_at(&["name"], "the lab needs a name"));
        }
        for (table, settings) in [("c", &self.c), ("cpp", &self.cpp)] {
            if let Some((key, problem)) = settings.flaw(table) {
                return Err(file.error_at(&[table, key], problem));
            }
        }
        let is_package = |name: &&String| {
            name.starts_with(|c: char| c.is_ascii_alphanumeric())
                && name.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c))
        };
        if let Some(name) = self.python.packages.iter().find(|name| !is_package(name)) {
            let problem = format!("`{name}` is not a package's name. Write it as pip does, without a version");
            return Err(file.error_at(&["python", "packages"], &problem));
        }
        let class = &self.java.class;
        if !class.starts_with(char::is_alphabetic) || !class.chars().all(|c| c.is_alphanumeric() || c == '_') {
            return Err(file.error_at(&["java", "class"], &format!("`{class}` is not a Java class name")));
        }
        Ok(())
    }

    /// The checks that the rubric names.
    pub fn listed_checks(&self) -> Vec<&str> {
        let mut seen = BTreeSet::new();
        let names = self.rubric.iter().flat_map(|category| category.checks.keys()).map(String::as_str);
        names.filter(|name| seen.insert(*name)).collect()
    }

    pub fn by_hand(&self) -> Vec<HandItem> {
        let comment =
            |comment: &Comment| ItemComment { text: comment.text.trim().to_owned(), points: comment.points.into() };
        let item = |category: &CategorySettings| HandItem {
            name: category.name.clone(),
            points: category.points.into(),
            guide: category.guide.clone(),
            comments: category.comments.iter().map(comment).collect(),
        };
        self.rubric.iter().filter(|category| category.by_hand).map(item).collect()
    }

    pub fn rubric(&self, file: &TomlFile, known: &[Check]) -> Result<Rubric> {
        let mut categories = Vec::new();
        if self.rubric.iter().all(|category| category.by_hand) {
            return Err(file.error_at(&["rubric"], "the rubric needs at least one category with checks"));
        }
        for (index, category) in self.rubric.iter().enumerate() {
            let fail = |problem: &str| {
                let name = &category.name;
                Err(file.error_at(&["rubric", &index.to_string(), "name"], &format!("category `{name}` {problem}")))
            };
            let positive = |number: &f64| number.is_finite() && *number > 0.0;
            if self.rubric[..index].iter().any(|earlier| earlier.name == category.name) {
                return fail("appears twice");
            }
            if !positive(&category.points) {
                return fail("needs more than 0 points. To drop a category, delete it.");
            }
            if let Some(flaw) = category.flaw_by_hand() {
                return fail(flaw);
            }
            if category.by_hand {
                continue;
            }
            if category.checks.is_empty() || !category.checks.values().all(positive) {
                return fail("needs at least one check, and each a weight above 0, or else `by_hand = true`");
            }
            let CategorySettings { name, points, fault_costs, most_lost, .. } = category.clone();
            let rising = |costs: FaultCosts| [0.0, costs.rare, costs.common, costs.constant, f64::MAX].is_sorted();
            if !fault_costs.is_none_or(rising) {
                return fail("needs `fault_costs` that rise from 0: rare, then common, then constant");
            }
            if !most_lost.as_ref().is_none_or(positive) {
                return fail("needs a `most_lost` above 0");
            }
            let resolve = |(name, weight): (&String, &f64)| {
                let check = known.iter().find(|check| check.name == name).ok_or_else(|| {
                    let names: Vec<&str> = known.iter().map(|check| check.name).collect();
                    let hint = text::suggestion(name, names.iter().copied());
                    let problem = format!("unknown check `{name}`, expected one of {}.{hint}", names.join(", "));
                    file.error_at(&["rubric", &index.to_string(), "checks", name], &problem)
                });
                check.map(|check| (*check, *weight))
            };
            let checks = category.checks.iter().map(resolve).collect::<Result<_>>()?;
            categories.push(rubric::Category { name, points, checks, fault_costs, most_lost });
        }
        Ok(Rubric { categories })
    }
}
