//! All that a class is graded from. It is read before the long part begins, so that whatever is refused is refused at once.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};

use super::gradebook::Gradebook;
use super::gradebook::worksheet::WorksheetRow;
use super::intake::KnownLab;
use super::intake::class::Class;
use super::intake::due::Due;
use super::run::ClassRun;
use super::store::{Cache, Store};
use crate::grade::{Grader, Options};
use crate::lab::Lab;
use crate::sandbox::guards::Sandbox;

pub struct Assignment {
    pub run: ClassRun,
    pub lab: Lab,
    pub class: Class,
    pub gradebook: Option<Gradebook>,
    /// For each student, their row in Moodle's worksheet.
    pub listings: Vec<Option<WorksheetRow>>,
    pub due: Option<Due>,
    pub cache: Cache,
    /// For each student a name that is safe in a link and on every file system.
    pub page_names: Vec<String>,
    /// The guards that programs have to go without.
    pub sandbox_notice: Option<String>,
    pub warnings: Vec<String>,
}

impl Assignment {
    pub fn open(run: ClassRun, lab: Lab) -> Result<Self> {
        let mut class = Class::open(&run.submissions, &run.out)?;
        class.lab = KnownLab::of(&lab, &run.submissions);
        let open_gradebook = |path: &Path| {
            let gradebook = Gradebook::open(path, run.column.as_deref(), &[&lab.name, &lab.lang.java.class])?;
            let overwritten = [&gradebook.upload_name(), "grades.csv"]
                .iter()
                .any(|name| run.out.join(name).canonicalize().ok() == path.canonicalize().ok());
            ensure!(!overwritten, "{} would be overwritten by this run. Move or rename it first", path.display());
            gradebook.with_scale(&run.scale, lab.full_score())
        };
        let gradebook = run.gradebook.as_deref().map(open_gradebook).transpose()?;
        let listings = match &gradebook {
            Some(gradebook) => gradebook.listings(class.layout, &class.students),
            None => vec![None; class.students.len()],
        };
        let due =
            run.due.as_deref().map(str::parse::<Due>).transpose().map_err(|problem| anyhow!("--due: {problem}"))?;
        let sandbox_notice = sandbox(&run, &lab)?.notice;
        let mut warnings: Vec<String> = sandbox_notice.iter().map(|notice| format!("Notice: {notice}.")).collect();
        warnings.extend(lab.panel.terms.warnings.clone());
        if lab.is_student_copy() {
            warnings.push(format!(
                "{} is a student copy, so hidden scenarios were not run and earn nothing. Grade with your own lab folder.",
                run.lab
            ));
        }
        let mut taken = BTreeSet::new();
        let page_names = class.students.iter().map(|student| file_name(&student.id, &mut taken)).collect();
        let cache = Cache::of(&run.out);
        let mut assignment =
            Self { cache, run, lab, class, gradebook, listings, due, page_names, sandbox_notice, warnings };
        assignment.warnings.extend(assignment.check_due()?);
        Ok(assignment)
    }

    /// Whether a deadline has any times to go by.
    pub fn has_times(&self) -> bool {
        self.class.has_times() || self.listings.iter().flatten().any(|listing| listing.time.is_some())
    }

    /// Returns a warning, if there is reason for one.
    fn check_due(&self) -> Result<Option<String>> {
        let Some(due) = &self.due else { return Ok(None) };
        if !self.has_times() {
            return Ok(Some("--due has no effect: this download does not say when its files were handed in.".into()));
        }
        let Some(zone) = &due.unknown_zone else { return Ok(None) };
        ensure!(
            !self.class.has_zoned_times(),
            "TZ is `{zone}`, which is no known time zone. Correct it, or give --due an offset, as in 2026-02-03T23:59-05:00"
        );
        Ok(Some(format!(
            "TZ is `{zone}`, which is no known time zone. --due is read on the LMS's own clock all the same."
        )))
    }

    pub fn store(&self) -> Result<Store> {
        let ids: Vec<&str> = self.class.students.iter().map(|student| student.id.as_str()).collect();
        Store::open(&self.run.out, &self.lab.name, &ids, self.gradebook.as_ref().map(Gradebook::upload_name).as_deref())
    }

    pub fn grader(&self, jobs: usize) -> Result<Grader<'_>> {
        let options = Options { seed: self.run.seed, jobs, ..Options::default() };
        Grader::new(&self.lab, options, sandbox(&self.run, &self.lab)?)
    }

    /// A student's place in the class.
    pub fn place_of(&self, id: &str) -> Option<usize> {
        self.class.students.binary_search_by(|student| student.id.as_str().cmp(id)).ok()
    }
}

fn sandbox(run: &ClassRun, lab: &Lab) -> Result<Sandbox> {
    let private = [Some(&run.submissions), Some(&run.out), run.gradebook.as_ref(), lab.folder.path.as_ref()];
    Sandbox::new(run.sandbox_mode()?, &private.into_iter().flatten().map(PathBuf::as_path).collect::<Vec<_>>())
}

/// A name that is safe in a link and on every file system, and that no other student has.
fn file_name(id: &str, taken: &mut BTreeSet<String>) -> String {
    let mut name: String =
        id.chars().take(60).map(|c| if c.is_ascii_alphanumeric() || "-_.".contains(c) { c } else { '_' }).collect();
    let device = name.split('.').next().unwrap_or("").trim_end_matches(|c: char| c.is_ascii_digit()).to_lowercase();
    if name != id
        || name.starts_with(['.', '-'])
        || ["con", "prn", "aux", "nul", "com", "lpt"].contains(&device.as_str())
        || !taken.insert(name.to_lowercase())
    {
        name = format!(
            "{}_{}",
            name.replace('.', "_").trim_start_matches('-'),
            &blake3::hash(id.as_bytes()).to_hex()[..8]
        );
    }
    name
}
