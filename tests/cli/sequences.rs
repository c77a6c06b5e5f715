//! Random sequences of decisions, undos, resubmissions, lab changes and restarts, against a model of the grade.

use std::collections::BTreeMap;

use crate::eggs::{self, RIGHT, WRONG, add_to_lab, attempt, change_lab};
use crate::review::App;
use crate::support::Desk;

const SEEDS: u64 = 4;
const STEPS: usize = 40;
const STUDENTS: [&str; 2] = ["1", "2"];
const ARGS: [&str; 4] = ["--due", "2026-02-03 23:59", "--gradebook", "export.csv"];
const DUE_DAY: u32 = 3;
const PERCENT_PER_DAY: f64 = 5.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Topic {
    Score,
    Comment,
    DaysLate,
}

/// With what its author saw.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Decision {
    points: f64,
    day: u32,
    most: f64,
}

#[derive(Default)]
struct Student {
    /// Of the latest attempt. Every attempt is late, so that one counts.
    day: u32,
    is_right: bool,
    decisions: BTreeMap<Topic, Decision>,
    /// In adjustments.csv, as `add`.
    row: Option<Decision>,
}

struct Model {
    most: f64,
    students: [Student; 2],
    /// What each undo brings back, the last first.
    undos: Vec<(usize, Topic, Option<Decision>)>,
}

impl Model {
    /// `None` while the student waits.
    fn grade(&self, student: &Student) -> Option<f64> {
        let is_stale = |decision: &Decision| {
            decision.day != student.day || (decision.points.abs() > self.most && decision.most > self.most)
        };
        if student.decisions.values().chain(&student.row).any(is_stale) {
            return None;
        }

        let decided = |topic| student.decisions.get(&topic).map(|decision| decision.points);
        let program = decided(Topic::Score).unwrap_or(if student.is_right { self.most } else { 0.0 });
        let commented = (program + decided(Topic::Comment).unwrap_or(0.0)).max(0.0);
        let days = decided(Topic::DaysLate).unwrap_or(f64::from(student.day - DUE_DAY));
        let charged = (commented - self.most * days * PERCENT_PER_DAY / 100.0).max(0.0);
        Some((charged + student.row.map_or(0.0, |row| row.points)).max(0.0))
    }
}

struct Course {
    desk: Desk,
    app: Option<App>,
    model: Model,
    random: fastrand::Rng,
    log: Vec<String>,
}

impl Course {
    fn new(seed: u64) -> Self {
        let desk = eggs::desk(&[(&attempt("1", 4), RIGHT), (&attempt("2", 4), WRONG)]);
        add_to_lab(&desk, &format!("[late]\npercent = {PERCENT_PER_DAY}\n"));
        let header = "Username,Last Name,First Name,Eggs Points Grade <Numeric MaxPoints:200>,End-of-Line Indicator";
        desk.write("export.csv", format!("{header}\n#s1,1,Student,,#\n#s2,2,Student,,#\n"));
        let students = [true, false].map(|is_right| Student { day: 4, is_right, ..Student::default() });
        let model = Model { most: 100.0, students, undos: Vec::new() };
        let mut course = Self { desk, app: None, model, random: fastrand::Rng::with_seed(seed), log: Vec::new() };
        course.restart();
        course
    }

    fn app(&self) -> &App {
        self.app.as_ref().unwrap()
    }

    fn step(&mut self) {
        let at = self.random.usize(..STUDENTS.len());
        match self.random.u32(..12) {
            0..=4 => self.decide(at),
            5 | 6 => self.undo(),
            7 => self.resubmit(at),
            8 => self.adjust(at),
            9 => self.change_points(),
            10 => self.withdraw_all(at),
            _ => self.restart(),
        }
    }

    fn decide(&mut self, at: usize) {
        let most = self.model.most;
        let (topic, points) = match self.random.u32(..3) {
            0 => (Topic::Score, f64::from(self.random.u32(..=10)) * most / 10.0),
            1 => (Topic::Comment, -f64::from(self.random.u32(1..=7)) * most / 10.0),
            _ => (Topic::DaysLate, f64::from(self.random.u32(..4))),
        };
        self.save(at, topic, Some(Decision { points, day: self.model.students[at].day, most }));
    }

    fn withdraw_all(&mut self, at: usize) {
        for topic in self.model.students[at].decisions.clone().into_keys() {
            self.save(at, topic, None);
        }
    }

    fn save(&mut self, at: usize, topic: Topic, decision: Option<Decision>) {
        self.log.push(format!("{topic:?} of {}: {decision:?}", STUDENTS[at]));
        let name = ["score", "comment", "days-late"][topic as usize];
        let (field, value) = decision.map_or(("withdraw", 1.0), |decision| ("points", decision.points));
        let said = self.app().saves(&[
            ("student", STUDENTS[at]),
            ("topic", name),
            ("text", "Seen."),
            (field, &value.to_string()),
        ]);

        let earlier = self.set(at, topic, decision);
        let is_the_same = earlier.zip(decision).is_some_and(|(a, b)| (a.points, a.day) == (b.points, b.day));
        if said.contains("Saved already") {
            assert!(is_the_same, "{:#?}", self.log);
        } else {
            self.model.undos.push((at, topic, earlier));
        }
    }

    fn set(&mut self, at: usize, topic: Topic, decision: Option<Decision>) -> Option<Decision> {
        let decisions = &mut self.model.students[at].decisions;
        let earlier = decisions.remove(&topic);
        decisions.extend(decision.map(|decision| (topic, decision)));
        earlier
    }

    fn undo(&mut self) {
        self.log.push("undo".to_owned());
        let (answer, undone) = (self.app().undo(), self.model.undos.pop());
        assert_eq!(answer.as_ref().map(|(status, _)| *status), undone.map(|_| 200), "{answer:?} after {:#?}", self.log);
        if let Some((at, topic, earlier)) = undone {
            self.set(at, topic, earlier);
        }
    }

    fn resubmit(&mut self, at: usize) {
        let student = &mut self.model.students[at];
        (student.day, student.is_right) = (student.day + 1, self.random.bool());
        self.log.push(format!("{} hands in on day {}, right: {}", STUDENTS[at], student.day, student.is_right));
        let path = format!("class/{}", attempt(STUDENTS[at], student.day));
        self.desk.write(&path, if student.is_right { RIGHT } else { WRONG });
        self.regrade();
    }

    fn adjust(&mut self, at: usize) {
        let student = &mut self.model.students[at];
        // Each row differs from the last, since an edit is what confirms a row.
        let row = Decision { points: self.log.len() as f64 + 1.0, day: student.day, most: self.model.most };
        student.row = self.random.bool().then_some(row);
        self.log.push(format!("row of {}: {:?}", STUDENTS[at], student.row));

        let rows = STUDENTS.iter().zip(&self.model.students);
        let rows: String = rows.filter_map(|(id, student)| Some(format!("{id},{}\n", student.row?.points))).collect();
        self.desk.write("out/adjustments.csv", format!("id,add\n{rows}"));
    }

    fn change_points(&mut self) {
        let most = if self.model.most == 100.0 { 40.0 } else { 100.0 };
        self.log.push(format!("the lab has {most} points"));
        change_lab(&self.desk, &format!("points = {}", self.model.most), &format!("points = {most}"));
        self.model.most = most;
        self.regrade();
    }

    fn regrade(&mut self) {
        if self.random.bool() {
            assert_eq!(self.app().post("regrade", &[]).0, 200);
        } else {
            self.restart();
        }
    }

    fn restart(&mut self) {
        self.log.push("kill, grade and restart".to_owned());
        self.app = None;
        self.desk.grade("class", &ARGS).exits(0);
        self.app = Some(App::start(&self.desk, "a"));
    }

    /// grades.csv, the upload, results.json, the student's page and the queue all give the model's grade.
    fn check(&self) {
        let (app, log) = (self.app(), &self.log);
        let (scores, upload) = (app.scores(), app.read("gradebook-upload.csv"));
        let grades = self.model.students.each_ref().map(|student| self.model.grade(student));
        for (at, (id, grade)) in STUDENTS.iter().zip(grades).enumerate() {
            let spelled = grade.map_or("review".to_owned(), |grade| grade.to_string());
            assert_eq!(scores[at], format!("{id}={spelled}"), "{log:#?}");
            assert_eq!(self.desk.results()[*id]["score"].as_f64(), grade, "{log:#?}");

            let row = upload.lines().find_map(|line| line.strip_prefix(&format!("#s{id},")));
            let expected = grade.map(|grade| format!("{},#", grade * 200.0 / self.model.most));
            assert_eq!(row, expected.as_deref(), "{log:#?}");

            let page = app.read(&format!("student?id={id}"));
            let shown = if grade.is_some() { format!("id=\"score\">{spelled} <") } else { "id=\"task-stale\"".into() };
            assert!(page.contains(&shown), "{shown} after {log:#?}");
        }
        assert_eq!(app.read("").contains("Nothing needs you"), !grades.contains(&None), "{log:#?}");
    }
}

#[test]
#[ignore = "slow"]
fn every_order_of_actions_gives_the_grade_of_the_model() {
    for seed in 0..SEEDS {
        let mut course = Course::new(seed);
        for _ in 0..STEPS {
            course.step();
            course.check();
        }
    }
}
