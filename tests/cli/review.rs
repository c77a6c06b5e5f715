//! `nimgrade review` over HTTP. .ci/review.mjs uses its pages in a browser.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::json;

use crate::programs::{C, c_with_a_slip};
use crate::support::{ACCEPTS_OVERDRAW, Desk, edit, model};

pub struct App {
    process: Child,
    host: String,
    token: String,
}

impl App {
    pub fn start(desk: &Desk, grader: &str) -> Self {
        let mut command = desk.command(&["review", "out", "--no-open", "--as", grader]);
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let address = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let ["http:", "", host, token, ""] = address.split('/').collect::<Vec<_>>()[..] else { panic!("{address}") };
        assert!(host.starts_with("127.0.0.1:") && token.len() == 32, "{address}");
        Self { process, host: host.to_owned(), token: token.to_owned() }
    }

    /// The status, and the whole response.
    fn ask(&self, request: &str, headers: &str, body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let length = body.len();
        write!(stream, "{request} HTTP/1.1\r\n{headers}Connection: close\r\nContent-Length: {length}\r\n\r\n{body}")
            .unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        (response[9..12].parse().unwrap(), response)
    }

    pub fn get(&self, page: &str) -> (u16, String) {
        self.ask(&format!("GET /{}/{page}", self.token), &format!("Host: {}\r\n", self.host), "")
    }

    pub fn revision(&self) -> String {
        self.get("").1.split_once("data-revision=\"").unwrap().1.split('"').next().unwrap().to_owned()
    }

    pub fn post(&self, action: &str, fields: &[(&str, &str)]) -> (u16, String) {
        self.ask(
            &format!("POST /{}/{action}", self.token),
            &format!("Host: {}\r\n", self.host),
            &json!(fields).to_string(),
        )
    }

    /// Sends a form from a fresh page.
    pub fn decide(&self, fields: &[(&str, &str)]) -> (u16, String) {
        self.post("decide", &[&[("revision", &*self.revision())], fields].concat())
    }

    /// Returns what the app says.
    #[track_caller]
    pub fn saves(&self, fields: &[(&str, &str)]) -> String {
        let (status, said) = self.decide(fields);
        assert_eq!(status, 200, "{fields:?}: {said}");
        said
    }

    #[track_caller]
    pub fn refuses(&self, fields: &[(&str, &str)], why: &str) {
        let (status, said) = self.decide(fields);
        assert!(status == 422 && said.contains(why), "{fields:?}: {said}");
    }

    /// Presses the key for undo. `None` if the page has none.
    pub fn undo(&self) -> Option<(u16, String)> {
        let page = self.get("").1;
        let id = page.split_once("name=\"undo\" value=\"")?.1.split('"').next().unwrap();
        Some(self.decide(&[("undo", id), ("last", "1")]))
    }

    /// The body of a page or a report.
    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        let (status, response) = self.get(name);
        assert_eq!(status, 200, "{response}");
        response.split_once("\r\n\r\n").unwrap().1.to_owned()
    }

    /// Such as `41=100` or `42=review`, from grades.csv.
    pub fn scores(&self) -> Vec<String> {
        let grades = self.read("grades.csv");
        let rows = csv::Reader::from_reader(grades.as_bytes()).into_records().map(Result::unwrap);
        rows.map(|row| format!("{}={}", &row[0], if row[3].is_empty() { &row[2] } else { &row[3] })).collect()
    }

    fn set_score(&self, revision: &str, points: &str) -> (u16, String) {
        self.post("decide", &[("revision", revision), ("student", "s1"), ("topic", "score"), ("points", points)])
    }
}

/// On Unix this is `kill -9`.
impl Drop for App {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

/// `s1` awaits review.
fn graded() -> Desk {
    let desk = Desk::new();
    desk.small_lab().write("class/s1/lab.zip", "broken").grade("class", &[]).exits(0);
    desk
}

#[test]
fn only_the_printed_address_is_answered_and_no_path_leads_to_a_file() {
    let desk = graded();
    let app = App::start(&desk, "a");
    let (App { host, token, .. }, port) = (&app, app.host.rsplit(':').next().unwrap());
    let own = format!("Host: {host}\r\n");
    for (request, headers) in [
        ("GET /".to_owned(), own.clone()),
        (format!("GET /{}/grades.csv", "0".repeat(32)), own.clone()),
        (format!("GET /{token}/"), format!("Host: course.example:{port}\r\n")),
        (format!("POST /{token}/regrade"), format!("{own}Origin: http://course.example\r\n")),
        (format!("POST /{token}/regrade"), format!("{own}Origin: null\r\n")),
        (format!("POST /{token}/regrade"), format!("{own}Origin: http://127.0.0.1:1\r\n")),
    ] {
        assert_eq!(app.ask(&request, &headers, "").0, 403, "{request} {headers}");
    }
    for page in
        ["adjustments.csv", "feedback/s1.html", "../lab/lab.toml", "%2e%2e%2flab%2flab.toml", "student?id=../s1"]
    {
        assert_eq!(app.get(page).0, 404, "{page}");
    }
    let (status, page) = app.get("student?id=s1");
    assert!(status == 200 && page.contains("default-src 'none'") && page.contains("lab.zip"), "{page}");
    assert_eq!(app.ask(&format!("POST /{token}/decide"), &own, "{").0, 422);
    desk.run(&["review", "out", "--port", port]).exits(2).says(&["cannot listen on port", "--port"]);
    desk.run(&["review", "class"]).exits(2).says(&["class holds no class", "nimgrade grade"]);
}

#[test]
fn a_decision_survives_a_kill_and_another_lab_and_no_tab_overwrites_it_unseen() {
    let desk = graded();
    let (app, adjustments) = (App::start(&desk, "a"), desk.bytes("out/adjustments.csv"));
    let first = app.revision();
    assert_eq!(app.set_score(&first, "many").0, 422);
    assert_eq!(app.set_score(&first, "42,5").0, 200);
    let (status, said) = app.set_score(&first, "7");
    assert!(status == 409 && said.contains("a has decided on the program's score: 42.5 points"), "{said}");
    assert!(app.get("grades.csv").1.contains("s1,,graded,42.5,"));
    assert_eq!(app.set_score(&app.revision(), "7").0, 200);
    drop(app);

    desk.run(&["grade", "class", "--lab", "matches", "--out", "out"]).exits(0).says(&["1 to review"]);
    desk.grade("class", &[]).exits(0).says(&["s1: from no score to 7. The program's score is set to 7"]);
    assert_eq!(desk.bytes("out/adjustments.csv"), adjustments);
    desk.write("out/adjustments.csv", "id,add\ns1,2\n")
        .grade("class", &[])
        .exits(0)
        .says(&["from 7 to 9. adjustments.csv"]);
}

#[test]
#[ignore = "slow"]
fn an_edit_is_not_applied_to_a_later_hand_in() {
    let desk = Desk::new();
    desk.small_lab().write("class/s1/nim.txt", C).grade("class", &[]).exits(0).says(&["1 to review"]);
    let app = App::start(&desk, "a");
    let revision = app.revision();
    let save = |path| {
        let edit = [("topic", "edit"), ("path", path), ("contents", C), ("points", "5")];
        app.post("decide", &[&[("revision", revision.as_str()), ("student", "s1")], &edit[..]].concat()).0
    };
    assert_eq!([save("../nim.c"), save("nim.c")], [422, 200]);
    drop(app);
    desk.grade("class", &[]).exits(0).says(&["An edited copy is graded (-5)"]);
    let edited = desk.results()["s1"]["score"].as_f64().unwrap();
    desk.write("class/s1/nim.c", C).grade("class", &[]).exits(0).says(&["has changed since a decision"]);
    let waiting = &desk.results()["s1"];
    assert_eq!((waiting["score"].as_f64(), waiting["provisional_score"].as_f64()), (None, Some(edited + 5.0)));
}

fn c_without_a_semicolon() -> String {
    edit(&c_with_a_slip(), &[("int answer;", "int answer")])
}

#[test]
#[ignore = "slow"]
fn a_near_miss_is_in_the_queue_with_its_score_until_somebody_decides() {
    let desk = Desk::new();
    desk.small_lab().write("class/s1/nim.c", c_without_a_semicolon()).write("class/s2/nim.c", c_without_a_semicolon());
    desk.grade("class", &[]).exits(0).says(&["2 graded"]);
    let before = desk.results();
    let app = App::start(&desk, "a");
    let decide = |fields: &[(&str, &str)]| app.post("decide", &[&[("revision", &*app.revision())], fields].concat()).0;
    assert!(app.get("").1.contains("With 1 edit the program scores"));
    let page = app.get("student?id=s1&task=near-miss").1;
    assert!(page.split_once("id=\"as-mended\"").unwrap().1.split("</form>").next().unwrap().contains("int answer;"));
    let (copy, why) = (c_with_a_slip(), "The program did not compile as it was handed in.");
    let mend = [("topic", "edit"), ("path", "nim.c"), ("contents", &copy), ("points", "7"), ("text", why)];
    assert_eq!(decide(&[&[("student", "s1")], &mend[..]].concat()), 200);
    assert!(app.get("student?id=s2&task=near-miss").1.contains("name=\"points\" inputmode=\"decimal\" value=\"7\""));
    assert_eq!(decide(&[("student", "s2"), ("topic", "near-miss")]), 200);
    assert!(app.get("").1.contains("Nothing needs you"));
    drop(app);
    desk.grade("class", &[]).exits(0);
    assert_eq!(
        desk.results()["s1"]["score"].as_f64(),
        before["s1"]["mended"]["score"].as_f64().map(|score| score - 7.0)
    );
    assert_eq!(desk.results()["s2"]["score"], before["s2"]["score"]);
}

#[cfg(unix)]
#[test]
fn ctrl_c_finishes_the_reports() {
    let desk = Desk::new();
    desk.small_lab().write("class/s1/nim.c", C).write("class/s2/nim.c", C).grade("class", &[]).exits(0);
    let mut app = App::start(&desk, "a");
    assert_eq!(app.set_score(&app.revision(), "12").0, 200);
    assert!(desk.command_of("sh", &["-c", &format!("kill -INT {}", app.process.id())]).status().unwrap().success());
    assert_eq!(app.process.wait().unwrap().code(), Some(130));
    assert_eq!(desk.results()["s1"]["score"], 12);
}

#[test]
fn a_run_is_played_with_the_arguments_and_files_of_its_replay() {
    let desk = Desk::new();
    let lab = "version = 1\nname = 'show'\nlanguages = ['python']\n[console]\n[[rubric]]\nname = 'all'\npoints = 1\nchecks = { output = 1 }";
    desk.write("lab/lab.toml", lab).write("lab/one.files/data.txt", "given");
    desk.write("lab/one.toml", "args = ['data.txt']\ninput = ['x']\noutput = \"given\\n\"\nhidden = true");
    desk.write("class/s1/main.py", "import sys\nprint(open(sys.argv[1]).read())\nprint(input() * 2)");
    desk.grade("class", &[]).exits(0);
    let (status, said) =
        App::start(&desk, "a").post("play", &[("student", "s1"), ("replay", "0::@one"), ("line", "ab")]);
    assert!(status == 200 && said.contains(r#""printed":["given\n","abab\n"]"#) && said.contains("ended"), "{said}");
}

#[test]
#[ignore = "slow"]
fn new_prices_run_no_program_and_give_what_a_fresh_run_gives() {
    let desk = Desk::new();
    desk.small_lab().write("class/s1/nim.c", c_with_a_slip()).write("class/s2/lab.zip", "broken");
    desk.write("class/s4/nim.c", c_without_a_semicolon());
    desk.write("lab/lab.toml", desk.read("lab/lab.toml") + "price_per_edit = 5\n");
    desk.write("class/s3/Nim.java", model(&[ACCEPTS_OVERDRAW, ("userWins", "u"), ("You win.", "You won")]));
    desk.grade("class", &[]).exits(0);
    let prices =
        [("points = 25", "points = 33.3"), ("overdraw = 5", "overdraw = 7"), ("most_lost = 12", "most_lost = 0.3")];
    desk.write("lab/lab.toml", edit(&desk.read("lab/lab.toml"), &prices));
    desk.grade("class", &[]).exits(0).says(&[
        "4 unchanged",
        "s3: from",
        "The rubric's points have changed. accepts-overdraw costs",
    ]);
    let untimed =
        || desk.results().into_values().map(|mut result| (result["timing"].take(), result).1).collect::<Vec<_>>();
    let repriced = untimed();
    std::fs::remove_dir_all(desk.path("out")).unwrap();
    desk.grade("class", &[]).exits(0).says(&["3 graded, 1 to review."]);
    assert_eq!(repriced, untimed());
}

#[test]
fn grade_lists_a_renamed_copy_and_takes_nothing_off() {
    let desk = Desk::new();
    desk.small_lab()
        .write("class/s1/nim.c", C)
        .write("class/s2/nim.c", edit(C, &[("main(void)", "main(void) /* mine */")]).replace("piles", "heaps"));
    desk.write("class/s3/Nim.java", "class Nim { int x = }")
        .grade("class", &[])
        .exits(0)
        .says(&["1 pair of similar programs"]);
    let results: serde_json::Value = serde_json::from_slice(&desk.bytes("out/results.json")).unwrap();
    assert_eq!(results["similar"], json!([{ "ids": ["s1", "s2"], "percent": 100 }]));
    assert_eq!(desk.results()["s1"]["score"], desk.results()["s2"]["score"]);
    assert!(desk.read("out/instructor/pair+1.html").contains("<tr class=\"shared\">"));
}
