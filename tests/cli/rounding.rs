//! What only the order of arithmetic, or input outside the lab, can make of a right program.

use crate::support::*;

fn lab(desk: &Desk, reference: (&str, &str), prompts: &str, input: &str) {
    let settings = format!(
        "version = 1\nname = 'lab'\nlanguages = ['python', 'c']\n[hints]\nsuspects = false\n[console]\nprompts = {prompts}\n\
         [[rubric]]\nname = 'all'\npoints = 100\nchecks = {{ output = 1, generated = 1, format = 1 }}\n"
    );
    desk.write("lab/lab.toml", settings).write("lab/one.toml", format!("input = {input}"));
    desk.write(&format!("lab/reference/{}", reference.0), reference.1);
}

#[test]
#[ignore = "slow"]
fn a_last_decimal_that_is_off_is_a_question_unless_it_is_cut_off() {
    let (desk, source) = (Desk::new(), "n = int(input())\nprint(f'{n / 7 + 0:.2f}')\n");
    lab(&desk, ("main.py", source), "[{ values = ['1..999'] }]", "['10']");
    for (added, status) in [
        ("+ 0.01 * (n == 4)", "review"),
        ("+ 0.01 * (n % 3 - 1)", "review"),
        ("- 0.005", "graded"),
        ("+ (n == 4)", "graded"),
    ] {
        desk.write("own/main.py", edit(source, &[("+ 0", added)]));
        let result = desk.check(&["own", "--lab", "./lab"]);
        assert_eq!(result["status"], status, "{added}: {result:#}");
        assert_eq!(faults(&result).contains(&"wrong-value"), status == "graded", "{added}");
    }
}

#[test]
fn a_failing_run_is_shortened_only_to_what_the_lab_types() {
    let (desk, source) = (Desk::new(), "n = int(input())\nword = input()\nprint(n * 'x' + word[::-1])\n");
    let prompts = "[{ turn = 1, values = ['5..40'] }, { patterns = ['[a-z]{#1}'] }]";
    lab(&desk, ("main.py", source), prompts, "['5', 'aaaaa']");
    desk.write("own/main.py", edit(source, &[("[::-1]", "")]));
    let result = desk.check(&["own", "--lab", "./lab"]);
    let [count, word] = [0, 1].map(|at| finding(&result, "wrong-value")["input"][at].as_str().unwrap());
    assert!(word.len() >= 5 && count == word.len().to_string(), "{count} {word}");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "slow"]
fn an_array_for_an_empty_list_is_no_memory_error() {
    let desk = Desk::new();
    lab(&desk, ("main.py", "print(2 * int(input()))\n"), "[{ values = ['0..9'] }]", "['0']");
    let source =
        "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); int items[n]; printf(\"%d\\n\", 2 * n); }\n";
    assert_faults(&desk.write("own/main.c", source).check(&["own", "--lab", "./lab"]), &[]);
}

#[test]
#[ignore = "slow"]
fn a_reference_that_hangs_outside_the_lab_still_shows_where_passing_programs_differ() {
    let (desk, source) = (Desk::new(), "n = int(input())\nfor _ in range(10**9 * (n == 0)): pass\nprint(abs(n) + 1)\n");
    lab(&desk, ("main.py", source), "[{ values = ['2..9'] }]", "['4']");
    desk.write("lab/lab.toml", desk.read("lab/lab.toml") + "[limits]\ncpu_seconds = 0.5\n");
    desk.write("class/a/main.py", "print(abs(int(input())) + 1)\n")
        .write("class/b/main.py", "print(int(input()) + 1)\n");
    desk.grade("class", &[]).exits(0);
    assert!(desk.read("out/index.html").split_once("id=\"gaps\"").unwrap().1.contains("-4"));
}
