//! One root cause, with all that a report needs to explain it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::code::{self, Code};
use super::input::Input;
use super::points::Points;
use super::slip::Slip;
use super::source::Place;
use super::subject::Crash;
use super::suspect::{Fix, Suspect};
use super::witness::Witness;
use crate::base::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Severity {
    Fault,
    /// Worth knowing, never a deduction.
    Note,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub code: Code,
    pub severity: Severity,
    pub message: String,
    pub rule: String,
    /// The points that a fault cost, with the checks that it blocked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cost: Option<Points>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    /// In a lab of calls, the method or function that is charged.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub member: Option<String>,
    /// Every line typed up to the fault.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub input: Option<Vec<Input>>,
    /// The value for `check --replay` that repeats this very run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replay: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub column: Option<usize>,
    /// The text of that line.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    /// A folded stack trace, further compile errors, or a call with its result.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub details: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub diff: Vec<DiffLine>,
    /// The likeliest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub suspects: Vec<Suspect>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fix: Option<Fix>,
    /// Faults that one tested edit removes have the same number here.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub story: Option<usize>,
    /// For a fault in format, each line that differs.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub slips: Vec<Slip>,
    /// Only a hidden scenario shows it, so students are told no more than its code.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
    /// Tells apart faults of one code that are charged separately.
    #[serde(skip)]
    pub site: String,
    #[serde(skip)]
    pub symptom: Option<Symptom>,
    /// The crash that it tells of.
    #[serde(skip)]
    pub crash: Option<Box<Crash>>,
    /// How to make the program show it again.
    #[serde(skip)]
    pub witness: Option<Box<Witness>>,
}

/// Something that a referee sees in any language, and whose usual cause depends on the language.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Symptom {
    WaitsForMore,
    SkipsRead,
}

/// What a fault is charged as, however many runs show it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Cause {
    pub code: Code,
    pub site: String,
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.site.is_empty() { self.code.fmt(f) } else { write!(f, "{} at `{}`", self.code, self.site) }
    }
}

impl From<Code> for Cause {
    fn from(code: Code) -> Self {
        Self { code, site: String::new() }
    }
}

impl Finding {
    pub fn fault(code: Code, message: impl Into<String>) -> Self {
        Self {
            code,
            severity: Severity::Fault,
            message: message.into(),
            rule: code.rule().to_owned(),
            cost: None,
            hint: None,
            member: None,
            input: None,
            replay: None,
            file: None,
            line: None,
            column: None,
            source: None,
            details: Vec::new(),
            diff: Vec::new(),
            slips: Vec::new(),
            hidden: false,
            site: String::new(),
            symptom: None,
            suspects: Vec::new(),
            fix: None,
            story: None,
            crash: None,
            witness: None,
        }
    }

    pub fn note(code: Code, message: impl Into<String>) -> Self {
        Self { severity: Severity::Note, ..Self::fault(code, message) }
    }

    pub fn at(mut self, place: Option<Place>) -> Self {
        (self.file, self.line) = place.map(|place| (place.file, place.line)).unzip();
        self
    }

    pub fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }

    pub fn with_rule(mut self, rule: impl Into<String>) -> Self {
        self.rule = rule.into();
        self
    }

    pub fn with_site(mut self, site: impl ToString) -> Self {
        self.site = site.to_string();
        self
    }

    pub fn showing(mut self, symptom: Symptom) -> Self {
        self.symptom = Some(symptom);
        self
    }

    pub fn seen_in(mut self, witness: Witness) -> Self {
        self.witness = Some(Box::new(witness));
        self
    }

    pub fn place(&self) -> Option<Place> {
        Some(Place { file: self.file.clone()?, line: self.line? })
    }

    pub fn suspect_at(&self, file: &str, line: usize) -> Option<&Suspect> {
        self.suspects.iter().find(|suspect| suspect.file == file && suspect.line == line)
    }

    /// Whether a listing of the source shows it at this line.
    pub fn marks(&self, file: &str, line: usize) -> bool {
        let is_own = self.suspects.is_empty() && self.line == Some(line) && self.file.as_deref() == Some(file);
        is_own || self.suspect_at(file, line).is_some()
    }

    /// And no question for a person. That may rest on all the runs together, so it has no replay either.
    pub fn is_certain_fault(&self) -> bool {
        self.is_fault() && self.code != code::UNREADABLE
    }

    pub fn is_of_memory(&self) -> bool {
        [code::MEMORY_ERROR, code::MEMORY_LEAK].contains(&self.code)
    }

    /// Whether the program had to be stopped in what may be an endless loop.
    pub fn is_overrun(&self) -> bool {
        [code::TIMEOUT, code::OUTPUT_LIMIT, code::MEMORY_LIMIT, code::DISK_LIMIT].contains(&self.code)
    }

    /// Whether it quotes an object by its place in memory, as in `Card@1b6d3586` or `<Card object at 0x7f3a2c1d>`.
    pub fn shows_an_address(&self) -> bool {
        let has_one = |quote: &str| text::without_addresses(quote) != quote;
        let mut quotes = self.details.iter().chain([&self.message]);
        quotes.any(|text| has_one(text)) || self.diff.iter().any(|line| has_one(&line.text()))
    }

    pub fn cause(&self) -> Cause {
        Cause { code: self.code, site: self.site.clone() }
    }

    pub fn is_fault(&self) -> bool {
        self.severity == Severity::Fault
    }

    pub fn is_style(&self) -> bool {
        self.code.name().starts_with("style-")
    }

    pub fn is_logic_fault(&self) -> bool {
        self.is_fault() && self.code != code::FORMAT && !self.is_style()
    }

    /// Whether it is worth searching for a fix.
    pub fn lacks_fix(&self) -> bool {
        self.is_logic_fault() && !self.hidden && self.replay.is_some() && self.story.is_none()
    }
}

/// One line of the dialogue as a terminal shows it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DiffLine {
    pub side: Side,
    pub spans: Vec<Span>,
    /// An expected message that the student may word as they like.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub any_words: bool,
}

impl DiffLine {
    /// Only one of the two outputs has it.
    pub fn differs(&self) -> bool {
        matches!(self.side, Side::Expected | Side::Actual)
    }

    /// What was printed, without what was typed after it.
    pub fn text(&self) -> String {
        self.spans.iter().filter(|span| span.mark != Emphasis::Typed).map(|span| span.text.replace('\n', "")).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Side {
    Both,
    Expected,
    Actual,
    /// Stands for lines that are left out.
    Gap,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Span {
    pub mark: Emphasis,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Emphasis {
    Plain,
    Changed,
    Typed,
}
