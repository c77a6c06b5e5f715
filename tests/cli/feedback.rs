//! What a student reads after `check`.

use serde_json::json;

use crate::programs;
use crate::support::{ACCEPTS_OVERDRAW, Desk, Ran, assert_faults, category, edit, finding, model, model_starting_with};

const READ: &str = "return keyboard.nextInt();";

fn check(source: &str) -> Ran {
    Desk::new().small_lab().write("work/Nim.java", source).run(&["check", "work", "--lab", "./lab"])
}

fn place_of(source: &str, text: &str) -> String {
    format!("Nim.java:{}", source.lines().position(|line| line.contains(text)).unwrap() + 1)
}

#[test]
#[ignore = "slow"]
fn a_fault_is_told_once_with_rule_and_dialogue_on_one_screen() {
    let ran = Desk::new().write("Nim.java", model(&[ACCEPTS_OVERDRAW])).run(&["check"]).exits(1);
    let ran = ran.says(&["Rule:", "How many stones? «", "any words will do", "Replay: nimgrade check --replay"]);
    assert_eq!(ran.stdout.matches("✗").count(), 1, "{}", ran.stdout);
    assert_eq!(
        ran.stdout.replace("Fix first: accepts-overdraw", "").matches("accepts-overdraw").count(),
        1,
        "{}",
        ran.stdout
    );
    assert!(ran.stdout.lines().count() <= 40, "{}", ran.stdout);
}

#[test]
fn a_format_slip_hides_no_logic_and_a_finding_can_be_replayed() {
    let desk = Desk::new();
    desk.small_lab().write("work/Nim.java", model(&[ACCEPTS_OVERDRAW, ("Which pile?", "Which Pile?")]));
    let result = desk.check(&["work", "--lab", "./lab"]);
    assert_faults(&result, &["accepts-overdraw", "format"]);
    assert!((13.0..15.0).contains(&category(&result, "format")["score"].as_f64().unwrap()), "{result:#}");
    assert!(
        finding(&result, "format")["diff"].to_string().contains(&json!({"mark": "changed", "text": "P"}).to_string())
    );

    let fault = finding(&result, "accepts-overdraw");
    let again = desk.check(&["work", "--lab", "./lab", "--replay", fault["replay"].as_str().unwrap()]);
    assert_eq!(finding(&again, "accepts-overdraw")["input"], fault["input"]);
}

#[test]
fn changed_whitespace_is_made_visible() {
    let desk = Desk::new();
    desk.small_lab().write("work/nim.c", edit(programs::C, &[("Pile 0: %d", "Pile 0:  %d")]));
    desk.run(&["check", "work", "--lab", "./lab"]).exits(1).says(&["·"]);
}

#[test]
fn a_compile_error_points_at_the_students_line() {
    let source = model(&[("userWins++;", "userWin++;")]);
    check(&source).exits(1).says(&["compile-error", &place_of(&source, "userWin++"), "userWin++;"]);
}

#[test]
fn a_crash_points_at_the_students_line_without_the_graders_frames() {
    let source = model(&[("pile > 1", "pile > 2")]);
    let ran = check(&source).exits(1).says(&["ArrayIndexOutOfBounds", &place_of(&source, "count > piles[pile]")]);
    assert!(!ran.stdout.contains("reflect") && !ran.stdout.contains("Host"), "{}", ran.stdout);
}

#[test]
fn a_closed_scanner_is_named() {
    let source = model(&[(READ, "try (Scanner in = new Scanner(System.in)) { return in.nextInt(); }")]);
    check(&source).exits(1).says(&["crash", "Scanner was closed"]);
}

#[test]
fn next_line_after_next_int_is_named() {
    let mixed = r#"return prompt.startsWith("Which") ? Integer.parseInt(keyboard.nextLine()) : keyboard.nextInt();"#;
    check(&model(&[(READ, mixed)])).exits(1).says(&["nextInt()", "nextLine()"]);
}

#[test]
#[ignore = "slow"]
fn a_dialog_window_is_named() {
    check(&model_starting_with(r#"javax.swing.JOptionPane.showInputDialog("Stones?");"#))
        .exits(3)
        .says(&["dialog window"]);
}

#[test]
fn the_programs_escape_codes_never_reach_the_terminal() {
    let desk = Desk::new();
    let source = model_starting_with(
        r#"System.out.println("\033]0;title\007\033[2J\u009b2J"); if (true) throw new Error("\033[2J");"#,
    );
    desk.small_lab().write("work/Nim.java", source);
    let ran = Ran::of(desk.command(&["check", "work", "--lab", "./lab", "--full"]).env("CLICOLOR_FORCE", "1")).exits(1);
    for raw in ["\x1b]", "\x1b[2J", "\x07", "\u{9b}"] {
        assert!(!ran.stdout.contains(raw) && !ran.stderr.contains(raw), "{ran:?}");
    }
}

#[cfg(unix)]
#[test]
#[ignore = "slow"]
fn colour_follows_the_terminal_and_no_color() {
    const IN_A_TERMINAL: &str = "import pty, sys; pty.spawn(sys.argv[1:])";
    let desk = Desk::new();
    desk.small_lab().write("work/nim.c", programs::c_with_a_slip());
    let args = ["-c", IN_A_TERMINAL, crate::support::NIMGRADE, "check", "work", "--lab", "./lab"];
    let coloured = |ran: Ran| ran.says(&["letter case"]).stdout.contains('\x1b');
    assert!(coloured(Ran::of(desk.command_of("python3", &args).env("TERM", "xterm"))));
    assert!(!coloured(Ran::of(desk.command_of("python3", &args).env("TERM", "xterm").env("NO_COLOR", "1"))));
    assert!(!coloured(desk.run(&args[3..])));
}

#[test]
fn explain_gives_the_rule_or_a_suggestion() {
    let desk = Desk::new();
    desk.run(&["explain", "accepts-overdraw"]).exits(0).says(&["more stones than"]);
    desk.run(&["explain"]).exits(0).says(&["wrong-board", "bad-retry", "unreadable"]);
    desk.run(&["explain", "crsh"]).exits(2).says(&["Did you mean `crash`"]);
}

#[test]
#[ignore = "slow"]
fn doctor_finds_the_jdk_through_path_or_java_home() {
    let desk = Desk::new();
    let found = desk.run(&["doctor"]).exits(0).says(&["compiled and ran", "sandbox"]).stdout;
    let line = found.lines().find(|line| line.contains("JDK")).unwrap();
    let home = line.split_once(" in ").unwrap().1.rsplit_once(" (from").unwrap().0;
    Ran::of(desk.command(&["doctor"]).env("JAVA_HOME", home).env("PATH", "")).exits(0).says(&["from JAVA_HOME"]);
}

// Elsewhere a JDK is found in its usual folder too.
#[cfg(target_os = "linux")]
#[test]
fn without_a_jdk_there_is_advice_and_no_score() {
    let desk = Desk::new();
    desk.write("Nim.java", model(&[]));
    let run = |args: &[&str]| Ran::of(desk.command(args).env_remove("JAVA_HOME").env("PATH", "")).exits(2);
    run(&["doctor"]).says(&["Install JDK"]);
    let result = run(&["check", "--format", "json"]).says(&["Install JDK"]).json();
    assert_eq!((&result["status"], &result["score"]), (&"error".into(), &json!(null)));
}
