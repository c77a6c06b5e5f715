use serde_json::{Value, json};

use super::*;
use crate::class::decisions::Entry;
use crate::model::code;
use crate::model::finding::Finding;
use crate::model::folder::Folder;
use crate::model::slip::{Slip, SlipKind};
use crate::model::source::Submission;
use crate::model::wording::Wording;

const BY_HAND: &str = "[[rubric]]\nname = 'design'\npoints = 10\nby_hand = true\n\
    comments = [{ text = 'Long', points = -3 }, { text = 'Copied code', points = -8 }]";
const POLICY: &str = "[late]\npercent = 10\ngrace_minutes = 15\nmost_percent = 30";

fn lab(more: &str) -> Lab {
    let mut folder = Folder::open("stones").unwrap();
    folder.files.get_mut("lab.toml").unwrap().extend(format!("\n{more}").bytes());
    Lab::load(folder).unwrap()
}

/// 80 points: two crashes cost 10 and 6, and two differing lines 4.
fn result() -> Graded {
    let fault = |code, message: &str, cost: f64| Finding { cost: Some(cost.into()), ..Finding::fault(code, message) };
    let slip = |kind, expected: Option<&str>, actual: &str| {
        let wording = Wording { expected: expected.map(str::to_owned), actual: Some(actual.to_owned()) };
        Slip { kind, wording, member: String::new(), surcharge: 0.0 }
    };
    let slips = vec![slip(SlipKind::Case, Some("Sum 1"), "sum 1"), slip(SlipKind::ExtraLine, None, "Hi")];
    let format = Finding { slips, ..fault(code::FORMAT, "", 4.0) };
    let findings = vec![fault(code::CRASH, "Index 3", 10.0), fault(code::CRASH, "Null", 6.0), format];
    Graded { status: Status::Graded, score: Some(80.0.into()), findings, ..Graded::blank("s1", "", 100.0.into(), 0) }
}

fn review(question: &str, open: f64) -> Graded {
    let (provisional_score, open_points) = (Some(70.0.into()), Some(open.into()));
    Graded {
        status: Status::Review,
        score: None,
        provisional_score,
        open_points,
        reason: Some(question.into()),
        ..result()
    }
}

fn change(student: &str, topic: Value, ruling: Value) -> Change {
    Change::new(student, serde_json::from_value(topic).unwrap(), serde_json::from_value(ruling).unwrap())
}

fn work<'a>(digest: &'a Digest, time: Option<&str>) -> Work<'a> {
    let arrival = Arrival { time: time.map(|time| Moment::Local(time.parse().unwrap())), ..Arrival::default() };
    Work {
        id: "s1",
        digest,
        fingerprint: "files",
        is_edited: false,
        attempts: &[],
        arrival,
        rival: None,
        disputes: &[],
    }
}

fn settle(lab: &Lab, work: &Work<'_>, changes: &[Change]) -> Settlement {
    let mut book = Book::default();
    for (id, change) in changes.iter().enumerate() {
        book.absorb(Entry {
            id: id.to_string(),
            at: String::new(),
            by: String::new(),
            undoes: None,
            changes: vec![change.clone()],
        });
    }
    let due = "2026-02-03 23:59".parse().unwrap();
    let settlement = Terms::new(lab, Some(&due), &book, &Sightings::default(), &[]).settle(work);
    if let Some((score, decided)) = settlement.score.zip(settlement.decided.as_ref()) {
        let parts =
            decided.steps.iter().map(|step| step.points).chain(decided.by_hand.iter().filter_map(|item| item.score));
        assert_eq!(decided.original_score.unwrap_or_default() + parts.sum(), score, "every point has a cause");
    }
    settlement
}

fn score(lab: &Lab, result: &Graded, changes: &[Change]) -> Option<f64> {
    settle(lab, &work(&Digest::of(result, &Submission::default()), None), changes).score.map(Points::value)
}

#[test]
fn the_narrowest_ruling_on_a_fault_counts() {
    let lab = lab("");
    let crash = |student, message: Value, cost: f64| {
        change(student, json!({"fault": {"code": "crash", "message": message}}), json!({"points": cost}))
    };
    let changes = [crash("", Value::Null, 1.0), crash("", json!("Index #"), 2.0), crash("s1", Value::Null, 0.0)];
    assert_eq!([0, 1, 2, 3].map(|count| score(&lab, &result(), &changes[..count]).unwrap()), [80.0, 95.0, 93.0, 96.0]);
    assert_eq!(score(&lab, &result(), &changes[1..2]), Some(88.0));
    assert_eq!(score(&lab, &result(), &[crash("s2", Value::Null, 0.0), crash("", Value::Null, 100.0)]), Some(0.0));
    assert_eq!(score(&lab, &result(), &[crash("", Value::Null, 101.0)]), None);
}

#[test]
fn an_accepted_wording_gives_back_its_share() {
    let accept = |student, expected: Value, actual| {
        change(student, json!({"wording": {"expected": expected, "actual": actual}}), json!({}))
    };
    let changes =
        [accept("", json!("Sum #"), "SUM #"), accept("", json!("Sum #"), "sum #"), accept("s1", Value::Null, "Hi")];
    assert_eq!([1, 2, 3].map(|count| score(&lab(""), &result(), &changes[..count]).unwrap()), [80.0, 82.0, 84.0]);
}

#[test]
fn an_answer_settles_only_the_question_that_was_asked() {
    let (lab, asked) = (lab(""), review("Is it right?", 10.0));
    let answer = |granted: bool| Change {
        basis: Basis::of(&Topic::Review, &work(&Digest::of(&asked, &Submission::default()), None), &lab).to_string(),
        ..change("s1", json!("review"), json!({"granted": granted}))
    };
    assert_eq!([true, false].map(|granted| score(&lab, &asked, &[answer(granted)])), [Some(80.0), Some(70.0)]);
    let other =
        settle(&lab, &work(&Digest::of(&review("Which file?", 30.0), &Submission::default()), None), &[answer(true)]);
    assert_eq!((other.score, other.needs), (None, vec![Need::Review, Need::Stale]));
    assert_eq!(score(&lab, &review("In other words, is it right?", 10.0), &[answer(true)]), Some(80.0));
    let waiver = change("", json!({"fault": {"code": "crash"}}), json!({"points": 0}));
    assert_eq!(score(&lab, &review("Is it right?", 30.0), &[answer(true), waiver]), Some(100.0));
}

#[test]
fn an_open_item_keeps_the_grade_back_and_its_comments_carry_points() {
    let lab = lab(BY_HAND);
    let item = |ruling| change("s1", json!({"item": "design"}), ruling);
    let open = settle(&lab, &work(&Digest::of(&result(), &Submission::default()), None), &[]);
    assert_eq!((open.score, open.standing), (None, Some((80.0.into(), 10.0.into()))));
    for (ruling, expected) in [
        (json!({}), Some(90.0)),
        (json!({"remarks": ["Long"]}), Some(87.0)),
        (json!({"remarks": ["Long", "Copied code"]}), Some(80.0)),
        (json!({"remarks": ["Long"], "points": 9}), Some(89.0)),
        (json!({"remarks": ["No longer there"]}), None),
        (json!({"points": 11}), None),
    ] {
        assert_eq!(score(&lab, &result(), &[item(ruling)]), expected);
    }
    let cheaper =
        change("", json!({"remark": {"item": "design", "name": "Long"}}), json!({"text": "Long", "points": -1}));
    assert_eq!(score(&lab, &result(), &[item(json!({"remarks": ["Long"]})), cheaper]), Some(89.0));
}

#[test]
fn lateness_costs_only_under_a_policy_and_never_by_a_guess() {
    let (free, strict, digest) = (lab(""), lab(POLICY), Digest::of(&result(), &Submission::default()));
    let at = |lab: &Lab, time, changes: &[Change]| {
        let settlement = settle(lab, &work(&digest, Some(time)), changes);
        (settlement.score.unwrap().value(), settlement.lateness.is_late, settlement.lateness.minutes)
    };
    assert_eq!(at(&free, "2026-02-05 00:00", &[]), (80.0, true, Some(1441)));
    assert_eq!(at(&strict, "2026-02-04 00:14", &[]), (80.0, false, Some(15)));
    assert_eq!(at(&strict, "2026-02-05 00:00", &[]), (60.0, true, Some(1441)));
    let extension = |text| [change("s1", json!("due"), json!({"text": text}))];
    assert_eq!(at(&strict, "2026-02-05 00:00", &extension("2026-02-05")), (80.0, false, None));
    assert_eq!(at(&strict, "2026-02-03 12:00", &extension("2026-02-01")), (80.0, false, None));

    let marked = Work { arrival: Arrival { is_marked_late: Some(true), ..Arrival::default() }, ..work(&digest, None) };
    assert_eq!(settle(&free, &marked, &[]).score, Some(80.0.into()));
    assert_eq!(settle(&strict, &marked, &[]).needs, [Need::HowLate]);
    assert_eq!(
        settle(&strict, &marked, &[change("s1", json!("days-late"), json!({"points": 9}))]).score,
        Some(50.0.into())
    );
}

#[test]
fn a_conflict_keeps_back_only_the_grades_that_it_bears_on() {
    let dispute = |code| [1, 2].map(|cost| change("", json!({"fault": {"code": code}}), json!({"points": cost})));
    assert_eq!(score(&lab(""), &result(), &dispute("crash")), None);
    assert_eq!(score(&lab(""), &result(), &dispute("timeout")), Some(80.0));
}

#[test]
fn the_graders_own_trouble_gets_no_score_from_a_bonus_or_an_item() {
    let error = Graded { reason: Some("no JDK".into()), ..Graded::blank("s1", "", 100.0.into(), 0) };
    let given =
        [change("s1", json!({"item": "design"}), json!({})), change("s1", json!("comment"), json!({"points": 1}))];
    assert_eq!(score(&lab(BY_HAND), &error, &given), None);
    assert_eq!(score(&lab(""), &error, &[change("s1", json!("score"), json!({"points": 50}))]), Some(50.0));
}

/// One of each kind that is about a student.
fn every_decision() -> Vec<Change> {
    let decisions = [
        (json!("score"), json!({"points": 50})),
        (json!("comment"), json!({"points": 1, "text": "Good"})),
        (json!({"fault": {"code": "crash"}}), json!({"points": 0})),
        (json!({"wording": {"expected": null, "actual": "Hi"}}), json!({})),
        (json!({"item": "design"}), json!({})),
        (json!({"line": {"file": "Nim.java", "line": 1}}), json!({"text": "Why?"})),
        (json!("edit"), json!({"points": 1})),
        (json!("attempt"), json!({"text": "2026-02-03 10:00:00"})),
        (json!("due"), json!({"text": "2026-02-05"})),
        (json!("days-late"), json!({"points": 0})),
        (json!("gradebook-id"), json!({"text": "101"})),
    ];
    decisions.into_iter().map(|(topic, ruling)| change("s1", topic, ruling)).collect()
}

#[test]
fn every_decision_waits_for_other_work_and_none_for_another_result() {
    let lab = lab("");
    let digest = Digest::of(&result(), &Submission::default());
    let of_new_grader = Digest::of(&Graded { score: Some(75.0.into()), ..result() }, &Submission::default());
    for decision in every_decision() {
        let basis = Basis::of(&decision.topic, &work(&digest, None), &lab).to_string();
        let decided = [Change { basis, ..decision }];

        let regraded = settle(&lab, &work(&of_new_grader, None), &decided);
        assert!(regraded.score.is_some() && regraded.needs.is_empty(), "{decided:?}");

        let handed_in_again = settle(&lab, &Work { fingerprint: "other files", ..work(&digest, None) }, &decided);
        assert_eq!((handed_in_again.score, handed_in_again.needs), (None, vec![Need::Stale]), "{decided:?}");
    }
}
