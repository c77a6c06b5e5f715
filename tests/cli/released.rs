//! What users of 0.1.0 have keeps working: their files, their scripts and the replays in their reports.
//! Formats, names, statuses and the scores under a stored rubric are pinned, and wording is not.

use std::collections::BTreeSet;
use std::fs;

use serde_json::{Value, json};
use walkdir::WalkDir;

use crate::support::{Desk, REFERENCE, Ran, assert_faults, edit, faults, finding, repo};

/// A copy of tests/fixtures/released.
fn released() -> Desk {
    let (desk, root) = (Desk::new(), repo("tests/fixtures/released"));
    for entry in WalkDir::new(&root).into_iter().map(Result::unwrap) {
        let copy = desk.path(entry.path().strip_prefix(&root).unwrap().to_str().unwrap());
        if entry.file_type().is_dir() {
            fs::create_dir_all(copy).unwrap();
        } else if entry.file_name() != ".gitkeep" {
            fs::copy(entry.path(), copy).unwrap();
        }
    }
    desk
}

#[track_caller]
fn run(desk: &Desk, line: &str) -> Ran {
    desk.run(&shlex::split(line).unwrap().iter().map(String::as_str).collect::<Vec<_>>())
}

#[track_caller]
fn check(desk: &Desk, args: &str, status: i32) -> Value {
    run(desk, &format!("check --format json {args}")).exits(status).json()
}

/// The command that wrote `out`.
#[track_caller]
fn regrade(desk: &Desk) {
    run(desk, "grade class --lab stones-lab --out out --gradebook gradebook.csv --column 'Lab 1'").exits(0);
}

#[track_caller]
fn change(desk: &Desk, original: &str, copy: &str, from: &str, to: &str) {
    desk.write(copy, edit(&desk.read(original), &[(from, to)]));
}

/// Writes `slip`, whose one fault only the hidden scenario of `sums` shows.
fn add_negatives(desk: &Desk) {
    change(desk, "sums/reference/main.py", "slip/main.py", "number < 0", "number < -99");
}

#[track_caller]
fn assert_scores(result: &Value, score: u32, codes: &[&str]) {
    assert_faults(result, codes);
    assert_eq!((&result["score"], &result["max_score"]), (&score.into(), &100.into()), "{result:#}");
}

fn stale(desk: &Desk) -> Vec<String> {
    desk.results().into_iter().filter(|(_, result)| result["adjustment"]["stale"] == true).map(|(id, _)| id).collect()
}

/// The rows of a CSV file, each as pairs of a column's name and its cell.
fn rows(bytes: &[u8]) -> Vec<BTreeSet<(String, String)>> {
    let mut reader = csv::Reader::from_reader(bytes);
    let header = reader.headers().unwrap().clone();
    let named = |row: csv::StringRecord| header.iter().zip(&row).map(|(a, b)| (a.into(), b.into())).collect();
    reader.records().map(Result::unwrap).map(named).collect()
}

/// Adds a line such as `result.findings[].line number` for everything in `value`.
fn collect_fields(path: &str, value: &Value, fields: &mut BTreeSet<String>) {
    let kind = match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(items) => {
            items.iter().for_each(|item| collect_fields(&format!("{path}[]"), item, fields));
            "array"
        }
        Value::Object(members) => {
            members.iter().for_each(|(name, member)| collect_fields(&format!("{path}.{name}"), member, fields));
            "object"
        }
    };
    fields.insert(format!("{path} {kind}"));
}

#[test]
fn every_command_flag_and_value_is_still_accepted() {
    let desk = released();
    // `--help` ends the command once all that comes before it has been parsed.
    for line in desk.read("commands.txt").lines() {
        let ran = run(&desk, &format!("{line} --help"));
        assert_eq!(ran.status, Some(0), "nimgrade {line}\n{}", ran.stderr);
    }
    for line in ["check --no-such-flag --help", "check --format no-such-format --help"] {
        run(&desk, line).exits(2);
    }
    run(&desk, "help check").exits(0);
    for lab in ["stones", "matches", "stones-lab", "matches-lab"] {
        Ran::of(&mut desk.command_of(REFERENCE, &[lab, "--seed", "1"])).exits(0);
    }
}

#[test]
fn every_code_is_still_explained() {
    let desk = released();
    for code in desk.read("codes.txt").lines() {
        desk.run(&["explain", code]).exits(0);
    }
}

#[test]
#[ignore = "slow"]
fn every_json_field_keeps_its_name_and_type() {
    let desk = released();
    let mut fields = BTreeSet::new();
    regrade(&desk);
    run(&desk, "grade download --lab stones-lab").exits(0);
    for file in ["out/results.json", "nimgrade-out/results.json"] {
        let class: Value = serde_json::from_slice(&desk.bytes(file)).unwrap();
        assert_eq!(class["version"], 1);
        collect_fields("class", &class, &mut fields);
        for result in class["submissions"].as_array().unwrap() {
            collect_fields("result", result, &mut fields);
        }
    }
    add_negatives(&desk);
    for (args, status) in
        [("programs/broken --lab stones-lab", 1), ("class/s4 --lab stones-lab", 3), ("slip --lab sums", 1)]
    {
        collect_fields("result", &check(&desk, args, status), &mut fields);
    }
    let stored = desk.read("fields.txt");
    let lost: Vec<_> = stored.lines().filter(|field| !fields.contains(*field)).collect();
    assert!(lost.is_empty(), "{lost:#?}");
}

#[test]
#[ignore = "slow"]
fn exit_statuses_keep_their_meanings() {
    let desk = released();
    add_negatives(&desk);
    for (line, status) in [
        ("check sums/reference --lab sums", 0),
        ("check slip --lab sums", 1),
        ("check slip --lab sums --min-score 80", 0),
        ("check slip --lab sums --min-score 81", 1),
        ("check slip --lab ./no-such-lab", 2),
        ("grade no-such-class --lab sums", 2),
        ("lab verify no-such-lab", 2),
        ("check class/s4 --lab sums", 3),
    ] {
        let ran = run(&desk, line);
        assert_eq!(ran.status, Some(status), "nimgrade {line}\n{ran:#?}");
    }
}

#[test]
#[ignore = "slow"]
fn stored_labs_are_still_sound() {
    let desk = released();
    for lab in ["stones-lab", "matches-lab", "console-lab", "sums", "sums-students"] {
        desk.run(&["lab", "verify", lab]).exits(0);
    }
}

#[test]
#[ignore = "slow"]
fn a_stored_stones_lab_keeps_its_prices() {
    let desk = released();
    assert_scores(&check(&desk, "class/s1 --lab stones-lab", 0), 100, &[]);
    assert_scores(&check(&desk, "class/s2 --lab stones-lab", 1), 95, &["accepts-overdraw"]);
}

#[test]
#[ignore = "slow"]
fn a_stored_matches_lab_keeps_its_prices() {
    let desk = released();
    assert_scores(&check(&desk, "programs/matches --lab matches-lab", 0), 100, &[]);
    change(&desk, "programs/matches/Nim.java", "slip/Nim.java", "game.player + \" wins", "(1 - game.player) + \" wins");
    assert_scores(&check(&desk, "slip --lab matches-lab", 1), 96, &["wrong-winner"]);
}

#[test]
fn a_stored_console_lab_keeps_its_marks() {
    assert_scores(&check(&released(), "programs/console --lab console-lab", 0), 100, &[]);
}

#[test]
#[ignore = "slow"]
fn a_stored_hidden_scenario_keeps_its_price_and_its_secret() {
    let desk = released();
    add_negatives(&desk);
    assert_scores(&check(&desk, "sums/reference --lab sums", 0), 100, &[]);
    let result = check(&desk, "slip --lab sums", 1);
    assert_scores(&result, 80, &["missing-line"]);
    assert!(!result["findings"].to_string().contains("-73"), "{result:#}");
    let shown = check(&desk, "slip --lab sums --show-hidden", 1);
    assert_eq!(finding(&shown, "missing-line")["input"][0], "-73");
}

#[test]
fn a_frozen_copy_still_grades_up_to_the_end_of_input() {
    let desk = released();
    assert_scores(&check(&desk, "sums/reference --lab sums-students", 0), 100, &[]);
    change(&desk, "sums/reference/main.py", "slip/main.py", "    print()", "    print()\n    total += 1");
    let result = check(&desk, "slip --lab sums-students", 1);
    let outcomes: Vec<_> =
        result["scenarios"].as_array().unwrap().iter().map(|run| json!([run["name"], run["outcome"]])).collect();
    assert_eq!(outcomes, [json!(["to-the-end", "failed"]), json!(["two-numbers", "passed"])]);
}

#[test]
#[ignore = "slow"]
fn a_frozen_copy_is_stale_once_its_lab_changes() {
    let desk = released();
    change(&desk, "sums/lab.toml", "sums/lab.toml", "free = true },", "optional = true },");
    run(&desk, "lab verify sums").exits(1).says(&["frozen.json"]);
}

#[test]
fn a_stored_starter_folder_still_names_its_lab() {
    let desk = released();
    let result = check(&desk, "starter", 1);
    assert_eq!((&result["lab"], &result["score"]), (&"stones".into(), &0.into()));

    // `stones` is the default too, so only another lab shows that the file is read.
    change(&desk, "starter/nimgrade.toml", "starter/nimgrade.toml", "\"stones\"", "\"matches\"");
    fs::remove_file(desk.path("starter/Nim.java")).unwrap();
    assert_eq!(desk.check(&["starter"])["lab"], "matches");
}

#[test]
fn a_stored_replay_types_the_same_lines() {
    let result = check(&released(), "class/s2 --lab stones-lab --replay 837795:0,1,0,1", 1);
    assert_eq!(faults(&result), ["accepts-overdraw"]);
    assert_eq!(finding(&result, "accepts-overdraw")["input"], json!(["0", "1", "0", "1"]));
}

#[test]
#[ignore = "slow"]
fn a_stored_replay_makes_the_same_call() {
    // It takes a whole pile, so of two programs with a wrong isValidMove it catches only the one that refuses that.
    let desk = released();
    let replay = |limit: &str, status: i32| {
        change(&desk, "programs/matches/Nim.java", "slip/Nim.java", "<= piles[whichPile]", limit);
        check(&desk, "slip --lab matches-lab --replay 73572:isValidMove,0,0,3,3,4,5", status)
    };
    assert_faults(&replay("< piles[whichPile]", 1), &["wrong-is-valid-move"]);
    assert_faults(&replay("<= piles[whichPile] + 1", 0), &[]);
}

#[test]
#[ignore = "slow"]
fn stored_adjustments_give_the_same_grades_and_are_not_stale() {
    let desk = released();
    let (before, results) = (desk.snapshot("out"), desk.results());
    let [adjustments, upload, grades] =
        ["adjustments.csv", "gradebook-upload.csv", "grades.csv"].map(|name| desk.bytes(&format!("out/{name}")));
    for report in ["results.json", "gradebook-upload.csv", "grades.csv", "index.html", "feedback.zip"] {
        fs::remove_file(desk.path(&format!("out/{report}"))).unwrap();
    }
    regrade(&desk);

    assert_eq!(stale(&desk), [""; 0]);
    let now = desk.results();
    assert!(now.keys().eq(results.keys()));
    for (id, old) in &results {
        assert_eq!((&now[id]["status"], &now[id]["score"]), (&old["status"], &old["score"]), "{id}");
        for (field, value) in old["adjustment"].as_object().into_iter().flatten() {
            assert_eq!(&now[id]["adjustment"][field], value, "{field} of {id}");
        }
    }
    assert_eq!(desk.bytes("out/adjustments.csv"), adjustments);
    assert_eq!(desk.read("out/gradebook-upload.csv").as_bytes(), upload);
    let (old, new) = (rows(&grades), rows(&desk.bytes("out/grades.csv")));
    assert_eq!(old.len(), new.len());
    for (old, new) in old.iter().zip(&new) {
        assert!(old.is_subset(new), "{old:?}\n{new:?}");
    }
    for path in before.keys().filter(|path| !path.starts_with(".cache")) {
        assert!(desk.path("out").join(path).exists(), "{}", path.display());
    }
}

/// An entry of adjustments.seen.json that is not understood is replaced in silence, so only a change shows
/// that it was read. There is one of each form: a comment, a score, an addition, and a score with no comment.
#[test]
#[ignore = "slow"]
fn stored_adjustments_are_stale_once_their_submissions_change() {
    let desk = released();
    for file in ["class/s1/Nim.java", "class/s2/Nim.java", "class/s3/Nim.java"] {
        desk.write(file, desk.read(file) + "// Handed in again.\n");
    }
    desk.write("class/s4/Nim.java", "");
    fs::remove_file(desk.path("class/s4/lab.zip")).unwrap();
    for _ in 0..2 {
        regrade(&desk);
        assert_eq!(stale(&desk), ["s1", "s2", "s3", "s4"]);
        assert!(desk.results()["s2"]["score"].is_null());
    }
    change(&desk, "out/adjustments.csv", "out/adjustments.csv", "Marked in class", "Marked again");
    regrade(&desk);
    assert_eq!(stale(&desk), ["s1", "s3", "s4"]);
    assert_eq!(desk.results()["s2"]["score"], 17.5);
}

#[test]
fn a_stored_output_folder_is_not_taken_for_a_student() {
    let desk = released();
    desk.write("work/s1/notes.pdf", "%PDF").write("work/s2/notes.pdf", "%PDF");
    fs::rename(desk.path("out"), desk.path("work/earlier")).unwrap();
    run(&desk, "grade work --lab stones-lab --out out").exits(0);
    assert_eq!(desk.results().into_keys().collect::<Vec<_>>(), ["s1", "s2"]);
}
