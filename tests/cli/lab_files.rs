//! Labs and scenarios as instructors write and save them.

use crate::programs;
use crate::support::{Desk, Ran, assert_faults, edit, faults, finding, model, utf16, windows_1252};

fn check(desk: &Desk) -> Ran {
    desk.write("work/nim.c", programs::C).run(&["check", "work", "--lab", "./lab"])
}

#[test]
fn a_mistake_in_a_scenario_shows_file_line_and_suggestion() {
    for (text, said) in [
        ("[[game]]\npiles = [2, 5]\nmove = []\n", ["mine.toml:3", "Did you mean `moves`"]),
        ("[[game]]\npiles = [2, 5]\nmoves = [\"overdrew\"]\n", ["mine.toml:3", "Did you mean `overdraw`"]),
        ("[[game]]\npiles = [2, 5]\nmoves = [\n{ pile = 0, tak = 1 },\n]\n", ["mine.toml:4", "Did you mean `take`"]),
        ("abut = \"x\"\ninput = [1]\n", ["mine.toml:1", "Did you mean `about`"]),
        ("[[game]]\npiles = [1, 2, 3]\n", ["mine.toml:2", "3 piles"]),
        ("[[game]]\npiles = [1, 2]\n\n[[game]]\npiles = [1, 2, 3]\n", ["mine.toml:5", "3 piles"]),
        ("about = \"unclosed\n", ["mine.toml:1", "error"]),
    ] {
        check(Desk::new().small_lab().write("lab/mine.toml", text)).exits(2).says(&said);
    }
}

#[test]
fn a_mistake_in_lab_toml_shows_file_line_and_suggestion() {
    for (right, wrong, said) in [
        ("max_take =", "max_tak =", "Did you mean `max_take`"),
        ("[limits]", "[limit]", "Did you mean `limits`"),
        ("\"python\",", "\"pyton\",", "Did you mean `python`"),
        ("overdraw = 5", "overdrawn = 5", "Did you mean `overdraw`"),
        ("I take {take}", "I take {taken}", "take"),
        ("cpu_seconds = 2", "cpu_seconds = 0", "must be between"),
        ("version = 1", "version = 99", "version 99"),
    ] {
        let desk = Desk::new();
        let text = edit(&desk.small_lab().read("lab/lab.toml"), &[(right, wrong)]);
        let line = text.lines().position(|line| line.contains(wrong)).unwrap() + 1;
        check(desk.write("lab/lab.toml", text)).exits(2).says(&[&format!("lab.toml:{line}"), said]);
    }
}

#[test]
#[ignore = "slow"]
fn lab_files_are_read_however_an_editor_saved_them() {
    let encodings: [fn(&str) -> Vec<u8>; 4] =
        [utf16, windows_1252, |text| format!("\u{feff}{text}").into(), |text| text.replace('\n', "\r\n").into()];
    let farewell = [("Thanks for playing!", "À bientôt!")];
    for encode in encodings {
        let desk = Desk::new();
        desk.small_lab().write("work/nim.c", edit(programs::C, &farewell));
        desk.write("lab/lab.toml", encode(&edit(&desk.read("lab/lab.toml"), &farewell)));
        desk.write("lab/figure-1-1.toml", encode(&desk.read("lab/figure-1-1.toml")));
        assert_faults(&desk.check(&["work", "--lab", "./lab"]), &[]);
    }
}

#[test]
fn the_rules_come_from_lab_toml() {
    let desk = Desk::new();
    desk.lab(&["take-too-many-pile-0"], &[(r#"["java"]"#, r#"["c"]"#), ("max_take = 3", "max_take = 2")]);
    assert_faults(&desk.write("work/nim.c", programs::C).check(&["work", "--lab", "./lab"]), &["accepts-bad-count"]);
}

#[test]
fn a_plain_list_of_lines_is_a_scenario() {
    let desk = Desk::new();
    desk.small_lab().write("lab/typed.toml", "input = [2, \"0\", 0, 3]\n");
    desk.write("work/nim.c", edit(programs::C, &[(" && count <= piles[pile]", "")]));
    let result = desk.check(&["work", "--lab", "./lab", "--scenario", "typed"]);
    assert_eq!(finding(&result, "accepts-overdraw")["input"], serde_json::json!(["2", "0", "0", "3"]));
}

#[test]
fn a_crash_on_input_outside_the_handout_is_only_a_note() {
    let desk = Desk::new();
    let result = desk.write("Nim.java", model(&[])).check(&["--scenario", "word-for-a-number"]);
    assert!(faults(&result).is_empty(), "{result:#}");
    assert_eq!(finding(&result, "crash")["severity"], "note");
    assert_eq!(desk.check(&[])["findings"].as_array().unwrap().len(), 0);
}

#[test]
fn an_unknown_scenario_or_lab_gets_a_suggestion() {
    let desk = Desk::new();
    desk.run(&["check", "--scenario", "figure-11"]).exits(2).says(&["Did you mean `figure-1-1`"]);
    desk.run(&["check", "--lab", "stone"]).exits(2).says(&["`stones`"]);
}
