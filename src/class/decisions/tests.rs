use std::fs;
use std::path::Path;

use super::journal::{Journal, News};
use super::*;

fn open(out: &Path) -> Journal {
    Journal::read(out, "lab", Vec::new()).unwrap()
}

fn set(journal: &mut Journal, by: &str, points: f64) -> String {
    let ruling = Ruling { points: Some(points.into()), text: "très bien".into(), ..Ruling::default() };
    let change = journal.book.overrule(Change::new("s1", Topic::Score, Some(ruling)));
    journal.record(by, vec![change], None).unwrap().id
}

fn undo(journal: &mut Journal, id: &str) -> String {
    let changes = journal.book.undoing(id).unwrap();
    journal.record("a", changes, Some(id.to_owned())).unwrap().id
}

/// The score in force, and whether it is disputed.
fn score(book: &Book) -> (Option<f64>, bool) {
    let InForce { change, is_disputed } = book.rulings("s1", &[])[&Topic::Score];
    (change.ruling.as_ref().map(|ruling| ruling.points.unwrap().value()), is_disputed)
}

#[test]
fn undo_walks_back_one_decision_at_a_time_and_can_be_undone() {
    let out = tempfile::tempdir().unwrap();
    let mut journal = open(out.path());
    let (first, second) = (set(&mut journal, "a", 1.0), set(&mut journal, "a", 2.0));
    assert!(journal.book.undoing(&first).unwrap_err().to_string().contains("Undo that one first"));
    undo(&mut journal, &second);
    assert_eq!(score(&journal.book), (Some(1.0), false));
    let last = undo(&mut journal, &first);
    assert_eq!(score(&open(out.path()).book), (None, false));
    undo(&mut journal, &last);
    assert_eq!(score(&journal.book), (Some(1.0), false));
    assert_eq!(journal.book.undone(), [second.as_str(), &last].into());
}

#[test]
fn graders_who_did_not_see_each_other_conflict_unless_they_agree() {
    let out = tempfile::tempdir().unwrap();
    let [mut a, mut b, mut c] = [(); 3].map(|()| open(out.path()));
    set(&mut a, "a", 1.0);
    set(&mut b, "b", 1.0);
    assert_eq!(score(&open(out.path()).book), (Some(1.0), false));
    let dissent = set(&mut c, "c", 3.0);
    assert_eq!(a.news().unwrap(), News::Added);
    a.read_news().unwrap();
    assert!(score(&a.book).1 && a.book.conflicts()[0].len() == 3);

    let ruled = set(&mut a, "a", 2.0);
    let mut backwards = Book::default();
    a.book.entries().iter().rev().for_each(|entry| backwards.absorb(entry.clone()));
    assert_eq!([score(&a.book), score(&backwards)], [(Some(2.0), false); 2]);
    undo(&mut a, &ruled);
    assert!(score(&a.book).1);
    undo(&mut a, &dissent);
    assert_eq!((score(&a.book), a.news().unwrap()), ((Some(1.0), false), News::None));
}

#[test]
fn an_undo_leaves_the_equal_answer_of_another_grader() {
    let out = tempfile::tempdir().unwrap();
    let [mut a, mut b] = [(); 2].map(|()| open(out.path()));
    let first = set(&mut a, "a", 1.0);
    set(&mut b, "b", 1.0);
    a.read_news().unwrap();
    undo(&mut a, &first);
    assert_eq!(score(&a.book), (Some(1.0), false));

    let second = set(&mut a, "a", 2.0);
    set(&mut a, "b", 2.0);
    assert!(a.book.undoing(&second).is_err());
}

#[test]
fn a_file_of_version_1_is_read_and_says_where_version_2_begins() {
    let out = tempfile::tempdir().unwrap();
    let old = r#"{"nimgrade_decisions":1,"lab":"lab"}
{"id":"e1","at":"2026-02-05T09:30:12.000Z","by":"a","changes":[{"student":"s1","topic":{"line":{"file":"a.c","line":3}},"ruling":{"text":"Why?"}}]}
"#;
    let path = out.path().join("decisions/by-a.jsonl");
    fs::create_dir(out.path().join("decisions")).unwrap();
    fs::write(&path, old).unwrap();
    set(&mut open(out.path()), "a", 1.0);
    set(&mut open(out.path()), "a", 2.0);

    let text = fs::read_to_string(&path).unwrap();
    assert!(text.strip_prefix(old).unwrap().starts_with(r#"{"nimgrade_decisions":2,"#), "{text}");
    assert_eq!((text.lines().count(), open(out.path()).book.rulings("s1", &[]).len()), (5, 2));

    fs::write(&path, format!("{old}{{\"nimgrade_decisions\":2,")).unwrap();
    assert_eq!(open(out.path()).warnings().count(), 1);
}

#[test]
fn a_tab_is_told_of_an_answer_that_it_has_not_seen() {
    let out = tempfile::tempdir().unwrap();
    let mut journal = open(out.path());
    set(&mut journal, "a", 1.0);
    let (same, other) = (journal.book.entries()[0].changes[0].clone(), Change::new("s1", Topic::Score, None));
    assert!(journal.book.overtaken(&other, 0).is_some());
    assert!(journal.book.overtaken(&other, 1).is_none() && journal.book.overtaken(&same, 0).is_none());
}

#[test]
fn a_file_that_is_cut_at_any_byte_keeps_its_whole_lines_and_can_be_added_to() {
    let out = tempfile::tempdir().unwrap();
    let mut journal = open(out.path());
    set(&mut journal, "a", 1.0);
    let path = out.path().join("decisions/by-a.jsonl");
    let whole = fs::read(&path).unwrap().len();
    set(&mut journal, "a", 2.5);
    let bytes = fs::read(&path).unwrap();
    for length in whole + 1..bytes.len() - 1 {
        fs::write(&path, &bytes[..length]).unwrap();
        let journal = open(out.path());
        assert_eq!((score(&journal.book), journal.warnings().count()), ((Some(1.0), false), 1), "{length}");
        assert_eq!(journal.book.entries()[0].changes[0].ruling.as_ref().unwrap().text, "très bien");
    }
    set(&mut open(out.path()), "a", 3.0);
    assert_eq!(score(&open(out.path()).book), (Some(3.0), false));
}

#[test]
fn a_file_is_read_however_it_was_saved_and_a_mistake_names_its_line() {
    let out = tempfile::tempdir().unwrap();
    let mut journal = open(out.path());
    set(&mut journal, "a", 1.0);
    let (path, clean) = (out.path().join("decisions/by-a.jsonl"), journal.export().unwrap());
    let marked = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    for bytes in [
        format!("<<<<<<< ours\n{clean}=======\n\n{clean}>>>>>>> theirs").into_bytes(),
        encoding_rs::WINDOWS_1252.encode(&clean).0.into(),
        marked.clone().into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ] {
        fs::write(&path, bytes).unwrap();
        assert_eq!(open(out.path()).book.entries(), journal.book.entries());
    }
    set(&mut open(out.path()), "a", 2.0);
    assert_eq!(score(&open(out.path()).book), (Some(2.0), false));

    for (from, to, said) in [
        ("decisions\":2", "decisions\":3", "x:1: this is format version 3"),
        ("\"lab\":\"lab\"", "\"lab\":\"other\"", "x:1: these decisions are for lab other"),
        ("points", "pionts", "x:2: unknown field `pionts`"),
        ("\"points\":1", "\"points\":-1", "x:2: The number cannot be below 0"),
        ("{\"nimgrade", "id,score", "x:1: this is no decisions file"),
    ] {
        let error = journal.unknown_in("x", clean.replace(from, to).as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with(said), "{error}");
    }
}
