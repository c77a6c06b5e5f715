//! The corpora in tests/corpus are judged as their labels say. This is the one place that says what that means.
//! `CORPUS_SEED=1 cargo test corpus:: -- --include-ignored` repeats the Nim corpora under another seed.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use serde_json::Value;

use crate::own_labs::{copy, example};
use crate::support::{Desk, assert_accounted_for, faults, repo};

type Codes<'a> = BTreeSet<&'a str>;

/// A correct program loses nothing, a format slip only `format`, and any other fault something.
fn points_fit(result: &Value, must: &Codes) -> bool {
    let categories = result["categories"].as_array().unwrap().iter();
    let short = categories.filter(|category| category["score"].as_f64() < category["max_score"].as_f64());
    let lost: Codes =
        short.map(|category| category["name"].as_str().unwrap()).filter(|&name| name != "style").collect();
    if must.iter().all(|&code| code == "format") { lost == *must } else { !lost.is_empty() }
}

/// The label of an example lab's program names only the kind of its faults.
fn has_verdict(result: &Value, verdict: &str) -> bool {
    let found = match faults(result)[..] {
        [] => "correct",
        ["format"] => "format",
        _ => "faulty",
    };
    found == verdict && result["score"].as_f64().is_some_and(|score| (score == 100.0) == (verdict == "correct"))
}

fn misjudgement(id: &str, label: &toml::Table, result: &Value) -> Option<String> {
    if let Some(verdict) = label.get("verdict").and_then(toml::Value::as_str) {
        let is_right =
            if label.contains_key("review") { result["status"] == "review" } else { has_verdict(result, verdict) };
        return (!is_right).then(|| format!("{id} is not judged {verdict}: {result:#}"));
    }
    let codes = |key: &str| label[key].as_array().unwrap().iter().map(|code| code.as_str().unwrap()).collect();
    let (must, may): (Codes, Codes) = (codes("must"), codes("may"));
    let found: Codes = faults(result).into_iter().collect();
    let (status, score) = (&result["status"], &result["score"]);
    if label.contains_key("review") {
        let is_asked = status == "review"
            && found.iter().all(|code| *code == "unreadable" || must.contains(code) || may.contains(code));
        return (!is_asked).then(|| format!("{id}: {status}, {found:?}, where a person should be asked"));
    }
    let right =
        status == "graded" && must.is_subset(&found) && found.is_subset(&(&must | &may)) && points_fit(result, &must);
    (!right).then(|| format!("{id}: {status}, {score} points, {found:?} for {must:?}: {}", label["about"]))
}

/// Gives the labels. There may be results of other programs too.
#[track_caller]
pub fn assert_as_labelled(folder: &str, results: &BTreeMap<String, Value>) -> BTreeMap<String, toml::Table> {
    let labels: BTreeMap<String, toml::Table> =
        toml::from_str(&fs::read_to_string(repo(folder).join("labels.toml")).unwrap()).unwrap();
    assert_eq!(labels.len(), fs::read_dir(repo(folder).join("submissions")).unwrap().count());
    let wrong: Vec<_> = labels.iter().filter_map(|(id, label)| misjudgement(id, label, &results[id])).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    results.values().for_each(assert_accounted_for);
    if std::env::var_os("CORPUS_SEED").is_none() {
        assert_snapshot(folder, labels.keys().map(|id| snapshot_line(id, &results[id])).collect());
    }
    labels
}

/// The status and the faults of a program, with their points unless its runs depend on chance.
fn snapshot_line(id: &str, result: &Value) -> String {
    let points = |value: &Value| match value.as_f64() {
        Some(points) if result["reproducible"] == true => format!(" {points}"),
        _ => String::new(),
    };
    let mut line = format!("{id}: {}{}", result["status"].as_str().unwrap(), points(&result["score"]));
    let mut costs = BTreeMap::<&str, f64>::new();
    for fault in result["findings"].as_array().unwrap().iter().filter(|finding| finding["severity"] == "fault") {
        *costs.entry(fault["code"].as_str().unwrap()).or_default() += fault["cost"].as_f64().unwrap_or(0.0);
    }
    for (code, cost) in costs {
        line += &format!(", {code}{}", points(&((cost * 100.0).round() / 100.0).into()));
    }
    line + "\n"
}

/// Labels allow a range of results. This shows any move within it.
#[track_caller]
fn assert_snapshot(folder: &str, lines: String) {
    let path = repo(folder).join("snapshot.txt");
    if std::env::var_os("UPDATE").is_some() {
        fs::write(&path, &lines).unwrap();
    }
    let stored = fs::read_to_string(&path).unwrap();
    let moved: Vec<_> = stored.lines().zip(lines.lines()).filter(|(before, now)| before != now).collect();
    assert!(stored == lines, "{folder}: {moved:#?}\nIf these moves are meant, run the test again with UPDATE=1.");
}

/// Gives how far each score is from a teacher's, where the label has one.
#[track_caller]
fn judged_right(corpus: &str, lab: &str) -> Vec<f64> {
    let (desk, folder) = (Desk::new(), format!("tests/corpus/{corpus}/{lab}"));
    let seed = std::env::var("CORPUS_SEED").unwrap_or_else(|_| "0".to_owned());
    copy(&desk, &format!("scenarios/{lab}"), "lab");
    desk.without_suspects().grade(repo(&folder).join("submissions").to_str().unwrap(), &["--seed", &seed]).exits(0);
    let results = desk.results();
    let labels = assert_as_labelled(&folder, &results);
    assert_eq!(results.keys().collect::<Vec<_>>(), labels.keys().collect::<Vec<_>>());
    let gap = |(id, label): (&String, &toml::Table)| {
        let categories =
            results[id]["categories"].as_array().unwrap().iter().filter(|category| category["name"] != "style");
        let points: f64 = categories.map(|category| category["score"].as_f64().unwrap()).sum();
        Some((points - label.get("fair")?.as_integer()? as f64).abs())
    };
    labels.iter().filter_map(gap).collect()
}

#[test]
#[ignore = "slow"]
fn the_labelled_stones_programs_are_judged_right() {
    judged_right("labelled", "stones");
}

#[test]
#[ignore = "slow"]
fn the_labelled_matches_programs_are_judged_right() {
    judged_right("labelled", "matches");
}

#[test]
#[ignore = "slow"]
fn the_fresh_stones_programs_are_judged_right() {
    judged_right("fresh", "stones");
}

#[test]
#[ignore = "slow"]
fn the_second_stones_programs_are_judged_right() {
    judged_right("second", "stones");
}

#[test]
#[ignore = "slow"]
fn the_second_matches_programs_are_judged_right() {
    judged_right("second", "matches");
}

#[test]
#[ignore = "slow"]
fn the_fresh_matches_programs_are_judged_right() {
    judged_right("fresh", "matches");
}

#[test]
#[ignore = "slow"]
fn the_messy_stones_programs_are_judged_right_and_priced_as_a_teacher_would() {
    let gaps = judged_right("messy", "stones");
    assert!(gaps.len() > 10 && gaps.iter().sum::<f64>() <= 3.0 * gaps.len() as f64, "{gaps:?}");
}

#[test]
fn the_messy_matches_programs_are_judged_right() {
    judged_right("messy", "matches");
}

#[test]
#[ignore = "slow"]
fn the_untidy_stones_programs_are_judged_right() {
    judged_right("untidy", "stones");
}

#[track_caller]
fn examples_judge_right(labs: &[&str]) {
    for lab in labs {
        let (desk, folder) = (example(lab), format!("tests/corpus/general/{lab}"));
        desk.grade(repo(&folder).join("submissions").to_str().unwrap(), &[]).exits(0);
        assert_as_labelled(&folder, &desk.results());
    }
}

#[test]
#[ignore = "slow"]
fn the_general_console_programs_are_judged_right() {
    examples_judge_right(&["fare", "league", "till"]);
}

#[test]
#[ignore = "slow"]
fn the_general_games_are_judged_right() {
    examples_judge_right(&["guess", "noughts", "quiz", "sticks", "stones-console"]);
}

#[test]
#[ignore = "slow"]
fn the_general_classes_and_functions_are_judged_right() {
    examples_judge_right(&["card", "ring", "textstats"]);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow"]
fn the_general_libraries_in_c_and_cpp_are_judged_right() {
    examples_judge_right(&["series", "table"]);
}

#[test]
#[ignore = "needs JUnit and pytest"]
fn the_general_programs_with_test_suites_are_judged_right() {
    examples_judge_right(&["shapes", "stock"]);
}
