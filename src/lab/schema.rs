//! JSON Schemas for editors, made from the very types that read the files.

use schemars::{Schema, SchemaGenerator};

use super::settings::LabFile;
use crate::examiners;

const LAB: &str = "lab";

/// The schema of lab.toml, and then those of each examiner's scenarios.
pub fn names() -> Vec<&'static str> {
    let with_scenarios = examiners::ALL.iter().filter(|plugin| plugin.scenarios.is_some());
    [LAB].into_iter().chain(with_scenarios.map(|plugin| plugin.table)).collect()
}

pub fn json(name: &str) -> String {
    let format = examiners::ALL.iter().find(|plugin| plugin.table == name).and_then(|plugin| plugin.scenarios.as_ref());
    format!("{:#}\n", format.map_or_else(of_lab, |format| (format.schema)()).as_value())
}

fn of_lab() -> Schema {
    let mut generator = SchemaGenerator::default();
    let tables: Vec<Schema> = examiners::ALL.iter().map(|plugin| (plugin.settings_schema)(&mut generator)).collect();
    let mut schema = generator.into_root_schema_for::<LabFile>();
    if let Some(properties) = schema.get_mut("properties") {
        for (plugin, mut table) in examiners::ALL.iter().zip(tables) {
            table.insert("description".to_owned(), plugin.about.into());
            properties[plugin.table] = table.into();
        }
    }
    schema
}
