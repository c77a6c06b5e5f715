//! More right earns more, over the examples' references and their mutants.

use serde_json::Value;

use crate::own_labs::{change, example};
use crate::support::{Desk, category, edit, graded};

fn score(result: &Value) -> f64 {
    result["score"].as_f64().unwrap_or_else(|| panic!("there is no score in {result:#}"))
}

#[test]
#[ignore = "slow"]
fn a_lazy_program_earns_at_most_a_tenth() {
    for name in ["fare", "league", "till"] {
        let printed = example(name).run(&["lab", "mutate", "./lab", "--most", "1"]).stdout;
        let shares = printed.lines().filter_map(|line| line.split_once(" earns ")?.1.split_once('%')?.0.parse().ok());
        let shares: Vec<u32> = shares.collect();
        assert!(!shares.is_empty() && shares.iter().all(|share| *share <= 10), "{name}: {printed}");
        assert!(!printed.contains("MISSED  a program"), "{name}: {printed}");
    }
}

#[test]
fn a_function_with_one_answer_or_an_echo_earns_at_most_a_tenth() {
    let desk = example("textstats");
    for (name, results) in [("empty", ["{}", "0.0", "[]", "[]"]), ("echo", ["text", "text", "words", "counts"])] {
        let heads = ["count_words(text)", "mean_length(text)", "drop_short(words, least)", "top_words(counts, n)"];
        let functions = heads.iter().zip(results).map(|(head, result)| format!("def {head}:\n    return {result}\n"));
        desk.write(&format!("class/{name}/textstats.py"), Vec::from_iter(functions).concat());
    }
    for result in graded(&desk).values() {
        assert!(score(result) <= 10.0, "{result:#}");
    }
}

/// The one line that each mutant of `file` changes, with its place.
fn changed_lines(desk: &Desk, file: &str) -> Vec<(usize, String)> {
    desk.run(&["lab", "mutate", "./lab", "--write", "mutants"]).exits(0);
    let reference = desk.read(&format!("lab/reference/{file}"));
    let changed = |bytes: Vec<u8>| {
        let text = String::from_utf8(bytes).unwrap();
        let at = text.lines().zip(reference.lines()).position(|(a, b)| a != b)?;
        (text.lines().count() == reference.lines().count()).then(|| (at, text.lines().nth(at).unwrap().to_owned()))
    };
    desk.snapshot("mutants").into_values().filter_map(changed).collect()
}

#[test]
#[ignore = "slow"]
fn a_second_fault_never_raises_a_score() {
    let desk = example("textstats");
    change(&desk, "lab/lab.toml", &[("[calls]\n", "[limits]\ncpu_seconds = 0.5\n[explore]\nruns = 60\n[calls]\n")]);
    let (mut edits, reference) = (changed_lines(&desk, "textstats.py"), desk.read("lab/reference/textstats.py"));
    // These never end, which takes long.
    edits.retain(|(at, _)| {
        !["while", ".remove(", "top.append("].iter().any(|it| reference.lines().nth(*at).unwrap().contains(it))
    });
    fastrand::Rng::with_seed(22).shuffle(&mut edits);
    let pairs: Vec<_> = edits.chunks_exact(2).filter(|pair| pair[0].0 != pair[1].0).take(6).collect();
    assert!(pairs.len() >= 4);
    for (number, pair) in pairs.iter().enumerate() {
        for (name, edits) in [("first", &pair[..1]), ("second", &pair[1..]), ("both", pair)] {
            let mut lines: Vec<&str> = reference.lines().collect();
            edits.iter().for_each(|(at, line)| lines[*at] = line);
            desk.write(&format!("class/{number}-{name}/textstats.py"), lines.join("\n"));
        }
    }
    let results = graded(&desk);
    for (number, pair) in pairs.iter().enumerate() {
        let [first, second, both] =
            ["first", "second", "both"].map(|name| score(&results[&format!("{number}-{name}")]));
        assert!(both <= first.min(second), "{pair:?}: {first} and {second}, but together {both}");
    }
}

#[test]
#[ignore = "slow"]
fn a_member_that_is_wrong_on_one_edge_keeps_most_and_no_other_pays() {
    let edges = [
        ("words", 20.0, "def mean_length(text: str) -> float:\n", "not text.split()"),
        ("words", 25.0, "def count_words(text: str) -> dict[str, int]:\n", "text == ''"),
        ("lists", 20.0, "def drop_short(words: list[str], least: int) -> list[str]:\n", "not words"),
        ("lists", 25.0, "def top_words(counts: dict[str, int], n: int) -> list[str]:\n", "n == 0"),
    ];
    let desk = example("textstats");
    for (number, (_, _, head, edge)) in edges.iter().enumerate() {
        let faulty =
            edit(&desk.read("lab/reference/textstats.py"), &[(head, &format!("{head}    if {edge}: return 7\n"))]);
        desk.write(&format!("class/{number}/textstats.py"), faulty);
    }
    for (result, (name, points, ..)) in graded(&desk).values().zip(edges) {
        let lost = 100.0 - score(result);
        assert!(lost > 0.0 && lost <= 0.4 * points, "{result:#}");
        let other = category(result, if name == "words" { "lists" } else { "words" });
        assert_eq!(other["score"], other["max_score"], "{result:#}");
    }
}

#[test]
#[ignore = "slow"]
fn generated_runs_that_reach_no_result_are_refused() {
    let desk = crate::eggs::desk(&[]);
    let reference = "while (eggs := int(input('Eggs? '))) < 0:\n    pass\nprint('Boxes:', eggs // 6)\n";
    desk.write("lab/reference/main.py", reference);
    let prompts = "[console]\nprompts = [{ values = ['-9..-1'] }]";
    change(&desk, "lab/lab.toml", &[("[console]", prompts), ("output = 1", "output = 1, generated = 1")]);
    crate::eggs::add_to_lab(&desk, "[explore]\nruns = 4\n");
    let ran = desk.run(&["lab", "verify", "./lab"]).says(&["no run shows generated"]);
    assert_ne!(ran.status, Some(0));
}
