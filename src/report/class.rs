//! Writes all of a class's reports into the output folder, one student at a time.

use std::collections::BTreeSet;
use std::io::Write;

use anyhow::Result;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::summary::Summary;
use super::{csv, feedback, index};
use crate::grade::adjustments::Adjustments;
use crate::grade::class::Outcome;
use crate::grade::result::VERSION;
use crate::gradebook::{Gradebook, Mark, Upload};
use crate::intake::class::Class;
use crate::intake::lms::Layout;
use crate::interrupt;
use crate::lab::Lab;
use crate::store::Store;

pub const INDEX: &str = "index.html";
pub const FEEDBACK_ZIP: &str = "feedback.zip";

pub struct Reports<'a> {
    pub lab: &'a Lab,
    pub class: &'a Class,
    pub store: &'a Store,
    pub gradebook: Option<&'a Gradebook>,
    pub adjustments: Adjustments,
    pub warnings: Vec<String>,
}

pub struct Written {
    pub summaries: Vec<Summary>,
    pub warnings: Vec<String>,
    pub upload: Option<Upload>,
}

impl Reports<'_> {
    pub fn write(mut self, outcomes: &[Outcome]) -> Result<Written> {
        let store = self.store;
        let (mut results, mut archive) = (store.draft("results.json")?, store.draft(FEEDBACK_ZIP)?);
        let mut zip = ZipWriter::new(&mut archive.file);
        let (mut written, mut taken, mut summaries) = (BTreeSet::new(), BTreeSet::new(), Vec::new());
        results.append(format!("{{\"version\": {VERSION}, \"submissions\": [").as_bytes())?;
        for (student, outcome) in self.class.students.iter().zip(outcomes) {
            interrupt::check()?;
            let mut record = outcome.record(student, store)?;
            self.adjustments.apply(&mut record)?;
            results.append(if summaries.is_empty() { b"\n" } else { b",\n" })?;
            results.append(&serde_json::to_vec(&record.result)?)?;

            let name = file_name(&student.id, &mut taken);
            let mut path = format!("feedback/{name}.html");
            let whole = record
                .result
                .findings
                .iter()
                .any(|finding| finding.hidden)
                .then(|| feedback::page(&record))
                .transpose()?;
            record.result = record.result.for_student();
            let page = feedback::page(&record)?;
            store.write(&path, page.as_bytes())?;
            written.insert(path.clone());
            // The index then leads to a page for the instructor alone.
            if let Some(whole) = whole {
                path = format!("instructor/{name}.html");
                store.write(&path, whole.as_bytes())?;
                written.insert(path.clone());
            }
            // A page without a score is not ready for its student.
            if record.result.score.is_some() {
                let entry = match self.class.layout {
                    Layout::Brightspace => format!("{} - feedback.html", outcome.stem),
                    Layout::Canvas | Layout::Moodle | Layout::Blackboard if !outcome.stem.is_empty() => {
                        format!("{}_feedback.html", outcome.stem)
                    }
                    _ => format!("{name}.html"),
                };
                zip.start_file(entry, SimpleFileOptions::default())?;
                zip.write_all(page.as_bytes())?;
            }
            summaries.push(Summary::of(&record, path));
        }
        zip.finish()?;

        let upload = self.gradebook.map(|gradebook| self.fill(gradebook, &summaries)).transpose()?;
        written.extend(upload.iter().map(|upload| upload.file.clone()));
        let mut warnings = self.warnings;
        warnings.extend(
            self.class
                .strays
                .iter()
                .chain(&self.adjustments.warnings)
                .chain(upload.iter().flat_map(|upload| &upload.warnings))
                .cloned(),
        );
        results.append(
            format!(
                "\n], \"warnings\": {}, \"gradebook\": {}}}\n",
                serde_json::to_string(&warnings)?,
                serde_json::to_string(&upload)?
            )
            .as_bytes(),
        )?;
        results.publish()?;
        archive.publish()?;
        store.write("grades.csv", &csv::grades(self.lab, &summaries)?)?;
        store.write(INDEX, index::page(self.lab, &summaries, &warnings, upload.as_ref())?.as_bytes())?;
        self.adjustments.save(store)?;
        store.retire_all_but(&written)?;
        Ok(Written { summaries, warnings, upload })
    }

    fn fill(&self, gradebook: &Gradebook, summaries: &[Summary]) -> Result<Upload> {
        let marks = self.class.students.iter().zip(summaries).map(|(student, summary)| Mark {
            student,
            score: summary.score,
            feedback: &summary.feedback,
            mapped: self.adjustments.gradebook_ids(&student.id),
        });
        let (bytes, upload) = gradebook.fill(self.class.layout, &marks.collect::<Vec<_>>(), self.lab.max_score())?;
        self.store.write(&upload.file, &bytes)?;
        Ok(upload)
    }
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
