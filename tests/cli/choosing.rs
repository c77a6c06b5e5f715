//! The program that is graded is the one that the student meant, and what was not read goes to a person.

use std::io::Write;

use serde_json::Value;

use crate::laps::{self, C, JAVA, PYTHON, check};
use crate::support::{Desk, assert_faults, edit, finding, repo, zip};

const HELLO: &str = r#"public class Main { public static void main(String[] a) { System.out.println("Hello"); } }"#;

#[track_caller]
fn assert_asks(result: &Value, about: &str) {
    let reason = result["reason"].as_str().unwrap_or_default();
    assert!(result["status"] == "review" && reason.contains(about) && reason.ends_with('?'), "{result:#}");
}

fn faulty() -> String {
    edit(PYTHON, &[("400", "40")])
}

fn tar(name: &str, text: &str) -> Vec<u8> {
    let (mut tar, mut header) = (tar::Builder::new(Vec::new()), tar::Header::new_gnu());
    header.set_size(text.len() as u64);
    tar.append_data(&mut header, name, text.as_bytes()).unwrap();
    tar.into_inner().unwrap()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn the_note_says_which_program_is_graded_and_why_the_others_are_not() {
    let result =
        check(&[("Main.java", HELLO), ("z/answer.py", PYTHON), ("z/answer copy.py", PYTHON), ("x.h", "int x;")]);
    assert_faults(&result, &[]);
    let note = finding(&result, "ignored-file")["message"].as_str().unwrap();
    for part in ["z/answer.py is graded", "Main.java passes next to nothing", "copy.py is a copy", "x.h is not used"] {
        assert!(note.contains(part), "{note}");
    }
}

#[test]
fn two_versions_with_different_grades_go_to_review_whatever_their_names() {
    for [right, wrong] in [["old/laps.py", "main.py"], ["main.py", "old/laps.py"]] {
        assert_asks(&check(&[(right, PYTHON), (wrong, &faulty())]), "different grades");
    }
    assert_asks(&check(&[("a.py", PYTHON), ("b.py", &edit(PYTHON, &[("< 1:", "< 1")]))]), "b.py");
}

#[test]
fn two_versions_with_one_grade_are_graded() {
    assert_faults(&check(&[("a.py", PYTHON), ("b.py", &edit(PYTHON, &[("laps < 1", "laps <= 0")]))]), &[]);
}

#[test]
fn a_program_that_does_not_compile_is_graded_before_an_editors_stub() {
    let result = check(&[("Main.java", HELLO), ("Laps.java", &edit(JAVA, &[("400);", "400)")]))]);
    assert_eq!(finding(&result, "compile-error")["file"], "Laps.java");
}

#[test]
fn one_scenario_is_run_on_the_same_program_as_the_whole_lab() {
    let desk =
        laps::desk(&[("a.py", "print(input('Laps? '), 'Metres:')"), ("b.py", &edit(PYTHON, &[("Laps?", "laps?")]))]);
    let result = desk.check(&["work", "--lab", "./lab", "--scenario", "s1"]);
    assert!(finding(&result, "ignored-file").to_string().contains("b.py is graded"), "{result:#}");
}

#[test]
fn an_older_archive_beside_correct_work_is_passed_over_but_a_better_one_is_not() {
    let packed = |text: &str| zip(&[("laps.py", text)]);
    assert_faults(&check(&[("laps.py", PYTHON.into()), ("lab.zip", packed(&faulty()))]), &[]);
    assert_asks(&check(&[("laps.py", faulty().into()), ("lab.zip", packed(PYTHON))]), "lab.zip/laps.py");
}

#[test]
fn many_small_sources_do_not_crowd_out_the_program() {
    let mut files: Vec<_> = (0..250).map(|n| (format!("A{n}.java"), format!("class A{n} {{}}"))).collect();
    files.push(("Laps.java".to_owned(), JAVA.to_owned()));
    assert_faults(&check(&[("lab.zip", zip(&files))]), &[]);
}

#[test]
#[ignore = "slow"]
fn archives_are_opened_by_their_contents() {
    let fixture = |name: &str| std::fs::read(repo(&format!("tests/fixtures/archives/{name}"))).unwrap();
    for (name, bytes) in [
        ("lab.tar", tar("./lab/laps.py", PYTHON)),
        ("lab.tgz", gzip(&tar("laps.py", PYTHON))),
        ("laps.py.gz", gzip(PYTHON.as_bytes())),
        ("lab.rar", zip(&[("laps.py", PYTHON)])),
        ("lab", zip(&[("laps.py", PYTHON)])),
        ("lab.tar.bz2", fixture("laps.tar.bz2")),
        ("lab.tar.zst", fixture("laps.tar.zst")),
        ("lab.7z", fixture("laps.7z")),
    ] {
        assert_faults(&check(&[(name, bytes)]), &[]);
    }
    assert_asks(&check(&[("lab.7z", &fixture("laps.7z")[..60])]), "damaged");
    assert_asks(&check(&[("lab.tgz", gzip(&tar("laps.py", &" ".repeat(65 << 20))))]), "64 MB");
}

#[test]
fn two_entries_of_one_name_are_reported() {
    let mut archive = zip(&[("laps.py", PYTHON), ("lapz.py", &faulty())]);
    while let Some(at) = archive.windows(4).position(|name| name == b"lapz") {
        archive[at + 3] = b's';
    }
    assert_asks(&check(&[("lab.zip", archive)]), "same name");
}

#[test]
#[ignore = "slow"]
fn code_outside_a_source_file_goes_to_review_unless_it_only_lists_the_program() {
    let markup = |code: &str| format!("<p>{}</p>", code.replace('<', "&lt;").replace('\n', "</p><p>"));
    let word = |code: &str| zip(&[("word/document.xml", markup(code))]);
    for (name, bytes) in [
        ("Laps.txt", JAVA.into()),
        ("main.cpp", C.into()),
        ("onlinetext.html", markup(PYTHON).into()),
        ("answer.docx", word(PYTHON)),
        ("answer.pdf", format!("%PDF-1.7{:100}", "").into()),
    ] {
        assert_asks(&check(&[(name, &bytes)]), name);
        assert_asks(&check(&[(name, bytes), ("hello.py", "print('Hello')".into())]), name);
    }
    let with_reports = [("laps.py", faulty().into()), ("a.docx", word(&faulty())), ("b.pdf", vec![b'%'; 100])];
    assert_eq!(check(&with_reports)["status"], "graded");
}

#[test]
fn code_typed_into_blackboards_text_field_goes_to_review() {
    let desk = laps::desk(&[("laps.py", PYTHON)]);
    let receipt = format!("Name: Student One (s1)\n\nSubmission Field:\n{PYTHON}");
    desk.write("class/Lab_s1_attempt_2026-02-03-10-00-00.txt", receipt).grade("class", &[]).exits(0);
    assert_asks(&desk.results()["s1"], "holds code");
}

#[test]
#[ignore = "slow"]
fn a_lab_without_java_needs_no_java_table_and_hands_out_its_own_starter() {
    for (language, name) in [("python", "main.py"), ("c", "main.c")] {
        let desk = Desk::new();
        desk.run(&["lab", "new", "lab", "--from", "console"]).exits(0);
        let edits = [(r#"["java"]"#, &*format!("[\"{language}\"]")), ("[java]\nclass = \"Main\"\nrelease = 17\n", "")];
        desk.write("lab/lab.toml", edit(&desk.read("lab/lab.toml"), &edits));
        desk.run(&["init", "work", "--lab", "./lab"]).exits(0).says(&[name]);
        assert!(!desk.path("work/Main.java").exists() && desk.read("work/TASK.md").contains(name));
        assert!(finding(&desk.check(&["work"]), "no-submission").to_string().contains("starter"));
        desk.run(&["lab", "verify", "lab"]).exits(0);
    }
}

#[test]
fn a_provided_driver_is_the_program_and_a_misspelt_method_is_the_students() {
    let track = "class Track { static int metres(int laps) { return laps * 400; } }";
    let desk = laps::desk(&[("Track.java", track)]);
    laps::provide(&desk, "Laps.java", &edit(JAVA, &[("laps * 400", "Track.metres(laps)")]));
    assert_faults(&desk.check(&["work", "--lab", "./lab"]), &[]);

    let result = desk.write("work/Track.java", edit(track, &[("metres", "meters")])).check(&["work", "--lab", "./lab"]);
    assert_faults(&result, &["compile-error"]);
    assert!(finding(&result, "compile-error").to_string().contains("the lab's Laps.java"), "{result:#}");
}

#[test]
fn a_driver_may_be_in_python_or_c() {
    let python = format!("import track\n{}", edit(PYTHON, &[("laps * 400", "track.metres(laps)")]));
    let c = format!("int metres(int);\n{}", edit(C, &[("laps * 400", "metres(laps)")]));
    for (own, name, driver) in [
        (("track.py", "def metres(laps):\n    return laps * 400\n"), "driver.py", python),
        (("track.c", "int metres(int laps) { return laps * 400; }"), "driver.c", c),
    ] {
        let desk = laps::desk(&[own]);
        laps::provide(&desk, name, &driver);
        assert_faults(&desk.check(&["work", "--lab", "./lab"]), &[]);
    }
}

#[test]
fn a_folder_with_a_built_in_labs_name_is_pointed_out() {
    let desk = Desk::new();
    desk.run(&["lab", "new", "stones"]).exits(0);
    desk.write("work/notes.txt", "").run(&["check", "work", "--lab", "stones"]).says(&["--lab ./stones"]);
}

#[test]
fn a_misspelt_check_is_reported_at_its_own_line() {
    let desk = Desk::new();
    let text = desk.lab(&["figure-1-1"], &[("running-record =", "runing-record =")]).read("lab/lab.toml");
    let line = text.lines().position(|line| line.contains("runing-record")).unwrap() + 1;
    desk.run(&["lab", "verify", "lab"]).exits(2).says(&[&format!("lab.toml:{line}:")]);
}

#[test]
fn a_package_that_is_imported_but_not_used_is_still_compiled() {
    let program = format!("import my.tools.*;\n{JAVA}");
    assert_faults(&check(&[("Laps.java", &*program), ("my/tools/Old.java", "package my.tools; class Old {}")]), &[]);
}

#[test]
fn an_unused_file_with_a_librarys_name_does_no_harm() {
    assert_faults(&check(&[("laps.py", PYTHON), ("random.py", "print(4)")]), &[]);
}
