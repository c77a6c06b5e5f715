//! Labs of classes and functions, against real compilers and interpreters.

use std::fs;

use serde_json::Value;

use crate::own_labs::{self, change, copy};
use crate::support::{Desk, Ran, assert_faults, category, edit, faults, finding, graded, repo};

const CARD: &str = "examples/card/reference/TravelCard.java";
const TEXTSTATS: &str = "examples/textstats/reference/textstats.py";
const FEW_RUNS: (&str, &str) = ("[calls.values]", "[explore]\nruns = 40\n\n[calls.values]");

fn example(name: &str) -> Desk {
    let desk = own_labs::example(name);
    change(&desk, "lab/lab.toml", &[FEW_RUNS]);
    desk
}

fn variant(reference: &str, edits: &[(&str, &str)]) -> String {
    edit(&fs::read_to_string(repo(reference)).unwrap(), edits)
}

/// The one fault of a result, which has this code and says this.
#[track_caller]
pub fn only_fault<'a>(result: &'a Value, code: &str, says: &str) -> &'a Value {
    assert_faults(result, &[code]);
    let all = result["findings"].as_array().unwrap();
    assert_eq!(all.iter().filter(|finding| finding["severity"] == "fault").count(), 1, "{result:#}");
    let fault = finding(result, code);
    assert!(format!("{} {}", fault["message"], fault["hint"]).contains(says), "{fault:#}");
    fault
}

pub fn pasted(fault: &Value) -> String {
    fault["details"].as_array().unwrap().iter().map(|line| format!("{}\n", line.as_str().unwrap())).collect()
}

#[test]
#[ignore = "slow"]
fn the_labelled_classes_and_functions_are_judged_right() {
    for name in ["card", "textstats"] {
        let (desk, folder) = (own_labs::example(name), format!("tests/corpus/labs/{name}"));
        copy(&desk, &format!("{folder}/submissions"), "class");
        let results = graded(&desk);
        assert_eq!(results.len(), crate::corpus::assert_as_labelled(&folder, &results).len());
    }
}

#[test]
#[ignore = "slow"]
fn each_fault_of_a_class_is_charged_to_its_own_member() {
    let desk = example("card");
    let hand_in =
        |id: &str, edits: &[(&str, &str)]| desk.write(&format!("class/{id}/TravelCard.java"), variant(CARD, edits));
    hand_in("misspelt", &[("boolean ride(", "boolean Ride(")]);
    hand_in("open", &[("private int balance", "int balance")]);
    hand_in("slip", &[("Card %s: balance", "card %s - balance")]);
    hand_in("unpaid", &[("balance -= moved;", "")]);
    hand_in("zero", &[("cents <= 0", "cents < 0")]);
    desk.write("class/zero/Demo.java", "class Demo { does not compile }");
    let results = graded(&desk);

    assert_eq!(only_fault(&results["misspelt"], "structure", "Did you mean `ride`?")["cost"], 15);
    assert_eq!(only_fault(&results["open"], "broken-rule", "`balance`")["line"], 11);
    only_fault(&results["slip"], "format", "a.toString()");
    assert_eq!(results["slip"]["score"], 99.7);
    let unpaid = only_fault(&results["unpaid"], "wrong-result", "After `a.moveBalanceTo(b)`");
    assert_eq!(category(&results["unpaid"], "rides")["score"], 30);
    let zero = only_fault(&results["zero"], "wrong-exception", "`a.topUp(0)` returns 0");
    assert_eq!(pasted(zero).lines().count(), 2);

    let replay = ["class/unpaid", "--lab", "./lab", "--replay", unpaid["replay"].as_str().unwrap()];
    assert_eq!(faults(&desk.check(&replay)), ["wrong-result"]);
    let main = format!("class Try {{ public static void main(String[] args) {{\n{}}} }}\n", pasted(unpaid));
    desk.write("Try.java", main);
    Ran::of(&mut desk.command_of("javac", &["-d", "built", "Try.java", "class/unpaid/TravelCard.java"])).exits(0);
}

#[test]
#[ignore = "slow"]
fn functions_are_graded_whatever_test_code_lies_around_them() {
    let desk = example("textstats");
    change(&desk, "lab/lab.toml", &[("[explore]", "[limits]\ncpu_seconds = 0.5\n\n[explore]")]);
    let hand_in =
        |id: &str, edits: &[(&str, &str)]| desk.write(&format!("class/{id}/textstats.py"), variant(TEXTSTATS, edits));
    let test_code = "while True:\n    try:\n        print(sorted(input()))\n    except:\n        pass\nmean_length = mean_length('a')\nexit()\ndef top_words(";
    hand_in(
        "chatty",
        &[("def top_words(", test_code), ("    return top", "    print('trace' * 20000)\n    return top")],
    );
    hand_in("divides", &[(" if words else 0.0", "")]);
    hand_in("missing", &[("def mean_length", "def unrelated")]);
    hand_in(
        "slow",
        &[("    left = list(counts)", "    left = list(counts)\n    for _ in range(10**9 * (n > 2)): pass")],
    );
    hand_in(
        "sorts",
        &[("list(counts)", "keys(counts)"), ("def top_words(", "def keys(d):\n    return sorted(d)\ndef top_words(")],
    );
    hand_in("same", &[("    return [word for", "    return words if least == 0 else [word for")]);
    let results = graded(&desk);

    assert_faults(&results["chatty"], &[]);
    assert_eq!(only_fault(&results["missing"], "structure", "mean_length(text)")["cost"], 20);
    only_fault(&results["slow"], "timeout", "never returns");
    only_fault(&results["sorts"], "broken-rule", "in `keys`");
    only_fault(&results["same"], "shared-result", "drop_short([], 0)");
    let divides = only_fault(&results["divides"], "crash", "ZeroDivisionError");
    assert_eq!(pasted(divides), "print(mean_length(\"\"))  # should return 0.0\n");
}

#[test]
#[ignore = "slow"]
fn a_student_copy_grades_without_the_reference_or_hidden_scenarios() {
    let desk = example("textstats");
    desk.write("lab/secret.toml", "hidden = true\ncalls = ['mean_length(\"zanzibar\")']");
    desk.run(&["lab", "freeze", "lab", "copy"]).exits(0);
    desk.run(&["lab", "verify", "lab"]).exits(0).says(&["the starter compiles and scores 0"]);
    assert!(!desk.path("copy/reference").exists() && !desk.read("copy/frozen.json").contains("zanzibar"));
    desk.run(&["init", "work", "--lab", "./copy"]).exits(0).says(&["textstats.py"]);

    desk.write("work/textstats.py", variant(TEXTSTATS, &[(">= least", "> least")]));
    let result = desk.check(&["work"]);
    let fault = only_fault(&result, "wrong-result", "drop_short");
    assert_eq!(faults(&desk.check(&["work", "--replay", fault["replay"].as_str().unwrap()])), ["wrong-result"]);

    desk.write(
        "work/textstats.py",
        variant(TEXTSTATS, &[("    words = words_of(text)", "    words = words_of(text.replace('zanzibar', 'z'))")]),
    );
    assert_faults(&desk.check(&["work"]), &[]);
    let ran = desk.run(&["check", "work", "--lab", "./lab"]).exits(1).says(&["hidden scenario"]);
    assert!(!ran.stdout.contains("zanzibar"), "{}", ran.stdout);

    change(&desk, "lab/reference/textstats.py", &[(">= least", "> least")]);
    desk.run(&["lab", "verify", "lab"]).exits(1).says(&["frozen.json is stale"]);
}

#[test]
fn a_reference_that_cannot_be_trusted_is_refused() {
    for (edit, says) in [
        ((" if words else 0.0", ""), "end its signature in `throws ZeroDivisionError`"),
        (("else 0.0", "else __import__('random').random()"), "it uses chance"),
        (("def drop_short", "def dropshort"), "does not fit lab.toml"),
    ] {
        let desk = example("textstats");
        change(&desk, "lab/reference/textstats.py", &[edit]);
        desk.write("work/textstats.py", variant(TEXTSTATS, &[]));
        desk.run(&["check", "work", "--lab", "./lab"]).exits(2).says(&[says]);
    }
}

const SHELF_LAB: &str = r#"
version = 1
name = "shelf"
languages = ["LANGUAGE"]
provided = ["DRIVER"]
explore = { runs = 30 }
rubric = [{ name = "all", points = 100, checks = { shelf = 1, put = 1, take = 1, size = 1, twin = 1, show = 1, format = 1 } }]

[calls]
class = "Shelf"
module = "shelf"
values = { items = { list = "-5..5", size = "0..4" } }
members = [
  { signature = "Shelf()" },
  { signature = "void put(List<Integer> items)", changes = ["items"] },
  { signature = "int take()" },
  { signature = "int size()", getter = true },
  { signature = "Shelf twin()" },
  { signature = "static void Driver.show(Shelf shelf)", prints = true },
]
"#;

const JAVA_SHELF: &str = "import java.util.*;
class Shelf {
    private final List<Integer> held = new ArrayList<>();
    void put(List<Integer> items) { held.addAll(items); items.clear(); }
    int take() { if (held.isEmpty()) throw new AssertionError(); return held.remove(0); }
    int size() { return held.size(); }
    Shelf twin() { Shelf twin = new Shelf(); twin.held.addAll(held); return twin; }
    String label() { return \"Holds \" + held.size(); }
}";

const PYTHON_SHELF: &str = "class Shelf:
    def __init__(self): self.held = []
    def put(self, items): self.held += items; items.clear()
    def take(self): assert self.held; return self.held.pop(0)
    def size(self): return len(self.held)
    def twin(self): twin = Shelf(); twin.held = self.held[:]; return twin
    def label(self): return \"Holds \" + str(len(self.held))
";

#[test]
#[ignore = "slow"]
fn objects_changed_arguments_and_a_driver_work_in_both_languages() {
    let java_driver = "class Driver { static void show(Shelf shelf) { System.out.println(shelf.label()); } }";
    let python_driver = "def show(shelf):\n    print(shelf.label())\n";
    for (language, file, source, driver_file, driver, assertion) in [
        (
            "java",
            "Shelf.java",
            JAVA_SHELF,
            "Driver.java",
            java_driver,
            "if (held.isEmpty()) throw new AssertionError();",
        ),
        ("python", "shelf.py", PYTHON_SHELF, "Driver.py", python_driver, "assert self.held;"),
    ] {
        let desk = Desk::new();
        desk.write("lab/lab.toml", edit(SHELF_LAB, &[("LANGUAGE", language), ("DRIVER", driver_file)]));
        desk.write(&format!("lab/{driver_file}"), driver).write(&format!("lab/reference/{file}"), source);
        let hand_in = |id: &str, edits: &[(&str, &str)]| desk.write(&format!("class/{id}/{file}"), edit(source, edits));
        let trusting = [(assertion, "")];
        hand_in("right", &trusting);
        hand_in("keeps", &[("items.clear()", "")]);
        hand_in("shouts", &[("Holds ", "HOLDS: ")]);
        let results = graded(&desk);
        assert_faults(&results["right"], &[]);
        only_fault(&results["keeps"], "wrong-result", "leaves `items` as [0], but should leave it as []");
        only_fault(&results["shouts"], "format", "Driver.show(a)");
    }
}

#[test]
#[ignore = "slow"]
fn a_lab_is_drafted_from_a_class_or_from_functions() {
    let desk = Desk::new();
    desk.write("Tally.java", "public class Tally {\n  private int n;\n  public Tally(int start) { n = start; }\n  public int add(int[] more) {\n    for (int one : more) n += one;\n    return n;\n  }\n}");
    desk.write("words.py", "def shout(text: str) -> str:\n    return text.upper()\n\n\nprint(shout(input()))\n");
    for (lab, solution) in [("tally", &["Tally.java"][..]), ("words", &["words.py", "--calls"])] {
        desk.run(&[&["lab", "new", lab, "--mutants", "0", "--solution"], solution].concat()).exits(0);
        desk.run(&["lab", "verify", lab]).exits(0);
    }
    desk.write("log.py", "def note(text: str):\n    print(text)\n")
        .write("chatty/log.py", "def note(text):\n    print(text)\n    return text\n");
    desk.run(&["lab", "new", "log", "--mutants", "0", "--solution", "log.py"]).exits(0);
    assert_faults(&desk.check(&["chatty", "--lab", "./log"]), &[]);
    desk.write("wrong/words.py", "def shout(text):\n    return text.title()\n");
    assert_faults(&desk.check(&["wrong", "--lab", "./words"]), &["wrong-result"]);
}
