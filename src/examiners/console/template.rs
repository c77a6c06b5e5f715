//! Generates the arguments and files of a run from a template in lab.toml.

use std::collections::BTreeMap;

use anyhow::Result;
use fastrand::Rng;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::setup::{Setup, validate_names};
use crate::base::text;
use crate::base::toml_file::TomlFile;
use crate::judge::text::mark::blanks_in;
use crate::judge::values::draw;
use crate::judge::values::range::NumberRange;
use crate::model::input::Input;
use crate::model::source::DataFile;

const MOST_GENERATED_LINES: usize = 1000;
/// A run keeps at least so many values of a blank whose values must differ on a line.
const FEWEST_DISTINCT: usize = 3;
const TRIES_FOR_DISTINCT: usize = 50;
/// One file in so many has its least length, as many its greatest, and as many any. The rest lean to the short side.
const FILES_PER_EXTREME: usize = 12;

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
    fn lengths(&self) -> Option<std::ops::RangeInclusive<usize>> {
        NumberRange::parse_counts(&self.lines, MOST_GENERATED_LINES)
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
            let bad_range = draw::ranges(&blank.values).err();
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

    /// `constants` are the numbers in the reference.
    pub fn fill(&self, constants: &[f64], seed: u64) -> Filled {
        let mut filler = Filler::new(&self.values, constants, seed);
        let args = self.args.iter().map(|arg| filler.fill(arg.spelling())).collect();
        let mut filled = Filled { seed, args, heads: BTreeMap::new(), lines: Vec::new(), fewest: BTreeMap::new() };
        for file in &self.files {
            let lengths = file.lengths().unwrap_or(0..=0);
            filled.fewest.insert(file.name.clone(), *lengths.start());
            filled.heads.insert(file.name.clone(), file.head.as_ref().map(|head| filler.fill(head)));
            for _ in 0..filler.length(*lengths.start() as i64, *lengths.end() as i64) {
                filled.lines.push((file.name.clone(), filler.fill(&file.line)));
            }
        }
        filled
    }
}

struct Filler<'a> {
    rng: Rng,
    constants: &'a [f64],
    /// Each with the values that this run keeps to, which makes ties and repeats likely, and the numbers drawn so far.
    blanks: Vec<(&'a Blank, Vec<Input>, Vec<f64>)>,
}

impl<'a> Filler<'a> {
    fn new(all: &'a [Blank], constants: &'a [f64], seed: u64) -> Self {
        let (mut rng, mut blanks) = (Rng::with_seed(seed), Vec::new());
        for blank in all {
            let mut values = blank.values.clone();
            rng.shuffle(&mut values);
            values.truncate(rng.usize(1..=values.len()).max(if blank.distinct { FEWEST_DISTINCT } else { 1 }));
            blanks.push((blank, values, Vec::new()));
        }
        Self { rng, constants, blanks }
    }

    fn fill(&mut self, pattern: &str) -> String {
        let mut line = pattern.to_owned();
        for (blank, values, earlier) in &mut self.blanks {
            let (spelling, mut used) = (format!("{{{}}}", blank.name), Vec::new());
            for _ in pattern.matches(&spelling) {
                let mut tries =
                    (0..TRIES_FOR_DISTINCT).map(|_| draw::typed(&mut self.rng, values, self.constants, earlier));
                let value = tries.find(|value| !blank.distinct || !used.contains(value)).unwrap_or_default();
                line = line.replacen(&spelling, &value, 1);
                earlier.extend(value.parse::<f64>());
                used.push(value);
            }
        }
        line
    }

    fn length(&mut self, least: i64, most: i64) -> i64 {
        let (one, other) = (self.rng.i64(least..=most), self.rng.i64(least..=most));
        match self.rng.usize(..FILES_PER_EXTREME) {
            0 => least,
            1 => most,
            2 => one,
            _ => one.min(other),
        }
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
