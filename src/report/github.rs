//! GitHub Actions: annotations on the student's lines, and a step summary.

use std::path::Path;

use super::human::TextOptions;
use super::{cases, remark};
use crate::base::text;
use crate::base::text::{defuse, one_line};
use crate::model::code;
use crate::model::result::{Graded, Status};

/// GitHub shows only this many annotations of each kind for a step.
const MOST_ANNOTATIONS: usize = 10;
/// It allows 4,096 characters.
const MOST_CHARACTERS: usize = 3500;

fn command(kind: &str, properties: &[(&str, String)], message: &str) -> String {
    let escape = |text: &str| defuse(text).replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let property = |(name, value): &(&str, String)| {
        format!("{name}={}", escape(&one_line(value)).replace(':', "%3A").replace(',', "%2C"))
    };
    let properties: Vec<String> = properties.iter().map(property).collect();
    format!(
        "::{kind} {}::{}\n",
        properties.join(","),
        escape(&text::shorten(text::printable(message).trim_end(), MOST_CHARACTERS))
    )
}

/// `folder` is the submission's, relative to the repository. Findings with no line of their own go on `main_file`.
pub fn annotations(result: &Graded, folder: &Path, main_file: Option<&str>) -> String {
    let mut out = TextOptions::plain().report(result);
    let mut used = [0; 3];
    for finding in &result.findings {
        let kind = if !finding.is_fault() { 2 } else { usize::from(finding.is_style()) };
        used[kind] += 1;
        // One of each kind is kept for the closing line.
        if used[kind] < MOST_ANNOTATIONS {
            let path =
                |file: &str| folder.join(file).to_string_lossy().replace('\\', "/").trim_start_matches("./").to_owned();
            let edit =
                result.mended.iter().flat_map(|it| &it.edits).next().filter(|_| finding.code == code::COMPILE_ERROR);
            let (file, line, column) = match (finding.suspects.first(), edit) {
                (Some(first), _) => (Some(first.file.as_str()), Some(first.line), None),
                (_, Some(edit)) if finding.line != Some(edit.line) => (Some(edit.file.as_str()), Some(edit.line), None),
                _ => (finding.file.as_deref(), finding.line, finding.column),
            };
            let file = file.or(main_file).map(|file| ("file", path(file)));
            let place = [("line", line.or(file.as_ref().map(|_| 1))), ("col", column)]
                .map(|(name, number)| Some((name, number?.to_string())));
            let title = format!("{}{}", finding.code, super::cost_in_brackets([finding]));
            let properties: Vec<_> = [file].into_iter().chain(place).flatten().chain([("title", title)]).collect();
            let text = if edit.is_some() {
                TextOptions::plain().told(result, finding, &[])
            } else {
                cases::explain([finding])
            };
            out += &command(
                ["error", "warning", "notice"][kind],
                &properties,
                text.split_once('\n').filter(|_| finding.is_fault()).map_or(text.as_str(), |(_, rest)| rest),
            );
        }
    }
    let title = [("title", format!("nimgrade: {}", result.lab))];
    out + &match (result.score, result.status) {
        (Some(score), _) => command("notice", &title, &format!("Score {score} / {}", result.max_score)),
        (None, status) => command(
            if status == Status::Error { "error" } else { "warning" },
            &title,
            result.reason.as_deref().unwrap_or(""),
        ),
    }
}

/// Markdown, with all that a student wrote inside a fence that it cannot close.
pub fn summary(result: &Graded) -> String {
    let plain = |text: &str| {
        one_line(text)
            .chars()
            .flat_map(|c| [c.is_ascii_punctuation().then_some('\\'), Some(c)])
            .flatten()
            .collect::<String>()
    };
    let standing = result.standing().map(|standing| format!(" ({standing})")).unwrap_or_default();
    let verdict = result.score.map_or_else(
        || format!("{}{standing}", result.status.name()),
        |score| format!("{score} / {}", result.max_score),
    );
    let mut out = format!("## Lab {}: {verdict}\n\n", plain(&result.lab));
    if result.score.or(result.provisional_score).is_some() {
        out += "| category | points | |\n| --- | ---: | --- |\n";
        for category in &result.categories {
            out += &format!(
                "| {} | {} / {} | {} |\n",
                plain(&category.name),
                category.score,
                category.max_score,
                remark(category).unwrap_or_default()
            );
        }
    }
    let details =
        text::printable(result.reason.as_deref().unwrap_or("")).into_owned() + "\n" + &cases::explain(&result.findings);
    if !details.trim().is_empty() {
        let fence = "`".repeat(details.split(|c| c != '`').map(str::len).max().unwrap_or(0).max(2) + 1);
        out += &format!("\n{fence}text\n{}\n{fence}\n", text::shorten(details.trim(), 200_000));
    }
    out
}
