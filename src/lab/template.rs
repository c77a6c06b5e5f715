//! One line of wording, with `{slots}` for numbers.

use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Template(String);

impl Template {
    pub fn text(&self) -> &str {
        &self.0
    }

    pub fn fill(&self, slots: &[&str], values: &[i64]) -> String {
        let fill =
            |text: String, (slot, value): (&&str, &i64)| text.replace(&format!("{{{slot}}}"), &value.to_string());
        slots.iter().zip(values).fold(self.0.clone(), fill)
    }

    /// The names between braces, in order.
    pub fn slots(&self) -> Vec<&str> {
        self.0.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0)).collect()
    }
}
