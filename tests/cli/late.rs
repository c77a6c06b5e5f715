//! Late work is charged rightly, or a person is asked.

use serde_json::{Value, json};

use crate::eggs::{self, RIGHT, WRONG, add_to_lab, attempt, change_lab, scores};
use crate::review::App;
use crate::support::Desk;

const POLICY: &str = "[late]\npercent = 10\nmost_percent = 30\n";
const DUE: [&str; 2] = ["--due", "2026-02-03 23:59"];

fn under_policy(entries: &[(&str, &str)]) -> Desk {
    let desk = eggs::desk(entries);
    add_to_lab(&desk, POLICY);
    desk
}

fn days<'a>(id: &'a str, days: &'a str) -> [(&'a str, &'a str); 3] {
    [("student", id), ("topic", "days-late"), ("points", days)]
}

#[test]
fn an_excused_day_does_not_excuse_a_later_attempt() {
    let desk = under_policy(&[(&attempt("1", 4), WRONG)]);
    desk.grade("class", &DUE).exits(0);
    App::start(&desk, "a").saves(&days("1", "0"));
    desk.write(&format!("class/{}", attempt("1", 12)), RIGHT).grade("class", &DUE).exits(0);
    let result = &desk.results()["1"];
    assert_eq!((&result["score"], &result["provisional_score"]), (&Value::Null, &json!(70)));
}

#[test]
fn days_that_were_set_are_not_charged_to_another_attempt() {
    let desk = under_policy(&[(&attempt("1", 3), WRONG), (&attempt("1", 4), RIGHT)]);
    desk.grade("class", &DUE).exits(0);
    let app = App::start(&desk, "a");
    app.saves(&days("1", "2"));
    assert_eq!(app.scores(), ["1=80"]);
    app.saves(&[("student", "1"), ("topic", "attempt"), ("text", "2026-02-03 21:05:00")]);
    assert_eq!(app.scores(), ["1=review"]);
    assert!(!app.read("feedback?id=1").contains("Late by"));
}

#[test]
fn the_better_of_the_last_attempt_on_time_and_the_last_late_one_counts() {
    let attempts =
        [("1", 3, WRONG), ("1", 4, RIGHT), ("2", 3, RIGHT), ("2", 4, RIGHT), ("3", 2, RIGHT), ("3", 3, WRONG)];
    let desk = under_policy(&[]);
    for (id, day, source) in attempts {
        desk.write(&format!("class/{}", attempt(id, day)), source);
    }
    desk.grade("class", &DUE).exits(0);
    assert_eq!(scores(&desk), ["1=90", "2=100", "3=0"]);
}

#[test]
fn an_extension_takes_the_place_of_days_that_were_set() {
    let desk = under_policy(&[(&attempt("1", 5), RIGHT)]);
    desk.grade("class", &DUE).exits(0);
    let app = App::start(&desk, "a");
    app.saves(&days("1", "3"));
    app.saves(&[("student", "1"), ("topic", "extension"), ("text", "2026-02-04 23:59")]);
    assert_eq!(app.scores(), ["1=90"]);
}

#[test]
fn on_canvas_no_extension_clears_the_late_mark_and_a_second_penalty_is_named() {
    let desk = under_policy(&[("studentone_LATE_1_71_main.py", RIGHT), ("studenttwo_2_72_main.py", RIGHT)]);
    desk.grade("class", &DUE).exits(0);
    let app = App::start(&desk, "a");
    for until in ["2026-02-01 23:59", "2026-02-09 23:59"] {
        app.saves(&[("student", "1"), ("topic", "extension"), ("text", until)]);
        assert_eq!(app.scores(), ["1=review", "2=100"]);
    }
    app.saves(&days("1", "1"));
    drop(app);
    desk.grade("class", &DUE).exits(0).says(&["Canvas charges lateness again"]);
    assert_eq!(scores(&desk), ["1=90", "2=100"]);
}

#[test]
fn a_policy_that_cannot_be_applied_holds_the_grades_and_says_what_it_needs() {
    let desk = under_policy(&[(&attempt("1", 9), RIGHT)]);
    desk.grade("class", &[]).exits(0).says(&["has no deadline", "--due"]);
    assert_eq!(scores(&desk), ["1=review"]);

    let desk = under_policy(&[("Student One_1_assignsubmission_file/main.py", RIGHT)]);
    desk.grade("class", &DUE).exits(0).says(&["has no times", "grading worksheet"]);
    assert_eq!(scores(&desk), ["1=review"]);
}

#[test]
fn moodles_worksheet_gives_the_times_and_a_draft_is_asked_about() {
    let statuses = [
        ("Submitted for grading", 3),
        ("Submitted for grading - 1 day 21 hours late", 5),
        ("Draft (not submitted)", 3),
    ];
    let desk = under_policy(&[]);
    let mut worksheet =
        "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission),Last modified (grade)\n".to_owned();
    for (id, (status, day)) in (1..).zip(statuses) {
        desk.write(&format!("class/Student {id}_{id}_assignsubmission_file/main.py"), RIGHT);
        worksheet +=
            &format!("Participant {id},Student {id},{status},,100,\"Tuesday, {day} February 2026, 9:05 PM\",-\n");
    }
    desk.write("worksheet.csv", worksheet);

    for due in [&[][..], &DUE] {
        let ran = desk.grade("class", &[due, &["--gradebook", "worksheet.csv"]].concat());
        ran.exits(0).says(&["Draft (not submitted)", "Moodle 5 charges lateness again"]);
        assert_eq!(scores(&desk), ["1=100", "2=80", "3=review"]);
        assert!(!desk.read("out/gradebook-upload.csv").contains("Participant 3"));
    }
}

#[test]
fn an_attempt_on_time_that_only_gradescopes_history_lists_is_asked_about() {
    let metadata = "submission_1:\n  :submitters:\n  - :name: Student One\n    :sid: '1'\n  \
        :created_at: 2026-02-04 21:05:00.000000000 Z\n  :history:\n  - :created_at: 2026-02-03 10:00:00.000000000 Z\n";
    let desk = under_policy(&[("submission_1/main.py", RIGHT), ("submission_metadata.yml", metadata)]);
    desk.grade("class", &["--due", "2026-02-03 23:59Z"]).exits(0).says(&["was on time and may earn more"]);
    assert_eq!(scores(&desk), ["1=review"]);
}

#[test]
fn a_policy_from_the_app_does_not_overrule_a_later_change_of_the_lab() {
    let desk = under_policy(&[(&attempt("1", 4), RIGHT), (&attempt("2", 3), RIGHT)]);
    desk.grade("class", &DUE).exits(0);
    App::start(&desk, "a").saves(&[("topic", "late-policy"), ("percent", "5%")]);
    desk.grade("class", &DUE).exits(0).says(&["[late] in lab.toml is not used"]);
    assert_eq!(scores(&desk), ["1=95", "2=100"]);

    change_lab(&desk, "percent = 10", "percent = 20");
    desk.grade("class", &DUE).exits(0).says(&["[late] in lab.toml has changed"]);
    assert_eq!(scores(&desk), ["1=review", "2=100"]);
}

/// Gradescope's results for an attempt on a day of February, after the `previous` ones.
fn autograded(desk: &Desk, source: &str, day: u32, previous: &[Value]) -> Value {
    let time = format!("2026-02-{day:02}T21:05:00.000000-08:00");
    let due = json!({ "due_date": "2026-02-03T23:59:00.000000-08:00" });
    let metadata = json!({ "created_at": time, "assignment": due, "previous_submissions": previous });
    desk.write("submission_metadata.json", metadata.to_string()).write("submission/main.py", source);
    desk.run(&["check", "submission", "--lab", "./lab", "--report", "gradescope=results.json"]);
    let results: Value = serde_json::from_str(&desk.read("results.json")).unwrap();
    json!({ "submission_time": time, "score": results["score"], "results": results })
}

#[test]
#[ignore = "slow"]
fn the_gradescope_autograder_applies_the_policy_and_keeps_the_better_attempt() {
    let desk = under_policy(&[]);
    assert_eq!(autograded(&desk, RIGHT, 5, &[])["score"], 80);
    let (right, wrong) = (autograded(&desk, RIGHT, 3, &[]), autograded(&desk, WRONG, 3, &[]));
    assert_eq!(autograded(&desk, RIGHT, 4, &[wrong])["score"], 90);
    assert_eq!(autograded(&desk, WRONG, 4, &[right])["score"], 100);

    desk.write("submission_metadata.json", "{}");
    let ran = desk.run(&["check", "submission", "--lab", "./lab", "--report", "gradescope=results.json"]);
    ran.exits(2).says(&["[late] cannot be applied", "created_at"]);
    assert!(!desk.read("results.json").contains("\"score\""));
}
