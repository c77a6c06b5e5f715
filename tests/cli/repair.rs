//! Fixes of several statements, borrowed code, and the near misses that small fixes make.

use serde_json::{Value, json};

use crate::support::{Desk, assert_accounted_for, finding};

const REFERENCE: &str = "def distinct(items):\n    kept = []\n    for item in items:\n        if item not in kept:\n            kept.append(item)\n    return kept\n";

fn lab(hints: &str) -> Desk {
    let desk = Desk::new();
    let settings = "version = 1\nname = 'distinct'\nlanguages = ['python']\n\
        [calls]\nmodule = 'lists'\nmembers = [{ signature = 'distinct(items)' }]\n\
        values = { items = { list = '0..5', size = '0..7' } }\n\
        [[rubric]]\nname = 'all'\npoints = 20\nchecks = { distinct = 1 }\n[hints]\n";
    desk.write("lab/lab.toml", format!("{settings}{hints}")).write("lab/reference/lists.py", REFERENCE);
    desk
}

fn certain_lines(fault: &Value) -> Vec<u64> {
    let suspects = fault["suspects"].as_array().unwrap().iter().filter(|suspect| suspect["certain"] == true);
    suspects.map(|suspect| suspect["line"].as_u64().unwrap()).collect()
}

#[test]
fn two_statements_come_from_the_reference_and_the_student_gets_only_their_lines() {
    let desk = lab("fixes = 'everyone'");
    let wrong = "def distinct(xs):\n    out = []\n    for x in xs:\n        if xs.count(x) == 1:\n            out + [x]\n    return out\n";
    desk.write("class/s1/lists.py", wrong).grade("class", &[]).exits(0);
    let result = &desk.results()["s1"];
    let fault = finding(result, "wrong-result");
    assert_eq!(fault["fix"]["after"], json!(["if x not in out:", "    out.append(x)"]), "{fault:#}");
    assert_eq!((&fault["fix"]["borrowed_from"], certain_lines(fault)), (&json!("reference"), vec![4, 5]));
    assert!(result["mended"].is_null());
    assert!(desk.read("out/instructor/s1.html").contains("out.append(x)"));
    assert!(!desk.read("out/feedback/s1.html").contains("append"));
    assert!(!desk.run(&["check", "class/s1", "--lab", "./lab", "--format", "json"]).stdout.contains("append"));
}

#[test]
#[ignore = "slow"]
fn a_classmate_of_the_same_design_lends_a_fix_that_moves_no_points() {
    let desk = lab("price_per_edit = 1");
    let right = "def distinct(a):\n    n = len(a) - 1\n    while n > 0:\n        if a[n] in a[:n]:\n            a = a[:n] + a[n + 1:]\n        n -= 1\n    return a\n";
    let wrong = "def distinct(xs):\n    at = len(xs) - 1\n    while at > 0:\n        if xs[at] in xs[:at]:\n            xs.remove(xs[at])\n        at -= 1\n    return xs\n";
    desk.write("class/s1/lists.py", wrong).grade("class", &[]).exits(0);
    let alone = desk.results()["s1"].clone();
    assert!(finding(&alone, "wrong-result")["fix"].is_null(), "{alone:#}");

    desk.write("class/s2/lists.py", right).grade("class", &[]).exits(0);
    let result = &desk.results()["s1"];
    let fix = &finding(result, "wrong-result")["fix"];
    assert_eq!((&fix["borrowed_from"], &fix["after"]), (&json!("classmate"), &json!(["xs = xs[:at] + xs[at + 1:]"])));
    assert_eq!((&result["score"], &result["mended"]), (&alone["score"], &Value::Null));
}

#[test]
#[ignore = "slow"]
fn one_reversed_test_is_a_near_miss_and_an_empty_function_is_none() {
    let (desk, reversed) = (lab(""), REFERENCE.replace("not in", "in"));
    desk.write("class/s1/lists.py", &reversed).write("class/s2/lists.py", "def distinct(items):\n    return items\n");
    desk.grade("class", &[]).exits(0);
    let results = desk.results();
    assert_eq!((&results["s1"]["score"], &results["s1"]["mended"]["score"]), (&json!(0), &json!(20)));
    assert!(results["s2"]["mended"].is_null() && finding(&results["s2"], "wrong-result")["fix"].is_null());
    assert!(desk.read("out/index.html").contains("20 with 1 edit"));

    desk.write("lab/lab.toml", desk.read("lab/lab.toml") + "price_per_edit = 3").grade("class", &[]).exits(0);
    let results = desk.results();
    assert_eq!((&results["s1"]["score"], &results["s2"]["score"]), (&json!(17), &json!(0)));
    assert_accounted_for(&results["s1"]);
    let shown = desk.run(&["check", "class/s1", "--lab", "./lab", "--format", "json"]).exits(1).json();
    assert_eq!((&shown["score"], &shown["mended"]["changes"]), (&json!(17), &json!([])));
    desk.run(&["check", "class/s1", "--lab", "./lab"]).says(&["This is a near miss"]);
}
