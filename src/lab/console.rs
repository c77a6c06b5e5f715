//! The `[console]` part of lab.toml, and the scenario files of such a lab.

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail, ensure};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::folder::Folder;
use super::scenario::scenario_file;
use super::toml_file::{TomlFile, VERSION};
use super::{Scenario, Typed, check};
use crate::intake::SourceFile;
use crate::text;

pub const REFERENCE: &str = "reference/";
pub const FROZEN_FILE: &str = "frozen.json";
pub const BLANKS: [&str; 3] = ["{text}", "{number}", "{same}"];
const MOST_BLANKS: usize = 4;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Console")]
pub struct Settings {
    /// Runs the reference, in a copy of the `reference` folder. Not needed for Java, Python or C.
    pub command: Option<String>,
    /// What students may choose, in every scenario.
    #[serde(default)]
    pub marks: Vec<Mark>,
}

/// Applies to each line of the reference's output that fits `line`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Mark {
    /// {text} is the student's to choose, {number} may be off by `tolerance`, {same} must be as in the reference.
    pub line: String,
    /// Any wording will do, as for an error message.
    #[serde(default)]
    pub free: bool,
    /// The line may be left out.
    #[serde(default)]
    pub optional: bool,
    #[serde(default)]
    pub tolerance: f64,
}

scenario_file! {
    /// One run of a console program.
    #[schemars(rename = "ConsoleScenario")]
    {
        /// The lines to type. "{end of input}" stands for Ctrl-D.
        input: Vec<Typed>,
        /// The rubric's check that it counts for; "output" if left out.
        group: Option<String>,
        /// Its part of the group's points. Without this, a group's scenarios count equally.
        points: Option<f64>,
        /// Like those in lab.toml, and tried before them.
        #[serde(default)]
        marks: Vec<Mark>,
    }
}

#[derive(Clone)]
pub struct Script {
    pub input: Vec<String>,
    pub group: String,
    pub points: Option<f64>,
    pub marks: Vec<Mark>,
}

/// What the reference did in one scenario.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Transcript {
    pub scenario: String,
    pub input: Vec<String>,
    /// What it printed at the start, and after each line.
    pub replies: Vec<String>,
    /// False if it was still waiting after the last line.
    pub ends: bool,
}

impl Transcript {
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.replies.iter().flat_map(|reply| reply.lines())
    }
}

/// frozen.json: the transcripts that a student copy has in place of the reference.
#[derive(Serialize, Deserialize)]
pub struct Frozen {
    pub version: u32,
    /// The instructor's own folder keeps one too, as the record of what was handed out.
    pub student_copy: bool,
    /// Groups that have only hidden scenarios.
    pub hidden_groups: Vec<String>,
    /// Of the files that were handed out.
    #[serde(default)]
    pub fingerprint: Option<String>,
    pub transcripts: Vec<Transcript>,
}

pub struct ConsoleLab {
    pub settings: Settings,
    pub scenarios: Vec<Scenario<Script>>,
    pub frozen: Option<Frozen>,
    pub reference: Vec<SourceFile>,
}

fn validate(marks: &[Mark], file: &TomlFile) -> Result<()> {
    for mark in marks {
        let blanks: usize = BLANKS.iter().map(|blank| mark.line.matches(blank).count()).sum();
        let named = mark
            .line
            .split('{')
            .skip(1)
            .filter_map(|rest| Some(rest.split_once('}')?.0))
            .filter(|name| name.chars().all(char::is_alphabetic) && !name.is_empty());
        let problem = match named.map(|name| format!("{{{name}}}")).find(|blank| !BLANKS.contains(&blank.as_str())) {
            Some(blank) => {
                format!("unknown blank {blank}, expected {}.{}", BLANKS.join(", "), text::suggestion(&blank, BLANKS))
            }
            None if blanks > MOST_BLANKS => format!("a mark has at most {MOST_BLANKS} blanks"),
            None if !(0.0..f64::INFINITY).contains(&mark.tolerance)
                || (mark.tolerance > 0.0) != mark.line.contains("{number}") =>
            {
                "{number} and a `tolerance` above 0 go together".to_owned()
            }
            None => continue,
        };
        return Err(file.error_near(&mark.line, &problem));
    }
    Ok(())
}

pub fn load(name: String, file: &TomlFile) -> Result<Scenario<Script>> {
    let ScenarioFile { about, hidden, input, group, points, marks, .. } = file.parse()?;
    validate(&marks, file)?;
    let group = group.unwrap_or_else(|| "output".to_owned()).to_lowercase();
    if group == check::FORMAT || check::style().contains(&group.as_str()) {
        return Err(
            file.error_near("group", &format!("`{group}` is a check of its own, so a group needs another name"))
        );
    }
    if points.is_some_and(|points| !points.is_finite() || points <= 0.0) {
        return Err(file.error_near("points", "`points` must be above 0"));
    }
    Ok(Scenario {
        name,
        about,
        hidden,
        script: Script { input: input.into_iter().map(|line| line.0).collect(), group, points, marks },
    })
}

impl ConsoleLab {
    pub fn new(settings: Settings, scenarios: Vec<Scenario<Script>>, folder: &Folder, file: &TomlFile) -> Result<Self> {
        validate(&settings.marks, file)?;
        let path = format!("{}/{FROZEN_FILE}", folder.label);
        let read = |bytes: &Vec<u8>| {
            serde_json::from_str::<Frozen>(&text::decode(bytes)).with_context(|| format!("{path} is damaged"))
        };
        let frozen = folder.files.get(FROZEN_FILE).map(read).transpose()?;
        let sources = folder.files.iter().filter_map(|(path, bytes)| {
            Some(SourceFile { path: path.strip_prefix(REFERENCE)?.to_owned(), text: text::decode(bytes) })
        });
        let lab = Self { settings, scenarios, frozen, reference: sources.collect() };
        ensure!(
            lab.frozen.as_ref().is_none_or(|frozen| frozen.version <= VERSION),
            "{path} is from a newer nimgrade. Upgrade nimgrade"
        );
        if let Some(frozen) = lab.student_copy() {
            let is_current = |scenario: &&Scenario<Script>| {
                frozen.transcripts.iter().any(|kept| {
                    kept.scenario == scenario.name
                        && kept.input == scenario.script.input
                        && kept.replies.len() == kept.input.len() + 1
                })
            };
            let stale: Vec<&String> =
                lab.scenarios.iter().filter(|scenario| !is_current(scenario)).map(|scenario| &scenario.name).collect();
            ensure!(
                stale.is_empty(),
                "{path} is stale: {} changed after the lab was frozen. The instructor needs to run `nimgrade lab freeze` again",
                text::list(stale)
            );
        } else if lab.reference.is_empty() && lab.settings.command.is_none() {
            bail!("{} has no reference: put the program in its `{REFERENCE}` folder", folder.label);
        }
        Ok(lab)
    }

    pub fn student_copy(&self) -> Option<&Frozen> {
        self.frozen.as_ref().filter(|frozen| frozen.student_copy)
    }

    pub fn groups(&self) -> BTreeSet<&str> {
        self.scenarios.iter().map(|scenario| scenario.script.group.as_str()).collect()
    }
}
