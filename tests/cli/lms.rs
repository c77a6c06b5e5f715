//! From each LMS's download to its gradebook upload.

use std::collections::BTreeMap;
use std::fs;
use std::io::Cursor;

use serde_json::Value;

use crate::support::{Desk, Ran, assert_faults, model, repo, utf16, zip};

const DRAFT: &str = "an early draft that does not compile";
const PDF: &str = "%PDF-1.4";

/// Grades a download unzipped and then zipped, which must come to the same.
#[track_caller]
fn grade(entries: &[(&str, &str)], export: impl AsRef<[u8]>, args: &[&str]) -> (Desk, Ran) {
    let desk = Desk::new();
    desk.small_lab().write("download.zip", zip(entries)).write("export.csv", export);
    for (name, text) in entries {
        desk.write(&format!("download/{name}"), text);
    }
    let args = [&["--gradebook", "export.csv"], args].concat();
    let reports = || ["out/grades.csv", "out/gradebook-upload.csv"].map(|name| desk.bytes(name));
    desk.grade("download", &args).exits(0);
    let unzipped = reports();
    fs::remove_file(desk.path("out/gradebook-upload.csv")).unwrap();
    let ran = desk.grade("download.zip", &args).exits(0);
    assert_eq!(reports(), unzipped);
    (desk, ran)
}

fn feedback_entries(desk: &Desk) -> Vec<String> {
    let mut archive = ::zip::ZipArchive::new(Cursor::new(desk.bytes("out/feedback.zip"))).unwrap();
    (0..archive.len()).map(|at| String::from_utf8(archive.by_index(at).unwrap().name_raw().into()).unwrap()).collect()
}

fn late(results: &BTreeMap<String, Value>) -> Vec<&str> {
    results.iter().filter(|(_, result)| result["late"] == true).map(|(id, _)| id.as_str()).collect()
}

#[test]
fn canvas_goes_from_archive_to_gradebook() {
    let model = model(&[]);
    let entries = [
        ("onestudent_101_9001_Nim-1.java", model.as_str()),
        ("twostudent_LATE_102_9002_Nim-0b1c2d3e-aaaa-bbbb-cccc-0123456789ab.java", &model),
        ("threestudent_103_9003_report.pdf", PDF),
        ("fourstudent_104_9004_lab.zip", "not a zip"),
        ("__MACOSX/._onestudent_101_9001_Nim-1.java", "\0\x05"),
    ];
    let export = "\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Nim (8),Final Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,20.00,(read only)
\"One, Student\",101,S1,s1,A,4.00,,80
\"Two, Student\",102,S2,s2,A,4.00,,80
\"Three, Student\",103,S3,s3,A,4.00,,80
\"Four, Student\",104,S4,s4,A,4.00,12.00,80
\"Five, Student\",105,S5,s5,A,4.00,11.00,80
";
    let (desk, ran) = grade(&entries, export, &[]);
    ran.says(&["4 submissions from Canvas", "1 to review", "Five, Student (105)", "index.html"]);
    let upload = "\
Student,ID,Section,Nim (8)
    Points Possible,,,20.00
\"One, Student\",101,A,20
\"Two, Student\",102,A,20
\"Three, Student\",103,A,0
";
    assert_eq!(desk.read("out/gradebook-upload.csv"), upload);
    assert_eq!(late(&desk.results()), ["102"]);
    assert!(desk.read("out/feedback/102.html").contains(">Nim.java<"));
    assert_eq!(
        feedback_entries(&desk)[..2],
        ["onestudent_101_9001_feedback.txt", "twostudent_LATE_102_9002_feedback.txt"]
    );
    let mut archive = ::zip::ZipArchive::new(Cursor::new(desk.bytes("out/feedback.zip"))).unwrap();
    let text = std::io::read_to_string(archive.by_index(2).unwrap()).unwrap();
    assert!(text.contains("0 / 100") && text.contains("report.pdf") && !text.contains('<'), "{text}");
}

#[test]
fn moodle_goes_from_archive_to_worksheet_with_feedback() {
    let model = model(&[]);
    let entries = [
        ("Student One_11_assignsubmission_file/src/Nim.java", model.as_str()),
        ("Student Two_12_assignsubmission_file_/Nim.class", "compiled"),
        ("Student Three_13_assignsubmission_file_report.pdf", PDF),
    ];
    let export = "\u{feff}\
Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,Last modified (submission),Last modified (grade),Feedback comments
Participant 11,Student One,Submitted,,10.00,Yes,-,-,<p>Seen in class.</p>
Participant 12,Student Two,Submitted,,10.00,Yes,-,-,
Participant 13,Student Three,Submitted,,10.00,Yes,-,-,
Participant 14,Student Four,No submission,,10.00,Yes,-,-,
";
    let (desk, ran) = grade(&entries, export, &[]);
    ran.says(&["3 submissions from Moodle", "Student Four", "worksheet before feedback.zip"]);
    let upload = desk.read("out/gradebook-upload.csv");
    assert!(upload.starts_with("\u{feff}Identifier,Grade,Last modified (grade),Feedback comments\n"), "{upload}");
    let rows: Vec<_> = csv::Reader::from_reader(upload.as_bytes()).into_records().map(Result::unwrap).collect();
    let grades: Vec<_> = rows.iter().map(|row| [&row[0], &row[1], &row[2]]).collect();
    assert_eq!(grades, [["Participant 11", "10", "-"], ["Participant 12", "0", "-"], ["Participant 13", "0", "-"]]);
    assert!(rows[0][3].starts_with("<p>Seen in class.</p>") && rows[0][3].contains("play 30/30"), "{upload}");
    assert!(rows[1][3].contains("Nim.class") && rows[2][3].contains("report.pdf"), "{upload}");
    assert!(feedback_entries(&desk)[0].starts_with("Student One_11_assignsubmission_file_"));
}

#[test]
fn blackboard_goes_from_archive_to_a_utf16_grade_center_file() {
    let model = model(&[]);
    let receipt = "Name: Student One (s_one)\nAssignment: Lab_1\n\nFiles:\n\tOriginal filename: Nim.java\n\
                   \tFilename: Lab_1_s_one_attempt_2026-02-03-21-15-09_Nim.java\n";
    let entries = [
        ("Lab_1_s_one_attempt_2026-02-02-10-00-00_Nim.java", DRAFT),
        ("Lab_1_s_one_attempt_2026-02-03-21-15-09_Nim.java", &model),
        ("Lab_1_s_one_attempt_2026-02-03-21-15-09.txt", receipt),
        ("Lab_1_s.two_attempt_2026-02-03-08-00-00.txt", "Name: Student Two (s.two)\nAssignment: Lab_1\n"),
    ];
    let export = "\
\"Last Name\"\t\"First Name\"\t\"Username\"\t\"Quiz [Total Pts: 5 Score] |77\"\t\"Lab 1 [Total Pts: 50 Score] |78\"\r
\"One\"\t\"Student\"\t\"s_one\"\t\"4\"\t\"Needs Grading\"\r
\"Two\"\t\"Student\"\t\"s.two\"\t\"4\"\t\"Needs Grading\"\r
";
    let (desk, ran) = grade(&entries, utf16(export), &["--column", "lab 1"]);
    ran.says(&["2 submissions from Blackboard"]);
    let upload = "\"Username\"\t\"Lab 1 [Total Pts: 50 Score] |78\"\r\n\"s_one\"\t\"50\"\r\n\"s.two\"\t\"0\"\r\n";
    assert_eq!(desk.bytes("out/gradebook-upload.csv"), utf16(upload));
    assert_eq!(desk.results()["s_one"]["name"], "Student One");
}

#[test]
#[ignore = "slow"]
fn brightspace_goes_from_archive_to_grades_and_heeds_due() {
    let model = model(&[]);
    let entries = [
        ("index.html", "<html></html>"),
        ("201-77 - Student One - Feb 3, 2026 905 PM/Nim.java", DRAFT),
        ("201-77 - Student One - Feb 3, 2026 1159 PM/Nim.java", &model),
        ("201-77 - Student One - Feb 4, 2026 1205 AM/Nim.java", DRAFT),
        ("202-77 - Student Two - Feb 5, 2026 9_05 AM - Nim.java", &model),
    ];
    let export = "\
OrgDefinedId,Username,Last Name,First Name,Nim Points Grade <Numeric MaxPoints:20>,End-of-Line Indicator
#001,#s1,One,Student,,#
#002,#s2,Two,Student,,#
";
    let (desk, ran) = grade(&entries, export, &["--due", "2026-02-03 23:59"]);
    ran.says(&["2 submissions from Brightspace", "Student One (201) also handed in late, at 2026-02-04 00:05"]);
    for report in ["index.html", "results.json", "feedback/201.html"] {
        assert!(desk.read(&format!("out/{report}")).contains("2026-02-04 00:05"), "{report}");
    }
    let upload = "\
OrgDefinedId,Username,Nim Points Grade <Numeric MaxPoints:20>,End-of-Line Indicator
#001,#s1,20,#
#002,#s2,20,#
";
    assert_eq!(desk.read("out/gradebook-upload.csv"), upload);
    assert_eq!(late(&desk.results()), ["202"]);
    assert!(feedback_entries(&desk)[0].starts_with("201-77 - Student One - Feb 3, 2026 1159 PM"));

    desk.grade("download.zip", &[]).exits(0);
    assert_faults(&desk.results()["201"], &["compile-error"]);
    desk.grade("download.zip", &["--due", "03/02/2026"]).exits(2).says(&["year first"]);
}

#[test]
fn a_gradescope_export_gives_every_member_of_a_group_its_grade() {
    let metadata = "\
---
submission_501:
  :submitters:
  - :name: Student One
    :sid: '001'
    :email: s1@example.edu
  - :name: Student Two
    :email: s2@example.edu
  :created_at: 2026-02-03 21:15:09.000000000 Z
...
submission_502:
  :submitters:
  - :name: Student Three
    :sid: '003'
  :created_at: 2026-02-04 21:15:09.000000000 Z
";
    let model = model(&[]);
    let entries = [
        ("assignment_9_export/submission_metadata.yml", metadata),
        ("assignment_9_export/submission_501/Nim.java", &model),
        ("assignment_9_export/submission_502/report.pdf", PDF),
    ];
    let export = "\
Student,ID,SIS User ID,SIS Login ID,Section,Nim (8)
    Points Possible,,,,,20
One,1,001,s1,A,
Two,2,002,s2@example.edu,A,
Three,3,003,s3,A,
";
    let (desk, ran) = grade(&entries, export, &["--due", "2026-02-04T00:00+00:00"]);
    ran.says(&["2 submissions from Gradescope"]);
    assert!(desk.read("out/gradebook-upload.csv").ends_with("One,1,A,20\nTwo,2,A,20\nThree,3,A,0\n"));
    assert_eq!(late(&desk.results()), ["003"]);

    let in_zone = |zone: &str| {
        Ran::of(
            desk.command(&["grade", "download", "--lab", "./lab", "--out", "out", "--due", "2026-02-04 20:00"])
                .env("TZ", zone),
        )
    };
    in_zone("Europe/Pariss").exits(2).says(&["TZ", "`Europe/Pariss`"]);
    in_zone("EST5").exits(0);
    assert_eq!(late(&desk.results()), [""; 0]);
    desk.grade("download", &["--due", "2026-02-04T20:00[Europe/Pariss]"]).exits(2).says(&["no such time zone"]);
}

/// The first two cells of each row of the upload.
fn uploaded(desk: &Desk) -> Vec<String> {
    let upload = desk.bytes("out/gradebook-upload.csv");
    let rows = csv::Reader::from_reader(&upload[..]).into_records().map(Result::unwrap);
    rows.map(|row| format!("{}={}", &row[0], &row[1])).collect()
}

#[test]
fn a_moodle_scale_gets_its_own_words_at_the_instructors_thresholds() {
    let german = fs::read_to_string(repo("tests/fixtures/moodle-scale/worksheet.csv")).unwrap();
    let desk = Desk::new();
    desk.small_lab().write("class/Student 1_4102_assignsubmission_file/report.pdf", PDF);
    let fill = |export: &str, score: &str, args: &[&str]| {
        desk.write("export.csv", export).write("out/adjustments.csv", format!("id,score\n4102,{score}\n"));
        desk.grade("class", &[&["--gradebook", "export.csv"], args].concat())
    };
    fill(&german, "50", &[]).exits(2).says(&["export.csv", "`nicht bestanden` and `bestanden`", "--scale 50"]);
    fill(&german, "50", &["--scale", "500"]).exits(2).says(&["between 0 and"]);
    for (score, word) in [("49.9", "nicht bestanden"), ("50", "bestanden")] {
        fill(&german, score, &["--scale", "50"]).exits(0);
        assert_eq!(uploaded(&desk), [format!("Teilnehmer/in4102={word}")]);
    }
    let english = "Identifier,Full name,Grade,Scale,Last modified (grade)\nParticipant 4102,Student 1,,Poor   Fair   Very good,-\n";
    fill(english, "120", &["--scale", "40,80"]).exits(0);
    assert_eq!(uploaded(&desk), ["Participant 4102=Very good"]);
    fill(english, "50", &["--scale", "80,40"]).exits(2).says(&["must rise"]);
    let in_points = english.replace("Scale", "Maximum Grade").replace("Poor   Fair   Very good", "10");
    fill(&in_points, "50", &["--scale", "50"]).exits(2).says(&["takes points"]);
}

#[test]
fn moodle_groups_are_matched_in_old_downloads_and_in_any_language() {
    let export = "\
ID,Name,Status,Gruppe,Bewertung,Bestwertung,Zuletzt geändert (Bewertung)
Teilnehmer/in7,Student One,Abgegeben,Team-Rot,,10,-
Teilnehmer/in8,Student Two-Three,Abgegeben,Team-Rot,,10,-
Teilnehmer/in9,Student Four,Abgegeben,Blau,,10,-
";
    let old = [
        "Team-Rot-Student One_7_assignsubmission_file_/a.pdf",
        "Team-Rot-Student Two-Three_8_assignsubmission_file_/a.pdf",
    ];
    // The group's number is also a participant's, of another group.
    for names in [&old[..], &["Team-Rot_9_assignsubmission_file/a.pdf"]] {
        let (desk, _) = grade(&Vec::from_iter(names.iter().map(|name| (*name, PDF))), export, &[]);
        assert_eq!(uploaded(&desk), ["Teilnehmer/in7=0", "Teilnehmer/in8=0"]);
    }
}

#[test]
fn canvas_groups_with_numbers_in_their_names_keep_their_ids() {
    let entries = [("team_1_101_9001_report.pdf", PDF), ("7_102_9002_report.pdf", PDF)];
    let (desk, _) = grade(&entries, "Student,ID,Section,Nim (8)\nOne,101,A,\nTwo,102,A,\nOther,1,A,\n", &[]);
    assert_eq!(uploaded(&desk), ["One=101", "Two=102"]);
    let first_numbers = |entry: &String| entry.split('_').filter_map(|part| part.parse().ok()).collect::<Vec<u32>>();
    assert_eq!(Vec::from_iter(feedback_entries(&desk).iter().map(first_numbers)), [[101, 9001], [102, 9002]]);
}
