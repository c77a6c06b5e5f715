//! The memory of C and C++ programs. The other examiners make the runs, on a sanitised build, as `grade/memory.rs` has them.

use anyhow::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use super::examiner::{Builds, Examiner, Plugin, Seat};
use crate::judge::Plan;
use crate::lang::Language;
use crate::model::check::{self, Check};
use crate::model::verdict::Verdict;

const TABLE: &str = "memory";

pub const PLUGIN: Plugin = Plugin {
    table: TABLE,
    about: "The check of a C or C++ program's memory, which every lab has.",
    seat: Seat::Always,
    load: |files, terms| {
        terms.checks_memory = !files.settings.has(TABLE) || files.settings.parse_table::<Settings>(TABLE)?.checked;
        Ok(Box::new(Memory(terms.checks_memory)))
    },
    settings_schema: |generator| generator.subschema_for::<Option<Settings>>(),
    scenarios: None,
};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "MemorySettings")]
struct Settings {
    /// False grades C and C++ programs by their results alone.
    checked: bool,
}

struct Memory(bool);

impl Examiner for Memory {
    fn checks(&self) -> Vec<Check> {
        if self.0 { vec![check::MEMORY_ERROR, check::MEMORY_LEAK] } else { Vec::new() }
    }

    fn covers(&self, language: &'static dyn Language) -> bool {
        language.is_native()
    }

    fn examine(&self, _: &mut Builds<'_>, _: &Plan<'_>) -> Result<Verdict> {
        Ok(Verdict::default())
    }
}
