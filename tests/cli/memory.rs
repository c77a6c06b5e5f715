//! The memory of C and C++ programs, with each compiler that `NIMGRADE_TEST_COMPILER` may name.

use serde_json::Value;

use crate::support::{Desk, assert_faults, edit, faults, finding};

const RIGHT: &str = r#"#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int total[3];
int main(void) {
    char word[40];
    int sum = 0;
    scanf("%39s", word);
    char *copy = (char *)malloc(strlen(word) + 1);
    strcpy(copy, word);
    for (int i = 0; copy[i]; i++) sum += copy[i] - 'a';
    printf("%d\n", sum);
    free(copy);
    return 0;
}
"#;

/// The table that fixes the compiler, if the environment names one.
pub fn compiler() -> &'static str {
    match std::env::var("NIMGRADE_TEST_COMPILER").as_deref() {
        Ok("clang") => "c.compiler = 'clang'\ncpp.compiler = 'clang++'\n",
        _ => "",
    }
}

fn lab(checks: &str) -> Desk {
    let desk = Desk::new();
    let head = format!("version = 1\nname = 'sum'\nlanguages = ['c', 'cpp']\n{}hints.suspects = false\n", compiler());
    desk.write(
        "lab/lab.toml",
        format!("{head}[console]\n[[rubric]]\nname = 'all'\npoints = 100\nchecks = {{ {checks} }}\n"),
    );
    for word in ["kettle", "fig", "melon", "plum"] {
        desk.write(&format!("lab/{word}.toml"), format!("input = ['{word}']"));
    }
    desk.write("lab/reference/main.c", RIGHT);
    desk
}

fn check(desk: &Desk, name: &str, edits: &[(&str, &str)]) -> Value {
    desk.write(&format!("{name}-work/{name}"), edit(RIGHT, edits));
    desk.check(&[&format!("{name}-work"), "--lab", "./lab"])
}

#[test]
#[ignore = "slow"]
fn each_misuse_is_named_with_its_line_and_costs_a_tenth() {
    let desk = lab("output = 1");
    let right = check(&desk, "main.c", &[]);
    assert_eq!(right["findings"].as_array().unwrap().len(), 0, "{right:#}");

    let cases = [
        ("main.c", ("word) + 1", "word)"), 10, "writes past the end of a block of", "made at main.c:9"),
        (
            "main.c",
            ("free(copy);", "free(copy); total[0] = *copy;"),
            13,
            "reads a block that has been freed",
            "freed at main.c:13",
        ),
        (
            "main.c",
            ("return 0", "total[strlen(word) > 5 ? 3 : 0] = 0; return 0"),
            14,
            "the index 3 in an array of 3",
            "kettle",
        ),
        ("main.c", ("return 0", "char part[6]; strcpy(part, word); return 0"), 14, "past the end of `part`", "kettle"),
        ("main.c", ("return 0", "total[0] = sum * 99999999; return 0"), 14, "does not fit in the type `int`", ""),
        ("main.c", ("return 0", "int *none; total[0] = sum < 0 ? 0 : none[0]; return 0"), 14, "never set", ""),
        ("main.cpp", ("free(copy)", "delete[] copy"), 13, "a block that was made with `malloc`", ""),
    ];
    for (name, change, line, says, tells) in cases {
        let result = check(&desk, name, &[change]);
        let fault = finding(&result, "memory-error");
        assert!(fault["message"].as_str().unwrap().contains(says) && fault.to_string().contains(tells), "{fault:#}");
        assert_eq!(fault["line"], line, "{fault:#}");
        assert!(faults(&result) != ["memory-error"] || result["score"] == 90, "{result:#}");
        let again =
            desk.check(&[&format!("{name}-work"), "--lab", "./lab", "--replay", fault["replay"].as_str().unwrap()]);
        assert_eq!(finding(&again, "memory-error")["line"], line);
    }
}

#[test]
fn a_variable_that_was_never_set_is_found_even_where_it_happens_to_be_zero() {
    let result = check(&lab("output = 1"), "main.c", &[("sum = 0", "sum")]);
    assert!(finding(&result, "memory-error")["message"].as_str().unwrap().contains("never set"), "{result:#}");
}

#[test]
fn a_crash_that_comes_from_it_is_charged_once() {
    let result =
        check(&lab("output = 1"), "main.c", &[("printf", "if (word[0] == 'k') *(volatile int *)0 = 1; printf")]);
    assert_faults(&result, &["crash", "memory-error"]);
    assert_eq!(result["score"], 75);
    assert!(finding(&result, "crash")["details"].to_string().contains("the memory error at main.c:12"), "{result:#}");
}

#[test]
#[ignore = "slow"]
fn a_leak_is_a_note_unless_the_rubric_has_its_check() {
    let leaking = [("free(copy);", "")];
    let result = check(&lab("output = 1"), "main.c", &leaking);
    assert_eq!((&result["score"], &finding(&result, "memory-leak")["line"]), (&100.into(), &9.into()), "{result:#}");

    let priced = lab("output = 7, memory-error = 2, memory-leak = 1");
    assert_eq!(check(&priced, "main.c", &leaking)["score"], 90);
    assert_eq!(check(&priced, "main.c", &[("word) + 1", "word)")])["score"], 80);
    assert_eq!(
        check(&priced, "main.cpp", &[("#include <string.h>", "#include <bits/stdc++.h>\nstd::vector<int> all(9);")])["score"],
        100
    );
    assert_eq!(check(&priced, "main.c", &[("    printf(\"%d\\n\", sum);", "")])["score"], 0);
}

#[test]
#[ignore = "slow"]
fn the_reference_must_be_clean_and_nobody_pays_for_its_faults() {
    let (desk, short) = (lab("output = 1"), [("word) + 1", "word)")]);
    desk.run(&["lab", "verify", "lab"]).exits(0).says(&["the reference uses its memory rightly"]);
    desk.write("lab/reference/main.c", edit(RIGHT, &short));
    desk.run(&["lab", "verify", "lab"]).exits(1).says(&["reference/main.c:10: The program writes past the end"]);
    assert_eq!(check(&desk, "main.c", &short)["score"], 100);
}

#[test]
#[ignore = "slow"]
fn a_machine_without_sanitizers_says_so() {
    let desk = lab("output = 1");
    desk.run(&["doctor", "--lab", "./lab"]).says(&["the sanitizers catch a faulty test program"]);
    // The sanitizers cannot be linked statically.
    desk.write("lab/lab.toml", desk.read("lab/lab.toml").replace("hints.", "c.flags = ['-static']\nhints."));
    desk.run(&["doctor", "--lab", "./lab"]).says(&["Memory goes unchecked"]);
    let result = check(&desk, "main.c", &[("word) + 1", "word)")]);
    assert_eq!((&result["score"], &finding(&result, "memory-unchecked")["severity"]), (&100.into(), &"note".into()));
}
