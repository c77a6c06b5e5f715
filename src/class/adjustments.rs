//! The instructor's last word: adjustments.csv in the output folder. nimgrade never rewrites it.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Result, bail};

use super::basis::{Basis, Outdated};
use super::settle::Settlement;
use crate::base::{encoding, text};
use crate::class::gradebook::Gradebook;
use crate::class::intake::class::Student;
use crate::class::store::{ADJUSTMENTS as FILE, Store};
use crate::class::table;
use crate::class::table::{Table, TableRow};
use crate::model::points::Points;
use crate::model::result::Adjusted;

const VERSION: u32 = 1;
const COLUMNS: [&str; 5] = ["id", "score", "add", "comment", "gradebook_id"];

#[derive(Clone, Debug)]
pub struct Adjustment {
    line: u64,
    pub score: Option<Points>,
    pub add: Option<Points>,
    pub comment: String,
    gradebook_id: String,
}

pub struct Adjustments {
    by_student: BTreeMap<String, Adjustment>,
    pub warnings: Vec<String>,
}

impl Adjustments {
    /// Starts an empty file if there is none.
    pub fn read(store: &Store, students: &[Student], gradebook: Option<&Gradebook>) -> Result<Self> {
        let path = store.path(FILE);
        if !path.exists() {
            store.keep(
                FILE,
                format!("# nimgrade adjustments version {VERSION}\r\n{}\r\n", COLUMNS.join(",")).as_bytes(),
            )?;
        }
        let mut adjustments = Self { by_student: BTreeMap::new(), warnings: Vec::new() };
        let is_header = |row: &TableRow, _: &[TableRow]| {
            row.cells.len() > 1 && row.cells.iter().any(|cell| table::key(cell) == "id")
        };
        let Some(table) = Table::read(&path, is_header)? else {
            if encoding::decode(&fs::read(&path)?).lines().all(|line| line.trim().is_empty() || line.starts_with('#')) {
                return Ok(adjustments);
            }
            bail!("{}: there is no header row. It should be: {}", path.display(), COLUMNS.join(","));
        };
        let columns = columns(&table)?;
        let is_known = gradebook.map(Gradebook::knows);
        for row in table.rows.iter().filter(|row| !row.cell(0).starts_with("# ")) {
            table.check_width(row)?;
            let [id, score, add, comment, gradebook_id] =
                columns.map(|column| column.map_or("", |column| row.cell(column)));
            let is_confirmed = is_known.as_ref().is_some_and(|is_known| members(gradebook_id).any(is_known));
            check_cuts(&table, row, columns, students, is_confirmed)?;
            let points = |cell: &str| {
                (!cell.is_empty())
                    .then(|| table::number(cell).map(Points::from))
                    .transpose()
                    .map_err(|problem| table.error(row, &problem))
            };
            let adjustment = Adjustment {
                line: row.line,
                score: points(score)?,
                add: points(add)?,
                comment: comment.to_owned(),
                gradebook_id: gradebook_id.to_owned(),
            };
            // Such an id is most likely the end of the comment.
            let is_unknown = |id: &&str| !comment.is_empty() && is_known.as_ref().is_some_and(|is_known| !is_known(id));
            if let Some(unknown) = members(gradebook_id).find(is_unknown) {
                let problem =
                    format!("the gradebook has nobody with the gradebook_id `{unknown}`. {}", quoting(&table));
                return Err(table.error(row, &problem));
            }
            if adjustment.score.is_some() && adjustment.add.is_some() {
                return Err(table.error(row, "give either `score` or `add`, not both"));
            }
            if adjustment.score.is_some_and(|score| score < Points::default()) {
                return Err(table.error(row, "a score cannot be below 0. To take points off, use `add`"));
            }
            match find(id, students)[..] {
                [student] => {
                    let earlier = adjustments.by_student.insert(student.id.clone(), adjustment.clone());
                    if let Some(earlier) = earlier.filter(|earlier| earlier.cells() != adjustment.cells()) {
                        return Err(
                            table.error(row, &format!("{} already has a row, on line {}", student.id, earlier.line))
                        );
                    }
                }
                [] => {
                    let hint = text::suggestion(id, students.iter().map(|student| student.id.as_str()));
                    adjustments.warnings.push(format!(
                        "{FILE}:{}: no submission has the id `{id}`, so this row is not applied.{hint}",
                        row.line
                    ));
                }
                ref several => {
                    return Err(table.error(
                        row,
                        &format!(
                            "`{id}` could be {}. Use the id",
                            text::list(several.iter().map(|student| &student.id))
                        ),
                    ));
                }
            }
        }
        Ok(adjustments)
    }

    /// The student's row, unless it has only an id.
    pub fn row(&self, id: &str) -> Option<&Adjustment> {
        self.by_student.get(id).filter(|row| row.is_about_the_grade() || !row.gradebook_id.is_empty())
    }
}

impl Adjustment {
    fn is_about_the_grade(&self) -> bool {
        self.score.is_some() || self.add.is_some() || !self.comment.is_empty()
    }

    pub fn amount(&self) -> Option<Points> {
        self.score.or(self.add)
    }

    /// The basis of this very row: any edit makes it another.
    pub fn on(&self, work: Basis) -> Basis {
        work.asking(&self.cells().join("\0"))
    }

    fn cells(&self) -> [String; 4] {
        let [score, add] = [self.score, self.add].map(|points| points.map(|points| points.to_string()));
        [score.unwrap_or_default(), add.unwrap_or_default(), self.comment.clone(), self.gradebook_id.clone()]
    }

    pub fn apply(&self, id: &str, outdated: Option<Outdated>, full_score: Points, settlement: &mut Settlement) {
        // A decision on the gradebook's row is made because this file's id, if it has one, matched nobody.
        if settlement.gradebook_ids.is_empty() {
            settlement.gradebook_ids = members(&self.gradebook_id).map(str::to_owned).collect();
        }
        let adjusted = Adjusted {
            score: self.score,
            add: self.add,
            comment: self.comment.clone(),
            original_status: settlement.status,
            original_score: settlement.score,
            stale: outdated.is_some(),
        };

        if let Some(problem) = self.problem(&adjusted, outdated, full_score, settlement) {
            settlement.warnings.push(format!("{FILE}:{}: {id}: {problem}", self.line));
        }
        match outdated {
            Some(outdated) => settlement.hold_for_row(outdated),
            None => settlement.adjust(&adjusted),
        }
        if self.is_about_the_grade() {
            settlement.adjustment = Some(adjusted);
        }
    }

    fn problem(
        &self,
        adjusted: &Adjusted,
        outdated: Option<Outdated>,
        full_score: Points,
        settlement: &Settlement,
    ) -> Option<String> {
        const CONFIRM: &str =
            "The grade waits until you edit the row (its comment will do), or confirm it in nimgrade review.";
        match (outdated, adjusted.total()) {
            (Some(Outdated::Maximum), _) => {
                Some(format!("the lab has changed to {full_score} points, which is less than this row's. {CONFIRM}"))
            }
            (Some(Outdated::Back), _) => {
                Some(format!("this row was taken out, and a merge in Git may have brought it back. {CONFIRM}"))
            }
            (Some(_), _) => Some(format!("the submission has changed since this adjustment was made. {CONFIRM}")),
            (None, Some(total)) if total > full_score => {
                Some(format!("{total} is more than the lab's {full_score} points."))
            }
            // While only an item or the like is open, it is added once that is settled.
            (None, None) if self.add.is_some() && settlement.lacks_program_score() => {
                Some("there is no score to add to. Give a `score` to settle it.".to_owned())
            }
            (None, _) => None,
        }
    }
}

pub(super) fn members(gradebook_id: &str) -> impl Iterator<Item = &str> {
    gradebook_id.split('|').map(str::trim).filter(|id| !id.is_empty())
}

fn quoting(table: &Table) -> String {
    format!(
        "If that belongs to the comment, put quotes around the comment, since it holds a {:?}",
        table.separator as char
    )
}

/// Refuses a row whose cells do not end where its author meant them to.
/// With `is_confirmed`, the gradebook shows that the row's `gradebook_id` is one.
fn check_cuts(
    table: &Table,
    row: &TableRow,
    columns: [Option<usize>; 5],
    students: &[Student],
    is_confirmed: bool,
) -> Result<()> {
    let Some(at) = columns[3].filter(|at| !row.cell(*at).is_empty()) else { return Ok(()) };
    let (comment, next, separator) = (row.cell(at), row.cell(at + 1), table.separator as char);
    let is_spaced = |column: usize| row.cells.get(column).is_some_and(|cell| cell.starts_with(' '));
    let is_too_long = row.cells.len() > table.header.cells.len();
    let is_row = |line: &&str| line.split_once(separator).is_some_and(|(id, _)| students.iter().any(|s| s.id == id));
    let follows_points = columns[1..3].contains(&at.checked_sub(1)) && at > 0 && !row.cell(at - 1).is_empty();
    // A space follows the comma of a sentence, and also every comma of a row that is typed with spaces.
    let goes_on = is_spaced(at + 1) && !(1..=at).any(is_spaced);
    let problem = if !next.is_empty() && !is_confirmed && (is_too_long || goes_on) {
        format!("`{next}` would be taken as the {}. {}", table.header.cell(at + 1), quoting(table))
    } else if let Some(swallowed) = comment.lines().skip(1).find(is_row) {
        format!("a quote in this comment is not closed, so the comment takes in the row `{swallowed}`")
    } else if separator == ',' && follows_points && comment.len() <= 2 && comment.parse::<u8>().is_ok() {
        format!(
            "`{comment}` would be taken as the comment. Write a fraction with a point, as in {}.{comment}",
            row.cell(at - 1)
        )
    } else {
        return Ok(());
    };
    Err(table.error(row, &problem))
}

fn columns(table: &Table) -> Result<[Option<usize>; 5]> {
    for row in &table.title {
        let version = table::key(row.cell(0))
            .split_once("adjustments version ")
            .and_then(|(_, version)| version.parse::<u32>().ok());
        if let Some(version) = version.filter(|version| *version > VERSION) {
            return Err(table.error(row, &text::too_new(version, VERSION)));
        }
    }
    let keys: Vec<String> = table.header.cells.iter().map(|cell| table::key(cell).replace([' ', '-'], "_")).collect();
    for (column, key) in keys.iter().enumerate() {
        let used = table.rows.iter().any(|row| !row.cell(column).is_empty());
        // `name` is allowed as the instructor's own reminder.
        if used && !COLUMNS.contains(&key.as_str()) && key != "name" {
            let problem = format!(
                "unknown column `{key}`, expected one of {}.{}",
                COLUMNS.join(", "),
                text::suggestion(key, COLUMNS)
            );
            return Err(table.error(&table.header, &problem));
        }
        if used && keys[..column].contains(key) {
            return Err(table.error(&table.header, &format!("column `{key}` appears twice")));
        }
    }
    Ok(COLUMNS.map(|name| keys.iter().position(|key| key == name)))
}

/// By exact id; else as a spreadsheet may have changed it; else by name.
fn find<'a>(id: &str, students: &'a [Student]) -> Vec<&'a Student> {
    let loosely = |id: &str| table::without_decimal(table::key(id).trim_start_matches(['\'', '0'])).to_owned();
    let tests: [&dyn Fn(&Student) -> bool; 3] =
        [&|student| student.id == id, &|student| !id.is_empty() && loosely(&student.id) == loosely(id), &|student| {
            student.name.as_deref().is_some_and(|name| table::key(name) == table::key(id))
        }];
    tests
        .iter()
        .map(|test| students.iter().filter(|student| test(student)).collect::<Vec<_>>())
        .find(|found| !found.is_empty())
        .unwrap_or_default()
}
