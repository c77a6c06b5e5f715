//! JSON Schemas for editors, made from the very types that read the files.

use clap::ValueEnum;
use schemars::schema_for;

use super::{console, matches, script, settings};

#[derive(Clone, Copy, ValueEnum)]
pub enum Schema {
    /// lab.toml
    Lab,
    /// A scenario of a stones lab
    Stones,
    /// A scenario of a matches lab
    Matches,
    /// A scenario of a console lab
    Console,
}

impl Schema {
    pub fn json(self) -> String {
        let schema = match self {
            Self::Lab => schema_for!(settings::LabFile),
            Self::Stones => schema_for!(script::ScenarioFile),
            Self::Matches => schema_for!(matches::ScenarioFile),
            Self::Console => schema_for!(console::ScenarioFile),
        };
        format!("{:#}\n", schema.as_value())
    }
}
