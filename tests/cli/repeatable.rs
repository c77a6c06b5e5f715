//! Rare faults are found, and every result and finding can be had again.

use std::time::{Duration, Instant};

use serde_json::Value;

use crate::support::{ACCEPTS_OVERDRAW, Desk, FEW_SCENARIOS, Ran, assert_faults, edit, faults, finding, model};

const COMPUTERS_COUNT: &str = "int count = Math.min(MAX_TAKE, piles[pile]);";

/// Ways to draw a number from 0 to 999.
const CHANCE: [(&str, &str); 7] = [
    ("math", "(int) (Math.random() * 1000)"),
    ("random", "new Random().nextInt(1000)"),
    ("millis", "new Random(System.currentTimeMillis()).nextInt(1000)"),
    ("nanos", "new Random(System.nanoTime()).nextInt(1000)"),
    ("thread-local", "java.util.concurrent.ThreadLocalRandom.current().nextInt(0, 1000)"),
    ("secure", "new java.security.SecureRandom().nextInt(1000)"),
    ("shuffle", "shuffled()"),
];

const SHUFFLED: &str = "static int shuffled() {
        List<Integer> numbers = new ArrayList<>();
        for (int i = 0; i < 1000; i++) { numbers.add(i); }
        Collections.shuffle(numbers);
        return numbers.get(0);
    }

    static final int MAX_TAKE";

/// Puts its draw into the farewell, and so into a `format` finding.
fn showing(draw: &str) -> String {
    model(&[
        ("java.util.Scanner", "java.util.*"),
        ("static final int MAX_TAKE", SHUFFLED),
        (r#""Thanks for playing!""#, &format!(r#""Thanks for playing! " + {draw} + "/" + {draw}"#)),
    ])
}

fn untimed(result: &Value) -> Value {
    let mut result = result.clone();
    result.as_object_mut().unwrap().remove("timing");
    result
}

fn replay(desk: &Desk, lab: &str, finding: &Value) -> Value {
    desk.check(&["work", "--lab", lab, "--replay", finding["replay"].as_str().unwrap()])
}

#[test]
#[ignore = "slow"]
fn the_seed_alone_decides_every_source_of_randomness() {
    let [first, second, other] = [["5", "1"], ["5", "2"], ["6", "2"]].map(|[seed, jobs]| {
        let desk = Desk::new();
        for (id, draw) in CHANCE {
            desk.write(&format!("class/{id}/Nim.java"), showing(draw));
        }
        desk.small_lab().grade("class", &["--seed", seed, "--jobs", jobs]).exits(0);
        desk.results()
    });
    for (id, _) in CHANCE {
        assert_faults(&first[id], &["format"]);
        // That clock also tells the date, which no seed decides.
        assert_eq!(first[id]["reproducible"], id != "millis");
        assert_eq!(untimed(&first[id]), untimed(&second[id]));
        let [shown, other_shown] = [&first, &other].map(|results| &finding(&results[id], "format")["diff"]);
        assert_ne!(shown, other_shown, "{id} ignores the seed");
    }
}

#[test]
#[ignore = "slow"]
fn check_and_grade_give_the_same_result() {
    let desk = Desk::new();
    desk.lab(&FEW_SCENARIOS, &[("\nruns = 0", "\nruns = 30")]);
    desk.write("class/ada/Nim.java", edit(&showing(CHANCE[0].1), &[ACCEPTS_OVERDRAW]));
    desk.write("class/bob/Nim.java", model(&[]));
    desk.grade("class", &[]).exits(0);
    let mut graded = untimed(&desk.results()["ada"]);
    // Only a class has a due time.
    graded.as_object_mut().unwrap().remove("late");
    assert_eq!(untimed(&desk.check(&["class/ada", "--lab", "./lab"])), graded);
}

#[test]
fn a_program_run_as_a_process_is_not_called_reproducible() {
    let desk = Desk::new();
    let source = model(&[("System.in", "new java.io.FileInputStream(java.io.FileDescriptor.in)")]);
    let result = desk.write("Nim.java", source).check(&["--scenario", "figure-1-1"]);
    assert_eq!(result["runner"], "process");
    assert_eq!(result["reproducible"], false);
}

#[test]
#[ignore = "slow"]
fn a_computer_that_cheats_in_one_run_of_twenty_is_caught_and_replayed() {
    let desk = Desk::new();
    let source = model(&[
        ("MAX_TAKE = 3;", "MAX_TAKE = 3;\n    static final boolean CHEATS = Math.random() < 0.05;"),
        (COMPUTERS_COUNT, "int count = CHEATS ? MAX_TAKE + 1 : Math.min(MAX_TAKE, piles[pile]);"),
    ]);
    let result = desk.write("work/Nim.java", source).check(&["work"]);
    assert_faults(&result, &["computer-illegal-move"]);
    let first = finding(&result, "computer-illegal-move");
    let again = replay(&desk, "stones", first);
    assert_eq!(finding(&again, "computer-illegal-move")["message"], first["message"]);
}

#[test]
#[ignore = "slow"]
fn an_error_that_sounds_like_a_move_does_not_hide_a_refused_legal_move() {
    let source = model(&[
        ("count > MAX_TAKE", "count >= MAX_TAKE"),
        ("Take one, two or three stones.", "I cannot take that from a pile. Choose 1 to 3."),
    ]);
    assert_faults(&Desk::new().write("Nim.java", source).check(&[]), &["legal-move-rejected"]);
}

#[test]
fn sleeping_costs_no_time() {
    let thinks =
        format!("try {{ Thread.sleep(2000); }} catch (InterruptedException e) {{ return; }} {COMPUTERS_COUNT}");
    let desk = Desk::new();
    let began = Instant::now();
    let result = desk.write("Nim.java", model(&[(COMPUTERS_COUNT, &thinks)])).check(&[]);
    assert_faults(&result, &[]);
    assert!(result["runs"].as_u64() >= Some(200), "{result:#}");
    // Real pauses would take over ten minutes.
    assert!(began.elapsed() < Duration::from_secs(120));
}

#[test]
#[ignore = "slow"]
fn the_replay_value_of_each_finding_repeats_its_fault() {
    let desk = Desk::new();
    let source = model(&[
        ACCEPTS_OVERDRAW,
        ("count < 1 ||", "count < 0 ||"),
        ("userWins++", "userWins = 1"),
        ("Which pile? ", "Which Pile? "),
        (COMPUTERS_COUNT, "int count = 1 + (int) (Math.random() * Math.min(MAX_TAKE, piles[pile]));"),
    ]);
    let result = desk.write("work/Nim.java", source).check(&["work"]);
    assert_faults(&result, &["accepts-bad-count", "accepts-overdraw", "format", "wrong-record"]);
    for code in faults(&result) {
        let first = finding(&result, code);
        let again = replay(&desk, "stones", first);
        for key in ["message", "input"] {
            assert_eq!(finding(&again, code)[key], first[key], "{again:#}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_findings_short_input_shows_the_fault_in_plain_java() {
    let desk = Desk::new();
    // No scenario starts from 6 and 5.
    let rare = "piles[1] = ask(\"Stones for pile 1? \");";
    let source = model(&[(rare, &format!("{rare}\n        if (piles[0] == 6 && piles[1] == 5) {{ piles[2] = 0; }}"))]);
    let result = desk.write("Nim.java", source).check(&[]);
    assert_faults(&result, &["crash"]);
    let input = finding(&result, "crash")["input"].as_array().unwrap();
    assert_eq!(input, &["6", "5"]);

    Ran::of(&mut desk.command_of("javac", &["Nim.java"])).exits(0);
    let typed: String = input.iter().map(|line| format!("{}\n", line.as_str().unwrap())).collect();
    let mut java = assert_cmd::Command::from_std(desk.command_of("java", &["-cp", ".", "Nim"]));
    java.write_stdin(typed).assert().failure().stderr(predicates::str::contains("ArrayIndexOutOfBoundsException"));
}
