//! The autograder zip, unpacked and run in a scratch folder laid out like Gradescope's.
//! Root gets grades. An ordinary user cannot run programs as another user, and gets "not graded".

use std::fs::{self, Permissions};
use std::io::Cursor;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;
use zip::ZipArchive;

use crate::ci::{is_root, unprivileged};
use crate::own_labs::{HIDDEN_PRICE, STACKS_DISCOUNTS, change, java_till, python_lab, python_till};
use crate::support::{Desk, Ran, cannot_run};

/// For the till in Python, so that setup.sh has nothing to install.
static ZIP: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let desk = python_lab();
    desk.run(&["gradescope", "--lab", "./lab", "--allow-dynamic"]).exits(0).says(&["100 points"]);
    desk.bytes("autograder.zip")
});

/// The image after setup, with a correct submission. Python's unzip drops the lab's private modes.
fn image() -> Desk {
    let desk = Desk::new();
    fs::set_permissions(desk.path(""), Permissions::from_mode(0o755)).unwrap();
    desk.write("autograder.zip", &*ZIP).write("submission_metadata.json", "{}");
    desk.write("submission/till.py", python_till(&[]));
    let build = "python3 -m zipfile -e autograder.zip source; rm autograder.zip; bash source/setup.sh
                 cp source/run_autograder .; mkdir results";
    Ran::of(&mut desk.command_of("bash", &["-ec", build])).exits(0);
    desk
}

fn autograder(desk: &Desk) -> Command {
    in_image(desk, "run_autograder", &[])
}

/// The system's Python comes first, as in an image. Without Landlock, one in root's home could not be used.
fn in_image(desk: &Desk, program: &str, args: &[&str]) -> Command {
    let mut command = desk.command_of(desk.path(program), args);
    command.env("PATH", format!("/usr/bin:{}", std::env::var("PATH").unwrap()));
    command
}

/// Runs the autograder, and checks that its results are valid and keep the hidden scenario hidden.
#[track_caller]
fn results(desk: &Desk, mut command: Command) -> Value {
    Ran::of(&mut command).exits(0);
    let text = desk.read("results/results.json");
    assert!(!text.contains(HIDDEN_PRICE), "{text}");
    let results: Value = serde_json::from_str(&text).unwrap();
    assert!(results["score"].is_number() && results["output_format"] == "text", "{text}");
    for test in results["tests"].as_array().into_iter().flatten() {
        assert!(test["name"].is_string() && (test["status"] == "passed" || test["status"] == "failed"), "{text}");
    }
    results
}

/// Gradescope takes any results for a grade, so there must be none. Returns what the instructor is shown.
#[track_caller]
fn not_graded(desk: &Desk, mut command: Command) -> Ran {
    let ran = Ran::of(&mut command).exits(1).says(&["NOT GRADED"]);
    assert!(!desk.path("results/results.json").exists());
    ran
}

#[track_caller]
fn assert_scores(desk: &Desk, command: Command, score: f64) {
    if !is_root(desk) {
        cannot_run("grading as Gradescope does", "that needs root");
        not_graded(desk, command);
        return;
    }
    let results = results(desk, command);
    let sum =
        |key: &str| results["tests"].as_array().unwrap().iter().filter_map(|test| test[key].as_f64()).sum::<f64>();
    assert_eq!(results["extra_data"]["nimgrade_status"], "graded", "{results:#}");
    assert_eq!((results["score"].as_f64(), sum("score"), sum("max_score")), (Some(score), score, 100.0), "{results:#}");
}

#[test]
#[ignore = "slow"]
fn the_zip_has_its_scripts_at_the_root_and_executable() {
    let mut archive = ZipArchive::new(Cursor::new(&*ZIP)).unwrap();
    for name in ["setup.sh", "run_autograder", "nimgrade"] {
        assert_eq!(archive.by_name(name).unwrap().unix_mode().unwrap() & 0o777, 0o755, "{name}");
    }
}

#[test]
#[ignore = "slow"]
fn every_kind_of_submission_gets_valid_results() {
    let desk = image();
    assert_scores(&desk, autograder(&desk), 100.0);
    for (source, score) in [(python_till(&[STACKS_DISCOUNTS]), 90.0), ("def (".into(), 0.0)] {
        assert_scores(desk.write("submission/till.py", source), autograder(&desk), score);
    }
    fs::remove_file(desk.path("submission/till.py")).unwrap();
    if is_root(&desk) {
        assert_eq!(results(&desk, autograder(&desk))["score"].as_f64(), Some(0.0));
    }

    change(&desk, "source/lab/lab.toml", &[(r#"["python"]"#, r#"["java"]"#)]);
    assert_scores(desk.write("submission/Till.java", java_till(&[])), autograder(&desk), 100.0);
}

#[test]
#[ignore = "slow"]
fn a_program_can_neither_read_the_lab_nor_write_the_results_even_without_landlock() {
    let desk = image();
    let probe = format!(
        r#"import os
def can(name, flags):
    try:
        os.close(os.open(os.path.join({:?}, name), flags))
        return True
    except OSError:
        return False
reads = ["source/lab/second-discount.toml", "source/lab/reference/main.py", "source", "submission_metadata.json"]
writes = ["results/results.json", "results/new.json", "run_autograder", "source/lab/lab.toml"]
reached = [name for name in reads if can(name, os.O_RDONLY)] + [name for name in writes if can(name, os.O_WRONLY | os.O_CREAT)]
assert not reached, f"reached {{len(reached)}}: {{reached}}"
"#,
        desk.path("")
    );
    desk.write("submission/till.py", probe + &python_till(&[])).bare_container();
    assert_scores(&desk, autograder(&desk), 100.0);
    assert_scores(&desk, in_image(&desk, "container", &["./run_autograder"]), 100.0);

    let unconfined = ["check", "submission", "--lab", "source/lab", "--scenario", "empty-bill", "--sandbox", "off"];
    desk.run(&unconfined).exits(1).says(&["reached 8"]);
}

#[test]
#[ignore = "slow"]
fn an_ordinary_user_gets_no_grade() {
    let desk = image();
    fs::set_permissions(desk.path("results"), Permissions::from_mode(0o777)).unwrap();
    not_graded(&desk, unprivileged(&desk, autograder(&desk))).says(&["status 2"]);
}

#[test]
#[ignore = "slow"]
fn a_broken_reference_lab_or_binary_gives_no_grade() {
    let desk = image();
    let breakages = [
        ("source/lab/reference/main.py", python_till(&[("print(\"Added.\")", "assert prices[-1] < 500, prices")])),
        ("source/lab/second-discount.toml", format!("hidden = true\ninput = [\"{HIDDEN_PRICE}\" \"0\"]\n")),
        ("source/nimgrade", "#!/bin/sh\nexit 137\n".to_owned()),
    ];
    for (file, text) in breakages {
        let ran = not_graded(desk.write(file, text), autograder(&desk));
        assert!(!format!("{ran:?}").contains(HIDDEN_PRICE), "{ran:?}");
    }
}

#[test]
#[ignore = "slow"]
fn grading_stops_before_gradescope_would_and_gives_no_grade() {
    let desk = image();
    change(&desk, "run_autograder", &[("seconds=555\n", "seconds=1\n")]);
    desk.write("source/nimgrade", "#!/bin/sh\nexec sleep 30\n");
    not_graded(&desk, autograder(&desk)).says(&["given up after 1 seconds"]);
}

#[test]
fn a_longer_timeout_is_packed_and_another_processors_binary_is_named() {
    let desk = python_lab();
    pack_without_a_grader(&desk, "./lab").exits(0).says(&["not built for x86-64"]);
    desk.run(&["gradescope", "--lab", "./lab", "--binary", "header", "--timeout", "40"]).exits(0);
    let mut archive = ZipArchive::new(Cursor::new(desk.bytes("autograder.zip"))).unwrap();
    assert!(std::io::read_to_string(archive.by_name("run_autograder").unwrap()).unwrap().contains("seconds=2355\n"));
}

#[test]
fn only_a_static_linux_binary_is_packed_unless_told_otherwise() {
    let desk = Desk::new();
    desk.write("tiny.c", "int main(void) { return 0; }").write("windows.exe", "MZ");
    let build = "cc tiny.c -o dynamic; cc tiny.c -static -nostdlib -e main -o static";
    Ran::of(&mut desk.command_of("sh", &["-ec", build])).exits(0);
    let pack = |binary: &str| desk.run(&["gradescope", "--lab", "stones", "--binary", binary]);
    pack("dynamic").exits(2).says(&["not a static build"]);
    pack("windows.exe").exits(2).says(&["not a 64-bit Linux program"]);
    assert!(!desk.path("autograder.zip").exists());
    pack("static").exits(0);
    assert!(desk.path("autograder.zip").exists());
}

/// Packs `lab` with a binary that is only an ELF header, which is quick.
fn pack_without_a_grader(desk: &Desk, lab: &str) -> Ran {
    desk.write("header", [&b"\x7fELF\x02\x01\x01"[..], &[0; 57]].concat());
    desk.run(&["gradescope", "--lab", lab, "--binary", "header"])
}

#[test]
fn setup_installs_the_references_language_too() {
    let desk = python_lab();
    change(&desk, "lab/lab.toml", &[(r#"["python"]"#, r#"["java"]"#)]);
    pack_without_a_grader(&desk, "./lab").exits(0);
    let mut archive = ZipArchive::new(Cursor::new(desk.bytes("autograder.zip"))).unwrap();
    let setup = std::io::read_to_string(archive.by_name("setup.sh").unwrap()).unwrap();
    let languages = setup.lines().find(|line| line.starts_with("languages=")).unwrap();
    assert!(languages.contains(" java ") && languages.contains(" python "), "{languages}");
}

#[test]
fn a_student_copy_is_not_packed_silently() {
    let desk = python_lab();
    desk.run(&["lab", "freeze", "lab", "copy"]).exits(0);
    pack_without_a_grader(&desk, "./copy").says(&["student copy"]);
}
