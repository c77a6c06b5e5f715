//! The `[hints]` table of lab.toml.

use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Hints {
    /// Whether to look for the lines that a fault may lie in.
    pub suspects: bool,
    /// Who sees an edit that was tested and removes a fault.
    pub fixes: Fixes,
    /// With this, a program that a few small edits make compile, or make right, gets that copy's score, less these points for each edit.
    pub price_per_edit: Option<f64>,
}

impl Default for Hints {
    fn default() -> Self {
        Self { suspects: true, fixes: Fixes::Instructor, price_per_edit: None }
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Fixes {
    /// No edits are tried.
    None,
    /// Students are told only its line.
    Instructor,
    Everyone,
}
