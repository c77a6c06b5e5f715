//! Each folder in tests/cases holds one small input for a kind of wrong grade, and names the right outcomes.

use std::fs;
use std::path::Path;

use crate::support::{Desk, assert_accounted_for, faults, repo};

fn problem(desk: &Desk, case: &Path) -> Option<String> {
    let spec: toml::Table = toml::from_str(&fs::read_to_string(case.join("case.toml")).unwrap()).unwrap();
    let lab = Some(case.join("lab")).filter(|lab| lab.is_dir()).unwrap_or_else(|| "stones".into());
    let result = desk.check(&[case.join("submission").to_str().unwrap(), "--lab", lab.to_str().unwrap()]);
    assert_accounted_for(&result);
    let outcome = match (result["status"].as_str().unwrap(), &faults(&result)[..]) {
        ("graded", []) => "clean",
        ("graded", codes) if codes.iter().all(|code| *code == "format") => "format",
        ("graded", _) => "logic",
        (status, _) => status,
    };
    let mentions = spec.get("mentions").map_or("", |text| text.as_str().unwrap()).replace("\": ", "\":");
    // Of a pattern, only alternatives and a list of texts that must all be there are understood.
    let all_of = mentions.strip_prefix("(?s)(?=.*").map(|rest| rest.trim_end_matches(')').replace('\\', ""));
    let mentions = all_of.as_deref().unwrap_or(&mentions).trim_start_matches("(?i)");
    // Where a case needs a newer JDK than this one, a person must be asked. `.ci/newest` has that JDK.
    let lacks_jdk = result["reason"].as_str().is_some_and(|reason| reason.contains("Check it with JDK 25"));
    let is_right = (spec["want"].as_array().unwrap().contains(&outcome.into()) || lacks_jdk)
        && mentions.split('|').any(|all| all.split(")(?=.*").all(|text| result["findings"].to_string().contains(text)))
        && spec.get("score").is_none_or(|range| {
            let bound = |at: usize| range[at].as_integer().unwrap() as f64;
            result["score"].as_f64().is_some_and(|score| (bound(0)..=bound(1)).contains(&score))
        });
    (!is_right).then(|| format!("{}: {outcome}: {result:#}", case.display()))
}

#[track_caller]
pub fn all_come_out_right(folder: &str) {
    let cases: Vec<_> = fs::read_dir(repo(folder)).unwrap().map(|entry| entry.unwrap().path()).collect();
    let desk = Desk::new();
    let wrong: Vec<String> = cases.iter().filter_map(|case| problem(&desk, case)).collect();
    assert!(!cases.is_empty() && wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
#[ignore = "slow"]
fn the_judging_cases_come_out_right() {
    all_come_out_right("tests/cases/judging");
}

#[test]
#[ignore = "slow"]
fn the_keyboard_cases_come_out_right() {
    all_come_out_right("tests/cases/keyboard");
}

#[test]
#[ignore = "slow"]
fn the_cases_of_verdicts_come_out_right() {
    all_come_out_right("tests/cases/verdicts");
}

#[test]
fn the_cases_of_memory_come_out_right() {
    all_come_out_right("tests/cases/memory");
}

#[test]
#[ignore = "slow"]
fn the_cases_of_points_come_out_right() {
    all_come_out_right("tests/cases/points");
}

/// Each is a script that gets the binary and the project's root, and exits with 0 where all is right.
#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow"]
fn the_course_cases_come_out_right() {
    let entries = fs::read_dir(repo("tests/cases/course")).unwrap().map(|entry| entry.unwrap().path());
    let scripts: Vec<_> = entries.filter(|path| path.extension().is_some_and(|ending| ending == "sh")).collect();
    assert!(!scripts.is_empty());
    for script in scripts {
        let args = [script.to_str().unwrap(), crate::support::NIMGRADE, env!("CARGO_MANIFEST_DIR")];
        let ran = crate::support::Ran::of(&mut Desk::new().command_of("bash", &args));
        assert_eq!(ran.status, Some(0), "{}: {}{}", script.display(), ran.stdout, ran.stderr);
    }
}
