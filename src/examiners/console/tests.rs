//! The referee against simulated programs: a reference, and the same with its output edited.

use super::code;
use crate::examiners::Builds;
use crate::examiners::tests::{Console, Simulated, assert_codes};
use crate::judge::Selection;
use crate::lab::Lab;
use crate::model::code::Code;
use crate::model::folder::Folder;
use crate::model::subject::Runner;
use crate::model::verdict::Verdict;

type Edits = &'static [(&'static str, &'static str)];

/// A program's replies to its inputs, less the prompt that ends each.
struct Example {
    /// All that its source would spell out.
    source: &'static str,
    opening: &'static str,
    prompt: &'static str,
    /// Each scenario's lines. The program ends after `q`.
    inputs: &'static [&'static str],
    answer: fn(&str) -> String,
}

const SHOP: Example = Example {
    source: "The Shop|1) Buy 2) Quit|Amount? |Error: too much|Total: |Tip: be nice|Too low.|Too high.|Receipt:|Bye.",
    opening: "The Shop\n1) Buy 2) Quit\n",
    prompt: "Amount? ",
    inputs: &["3 q", "7 50 q", "1300 2 q", "60 9999 q", "9999 8 q"],
    answer: |line| match line.parse::<i64>().unwrap() {
        9000.. => "Error: too much\n".into(),
        amount => {
            format!("Receipt:\nTotal: {amount}.50\nTip: be nice\nToo {}.\n", if amount < 10 { "low" } else { "high" })
        }
    },
};
const CLOCK: Example = Example {
    source: "Minutes? |It is |Bye.",
    opening: "",
    prompt: "Minutes? ",
    inputs: &["65 q", "130 q", "200 q"],
    answer: |line| line.parse::<i64>().map(|minutes| format!("It is {}:{:02}\n", minutes / 60, minutes % 60)).unwrap(),
};
const PRIMES: Example = Example {
    source: "Number? | is prime| is not prime|Bye.",
    opening: "",
    prompt: "Number? ",
    inputs: &["5 q", "7 q", "8 q", "9 q"],
    answer: |line| format!("{line} is {}prime\n", if ["5", "7"].contains(&line) { "" } else { "not " }),
};
const SHOUT: Example = Example {
    source: "Word? |Loud: |Bye.",
    opening: "",
    prompt: "Word? ",
    inputs: &["otter q", "newt q", "heron q"],
    answer: |line| format!("Loud: {}\n", line.to_uppercase()),
};
const STAIRS: Example = Example {
    source: "Steps? |Bye.",
    opening: "-----\n",
    prompt: "Steps? ",
    inputs: &["2 q", "3 q"],
    answer: |line| (1..=line.parse().unwrap()).map(|step| format!("{:>3}\n", "#".repeat(step))).collect(),
};

fn program(example: &'static Example, edits: Edits) -> Simulated {
    let edit = |text: String| edits.iter().fold(text, |text, (from, to)| text.replace(from, to));
    Simulated::new(move |console: &mut Console| {
        let mut reply = example.opening.to_owned();
        loop {
            match console.line(&edit(reply + example.prompt))?.as_str() {
                "q" => return console.say(edit("Bye.".into())),
                line => reply = (example.answer)(line),
            }
        }
    })
}

fn judged(example: &'static Example, settings: &str, edits: Edits) -> Verdict {
    let lab = format!(
        "version = 1\nname = 'x'\nlanguages = ['python']\n[java]\nclass = 'Main'\nrelease = 17\n[console]\n{settings}\n\
         [[rubric]]\nname = 'all'\npoints = 10\nchecks = {{ output = 1, format = 1 }}"
    );
    let scenario = |(at, lines): (usize, &&str)| {
        (format!("s{at}.toml"), format!("input = {:?}", lines.split(' ').collect::<Vec<_>>()))
    };
    let files = [("lab.toml".to_owned(), lab), ("reference/main.py".to_owned(), format!("{:?}", example.source))];
    let files = files
        .into_iter()
        .chain(example.inputs.iter().enumerate().map(scenario))
        .map(|(name, text)| (name, text.into()));
    let lab = Lab::load(Folder { label: "x".into(), path: None, files: files.collect() }).unwrap();
    let reference = program(example, &[]);
    let plan = lab.plan(0, &Selection::All, Runner::Process, &reference);
    lab.panel.examine(&mut Builds::of(&mut program(example, edits)), &plan).unwrap()
}

#[track_caller]
fn assert_all(settings: &str, cases: &[(&'static Example, Edits)], codes: &[Code]) {
    for (example, edits) in cases {
        let mut verdict = judged(example, settings, edits);
        verdict
            .findings
            .retain(|finding| finding.code != code::FORMAT || codes.iter().all(|code| *code == code::FORMAT));
        assert_codes(&verdict, codes, edits);
    }
}

#[test]
fn what_never_varies_is_wording() {
    let cases: &[(_, Edits)] = &[
        (&SHOP, &[("Total: ", "TOTAL :")]),
        (&SHOP, &[("Total: ", "You owe $")]),
        (&SHOP, &[("Total: ", "")]),
        (&SHOP, &[("1300.50", "1,300.5")]),
        (&SHOP, &[("Amount? ", "Enter an amount (0 to stop):\n")]),
        (&SHOP, &[("Amount? ", "")]),
        (&SHOP, &[("The Shop\n1) Buy 2) Quit\n", "Welcome to store 24\n")]),
        (&SHOP, &[("Receipt:\n", "")]),
        (&SHOP, &[("Receipt:\n", "Receipt: ")]),
        (&SHOP, &[("Bye.", "")]),
        (&SHOP, &[("too much\n", "too much\n1) Buy 2) Quit\nAmount? \n")]),
        (&SHOP, &[("Too low.", "That is a bit low!")]),
        (&SHOP, &[("Error: too much", "Nobody has that kind of money")]),
        (&PRIMES, &[("is not prime", "isn't a prime"), ("is prime", "is a prime")]),
        (&PRIMES, &[("not prime", "composite")]),
        (&SHOUT, &[("Loud: ", "In capitals, that is ")]),
        (&STAIRS, &[("-----", "==========")]),
    ];
    assert_all("", cases, &[code::FORMAT]);
    assert_all("", &[(&SHOP, &[("Too low.", "More!"), ("Too high.", "Less!")])], &[code::UNREADABLE]);
}

#[test]
fn what_varies_is_a_result_whatever_it_is_made_of() {
    let cases: &[(_, Edits)] = &[
        (&SHOP, &[("7.50", "7.51")]),
        (&SHOP, &[("7.50", "-7.50")]),
        (&SHOP, &[("Too low.", "Too high.")]),
        (&SHOP, &[("Too low.", "@"), ("Too high.", "That is low"), ("@", "That is high")]),
        (&SHOP, &[("Too low.", "Wrong"), ("Too high.", "Wrong")]),
        (&CLOCK, &[(":05", ":5")]),
        (&PRIMES, &[("is not prime", "@"), ("is prime", "isn't a prime"), ("@", "is a prime")]),
        (&PRIMES, &[(" is not prime", ""), (" is prime", "")]),
        (&SHOUT, &[("NEWT", "Newt")]),
        (&STAIRS, &[("  #\n", "#\n")]),
    ];
    assert_all("", cases, &[code::WRONG_VALUE]);
    assert_all("", &[(&SHOP, &[("Error: too much\n", "")]), (&SHOP, &[("Too low.\n", "")])], &[code::MISSING_LINE]);
    assert_all(
        "",
        &[(&SHOP, &[("3.50\n", "3.50\nTotal: 9\n")]), (&SHOP, &[("much\n", "much\nToo high.\n")])],
        &[code::EXTRA_LINE],
    );
}

#[test]
fn one_slip_costs_the_same_in_any_number_of_scenarios() {
    let share = |example: &'static Example, edits: Edits| judged(example, "", edits).share(crate::model::check::FORMAT);
    assert_eq!(share(&SHOUT, &[("Loud", "Big")]), share(&SHOP, &[("The Shop", "A Store")]));
}

#[test]
fn a_rewording_that_too_few_runs_show_is_a_question() {
    const ONCE: Example = Example { inputs: &["3 q", "50 q", "9999 q"], ..SHOP };
    let verdict = judged(&ONCE, "", &[("Too low.", "More!")]);
    assert_eq!(verdict.findings[0].message, "Does `More!` say the same as `Too low.`?");
}

#[test]
fn marked_choices_cost_nothing() {
    let marks = r#"marks = [{ line = "The {text}" }, { line = "Error{same}", free = true },
        { line = "Total: {number}", tolerance = 0.01 }, { line = "Tip: {same}", optional = true }]"#;
    let cases: &[(_, Edits)] = &[
        (&SHOP, &[("Shop", "Store 2")]),
        (&SHOP, &[("Error: too much", "Oops!\n\nTry 1 to 3.")]),
        (&SHOP, &[("Error: too much\n", "No. ")]),
        (&SHOP, &[(".50", ".51")]),
        (&SHOP, &[("Tip: be nice\n", "")]),
    ];
    assert_all(marks, cases, &[]);
    assert_all(&format!("compare = 'exact'\n{marks}"), cases, &[]);
    assert_all(
        marks,
        &[(&SHOP, &[(".50", ".52")]), (&SHOP, &[("Error: too much", "Too high.")])],
        &[code::WRONG_VALUE],
    );
}

#[test]
fn lab_toml_overrules_either() {
    let slip: &[(_, Edits)] = &[(&SHOP, &[("Total: ", "total: ")])];
    assert_all("compare = 'exact'", slip, &[code::WRONG_VALUE]);
    assert_all("marks = [{ line = 'Total: {same}', result = true }]", slip, &[code::WRONG_VALUE]);
    let wrong: &[(_, Edits)] = &[(&SHOP, &[(".50", ".99")])];
    assert_all("marks = [{ line = 'Total: {same}', wording = true }]", wrong, &[code::FORMAT]);
}

#[test]
fn a_figure_that_is_only_said_again_is_a_slip_but_another_one_is_not() {
    assert_all("", &[(&SHOP, &[("Total: 3.50\n", "Total: 3.50\nTotal: 3.50\n")])], &[code::FORMAT]);
    assert_all("", &[(&SHOP, &[("Total: 3.50\n", "Total: 3.50\nTotal: 4.50\n")])], &[code::EXTRA_LINE]);
}
