//! A program sees what it saw at home, and the machine's trouble is never its own.

use std::fs;

use serde_json::Value;
use walkdir::WalkDir;

use crate::cases::all_come_out_right;
use crate::laps::{self, C, JAVA, PYTHON, check};
use crate::support::{Desk, Ran, assert_faults, edit, finding, model_starting_with};

/// Sends a Java program to the process runner.
const AS_PROCESS: &str = "Object direct = FileDescriptor.in;";

fn java(first: &str) -> (&'static str, String) {
    ("Laps.java", edit(JAVA, &[("/* first */", first)]))
}

fn c(first: &str) -> (&'static str, String) {
    ("laps.c", edit(C, &[("/* first */", first)]))
}

fn python(first: &str) -> (&'static str, String) {
    ("laps.py", format!("{first}\n{PYTHON}"))
}

#[test]
#[ignore = "slow"]
fn the_running_cases_come_out_right() {
    all_come_out_right("tests/cases/running");
}

#[test]
#[ignore = "slow"]
fn projects_as_editors_make_them_come_out_right() {
    all_come_out_right("tests/cases/editors");
}

#[test]
#[ignore = "slow"]
fn what_one_run_does_to_its_files_does_not_reach_the_next() {
    let in_java = r#"Path path = Path.of("data/n.txt");
        if (!Files.readString(path).equals("1") || !new File("gone.txt").delete() || !new File("data/new").mkdir()) return;
        Files.writeString(path, "2");"#;
    let in_python = "import os\nassert open('data/n.txt').read() == '1'\nos.remove('gone.txt')\nos.mkdir('data/new')\n\
                     open('data/n.txt', 'w').write('2')\nopen(__file__, 'a').write('(')";
    for program in [java(in_java), java(&format!("{AS_PROCESS}{in_java}")), python(in_python)] {
        assert_faults(&check(&[program, ("data/n.txt", "1".into()), ("gone.txt", String::new())]), &[]);
    }
}

#[test]
fn the_labs_data_reaches_the_reference_and_replaces_the_students_copy() {
    let reading = edit(PYTHON, &[("400", "int(open('track.txt').read())")]);
    for program in [("laps.py", &*reading), ("laps.c", C)] {
        let desk = laps::desk(&[program, ("track.txt", "1")]);
        laps::provide(&desk, "track.txt", "400");
        assert_faults(&desk.write("lab/reference/main.py", &reading).check(&["work", "--lab", "./lab"]), &[]);
    }
}

#[test]
#[ignore = "slow"]
fn a_changed_data_file_is_graded_again() {
    let desk = laps::desk(&[("laps.py", edit(PYTHON, &[("400", "int(open('track.txt').read())")]))]);
    desk.write("class/s1/laps.py", desk.read("work/laps.py")).write("class/s2/laps.py", PYTHON);
    for (metres, is_right) in [("40", false), ("400", true)] {
        desk.write("class/s1/track.txt", metres).grade("class", &[]).exits(0);
        assert_eq!(desk.results()["s1"]["score"] == 100, is_right);
    }
}

#[test]
#[ignore = "slow"]
fn pauses_and_clearing_the_screen_cost_nothing_in_any_runner() {
    // Each pause is far longer than a program may stand still.
    let in_java = r#"new ProcessBuilder("cmd", "/c", "cls").inheritIO().start().waitFor(); Thread.sleep(30000);
        Thread dots = new Thread(() -> { try { Thread.sleep(30000); } catch (InterruptedException e) { } });
        dots.start(); dots.join(); System.out.print("\f\033[2J");"#;
    let in_python = "import os, threading, time\nos.system('cls')\ntime.sleep(30)\n\
                     dots = threading.Thread(target=time.sleep, args=[30])\ndots.start()\ndots.join()";
    let forked = if cfg!(target_os = "linux") { "host" } else { "process" };
    for (program, runner) in [
        (java(in_java), "host"),
        (java(&format!("{AS_PROCESS}{in_java}")), "process"),
        (python(in_python), forked),
        (c(r#"system("CLS"); system("clear"); sleep(30); usleep(900000); system("pause");"#), forked),
    ] {
        let result = check(&[program]);
        assert_faults(&result, &[]);
        assert_eq!(result["runner"], runner);
    }
}

#[test]
fn a_java_program_that_starts_another_program_gets_a_process() {
    let result = check(&[java(r#"if (new ProcessBuilder("false").start().waitFor() != 1) return;"#)]);
    assert_faults(&result, &[]);
    assert_eq!(result["runner"], "process");
}

#[test]
#[ignore = "slow"]
fn the_seed_decides_chance_and_the_clock_in_every_language() {
    for program in [
        c(r#"srand(time(NULL)); printf("%d %ld\n", rand(), (long) clock()); return 0;"#),
        python(
            "import random, time\nrandom.seed()\nprint(random.random(), random.Random().random(), time.time())\nexit()",
        ),
        java(
            r#"java.util.function.Supplier<Random> make = Random::new;
            System.out.println(make.get().nextInt() + " " + java.util.random.RandomGenerator.of("Random").nextInt());
            if (true) return;"#,
        ),
    ] {
        let desk = laps::desk(&[program]);
        let printed = |seed: &str| {
            desk.check(&["work", "--lab", "./lab", "--scenario", "s1", "--seed", seed])["findings"][0]["diff"].clone()
        };
        assert_eq!(printed("1"), printed("1"));
        assert_ne!(printed("1"), printed("2"));
    }
}

#[test]
#[ignore = "slow"]
fn a_program_that_the_seed_does_not_decide_is_not_called_reproducible() {
    for (first, is_reproducible) in
        [("new Random().nextInt();", true), ("java.time.ZonedDateTime.now();", false), ("new Thread().start();", false)]
    {
        assert_eq!(check(&[java(first)])["reproducible"], is_reproducible, "{first}");
    }
}

#[test]
fn a_program_that_always_dies_before_it_reads_is_run_only_a_few_times() {
    let result = Desk::new().write("Nim.java", model_starting_with("Integer.parseInt(\"x\");")).check(&[]);
    crate::support::assert_shows(&result, &["crash"]);
    assert!(result["runs"].as_u64() < Some(30), "{}", result["runs"]);
}

#[test]
fn an_unset_c_variable_is_a_note_on_its_line() {
    let result = check(&[c("int unset; laps = unset;")]);
    assert_faults(&result, &[]);
    assert_eq!(finding(&result, "compiler-warning")["line"], 7);
}

#[test]
fn c_that_only_windows_compiles_gets_a_hint_and_a_review() {
    for (from, to, named) in [("<unistd.h>", "<conio.h>", "conio.h"), ("scanf(", "scanf_s(", "scanf_s")] {
        let result = check(&[("laps.c", edit(C, &[(from, to)]))]);
        assert!(finding(&result, "compile-error")["hint"].to_string().contains(named), "{result:#}");
        assert_eq!(result["status"], "review");
    }
}

#[test]
fn a_syntax_error_in_an_imported_file_is_a_compile_error_there() {
    let result = check(&[python("import track"), ("track.py", "\ndef metres(:".into())]);
    let error = finding(&result, "compile-error");
    assert_eq!((&error["file"], &error["line"]), (&"track.py".into(), &2.into()));
}

#[test]
fn source_that_is_too_deep_for_javac_says_so() {
    let result = check(&[java(&format!("laps = {}1{};", "(".repeat(20_000), ")".repeat(20_000)))]);
    assert!(finding(&result, "compile-error").to_string().contains("nested too deeply"), "{result:#}");
}

#[test]
#[ignore = "slow"]
fn main_is_found_as_java_25_finds_it() {
    let instance = edit(JAVA, &[("public static void main(String[] args)", "void main()")]);
    for source in [
        edit(&instance, &[("public class Laps", "class Laps extends Base {} abstract class Base")]),
        edit(&instance, &[("void main()", "private static void main(String[] args) {} void main()")]),
    ] {
        let desk = laps::desk(&[("Laps.java", source)]);
        desk.write("lab/lab.toml", desk.read("lab/lab.toml") + "[java]\nrelease = 25\n");
        let result = desk.check(&["work", "--lab", "./lab"]);
        let jdk: u32 = result["jdk"].as_str().unwrap().split('.').next().unwrap().parse().unwrap();
        if jdk >= 25 {
            assert_faults(&result, &[]);
        } else {
            // The JDK is too old for the lab, which is not the student's fault.
            assert_eq!(result["score"], Value::Null, "{result:#}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_damaged_cache_heals_itself() {
    let desk = laps::desk(&[java("")]);
    let check = || {
        let mut command = desk.command(&["check", "work", "--lab", "./lab", "--format", "json", "--sandbox", "off"]);
        assert_faults(&Ran::of(command.env("NIMGRADE_CACHE", desk.path("cache"))).json(), &[]);
    };
    check();
    let host = WalkDir::new(desk.path("cache")).into_iter().flatten().find(|file| file.file_name() == "Host.class");
    let host = host.unwrap().into_path();
    let sound = fs::read(&host).unwrap();
    fs::write(&host, &sound[..100]).unwrap();
    check();
    assert_eq!(fs::read(&host).unwrap(), sound);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow"]
fn a_full_disk_is_an_error_and_is_not_remembered() {
    let saves = "open('saved.txt', 'w').write('x' * 3_000_000)";
    let desk = laps::desk(&[python(saves)]);
    desk.write("class/s1/laps.py", desk.read("work/laps.py")).write("class/s2/laps.py", PYTHON).write("small/keep", "");
    // The small disk exists only in a mount namespace of this one command's own.
    let on_small_disk = |command: &str| {
        let script = format!("mount -t tmpfs -o size=1m none small && TMPDIR=$PWD/small {command}");
        Ran::of(&mut desk.command_of("unshare", &["-Urm", "sh", "-c", &script]))
    };
    if on_small_disk("true").status != Some(0) {
        return crate::support::cannot_run("all of it", "no small disk can be mounted here");
    }
    on_small_disk(&format!("'{}' grade class --lab ./lab --out out --jobs 1 --sandbox off", crate::support::NIMGRADE));
    let result = &desk.results()["s1"];
    assert!(result["status"] == "error" && result["reason"].to_string().contains("no room"), "{result:#}");
    desk.grade("class", &["--sandbox", "off"]).exits(0);
    assert_faults(&desk.results()["s1"], &[]);
}
