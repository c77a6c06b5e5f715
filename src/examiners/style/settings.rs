//! The `[style]` part of lab.toml.

use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
#[schemars(rename = "Style")]
pub struct Settings {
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
    /// A program that does not work earns style points in proportion to its statements, up to this many.
    pub full_at_statements: usize,
}

impl Default for Settings {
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
            full_at_statements: 0,
        }
    }
}
