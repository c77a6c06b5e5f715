//! Loads and validates a lab folder. The built-in labs are embedded folders, read by the same code.

pub mod draft;
pub mod folder;
mod handout;
mod hints;
pub mod import;
pub mod marker;
mod prices;
mod reference;
pub mod schema;
mod settings;
mod starter;

use anyhow::Result;

pub use self::handout::COPY_SEED;
pub use self::hints::Fixes;
use self::hints::Hints;
pub use self::reference::ReferenceGame;
use self::settings::LabFile;
use crate::base::text;
use crate::examiners::{self, Panel, ReferenceForm};
use crate::judge::{Plan, ReferenceSource, Selection};
use crate::lang::{self, Language};
use crate::model::folder::{Folder, SETTINGS_FILE};
use crate::model::late::LatePolicy;
use crate::model::limits::Explore;
use crate::model::points::Points;
use crate::model::result::Graded;
use crate::model::rewording::Rewording;
use crate::model::rubric::{HandItem, Rubric};
use crate::model::source::DataFile;
use crate::model::subject::Runner;
use crate::reference::Dialogue;

pub struct Lab {
    pub name: String,
    pub languages: Vec<&'static dyn Language>,
    pub lang: lang::Settings,
    pub explore: Explore,
    pub hints: Hints,
    pub rubric: Rubric,
    /// The rubric's items that no program can judge. Their points come on top of [`Self::max_score`].
    pub by_hand: Vec<HandItem>,
    pub late: Option<LatePolicy>,
    pub rewordings: Vec<Rewording>,
    pub panel: Panel,
    pub folder: Folder,
}

impl Lab {
    /// `name` is a built-in lab's, or else a folder's.
    pub fn open(name: &str) -> Result<Self> {
        Self::load(Folder::open(name)?)
    }

    pub fn load(folder: Folder) -> Result<Self> {
        let file = folder.toml(SETTINGS_FILE);
        let tables: Vec<&str> = examiners::ALL.iter().map(|plugin| plugin.table).collect();
        let settings: LabFile = file.parse_without(&tables)?;
        settings.validate(&file)?;
        for (key, names) in [(&["provided"][..], &settings.provided), (&["java", "provided"], &settings.java.provided)]
        {
            if let Some(missing) = names.iter().find(|name| !folder.files.contains_key(*name)) {
                let hint = text::suggestion(missing, folder.files.keys().map(String::as_str));
                return Err(file.error_at(key, &format!("the lab folder has no file `{missing}`.{hint}")));
            }
        }
        let panel = Panel::load(examiners::ALL, &folder, &file, &settings.listed_checks())?;
        let rubric = settings.rubric(&file, &panel.checks())?;
        let by_hand = settings.by_hand();
        let LabFile {
            late,
            rewordings,
            name,
            languages,
            provided,
            java,
            c,
            cpp,
            mut python,
            limits,
            explore,
            hints,
            ..
        } = settings;
        let provided = folder.files.iter().filter(|(path, _)| provided.contains(path) || java.provided.contains(path));
        let provided = provided.map(|(path, bytes)| DataFile { path: path.clone(), bytes: bytes.clone() }).collect();
        let wanted = panel.terms.wanted.clone();
        let lacks_prototypes = !wanted.called.is_empty() && wanted.interface.is_none();
        if let Some(language) = languages.iter().find(|language| lacks_prototypes && language.0.is_native()) {
            let problem = format!("functions in {} need a [calls] lab with no Java or Python", language.0.name());
            return Err(file.error_at(&["languages"], &problem));
        }
        let needed = panel.terms.packages.iter().map(|name| (*name).to_owned());
        python.packages.extend(Vec::from_iter(needed.filter(|name| !python.packages.contains(name))));
        if languages.is_empty() && !wanted.only_files {
            let problem = format!("name at least one language: {}", text::alternatives(lang::LanguageName::all()));
            return Err(file.error_at(&["languages"], &problem));
        }
        let lang = lang::Settings { java, c, cpp, python, provided, limits, wanted };
        let languages = languages.into_iter().map(|name| name.0).collect();
        Ok(Self { name, languages, lang, explore, hints, rubric, by_hand, late, rewordings, panel, folder })
    }

    /// Those of the students, and the reference's.
    pub fn needed_languages(&self) -> Vec<&'static dyn Language> {
        let reference = self.folder.reference();
        let is_needed = |language: &&'static dyn Language| {
            self.languages.contains(language) || reference.iter().any(|file| language.compiles(file))
        };
        lang::ALL.iter().copied().filter(is_needed).collect()
    }

    /// Whether a file is source code in one of the lab's languages.
    pub fn accepts(&self, path: &str) -> bool {
        self.languages.iter().any(|language| language.owns(path))
    }

    pub fn max_score(&self) -> Points {
        self.rubric.max_score()
    }

    pub fn is_student_copy(&self) -> bool {
        self.panel.student_copy().is_some()
    }

    /// Starts the game of a Nim lab with a seed.
    pub fn built_in_reference(&self) -> Option<&dyn Fn(u64) -> Box<dyn Dialogue>> {
        let ReferenceForm::BuiltIn(start) = &self.panel.terms.reference else { return None };
        Some(start)
    }

    pub fn reference_command(&self) -> Option<&str> {
        let ReferenceForm::Command(command) = &self.panel.terms.reference else { return None };
        Some(command)
    }

    pub fn has_reference(&self) -> bool {
        !matches!(self.panel.terms.reference, ReferenceForm::Absent)
    }

    pub fn plan<'a>(
        &'a self,
        seed: u64,
        selection: &'a Selection,
        runner: Runner,
        reference: &'a dyn ReferenceSource,
    ) -> Plan<'a> {
        let (lab, class) = (&self.name, &self.lang.java.class);
        Plan {
            lab,
            class,
            rubric: &self.rubric,
            explore: self.explore,
            seed,
            selection,
            left_out: Vec::new(),
            runner,
            reference,
            rewordings: &self.rewordings,
            pardons: &[],
            scouts: false,
            shrinks: true,
        }
    }

    /// The result of a submission that the grader could not grade.
    pub fn error_result(&self, id: &str, seed: u64, error: &anyhow::Error) -> Graded {
        Graded { reason: Some(format!("{error:#}")), ..Graded::blank(id, &self.name, self.max_score(), seed) }
    }
}
