//! Generates the arguments and files of a run from a template in lab.toml.

use std::collections::BTreeMap;

use anyhow::Result;
use fastrand::Rng;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::setup::{Setup, validate_names};
use super::typist::{Range, Typist};
use crate::base::text;
use crate::base::toml_file::TomlFile;
use crate::judge::text::mark::blanks_in;
use crate::model::input::Input;
use crate::model::source::DataFile;

const MOST_GENERATED_LINES: i64 = 1000;

/// The arguments and files of generated runs. A {name} in them stands for one of that name's `values`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Template {
    #[serde(default)]
    args: Vec<Input>,
    #[serde(default)]
    files: Vec<FileTemplate>,
    #[serde(default)]
    values: Vec<Blank>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct FileTemplate {
    name: String,
    /// The first line, where {lines} is the number of those that follow.
    head: Option<String>,
    line: String,
    /// How often `line` comes, as in "0..12".
    lines: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Blank {
    name: String,
    /// Texts, and ranges of numbers such as "0..30".
    values: Vec<Input>,
    /// No value comes twice on one line.
    #[serde(default)]
    distinct: bool,
}

impl FileTemplate {
    fn lengths(&self) -> Option<std::ops::RangeInclusive<i64>> {
        let (least, most) = self.lines.split_once("..").unwrap_or((&self.lines, &self.lines));
        let (least, most) = (least.trim().parse().ok()?, most.trim().parse().ok()?);
        [0, least, most, MOST_GENERATED_LINES].is_sorted().then_some(least..=most)
    }
}

impl Template {
    pub fn validate(&self, file: &TomlFile, key: &[&str]) -> Result<()> {
        let at = |rest: &[&str], problem: &str| Err(file.error_at(&[key, rest].concat(), problem));
        validate_names(self.files.iter().map(|file| &file.name), file, &[key, &["files"]].concat())?;
        if let Some(index) = self.files.iter().position(|file| file.lengths().is_none()) {
            let problem = format!("`lines` must be a range such as \"0..12\", up to {MOST_GENERATED_LINES}");
            return at(&["files", &index.to_string(), "lines"], &problem);
        }
        for (index, blank) in self.values.iter().enumerate() {
            let bad_range = blank.values.iter().find_map(|value| Range::parse(value.spelling())?.err());
            if let Some(problem) = bad_range.or_else(|| blank.values.is_empty().then(|| "`values` is empty".to_owned()))
            {
                return at(&["values", &index.to_string()], &problem);
            }
        }
        let known = || self.values.iter().map(|blank| blank.name.as_str());
        let heads = self
            .files
            .iter()
            .flat_map(|file| &file.head)
            .flat_map(|head| blanks_in(head))
            .filter(|name| *name != "lines");
        let others = self.args.iter().map(Input::spelling).chain(self.files.iter().map(|file| file.line.as_str()));
        match others.flat_map(blanks_in).chain(heads).find(|name| known().all(|known| known != *name)) {
            Some(name) => at(&[], &format!("{{{name}}} is not among the `values`.{}", text::suggestion(name, known()))),
            None => Ok(()),
        }
    }

    pub fn fill(&self, typist: &mut Typist<'_>, seed: u64) -> Filled {
        typist.rng = Rng::with_seed(seed);
        // Each run keeps to some of the values, which makes ties and repeats likely.
        let narrowed = |blank: &Blank| {
            let mut values = blank.values.clone();
            typist.rng.shuffle(&mut values);
            values.truncate(typist.rng.usize(1..=values.len()).max(if blank.distinct { 3 } else { 1 }));
            values
        };
        let values: Vec<Vec<Input>> = self.values.iter().map(narrowed).collect();
        let mut earlier = vec![Vec::new(); values.len()];
        let mut fill = |typist: &mut Typist<'_>, pattern: &str| {
            let mut line = pattern.to_owned();
            for ((blank, values), earlier) in self.values.iter().zip(&values).zip(&mut earlier) {
                let (spelling, mut used) = (format!("{{{}}}", blank.name), Vec::new());
                for _ in pattern.matches(&spelling) {
                    let tries = (0..50).map(|_| typist.value(values, earlier));
                    let value = { tries }.find(|value| !blank.distinct || !used.contains(value)).unwrap_or_default();
                    line = line.replacen(&spelling, &value, 1);
                    earlier.extend(value.parse::<f64>());
                    used.push(value);
                }
            }
            line
        };
        let args = self.args.iter().map(|arg| fill(typist, arg.spelling())).collect();
        let (mut heads, mut lines) = (BTreeMap::new(), Vec::new());
        for file in &self.files {
            heads.insert(file.name.clone(), file.head.as_ref().map(|head| fill(typist, head)));
            let lengths = file.lengths().unwrap_or(0..=0);
            let [one, other] = [(); 2].map(|()| typist.rng.i64(lengths.clone()));
            let length = [*lengths.start(), *lengths.end(), one].get(typist.rng.usize(..12)).copied();
            lines.extend((0..length.unwrap_or(one.min(other))).map(|_| (file.name.clone(), fill(typist, &file.line))));
        }
        let fewest =
            self.files.iter().filter_map(|file| Some((file.name.clone(), *file.lengths()?.start() as usize))).collect();
        Filled { seed, args, heads, lines, fewest }
    }
}

/// A template with its blanks filled.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Filled {
    /// Also the run's, by which a replay finds it.
    pub seed: u64,
    args: Vec<String>,
    heads: BTreeMap<String, Option<String>>,
    /// Each with its file's name.
    lines: Vec<(String, String)>,
    /// How many lines each file needs.
    fewest: BTreeMap<String, usize>,
}

impl Filled {
    pub fn whole(&self) -> Setup {
        self.keeping(&Vec::from_iter(0..self.lines.len())).unwrap_or_default()
    }

    pub fn named(&self, name: &str) -> Option<Setup> {
        self.keeping(&self.kept_by(name)?)
    }

    /// The lines that a setup's name keeps.
    pub fn kept_by(&self, name: &str) -> Option<Vec<usize>> {
        let stretch = |text: &str| {
            let (first, last) = text.split_once('-').unwrap_or((text, text));
            Some(first.parse().ok()?..=last.parse().ok().filter(|last| *last < self.lines.len())?)
        };
        let stretches: Option<Vec<_>> = name.strip_prefix('+')?.split_terminator('.').map(stretch).collect();
        Some(stretches?.into_iter().flatten().collect())
    }

    /// `None` if a file is left with fewer lines than its template allows.
    pub fn keeping(&self, kept: &[usize]) -> Option<Setup> {
        let file = |(name, head): (&String, &Option<String>)| {
            let lines: Vec<String> = kept
                .iter()
                .map(|at| &self.lines[*at])
                .filter(|line| line.0 == *name)
                .map(|line| line.1.clone())
                .collect();
            let head = head.as_ref().map(|head| head.replace("{lines}", &lines.len().to_string()));
            let is_long_enough = lines.len() >= self.fewest.get(name).copied().unwrap_or(0);
            let text: String = head.into_iter().chain(lines).map(|line| line + "\n").collect();
            is_long_enough.then(|| DataFile { path: name.clone(), bytes: text.into_bytes() })
        };
        let stretches = kept.chunk_by(|a, b| a + 1 == *b).map(|stretch| match stretch {
            [first, .., last] => format!("{first}-{last}"),
            _ => stretch[0].to_string(),
        });
        Some(Setup {
            name: format!("+{}", stretches.collect::<Vec<_>>().join(".")),
            args: self.args.clone(),
            files: self.heads.iter().map(file).collect::<Option<_>>()?,
            ..Setup::default()
        })
    }
}
