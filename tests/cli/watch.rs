//! `check --watch`, driven by saving files as editors do.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{fs, thread};

use serde_json::Value;

use crate::own_labs::{MISCOUNTS, copy, java_till, python_lab, python_till};
use crate::support::{Desk, Ran, assert_faults};

/// Only so that a lost save fails the test instead of hanging it.
const PATIENCE: Duration = Duration::from_secs(180);

struct Watch {
    child: Child,
    lines: Receiver<String>,
}

impl Watch {
    fn start(desk: &Desk, args: &[&str]) -> Self {
        let mut command = desk.command(&[&["check", "--watch", "--lab", "./lab"], args].concat());
        let mut child = command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn().unwrap();
        let (stdout, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), mpsc::channel());
        thread::spawn(move || stdout.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { child, lines }
    }

    #[track_caller]
    fn line(&self) -> String {
        self.lines.recv_timeout(PATIENCE).expect("no result came")
    }

    /// Reads the next report, which must hold each text.
    #[track_caller]
    fn shows(&self, texts: &[&str]) -> String {
        let mut report = String::new();
        while !report.contains("Watching for saves") {
            report += &(self.line() + "\n");
        }
        assert!(texts.iter().all(|text| report.contains(text)), "{texts:?} are not all in:\n{report}");
        report
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn save_by_rename(desk: &Desk, name: &str, source: String) {
    let draft = format!("{name}.tmp");
    fs::rename(desk.write(&draft, source).path(&draft), desk.path(name)).unwrap();
}

#[test]
#[ignore = "slow"]
fn each_save_says_what_was_fixed_and_what_broke() {
    const FILE: &str = "work/Till.java";
    let desk = Desk::new();
    copy(&desk, "examples/till", "lab");
    let miscounts = ("+ items)", "+ (items + 1))");
    let mut watch = Watch::start(desk.write(FILE, java_till(&[miscounts])), &["work"]);
    watch.shows(&["wrong-value"]);

    save_by_rename(&desk, FILE, java_till(&[("\"Items: \"", "\"items: \"")]));
    watch.shows(&["Fixed: wrong-value.", "Broke: format."]);

    // As vim saves: the old file is moved away first.
    fs::rename(desk.path(FILE), desk.path("work/Till.java~")).unwrap();
    save_by_rename(&desk, FILE, "class Till {".into());
    assert!(!watch.shows(&["Broke: compile-error."]).contains("Fixed"));

    save_by_rename(&desk, FILE, java_till(&[]));
    watch.shows(&["Fixed: compile-error.", "→ 100."]);

    Ran::of(&mut desk.command_of("sh", &["-c", &format!("kill -INT {}", watch.child.id())])).exits(0);
    assert_eq!(watch.child.wait().unwrap().code(), Some(130));
}

#[test]
fn a_single_file_is_followed_through_renames_and_writes_in_place() {
    let desk = python_lab();
    desk.write("till.py", python_till(&[]));
    let args = ["till.py", "--scenario", "empty-bill", "--format", "json", "--report", "junit=report.xml"];
    let watch = Watch::start(&desk, &args);
    let next = || serde_json::from_str::<Value>(&watch.line()).unwrap();
    assert_faults(&next(), &[]);
    // Neither the report nor an unchanged source is a reason to check again.
    save_by_rename(&desk, "till.py", python_till(&[]));
    save_by_rename(&desk, "till.py", python_till(&[MISCOUNTS]));
    assert_faults(&next(), &["wrong-value"]);

    let mut file = fs::OpenOptions::new().append(true).open(desk.path("till.py")).unwrap();
    std::io::Write::write_all(&mut file, b"def (\n").unwrap();
    assert_faults(&next(), &["compile-error"]);
}
