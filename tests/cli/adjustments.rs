//! The instructor has the last word.

use crate::programs::{C, c_with_a_slip};
use crate::support::{Desk, Ran, utf16, windows_1252};

/// `s1` has a score of 0, and `s2` awaits review.
fn class() -> Desk {
    let desk = Desk::new();
    desk.small_lab().write("class/s1/report.pdf", "%PDF").write("class/s2/lab.zip", "broken");
    desk.write("export.csv", "Student,ID,SIS Login ID,Section,Nim (8)\nOne,1,s1,A,\nTwo,2,s2,A,\nThree,3,s3,A,\n");
    desk
}

fn adjust(desk: &Desk, file: impl AsRef<[u8]>) -> Ran {
    desk.write("out/adjustments.csv", file).grade("class", &["--gradebook", "export.csv"])
}

#[test]
fn a_score_settles_a_review_and_shows_in_every_report() {
    let desk = class();
    desk.grade("class", &[]).exits(0).says(&["1 to review", "adjustments.csv"]);
    let file = desk.read("out/adjustments.csv") + "s2,42.5,,Shown in class,\r\n";
    adjust(&desk, &file).exits(0).says(&["2 graded"]);
    assert_eq!((&desk.results()["s2"]["status"], &desk.results()["s2"]["score"]), (&"graded".into(), &42.5.into()));
    for report in ["results.json", "grades.csv", "index.html", "feedback/s2.html"] {
        let text = desk.read(&format!("out/{report}"));
        assert!(text.contains("42.5") && text.contains("Shown in class"), "{report}");
    }
    assert!(desk.read("out/gradebook-upload.csv").contains("Two,2,A,42.5\n"));
    assert_eq!(desk.read("out/adjustments.csv"), file);
}

#[test]
#[ignore = "slow"]
fn an_addition_survives_a_regrade_and_waits_for_other_work_until_it_is_confirmed() {
    let desk = class();
    let score = || desk.results()["s1"]["score"].as_f64().unwrap();
    desk.write("class/s1/nim.c", c_with_a_slip()).grade("class", &[]).exits(0);
    let own = score();
    for _ in 0..2 {
        assert!(!adjust(&desk, "id,add,comment\ns1,-5,Late\n").exits(0).stderr.contains("changed"));
        assert_eq!(score(), own - 5.0);
    }

    desk.write("class/s1/nim.c", C);
    for _ in 0..2 {
        desk.grade("class", &[]).exits(0).says(&["adjustments.csv:2: s1: the submission has changed"]);
        assert!(desk.results()["s1"]["score"].is_null());
    }
    assert!(desk.read("out/index.html").contains("to be confirmed"));
    assert!(!adjust(&desk, "id,add,comment\ns1,-5,Still late\n").exits(0).stderr.contains("changed"));
    assert_eq!(score(), desk.results()["s1"]["adjustment"]["original_score"].as_f64().unwrap() - 5.0);
}

#[test]
fn an_addition_neither_settles_a_review_nor_goes_below_zero() {
    let desk = class();
    adjust(&desk, "id,add\ns1,-5\ns2,5\n").exits(0).says(&["no score to add to"]);
    assert_eq!(desk.results()["s1"]["score"], 0);
    assert!(desk.results()["s2"]["score"].is_null());
}

#[test]
fn an_unmatched_student_is_listed_until_mapped() {
    let desk = class();
    desk.write("class/nickname/report.pdf", "%PDF");
    adjust(&desk, "").exits(0).says(&["Not found in the gradebook", "nickname"]);
    assert!(!desk.read("out/gradebook-upload.csv").contains("Three"));
    adjust(&desk, "id,gradebook_id\nnickname,s3\n").exits(0);
    assert!(desk.read("out/gradebook-upload.csv").contains("Three,3,A,0\n"));
}

#[test]
fn the_file_is_read_however_it_was_saved() {
    let desk = class();
    let clean = "id,score,comment\ns2,17.5,Très bien\n";
    for file in [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into_bytes(),
        utf16(&clean.replace(',', "\t")),
        windows_1252("id;score;comment\r\ns2;17,5;Très bien\r\n"),
        "Lab 1 changes,,\n,,\n ID ,Score,COMMENT\n\nS2, 17.5 ,Très bien\n,,\n".into(),
    ] {
        adjust(&desk, file).exits(0);
        let result = &desk.results()["s2"];
        assert_eq!((&result["score"], &result["adjustment"]["comment"]), (&17.5.into(), &"Très bien".into()));
    }
}

#[test]
fn a_mistake_names_its_line_and_cause() {
    let desk = class();
    for (file, status, said) in [
        ("id,score\ns1,ten\n", 2, ["adjustments.csv:2", "`ten`"]),
        ("id,score\ns1,17,5\n", 2, ["adjustments.csv:2", "more cells"]),
        ("id,score,add\ns1,1,1\n", 2, ["adjustments.csv:2", "not both"]),
        ("id,score\ns1,1\n\ns1,2\n", 2, ["adjustments.csv:4", "line 2"]),
        ("id,scor\ns1,1\n", 2, ["adjustments.csv:1", "Did you mean `score`"]),
        ("id,score\ns9,1\n", 0, ["adjustments.csv:2", "not applied"]),
    ] {
        adjust(&desk, file).exits(status).says(&said);
    }
}

#[test]
fn a_row_is_refused_if_its_cells_do_not_end_where_they_were_meant_to() {
    let desk = class();
    for (rows, cause) in [
        ("s1,,2,Good, well done,", "`well done` would be taken as the gradebook_id"),
        ("s1,,2,Good, well done", "quotes around the comment"),
        ("s1,,2,Good,thanks,", "quotes around the comment"),
        ("s1,,2,Good,thanks", "nobody with the gradebook_id `thanks`"),
        ("s1,,2,5,", "as in 2.5"),
        ("s1,,2,\"Good,\ns2,9,,Seen,", "not closed"),
    ] {
        adjust(&desk, format!("id,score,add,comment,gradebook_id\n{rows}\n"))
            .exits(2)
            .says(&["adjustments.csv:2", cause]);
        assert!(!desk.path("out/results.json").exists());
    }
    for row in ["s1,,2,\"Good, well done\",s3", "s1, , 2, \"Good\", s3", "s1,,2,Good,s3"] {
        adjust(&desk, format!("id,score,add,comment,gradebook_id\n{row}\n")).exits(0);
        assert!(desk.read("out/gradebook-upload.csv").contains("Three,3,A,2\n"), "{row}");
    }
}
