//! Each upload is read by a model of its LMS's import, whose rules docs/lms.md lists with their sources.

use crate::eggs::{self, RIGHT, WRONG};
use crate::support::{utf16, windows_1252};

type Rows = Vec<Vec<String>>;
/// The id and the points of each row that the import takes.
type Grades = Vec<(String, f64)>;

/// Fails on a row whose length is not the header's.
fn rows(text: &str, separator: u8) -> Rows {
    let text = text.trim_start_matches('\u{feff}').as_bytes();
    let records = csv::ReaderBuilder::new().has_headers(false).delimiter(separator).from_reader(text).into_records();
    records.map(|row| row.unwrap().iter().map(str::to_owned).collect()).collect()
}

#[track_caller]
fn column(rows: &Rows, is_it: impl Fn(&str) -> bool) -> usize {
    rows[0].iter().position(|cell| is_it(cell)).unwrap_or_else(|| panic!("a column is missing in {rows:?}"))
}

/// No cell may be blank, since that can erase a grade.
fn grades(rows: &[Vec<String>], id: usize, points: usize) -> Grades {
    rows.iter().map(|row| (row[id].clone(), row[points].replace(',', ".").parse().unwrap())).collect()
}

fn canvas(upload: &[u8]) -> Grades {
    let text = str::from_utf8(upload).unwrap();
    let rows = rows(text, if text.lines().next().unwrap().contains(';') { b';' } else { b',' });
    assert_eq!(rows[0][..3], ["Student", "ID", "Section"]);
    assert!(rows[1][0].contains("Points Possible"));
    let is_total = |cell: &str| ["Final Score", "Current Points", "Override Grade"].iter().any(|it| cell.contains(it));
    grades(&rows[2..], 1, column(&rows, |cell| cell.ends_with("(8)") && !is_total(cell)))
}

fn moodle(upload: &[u8]) -> Grades {
    let text = str::from_utf8(upload).unwrap();
    assert!(!text.contains("\\\""), "PHP reads that as an escape");
    let rows = rows(text, b',');
    let modified = column(&rows, |cell| cell == "Last modified (grade)");
    assert!(rows[1..].iter().all(|row| row[modified] == "-"));
    let feedback = column(&rows, |cell| cell == "Feedback comments");
    assert!(rows.iter().all(|row| !row[feedback].is_empty()), "an empty cell erases a comment");

    let taken = grades(&rows[1..], column(&rows, |cell| cell == "Identifier"), column(&rows, |cell| cell == "Grade"));
    let taken = taken.into_iter().filter(|(_, points)| (0.0..=5.0).contains(points));
    taken.map(|(id, points)| (id["Participant ".len()..].to_owned(), points)).collect()
}

fn blackboard(upload: &[u8]) -> Grades {
    let (text, encoding, _) = encoding_rs::UTF_8.decode(upload);
    let rows = rows(&text, if encoding == encoding_rs::UTF_8 { b',' } else { b'\t' });
    assert!(text.lines().all(|line| line.starts_with('"') && line.ends_with('"')), "{text}");
    grades(&rows[1..], column(&rows, |cell| cell == "Username"), column(&rows, |cell| cell.ends_with("|8")))
}

fn brightspace(upload: &[u8]) -> Grades {
    let rows = rows(str::from_utf8(upload).unwrap(), b',');
    assert_eq!((&*rows[0][0], &**rows[0].last().unwrap()), ("Username", "End-of-Line Indicator"));
    assert!(rows[1..].iter().all(|row| row.last().unwrap() == "#"));
    let taken = grades(&rows[1..], 0, column(&rows, |cell| cell.starts_with("Eggs Points Grade")));
    taken.into_iter().map(|(id, points)| (id[1..].to_owned(), points)).collect()
}

/// Student 1 has half marks, 2 has none, 3 awaits a review, and 4 has handed in nothing.
#[track_caller]
fn assert_imported(import: fn(&[u8]) -> Grades, header: &str, row: &str, savers: &[fn(&str) -> Vec<u8>]) {
    let desk = eggs::desk(&[("1/main.py", RIGHT), ("2/main.py", WRONG), ("3/main.zip", "broken")]);
    desk.write("out/adjustments.csv", "id,add,comment\n1,-50,See \\\"boxes\\\"\n");
    let export: String = (1..=4).map(|id| row.replace('@', &id.to_string()) + "\n").collect();
    for save in savers {
        desk.write("export.csv", save(&format!("{header}\n{export}")));
        desk.grade("class", &["--gradebook", "export.csv"]).exits(0);
        assert_eq!(import(&desk.bytes("out/gradebook-upload.csv")), [("1".into(), 2.5), ("2".into(), 0.0)]);
    }
}

const AS_EXPORTED: fn(&str) -> Vec<u8> = |text| text.into();
const WITH_TABS: fn(&str) -> Vec<u8> = |text| utf16(&text.replace(',', "\t"));
const IN_EUROPE: fn(&str) -> Vec<u8> = |text| windows_1252(&text.replace(',', ";").replace('\n', "\r\n"));

#[test]
#[ignore = "slow"]
fn canvas_takes_the_upload_whatever_the_title_and_the_order_of_columns() {
    let savers = [AS_EXPORTED, WITH_TABS, IN_EUROPE];
    let header = "Student,ID,Section,Lab 4 Final Score (8),Final Score\n    Points Possible,,,5,(read only)";
    assert_imported(canvas, header, "Élève @,@,A,,", &savers);
    assert_imported(canvas, "Eggs (8),section,ID,Student\n5,,,Points Possible", ",A,@,Élève @", &savers);
}

#[test]
fn moodle_takes_the_upload_with_its_default_settings() {
    let header = "Identifier,Full name,Grade,Maximum Grade,Last modified (grade),Feedback comments";
    assert_imported(moodle, header, "Participant @,Élève @,,5,-,Très bien", &[AS_EXPORTED, WITH_TABS, IN_EUROPE]);
}

#[test]
fn blackboard_takes_the_upload_in_both_of_its_forms() {
    let header = "Last Name,First Name,Username,Eggs [Total Pts: 5 Score] |8";
    assert_imported(blackboard, header, "Élève,@,@,", &[AS_EXPORTED, WITH_TABS]);
}

#[test]
fn brightspace_takes_the_upload_whatever_the_order_of_columns() {
    let column = "Eggs Points Grade <Numeric MaxPoints:5>";
    assert_imported(brightspace, &format!("Username,{column},End-of-Line Indicator"), "#@,,#", &[AS_EXPORTED]);
    assert_imported(brightspace, &format!("{column},End-of-Line Indicator,Username"), ",#,#@", &[AS_EXPORTED]);
}
