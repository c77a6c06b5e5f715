//! grades.csv, for a spreadsheet.

use anyhow::Result;

use super::summary::Summary;
use crate::base::text;
use crate::lab::Lab;
use crate::model::points::Points;

/// A spreadsheet runs a cell that starts like a formula, even in quotes.
fn inert(text: &str) -> String {
    let text = text::one_line(text);
    let risky = text.starts_with('\t') || text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    // Where the list separator is a semicolon, Excel starts a new cell after one.
    let text =
        ['=', '+', '-', '@'].iter().fold(text, |text, sign| text.replace(&format!(";{sign}"), &format!(";'{sign}")));
    if risky { format!("'{text}") } else { text }
}

pub fn grades(lab: &Lab, summaries: &[Summary<'_>]) -> Result<Vec<u8>> {
    // Without the byte-order mark Excel misreads accents.
    let mut writer = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::from("\u{feff}"));
    let categories = lab.rubric.categories.iter().map(|category| &category.name);
    let categories = categories.chain(lab.by_hand.iter().map(|item| &item.name)).map(|name| inert(name));
    let after = ["adjustment", "comment", "late", "submitted", "faults", "reason", "decided", "minutes_late"];
    let before = ["id", "name", "status", "score", "max_score"];
    writer.write_record(before.map(str::to_owned).into_iter().chain(categories).chain(after.map(str::to_owned)))?;
    let number = |points: Option<Points>| points.map(|points| points.to_string()).unwrap_or_default();
    let optional = |text: &Option<String>| inert(text.as_deref().unwrap_or(""));
    for summary @ Summary { student, grade, outcome, .. } in summaries {
        let adjustment = grade.adjustment.as_ref();
        let mut row = vec![
            inert(&student.id),
            optional(&student.name),
            grade.status.name().to_owned(),
            number(grade.score),
            lab.full_score().to_string(),
        ];
        let categories = (0..lab.rubric.categories.len()).map(|index| summary.categories().get(index).copied());
        row.extend(categories.chain(summary.by_hand()).map(|points| number(points.map(|(score, _)| score))));
        row.extend([
            number(
                adjustment
                    .zip(grade.score)
                    .map(|(adjusted, score)| score - adjusted.original_score.unwrap_or_default()),
            ),
            summary.comments().iter().flat_map(|comment| comment.lines()).map(inert).collect::<Vec<_>>().join("\n"),
            if grade.lateness.is_late { "late" } else { "" }.to_owned(),
            outcome.submitted.map(|time| time.to_string()).unwrap_or_default(),
            summary.faults().map(|code| code.name()).collect::<Vec<_>>().join(" "),
            optional(&grade.reason),
            number(summary.decided_points()),
            grade.lateness.minutes.map(|minutes| minutes.to_string()).unwrap_or_default(),
        ]);
        writer.write_record(row)?;
    }
    Ok(writer.into_inner()?)
}
