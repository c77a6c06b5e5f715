//! What the scenarios of every examiner have in common.

use anyhow::{Result, anyhow};

use crate::base::toml_file::TomlFile;
use crate::model::hidden;

/// Declares an examiner's `ScenarioFile`, with the keys that all share before its own. serde's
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
pub(crate) use scenario_file;

#[derive(Clone)]
pub struct Scenario<S> {
    pub name: String,
    pub about: String,
    pub hidden: bool,
    pub script: S,
}

/// A scenario of any examiner, without its script.
pub struct Heading<'a> {
    pub name: &'a str,
    pub about: &'a str,
    pub hidden: bool,
}

pub fn headings<S>(scenarios: &[Scenario<S>]) -> Vec<Heading<'_>> {
    scenarios
        .iter()
        .map(|scenario| Heading { name: &scenario.name, about: &scenario.about, hidden: scenario.hidden })
        .collect()
}

/// Reports every bad file at once, so that an instructor needs one round to fix them.
pub fn load_all<S>(
    files: &[(String, TomlFile)],
    load: impl Fn(String, &TomlFile) -> Result<Scenario<S>>,
) -> Result<Vec<Scenario<S>>> {
    let (mut scenarios, mut errors, mut hidden_errors) = (Vec::new(), Vec::new(), Vec::new());
    for (name, file) in files {
        match load(name.clone(), file) {
            Ok(scenario) => scenarios.push(scenario),
            Err(error) if file.has_word_like("hidden") => hidden_errors.push(error.to_string()),
            Err(error) => errors.push(error.to_string()),
        }
    }
    if !hidden_errors.is_empty() {
        errors.push(format!("{:#}", hidden::mark(anyhow!(hidden_errors.join("\n")))));
    }
    scenarios.sort_by_key(|scenario| scenario.hidden);
    if errors.is_empty() { Ok(scenarios) } else { Err(anyhow!(errors.join("\n"))) }
}
