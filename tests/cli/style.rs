//! Style is judged on the source, beside behaviour and whether or not it compiles.

use std::fs;

use serde_json::Value;

use crate::matches;
use crate::support::{Desk, FEW_SCENARIOS, assert_faults, category, finding, model, repo};

const CRYPTIC_NAME: (&str, &str) = ("computerWins", "c");

fn check(source: &str, lab_edits: &[(&str, &str)]) -> Value {
    Desk::new().lab(&FEW_SCENARIOS, lab_edits).write("work/Nim.java", source).check(&["work", "--lab", "./lab"])
}

fn style_codes(result: &Value) -> Vec<&str> {
    let codes = result["findings"].as_array().unwrap().iter().map(|finding| finding["code"].as_str().unwrap());
    let mut codes: Vec<_> = codes.filter(|code| code.starts_with("style-")).collect();
    codes.dedup();
    codes
}

fn style_points(result: &Value) -> f64 {
    category(result, "style")["score"].as_f64().unwrap()
}

#[test]
fn the_stones_model_has_full_style_marks_in_any_convention() {
    let desk = Desk::new();
    desk.small_lab().write("class/model/Nim.java", model(&[]));
    desk.write("class/tabs/Nim.java", model(&[("    ", "\t"), ("keyboard", "in"), ("\n", "\r\n")]));
    desk.write("class/two/Nim.java", model(&[("    ", "  ")]));
    desk.grade("class", &[]).exits(0);
    for id in ["model", "tabs", "two"] {
        let result = &desk.results()[id];
        assert!(style_codes(result).is_empty(), "{result:#}");
        assert_eq!(result["score"], 100, "{result:#}");
    }
}

#[test]
fn the_matches_model_has_full_style_marks_where_a_rubric_asks_for_style() {
    let stones = fs::read_to_string(repo("scenarios/stones/lab.toml")).unwrap();
    let style = &stones[stones.rfind("[[rubric]]").unwrap()..];
    let desk = matches::desk_with_lab(|settings| format!("{settings}\n{style}"));
    let result = desk.write("work/Nim.java", matches::model(&[])).check(&["work", "--lab", "./lab"]);
    assert!(style_codes(&result).is_empty(), "{result:#}");
    assert_eq!(result["score"], 115, "{result:#}");
}

#[test]
fn each_flaw_shows_its_line_and_costs_a_little_style_only() {
    let flaws = [
        ("style-names", CRYPTIC_NAME, "int c = 0;"),
        ("style-indentation", ("        piles[1] = ask", "  piles[1] = ask"), "piles[1] = ask"),
        ("style-whitespace", ("int userWins = 0;\n        ", "int userWins = 0; "), "int userWins = 0;"),
        (
            "style-method-comment",
            ("    /** Shows a prompt and reads the number that the user types. */\n", ""),
            "int ask(",
        ),
    ];
    let desk = Desk::new();
    desk.small_lab();
    for (code, flaw, _) in flaws {
        desk.write(&format!("class/{code}/Nim.java"), model(&[flaw]));
    }
    desk.grade("class", &[]).exits(0);
    for (code, flaw, place) in flaws {
        let result = &desk.results()[code];
        assert_faults(result, &[]);
        assert_eq!(style_codes(result), [code], "{result:#}");
        let line = model(&[flaw]).lines().position(|line| line.contains(place)).unwrap() + 1;
        assert_eq!(finding(result, code)["line"], line, "{result:#}");
        assert!((12.0..15.0).contains(&style_points(result)), "{result:#}");
        assert_eq!(result["score"].as_f64(), Some(85.0 + style_points(result)));
    }
}

#[test]
fn a_style_fault_alone_makes_check_exit_1() {
    let desk = Desk::new();
    desk.small_lab().write("work/Nim.java", model(&[CRYPTIC_NAME]));
    desk.run(&["check", "work", "--lab", "./lab"]).exits(1).says(&["style-names", "int c = 0;"]);
}

#[test]
#[ignore = "slow"]
fn code_that_does_not_compile_still_has_its_style_judged() {
    let tidy = check(&model(&[("int userWins = 0;", "int userWins = 0")]), &[]);
    assert_faults(&tidy, &["compile-error"]);
    assert_eq!(tidy["score"], 15, "{tidy:#}");

    let cryptic = check(&model(&[("nextInt", "nextint"), CRYPTIC_NAME]), &[]);
    assert_faults(&cryptic, &["compile-error"]);
    assert_eq!(style_codes(&cryptic), ["style-names"]);
    assert!((1.0..15.0).contains(&style_points(&cryptic)), "{cryptic:#}");
}

#[test]
fn the_thresholds_come_from_lab_toml() {
    let edits = [("lines_per_comment = 15", "lines_per_comment = 5"), ("short_names = [", r#"short_names = ["c", "#)];
    assert_eq!(style_codes(&check(&model(&[CRYPTIC_NAME]), &edits)), ["style-comments"]);
}
