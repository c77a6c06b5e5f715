//! What the scenarios of every kind of lab have in common.

use anyhow::{Result, anyhow};
use schemars::JsonSchema;
use serde::Deserialize;

use super::folder::Folder;
use super::toml_file::TomlFile;

/// Declares a kind's `ScenarioFile`, with the keys that all kinds share before its own. serde's
/// `flatten` would do that too, but lets unknown keys through.
macro_rules! scenario_file {
    ($(#[$attribute:meta])* { $($own:tt)* }) => {
        #[derive(Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        $(#[$attribute])*
        pub struct ScenarioFile {
            /// The version of this file format; 1 if left out.
            #[expect(dead_code, reason = "checked before the file is deserialised")]
            version: Option<u32>,
            /// What the scenario tries.
            #[serde(default)]
            about: String,
            /// Keeps its input and output out of all that students see.
            #[serde(default)]
            hidden: bool,
            $($own)*
        }
    };
}
pub(super) use scenario_file;

#[derive(Clone)]
pub struct Scenario<S> {
    pub name: String,
    pub about: String,
    pub hidden: bool,
    pub script: S,
}

/// A scenario of any kind, without its script.
pub struct Heading<'a> {
    pub name: &'a str,
    pub about: &'a str,
    pub hidden: bool,
}

/// A line to type. Whole numbers need no quotes.
#[derive(Deserialize, JsonSchema)]
#[serde(try_from = "TypedForm")]
pub struct Typed(pub String);

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a line in quotes, or a whole number")]
enum TypedForm {
    Text(String),
    Number(i64),
}

impl TryFrom<TypedForm> for Typed {
    type Error = &'static str;

    fn try_from(form: TypedForm) -> Result<Self, Self::Error> {
        match form {
            TypedForm::Number(number) => Ok(Self(number.to_string())),
            TypedForm::Text(text) => Self::new(text),
        }
    }
}

impl Typed {
    /// A terminal would act on control characters, and holds only so much of one line.
    pub fn new(text: String) -> Result<Self, &'static str> {
        if text.contains(|c: char| c.is_control() && c != '\t') || text.len() > 1000 {
            return Err("a typed line holds no line break or control character, and at most 1000 bytes");
        }
        Ok(Self(text))
    }
}

/// Reports every bad file at once, so that an instructor needs one round to fix them.
pub fn load_all<S>(
    folder: &Folder,
    load: impl Fn(String, &TomlFile) -> Result<Scenario<S>>,
) -> Result<Vec<Scenario<S>>> {
    let (mut scenarios, mut errors) = (Vec::new(), Vec::new());
    for (name, file) in folder.scenarios() {
        match load(name, &file) {
            Ok(scenario) => scenarios.push(scenario),
            Err(error) => errors.push(error.to_string()),
        }
    }
    // Hidden ones come last, so that a program cannot carry their input into one that is shown.
    scenarios.sort_by_key(|scenario| scenario.hidden);
    if errors.is_empty() { Ok(scenarios) } else { Err(anyhow!(errors.join("\n"))) }
}
