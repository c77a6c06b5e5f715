//! `nim-reference` plays the handout's game.

use crate::support::REFERENCE;

/// The handout's sample run, with what the user types between « and ».
const FIGURE_1_1: &str = "\
Stones for pile 0? «4»
Stones for pile 1? «2»

Pile 0: 4
Pile 1: 2
Which pile? «0»
How many stones? «3»

I take 1 from pile 1

Pile 0: 1
Pile 1: 1
Which pile? «0»
How many stones? «1»

I take 1 from pile 1

I win!

I've won 1, you've won 0.
Play again (0=no, 1=yes)? «1»

Stones for pile 0? «2»
Stones for pile 1? «0»

Pile 0: 2
Pile 1: 0
Which pile? «0»
How many stones? «2»

You win.

I've won 1, you've won 1.
Play again (0=no, 1=yes)? «0»

Thanks for playing!
";

fn play(input: impl Into<Vec<u8>>) -> String {
    let ran = assert_cmd::Command::new(REFERENCE).write_stdin(input).assert().success().stderr("");
    String::from_utf8(ran.get_output().stdout.clone()).unwrap()
}

/// What is printed before each typed line, and that line.
fn figure() -> Vec<(&'static str, &'static str)> {
    FIGURE_1_1.split("»\n").map(|step| step.split_once('«').unwrap_or((step, ""))).collect()
}

#[test]
fn figure_1_1_is_reproduced_byte_for_byte() {
    let printed: String = figure().iter().map(|(printed, _)| *printed).collect();
    for ending in ["\n", "\r\n"] {
        assert_eq!(play(figure().iter().map(|(_, typed)| *typed).collect::<Vec<_>>().join(ending)), printed);
    }
}

#[test]
fn input_may_end_at_any_prompt_of_figure_1_1() {
    let (mut input, mut expected) = (String::new(), String::new());
    for (printed, typed) in figure().into_iter().filter(|(_, typed)| !typed.is_empty()) {
        expected += printed;
        assert_eq!(play(input.clone()), format!("{expected}\n"));
        input += &format!("{typed}\n");
    }
}

#[test]
fn an_illegal_move_is_explained_and_changes_nothing() {
    for (illegal, message) in [
        ("2\n1", "There is no pile 2."),
        ("-1\n1", "There is no pile -1."),
        ("0\n0", "Take from 1 to 3 stones."),
        ("0\n4", "Take from 1 to 3 stones."),
        ("0\n3", "Pile 0 has only 2 left."),
        ("1\n1", "Pile 1 has only 0 left."),
    ] {
        let output = play(format!("2\n0\n{illegal}\n0\n2\n0\n"));
        assert!(output.contains(&format!("{message}\nWhich pile? How many stones? \nYou win.")), "{output}");
    }
}

#[test]
fn words_huge_numbers_and_stray_bytes_are_asked_again() {
    for odd in [&b"three"[..], b"99999999999999999999999999", b"1.5", b"\xff\xfe"] {
        let lines = ["2", "0", "0", "2", "0"].map(|line| [odd, b"\n", line.as_bytes(), b"\n"].concat());
        let output = play(lines.concat());
        assert!(output.contains("You win.") && output.ends_with("Thanks for playing!\n"), "{output}");
    }
}

#[test]
fn the_largest_piles_do_not_overflow() {
    let output = play(format!("{0}\n{0}\n0\n1\n", i64::MAX));
    assert!(!output.contains(": -") && !output.contains("win"), "{output}");
}

#[test]
fn an_unknown_lab_gets_a_suggestion() {
    let mut command = assert_cmd::Command::new(REFERENCE);
    command.arg("stone").assert().code(2).stderr(predicates::str::contains("`stones`"));
}
