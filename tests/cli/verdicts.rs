//! Where runs cannot tell, a person is asked once. Values are compared as a teacher would.

use std::fs;

use crate::eggs::scores;
use crate::own_labs::{change, copy, example};
use crate::review::App;
use crate::support::{Desk, assert_faults, faults, graded, repo};

fn class_of_rewordings() -> Desk {
    let desk = Desk::new();
    copy(&desk, "tests/cases/verdicts/inverted-rewording/lab", "lab");
    let program = |yes: &str, no: &str| format!("n = int(input('Code? '))\nprint('{yes}' if n % 7 == 0 else '{no}')\n");
    desk.write("class/a/main.py", program("Accepted", "Rejected"));
    desk.write("class/b/main.py", format!("# Codes\n{}", program("Accepted", "Rejected")));
    desk.write("class/c/main.py", program("Rejected", "Accepted")).without_suspects();
    desk
}

#[test]
#[ignore = "slow"]
fn an_answer_on_a_rewording_regrades_all_who_print_it() {
    let desk = class_of_rewordings();
    desk.grade("class", &[]).exits(0);
    assert_eq!(scores(&desk), ["a=review", "b=review", "c=review"]);

    let app = App::start(&desk, "grader-1");
    let mut answers = 0;
    loop {
        let page = app.read("").replace("&#34;", "\"").replace("&quot;", "\"");
        let mut topics = page.split("name=\"topic\" value=\"").skip(1).filter_map(|rest| rest.split_once("\">"));
        let Some((topic, _)) = topics.find(|(topic, _)| topic.contains("rewording")) else { break };
        let is_same = topic.contains("Invalid") == topic.contains("Rejected");
        app.saves(&[("topic", topic), ("granted", &is_same.to_string())]);
        answers += 1;
        assert!(answers <= 4, "{page}");
    }
    drop(app);
    let results = graded(&desk);
    assert_faults(&results["a"], &["format"]);
    assert_faults(&results["b"], &["format"]);
    assert!(results["c"]["score"].as_f64().is_some_and(|score| score < 20.0), "{:#}", results["c"]);
}

#[test]
fn a_lab_keeps_such_answers_for_the_next_term() {
    let desk = class_of_rewordings();
    let answers = [
        ("Valid", "Accepted", "same"),
        ("Invalid", "Rejected", "same"),
        ("Valid", "Rejected", "opposite"),
        ("Invalid", "Accepted", "opposite"),
    ];
    for (reference, student, means) in answers {
        crate::eggs::add_to_lab(
            &desk,
            &format!("\n[[rewordings]]\nreference = '{reference}'\nstudent = '{student}'\nmeans = '{means}'\n"),
        );
    }
    let results = graded(&desk);
    assert_faults(&results["a"], &["format"]);
    assert!(results["c"]["score"].as_f64().is_some_and(|score| score < 20.0), "{:#}", results["c"]);
}

#[test]
#[ignore = "slow"]
fn stones_as_a_console_lab_charges_no_right_program_with_logic() {
    let labels: toml::Table =
        fs::read_to_string(repo("tests/corpus/labelled/stones/labels.toml")).unwrap().parse().unwrap();
    let is_right =
        |label: &toml::Value| label["must"].as_array().unwrap().iter().all(|code| code.as_str() == Some("format"));
    let desk = example("stones-console");
    change(&desk, "lab/lab.toml", &[("runs = 60", "runs = 20")]);
    for (id, _) in labels.iter().filter(|(_, label)| is_right(label)) {
        copy(&desk, &format!("tests/corpus/labelled/stones/submissions/{id}"), &format!("class/{id}"));
    }
    let results = graded(&desk);
    assert!(results.len() >= 18);
    for result in results.values() {
        assert!(faults(result).iter().all(|code| ["format", "unreadable"].contains(code)), "{result:#}");
    }
    let mut questions: Vec<&str> = results.values().filter_map(|result| result["reason"].as_str()).collect();
    questions.dedup();
    assert_eq!(questions.len(), 1, "{questions:?}");
}

#[test]
#[ignore = "slow"]
fn a_rounded_result_passes_only_with_an_absolute_tolerance() {
    let desk = example("textstats");
    copy(&desk, "examples/textstats/reference", "work");
    change(
        &desk,
        "work/textstats.py",
        &[("sum(map(len, words)) / len(words)", "round(sum(map(len, words)) / len(words), 2)")],
    );
    assert_faults(&desk.check(&["work", "--lab", "./lab"]), &["wrong-result"]);
    change(&desk, "lab/lab.toml", &[("tolerance = 1e-9", "absolute_tolerance = 0.005")]);
    assert_faults(&desk.check(&["work", "--lab", "./lab"]), &[]);
}

#[test]
#[ignore = "slow"]
fn a_collection_is_filled_to_a_size_that_only_the_submission_names() {
    let desk = Desk::new();
    copy(&desk, "tests/cases/verdicts/lookup-never-hits/lab", "lab");
    copy(&desk, "tests/cases/verdicts/lookup-never-hits/lab/reference", "work");
    change(
        &desk,
        "work/guests.py",
        &[("self._names.append(name)", "self._names = [name] if len(self._names) == 30 else self._names + [name]")],
    );
    assert_faults(&desk.check(&["work", "--lab", "./lab"]), &["wrong-result"]);
}

#[test]
#[ignore = "slow"]
fn a_question_that_is_asked_again_is_not_read_for_names() {
    let desk = example("sticks");
    copy(&desk, "examples/sticks/reference", "work");
    let file = desk.snapshot("work").into_keys().next().unwrap();
    change(&desk, &format!("work/{}", file.file_name().unwrap().display()), &[("> most", ">= most")]);
    let result = desk.check(&["work", "--lab", "./lab"]);
    assert!(result["score"].as_f64().is_some_and(|score| score < 100.0), "{result:#}");
}
