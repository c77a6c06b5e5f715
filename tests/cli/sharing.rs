//! Two graders keep the output folder in Git.

use crate::eggs::{self, WRONG};
use crate::review::App;
use crate::support::{Desk, Ran};

const HEADER: &str = "id,add\n";

fn git(desk: &Desk, line: &str) -> Ran {
    let settings = ["-c", "user.name=ta", "-c", "user.email=ta@course.example", "-c", "commit.gpgsign=false"];
    Ran::of(&mut desk.command_of("git", &[&settings[..], &line.split(' ').collect::<Vec<_>>()].concat()))
}

/// A repository with a graded class, and a clone of it in `second`.
fn repository_and_clone(adjustments: &str) -> (Desk, Desk) {
    let (first, second) =
        (eggs::desk(&[("s1/main.py", WRONG), ("s2/main.py", WRONG), ("s3/main.py", WRONG)]), Desk::new());
    first.write("out/adjustments.csv", adjustments);
    git(&first, "init -q").exits(0);
    grade_and_commit(&first);
    git(&second, &format!("clone -q {} .", first.path("").display())).exits(0);
    (first, second)
}

fn grade_and_commit(desk: &Desk) {
    desk.grade("class", &[]).exits(0);
    git(desk, "add -A").exits(0);
    git(desk, "commit -qm graded").exits(0);
}

fn merge(desk: &Desk) -> Ran {
    git(desk, "pull -q --no-rebase --no-edit").exits(0);
    desk.grade("class", &[]).exits(0)
}

#[test]
#[ignore = "slow"]
fn folders_merge_with_no_conflict_and_a_disagreement_waits_in_the_queue() {
    let (first, second) = repository_and_clone(HEADER);
    for (desk, grader, id, points) in [(&first, "a", "s1", "10"), (&second, "b", "s2", "20")] {
        let app = App::start(desk, grader);
        app.saves(&[("student", id), ("topic", "score"), ("points", points)]);
        app.saves(&[("student", "s3"), ("topic", "score"), ("points", points)]);
        drop(app);
        desk.write("out/adjustments.csv", format!("{HEADER}{id},1\n"));
        grade_and_commit(desk);
    }
    merge(&second);
    assert_eq!(eggs::scores(&second), ["s1=11", "s2=21", "s3=review"]);
    assert_eq!(git(&second, "status --short").stdout, "");
}

#[test]
fn a_row_that_a_merge_brings_back_waits_for_a_person() {
    let (first, second) = repository_and_clone(&format!("{HEADER}s1,5\n"));
    grade_and_commit(first.write("out/adjustments.csv", HEADER));
    grade_and_commit(second.write("out/adjustments.csv", format!("{HEADER}s1,5\ns2,7\n")));
    merge(&second).says(&["may have brought it back"]);
    assert_eq!(eggs::scores(&second), ["s1=review", "s2=7", "s3=0"]);
}
