//! A decision is about the work that was seen.

use crate::eggs::{self, DESIGN, RIGHT, WRONG, add_to_lab, change_lab, scores};
use crate::review::App;
use crate::support::Desk;

const GRADEBOOK: [&str; 2] = ["--gradebook", "export.csv"];

fn graded(source: &str) -> Desk {
    let desk = eggs::desk(&[("s1/main.py", source)]);
    desk.write("export.csv", "Student,ID,Section,Eggs (8)\nPoints Possible,,,20\nOne,s1,A,\n");
    desk.grade("class", &GRADEBOOK).exits(0);
    desk
}

fn is_uploaded(desk: &Desk) -> bool {
    desk.read("out/gradebook-upload.csv").contains("One,s1")
}

#[test]
#[ignore = "slow"]
fn every_kind_of_decision_waits_once_the_files_change() {
    let decisions: [&[(&str, &str)]; 8] = [
        &[("topic", "score"), ("points", "50")],
        &[("topic", "comment"), ("text", "Well tried.")],
        &[("topic", r#"{"fault":{"code":"wrong-value"}}"#), ("points", "5")],
        &[("topic", "line"), ("file", "main.py"), ("line", "2"), ("text", "Divide here.")],
        &[("topic", "edit"), ("path", "main.py"), ("contents", RIGHT), ("points", "5")],
        &[("topic", "days-late"), ("points", "0")],
        &[("topic", "extension"), ("text", "2026-02-09 23:59")],
        &[("topic", "gradebook-id"), ("text", "s1")],
    ];
    for decision in decisions {
        let desk = graded(WRONG);
        App::start(&desk, "a").saves(&[&[("student", "s1")], decision].concat());
        desk.grade("class", &GRADEBOOK).exits(0);
        assert!(is_uploaded(&desk), "{decision:?}");

        desk.write("class/s1/main.py", format!("{WRONG}# again\n")).grade("class", &GRADEBOOK).exits(0);
        assert_eq!(scores(&desk), ["s1=review"], "{decision:?}");
        assert!(!is_uploaded(&desk), "{decision:?}");
    }
}

#[test]
fn a_score_above_a_smaller_rubric_waits_and_cannot_be_confirmed() {
    let desk = graded(WRONG);
    App::start(&desk, "a").saves(&[("student", "s1"), ("topic", "score"), ("points", "89")]);
    change_lab(&desk, "points = 100", "points = 60");
    desk.grade("class", &GRADEBOOK).exits(0).says(&["maximum has fallen"]);
    assert!(!is_uploaded(&desk));

    let app = App::start(&desk, "a");
    assert!(!app.read("student?id=s1").contains("It holds"));
    assert!(app.read("").contains("id=\"waiting\">1<"));
}

#[test]
fn a_row_waits_for_a_smaller_rubric_until_it_is_edited() {
    let desk = graded(WRONG);
    desk.write("out/adjustments.csv", "id,score\ns1,89\n").grade("class", &GRADEBOOK).exits(0);
    change_lab(&desk, "points = 100", "points = 60");
    desk.grade("class", &GRADEBOOK).exits(0).says(&["less than this row's"]);
    assert!(!is_uploaded(&desk));
    desk.write("out/adjustments.csv", "id,score\ns1,54\n").grade("class", &GRADEBOOK).exits(0);
    assert!(desk.read("out/gradebook-upload.csv").contains("One,s1,A,18"));
}

#[test]
fn a_regrade_alone_makes_nothing_wait() {
    let desk = graded(WRONG);
    App::start(&desk, "a").saves(&[("student", "s1"), ("topic", "score"), ("points", "50")]);
    std::fs::remove_dir_all(desk.path("out/.cache")).unwrap();
    desk.write("lab/three.toml", "input = [7]").grade("class", &["--seed", "9"]).exits(0);
    assert_eq!(scores(&desk), ["s1=50"]);
}

#[test]
fn an_item_keeps_its_marks_in_another_letter_case_and_names_them_under_another_name() {
    let desk = eggs::desk(&[("s1/main.py", RIGHT)]);
    add_to_lab(&desk, DESIGN);
    desk.grade("class", &[]).exits(0);
    let mark = [("student", "s1"), ("topic", r#"{"item":"design"}"#), ("new_text", "Odd names."), ("new_points", "2")];
    App::start(&desk, "a").saves(&mark);

    change_lab(&desk, "'design'", "'Design'");
    desk.grade("class", &[]).exits(0);
    assert_eq!(scores(&desk), ["s1=108"]);
    change_lab(&desk, "'Design'", "'Shape'");
    desk.grade("class", &[]).exits(0).says(&["no item `design` any more"]);
    assert_eq!(scores(&desk), ["s1=review"]);
}

#[test]
fn the_app_refuses_a_renamed_lab_and_moves_nothing() {
    let desk = graded(WRONG);
    let app = App::start(&desk, "a");
    app.saves(&[("student", "s1"), ("topic", "score"), ("points", "50")]);
    change_lab(&desk, "name = \"eggs\"", "name = \"boxes\"");
    let (status, said) = app.post("regrade", &[]);
    assert!(status == 422 && said.contains("now named `boxes`"), "{said}");
    assert!(desk.path("out/decisions/by-a.jsonl").exists());
    assert_eq!(app.scores(), ["s1=50"]);
}

#[test]
fn a_download_that_is_replaced_under_the_app_is_read_again() {
    let desk = eggs::desk(&[("s1/main.py", WRONG), ("s2/main.py", WRONG)]);
    desk.grade("class.zip", &[]).exits(0);
    let app = App::start(&desk, "a");
    let before = app.revision();
    desk.write(
        "class.zip",
        crate::support::zip(&[("s1/main.py", format!("# new\n{RIGHT}")), ("s2/main.py", WRONG.into())]),
    );

    assert!(app.read("student?id=s1").contains("class.zip has changed"));
    assert_eq!(app.scores(), ["s1=100", "s2=0"]);
    assert_eq!(
        app.post("decide", &[("revision", &before), ("student", "s1"), ("topic", "score"), ("points", "5")]).0,
        409
    );
}

#[test]
fn a_move_gives_each_of_its_causes_and_lists_a_student_who_still_waits() {
    let desk = graded(RIGHT);
    App::start(&desk, "a").saves(&[("student", "s1"), ("topic", "comment"), ("text", "Untidy."), ("points", "-5")]);
    change_lab(&desk, "points = 100", "points = 60");
    desk.grade("class", &[]).exits(0).says(&["s1: from 100 to 55. The rubric's points have changed. Comment (-5)"]);

    add_to_lab(&desk, DESIGN);
    desk.grade("class", &[]).exits(0);
    change_lab(&desk, "points = 60", "points = 50");
    desk.grade("class", &[]).exits(0).says(&["s1: from 55 so far to 45 so far. The rubric's points have changed."]);
}
