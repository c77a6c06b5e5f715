//! Each LMS's naming habits apply to that LMS alone, and students are never merged or dropped in silence.

use crate::eggs::{self, RIGHT, WRONG, scores};
use crate::support::Desk;

const READS_SIZE: &str = "eggs = int(input('Eggs? '))\nprint('Boxes:', eggs // int(open('box-1.txt').read()))\n";

/// Grades the entries as a folder and as a zip.
#[track_caller]
fn grade(entries: &[(&str, &str)], expected: &[&str], said: &[&str]) -> Desk {
    let desk = eggs::desk(entries);
    for download in ["class", "class.zip"] {
        desk.grade(download, &[]).exits(0).says(said);
        assert_eq!(scores(&desk), expected, "{download}");
    }
    desk
}

#[test]
#[ignore = "slow"]
fn a_number_in_a_files_name_is_the_students_own_outside_canvas() {
    for (prefix, expected) in [
        ("One_41_assignsubmission_file/", "41=100"),
        ("Lab_one_attempt_2026-02-03-21-15-09_", "one=100"),
        ("41-77 - One - Feb 3, 2026 905 PM/", "41=100"),
        ("submission_41/", "submission_41=100"),
    ] {
        grade(&[(&format!("{prefix}main.py"), READS_SIZE), (&format!("{prefix}box-1.txt"), "6")], &[expected], &[]);
    }
}

#[test]
#[ignore = "slow"]
fn canvas_numbers_are_taken_off_unless_they_are_the_students_own() {
    let entries = [
        ("one_101_9001_main-2.py", READS_SIZE),
        ("one_101_9002_box-1-1.txt", "6"),
        ("two_102_9003_lab-1.py", RIGHT),
        ("two_102_9004_lab-2.py", "print('Part two')\n"),
        ("three_103_9005_main.py", WRONG),
        ("three_103_9006_main-1.py", RIGHT),
        ("four_104_9007_main.py", "import boxes\n"),
        ("four_104_9008_boxes-1.py", WRONG),
        ("four_104_9009_boxes-0a1b2c3d-0a1b-0a1b-0a1b-0a1b2c3d4e5f.py", RIGHT),
    ];
    let desk = grade(&entries, &["101=100", "102=100", "103=100", "104=100"], &[]);
    assert!(desk.results()["103"]["notices"].to_string().contains("main-1.py is a later upload of main.py"));
}

#[test]
fn gradescope_students_with_one_number_keep_their_own_grades() {
    let record = |folder: u32, name: &str| {
        format!(
            "submission_{folder}:\n  :submitters:\n  - :name: {name}\n    :sid: '7'\n    :email: {name}@example.edu\n"
        )
    };
    let metadata = record(1, "one") + &record(2, "two") + &record(3, "three");
    let entries =
        [("submission_metadata.yml", &*metadata), ("submission_1/main.py", RIGHT), ("submission_2/main.py", WRONG)];
    let said = ["all have the id 7 in Gradescope", "three is not graded"];
    let desk = grade(&entries, &["one@example.edu=100", "two@example.edu=0"], &said);

    let export =
        "Student,ID,SIS User ID,SIS Login ID,Section,Eggs (8)\nA,1,8,one@example.edu,A,\nB,2,7,two@example.edu,A,\n";
    desk.write("export.csv", export).grade("class", &["--gradebook", "export.csv"]).exits(0);
    assert!(desk.read("out/gradebook-upload.csv").ends_with("A,1,A,100\nB,2,A,0\n"));
}

#[test]
fn a_moodle_group_is_not_the_participant_with_its_number() {
    let entries =
        [("Red_9_assignsubmission_file/main.py", RIGHT), ("Student Nine_9_assignsubmission_file/main.py", WRONG)];
    let desk = grade(&entries, &["Red_9=100", "Student Nine_9=0"], &["all have the id 9"]);

    let export = "Identifier,Full name,Group,Grade,Maximum Grade,Last modified (grade)\n\
                  Participant 8,Student Eight,Red,,10,-\nParticipant 9,Student Nine,,,10,-\n";
    desk.write("export.csv", export).grade("class", &["--gradebook", "export.csv"]).exits(0);
    assert!(desk.read("out/gradebook-upload.csv").ends_with("Participant 8,10,-\nParticipant 9,0,-\n"));
}

#[test]
fn two_assignments_or_a_folder_added_by_hand_are_not_attempts_of_one_student() {
    let entries = [("41-77 - One - Feb 3, 2026 905 PM/a.py", RIGHT), ("41-78 - One - Feb 9, 2026 905 PM/a.py", WRONG)];
    grade(&entries, &["41-77 - One=100", "41-78 - One=0"], &["graded apart"]);
    let entries = [("Lab_one_attempt_2026-02-03-21-15-09_a.py", WRONG), ("one/a.py", RIGHT)];
    grade(&entries, &["Lab_one=0", "one (added)=100"], &["graded apart"]);
}

#[test]
#[ignore = "slow"]
fn a_name_may_begin_with_a_dot() {
    let entries = [
        (". One_41_assignsubmission_file/main.py", RIGHT),
        (". Two_42_assignsubmission_file_main.py", RIGHT),
        ("._. Two_42_assignsubmission_file_main.py", "attributes"),
    ];
    grade(&entries, &["41=100", "42=100"], &[]);
    grade(&[(".NET Lab_one_attempt_2026-02-03-21-15-09_a.py", RIGHT)], &["one=100"], &[]);
}

#[test]
fn what_looks_like_clutter_or_like_one_student_is_named() {
    let entries = [
        ("one/main.py", RIGHT),
        ("one.py", RIGHT),
        ("two/.DS_Store", ""),
        (".three/main.py", RIGHT),
        ("four.py~", RIGHT),
    ];
    let said = ["one and one.py are taken as one submission", ".three was left out", "four.py~ was left out"];
    grade(&entries, &["one=100", "two=0"], &said);
}

#[cfg(target_os = "linux")]
#[test]
fn folders_whose_names_are_spelt_alike_are_two_students() {
    let desk = eggs::desk(&[("\u{e9}/main.py", RIGHT), ("e\u{301}/main.py", WRONG)]);
    desk.grade("class", &[]).exits(0);
    assert_eq!(scores(&desk), ["(2) \u{e9}=100", "\u{e9}=0"]);
}

#[test]
fn the_latest_attempt_counts_in_any_language_or_a_person_is_asked() {
    let entries = [
        ("41-77 - One - 29 september 2026 2105/main.py", WRONG),
        ("41-77 - One - 1 oktober 2026 1000/main.py", RIGHT),
        ("42-77 - Two - 29 září 2026 2105/main.py", RIGHT),
        ("42-77 - Two - 1 října 2026 1000/main.py", WRONG),
        ("43-77 - Three - 1 října 2026 1000/main.py", RIGHT),
    ];
    let desk = grade(&entries, &["41=100", "42=review", "43=100"], &[]);
    assert!(desk.results()["42"]["reason"].to_string().contains("Rename it"));
}
