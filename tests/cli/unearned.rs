//! Nothing of a lab's earns a student points, wherever it lies in their hand-in.

use crate::eggs::{self, RIGHT, WRONG, scores};
use crate::support::Desk;

fn copy_folder(desk: &Desk, from: &str, to: &str) {
    for (path, bytes) in desk.snapshot(from) {
        if desk.path(from).join(&path).is_file() {
            desk.write(&format!("{to}/{}", path.display()), bytes);
        }
    }
}

#[test]
fn a_lab_folder_in_a_hand_in_is_not_the_work_under_any_name() {
    let desk = eggs::desk(&[("s1/notes.txt", "to do"), ("s2/main.py", WRONG), ("s3/main.py", RIGHT)]);
    for place in ["class/s1/lab", "class/s2/week 1/tests", "class/s3/given"] {
        copy_folder(&desk, "lab", place);
    }
    desk.grade("class", &[]).exits(0);
    assert_eq!(scores(&desk), ["s1=0", "s2=0", "s3=100"]);
}

#[test]
#[ignore = "slow"]
fn a_program_cannot_read_a_reference_or_a_students_copy_that_lies_beside_it() {
    let looks = |name: &str| format!("import glob\nassert not glob.glob('**/{name}', recursive=True)\n{RIGHT}");
    let desk = eggs::desk(&[("s1/main.py", &looks("frozen.json")), ("s2/main.py", &looks("answer.txt"))]);
    desk.run(&["lab", "freeze", "lab", "copy"]).exits(0);
    copy_folder(&desk, "copy", "class/s1/copy");
    desk.write("class/s2/answer.txt", RIGHT).write("class/s3/main.py", looks("own.txt")).write("class/s3/own.txt", "1");
    desk.grade("class", &[]).exits(0);
    assert_eq!(scores(&desk), ["s1=100", "s2=100", "s3=review"]);
}

#[test]
#[ignore = "slow"]
fn no_report_for_students_tells_of_a_hidden_scenario() {
    let desk = eggs::desk(&[("s1/main.py", &format!("{RIGHT}assert eggs < 100, eggs\n"))]);
    desk.write("lab/secret-gross.toml", "hidden = true\ninput = [987654]");
    let mut seen = Vec::new();
    for format in ["human", "json", "junit", "github", "gradescope"] {
        let ran = desk.run(&["check", "class/s1", "--lab", "./lab", "--format", format, "-v"]).exits(1);
        seen.push(ran.stdout + &ran.stderr);
    }
    desk.grade("class", &[]).exits(0);
    seen.push(desk.read("out/feedback/s1.html"));

    desk.write("lab/reference/main.py", desk.read("class/s1/main.py"));
    let ran = desk.run(&["check", "class/s1", "--lab", "./lab"]).exits(2);
    seen.push(ran.stdout + &ran.stderr);
    for text in seen {
        assert!(!text.contains("secret-gross") && !text.contains("987654"), "{text}");
    }
    assert!(desk.read("out/instructor/s1.html").contains("987654"));
}
