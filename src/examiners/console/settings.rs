//! The `[console]` part of lab.toml.

use anyhow::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use super::effects::StatusMatch;
use super::setup::validate_names;
use super::template::Template;
use crate::base::toml_file::TomlFile;
use crate::judge::chance::CHANCE;
use crate::judge::text::mark::{MOST_BLANKS, Mark};
use crate::judge::text::survey::Compare;
use crate::judge::values::draw;
use crate::judge::values::line::LinePattern;
use crate::model::check::Check;
use crate::model::input::Input;

pub const TABLE: &str = "console";
/// The runs whose input is generated.
pub const GENERATED: Check = Check::of_runs("generated");
pub const NOT_WITH_CHOICES: &str = "a lab with `choices` or `words` has no arguments, files of a run, or exit status. Data that is the same in every run can be `provided`";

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
    pub status: StatusMatch,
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
    /// It fits only for that line of a run, counted from 1.
    pub turn: Option<usize>,
    /// Lines to type, and ranges of numbers such as "1..100" or "0.0..9.9".
    #[serde(default)]
    pub values: Vec<Input>,
    /// Regular expressions for more lines, in which `<1..100>` stands for a number of that range, and `#1` in a range or a count for the first number typed.
    #[serde(default)]
    pub patterns: Vec<String>,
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

    pub fn validate(&self, file: &TomlFile, listed: &[&str]) -> Result<()> {
        let table = TABLE;
        validate_marks(&self.marks, file, &[table])?;
        validate_names(&self.writes, file, &[table, "writes"])?;
        self.generate.iter().try_for_each(|template| template.validate(file, &[table, "generate"]))?;
        if self.has_free_choices()
            && (self.generate.is_some() || !self.writes.is_empty() || self.status != StatusMatch::Ignored)
        {
            return Err(file.error_at(&[table], NOT_WITH_CHOICES));
        }
        for (index, prompt) in self.prompts.iter().enumerate() {
            let in_pattern = prompt.patterns.iter().find_map(|pattern| LinePattern::flaw(pattern));
            let in_pattern = in_pattern.map(|problem| format!("in one of the `patterns`, {problem}"));
            let problem = match draw::ranges(&prompt.values).err().or(in_pattern) {
                Some(problem) => problem,
                None if prompt.values.is_empty() && prompt.patterns.is_empty() && prompt.suggest.is_empty() => {
                    "a prompt needs `values`, `patterns` or `suggest`".to_owned()
                }
                None if prompt.turn == Some(0) => "`turn` is counted from 1".to_owned(),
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

/// `table` is the path to the marks' table in the file.
pub fn validate_marks(marks: &[Mark], file: &TomlFile, table: &[&str]) -> Result<()> {
    for (index, mark) in marks.iter().enumerate() {
        if let Some(flaw) = mark.flaw() {
            return Err(file.error_at(&[table, &["marks", &index.to_string(), "line"]].concat(), &flaw));
        }
    }
    Ok(())
}
