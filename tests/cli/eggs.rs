//! A console lab in Python that is graded in a moment, for tests of what happens around the grading.

use crate::support::{Desk, edit, zip};

pub const RIGHT: &str = "eggs = int(input('Eggs? '))\nprint('Boxes:', eggs // 6)\n";
pub const WRONG: &str = "eggs = int(input('Eggs? '))\nprint('Boxes:', eggs * 6)\n";

const LAB: &str = "\
version = 1
name = \"eggs\"
languages = [\"python\"]

[console]

[[rubric]]
name = \"results\"
points = 100
checks = { output = 1 }

[hints]
suspects = false
";

/// With the lab in `./lab`, and `entries` both in `./class` and in `./class.zip`.
pub fn desk(entries: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    desk.write("lab/lab.toml", LAB).write("lab/reference/main.py", RIGHT).write("class.zip", zip(entries));
    desk.write("lab/one.toml", "input = [13]").write("lab/two.toml", "input = [30]");
    for (name, text) in entries {
        desk.write(&format!("class/{name}"), text);
    }
    desk
}

/// Such as `41=100` or `42=review`.
pub fn scores(desk: &Desk) -> Vec<String> {
    let results = desk.results();
    let spell = |(id, result): (&String, &serde_json::Value)| match result["score"].as_f64() {
        Some(score) => format!("{id}={score}"),
        None => format!("{id}={}", result["status"].as_str().unwrap()),
    };
    results.iter().map(spell).collect()
}

pub const DESIGN: &str = "[[rubric]]\nname = 'design'\npoints = 10\nby_hand = true\n\
    comments = [{ text = 'Too long.', points = -3 }]\n";

pub fn add_to_lab(desk: &Desk, tables: &str) {
    desk.write("lab/lab.toml", desk.read("lab/lab.toml") + tables);
}

#[track_caller]
pub fn change_lab(desk: &Desk, from: &str, to: &str) {
    desk.write("lab/lab.toml", edit(&desk.read("lab/lab.toml"), &[(from, to)]));
}

/// The path of a Brightspace attempt, at 21:05 on a day of February 2026.
pub fn attempt(id: &str, day: u32) -> String {
    format!("{id}-77 - Student {id} - Feb {day}, 2026 905 PM/main.py")
}
