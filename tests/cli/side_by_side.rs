//! `[console]` and `[calls]` in one lab: a class with a menu, and calls of that class.

use serde_json::Value;

use crate::support::{Desk, assert_accounted_for, assert_faults, category, edit, finding};

const LAB: &str = r#"version = 1
name = "jar"
languages = ["python", "java"]

[console]
prompts = [{ line = "Coins?", values = ["1..50", 0] }]

[calls]
class = "Jar"
module = "jar"
members = [{ signature = "Jar()" }, { signature = "add(coins)" }, { signature = "total()", getter = true }]
values = { coins = "1..50" }

[explore]
runs = 12
process_runs = 12

[[rubric]]
name = "class"
points = 50
checks = { Jar = 1, add = 2, total = 2 }

[[rubric]]
name = "menu"
points = 40
checks = { output = 1, generated = 1 }

[[rubric]]
name = "format"
points = 10
checks = { format = 1 }
"#;
const JAR: &str = "class Jar:\n    def __init__(self):\n        self.held = 0\n\n    def add(self, coins):\n        \
                   self.held += coins\n\n    def total(self):\n        return self.held\n";
const MENU: &str = "from jar import Jar\n\njar = Jar()\nwhile coins := int(input('Coins? ')):\n    jar.add(coins)\n    \
                    print('Total:', jar.total())\n";
const JAVA_JAR: &str =
    "class Jar {\n int held;\n void add(int coins) { held += coins; }\n int total() { return held; }\n}\n";
const JAVA_MENU: &str = r#"public class Main {
    public static void main(String[] args) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        Jar jar = new Jar();
        while (true) {
            System.out.print("Coins? ");
            int coins = in.nextInt();
            if (coins == 0) return;
            jar.add(coins);
            System.out.println("Total: " + jar.total());
        }
    }
}
"#;

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("lab/lab.toml", LAB).write("lab/reference/jar.py", JAR).write("lab/reference/main.py", MENU);
    desk.write("lab/typed.toml", "input = [3, 4, 0]").write("lab/secret.toml", "input = [49, 0]\nhidden = true");
    desk.write("lab/called.toml", "calls = ['j = Jar()', 'j.add(5)', 'j.add(7)']");
    desk
}

fn check(desk: &Desk, lab: &str, files: [(&str, &str); 2], options: &[&str]) -> Value {
    let folder = if files[0].0.ends_with(".py") { "python" } else { "java" };
    files.iter().for_each(|(name, text)| _ = desk.write(&format!("{folder}/{name}"), text));
    desk.check(&[&[folder, "--lab", lab], options].concat())
}

fn points(result: &Value) -> [f64; 3] {
    assert_accounted_for(result);
    ["class", "menu", "format"].map(|name| category(result, name)["score"].as_f64().unwrap())
}

#[test]
#[ignore = "slow"]
fn a_right_program_earns_the_points_of_both_in_either_language_and_in_the_students_copy() {
    let desk = desk();
    desk.run(&["lab", "freeze", "lab", "copy"]).exits(0).says(&["2 scenarios and without 1 hidden"]);
    for lab in ["./lab", "./copy"] {
        desk.run(&["lab", "verify", lab]).exits(0);
        for files in [[("jar.py", JAR), ("main.py", MENU)], [("Jar.java", JAVA_JAR), ("Main.java", JAVA_MENU)]] {
            let result = check(&desk, lab, files, &[]);
            assert_eq!(points(&result), [50.0, 40.0, 10.0], "{result:#}");
            assert_eq!(result["findings"].as_array().unwrap().len(), 0, "{result:#}");
        }
    }
    assert!(!desk.path("copy/reference").exists());
}

#[test]
#[ignore = "slow"]
fn a_wrong_menu_costs_only_the_menu() {
    let menu = edit(MENU, &[("jar.total()", "coins")]);
    let result = check(&desk(), "./lab", [("jar.py", JAR), ("main.py", &menu)], &[]);
    assert_faults(&result, &["wrong-value"]);
    assert!(matches!(points(&result), [50.0, ..30.0, 10.0]), "{result:#}");
}

#[test]
#[ignore = "slow"]
fn a_menu_that_does_not_compile_leaves_the_class_its_points() {
    let (python, java) = (edit(MENU, &[("')):", "'))")]), edit(JAVA_MENU, &[("nextInt();", "nextInt()")]));
    for files in [[("jar.py", JAR), ("main.py", &python)], [("Jar.java", JAVA_JAR), ("Main.java", &java)]] {
        let result = check(&desk(), "./lab", files, &[]);
        assert_faults(&result, &["compile-error"]);
        assert_eq!(points(&result), [50.0, 0.0, 0.0], "{result:#}");
        assert_eq!(result["mended"]["score"], 100, "{result:#}");
    }
}

#[test]
fn a_class_without_a_menu_keeps_its_points() {
    let result = check(&desk(), "./lab", [("Jar.java", JAVA_JAR), ("notes.txt", "")], &[]);
    assert_faults(&result, &["structure"]);
    assert_eq!(points(&result), [50.0, 0.0, 0.0], "{result:#}");
}

#[test]
#[ignore = "slow"]
fn each_scenario_and_each_replay_goes_to_its_own_examiner() {
    let (desk, jar) = (desk(), edit(JAR, &[("+= coins", "= coins")]));
    let files = [("jar.py", jar.as_str()), ("main.py", MENU)];
    let whole = check(&desk, "./lab", files, &[]);
    assert_faults(&whole, &["wrong-result", "wrong-value"]);
    for (scenario, code) in [("called", "wrong-result"), ("typed", "wrong-value")] {
        assert_faults(&check(&desk, "./lab", files, &["--scenario", scenario]), &[code]);
        let replay = finding(&whole, code)["replay"].as_str().unwrap();
        assert_faults(&check(&desk, "./lab", files, &["--replay", replay]), &[code]);
    }
}

#[test]
#[ignore = "slow"]
fn verbose_explains_the_decisions_of_each_examiner() {
    let desk = desk();
    desk.write("lab/lab.toml", edit(LAB, &[("{ format = 1 }", "{ format = 1, style-names = 1 }")]));
    desk.write("work/Jar.java", edit(JAVA_JAR, &[("+= coins", "= coins")])).write("work/Main.java", JAVA_MENU);
    let log = desk.run(&["check", "work", "--lab", "./lab", "-v"]).exits(1).stderr;
    for (examiner, decision) in [
        ("calls", "of add fails with wrong-result"),
        ("console", "of output fails with wrong-value"),
        ("style", "style-names earns"),
    ] {
        assert!(log.lines().any(|line| line.contains(examiner) && line.contains(decision)), "{examiner}:\n{log}");
    }
}

#[test]
fn a_check_belongs_to_one_examiner_and_a_nim_lab_stands_alone() {
    let desk = desk();
    desk.write("lab/typed.toml", "input = [3, 0]\ngroup = 'add'");
    desk.run(&["lab", "verify", "lab"]).exits(2).says(&["typed.toml:2", "`add` is a check of its own"]);
    desk.write("lab/lab.toml", format!("{LAB}[stones]\n"));
    desk.run(&["lab", "verify", "lab"]).exits(2).says(&["either [stones] or [matches] alone"]);
}

#[test]
#[ignore = "slow"]
fn a_rewording_costs_the_same_in_a_menu_and_in_a_member() {
    let desk = desk();
    let jar = format!("{JAR}\n    def show(self):\n        print('Total:', self.held)\n");
    let edits = [
        ("members = [", "members = [{ signature = 'show()', prints = true }, "),
        ("{ Jar = 1,", "{ show = 1, Jar = 1,"),
    ];
    desk.write("lab/lab.toml", edit(LAB, &edits)).write("lab/reference/jar.py", &jar);
    desk.run(&["lab", "freeze", "lab", "copy"]).exits(0);

    let reworded = |text: &str| edit(text, &[("'Total:'", "'The total is'")]);
    for lab in ["./lab", "./copy"] {
        for (jar, menu) in [(&*reworded(&jar), MENU), (&jar, &reworded(MENU))] {
            let result = check(&desk, lab, [("jar.py", jar), ("main.py", menu)], &[]);
            assert_faults(&result, &["format"]);
            assert_eq!(points(&result), [50.0, 40.0, 9.3], "{result:#}");
        }
        let wrong = edit(&reworded(&jar), &[("is', self.held", "is', self.held + 1")]);
        assert_faults(&check(&desk, lab, [("jar.py", &wrong), ("main.py", MENU)], &[]), &["wrong-result"]);
    }
}
