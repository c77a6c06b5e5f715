//! Reads TOML files, with errors that show file, line and a suggestion.

use anyhow::{Error, Result, anyhow};
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer, ValueDeserializer};

use crate::base::{encoding, text};

/// The newest version of lab.toml and of scenario files.
pub const VERSION: u32 = 1;

pub struct TomlFile {
    path: String,
    text: String,
}

impl TomlFile {
    pub fn new(path: String, bytes: &[u8]) -> Self {
        Self { path, text: encoding::decode(bytes) }
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        self.parse_without(&[])
    }

    /// The file without the tables that others read with [`Self::parse_table`].
    pub fn parse_without<T: DeserializeOwned>(&self, tables: &[&str]) -> Result<T> {
        let mut root = self.root()?;
        for table in tables {
            root.get_mut().remove(*table);
        }
        let top_keys: Vec<_> = root.get_ref().keys().map(Spanned::span).collect();
        T::deserialize(Deserializer::from(root)).map_err(|error| {
            let is_top_key = error.span().is_some_and(|span| top_keys.contains(&span));
            self.explain(&error, if is_top_key { tables } else { &[] })
        })
    }

    pub fn has(&self, key: &str) -> bool {
        self.root().is_ok_and(|root| root.get_ref().contains_key(key))
    }

    /// Whether its text has this word, or a misspelling of it. That can be told even of a file that does not parse.
    pub fn has_word_like(&self, word: &str) -> bool {
        let is_like = |own: &str| strsim::damerau_levenshtein(&own.to_lowercase(), word) <= 1;
        self.text.split(|c: char| !c.is_alphabetic()).any(is_like)
    }

    pub fn parse_table<T: DeserializeOwned>(&self, key: &str) -> Result<T> {
        let table =
            self.root()?.get_mut().remove(key).ok_or_else(|| self.error_at(&[], &format!("missing key `{key}`")))?;
        T::deserialize(ValueDeserializer::from(table)).map_err(|error| self.explain(&error, &[]))
    }

    fn root(&self) -> Result<Spanned<DeTable<'_>>> {
        let mut root = DeTable::parse(&self.text).map_err(|error| self.explain(&error, &[]))?;
        fold_keys(root.get_mut());
        // Checked first: a newer file's new keys would otherwise be reported as misspellings.
        if let Some(value) = root.get_ref().get("version")
            && let Some(version) = value.get_ref().as_integer()
            && version.as_str() != VERSION.to_string()
        {
            return Err(self.error_on(self.line_of(value.span().start), &text::too_new(version, VERSION)));
        }
        Ok(root)
    }

    /// An error at a path of keys and array indexes, such as `["rubric", "1", "points"]`, or as far along it as the file goes.
    pub fn error_at(&self, path: &[&str], problem: &str) -> Error {
        let root = self.root().map(|root| DeValue::Table(root.into_inner()));
        let (mut value, mut start) = (root.as_ref().ok(), 0);
        for step in path {
            let inner = value.and_then(|value| match value {
                DeValue::Table(table) => table.get_key_value(*step).map(|(key, inner)| (key.span(), inner)),
                DeValue::Array(items) => items.get(step.parse::<usize>().ok()?).map(|item| (item.span(), item)),
                _ => None,
            });
            start = inner.as_ref().map_or(start, |(span, _)| span.start);
            value = inner.map(|(_, inner)| inner.get_ref());
        }
        self.error_on(self.line_of(start), problem)
    }

    /// From 0.
    fn line_of(&self, offset: usize) -> usize {
        self.text.bytes().take(offset).filter(|byte| *byte == b'\n').count()
    }

    fn error_on(&self, index: usize, problem: &str) -> Error {
        let line = text::shorten(self.text.lines().nth(index).unwrap_or(""), 120);
        anyhow!("{}:{}: {problem}\n  {} | {line}", self.path, index + 1, index + 1)
    }

    fn explain(&self, error: &toml::de::Error, more_keys: &[&str]) -> Error {
        let index = self.line_of(error.span().map_or(0, |span| span.start));
        let mut problem = error.message().trim().replace("unknown field", "unknown key");
        problem = problem.replace("missing field", "missing key").replace("unknown variant", "unknown value");
        if problem.starts_with("unknown") {
            problem.extend(more_keys.iter().map(|key| format!(", `{key}`")));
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
