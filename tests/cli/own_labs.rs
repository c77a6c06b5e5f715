//! An instructor's own labs: the two examples, the `lab` commands, and hidden scenarios.

use std::fs::{self, File};
use std::io::Read;

use serde_json::Value;
use walkdir::WalkDir;
use zip::ZipArchive;

use crate::support::{Desk, NIMGRADE, REFERENCE, Ran, assert_faults, category, edit, finding, repo, zip};

type Edits<'a> = &'a [(&'a str, &'a str)];

/// The price that only the till's hidden scenario types.
pub const HIDDEN_PRICE: &str = "731.25";
/// Makes the Python till add discounts up, which only the hidden scenario shows. It costs 10 points.
pub const STACKS_DISCOUNTS: (&str, &str) = ("discount = ask_number", "discount += ask_number");
/// Makes the Python till count one item too many.
pub const MISCOUNTS: (&str, &str) = ("{len(prices)}", "{len(prices) + 1}");

pub fn copy(desk: &Desk, from: &str, to: &str) {
    let root = repo(from);
    for file in WalkDir::new(&root).into_iter().map(Result::unwrap).filter(|entry| entry.file_type().is_file()) {
        let name = file.path().strip_prefix(&root).unwrap().display();
        desk.write(&format!("{to}/{name}"), fs::read(file.path()).unwrap());
    }
}

#[track_caller]
pub fn change(desk: &Desk, name: &str, edits: Edits) {
    desk.write(name, edit(&desk.read(name), edits));
}

/// A desk with an example in `./lab`.
pub fn example(name: &str) -> Desk {
    let desk = Desk::new();
    copy(&desk, &format!("examples/{name}"), "lab");
    desk.without_suspects();
    desk
}

/// A desk with the till in `./lab`, for Python programs, which need no compiler.
pub fn python_lab() -> Desk {
    let desk = example("till");
    change(&desk, "lab/lab.toml", &[(r#"["java"]"#, r#"["python"]"#)]);
    fs::remove_dir_all(desk.path("lab/starter")).unwrap();
    for spare in ["lab/bad-choice.toml", "lab/bad-discount.toml"] {
        fs::remove_file(desk.path(spare)).unwrap();
    }
    desk
}

#[track_caller]
fn edited(path: &str, edits: Edits) -> String {
    edit(&fs::read_to_string(repo(path)).unwrap(), edits)
}

#[track_caller]
pub fn python_till(edits: Edits) -> String {
    edited("examples/till/reference/main.py", edits)
}

#[track_caller]
pub fn java_till(edits: Edits) -> String {
    edited("tests/fixtures/till/correct/Till.java", edits)
}

fn typing(desk: &Desk, program: &str, args: &[&str], lines: &str) -> Ran {
    desk.write("typed.txt", lines);
    Ran::of(desk.command_of(program, args).stdin(File::open(desk.path("typed.txt")).unwrap()))
}

fn record(desk: &Desk, args: &[&str], lines: &str) -> Ran {
    typing(desk, NIMGRADE, &[&["lab", "record", "lab"], args].concat(), lines)
}

fn verify(desk: &Desk) -> Ran {
    desk.run(&["lab", "verify", "lab"])
}

/// Grades a correct program and variants of it, each named for its one fault.
#[track_caller]
fn grade_variants(desk: &Desk, fixture: &str, variants: &[(&str, (&str, &str))]) {
    let file = fixture.rsplit('/').next().unwrap();
    desk.write(&format!("class/correct/{file}"), edited(fixture, &[]));
    for (code, fault) in variants {
        desk.write(&format!("class/{code}/{file}"), edited(fixture, &[*fault]));
    }
    desk.grade("class", &[]).exits(0);
    let results = desk.results();
    assert_faults(&results["correct"], &[]);
    assert_eq!(results["correct"]["score"].as_f64(), Some(100.0));
    for (code, _) in variants {
        assert_faults(&results[*code], &[code]);
        assert!(results[*code]["score"].as_f64() < Some(100.0), "{code}");
    }
}

fn is_whole(result: &Value, name: &str) -> bool {
    category(result, name)["score"] == category(result, name)["max_score"]
}

#[test]
#[ignore = "slow"]
fn each_fault_of_a_till_has_its_own_code_and_format_costs_only_format() {
    const ITEMS: &str = r#"System.out.println("Items: " + items);"#;
    let desk = example("till");
    let variants = [
        ("wrong-value", ("(100 - discount)", "(100 + discount)")),
        ("missing-line", (ITEMS, "")),
        ("extra-line", (ITEMS, r#"System.out.println("Items: " + items + "\nItems: 99");"#)),
        ("reads-too-much", ("items++;", "items++; keyboard.nextLine();")),
        ("reads-too-little", ("discount = ask(\"Percent? \", 0, 100);", "System.out.print(\"Percent? \"); return;")),
        ("format", ("\"Items: \"", "\"ITEMS :  \"")),
    ];
    grade_variants(&desk, "tests/fixtures/till/correct/Till.java", &variants);
    let results = desk.results();
    let whole = |id: &str| ["bills", "validation", "format"].map(|name| is_whole(&results[id], name));
    assert_eq!(whole("format"), [true, true, false]);
    assert_eq!(whole("wrong-value"), [false, false, true]);

    desk.run(&["check", "class/correct", "--lab", "./lab"]).exits(0).says(&["100 / 100"]);
    assert_eq!(desk.check(&["class/wrong-value", "--lab", "./lab"])["score"], results["wrong-value"]["score"]);
}

#[test]
#[ignore = "slow"]
fn three_piles_in_german_with_a_losing_last_stone_are_refereed() {
    let desk = example("three-piles");
    let variants = [
        ("wrong-winner", ("boolean computerWon = spiele();", "boolean computerWon = !spiele();")),
        ("format", ("Welcher Haufen?", "welcher Haufen?")),
    ];
    desk.write(
        "class/overdraws/Nimspiel.java",
        edited(
            "tests/fixtures/three-piles/correct/Nimspiel.java",
            &[("count > piles[pile]", "count > piles[pile] && pile < 2")],
        ),
    );
    grade_variants(&desk, "tests/fixtures/three-piles/correct/Nimspiel.java", &variants);
    assert_faults(&desk.results()["overdraws"], &["accepts-overdraw"]);
    let check = |id: &str| desk.run(&["check", id, "--lab", "./lab", "--scenario", "illegal-moves"]);
    check("class/correct").exits(0);
    check("class/overdraws").exits(1).says(&["accepts-overdraw", "Welcher Haufen?"]);
}

#[test]
#[ignore = "slow"]
fn the_examples_are_sound() {
    for name in ["till", "three-piles"] {
        let ran = verify(&example(name)).exits(0).says(&["twice over", "the starter compiles and scores 0"]);
        assert!(!ran.stdout.contains("warning"), "{}", ran.stdout);
    }
}

#[test]
fn a_number_may_be_off_by_its_tolerance_and_no_more() {
    let desk = python_lab();
    for (error, codes) in [("0.01", &[][..]), ("0.02", &["wrong-value"])] {
        desk.write("work/till.py", python_till(&[("/ 100):.2f}", &format!("/ 100) + {error}:.2f}}"))]));
        assert_faults(&desk.check(&["work", "--lab", "./lab", "--scenario", "two-items"]), codes);
    }
}

#[test]
#[ignore = "slow"]
fn a_recorded_scenario_is_played_against_submissions() {
    let desk = Desk::new();
    desk.run(&["lab", "new", "lab", "--from", "console"]).exits(0);
    change(&desk, "lab/lab.toml", &[(r#"["java"]"#, r#"["python"]"#)]);
    desk.write("work/area.py", edit(&desk.read("lab/reference/main.py"), &[("side * side", "side * 3")]));
    assert_faults(&desk.check(&["work", "--lab", "./lab"]), &[]);

    record(&desk, &["seven", "--about", "A \"big\" side"], "7\r\nnever read\n").exits(0).says(&["Area: 49"]);
    let result = desk.check(&["work", "--lab", "./lab"]);
    assert_faults(&result, &["wrong-value"]);
    assert_eq!(finding(&result, "wrong-value")["input"], serde_json::json!(["7"]));
}

#[test]
#[ignore = "slow"]
fn a_program_that_reads_to_the_end_of_its_input_is_sent_that_end() {
    const JAVA: &str = r#"class Main { public static void main(String[] args) {
        int words = 0;
        for (java.util.Scanner in = new java.util.Scanner(System.in); in.hasNext(); in.next()) { words++; }
        System.out.println("Words: " + words);
    } }"#;
    let desk = Desk::new();
    let settings = edited("scenarios/console/lab.toml", &[(r#"{ line = "Error: {same}", free = true },"#, "")]);
    desk.write("lab/lab.toml", settings);
    desk.write("lab/reference/main.py", "import sys\nprint('Words:', len(sys.stdin.read().split()))\n");
    record(&desk, &["unended"], "a b\n").exits(0).says(&["--eof"]);
    verify(&desk).exits(1).says(&["prints nothing in scenario unended", "{end of input}"]);

    fs::remove_file(desk.path("lab/unended.toml")).unwrap();
    record(&desk, &["five", "--eof"], "a b c\nd e\n").exits(0).says(&["Words: 5"]);
    verify(&desk).exits(0);
    assert_faults(&desk.write("work/Main.java", JAVA).check(&["work", "--lab", "./lab"]), &[]);
    let result = desk.write("work/Main.java", edit(JAVA, &[("= 0", "= 1")])).check(&["work", "--lab", "./lab"]);
    assert_faults(&result, &["wrong-value"]);
    let replay = finding(&result, "wrong-value")["replay"].as_str().unwrap();
    assert_faults(&desk.check(&["work", "--lab", "./lab", "--replay", replay]), &["wrong-value"]);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "slow"]
fn a_reference_that_its_host_cannot_run_goes_on_in_processes() {
    let desk = Desk::new();
    let source = "import os\nfirst = int(input('First? '))\nprint('Sum:', first + int(os.read(0, 9)))\n";
    desk.write("sum.py", source).run(&["lab", "new", "lab", "--mutants", "0", "--solution", "sum.py"]).exits(0);
    record(&desk, &["small"], "3\n4\n").exits(0).says(&["Sum: 7"]);
}

#[test]
fn the_students_own_error_message_beside_a_result_contradicts_it() {
    let desk = example("till");
    change(&desk, "lab/lab.toml", &[(r#"["java"]"#, r#"["python"]"#)]);
    let own = ("Error: there is no such choice.", "Pardon?");
    for (after, codes) in [("", &[][..]), ("\\nThank you!", &["format"]), ("\\nPardon?", &["extra-line"])] {
        desk.write("work/till.py", python_till(&[own, ("Added.", &format!("Added.{after}"))]));
        assert_faults(&desk.check(&["work", "--lab", "./lab", "--scenario", "two-items"]), codes);
    }
}

#[test]
fn nothing_is_overwritten_and_a_crash_is_not_recorded() {
    let desk = Desk::new();
    desk.run(&["lab", "new", "lab", "--from", "console"]).exits(0);
    let before = desk.snapshot("lab");
    desk.run(&["lab", "new", "lab"]).exits(2).says(&["not an empty folder"]);
    desk.run(&["lab", "freeze", "lab", "lab"]).exits(2).says(&["not an empty folder"]);
    record(&desk, &["example"], "7\n").exits(2).says(&["exists"]);
    record(&desk, &["lab"], "7\n").exits(2);
    record(&desk, &["word"], "seven\n").exits(2).says(&["crashed"]);
    assert_eq!(desk.snapshot("lab"), before);
}

#[test]
fn recording_for_an_unknown_group_does_not_break_the_lab() {
    let desk = python_lab();
    desk.write("work/till.py", python_till(&[]));
    for args in [&["typo", "--group", "bils"][..], &["no-group"], &["free", "--group", "bills", "--points", "0"]] {
        record(&desk, args, "0\n");
        desk.run(&["check", "work", "--lab", "./lab", "--scenario", "empty-bill"]).exits(0);
    }
}

#[test]
fn a_frozen_copy_grades_without_the_reference_or_hidden_scenarios() {
    let desk = python_lab();
    desk.write("lab/solution.py", python_till(&[])).run(&["lab", "freeze", "lab", "copy"]).exits(0);
    for (path, bytes) in desk.snapshot("copy") {
        let text = format!("{} {}", path.display(), String::from_utf8_lossy(&bytes));
        for secret in ["ask_number", HIDDEN_PRICE, "second-discount"] {
            assert!(!text.contains(secret), "{} holds {secret}", path.display());
        }
    }
    fs::remove_dir_all(desk.path("lab")).unwrap();
    desk.run(&["lab", "verify", "copy"]).exits(0).says(&["student copy"]);
    for (fault, codes) in [(STACKS_DISCOUNTS, &[][..]), (MISCOUNTS, &["wrong-value"])] {
        assert_faults(&desk.write("work/till.py", python_till(&[fault])).check(&["work", "--lab", "./copy"]), codes);
    }
}

#[test]
fn grading_a_class_with_the_student_copy_is_warned_of() {
    let desk = python_lab();
    desk.write("class/one/till.py", python_till(&[])).write("class/two/till.py", python_till(&[]));
    desk.run(&["lab", "freeze", "lab", "copy"]).exits(0);
    desk.run(&["grade", "class", "--lab", "./copy"]).exits(0).says(&["warning: ./copy is a student copy"]);
}

#[test]
#[ignore = "slow"]
fn a_stale_transcript_is_detected_in_the_copy_and_in_the_original() {
    let desk = python_lab();
    desk.write("work/till.py", python_till(&[])).run(&["lab", "freeze", "lab", "copy"]).exits(0);
    verify(&desk).exits(0);
    change(&desk, "copy/discount.toml", &[("19.99", "29.99")]);
    desk.run(&["check", "work", "--lab", "./copy"]).exits(2).says(&["stale", "discount"]);
    change(&desk, "lab/reference/main.py", &[("Items:", "Articles:")]);
    verify(&desk).exits(1).says(&["stale", "two-items"]);
    desk.run(&["lab", "freeze", "lab", "second-copy"]).exits(0);
    verify(&desk).exits(0);
    change(&desk, "lab/lab.toml", &[("tolerance = 0.01", "tolerance = 0.5")]);
    verify(&desk).exits(1).says(&["stale for lab.toml"]);
}

#[test]
fn verify_refuses_points_that_do_not_add_up() {
    let desk = python_lab();
    change(&desk, "lab/discount.toml", &[("15.0", "16.0")]);
    verify(&desk).exits(1).says(&["PROBLEM the points add up", "`bills` have 51 points"]);
}

#[test]
fn verify_refuses_a_reference_whose_output_is_random() {
    for chance in ["__import__('random').random()", "int.from_bytes(__import__('os').urandom(6), 'big')"] {
        let desk = python_lab();
        change(&desk, "lab/reference/main.py", &[("\"Goodbye.\"", &format!("\"Receipt\", {chance}"))]);
        verify(&desk).exits(1).says(&["PROBLEM the reference earns"]);
    }
}

#[test]
fn verify_refuses_a_starter_that_earns_points() {
    let desk = python_lab();
    desk.write("lab/starter/till.py", python_till(&[STACKS_DISCOUNTS]));
    verify(&desk).exits(1).says(&["PROBLEM the starter", "it scores 90"]);
}

#[test]
fn the_reference_and_the_starter_follow_a_changed_lab_and_misfits_are_named() {
    let desk = Desk::new();
    desk.run(&["lab", "new", "lab", "--from", "stones"]).exits(0);
    let edits = [
        ("max_take = 3", "max_take = 2"),
        ("last_stone = \"wins\"", "last_stone = \"loses\""),
        ("class = \"Nim\"", "class = \"Pebbles\""),
        ("Which pile? ", "Which heap? "),
    ];
    change(&desk, "lab/lab.toml", &edits);
    typing(&desk, REFERENCE, &["./lab"], "3\n0\n0\n3\n0\n2\n0\n").exits(0).says(&[
        "Which heap?",
        "Take from 1 to 2 stones.",
        "You win.",
    ]);
    desk.run(&["init", "work", "--lab", "./lab"]).exits(0);
    assert!(desk.read("work/Pebbles.java").contains("class Pebbles"));
    let task = desk.read("work/TASK.md");
    assert!(["1 to 2 stones", "loses", "Which heap?"].iter().all(|text| task.contains(text)), "{task}");

    verify(&desk).exits(0).says(&["warning", "figure-1-1"]);
    desk.write("class/one/report.pdf", "%PDF").grade("class", &[]).exits(0).says(&["figure-1-1"]);
}

#[test]
fn a_single_pile_need_not_be_named() {
    let desk = Desk::new();
    let edits =
        [("piles = 2", "piles = 1"), (" for pile {pile}?", "?"), ("Pile {pile}:", "Left:"), (" from pile {pile}", "")];
    desk.lab(&[], &edits);
    change(&desk, "lab/lab.toml", &[("\nruns = 0", "\nruns = 200")]);
    verify(&desk).exits(0);
}

#[test]
fn scenarios_with_too_many_piles_are_all_named() {
    let desk = example("three-piles");
    change(&desk, "lab/lab.toml", &[("piles = 3", "piles = 2")]);
    verify(&desk).exits(2).says(&["illegal-moves", "last-stone", "long-game", "perfect-play"]);
}

/// What `check` prints and writes in each format, with the names of the formats.
fn all_reports(desk: &Desk, args: &[&str]) -> Vec<(&'static str, String)> {
    let formats = ["human", "json", "junit", "gradescope"];
    let mut command =
        desk.command(&[&["check", "work", "--lab", "./lab", "--full", "--format", "github"], args].concat());
    command.args(formats.map(|format| format!("--report={format}=reports/{format}")));
    let ran = Ran::of(command.env("GITHUB_STEP_SUMMARY", desk.write("summary", "").path("summary"))).exits(1);
    let files = formats.map(|format| (format, desk.read(&format!("reports/{format}"))));
    [("github", ran.stdout + &ran.stderr), ("summary", desk.read("summary"))].into_iter().chain(files).collect()
}

#[track_caller]
fn assert_hides_the_price(desk: &Desk, args: &[&str]) {
    for (format, text) in all_reports(desk, args) {
        assert!(!text.contains(HIDDEN_PRICE), "{format} shows a hidden scenario's input:\n{text}");
        let is_for_scripts = ["json", "junit"].contains(&format);
        assert!(is_for_scripts || !text.contains("second-discount"), "{format} shows its name:\n{text}");
    }
}

#[test]
#[ignore = "slow"]
fn no_format_of_check_shows_a_hidden_scenario() {
    let desk = python_lab();
    let crashes = ("print(\"Added.\")", "assert prices[-1] < 500, prices");
    let chatters = ("print(\"Added.\")", "print(f\"You paid {prices[-1]}\" if prices[-1] > 500 else \"Added.\")");
    for fault in [STACKS_DISCOUNTS, crashes, chatters] {
        assert_hides_the_price(desk.write("work/till.py", python_till(&[fault])), &[]);
    }
    assert_hides_the_price(&desk, &["--scenario", "second-discount"]);
    for (format, text) in all_reports(&desk, &["--show-hidden"]) {
        assert!(text.contains(HIDDEN_PRICE), "{format} hides it from the instructor too:\n{text}");
    }
}

#[test]
fn a_file_cannot_carry_hidden_input_into_a_shown_scenario() {
    let desk = python_lab();
    let logs = r#"open("log", "a").write(f"{prices[-1]} ")
            if prices == [2.5, 4]: print("Log:", open("log").read())"#;
    assert_hides_the_price(desk.write("work/till.py", python_till(&[("print(\"Added.\")", logs)])), &[]);
    assert!(desk.read("reports/human").contains("Log: "));
}

#[test]
fn a_jvm_cannot_carry_hidden_input_into_a_shown_scenario() {
    let desk = example("till");
    let logs = r#"items++;
        System.setProperty("log", System.getProperty("log", "") + " " + sum);
        Thread.currentThread().setName(Thread.currentThread().getName() + " " + sum);
        if (sum == 6.5) System.out.println("Log: " + System.getProperty("log") + Thread.currentThread().getName());"#;
    assert_hides_the_price(desk.write("work/Till.java", java_till(&[("items++;", logs)])), &[]);
    assert!(desk.read("reports/human").contains("Log: "));
}

#[test]
fn no_feedback_of_a_class_run_shows_a_hidden_scenario() {
    let desk = python_lab();
    let crashes = python_till(&[("print(\"Added.\")", "assert prices[-1] < 500, prices")]);
    let download = zip(&[
        ("Student One_1_assignsubmission_file/till.py", python_till(&[STACKS_DISCOUNTS])),
        ("Student Two_2_assignsubmission_file/till.py", crashes),
    ]);
    let export = "Identifier,Full name,Grade,Last modified (grade),Feedback comments\n\
                  Participant 1,Student One,,-,\nParticipant 2,Student Two,,-,\n";
    desk.write("class.zip", download).write("export.csv", export);
    desk.grade("class.zip", &["--gradebook", "export.csv"]).exits(0);

    let mut archive = ZipArchive::new(File::open(desk.path("out/feedback.zip")).unwrap()).unwrap();
    let mut texts = ["feedback/1.html", "feedback/2.html", "gradebook-upload.csv"]
        .map(|name| desk.read(&format!("out/{name}")))
        .to_vec();
    for index in 0..2 {
        let mut page = String::new();
        archive.by_index(index).unwrap().read_to_string(&mut page).unwrap();
        texts.push(page);
    }
    for text in texts {
        assert!(text.contains("hidden scenario") && !text.contains(HIDDEN_PRICE), "{text}");
        assert!(!text.contains("second-discount") && !text.contains("Instructor's copy"), "{text}");
    }
    let whole = desk.read("out/instructor/1.html");
    assert!(
        [HIDDEN_PRICE, "second-discount", "Instructor's copy", "../index.html"].iter().all(|text| whole.contains(text))
    );
}
