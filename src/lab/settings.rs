//! The parts of lab.toml that every kind of lab has.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use super::toml_file::TomlFile;
use super::{check, console, matches, stones};
use crate::text;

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
    pub languages: Vec<Language>,
    pub java: Java,
    #[serde(default)]
    pub limits: Limits,
    #[serde(default)]
    pub explore: Explore,
    #[serde(default)]
    pub style: Style,
    /// The score's categories, in the order that reports show them.
    pub rubric: Vec<Category>,
    /// Makes this a game of Nim against the computer.
    pub stones: Option<stones::Settings>,
    /// Makes this a Nim class for two players.
    pub matches: Option<matches::Settings>,
    /// Makes this any other console program, with a reference of your own.
    pub console: Option<console::Settings>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    #[serde(alias = "Java")]
    Java,
    #[serde(alias = "Python")]
    Python,
    #[serde(alias = "C")]
    C,
}

impl Language {
    pub const ALL: [Self; 3] = [Self::Java, Self::Python, Self::C];

    pub fn extension(self) -> &'static str {
        match self {
            Self::Java => "java",
            Self::Python => "py",
            Self::C => "c",
        }
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Java {
    /// The class that the handout asks for.
    pub class: String,
    /// The Java release that submissions are compiled for.
    pub release: u32,
    /// Course-provided .java or .jar files in the lab folder, compiled with every submission.
    #[serde(default)]
    pub provided: Vec<String>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Limits {
    /// CPU time between two reads.
    pub cpu_seconds: f64,
    /// Time spent neither running nor reading, between two reads.
    pub idle_seconds: f64,
    /// CPU and idle time for a whole submission. Past it, the submission goes to review.
    pub total_seconds: f64,
    /// Output between two reads.
    pub output_kb: usize,
    /// Resident memory. A Java heap gets half of it.
    pub memory_mb: u64,
    /// Processes and threads together.
    pub processes: usize,
    /// Files written to the scratch folder.
    pub disk_mb: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            cpu_seconds: 2.0,
            idle_seconds: 4.0,
            total_seconds: 600.0,
            output_kb: 64,
            memory_mb: 240,
            processes: 64,
            disk_mb: 16,
        }
    }
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Explore {
    /// Generated runs beside the scenarios, in the warm Java host.
    pub runs: usize,
    /// The same where each run starts a process.
    pub process_runs: usize,
}

impl Default for Explore {
    fn default() -> Self {
        Self { runs: 200, process_runs: 20 }
    }
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Style {
    /// The most lines of code with no comment, not counting blank lines and lone braces.
    pub lines_per_comment: usize,
    /// How many more are let pass, since that is a rough guideline.
    pub comment_slack: usize,
    /// The most lines of code with no blank line.
    pub lines_per_blank: usize,
    /// The most blank lines in a row.
    pub blank_lines: usize,
    /// A variable that lives for at most this many lines may have any name.
    pub short_scope: usize,
    /// Names of one or two letters that are fine.
    pub short_names: Vec<String>,
    /// Longer names that say nothing.
    pub vague_names: Vec<String>,
    /// The share of flawed places at which a rule's points are gone.
    pub all_lost_at: f64,
}

impl Default for Style {
    fn default() -> Self {
        let words = |words: &str| words.split(' ').map(str::to_owned).collect();
        Self {
            lines_per_comment: 15,
            comment_slack: 3,
            lines_per_blank: 40,
            blank_lines: 3,
            short_scope: 6,
            short_names: words("i j k in id ok me ai pc go no up"),
            vague_names: words("temp tmp foo bar stuff thing var variable blah asdf"),
            all_lost_at: 0.6,
        }
    }
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Category {
    pub name: String,
    pub points: f64,
    /// The checks that earn these points, each with its relative weight.
    pub checks: BTreeMap<String, f64>,
}

impl LabFile {
    pub fn validate(&self, file: &TomlFile) -> Result<()> {
        let limits = &self.limits;
        let ranges: [(&str, f64, f64, f64); 11] = [
            ("all_lost_at", self.style.all_lost_at, 0.01, 10.0),
            ("release", self.java.release.into(), 8.0, 99.0),
            ("cpu_seconds", limits.cpu_seconds, 0.5, 600.0),
            ("idle_seconds", limits.idle_seconds, 0.5, 600.0),
            ("total_seconds", limits.total_seconds, 1.0, 86_400.0),
            ("output_kb", limits.output_kb as f64, 1.0, 16_384.0),
            ("memory_mb", limits.memory_mb as f64, 160.0, 65_536.0),
            ("processes", limits.processes as f64, 32.0, 4096.0),
            ("disk_mb", limits.disk_mb as f64, 1.0, 65_536.0),
            ("runs", self.explore.runs as f64, 0.0, 100_000.0),
            ("process_runs", self.explore.process_runs as f64, 0.0, 100_000.0),
        ];
        for (key, value, least, most) in ranges {
            if !(least..=most).contains(&value) {
                return Err(file.error_near(key, &format!("`{key}` must be between {least} and {most}")));
            }
        }
        if self.name.trim().is_empty() {
            return Err(file.error_near("name", "the lab needs a name"));
        }
        if self.languages.is_empty() {
            return Err(file.error_near("languages", "name at least one language: java, python or c"));
        }
        let class = &self.java.class;
        if !class.starts_with(char::is_alphabetic) || !class.chars().all(|c| c.is_alphanumeric() || c == '_') {
            return Err(file.error_near("class", &format!("`{class}` is not a Java class name")));
        }
        Ok(())
    }

    pub fn validate_rubric(&self, file: &TomlFile, known: &[&str]) -> Result<()> {
        let known = [known, &check::style()].concat();
        if self.rubric.is_empty() {
            return Err(file.error_near("rubric", "the rubric needs at least one category"));
        }
        for (index, category) in self.rubric.iter().enumerate() {
            let fail = |problem: &str| {
                let name = &category.name;
                Err(file.error_near(&format!("name = \"{name}\""), &format!("category `{name}` {problem}")))
            };
            let positive = |number: &f64| number.is_finite() && *number > 0.0;
            if self.rubric[..index].iter().any(|earlier| earlier.name == category.name) {
                return fail("appears twice");
            }
            if !positive(&category.points) {
                return fail("needs more than 0 points. To drop a category, delete it.");
            }
            if category.checks.is_empty() || !category.checks.values().all(positive) {
                return fail("needs at least one check, and each a weight above 0");
            }
            if let Some(check) = category.checks.keys().find(|check| !known.contains(&check.as_str())) {
                let hint = text::suggestion(check, known.iter().copied());
                let problem = format!("unknown check `{check}`, expected one of {}.{hint}", known.join(", "));
                return Err(file.error_near(check, &problem));
            }
        }
        Ok(())
    }
}
