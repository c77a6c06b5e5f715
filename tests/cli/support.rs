//! Helpers that drive the real binaries in a temporary folder.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;
use walkdir::WalkDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

pub const NIMGRADE: &str = env!("CARGO_BIN_EXE_nimgrade");
pub const REFERENCE: &str = env!("CARGO_BIN_EXE_nim-reference");

/// Just enough scenarios of `stones` for a correct program to earn every point.
pub const FEW_SCENARIOS: [&str; 5] =
    ["figure-1-1", "overdraw-pile-0", "pile-too-high", "take-zero-pile-0", "replay-mixed-winners"];

/// For the end of a lab.toml, in tests of other things than suspects.
const NO_SUSPECTS: &str = "\n[hints]\nsuspects = false\n";

pub const MAIN: &str = "public static void main(String[] args) {";

/// An edit that gives the model solution one fault.
pub const ACCEPTS_OVERDRAW: (&str, &str) = ("count > piles[pile]", "count > piles[pile] + 1");

/// Says what a test has to leave out here. Unlike `eprintln!`, this shows although the test passes.
#[cfg(target_os = "linux")]
pub fn cannot_run(what: &str, why: &str) {
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    let _ = writeln!(std::io::stderr(), "NOT RUN in {test}: {what}, since {why}");
}

pub fn repo(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Panics if an edit finds nothing to replace, so that no test checks the wrong program.
#[track_caller]
pub fn edit(text: &str, edits: &[(&str, &str)]) -> String {
    let mut text = text.to_owned();
    for (from, to) in edits {
        assert!(text.contains(from), "there is no `{from}` to replace in:\n{text}");
        text = text.replace(from, to);
    }
    text
}

/// The Java model solution of `stones`, edited.
#[track_caller]
pub fn model(edits: &[(&str, &str)]) -> String {
    edit(&fs::read_to_string(repo("reference/java/stones/Nim.java")).unwrap(), edits)
}

/// The model solution, with `statements` run before anything else.
pub fn model_starting_with(statements: &str) -> String {
    model(&[(MAIN, &format!("public static void main(String[] args) throws Exception {{ {statements}"))])
}

pub fn zip(entries: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        zip.start_file(name.as_ref(), SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Little-endian with a byte-order mark, as Windows writes it.
pub fn utf16(text: &str) -> Vec<u8> {
    [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
}

/// Only for the characters that Windows-1252 shares with Latin-1.
pub fn windows_1252(text: &str) -> Vec<u8> {
    text.chars().map(|c| u8::try_from(c).unwrap()).collect()
}

/// A temporary folder that commands run in. Every path is relative to it.
pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
        self
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    #[track_caller]
    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|error| panic!("cannot read {name}: {error}"))
    }

    /// Everything below a folder, with the contents of its files.
    pub fn snapshot(&self, folder: &str) -> BTreeMap<PathBuf, Vec<u8>> {
        let root = self.path(folder);
        let entries = WalkDir::new(&root).min_depth(1).into_iter().map(Result::unwrap);
        entries
            .map(|entry| (entry.path().strip_prefix(&root).unwrap().into(), fs::read(entry.path()).unwrap_or_default()))
            .collect()
    }

    /// Copies `stones` to `./lab` with only these scenarios, no generated runs, and `edits` to lab.toml.
    #[track_caller]
    pub fn lab(&self, scenarios: &[&str], edits: &[(&str, &str)]) -> &Self {
        let original = |name: &str| fs::read_to_string(repo(&format!("scenarios/stones/{name}.toml"))).unwrap();
        for name in scenarios {
            self.write(&format!("lab/{name}.toml"), original(name));
        }
        let small = edit(&original("lab"), &[("runs = 200", "runs = 0"), ("process_runs = 20", "process_runs = 0")]);
        self.write("lab/lab.toml", edit(&(small + NO_SUSPECTS), edits))
    }

    /// Spares `./lab` the search for suspects, which takes longer than the grading.
    pub fn without_suspects(&self) -> &Self {
        self.write("lab/lab.toml", self.read("lab/lab.toml") + NO_SUSPECTS)
    }

    /// `./lab` with [`FEW_SCENARIOS`], accepting Java, Python and C.
    pub fn small_lab(&self) -> &Self {
        self.lab(&FEW_SCENARIOS, &[(r#"["java"]"#, r#"["java", "python", "c"]"#)])
    }

    /// Builds `./container`, which runs its arguments without Landlock or user namespaces.
    #[cfg(target_os = "linux")]
    pub fn bare_container(&self) {
        let source = repo("tests/fixtures/bare_container.c");
        Ran::of(&mut self.command_of("cc", &[source.to_str().unwrap(), "-o", "container"])).exits(0);
    }

    pub fn command(&self, args: &[&str]) -> Command {
        self.command_of(NIMGRADE, args)
    }

    /// Any program, without the settings that would change what nimgrade prints.
    pub fn command_of(&self, program: impl AsRef<Path>, args: &[&str]) -> Command {
        let mut command = Command::new(program.as_ref());
        command.args(args).current_dir(self.0.path());
        for name in ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "GITHUB_ACTIONS", "GITHUB_STEP_SUMMARY"] {
            command.env_remove(name);
        }
        command
    }

    pub fn run(&self, args: &[&str]) -> Ran {
        Ran::of(&mut self.command(args))
    }

    /// The result of `check --format json ARGS`.
    #[track_caller]
    pub fn check(&self, args: &[&str]) -> Value {
        self.run(&[&["check", "--format", "json"], args].concat()).json()
    }

    /// Runs `grade SUBMISSIONS --lab ./lab --out out ARGS`.
    pub fn grade(&self, submissions: &str, args: &[&str]) -> Ran {
        self.run(&[&["grade", submissions, "--lab", "./lab", "--out", "out"], args].concat())
    }

    /// The submissions of out/results.json, by id.
    #[track_caller]
    pub fn results(&self) -> BTreeMap<String, Value> {
        let results: Value = serde_json::from_slice(&self.bytes("out/results.json")).unwrap();
        let submissions = results["submissions"].as_array().unwrap();
        submissions.iter().map(|result| (result["id"].as_str().unwrap().to_owned(), result.clone())).collect()
    }
}

/// The results of `./class` on `./lab`, with every point accounted for.
#[track_caller]
pub fn graded(desk: &Desk) -> BTreeMap<String, Value> {
    desk.grade("class", &[]).exits(0);
    let results = desk.results();
    results.values().for_each(assert_accounted_for);
    results
}

/// A finished command.
#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code(), stdout, stderr }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    /// Each text is on standard output or standard error, however the lines were wrapped.
    #[track_caller]
    pub fn says(self, texts: &[&str]) -> Self {
        let unwrapped = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        let said = format!("{}\n{}", self.stdout, self.stderr);
        for text in texts {
            assert!(unwrapped(&said).contains(&unwrapped(text)), "`{text}` is not in:\n{said}");
        }
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        let Ok(value) = serde_json::from_str(&self.stdout) else { panic!("no JSON was printed: {self:#?}") };
        value
    }
}

/// The distinct fault codes of a result, sorted, without those of style.
pub fn faults(result: &Value) -> Vec<&str> {
    let findings = result["findings"].as_array().unwrap().iter().filter(|finding| finding["severity"] == "fault");
    let mut codes: Vec<_> = findings.map(|finding| finding["code"].as_str().unwrap()).collect();
    codes.retain(|code| !code.starts_with("style-"));
    codes.sort_unstable();
    codes.dedup();
    codes
}

#[track_caller]
pub fn finding<'a>(result: &'a Value, code: &str) -> &'a Value {
    let found = result["findings"].as_array().unwrap().iter().find(|finding| finding["code"] == code);
    found.unwrap_or_else(|| panic!("there is no {code} in {result:#}"))
}

#[track_caller]
pub fn category<'a>(result: &'a Value, name: &str) -> &'a Value {
    let found = result["categories"].as_array().unwrap().iter().find(|category| category["name"] == name);
    found.unwrap_or_else(|| panic!("there is no {name} in {result:#}"))
}

/// The program was played, and has exactly these faults beside those of style.
#[track_caller]
pub fn assert_faults(result: &Value, codes: &[&str]) {
    assert_eq!(result["status"], "graded", "{result:#}");
    assert_eq!(faults(result), codes, "{result:#}");
    assert!(!codes.is_empty() || result["runs"].as_u64() > Some(0), "{result:#}");
}

/// As [`assert_faults`], for a program whose every run may fail alike, which is a question.
#[track_caller]
pub fn assert_shows(result: &Value, codes: &[&str]) {
    if result["status"] == "review" && !codes.is_empty() {
        let reason = result["reason"].as_str().unwrap();
        assert!(reason.starts_with("Every run fails") || reason.contains("sandbox refuses"), "{result:#}");
        assert_eq!(faults(result), codes, "{result:#}");
    } else {
        assert_faults(result, codes);
    }
}

/// The costs of the faults, with any open points, are all the points that were lost.
#[track_caller]
pub fn assert_accounted_for(result: &Value) {
    let hundredths = |points: &Value| (points.as_f64().unwrap_or(0.0) * 100.0).round() as i64;
    let list = |key: &str| result[key].as_array().unwrap().iter();
    let checked = list("categories").filter(|category| category["checked"] == true);
    let lost: i64 = checked.map(|category| hundredths(&category["max_score"]) - hundredths(&category["score"])).sum();
    let costs: i64 = list("findings").map(|finding| hundredths(&finding["cost"])).sum();
    let is_priced = list("findings").all(|finding| finding["cost"].is_number() == (finding["severity"] == "fault"));
    let is_open = list("findings").any(|finding| finding["code"] == "unreadable");
    assert!(is_priced && lost == costs + if is_open { hundredths(&result["open_points"]) } else { 0 }, "{result:#}");
    if result["status"] == "review" {
        assert!(
            result["provisional_score"].is_number() && result["reason"].as_str().unwrap().ends_with('?'),
            "{result:#}"
        );
    }
}
