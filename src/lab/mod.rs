//! Loads and validates a lab folder. The built-in labs are embedded folders, read by the same code.

pub mod check;
pub mod console;
pub mod folder;
mod handout;
pub mod marker;
pub mod matches;
mod scenario;
pub mod schema;
pub mod script;
pub mod settings;
mod starter;
pub mod stones;
mod template;
pub mod toml_file;

use std::sync::Arc;

use anyhow::Result;

use self::console::{ConsoleLab, Frozen};
use self::folder::{Folder, SETTINGS_FILE};
pub use self::scenario::{Heading, Scenario, Typed};
use self::script::Script;
use self::settings::{Category, Explore, Java, LabFile, Language, Limits, Style};
use crate::points::Points;
use crate::text;

pub struct Lab {
    pub name: String,
    pub languages: Vec<Language>,
    pub java: Java,
    pub limits: Limits,
    pub explore: Explore,
    pub style: Style,
    pub rubric: Vec<Category>,
    pub kind: Kind,
    pub folder: Folder,
    /// Scenarios that were written for other rules, and what becomes of them.
    pub misfits: Vec<String>,
}

pub enum Kind {
    Stones(StonesLab),
    Matches(MatchesLab),
    Console(ConsoleLab),
}

pub struct MatchesLab {
    pub settings: Arc<matches::Settings>,
    pub scenarios: Vec<Scenario<matches::Script>>,
}

pub struct StonesLab {
    pub settings: Arc<stones::Settings>,
    pub scenarios: Vec<Scenario<Script>>,
}

impl Lab {
    /// `name` is a built-in lab's, or else a folder's.
    pub fn open(name: &str) -> Result<Self> {
        Self::load(Folder::open(name)?)
    }

    pub fn load(folder: Folder) -> Result<Self> {
        let file = folder.toml(SETTINGS_FILE);
        let mut settings: LabFile = file.parse()?;
        settings.validate(&file)?;
        if let Some(missing) = settings.java.provided.iter().find(|name| !folder.files.contains_key(*name)) {
            let hint = text::suggestion(missing, folder.files.keys().map(String::as_str));
            return Err(file.error_near("provided", &format!("the lab folder has no file `{missing}`.{hint}")));
        }
        let mut misfits = Vec::new();
        let kind = match (settings.stones.take(), settings.matches.take(), settings.console.take()) {
            (Some(stones), None, None) => {
                stones.validate(&file)?;
                settings.validate_rubric(&file, check::STONES)?;
                let mut scenarios = scenario::load_all(&folder, |name, file| script::load(name, file, &stones.rules))?;
                misfits = script::adapt(&mut scenarios, &stones.rules);
                Kind::Stones(StonesLab { settings: Arc::new(stones), scenarios })
            }
            (None, Some(matches), None) => {
                matches.validate(&file)?;
                settings.validate_rubric(&file, &[check::CLASS, check::PROCEDURE].concat())?;
                Kind::Matches(MatchesLab {
                    settings: Arc::new(matches),
                    scenarios: scenario::load_all(&folder, matches::load)?,
                })
            }
            (None, None, Some(console)) => {
                let lab = ConsoleLab::new(console, scenario::load_all(&folder, console::load)?, &folder, &file)?;
                // A group may be in the rubric before its scenarios are recorded; `lab verify` names those.
                let listed: Vec<&str> =
                    settings.rubric.iter().flat_map(|category| category.checks.keys()).map(String::as_str).collect();
                settings.validate_rubric(&file, &listed)?;
                if let Some(scenario) =
                    lab.scenarios.iter().find(|scenario| !listed.contains(&scenario.script.group.as_str()))
                {
                    let group = &scenario.script.group;
                    let problem = format!(
                        "scenario {} is in group `{group}`, which no category's `checks` names.{}",
                        scenario.name,
                        text::suggestion(group, listed)
                    );
                    return Err(file.error_near("checks", &problem));
                }
                Kind::Console(lab)
            }
            _ => {
                return Err(
                    file.error_near("name", "a lab needs exactly one of the tables [stones], [matches] and [console]")
                );
            }
        };
        let LabFile { name, languages, java, limits, explore, style, rubric, .. } = settings;
        Ok(Self { name, languages, java, limits, explore, style, rubric, kind, folder, misfits })
    }

    pub fn max_score(&self) -> Points {
        self.rubric.iter().map(|category| Points::from(category.points)).sum()
    }

    pub fn grades(&self, check: &str) -> bool {
        self.rubric.iter().any(|category| category.checks.contains_key(check))
    }

    /// The course's own files that end in `suffix`, by name.
    pub fn provided<'a>(&'a self, suffix: &'a str) -> impl Iterator<Item = (&'a str, &'a [u8])> {
        let files = self
            .folder
            .files
            .iter()
            .filter(move |(name, _)| name.ends_with(suffix) && self.java.provided.contains(name));
        files.map(|(name, bytes)| (name.as_str(), bytes.as_slice()))
    }

    /// The method whose results the Java runners report.
    pub fn watched_method(&self) -> Option<&str> {
        match &self.kind {
            Kind::Stones(lab) => Some(&lab.settings.method),
            _ => None,
        }
    }

    pub fn scenarios(&self) -> Vec<Heading<'_>> {
        fn headings<S>(scenarios: &[Scenario<S>]) -> Vec<Heading<'_>> {
            scenarios
                .iter()
                .map(|scenario| Heading { name: &scenario.name, about: &scenario.about, hidden: scenario.hidden })
                .collect()
        }
        match &self.kind {
            Kind::Stones(lab) => headings(&lab.scenarios),
            Kind::Matches(lab) => headings(&lab.scenarios),
            Kind::Console(lab) => headings(&lab.scenarios),
        }
    }

    /// The rubric's checks that a console lab's scenarios can count for.
    pub fn groups(&self) -> impl Iterator<Item = &str> {
        let checks = self.rubric.iter().flat_map(|category| category.checks.keys()).map(String::as_str);
        checks.filter(|name| *name != check::FORMAT && !check::needs_java(name))
    }

    /// What `lab freeze` left in place of a console lab's reference, if this is its copy.
    pub fn student_copy(&self) -> Option<&Frozen> {
        if let Kind::Console(lab) = &self.kind { lab.student_copy() } else { None }
    }

    /// The checks that a student copy has no scenarios for.
    pub fn hidden_groups(&self) -> impl Iterator<Item = &str> {
        self.student_copy().into_iter().flat_map(|frozen| &frozen.hidden_groups).map(String::as_str)
    }
}
