//! Reads a lab's TOML files, with errors that show file, line and a suggestion.

use anyhow::{Error, Result, anyhow};
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use crate::text;

/// The newest version of lab.toml and of scenario files.
pub const VERSION: u32 = 1;

pub struct TomlFile {
    path: String,
    text: String,
}

impl TomlFile {
    pub fn new(path: String, bytes: &[u8]) -> Self {
        Self { path, text: text::decode(bytes) }
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        let mut table = DeTable::parse(&self.text).map_err(|error| self.explain(&error))?;
        fold_keys(table.get_mut());
        // Checked first: a newer file's new keys would otherwise be reported as misspellings.
        let version = table.get_ref().get("version").and_then(|value| value.get_ref().as_integer());
        if let Some(version) = version.filter(|version| version.as_str() != VERSION.to_string()) {
            return Err(self.error_near("version", &text::too_new(version, VERSION)));
        }
        T::deserialize(Deserializer::from(table)).map_err(|error| self.explain(&error))
    }

    /// An error on the first line that holds `needle` outside a comment, as a key if possible.
    pub fn error_near(&self, needle: &str, problem: &str) -> Error {
        let code = || self.text.lines().map(|line| line.split('#').next().unwrap_or("").trim_start());
        let line =
            code().position(|line| line.starts_with(needle)).or_else(|| code().position(|line| line.contains(needle)));
        self.error_on(line.unwrap_or(0), problem)
    }

    /// An error in one of several tables with the same header, on the line of `key` if it has one.
    pub fn error_in_table(&self, header: &str, index: usize, key: &str, problem: &str) -> Error {
        let lines: Vec<String> = self.text.lines().map(|line| line.trim_start().to_lowercase()).collect();
        let start = (0..lines.len()).filter(|at| lines[*at].starts_with(header)).nth(index).unwrap_or(0);
        let mut own = (start + 1..lines.len()).take_while(|at| !lines[*at].starts_with(header));
        self.error_on(own.find(|at| lines[*at].starts_with(key)).unwrap_or(start), problem)
    }

    fn error_on(&self, index: usize, problem: &str) -> Error {
        let line = text::shorten(self.text.lines().nth(index).unwrap_or(""), 120);
        anyhow!("{}:{}: {problem}\n  {} | {line}", self.path, index + 1, index + 1)
    }

    fn explain(&self, error: &toml::de::Error) -> Error {
        let start = error.span().map_or(0, |span| span.start);
        let index = self.text.bytes().take(start).filter(|byte| *byte == b'\n').count();
        let mut problem = error.message().trim().replace("unknown field", "unknown key");
        problem = problem.replace("missing field", "missing key").replace("unknown variant", "unknown value");
        if problem.starts_with("unknown") {
            let mut quoted = problem.split('`').skip(1).step_by(2);
            let hint = quoted.next().map(|word| text::suggestion(word, quoted)).unwrap_or_default();
            problem = format!("{problem}.{hint}");
        } else if self.text.lines().nth(index).is_some_and(|line| line.contains(['“', '”', '‘'])) {
            problem += ". TOML needs straight quotes (\"), not a word processor's curly ones.";
        }
        self.error_on(index, &problem)
    }
}

/// Keys are read in any letter case, unless that would merge two of them.
fn fold_keys(table: &mut DeTable<'_>) {
    for (key, mut value) in std::mem::take(table) {
        fold_value(value.get_mut());
        let folded = Spanned::new(key.span(), key.get_ref().to_lowercase().into());
        if let Some(earlier) = table.insert(folded, value) {
            table.insert(Spanned::new(key.span(), format!("{} (given twice)", key.get_ref()).into()), earlier);
        }
    }
}

fn fold_value(value: &mut DeValue<'_>) {
    match value {
        DeValue::Table(table) => fold_keys(table),
        DeValue::Array(items) => items.iter_mut().for_each(|item| fold_value(item.get_mut())),
        _ => {}
    }
}
