//! The `[console]` part of lab.toml, and the scenario files of such a lab.

use anyhow::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use super::code;
use super::effects::Status;
use super::setup::{Setup, validate_names};
use super::template::Template;
use super::typist::Range;
use crate::base::text;
use crate::base::toml_file::TomlFile;
use crate::judge::text::mark::{BLANKS, Mark};
use crate::judge::text::survey::Compare;
use crate::judge::trials::scenario::{Scenario, scenario_file};
use crate::lang;
use crate::model::check::{self, Check};
use crate::model::folder::{Folder, SCENARIO_FILES};
use crate::model::input::Input;
use crate::model::source::DataFile;

/// The runs whose input is generated.
pub const GENERATED: Check = Check::of_runs("generated");
/// Random choices vary, and reach both ends of their range.
pub const CHANCE: Check = Check::of_runs("chance").paying_for(&[code::NOT_RANDOM]);
const MOST_BLANKS: usize = 4;
const NOT_WITH_CHOICES: &str = "a lab with `choices` or `words` has no arguments, files of a run, or exit status. Data that is the same in every run can be `provided`";

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Console")]
pub struct Settings {
    /// Runs the reference, in a copy of the `reference` folder. Not needed for Java, Python, C or C++.
    pub command: Option<String>,
    /// What students may choose, in every scenario.
    #[serde(default)]
    pub marks: Vec<Mark>,
    #[serde(default)]
    pub compare: Compare,
    /// Says that the reference draws at random wherever a student may choose.
    pub choices: Option<Choices>,
    /// Words of the reference's, such as players' names, in whose place students may put their own.
    #[serde(default)]
    pub words: Vec<String>,
    /// What to type in generated runs. The first that fits the reference's last line is used.
    #[serde(default)]
    pub prompts: Vec<Prompt>,
    pub generate: Option<Template>,
    /// The files that are compared, as output is, once a program has ended.
    #[serde(default)]
    pub writes: Vec<String>,
    #[serde(default)]
    pub status: Status,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Choices {
    /// Any value that the reference can draw will do, even the same one every time.
    Any,
    /// Each number drawn from a range must also vary, and reach both ends of that range.
    Random,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Prompt {
    /// With {same} for any part that varies. If left out, it fits wherever the reference waits.
    #[serde(default = "any_line")]
    pub line: String,
    /// Lines to type, and ranges of numbers such as "1..100" or "0.0..9.9".
    #[serde(default)]
    pub values: Vec<Input>,
    /// How many of the values go on one line, with spaces between them.
    #[serde(default = "one")]
    pub count: usize,
    /// An expression over a Python reference's variables, whose value is typed too.
    #[serde(default)]
    pub suggest: String,
}

fn any_line() -> String {
    "{same}".to_owned()
}

fn one() -> usize {
    1
}

impl Settings {
    pub fn has_free_choices(&self) -> bool {
        self.choices.is_some() || !self.words.is_empty()
    }

    pub fn generates(&self) -> bool {
        !self.prompts.is_empty() || self.generate.is_some()
    }

    /// The checks that these settings bring, beside the groups.
    pub fn own_checks(&self) -> Vec<Check> {
        let generated = self.generates().then_some(GENERATED);
        generated.into_iter().chain((self.choices == Some(Choices::Random)).then_some(CHANCE)).collect()
    }

    pub fn validate(&self, file: &TomlFile, table: &str, listed: &[&str]) -> Result<()> {
        validate(&self.marks, file, &[table])?;
        validate_names(&self.writes, file, &[table, "writes"])?;
        self.generate.iter().try_for_each(|template| template.validate(file, &[table, "generate"]))?;
        if self.has_free_choices()
            && (self.generate.is_some() || !self.writes.is_empty() || self.status != Status::Ignored)
        {
            return Err(file.error_at(&[table], NOT_WITH_CHOICES));
        }
        for (index, prompt) in self.prompts.iter().enumerate() {
            let problem = match prompt.values.iter().find_map(|value| Range::parse(value.spelling())?.err()) {
                Some(problem) => problem,
                None if prompt.values.is_empty() && prompt.suggest.is_empty() => {
                    "a prompt needs `values` or `suggest`".to_owned()
                }
                None if !(1..=50).contains(&prompt.count) => "`count` must be between 1 and 50".to_owned(),
                None if prompt.line.matches('{').count() > MOST_BLANKS => {
                    format!("a prompt has at most {MOST_BLANKS} blanks")
                }
                None => continue,
            };
            return Err(file.error_at(&[table, "prompts", &index.to_string()], &problem));
        }
        if let Some(word) = self.words.iter().find(|word| word.is_empty() || !word.chars().all(char::is_alphabetic)) {
            return Err(file.error_at(&[table, "words"], &format!("`{word}` is not one word of letters")));
        }
        if self.choices == Some(Choices::Random) && self.prompts.is_empty() {
            return Err(file.error_at(
                &[table, "choices"],
                "random choices are sampled in generated runs, so the lab needs `prompts`",
            ));
        }
        match self.own_checks().into_iter().find(|check| !listed.contains(&check.name)) {
            Some(check) => {
                let generator = if self.prompts.is_empty() { "generate" } else { "prompts" };
                let key = if check == GENERATED { generator } else { "choices" };
                Err(file.error_at(
                    &[table, key],
                    &format!("`{key}` needs the check `{check}` in some category of the rubric"),
                ))
            }
            None => Ok(()),
        }
    }
}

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

/// `table` is the path to the marks' table in the file.
fn validate(marks: &[Mark], file: &TomlFile, table: &[&str]) -> Result<()> {
    for (index, mark) in marks.iter().enumerate() {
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
            None if mark.result && (mark.wording || mark.free) => {
                "a `result` cannot be `wording` or `free` as well".to_owned()
            }
            None => continue,
        };
        return Err(file.error_at(&[table, &["marks", &index.to_string(), "line"]].concat(), &problem));
    }
    Ok(())
}

pub fn load(name: String, file: &TomlFile, folder: &Folder, settings: &Settings) -> Result<Scenario<Script>> {
    let ScenarioFile { about, hidden, input, output, args, files, writes, group, points, marks, .. } = file.parse()?;
    validate_names(files.iter().map(|given| &given.name), file, &["files"])?;
    validate_names(&writes, file, &["writes"])?;
    let own_folder = format!("{name}{SCENARIO_FILES}");
    let beside = folder.files.iter().filter_map(|(path, bytes)| {
        Some(DataFile { path: path.strip_prefix(&own_folder)?.to_owned(), bytes: bytes.clone() })
    });
    let files: Vec<_> = beside
        .chain(files.into_iter().map(|given| DataFile { path: given.name, bytes: given.text.into_bytes() }))
        .collect();
    if input.is_none() && args.is_none() && files.is_empty() {
        return Err(file.error_at(
            &[],
            "a scenario needs `input`, `args` or `files`. For a run with none of them, write `input = []`",
        ));
    }
    let args = args.iter().flatten().map(Input::to_string).collect();
    let setup = Setup { name: name.clone(), args, files, writes, absent: Vec::new() };
    if output.is_some() && (settings.has_free_choices() || !settings.writes.is_empty() || !setup.writes.is_empty()) {
        return Err(
            file.error_at(&["output"], "`output` cannot stand in for a reference that has choices or writes files")
        );
    }
    if settings.has_free_choices() && !(setup.is_empty() && setup.writes.is_empty()) {
        return Err(file.error_at(&[], NOT_WITH_CHOICES));
    }
    let (setup, input) =
        (setup.completed(&settings.writes, |name| folder.files.contains_key(name)), input.unwrap_or_default());
    validate(&marks, file, &[])?;
    let group = group.unwrap_or_else(|| "output".to_owned()).to_lowercase();
    if group == check::FORMAT.name || lang::style_checks().iter().any(|check| check.name == group) {
        return Err(
            file.error_at(&["group"], &format!("`{group}` is a check of its own, so a group needs another name"))
        );
    }
    if points.is_some_and(|points| !points.is_finite() || points <= 0.0) {
        return Err(file.error_at(&["points"], "`points` must be above 0"));
    }
    Ok(Scenario { name, about, hidden, script: Script { setup, input, output, group, points, marks } })
}
