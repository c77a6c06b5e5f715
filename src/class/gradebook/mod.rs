//! Turns the instructor's own gradebook export into the file to upload.

mod claims;
mod columns;
mod feedback;
mod importer;
mod roster;
mod scale;
pub mod worksheet;

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use self::columns::{Columns, GradeColumn};
use self::roster::Roster;
use self::scale::Scale;
use self::worksheet::{Worksheet, WorksheetRow};
use crate::class::intake::class::Student;
use crate::class::intake::lms::Layout;
use crate::class::table::{Table, TableRow};
use crate::class::{store, table};
use crate::model::points::Points;

pub struct Gradebook {
    layout: Layout,
    table: Table,
    columns: Columns,
    assignment: GradeColumn,
    scale: Option<Scale>,
    extension: String,
}

/// One submission's outcome, as a gradebook needs it.
pub struct GradeEntry<'a> {
    /// In the class.
    pub place: usize,
    pub student: &'a Student,
    /// `None` while it awaits review, or after an error.
    pub score: Option<Points>,
    pub feedback: &'a [String],
    /// Who the instructor says that this is.
    pub mapped: Vec<String>,
}

impl GradeEntry<'_> {
    fn who(&self) -> String {
        self.student.who()
    }
}

/// What went into the upload, and who is not in it.
#[derive(Default, Serialize)]
pub struct Upload {
    pub file: String,
    pub lms: String,
    pub column: String,
    pub grades: usize,
    pub unmatched: Vec<String>,
    pub ambiguous: Vec<String>,
    pub no_score: Vec<String>,
    pub sent_nothing: Vec<String>,
    pub warnings: Vec<String>,
    /// The places of the students who have no row of their own.
    #[serde(skip)]
    pub unplaced: BTreeSet<usize>,
    /// The id and description of each row that no submission has for sure.
    #[serde(skip)]
    pub free_rows: Vec<(String, String)>,
}

impl Upload {
    /// What the LMS needs that one would not expect.
    pub fn advice(&self) -> Option<&'static str> {
        let moodle =
            "Upload the worksheet before feedback.zip. The other way round, Moodle skips its rows as out of date.";
        (self.lms == Layout::Moodle.to_string()).then_some(moodle)
    }

    /// Each list that has anyone in it, under a heading that says what to do.
    pub fn lists(&self) -> Vec<(&'static str, &[String])> {
        let lists = [
            (
                "Not found in the gradebook; match them in nimgrade review, or give their gradebook_id in adjustments.csv",
                &self.unmatched,
            ),
            (
                "Ambiguous; match them in nimgrade review, or give their gradebook_id in adjustments.csv",
                &self.ambiguous,
            ),
            ("No score yet, so left out of the upload", &self.no_score),
            ("In the gradebook but with no submission, so left out of the upload", &self.sent_nothing),
        ];
        lists
            .into_iter()
            .filter(|(_, list)| !list.is_empty())
            .map(|(heading, list)| (heading, list.as_slice()))
            .collect()
    }
}

impl Gradebook {
    /// `lab_names` are words that the lab's column may be called by.
    pub fn open(path: &Path, column: Option<&str>, lab_names: &[&str]) -> Result<Self> {
        let table = Table::read(path, |header, rows| columns::recognise(header, rows).is_some())?;
        let found = table.and_then(|table| Some((columns::recognise(&table.header, &table.rows)?, table)));
        let (layout, table) = found.with_context(|| {
            format!(
                "{} has no header row that nimgrade knows. It reads Canvas's gradebook export (Student, ID, Section), Moodle's grading worksheet \
                 (Identifier, Grade), Blackboard's Grade Center download (Username) and Brightspace's grades export (OrgDefinedId or Username, End-of-Line Indicator)",
                path.display()
            )
        })?;
        table.rows.iter().try_for_each(|row| table.check_width(row))?;
        let columns = Columns::of(layout, &table)?;
        // A worksheet is for one assignment, whatever it is called.
        let assignment = columns.choose(&table, column.filter(|_| layout != Layout::Moodle), lab_names)?;
        let extension = path.extension().map_or("csv".into(), |extension| extension.to_string_lossy().to_lowercase());
        Ok(Self { layout, table, columns, assignment, scale: None, extension })
    }

    /// `thresholds` are the scores at which the words of the gradebook's scale begin, if it has one.
    pub fn with_scale(mut self, thresholds: &[f64], max_score: Points) -> Result<Self> {
        let (file, words) = (&self.table.file, &self.columns.scale);
        if words.is_empty() {
            ensure!(thresholds.is_empty(), "--scale is for a Moodle worksheet with a scale, but {file} takes points");
        } else {
            self.scale = Some(Scale::new(file, words, thresholds, max_score)?);
        }
        Ok(self)
    }

    /// Tells whether anybody in the gradebook goes by an id or a name.
    pub fn knows(&self) -> impl Fn(&str) -> bool {
        let roster = self.roster();
        move |id| !roster.called(id).is_empty()
    }

    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// For each student, what Moodle's worksheet tells of when their work came. Other gradebooks tell nothing.
    pub fn listings(&self, download: Layout, students: &[Student]) -> Vec<Option<WorksheetRow>> {
        if self.layout != Layout::Moodle {
            return vec![None; students.len()];
        }
        let (roster, worksheet) = (self.roster(), Worksheet::of(&self.table));
        let listing = |student: &Student| {
            // The members of a group share their hand-in, and so its status.
            let rows = roster.candidates(download, student, &[]).into_iter().find(|rows| rows.len() == 1)?;
            worksheet.listing(roster.rows[*rows.first()?])
        };
        students.iter().map(listing).collect()
    }

    fn roster(&self) -> Roster<'_> {
        let is_student = |row: &&TableRow| self.columns.all_ids().any(|column| !row.cell(column).is_empty());
        let rows = self.table.rows.iter().filter(|row| !columns::is_canvas_points_row(row)).filter(is_student);
        Roster::new(self.layout, &self.columns, &rows.collect::<Vec<_>>())
    }

    pub fn upload_name(&self) -> String {
        format!("{}.{}", store::UPLOAD, self.extension)
    }

    /// Only who is not found, and the rows that they could be.
    pub fn match_up(&self, download: Layout, marks: &[GradeEntry<'_>]) -> Upload {
        let mut upload = Upload::default();
        claims::settle(&self.roster(), download, marks, &mut upload);
        upload
    }

    /// Only students with a score get a row: to some LMSs an empty cell means "erase".
    pub fn fill(&self, download: Layout, marks: &[GradeEntry<'_>], max_score: Points) -> Result<(Vec<u8>, Upload)> {
        let roster = self.roster();
        let column = self.table.header.cell(self.assignment.column).to_owned();
        let mut upload = Upload { file: self.upload_name(), lms: self.layout.to_string(), column, ..Upload::default() };
        let points = self.assignment.points.filter(|points| *points > 0.0);
        if points.is_none() && self.scale.is_none() {
            upload.warnings.push(format!(
                "{} does not say how many points `{}` has, so scores are out of {max_score}.",
                self.table.file, self.assignment.title
            ));
        }
        let points = points.unwrap_or(max_score.value());

        let header = self.upload_header(&mut upload.warnings);
        let mut kept = Vec::from_iter(self.kept_columns());
        kept.sort_by_key(|column| importer::rank(self.layout, &header[*column]));
        let narrow = |cells: &[String]| {
            kept.iter().map(|column| cells.get(*column).cloned().unwrap_or_default()).collect::<Vec<_>>()
        };
        let mut lines = vec![narrow(&header)];
        lines.extend(self.table.rows.iter().filter(|row| columns::is_canvas_points_row(row)).map(|row| {
            let mut line = narrow(&row.cells);
            // Canvas looks for the row's name in its first cell.
            let named = line.iter().position(|cell| table::key(cell) == "points possible");
            line.swap(0, named.unwrap_or(0));
            line
        }));
        for (row, mark) in claims::settle(&roster, download, marks, &mut upload) {
            let Some(score) = mark.score else {
                upload.no_score.push(mark.who());
                continue;
            };
            if ["ex", "excused", "exempt"].contains(&row.cell(self.assignment.column).to_lowercase().as_str()) {
                upload.warnings.push(format!("{} is excused in the gradebook, and is left so.", mark.who()));
                continue;
            }
            let mut grade = score.value() / max_score.value() * points;
            if grade > points && self.layout == Layout::Moodle && self.scale.is_none() {
                let warning = format!("{} gets {points}, since Moodle skips a grade above the maximum.", mark.who());
                upload.warnings.push(warning);
                grade = points;
            }
            let grade = self.scale.as_ref().map_or_else(|| self.spell(grade), |scale| scale.word_for(score).to_owned());
            lines.push(narrow(&self.filled_in(row, grade, mark.feedback)));
            upload.grades += 1;
        }
        if self.layout == Layout::Brightspace && self.table.column(&["end-of-line indicator"]).is_none() {
            for (index, line) in lines.iter_mut().enumerate() {
                line.push(if index == 0 { "End-of-Line Indicator" } else { "#" }.to_owned());
            }
        }
        let form = importer::form(self.layout, self.table.form());
        Ok((self.table.write(&lines, form, self.layout == Layout::Blackboard)?, upload))
    }

    fn upload_header(&self, warnings: &mut Vec<String>) -> Vec<String> {
        let cells = self.table.header.cells.iter();
        let mut header: Vec<String> = cells.map(|cell| importer::header(self.layout, cell.trim())).collect();
        let own = &mut header[self.assignment.column];
        if self.assignment.number.is_some() {
            *own = importer::without_reserved_words(self.layout, own.clone());
        }
        if let Some(words) = importer::reserved_words(self.layout, own) {
            warnings.push(format!(
                "Canvas will pass over the column `{own}`, since it holds the words {words}. \
                 Export the gradebook again, so that the column has its number."
            ));
        }
        header
    }

    /// Blackboard's feedback columns belong to the one assignment before them.
    fn feedback_column(&self) -> Option<usize> {
        self.columns.feedback.filter(|_| self.columns.assignments.len() == 1)
    }

    fn kept_columns(&self) -> BTreeSet<usize> {
        let feedback = self.feedback_column();
        let own = [Some(self.assignment.column), feedback, feedback.and(self.columns.feedback_format)];
        self.columns.required.iter().copied().chain(own.into_iter().flatten()).collect()
    }

    fn filled_in(&self, row: &TableRow, grade: String, lines: &[String]) -> Vec<String> {
        let mut cells: Vec<String> =
            (0..self.table.header.cells.len()).map(|column| row.cell(column).to_owned()).collect();
        for column in self.columns.all_ids() {
            cells[column] = table::without_decimal(row.cell(column)).to_owned();
        }
        cells[self.assignment.column] = grade;
        if let Some(column) = self.feedback_column() {
            cells[column] = feedback::merge(&cells[column], lines);
            self.columns.feedback_format.into_iter().for_each(|column| cells[column] = "SMART_TEXT".to_owned());
        }
        cells
    }

    /// With the decimal mark that the export uses, or failing that the one its separator suggests.
    fn spell(&self, grade: f64) -> String {
        let decimal = |cell: &String| {
            let (whole, fraction) = cell.trim().split_once([',', '.'])?;
            (whole.parse::<u32>().is_ok() && fraction.len() <= 2 && fraction.parse::<u32>().is_ok())
                .then(|| cell.contains(','))
        };
        let comma =
            self.table.rows.iter().flat_map(|row| row.cells.iter().skip(self.assignment.column)).find_map(decimal);
        let text = Points::from(grade).to_string();
        if comma.unwrap_or(self.table.separator == b';') { text.replace('.', ",") } else { text }
    }
}
