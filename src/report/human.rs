//! The report for a student's terminal.

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::guidance;
use super::{cost, cost_in_brackets, place, remark, visible};
use crate::base::text;
use crate::base::text::{defuse, one_line};
use crate::model::code;
use crate::model::finding::{DiffLine, Emphasis, Finding, Side};
use crate::model::input::Input;
use crate::model::mended::Mended;
use crate::model::result::{Graded, Status};

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
const GOOD: Style = AnsiColor::Green.on_default();
const BAD: Style = AnsiColor::Red.on_default();
const NOTE: Style = AnsiColor::Yellow.on_default();
const TYPED: Style = AnsiColor::Cyan.on_default().bold();

const MOST_DIFF_LINES: usize = 24;
/// Findings with the same code, such as style's, beyond which they are only counted.
const MOST_OF_A_CODE: usize = 3;
/// The lines that differ, of a fault that is told in brief.
const MOST_BRIEF_LINES: usize = 4;
/// Faults told in brief, beyond which they get one line each.
const MOST_BRIEF_FAULTS: usize = 2;

#[derive(Clone)]
pub struct TextOptions {
    pub colour: bool,
    pub width: usize,
    /// Leave nothing out.
    pub full: bool,
    /// Only some runs were made, so the points are no grade.
    pub partial: bool,
    /// The `check` command that a replay flag completes.
    pub command: Option<String>,
}

impl TextOptions {
    /// For text that goes into another file.
    pub fn plain() -> Self {
        Self { colour: false, width: 100, full: false, partial: false, command: None }
    }

    fn paint(&self, style: Style, text: &str) -> String {
        if self.colour && !text.is_empty() { format!("{style}{text}{style:#}") } else { text.to_owned() }
    }

    /// Never inside a word, so that a code stays whole.
    fn wrapping<'a>(&self) -> textwrap::Options<'a> {
        textwrap::Options::new(self.width).break_words(false).word_splitter(textwrap::WordSplitter::NoHyphenation)
    }

    fn wrap(&self, label: &str, text: &str) -> String {
        let indent = " ".repeat(label.width());
        let options = self.wrapping().initial_indent(&indent).subsequent_indent(&indent);
        format!("{}{}\n", self.paint(DIM, label), textwrap::fill(&text::printable(text), options).trim_start())
    }

    pub fn report(&self, result: &Graded) -> String {
        let mut out = self.heading(result);
        if let Some(reason) = &result.reason {
            out += &self.wrap("", reason);
        }
        out.extend(guidance::opening(result).map(|opening| self.wrap("Fix first: ", &opening)));
        if result.status != Status::Error && !self.partial {
            out += &self.scores(result);
        }
        // Only a terminal has a screen to fit, and a way to ask for more.
        let is_for_screen = self.command.is_some() && !self.full && !self.partial;
        out += &match guidance::first(&result.findings, result).filter(|first| is_for_screen && !first.is_style()) {
            Some(first) => self.one_screen(result, first),
            None => self.all_findings(result),
        };
        out.extend(guidance::repaired_outcome(result).map(|outcome| format!("\n{}", self.wrap("", &outcome))));
        if result.status != Status::Error {
            out += &self.closing(result);
        }
        defuse(&out)
    }

    /// The fault to fix first in full, the next ones in brief, and a line for each of the rest.
    fn one_screen(&self, result: &Graded, first: &Finding) -> String {
        let mut out = format!("\n{}", self.told(result, first, std::slice::from_ref(first)));
        let others = result.findings.iter().filter(|other| !std::ptr::eq(*other, first));
        let (faults, notes): (Vec<&Finding>, Vec<&Finding>) = others.partition(|other| other.is_fault());
        let (mut brief, mut listed) = (Vec::new(), Vec::new());
        for fault in faults {
            let is_told = fault.story.is_some() && fault.story == first.story;
            let has_room = brief.len() < MOST_BRIEF_FAULTS && !fault.is_style() && !is_told;
            if has_room || fault.code == code::UNREADABLE { &mut brief } else { &mut listed }.push(fault);
        }
        out.extend(brief.iter().map(|fault| format!("\n{}", self.in_brief(fault))));
        let (style, listed): (Vec<&Finding>, Vec<&Finding>) = listed.into_iter().partition(|fault| fault.is_style());
        out += &self.listed(&listed, first);
        out += &self.style_line(&style, listed.is_empty());
        if !brief.is_empty() || !listed.is_empty() || !style.is_empty() {
            out += &self.paint(DIM, "  --full tells all of these in full.\n");
        }
        out.extend(notes.into_iter().map(|note| format!("\n{}", self.finding(note))));
        out
    }

    fn in_brief(&self, fault: &Finding) -> String {
        let mut out = self.title(fault, std::slice::from_ref(fault)) + "\n" + &self.wrap("  ", &fault.message);
        if let Some(lines) = fault.input.as_ref().filter(|lines| !lines.is_empty() && fault.code != code::FORMAT) {
            out += &self.wrap("  Typed: ", &text::shorten(&typed(lines), 2 * self.width));
        }
        // Other faults' messages say what was wrong, and a slip's cannot.
        let differing = fault.diff.iter().filter(|line| fault.code == code::FORMAT && line.differs());
        let of_side = |side: Side| differing.clone().filter(move |line| line.side == side).take(MOST_BRIEF_LINES / 2);
        out.extend(of_side(Side::Expected).chain(of_side(Side::Actual)).map(|line| self.diff_line(line, false)));
        out.extend(fault.suspects.first().map(|first| {
            let others = fault.suspects[1..].iter().map(guidance::suspect_place);
            let also = match (fault.suspects.len(), fault.code == code::FORMAT) {
                _ if fault.suspects.get(1).is_some_and(|it| it.certain) => format!(" See also {}.", text::list(others)),
                _ if first.certain => " A small change to it removes the fault.".to_owned(),
                (1, _) => String::new(),
                (_, true) => format!(" See also {}.", text::list(others)),
                (_, false) => format!(" If it is right, look at {}.", text::list(others)),
            };
            self.source_line(&guidance::suspect_place(first), &first.source)
                + &self.wrap("      ", &format!("{}{also}", first.reason))
        }));
        if let (Some(place), Some(source), true) = (place(fault), &fault.source, fault.suspects.is_empty()) {
            out += &self.source_line(&place, source);
        }
        out + &guidance::advice(fault).map_or_else(String::new, |advice| self.wrap("  Hint: ", advice))
    }

    /// Style can wait until the program works.
    fn style_line(&self, faults: &[&Finding], stands_alone: bool) -> String {
        let Some(cost) = cost(faults.iter().copied()) else { return String::new() };
        let codes = text::list(faults.chunk_by(|a, b| a.code == b.code).map(|group| group[0].code));
        format!("{}{}", if stands_alone { "\n" } else { "" }, self.wrap("✗ ", &format!("style ({cost}): {codes}.")))
    }

    /// A line for each code.
    fn listed(&self, faults: &[&Finding], first: &Finding) -> String {
        let line = |group: &[&Finding]| {
            let at = match group[0].story {
                story if story.is_some() && story == first.story => {
                    Some(format!("has the same cause as {}", first.code))
                }
                _ => guidance::whereabouts(group[0]),
            };
            let more = if group.len() > 1 { format!(" ({} more like it)", group.len() - 1) } else { String::new() };
            let at = at.map(|at| format!(" {at}")).unwrap_or_default();
            let printed = group[0].suspects.first().filter(|_| group[0].code == code::FORMAT);
            let printed = printed.map(|suspect| format!(" {}", suspect.reason)).unwrap_or_default();
            let title = plain_title(group[0]) + &cost_in_brackets(group.iter().copied());
            let text = format!("{title}{at}: {}{printed}{more}", group[0].message);
            let options = self.wrapping().subsequent_indent("  ");
            textwrap::fill(&one_line(&text), options) + "\n"
        };
        let lines: String = faults.chunk_by(|a, b| a.code == b.code && a.story == b.story).map(line).collect();
        if lines.is_empty() { lines } else { format!("\n{lines}") }
    }

    /// The compile error of a near miss is told by its edits, since the compiler often names another line.
    pub(super) fn told(&self, result: &Graded, finding: &Finding, priced: &[Finding]) -> String {
        match result.mended.as_ref().filter(|_| finding.code == code::COMPILE_ERROR) {
            Some(mended) => {
                let error = Finding { details: Vec::new(), ..finding.clone() };
                let said =
                    self.title(finding, priced) + "\n" + &self.wrap("  ", &finding.message) + &self.evidence(&error);
                said + &self.mended(result, mended, finding)
            }
            None => {
                let same_cause =
                    guidance::same_cause(&result.findings, finding).filter(|_| self.full || self.command.is_none());
                self.headed(finding, priced) + &same_cause.map_or_else(String::new, |note| self.wrap("  ", &note))
            }
        }
    }

    fn mended(&self, result: &Graded, mended: &Mended, error: &Finding) -> String {
        let edits = mended
            .edits
            .iter()
            .map(|edit| self.wrap(&format!("  Edit {}:{}: ", one_line(&edit.file), edit.line), &edit.message));
        let mut out: String = edits.collect();
        if !self.partial {
            out += &self.wrap("  ", &guidance::mended_outcome(result, mended));
        }
        let ahead = guidance::faults_ahead(mended);
        if !ahead.is_empty() {
            out += "\nOnce it compiles, you will meet these:";
            out += &if self.full {
                ahead.iter().map(|fault| format!("\n{}", self.finding(fault))).collect()
            } else {
                self.listed(&ahead, error)
            };
        }
        out
    }

    fn all_findings(&self, result: &Graded) -> String {
        let mut out = String::new();
        for group in result.findings.chunk_by(|a, b| a.code == b.code && a.severity == b.severity) {
            let shown = if self.full { group.len() } else { MOST_OF_A_CODE };
            for (index, finding) in group.iter().enumerate().take(shown) {
                let follows = |at: &usize| {
                    let later = &group[*at];
                    *at > 0 && later.is_fault() && guidance::share_a_card(&group[0], later)
                };
                out += &if follows(&index) {
                    let hint = finding.hint.as_ref().map_or_else(String::new, |hint| self.wrap("  Hint: ", hint));
                    self.wrap("  ", &finding.message) + &self.evidence(finding) + &hint
                } else {
                    // A heading's cost takes in the findings under it, and the last one's those left out.
                    let next = (index + 1..group.len().min(shown)).find(|at| !follows(at));
                    format!("\n{}", self.told(result, finding, &group[index..next.unwrap_or(group.len())]))
                };
            }
            if group.len() > shown {
                out += &self.paint(DIM, &format!("  and {} more; --full shows them\n", group.len() - shown));
            }
        }
        out
    }

    fn heading(&self, result: &Graded) -> String {
        let clean = result.faults().next().is_none();
        let (style, verdict) = match (result.status, result.score) {
            (Status::Error, _) => (BAD, "not graded: this is the grader's trouble, not the program's".to_owned()),
            (_, None) => {
                let standing = result.standing().map(|standing| format!(" ({standing})"));
                (NOTE, format!("needs a person's review{}", standing.unwrap_or_default()))
            }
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
        self.headed(finding, std::slice::from_ref(finding))
    }

    fn title(&self, finding: &Finding, priced: &[Finding]) -> String {
        let style = if finding.is_fault() && finding.code != code::UNREADABLE { BAD } else { NOTE };
        self.paint(style.bold(), &plain_title(finding)) + &cost_in_brackets(priced)
    }

    fn headed(&self, finding: &Finding, priced: &[Finding]) -> String {
        if !finding.is_fault() && !self.full && !self.partial {
            let typed = finding.input.as_ref().map(|lines| format!(" Typed: {}.", typed(lines)));
            return self.wrap("Note: ", &format!("{}{}", finding.message, typed.unwrap_or_default()));
        }
        let mut out = self.title(finding, priced) + "\n" + &self.wrap("  ", &finding.message);
        if finding.is_fault() {
            out += &self.wrap("  Rule: ", &finding.rule);
        }
        out += &self.evidence(finding);
        out.extend(guidance::advice(finding).map(|advice| self.wrap("  Hint: ", advice)));
        if let (Some(command), Some(replay), true) = (&self.command, &finding.replay, finding.is_certain_fault()) {
            out += &format!("{}{} --replay {replay}\n", self.paint(DIM, "  Replay: "), one_line(command));
        }
        out
    }

    fn evidence(&self, finding: &Finding) -> String {
        let mut out = String::new();
        let shown = if self.full { usize::MAX } else { MOST_DIFF_LINES };
        let marks = |line: &DiffLine| {
            line.side == Side::Actual
                && line.spans.iter().any(|span| span.mark == Emphasis::Changed && span.text != "\n")
        };
        for (index, line) in finding.diff.iter().enumerate().take(shown) {
            // Carets under the student's line are enough, if it has anything to point at.
            let mut later = finding.diff[index + 1..].iter().take_while(|later| later.differs());
            out += &self.diff_line(line, line.side == Side::Actual || !later.any(marks));
        }
        if finding.diff.len() > shown {
            out += &self.paint(DIM, &format!("    ┆ {} more lines; --full shows them\n", finding.diff.len() - shown));
        }
        if let Some(words) = guidance::last_words(finding).filter(|_| !finding.diff.is_empty()) {
            out += &format!("  ✗ │ {words}\n");
        }
        if let (Some(place), Some(source), true) = (place(finding), &finding.source, finding.suspects.is_empty()) {
            let label = format!("    {} │ ", one_line(&place));
            let shown = |text: &str| one_line(text).replace('\t', "    ");
            out += &self.source_line(&place, source);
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
        out + &self.suspects(finding)
    }

    fn source_line(&self, place: &str, source: &str) -> String {
        let label = self.paint(DIM, &format!("    {} │ ", one_line(place)));
        format!("{label}{}\n", one_line(source.trim_start()).replace('\t', "    "))
    }

    fn suspects(&self, finding: &Finding) -> String {
        let mut out = String::new();
        out.extend(finding.suspects.first().map(|_| self.wrap("  ", guidance::suspects_heading(finding))));
        for suspect in &finding.suspects {
            out += &self.source_line(&guidance::suspect_place(suspect), &suspect.source);
            out += &self.wrap("      ", &suspect.reason);
        }
        if let Some(fix) = &finding.fix {
            let lines = if fix.before.len() == 1 {
                format!("line {}", fix.line)
            } else {
                format!("lines {} to {}", fix.line, fix.line + fix.before.len() - 1)
            };
            out += &if fix.after.is_empty() {
                format!("  Tested fix: remove {lines}.\n")
            } else {
                format!("  Tested fix, in place of {lines}:\n")
            };
            // In Python, the indentation may be the whole fix.
            out.extend(
                fix.after
                    .iter()
                    .map(|line| format!("{}{}\n", self.paint(DIM, "    │ "), one_line(&line.replace('\t', "    ")))),
            );
        }
        out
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
                Emphasis::Plain => (visible(span), style),
                Emphasis::Changed => (visible(span), style.invert()),
                Emphasis::Typed => (format!("«{}»", visible(span)), TYPED),
            };
            carets += &if span.mark == Emphasis::Changed && shown != "↵" { "^" } else { " " }.repeat(shown.width());
            text += &self.paint(style, &shown);
        }
        if line.any_words {
            text += &self.paint(DIM, "   (any words will do)");
        }
        let mut out =
            format!("  {} {} {text}", self.paint(style, sign), self.paint(DIM, "│")).trim_end().to_owned() + "\n";
        if point && !line.any_words && !self.colour && carets.contains('^') {
            out += &format!("    │ {}\n", carets.trim_end());
        }
        out
    }

    fn closing(&self, result: &Graded) -> String {
        let mut out = String::from("\n");
        let lines = || result.findings.iter().flat_map(|finding| &finding.diff);
        let has_side = |side: Side| lines().any(|line| line.side == side);
        let has_break = lines().flat_map(|line| &line.spans).any(|span| visible(span).contains('↵'));
        if has_side(Side::Expected) || has_side(Side::Actual) {
            out += &format!(
                "{}, {}, {}{}. ",
                self.paint(GOOD, "- expected"),
                self.paint(BAD, "+ yours"),
                self.paint(TYPED, "«typed»"),
                if has_break { ", ↵ line break" } else { "" }
            );
        }
        if result.runs > 0 && !self.partial {
            out += &format!("{}, in {}.", result.scenario_count(), text::count(result.runs, "run"));
        }
        out = if out.trim().is_empty() { String::new() } else { out.trim_end().to_owned() + "\n" };
        out.extend(result.notices.iter().map(|notice| self.wrap("Notice: ", notice)));
        out
    }
}

fn plain_title(finding: &Finding) -> String {
    let sign = match finding.code {
        _ if finding.code == code::UNREADABLE => "?",
        _ if finding.is_fault() => "✗",
        _ => "note:",
    };
    format!("{sign} {}", finding.code)
}

fn typed(lines: &[Input]) -> String {
    format!("«{}»", lines.iter().map(Input::spelling).collect::<Vec<_>>().join("» «"))
}
