//! Tells which LMS an export comes from, and which of its columns are what.

use anyhow::{Result, bail};

use super::scale;
use crate::base::text;
use crate::class::intake::lms::Layout;
use crate::class::table;
use crate::class::table::{Table, TableRow, is_named, key};

const CANVAS_FIXED: [&str; 11] = [
    "student",
    "lastname",
    "firstname",
    "id",
    "sis user id",
    "sis login id",
    "integration id",
    "root account",
    "section",
    "notes",
    "override score",
];

/// A column that can take this lab's grades.
#[derive(Clone)]
pub struct GradeColumn {
    pub column: usize,
    pub title: String,
    /// The LMS's own number for it.
    pub number: Option<String>,
    pub points: Option<f64>,
}

#[derive(Default)]
pub struct Columns {
    /// What the LMS's own download identifies a student by.
    pub own_id: Option<usize>,
    /// Usernames, student numbers and email addresses.
    pub ids: Vec<usize>,
    pub names: Vec<usize>,
    pub group: Option<usize>,
    /// Where a translated worksheet has the group, if it has one.
    pub group_places: Vec<usize>,
    /// The words of a worksheet that is graded on a scale.
    pub scale: Vec<String>,
    /// What the upload must keep.
    pub required: Vec<usize>,
    pub feedback: Option<usize>,
    pub feedback_format: Option<usize>,
    pub assignments: Vec<GradeColumn>,
}

/// `Participant 4711` in any language.
pub fn moodle_id(cell: &str) -> Option<&str> {
    let prefix = cell.trim_end_matches(|c: char| c.is_ascii_digit());
    Some(&cell[prefix.len()..]).filter(|id| !id.is_empty() && prefix.chars().filter(|c| c.is_alphabetic()).count() > 2)
}

fn blackboard_number(cell: &str) -> Option<&str> {
    Some(cell.rsplit_once('|')?.1.trim()).filter(|number| number.parse::<u64>().is_ok())
}

pub fn recognise(header: &TableRow, rows: &[TableRow]) -> Option<Layout> {
    let has = |name: &str| header.cells.iter().any(|cell| is_named(cell, name));
    let translated_moodle = || {
        let dated = header.cells.iter().any(|cell| cell.trim().ends_with(')'));
        dated
            && header.cells.len() >= 5
            && !rows.is_empty()
            && moodle_id(header.cell(0)).is_none()
            && rows.iter().all(|row| moodle_id(row.cell(0)).is_some())
    };
    if header.cells.len() < 2 {
        None
    } else if has("end-of-line indicator") || has("orgdefinedid") {
        Some(Layout::Brightspace)
    } else if has("id") && has("section") && (has("student") || has("lastname")) {
        Some(Layout::Canvas)
    } else if (has("username") && has("last name")) || header.cells.iter().any(|cell| blackboard_number(cell).is_some())
    {
        Some(Layout::Blackboard)
    } else {
        (has("identifier") && has("grade") || translated_moodle()).then_some(Layout::Moodle)
    }
}

/// Canvas's rows that describe the columns rather than a student.
pub fn is_canvas_points_row(row: &TableRow) -> bool {
    row.cells.iter().any(|cell| key(cell) == "points possible")
}

impl Columns {
    pub fn all_ids(&self) -> impl Iterator<Item = usize> {
        self.own_id.into_iter().chain(self.ids.iter().copied())
    }

    pub fn of(layout: Layout, table: &Table) -> Result<Self> {
        let all = |names: &[&str]| names.iter().filter_map(|name| table.column(&[name])).collect::<Vec<_>>();
        let header = || table.header.cells.iter().map(|cell| cell.trim()).enumerate();
        let points = |cell: &str| table::number(cell).ok();
        // The number after `label` in a header such as `Nim [Total Pts: 20 Score]`.
        let points_after = |cell: &str, label: &str| {
            let rest =
                cell.to_lowercase().split_once(label)?.1.trim_start_matches(|c: char| !c.is_ascii_digit()).to_owned();
            points(rest.split(|c: char| !c.is_ascii_digit() && c != '.' && c != ',').next()?)
        };
        let mut columns = Self::default();
        match layout {
            Layout::Canvas => {
                let possible = table.rows.iter().find(|row| is_canvas_points_row(row));
                columns.own_id = table.column(&["id"]);
                (columns.ids, columns.names) = (
                    all(&["sis user id", "sis login id", "integration id"]),
                    all(&["student", "lastname", "firstname"]),
                );
                columns.required = all(&["student", "lastname", "firstname", "id", "section"]);
                for (column, cell) in header().filter(|(_, cell)| !CANVAS_FIXED.iter().any(|name| is_named(cell, name)))
                {
                    let numbered = cell
                        .strip_suffix(')')
                        .and_then(|cell| cell.rsplit_once('('))
                        .filter(|(_, number)| number.parse::<u64>().is_ok());
                    let points = possible.and_then(|row| points(row.cell(column)));
                    if numbered.is_some() || points.is_some() {
                        let title = numbered.map_or(cell, |(title, _)| title.trim()).to_owned();
                        columns.assignments.push(GradeColumn {
                            column,
                            title,
                            number: numbered.map(|(_, number)| number.to_owned()),
                            points,
                        });
                    }
                }
            }
            Layout::Blackboard => {
                // Translated exports keep the order: last name, first name, username.
                columns.own_id = table.column(&["username"]).or(Some(2));
                columns.names =
                    if table.column(&["username"]).is_some() { all(&["last name", "first name"]) } else { vec![0, 1] };
                columns.ids = columns.own_id.into_iter().chain(all(&["student id"])).collect();
                columns.required = columns.own_id.into_iter().collect();
                (columns.feedback, columns.feedback_format) =
                    (table.column(&["feedback to learner"]), table.column(&["feedback format"]));
                for (column, cell) in header().filter(|(_, cell)| {
                    !["total", "weighted total", "overall grade"]
                        .iter()
                        .any(|name| key(cell).starts_with(&format!("{name} [")))
                }) {
                    if let Some(number) = blackboard_number(cell) {
                        let (title, rest) = cell.rsplit_once('[').or(cell.rsplit_once('|')).unwrap_or_default();
                        let points = points_after(rest.split(']').next().unwrap_or(""), ":");
                        columns.assignments.push(GradeColumn {
                            column,
                            title: title.trim().to_owned(),
                            number: Some(number.to_owned()),
                            points,
                        });
                    }
                }
            }
            Layout::Brightspace => {
                columns.ids = all(&["orgdefinedid", "username", "email"]);
                columns.names = all(&["last name", "first name"]);
                columns.required = all(&["orgdefinedid", "username", "end-of-line indicator"]);
                for (column, cell) in header() {
                    if let Some(at) = cell.to_ascii_lowercase().rfind(" points grade") {
                        columns.assignments.push(GradeColumn {
                            column,
                            title: cell[..at].to_owned(),
                            number: None,
                            points: points_after(cell, "maxpoints"),
                        });
                    }
                }
            }
            _ => columns = Self::of_moodle(table)?,
        }
        if columns.required.is_empty() || columns.assignments.is_empty() {
            bail!(
                "{} looks like a {layout} export, but has no column for an assignment's points or none that identifies students. Create the assignment in {layout}, then export again",
                table.file
            );
        }
        Ok(columns)
    }

    /// Moodle translates its headers, but keeps their order: the grade stands before its maximum or scale,
    /// and the grade's date, the last header with brackets, before the feedback.
    fn of_moodle(table: &Table) -> Result<Self> {
        let width = table.header.cells.len();
        let english = table.column(&["identifier"]).is_some() && table.column(&["grade"]).is_some();
        let by_name = |name: &str, by_place: Option<usize>| if english { table.column(&[name]) } else { by_place };
        let constant = |column: &usize| {
            let is_range = |cell: &str| table::number(cell).is_ok() || scale::words(cell).len() > 1;
            table.rows.iter().all(|row| row.cell(*column) == table.rows[0].cell(*column) && is_range(row.cell(*column)))
        };
        let dated = (0..width).find(|column| *column > 3 && table.header.cell(*column).ends_with(')')).unwrap_or(width);
        let place = (3..dated).rfind(constant).or_else(|| (dated..width).find(constant));
        let most = by_name("maximum grade", place).or_else(|| table.column(&["scale"]));
        let modified =
            by_name("last modified (grade)", (0..width).rfind(|column| table.header.cell(*column).ends_with(')')));
        let (Some(id), Some(grade), Some(modified)) =
            (by_name("identifier", Some(0)), by_name("grade", most.map(|most| most - 1)), modified)
        else {
            bail!(
                "{} looks like a Moodle grading worksheet, but lacks the grade or the date of its last change, which Moodle requires",
                table.file
            );
        };
        let points = most.and_then(|most| table.rows.iter().find_map(|row| table::number(row.cell(most)).ok()));
        let scale = most
            .filter(|_| points.is_none())
            .and_then(|most| table.rows.iter().map(|row| scale::words(row.cell(most))).find(|words| !words.is_empty()));
        Ok(Self {
            own_id: Some(id),
            ids: ["email address", "username", "id number"].iter().filter_map(|name| table.column(&[name])).collect(),
            names: by_name(
                "full name",
                Some(1).filter(|_| table.rows.iter().any(|row| row.cell(1) != table.rows[0].cell(1)) && grade > 2),
            )
            .into_iter()
            .collect(),
            group: table.column(&["group"]),
            // The marker's column may stand between the group and the grade.
            group_places: if english { Vec::new() } else { (grade.saturating_sub(2).max(2)..grade).collect() },
            scale: scale.unwrap_or_default(),
            required: vec![id, modified],
            feedback: by_name("feedback comments", Some(modified + 1).filter(|column| *column < width)),
            feedback_format: None,
            assignments: vec![GradeColumn {
                column: grade,
                title: table.header.cell(grade).to_owned(),
                number: None,
                points,
            }],
        })
    }

    /// The column that `--column` names; without it, the only one or the only one named after the lab.
    pub fn choose(&self, table: &Table, wanted: Option<&str>, lab_names: &[&str]) -> Result<GradeColumn> {
        let words = |text: &str| format!(" {} ", key(&text.replace(|c: char| !c.is_alphanumeric(), " ")));
        let matching = |test: &dyn Fn(&GradeColumn) -> bool| {
            self.assignments.iter().filter(|assignment| test(assignment)).collect::<Vec<_>>()
        };
        let found = match wanted {
            None if self.assignments.len() == 1 => matching(&|_| true),
            None => {
                matching(&|assignment| lab_names.iter().any(|name| words(&assignment.title).contains(&words(name))))
            }
            Some(wanted) => {
                let exact = matching(&|assignment| {
                    [
                        table.header.cell(assignment.column),
                        &assignment.title,
                        assignment.number.as_deref().unwrap_or("\0"),
                    ]
                    .iter()
                    .any(|name| key(name) == key(wanted))
                });
                if exact.is_empty() {
                    matching(&|assignment| words(&assignment.title).contains(&words(wanted)))
                } else {
                    exact
                }
            }
        };
        if let [assignment] = found[..] {
            return Ok(assignment.clone());
        }
        let candidates: String =
            self.assignments.iter().map(|assignment| format!("\n  {}", table.header.cell(assignment.column))).collect();
        let problem = match wanted {
            None => "has several assignments".to_owned(),
            Some(wanted) if found.is_empty() => format!(
                "has no assignment `{wanted}`.{}",
                text::suggestion(wanted, self.assignments.iter().map(|assignment| assignment.title.as_str()))
            ),
            Some(wanted) => format!("has several assignments that `{wanted}` could mean"),
        };
        bail!("{} {}\nName this lab's with --column. The candidates are:{candidates}", table.file, problem)
    }
}
