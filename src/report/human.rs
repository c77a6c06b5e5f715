//! The report for a student's terminal.

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::{place, remark, visible};
use crate::code::Code;
use crate::finding::{DiffLine, Finding, Mark, Side};
use crate::grade::result::{Graded, Status};
use crate::text::{self, defuse, one_line};

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
const GOOD: Style = AnsiColor::Green.on_default();
const BAD: Style = AnsiColor::Red.on_default();
const NOTE: Style = AnsiColor::Yellow.on_default();
const TYPED: Style = AnsiColor::Cyan.on_default().bold();

const MOST_DIFF_LINES: usize = 24;
/// Findings with the same code, such as style's, beyond which they are only counted.
const MOST_OF_A_CODE: usize = 3;

#[derive(Clone)]
pub struct Layout {
    pub colour: bool,
    pub width: usize,
    /// Leave nothing out.
    pub full: bool,
    /// Only some runs were made, so the points are no grade.
    pub partial: bool,
    /// The `check` command that a replay flag completes.
    pub command: Option<String>,
}

impl Layout {
    /// For text that goes into another file.
    pub fn plain() -> Self {
        Self { colour: false, width: 100, full: false, partial: false, command: None }
    }

    fn paint(&self, style: Style, text: &str) -> String {
        if self.colour && !text.is_empty() { format!("{style}{text}{style:#}") } else { text.to_owned() }
    }

    fn wrap(&self, label: &str, text: &str) -> String {
        let indent = " ".repeat(label.width());
        let options =
            textwrap::Options::new(self.width).initial_indent(&indent).subsequent_indent(&indent).break_words(false);
        format!("{}{}\n", self.paint(DIM, label), textwrap::fill(&text::printable(text), options).trim_start())
    }

    pub fn report(&self, result: &Graded) -> String {
        let mut out = self.heading(result);
        if let Some(reason) = &result.reason {
            out += &self.wrap("", reason);
        }
        if result.status == Status::Graded && !self.partial {
            out += &self.scores(result);
        }
        for group in result.findings.chunk_by(|a, b| a.code == b.code && a.severity == b.severity) {
            let shown = if self.full { group.len() } else { MOST_OF_A_CODE };
            for (index, finding) in group.iter().enumerate().take(shown) {
                let follows =
                    index > 0 && finding.is_fault() && finding.diff.is_empty() && finding.rule == group[0].rule;
                out += &if follows {
                    self.wrap("  ", &finding.message) + &self.evidence(finding)
                } else {
                    format!("\n{}", self.finding(finding))
                };
            }
            if group.len() > shown {
                out += &self.paint(DIM, &format!("  and {} more; --full shows them\n", group.len() - shown));
            }
        }
        if result.status != Status::Error {
            out += &self.closing(result);
        }
        defuse(&out)
    }

    fn heading(&self, result: &Graded) -> String {
        let clean = result.faults().next().is_none();
        let (style, verdict) = match (result.status, result.score) {
            (Status::Error, _) => (BAD, "not graded: this is the grader's trouble, not the program's".to_owned()),
            (_, None) => (NOTE, "needs a person's review".to_owned()),
            _ if self.partial => {
                if clean {
                    (GOOD, "passed".to_owned())
                } else {
                    (BAD, "failed".to_owned())
                }
            }
            (_, Some(score)) => (if clean { GOOD } else { Style::new() }, format!("{score} / {}", result.max_score)),
        };
        format!(
            "{}, lab {}: {}\n",
            self.paint(BOLD, &one_line(&result.id)),
            one_line(&result.lab),
            self.paint(style.bold(), &verdict)
        )
    }

    fn scores(&self, result: &Graded) -> String {
        let width = result.categories.iter().map(|category| category.name.width()).max().unwrap_or(0);
        let mut out = String::new();
        for category in &result.categories {
            let style = if !category.checked {
                DIM
            } else if category.score == category.max_score {
                GOOD
            } else {
                BAD
            };
            let score = if category.checked { category.score.to_string() } else { "-".to_owned() };
            let points = self.paint(style, &format!("{score:>5} / {:<3}", category.max_score));
            let line = format!(
                "  {:<width$}{points} {}",
                one_line(&category.name),
                self.paint(DIM, &remark(category).unwrap_or_default())
            );
            out += line.trim_end();
            out.push('\n');
        }
        out
    }

    pub fn finding(&self, finding: &Finding) -> String {
        let (sign, style) = match finding.code {
            Code::Unreadable => ("?", NOTE),
            _ if finding.is_fault() => ("✗", BAD),
            _ => ("note:", NOTE),
        };
        if !finding.is_fault() && !self.full && !self.partial {
            let typed = finding.input.as_ref().map(|lines| format!(" Typed: «{}».", lines.join("» «")));
            return self.wrap("Note: ", &format!("{}{}", finding.message, typed.unwrap_or_default()));
        }
        let mut out = format!(
            "{}\n{}",
            self.paint(style.bold(), &format!("{sign} {}", finding.code)),
            self.wrap("  ", &finding.message)
        );
        if finding.is_fault() {
            out += &self.wrap("  Rule: ", &finding.rule);
        }
        out += &self.evidence(finding);
        if let (Some(command), Some(replay), true) = (&self.command, &finding.replay, finding.is_fault()) {
            out += &format!("{}{} --replay {replay}\n", self.paint(DIM, "  Replay: "), one_line(command));
        }
        out
    }

    fn evidence(&self, finding: &Finding) -> String {
        let mut out = String::new();
        let shown = if self.full { usize::MAX } else { MOST_DIFF_LINES };
        let marks = |line: &DiffLine| {
            line.side == Side::Actual && line.spans.iter().any(|span| span.mark == Mark::Changed && span.text != "\n")
        };
        for (index, line) in finding.diff.iter().enumerate().take(shown) {
            // Carets under the student's line are enough, if it has anything to point at.
            let mut later = finding.diff[index + 1..]
                .iter()
                .take_while(|later| matches!(later.side, Side::Expected | Side::Actual));
            out += &self.diff_line(line, line.side == Side::Actual || !later.any(marks));
        }
        if finding.diff.len() > shown {
            out += &self.paint(DIM, &format!("    ┆ {} more lines; --full shows them\n", finding.diff.len() - shown));
        }
        if let (Some(place), Some(source)) = (place(finding), &finding.source) {
            let label = format!("    {} │ ", one_line(&place));
            let shown = |text: &str| one_line(text).replace('\t', "    ");
            out += &format!("{}{}\n", self.paint(DIM, &label), shown(source.trim_start()));
            if let Some(column) = finding.column {
                let before: String = source.chars().take(column - 1).collect();
                out += &format!(
                    "{}{}\n",
                    " ".repeat(label.width() + shown(before.trim_start()).width()),
                    self.paint(BAD, "^")
                );
            }
        }
        out.extend(finding.details.iter().map(|detail| format!("    {}\n", one_line(detail))));
        out + &finding.hint.as_ref().map_or_else(String::new, |hint| self.wrap("  Hint: ", hint))
    }

    fn diff_line(&self, line: &DiffLine, point: bool) -> String {
        let (sign, style) = match line.side {
            Side::Gap => return self.paint(DIM, "    ┆") + "\n",
            Side::Both => (" ", Style::new()),
            Side::Expected => ("-", GOOD),
            Side::Actual => ("+", BAD),
        };
        let (mut text, mut carets) = (String::new(), String::new());
        for span in &line.spans {
            let (shown, style) = match span.mark {
                Mark::Plain => (visible(span), style),
                Mark::Changed => (visible(span), style.invert()),
                Mark::Typed => (format!("«{}»", visible(span)), TYPED),
            };
            carets += &if span.mark == Mark::Changed && shown != "↵" { "^" } else { " " }.repeat(shown.width());
            text += &self.paint(style, &shown);
        }
        let mut out =
            format!("  {} {} {text}", self.paint(style, sign), self.paint(DIM, "│")).trim_end().to_owned() + "\n";
        if point && !self.colour && carets.contains('^') {
            out += &format!("    │ {}\n", carets.trim_end());
        }
        out
    }

    fn closing(&self, result: &Graded) -> String {
        let mut out = String::from("\n");
        let has_side =
            |side: Side| result.findings.iter().flat_map(|finding| &finding.diff).any(|line| line.side == side);
        if has_side(Side::Expected) || has_side(Side::Actual) {
            out += &format!(
                "{}, {}, {}. ",
                self.paint(GOOD, "- expected"),
                self.paint(BAD, "+ yours"),
                self.paint(TYPED, "«typed»")
            );
        }
        let passed = result.scenarios_passed();
        if result.runs > 0 && !self.partial {
            out += &format!(
                "{passed} of {} passed, in {}.",
                text::count(result.scenarios.len(), "scenario"),
                text::count(result.runs, "run")
            );
        }
        out = if out.trim().is_empty() { String::new() } else { out.trim_end().to_owned() + "\n" };
        out.extend(result.notices.iter().map(|notice| self.wrap("Notice: ", notice)));
        out
    }
}
