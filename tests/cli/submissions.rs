//! Ordinary submissions just work.

use serde_json::Value;

use crate::programs;
use crate::support::{
    Desk, MAIN, Ran, assert_faults, category, edit, faults, finding, model, utf16, windows_1252, zip,
};

const READ: &str = "keyboard.nextInt()";
const FAREWELL: &str = r#"System.out.println("Thanks for playing!");"#;

fn check(files: &[(&str, impl AsRef<[u8]>)]) -> Value {
    let desk = Desk::new();
    for (name, bytes) in files {
        desk.write(&format!("work/{name}"), bytes);
    }
    desk.small_lab().check(&["work", "--lab", "./lab"])
}

#[track_caller]
fn passes_in_the_host(files: &[(&str, impl AsRef<[u8]>)]) {
    let result = check(files);
    assert_faults(&result, &[]);
    assert_eq!(result["runner"], "host");
}

#[test]
fn the_model_solution_scores_full_marks_and_its_folder_is_untouched() {
    let desk = Desk::new();
    let before = desk.write("Nim.java", model(&[])).snapshot("");
    let result = desk.run(&["check", "--format", "json"]).exits(0).json();
    assert_eq!(result["score"], result["max_score"], "{result:#}");
    let scenarios = result["scenarios"].as_array().unwrap();
    assert!(scenarios.len() >= 30 && scenarios.iter().all(|scenario| scenario["outcome"] != "failed"), "{result:#}");
    assert_eq!(desk.snapshot(""), before);
}

#[test]
fn an_empty_main_earns_no_behaviour_points() {
    let result = Desk::new().write("Nim.java", format!("public class Nim {{ {MAIN} }} }}")).check(&[]);
    for name in ["play", "validation", "replay", "format"] {
        assert_eq!(category(&result, name)["score"], 0, "{result:#}");
    }
}

#[test]
fn a_new_scanner_for_every_number_works() {
    passes_in_the_host(&[("Nim.java", model(&[(READ, "new Scanner(System.in).nextInt()")]))]);
}

#[test]
fn system_console_works() {
    passes_in_the_host(&[("Nim.java", model(&[(READ, "Integer.parseInt(System.console().readLine())")]))]);
}

#[test]
fn static_state_starts_afresh_in_every_run() {
    let edits = [
        ("int computerWins = 0;", ""),
        ("int userWins = 0;", ""),
        (MAIN, &format!("static int computerWins, userWins; {MAIN}")),
    ];
    passes_in_the_host(&[("Nim.java", model(&edits))]);
}

#[test]
fn system_exit_ends_only_the_run() {
    passes_in_the_host(&[("Nim.java", model(&[(FAREWELL, &format!("{FAREWELL} System.exit(0);"))]))]);
}

#[test]
fn a_package_line_works_in_any_folder() {
    for path in ["Nim.java", "src/lab/one/Nim.java"] {
        passes_in_the_host(&[(path, format!("package lab.one;\n{}", model(&[])))]);
    }
}

#[test]
fn several_files_work() {
    let helper = "class Keys { static int next(java.util.Scanner in) { return in.nextInt(); } }";
    passes_in_the_host(&[("Nim.java", model(&[(READ, "Keys.next(keyboard)")])), ("Keys.java", helper.to_owned())]);
}

#[test]
fn a_file_may_be_named_unlike_its_public_class() {
    passes_in_the_host(&[("lab 1 (final).java", model(&[]))]);
}

#[test]
#[ignore = "slow"]
fn any_source_encoding_and_locale_keeps_non_ascii_output() {
    let farewell = [("Thanks for playing!", "À bientôt!")];
    let source = model(&farewell).replace('\n', "\r\n");
    for (bytes, locale) in [
        (format!("\u{feff}{source}").into_bytes(), "C"),
        (utf16(&source), "tr_TR.UTF-8"),
        (windows_1252(&source), "de_DE"),
    ] {
        let desk = Desk::new();
        desk.lab(&["figure-1-1"], &farewell).write("work/Nim.java", bytes);
        let mut command = desk.command(&["check", "work", "--lab", "./lab", "--format", "json"]);
        assert_faults(&Ran::of(command.env("LC_ALL", locale).env("LANG", locale)).json(), &[]);
    }
}

#[test]
fn the_users_java_options_do_not_reach_the_program() {
    let desk = Desk::new();
    desk.write("Nim.java", model(&[(r#""Pile 0: " + piles[0]"#, r#"String.format("Pile 0: %d", piles[0])"#)]));
    let mut command = desk.command(&["check", "--scenario", "figure-1-1", "--format", "json", "--sandbox", "off"]);
    command.env("JAVA_TOOL_OPTIONS", "-Duser.language=ar -Duser.country=EG");
    assert_faults(&Ran::of(&mut command).json(), &[]);
}

#[test]
fn paths_may_hold_spaces_and_accents() {
    let desk = Desk::new();
    desk.write("Mes études/TP n°1/Nim.java", model(&[])).write("dossier éphémère/keep", "");
    let mut command = desk.command(&["check", "Mes études/TP n°1", "--scenario", "figure-1-1", "--format", "json"]);
    command.env("TMPDIR", desk.path("dossier éphémère")).env("LC_ALL", "C");
    assert_faults(&Ran::of(&mut command).json(), &[]);
}

#[test]
fn a_zip_or_a_single_file_can_be_checked() {
    let desk = Desk::new();
    desk.write("work.zip", zip(&[("project/src/Nim.java", model(&[]))]));
    desk.write("Nim.java", model(&[])).write("Unrelated.java", "does not compile");
    for path in ["work.zip", "Nim.java"] {
        assert_faults(&desk.check(&[path, "--scenario", "figure-1-1"]), &[]);
    }
}

#[test]
fn an_instance_main_works_only_where_the_release_allows_it() {
    let desk = Desk::new();
    desk.write("work/Nim.java", model(&[(MAIN, "void main() {")]));
    let at_17 = desk.lab(&["figure-1-1"], &[]).check(&["work", "--lab", "./lab"]);
    assert!(faults(&at_17).contains(&"structure"), "{at_17:#}");

    let jdk: u32 = at_17["jdk"].as_str().unwrap().split('.').next().unwrap().parse().unwrap();
    let at_25 = desk.lab(&["figure-1-1"], &[("release = 17", "release = 25")]).check(&["work", "--lab", "./lab"]);
    if jdk >= 25 {
        assert_faults(&at_25, &[]);
    } else {
        // The JDK is too old for the lab, which is not the student's fault.
        assert_eq!(at_25["score"], Value::Null, "{at_25:#}");
    }
}

#[test]
#[ignore = "slow"]
fn reading_the_file_descriptor_falls_back_to_a_process() {
    let source = model(&[("(System.in)", "(new java.io.FileInputStream(java.io.FileDescriptor.in))")]);
    let result = check(&[("Nim.java", source)]);
    assert_faults(&result, &[]);
    assert_eq!(result["runner"], "process");
}

#[test]
fn python_and_c_are_played_and_java_only_categories_are_not_checked() {
    for file in [("nim.py", programs::PYTHON), ("nim.c", programs::C)] {
        let result = check(&[file]);
        assert_faults(&result, &[]);
        assert_eq!(category(&result, "structure")["checked"], false);
        assert_eq!(category(&result, "play")["score"], category(&result, "play")["max_score"]);
    }
}

#[test]
fn a_python_crash_and_a_c_compile_error_point_at_their_lines() {
    let python = check(&[("nim.py", edit(programs::PYTHON, &[("pile in (0, 1) and ", "")]))]);
    let crash = finding(&python, "crash");
    assert_eq!((&crash["file"], &crash["line"]), (&"nim.py".into(), &7.into()));

    let c = check(&[("nim.c", edit(programs::C, &[("return answer;", "return anser;")]))]);
    let error = finding(&c, "compile-error");
    assert_eq!((&error["file"], &error["line"]), (&"nim.c".into(), &9.into()));
}

#[test]
fn a_language_that_the_lab_does_not_take_is_named() {
    let result = Desk::new().write("nim.py", programs::PYTHON).check(&[]);
    assert!(finding(&result, "no-submission").to_string().contains("nim.py"), "{result:#}");
}

#[test]
fn run_plays_any_command_in_a_copy_of_the_folder() {
    let desk = Desk::new();
    desk.write("work/nim.py", format!("open('log.txt', 'w').write('x')\n{}", programs::PYTHON));
    let before = desk.small_lab().snapshot("work");
    desk.run(&["check", "work", "--lab", "./lab", "--run", "python3 nim.py"]).exits(0).says(&["not checked"]);
    assert_eq!(desk.snapshot("work"), before);
}

#[test]
fn the_reference_passes_its_own_lab() {
    assert_faults(&Desk::new().check(&["--run", &format!("'{}'", crate::support::REFERENCE)]), &[]);
}

#[test]
fn a_command_that_does_not_exist_is_not_the_students_fault() {
    let result = Desk::new().run(&["check", "--run", "no-such-program", "--format", "json"]).exits(2).json();
    assert_eq!((&result["status"], &result["score"]), (&"error".into(), &Value::Null));
}
