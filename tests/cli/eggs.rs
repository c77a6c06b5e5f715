//! A console lab in Python that is graded in a moment, for tests of what happens around the grading.

use crate::support::{Desk, zip};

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
