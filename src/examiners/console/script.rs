//! The scenario files of a console lab.

use anyhow::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use super::settings::{NOT_WITH_CHOICES, Settings, validate_marks};
use super::setup::{Setup, validate_names};
use crate::base::toml_file::TomlFile;
use crate::examiners::examiner::LabFiles;
use crate::judge::text::mark::Mark;
use crate::judge::trials::scenario::{Scenario, scenario_file};
use crate::model::check;
use crate::model::folder::{Folder, SCENARIO_FILES};
use crate::model::input::Input;
use crate::model::source::DataFile;

pub const USUAL_GROUP: &str = "output";

scenario_file! {
    /// One run of a console program.
    #[schemars(rename = "ConsoleScenario")]
    {
        /// The lines to type. "{end of input}" stands for Ctrl-D.
        input: Option<Vec<Input>>,
        /// All that the program is to print for that input, where the lab has no reference to say so.
        output: Option<String>,
        /// The program's command-line arguments.
        args: Option<Vec<Input>>,
        /// The files that it finds in its folder: each one's name and text.
        #[serde(default)]
        files: Vec<GivenFile>,
        /// Files to compare, besides those in lab.toml.
        #[serde(default)]
        writes: Vec<String>,
        /// The rubric's check that it counts for; "output" if left out.
        group: Option<String>,
        /// Its part of the group's points. Without this, a group's scenarios count equally.
        points: Option<f64>,
        /// Like those in lab.toml, and tried before them.
        #[serde(default)]
        marks: Vec<Mark>,
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct GivenFile {
    name: String,
    text: String,
}

#[derive(Clone)]
pub struct Script {
    pub setup: Setup,
    pub input: Vec<Input>,
    pub output: Option<String>,
    pub group: String,
    pub points: Option<f64>,
    pub marks: Vec<Mark>,
}

/// The files in a scenario's own folder.
fn files_beside(scenario: &str, folder: &Folder) -> Vec<DataFile> {
    let own_folder = format!("{scenario}{SCENARIO_FILES}");
    let file = |(path, bytes): (&String, &Vec<u8>)| {
        Some(DataFile { path: path.strip_prefix(&own_folder)?.to_owned(), bytes: bytes.clone() })
    };
    folder.files.iter().filter_map(file).collect()
}

pub fn load(name: String, file: &TomlFile, lab: &LabFiles<'_>, settings: &Settings) -> Result<Scenario<Script>> {
    let ScenarioFile { about, hidden, input, output, args, files: given, writes, group, points, marks, .. } =
        file.parse()?;
    validate_names(given.iter().map(|given| &given.name), file, &["files"])?;
    validate_names(&writes, file, &["writes"])?;
    validate_marks(&marks, file, &[])?;

    let mut files = files_beside(&name, lab.folder);
    files.extend(given.into_iter().map(|given| DataFile { path: given.name, bytes: given.text.into_bytes() }));
    if input.is_none() && args.is_none() && files.is_empty() {
        let problem = "a scenario needs `input`, `args` or `files`. For a run with none of them, write `input = []`";
        return Err(file.error_at(&[], problem));
    }
    let args = args.iter().flatten().map(Input::to_string).collect();
    let setup = Setup { name: name.clone(), args, files, writes, absent: Vec::new() };
    let setup = setup.completed(&settings.writes, |name| lab.folder.files.contains_key(name));
    if output.is_some() && (settings.has_free_choices() || !setup.writes.is_empty()) {
        let problem = "`output` cannot stand in for a reference that has choices or writes files";
        return Err(file.error_at(&["output"], problem));
    }
    if settings.has_free_choices() && !(setup.is_empty() && setup.writes.is_empty()) {
        return Err(file.error_at(&[], NOT_WITH_CHOICES));
    }

    let group = group.as_deref().unwrap_or(USUAL_GROUP).to_lowercase();
    if lab.taken.iter().chain([&check::FORMAT]).any(|check| check.name == group) {
        let problem = format!("`{group}` is a check of its own, so a group needs another name");
        return Err(file.error_at(&["group"], &problem));
    }
    if points.is_some_and(|points| !points.is_finite() || points <= 0.0) {
        return Err(file.error_at(&["points"], "`points` must be above 0"));
    }
    let script = Script { setup, input: input.unwrap_or_default(), output, group, points, marks };
    Ok(Scenario { name, about, hidden, script })
}
