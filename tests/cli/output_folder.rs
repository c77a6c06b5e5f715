//! Nothing of the instructor's is lost in the output folder, and nothing in it is taken for a student.

use std::fs;

use crate::programs::C;
use crate::support::{Desk, Ran, edit};

/// Two students, and the labs `stones` in ./lab and `second` in ./second.
fn class() -> Desk {
    let desk = Desk::new();
    desk.small_lab().write("class/s1/nim.c", C).write("class/s2/report.pdf", "%PDF");
    for (name, bytes) in desk.snapshot("lab") {
        desk.write(&format!("second/{}", name.display()), bytes);
    }
    desk.write("second/lab.toml", edit(&desk.read("lab/lab.toml"), &[(r#"name = "stones""#, r#"name = "second""#)]));
    desk
}

fn grade(desk: &Desk, lab: &str, out: &str) -> Ran {
    desk.run(&["grade", "class", "--lab", lab, "--out", out])
}

/// As a folder of 0.1.0 is, or one that was copied without its hidden files.
fn forget(desk: &Desk, out: &str) {
    fs::remove_file(desk.path(&format!("{out}/.nimgrade-ledger"))).unwrap();
    fs::remove_dir_all(desk.path(&format!("{out}/.cache"))).unwrap();
}

#[test]
fn a_file_that_nimgrade_did_not_write_stops_the_run_before_anything_changes() {
    for name in ["grades.csv", "index.html", "results.json", "feedback.zip", "feedback/s1.html", "feedback"] {
        let desk = class();
        let before = desk.write(&format!("out/{name}"), "mine").snapshot("out");
        desk.grade("class", &[]).exits(2).says(&[name, "did not write", "--out"]);
        assert_eq!(desk.snapshot("out"), before);
    }
}

#[test]
fn other_files_stay_and_are_never_overwritten_later() {
    let desk = class();
    desk.write("out/notes.txt", "mine").write("out/feedback/s3.html", "mine");
    desk.grade("class", &[]).exits(0);
    grade(&desk, "./second", "out").exits(0);
    desk.write("class/s3/report.pdf", "%PDF").grade("class", &[]).exits(2).says(&["feedback/s3.html"]);
    assert_eq!([desk.read("out/notes.txt"), desk.read("out/feedback/s3.html")], ["mine", "mine"]);
}

#[test]
fn an_edited_report_is_kept_under_another_name() {
    let desk = class();
    desk.grade("class", &[]).exits(0);
    let grades = desk.read("out/grades.csv");
    for copy in ["grades.edited-1.csv", "grades.edited-2.csv"] {
        desk.write("out/grades.csv", copy).grade("class", &[]).exits(0).says(&["was edited", copy]);
        assert_eq!([desk.read(&format!("out/{copy}")), desk.read("out/grades.csv")], [copy, &grades]);
    }
    assert!(!desk.grade("class", &[]).exits(0).stderr.contains("edited"));
}

#[test]
#[ignore = "slow"]
fn another_labs_results_and_adjustments_are_set_aside_and_come_back() {
    for has_ledger in [true, false] {
        let desk = class();
        let score = || desk.results()["s2"]["score"].clone();
        desk.write("out/adjustments.csv", "id,score\ns2,40\n").grade("class", &[]).exits(0);
        let first = desk.read("out/grades.csv");
        if !has_ledger {
            forget(&desk, "out");
        }
        grade(&desk, "./second", "out").exits(0).says(&["lab stones", "labs-set-aside"]);
        assert_eq!(score(), 0);
        assert_eq!(desk.read("out/labs-set-aside/stones/grades.csv"), first);
        assert!(desk.read("out/labs-set-aside/stones/feedback/s2.html").contains("40"));

        desk.write("out/adjustments.csv", "id,score\ns2,70\n");
        for (lab, expected) in [("./lab", 40), ("./second", 70), ("./lab", 40)] {
            assert!(!grade(&desk, lab, "out").exits(0).says(&["are back"]).stderr.contains("changed"));
            assert_eq!(score(), expected);
        }
    }
}

#[test]
fn adjustments_that_may_be_meant_for_the_next_lab_are_pointed_out() {
    let desk = class();
    desk.grade("class", &[]).exits(0);
    assert!(!grade(&desk, "./second", "out").exits(0).stderr.contains("is newer"));
    let results = fs::File::options().write(true).open(desk.path("out/results.json")).unwrap();
    results.set_modified(std::time::UNIX_EPOCH).unwrap();
    desk.write("out/adjustments.csv", "id,score\ns2,40\n").grade("class", &[]).exits(0).says(&["rows for lab stones"]);
    assert_eq!(desk.results()["s2"]["score"], 0);
}

#[test]
#[ignore = "slow"]
fn a_move_that_was_cut_short_is_completed_by_either_lab() {
    for labs in [&["./lab"][..], &["./second", "./lab"]] {
        let desk = class();
        desk.write("out/adjustments.csv", "id,score\ns2,40\n").grade("class", &[]).exits(0);
        fs::create_dir_all(desk.path("out/labs-set-aside/stones")).unwrap();
        for name in ["adjustments.csv", "grades.csv"] {
            fs::rename(desk.path("out").join(name), desk.path("out/labs-set-aside/stones").join(name)).unwrap();
        }
        labs.iter().for_each(|lab| _ = grade(&desk, lab, "out").exits(0));
        assert_eq!(desk.results()["s2"]["score"], 40);
    }
}

#[test]
#[ignore = "slow"]
fn a_removed_students_page_goes_even_without_the_hidden_files() {
    let desk = class();
    desk.write("class/s3/report.pdf", "%PDF").write("class/s4/report.pdf", "%PDF").grade("class", &[]).exits(0);
    let leaves = |id: &str| {
        fs::remove_dir_all(desk.path(&format!("class/{id}"))).unwrap();
        desk.grade("class", &[]).exits(0);
        assert!(!desk.path(&format!("out/feedback/{id}.html")).exists());
    };
    fs::remove_dir_all(desk.path("out/.cache")).unwrap();
    leaves("s4");
    forget(&desk, "out");
    leaves("s3");
}

#[test]
#[ignore = "slow"]
fn output_among_the_submissions_is_nobodys() {
    for out in ["class", "class/graded", "class/graded/week-1"] {
        let desk = class();
        desk.write("class/instructor/nim.c", C);
        for lab in ["./lab", "./second", "./lab"] {
            assert!(!grade(&desk, lab, out).exits(0).says(&["3 submissions"]).stderr.contains("left out"), "{out}");
        }
    }
}

#[test]
fn a_students_folder_is_no_output_folder_and_output_in_it_hides_nobody() {
    let desk = class();
    let before = desk.snapshot("class");
    grade(&desk, "./lab", "class/s1").exits(2).says(&["nim.c", "--out"]);
    assert_eq!(desk.snapshot("class"), before);

    grade(&desk, "./lab", "earlier").exits(0);
    fs::rename(desk.path("earlier"), desk.path("class/s3")).unwrap();
    desk.write("class/s3/nim.c", C).grade("class", &[]).exits(0).says(&["3 graded"]);
    assert_eq!(desk.results()["s3"]["score"], desk.results()["s1"]["score"]);
}

#[test]
fn a_ledger_of_a_later_version_is_refused_and_a_damaged_one_is_made_again() {
    let desk = class();
    desk.grade("class", &[]).exits(0);
    let ledger = desk.read("out/.nimgrade-ledger");
    desk.write("out/.nimgrade-ledger", edit(&ledger, &[(r#""version":1"#, r#""version":2"#)]));
    desk.grade("class", &[]).exits(2).says(&[".nimgrade-ledger", "version 2"]);
    for damaged in [format!("{ledger}\n[\"index.ht"), "\0\0\0".to_owned()] {
        assert!(!desk.write("out/.nimgrade-ledger", damaged).grade("class", &[]).exits(0).stderr.contains("edited"));
    }
}

/// A limit on the size of files stands in for a full disk. Only the zip is larger than this one.
#[cfg(unix)]
#[test]
fn a_report_that_does_not_fit_is_one_clear_error_and_leaves_the_old_one() {
    let desk = class();
    (0..40).for_each(|student| _ = desk.write(&format!("class/t{student}/report.pdf"), "%PDF"));
    desk.grade("class", &[]).exits(0);
    let zip = desk.bytes("out/feedback.zip");
    desk.write("class/t40/report.pdf", "%PDF");
    let limited =
        format!("trap '' XFSZ; ulimit -f {}; exec \"$0\" grade class --lab ./lab --out out", zip.len() / 1024 - 1);
    let ran = Ran::of(&mut desk.command_of("bash", &["-c", &limited, crate::support::NIMGRADE])).exits(2);
    assert_eq!(ran.says(&["cannot write out/feedback.zip", "too large"]).stderr.lines().count(), 1);
    assert_eq!(desk.bytes("out/feedback.zip"), zip);
    desk.grade("class", &[]).exits(0);
}
