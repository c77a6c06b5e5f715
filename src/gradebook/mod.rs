//! Turns the instructor's own gradebook export into the file to upload.

mod columns;
mod roster;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result};
use askama::filters::{Html, escape};
use serde::Serialize;

use self::columns::{Assignment, Columns};
use self::roster::Roster;
use crate::intake::class::Student;
use crate::intake::lms::Layout;
use crate::points::Points;
use crate::table::{Row, Table};
use crate::text;

/// Feedback begins with this: no spreadsheet takes it for a formula, and a later run can replace it.
const FEEDBACK_MARK: &str = "<p>Autograder:";

pub struct Gradebook {
    layout: Layout,
    table: Table,
    columns: Columns,
    assignment: Assignment,
    extension: String,
}

/// One submission's outcome, as a gradebook needs it.
pub struct Mark<'a> {
    pub student: &'a Student,
    /// `None` while it awaits review, or after an error.
    pub score: Option<Points>,
    pub feedback: &'a [String],
    /// From the adjustments file.
    pub mapped: Vec<String>,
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
}

impl Upload {
    /// Each list that has anyone in it, under a heading that says what to do.
    pub fn lists(&self) -> Vec<(&'static str, &[String])> {
        let lists = [
            ("Not found in the gradebook; give their gradebook_id in adjustments.csv", &self.unmatched),
            ("Ambiguous; give their gradebook_id in adjustments.csv", &self.ambiguous),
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
        Ok(Self { layout, table, columns, assignment, extension })
    }

    pub fn upload_name(&self) -> String {
        format!("gradebook-upload.{}", self.extension)
    }

    /// Only students with a score get a row: to some LMSs an empty cell means "erase".
    pub fn fill(&self, download: Layout, marks: &[Mark<'_>], max_score: Points) -> Result<(Vec<u8>, Upload)> {
        let is_student = |row: &&Row| {
            self.columns.own_id.iter().chain(&self.columns.ids).any(|column| !row.cell(*column).is_empty())
        };
        let rows: Vec<&Row> =
            self.table.rows.iter().filter(|row| !columns::is_canvas_points_row(row)).filter(is_student).collect();
        let roster = Roster::new(self.layout, &self.columns, &rows);
        let column = self.table.header.cell(self.assignment.column).to_owned();
        let mut upload = Upload { file: self.upload_name(), lms: self.layout.to_string(), column, ..Upload::default() };
        let points = self.assignment.points.filter(|points| *points > 0.0).unwrap_or_else(|| {
            upload.warnings.push(format!(
                "{} does not say how many points `{}` has, so scores are out of {max_score}.",
                self.table.file, self.assignment.title
            ));
            max_score.value()
        });

        let who = |mark: &Mark<'_>| {
            mark.student
                .name
                .as_ref()
                .map_or_else(|| mark.student.id.clone(), |name| format!("{name} ({})", mark.student.id))
        };
        let (mut claims, mut mentioned) = (BTreeMap::<usize, Vec<&Mark<'_>>>::new(), BTreeSet::new());
        for mark in marks {
            for found in roster.candidates(download, mark.student, &mark.mapped) {
                match found.iter().copied().collect::<Vec<_>>()[..] {
                    [] => upload.unmatched.push(who(mark)),
                    [row] => claims.entry(row).or_default().push(mark),
                    _ => upload.ambiguous.push(format!(
                        "{} could be {}",
                        who(mark),
                        found.iter().map(|row| roster.describe(*row)).collect::<Vec<_>>().join(" or ")
                    )),
                }
                mentioned.extend(found);
            }
        }
        upload.sent_nothing = (0..rows.len())
            .filter(|row| !mentioned.contains(row) && !roster.is_test_student(*row))
            .map(|row| roster.describe(row))
            .collect();

        let mut kept: BTreeSet<usize> = self.columns.required.iter().copied().chain([self.assignment.column]).collect();
        // Blackboard's feedback columns belong to the one assignment before them.
        let feedback = self.columns.feedback.filter(|_| self.columns.assignments.len() == 1);
        kept.extend(feedback.into_iter().chain(feedback.and(self.columns.feedback_format)));
        let narrow = |cells: &[String]| {
            kept.iter().map(|column| cells.get(*column).cloned().unwrap_or_default()).collect::<Vec<_>>()
        };
        let header: Vec<String> =
            self.table.header.cells.iter().map(|cell| columns::as_the_lms_spells(self.layout, cell.trim())).collect();
        let mut lines = vec![narrow(&header)];
        lines.extend(
            self.table.rows.iter().filter(|row| columns::is_canvas_points_row(row)).map(|row| narrow(&row.cells)),
        );
        for (row, mut claimants) in claims {
            claimants.dedup_by_key(|mark| &mark.student.id);
            if claimants.iter().any(|mark| !mark.mapped.is_empty()) && claimants.len() > 1 {
                upload.unmatched.extend(claimants.extract_if(.., |mark| mark.mapped.is_empty()).map(who));
            }
            let [mark] = claimants[..] else {
                upload.ambiguous.push(format!(
                    "{} all match {}",
                    text::list(claimants.iter().map(|mark| who(mark))),
                    roster.describe(row)
                ));
                continue;
            };
            let Some(score) = mark.score else {
                upload.no_score.push(who(mark));
                continue;
            };
            if ["ex", "excused", "exempt"].contains(&rows[row].cell(self.assignment.column).to_lowercase().as_str()) {
                upload.warnings.push(format!("{} is excused in the gradebook, and is left so.", who(mark)));
                continue;
            }
            let mut grade = score.value() / max_score.value() * points;
            if grade > points && self.layout == Layout::Moodle {
                upload
                    .warnings
                    .push(format!("{} gets {points}, since Moodle skips a grade above the maximum.", who(mark)));
                grade = points;
            }
            let mut cells: Vec<String> =
                (0..self.table.header.cells.len()).map(|column| rows[row].cell(column).to_owned()).collect();
            for column in self.columns.own_id.iter().chain(&self.columns.ids) {
                let whole =
                    cells[*column].strip_suffix(".0").filter(|whole| whole.parse::<u64>().is_ok()).map(str::len);
                cells[*column].truncate(whole.unwrap_or(usize::MAX));
            }
            cells[self.assignment.column] = self.spell(grade);
            if let Some(column) = feedback {
                cells[column] = feedback_html(&cells[column], mark.feedback);
                self.columns.feedback_format.into_iter().for_each(|column| cells[column] = "SMART_TEXT".to_owned());
            }
            lines.push(narrow(&cells));
            upload.grades += 1;
        }
        if self.layout == Layout::Brightspace && self.table.column(&["end-of-line indicator"]).is_none() {
            lines
                .iter_mut()
                .enumerate()
                .for_each(|(index, line)| line.push(if index == 0 { "End-of-Line Indicator" } else { "#" }.to_owned()));
        }
        Ok((self.table.write_alike(&lines, self.layout == Layout::Blackboard)?, upload))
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

/// Keeps whatever the instructor wrote there, and replaces only the grader's own earlier words.
fn feedback_html(existing: &str, lines: &[String]) -> String {
    let (before, ours) = existing.split_once(FEEDBACK_MARK).unwrap_or((existing, ""));
    let after = ours.split_once("</p>").map_or("", |(_, after)| after);
    let escaped = |line: &String| escape(text::one_line(line), Html).map(|safe| safe.to_string()).unwrap_or_default();
    // PHP's CSV reader takes a backslash before a quote for an escape.
    let ours = lines.iter().map(escaped).collect::<Vec<_>>().join("<br>").replace('\\', "&#92;");
    format!("{before}{FEEDBACK_MARK} {ours}</p>{after}")
}
