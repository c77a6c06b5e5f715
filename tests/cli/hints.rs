//! Suspects, tested fixes and near misses.

use std::fs;

use serde_json::{Value, json};

use crate::own_labs::{copy, python_lab};
use crate::support::{ACCEPTS_OVERDRAW, Desk, FEW_SCENARIOS, assert_accounted_for, faults, finding, model, repo};

fn stones(hints: &str) -> Desk {
    let desk = Desk::new();
    desk.lab(&FEW_SCENARIOS, &[("suspects = false", hints)]);
    desk
}

fn line_of(source: &str, text: &str) -> usize {
    source.lines().position(|line| line.contains(text)).unwrap() + 1
}

fn first_suspect<'a>(result: &'a Value, code: &str) -> &'a Value {
    &finding(result, code)["suspects"][0]
}

/// A lab that reads a number and prints 100 divided by it, in any language.
fn share_lab() -> Desk {
    let desk = Desk::new();
    let rubric = "[console]\n[[rubric]]\nname = 'all'\npoints = 10\nchecks = { output = 1 }\n";
    desk.write("lab/lab.toml", format!("version = 1\nname = 'share'\nlanguages = ['python', 'c', 'cpp']\n{rubric}"));
    desk.write("lab/reference/main.py", "n = int(input())\nprint(100 // n if n else 0)\n");
    desk.write("lab/zero.toml", "input = ['0']\n").write("lab/four.toml", "input = ['4']\n");
    desk
}

#[test]
#[ignore = "slow"]
fn the_instructor_sees_the_tested_fix_and_the_student_only_its_line() {
    let (desk, source) = (stones(""), model(&[ACCEPTS_OVERDRAW, ("Which pile?", "Which Pile?")]));
    desk.write("class/ann/Nim.java", &source).grade("class", &[]).exits(0);
    let result = &desk.results()["ann"];
    let suspect = first_suspect(result, "accepts-overdraw");
    assert_eq!((&suspect["line"], &suspect["certain"]), (&json!(line_of(&source, ACCEPTS_OVERDRAW.1)), &json!(true)));
    assert!(suspect["reason"].as_str().unwrap().starts_with("This test was false when `count` was"), "{suspect}");
    assert_eq!(first_suspect(result, "format")["line"], line_of(&source, "Which Pile?"));
    assert_accounted_for(result);
    let page = desk.read("out/feedback/ann.html");
    assert!(page.contains("Fix first: accepts-overdraw, at Nim.java:") && !page.contains("Tested fix"), "{page}");
    assert!(desk.read("out/instructor/ann.html").contains("Tested fix"));

    let plain = stones("suspects = false");
    let plain = plain.write("Nim.java", &source).check(&["Nim.java", "--lab", "./lab"]);
    assert_eq!((&plain["score"], &plain["runs"]), (&result["score"], &result["runs"]));
    assert!(first_suspect(&plain, "accepts-overdraw").is_null());
}

#[test]
#[ignore = "slow"]
fn a_python_fix_reaches_the_student_only_if_the_lab_says_so_and_a_hidden_fault_has_no_lines() {
    let desk = share_lab();
    desk.write("work/main.py", "n = int(input())\nshare = 0\nif n > 4:\n    share = 100 // n\nprint(share)\n");
    let check = |more: &[&str]| desk.run(&[&["check", "work", "--lab", "./lab"], more].concat()).exits(1);
    assert!(
        !check(&[]).says(&["Fix first: wrong-value, at main.py:3.", "when `n` was 4"]).stdout.contains("Tested fix")
    );
    check(&["--format", "github"]).says(&["::error file=work/main.py,line=3,"]);
    desk.write("lab/lab.toml", desk.read("lab/lab.toml") + "[hints]\nfixes = 'everyone'\n");
    check(&[]).says(&["Tested fix"]);
    desk.write("lab/four.toml", "input = ['4']\nhidden = true\n");
    assert!(!check(&["--format", "json"]).stdout.contains("main.py"));
}

#[test]
#[ignore = "slow"]
fn a_wrong_method_is_located_in_a_lab_of_calls() {
    let desk = Desk::new();
    copy(&desk, "examples/card", "lab");
    let result = desk.check(&[repo("tests/corpus/labs/card/submissions/a1").to_str().unwrap(), "--lab", "./lab"]);
    let suspect = first_suspect(&result, "wrong-result");
    assert_eq!((&suspect["line"], &suspect["certain"]), (&json!(30), &json!(true)), "{result:#}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_crash_in_c_has_its_line() {
    let source = "#include <stdio.h>\nint share(int n) {\n  return 100 / *(n ? &n : NULL);\n}\n\
        int main(void) {\n  int n;\n  scanf(\"%d\", &n);\n  printf(\"%d\\n\", share(n));\n}\n";
    let result = share_lab().write("work/main.c", source).check(&["work", "--lab", "./lab"]);
    assert_eq!(first_suspect(&result, "crash")["line"], 3, "{result:#}");
}

#[test]
#[ignore = "slow"]
fn the_near_misses_score_as_their_mended_copies_do() {
    let (desk, corpus) = (stones("suspects = false"), repo("tests/corpus/near-miss"));
    let graded = |folder: &str| {
        desk.grade(corpus.join(folder).to_str().unwrap(), &[]).exits(0);
        desk.results()
    };
    let (mended, broken) = (graded("mended"), graded("submissions"));
    assert_eq!(desk.read("out/index.html").matches("with 1 edit").count(), broken.len());
    let labels: toml::Table = fs::read_to_string(corpus.join("labels.toml")).unwrap().parse().unwrap();
    assert_eq!(labels.len(), broken.len());
    for (id, label) in labels {
        let result = &broken[&id];
        assert_eq!(faults(result), ["compile-error"]);
        assert_eq!(result["mended"]["score"], mended[&id]["score"], "{id}");
        assert_eq!(faults(&result["mended"]), faults(&mended[&id]), "{id}");
        assert_eq!(result["mended"]["edits"][0]["line"].as_i64(), label["line"].as_integer(), "{id}");
        assert!(result["score"].as_f64() <= Some(15.0));
    }
}

#[test]
fn a_price_makes_the_mended_copy_count_with_the_lines_as_handed_in() {
    let source = model(&[("import java.util.Scanner;\n", ""), ("userWins++;", "userWins++"), ("pile > 1", "pile > 2")]);
    let desk = stones("suspects = false\nprice_per_edit = 4");
    let result = desk
        .write("Nim.java", &source)
        .run(&["check", "Nim.java", "--lab", "./lab", "--format", "json"])
        .exits(1)
        .json();
    assert_eq!(faults(&result), ["compile-error", "crash"]);
    assert_eq!(finding(&result, "compile-error")["cost"], 8);
    assert!((result["mended"]["score"].as_f64().unwrap() - 8.0 - result["score"].as_f64().unwrap()).abs() < 1e-6);
    assert_eq!(finding(&result, "crash")["line"], line_of(&source, "count > piles[pile]"));
    assert_accounted_for(&result);
}

#[test]
#[ignore = "slow"]
fn near_misses_are_mended_in_python_c_and_cpp() {
    let python = "n = int(input())\nif n == 0\n    print(“0”)\nelse:\n    print(100 // n\n";
    let c =
        "#include <stdio.h>\nint main(void) {\n  int n\n  scanf(\"%d\", &n);\n  print(\"%d\\n\", n ? 100 / n : 0);\n";
    let cpp = "#include <iostream>\nint main() {\n  int n;\n  cin >> n;\n  cout << (n ? 100 / n : 0) << endl;\n}\n";
    for (name, source, edits) in [("main.py", python, 3), ("main.c", c, 3), ("main.cpp", cpp, 1)] {
        let result = share_lab().write(name, source).check(&[name, "--lab", "./lab"]);
        assert_eq!((&result["score"], &result["mended"]["score"]), (&json!(0), &json!(10)), "{result:#}");
        assert_eq!(result["mended"]["edits"].as_array().unwrap().len(), edits, "{result:#}");
    }
}

#[test]
fn a_fourth_slip_is_one_too_many() {
    let (desk, source) = (python_lab(), "if 1\n    pass\n".repeat(4));
    assert!(desk.write("main.py", &source).check(&["main.py", "--lab", "./lab"])["mended"].is_null());
    desk.write("main.py", "if 1\n    pass\n".repeat(3));
    desk.run(&["check", "main.py", "--lab", "./lab"]).exits(1).says(&["Edit main.py:1: Add a colon", "you will meet"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_memory_error_names_the_loop_that_goes_too_far() {
    let source = "#include <stdio.h>\nint main(void) {\n  int n, all[3], sum = 0;\n  scanf(\"%d\", &n);\n  \
        for (int i = 0; i <= 3; i++)\n    sum = all[i] == 12345678;\n  printf(\"%d\\n\", n ? 100 / n : sum);\n}\n";
    let result = share_lab().write("work/main.c", source).check(&["work", "--lab", "./lab"]);
    let suspects = &finding(&result, "memory-error")["suspects"];
    assert_eq!((&suspects[0]["line"], &suspects[1]["line"]), (&json!(6), &json!(5)), "{result:#}");
}
