//! The `matches` lab: a class with five methods, and a game for two people.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use crate::support::{Desk, MAIN, REFERENCE, assert_faults, category, edit, finding, repo};

const NEW_GAME: &str = "Nim game = new Nim();";
const IGNORES_THE_COUNT: (&str, &str) = ("piles[whichPile] -= numMatches", "piles[whichPile] -= 1");

/// The Java model solution of `matches`, edited.
#[track_caller]
pub fn model(edits: &[(&str, &str)]) -> String {
    edit(&fs::read_to_string(repo("reference/java/matches/Nim.java")).unwrap(), edits)
}

/// The text from `start` up to `end`, or to the brace that closes the class.
fn stretch(start: &str, end: Option<&str>) -> String {
    let source = model(&[]);
    let rest = &source[source.find(start).unwrap()..];
    rest[..end.map_or(rest.rfind('}'), |end| rest.find(end)).unwrap()].to_owned()
}

fn without_main() -> String {
    model(&[(&stretch(MAIN, None), "")])
}

/// A desk with a copy of the lab in `./lab`, with few generated runs and `change` made to lab.toml.
pub fn desk_with_lab(change: impl Fn(String) -> String) -> Desk {
    let desk = Desk::new();
    for path in fs::read_dir(repo("scenarios/matches")).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_file() {
            desk.write(&format!("lab/{}", path.file_name().unwrap().display()), fs::read(&path).unwrap());
        }
    }
    desk.write("lab/lab.toml", change(edit(&desk.read("lab/lab.toml"), &[("runs = 200", "runs = 10")])));
    desk
}

fn check_on(desk: &Desk, source: &str) -> Value {
    desk.write("work/Nim.java", source).check(&["work", "--lab", "./lab"])
}

fn check(source: &str) -> Value {
    check_on(&desk_with_lab(|settings| settings), source)
}

fn scores(result: &Value) -> [f64; 3] {
    ["structure", "methods", "procedure"].map(|name| category(result, name)["score"].as_f64().unwrap())
}

#[track_caller]
fn assert_full_marks(result: &Value) {
    assert_faults(result, &[]);
    assert_eq!(result["score"], result["max_score"], "{result:#}");
}

#[test]
fn the_model_solution_scores_full_marks_in_over_200_runs() {
    let desk = Desk::new();
    let result =
        desk.write("Nim.java", model(&[])).run(&["check", "--lab", "matches", "--format", "json"]).exits(0).json();
    assert_full_marks(&result);
    assert_eq!(result["score"], 100);
    assert!(result["runs"].as_u64() >= Some(200), "{result:#}");
}

#[test]
#[ignore = "slow"]
fn any_constructor_will_do() {
    let usual = stretch("public Nim() {", Some("/** Gives each pile"));
    let desk = desk_with_lab(|settings| settings);
    for (id, constructor, new_game) in [
        ("none", "", "Nim game = new Nim(); game.piles = new int[3]; game.populateEmptyBoard(1, 5);"),
        ("array", "Nim(int[] sizes) { piles = sizes.clone(); }", "Nim game = new Nim(new int[] {3, 4, 5});"),
        (
            "private",
            "private Nim(String title, boolean big) { title.length(); piles = new int[] {2, big ? 6 : 3}; }",
            r#"Nim game = new Nim("Nim", true);"#,
        ),
        (
            "fussy",
            "Nim(int size) { if (size != 4) throw new IllegalArgumentException(); piles = new int[] {1, 2, 3, 4}; }",
            "Nim game = new Nim(4);",
        ),
        (
            "asking",
            r#"Nim(Scanner in) { System.out.print("How many piles? "); piles = new int[in.nextInt()]; populateEmptyBoard(1, 5); }"#,
            "Nim game = new Nim(keyboard);",
        ),
    ] {
        let private = [("int[] piles;", "private int[] piles;"), ("int player;", "private int player;")];
        let source = edit(&model(&[(&usual, constructor), (NEW_GAME, new_game)]), &private);
        desk.write(&format!("class/{id}/Nim.java"), source);
    }
    desk.grade("class", &[]).exits(0);
    assert_eq!(desk.results().len(), 5);
    desk.results().values().for_each(assert_full_marks);
}

#[test]
fn a_missing_method_costs_only_its_own_points() {
    let result = check(&model(&[("isGameOver", "isFinished")]));
    assert_faults(&result, &["structure"]);
    let [structure, methods, procedure] = scores(&result);
    assert!(0.0 < structure && structure < 10.0, "{result:#}");
    assert_eq!([methods, procedure], [70.0 - 12.0, 20.0], "{result:#}");
}

#[test]
#[ignore = "slow"]
fn a_broken_method_is_shown_as_state_call_expected_and_actual() {
    let desk = desk_with_lab(|settings| settings);
    desk.write("work/Nim.java", model(&[IGNORES_THE_COUNT]));
    let shown = ["wrong-make-move", "state: piles = {", "call: makeMove(", "expected: piles = {", "actual: piles = {"];
    desk.run(&["check", "work", "--lab", "./lab"]).exits(1).says(&shown);
}

#[test]
#[ignore = "slow"]
fn a_failed_call_and_a_failed_game_can_be_replayed() {
    let desk = desk_with_lab(|settings| settings);
    let names_the_loser = ("match.\n        game.player = 1 - game.player;", "match.");
    let result = check_on(&desk, &model(&[("whichPile < 0 || ", "whichPile < -1 || "), names_the_loser]));
    assert_faults(&result, &["wrong-is-valid-move", "wrong-winner"]);
    for code in ["wrong-is-valid-move", "wrong-winner"] {
        let first = finding(&result, code);
        let again = desk.check(&["work", "--lab", "./lab", "--replay", first["replay"].as_str().unwrap()]);
        assert_eq!(finding(&again, code)["message"], first["message"]);
    }
}

#[test]
#[ignore = "slow"]
fn a_game_that_may_start_with_a_third_player_is_caught() {
    let source = model(&[("RANDOM.nextInt(2)", "RANDOM.nextInt(3)")]);
    let result = check(&source);
    assert_faults(&result, &["turn-order"]);
    assert_eq!(
        finding(&result, "turn-order")["message"],
        "The turn went to player -1, who is not one of the two players."
    );
}

#[test]
fn players_may_be_counted_from_1() {
    assert_full_marks(&check(&model(&[("RANDOM.nextInt(2)", "1"), ("1 - game.player", "3 - game.player")])));
}

#[test]
fn a_failed_game_is_shrunk_to_the_moves_that_matter() {
    let desk = Desk::new();
    let settings = fs::read_to_string(repo("scenarios/matches/lab.toml")).unwrap();
    let procedure_alone =
        [&settings[..settings.find("[[rubric]]").unwrap()], &settings[settings.rfind("[[rubric]]").unwrap()..]]
            .concat();
    desk.write("lab/lab.toml", edit(&procedure_alone, &[("runs = 200", "runs = 0")]));
    desk.write("lab/late.toml", r#"moves = ["take-one", "overdraw", "take-one", "pile-negative"]"#);
    let trusts_main = (
        "if (game.isValidMove(pile, count))",
        "if (game.piles[Math.min(pile, 0)] < 0 || game.isValidMove(pile, count))",
    );
    let result = check_on(&desk, &model(&[trusts_main]));
    assert_faults(&result, &["crash"]);
    assert_eq!(finding(&result, "crash")["input"], serde_json::json!(["-1", "1"]));
}

#[test]
fn without_a_main_the_methods_still_count() {
    let result = check(&without_main());
    assert_faults(&result, &["structure"]);
    assert_eq!(scores(&result)[1..], [70.0, 0.0], "{result:#}");
}

#[test]
fn main_may_be_in_another_class() {
    let main = edit(&stretch(MAIN, None), &[("RANDOM.nextInt(2)", "0")]);
    let desk = desk_with_lab(|settings| settings);
    desk.write("work/Driver.java", format!("import java.util.Scanner;\npublic class Driver {{\n{main}}}\n"));
    assert_full_marks(&check_on(&desk, &without_main()));
}

#[test]
#[ignore = "slow"]
fn a_lab_without_procedure_grades_the_class_alone() {
    let desk = desk_with_lab(|settings| settings[..settings.rfind("[[rubric]]").unwrap()].to_owned());
    let names_nobody = model(&[(r#""Player " + game.player + " wins!""#, r#""Bye""#)]);
    for source in [without_main(), names_nobody] {
        let result = check_on(&desk, &source);
        assert_full_marks(&result);
        assert_eq!(result["max_score"], 80);
    }
}

#[test]
fn lab_toml_answers_set_up_questions() {
    let asks = r#"System.out.print("Difficulty? ");
        if (!keyboard.nextLine().equals("easy")) { throw new IllegalStateException(); }
        System.out.print("How many piles? ");
        Nim game = new Nim(keyboard.nextInt());"#;
    let entry = r#"setup = [ { words = ["difficult*"], answers = ["easy"] },"#;
    let desk = desk_with_lab(|settings| edit(&settings, &[("setup = [", entry)]));
    assert_full_marks(&check_on(&desk, &model(&[(NEW_GAME, asks)])));
}

fn play(seed: u32, input: &str) -> String {
    let mut reference = assert_cmd::Command::new(REFERENCE);
    let output = reference.args(["matches", "--seed", &seed.to_string()]).write_stdin(input).output().unwrap();
    String::from_utf8(output.stdout).unwrap()
}

/// The first board: who moves, and the size of each pile.
fn opening(seed: u32) -> (usize, Vec<usize>) {
    let board = play(seed, "");
    let piles = board.lines().map(|row| row.matches('|').count()).filter(|&bars| bars > 0).collect();
    (usize::from(board.starts_with("Player 1")), piles)
}

#[test]
fn the_seed_decides_the_references_board() {
    let openings = || (0..20).map(opening).collect::<Vec<_>>();
    let first = openings();
    assert_eq!(first, openings());
    assert!(first.iter().all(|(_, piles)| piles.len() == 3), "{first:?}");
    let sizes: BTreeSet<_> = first.into_iter().flat_map(|(_, piles)| piles).collect();
    assert_eq!(sizes, (1..=5).collect());
}

#[test]
fn the_reference_refuses_invalid_moves_and_names_the_last_taker() {
    let (starter, piles) = opening(7);
    let whole_piles: String = piles.iter().enumerate().map(|(pile, size)| format!("{pile}\n{size}\n")).collect();
    let printed = play(7, &format!("3\n1\n0\n6\n{whole_piles}"));
    assert_eq!(printed.matches("That is not a valid move.").count(), 2, "{printed}");
    assert!(printed.ends_with(&format!("Player {starter} wins!\n")), "{printed}");
}
