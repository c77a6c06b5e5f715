//! Console labs beyond scripted input: choices, generated input, files and exit status, and C++.

use std::collections::BTreeMap;
use std::fs;

use serde_json::Value;

use crate::own_labs::{change, copy, example};
use crate::support::{Desk, assert_faults, edit, faults, finding, graded};

type Edits<'a> = &'a [(&'a str, &'a str)];

/// Hands in the lab's own reference, edited.
#[track_caller]
fn hand_in(desk: &Desk, lab: &str, id: &str, edits: Edits) {
    let reference = desk.read(&format!("lab/reference/{lab}.py"));
    desk.write(&format!("class/{id}/{lab}.py"), edit(&reference, edits));
}

#[track_caller]
fn assert_replays(desk: &Desk, id: &str, fault: &Value) {
    let again = desk.check(&[&format!("class/{id}"), "--lab", "./lab", "--replay", fault["replay"].as_str().unwrap()]);
    assert_eq!(faults(&again), [fault["code"].as_str().unwrap()], "{again:#}");
}

/// Grades an example's labelled programs together with variants of its reference, and gives the variants' results.
#[track_caller]
fn with_labelled(lab: &str, variants: &[(&str, Edits)]) -> (Desk, BTreeMap<String, Value>) {
    let (desk, folder) = (example(lab), format!("tests/corpus/labs/{lab}"));
    copy(&desk, &format!("{folder}/submissions"), "class");
    variants.iter().for_each(|(id, edits)| hand_in(&desk, lab, id, edits));
    let results = graded(&desk);
    crate::corpus::assert_as_labelled(&folder, &results);
    (desk, results)
}

#[test]
#[ignore = "slow"]
fn a_secret_may_be_any_number_of_its_range_but_must_be_able_to_be_each() {
    let variants: [(&str, Edits); 2] = [
        ("fixed", &[("random.randint(1, 100)", "42")]),
        ("too-high", &[("random.randint(1, 100)", "random.randint(1, 101)")]),
    ];
    let (desk, results) = with_labelled("guess", &variants);
    assert_faults(&results["fixed"], &["not-random"]);
    assert_replays(&desk, "too-high", &results["too-high"]["findings"][0]);
}

#[test]
#[ignore = "slow"]
fn any_free_cell_will_do_and_a_taken_one_is_shown_beside_a_legal_run() {
    let free = r#"random.choice([cell for cell in range(9) if cells[cell] == "."])"#;
    let variants: [(&str, Edits); 2] =
        [("first", &[(free, r#"cells.index(".")"#)]), ("taken", &[(r#"cells[cell] == ".""#, r#"cells[cell] != "O""#)])];
    let (desk, results) = with_labelled("noughts", &variants);
    assert!(desk.read("out/feedback/a4.html").contains("2 of 2 scenarios passed, but other input showed a fault"));
    assert_faults(&results["first"], &[]);
    assert!(finding(&results["taken"], "wrong-value")["diff"].to_string().contains("expected"));
}

#[test]
#[ignore = "slow"]
fn typed_input_follows_the_students_own_names() {
    let (_, results) = with_labelled("sticks", &[("named", &[(r#""Otter", "Gizmo""#, r#""Gizmo", "Zed""#)])]);
    assert_faults(&results["named"], &[]);
}

#[test]
#[ignore = "slow"]
fn a_range_must_reach_both_of_its_ends() {
    let (_, results) = with_labelled("quiz", &[("short", &[("b = random.randint", "b = random.randrange")])]);
    assert!(finding(&results["short"], "not-random")["message"].as_str().unwrap().contains("was never 9"));
}

#[test]
#[ignore = "slow"]
fn generated_input_finds_a_boundary_that_no_scenario_has() {
    let (desk, _) = with_labelled("fare", &[]);
    fs::remove_dir_all(desk.path("class")).unwrap();
    for file in fs::read_dir(desk.path("lab")).unwrap().map(|entry| entry.unwrap().path()) {
        if file.is_file() && !file.ends_with("lab.toml") {
            fs::remove_file(file).unwrap();
        }
    }
    change(&desk, "lab/lab.toml", &[("output = 1, ", "")]);
    hand_in(&desk, "fare", "late", &[("age >= 66", "age > 66")]);
    let results = graded(&desk);
    let fault = finding(&results["late"], "wrong-value");
    assert_eq!((fault["input"][0].as_str(), fault["input"].as_array().unwrap().len()), (Some("66"), 4));
    assert_replays(&desk, "late", fault);
}

#[test]
#[ignore = "slow"]
fn written_files_are_compared_as_output_is() {
    let table = r#"open(sys.argv[2], "w""#;
    let variants: [(&str, Edits); 5] = [
        ("appends", &[(table, r#"open(sys.argv[2], "a""#)]),
        ("by-name", &[(r#"-teams[name]["scored"],"#, "")]),
        (
            "link",
            &[(
                "print(\n    f\"Matches",
                "os.rename(sys.argv[2], 'x'); os.symlink('x', sys.argv[2])\nprint(f\"Matches",
            )],
        ),
        ("prints", &[(", file=table", "")]),
        ("spaced", &[(r#"sep=",""#, r#"sep=", ""#), ("pos,team", "Pos,Team")]),
    ];
    let (desk, results) = with_labelled("league", &variants);
    assert_faults(&results["appends"], &["wrong-file"]);
    assert_faults(&results["spaced"], &["format"]);
    for id in ["link", "prints"] {
        assert!(results[id]["score"].as_f64().unwrap() < 50.0, "{:#}", results[id]);
    }
    let fault = finding(&results["by-name"], "wrong-file");
    assert!(fault["details"].as_array().unwrap().len() <= 6, "{fault:#}");
    assert_replays(&desk, "by-name", fault);
    assert_replays(&desk, "a3", finding(&results["a3"], "wrong-status"));

    // What the student's own tries left behind is no part of a run, with or without the reference at hand.
    desk.write("class/a1/results.csv", "home,away\n").write("class/a1/table.csv", "old\n");
    desk.run(&["lab", "freeze", "lab", "copy"]).exits(0);
    assert_faults(&desk.check(&["class/a1", "--lab", "copy"]), &[]);
    assert_faults(&desk.check(&["class/by-name", "--lab", "copy"]), &["wrong-file"]);
}

const COIN: &str = r#"import java.util.*;
public class Main {
    public static void main(String[] args) {
        int secret = new Random().nextInt(3);
        System.out.print("Guess? ");
        System.out.println(new Scanner(System.in).nextInt() == secret ? "Yes." : "No, " + secret + ".");
    }
}"#;

#[test]
#[ignore = "slow"]
fn a_java_reference_may_draw_too_but_only_if_the_lab_says_so() {
    let desk = Desk::new();
    desk.write("Main.java", COIN).write("class/any/Main.java", COIN.replace("new Random().nextInt(3)", "2"));
    desk.write("class/wide/Main.java", COIN.replace("nextInt(3)", "nextInt(4)"));
    desk.run(&["lab", "new", "lab", "--mutants", "0", "--solution", "Main.java"]).exits(0);
    assert!(desk.read("lab/lab.toml").contains(r#"line = "Guess?""#));
    let rubric = "[[rubric]]\nname = 'play'\npoints = 100\nchecks = { output = 1, generated = 4, format = 1 }\n";
    let console = "[console]\nchoices = 'any'\nprompts = [{ values = ['0..2'] }]\n";
    desk.write("lab/lab.toml", format!("version = 1\nname = 'coin'\nlanguages = ['java']\n{console}{rubric}"));
    let results = graded(&desk);
    assert_faults(&results["any"], &[]);
    assert_faults(&results["wide"], &["wrong-value"]);
    desk.run(&["lab", "freeze", "lab", "copy"]).exits(2).says(&["needs the reference"]);
    assert!(!desk.path("copy").exists());
    desk.run(&["lab", "freeze", "lab", "copy", "--with-reference"]).exits(0);
    assert_faults(&desk.check(&["class/wide", "--lab", "copy"]), &["wrong-value"]);

    change(&desk, "lab/lab.toml", &[("\nchoices = ", "\n# choices = ")]);
    desk.run(&["lab", "verify", "lab"]).exits(1).says(&["say so with `choices`"]);
    desk.grade("class", &[]).says(&["say so with `choices`"]);
    assert!(!desk.path("out/results.json").exists() || desk.results().values().all(|result| result["score"].is_null()));
}

const DOUBLE: &str = "n = int(input('N? '))\nprint('Twice:', 2 * n if n < 50 else 0)\n";

#[test]
#[ignore = "slow"]
fn tests_are_imported_with_or_without_a_solution() {
    let desk = Desk::new();
    desk.write("double.py", DOUBLE).write("wrong/main.py", DOUBLE.replace("2 * n", "n + 2"));
    desk.write("pairs/a.in", "3\r\nunread\r\n").write("pairs/a.out", "\u{feff}N? Twice: 6\r\n");
    desk.write("pairs/more/b.in", "60").write("pairs/more/b.ans", "N? Twice: 0");
    desk.run(&["lab", "new", "bare", "--tests", "pairs"]).exits(0);
    desk.run(&["lab", "verify", "bare"]).exits(0);
    assert_faults(&desk.check(&["double.py", "--lab", "bare"]), &[]);
    assert_faults(&desk.check(&["wrong", "--lab", "bare"]), &["wrong-value"]);

    desk.write("pairs/c.in", "4\n").write("pairs/c.out", "N? Twice: 9\n");
    let made = desk.run(&["lab", "new", "lab", "--solution", "double.py", "--tests", "pairs"]);
    made.exits(1).says(&["Left out c: line 1 of its output is `N? Twice: 9`", "Imported 2 of 3"]);
    assert!(desk.read("lab/a.toml").contains(r#"input = ["3"]"#) && desk.path("lab/more-b.toml").exists());
    desk.run(&["lab", "import", "lab", "pairs"]).exits(2).says(&["a.toml exists, so nothing was imported"]);

    let missed = desk.run(&["lab", "mutate", "lab"]).exits(1);
    missed.says(&["caught a program that echoes its input", "MISSED double.py:2", "n <= 50", "catches 6 of 9"]);
    desk.run(&["lab", "mutate", "lab", "--write", "mutants"]).exits(0);
    let written = std::fs::read_dir(desk.path("mutants")).unwrap().map(|folder| folder.unwrap().path());
    let written = Vec::from_iter(written.map(|folder| std::fs::read_to_string(folder.join("double.py")).unwrap()));
    assert_eq!((written.len(), written.iter().filter(|text| text.contains("n <= 50")).count()), (9, 1));
}

#[test]
#[ignore = "slow"]
fn a_cpp_project_is_built_with_the_labs_flags() {
    let desk = Desk::new();
    desk.write("double.py", DOUBLE).run(&["lab", "new", "lab", "--mutants", "0", "--solution", "double.py"]).exits(0);
    desk.write("lab/small.toml", "input = [3]").write("lab/large.toml", "input = [70]");
    change(
        &desk,
        "lab/lab.toml",
        &[(r#""cpp"]"#, r#""C++"]"#), ("[console]", "[cpp]\nflags = ['-DMOST=50']\n[console]")],
    );
    desk.run(&["init", "start", "--lab", "./lab", "--language", "cpp"]).exits(0);
    assert!(desk.path("start/main.cpp").exists() && !desk.path("start/main.py").exists());

    let main = "#include <iostream>\n#include \"twice.h\"\nint main() { int n; std::cout << \"N? \"; std::cin >> n;\n\
                std::cout << \"Twice: \" << lab::Twice(n).get() << '\\n'; }";
    let header = "namespace lab { class Twice { int n; public: Twice(int n); int get() const; }; }";
    let body = "#include \"twice.h\"\nnamespace lab {\nTwice::Twice(int n) : n(n) {}\n\
                int Twice::get() const { return n < MOST ? 2 * n : 0; }\n}";
    desk.write("class/parts/main.cpp", main).write("class/parts/twice.h", header).write("class/parts/twice.cc", body);
    desk.write("class/throws/main.cpp", "#include <string>\nint main() { return std::stoi(\"x\"); }");
    let results = graded(&desk);
    assert_faults(&results["parts"], &[]);
    assert!(finding(&results["throws"], "crash")["message"].as_str().unwrap().contains("std::invalid_argument"));
}

#[test]
fn a_bad_key_is_named_with_its_file_and_line() {
    for (file, from, to, cause) in [
        ("lab.toml", "{goals},{goals}", "{goal},{goals}", "Did you mean `goals`?"),
        ("lab.toml", "\"0..24\"", "\"9..2\"", "`lines` must be a range"),
        ("lab.toml", "\"0..30\"", "\"30..0\"", "runs backwards"),
        ("lab.toml", "[\"table.csv\"]\nmarks", "[\"../table.csv\"]\nmarks", "inside the program's folder"),
        ("lab.toml", "status =", "choices = 'any'\nstatus =", "has no arguments"),
        ("lab.toml", ", generated = 1", "", "needs the check `generated`"),
        ("example.toml", "name = \"results.csv\"", "name = \"/etc/results\"", "inside the program's folder"),
    ] {
        let desk = example("league");
        change(&desk, &format!("lab/{file}"), &[(from, to)]);
        let ran = desk.run(&["lab", "verify", "lab"]).exits(2).says(&[cause]);
        let line = ran.stderr.split_once(&format!("lab/{file}:")).map(|(_, rest)| rest);
        assert!(line.is_some_and(|rest| rest.starts_with(char::is_numeric)), "{}", ran.stderr);
    }
}

#[test]
#[ignore = "slow"]
fn no_python_run_sees_what_the_one_before_it_did() {
    let desk = Desk::new();
    desk.write("double.py", DOUBLE).run(&["lab", "new", "lab", "--mutants", "0", "--solution", "double.py"]).exits(0);
    desk.write("lab/a.toml", "input = []").write("lab/b.toml", "input = [3]").write("lab/c.toml", "input = [70]");
    let marks =
        "import json, sys\nassert not hasattr(json, 'seen') and not hasattr(sys, 'seen')\njson.seen = sys.seen = 1\n";
    desk.write("class/marks/main.py", format!("{marks}{DOUBLE}"));
    desk.write("class/direct/main.py", DOUBLE.replace("input('N? ')", "print('N? ', end='') or open(0).readline()"));
    desk.write("class/newer/main.py", DOUBLE.replace("'Twice:'", "f'{'Twice'}:'"));
    let results = graded(&desk);
    assert_faults(&results["marks"], &[]);
    assert_faults(&results["direct"], &[]);
    assert_eq!(results["direct"]["runner"], "process");
    assert!(results["newer"]["score"] == 100 || results["newer"]["status"] == "review", "{:#}", results["newer"]);
}
