//! What a run is given besides the keyboard: arguments and files, from a scenario or from a template.

use anyhow::Result;

use crate::base::toml_file::TomlFile;
use crate::base::{encoding, text};
use crate::judge::trials::run::Given;
use crate::lang;
use crate::model::source::DataFile;
use crate::model::subject::Invocation;

const MOST_SHOWN_LINES: usize = 12;

#[derive(Clone, Default)]
pub struct Setup {
    /// What a replay calls it: the scenario's name, or `+` and the generated lines that are kept.
    pub name: String,
    pub args: Vec<String>,
    pub files: Vec<DataFile>,
    /// The files that are compared once the program has ended.
    pub writes: Vec<String>,
    /// Those that the run names, and that must not be there from the student's own tries.
    pub absent: Vec<String>,
}

impl Setup {
    pub fn is_empty(&self) -> bool {
        self.args.is_empty() && self.files.is_empty()
    }

    /// `is_provided` tells the files that go with every program.
    pub fn completed(mut self, writes: &[String], is_provided: impl Fn(&str) -> bool) -> Self {
        self.writes.extend(writes.iter().filter(|name| !self.writes.contains(name)).cloned().collect::<Vec<_>>());
        let is_left_over = |name: &&String| {
            let is_given = self.files.iter().any(|file| file.path == **name) || is_provided(name);
            lang::is_inside(name) && lang::of_file(name).is_none() && !is_given
        };
        Self { absent: self.writes.iter().chain(&self.args).filter(is_left_over).cloned().collect(), ..self }
    }

    pub fn invocation(&self, seed: u64) -> Invocation {
        Invocation { seed, args: self.args.clone(), files: self.files.clone(), absent: self.absent.clone() }
    }

    /// All of it as one text. What a program repeats from it is a result, as with typed input.
    pub fn text(&self) -> String {
        let files = self.files.iter().map(|file| encoding::decode(&file.bytes));
        self.args.iter().cloned().chain(files).collect::<Vec<_>>().join("\n")
    }

    pub fn given(&self) -> Given {
        let quoted = shlex::try_join(self.args.iter().map(String::as_str)).unwrap_or_default();
        let mut details = vec![format!("Arguments: {}", if quoted.is_empty() { "none" } else { &quoted })];
        for file in &self.files {
            let contents = encoding::decode(&file.bytes);
            let lines = contents.lines().count();
            details.push(format!("{} {}", file.path, if lines == 0 { "is empty." } else { "holds:" }));
            details
                .extend(contents.lines().take(MOST_SHOWN_LINES).map(|line| format!("  {}", text::shorten(line, 200))));
            details.extend((lines > MOST_SHOWN_LINES).then(|| format!("  and {} more", lines - MOST_SHOWN_LINES)));
        }
        Given {
            name: self.name.clone(),
            size: self.files.iter().map(|file| file.bytes.len()).sum(),
            details,
            start: self.invocation(0),
        }
    }
}

/// Refuses a name that no file in a run's folder can have.
pub fn validate_names<'a>(names: impl IntoIterator<Item = &'a String>, file: &TomlFile, key: &[&str]) -> Result<()> {
    let is_plain = |name: &str| lang::is_inside(name) && name.split('/').all(|part| !["", "."].contains(&part));
    match names.into_iter().find(|name| !is_plain(name)) {
        Some(name) => {
            Err(file.error_at(key, &format!("`{name}` is not the name of a file inside the program's folder")))
        }
        None => Ok(()),
    }
}
