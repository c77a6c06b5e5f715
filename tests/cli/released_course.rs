//! What users stored with commit 6171587 opens whole: their decisions, their output folder and their students' copies.

use std::collections::BTreeMap;

use crate::own_labs::{change, copy};
use crate::review::App;
use crate::support::{Desk, assert_faults};

fn course() -> Desk {
    let desk = Desk::new();
    copy(&desk, "tests/fixtures/released-6171587", ".");
    desk
}

/// The command that wrote `out`.
#[track_caller]
fn regrade(desk: &Desk) -> String {
    let options = ["--lab", "eggs", "--out", "out", "--gradebook", "gradebook.csv", "--due", "2026-02-03 23:59"];
    desk.run(&[&["grade", "class"], &options[..]].concat()).exits(0).stdout
}

fn scores(desk: &Desk) -> BTreeMap<String, Option<f64>> {
    desk.results().into_iter().map(|(id, result)| (id, result["score"].as_f64())).collect()
}

#[test]
#[ignore = "slow"]
fn stored_decisions_give_the_same_grades_and_the_same_upload() {
    let desk = course();
    let kept = ["gradebook-upload.csv", "adjustments.csv", "decisions/by-ta-1.jsonl"].map(|name| format!("out/{name}"));
    let (before, stored) = (scores(&desk), kept.each_ref().map(|name| desk.read(name)));
    assert!(before.len() == 11 && before.values().all(Option::is_some));
    desk.write("out/gradebook-upload.csv", "");

    let summary = regrade(&desk);
    assert_eq!(scores(&desk), before);
    assert_eq!(kept.map(|name| desk.read(&name)), stored);
    assert!(!summary.contains("have moved"), "{summary}");
    assert!(desk.read("out/feedback/1.html").contains("Name this number."));
}

/// A basis that is not understood could pass for none, so only a change shows that it was read.
#[test]
#[ignore = "slow"]
fn stored_decisions_wait_once_their_work_changes() {
    let desk = course();
    for id in [2, 3] {
        let file = format!("class/{id}-77 - Student {id} - Feb 3, 2026 905 PM/main.py");
        desk.write(&file, desk.read(&file) + "print()\n");
    }
    regrade(&desk);
    let waiting: Vec<String> = scores(&desk).into_iter().filter(|(_, score)| score.is_none()).map(|it| it.0).collect();
    assert_eq!(waiting, ["2", "3"]);
}

#[test]
fn a_stored_output_folder_opens_in_the_app_and_takes_more_decisions() {
    let desk = course();
    let stored = desk.read("out/decisions/by-ta-1.jsonl");
    let app = App::start(&desk, "ta-1");
    assert!(app.scores().contains(&"2=63".to_owned()));
    assert!(app.read("history").contains("Half of it works."));

    app.saves(&[("student", "2"), ("topic", "score"), ("points", "60")]);
    assert!(app.scores().contains(&"2=68".to_owned()));
    assert!(desk.read("out/decisions/by-ta-1.jsonl").starts_with(&stored));
}

#[test]
#[ignore = "slow"]
fn stored_labs_still_fit_the_copies_that_were_handed_out() {
    let desk = course();
    for lab in ["eggs", "card-students", "league", "league-students"] {
        desk.run(&["lab", "verify", lab]).exits(0);
    }
    // Its copy holds the answers to other generated calls.
    desk.run(&["lab", "verify", "card"]).exits(1).says(&["run `nimgrade lab freeze` again"]);
    desk.run(&["lab", "freeze", "card", "new-copy"]).exits(0);
    desk.run(&["lab", "verify", "card"]).exits(0);
}

#[test]
#[ignore = "slow"]
fn stored_students_copies_still_grade() {
    let desk = course();
    let labs = [
        ("card", "TravelCard.java", ("balance -= fare", "balance += fare"), "wrong-result"),
        ("league", "league.py", ("3 * won", "2 * won"), "wrong-file"),
    ];
    for (lab, file, slip, code) in labs {
        let (work, copy) = (format!("{lab}-work/{file}"), format!("{lab}-students"));
        desk.write(&work, desk.read(&format!("{lab}/reference/{file}")));
        assert_eq!(desk.check(&[&work, "--lab", &copy])["score"], 100, "{lab}");

        change(&desk, &work, &[slip]);
        assert_faults(&desk.check(&[&work, "--lab", &copy]), &[code]);
    }
}
