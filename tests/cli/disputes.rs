//! The class checks the lab.

use crate::review::App;
use crate::support::{Desk, faults, graded};

const RUBRIC: &str = "[hints]\nsuspects = false\n[explore]\nruns = 30\n[[rubric]]\nname = 'all'\npoints = 100\n";

/// Each number gives a program of other code.
fn fee(number: usize, test: &str, other: &str) -> String {
    format!("def fee(age):\n    unused_{number} = 0\n    return 5 if {test} else {other}\n")
}

/// The reference has `>` for `>=`. Of 20 students, 15 have it right, one has another fault too, one gives a third
/// answer at that age, and 3 have the reference's slip.
fn class_against_the_reference(main: &str, examiner: &str) -> Desk {
    let desk = Desk::new();
    desk.write("lab/lab.toml", format!("version = 1\nname = 'fee'\nlanguages = ['python']\n{examiner}"));
    desk.write("lab/reference/fee.py", fee(0, "age > 65", "9") + main);
    for number in 1..=20 {
        let program = match number {
            16 => fee(number, "age >= 65 or age < 62", "9"),
            17 => fee(number, "age > 65", "9 - (age == 65)"),
            18.. => fee(number, "age > 65", "9"),
            _ => fee(number, "age >= 65", "9"),
        };
        desk.write(&format!("class/s{number:02}/fee.py"), program + main);
    }
    desk
}

fn console_class() -> Desk {
    let examiner = format!("[console]\nprompts = [{{ values = ['60..70'] }}]\n{RUBRIC}checks = {{ generated = 1 }}\n");
    class_against_the_reference("print('Fee:', fee(int(input('Age? '))))\n", &examiner)
}

fn answer(desk: &Desk, answer: &str) -> String {
    let app = App::start(desk, "a");
    let page = app.read("").replace("&#34;", "\"");
    let (before, form) = page.split_once("name=\"topic\" value=\"").unwrap();
    assert!(before.contains("One thing needs you") && before.contains("17 students"), "{page}");
    app.saves(&[("topic", form.split_once("\">").unwrap().0), ("answer", answer)])
}

/// Of the first student, and of the three who are unlike the rest.
fn are_right(desk: &Desk) -> [bool; 4] {
    let results = graded(desk);
    assert!(results.values().all(|result| result["status"] == "graded"));
    ["s01", "s16", "s17", "s18"].map(|id| faults(&results[id]).is_empty())
}

#[test]
#[ignore = "slow"]
fn a_bug_in_the_reference_is_the_first_question_and_those_whom_it_bears_on_wait() {
    let desk = console_class();
    let said = ["3 graded, 17 to review", "the input: 65", "Fee: 9 (3 students)", "Fee: 5 (16 students)"];
    desk.grade("class", &[]).exits(0).says(&said);
    let results = desk.results();
    assert!(results["s01"]["score"].is_null() && !results["s01"]["reason"].as_str().unwrap().contains("65"));
    assert_eq!(results["s18"]["score"], 100);
    assert!(desk.read("out/index.html").contains("against the reference"));

    answer(&desk, "keep");
    assert_eq!(are_right(&desk), [false, false, false, true]);
    let alone = desk.check(&["class/s01", "--lab", "./lab"]);
    assert_eq!(alone["score"], desk.results()["s01"]["score"]);
}

#[test]
#[ignore = "slow"]
fn the_input_can_be_left_out_or_both_answers_accepted() {
    let calls = "[calls]\nmodule = 'fee'\nmembers = [{ signature = 'fee(age)' }]\nvalues = { age = '60..70' }\n";
    let of_calls = || class_against_the_reference("", &format!("{calls}{RUBRIC}checks = {{ fee = 1 }}\n"));
    for (desk, choice, expected) in [
        (console_class(), "leave-out", [true, false, true, true]),
        (console_class(), "both", [true, false, false, true]),
        (of_calls(), "both", [true, false, false, true]),
    ] {
        desk.grade("class", &[]).exits(0);
        answer(&desk, choice);
        assert_eq!(are_right(&desk), expected, "{choice}");
    }
}

#[test]
#[ignore = "slow"]
fn copies_of_one_program_dispute_nothing() {
    let desk = console_class();
    for number in 2..=15 {
        desk.write(&format!("class/s{number:02}/fee.py"), desk.read("class/s01/fee.py"));
    }
    assert_eq!(are_right(&desk), [false, false, false, true]);
}

#[test]
fn input_on_which_passing_programs_differ_is_offered_as_a_scenario() {
    let (desk, main) = (Desk::new(), "print('Fee:', fee(int(input('Age? '))))\n");
    desk.write(
        "lab/lab.toml",
        format!("version = 1\nname = 'fee'\nlanguages = ['python']\n[console]\n{RUBRIC}checks = {{ output = 1 }}"),
    );
    desk.write("lab/young.toml", "input = [30]").write("lab/old.toml", "input = [66]");
    desk.write("lab/reference/fee.py", fee(0, "age >= 65", "9") + main);
    desk.write("class/a/fee.py", fee(1, "age >= 65", "9") + main)
        .write("class/b/fee.py", fee(2, "age > 65", "9") + main);
    desk.grade("class", &[]).exits(0).says(&["offers 1 new scenario"]);
    assert!(desk.results().values().all(|result| result["score"] == 100));

    let page = desk.read("out/index.html").replace("&#34;", "\"");
    let scenario = page.split_once("id=\"gaps\"").unwrap().1.split(['<', '>']).find(|text| text.starts_with("input ="));
    let results = graded(desk.write("lab/edge.toml", scenario.unwrap()));
    assert_eq!([faults(&results["a"]), faults(&results["b"])], [vec![], vec!["wrong-value"]]);
}

#[test]
#[ignore = "slow"]
fn the_few_best_programs_of_a_weak_class_dispute_unless_as_many_pass() {
    let (desk, main) = (console_class(), "print('Fee:', fee(int(input('Age? '))))\n");
    for number in 5..=20 {
        desk.write(&format!("class/s{number:02}/fee.py"), fee(number, "age > 65", &format!("1{number}")) + main);
    }
    desk.grade("class", &[]).exits(0).says(&["the input: 65", "Fee: 5 (4 students)"]);

    for number in 5..=8 {
        desk.write(&format!("class/s{number:02}/fee.py"), fee(number, "age > 65", "9") + main);
    }
    desk.grade("class", &[]).exits(0).says(&["20 graded"]);
}
