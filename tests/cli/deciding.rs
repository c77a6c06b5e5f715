//! The app checks what it saves, and loses none of it. .ci/typing.mjs checks the same in a browser.

use crate::eggs::{self, DESIGN, RIGHT, WRONG, add_to_lab};
use crate::review::App;
use crate::support::{Desk, edit, repo};

const ITEM: (&str, &str) = ("topic", r#"{"item":"design"}"#);

fn opened(entries: &[(&str, &str)], tables: &str) -> (Desk, App) {
    let desk = eggs::desk(entries);
    add_to_lab(&desk, tables);
    desk.write("export.csv", "Student,ID,Section,Eggs (8)\nPoints Possible,,,100\nOne,s1,A,\nTwo,s2,A,\n");
    desk.grade("class", &["--gradebook", "export.csv"]).exits(0);
    let app = App::start(&desk, "a");
    (desk, app)
}

fn on_line<'a>(line: &'a str, text: &'a str) -> [(&'a str, &'a str); 5] {
    [("student", "s1"), ("topic", "line"), ("file", "main.py"), ("line", line), ("text", text)]
}

#[test]
fn no_line_comment_takes_the_place_of_another() {
    let (_desk, app) = opened(&[("s1/main.py", WRONG)], "");
    let first_tab = app.revision();
    app.saves(&on_line("2", "Divide."));
    assert_eq!(app.post("decide", &[&[("revision", &*first_tab)], &on_line("2", "Name the 6.")[..]].concat()).0, 200);

    let shifted = format!("# eggs\n{WRONG}");
    app.saves(&[("student", "s1"), ("topic", "edit"), ("path", "main.py"), ("contents", &shifted), ("points", "0")]);
    app.saves(&on_line("2", "Good prompt."));
    let page = app.read("feedback?id=s1");
    assert!(["Divide.", "Name the 6.", "Good prompt."].iter().all(|text| page.contains(text)), "{page}");
}

#[test]
fn undo_takes_back_the_last_thing_that_changed_anything_and_names_it() {
    let (_desk, app) = opened(&[("s1/main.py", RIGHT)], DESIGN);
    let tick = [("student", "s1"), ITEM, ("remark", "Too long.")];
    assert!(app.saves(&tick).contains("s1 now has 107"));
    app.saves(&tick);
    let said = app.undo().unwrap().1;
    assert!(said.contains("Undone for s1") && said.contains("Too long."), "{said}");
    assert_eq!(app.scores(), ["s1=review"]);
    assert!(app.undo().is_none());
}

#[test]
fn undoing_a_new_reusable_comment_leaves_it_to_those_who_got_it_since() {
    let (desk, app) = opened(&[("s1/main.py", RIGHT), ("s2/main.py", RIGHT)], DESIGN);
    app.saves(&[("student", "s1"), ITEM, ("new_text", "Odd names."), ("new_points", "2")]);
    App::start(&desk, "b").saves(&[("student", "s2"), ITEM, ("remark", "Odd names.")]);
    assert_eq!(app.undo().unwrap().0, 200);
    assert_eq!(app.scores(), ["s1=review", "s2=108"]);
}

#[test]
fn points_are_checked_and_a_surprise_is_asked_about() {
    let (_desk, app) = opened(&[("s1/main.py", WRONG)], DESIGN);
    let me = ("student", "s1");
    app.refuses(&[me, ("topic", "score"), ("points", "610")], "at most 100");
    app.refuses(&[me, ("topic", "comment"), ("text", "Bonus."), ("points", "610")], "only 110");
    app.refuses(&[me, ITEM, ("points", "11")], "at most 10");
    app.refuses(&[me, ITEM, ("new_text", "Neat."), ("new_points", "+2")], "can only take points off");
    app.refuses(&on_line("two", "Divide."), "Click a line");

    app.saves(&[me, ("topic", r#"{"fault":{"code":"wrong-value"}}"#), ("points", "0")]);
    let asked = app.saves(&[me, ("topic", "score"), ("points", "50"), ("ask", "1")]);
    assert!(asked.contains("takes the place of what was decided on the cost of wrong-value"), "{asked}");
    assert!(!app.read("decisions.jsonl").contains("\"score\""));
}

#[test]
fn a_typed_id_cannot_take_another_students_row() {
    let (_desk, app) = opened(&[("s1/main.py", RIGHT), ("s9/main.py", WRONG)], "");
    app.refuses(&[("student", "s9"), ("topic", "gradebook-id"), ("text", "s1")], "has the grade of s1");
    app.saves(&[("student", "s9"), ("topic", "gradebook-id"), ("text", "s2")]);
    assert!(app.read("gradebook-upload.csv").ends_with("One,s1,A,100\nTwo,s2,A,0\n"));
}

#[test]
fn grades_csv_has_the_apps_comments_and_the_categories_of_a_settled_review() {
    let other = "print('Eggs?')\nprint('Boxes:', int(input()) % 6)\n";
    let (_desk, app) = opened(&[("s1/one.py", RIGHT), ("s1/two.py", other)], "");
    assert_eq!(app.scores(), ["s1=review"]);
    assert!(app.read("student?id=s1").contains("Which one was meant?"));
    app.saves(&[("student", "s1"), ("topic", "review"), ("granted", "false"), ("text", "The first counts.")]);
    app.saves(&[("student", "s1"), ("topic", "comment"), ("text", "=Hand in one.")]);

    let grades = app.read("grades.csv");
    let row = csv::Reader::from_reader(grades.as_bytes()).into_records().next().unwrap().unwrap();
    assert_eq!((&row[3], &row[5], &row[7]), (&row[5], &row[3], "The first counts.\n'=Hand in one."));
    assert!(!row[5].is_empty());
}

#[test]
#[ignore = "slow"]
fn an_undone_price_is_offered_no_more() {
    let broken = RIGHT.replace("6)", "6");
    let (_desk, app) = opened(&[("s1/main.py", &broken), ("s2/main.py", &broken)], "");
    let is_offered = || app.read("student?id=s2&task=near-miss").contains("inputmode=\"decimal\" value=\"7\"");
    let why = ("text", "The program did not compile as it was handed in.");
    app.saves(&[("student", "s1"), ("topic", "edit"), ("path", "main.py"), ("contents", RIGHT), ("points", "7"), why]);
    assert!(is_offered());
    app.undo().unwrap();
    assert!(!is_offered());
}

/// The topic of the row of the Groups page whose wording has `words`.
fn wording_with(app: &App, words: &str) -> String {
    let page = app.read("faults").replace("&#34;", "\"").replace("&quot;", "\"");
    let topics = page.split("name=\"topic\" value=\"").skip(1).filter_map(|rest| rest.split_once("\">"));
    let mut found = topics.map(|(topic, _)| topic).filter(|it| it.contains("wording") && it.contains(words));
    found.next().unwrap_or_else(|| panic!("no row has `{words}`")).to_owned()
}

#[test]
#[ignore = "slow"]
fn an_accepted_wording_gives_what_a_program_without_that_slip_has() {
    let model = std::fs::read_to_string(repo("reference/java/stones/Nim.java")).unwrap();
    let reworded = edit(&model, &[("I win!", "Computer wins!")]);
    let others =
        [("Thanks for playing!", "thanks for playing!"), ("Which pile?", "Which Pile?"), ("You win.", "You won")];
    let desk = Desk::new();
    desk.small_lab().write("class/s1/Nim.java", &reworded).write("class/s2/Nim.java", edit(&reworded, &others));
    desk.write("class/s3/Nim.java", edit(&model, &others)).grade("class", &[]).exits(0);

    let app = App::start(&desk, "a");
    assert!(app.saves(&[("topic", &wording_with(&app, "Computer wins!"))]).contains("2 scores moved"));
    let scores = app.scores();
    assert_eq!((&*scores[0], &scores[1][2..]), ("s1=100", &scores[2][2..]));
}
