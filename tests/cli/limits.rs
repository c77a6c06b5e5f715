//! Runaway programs are stopped and named. Every program here also stops by itself.

use crate::support::{Desk, assert_shows, finding, model_starting_with};

const QUICK: [(&str, &str); 2] = [("cpu_seconds = 2", "cpu_seconds = 0.5"), ("idle_seconds = 4", "idle_seconds = 0.5")];

#[track_caller]
fn stops(statements: &str, limits: &[(&str, &str)], code: &str) -> serde_json::Value {
    let desk = Desk::new();
    desk.lab(&["figure-1-1"], limits).write("work/Nim.java", model_starting_with(statements));
    let result = desk.check(&["work", "--lab", "./lab"]);
    assert_shows(&result, &[code]);
    result
}

#[test]
#[ignore = "slow"]
fn a_program_that_always_hangs_is_started_only_a_few_times() {
    let desk = Desk::new();
    let source =
        model_starting_with("for (long end = System.nanoTime() + 60_000_000_000L; System.nanoTime() < end;) { }");
    let line = source.lines().position(|line| line.contains("nanoTime")).unwrap() + 1;
    let result = desk.write("Nim.java", source).check(&[]);
    assert_shows(&result, &["timeout"]);
    assert_eq!(finding(&result, "timeout")["line"], line);
    assert!(result["runs"].as_u64().unwrap() <= 12, "{result:#}");
}

#[test]
fn a_loop_that_hangs_on_one_input_gets_its_time_on_the_next() {
    let lab = "version = 1\nname = 'factor'\nlanguages = ['java']\n[console]\n[explore]\nruns = 0\n\
        [limits]\ncpu_seconds = 0.5\n[[rubric]]\nname = 'factor'\npoints = 100\nchecks = { output = 1 }\n";
    let program = |goes_on: &str| {
        format!(
            "class Main {{ public static void main(String[] args) {{
                System.out.print(\"Number: \");
                long n = new java.util.Scanner(System.in).nextLong(), i = 2;
                while (n % i != 0 && {goes_on}) i++;
                System.out.println(\"Factor: \" + Math.min(i, n));
            }} }}"
        )
    };
    let desk = Desk::new();
    desk.write("lab/lab.toml", lab).write("lab/reference/Main.java", program("i < n"));
    for (name, number) in [("a", 1), ("b", 15), ("c", 1_000_003), ("d", 999_983)] {
        desk.write(&format!("lab/{name}.toml"), format!("input = [{number}]\n"));
    }
    let result = desk.write("work/Main.java", program("i < 20_000_000_000L")).check(&["work", "--lab", "./lab"]);
    assert_shows(&result, &["timeout"]);
    let failed = result["scenarios"].as_array().unwrap().iter().filter(|it| it["outcome"] != "passed");
    assert_eq!(Vec::from_iter(failed.map(|it| it["name"].as_str().unwrap())), ["a"], "{result:#}");
}

#[test]
#[ignore = "slow"]
fn a_program_that_stands_still_is_a_timeout() {
    stops(
        "new java.util.concurrent.CountDownLatch(1).await(60, java.util.concurrent.TimeUnit.SECONDS);",
        &QUICK,
        "timeout",
    );
}

#[test]
fn a_pause_is_no_fault() {
    let desk = Desk::new();
    desk.lab(&["figure-1-1"], &[]).write("work/Nim.java", model_starting_with("Thread.sleep(1000);"));
    assert_shows(&desk.check(&["work", "--lab", "./lab"]), &[]);
}

#[test]
fn a_flood_is_cut_short() {
    let result = stops(r#"for (int i = 0; i < 1_000_000; i++) System.out.println("again");"#, &[], "output-limit");
    assert!(result.to_string().len() < 50_000);
}

#[test]
fn a_memory_hog_is_named() {
    stops(
        "long[][] hoard = new long[512][]; for (int i = 0; i < 512; i++) hoard[i] = new long[131072];",
        &[],
        "memory-limit",
    );
}

#[cfg(target_os = "linux")]
pub mod processes {
    use std::process::{Child, Command, Stdio};
    use std::time::Duration;
    use std::{fs, thread};

    use super::QUICK;
    use crate::programs::c_starting_with;
    use crate::support::{Desk, Ran, assert_shows, model_starting_with};

    const PATIENT: [(&str, &str); 2] =
        [(r#"["java"]"#, r#"["java", "c"]"#), ("idle_seconds = 4", "idle_seconds = 600")];
    const STARTS_A_CHILD: &str =
        r#"if (fork() == 0) { close(creat("started", 0644)); sleep(100); _exit(0); } sleep(100);"#;

    /// The bound only keeps a failing test from hanging.
    #[track_caller]
    pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
        for _ in 0..3000 {
            if holds() {
                return;
            }
            thread::sleep(Duration::from_millis(20));
        }
        panic!("it never happened that {what}");
    }

    /// How many live processes name `./tmp`, the grader's temporary folder, in their command line.
    fn running_in(desk: &Desk) -> usize {
        let lines =
            fs::read_dir("/proc").unwrap().flatten().filter_map(|entry| fs::read(entry.path().join("cmdline")).ok());
        lines.filter(|line| String::from_utf8_lossy(line).contains(desk.path("tmp").to_str().unwrap())).count()
    }

    fn check(desk: &Desk) -> Command {
        fs::create_dir(desk.path("tmp")).unwrap();
        let mut command = desk.command(&["check", "work", "--lab", "./lab", "--format", "json"]);
        command.env("TMPDIR", desk.path("tmp"));
        command
    }

    fn start(desk: &Desk) -> Child {
        let mut grader = check(desk).stdout(Stdio::null()).spawn().unwrap();
        let files = || walkdir::WalkDir::new(desk.path("tmp")).into_iter().flatten();
        wait_until("the program started", || {
            is_running(&mut grader) && files().any(|file| file.file_name() == "started")
        });
        assert!(running_in(desk) > 0);
        grader
    }

    /// Fails at once if the grader has ended, which waiting would not mend.
    pub fn is_running(grader: &mut Child) -> bool {
        assert_eq!(grader.try_wait().unwrap(), None, "the grader ended early");
        true
    }

    pub fn press_ctrl_c(grader: &Child) {
        assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", grader.id())]).status().unwrap().success());
    }

    #[test]
    fn ctrl_c_leaves_no_process_and_no_temporary_folder() {
        let java = r#"new java.io.File("started").createNewFile();
            new java.util.concurrent.CountDownLatch(1).await(90, java.util.concurrent.TimeUnit.SECONDS);"#;
        for (name, source) in
            [("work/Nim.java", model_starting_with(java)), ("work/nim.c", c_starting_with(STARTS_A_CHILD))]
        {
            let desk = Desk::new();
            let mut grader = start(desk.lab(&["figure-1-1"], &PATIENT).write(name, source));
            press_ctrl_c(&grader);
            assert_eq!(grader.wait().unwrap().code(), Some(130));
            assert_eq!(desk.snapshot("tmp"), [].into());
            wait_until("every process ended", || running_in(&desk) == 0);
        }
    }

    #[test]
    #[ignore = "slow"]
    fn a_stopped_programs_children_are_stopped_too() {
        let desk = Desk::new();
        desk.lab(&["figure-1-1"], &[PATIENT[0], QUICK[1]]).write("work/nim.c", c_starting_with(STARTS_A_CHILD));
        assert_shows(&Ran::of(&mut check(&desk)).json(), &["timeout"]);
        wait_until("every process ended", || running_in(&desk) == 0);
    }

    #[test]
    fn a_child_does_not_outlive_a_program_that_ends() {
        let desk = Desk::new();
        let source = c_starting_with("if (fork() == 0) { signal(SIGHUP, SIG_IGN); setsid(); sleep(100); _exit(0); }");
        desk.lab(&["figure-1-1"], &PATIENT[..1]).write("work/nim.c", source);
        assert_shows(&Ran::of(&mut check(&desk)).json(), &[]);
        wait_until("every process ended", || running_in(&desk) == 0);
    }
}
