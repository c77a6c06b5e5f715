//! The referee against a purse written in Rust, with one quirk at a time.

use std::collections::BTreeMap;

use anyhow::{Result, bail};

use super::code;
use super::lab::CallsLab;
use super::script::{self, Step};
use crate::examiners::examiner::{Builds, LabFiles, LabTerms};
use crate::judge::{Flavour, ReferenceSource, Selection};
use crate::lab::Lab;
use crate::model::check::Check;
use crate::model::finding::Finding;
use crate::model::folder::Folder;
use crate::model::input::Input;
use crate::model::library::{Contents, Library, Observation, Request, Routine, Target, Use, UseKind};
use crate::model::notation::{self, Notation, PLAIN_WORDS, Statement};
use crate::model::outline::{self, ClassOutline, Visibility};
use crate::model::source::Place;
use crate::model::subject::{Invocation, Reply, Runner, Stop, Subject};
use crate::model::value::{Slot, Value};
use crate::model::verdict::Verdict;

const LAB: &str = r#"version = 1
name = "purse"
languages = ["python"]
rubric = [{ name = "all", points = 6, checks = { purse = 1, add = 1, pay = 1, coins = 1, empty = 1, plain = 1 } }]

[calls]
class = "Purse"
members = [
  { signature = "Purse(amount)" },
  { signature = "add(amount)" },
  { signature = "pay(amount)" },
  { signature = "coins()", getter = true },
  { signature = "empty()", getter = true },
]
rules = [{ check = "plain", in = "pay", ban = ["recursion", "max()"] }]
values = { amount = "0..100000" }
"#;
const CHECKS: [&str; 6] = ["purse", "add", "pay", "coins", "empty", "plain"];

#[derive(Clone, Copy, PartialEq)]
enum Quirk {
    None,
    /// Only where `add` has brought the coins to the price, which equal arguments do not give.
    RefusesExactSum,
    PaysNothing,
    NeverEmpty,
    NoAdd,
    Stub,
    Calls(&'static [(&'static str, UseKind, &'static str)]),
}

struct Purses {
    quirk: Quirk,
    /// Each one's coins, and whether any were added.
    held: BTreeMap<Slot, (i64, bool)>,
}

impl Purses {
    fn with(quirk: Quirk) -> Self {
        Self { quirk, held: BTreeMap::new() }
    }

    fn answer(&mut self, request: &Request<'_>) -> Value {
        let amount = request.args.first().and_then(Value::integer).unwrap_or(0);
        let Target::Method(slot) = request.target else {
            self.held.insert(request.keep.unwrap(), (amount, false));
            return Value::Object(request.keep.unwrap());
        };
        let (coins, was_added_to) = self.held.get_mut(&slot).unwrap();
        match (request.name, self.quirk) {
            ("coins", Quirk::Stub) => Value::Integer(0),
            ("pay" | "empty", Quirk::Stub) | ("empty", Quirk::NeverEmpty) => Value::Boolean(false),
            ("coins", _) => Value::Integer(*coins),
            ("empty", _) => Value::Boolean(*coins == 0),
            ("add", _) => {
                *was_added_to |= *coins > 0 && amount > 0;
                *coins += amount;
                Value::Null
            }
            (_, Quirk::RefusesExactSum) if *was_added_to && *coins == amount => Value::Boolean(false),
            _ => {
                let can_pay = *coins >= amount;
                *coins -= if can_pay && self.quirk != Quirk::PaysNothing { amount } else { 0 };
                Value::Boolean(can_pay)
            }
        }
    }
}

struct Plain;

impl Notation for Plain {
    fn has_types(&self) -> bool {
        false
    }

    fn shown(&self, value: &Value) -> String {
        notation::spell(value, PLAIN_WORDS)
    }

    fn literal(&self, value: &Value, _: &str) -> String {
        self.shown(value)
    }

    fn construction(&self, class: &str, arguments: &str) -> String {
        format!("{class}({arguments})")
    }

    fn write(&self, statement: Statement<'_>) -> Vec<String> {
        match statement {
            Statement::Do(value) | Statement::Assign { value, .. } | Statement::Print { value, .. } => {
                vec![value.into()]
            }
            _ => Vec::new(),
        }
    }
}

impl Library for Purses {
    fn contents(&mut self) -> Result<Result<Contents, Stop>> {
        let member = |(name, count): (&str, usize)| outline::MemberOutline {
            name: name.to_owned(),
            type_name: String::new(),
            parameters: vec![String::new(); count],
            is_static: false,
            is_final: false,
            is_inherited: false,
            visibility: Visibility::Public,
        };
        let methods = [("add", 1), ("pay", 1), ("coins", 0), ("empty", 0)].into_iter();
        let class = ClassOutline {
            name: "Purse".to_owned(),
            parent: String::new(),
            ancestors: Vec::new(),
            is_abstract: false,
            file: String::new(),
            fields: Vec::new(),
            methods: methods.skip(usize::from(self.quirk == Quirk::NoAdd)).map(member).collect(),
            constructors: vec![member(("Purse", 1))],
            mentions: Vec::new(),
            is_main: false,
        };
        let routine = |(name, kind, callee): &(&str, UseKind, &str)| Routine {
            owner: "Purse".to_owned(),
            name: (*name).to_owned(),
            place: Place { file: "purse.py".to_owned(), line: 1 },
            uses: vec![Use { kind: *kind, name: (*callee).to_owned(), line: 2 }],
        };
        let routines = if let Quirk::Calls(calls) = self.quirk { calls.iter().map(routine).collect() } else { vec![] };
        Ok(Ok(Contents { classes: vec![class], routines, notation: &Plain, fits: Vec::new() }))
    }

    fn reset(&mut self, _: u64) -> Result<()> {
        self.held.clear();
        Ok(())
    }

    fn observe(&mut self, requests: &[Request<'_>]) -> Result<Vec<Observation>> {
        Ok(requests.iter().map(|request| Observation::of(Ok(self.answer(request)))).collect())
    }
}

impl Subject for Purses {
    fn start(&mut self, _: &Invocation) -> Result<Reply> {
        bail!("a purse is called, not run")
    }

    fn send(&mut self, _: &Input) -> Result<Reply> {
        bail!("a purse is called, not run")
    }

    fn runner(&self) -> Runner {
        Runner::Host
    }

    fn library(&mut self) -> Option<&mut dyn Library> {
        Some(self)
    }
}

struct RightPurses;

impl ReferenceSource for RightPurses {
    fn open(&self, _: Flavour) -> Result<Box<dyn Subject + '_>> {
        Ok(Box::new(Purses::with(Quirk::None)))
    }
}

fn folder(settings: &str, scenario: Option<&str>) -> Folder {
    let files = [("lab.toml", settings), ("reference/purse.py", "")].into_iter();
    let files = files.chain(scenario.map(|scenario| ("one.toml", scenario)));
    let files = files.map(|(path, text)| (path.to_owned(), text.as_bytes().to_vec())).collect();
    Folder { label: "lab".to_owned(), path: None, files }
}

fn judged(quirk: Quirk, seed: u64) -> Verdict {
    let lab = Lab::load(folder(LAB, None)).unwrap();
    let plan = lab.plan(seed, &Selection::All, Runner::Host, &RightPurses);
    lab.panel.examine(&mut Builds::of(&mut Purses::with(quirk)), &plan).unwrap()
}

/// The one finding, and the checks that lose anything.
#[track_caller]
fn charged(quirk: Quirk, seed: u64) -> (Finding, Vec<&'static str>) {
    let verdict = judged(quirk, seed);
    assert_eq!(verdict.findings.len(), 1, "{:#?}", verdict.findings);
    let short = CHECKS.into_iter().filter(|name| verdict.share(Check::of_runs(name)) != Some(1.0));
    (verdict.findings[0].clone(), short.collect())
}

#[test]
fn a_right_class_earns_everything_and_a_stub_nothing() {
    for (quirk, share) in [(Quirk::None, 1.0), (Quirk::Stub, 0.0)] {
        let verdict = judged(quirk, 0);
        assert_eq!(CHECKS.map(|name| verdict.share(Check::of_runs(name))), [Some(share); 6]);
    }
}

#[test]
fn a_boundary_in_the_state_is_found_under_any_seed_and_shrunk() {
    for seed in 0..5 {
        let (finding, short) = charged(Quirk::RefusesExactSum, seed);
        assert_eq!(short, ["pay"]);
        assert!(finding.details.len() <= 4, "{finding:#?}");
        assert_eq!(finding, charged(Quirk::RefusesExactSum, seed).0);
    }
}

#[test]
fn a_wrong_getter_pays_for_itself_and_a_right_one_is_a_witness() {
    assert_eq!(charged(Quirk::NeverEmpty, 0).1, ["empty"]);
    let (finding, short) = charged(Quirk::PaysNothing, 0);
    assert_eq!(short, ["pay"]);
    assert!(finding.message.starts_with("After `a.pay("), "{}", finding.message);
}

#[test]
fn a_missing_method_costs_only_its_own_points() {
    let (finding, short) = charged(Quirk::NoAdd, 0);
    assert_eq!((finding.code, short), (code::STRUCTURE, vec!["add"]));
}

#[test]
fn a_ban_follows_calls_and_asks_where_overloads_hide_the_truth() {
    use UseKind::{Call, Own};
    let code = |calls| judged(Quirk::Calls(calls), 0).findings.first().map(|finding| finding.code);
    assert_eq!(code(&[("add", Call, "max"), ("pay", Call, "climax")]), None);
    assert_eq!(code(&[("pay", Own, "help"), ("help", Call, "Math.max")]), Some(code::BROKEN_RULE));
    assert_eq!(code(&[("pay", Own, "help"), ("help", Own, "pay")]), Some(code::BROKEN_RULE));
    assert_eq!(code(&[("pay", Own, "pay"), ("pay", Call, "min")]), Some(code::UNREADABLE));
}

#[test]
fn a_script_survives_being_spelt_and_read_again() {
    let folder = folder(LAB, None);
    let settings = &folder.toml("lab.toml");
    let files = LabFiles { folder: &folder, settings, scenarios: &[], listed: &CHECKS, taken: &[], frozen: None };
    let lab = CallsLab::load(&files, &mut LabTerms::default()).unwrap();
    let read = |lines: &[&str]| -> Vec<Step> { script::parse(lines.iter().copied(), &lab.members).unwrap() };
    let steps = read(&["mine = new Purse({'a;\\n': [1.5, None], 2: (-3,)})", "9 times: mine.add(mine); mine.coins()"]);
    let lines = script::spell(&steps, &lab.members);
    assert_eq!((steps.len(), lines[1].as_str()), (19, "9 times:a.add(a);a.coins()"));
    assert_eq!(read(&[&lines[0], &lines[1]]), steps);
}

#[test]
fn a_bad_file_gets_its_line_and_cause() {
    let error =
        |settings: &str, scenario: Option<&str>| Lab::load(folder(settings, scenario)).err().unwrap().to_string();
    for (right, wrong, says) in [
        ("\"python\"", "\"python\", \"c\"", "lab.toml:3: functions in C need a [calls] lab with no"),
        ("\"add(amount)\"", "\"add(amount\"", "lab.toml:10: write a signature"),
        ("\"add(amount)\"", "\"add(amonut)\"", "lab.toml:10: `amonut` has no values"),
        ("\"add(amount)\"", "\"Bag.add(amount)\"", "lab.toml:10: a method needs an object"),
        ("\"pay(amount)\"", "\"pay(amount)\", getter = true", "lab.toml:11: a getter is"),
        ("\"pay(amount)\"", "\"pay(amount)\", unchanged = [\"x\"]", "lab.toml:11: `pay` has no parameter `x`"),
        ("\"pay(amount)\"", "\"pay(amount)\", generate = false", "lab.toml:11: no scenario calls `pay`"),
        ("\"coins()\"", "\"coin()\"", "lab.toml:12: no category of the rubric has the check `coin`"),
        ("\"recursion\"", "\"recursoin\"", "Did you mean `recursion`?"),
        ("in = \"pay\"", "in = \"pai\"", "lab.toml:15: `members` has no `pai`"),
        ("\"0..100000\"", "\"9..1\"", "lab.toml:16: the range `9..1` runs backwards"),
        ("\"0..100000\"", "{ lisst = 1 }", "Did you mean `list`?"),
        ("\"0..100000\"", "{ list = 1 }", "`list` needs the key `size`"),
        ("\"0..100000\"", "{ like = \"amount\" }", "goes round in a circle"),
        ("\"0..100000\"", "{ text = \"(a\" }", "unclosed group"),
    ] {
        let error = error(&LAB.replace(right, wrong), None);
        assert!(error.contains(says), "{error}");
    }
    for (line, says) in [("p.pey(1)", "Did you mean `pay`?"), ("q.pay(1)", "object `q`"), ("p.pay()", "`pay(amount)`")]
    {
        let error = error(LAB, Some(&format!("calls = [\n  'p = Purse(1)',\n  '{line}',\n]")));
        assert!(error.starts_with("lab/one.toml:3: ") && error.contains(says), "{error}");
    }
}
