//! Gradebook exports as people really save them.

use crate::support::{Desk, Ran, utf16, windows_1252};

/// With the lab worth 5 points, student 1 gets 2.5.
const EXPORT: &str = "Student,ID,Section,Nim (8)\nPoints Possible,,,5\nÉlève Un,1,A,\n";
const UPLOAD: &str = "Student,ID,Section,Nim (8)\nPoints Possible,,,5\nÉlève Un,1,A,2.5\n";

/// Students `1` and `Student Two`, of whom the first has half marks.
fn class() -> Desk {
    let desk = Desk::new();
    desk.small_lab().write("class/1/report.pdf", "%PDF").write("class/Student Two/report.pdf", "%PDF");
    desk.grade("class", &[]).exits(0);
    let half = desk.results()["1"]["max_score"].as_f64().unwrap() / 2.0;
    desk.write("out/adjustments.csv", format!("id,score\n1,{half}\n"));
    desk
}

fn fill(desk: &Desk, export: impl AsRef<[u8]>, args: &[&str]) -> Ran {
    desk.write("export.csv", export).grade("class", &[&["--gradebook", "export.csv"], args].concat())
}

#[test]
fn the_upload_is_in_a_form_that_the_import_reads_however_the_export_was_saved() {
    let desk = class();
    let plain: fn(&str) -> Vec<u8> = |text| text.into();
    let marked: fn(&str) -> Vec<u8> = |text| format!("\u{feff}{text}").into();
    let by_excel: fn(&str) -> Vec<u8> = |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into();
    let in_europe: fn(&str) -> Vec<u8> = |text| text.replace(',', ";").replace('.', ",").into();
    let with_tabs: fn(&str) -> Vec<u8> = |text| utf16(&text.replace(',', "\t"));
    let big_endian: fn(&str) -> Vec<u8> = |text| utf16(text).chunks(2).flat_map(|unit| [unit[1], unit[0]]).collect();
    let forms = [
        (plain, plain),
        (by_excel, by_excel),
        (in_europe, in_europe),
        (with_tabs, marked),
        (big_endian, marked),
        (windows_1252, plain),
    ];
    for (export, upload) in forms {
        fill(&desk, export(EXPORT), &[]).exits(0);
        assert_eq!(desk.bytes("out/gradebook-upload.csv"), upload(UPLOAD));
    }
}

#[test]
fn a_title_empty_rows_and_letter_case_change_nothing() {
    let desk = class();
    let export = "Grades for spring,,,\n\nSTUDENT,id,section,Nim (8)\nPoints Possible,,,5\n,,,\nÉlève Un,1,A,\n\n";
    fill(&desk, export, &[]).exits(0);
    assert_eq!(desk.read("out/gradebook-upload.csv"), UPLOAD);
}

#[test]
fn a_missed_column_lists_the_candidates() {
    let desk = class();
    let export = "Student,ID,Section,Lab 1 (7),Lab 10 (8)\nPoints Possible,,,5,9\nOne,1,A,,\n";
    fill(&desk, export, &[]).exits(2).says(&["--column", "Lab 1 (7)", "Lab 10 (8)"]);
    fill(&desk, export, &["--column", "Quiz"]).exits(2).says(&["`Quiz`", "Lab 1 (7)", "Lab 10 (8)"]);
    fill(&desk, export, &["--column", "LAB 1"]).exits(0);
    assert_eq!(
        desk.read("out/gradebook-upload.csv"),
        "Student,ID,Section,Lab 1 (7)\nPoints Possible,,,5\nOne,1,A,2.5\n"
    );
}

#[test]
fn namesakes_are_listed_and_never_guessed() {
    let desk = class();
    let export = format!("{EXPORT}\"Two, Student\",2,A,\n\"Two, Student\",3,B,\n");
    fill(&desk, export, &[]).exits(0).says(&["Ambiguous", "(2) or Two, Student (3)"]);
    assert_eq!(desk.read("out/gradebook-upload.csv"), UPLOAD);
}

#[test]
fn an_excused_student_stays_excused() {
    let desk = class();
    fill(&desk, format!("{EXPORT}\"Two, Student\",2,A,EX\n"), &[]).exits(0).says(&["excused"]);
    assert_eq!(desk.read("out/gradebook-upload.csv"), UPLOAD);
}

#[test]
fn a_file_that_is_no_export_is_refused_with_the_cause() {
    let desk = class();
    fill(&desk, b"PK\x03\x04", &[]).exits(2).says(&["workbook"]);
    fill(&desk, "who,points\n1,2\n", &[]).exits(2).says(&["export.csv", "no header row"]);
    fill(&desk, format!("{EXPORT}Two, Student,2,A,4\n"), &[]).exits(2).says(&["export.csv:4", "quotes"]);
}

#[test]
fn the_columns_points_are_found_in_any_column_order() {
    let desk = class();
    fill(&desk, "ID,Student,Section,Nim (8)\n,Points Possible,,5\n1,One,A,\n", &[]).exits(0);
    let upload = desk.read("out/gradebook-upload.csv");
    assert!(upload.ends_with(",2.5\n"), "{upload}");
}

#[test]
fn a_worksheets_maximum_comes_from_any_row() {
    let desk = class();
    let header = "Identifier,Full name,Grade,Maximum Grade,Last modified (grade)";
    fill(&desk, format!("{header}\nParticipant 9,Nine,,,-\nParticipant 1,One,,5,-\n"), &[]).exits(0);
    let upload = desk.read("out/gradebook-upload.csv");
    assert!(upload.ends_with("Participant 1,2.5,-\n"), "{upload}");
}

#[test]
fn retyped_headers_are_recognised_and_spelt_as_the_lms_wants() {
    let desk = class();
    let column = "Nim Points Grade <Numeric MaxPoints:5>";
    let export = format!("Org Defined Id,User Name,Last Name,{column},End of line indicator\n#1,#s1,One,,#\n");
    fill(&desk, export, &[]).exits(0).says(&["Brightspace"]);
    let upload = format!("OrgDefinedId,Username,{column},End-of-Line Indicator\n#1,#s1,2.5,#\n");
    assert_eq!(desk.read("out/gradebook-upload.csv"), upload);
}
