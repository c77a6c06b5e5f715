//! The instructor's last word: adjustments.csv in the output folder. nimgrade never rewrites it.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

use super::class::Record;
use super::result::{Adjusted, Status};
use crate::intake::class::Student;
use crate::points::Points;
use crate::store::Store;
use crate::table::{self, Row, Table};
use crate::text;

pub const FILE: &str = "adjustments.csv";
/// What lay under each adjustment when it was first applied.
const SEEN_FILE: &str = "adjustments.seen.json";
const VERSION: u32 = 1;
const COLUMNS: [&str; 5] = ["id", "score", "add", "comment", "gradebook_id"];

#[derive(Clone, Debug)]
struct Adjustment {
    line: u64,
    score: Option<Points>,
    add: Option<Points>,
    comment: String,
    gradebook_id: String,
}

#[derive(Default, Serialize, Deserialize)]
struct SeenFile {
    version: u32,
    students: BTreeMap<String, Seen>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Seen {
    adjustment: String,
    result: String,
    sources: String,
}

pub struct Adjustments {
    by_student: BTreeMap<String, Adjustment>,
    seen: SeenFile,
    pub warnings: Vec<String>,
}

impl Adjustments {
    /// Starts an empty file if there is none.
    pub fn read(store: &Store, students: &[Student]) -> Result<Self> {
        let path = store.path(FILE);
        if !path.exists() {
            store.write(
                FILE,
                format!("# nimgrade adjustments version {VERSION}\r\n{}\r\n", COLUMNS.join(",")).as_bytes(),
            )?;
        }
        let seen = fs::read(store.path(SEEN_FILE))
            .ok()
            .and_then(|bytes| serde_json::from_slice(&bytes).ok())
            .unwrap_or_default();
        let mut adjustments = Self { by_student: BTreeMap::new(), seen, warnings: Vec::new() };
        let is_header =
            |row: &Row, _: &[Row]| row.cells.len() > 1 && row.cells.iter().any(|cell| table::key(cell) == "id");
        let Some(table) = Table::read(&path, is_header)? else {
            if text::decode(&fs::read(&path)?).lines().all(|line| line.trim().is_empty() || line.starts_with('#')) {
                return Ok(adjustments);
            }
            bail!("{}: there is no header row. It should be: {}", path.display(), COLUMNS.join(","));
        };
        let columns = columns(&table)?;
        for row in table.rows.iter().filter(|row| !row.cell(0).starts_with("# ")) {
            table.check_width(row)?;
            let [id, score, add, comment, gradebook_id] =
                columns.map(|column| column.map_or("", |column| row.cell(column)));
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
            if adjustment.score.is_some() && adjustment.add.is_some() {
                return Err(table.error(row, "give either `score` or `add`, not both"));
            }
            if adjustment.score.is_some_and(|score| score < Points::default()) {
                return Err(table.error(row, "a score cannot be below 0. To take points off, use `add`"));
            }
            match find(id, students)[..] {
                [student] => {
                    if let Some(earlier) = adjustments.by_student.insert(student.id.clone(), adjustment) {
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

    /// What the instructor says that the gradebook calls this student, or each member of this group.
    pub fn gradebook_ids(&self, id: &str) -> Vec<String> {
        let cell = self.by_student.get(id).map_or("", |adjustment| &adjustment.gradebook_id);
        cell.split('|').map(str::trim).filter(|id| !id.is_empty()).map(str::to_owned).collect()
    }

    pub fn apply(&mut self, record: &mut Record) -> Result<()> {
        let result = &mut record.result;
        let changes = |adjustment: &&Adjustment| {
            adjustment.score.is_some() || adjustment.add.is_some() || !adjustment.comment.is_empty()
        };
        let Some(Adjustment { line, score, add, comment, .. }) =
            self.by_student.get(&result.id).filter(changes).cloned()
        else {
            return Ok(());
        };
        let mut warn = |problem: String| self.warnings.push(format!("{FILE}:{line}: {}: {problem}", result.id));

        let mut faults: Vec<&str> = result.faults().map(|finding| finding.code.name()).collect();
        faults.dedup();
        let points =
            result.score.map_or_else(|| "review".to_owned(), |score| format!("{score} / {}", result.max_score));
        let now = Seen {
            adjustment: format!("{score:?} {add:?} {comment}"),
            result: if faults.is_empty() { points } else { format!("{points} with {}", faults.join(", ")) },
            sources: blake3::hash(&serde_json::to_vec(&record.files)?).to_hex()[..16].to_owned(),
        };
        let mut stale = false;
        match self.seen.students.get(&result.id).filter(|seen| seen.adjustment == now.adjustment) {
            _ if result.status == Status::Error => {}
            Some(seen) if seen.result != now.result || seen.sources != now.sources => {
                stale = true;
                let change = if seen.result == now.result {
                    "the submission has changed".to_owned()
                } else {
                    format!("the result has changed from {} to {}", seen.result, now.result)
                };
                warn(format!(
                    "{change} since this adjustment was made. It still applies; edit the row (its comment will do) to confirm it."
                ));
            }
            _ => _ = self.seen.students.insert(result.id.clone(), now),
        }

        let adjusted =
            Adjusted { score, add, comment, original_status: result.status, original_score: result.score, stale };
        let total = score.or_else(|| {
            Some([result.score?, add.unwrap_or_default()].into_iter().sum::<Points>().max(Points::default()))
        });
        match total {
            None if add.is_some() => warn("there is no score to add to. Give a `score` to settle it.".to_owned()),
            Some(total) if total > result.max_score => {
                warn(format!("{total} is more than the lab's {} points.", result.max_score))
            }
            _ => {}
        }
        if total.is_some() {
            (result.status, result.score, result.reason) = (Status::Graded, total, None);
        }
        result.adjustment = Some(adjusted);
        Ok(())
    }

    pub fn save(&mut self, store: &Store) -> Result<()> {
        self.seen.version = VERSION;
        if self.seen.students.is_empty() {
            Ok(())
        } else {
            store.write(SEEN_FILE, &serde_json::to_vec_pretty(&self.seen)?)
        }
    }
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
