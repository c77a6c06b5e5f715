//! A class run gives the same results however it is shared, stopped or repeated.

use std::collections::BTreeMap;
use std::fs;

use serde_json::Value;

use crate::programs::{C, c_with_a_slip};
use crate::support::{ACCEPTS_OVERDRAW, Desk, assert_faults, edit, model};

fn untimed(mut results: BTreeMap<String, Value>) -> BTreeMap<String, Value> {
    results.values_mut().for_each(|result| result["timing"] = Value::Null);
    results
}

#[test]
#[ignore = "slow"]
fn any_number_of_jobs_gives_the_same_results_as_check() {
    let desk = Desk::new();
    desk.lab(&["figure-1-1", "overdraw-pile-0"], &[("\nruns = 0", "\nruns = 20")]);
    let random = ("int count = Math.min(MAX_TAKE, piles[pile]);", "int count = 1 + (int) (Math.random() * 3);");
    desk.write("class/s1/Nim.java", model(&[random])).write("class/s2/report.pdf", "%PDF");
    desk.write("class/s3/Nim.java", model(&[ACCEPTS_OVERDRAW])).write("class/s4/Nim.java", "class {");
    let [alone, shared] = ["1", "4"].map(|jobs| {
        let _ = fs::remove_dir_all(desk.path("out"));
        desk.grade("class", &["--jobs", jobs]).exits(0);
        (untimed(desk.results()), desk.read("out/grades.csv"), desk.read("out/index.html"))
    });
    assert_eq!(alone, shared);
    assert_faults(&alone.0["s1"], &["computer-illegal-move"]);
    let checked = desk.check(&["class/s1", "--lab", "./lab"]);
    for key in ["score", "categories", "scenarios", "findings", "runs"] {
        assert_eq!(checked[key], alone.0["s1"][key], "{key}");
    }
}

#[test]
#[ignore = "slow"]
fn a_rerun_grades_only_what_changed() {
    let desk = Desk::new();
    desk.small_lab().write("class/s1/nim.c", C).write("class/s2/nim.c", C).write("class/s3/report.pdf", "%PDF");
    let grades_everyone = |args: &[&str]| desk.grade("class", args).exits(0).says(&["3 graded."]);
    grades_everyone(&[]);
    let first = desk.results();
    desk.grade("class", &[]).exits(0).says(&["3 unchanged"]);
    assert_eq!(desk.results(), first);

    desk.write("class/s2/nim.c", c_with_a_slip()).grade("class", &[]).exits(0).says(&["2 unchanged"]);
    assert_faults(&desk.results()["s2"], &["format"]);

    grades_everyone(&["--seed", "1"]);
    desk.write("lab/lab.toml", edit(&desk.read("lab/lab.toml"), &[("Which pile?", "Which Pile?")]));
    grades_everyone(&[]);
    assert_faults(&desk.results()["s2"], &[]);

    fs::remove_dir_all(desk.path("class/s3")).unwrap();
    desk.grade("class", &[]).exits(0).says(&["2 submissions"]);
    assert!(!desk.path("out/feedback/s3.html").exists());
}

#[cfg(target_os = "linux")]
#[test]
fn the_graders_own_trouble_is_no_zero_and_is_tried_again() {
    let desk = Desk::new();
    desk.small_lab().write("class/1/Nim.java", model(&[])).write("class/2/report.pdf", "%PDF");
    desk.write("export.csv", "Student,ID,Section,Nim (8)\nPoints Possible,,,20\nOne,1,A,15\nTwo,2,A,\n");
    let mut command = desk.command(&["grade", "class", "--lab", "./lab", "--out", "out", "--gradebook", "export.csv"]);
    crate::support::Ran::of(command.env_remove("JAVA_HOME").env("PATH", "")).exits(2).says(&["JDK"]);
    assert_eq!((&desk.results()["1"]["status"], &desk.results()["1"]["score"]), (&"error".into(), &Value::Null));
    assert!(!desk.read("out/gradebook-upload.csv").contains("One"));
    desk.grade("class", &[]).exits(0);
    assert_faults(&desk.results()["1"], &[]);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow"]
fn the_same_command_resumes_after_ctrl_c_or_kill_9() {
    use crate::limits::processes::{is_running, press_ctrl_c, wait_until};
    use crate::support::Ran;

    for outright in [false, true] {
        let desk = Desk::new();
        // The second program waits for the test, which it can reach only without the sandbox.
        let (started, go) = (desk.path("started"), desk.path("go"));
        let waits =
            format!("creat({started:?}, 0644); for (int i = 0; i < 3000 && access({go:?}, F_OK); i++) poll(0, 0, 20);");
        desk.lab(&["figure-1-1"], &[(r#"["java"]"#, r#"["c"]"#), ("idle_seconds = 4", "idle_seconds = 600")]);
        desk.write("class/s1/nim.c", C).write("class/s2/nim.c", crate::programs::c_starting_with(&waits));
        fs::create_dir(desk.path("tmp")).unwrap();
        let command = || {
            let mut command = desk.command(&["grade", "class", "--lab", "./lab", "--out", "out", "--jobs", "1"]);
            command.args(["--sandbox", "off"]).env("TMPDIR", desk.path("tmp"));
            command
        };

        let mut grader = command().stderr(std::process::Stdio::null()).spawn().unwrap();
        wait_until("the second program started", || is_running(&mut grader) && started.exists());
        Ran::of(&mut command()).exits(2).says(&["another nimgrade"]);
        if outright {
            grader.kill().unwrap();
        } else {
            press_ctrl_c(&grader);
        }
        assert!(!grader.wait().unwrap().success());
        assert!(!desk.path("out/results.json").exists());

        desk.write("go", "");
        Ran::of(&mut command()).exits(0).says(&["2 graded (1 unchanged"]);
        desk.results().values().for_each(|result| assert_faults(result, &[]));
        assert_eq!(desk.snapshot("tmp"), [].into());
    }
}
