//! What a report says is true.

use serde_json::Value;

use crate::support::{Desk, faults, finding, repo};

fn case(name: &str) -> Value {
    let [submission, lab] = ["submission", "lab"].map(|part| repo(&format!("tests/cases/feedback/{name}/{part}")));
    Desk::new().check(&[submission.to_str().unwrap(), "--lab", lab.to_str().unwrap()])
}

/// A lab with a function for each line of `reference`.
fn functions(reference: &str) -> Desk {
    let desk = Desk::new();
    let names = Vec::from_iter(reference.lines().map(|line| line[4..].split('(').next().unwrap()));
    let members = Vec::from_iter(names.iter().map(|name| format!("{{ signature = '{name}(xs)' }}"))).join(", ");
    let checks = Vec::from_iter(names.iter().map(|name| format!("{name} = 1"))).join(", ");
    let calls = format!("module = 'work'\nmembers = [{members}]\nvalues.xs = {{ list = '2..9', size = '1..5' }}");
    let rubric = format!("name = 'all'\npoints = 90\nchecks = {{ {checks} }}");
    let settings =
        format!("version = 1\nname = 'work'\nlanguages = ['python']\n[calls]\n{calls}\n[[rubric]]\n{rubric}\n");
    desk.write("lab/lab.toml", settings).write("lab/reference/work.py", reference);
    desk
}

#[test]
#[ignore = "slow"]
fn the_line_of_a_crash_comes_first_and_no_other_is_said_to_crash() {
    let result = case("crash-line");
    let suspects = finding(&result, "crash")["suspects"].as_array().unwrap();
    let crashed = Vec::from_iter(suspects.iter().filter(|it| it["reason"].as_str().unwrap().contains("crashed")));
    assert_eq!((crashed, &suspects[0]["line"]), (vec![&suspects[0]], &22.into()));
}

#[test]
#[ignore = "slow"]
fn an_edit_that_only_hides_a_crash_is_no_fix() {
    let result = case("fix-hides-the-crash");
    assert!(faults(&result).contains(&"crash") && !result.to_string().contains("\"certain\":true"), "{result:#}");
}

#[test]
fn output_that_comes_only_at_the_end_is_shown() {
    let result = case("late-output-not-shown");
    assert!(finding(&result, "wrong-value")["diff"].to_string().contains("\"side\":\"actual\""), "{result:#}");
}

#[test]
fn common_mistakes_are_named_and_the_class_is_grouped_by_member() {
    let desk = functions(
        "def total(xs): return sum(xs)\ndef mean(xs): return sum(xs) / len(xs)\ndef rank(xs): return sorted(xs)\n",
    );
    let work = "def total(xs): print(sum(xs))\ndef mean(xs): return sum(xs) // len(xs)\ndef rank(xs): return sorted(xs)[::-1]\n";
    desk.without_suspects().write("class/a/work.py", work).grade("class", &[]).exits(0);
    let result = &desk.results()["a"];
    for (member, hint) in [("total", "prints the result"), ("mean", "lost its fraction"), ("rank", "another order")] {
        let fault = result["findings"].as_array().unwrap().iter().find(|it| it["member"] == member).unwrap();
        assert!(fault["hint"].as_str().unwrap().contains(hint), "{fault:#}");
    }
    assert!(desk.read("out/index.html").contains("wrong-result in mean, rank, total"));
}

#[test]
fn each_fault_has_a_card_and_the_first_is_the_one_to_fix() {
    let desk = functions("def low(xs): return min(xs)\ndef high(xs): return max(xs)\n");
    desk.without_suspects().write("class/a/work.py", "def low(xs): return min(xs[:3])\ndef high(xs): return 0\n");
    desk.grade("class", &[]).exits(0);
    let page = desk.read("out/feedback/a.html");
    let cards = Vec::from_iter(page.split("<section").filter(|card| card.contains("class=\"soft cost\"")));
    assert!(cards.len() == 2 && cards[0].contains("id=\"first\"") && cards[0].contains("high("), "{page}");
    assert!(page.contains("That is worth 45 points") && cards[0].contains("costs 45 points"), "{page}");
}

#[test]
#[ignore = "slow"]
fn each_command_on_a_students_page_shows_its_fault_in_their_copy() {
    let desk = Desk::new();
    let console = "[console]\nprompts = [{ values = ['100..999'] }]\n[hints]\nsuspects = false";
    let rubric = "[[rubric]]\nname = 'all'\npoints = 10\nchecks = { output = 1, generated = 1 }";
    desk.write("lab/lab.toml", format!("version = 1\nname = 'twice'\nlanguages = ['python']\n{console}\n{rubric}\n"));
    let program = |result: &str| format!("n = int(input('N? '))\nprint('Twice:', {result})\n");
    desk.write("lab/reference/main.py", program("2 * n")).write("lab/four.toml", "input = [4]");
    desk.write("class/shown/main.py", program("2 * n + (n == 4)"));
    desk.write("class/generated/main.py", program("2 * n + n % 2")).grade("class", &[]).exits(0);
    desk.run(&["lab", "freeze", "lab", "copy"]).exits(0);

    let page = desk.read("out/feedback/shown.html");
    let replay = page.split_once("--replay ").unwrap().1.split('<').next().unwrap();
    assert_eq!(faults(&desk.check(&["class/shown", "--lab", "./copy", "--replay", replay])), ["wrong-value"]);
    let page = desk.read("out/feedback/generated.html");
    assert!(!page.contains("--replay") && page.contains("Run your program and type"), "{page}");
    assert!(desk.read("out/instructor/generated.html").contains("--replay"));
}

#[test]
#[ignore = "slow"]
fn a_legal_move_is_not_blamed_for_a_win_that_the_program_misses() {
    let [work, lab] = ["tests/corpus/labs/noughts/submissions/a1", "examples/noughts"].map(repo);
    let result = Desk::new().check(&[work.to_str().unwrap(), "--lab", lab.to_str().unwrap()]);
    let lines = result["findings"].as_array().unwrap().iter().filter_map(|it| it["diff"].as_array()).flatten();
    let expected = Vec::from_iter(lines.filter(|line| line["side"] == "expected").map(Value::to_string)).concat();
    assert!(expected.contains("win") && !expected.contains("take"), "{expected}");
    assert_eq!(result["findings"].as_array().unwrap().len(), 1, "{result:#}");
}

/// The file with the fix made, if it holds the lines that the fix says it does.
fn fixed(source: &str, fix: &Value) -> String {
    let lines = |key: &str| Vec::from_iter(fix[key].as_array().unwrap().iter().map(|line| line.as_str().unwrap()));
    let (mut all, before) = (Vec::from_iter(source.lines().map(str::to_owned)), lines("before"));
    let start = fix["line"].as_u64().unwrap() as usize - 1;
    let indentation = all[start].trim_end().strip_suffix(before[0]).unwrap().to_owned();
    let new = Vec::from_iter(lines("after").iter().map(|line| format!("{indentation}{line}")));
    let old = all.splice(start..start + before.len(), new);
    assert!(old.zip(&before).all(|(old, shown)| old.trim() == shown.trim()), "{fix}");
    all.join("\n") + "\n"
}

#[test]
#[ignore = "slow"]
fn what_is_said_of_each_fault_in_the_labs_corpus_holds() {
    let mut fixes = 0;
    for name in ["card", "fare", "textstats"] {
        let (desk, class) = (Desk::new(), repo(&format!("tests/corpus/labs/{name}/submissions")));
        crate::own_labs::copy(&desk, &format!("examples/{name}"), "lab");
        desk.grade(class.to_str().unwrap(), &[]).exits(0);
        for (id, result) in desk.results() {
            let source =
                |of: &Value| std::fs::read_to_string(class.join(&id).join(of["file"].as_str().unwrap())).unwrap();
            for fault in result["findings"].as_array().unwrap().iter().filter(|it| it["severity"] == "fault") {
                for suspect in fault["suspects"].as_array().into_iter().flatten() {
                    let line =
                        source(suspect).lines().nth(suspect["line"].as_u64().unwrap() as usize - 1).unwrap().to_owned();
                    assert_eq!(suspect["source"], line.trim());
                    assert!(
                        !suspect["reason"].as_str().unwrap().contains("crashed") || suspect["line"] == fault["line"]
                    );
                    assert!(suspect["certain"] != true || !fault["fix"].is_null());
                }
                if let Some(fix) = fault.get("fix") {
                    let work = format!("{id}-{fixes}");
                    crate::own_labs::copy(&desk, &format!("tests/corpus/labs/{name}/submissions/{id}"), &work);
                    desk.write(&format!("{work}/{}", fix["file"].as_str().unwrap()), fixed(&source(fix), fix));
                    let again = desk.check(&[&work, "--lab", "./lab"]);
                    assert!(again["score"].as_f64() > result["score"].as_f64(), "{name} {id}: {fix}");
                    fixes += 1;
                }
            }
        }
    }
    assert!(fixes > 0);
}
