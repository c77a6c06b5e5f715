//! A lab's `[suite]`.

use anyhow::Result;
use schemars::JsonSchema;
use serde::Deserialize;
use wildmatch::WildMatch;

use crate::base::toml_file::TomlFile;
use crate::lang;
use crate::lang::suite::Framework;

pub const TABLE: &str = "suite";
/// The check of a test that no group claims.
pub const USUAL_CHECK: &str = "tests";
const MOST_MUTANTS: usize = 100;

/// The course's own tests, which are in the lab's folder `tests`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
#[schemars(rename = "SuiteSettings")]
pub struct Settings {
    /// The tests themselves tell it if it is left out.
    pub framework: Option<Framework>,
    /// A shell command that runs the tests of any other framework.
    pub command: Option<String>,
    /// The JUnit XML that the command writes. It may hold `*`.
    pub report: String,
    /// Where the tests lie while they run, from the top of the solution.
    pub folder: String,
    /// For each of its keys, the first group that has it and fits a test counts.
    pub groups: Vec<Group>,
    /// How many faulty versions the check `own-tests` makes, if the lab has no folder `faulty`.
    pub mutants: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            framework: None,
            command: None,
            report: "report.xml".into(),
            folder: ".".into(),
            groups: Vec::new(),
            mutants: 12,
        }
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "TestGroup")]
pub struct Group {
    /// The name of a file, a class or a test, such as `CardTest.topsUp`. It may hold `*`.
    pub tests: String,
    /// The rubric's check that they earn.
    pub check: Option<String>,
    /// What each counts for within its check.
    pub weight: Option<f64>,
    /// Keeps their names, code and messages out of all that students see.
    #[serde(default)]
    pub hidden: bool,
}

impl Group {
    /// The pattern stands for whole parts of the dotted name, with or without its parameters.
    pub fn fits(&self, id: &str) -> bool {
        let pattern = WildMatch::new(&format!("*.{}.*", self.tests.replace("::", ".").replace(".py.", ".")));
        [id, id.split('[').next().unwrap_or(id)].iter().any(|name| pattern.matches(&format!(".{name}.")))
    }
}

impl Settings {
    pub fn read(file: &TomlFile) -> Result<Self> {
        let settings: Self = file.parse_table(TABLE)?;
        let refuse = |key: &str, problem: &str| Err(file.error_at(&[TABLE, key], problem));
        if settings.framework.is_some() && settings.command.is_some() {
            return refuse("command", "give either `framework` or `command`");
        }
        if !lang::is_inside(&settings.folder) {
            return refuse("folder", "`folder` must lie inside the solution, as `tests` or `.` does");
        }
        if !(1..=MOST_MUTANTS).contains(&settings.mutants) {
            return refuse("mutants", &format!("`mutants` must be between 1 and {MOST_MUTANTS}"));
        }
        if settings.groups.iter().filter_map(|group| group.weight).any(|weight| !(0.0..f64::MAX).contains(&weight)) {
            return refuse("groups", "a `weight` must be at least 0");
        }
        Ok(settings)
    }

    fn groups_of<'a>(&'a self, id: &'a str) -> impl Iterator<Item = &'a Group> {
        self.groups.iter().filter(|group| group.fits(id))
    }

    pub fn check_of<'a>(&'a self, id: &'a str) -> &'a str {
        self.groups_of(id).find_map(|group| group.check.as_deref()).unwrap_or(USUAL_CHECK)
    }

    pub fn weight_of(&self, id: &str) -> Option<f64> {
        self.groups_of(id).find_map(|group| group.weight)
    }

    pub fn hides(&self, id: &str) -> bool {
        self.groups_of(id).any(|group| group.hidden)
    }

    /// Where a file of the lab's `tests` lies while they run.
    pub fn place_of(&self, path: &str) -> String {
        let parts = self.folder.split('/').filter(|part| !["", "."].contains(part));
        Vec::from_iter(parts.chain([path])).join("/")
    }
}
