//! `nimgrade init`, and the files that a course provides.

use serde_json::Value;

use crate::matches;
use crate::support::{Desk, FEW_SCENARIOS, MAIN, Ran, assert_faults, edit, faults, model, zip};

const LIBRARY: &str = "\
public class TextIO {
static java.util.Scanner S=new java.util.Scanner(System.in);
public static int getInt(){return S.nextInt();}
}
";

/// A bare `nimgrade check` in a folder.
fn check_in(desk: &Desk, folder: &str) -> Value {
    Ran::of(desk.command(&["check", "--format", "json"]).current_dir(desk.path(folder))).json()
}

#[test]
fn a_bare_check_in_a_starter_folder_uses_its_lab() {
    let desk = Desk::new();
    desk.run(&["init", "--lab", "matches"]).exits(0).says(&["cd matches", "nimgrade check"]);
    let result = check_in(desk.write("matches/Nim.java", matches::model(&[])), "matches");
    assert_eq!(result["lab"], "matches");
    assert_eq!(result["score"], 100, "{result:#}");
}

#[test]
fn init_restores_missing_files_and_overwrites_none() {
    let desk = Desk::new();
    desk.run(&["init", "work"]).exits(0);
    desk.write("work/Nim.java", "my work");
    let before = desk.snapshot("work");
    std::fs::remove_file(desk.path("work/TASK.md")).unwrap();
    desk.run(&["init", "work"]).exits(0).says(&["kept", "created"]);
    assert_eq!(desk.snapshot("work"), before);

    desk.run(&["init", "work", "--lab", "matches"]).exits(2).says(&["already the starter folder of lab `stones`"]);
    assert_eq!(desk.snapshot("work"), before);
}

#[track_caller]
fn earns_nothing(lab: &str) {
    let desk = Desk::new();
    desk.run(&["init", "class/untouched", "--lab", lab]).exits(0);
    assert!(!desk.read("class/untouched/TASK.md").contains("{{"));
    let starter = desk.read("class/untouched/Nim.java");
    desk.write("class/signed/Nim.java", format!("// Ada Lovelace, section 2\n{starter}"));
    desk.write("class/reformatted/Nim.java", edit(&starter, &[("    ", "\t"), ("\n", "\r\n")]));
    desk.write("class/hello/Nim.java", edit(&starter, &[(MAIN, &format!("{MAIN}\n        System.out.println();"))]));
    desk.run(&["grade", "class", "--lab", lab, "--out", "out"]).exits(0);
    for id in ["untouched", "signed", "reformatted", "hello"] {
        let result = &desk.results()[id];
        assert!(!faults(result).contains(&"compile-error"), "{result:#}");
        assert_eq!(result["score"], 0, "{id}: {:#}", result["categories"]);
    }
    Ran::of(desk.command_of("javac", &["Nim.java"]).current_dir(desk.path("class/untouched"))).exits(0);
}

#[test]
#[ignore = "slow"]
fn the_stones_starter_compiles_and_scores_0_untouched_or_barely_touched() {
    earns_nothing("stones");
}

#[test]
#[ignore = "slow"]
fn the_matches_starter_compiles_and_scores_0_untouched_or_barely_touched() {
    earns_nothing("matches");
}

/// The starter folder gets the library, and a submission is graded with or without its copy.
#[track_caller]
fn is_provided(desk: &Desk, name: &str, bytes: &[u8]) {
    desk.lab(&FEW_SCENARIOS, &[("release = 17", &format!("release = 17\nprovided = [\"{name}\"]"))]);
    desk.write(&format!("lab/{name}"), bytes);
    desk.run(&["init", "class/with", "--lab", "./lab"]).exits(0);
    assert_eq!(desk.bytes(&format!("class/with/{name}")), bytes);

    let source = model(&[("keyboard.nextInt()", "TextIO.getInt()")]);
    desk.write("class/with/Nim.java", &source).write("class/without/Nim.java", &source);
    desk.grade("class", &[]).exits(0);
    for result in [&desk.results()["with"], &desk.results()["without"], &check_in(desk, "class/with")] {
        assert_faults(result, &[]);
        assert_eq!(result["score"], 100, "{result:#}");
    }
}

#[test]
fn a_provided_java_file_is_compiled_in_and_its_style_is_not_the_students() {
    is_provided(&Desk::new(), "TextIO.java", LIBRARY.as_bytes());
}

#[test]
#[ignore = "slow"]
fn a_provided_jar_is_compiled_against_and_starts_afresh_in_every_run() {
    let desk = Desk::new();
    Ran::of(&mut desk.write("TextIO.java", LIBRARY).command_of("javac", &["--release", "11", "TextIO.java"])).exits(0);
    is_provided(&desk, "textio.jar", &zip(&[("TextIO.class", desk.bytes("TextIO.class"))]));
}
