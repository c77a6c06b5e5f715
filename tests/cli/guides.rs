//! The `sh` blocks of each guide, run in order by one bash, beside a copy of examples/.

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::own_labs::copy;
use crate::support::{Desk, NIMGRADE, Ran, repo};

/// Ends a command that must exit with 1. Every other command must exit with 0.
const FINDS_FAULTS: &str = "# finds faults";

fn script(guide: &str) -> String {
    let (mut script, mut indent) = (String::new(), None);
    for line in guide.lines() {
        match (indent, line.trim()) {
            (None, "```sh") => indent = line.strip_suffix("```sh"),
            (Some(_), "```") => indent = None,
            (Some(indent), _) => {
                let line = line.strip_prefix(indent).unwrap_or(line);
                script += &match line.strip_suffix(FINDS_FAULTS) {
                    Some(command) => format!("{command} && status=0 || status=$?; test $status = 1\n"),
                    None => format!("{line}\n"),
                };
            }
            (None, _) => {}
        }
    }
    script
}

#[track_caller]
fn follow(guide: &str) {
    let script = script(&fs::read_to_string(repo(guide)).unwrap());
    assert!(script.contains("nimgrade"), "{guide} has no commands to run");
    let desk = Desk::new();
    copy(&desk, "examples", "work/examples");
    desk.write("home/guide.sh", script);
    let (binaries, path) = (Path::new(NIMGRADE).parent().unwrap().to_owned(), env::var_os("PATH").unwrap());
    let mut bash = desk.command_of("bash", &["-euxo", "pipefail", "../home/guide.sh"]);
    bash.current_dir(desk.path("work")).env("HOME", desk.path("home"));
    bash.env("PATH", env::join_paths([binaries].into_iter().chain(env::split_paths(&path))).unwrap());
    // The home is new, but the Java cache need not be built again.
    let cache = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cache")));
    Ran::of(bash.envs(cache.map(|cache| ("XDG_CACHE_HOME", cache)))).exits(0);
}

#[test]
fn the_student_guide_works() {
    follow("docs/student.md");
}

#[test]
#[ignore = "slow"]
fn the_instructor_guide_works() {
    follow("docs/instructor.md");
}

#[test]
#[ignore = "slow"]
fn the_ci_guide_works() {
    follow("docs/ci.md");
}

#[test]
#[ignore = "slow"]
fn the_guide_to_a_lab_of_your_own_works() {
    follow("docs/own-lab.md");
}

#[test]
#[ignore = "slow"]
fn the_guide_to_a_suite_works() {
    follow("docs/suite.md");
}

#[test]
#[ignore = "slow"]
fn the_guide_to_classes_and_functions_works() {
    follow("docs/calls.md");
}

#[test]
#[ignore = "slow"]
fn the_guide_to_c_works() {
    follow("docs/c.md");
}
