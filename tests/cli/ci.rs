//! `check` on a course's CI and on a fresh machine.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::{env, thread};

use serde_json::{Value, json};

use crate::own_labs::{STACKS_DISCOUNTS, change, copy, java_till, python_lab, python_till};
use crate::support::{Desk, NIMGRADE, Ran, model, repo};

const NOBODY: u32 = 65534;

pub fn is_root(desk: &Desk) -> bool {
    fs::metadata(desk.path("")).unwrap().uid() == 0
}

/// Makes root's command an ordinary user's.
pub fn unprivileged(desk: &Desk, mut command: Command) -> Command {
    if is_root(desk) {
        fs::set_permissions(desk.path(""), Permissions::from_mode(0o755)).unwrap();
        command.uid(NOBODY).gid(NOBODY).env_remove("TMPDIR");
    }
    command.env_remove("XDG_CACHE_HOME").env_remove("NIMGRADE_CACHE");
    command
}

fn check(desk: &Desk, args: &[&str]) -> Command {
    let mut command = desk.command(&[&["check", "work", "--lab", "./lab"], args].concat());
    command.env_remove("GITHUB_WORKSPACE");
    command
}

/// The Python till, with `statement` run in place of its farewell.
fn ending_with(statement: &str) -> String {
    format!("import sys\n{}", python_till(&[("print(\"Goodbye.\")", statement)]))
}

/// Each case's name and outcome, as a strict XML parser reads them.
#[track_caller]
fn junit_cases(desk: &Desk, file: &str) -> Value {
    const READ: &str = r#"
import json, sys, xml.etree.ElementTree as xml
suite = xml.parse(sys.argv[1]).find("testsuite")
cases = {case.get("classname") + "." + case.get("name"): "".join(child.tag for child in case) for case in suite.iter("testcase")}
assert len(cases) == int(suite.get("tests")), "names repeat"
assert list(cases.values()).count("failure") == int(suite.get("failures"))
assert all(not fault.get("message") or fault.text.startswith(fault.get("message")) for fault in suite.iter("failure")), "GitLab shows only the body"
print(json.dumps(cases))
"#;
    Ran::of(&mut desk.command_of("python3", &["-c", READ, file])).exits(0).json()
}

#[test]
#[ignore = "slow"]
fn junit_is_well_formed_whatever_bytes_were_printed() {
    const BYTES: &str =
        r#"b"1 ]]><a&b \x1b[31m\xef\xbf\xbe\xef\xbf\xbf\xed\xa0\x80 [[ATTACHMENT|x]]" + bytes(range(256))"#;
    let desk = python_lab();
    let prints = format!("sys.stdout.buffer.write({BYTES})");
    let raises = format!("raise NotImplementedError(({BYTES}).decode(errors='replace'))");
    for (name, statement) in [("till.py", prints), ("<&\u{1}\u{ffff}\".py", raises)] {
        let _ = fs::remove_dir_all(desk.path("work"));
        desk.write(&format!("work/{name}"), ending_with(&statement));
        desk.write("report.xml", Ran::of(&mut check(&desk, &["--format", "junit"])).exits(1).stdout);
        assert_eq!(junit_cases(&desk, "report.xml")["till.scenarios.empty-bill"], "failure");
    }
}

#[test]
fn one_run_prints_for_people_and_writes_for_machines() {
    let desk = python_lab();
    desk.write("work/till.py", python_till(&[STACKS_DISCOUNTS]));
    let args = ["--report", "junit=new/report.xml", "--report", "json=a=b.json"];
    Ran::of(&mut check(&desk, &args)).exits(1).says(&["90 / 100"]);
    assert_eq!(serde_json::from_str::<Value>(&desk.read("a=b.json")).unwrap()["score"].as_f64(), Some(90.0));
    let cases = junit_cases(&desk, "new/report.xml");
    let names = ["score.bills", "score.format", "scenarios.hidden scenario 1", "scenarios.discount"];
    assert_eq!(json!(names.map(|name| &cases[format!("till.{name}")])), json!(["failure", "", "failure", ""]));

    Ran::of(&mut check(&desk, &["--report", "report.xml"])).exits(2).says(&["junit=report.xml"]);
    Ran::of(&mut check(&desk, &["--report", "junit=work"])).exits(2).says(&["cannot write work"]);
}

#[test]
#[ignore = "slow"]
fn a_minimum_score_decides_the_exit_status() {
    let desk = python_lab();
    desk.write("work/till.py", python_till(&[STACKS_DISCOUNTS]));
    for (least, status) in [("90", 0), ("90.01", 1), ("many", 2), ("NaN", 2)] {
        Ran::of(&mut check(&desk, &["--min-score", least])).exits(status);
    }
    change(&desk, "lab/reference/main.py", &[("print(\"Goodbye.\")", "raise ValueError")]);
    Ran::of(&mut check(&desk, &["--min-score", "0", "--report", "junit=report.xml"])).exits(2);
    assert_eq!(junit_cases(&desk, "report.xml"), json!({ "till.grader.grading": "error" }));
}

#[test]
fn a_lab_that_cannot_be_read_is_a_junit_error() {
    let desk = python_lab();
    desk.write("work/till.py", python_till(&[])).write("lab/secret.toml", "hidden = true\ninput = [4711 0]\n");
    Ran::of(&mut check(&desk, &["--report", "junit=report.xml"])).exits(2);
    assert_eq!(junit_cases(&desk, "report.xml"), json!({ "nimgrade.grader.grading": "error" }));
    assert!(!desk.read("report.xml").contains("4711"));
}

#[test]
fn github_annotates_the_students_line_and_appends_a_summary() {
    let desk = python_lab();
    let source = ending_with("raise NotImplementedError('100% wrong')");
    let line = source.lines().position(|line| line.contains("100% wrong")).unwrap() + 1;
    desk.write("work/a,b.py", source).write("summary.md", "An earlier step\n");
    let ran = Ran::of(check(&desk, &["--format", "github"]).env("GITHUB_STEP_SUMMARY", "summary.md")).exits(1);
    let error = ran.stdout.lines().find(|line| line.starts_with("::error")).unwrap();
    assert!(error.starts_with(&format!("::error file=work/a%2Cb.py,line={line},")), "{error}");
    assert!(error.contains("100%25 wrong") && error.contains("%0A"), "{error}");
    assert!(ran.stdout.ends_with("::Score 0 / 100\n"), "{}", ran.stdout);
    let summary = desk.read("summary.md");
    assert!(
        summary.starts_with("An earlier step\n## Lab till: 0 / 100") && summary.contains("100% wrong"),
        "{summary}"
    );
}

#[test]
fn a_program_cannot_issue_workflow_commands_in_any_format() {
    const FORGED: &str =
        r#""1\n::notice::forged\n  ::notice::forged\r::notice::forged\n##[error]forged\n```\n# forged""#;
    let desk = python_lab();
    let sources = [
        ending_with(&format!("print({FORGED}); print({FORGED}, file=sys.stderr)")),
        ending_with(&format!("raise NotImplementedError({FORGED})")),
        "::notice::forged ##[error]forged\n".to_owned(),
    ];
    for source in sources {
        desk.write("work/##[error]forged.py", source).write("summary.md", "");
        let mut command = check(&desk, &["--format", "github", "--full", "--scenario", "empty-bill"]);
        let formats = ["human", "json", "junit", "gradescope"];
        command.args(formats.map(|format| format!("--report={format}={format}.txt")));
        let ran = Ran::of(command.env("GITHUB_STEP_SUMMARY", "summary.md")).exits(1).says(&["forged"]);
        for log in formats.map(|format| desk.read(&format!("{format}.txt"))).into_iter().chain([ran.stdout, ran.stderr])
        {
            let forged = |line: &str| line.contains("##[") || line.trim_start().starts_with("::notice::");
            assert!(!log.split(['\n', '\r']).any(forged), "{log}");
        }
        let summary = desk.read("summary.md");
        let fence = summary.lines().last().unwrap();
        let (before, inside) = summary.split_once(&format!("\n{fence}text\n")).unwrap();
        assert!(fence.starts_with("```") && !before.contains("forged"), "{summary}");
        assert_eq!(inside.matches(fence).count(), 1, "{summary}");
    }
}

#[test]
fn a_program_is_not_told_of_githubs_command_files() {
    let desk = python_lab();
    let looks = "import os\nassert not any(name.startswith('GITHUB_') for name in os.environ)\n";
    desk.write("work/till.py", looks.to_owned() + &python_till(&[]));
    let args = ["--format", "github", "--scenario", "empty-bill", "--sandbox", "off"];
    Ran::of(check(&desk, &args).env("GITHUB_STEP_SUMMARY", "summary.md").env("GITHUB_ENV", "env")).exits(0);
}

/// Runs the shell steps of a workflow as a runner would, and gives the last one that ran.
/// `values` has what each `${{ expression }}` stands for; any other is empty.
fn run_steps(desk: &Desk, file: &str, values: &[(&str, &str)]) -> Ran {
    let yaml = fs::read_to_string(repo(file)).unwrap();
    let indent = |line: &str| line.len() - line.trim_start().len();
    let _ = fs::remove_dir_all(desk.path(".runner"));
    desk.write(".runner/path", "");
    let (mut variables, mut last) = (Vec::new(), None);
    for (at, line) in yaml.lines().enumerate() {
        if let Some((name, rest)) = line.trim().split_once(": ${{ ") {
            let value = values.iter().find(|(expression, _)| rest.starts_with(&format!("{expression} ")));
            variables.push((name, value.map_or("", |(_, value)| value)));
        } else if ["run: |", "script: |"].contains(&line.trim()) {
            let script: Vec<_> = yaml.lines().skip(at + 1).take_while(|next| indent(next) > indent(line)).collect();
            let (added, path) = (desk.read(".runner/path"), env::var_os("PATH").unwrap());
            let others = env::split_paths(&path).filter(|folder| !folder.join("nimgrade").exists());
            let mut step = desk.command_of("bash", &["-eo", "pipefail", "-c", &script.join("\n")]);
            step.env("PATH", env::join_paths(added.lines().map(Into::into).chain(others)).unwrap());
            // GitLab passes the project's variables to every job.
            step.envs(values.iter().copied().filter(|(name, _)| !name.contains('.'))).envs(variables.drain(..));
            let places = [
                ("RUNNER_TEMP", ".runner"),
                ("GITHUB_PATH", ".runner/path"),
                ("GITHUB_STEP_SUMMARY", ".runner/summary"),
            ];
            step.envs(places.map(|(name, place)| (name, desk.path(place)))).env("GITHUB_WORKSPACE", desk.path(""));
            if last.insert(Ran::of(&mut step)).status != Some(0) {
                break;
            }
        }
    }
    last.expect("the file has no shell step")
}

/// The URL of an archive laid out like a release. It holds a link, which is quicker to pack.
fn release(desk: &Desk) -> String {
    fs::create_dir(desk.path(".release")).unwrap();
    symlink(NIMGRADE, desk.path(".release/nimgrade")).unwrap();
    Ran::of(&mut desk.command_of("tar", &["-czf", ".release/linux.tar.gz", "-C", ".release", "nimgrade"])).exits(0);
    format!("file://{}", desk.path(".release/linux.tar.gz").display())
}

#[test]
fn the_action_installs_a_release_and_passes_its_inputs_on() {
    let desk = python_lab();
    let url = release(&desk);
    desk.write("my work/till.py", python_till(&[STACKS_DISCOUNTS]));
    let inputs = [("inputs.binary", url.as_str()), ("inputs.path", "my work"), ("inputs.lab", "./lab")];
    run_steps(&desk, "action.yml", &inputs).exits(1).says(&["::error file=my work/till.py"]);
    let more = [("inputs.min-score", "90"), ("inputs.junit", "my report.xml")];
    run_steps(&desk, "action.yml", &[&inputs[..], &more].concat()).exits(0);
    assert_eq!(junit_cases(&desk, "my report.xml")["till.score.bills"], "failure");
    assert!(desk.read(".runner/summary").contains("90 / 100"));

    let missing = format!("{url}.missing");
    let ran = run_steps(&desk, "action.yml", &[("inputs.binary", &missing)]).says(&["curl"]);
    assert_ne!(ran.status, Some(0));
}

#[test]
fn the_action_installs_a_zipped_release_too() {
    let desk = Desk::new();
    desk.write("nimgrade", "#!/bin/sh\necho \"unzipped, and asked to $1\"\n");
    Ran::of(&mut desk.command_of("sh", &["-ec", "chmod +x nimgrade; python3 -m zipfile -c release.zip nimgrade"]))
        .exits(0);
    let url = format!("file://{}", desk.path("release.zip").display());
    run_steps(&desk, "action.yml", &[("inputs.binary", &url)]).exits(0).says(&["unzipped, and asked to check"]);
}

#[test]
fn the_github_recipe_passes_the_model_and_annotates_a_compile_error() {
    let desk = Desk::new();
    let url = release(&desk);
    let push = |source: String| {
        run_steps(desk.write("Nim.java", source), "examples/ci/github.yml", &[("vars.NIMGRADE_URL", &url)])
    };
    push(model(&[])).exits(0).says(&["::Score 100 / 100"]);
    push("class Nim {\n int\n}".into()).exits(1).says(&["::error file=Nim.java,line=2,"]);
}

#[test]
fn the_gitlab_recipe_leaves_a_junit_report_whether_it_passes_or_not() {
    let desk = Desk::new();
    let url = release(&desk);
    for (source, status, outcome) in [(model(&[]), 0, ""), ("class Nim {".into(), 1, "failure")] {
        run_steps(desk.write("Nim.java", source), "examples/ci/gitlab.yml", &[("NIMGRADE_URL", &url)]).exits(status);
        assert_eq!(junit_cases(&desk, "nimgrade.xml")["stones.score.play"], outcome);
    }
}

#[test]
fn completions_know_the_commands_and_load_in_bash() {
    let desk = Desk::new();
    for shell in ["zsh", "fish", "powershell", "bash"] {
        desk.write("script", desk.run(&["completions", shell]).exits(0).says(&["gradescope", "min-score"]).stdout);
    }
    let tab = "source ./script; COMP_WORDS=(nimgrade check --wa); COMP_CWORD=2; _nimgrade nimgrade --wa check; echo $COMPREPLY";
    assert_eq!(Ran::of(&mut desk.command_of("bash", &["-c", tab])).exits(0).stdout, "--watch\n");
}

#[test]
fn the_main_commands_have_examples_in_their_help() {
    for command in ["check", "grade", "init", "lab", "gradescope", "completions"] {
        Desk::new().run(&[command, "--help"]).exits(0).says(&["Example", &format!("nimgrade {command} ")]);
    }
}

const JAVA_CHECK: [&str; 6] = ["check", "work", "--lab", "./lab", "--scenario", "empty-bill"];

fn java_desk() -> Desk {
    let desk = Desk::new();
    copy(&desk, "examples/till", "lab");
    desk.write("work/Till.java", java_till(&[]));
    desk
}

#[test]
#[ignore = "slow"]
fn java_is_graded_with_a_missing_or_read_only_home_and_cache() {
    let desk = java_desk();
    // The build folder may be closed to other users.
    Ran::of(&mut desk.command_of("cp", &[NIMGRADE, "nimgrade"])).exits(0);
    fs::create_dir(desk.path("closed")).unwrap();
    fs::set_permissions(desk.path("closed"), Permissions::from_mode(0o555)).unwrap();
    for (home, cache) in [("missing", None), ("closed", Some("closed"))] {
        let mut command = unprivileged(&desk, desk.command_of(desk.path("nimgrade"), &JAVA_CHECK));
        command.env("HOME", desk.path(home)).envs(cache.map(|cache| ("NIMGRADE_CACHE", desk.path(cache))));
        Ran::of(&mut command).exits(0);
    }
    assert!(!desk.path("missing").exists() && desk.snapshot("closed").is_empty());
}

#[test]
#[ignore = "slow"]
fn two_first_runs_at_once_share_one_cache() {
    let desk = java_desk();
    fs::set_permissions(desk.path(""), Permissions::from_mode(0o755)).unwrap();
    let run = || Ran::of(desk.command(&JAVA_CHECK).env("NIMGRADE_CACHE", desk.path("cache"))).exits(0);
    thread::scope(|scope| {
        scope.spawn(run);
        run();
    });
    let entries = fs::read_dir(desk.path("cache")).unwrap().map(|entry| entry.unwrap().path());
    let folders: Vec<_> = entries.filter(|path| path.is_dir()).collect();
    assert!(folders.len() == 1 && !folders[0].to_string_lossy().ends_with("unfinished"), "{folders:?}");
}
